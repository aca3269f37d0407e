//! What one source rule decided, and the failure that explains it.

use indexmap::IndexMap;

use crate::base::text::pluralize;
use crate::judge::{Evidence, Failure, Judgement, Verdict};
use crate::marks::Points;
use crate::source::{Code, Finding, FindingKind, without_repeats};

/// How many places a failure shows. `results.json` has more.
const MOST_SHOWN: usize = 12;

const FOR_A_PERSON: &str = "playmark cannot decide this rule. If it affects the mark, a member of staff will decide \
                            it, in a --manual column with the name of the group.";

#[derive(Default)]
pub struct Ruling {
    pub findings: Vec<Finding>,
    /// The part of its share that the rule earns although it is broken, from 0 to 1.
    pub share: Option<Points>,
    /// Shown after the findings.
    pub evidence: Vec<Evidence>,
}

impl From<Vec<Finding>> for Ruling {
    fn from(findings: Vec<Finding>) -> Self {
        Self { findings, ..Self::default() }
    }
}

impl Ruling {
    fn has(&self, kind: FindingKind) -> bool {
        self.findings.iter().any(|finding| finding.kind == kind)
    }

    /// For a rule that reads the code. Unless it is broken, code that could not be parsed makes it unsure.
    #[must_use]
    pub fn or_unsure(mut self, code: &Code) -> Self {
        if !self.has(FindingKind::Broken) {
            self.findings.extend(code.unreadable());
        }
        self
    }

    pub fn judgement(self) -> Judgement {
        let findings = without_repeats(self.findings);
        let Some(first) = findings.first().filter(|first| first.kind != FindingKind::Evidence) else {
            return Judgement { findings, ..Judgement::PASS };
        };
        let is_broken = first.kind == FindingKind::Broken;
        let headline =
            first.place().map_or(first.sentence.clone(), |place| format!("{} ({place})", first.sentence));
        let mut failure =
            Failure::new(if is_broken { Verdict::BrokenRule } else { Verdict::NeedsReview }, headline)
                .with(places(
                    &findings.iter().filter(|finding| finding.kind == first.kind).collect::<Vec<_>>(),
                ))
                .with(self.evidence)
                .with((!is_broken).then(|| Evidence::text(FOR_A_PERSON)));
        failure.exact_share = self.share.filter(|_| is_broken).map(|share| share.exact().into());
        // The group's hint is for a rule that is broken.
        failure.is_general = !is_broken;
        Judgement { findings, ..Judgement::not_run(failure) }
    }
}

/// The code of each finding, under its sentence. The headline has given the first sentence.
fn places(findings: &[&Finding]) -> Vec<Evidence> {
    let mut by_sentence = IndexMap::<&str, Vec<String>>::new();
    for finding in findings.iter().take(MOST_SHOWN) {
        let line = finding
            .place()
            .map(|place| finding.code.as_ref().map_or(place.clone(), |code| format!("{place}: {code}")));
        by_sentence.entry(&finding.sentence).or_default().extend(line);
    }
    let shown = by_sentence.into_iter().enumerate().filter_map(|(index, (sentence, lines))| match index {
        0 if findings[0].line.is_none() && lines.len() < 2 => None,
        0 => Some(Evidence::Quote { title: "Where:".into(), lines }),
        _ if lines.is_empty() => Some(Evidence::text(format!("Also, {sentence}."))),
        _ => Some(Evidence::Quote { title: format!("Also, {sentence}:"), lines }),
    });
    let rest = findings.len().saturating_sub(MOST_SHOWN);
    let more = (rest > 0)
        .then(|| Evidence::text(format!("The same goes for at least {}.", pluralize(rest, "more place"))));
    shown.chain(more).collect()
}
