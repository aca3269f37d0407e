//! Judging the rules under `source`.

mod makefile;
mod racket;
mod ruling;
mod standard;

use std::path::PathBuf;

use racket::Examined;
use ruling::Ruling;

use super::driver::{Driver, Judged, judge_alone};
use super::racket::examining::examination;
use crate::base::file_set::FileData;
use crate::base::text::abbreviate_list;
use crate::exec::Usage;
use crate::judge::{Failure, Judgement, Verdict};
use crate::runner::build::PreparedSubmission;
use crate::runner::error::{Interrupted, NotRun};
use crate::source::design::generic_list;
use crate::source::rules::Rule;
use crate::source::{Code, Finding, FindingKind, Language, language_of};
use crate::suite::{Case, CaseKind, RuleKind, SourceRule, is_source};

pub struct SourceDriver;

impl Driver for SourceDriver {
    fn batch_key(&self, case: &Case) -> Option<String> {
        let CaseKind::Source(rule) = &case.kind else { return None };
        match rule.kind {
            RuleKind::Static(_) | RuleKind::GenericList => Some("source".into()),
            RuleKind::Makefile(..) => Some("makefile".into()),
            RuleKind::Standard(_) | RuleKind::Racket(_) => None,
        }
    }

    fn judge_batch(
        &self,
        prepared: &PreparedSubmission,
        cases: &[&Case],
    ) -> Result<Vec<Judged>, Interrupted> {
        let judge = |case: &&Case| {
            judge_alone(prepared, case, |program| Ok((judge_rule(program, case)?, Usage::default())))
        };
        cases.iter().map(judge).collect()
    }
}

fn judge_rule(prepared: &PreparedSubmission, case: &Case) -> Result<Judgement, NotRun> {
    let CaseKind::Source(rule) = &case.kind else { return Ok(Judgement::PASS) };
    let judged = apply_rule(prepared, case, rule);
    if rule.is_evidence_only { as_evidence(judged) } else { judged }
}

/// Whatever was found, the case passes.
fn as_evidence(judged: Result<Judgement, NotRun>) -> Result<Judgement, NotRun> {
    let findings = match judged {
        Ok(judgement) => judgement.findings,
        Err(NotRun::Failed(failure))
            if !matches!(failure.verdict, Verdict::HarnessError | Verdict::MissingFile) =>
        {
            vec![Finding::new(FindingKind::Evidence, failure.headline)]
        }
        Err(other) => return Err(other),
    };
    let findings = findings.into_iter().map(|finding| Finding { kind: FindingKind::Evidence, ..finding });
    Ok(Judgement { findings: findings.collect(), ..Judgement::PASS })
}

fn apply_rule(prepared: &PreparedSubmission, case: &Case, rule: &SourceRule) -> Result<Judgement, NotRun> {
    // Code that does not build can still be read.
    match prepared.built(case) {
        Err(NotRun::Failed(failure))
            if matches!(failure.verdict, Verdict::BuildFailed | Verdict::NeedsReview) => {}
        built => _ = built?,
    }
    let program = prepared.program();
    // Racket finds the program's files for itself, under any name.
    let is_parsed = case.racket_rule().is_none();
    if is_parsed && !program.has_own_code() {
        return Err(NotRun::Failed(without_code(prepared)));
    }
    let is_chosen = |path: &str| rule.files.includes(path);
    let mut judgement = rule_on(prepared, case, rule, &program.code(&is_chosen))?.judgement();
    if is_parsed && !program.unused.is_empty() {
        let unused = abbreviate_list(&program.unused, 5);
        judgement.notes.push(format!("the source rules left out what the program does not use: {unused}"));
    }
    Ok(judgement)
}

fn rule_on(
    prepared: &PreparedSubmission,
    case: &Case,
    source_rule: &SourceRule,
    code: &Code,
) -> Result<Ruling, NotRun> {
    match &source_rule.kind {
        RuleKind::Static(rule) => Ok(static_rule(prepared, case, rule, code)),
        RuleKind::Standard(standard) => standard::rule(prepared, *standard, code),
        RuleKind::Makefile(part, command) => makefile::rule(prepared, part, command, code),
        RuleKind::GenericList => Ok(generic_list(code).into()),
        RuleKind::Racket(rule) => {
            let examination = examination(prepared, case)?;
            Ok(Examined { prepared, examination, code, files: &source_rule.files }.rule_on(rule))
        }
    }
}

fn static_rule(prepared: &PreparedSubmission, case: &Case, rule: &Rule, code: &Code) -> Ruling {
    // Where the compiler took the code, it is the grammar that falls short, and most rules can do without the part.
    let is_compiled = |language: Language| language.is_c_or_cpp() || language == Language::Java;
    let was_compiled = !prepared.suite.builds.is_empty()
        && prepared.built(case).is_ok()
        && code.units().all(|unit| is_compiled(unit.language()));
    let doubts = code.unreadable_where(|gap| !was_compiled || rule.may_depend_on(gap));
    let findings = rule.check(code);
    let is_broken = findings.iter().any(|finding| finding.kind == FindingKind::Broken);
    if doubts.is_empty()
        || (rule.is_requirement() && findings.is_empty())
        || (is_broken && rule.is_sure_despite_gaps(code))
    {
        return findings.into();
    }
    let suspect = |found: Finding| Finding {
        kind: FindingKind::Unsure,
        sentence: format!("it seems that {}", found.sentence),
        ..found
    };
    let suspects = findings.into_iter().filter(|found| found.line.is_some()).map(suspect);
    doubts.into_iter().chain(suspects).collect::<Vec<_>>().into()
}

/// With nothing to judge, every ban would be kept.
fn without_code(prepared: &PreparedSubmission) -> Failure {
    let is_other_code = |(path, data): &(&PathBuf, &FileData)| {
        (is_source(path) || data.bytes.starts_with(b"#!"))
            && language_of(&path.to_string_lossy(), false).is_none()
            && prepared.suite.supplied.files.get(path).is_none()
    };
    match prepared.submission.files.by_path.iter().find(is_other_code) {
        Some(_) => {
            Failure::new(Verdict::NeedsReview, "the source rules cannot read the language of this submission")
        }
        None => Failure::new(Verdict::MissingFile, "the submission has no code of its own"),
    }
}
