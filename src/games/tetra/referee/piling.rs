//! The rules of the full game: the pile, full rows and the end. No script can fill a row with
//! pieces that it cannot choose, so these steer by what is on screen.

use super::bricks::{Bricks, CELL};
use super::plan;
use super::play::{Judged, Landing, Play};
use crate::engine::referee::Violation;
use crate::games::tetra::rules::Event;

const FREEZING: &str =
    "A piece that lands on the floor or on another piece is frozen there, and a new one starts.";
const SOLID: &str = "Keys move only the falling piece, and never onto a brick of the pile.";
const CLEARING: &str = "When a piece lands, each full row is deleted, and all above it is shifted down.";
const ENDING: &str = "The game is over as soon as a piece lands and extends beyond the top of the grid.";

/// The pieces that may be played to fill rows. About five fill one, and a dozen fill two at once.
const MOST_PIECES: usize = 80;
/// The rows that pieces may fall before the pile must have reached the top. About 300 are needed,
/// and 50 pieces of 20 rows each would fill every cell.
const LONGEST_GAME: i32 = 1200;

/// Whether the next piece would land too high to be told from the one after it.
fn is_high(play: &Play) -> bool {
    !play.pile.is_empty()
        && play.pile.top() - play.piece().height().max(play.piece().width()) < play.board.sky()
}

/// A foul in the pile that a landing left.
fn foul_in_pile(
    play: &Play,
    fault: &str,
    rule: &str,
    landed: (&Bricks, &Bricks),
    allowed: &Bricks,
) -> Box<Violation> {
    let mut foul = play.foul(fault, rule);
    foul.before = Some(play.board.frame(landed.0, landed.1));
    foul.allowed = Some(play.board.frame(&play.piece(), allowed));
    foul
}

/// Lands the piece, and waits for the next.
fn land(play: &mut Play) -> Judged {
    match play.land()? {
        Landing::NewPiece => play.settle(),
        Landing::GameOver => Err(play.foul("the game ended with the pile far below the top", ENDING)),
        Landing::NothingCame => Err(play.foul("no new piece came after a landing", FREEZING)),
    }
}

/// Pieces are stacked in one place, which the script's first arrow chooses, and each must stay where it lands.
pub fn pile(play: &mut Play, events: &[Event]) -> Judged {
    play.deal(&|_| true)?;
    let arrow = events.iter().find(|event| matches!(event, Event::Left | Event::Right));
    let middle = play.piece().left();
    for _ in 0..4 {
        let last = play.board.width - play.piece().width();
        play.steer(match arrow {
            Some(Event::Left) => 0,
            Some(_) => last,
            None => middle.min(last),
        })?;
        let (pile, rest) = (play.pile.clone(), play.piece().dropped(&play.pile, play.board.floor));
        let allowed = pile.with(&rest);
        if is_high(play) || !allowed.full_rows(play.board.width).is_empty() {
            break;
        }
        land(play)?;
        if play.pile != allowed {
            let added = play.pile.without(&pile);
            let fault = if !pile.without(&play.pile).is_empty() {
                "bricks of the pile moved or vanished"
            } else if added.is_empty() && pile.is_empty() {
                "a piece that landed did not stay"
            } else if added.bottom() > play.board.floor {
                "the piece sank through the floor"
            } else if added.len() < rest.len() || added.top() > rest.top() {
                "the piece sank into the pile"
            } else if added.top() < rest.top() {
                "the piece stopped before it had landed"
            } else {
                "the piece did not stay where it landed"
            };
            return Err(foul_in_pile(play, fault, FREEZING, (&rest, &pile), &allowed));
        }
    }
    Ok(())
}

/// A piece is brought down beside a stack, and then pushed and turned against it.
pub fn sides(play: &mut Play) -> Judged {
    for (toward, turn) in [(Event::Left, Event::Clockwise), (Event::Right, Event::Counterclockwise)] {
        play.deal(&|piece| piece.height() > CELL)?;
        let at =
            |play: &Play, is_left: bool| if is_left { 0 } else { play.board.width - play.piece().width() };
        for _ in 0..2 {
            play.steer(at(play, toward == Event::Left))?;
            land(play)?;
        }
        if play.pile.is_empty() {
            return Err(play.foul("a piece that landed did not stay", FREEZING));
        }
        play.steer(at(play, toward != Event::Left))?;
        for _ in 0..play.board.floor {
            let room = play.room_below();
            if room <= 1 {
                break;
            }
            play.prepare(Event::Tick, if play.survey.is_steady { room - 1 } else { 1 })?;
        }
        let pushes = std::iter::repeat_n(toward, (play.board.width / CELL) as usize);
        for event in pushes.chain([turn, toward].repeat(4)) {
            let before = play.piece();
            play.send(event, 1)?;
            let after = play.piece();
            if !play.pile.without(&play.seen).is_empty() {
                return Err(play.foul_in_step("a key moved bricks of the pile", SOLID, &before));
            }
            // Bricks that are lost through a wall are for the cases on walls.
            if play.board.gap(&before) <= 0 && after.len() < before.len()
                || play.board.is_through_a_wall(&after)
            {
                break;
            } else if after.len() < before.len() {
                let fault = if event == turn {
                    "the piece turned into the pile"
                } else {
                    "the piece moved into the pile"
                };
                return Err(play.foul_in_step(fault, SOLID, &before));
            }
        }
    }
    Ok(())
}

/// Turns and moves the piece to where it best helps to fill rows, as far as the keys allow.
fn aim(play: &mut Play, together: bool) -> Judged {
    let shape = play.piece().shape();
    let wanted = plan::place(&shape.turns(), &play.pile, play.board, together).map(|piece| piece.shape());
    if wanted.as_ref().is_some_and(|wanted| *wanted != shape) {
        play.descend(3)?;
        play.centre()?;
        for key in [[Event::Counterclockwise; 4], [Event::Clockwise; 4]].concat() {
            play.prepare(key, 1)?;
            if Some(play.piece().shape()) == wanted && play.piece().is_on_the_grid() {
                break;
            }
        }
    }
    match plan::place(&[play.piece().shape()], &play.pile, play.board, together) {
        Some(place) => play.steer(place.left()),
        None => Ok(()),
    }
}

/// Plays until two landings have cleared rows or, for `together`, until one has cleared several.
pub fn rows(play: &mut Play, together: bool) -> Judged {
    play.deal(&|_| true)?;
    let (width, mut clearings) = (play.board.width, 0);
    for played in 0..MOST_PIECES {
        if is_high(play) || play.piece().is_empty() {
            play.deal(&|_| true)?;
        }
        aim(play, together && played < MOST_PIECES * 3 / 4)?;
        let (pile, piece) = (play.pile.clone(), play.piece());
        land(play)?;
        if !play.pile.full_rows(width).is_empty() {
            // Rows may go one at a time, a tick apart.
            play.settle().and_then(|()| play.settle())?;
        }

        // Where the piece stops is for the cases on the pile, so any place in its columns will do.
        let expected = piece.dropped(&pile, play.board.floor);
        let places = (0..play.board.floor / CELL).map(|rows| piece.moved(0, rows * CELL));
        let mut rests = std::iter::once(expected.clone()).chain(places);
        let rest = rests.find(|rest| [pile.with(rest).cleared(width), pile.with(rest)].contains(&play.pile));
        let landed = pile.with(rest.as_ref().unwrap_or(&expected));
        let (full, allowed) = (landed.full_rows(width).len(), landed.cleared(width));
        let fault = match play.pile.full_rows(width).len() {
            0 if rest.is_some() => None,
            0 if full > 0 && play.pile == landed.only(|_, y| !landed.full_rows(width).contains(&y)) => {
                Some("the bricks above a deleted row did not move down")
            }
            0 if full > 0 => Some("the pile is wrong after a row was deleted"),
            0 => (play.pile.len() + 4 < pile.len()).then_some("a row with a gap was deleted"),
            left if left < full => Some("only some of the full rows were deleted"),
            _ => Some("a full row was not deleted"),
        };
        if let Some(fault) = fault {
            return Err(foul_in_pile(
                play,
                fault,
                CLEARING,
                (rest.as_ref().unwrap_or(&expected), &pile),
                &allowed,
            ));
        }
        clearings += usize::from(full > 0);
        if full > 1 || (clearings > 1 && !together) {
            return Ok(());
        }
    }
    if clearings > 0 {
        return Ok(());
    }
    let mut foul = play.foul("no row could be filled", CLEARING);
    foul.remarks.insert(
        1,
        format!("{MOST_PIECES} pieces were steered to fill one, which needs keys that work and a pile."),
    );
    Err(foul)
}

/// With no key pressed the pile reaches the top, and then and only then the game stops, stands
/// still or starts again.
pub fn game_over(play: &mut Play) -> Judged {
    play.deal(&|_| true)?;
    let floor = play.board.floor;
    let peak = |seen: &Bricks| {
        let is_taken = |row: &i32| seen.iter().any(|(_, y)| (y - row).abs() < CELL);
        (1..).map(|rows| floor - rows * CELL).take_while(is_taken).last().unwrap_or(floor)
    };
    // A game that never ends piles up bricks without limit, and gets ever slower.
    let cells = (play.board.width / CELL * (floor / CELL + 3)) as usize;
    let most_marks = cells * play.scene.marks.len().div_ceil(play.seen.len().max(1));
    let (mut fallen, mut unchanged, mut highest) = (0, 0, floor);
    while fallen < LONGEST_GAME && play.scene.marks.len() <= most_marks {
        let before = play.scene.clone();
        // On the way to the top every scene is looked at, since the last may show only a message.
        let ticks = if (1..=floor / 2).contains(&highest) { 1 } else { 10 };
        play.send(Event::Tick, ticks)?;
        fallen += ticks;
        let now = peak(&play.seen);
        unchanged = if play.scene == before { unchanged + ticks } else { 0 };
        let has_restarted = highest <= 4 * CELL && now >= floor - 2 * CELL;
        highest = highest.min(now);
        if play.scene.is_over || unchanged >= 60 || has_restarted {
            play.pile = play.seen.clone();
            // The last piece may be five rows tall, and need not be drawn.
            let is_early = highest > 5 * CELL;
            return if is_early {
                Err(play.foul("the game ended with the pile far below the top", ENDING))
            } else {
                Ok(())
            };
        }
    }
    play.pile = play.seen.clone();
    let fault = if highest <= 2 * CELL {
        "the game goes on after the pile has reached the top"
    } else {
        "the pile never reaches the top, so the game never ends"
    };
    Err(play.foul(fault, ENDING))
}
