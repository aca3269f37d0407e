//! Making any bytes safe to print, with nothing in them hidden.

use std::fmt;

use unicode_general_category::{GeneralCategory, get_general_category};
use unicode_width::UnicodeWidthChar;

/// One character of a program's output, or one byte that is not UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Glyph {
    Char(char),
    Byte(u8),
}

pub fn glyphs(bytes: &[u8]) -> impl Iterator<Item = Glyph> {
    bytes.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().map(Glyph::Char).chain(chunk.invalid().iter().copied().map(Glyph::Byte))
    })
}

/// Whether a terminal would obey this character, or draw it as nothing or as a space.
fn is_invisible(character: char) -> bool {
    use GeneralCategory::*;
    character != ' '
        && matches!(
            get_general_category(character),
            Control | Format | SpaceSeparator | LineSeparator | ParagraphSeparator | PrivateUse | Unassigned
        )
}

impl Glyph {
    /// Its name in a sentence: "a tab", "`x`".
    pub fn name(self) -> String {
        match self {
            Self::Char(' ') => "a space".into(),
            Self::Char('\t') => "a tab".into(),
            Self::Char('\r') => "a carriage return".into(),
            Self::Char('\n') => "a newline".into(),
            Self::Char('\u{a0}') => "a no-break space (U+00A0)".into(),
            Self::Char(character) if is_invisible(character) => format!("the invisible character {self}"),
            Self::Char(character) if character.is_ascii() => format!("`{character}`"),
            Self::Char(character) => format!("`{character}` (U+{:04X})", u32::from(character)),
            Self::Byte(byte) => format!("the byte 0x{byte:02X}"),
        }
    }
}

impl fmt::Display for Glyph {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Char('\0') => out.write_str("<NUL>"),
            Self::Char('\t') => out.write_str("<TAB>"),
            Self::Char('\n') => out.write_str("<LF>"),
            Self::Char('\r') => out.write_str("<CR>"),
            Self::Char('\x1b') => out.write_str("<ESC>"),
            Self::Char(character) if is_invisible(character) => {
                write!(out, "<U+{:04X}>", u32::from(character))
            }
            Self::Char(character) => fmt::Write::write_char(out, character),
            Self::Byte(byte) => write!(out, "<0x{byte:02X}>"),
        }
    }
}

/// One line of text in which control and invisible characters are spelt out.
/// It is inert in a terminal and legal in XML, and a second pass changes nothing.
pub fn escape_control(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    match str::from_utf8(text) {
        Ok(plain) if plain.bytes().all(|byte| matches!(byte, b' '..=b'~')) => plain.into(),
        _ => glyphs(text).map(|glyph| glyph.to_string()).collect(),
    }
}

/// [`escape_control`], cut with `...` to at most `columns` wide.
pub fn clip(text: impl AsRef<[u8]>, columns: usize) -> String {
    let text = text.as_ref();
    // A character takes at most four bytes, and may carry a few accents.
    let start = &text[..text.len().min(16 * columns)];
    let mut shown = escape_control(start);
    let width = |text: &str| text.chars().map(|character| character.width().unwrap_or(0)).sum::<usize>();
    let mut used = width(&shown);
    if used <= columns && start.len() == text.len() {
        return shown;
    }
    while used + 3 > columns
        && let Some(last) = shown.pop()
    {
        used -= last.width().unwrap_or(0);
    }
    shown + "..."
}

/// A user's word inside a message.
pub fn quoted(text: impl AsRef<[u8]>) -> String {
    format!("`{}`", clip(text, 60))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use unicode_width::UnicodeWidthStr;

    use super::*;

    #[test]
    fn invisible_characters_are_spelt_out() {
        let shown = escape_control(b"a\tb\x1b[2J\0\xc2\xa0\xe2\x80\xae\xff\xc3\xa9\xef\xbf\xbf");
        assert_eq!(shown, "a<TAB>b<ESC>[2J<NUL><U+00A0><U+202E><0xFF>é<U+FFFF>");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_bytes_become_one_inert_line_that_fits(bytes in any::<Vec<u8>>()) {
            let shown = escape_control(&bytes);
            prop_assert!(!shown.chars().any(char::is_control));
            prop_assert_eq!(escape_control(&shown), shown);
            prop_assert!(clip(&bytes, 20).width() <= 20);
        }
    }
}
