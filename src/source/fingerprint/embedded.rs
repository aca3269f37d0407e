//! Getting the code out of files that hold other things too.

use serde_json::Value;

use crate::base::text::decode;

/// A page's own scripts, each on the lines that it has in the page.
pub fn scripts_of_page(page: &str) -> String {
    let lower = page.to_ascii_lowercase();
    let find = |from: usize, what: &str| lower[from..].find(what).map(|offset| from + offset);
    let (mut scripts, mut copied, mut searched) = (String::new(), 0, 0);
    while let Some(tag) = find(searched, "<script")
        && let Some(start) = find(tag, ">").map(|end| end + 1)
    {
        searched = find(start, "</script").unwrap_or(page.len());
        // Shaders, templates and data are kept in script elements too.
        let kind = lower[tag..start].split_once("type=").map(|(_, kind)| kind);
        if kind.is_none_or(|kind| ["javascript", "module", "babel"].iter().any(|name| kind.contains(name))) {
            scripts.extend(page[copied..start].matches('\n'));
            scripts.push_str(&page[start..searched]);
            scripts.push(' ');
            copied = searched;
        }
    }
    scripts
}

/// One after another. A line for the shell or for Jupyter itself becomes a comment.
pub fn cells_of_notebook(notebook: &str) -> Option<String> {
    let notebook: Value = serde_json::from_str(notebook).ok()?;
    let mut code = String::new();
    for cell in notebook["cells"].as_array()?.iter().filter(|cell| cell["cell_type"] == "code") {
        let source: String = match &cell["source"] {
            Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
            whole => whole.as_str().unwrap_or_default().into(),
        };
        for line in source.lines() {
            code.extend([if line.starts_with(['%', '!']) { "# " } else { "" }, line, "\n"]);
        }
    }
    Some(code)
}

/// Whether it is in the format that DrRacket saves in when a file has pictures.
pub fn is_wxme(bytes: &[u8]) -> bool {
    bytes.strip_prefix(br#"#reader(lib"read.ss""wxme")"#).unwrap_or(bytes).starts_with(b"WXME01")
}

/// The format is a stream of numbers and strings. A string is text if the four numbers before it are the class
/// of text (0), a style, some flags and its length. Pictures are left out.
pub fn text_of_wxme(bytes: &[u8]) -> String {
    let (mut rest, mut numbers, mut text) = (bytes, Vec::new(), Vec::new());
    while let Some((&first, after)) = rest.trim_ascii_start().split_first() {
        if first != b'(' && !(first == b'#' && after.starts_with(b"\"")) {
            let word = take_word(&mut rest);
            numbers.push(str::from_utf8(word).ok().and_then(|word| word.parse::<usize>().ok()));
            continue;
        }
        rest = after;
        let string = if first == b'(' { take_long_string(&mut rest) } else { take_quoted(&mut rest) };
        if let [.., Some(0), Some(_), Some(_), Some(length)] = numbers[..]
            && length == string.len()
            && !string.contains(&0)
            && str::from_utf8(&string).is_ok()
        {
            text.extend(string);
        }
        numbers.clear();
    }
    decode(&text)
}

fn take_word<'a>(rest: &mut &'a [u8]) -> &'a [u8] {
    let start = rest.trim_ascii_start();
    let word;
    (word, *rest) = start.split_at(start.iter().position(u8::is_ascii_whitespace).unwrap_or(start.len()));
    word
}

/// After `(`: either several quoted strings, or a serial number, a length, and that many bytes on a new line.
fn take_long_string(rest: &mut &[u8]) -> Vec<u8> {
    let mut string = Vec::new();
    while let Some(after) = rest.trim_ascii_start().strip_prefix(b"#") {
        *rest = after;
        string.extend(take_quoted(rest));
    }
    if string.is_empty() {
        take_word(rest);
        let length = str::from_utf8(take_word(rest)).ok().and_then(|word| word.parse().ok()).unwrap_or(0);
        let start = rest.strip_prefix(b"\r\n").or(rest.strip_prefix(b"\n")).unwrap_or(rest);
        string.extend(start.iter().take(length));
        *rest = &start[string.len()..];
    }
    string
}

/// After `#`: a byte string as Racket writes it.
fn take_quoted(rest: &mut &[u8]) -> Vec<u8> {
    let (mut bytes, mut string) = (rest.iter().copied().skip(1).peekable(), Vec::new());
    while let Some(byte) = bytes.next().filter(|&byte| byte != b'"') {
        string.push(match if byte == b'\\' { bytes.next() } else { None } {
            None => byte,
            Some(b'n') => b'\n',
            Some(b'r' | b't') => b' ',
            Some(digit @ b'0'..=b'7') => {
                let further =
                    std::iter::from_fn(|| bytes.next_if(|next| (b'0'..=b'7').contains(next))).take(2);
                further.fold(digit - b'0', |value, digit| value.wrapping_mul(8) + (digit - b'0'))
            }
            Some(other) => other,
        });
    }
    *rest = &rest[rest.len() - bytes.len()..];
    string
}
