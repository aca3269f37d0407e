//! What `similar` prints.

use super::{PLAIN, TextBuffer, WARY};
use crate::analysis::similarity::{CLUSTER_SCORE, Pair, RemarkKind, Similarity};
use crate::base::text::{abbreviate_list, pluralize};
use crate::report::wording::{NOT_PROOF, compared, remark_heading, too_many_alike};

/// The page has the rest of each list.
const MOST_LINES: usize = 10;

pub fn render(similarity: &Similarity) -> TextBuffer {
    let mut out = TextBuffer::default();
    let id = |index: usize| similarity.submissions[index].id.as_str();
    let both = |pair: &Pair| format!("{} and {}", id(pair.first), id(pair.second));
    let remarks = similarity.remarks().into_iter().filter(|(remark, _)| remark.kind != RemarkKind::LeftOut);
    let remarks = remarks.map(|(remark, who)| {
        let ids: Vec<&str> = who.iter().map(|compared| compared.id.as_str()).collect();
        format!("{} ({}): {}.", remark_heading(remark.kind), abbreviate_list(&ids, 6), remark.words)
    });
    list(&mut out, 0, remarks.collect());
    out.heading(&compared(similarity));

    if !similarity.clusters.is_empty() {
        let count = pluralize(similarity.clusters.len(), "cluster");
        out.end().heading(&format!("{count} of similar code, with the highest score in each:"));
    } else if let Some(pair) = similarity.pairs.first() {
        let score = pair.score;
        out.text(&format!(
            "No pair scores {CLUSTER_SCORE} or more. The closest are {}, with {score}.",
            both(pair)
        ));
    } else {
        out.text("No two submissions share code of their own.");
    }
    let clusters = similarity.clusters.iter().map(|cluster| {
        let ids: Vec<&str> = cluster.members.iter().map(|&member| id(member)).collect();
        format!("{:>5}  {}", cluster.links[0].score, abbreviate_list(&ids, 6))
    });
    list(&mut out, 2, clusters.collect());
    too_many_alike(similarity).iter().for_each(|words| _ = out.paragraph(0, WARY, words));

    match similarity.shared_failures.as_deref() {
        None => {}
        Some([]) => _ = out.text("No pair shares a rare wrong output."),
        Some(shared) => {
            out.end()
                .heading(&format!("{} with the same rare wrong output:", pluralize(shared.len(), "pair")));
            let lines = shared.iter().map(|shared| {
                let cases = pluralize(shared.cases.len(), "case");
                format!("{:>5}  {}, on {cases}", shared.pair.score, both(&shared.pair))
            });
            list(&mut out, 2, lines.collect());
        }
    }
    out.end().text(NOT_PROOF);
    out
}

fn list(out: &mut TextBuffer, indent: usize, lines: Vec<String>) {
    lines.iter().take(MOST_LINES).for_each(|line| _ = out.paragraph(indent, PLAIN, line));
    if let rest @ 1.. = lines.len().saturating_sub(MOST_LINES) {
        out.paragraph(indent, PLAIN, &format!("The page lists {rest} more."));
    }
}
