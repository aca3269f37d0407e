//! How a sheet was saved, so that its copy is the same to the byte.

use encoding_rs::{UTF_16BE, UTF_16LE};

use crate::base::input_error::InvalidValue;
use crate::base::text::Decoded;

pub struct Encoding {
    bom: Vec<u8>,
    kind: &'static encoding_rs::Encoding,
}

impl Encoding {
    /// A sheet's encoding and its text, or why it is no sheet.
    pub fn of(bytes: &[u8]) -> Result<(Self, String), InvalidValue> {
        if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err("this is an old .xls workbook, or one with a password; save the sheet as .xlsx or CSV, with no password".into());
        }
        let Decoded { text, encoding: kind } = Decoded::from(bytes);
        if text.trim_end_matches('\0').contains('\0') {
            return Err(
                "this is not text, or is UTF-16 without a byte order mark; save the sheet as CSV in UTF-8"
                    .into(),
            );
        }
        let bom_length = encoding_rs::Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
        let encoding = Self { bom: bytes[..bom_length].into(), kind };
        if encoding.encode(&text) != bytes {
            return Err(
                "some characters are damaged or in another encoding; save the sheet as CSV in UTF-8".into()
            );
        }
        Ok((encoding, text.into()))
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
