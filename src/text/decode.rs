//! Reading files as editors really save them.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// Drops a byte order mark, and turns the UTF-16 that one may announce into UTF-8.
pub fn without_bom(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(bytes) {
        Some((encoding, length)) if encoding == UTF_8 => Cow::Borrowed(&bytes[length..]),
        Some((encoding, _)) => {
            Cow::Owned(encoding.decode_with_bom_removal(bytes).0.into_owned().into_bytes())
        }
        None => Cow::Borrowed(bytes),
    }
}

/// [`without_bom`], with every line end made LF. All other bytes are kept.
pub fn tidy(bytes: &[u8]) -> Vec<u8> {
    let bytes = without_bom(bytes);
    if !bytes.contains(&b'\r') {
        return bytes.into_owned();
    }
    let mut tidied = Vec::with_capacity(bytes.len());
    let mut after_cr = false;
    for &byte in bytes.iter() {
        if after_cr && byte != b'\n' && byte != b'\r' {
            tidied.push(b'\n');
        }
        after_cr = byte == b'\r';
        if !after_cr {
            tidied.push(byte);
        }
    }
    tidied.extend(after_cr.then_some(b'\n'));
    tidied
}

/// [`tidy`] as a string. What is not UTF-8 is read as Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    String::from_utf8(tidy(bytes))
        .unwrap_or_else(|error| WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned())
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
}
