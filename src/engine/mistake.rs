//! Known mistakes: small departures from a game's rules, each of which can stand in for a program.

use std::ops::ControlFlow;

use super::generator::Options;
use super::referee::{Referee, RefereeResult, Violation};
use super::replay::{Replay, print_step};
use super::{Chance, Game, Seeded, Source};

pub struct Mistake {
    /// Such as `blast-includes-circle`. It is stored in results, so it never changes.
    pub name: &'static str,
    /// The [`Topic`](super::generator::Topic) whose scripts can show it.
    pub topic: &'static str,
    /// One sentence to the student that says what their program does, and not how to write it.
    pub hint: &'static str,
    pub mutant: Box<dyn Mutant>,
}

impl Mistake {
    /// Itself, and then its relations.
    pub fn family(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.mutant.relations())
    }
}

/// A program that has one mistake, and is otherwise right.
pub trait Mutant: Send + Sync {
    /// Whether it is a mistake in a suite with these options, given that the suite has its topic.
    fn applies(&self, _options: &Options) -> bool {
        true
    }

    /// Whether only a referee can see it, as with a leak.
    fn needs_referee(&self) -> bool {
        false
    }

    /// Whether it shows before a referee on only some of a program's own draws. Passing a case then
    /// clears no program of it, and [`Mutant::matches_violation`] must go by the student's violation alone.
    fn depends_on_luck(&self) -> bool {
        false
    }

    /// Other forms that the same mistake takes in real programs. Each has its name, and a hint that is
    /// true of that form. A program that matches any of them is given the name.
    fn relations(&self) -> &[Mistake] {
        &[]
    }

    /// Whether this violation alone shows that the hint is true of a program, whatever form its bug takes.
    fn is_proved_by(&self, _violation: &Violation) -> bool {
        false
    }

    /// Whether it is just a part that has not been written. A suite must catch that, but it is never named.
    fn is_absence(&self) -> bool {
        false
    }

    /// Hands over what it prints, one step at a time.
    fn print(&self, source: &Source, sink: &mut dyn FnMut(&str) -> ControlFlow<()>);

    /// What a case's referee rules when it plays this program, in a game that has referees.
    fn run_refereed(&self, _referee: &Referee, _source: &Source) -> Option<RefereeResult> {
        None
    }

    /// Whether a student's violation is the one that this mistake makes. `own` is its own violation in the same case.
    /// A game whose programs have their own random numbers must ask something looser.
    fn matches_violation(&self, _source: &Source, own: &Violation, students: &Violation) -> bool {
        (own.step, &own.fault, &own.drawn) == (students.step, &students.fault, &students.drawn)
    }
}

type Step<G> = fn(<G as Game>::State, &<G as Game>::Event, &mut dyn Chance) -> <G as Game>::State;

/// A game with some of its functions replaced.
pub struct GameMutant<G: Game> {
    pub start: fn(&G::Setup, &mut dyn Chance) -> G::State,
    pub step: Step<G>,
    pub is_over: fn(&G::State) -> bool,
    /// Prints a step, of which 0 is the opening.
    pub print: fn(usize, &G::State, &mut String),
}

impl<G: Game> GameMutant<G> {
    /// The game as it should be.
    pub const NONE: Self =
        Self { start: G::start, step: G::step, is_over: G::is_over, print: print_step::<G> };
}

impl<G: Game> Mutant for GameMutant<G> {
    fn print(&self, source: &Source, sink: &mut dyn FnMut(&str) -> ControlFlow<()>) {
        let Ok(Replay { script, seed, .. }) = Replay::<G>::read(source) else { return };
        let (mut chance, mut text) = (Seeded::new(seed), String::new());
        let mut state = (self.start)(&script.setup, &mut chance);
        for step in 0.. {
            text.clear();
            (self.print)(step, &state, &mut text);
            let goes_on = sink(&text).is_continue() && !(self.is_over)(&state);
            let Some(event) = script.events.get(step).filter(|_| goes_on) else { return };
            state = (self.step)(state, event, &mut chance);
        }
    }
}
