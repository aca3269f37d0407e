//! What `audit` prints.

use super::{BAD, GOOD, TextBuffer};
use crate::analysis::audit::Audit;
use crate::base::text::{abbreviate_list, pluralize};
use crate::suite::Case;

pub fn render(suite: &str, audit: &Audit, in_full: bool) -> TextBuffer {
    let mut out = TextBuffer::default();
    let ids = |cases: &[&Case], most| {
        abbreviate_list(&cases.iter().map(|case| &*case.id).collect::<Vec<_>>(), most)
    };
    for (mistake, cases) in audit.catches.iter().filter(|(_, cases)| in_full || cases.is_empty()) {
        let (word, style) = if cases.is_empty() { ("MISSED", BAD.bold()) } else { ("caught", GOOD) };
        out.paragraph(0, style, &format!("{word} {} ({})", mistake.name, mistake.topic));
        out.indented(mistake.hint);
        if !cases.is_empty() {
            out.indented(&format!("By {}: {}.", pluralize(cases.len(), "case"), ids(cases, 3)));
        }
        out.end();
    }
    if !audit.idle.is_empty() {
        out.heading(&format!("Cases that add nothing: {}", audit.idle.len()));
        let meaning = "Without them, each group would catch the same known mistakes. They may still catch \
                       others, and they share out the points.";
        out.indented(meaning).end();
        for group in audit.idle.chunk_by(|one, other| one.group() == other.group()) {
            out.indented(&ids(group, if in_full { usize::MAX } else { 2 }));
        }
        out.end();
    }
    let caught = audit.catches.iter().filter(|(_, cases)| !cases.is_empty()).count();
    let (all, style) = (audit.catches.len(), if caught == audit.catches.len() { GOOD } else { BAD });
    let summary =
        format!("{suite} catches {caught} of {}; {} missed", pluralize(all, "known mistake"), all - caught);
    out.paragraph(0, style.bold(), &summary);
    out
}
