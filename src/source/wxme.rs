//! The text of a file that DrRacket saved in its own format, WXME, as it does when a file has pictures or boxes.
//!
//! The format is a stream of numbers and strings. This reads its versions 8 to 11, which is all since 2005.

use std::collections::HashMap;
use std::rc::Rc;

use crate::base::text::decode;

/// What stands in the text for a picture. It is one name to Racket.
const PICTURE: &[u8] = b"<picture>";
const MOST_TEXT: usize = 16 << 20;
const DEEPEST_EDITOR: usize = 50;

/// The code in a Racket file, with the lines that it has in DrRacket. `None` if the file is WXME and cannot be read.
pub fn racket_text(bytes: &[u8]) -> Option<String> {
    let unmarked = bytes.strip_prefix(br#"#reader(lib"read.ss""wxme")"#).unwrap_or(bytes);
    let Some(rest) = unmarked.strip_prefix(b"WXME01") else { return Some(decode(bytes)) };
    let (version, rest) = rest.split_at_checked(2)?;
    let version = str::from_utf8(version).ok()?.parse().ok().filter(|version| (8..=11).contains(version))?;
    let stream = Stream { rest: rest.strip_prefix(b" ##")?, strings: HashMap::new() };
    let mut reader = Reader { stream, version, classes: Vec::new(), style_lists: Vec::new() };
    reader.class_lists()?;
    Some(decode(&reader.editor(0)?))
}

enum Item {
    /// `None` unless it is whole and not negative.
    Number(Option<usize>),
    String(Rc<[u8]>),
}

struct Stream<'a> {
    rest: &'a [u8],
    /// A long string is written once with a serial number, and after that as the number alone.
    strings: HashMap<usize, Rc<[u8]>>,
}

impl Stream<'_> {
    fn item(&mut self) -> Option<Item> {
        self.rest = self.rest.trim_ascii_start();
        while let Some(comment) = self.rest.strip_prefix(b"#|") {
            let end = comment.windows(2).position(|pair| pair == b"|#")?;
            self.rest = comment[end + 2..].trim_ascii_start();
        }
        match self.rest.first()? {
            b'#' => Some(Item::String(self.quoted()?.into())),
            b'(' => self.long_string().map(Item::String),
            _ => Some(Item::Number(self.word())),
        }
    }

    fn word(&mut self) -> Option<usize> {
        let start = self.rest.trim_ascii_start();
        let word;
        (word, self.rest) =
            start.split_at(start.iter().position(u8::is_ascii_whitespace).unwrap_or(start.len()));
        str::from_utf8(word).ok()?.parse().ok()
    }

    /// A byte string, as Racket writes it.
    fn quoted(&mut self) -> Option<Vec<u8>> {
        let (mut bytes, mut string) =
            (self.rest.strip_prefix(b"#\"")?.iter().copied().peekable(), Vec::new());
        loop {
            string.push(match bytes.next()? {
                b'"' => break,
                b'\\' => match bytes.next()? {
                    digit @ b'0'..=b'7' => {
                        std::iter::from_fn(|| bytes.next_if(|next| (b'0'..=b'7').contains(next)))
                            .take(2)
                            .fold(digit - b'0', |value, digit| value.wrapping_mul(8) + (digit - b'0'))
                    }
                    b'n' => b'\n',
                    b't' => b'\t',
                    b'a' | b'b' | b'e' | b'f' | b'r' | b'v' => b' ',
                    other => other,
                },
                other => other,
            });
        }
        self.rest = &self.rest[self.rest.len() - bytes.len()..];
        Some(string)
    }

    /// In parentheses: perhaps a serial number, and then either quoted strings, or a length and a line of bytes.
    fn long_string(&mut self) -> Option<Rc<[u8]>> {
        let at_number =
            |stream: &Self| stream.rest.trim_ascii_start().first().is_some_and(u8::is_ascii_digit);
        self.rest = &self.rest[1..];
        let serial = if at_number(self) { self.word() } else { None };
        let mut string = Vec::new();
        if at_number(self) {
            let length = self.word()?;
            let (raw, rest) = self.rest.strip_prefix(b"\n")?.split_at_checked(length)?;
            (string, self.rest) = (raw.into(), rest);
        }
        loop {
            self.rest = self.rest.trim_ascii_start();
            match self.rest.strip_prefix(b")") {
                Some(rest) => break self.rest = rest,
                None => string.extend(self.quoted()?),
            }
        }
        let string = Rc::<[u8]>::from(string);
        self.strings.extend(serial.map(|serial| (serial, Rc::clone(&string))));
        Some(string)
    }

    fn number(&mut self) -> Option<usize> {
        if let Item::Number(number) = self.item()? { number } else { None }
    }

    /// It is two items, of which the first is its length.
    fn string(&mut self) -> Option<Rc<[u8]>> {
        self.number()?;
        match self.item()? {
            Item::String(string) => Some(string),
            Item::Number(serial) => self.strings.get(&serial?).cloned(),
        }
    }

    fn skip(&mut self, items: usize) -> Option<()> {
        (0..items).try_for_each(|_| self.item().map(drop))
    }

    /// Skips a count of blocks, each of which has `lead` items, and then a count of its other items.
    fn skip_blocks(&mut self, lead: usize) -> Option<()> {
        for _ in 0..self.number()? {
            self.skip(lead)?;
            let items = self.number()?;
            self.skip(items)?;
        }
        Some(())
    }
}

struct Reader<'a> {
    stream: Stream<'a>,
    version: u8,
    /// The name and version of each class of snip, which is a run of text, a picture or a box.
    classes: Vec<(String, usize)>,
    style_lists: Vec<usize>,
}

impl Reader<'_> {
    fn class_lists(&mut self) -> Option<()> {
        for _ in 0..self.stream.number()? {
            let name = String::from_utf8_lossy(&self.stream.string()?).trim_end_matches('\0').to_owned();
            self.classes.push((name, self.stream.number()?));
            self.stream.skip(1)?;
        }
        let data_classes = self.stream.number()?;
        self.stream.skip(data_classes.checked_mul(2)?)
    }

    fn editor(&mut self, depth: usize) -> Option<Vec<u8>> {
        self.stream.skip_blocks(0)?;
        self.styles()?;
        self.stream.skip_blocks(1)?;
        let mut text = Vec::new();
        for _ in 0..self.stream.number()? {
            text.extend(self.snip(depth)?);
            if text.len() > MOST_TEXT {
                return None;
            }
        }
        self.stream.skip_blocks(0)?;
        Some(text)
    }

    fn styles(&mut self) -> Option<()> {
        let list = self.stream.number()?;
        if self.style_lists.contains(&list) {
            return Some(());
        }
        self.style_lists.push(list);
        for _ in 1..self.stream.number()? {
            // Its base and its name come first. Version 11 added four numbers for transparency.
            self.stream.skip(3)?;
            let is_join = self.stream.number()? != 0;
            self.stream.skip(match self.version {
                _ if is_join => 1,
                11 => 35,
                _ => 31,
            })?;
        }
        Some(())
    }

    fn snip(&mut self, depth: usize) -> Option<Vec<u8>> {
        let class = self.stream.number()?;
        let (name, version) = self.classes.get(class)?.clone();
        let text = match &*name {
            "wxtext" | "wxtab" => {
                self.stream.skip(2)?;
                self.stream.string()?.to_vec()
            }
            "wxmedia" if depth < DEEPEST_EDITOR => {
                // Its style, and then its margins and the like, of which each version has one more.
                self.stream.skip(14 + version.min(4))?;
                self.editor(depth + 1)?;
                PICTURE.into()
            }
            "wxmedia" => return None,
            _ => return self.other_snip(&name),
        };
        // Only a snip's place in a pasteboard is known to follow here.
        while self.stream.number()? != 0 {
            self.stream.skip(2)?;
        }
        Some(text)
    }

    /// It starts with the count of its items.
    fn other_snip(&mut self, class: &str) -> Option<Vec<u8>> {
        let items = self.stream.number()?;
        if class.contains("number") {
            self.stream.skip(1)?;
            let fraction = self.stream.string()?;
            self.stream.skip(items.checked_sub(3)?)?;
            return Some(fraction.strip_suffix(b"\0").unwrap_or(&fraction).into());
        }
        self.stream.skip(items)?;
        Some(if class.contains("comment") { b" ".into() } else { PICTURE.into() })
    }
}
