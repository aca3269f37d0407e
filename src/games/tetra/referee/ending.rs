//! The rule of the end. With no key pressed the pile reaches the top, and then and only then the game
//! stops, stands still or starts again.

use super::behaviours::{GAME_ENDS, PLAYS_ON};
use super::bricks::{Bricks, CELL};
use super::details::Hindrance;
use super::evidence::{charged, untried};
use super::faults::Fault;
use super::play::{Judged, Play};
use crate::games::tetra::rules::Event;

/// The rows that pieces may fall before the pile must have reached the top. About 300 are needed,
/// and 50 pieces of 20 rows each would fill every cell.
const LONGEST_GAME: i32 = 1200;
/// A game whose scene has not changed in this many rows' time has ended.
const STILL: i32 = 60;
/// The last piece may be five rows tall, and need not be drawn.
const NEAR_THE_TOP: i32 = 5 * CELL;

pub fn game_over(play: &mut Play) -> Judged {
    play.deal(&|_| true)?;
    if play.survey.period.is_none() {
        return Err(untried(Hindrance::NoTop));
    }
    let (floor, debris) = (play.board.floor, play.pile.len());
    // The pile of a faulty program may stand a row above the floor.
    let peak = |seen: &Bricks| {
        let is_taken = |row: &i32| seen.iter().any(|(_, y)| (y - row).abs() < CELL);
        (2..).map(|rows| floor - rows * CELL).take_while(is_taken).last().unwrap_or(floor)
    };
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
        let now = peak(&play.seen);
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
            return Err(play.foul(Fault::EndsEarly { at_first_landing: most <= debris + 8 }));
        }
    }
    play.pile = play.seen.clone();
    Err(if highest <= 2 * CELL { play.foul(Fault::NeverEnds) } else { untried(Hindrance::NoTop) })
}
