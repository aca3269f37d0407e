//! The rule of the end. With no key pressed the pile reaches the top, and then and only then the game
//! stops, stands still or starts again.

use super::behaviours::{GAME_ENDS, PLAYS_ON};
use super::bricks::{Bricks, CELL};
use super::dealing::violation_in_all;
use super::details::{Hindrance, Side};
use super::evidence::{charged, untried};
use super::faults::Fault;
use super::piling::is_high;
use super::play::{Judged, Landing, Play};
use crate::games::tetra::rules::Event;

/// The rows that pieces may fall before the pile must have reached the top. About 300 are needed,
/// and 50 pieces of 20 rows each would fill every cell.
const LONGEST_GAME: i32 = 1200;
/// A game whose scene has not changed in this many rows' time has ended.
const STILL: i32 = 60;
/// The last piece may be five rows tall, and need not be drawn.
const NEAR_THE_TOP: i32 = 5 * CELL;

/// In a correct game, about every other tower ends in the top row and is survived.
const TOWERS: usize = 30;
/// The ticks for which a game must go on with a brick in its top row. No falling piece covers a cell for so long.
const SURVIVAL: i32 = 6;

/// The highest of the rows that have bricks without a break from the floor up. The pile of a faulty
/// program may stand a row above the floor.
fn peak(seen: &Bricks, floor: i32) -> i32 {
    let is_taken = |row: &i32| seen.iter().any(|(_, y)| (y - row).abs() < CELL);
    (2..).map(|rows| floor - rows * CELL).take_while(is_taken).last().unwrap_or(floor)
}

pub fn game_over(play: &mut Play) -> Judged {
    play.deal(&|_| true)?;
    if play.survey.period.is_none() {
        return Err(untried(Hindrance::NoTop));
    }
    let (floor, debris) = (play.board.floor, play.pile.len());
    // A game that never ends piles up bricks without limit, and gets ever slower.
    let cells = (play.board.width / CELL * (floor / CELL + 3)) as usize;
    let most_marks = cells * play.scene.marks.len().div_ceil(play.seen.len().max(1));
    let (mut fallen, mut unchanged, mut highest, mut most) = (0, 0, floor, 0);
    while fallen < LONGEST_GAME && play.scene.marks.len() <= most_marks {
        let before = play.scene.clone();
        // On the way to the top every scene is looked at, since the last may show only a message.
        let ticks = if (1..=floor / 2).contains(&highest) && unchanged < 5 { 1 } else { 10 };
        match play.send(Event::Tick, ticks) {
            Err(trouble) if highest <= NEAR_THE_TOP => {
                play.hold(&[PLAYS_ON]);
                return Err(charged(trouble, &[GAME_ENDS]));
            }
            result => result?,
        }
        fallen += ticks;
        let now = peak(&play.seen, floor);
        unchanged = if play.scene == before { unchanged + ticks } else { 0 };
        let has_restarted = highest <= 4 * CELL && now >= floor - 2 * CELL;
        (highest, most) = (highest.min(now), most.max(play.seen.len()));
        if play.scene.is_over || unchanged >= STILL || has_restarted {
            play.pile = play.seen.clone();
            if highest <= NEAR_THE_TOP {
                return Ok(());
            } else if !play.scene.is_over && most <= debris + 5 {
                // A piece that lands with none to follow is a fault in dealing.
                return Err(untried(Hindrance::NoTop));
            }
            play.hold(&[GAME_ENDS]);
            return Err(play.violation(Fault::EndsEarly { at_first_landing: most <= debris + 8 }));
        }
    }
    play.pile = play.seen.clone();
    Err(if highest <= 2 * CELL { play.violation(Fault::NeverEnds) } else { untried(Hindrance::NoTop) })
}

/// What came of building a tower by a wall, where it is out of the way of most new pieces.
#[derive(PartialEq, Eq)]
enum Tower {
    /// The game went on with a brick in the top row.
    Survived,
    Fatal,
    /// A piece started below the top row, so the program cannot be asked to land one there.
    StartsLower,
    Unbuilt,
}

/// A game that ends at the top still goes on while its pile is no higher than the top row.
pub fn top_row(play: &mut Play) -> Judged {
    game_over(play)?;
    play.hold(&[GAME_ENDS, PLAYS_ON]);
    // The top of a board that was found by its floor may be anywhere.
    if play.board.is_in_doubt {
        return Ok(());
    }
    let (mut fatal, mut lower) = (0, 0);
    for game in 0..TOWERS + TOWERS / 2 {
        // Trouble on the way has its own cases.
        match build_tower(play, Side::BOTH[game % 2]).unwrap_or(Tower::Unbuilt) {
            Tower::Survived => return Ok(()),
            Tower::StartsLower if lower == TOWERS / 3 => return Ok(()),
            Tower::StartsLower => lower += 1,
            Tower::Fatal => fatal += 1,
            Tower::Unbuilt => {}
        }
        if fatal == TOWERS {
            let remark = format!(
                "playmark stacked the pieces by a wall in {TOWERS} games. None went on with a brick in the top row."
            );
            return Err(violation_in_all(play, Fault::EndsInsideGrid, remark));
        }
    }
    Err(untried(Hindrance::NoTop))
}

fn build_tower(play: &mut Play, side: Side) -> Judged<Tower> {
    play.deal(&|_| true)?;
    let (floor, columns, mut tops) = (play.board.floor, play.board.width / CELL, Vec::new());
    for _ in 0..floor / CELL {
        if is_high(play) {
            break;
        }
        play.steer_to(side);
        if play.board.gap_at(side, &play.piece()) > CELL || play.land()? != Landing::NewPiece {
            return Ok(Tower::Unbuilt);
        }
        tops.push(play.piece().top());
        play.settle();
    }
    if 2 * tops.iter().filter(|&&top| top > 0).count() > tops.len() {
        return Ok(Tower::StartsLower);
    }
    // This high up a piece cannot be told from the pile, so the keys are pressed blindly.
    let mut unchanged = 0;
    for _ in 0..LONGEST_GAME / 8 {
        let before = play.seen.clone();
        if !has_reached_the_top(play, side) {
            play.send(play.arrow_to(side), columns)?;
        }
        if !has_reached_the_top(play, side) {
            play.send(Event::Tick, 1)?;
        } else if goes_on(play, side.other())? {
            return Ok(Tower::Survived);
        }
        unchanged = if play.seen == before { unchanged + 1 } else { 0 };
        let has_restarted = peak(&play.seen, floor) >= floor - 2 * CELL && peak(&before, floor) < floor / 2;
        if play.scene.is_over || unchanged > SURVIVAL || has_restarted {
            return Ok(Tower::Fatal);
        }
    }
    Ok(Tower::Unbuilt)
}

fn has_reached_the_top(play: &Play, side: Side) -> bool {
    let is_by_the_wall = |x| if side == Side::Left { x < 3 * CELL } else { x >= play.board.width - 3 * CELL };
    peak(&play.seen.only(|x, _| is_by_the_wall(x)), play.board.floor) <= 0
}

/// Lets the piece at the top of the tower land, and sends the next down this side. True if that one
/// keeps falling while a brick stays in the top row.
fn goes_on(play: &mut Play, side: Side) -> Judged<bool> {
    let mut standing = play.seen.only(|_, y| y <= 0);
    for _ in 0..SURVIVAL {
        play.send(Event::Tick, 1)?;
        play.send(play.arrow_to(side), play.board.width / CELL)?;
        standing = standing.only(|x, y| play.seen.has(x, y));
        if standing.is_empty() || play.scene.is_over {
            return Ok(false);
        }
    }
    let before = play.seen.clone();
    play.send(Event::Tick, 1)?;
    Ok(!play.scene.is_over && play.seen != before && standing.overlaps(&play.seen))
}
