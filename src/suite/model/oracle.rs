//! Where a suite's right answers come from.

use std::path::Path;
use std::sync::Arc;

use super::answer::Change;
use super::case::{Case, LoadPurpose};
use super::defaults::Defaults;
use crate::engine::generator::Generator;
use crate::engine::mistake::Mistake;
use crate::engine::{AnyGame, ScriptError, Source};
use crate::judge::Failure;
use crate::suite::Suite;

/// The changes that bring one case's expected files up to date, or why the oracle has no answer for it.
pub type Blessing = Result<Vec<Change>, Failure>;

/// What knows the right output for any input: a built-in game, or staff's own program.
pub trait Oracle: Send + Sync {
    /// Returns one result for each case, in order. `run` gets them from the program at a path.
    fn bless(&self, cases: &[Case], run: &mut dyn FnMut(&Path) -> Vec<Blessing>) -> Vec<Blessing>;

    /// A case for a script that has no folder. `rule` is what a referee judges. It has the right answer,
    /// unless that takes a run of [`Self::program`].
    fn case_for(
        &self,
        _: &Defaults,
        _id: &str,
        _rule: &str,
        _: Source,
        _: LoadPurpose,
    ) -> Result<Case, ScriptError>;

    /// What makes up scripts for it.
    fn generator(&self) -> Option<Arc<dyn Generator>> {
        None
    }

    /// How many scripts a hunt tries, unless it is told.
    fn hunt_budget(&self, suite: &Suite) -> usize;

    fn mistakes(&self) -> &'static [Mistake] {
        &[]
    }

    /// The program, if it is one. No student may be given it.
    fn program(&self) -> Option<&Path> {
        None
    }

    /// The game, if it is one. That also gives a suite its defaults.
    fn game(&self) -> Option<&AnyGame> {
        None
    }
}

pub fn no_game() -> ScriptError {
    ScriptError::new(1, "this suite has no game")
}
