//! What a suite and its cases have from their game: its options, generator and known mistakes.

use crate::engine::AnyGame;
use crate::engine::mistake::Mistake;
use crate::engine::scripts::{Generator, Options, Topic};
use crate::judge::MistakeProbe;
use crate::suite::{Case, Oracle, Suite};

impl Suite {
    pub fn game(&self) -> Option<&AnyGame> {
        if let Oracle::Game(game) = &self.oracle { Some(game) } else { None }
    }

    /// The options that `suite.yaml` gives its game.
    pub fn options(&self) -> &Options {
        &self.defaults.options
    }

    /// What its game's scripts can be about.
    pub fn topics(&self) -> Vec<Topic> {
        self.generator().map(|generator| (generator.topics)(self.options())).unwrap_or_default()
    }

    pub fn generator(&self) -> Option<Generator> {
        self.game()?.generator
    }

    /// Those of its game's known mistakes that its options leave room for.
    pub fn mistakes(&self) -> Vec<&'static Mistake> {
        let Some(game) = self.game() else { return Vec::new() };
        let topics = self.topics();
        (game.mistakes)()
            .iter()
            .filter(|mistake| topics.iter().any(|topic| topic.name == mistake.topic))
            .filter(|mistake| mistake.flaw.applies(self.options()))
            .filter(|mistake| self.is_refereed() || !mistake.flaw.needs_referee())
            .collect()
    }

    pub fn is_refereed(&self) -> bool {
        self.cases.iter().any(Case::is_refereed)
    }
}

impl Case {
    /// `None` unless it is judged by a game's rules.
    pub fn mistake_probe(&self) -> Option<MistakeProbe<'_>> {
        let source = self.source().filter(|_| self.follows_engine() || self.is_refereed())?;
        Some(MistakeProbe { expectation: self.expectation(), source, referee: self.kind.referee() })
    }

    pub fn catches(&self, mistake: &Mistake) -> bool {
        self.mistake_probe().is_some_and(|probe| probe.departure(mistake).is_some())
    }
}
