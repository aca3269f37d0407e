//! A sheet's bytes as text, in a way that can be undone to the byte.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub struct Encoding {
    bom: Vec<u8>,
    kind: &'static encoding_rs::Encoding,
}

impl Encoding {
    pub fn decode(bytes: &[u8]) -> Result<(Self, String), &'static str> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err("this is a workbook or an archive; save the sheet as CSV");
        }
        let (kind, length) = encoding_rs::Encoding::for_bom(bytes).unwrap_or(match bytes {
            [0, 1..=255, ..] => (UTF_16BE, 0),
            [1..=255, 0, ..] => (UTF_16LE, 0),
            _ => (UTF_8, 0),
        });
        let (bom, body) = bytes.split_at(length);
        // Every byte is a character of Windows-1252, so it gives back any other 8-bit encoding unharmed.
        let kind = if kind == UTF_8 && str::from_utf8(body).is_err() { WINDOWS_1252 } else { kind };
        let text = kind.decode_without_bom_handling_and_without_replacement(body);
        let text = text.filter(|text| !text.trim_end_matches('\0').contains('\0'));
        Ok((Self { bom: bom.into(), kind }, text.ok_or("this is not text; save the sheet as CSV")?.into()))
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mut bytes = self.bom.clone();
        match self.kind {
            kind if kind == UTF_16LE => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            kind if kind == UTF_16BE => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            kind => bytes.extend(kind.encode(text).0.iter()),
        }
        bytes
    }
}
