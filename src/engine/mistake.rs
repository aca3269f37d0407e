//! Known mistakes: small departures from a game's rules, each of which can stand in for a program.

use std::ops::ControlFlow;

use super::generator::Options;
use super::referee::{Fault, FaultKind, Referee, RefereeResult, Violation};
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
    /// Other forms that the same mistake takes in real programs. Each has its name, and a hint that is
    /// true of that form. A program that matches any of them is given the name.
    pub relations: Vec<Mistake>,
    /// Whether it is just a part that has not been written. A suite must catch that, but it is never named.
    pub is_absence: bool,
    proof: Option<Fault>,
}

impl Mistake {
    /// Itself, and then its relations.
    pub fn family(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.relations)
    }

    /// Whether this violation alone shows that the hint is true of a program, whatever form its bug takes.
    pub fn is_proved_by(&self, violation: &Violation) -> bool {
        self.proof.as_ref() == Some(&violation.fault)
    }

    /// The hint must be true of every program that has this fault.
    pub fn proved_by(self, fault: impl FaultKind) -> Self {
        Self { proof: Some(Fault::new(fault)), ..self }
    }

    /// Adds another form, of which the same hint is true.
    pub fn or(self, mutant: impl Mutant + 'static) -> Self {
        let hint = self.hint;
        self.or_saying(hint, mutant)
    }

    pub fn or_saying(mut self, hint: &'static str, mutant: impl Mutant + 'static) -> Self {
        self.relations.push(mistake(self.topic, self.name).saying(hint).made_by(mutant));
        self
    }

    pub fn not_written(self) -> Self {
        Self { is_absence: true, ..self }
    }
}

/// A mistake while a catalogue describes it. `Program` is for a game that builds its mutants part by part.
pub struct Entry<Program = ()> {
    pub topic: &'static str,
    pub name: &'static str,
    pub hint: &'static str,
    pub program: Program,
}

/// Starts an entry whose mutant is given whole, to [`Entry::made_by`].
pub fn mistake(topic: &'static str, name: &'static str) -> Entry {
    Entry::new(topic, name, ())
}

impl<Program> Entry<Program> {
    pub fn new(topic: &'static str, name: &'static str, program: Program) -> Self {
        Self { topic, name, hint: "", program }
    }

    pub fn saying(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    pub fn changing(mut self, change: impl FnOnce(&mut Program)) -> Self {
        change(&mut self.program);
        self
    }
}

impl Entry {
    pub fn made_by(self, mutant: impl Mutant + 'static) -> Mistake {
        let (Self { topic, name, hint, .. }, mutant) = (self, Box::new(mutant));
        Mistake { name, topic, hint, mutant, relations: Vec::new(), is_absence: false, proof: None }
    }
}

/// An entry that repeats the name before it is another form of that mistake.
pub fn catalogue<M: Mutant + 'static>(lists: impl IntoIterator<Item = Vec<Entry<M>>>) -> Vec<Mistake> {
    let mut mistakes: Vec<Mistake> = Vec::new();
    for Entry { topic, name, hint, program } in lists.into_iter().flatten() {
        let form = mistake(topic, name).saying(hint).made_by(program);
        match mistakes.last_mut() {
            Some(last) if last.name == name => last.relations.push(form),
            _ => mistakes.push(form),
        }
    }
    mistakes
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
pub struct GameMutant<G: Game, S = Step<G>> {
    pub start: fn(&G::Setup, &mut dyn Chance) -> G::State,
    pub step: S,
    pub is_over: fn(&G::State) -> bool,
    /// Prints a step, of which 0 is the opening.
    pub print: fn(usize, &G::State, &mut String),
}

impl<G: Game> GameMutant<G> {
    /// The game as it should be.
    pub const NONE: Self =
        Self { start: G::start, step: G::step, is_over: G::is_over, print: print_step::<G> };

    pub fn starting(start: fn(&G::Setup, &mut dyn Chance) -> G::State) -> Self {
        Self { start, ..Self::NONE }
    }

    pub fn printing(print: fn(usize, &G::State, &mut String)) -> Self {
        Self { print, ..Self::NONE }
    }
}

impl<G: Game, S> Mutant for GameMutant<G, S>
where
    S: Fn(G::State, &G::Event, &mut dyn Chance) -> G::State + Send + Sync,
{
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
