//! What a suite and its cases have from their oracle: its options, generator and known mistakes.

use std::path::Path;

use crate::engine::AnyGame;
use crate::engine::generator::{Generator, Options, Topic};
use crate::engine::mistake::Mistake;
use crate::judge::{Failure, MistakeProbe, Verdict};
use crate::suite::{Case, Suite};

impl Suite {
    pub fn game(&self) -> Option<&AnyGame> {
        self.oracle.as_ref()?.game()
    }

    /// The path of staff's own program.
    pub fn reference(&self) -> Option<&Path> {
        self.oracle.as_ref()?.program()
    }

    /// The options that `suite.yaml` gives its game.
    pub fn options(&self) -> &Options {
        &self.defaults.options
    }

    /// What its generator's scripts can be about.
    pub fn topics(&self) -> Vec<Topic> {
        self.generator().map(|generator| generator.topics(self.options())).unwrap_or_default()
    }

    pub fn generator(&self) -> Option<&dyn Generator> {
        self.generator.as_deref()
    }

    /// Those of its oracle's known mistakes that its options leave room for.
    pub fn mistakes(&self) -> Vec<&'static Mistake> {
        let Some(oracle) = &self.oracle else { return Vec::new() };
        let topics = self.topics();
        oracle
            .mistakes()
            .iter()
            .filter(|mistake| topics.iter().any(|topic| topic.name == mistake.topic))
            .filter(|mistake| mistake.mutant.applies(self.options()))
            .filter(|mistake| self.is_refereed() || !mistake.mutant.needs_referee())
            .collect()
    }

    pub fn is_refereed(&self) -> bool {
        self.cases.iter().any(Case::is_refereed)
    }
}

impl Case {
    /// What its game's engine prints.
    pub fn transcript(&self) -> Result<Vec<u8>, Failure> {
        let too_long = || Failure::new(Verdict::OutputLimit, "the transcript is longer than `limits.output`");
        let transcript = self.script().and_then(|script| script.transcript(self.run.limits.output));
        transcript.map(String::into_bytes).ok_or_else(too_long)
    }

    /// `None` unless it is judged by a game's rules.
    pub fn mistake_probe(&self) -> Option<MistakeProbe<'_>> {
        let source = self.source().filter(|_| self.follows_engine() || self.is_refereed())?;
        Some(MistakeProbe { expectation: self.expectation(), source, referee: self.kind.referee() })
    }

    pub fn catches(&self, mistake: &Mistake) -> bool {
        self.mistake_probe().is_some_and(|probe| probe.predict(mistake).is_some())
    }
}
