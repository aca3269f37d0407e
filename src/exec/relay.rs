//! Joining a program to an interactor, so that what each prints is the other's input.
//!
//! At first they take turns: what one prints is held back until the other waits to read. The end of the
//! program is held back in the same way. So the order of their messages, and which of them ended first, do not
//! depend on which was given a processor.

use std::time::{Duration, Instant};

use super::session::Waiting;
use super::{ExecError, Finished, Session};
use crate::base::run_outcome::{Ending, Exchange, Limit, Message, Speaker};

/// Taking turns is slow, so after this many the two run freely.
const MOST_TURNS: usize = 400;
/// How long a program may be busy while an answer is held back from it.
const PROGRAM_PATIENCE: Duration = Duration::from_secs(1);
const INTERACTOR_PATIENCE: Duration = Duration::from_secs(5);
/// When they run freely, a silence of this length is the cue to look for a deadlock.
const SILENCE: Duration = Duration::from_millis(20);

/// Either side may have failed to start.
pub struct Relayed {
    pub program: Result<Finished, ExecError>,
    pub interactor: Result<Finished, ExecError>,
    pub exchange: Exchange,
}

struct Relay<'a> {
    program: Session<'a>,
    interactor: Session<'a>,
    exchange: Exchange,
    /// How much of the program's output, and of the interactor's, has been passed on.
    passed_on: [usize; 2],
    /// `None` once they run freely.
    turn: Option<Speaker>,
    turns: usize,
    /// Since when something has been held back.
    held_since: Option<Instant>,
    last_message: Instant,
}

/// Runs both to their ends. The program is stopped if the interactor ends with any status but `accepted`.
pub fn relay<'a>(
    program: Session<'a>,
    interactor: Session<'a>,
    accepted: Ending,
) -> Result<Relayed, ExecError> {
    let mut relay = Relay {
        program,
        interactor,
        exchange: Exchange::default(),
        passed_on: [0, 0],
        turn: Some(Speaker::Interactor),
        turns: 0,
        held_since: None,
        last_message: Instant::now(),
    };
    relay.converse()?;
    let Relay { mut program, mut interactor, mut exchange, passed_on, .. } = relay;
    exchange.interactor_ended_first = interactor.has_ended();
    exchange.interactor_read = interactor.has_waited();
    if exchange.is_deadlocked {
        program.stop()?;
        interactor.stop()?;
    }
    interactor.close_input();
    let interactor = interactor.finish();
    if let Ok(Finished { outcome, .. }) = &interactor {
        let last_words = &outcome.printed.stdout[passed_on[1]..];
        exchange.add(Message { speaker: Speaker::Interactor, length: last_words.len() });
        if outcome.ending == accepted {
            program.send(last_words);
            program.close_input();
        }
    }
    if !interactor.as_ref().is_ok_and(|run| run.outcome.ending == accepted) {
        program.stop()?;
    }
    Ok(Relayed { program: program.finish(), interactor, exchange })
}

impl Relay<'_> {
    /// Returns when the interactor has ended, or needs more than the program will ever print.
    fn converse(&mut self) -> Result<(), ExecError> {
        loop {
            for speaker in [Speaker::Program, Speaker::Interactor] {
                if self.turn.is_none_or(|turn| turn == speaker) {
                    self.pass_on(speaker);
                }
            }
            if self.interactor.has_ended() && self.turn != Some(Speaker::Program) {
                return Ok(());
            }
            if self.is_stuck() {
                return Ok(());
            }
            if self.change_turn() {
                continue;
            }
            let is_silent = self.last_message.elapsed() > SILENCE || self.program.has_ended();
            if self.turn.map_or(is_silent, |turn| turn == Speaker::Program) {
                self.program.ask_if_waiting()?;
            }
            if self.turn.map_or(is_silent, |turn| turn == Speaker::Interactor) {
                self.interactor.ask_if_waiting()?;
            }
            self.program.pump_with(&mut self.interactor)?;
        }
    }

    fn pass_on(&mut self, speaker: Speaker) {
        let (from, to) = match speaker {
            Speaker::Program => (&self.program, &mut self.interactor),
            Speaker::Interactor => (&self.interactor, &mut self.program),
        };
        let new = &from.printed().stdout[self.passed_on[speaker as usize]..];
        if new.is_empty() {
            return;
        }
        to.send(new);
        self.passed_on[speaker as usize] += new.len();
        self.exchange.add(Message { speaker, length: new.len() });
        self.last_message = Instant::now();
    }

    fn session(&self, speaker: Speaker) -> &Session<'_> {
        match speaker {
            Speaker::Program => &self.program,
            Speaker::Interactor => &self.interactor,
        }
    }

    fn is_held_back(&self, speaker: Speaker) -> bool {
        self.session(speaker).printed().stdout.len() > self.passed_on[speaker as usize]
    }

    /// Whether the interactor waits for output that will not come.
    fn is_stuck(&mut self) -> bool {
        if self.interactor.has_ended()
            || [Speaker::Program, Speaker::Interactor].iter().any(|&one| self.is_held_back(one))
        {
            return false;
        }
        let (program, interactor) = (self.program.waiting(), self.interactor.waiting());
        if self.program.has_ended() {
            let ran_out_of_time = self.program.ending() == Some(Ending::Exceeded(Limit::Wall));
            self.exchange.is_deadlocked = ran_out_of_time && program.is_some() && interactor.is_some();
            let held_since = self.held_since.get_or_insert_with(Instant::now);
            return interactor.is_some() || held_since.elapsed() > INTERACTOR_PATIENCE;
        }
        self.exchange.is_deadlocked = [program, interactor] == [Some(Waiting::ForInputOnly); 2];
        self.exchange.is_deadlocked
    }

    /// Returns whether anything changed.
    fn change_turn(&mut self) -> bool {
        let Some(turn) = self.turn else { return false };
        let (other, patience) = match turn {
            Speaker::Program => (Speaker::Interactor, PROGRAM_PATIENCE),
            Speaker::Interactor => (Speaker::Program, INTERACTOR_PATIENCE),
        };
        let is_done =
            |speaker| self.session(speaker).has_ended() || self.session(speaker).waiting().is_some();
        let other_has_news = self.is_held_back(other) || self.session(other).has_ended();
        if is_done(turn) {
            let takes_turns = self.turns < MOST_TURNS && (other_has_news || !is_done(other));
            self.turn = takes_turns.then_some(other);
            self.turns += 1;
            self.exchange.is_long = self.turns > MOST_TURNS;
        } else if other_has_news && self.held_since.get_or_insert_with(Instant::now).elapsed() > patience {
            self.turn = None;
        } else {
            return false;
        }
        self.held_since = None;
        true
    }
}
