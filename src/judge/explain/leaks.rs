//! Putting leaked memory down to the lines of a student's own code that allocated it.

use std::collections::BTreeMap;

use bstr::ByteSlice;

use super::failure::{Evidence, Failure};
use crate::base::file_set::FileSet;
use crate::base::text::{clip, pluralize, quoted};
use crate::engine::referee::valgrind;
use crate::judge::Verdict;

const MOST_SHOWN: usize = 5;
const ADVICE: &str = "Free each block before the program ends, and before the last pointer to it is changed. To see \
                      this yourself, build with `-g` and run the program with `valgrind --leak-check=full`.";

/// The bytes and blocks that were leaked, by the file and line that allocated them.
#[derive(Default)]
pub struct LeakSites(BTreeMap<(String, usize), (usize, usize)>);

impl LeakSites {
    /// Reads valgrind's log. A block is put down to the nearest call in the student's own files, or else in
    /// those that were `supplied`. One that neither asked for is the system's.
    pub fn read(log: &str, counts_reachable: bool, files: &FileSet, supplied: &FileSet) -> Self {
        let mut sites = Self::default();
        for (calls, leak) in valgrind::leaks(log, counts_reachable) {
            // C++ keeps these buffers for its streams until the end.
            if calls.iter().any(|call| call.contains("sync_with_stdio")) {
                continue;
            }
            let places = calls.iter().filter_map(|call| place_in(call, files));
            if let Some(place) = places.min_by_key(|(file, _)| supplied.get(file).is_some()) {
                let (bytes, blocks) = sites.0.entry(place).or_default();
                (*bytes, *blocks) = (bytes.saturating_add(leak.bytes), blocks.saturating_add(leak.blocks));
            }
        }
        sites
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `case` is the id of the case that leaked. A hidden one has none, and its sizes are kept back too,
    /// since a program could spell out its input in them.
    pub fn explain(&self, case: Option<&str>, files: &FileSet) -> Failure {
        let place = case.map_or("a hidden case".into(), |id| format!("the case {}", quoted(id)));
        let mut failure = Failure::new(
            Verdict::WrongOutput,
            format!("the program does not free all of its memory in {place}"),
        );
        for ((file, line), &(bytes, blocks)) in
            self.0.iter().take(if case.is_some() { MOST_SHOWN } else { 1 })
        {
            let size = match case {
                Some(_) => format!(" ({} in {})", pluralize(bytes, "byte"), pluralize(blocks, "block")),
                None => String::new(),
            };
            let source = files.get(file).and_then(|data| data.bytes.lines().nth(line.checked_sub(1)?));
            failure.evidence.push(Evidence::Quote {
                title: format!(
                    "This memory is allocated at {}:{line}, and never freed{size}:",
                    clip(file, 100)
                ),
                lines: vec![clip(source.unwrap_or_default().trim_ascii(), 200)],
            });
        }
        failure.with([Evidence::text(ADVICE)])
    }
}

/// valgrind ends a call with `(FILE:LINE)`, and leaves out the file's folder.
fn place_in(call: &str, files: &FileSet) -> Option<(String, usize)> {
    let (name, line) = call.strip_suffix(')')?.rsplit_once(" (")?.1.rsplit_once(':')?;
    let path = files.by_path.keys().find(|path| path.ends_with(name))?;
    Some((path.to_str()?.into(), line.parse().ok()?))
}
