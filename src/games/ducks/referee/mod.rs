//! Marking a Racket program through the functions that the handout names.
//!
//! `calls` makes each call. `lists`, `scene` and `ticks` judge what it gives, with the help of `habits`.

mod behaviours;
mod calls;
mod faults;
mod findings;
mod habits;
mod lists;
mod program;
mod scene;
#[cfg(test)]
mod tests;
mod ticks;

use super::launch::Launch;
use super::part::Part;
use super::rules::{Ducks, Event, Setup, State, gen_blocks};
use super::{captions, script};
use crate::engine::referee::racket::{Racket, RacketReferee};
use crate::engine::referee::{Fault, Referee, RefereeResult, Violation};
use crate::engine::{Game, ScriptError, Source};
use calls::{Caller, Judged};
use faults::DucksFault;
use habits::Habits;
use program::{FailedCall, Program};
pub use program::{launch, numbers};

pub fn referee(source: &Source, rule: &str) -> Result<Referee, ScriptError> {
    let script = script::read(&source.script)?;
    let case =
        Case { setup: script.setup, events: script.events, seed: source.seed, part: Part::named(rule) };
    Ok(Referee::Racket(std::sync::Arc::new(case)))
}

struct Case {
    setup: Setup,
    events: Vec<Event>,
    seed: u64,
    /// Without one, `gen-blocks` is judged as well as the events.
    part: Option<Part>,
}

impl RacketReferee for Case {
    fn module(&self) -> &'static str {
        include_str!("ducks.rkt")
    }

    fn other_modules(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("ducks-data.rkt", include_str!("ducks-data.rkt")),
            ("ducks-mended.rkt", include_str!("ducks-mended.rkt")),
            ("ducks-pixels.rkt", include_str!("ducks-pixels.rkt")),
        ]
    }

    fn judge(&self, racket: &mut dyn Racket) -> RefereeResult {
        let mut caller =
            Caller { program: Program(racket), part: self.part, habits: Habits::default(), is_mended: false };
        let mut record = Record { rule: captions::setup().rule, ..Record::default() };
        match self.play(&mut caller, &mut record) {
            Ok(()) => {}
            Err(FailedCall::Unread(fault, remark)) => {
                let violation = Violation { remarks: vec![remark], ..record.violation(fault) };
                return RefereeResult::Unreadable(Box::new(violation));
            }
            Err(FailedCall::Trouble(trouble)) => {
                // The call that failed belongs to the case's behaviours too, so none of them has held.
                if !(caller.habits.fails_at_rest && record.is_tick_at_rest) {
                    record.held.clear();
                }
                record.violations.push(Violation::troubled(record.step, record.input.clone(), &trouble));
            }
            Err(FailedCall::Fault(fault, remark)) => {
                record.held.clear();
                // The step's rule does not bear on a function that is missing or gives the wrong kind of thing.
                record.rule = "";
                record.add(fault, remark, |_| {});
            }
        }
        record.violations.extend(caller.habits.absences(self.part, record.step + 1));
        RefereeResult::of(record.violations, record.held)
    }
}

impl Case {
    fn play(&self, caller: &mut Caller, record: &mut Record) -> Result<(), FailedCall> {
        caller.program.prepare()?;
        caller.habits = Habits::learn(&mut caller.program, &self.setup, &self.events, self.part);
        if matches!(self.part, None | Some(Part::Generate)) {
            for &wall in &self.setup.walls {
                let made = caller.program.generate(wall)?;
                let state = |blocks| State { launch: self.setup.launch, blocks, drawing: None };
                let findings = lists::generating(wall, &made, &caller.habits);
                record.enter(
                    None,
                    Judged { findings, right: state(gen_blocks(wall).collect()), got: state(made) },
                );
            }
        }
        if self.events.is_empty() && !record.violations.is_empty() {
            return Ok(());
        }
        caller.program.start(&self.setup, self.seed)?;
        let mut state = State::new(&self.setup);
        for (step, &event) in (1..).zip(&self.events) {
            state.blocks.sort_unstable();
            (record.step, record.input) = (step, script::event_line(event));
            let right = state.clone().after(event);
            record.rule = captions::event(&state, event, &right).rule;
            record.is_tick_at_rest = event == Event::Tick && !matches!(right.launch, Launch::Flying(_));
            let Some(judged) = caller.call(&state, event)? else { break };
            // Part 4 has no blocks that can fall or be hit, so a later part may have to pay for this fault.
            let is_last =
                judged.findings.faults.iter().any(|(fault, _)| *fault == DucksFault::MouseChangedBlocks);
            state = record.enter(Some(&state), judged);
            if is_last {
                record.held.retain(|&behaviour| behaviour == behaviours::MOUSE_LAUNCH);
                break;
            }
        }
        Ok(())
    }
}

/// What a case has shown so far, and the step that it has reached.
#[derive(Default)]
struct Record {
    violations: Vec<Violation>,
    held: Vec<&'static str>,
    step: usize,
    input: String,
    rule: &'static str,
    /// Whether the step is a tick after which the duck should not be flying.
    is_tick_at_rest: bool,
}

impl Record {
    /// Gives the game to go on from.
    fn enter(&mut self, before: Option<&State>, Judged { findings, right, got }: Judged) -> State {
        for behaviour in findings.held {
            if !self.held.contains(&behaviour) {
                self.held.push(behaviour);
            }
        }
        for (fault, remark) in findings.faults {
            self.add(fault, remark, |violation| {
                violation.allowed = Some(Ducks::frame(&right));
                // A wrong picture has no frame.
                if got.drawing.is_none() {
                    violation.before = before.map(Ducks::frame);
                    violation.drawn = Some(Ducks::frame(&got));
                }
            });
        }
        got
    }

    /// Only a fault's first showing is kept, so later ones are not illustrated.
    fn add(&mut self, fault: DucksFault, remark: String, illustrate: impl FnOnce(&mut Violation)) {
        let new = Fault::new(fault.clone());
        if self.violations.iter().any(|known| known.fault.is_same(&new)) {
            return;
        }
        let mut violation = self.violation(fault);
        violation.remarks =
            [remark, self.rule.into()].into_iter().filter(|remark| !remark.is_empty()).collect();
        illustrate(&mut violation);
        self.violations.push(violation);
    }

    fn violation(&self, fault: DucksFault) -> Violation {
        Violation { step: self.step, input: self.input.clone(), ..Violation::new(fault) }
    }
}
