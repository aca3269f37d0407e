//! Steering a piece into every corner that a case is about, and keeping what was met there.

use std::collections::{BTreeSet, VecDeque};

use super::details::Keys;
use super::evidence::{BoxedViolation, fault_of, recoded, remarked};
use super::faults::Fault;
use super::pilot::{Outcome, Pilot, Place, Situation, Step, is_trace};
use super::play::{Judged, Play};
use super::turns::{Stance, TURN_KEYS};
use crate::games::tetra::rules::Event;

pub const KEYS: [Event; 4] = [Event::Left, Event::Right, Event::Counterclockwise, Event::Clockwise];
/// No piece has this many corners in one row, so it only bounds a program that is pushed about.
const MOST_CORNERS: usize = 200;

/// Tells the steps that are worth taking from a stance apart: one of each number, pose and key is taken.
pub type Interest<'a> = &'a dyn Fn(&Play, &Stance, &Step) -> Option<i32>;
/// The pose, key and number of each that has been taken with one piece.
pub type Taken = BTreeSet<(usize, u8, i32)>;

#[derive(Default)]
pub struct Explorer {
    /// Every kind of step that has been judged.
    pub met: Vec<Situation>,
    /// Whether a piece has been steered to beneath a part of the pile.
    pub has_been_under: bool,
    /// Whether a tick has been judged there.
    pub has_fallen_under: bool,
    pub violations: Vec<(Situation, BoxedViolation)>,
    /// Kinds of step that have gone wrong once, and are not taken again.
    shunned: Vec<Situation>,
    /// Keys whose refusal has been seen to change the game.
    unsafe_to_refuse: Vec<Keys>,
    /// Whether the program freezes a piece as soon as it touches, so that it must be kept clear.
    freezes_at_once: bool,
}

impl Explorer {
    /// The step, if it can be judged and is safe to take.
    pub fn foresee(&self, play: &Play, pilot: &Pilot, from: &Stance, event: Event) -> Option<Step> {
        let step = pilot.foresee(play, from, event)?;
        let is_unsafe = if step.situation.fits {
            self.freezes_at_once && play.room_under(&step.to.bricks) == 0
        } else {
            event == Event::Tick || self.unsafe_to_refuse.contains(&Keys::pair_of(event))
        };
        (!is_unsafe && !self.shunned.contains(&step.situation)).then_some(step)
    }

    /// Takes a step, and takes it back if it goes wrong. False if this game cannot go on.
    pub fn take(
        &mut self,
        play: &mut Play,
        pilot: &mut Pilot,
        step: &Step,
        is_scripted: bool,
    ) -> Judged<bool> {
        let (moment, situation) = (play.moment(), step.situation);
        let outcome = pilot.take(play, step, is_scripted)?;
        if matches!(outcome, Outcome::Legal | Outcome::Illegal(_)) {
            let is_under = situation.fits && step.to.bricks.is_under(&play.pile);
            self.has_been_under |= is_under;
            self.has_fallen_under |= is_under && situation.event == Event::Tick;
            if !self.met.contains(&situation) {
                self.met.push(situation);
            }
        }
        match outcome {
            Outcome::Legal => return Ok(true),
            Outcome::Landed => {
                self.freezes_at_once = true;
                return Ok(false);
            }
            Outcome::Lost => {}
            Outcome::Illegal(violation) => {
                let fault = fault_of(&violation).cloned();
                self.violations.push((situation, violation));
                if let Some(Fault::RefusalLeavesTrace { refused }) = fault {
                    self.unsafe_to_refuse.push(refused);
                    return Ok(false);
                }
            }
        }
        if situation.event == Event::Tick {
            return Ok(false);
        }
        self.shunned.push(situation);
        play.return_to(&moment)?;
        Ok(play.piece() == pilot.stance.bricks)
    }

    /// Takes this event if it can be judged.
    pub fn offer(
        &mut self,
        play: &mut Play,
        pilot: &mut Pilot,
        event: Event,
        is_scripted: bool,
    ) -> Judged<bool> {
        match self.foresee(play, pilot, &pilot.stance, event) {
            Some(step) => self.take(play, pilot, &step, is_scripted),
            None => Ok(true),
        }
    }

    /// Shows `visit` each stance that keys can reach, nearest first, with the way there and the steps
    /// from it, until it returns something.
    pub fn search<T>(
        &self,
        play: &Play,
        pilot: &Pilot,
        mut visit: impl FnMut(&Stance, &[Step], &[Step]) -> Option<T>,
    ) -> Option<T> {
        let mut known = BTreeSet::from([pilot.stance.clone()]);
        let mut waiting = VecDeque::from([(pilot.stance.clone(), Vec::new())]);
        while let Some((stance, way)) = waiting.pop_front() {
            let steps =
                Vec::from_iter(KEYS.iter().filter_map(|&key| self.foresee(play, pilot, &stance, key)));
            if let Some(found) = visit(&stance, &way, &steps) {
                return Some(found);
            }
            for step in steps {
                if step.situation.fits && known.insert(step.to.clone()) {
                    waiting.push_back((step.to.clone(), [&way[..], &[step]].concat()));
                }
            }
        }
        None
    }

    /// Follows a way as far as it goes right. False if this game cannot go on.
    pub fn follow(&mut self, play: &mut Play, pilot: &mut Pilot, way: &[Step]) -> Judged<bool> {
        for step in way {
            let shunned = self.shunned.len();
            if !self.take(play, pilot, step, false)? {
                return Ok(false);
            } else if self.shunned.len() > shunned {
                break;
            }
        }
        Ok(true)
    }

    /// Takes every step of interest that needs no tick. False if this game cannot go on.
    pub fn exhaust(
        &mut self,
        play: &mut Play,
        pilot: &mut Pilot,
        taken: &mut Taken,
        interest: Interest,
    ) -> Judged<bool> {
        for _ in 0..MOST_CORNERS {
            let way = self.search(play, pilot, |stance, way, steps| {
                let is_new = |step: &&Step| {
                    interest(play, stance, step)
                        .is_some_and(|number| taken.insert((stance.pose, step.situation.event as u8, number)))
                };
                steps.iter().find(is_new).map(|step| [way, std::slice::from_ref(step)].concat())
            });
            let Some(way) = way else { break };
            if !self.follow(play, pilot, &way)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Presses keys at random, in short runs, with ticks among them while the piece has more than
    /// `least_room`. It ends early if it has no more and `ends_there`.
    pub fn walk(
        &mut self,
        play: &mut Play,
        pilot: &mut Pilot,
        runs: usize,
        least_room: i32,
        ends_there: bool,
    ) -> Judged<bool> {
        for _ in 0..runs {
            let event = KEYS.get(play.pick(KEYS.len() + 1)).copied().unwrap_or(Event::Tick);
            let times = 1 + play.pick(if Keys::pair_of(event) == Keys::Arrows { 5 } else { 2 });
            for _ in 0..times {
                if event == Event::Tick && play.room_below() <= least_room {
                    if ends_there {
                        return Ok(true);
                    }
                } else if !self.offer(play, pilot, event, false)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// A key that was let through where only the opposite turn had room may be checking that turn. If so,
    /// it is refused at a wall where only its own has room, and this goes to see.
    pub fn look_for_refusals(&mut self, play: &mut Play) -> Judged {
        for key in TURN_KEYS {
            let of_key = Vec::from_iter(self.violations_of(key));
            if of_key.is_empty() || of_key.iter().any(|met| met.fits || !met.other_fits) {
                continue;
            }
            let interest = |_: &Play, _: &Stance, Step { situation, .. }: &Step| {
                (situation.event == key && situation.fits && !situation.other_fits).then_some(0)
            };
            play.each_shape("LI", |play| {
                let mut pilot = Pilot::new(play)?;
                self.exhaust(play, &mut pilot, &mut Taken::new(), &interest).map(drop)
            })?;
        }
        Ok(())
    }

    /// The situations in which this key itself went wrong.
    fn violations_of(&self, key: Event) -> impl Iterator<Item = Situation> {
        self.violations
            .iter()
            .filter(move |(met, violation)| met.event == key && !is_trace(violation))
            .map(|(met, _)| *met)
    }

    /// The violations in situations that are `wanted`. A turn key that is both allowed and refused wrongly has
    /// one faulty check, which is told once.
    pub fn violations_in(&self, wanted: impl Fn(Situation) -> bool) -> Vec<BoxedViolation> {
        let mut violations = Vec::new();
        for (situation, violation) in &self.violations {
            if is_trace(violation) || wanted(*situation) && !situation.is_turn() {
                violations.push(violation.clone());
                continue;
            } else if !wanted(*situation) {
                continue;
            }
            let of_key = Vec::from_iter(self.violations_of(situation.event));
            let is_let_through = of_key.iter().any(|other| !other.fits && wanted(*other));
            let checks_other = of_key.iter().any(|other| other.fits)
                && of_key.iter().all(|other| other.fits != other.other_fits);
            if situation.fits {
                violations.extend((!is_let_through).then(|| violation.clone()));
            } else if checks_other && fault_of(violation).is_some() {
                let (keys, is_at_wall) =
                    (Keys::of(situation.event), matches!(situation.place, Place::Wall(_)));
                let remark = "Elsewhere that key was refused where there was room only for its own turn.";
                violations.push(remarked(
                    recoded(violation.clone(), Fault::ChecksOtherTurn { keys, is_at_wall }),
                    remark,
                ));
            } else {
                violations.push(violation.clone());
            }
        }
        violations
    }
}
