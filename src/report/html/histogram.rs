//! The spread of marks.

use maud::{Markup, html};

use super::{percent, pick};
use crate::base::text::pluralize;
use crate::marks::Points;
use crate::marks::results::{Results, SubmissionResult};

const BANDS: u32 = 10;

/// The mean, median, lowest and highest, where the marks are of one suite.
pub fn figures(results: &Results) -> Markup {
    let mut marks: Vec<&Points> =
        results.submissions.iter().filter_map(|result| result.mark.as_ref()).collect();
    marks.sort();
    let ([_], &[lowest, .., highest]) = (&results.suites[..], &marks[..]) else { return html! {} };
    let mean = Points::mean;
    let middle = &marks[(marks.len() - 1) / 2..=marks.len() / 2];
    let figures =
        [("Mean", &mean(&marks)), ("Median", &mean(middle)), ("Lowest", lowest), ("Highest", highest)];
    html! { dl.figures { @for (label, figure) in figures { div { dt { (label) } dd { (figure) } } } } }
}

pub fn chart(results: &Results) -> Markup {
    let mut bands = vec![Vec::new(); BANDS as usize];
    for (row, result) in results.submissions.iter().enumerate() {
        if let Some(band) = band(result) {
            bands[band].push(row);
        }
    }
    let tallest = bands.iter().map(Vec::len).max().unwrap_or(0);
    html! {
        @if tallest > 0 {
            section.card #spread {
                h2 { "Spread of marks" }
                .chart {
                    @for (band, rows) in (0..BANDS).zip(&bands) {
                        @let (low, high) = (100 * band / BANDS, 100 * (band + 1) / BANDS);
                        @let label = match high {
                            100 => format!("a mark of {low}% or more"),
                            _ => format!("a mark from {low}% to under {high}%"),
                        };
                        (pick(rows, &label, html! {
                            span.unseen { (pluralize(rows.len(), "student")) " with " (label) }
                            b aria-hidden="true" { (rows.len()) }
                            svg aria-hidden="true" { rect width="100%" height=(percent(rows.len() as f64 / tallest as f64)) {} }
                            small aria-hidden="true" { (low) "+" }
                        }))
                    }
                }
                p.quiet { "By percentage of the full mark. Choose a bar to list its students." }
            }
        }
    }
}

fn band(result: &SubmissionResult) -> Option<usize> {
    let mark = result.mark.as_ref().filter(|_| !result.out_of.is_zero())?;
    let tenths = &mark.share_of(&result.out_of) * &Points::whole(BANDS);
    Some((1..BANDS).take_while(|&band| Points::whole(band) <= tenths).count())
}
