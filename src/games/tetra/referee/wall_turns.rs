//! The rules of turns beside the walls, and of keys that a wall refuses.

use super::behaviours::{REFUSED_KEYS, TURNS_BESIDE_WALLS, TURNS_INSIDE};
use super::bricks::CELL;
use super::case::{ALL_SHAPES, Case};
use super::details::{Hindrance, Keys, Side};
use super::evidence::untried;
use super::explorer::{Explorer, Taken};
use super::faults::Fault;
use super::pilot::{Pilot, Place, Situation, Step, is_trace};
use super::play::{Judged, Play};
use super::turns::{CLEARANCE, Stance, TURN_KEYS};
use super::walls::Walls;
use crate::games::tetra::rules::Event;

/// The pieces of a walk, and the runs of keys that each gets.
const WALKED_PIECES: usize = 6;
const RUNS: usize = 50;

/// The script, and then every turn at its walls, on its own shape or else on an L and an I.
pub fn corner(case: &Case, play: &mut Play) -> Judged {
    sweep(play, case.letters_for_walls(), &case.sides(), case.keys())
}

pub fn every_corner(play: &mut Play) -> Judged {
    sweep(play, ALL_SHAPES, &Side::BOTH, &[])
}

fn sweep(play: &mut Play, letters: &str, sides: &[Side], script: &[Event]) -> Judged {
    let (walls, mut explorer) = (Walls::inspect(play)?, Explorer::default());
    let sound = Vec::from_iter(sides.iter().copied().filter(|&side| walls.fault_at(side).is_none()));
    let misplaced = Vec::from_iter(sides.iter().copied().filter(|&side| walls.is_misplaced(side)));
    let interest = |play: &Play, from: &Stance, step: &Step| {
        let Situation { place: Place::Wall(side), fits, other_fits, .. } = step.situation else {
            return None;
        };
        let [from, to] = [from, &step.to].map(|stance| play.board.gap_at(side, &stance.bricks));
        let is_tight = from.min(to) < CELL + play.board.slack || !other_fits;
        let is_wanted = sound.contains(&side) && (!fits || step.situation.is_turn() && is_tight);
        is_wanted.then_some(2 * to + side as i32)
    };
    play.each_shape(letters, |play| {
        let mut pilot = Pilot::new(play)?;
        if pilot.turns.keys().next().is_none() {
            turn_blindly(play, &sound)?;
        } else if turn_blindly(play, &misplaced)? {
            play.hold(&[TURNS_INSIDE, TURNS_BESIDE_WALLS, REFUSED_KEYS]);
        }
        for &event in script {
            let may_take = event != Event::Tick || play.room_below() > CLEARANCE + 1;
            if may_take && !explorer.offer(play, &mut pilot, event, true)? {
                return Ok(());
            }
        }
        explorer.exhaust(play, &mut pilot, &mut Taken::new(), &interest).map(drop)
    })?;
    conclude(play, &walls, sides, explorer)
}

/// Keys at random, on pieces that stay clear of the floor.
pub fn walk(play: &mut Play) -> Judged {
    let (walls, mut explorer) = (Walls::inspect(play)?, Explorer::default());
    for _ in 0..WALKED_PIECES {
        play.deal(&|piece| piece.width() != piece.height())?;
        let mut pilot = Pilot::new(play)?;
        explorer.walk(play, &mut pilot, RUNS, CLEARANCE + 1, false)?;
    }
    conclude(play, &walls, &Side::BOTH, explorer)
}

/// Where a turn or a wall cannot be foreseen, a turn can still be seen to end further out than the
/// arrows go. True if the piece turned at all. It is left as it was.
fn turn_blindly(play: &mut Play, sides: &[Side]) -> Judged<bool> {
    let (open, mut has_turned) = (play.moment(), false);
    for (&side, key) in sides.iter().flat_map(|side| TURN_KEYS.map(|key| (side, key))) {
        for _ in 0..4 {
            play.steer_to(side);
            let before = play.piece();
            play.prepare(key, 1);
            let after = play.piece();
            if after == before || !before.turns_into(&after) || play.board.is_through_a_wall(&before) {
                break;
            }
            has_turned = true;
            if play.board.is_through_a_wall(&after) && play.board.nearer_wall(&after) == side {
                let violation =
                    play.violation_in_step(Fault::TurnsThroughWall { side, keys: Keys::of(key) }, &before);
                if !arrows_go_there(play, side) {
                    play.report([violation]);
                }
                break;
            }
        }
        play.return_to(&open)?;
    }
    Ok(has_turned)
}

/// Whether the piece can be moved a step away from this wall, and then back to where it is.
fn arrows_go_there(play: &mut Play, side: Side) -> bool {
    let there = play.piece();
    play.prepare(play.arrow_to(side.other()), 1);
    let has_left = play.piece() != there;
    play.prepare(play.arrow_to(side), 1);
    has_left && play.piece() == there
}

/// A wall that is wrong for the arrows is likely to be wrong for turns in the same way, so it is
/// charged once, to that wall.
fn conclude(play: &mut Play, walls: &Walls, sides: &[Side], mut explorer: Explorer) -> Judged {
    explorer.look_for_refusals(play)?;
    let mut sound = Vec::new();
    for &side in sides {
        let by_arrows = explorer.violations_in(|met| met.place == Place::Wall(side) && !met.is_turn());
        match walls.fault_at(side).or_else(|| by_arrows.into_iter().find(|violation| !is_trace(violation))) {
            Some(fault) => play.report([fault]),
            None => sound.push(Place::Wall(side)),
        }
    }
    let is_wanted = |met: Situation| met.is_turn() && sound.contains(&met.place);
    play.report(explorer.violations_in(is_wanted));
    if explorer.met.iter().any(|met| !met.fits) {
        play.hold(&[REFUSED_KEYS]);
    }
    if explorer.met.iter().any(|&met| is_wanted(met)) {
        play.hold(&[TURNS_INSIDE, TURNS_BESIDE_WALLS]);
    } else if !sound.is_empty() {
        let has_arrived = explorer.met.iter().any(|met| sound.contains(&met.place));
        play.report([untried(if has_arrived { Hindrance::Turns } else { Hindrance::Arrows })]);
    }
    Ok(())
}
