//! What `report --against` prints.

use super::{BAD, GOOD, PLAIN, STRONG, TextBuffer, WARY};
use crate::base::text::pluralize;
use crate::marks::results::{Change, SubmissionResult};

pub fn page(changes: &[Change], submissions: usize) -> TextBuffer {
    let mut page = TextBuffer::default();
    for Change { id, old, new, reasons } in changes {
        let style = match [old, new].map(|marked| marked.and_then(|marked| marked.mark.as_ref())) {
            [Some(was), Some(is)] if is > was => GOOD,
            [Some(was), Some(is)] if is < was => BAD,
            _ => WARY,
        };
        page.paragraph(0, style.bold(), &format!("{id}: {} -> {}", standing(*old), standing(*new)));
        reasons.iter().for_each(|reason| _ = page.paragraph(2, PLAIN, reason));
        page.end();
    }
    page.paragraph(
        0,
        STRONG,
        &format!("{} moved, in a class of {submissions}.", pluralize(changes.len(), "mark")),
    );
    page
}

fn standing(marked: Option<&SubmissionResult>) -> String {
    match marked {
        Some(SubmissionResult { mark: Some(mark), out_of, .. }) => format!("{mark}/{out_of}"),
        Some(marked) => marked.status.to_string(),
        None => "absent".into(),
    }
}
