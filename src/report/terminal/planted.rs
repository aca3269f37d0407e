//! What `audit` prints for a suite with a reference, and for staff's wrong programs.

use std::path::{Path, PathBuf};

use super::{BAD, FAINT, GOOD, PLAIN, TextBuffer, WARY};
use crate::analysis::audit::{Destination, Planted, ProgramId, ReferenceAudit, Survival, WrongOutcome};
use crate::analysis::hunt::Origin;
use crate::base::input_error::display_path;
use crate::base::text::{clip, pluralize};
use crate::source::mutation::Change;
use crate::submissions::SubmissionEntry;

const MOST_CODE: usize = 64;

impl TextBuffer {
    /// The mutants that fared in this way, line by line. `folder` holds the reference's files.
    fn mutants(&mut self, audit: &ReferenceAudit, folder: &Path, wanted: Survival) -> &mut Self {
        let planted: Vec<&Planted> = mutants_that(audit, |survival| survival == wanted).collect();
        for on_line in
            planted.chunk_by(|one, other| (one.file, one.mutant.line) == (other.file, other.mutant.line))
        {
            let ((path, source), line) = (&audit.code.files[on_line[0].file], on_line[0].mutant.line);
            let place = format!("{}:{line}", display_path(&folder.join(path)));
            match wanted {
                Survival::Missed => self.put(BAD.bold(), "MISSED "),
                _ => self.put(WARY, "alike "),
            };
            self.put(PLAIN, place).end();
            self.quoted_line(&clip(source.text.lines().nth(line - 1).unwrap_or_default().trim(), 72));
            on_line.iter().for_each(|one| _ = self.indented(&describe(&one.mutant.change)));
        }
        self
    }

    /// `saved` has the folder of each new case.
    pub fn planted_mistakes(
        &mut self,
        audit: &ReferenceAudit,
        folder: &Path,
        saved: &[PathBuf],
        in_full: bool,
    ) -> &mut Self {
        let count = |wanted: fn(Survival) -> bool| mutants_that(audit, wanted).count();
        let (missed, alike) =
            (count(|one| one == Survival::Missed), count(|one| one == Survival::Indistinguishable));
        if missed > 0 {
            self.mutants(audit, folder, Survival::Missed).end();
        }
        for (index, case) in saved.iter().enumerate() {
            self.put(GOOD, "added ").put(PLAIN, display_path(case)).end();
            let caught: Vec<&Planted> = mutants_that(audit, |one| one == Survival::CaughtBy(index)).collect();
            let shown = if in_full { caught.len() } else { 1 };
            for Planted { file, mutant } in caught.iter().take(shown) {
                let rest = if caught.len() > shown {
                    format!(", and {} more", caught.len() - shown)
                } else {
                    String::new()
                };
                let place = format!("{}:{}", display_path(&audit.code.files[*file].0), mutant.line);
                self.indented(&format!("{place}: {}{rest}", describe(&mutant.change)));
            }
            if !audit.findings.survivors.iter().any(|&(_, survival)| survival == Survival::CaughtBy(index)) {
                self.indented("a longer run, for mistakes that need one command after another");
            }
        }
        if !saved.is_empty() {
            self.end();
        }
        if alike > 0 {
            if in_full {
                self.mutants(audit, folder, Survival::Indistinguishable).end();
            }
            let listing = if in_full { "" } else { " `--all` lists them." };
            self.paragraph(0, FAINT, &format!(
                "Nothing tells {} apart from the reference, among {} tried. Such a change may have no effect, or need an \
                 input that was not tried. It is not counted.{listing}",
                pluralize(alike, "change"),
                pluralize(audit.findings.inputs, "input"),
            ));
        }
        if audit.unbuilt > 0 {
            self.paragraph(
                0,
                FAINT,
                &format!("Not counted: {} that did not build.", pluralize(audit.unbuilt, "change")),
            );
        }
        if audit.code.planted.len() < audit.code.possible {
            let (tried, possible) = (audit.code.planted.len(), audit.code.possible);
            self.paragraph(
                0,
                FAINT,
                &format!("{tried} of {possible} possible changes were tried. Another `--seed` tries others."),
            );
        }
        self
    }

    /// What staff must know about the cases that were added.
    pub fn new_cases(&mut self, count: usize, destination: &Destination, origin: Origin) -> &mut Self {
        let (cases, group) = (pluralize(count, "case"), destination.group);
        let listed = if destination.lists_the_groups() {
            " suite.yaml now lists the groups, to keep it so."
        } else {
            ""
        };
        self.end().text(&format!(
            "Added {cases} to the group `{}`, which is still worth {}.{listed}",
            group.name, group.points
        ));
        if origin == Origin::Guessed {
            self.paragraph(0, WARY, "These cases carry marks, and their inputs are guessed, so some may break the handout's \
                                     assumptions. Read each input.txt against the handout, and delete any case that is unfair. \
                                     A `generator` in suite.yaml keeps new inputs within the rules.");
        }
        self.end()
    }

    pub fn planted_summary(&mut self, suite: &str, audit: &ReferenceAudit) -> &mut Self {
        let missed = mutants_that(audit, |one| one == Survival::Missed).count();
        let mended = mutants_that(audit, |one| matches!(one, Survival::CaughtBy(_))).count();
        let all = pluralize(audit.caught + mended + missed, "planted mistake");
        let summary = match mended {
            0 => format!("{suite} catches {} of {all}; {missed} missed", audit.caught),
            _ => {
                format!("{suite} caught {} of {all}, and now catches {}", audit.caught, audit.caught + mended)
            }
        };
        self.paragraph(0, if missed == 0 { GOOD } else { BAD }.bold(), &summary)
    }

    /// Each of staff's wrong programs, with what became of it.
    pub fn wrong_programs(
        &mut self,
        suite: &str,
        programs: &[(SubmissionEntry, WrongOutcome)],
        in_full: bool,
    ) -> &mut Self {
        for (entry, outcome) in programs {
            let (word, style, what) = match outcome {
                WrongOutcome::Caught(_) if !in_full => continue,
                WrongOutcome::Caught(score) => ("caught", GOOD, format!("It scores {score}.")),
                WrongOutcome::Missed => ("MISSED", BAD.bold(), "It gets full marks.".into()),
                WrongOutcome::NeverFailed => {
                    ("MISSED", BAD.bold(), "It gets full marks, and passed every input that was tried. If it is wrong, write a case that shows it.".into())
                }
                WrongOutcome::CaughtBy(case) => ("caught", GOOD, format!("It got full marks. It fails the new case {}.", display_path(case))),
                WrongOutcome::NotRun(why) => ("not run", WARY, format!("It is not counted, as {why}.")),
            };
            self.paragraph(0, style, &format!("{word} {}", entry.id)).indented(&what);
        }
        let missed = programs.iter().filter(|(_, outcome)| outcome.is_missed()).count();
        let counted =
            programs.iter().filter(|(_, outcome)| !matches!(outcome, WrongOutcome::NotRun(_))).count();
        let summary = format!(
            "{suite} catches {} of {}; {missed} missed",
            counted - missed,
            pluralize(counted, "wrong program")
        );
        self.paragraph(0, if missed == 0 { GOOD } else { BAD }.bold(), &summary)
    }
}

fn mutants_that(audit: &ReferenceAudit, wanted: impl Fn(Survival) -> bool) -> impl Iterator<Item = &Planted> {
    audit.findings.survivors.iter().filter_map(move |&(program, survival)| match program {
        ProgramId::Mutant(index) if wanted(survival) => Some(&audit.code.planted[index]),
        _ => None,
    })
}

fn describe(change: &Change) -> String {
    match change {
        Change::Replaced { from, to } => {
            let (from, to) = around_the_difference(&one_line(from), &one_line(to));
            format!("`{from}` becomes `{to}`")
        }
        Change::Dropped(code) => format!("{} is left out", code_in_quotes(code)),
        Change::DroppedElse => "the `else` is left out".into(),
        Change::Forced { condition, to } => format!("{} is always {to}", code_in_quotes(condition)),
        Change::OnlyOnce(code) => format!("{} is done only the first time", code_in_quotes(code)),
        Change::MovedAboveCheck(code) => format!("{} is done before the `if` above it", code_in_quotes(code)),
    }
}

fn one_line(code: &str) -> String {
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn code_in_quotes(code: &str) -> String {
    format!("`{}`", clip(one_line(code), MOST_CODE))
}

/// Shortens two long pieces of code, and keeps the place where they first differ.
fn around_the_difference(from: &str, to: &str) -> (String, String) {
    let same = from.chars().zip(to.chars()).take_while(|(one, other)| one == other).count();
    let skipped = if from.len().max(to.len()) > MOST_CODE { same.saturating_sub(MOST_CODE / 3) } else { 0 };
    let shorten = |code: &str| {
        let rest: String = code.chars().skip(skipped).collect();
        format!("{}{}", if skipped > 0 { "..." } else { "" }, clip(&rest, MOST_CODE))
    };
    (shorten(from), shorten(to))
}
