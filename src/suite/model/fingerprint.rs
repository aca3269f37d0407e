//! All about a case that can change its judgement, as one hash.

use crate::base::file_set::Digest;
use crate::suite::{Case, Checker};

impl Case {
    /// Two cases with the same fingerprint judge one build alike, so a stored judgement serves both.
    /// Every field is named here, so that a new one cannot be forgotten.
    pub fn fingerprint(&self) -> String {
        let Self {
            // These play no part in running or judging.
            folder: _,
            description: _,
            hint: _,
            points: _,
            weight: _,
            parts: _,
            hash: _,
            clock_is_given: _,
            // These are made from `source` and `rule`.
            recording: _,
            referee,
            id,
            variant,
            hidden,
            is_check,
            command,
            env,
            invocation,
            seed,
            real_clock,
            input,
            files,
            expected,
            also,
            compare,
            filter,
            checker,
            exit,
            limits,
            source,
            rule,
            follows_engine,
        } = self;
        let rule = referee.as_ref().map(|_| rule);
        let mut digest = Digest::default();
        digest.add(format!("{:?}", (hidden, command, seed, real_clock, compare, exit, limits, source, rule)));
        digest.add(input).add(expected.as_deref().unwrap_or_default()).add([u8::from(*follows_engine)]);
        // A check's failure is worded with its name. The build lines are in the key in their own right.
        digest.add(format!("{:?}", (is_check.then_some(id), variant, env, invocation, filter)));
        also.digest_into(&mut digest, |text| text.into());
        if let Some(Checker { source, build, run, args, limits }) = checker {
            digest.add(format!("{:?}", (&source.hash, build, run, args, limits)));
        }
        files.digest_with_modes_into(&mut digest);
        digest.finish()
    }
}
