//! The rules of new pieces: their shapes, where they start, and what follows a landing.

use std::collections::{BTreeMap, BTreeSet};

use super::bricks::CELL;
use super::play::{Judged, Landing, Play};
use crate::games::tetra::rules::{Event, Mode};

/// A shape that is one of twelve is missed in this many pieces less than once in 10^9 times.
const SHAPE_DEALS: usize = 240;
/// A piece that starts outside once in 50 times escapes this many in one case out of five.
const SPAWN_DEALS: usize = 80;
/// Were the column random, this many pieces would keep to one for each shape less than once in 10^9 times.
const COLUMN_DEALS: usize = 40;
/// The most rows that may be clear above a new piece.
const HEADROOM: i32 = 3;

const BETWEEN_WALLS: &str = "Every brick of a new piece must be within the left and right edges of the grid.";

/// Shows `look` new pieces until it has seen enough, and says whether it has. They are the
/// first pieces of games, and then second ones if those do not vary or `must_land`.
fn browse(
    play: &mut Play,
    deals: usize,
    must_land: bool,
    mut look: impl FnMut(&Play) -> Judged<bool>,
) -> Judged<bool> {
    for _ in 0..if play.survey.is_varied { deals } else { deals / 8 } {
        let seed = play.new_seed();
        play.start(seed)?;
        play.descend(1)?;
        if look(play)? {
            return Ok(true);
        }
    }
    for _ in 0..if must_land || !play.survey.is_varied { deals } else { 0 } {
        let seed = play.new_seed();
        // What goes wrong at a landing has its own case.
        if !play.second_piece(seed).unwrap_or(false) {
            break;
        } else if look(play)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Each of these shapes comes, sooner or later. Others may come too.
pub fn shapes(play: &mut Play, wanted: &BTreeSet<char>) -> Judged {
    let mut seen = BTreeSet::new();
    let mut odd = None;
    let all_came = browse(play, SHAPE_DEALS, false, |play| {
        match play.piece().letter() {
            Some(letter) => _ = seen.insert(letter),
            None => _ = odd.get_or_insert_with(|| play.board.frame(&play.piece(), &play.pile)),
        }
        Ok(seen.is_superset(wanted))
    })?;
    if all_came {
        return Ok(());
    }
    let list = |letters: &BTreeSet<char>| letters.iter().map(char::to_string).collect::<Vec<_>>().join(", ");
    let rule = "A new piece has a shape chosen at random from the seven: O, I, L, J, T, Z and S.";
    let mut foul = play.foul(format!("no piece ever had the shape {}", list(&(wanted - &seen))), rule);
    let came = if seen.is_empty() { "none of them".into() } else { list(&seen) };
    foul.remarks.insert(1, format!("Up to {SHAPE_DEALS} new pieces were looked at, which showed {came}."));
    foul.remarks.extend(odd.as_ref().map(|_| "The piece below is not one of the seven.".into()));
    (foul.step, foul.input, foul.drawn) = (0, String::new(), odd);
    Err(foul)
}

fn is_between_walls(play: &Play, mode: Mode) -> Judged {
    let piece = play.piece();
    // A program that draws only the cells of its grid shows too few bricks instead.
    let is_cut = mode == Mode::Piece
        && (1..3).contains(&piece.len())
        && piece.top() > 0
        && play.board.gap(&piece) <= 0;
    if is_cut || play.board.is_through_a_wall(&piece) {
        return Err(play.foul("a new piece sticks out through a wall", BETWEEN_WALLS));
    }
    Ok(())
}

pub fn spawn(play: &mut Play, mode: Mode) -> Judged {
    let mut has_shown = false;
    browse(play, SPAWN_DEALS, false, |play| {
        has_shown |= !play.piece().is_empty();
        is_between_walls(play, mode).map(|()| false)
    })?;
    if has_shown { Ok(()) } else { Err(play.foul("no piece came into view", BETWEEN_WALLS)) }
}

/// Some shape starts in more than one column.
pub fn column(play: &mut Play) -> Judged {
    let mut columns = BTreeMap::new();
    let varies = browse(play, COLUMN_DEALS, true, |play| {
        let piece = play.piece();
        Ok(*columns.entry(piece.shape()).or_insert(piece.left()) != piece.left())
    })?;
    let rule = "A new piece starts at a random x coordinate.";
    if varies { Ok(()) } else { Err(play.foul("each shape always starts in the same column", rule)) }
}

/// A piece starts at the top, or above it.
pub fn top(play: &mut Play) -> Judged {
    let is_low = |play: &Play| play.piece().top() > HEADROOM * CELL;
    for _ in 0..10 {
        let seed = play.new_seed();
        play.start(seed)?;
        if !is_low(play) {
            continue;
        }
        let foul =
            play.foul("a new piece starts far below the top", "A new piece starts at the top of the grid.");
        // The first world may be one that was made for a test, so the second piece decides.
        let has_second =
            !play.survey.is_varied && play.land().is_ok_and(|landing| landing == Landing::NewPiece);
        if !has_second || is_low(play) {
            return Err(foul);
        }
    }
    Ok(())
}

/// The game survives a landing, and any piece that follows is between the walls.
pub fn respawn(play: &mut Play, mode: Mode) -> Judged {
    for _ in 0..8 {
        let seed = play.new_seed();
        if play.second_piece(seed)? {
            is_between_walls(play, mode)?;
        } else if mode == Mode::Full {
            let rule = "Once a piece lands, a new one starts to fall from the top.";
            return Err(play.foul("no new piece came after a landing", rule));
        } else {
            break;
        }
    }
    Ok(())
}

/// A piece that reaches the floor may stay there, end the game or be replaced, but not be lost.
pub fn landing(play: &mut Play) -> Judged {
    play.deal(&|_| true)?;
    let is_lost =
        play.land()? == Landing::NothingCame && play.seen.iter().all(|(_, y)| y >= play.board.floor);
    let rule = "The piece always has at least one brick visible in the grid.";
    if is_lost { Err(play.foul("the piece fell through the floor, and no other came", rule)) } else { Ok(()) }
}

/// Where any outcome is fair, the script must still be played without an error.
pub fn survives(play: &mut Play, events: &[Event]) -> Judged {
    let seed = play.new_seed();
    play.start(seed)?;
    events.chunk_by(|one, next| one == next).try_for_each(|run| play.send(run[0], run.len() as i32))
}
