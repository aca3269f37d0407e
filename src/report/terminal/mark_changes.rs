//! What `report --against` prints.

use super::{BAD, GOOD, TextBuffer, WARY};
use crate::base::text::pluralize;
use crate::marks::results::{MarkChange, SubmissionResult};

pub fn render(changes: &[MarkChange], submissions: usize) -> TextBuffer {
    let mut out = TextBuffer::default();
    for MarkChange { id, old, new, reasons } in changes {
        let style = match [old, new].map(|result| result.and_then(|result| result.mark.as_ref())) {
            [Some(was), Some(is)] if is > was => GOOD,
            [Some(was), Some(is)] if is < was => BAD,
            _ => WARY,
        };
        out.paragraph(0, style.bold(), &format!("{id}: {} -> {}", standing(*old), standing(*new)));
        reasons.iter().for_each(|reason| _ = out.indented(reason));
        out.end();
    }
    out.heading(&format!("{} moved, in a class of {submissions}.", pluralize(changes.len(), "mark")));
    out
}

fn standing(result: Option<&SubmissionResult>) -> String {
    match result {
        Some(SubmissionResult { mark: Some(mark), out_of, .. }) => format!("{mark}/{out_of}"),
        Some(result) => result.status.to_string(),
        None => "absent".into(),
    }
}
