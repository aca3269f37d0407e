//! What `hunt` prints.

use std::path::{Path, PathBuf};

use super::command::check_command;
use super::{BAD, GOOD, PLAIN, TextBuffer, WARY, sentence};
use crate::analysis::hunt::{Finding, HuntPlan, HuntResult};
use crate::base::input_error::display_path;
use crate::base::text::{abbreviate_list, pluralize, quoted};
use crate::judge::{Evidence, Failure, Keep};

impl TextBuffer {
    pub fn of_failed_hunt(failure: &Failure) -> Self {
        let mut page = Self::default();
        page.paragraph(0, BAD.bold(), &format!("FAIL in every script ({})", failure.verdict))
            .end()
            .failure(failure);
        page
    }

    /// There is a folder for each find, or none if they could not be saved.
    pub fn finds(&mut self, finds: &[Finding], folders: &[PathBuf]) -> &mut Self {
        // Of the parts that may not be written yet, only the next is explained in full.
        let in_full = finds.iter().take_while(|find| !find.may_be_unwritten).count() + 1;
        for (index, find) in finds.iter().enumerate() {
            self.paragraph(
                0,
                BAD.bold(),
                &format!("FIND {}: {} ({})", index + 1, find.topic, find.failure.verdict),
            );
            if index < in_full {
                explain(self, find);
            } else {
                self.paragraph(2, PLAIN, &sentence(&find.failure.headline));
            }
            remarks(find).iter().for_each(|remark| _ = self.paragraph(2, PLAIN, remark));
            if let Some(folder) = folders.get(index) {
                self.paragraph(2, PLAIN, &format!("Saved as {}", display_path(folder)));
            }
            self.end();
        }
        self
    }

    /// `program` is how playmark itself is started.
    pub fn way_to_check(&mut self, program: &Path, finds: &Path, submission: &Path) -> &mut Self {
        self.paragraph(0, PLAIN, "To try the saved scripts again:");
        for line in check_command(program, finds, submission) {
            self.put(PLAIN, format_args!("  {line}")).end();
        }
        self.end()
    }

    pub fn end_of_hunt(&mut self, hunted: &HuntResult, plan: &HuntPlan) -> &mut Self {
        if hunted.scripts < plan.scripts {
            let words = "The hunt ended early, as these finds are in the way of any others. Mend them, and hunt again.";
            self.paragraph(0, WARY, words);
        }
        let (found, style) = match hunted.finds.len() {
            0 => ("Nothing found".into(), GOOD),
            finds => (pluralize(finds, "find"), BAD),
        };
        self.paragraph(
            0,
            style.bold(),
            &format!("{found} in {}, with seed {}", pluralize(hunted.scripts, "script"), plan.seed),
        )
    }
}

fn explain(page: &mut TextBuffer, find: &Finding) {
    if let Some(mistake) = find.mistake {
        page.paragraph(2, WARY, &format!("Diagnosis ({}): {}", mistake.name, mistake.hint));
    }
    let case = &find.case;
    let mut settings: Vec<String> = case
        .source
        .iter()
        .flat_map(|source| &source.options)
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    settings.extend((case.seed != 0).then(|| format!("seed {}", case.seed)));
    let with = if settings.is_empty() { String::new() } else { format!(" ({})", settings.join(", ")) };
    let script =
        Evidence::quote(&format!("The script{with}:"), folded(&case.input).as_bytes(), Keep::Ends(24, 12));
    let files = case.files.by_path.iter().filter_map(|(name, data)| {
        Evidence::quote(&format!("Its {}:", display_path(name)), &data.bytes, Keep::Ends(24, 4))
    });
    page.end();
    for evidence in files.chain(script) {
        page.evidence(&evidence).end();
    }
    // The set-up has just been shown.
    let mut failure = find.failure.clone();
    failure
        .evidence
        .retain(|evidence| !matches!(evidence, Evidence::Quote { title, .. } if title == "Its input:"));
    page.failure(&failure).end();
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
            "Step {step} should leave the board as it is, yet the failure needs it. The fault may lie there."
        ));
    }
    if find.was_steered {
        remarks.push("The referee chose its own moves to try this rule, so the step counts those, and not the script's.".into());
    }
    if !find.sinks.is_empty() {
        let topics = abbreviate_list(&find.sinks.iter().map(quoted).collect::<Vec<_>>(), usize::MAX);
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
        remarks.push("The rest of the hunt looked past this fault, so that it would hide no other.".into());
    }
    if !find.is_minimal {
        remarks.push(
            "A shorter script may show it too: each try ran into a limit, so shrinking was cut short.".into(),
        );
    }
    remarks
}
