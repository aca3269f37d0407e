//! Sheets as .xlsx. In `tests/fixtures/workbooks`, XlsxWriter wrote `records.xlsx` and openpyxl `gradebook.xlsx`.

use std::io::{Cursor, Write};

use calamine::{Reader, Xlsx};

use crate::marks::{grade, remark};
use crate::packing_feedback::unzipped;
use crate::support::{TestDir, repo};
use crate::teams::{FULL, HALF, LATE, class, marks};

fn with_fixture<'a>(dir: &'a TestDir, name: &str) -> &'a TestDir {
    dir.write(name, std::fs::read(repo(&format!("tests/fixtures/workbooks/{name}"))).unwrap())
}

/// The values of a sheet of the filled gradebook, with a line for each row.
fn values(dir: &TestDir, sheet: &str) -> String {
    let mut workbook: Xlsx<_> = calamine::open_workbook(dir.path("out/gradebook.xlsx")).unwrap();
    let range = workbook.worksheet_range(sheet).unwrap();
    range.rows().map(|row| row.iter().map(ToString::to_string).collect::<Vec<_>>().join(",") + "\n").collect()
}

fn zipped(members: impl IntoIterator<Item = (String, String)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Its sheets have a title, a margin, merged cells, ids that are numbers, dates from 1904, a length of time,
/// a percentage and formulas.
#[test]
fn each_flag_finds_its_sheet_of_a_workbook_and_reads_the_values_that_it_shows() {
    let keys = format!("{LATE}manual: {{style: {{points: 2}}}}\n");
    let dir = class(&keys, &[("00042/main.sh", FULL), ("z0007/main.sh", HALF)]);
    let flags = ["teams", "handed-in", "extensions"].map(|flag| format!("--{flag} records.xlsx ")).concat();
    grade(with_fixture(&dir, "records.xlsx"), &format!("{flags} --manual records.xlsx")).exits(0);
    assert_eq!(marks(&dir), "00042=1.5 1234567=3.5 z0007=1.3");
    assert!(dir.read("out/feedback/00042.txt").contains("Clear names\n    and short functions"));
    let first = dir.read("out/results.json");
    std::fs::rename(dir.path("records.xlsx"), dir.path("a#1.xlsx")).unwrap();
    grade(&dir, "").exits(0);
    assert_eq!(dir.read("out/results.json"), first);

    for (sheet, error) in [
        ("old style", "a#1.xlsx:2: sheet `Old style`, row 2: the cell B2 holds the error `#DIV/0!`"),
        ("Draft", "the cell B2 has a formula that was never calculated"),
        ("Stile", "unknown sheet `Stile`"),
        ("Times", "sheet `Times`, row 1: no column is headed `style`"),
    ] {
        remark(&dir, &format!("--manual 'a#1.xlsx#{sheet}'")).exits(2).says(error);
    }
}

#[test]
fn a_workbook_comes_back_with_only_its_marks_changed() {
    let dir =
        class("", &[("z1/main.sh", FULL), ("z2/main.sh", HALF), ("z3/main.sh", FULL), ("z4/main.sh", FULL)]);
    grade(with_fixture(&dir, "gradebook.xlsx"), "--gradebook gradebook.xlsx")
        .exits(0)
        .says("with 2 marks in the column `Mark` of the sheet `Suite`")
        .says(
            "holds a formula or is merged, so no mark was entered (1 student): z3 (Example 3) should have 2",
        );
    assert!(
        values(&dir, "Suite")
            .ends_with("z1,Example 1,2,,\nz2,Example 2,1,,\nz3,Example 3,,,\nz4,Example 4,EX,,\n")
    );
    let [mut old, new] = ["gradebook.xlsx", "out/gradebook.xlsx"].map(|path| unzipped(&dir, path));
    let sheet = old.get_mut("xl/worksheets/sheet2.xml").unwrap();
    let blank = regex::Regex::new(r#"<c r="C4" s="(\d+)"[^>]*(/>|></c>)"#).unwrap();
    *sheet = blank
        .replace(sheet, r#"<c r="C4" s="$1"><v>2</v></c>"#)
        .replace(r#"<c r="D5""#, r#"<c r="C5"><v>1</v></c><c r="D5""#);
    assert_eq!(new, old);

    remark(&dir, "--gradebook gradebook.xlsx --column Share").exits(0);
    assert!(values(&dir, "Suite").contains("z1,Example 1,,1,\nz2,Example 2,,0.5,\n"));
    remark(&dir, "--gradebook 'gradebook.xlsx#Roster'").exits(1).says("`mark` was added");
    assert_eq!(values(&dir, "Roster"), "id,name,,,mark\nz1,A,,,2\nz2,B,,left early,1\nz3,C,,,2\n");
    assert!(unzipped(&dir, "out/gradebook.xlsx")["xl/worksheets/sheet3.xml"].contains("ref=\"A1:E4\""));
    dir.run("report out --forget gradebook").exits(0);
    assert!(!dir.path("out/gradebook.xlsx").exists());

    let mut members = unzipped(&dir, "gradebook.xlsx");
    let index = members.get_mut("xl/workbook.xml").unwrap();
    *index = regex::Regex::new("<calcPr[^>]*>")
        .unwrap()
        .replace(index, "<extLst/>")
        .replace("\"Suite\"", "\"Lab 9\"");
    remark(dir.write("two.xlsx", zipped(members)), "--gradebook two.xlsx")
        .exits(2)
        .says("any of the sheets `Lab 0`, `Lab 9` may be meant; name one, as in `two.xlsx#Lab 0`");
    remark(&dir, "--gradebook 'two.xlsx#Lab 9'").exits(0);
    assert!(
        unzipped(&dir, "out/gradebook.xlsx")["xl/workbook.xml"]
            .contains("<calcPr fullCalcOnLoad=\"1\"/><extLst/>")
    );
}

#[test]
fn a_workbook_that_is_damaged_or_too_large_is_refused() {
    let dir = class("", &[("z1/main.sh", FULL)]);
    grade(with_fixture(&dir, "gradebook.xlsx"), "").exits(0);
    let whole = std::fs::read(dir.path("gradebook.xlsx")).unwrap();
    // The size that the first member unpacks to is 24 bytes into its record in the zip's index.
    let (mut bomb, record) =
        (whole.clone(), whole.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap());
    bomb[record + 24..record + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    let mut wide = unzipped(&dir, "gradebook.xlsx");
    let rows = (10..200).map(|row| format!("<row r=\"{row}\"><c r=\"XFD{row}\"><v>1</v></c></row>"));
    let sheet = wide.get_mut("xl/worksheets/sheet1.xml").unwrap();
    *sheet = sheet.replace("</sheetData>", &(rows.collect::<String>() + "</sheetData>"));
    for (bytes, error) in [
        (whole[..whole.len() / 2].to_vec(), "this workbook is damaged"),
        (bomb, "unpacks to more than 128 MiB"),
        (zipped(wide), "past the limit of 2000000 cells"),
        (zipped([("content.xml".into(), "<a/>".into())]), "an archive, or a workbook of another kind"),
    ] {
        remark(dir.write("bad.xlsx", bytes), "--gradebook bad.xlsx").exits(2).says(error);
    }
}
