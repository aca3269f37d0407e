//! The rules of keys beside the pile, under it, and just above the floor.

use super::behaviours::{BESIDE_THE_PILE, FLOOR_BLOCKS_TURNS, PILE_BLOCKS_MOVES, PILE_BLOCKS_TURNS};
use super::bricks::{Bricks, CELL};
use super::case::ALL_SHAPES;
use super::details::{Hindrance, Side};
use super::evidence::{charged, fault_of, untried};
use super::explorer::{Explorer, Interest, Taken};
use super::faults::Fault;
use super::piling::{drop_piece, is_high};
use super::pilot::{Pilot, Place, Situation, Step, is_trace};
use super::play::{Judged, Play};
use super::turns::Stance;
use crate::games::tetra::rules::Event;

/// The rows that a tower should have before a piece is brought down beside it.
const TOWER: i32 = 4;
const MOST_GAMES: usize = 48;
/// If this many pieces could not be turned, or met no pile, later ones would not either.
const ENOUGH_TO_TELL: usize = 8;
const WALKED_PIECES: usize = 10;

/// How much of the pile's sides a case tries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Until a move and a turn have each met the pile.
    Some,
    /// Until a piece has also gone under a part of it.
    Overhang,
    /// Every shape, on each side of a tower.
    Every,
}

fn at_the_pile(play: &Play, _: &Stance, step: &Step) -> Option<i32> {
    let (Situation { place, fits, other_fits, .. }, to) = (step.situation, &step.to.bricks);
    let signs: Vec<bool> = match (place, fits) {
        (Place::Pile, false) => to.iter().map(|(x, y)| play.pile.has(x, y)).collect(),
        (Place::Pile, true) if to.is_near(&play.pile, CELL) || !other_fits => {
            vec![to.is_under(&play.pile), to.is_near(&play.pile, 0), play.room_under(to) == 0]
        }
        _ => return None,
    };
    Some(signs.into_iter().chain([fits, other_fits]).fold(1, |number, sign| 2 * number + i32::from(sign)))
}

fn at_the_floor(play: &Play, _: &Stance, step: &Step) -> Option<i32> {
    let Situation { place, fits, other_fits, .. } = step.situation;
    let is_wanted = place == Place::Floor && step.situation.is_turn();
    let depth = (step.to.bricks.bottom() - play.floor).max(-CELL);
    (is_wanted && (!fits || !other_fits || depth == 0)).then_some(2 * depth + i32::from(other_fits))
}

/// Lets the piece fall to a few rows above the pile or the floor. False if it was lost on the way.
fn approach(play: &mut Play, pilot: &mut Pilot) -> bool {
    let level = if play.pile.is_empty() { play.floor } else { play.pile.top() };
    let piece = play.piece();
    play.descend((level - piece.height()) / CELL - 2);
    let is_whole = piece.shift_to(&play.piece()).is_some();
    pilot.stance.bricks = play.piece();
    is_whole && play.survey.period.is_some()
}

/// Brings the piece down row by row, taking each step of interest on the way.
fn descend(play: &mut Play, explorer: &mut Explorer, interest: Interest) -> Judged {
    let (mut pilot, mut taken, mut has_fallen_under) = (Pilot::new(play)?, Taken::new(), false);
    if !approach(play, &mut pilot) {
        return Ok(());
    }
    for _ in 0..play.floor / CELL {
        if !explorer.exhaust(play, &mut pilot, &mut taken, interest)? {
            break;
        }
        // It falls once from under the pile if it can, and otherwise from where it can fall furthest.
        let mut best: Option<((bool, i32), Vec<Step>)> = None;
        explorer.search(play, &pilot, |stance, way, _| {
            let room = play.room_under(&stance.bricks);
            let rank = (!has_fallen_under && room > 0 && stance.bricks.is_under(&play.pile), room.min(2));
            if best.as_ref().is_none_or(|(most, _)| rank > *most)
                && let Some(tick) = explorer.foresee(play, &pilot, stance, Event::Tick)
            {
                best = Some((rank, [way, &[tick]].concat()));
            }
            None::<()>
        });
        let Some(((is_under, _), way)) = best else { break };
        has_fallen_under |= is_under;
        if !explorer.follow(play, &mut pilot, &way)? {
            break;
        }
    }
    Ok(())
}

/// Starts a game and drops pieces raggedly by one wall, until there is a tower and the next piece `suits`.
fn build_tower(play: &mut Play, side: Side, suits: &dyn Fn(&Bricks) -> bool) -> Judged<bool> {
    play.deal(&|_| true)?;
    for dropped in 0..6 {
        let is_tall = play.pile.height() >= TOWER * CELL || dropped > 2;
        if is_tall && !play.pile.is_empty() && !play.piece().is_empty() && suits(&play.piece()) {
            return Ok(play.pile.top() >= play.board.sky() + CELL);
        } else if is_high(play) {
            break;
        }
        let inset = CELL * play.pick(2) as i32;
        play.steer(if side == Side::Left { inset } else { play.board.width - play.piece().width() - inset });
        drop_piece(play)?;
    }
    Ok(false)
}

fn has_met(explorer: &Explorer, is_turn: bool) -> bool {
    explorer.met.iter().any(|met| met.place == Place::Pile && !met.fits && met.is_turn() == is_turn)
}

pub fn sides(play: &mut Play, extent: Extent) -> Judged {
    let (mut explorer, mut brought) = (Explorer::default(), Vec::new());
    for game in 0..MOST_GAMES {
        let side = Side::BOTH[game % 2];
        let is_new = |piece: &Bricks| !brought.contains(&(piece.kind(), side));
        if !build_tower(play, side, &|piece| extent != Extent::Every || is_new(piece))? {
            continue;
        }
        brought.push((play.piece().kind(), side));
        descend(play, &mut explorer, &at_the_pile)?;

        let can_tell = brought.len() >= ENOUGH_TO_TELL;
        let cannot_turn = can_tell && !explorer.met.iter().any(|met| met.is_turn());
        let has_both = has_met(&explorer, false) && (has_met(&explorer, true) || cannot_turn);
        let is_done = match extent {
            Extent::Some => has_both,
            Extent::Overhang => {
                has_both && (explorer.has_fallen_under || can_tell && explorer.has_been_under)
            }
            Extent::Every => {
                brought.iter().filter(|(kind, _)| kind.letter().is_some()).count() == 2 * ALL_SHAPES.len()
            }
        };
        if is_done || can_tell && !has_met(&explorer, false) {
            break;
        }
    }
    conclude(play, explorer, extent == Extent::Overhang)
}

/// Keys at random, on pieces that come down onto whatever pile the earlier ones have made.
pub fn walk(play: &mut Play) -> Judged {
    let (mut explorer, mut must_deal) = (Explorer::default(), true);
    for played in 0..MOST_GAMES {
        let has_both = has_met(&explorer, false) && has_met(&explorer, true);
        if played >= WALKED_PIECES && (has_both || !explorer.met.iter().any(|met| met.is_turn())) {
            break;
        }
        if (must_deal || is_high(play)) && !build_tower(play, Side::BOTH[played % 2], &|_| true)? {
            continue;
        }
        let mut pilot = Pilot::new(play)?;
        let has_walked = approach(play, &mut pilot) && explorer.walk(play, &mut pilot, 60, 0, true)?;
        must_deal = !has_walked || !play.piece().is_on_the_grid();
        if !must_deal {
            drop_piece(play)?;
        }
    }
    conclude(play, explorer, false)
}

fn conclude(play: &mut Play, mut explorer: Explorer, needs_overhang: bool) -> Judged {
    explorer.look_for_refusals(play)?;
    let explorer = &explorer;
    let violations = explorer.violations_in(|met| met.place == Place::Pile);
    // If no case on walls pays for a refusal that leaves a trace, this one does.
    let has_trace = violations.iter().any(|violation| is_trace(violation));
    play.report(violations.into_iter().map(|violation| match fault_of(&violation) {
        Some(Fault::LandsEarly) => charged(violation, &[BESIDE_THE_PILE]),
        _ => violation,
    }));
    let is_beside = explorer.met.iter().any(|met| met.place == Place::Pile && met.fits)
        && (explorer.has_been_under || !needs_overhang);
    if is_beside && !has_trace {
        play.hold(&[BESIDE_THE_PILE]);
    }
    if has_met(explorer, false) {
        play.hold(&[PILE_BLOCKS_MOVES]);
    }
    if has_met(explorer, true) {
        play.hold(&[PILE_BLOCKS_TURNS]);
    }
    if !has_met(explorer, false) || !is_beside {
        return Err(untried(Hindrance::NoPile));
    }
    if has_met(explorer, true) { Ok(()) } else { Err(untried(Hindrance::Turns)) }
}

/// No turn takes a brick below the floor. The handout does not say that a turn which ends on the floor
/// must be allowed, so a refusal there is not judged.
pub fn floor(play: &mut Play) -> Judged {
    // The floor means nothing in a game that keeps no pile.
    play.deal(&|_| true)?;
    drop_piece(play)?;
    let mut explorer = Explorer::default();
    play.each_shape("ILTS", |play| descend(play, &mut explorer, &at_the_floor))?;
    explorer.look_for_refusals(play)?;
    play.report(explorer.violations_in(|met| met.place == Place::Floor && !met.fits));
    if !explorer.met.iter().any(|met| met.place == Place::Floor && met.is_turn()) {
        return Err(untried(Hindrance::Turns));
    }
    play.hold(&[FLOOR_BLOCKS_TURNS]);
    Ok(())
}
