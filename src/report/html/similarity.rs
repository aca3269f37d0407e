//! The page of `similar`: clusters, and the passages that match, side by side. It has no script.

use maud::{Markup, PreEscaped, html};

use super::document::{SIMILARITY, banners};
use super::{bar, name, percent, prose};
use crate::analysis::similarity::{
    CLUSTER_SCORE, Cluster, Compared, Excerpt, Pair, Passage, Score, SharedFailure, Similarity,
};
use crate::base::input_error::display_path;
use crate::base::text::{abbreviate_list, clip, pluralize};
use crate::records::similarity_folder::SIGNATURE;
use crate::report::terminal::sentence;
use crate::report::wording::{NOT_PROOF, compared, remark_heading, too_many_alike};

/// The most rows of code for a pair in a cluster, and for any other. They keep the page small.
const CLOSE_PAIR_ROWS: usize = 240;
const OTHER_PAIR_ROWS: usize = 60;
const COLUMNS: usize = 200;
/// A longer list is folded away.
const SHOWN: usize = 10;
const MOST_SHARED_FAILURES: usize = 200;

pub fn page(similarity: &Similarity, title: &str) -> Markup {
    let page = Page(similarity);
    let warnings: Vec<String> =
        [NOT_PROOF].into_iter().chain(too_many_alike(similarity)).map(Into::into).collect();
    html! {
        (SIMILARITY.opening(&format!("{title}: similar submissions")))
        (banners(&warnings))
        main #class {
            header.top {
                div {
                    p.over { "Similar submissions" }
                    h1 { (name(title)) }
                    p.facts { (compared(similarity)) " No mark is changed, and students are shown nothing." }
                }
            }
            .cards { (page.clusters()) (page.spread()) }
            @if let Some(shared) = &similarity.shared_failures { (page.shared_failures(shared)) }
            (page.remarks())
            section #pairs {
                h2 { "Pairs" }
                p.quiet {
                    "A score, out of 100, is about how much of their own code the two have in common. "
                    "Starter code and what much of the class shares do not count. "
                    "Tinted lines match. Comments and very simple lines are not compared, and are never tinted. "
                    "This page shows "
                    (similarity.shown.len()) " of the " (pluralize(similarity.pairs.len(), "pair")) " in "
                    code { "pairs.csv" } "."
                }
                @for (place, (pair, passages)) in similarity.shown.iter().enumerate() {
                    (page.pair(pair, passages, place == 0))
                }
            }
        }
        footer { (SIGNATURE) }
        (PreEscaped("</body></html>\n"))
    }
}

struct Page<'a>(&'a Similarity);

impl Page<'_> {
    fn who(&self, index: usize) -> Markup {
        html! { (person(&self.0.submissions[index])) @if index >= self.0.class_size { " " span.tag { "archive" } } }
    }

    fn both(&self, pair: &Pair) -> Markup {
        html! { (self.who(pair.first)) " and " (self.who(pair.second)) }
    }

    /// Leads to the pair's passages, if they are on the page.
    fn link(&self, pair: &Pair, content: Markup) -> Markup {
        let is_shown = self.0.shown.iter().any(|(shown, _)| shown == pair);
        html! { @if is_shown { a href={ "#" (anchor(pair)) } { (content) } } @else { (content) } }
    }

    fn clusters(&self) -> Markup {
        let row = |cluster: &Cluster| {
            let (closest, members) =
                (&cluster.links[0], cluster.members.iter().map(|&member| self.who(member)));
            html! { li { b.score { (self.link(closest, html! { (closest.score) })) } (names(members.collect())) } }
        };
        html! {
            section.card #clusters {
                h2 { "Clusters" }
                @if self.0.clusters.is_empty() {
                    p { "No pair scores " (CLUSTER_SCORE) " or more." }
                } @else {
                    (folded(self.0.clusters.iter().map(row).collect()))
                    p.quiet {
                        "Each member scores " (CLUSTER_SCORE) " or more with another. The figure is the highest score."
                    }
                }
            }
        }
    }

    /// What score is usual in this class, so that a reader can tell what stands out.
    fn spread(&self) -> Markup {
        let mut closest = vec![Score::default(); self.0.submissions.len()];
        for pair in self.0.pairs.iter().rev() {
            (closest[pair.first], closest[pair.second]) = (pair.score, pair.score);
        }
        let mut counts = [0_usize; 10];
        for (score, compared) in closest.iter().zip(&self.0.submissions).take(self.0.class_size) {
            counts[((10.0 * score.share()) as usize).min(9)] += usize::from(compared.was_read());
        }
        let most = counts.into_iter().max().unwrap_or(0).max(1);
        html! {
            section.card #spread {
                h2 { "Each submission's highest score" }
                .chart {
                    @for (tenth, count) in counts.into_iter().enumerate() {
                        .pick {
                            b { (count) }
                            svg aria-hidden="true" { rect width="100%" height=(percent(count as f64 / most as f64)) {} }
                            small { (10 * tenth) "+" }
                        }
                    }
                }
                p.quiet { "Look first at those that stand apart from the rest, on the right." }
            }
        }
    }

    fn shared_failures(&self, shared: &[SharedFailure]) -> Markup {
        let row = |shared: &SharedFailure| {
            html! {
                li {
                    b.score { (self.link(&shared.pair, html! { (shared.pair.score) })) }
                    div { (self.both(&shared.pair)) small { (cases(shared)) } }
                }
            }
        };
        html! {
            section.card #wrong-outputs {
                h2 { "The same rare wrong output" }
                @if shared.is_empty() { p { "No pair shares one." } }
                (folded(shared.iter().take(MOST_SHARED_FAILURES).map(row).collect()))
                p.quiet {
                    "Two people can make the same mistake, so this counts most where the code is alike too. "
                    "The figure is the score of their code."
                    @if shared.len() > MOST_SHARED_FAILURES {
                        " These are the " (MOST_SHARED_FAILURES) " highest of " (shared.len()) " pairs."
                    }
                }
            }
        }
    }

    fn remarks(&self) -> Markup {
        let rows = self.0.remarks().into_iter().map(|(remark, who)| {
            // One that starts with a file's name keeps its spelling.
            let is_about_a_file = remark.words.split(' ').next().is_some_and(|word| word.contains('.'));
            let words = if is_about_a_file { format!("{}.", remark.words) } else { sentence(&remark.words) };
            html! {
                li {
                    span.tag { (remark_heading(remark.kind)) }
                    div { span { (prose(&words)) } .names { (names(who.into_iter().map(person).collect())) } }
                }
            }
        });
        let rows: Vec<Markup> = rows.collect();
        html! { @if !rows.is_empty() { section.card #attention { h2 { "Not compared in full" } (folded(rows)) } } }
    }

    fn pair(&self, pair: &Pair, passages: &[Passage], is_open: bool) -> Markup {
        let failure = self.0.shared_failures.iter().flatten().find(|shared| shared.pair == *pair);
        let mut room = if pair.score >= CLUSTER_SCORE { CLOSE_PAIR_ROWS } else { OTHER_PAIR_ROWS };
        // One long passage leaves room for the others.
        let longest = if passages.len() > 1 { room / 2 } else { room };
        let mut shown = Vec::new();
        for Passage(sides) in passages {
            if room < SHOWN {
                break;
            }
            let rows = sides[0].lines.len().max(sides[1].lines.len()).min(room).min(longest);
            room = room.saturating_sub(rows + 2);
            shown.push(html! { .sides { @for side in sides { (excerpt(side, rows)) } } });
        }
        html! {
            details.failure open[is_open] {
                summary {
                    b.score { (pair.score) } (bar(pair.score.share()))
                    span.headline { (self.both(pair)) }
                    @if failure.is_some() { " " span.tag.warm { "same wrong output" } }
                }
                // A browser opens the pair when a link leads inside it.
                .body id=(anchor(pair)) {
                    @if let Some(shared) = failure { p.hint { "They go wrong alike. " (cases(shared)) } }
                    @if passages.is_empty() {
                        p.about { "They share only short, scattered pieces." }
                    } @else {
                        .sides.headline { p { (self.who(pair.first)) } p { (self.who(pair.second)) } }
                    }
                    @for passage in &shown { (passage) }
                    @if let rest @ 1.. = passages.len() - shown.len() {
                        p.about { "Not shown: " (pluralize(rest, "smaller passage")) "." }
                    }
                }
            }
        }
    }
}

fn anchor(pair: &Pair) -> String {
    format!("pair-{}-{}", pair.first, pair.second)
}

fn person(compared: &Compared) -> Markup {
    html! { (name(&compared.id)) @if let Some(own) = &compared.name { " (" (name(own)) ")" } }
}

fn names(who: Vec<Markup>) -> Markup {
    let names = html! { p { @for (place, one) in who.iter().enumerate() { @if place > 0 { ", " } (one) } } };
    html! { @if who.len() > SHOWN { details { summary { (who.len()) " submissions" } (names) } } @else { (names) } }
}

fn folded(rows: Vec<Markup>) -> Markup {
    let (first, rest) = rows.split_at(rows.len().min(SHOWN));
    html! {
        ul.rows { @for row in first { (row) } }
        @if !rest.is_empty() { details { summary { (rest.len()) " more" } ul.rows { @for row in rest { (row) } } } }
    }
}

fn cases(shared: &SharedFailure) -> Markup {
    let ids: Vec<&str> = shared.cases.iter().map(|(_, case)| case.as_str()).collect();
    let others = match shared.cases.first() {
        Some(&(others @ 1.., _)) => pluralize(others, "other submission"),
        _ => "no other submission".into(),
    };
    let (count, list) = (pluralize(ids.len(), "case"), abbreviate_list(&ids, 4));
    let which = if ids.len() > 1 { "the first of these" } else { "it" };
    name(&format!("On {count}: {list}. They share {which} with {others}."))
}

/// Its first `rows` lines, less the indentation that they all have.
fn excerpt(excerpt: &Excerpt, rows: usize) -> Markup {
    let lines: Vec<(String, bool)> = excerpt
        .lines
        .iter()
        .take(rows)
        .map(|(line, matches)| (line.replace('\t', "    "), *matches))
        .collect();
    let indents = lines.iter().filter_map(|(line, _)| line.find(|next| next != ' '));
    let indent = indents.min().unwrap_or(0);
    let last = excerpt.first_line + excerpt.lines.len().saturating_sub(1);
    html! {
        figure {
            figcaption { (name(&display_path(&excerpt.path))) ", lines " (excerpt.first_line) " to " (last) }
            ol start=(excerpt.first_line) {
                @for (line, matches) in &lines {
                    @let line = clip(line.get(indent..).unwrap_or_default(), COLUMNS);
                    @if *matches { li.same { (line) } } @else { li { (line) } }
                }
            }
            @if let rest @ 1.. = excerpt.lines.len() - lines.len() { small { "and " (pluralize(rest, "more line")) } }
        }
    }
}
