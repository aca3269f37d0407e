//! Making up scripts, and making them simpler.

use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Chance, Source};

pub type Options = BTreeMap<String, String>;

/// The source of scripts for hunts, audits and generated cases.
pub trait Generator: Send + Sync {
    /// The topics of a suite with these options, in the handout's order.
    fn topics(&self, options: &Options) -> Vec<Topic>;
    /// A script that the scope allows, steered towards what is rare in its focus.
    /// Generated cases are marked, so what a seed gives is part of the suite format.
    fn generate(&self, scope: &Scope, chance: &mut dyn Chance) -> Source;
    /// Whether a source can be read, is one that the handout allows, and keeps to the scope.
    fn allows(&self, scope: &Scope, source: &Source) -> bool;
    /// Sources that are strictly simpler, boldest first. Among them is every removal of one event
    /// or of one part of the set-up. They need not be allowed.
    fn simpler(&self, source: &Source) -> Vec<Source>;
    /// Where each command is in the script, if it can tell. The set-up and the ending are none.
    fn commands(&self, _: &Source) -> Vec<Range<usize>> {
        Vec::new()
    }
}

/// A part of a handout. It has the name of the shipped suite's group, which is also a referee's rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topic<Name = String> {
    pub name: Name,
    /// The handout's stage or part, from 1.
    pub stage: usize,
    /// Whether it holds rulings that the handout leaves open. It is then used only when asked for.
    pub is_ruling: bool,
}

impl<Name> Topic<Name> {
    pub const fn new(name: Name, stage: usize) -> Self {
        Self { name, stage, is_ruling: false }
    }
}

impl Topic {
    /// The one topic of a program whose handout is not known. Its finds are saved under this name.
    pub fn whole_program() -> Self {
        Self::new("found".into(), 1)
    }
}

/// What a script is held to.
#[derive(Clone, Debug)]
pub struct Scope<Name = String> {
    /// The topic to test. A script may also use whatever that cannot be tested without.
    pub focus: Name,
    /// Further topics that it may draw on.
    pub others: BTreeSet<Name>,
    /// The suite's options, which the script's own must agree with.
    pub options: Options,
}

impl<Name: Borrow<str> + Ord> Scope<Name> {
    pub fn includes(&self, topic: &str) -> bool {
        self.focus.borrow() == topic || self.others.contains(topic)
    }

    pub fn map_names<New: Ord>(&self, convert: impl Fn(&str) -> New) -> Scope<New> {
        let others = self.others.iter().map(|name| convert(name.borrow())).collect();
        Scope { focus: convert(self.focus.borrow()), others, options: self.options.clone() }
    }
}
