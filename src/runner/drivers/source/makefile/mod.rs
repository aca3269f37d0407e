//! Judging a makefile by what it does. One experiment serves all the parts of the rule.

mod cleaning;
mod commands;
mod experiment;
mod rebuilding;
mod text;
mod trial;

use text::MakefileText;
use trial::Trial;

use super::ruling::Ruling;
use crate::judge::{Evidence, Keep};
use crate::runner::build::PreparedSubmission;
use crate::runner::error::NotRun;
use crate::runner::make_log::Step;
use crate::source::{Code, Finding, FindingKind};
use crate::suite::{MakeCommand, MakefilePart};

pub fn rule(
    prepared: &PreparedSubmission,
    part: &MakefilePart,
    command: &MakeCommand,
    code: &Code,
) -> Result<Ruling, NotRun> {
    let files = &prepared.submission.files;
    let Some(text) = MakefileText::of(files) else {
        return Ok(vec![Finding::new(FindingKind::Broken, "the submission has no makefile")].into());
    };
    let run = || experiment::run(prepared, &text, command);
    let log = prepared.source.makefile_logs.get_or_build(command.clone(), run)?;
    let has_several_sources = experiment::code_files(files).filter(|path| !path.contains(".h")).count() > 1;
    let obstacle = if let Some(how) = &log.cut_short {
        Some(format!("the trial of the makefile {how}"))
    } else if !log.build.succeeded {
        Some("make stops with an error of its own, so the makefile could not be tried".into())
    } else if log.build.compiled().next().is_none() {
        Some("make compiles nothing, or calls no compiler that playmark knows, so the makefile could not be tried".into())
    } else if command.goal.is_none() && has_several_sources && makes_one_object(&log.build) {
        Some("make compiles one file and links no program, so the makefile could not be tried; the program's rule should come first".into())
    } else {
        None
    };
    if let Some(sentence) = obstacle {
        let said = prepared.jobs.without_scratch_path(log.build.said.as_bytes());
        let evidence = Evidence::log("make said:", &said, Keep::Ends(2, 6)).into_iter().collect();
        return Ok(Ruling { evidence, ..vec![text.finding(FindingKind::Unsure, None, sentence)].into() });
    }

    let excused = code.all_units().filter(|unit| !code.judges(unit)).map(|unit| unit.path.as_str()).collect();
    let trial = Trial { log: &log, text: &text, files, excused };
    Ok(Ruling::from(match part {
        MakefilePart::Targets => rebuilding::targets(&trial),
        MakefilePart::Objects => rebuilding::objects(&trial),
        MakefilePart::Prerequisites => rebuilding::prerequisites(&trial),
        MakefilePart::Variables => commands::variables(&trial),
        MakefilePart::Flags(wanted) => commands::flags(&trial, wanted),
        MakefilePart::Conditional => {
            let has_variants = code.builds().iter().any(|(_, defines)| !defines.is_empty());
            commands::conditional(&trial, command.switch.as_deref().unwrap_or_default(), has_variants)
        }
        MakefilePart::Clean => cleaning::clean(&trial),
    }))
}

/// As when an object's rule is the first in the makefile. The rules after it would all go untried.
fn makes_one_object(build: &Step) -> bool {
    matches!(&build.calls[..], [only] if !only.is_link && only.sources.len() == 1)
}
