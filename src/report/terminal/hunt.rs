//! What `hunt` prints.

use std::path::{Path, PathBuf};

use super::command::check_command;
use super::{BAD, GOOD, PLAIN, TextBuffer, WARY, sentence};
use crate::analysis::hunt::{Finding, HuntPlan, HuntResult};
use crate::base::input_error::display_path;
use crate::base::text::{pluralize, quoted_list};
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
            let heading = format!("FIND {}: {} ({})", index + 1, find.topic, find.failure.verdict);
            self.paragraph(0, BAD.bold(), &heading);
            if index < in_full {
                explain(self, find);
            } else {
                self.indented(&sentence(&find.failure.headline));
            }
            remarks(find).iter().for_each(|remark| _ = self.indented(remark));
            if let Some(folder) = folders.get(index) {
                self.indented(&format!("Saved as {}", display_path(folder)));
            }
            self.end();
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
        let (found, style) = match hunted.findings.len() {
            0 => ("Nothing found".into(), GOOD),
            finds => (pluralize(finds, "find"), BAD),
        };
        let scripts = pluralize(hunted.scripts, "script");
        self.paragraph(0, style.bold(), &format!("{found} in {scripts}, with seed {}", plan.seed))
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
    failure
        .evidence
        .retain(|evidence| !matches!(evidence, Evidence::Quote { title, .. } if title == "Its input:"));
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
        remarks.push(
            "A shorter script may show it too. The search for one stopped early, because each run reached a limit.".into(),
        );
    }
    remarks
}
