//! What `hunt` prints.

use std::path::{Path, PathBuf};

use super::command::check_command;
use super::{BAD, GOOD, PLAIN, TextBuffer, WARY, sentence};
use crate::analysis::hunt::{ClassResult, Discards, Finding, HuntPlan, HuntResult, Origin, Standing};
use crate::base::input_error::display_path;
use crate::base::text::{abbreviate_list, pluralize, quoted_list};
use crate::judge::{Evidence, Failure, Keep};

impl TextBuffer {
    pub fn of_failed_hunt(failure: &Failure) -> Self {
        let mut out = Self::default();
        out.paragraph(0, BAD.bold(), &format!("FAIL in every script ({})", failure.verdict));
        out.end().failure(failure);
        out
    }

    /// There is a folder for each find, or none if they could not be saved.
    pub fn finds(&mut self, finds: &[Finding], folders: &[PathBuf]) -> &mut Self {
        // Of the parts that may not be written yet, only the next is explained in full.
        let in_full = finds.iter().take_while(|find| !find.may_be_unwritten).count() + 1;
        for (index, find) in finds.iter().enumerate() {
            self.find_heading(index, find);
            if index < in_full {
                explain(self, find);
            } else {
                self.indented(&sentence(&find.failure.headline));
            }
            self.end_of_find(find, folders.get(index));
        }
        self
    }

    fn find_heading(&mut self, index: usize, find: &Finding) {
        let topic = if find.case.game.is_some() { format!(": {}", find.topic) } else { String::new() };
        self.paragraph(0, BAD.bold(), &format!("FIND {}{topic} ({})", index + 1, find.failure.verdict));
    }

    fn end_of_find(&mut self, find: &Finding, folder: Option<&PathBuf>) {
        remarks(find).iter().for_each(|remark| _ = self.indented(remark));
        if let Some(folder) = folder {
            self.indented(&format!("Saved as {}", display_path(folder)));
        }
        self.end();
    }

    /// `names` has one for each program of the class.
    pub fn class_finds(
        &mut self,
        hunted: &ClassResult,
        names: &[&str],
        origin: Origin,
        folders: &[PathBuf],
    ) -> &mut Self {
        let list =
            |programs: &[usize]| programs.iter().map(|&index| names[index]).collect::<Vec<_>>().join(", ");
        let tried = hunted.standings.iter().filter(|standing| standing.was_hunted()).count();
        for (index, find) in hunted.findings.iter().enumerate() {
            self.find_heading(index, &find.finding);
            if let Some(agreeing) = find.agreeing {
                let oracle = if origin == Origin::Game { "game's engine" } else { "reference" };
                self.paragraph(2, WARY, &format!(
                    "The {oracle} is the suspect: {agreeing} of the {tried} programs agree with each other against it. \
                     Check it against the handout before you adopt this script."
                ));
            }
            let missed = pluralize(find.missed.len(), "program");
            self.indented(&format!("The suite misses this in {missed}: {}.", list(&find.missed)));
            if !find.others.is_empty() {
                self.indented(&format!(
                    "These fail it too, but lose points already: {}.",
                    list(&find.others)
                ));
            }
            self.indented(&format!("Here it is in {}.", names[find.missed[0]]));
            explain(self, &find.finding);
            self.end_of_find(&find.finding, folders.get(index));
        }
        self
    }

    pub fn end_of_class_hunt(&mut self, hunted: &ClassResult, names: &[&str], plan: &HuntPlan) -> &mut Self {
        for (standing, why) in
            [(Standing::NotRun, "cannot be built or run"), (Standing::FailsMost, "fail most of the suite")]
        {
            let those = names.iter().zip(&hunted.standings).filter(|(_, own)| **own == standing);
            let those: Vec<&str> = those.map(|(name, _)| *name).collect();
            if !those.is_empty() {
                self.text(&format!("Left out, because they {why}: {}.", abbreviate_list(&those, 20)));
            }
        }
        if hunted.left_out > 0 {
            let words = format!(
                "These finds leave out {}. Adopt them, and run `hunt` again.",
                pluralize(hunted.left_out, "rarer bug")
            );
            self.paragraph(0, WARY, &words);
        }
        let tried = hunted.standings.iter().filter(|standing| standing.was_hunted()).count();
        let (programs, scripts) = (pluralize(tried, "program"), pluralize(plan.scripts, "script"));
        self.total(hunted.findings.len(), &format!("{programs} and {scripts}"), plan)
    }

    pub fn way_to_adopt(&mut self, origin: Origin, suite: &Path) -> &mut Self {
        let doubt = match origin {
            Origin::Guessed => {
                "These scripts were guessed from the suite's own, so they may break the handout's assumptions. "
            }
            Origin::Program => {
                "These scripts were shrunk from the generator's, so they may break the handout's assumptions. "
            }
            Origin::Game | Origin::Grammar => "",
        };
        let words = format!(
            "{doubt}A find carries no marks until staff adopt it. To adopt one, check that the handout allows its \
             input, and move its folder into a group of {}.",
            display_path(suite)
        );
        self.paragraph(0, WARY, &words).end()
    }

    pub fn discards(&mut self, discards: &Discards) -> &mut Self {
        for (reason, &count) in discards {
            self.text(&format!("Discarded {} on which the reference {reason}.", pluralize(count, "script")));
        }
        self
    }

    /// `program` is how playmark itself is started.
    pub fn way_to_check(&mut self, program: &Path, finds: &Path, submission: &Path) -> &mut Self {
        self.text("To try the saved scripts again:");
        for line in check_command(program, finds, submission) {
            self.put(PLAIN, format_args!("  {line}")).end();
        }
        self.end()
    }

    pub fn end_of_hunt(&mut self, hunted: &HuntResult, plan: &HuntPlan) -> &mut Self {
        if hunted.scripts < plan.scripts {
            let words = "Stopped early: these bugs hide any others. Fix them and run `hunt` again.";
            self.paragraph(0, WARY, words);
        }
        self.total(hunted.findings.len(), &pluralize(hunted.scripts, "script"), plan)
    }

    fn total(&mut self, finds: usize, place: &str, plan: &HuntPlan) -> &mut Self {
        let (found, style) = match finds {
            0 => ("Nothing found".into(), GOOD),
            finds => (pluralize(finds, "find"), BAD),
        };
        self.paragraph(0, style.bold(), &format!("{found} in {place}, with seed {}", plan.seed))
    }
}

fn explain(out: &mut TextBuffer, find: &Finding) {
    if let Some(mistake) = find.mistake {
        out.paragraph(2, WARY, &format!("Diagnosis ({}): {}", mistake.name, mistake.hint));
    }
    let case = &find.case;
    let options = case.source().into_iter().flat_map(|source| &source.options);
    let mut settings: Vec<String> = options.map(|(name, value)| format!("{name}={value}")).collect();
    settings.extend((case.run.seed != 0).then(|| format!("seed {}", case.run.seed)));
    let with = if settings.is_empty() { String::new() } else { format!(" ({})", settings.join(", ")) };
    let script = Evidence::quote(
        &format!("The script{with}:"),
        folded(&case.run.input).as_bytes(),
        Keep::Ends(24, 12),
    );
    let files = case.run.files.by_path.iter().filter_map(|(name, data)| {
        Evidence::quote(&format!("Its {}:", display_path(name)), &data.bytes, Keep::Ends(24, 4))
    });
    out.end();
    for evidence in files.chain(script) {
        out.evidence(&evidence).end();
    }
    // The set-up has just been shown.
    let mut failure = find.failure.clone();
    failure.evidence.retain(
        |evidence| !matches!(evidence, Evidence::Quote { title, .. } if title.starts_with("Its input")),
    );
    out.failure(&failure).end();
}

/// A long run of one line is written once.
fn folded(script: &[u8]) -> String {
    let text = String::from_utf8_lossy(script);
    let lines: Vec<&str> = text.lines().collect();
    let fold = |run: &[&str]| match run.len() {
        ..4 => run.join("\n") + "\n",
        times => format!("{}    (this line {times} times)\n", run[0]),
    };
    lines.chunk_by(|one, other| one == other).map(fold).collect()
}

fn remarks(find: &Finding) -> Vec<String> {
    let mut remarks = Vec::new();
    if let Some(step) = find.quiet_step {
        remarks.push(format!(
            "Step {step} should change nothing on the board, but the failure goes away without it. The bug may be there."
        ));
    }
    if find.was_steered {
        remarks.push("To test this rule, playmark chose its own moves. The step number counts those moves, not the script's.".into());
    }
    if !find.dropped_topics.is_empty() {
        let topics = quoted_list(&find.dropped_topics, usize::MAX);
        let guess = if find.may_be_unwritten {
            " Either this part is not written yet, or one bug touches most of it."
        } else {
            ""
        };
        remarks.push(format!(
            "Nearly every script about {topics} fails, so the hunt made no more of them.{guess}"
        ));
    }
    if find.was_overlooked {
        remarks.push("The rest of the hunt ignored this bug, so that it could not hide others.".into());
    }
    if !find.is_minimal {
        let why = if find.case.game.is_some() { "each run reached a limit" } else { "it took too many runs" };
        remarks.push(format!(
            "A shorter script may show it too. The search for one stopped early, because {why}."
        ));
    }
    remarks
}
