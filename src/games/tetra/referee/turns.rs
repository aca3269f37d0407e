//! Learning how a program turns one piece, so that its turns can be foreseen beside a wall or the pile.
//!
//! Either sense and any centre will do. Each piece is learnt afresh, since two that look alike may
//! have different centres.

use super::bricks::{Bricks, CELL};
use super::details::Side;
use super::play::{Judged, Play};
use crate::games::tetra::rules::Event;

pub const TURN_KEYS: [Event; 2] = [Event::Counterclockwise, Event::Clockwise];
/// The rows kept clear above a piece, so that no ceiling can stop a turn.
pub const CLEARANCE: i32 = 4;

/// A piece, and which of its four poses it is in.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stance {
    pub bricks: Bricks,
    pub pose: usize,
}

#[derive(Default)]
pub struct Turns {
    /// The piece after each of four presses of one key, or nothing if no key turns it steadily.
    poses: Vec<Bricks>,
    /// How many poses further on each of [`TURN_KEYS`] takes it.
    steps: [Option<usize>; 2],
}

impl Turns {
    /// Takes the piece to open space and learns it there. It is left in pose 0.
    pub fn learn(play: &mut Play) -> Judged<Self> {
        play.descend(CLEARANCE);
        play.centre();
        let (open, mut turns) = (play.moment(), Self::default());
        for (index, key) in TURN_KEYS.into_iter().enumerate() {
            let Some(poses) = circle(play, key) else {
                play.return_to(&open)?;
                continue;
            };
            if turns.poses.is_empty() {
                turns.poses.clone_from(&poses);
            }
            let is_step = |step: &usize| (0..4).all(|at| poses[at] == turns.poses[at * step % 4]);
            turns.steps[index] = [1, 3].into_iter().find(is_step);
        }
        if turns.keys().next().is_some_and(|key| !turns.goes_along(play, key)) {
            play.return_to(&open)?;
            return Ok(Self::default());
        }
        Ok(turns)
    }

    /// Whether the piece still turns as it did once it has moved and fallen. It goes once round.
    fn goes_along(&self, play: &mut Play, key: Event) -> bool {
        let mut stance = Stance { bricks: play.piece(), pose: 0 };
        for side in [Some(Side::Right), None, Some(Side::Left), None] {
            match side {
                Some(side) => play.steer(stance.bricks.left() + side.step()),
                None if stance.pose == 1 => play.prepare(Event::Tick, 1),
                None => {}
            }
            stance.bricks = play.piece();
            let Some(next) = self.after(&stance, key) else { return false };
            play.prepare(key, 1);
            if play.piece() != next.bricks {
                return false;
            }
            stance = next;
        }
        true
    }

    /// The keys whose turns are known.
    pub fn keys(&self) -> impl Iterator<Item = Event> + use<> {
        TURN_KEYS.into_iter().zip(self.steps).filter_map(|(key, step)| step.map(|_| key))
    }

    /// Where an event puts the piece if nothing is in the way. An arrow stands for its direction.
    pub fn after(&self, stance: &Stance, event: Event) -> Option<Stance> {
        let Stance { bricks, pose } = stance;
        let Some(index) = TURN_KEYS.iter().position(|&key| key == event) else {
            let (right, down) = Side::of(event).map_or((0, CELL), |side| (side.step(), 0));
            return Some(Stance { bricks: bricks.moved(right, down), pose: *pose });
        };
        let next = (pose + self.steps[index]?) % 4;
        let from = &self.poses[*pose];
        let bricks = self.poses[next].moved(bricks.left() - from.left(), bricks.top() - from.top());
        Some(Stance { bricks, pose: next })
    }
}

/// The poses of the piece, if four presses of this key take it once round and back to its place.
fn circle(play: &mut Play, key: Event) -> Option<Vec<Bricks>> {
    let mut poses = Vec::new();
    for _ in 0..4 {
        let before = play.piece();
        play.send(key, 1).ok()?;
        if !before.turns_into(&play.piece()) {
            return None;
        }
        poses.push(before);
    }
    (play.piece() == poses[0]).then_some(poses)
}

/// A key that gives each of a piece's poses in turn, wherever it may leave the piece.
pub fn working_key(play: &mut Play) -> Judged<Option<Event>> {
    play.deal(&|piece| piece.is_one_of("LJT"))?;
    let dealt = play.moment();
    for key in TURN_KEYS {
        play.return_to(&dealt)?;
        play.descend(CLEARANCE - 1);
        play.centre();
        let before = play.piece();
        play.prepare(key, 1);
        if before.turns_into(&play.piece()) && play.piece() != before {
            return Ok(Some(key));
        }
    }
    Ok(None)
}

/// Turns the piece until it has this shape and is on whole cells, and says whether it has.
pub fn turn_to(play: &mut Play, key: Event, shape: &Bricks) -> bool {
    let is_there = |play: &Play| play.piece().shape() == *shape && play.piece().is_on_the_grid();
    if is_there(play) {
        return true;
    }
    play.descend(CLEARANCE - 1);
    if play.board.gap(&play.piece()) < 2 * CELL {
        play.centre();
    }
    (0..4).any(|_| {
        play.prepare(key, 1);
        is_there(play)
    })
}
