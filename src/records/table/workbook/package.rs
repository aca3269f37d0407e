//! The zip that a workbook is, and the parts of it that are read as XML.

use std::io::{self, Cursor, Read, Write};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter};

use crate::base::input_error::InvalidValue;

const MAX_UNPACKED_BYTES: u64 = 128 << 20;

pub struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

/// A member of the zip.
pub struct Part {
    pub name: String,
    pub xml: String,
}

pub fn damaged(error: impl std::fmt::Display) -> InvalidValue {
    format!("this workbook is damaged ({error}); open it and save it again, or save the sheet as CSV").into()
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, InvalidValue> {
        ZipArchive::new(Cursor::new(bytes)).map(Self).map_err(damaged)
    }

    /// Refuses a zip that unpacks to too much, whatever sizes it claims.
    pub fn check_size(&mut self) -> Result<(), InvalidValue> {
        let too_large = || {
            format!("this workbook unpacks to more than {} MiB, which is the limit", MAX_UNPACKED_BYTES >> 20)
        };
        if self.0.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES.into()) {
            return Err(too_large().into());
        }
        let mut left = MAX_UNPACKED_BYTES;
        for index in 0..self.0.len() {
            let member = self.0.by_index(index).map_err(damaged)?;
            let size = io::copy(&mut member.take(left + 1), &mut io::sink()).map_err(damaged)?;
            left = left.checked_sub(size).ok_or_else(too_large)?;
        }
        Ok(())
    }

    /// The part that lists the sheets.
    pub fn index(&mut self) -> Result<Part, InvalidValue> {
        let is_main =
            |link: &BytesStart| attribute(link, "Type").is_some_and(|kind| kind.ends_with("/officeDocument"));
        let index =
            self.linked("", is_main).ok().filter(|part| find(&part.xml, "workbook", |_| true).is_some());
        index.ok_or_else(|| {
            "this is an archive, or a workbook of another kind; save the sheet as .xlsx or CSV".into()
        })
    }

    pub fn sheet(&mut self, index: &Part, name: &str) -> Result<Part, InvalidValue> {
        let sheet = find(&index.xml, "sheet", |sheet| attribute(sheet, "name").as_deref() == Some(name));
        let id = sheet
            .and_then(|sheet| attribute(&sheet, "id"))
            .ok_or_else(|| damaged("a sheet is not listed"))?;
        self.linked(&index.name, |link| attribute(link, "Id").as_ref() == Some(&id))
    }

    /// Follows one of the relationships of the part with this name.
    fn linked(&mut self, from: &str, is_wanted: impl Fn(&BytesStart) -> bool) -> Result<Part, InvalidValue> {
        let (folder, file) = from.split_at(from.rfind('/').map_or(0, |slash| slash + 1));
        let links = self.part(&format!("{folder}_rels/{file}.rels"))?;
        let target = find(&links.xml, "Relationship", is_wanted).and_then(|link| attribute(&link, "Target"));
        let target = target.ok_or_else(|| damaged("a part is missing"))?;
        self.part(&target.strip_prefix('/').map_or_else(|| format!("{folder}{target}"), String::from))
    }

    fn part(&mut self, name: &str) -> Result<Part, InvalidValue> {
        let is_it = |own: &str| own.replace('\\', "/").eq_ignore_ascii_case(name);
        let name = self.0.file_names().flatten().find(|own| is_it(own)).map(String::from);
        let name = name.ok_or_else(|| damaged("a part is missing"))?;
        let xml = io::read_to_string(self.0.by_name(&name).map_err(damaged)?).map_err(damaged)?;
        Ok(Part { name, xml: xml.trim_start_matches('\u{feff}').into() })
    }

    /// The same zip with these parts replaced. Every other member is copied as it is, without being unpacked.
    pub fn with_parts(&mut self, parts: &[Part]) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::default());
        for index in 0..self.0.len() {
            let member = self.0.by_index_raw(index)?;
            match parts.iter().find(|part| member.name().is_ok_and(|name| name == part.name)) {
                Some(part) => {
                    zip.start_file(&part.name, options)?;
                    zip.write_all(part.xml.as_bytes())?;
                }
                None => zip.raw_copy_file(member)?,
            }
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// The opening tag of the first element with this name that passes the test.
pub fn find<'x>(xml: &'x str, name: &str, test: impl Fn(&BytesStart) -> bool) -> Option<BytesStart<'x>> {
    let mut reader = Reader::from_str(xml);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) if tag.local_name().as_ref() == name && test(&tag) => {
                return Some(tag);
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// By its name without any prefix.
pub fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.attributes().flatten().find(|attribute| attribute.key.local_name().as_ref() == name)?;
    found.normalized_value(XmlVersion::Implicit1_0).ok().map(String::from)
}
