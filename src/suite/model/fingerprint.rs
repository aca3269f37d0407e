//! All about a case that can change its judgement, as one hash.

use super::case::{Case, Expected, GameScript, RunSettings, Worth};
use super::source_rule::SourceRule;
use crate::base::file_set::Digest;
use crate::suite::{CaseKind, Checker, UnitTest};

impl Case {
    /// Two cases with the same fingerprint judge one build alike, so a stored judgement serves both.
    /// Every field is named here, so that a new one cannot be forgotten.
    pub fn fingerprint(&self) -> String {
        // The fields bound to `_` play no part in running or judging, or are made from `source` and `rule`.
        let Self {
            folder: _,
            description: _,
            hint: _,
            hash: _,
            id,
            hidden,
            kind,
            worth,
            run,
            expected,
            game,
            covers,
        } = self;
        let Worth { points: _, weight: _, parts: _ } = worth;
        let RunSettings {
            clock_is_given: _,
            variant,
            command,
            env,
            invocation,
            seed,
            real_clock,
            seeds_interpreters,
            input,
            files,
            limits,
        } = run;
        let Expected { stdout, extra, compare, filter, checker: _, exit } = expected;
        let (source, rule, follows_engine) = match game {
            Some(GameScript { script: _, source, rule, follows_engine }) => {
                (Some(source), Some(rule), *follows_engine)
            }
            None => (None, None, false),
        };
        let (check_name, rule) = match kind {
            CaseKind::Transcript | CaseKind::Leaks { .. } => (None, None),
            CaseKind::Dialogue(_) | CaseKind::Interactive(_) | CaseKind::Source(_) => (None, None),
            // A check's failure is worded with its name, and a test's name says which to run.
            CaseKind::Check { .. } | CaseKind::UnitTest(_) => (Some(id), None),
            CaseKind::Terminal(_) | CaseKind::Racket(_) | CaseKind::Page(_) => (None, rule),
        };
        let mut digest = Digest::default();
        digest.add(format!("{:?}", (hidden, command, seed, real_clock, compare, exit, limits, source, rule)));
        digest.add(input).add(stdout.as_deref().unwrap_or_default()).add([u8::from(follows_engine)]);
        // The build lines are in the key in their own right.
        digest.add(format!("{:?}", (check_name, variant, env, invocation, filter, seeds_interpreters)));
        if let CaseKind::Leaks { counts_reachable } = kind {
            digest.add([u8::from(*counts_reachable)]);
            covers.iter().for_each(|case| _ = digest.add(&*case.id).add(case.fingerprint()));
        }
        extra.digest_into(&mut digest, |text| text.into());
        if let Some(Checker { source, build, run, args, limits, worth }) = self.validator() {
            digest.add(format!("{:?}", (&source.hash, build, run, args, limits, worth)));
        }
        match kind {
            CaseKind::Dialogue(steps) => _ = digest.add(format!("{steps:?}")),
            CaseKind::Interactive(_) => _ = digest.add("interactive"),
            CaseKind::Check { is_partial: true } => _ = digest.add("partial"),
            CaseKind::Source(rule) => {
                let SourceRule { kind, files, is_evidence_only, settings_hash } = &**rule;
                digest.add(format!("{kind:?} {is_evidence_only}")).add(&files.patterns).add(settings_hash);
            }
            _ => {}
        }
        if let CaseKind::UnitTest(UnitTest { group, set, name: _ }) = kind {
            digest.add(format!("{:?}", (&group.tool, &group.folder, &set.hash)));
        }
        files.digest_with_modes_into(&mut digest);
        digest.finish()
    }
}
