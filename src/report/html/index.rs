//! `index.html`: the class, and behind it every submission's sheet.

use std::io::{self, Write};

use indexmap::IndexSet;
use maud::{Markup, PreEscaped, html};

use super::document::{INDEX, banners};
use super::evidence::{Viewer, explanation};
use super::student_page::article;
use super::{histogram, name, needs_review, patterns, table};
use crate::base::text::pluralize;
use crate::marks::results::{FailureGroup, Results};
use crate::report::feedback::file_stems;
use crate::report::marks::entry_noun;
use crate::report::wording::warnings_for_staff;

pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut put = |markup: Markup| writeln!(out, "{}", markup.0);
    let suites: Vec<&str> = results.suites.iter().map(|suite| suite.name.as_str()).collect();
    let (title, stems) = (suites.join(", "), file_stems(results));
    put(INDEX.opening(&format!("{title}: results")))?;
    put(banners(&warnings_for_staff(results)))?;
    put(class(results, &title, &stems))?;

    // A class makes the same few mistakes, so each distinct explanation is written once.
    let mut explanations = IndexSet::new();
    for (result, stem) in results.submissions.iter().zip(&stems) {
        let Some(suite) = results.suites.iter().find(|suite| suite.name == result.suite) else { continue };
        let mut explain = |cause: &FailureGroup| {
            let (number, _) =
                explanations.insert_full(explanation(result, cause, &suite.replays, Viewer::Staff).0);
            html! { div data-explanation=(number) {} }
        };
        put(stored(&format!("sheet-{stem}"), article(result, suite, Viewer::Staff, &mut explain)))?;
    }
    for (number, body) in explanations.into_iter().enumerate() {
        put(stored(&format!("explanation-{number}"), PreEscaped(body)))?;
    }
    put(INDEX.closing())
}

/// Markup that a browser keeps as text until the script asks for it, so that a large class opens quickly.
/// It cannot end its element early, since every `<` of other people's text is escaped.
fn stored(id: &str, markup: Markup) -> Markup {
    html! { script type="text/html" id=(id) { (markup) } }
}

fn class(results: &Results, title: &str, stems: &[String]) -> Markup {
    let with_mark = results.submissions.iter().filter(|result| result.mark.is_some()).count();
    html! {
        noscript { p.banner { "With scripts off, each student's failures are in the folder " code { "feedback" } "." } }
        main {
            #class {
                header.top {
                    div {
                        p.over { "Results" }
                        h1 { (name(title)) }
                        p.facts {
                            span { (with_mark) " of " (pluralize(results.submissions.len(), entry_noun(results))) " marked" } " "
                            a href="#students" { "Go to the students" }
                        }
                    }
                    (histogram::figures(results))
                }
                (needs_review::section(results, stems))
                (needs_review::identical(results, stems))
                @if results.submissions.len() > results.suites.len() {
                    .cards {
                        (histogram::chart(results))
                        (patterns::most_failed(results))
                        (patterns::first_failures(results))
                        (patterns::mistakes(results))
                    }
                }
                (table::section(results, stems))
            }
            #student hidden {
                nav aria-label="Students" {
                    a #back href="#class" aria-keyshortcuts="Escape" { "← The class" }
                    a #feedback { "What the student sees" }
                    a #previous aria-keyshortcuts="p" { "Previous" }
                    span #position {}
                    a #next aria-keyshortcuts="n" { "Next" }
                }
                #sheet {}
            }
        }
    }
}
