//! Moving and turning pieces into a tower of stored blocks.

use crate::games::bricks::Grid;
use crate::games::tetris_web::action::key_name;
use crate::games::tetris_web::behaviours::{BLOCKED_MOVE, BLOCKED_TURN, STORES};
use crate::games::tetris_web::fault::{Fault, Side};
use crate::games::tetris_web::findings::{Halt, picture};
use crate::games::tetris_web::piece::{Piece, top_row};
use crate::games::tetris_web::planner::across;
use crate::games::tetris_web::player::{Descent, Player, Response};

const MOST_PIECES: usize = 36;

/// A key that must not put the piece onto blocks that are on this side of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bump {
    Move(Side),
    Turn(Side),
}

impl Bump {
    fn behaviour(self) -> &'static str {
        if matches!(self, Self::Move(_)) { BLOCKED_MOVE } else { BLOCKED_TURN }
    }

    /// Whether the key would put a piece that is here onto a block.
    fn collides(self, piece: &Piece, pile: &Grid) -> bool {
        match self {
            Self::Move(side) => piece.moved(0, side.step()).overlaps(pile),
            // The page's own centre of turning is not known, so the piece must be upright and against the blocks.
            Self::Turn(side) => {
                let is_inside = piece.left() > 0 && piece.right() + 1 < pile.width() as i32;
                let is_against = Self::Move(side).collides(piece, pile);
                is_inside && is_against && piece.height() > piece.width() && piece.turned().overlaps(pile)
            }
        }
    }
}

pub fn bump(player: &mut Player) -> Result<(), Halt> {
    if !player.is_solid || player.findings.is_broken(STORES) {
        return Err(Halt::Lost("it was not able to build a tower of blocks"));
    }
    let mut wanted = Side::BOTH.map(Bump::Move).to_vec();
    if player.turning.is_some() {
        wanted.extend([Side::BOTH, Side::BOTH].concat().into_iter().map(Bump::Turn));
    }
    for count in 0..MOST_PIECES {
        wanted.retain(|bump| !player.findings.is_broken(bump.behaviour()));
        if wanted.is_empty() {
            break;
        }
        player.pause()?;
        let Some(place) = find_place(player, &wanted) else {
            // One piece falls by itself, since a page may stop a drop and a fall in different ways.
            build(player, if count == 1 { Descent::ByGravity } else { Descent::Dropped })?;
            continue;
        };
        if !(player.turn_to(&place)? && player.shift_to(place.left())?) {
            player.restart()?;
            continue;
        }
        player.sink_to(place.top())?;
        player.pause()?;
        player.follow()?;
        // A move comes first, since a refused one leaves the piece ready for the turn.
        let mut is_whole = true;
        for bump in [Side::BOTH.map(Bump::Move), Side::BOTH.map(Bump::Turn)].concat() {
            let index = wanted.iter().position(|&other| other == bump);
            if let Some(index) = index.filter(|_| is_whole && is_ready(player, bump, &player.piece)) {
                wanted.remove(index);
                is_whole = press(player, bump)?;
            }
        }
        if is_whole {
            player.land(Descent::Dropped)?;
        } else {
            player.restart()?;
        }
    }
    Ok(())
}

/// Whether the key meets the blocks in every row that the page may take the piece to be in.
fn is_ready(player: &Player, bump: Bump, piece: &Piece) -> bool {
    let covered = &player.survey.reader.ground.covered;
    let is_readable = piece.cells.iter().all(|cell| !covered.contains(&cell.moved(1, 0)));
    let (is_smooth, falls_on) = (i32::from(player.survey.falls_smoothly), i32::from(!player.can_pause));
    let collides = |rows: i32| bump.collides(&piece.moved(rows, 0), &player.pile);
    is_readable && piece.room(&player.pile) > is_smooth.max(falls_on) && (-is_smooth..=falls_on).all(collides)
}

/// The place that the piece can fall to, at which the most of these keys can be tried.
fn find_place(player: &Player, wanted: &[Bump]) -> Option<Piece> {
    let pile = &player.pile;
    let columns = player
        .orientations()
        .into_iter()
        .flat_map(|shape| across(shape, pile))
        .filter(|piece| piece.fits(pile));
    let places = columns.flat_map(|piece| (1..piece.room(pile)).map(move |rows| piece.moved(rows, 0)));
    let places = places.filter(|place| place.top() > 2);
    let uses = |place: &Piece| wanted.iter().filter(|&&bump| is_ready(player, bump, place)).count();
    let best = places.map(|place| (uses(&place), place)).max_by_key(|(uses, place)| (*uses, -place.top()));
    best.filter(|(uses, _)| *uses > 0 && top_row(pile) >= headroom(player)).map(|(_, place)| place)
}

/// Stands the piece upright in the middle of the board, or starts again if the tower is too high for that.
fn build(player: &mut Player, descent: Descent) -> Result<(), Halt> {
    let middle = (player.pile.width() as i32 - 1) / 2;
    let shapes = player.orientations().into_iter().map(|shape| shape.placed(shape.top(), middle));
    let standing =
        shapes.map(|shape| shape.dropped(&player.pile)).filter(|piece| piece.top() >= headroom(player));
    let Some(goal) = standing.min_by_key(|piece| (piece.width(), piece.top())) else {
        return player.restart();
    };
    player.turn_to(&goal)?;
    player.shift_to(middle)?;
    player.land(descent).map(drop)
}

/// Says whether the piece is still whole.
fn press(player: &mut Player, bump: Bump) -> Result<bool, Halt> {
    let keys = player.survey.keys;
    let (key, wait, fault) = match (bump, player.turning) {
        (Bump::Turn(_), Some(turning)) => (turning.key, turning.frames, Fault::TurnedOntoBlock),
        (Bump::Move(side) | Bump::Turn(side), _) => {
            (keys.towards(side), keys.move_frames, Fault::MovedOntoBlock)
        }
    };
    let before = player.picture(format!("Before {}", key_name(key)));
    let Response::Misplaced(piece) = player.probe(key, wait)? else {
        player.findings.hold(&[bump.behaviour()]);
        return Ok(true);
    };
    if !piece.overlaps(&player.pile) {
        return Ok(false);
    }
    let taken = piece.cells.into_iter().filter(|&cell| player.pile.brick(cell).is_some());
    let after =
        picture("After it, with rings on the cells that were taken", player.seen.moment, player.rings(taken));
    player.findings.report(fault, vec![before, after]);
    Ok(false)
}

/// The rows that a piece needs above the tower, to be turned and taken past it.
fn headroom(player: &Player) -> i32 {
    let steering =
        2 * player.turning.map_or(0, |turning| turning.frames) + 3 * player.survey.keys.move_frames;
    6 + if player.can_pause { 0 } else { (steering / player.frames_for(1.0)) as i32 }
}
