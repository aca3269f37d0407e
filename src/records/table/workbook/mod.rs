//! Workbooks in Excel's format, .xlsx. `calamine` reads their cells, and [`write`] changes some in place.

mod package;
mod read;
mod values;
mod write;

pub use read::{SheetPlace, Workbook};
pub use write::{Changes, column_name, with_changes};

/// By content, since a file's name may not say.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}
