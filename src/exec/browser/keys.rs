//! The keys of a US keyboard, as a page's handlers see them.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Key {
    key: String,
    code: String,
    key_code: u32,
    shift_key: bool,
}

/// Keys whose `key` is their `code`.
const NAMED: &[(&str, u32)] = &[
    ("Backspace", 8),
    ("Tab", 9),
    ("Enter", 13),
    ("Pause", 19),
    ("Escape", 27),
    ("PageUp", 33),
    ("PageDown", 34),
    ("End", 35),
    ("Home", 36),
    ("ArrowLeft", 37),
    ("ArrowUp", 38),
    ("ArrowRight", 39),
    ("ArrowDown", 40),
    ("Insert", 45),
    ("Delete", 46),
];

/// The `code`, the `keyCode`, and the `key` without and with Shift.
const OTHERS: &[(&str, u32, &str, &str)] = &[
    ("Space", 32, " ", ""),
    ("ShiftLeft", 16, "Shift", ""),
    ("ControlLeft", 17, "Control", ""),
    ("AltLeft", 18, "Alt", ""),
    ("Semicolon", 186, ";", ":"),
    ("Equal", 187, "=", "+"),
    ("Comma", 188, ",", "<"),
    ("Minus", 189, "-", "_"),
    ("Period", 190, ".", ">"),
    ("Slash", 191, "/", "?"),
    ("Backquote", 192, "`", "~"),
    ("BracketLeft", 219, "[", "{"),
    ("Backslash", 220, "\\", "|"),
    ("BracketRight", 221, "]", "}"),
    ("Quote", 222, "'", "\""),
    ("NumpadMultiply", 106, "*", ""),
    ("NumpadAdd", 107, "+", ""),
    ("NumpadSubtract", 109, "-", ""),
    ("NumpadDivide", 111, "/", ""),
];

impl Key {
    /// `name` is a `key` or, for the number pad, a `code`. An unknown one has only its `key`.
    pub fn named(name: &str) -> Self {
        let key = |key: &str, code: &str, key_code, shift_key| Self {
            key: key.into(),
            code: code.into(),
            key_code,
            shift_key,
        };
        match (name.as_bytes(), name.strip_prefix("Numpad").map(str::as_bytes)) {
            (&[letter], _) if letter.is_ascii_alphabetic() => {
                let capital = letter.to_ascii_uppercase();
                return key(name, &format!("Key{}", char::from(capital)), capital.into(), letter == capital);
            }
            (&[digit @ b'0'..=b'9'], _) => return key(name, &format!("Digit{name}"), digit.into(), false),
            (_, Some(&[digit @ b'0'..=b'9'])) => {
                return key(&char::from(digit).to_string(), name, u32::from(digit) + 48, false);
            }
            _ => {}
        }
        if let Some(&(_, key_code)) = NAMED.iter().find(|(own, _)| *own == name) {
            return key(name, name, key_code, false);
        }
        match OTHERS.iter().find(|(code, _, plain, shifted)| [code, plain, shifted].contains(&&name)) {
            Some(&(code, key_code, _, shifted)) if shifted == name => key(name, code, key_code, true),
            Some(&(code, key_code, plain, _)) => key(plain, code, key_code, false),
            None => key(name, "", 0, false),
        }
    }
}
