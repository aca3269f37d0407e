//! The markers' comments as plain text. None is ever left out, however long that makes the file.

use crate::marks::results::MarkerComment;
use crate::report::terminal::{PLAIN, TextBuffer};

pub fn by_line(comments: &[MarkerComment]) -> TextBuffer {
    let mut out = TextBuffer::default();
    if !comments.is_empty() {
        out.text("Comments from your marker");
    }
    for MarkerComment { place, deduction, text } in comments {
        match place {
            Some(place) => out.put(PLAIN, format_args!("  {place}: {}", place.code)).end(),
            None => out.indented("On the whole submission:"),
        };
        if let Some(deduction) = deduction {
            out.paragraph(4, PLAIN, &format!("{} ({})", deduction.title, deduction.cost()));
        }
        let description = deduction
            .iter()
            .filter(|deduction| !deduction.repeated)
            .flat_map(|deduction| &deduction.description);
        description
            .chain([text])
            .flat_map(|text| text.lines())
            .for_each(|line| _ = out.paragraph(4, PLAIN, line));
        out.end();
    }
    out
}
