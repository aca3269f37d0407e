//! Reading files as editors really save them.

use std::borrow::Cow;

use bstr::ByteSlice;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// Names the region whose encoding, Windows-1252, wins when a text has too few accents to tell.
const WESTERN: &[u8] = b"fr";

pub struct Decoded<'a> {
    /// Without a byte order mark, and with its line ends as they were.
    pub text: Cow<'a, str>,
    pub encoding: &'static Encoding,
}

impl<'a> Decoded<'a> {
    /// The one place where the bytes of a file become text, for staff's files and students' alike.
    /// The encoding is the one that a web browser would choose.
    pub fn from(bytes: &'a [u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        let (text, encoding, _) = detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes);
        Self { text, encoding }
    }
}

/// For bytes that may not be text, such as a program's input: only a byte order mark shows that they are.
pub fn without_bom(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(bytes) {
        Some((encoding, length)) if encoding == UTF_8 => Cow::Borrowed(&bytes[length..]),
        Some(_) => Cow::Owned(Decoded::from(bytes).text.as_bytes().into()),
        None => Cow::Borrowed(bytes),
    }
}

/// [`without_bom`], with every line end made LF. All other bytes are kept.
pub fn normalize_newlines(bytes: &[u8]) -> Vec<u8> {
    let bytes = without_bom(bytes);
    if !bytes.contains(&b'\r') {
        return bytes.into_owned();
    }
    let mut normalized = Vec::with_capacity(bytes.len());
    let mut after_cr = false;
    for &byte in bytes.iter() {
        if after_cr && byte != b'\n' && byte != b'\r' {
            normalized.push(b'\n');
        }
        after_cr = byte == b'\r';
        if !after_cr {
            normalized.push(byte);
        }
    }
    normalized.extend(after_cr.then_some(b'\n'));
    normalized
}

/// Whether lines end in CR alone, or in CRLF that was converted twice.
pub fn has_old_line_ends(text: &[u8]) -> bool {
    text.contains_str("\r\r\n") || (text.contains(&b'\r') && !text.contains(&b'\n'))
}

/// A file's text, with every line end made LF.
pub fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&normalize_newlines(Decoded::from(bytes).text.as_bytes())).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_reads_alike() {
        let saved: [&[u8]; 6] = [
            b"\xc3\xa9\nb\n",
            b"\xef\xbb\xbf\xc3\xa9\r\nb\r\n",
            b"\xc3\xa9\rb\r",
            b"\xe9\r\r\nb\n",
            b"\xff\xfe\xe9\0\r\0\n\0b\0\r\0\n\0",
            b"\xfe\xff\0\xe9\0\n\0b\0\n",
        ];
        for bytes in saved {
            assert_eq!(decode(bytes), "é\nb\n", "{bytes:?}");
        }
    }

    #[test]
    fn a_few_western_accents_are_not_taken_for_another_script() {
        for text in
            ["Zoë", "caffè", "£5", "Søren;Åse", "Muñoz", "Weiß", "it’s 20 °C", "João,Conceição", "5 €"]
        {
            assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(text).0), text);
        }
    }
}
