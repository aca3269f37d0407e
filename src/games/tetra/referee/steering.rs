//! The rules of the falling piece: ticks, arrows, turns and walls.
//!
//! Each plays the case's script, judges only its own events, and takes what is then drawn as the truth.

use std::collections::BTreeMap;

use super::bricks::{Bricks, CELL};
use super::play::{Judged, Play};
use crate::games::tetra::rules::Event;
use crate::games::tetra::script::word;

const FALLING: &str = "Each tick moves every brick of the piece down one row.";
const MOVING: &str = "An arrow key shifts every brick of the piece one column that way.";
const TURNING: &str = "`a` turns the piece a quarter turn about its centre, and `s` turns it the other way.";
const CENTRED: &str = "A piece turns about its centre, which moves and falls along with its bricks.";
const WALLS: &str = "A move or turn is allowed only if every brick stays within the left and right edges.";
pub const TURNS_WHEN_NEW: &str = "That key does turn a piece that has only just come into view.";

/// The rows kept clear above and below a piece, so that only a wall can stop a turn.
const CLEARANCE: i32 = 4;
/// How far the middle of a piece goes in a turn about a point that is at most a cell outside it.
const FURTHEST_TURN: i32 = 4 * CELL;

fn sideways(event: Event) -> Option<i32> {
    match event {
        Event::Left => Some(-CELL),
        Event::Right => Some(CELL),
        _ => None,
    }
}

fn quarters(event: Event) -> Option<usize> {
    match event {
        Event::Clockwise => Some(1),
        Event::Counterclockwise => Some(3),
        _ => None,
    }
}

/// A script's first ticks only bring the piece into view, which dealing has done.
fn after_the_opening(events: &[Event]) -> &[Event] {
    &events[events.iter().take_while(|&&event| event == Event::Tick).count()..]
}

/// What happened to a piece, as in "the piece moved 2 columns left".
pub fn change(before: &Bricks, after: &Bricks) -> String {
    let distance = |length: i32, unit: &str, ways: [&str; 2]| {
        let plural = if length.abs() == CELL { "" } else { "s" };
        let way = ways[usize::from(length > 0)];
        (length != 0).then(|| format!("{} {unit}{plural} {way}", f64::from(length.abs()) / f64::from(CELL)))
    };
    match before.shift_to(after) {
        _ if after.is_empty() => "the piece vanished".into(),
        None => "the piece changed its shape".into(),
        Some((0, 0)) => "the piece did not move".into(),
        Some((x, y)) => {
            let parts = [distance(x, "column", ["left", "right"]), distance(y, "row", ["up", "down"])];
            format!("the piece moved {}", parts.into_iter().flatten().collect::<Vec<_>>().join(" and "))
        }
    }
}

/// Ticks unless that might land the piece.
fn pass_time(play: &mut Play) -> Judged {
    if play.room_below() > CLEARANCE + 1 { play.prepare(Event::Tick, 1) } else { Ok(()) }
}

pub fn fall(play: &mut Play, events: &[Event]) -> Judged {
    for &event in events.iter().chain(&[Event::Tick]) {
        let before = play.piece();
        if event != Event::Tick {
            play.prepare(event, 1)?;
            continue;
        } else if play.room_below() <= 1 {
            break;
        }
        play.send(event, 1)?;
        // Bricks may come into view from above.
        let after = play.piece().only(|_, y| before.top() > 0 || y >= before.top() + CELL);
        let allowed = before.moved(0, CELL);
        if after != allowed {
            return Err(play.foul_in_step(
                format!("on a tick {}", change(&before, &play.piece())),
                FALLING,
                &allowed,
            ));
        }
    }
    Ok(())
}

pub fn movement(play: &mut Play, events: &[Event]) -> Judged {
    // The piece is first taken to the middle, where no wall can excuse it.
    let columns = ((play.board.width - play.piece().width()) / 2 - play.piece().left()) / CELL;
    let arrow = if columns < 0 { Event::Left } else { Event::Right };
    let inwards = std::iter::repeat_n(arrow, columns.unsigned_abs() as usize);
    for event in inwards.chain(after_the_opening(events).iter().copied()) {
        let before = play.piece();
        match sideways(event) {
            Some(right) => {
                let allowed = before.moved(right, 0);
                let ahead = if right < 0 { allowed.left() } else { play.board.width - allowed.right() };
                play.send(event, 1)?;
                // What happens near a wall is for the cases on walls.
                let is_excused = ahead < 0 || (ahead < 2 * CELL && play.piece() == before);
                if play.piece() != allowed && !is_excused {
                    let fault = format!("on `{}` {}", word(event), change(&before, &play.piece()));
                    let mut foul = play.foul_in_step(fault, MOVING, &allowed);
                    foul.remarks.splice(1..1, try_the_other_arrow(play, event));
                    return Err(foul);
                }
            }
            None if event == Event::Tick => pass_time(play)?,
            None => play.prepare(event, 1)?,
        }
    }
    Ok(())
}

fn opposite(arrow: Event) -> Event {
    if arrow == Event::Left { Event::Right } else { Event::Left }
}

/// Which arrow is pressed first depends on the deal, so a foul tells of both.
fn try_the_other_arrow(play: &mut Play, arrow: Event) -> Option<String> {
    let before = play.piece();
    play.send(opposite(arrow), 1).ok()?;
    Some(format!("After that, on `{}` {}.", word(opposite(arrow)), change(&before, &play.piece())))
}

/// A key that seems dead may only be refused, because it would swing the piece far away.
fn turns_when_new(play: &mut Play, key: Event) -> bool {
    (0..4).any(|_| {
        let is_dealt = play.deal(&|piece| piece.width() != piece.height()).is_ok();
        let before = play.piece();
        is_dealt && play.send(key, 1).is_ok() && play.piece().shape() != before.shape()
    })
}

/// Whether a wall, the top or the floor could be in the way of a turn about some centre.
fn is_cramped(play: &Play) -> bool {
    let piece = play.piece();
    play.board.gap(&piece) < piece.height()
        || piece.top() < piece.width()
        || play.room_below() * CELL < piece.width()
}

/// Either sense and any centre will do, if the piece is the same each time that it has been
/// turned the same amount, counting `a` against `s`.
pub fn turn(play: &mut Play, events: &[Event]) -> Judged {
    play.descend(CLEARANCE)?;
    // Each way up that has been seen, less the distance that ticks and arrows have carried the piece.
    let mut poses: BTreeMap<usize, (Bricks, (i32, i32))> = BTreeMap::new();
    let (mut amount, mut carried, mut keys) = (0, (0, 0), Vec::new());
    for &event in after_the_opening(events) {
        let start = play.piece();
        match quarters(event) {
            None if event == Event::Tick => pass_time(play)?,
            None => play.prepare(event, 1)?,
            Some(_) if is_cramped(play) => play.centre().and_then(|()| play.descend(start.width() / CELL))?,
            Some(_) => {}
        }
        let before = play.piece();
        match start.shift_to(&before) {
            Some((x, y)) => carried = (carried.0 + x, carried.1 + y),
            None => poses.clear(),
        }
        let Some(quarters) = quarters(event) else { continue };
        poses.entry(amount).or_insert((before.moved(-carried.0, -carried.1), carried));

        let was_cramped = is_cramped(play);
        play.send(event, 1)?;
        let (after, turns, key) = (play.piece(), before.turns(), word(event));
        let is_turned = [&turns[1], &turns[3]].contains(&&after.shape());
        let is_cut = after.len() < before.len() && (after.top() <= 0 || play.board.gap(&after) <= 0);
        if was_cramped && (after == before || is_cut) {
            poses.clear();
            continue;
        }
        let in_place = turns[quarters].moved(before.left(), before.top());
        if !is_turned {
            let fault = match before.shift_to(&after) {
                Some(_) => format!("`{key}` did not turn the piece"),
                None if after.shape() == turns[2] => format!("`{key}` turned the piece half way round"),
                None => format!("on `{key}` {}", change(&before, &after)),
            };
            let mut foul = play.foul_in_step(fault, TURNING, &in_place);
            if after == before && turns_when_new(play, event) {
                foul.remarks.splice(1..1, [TURNS_WHEN_NEW.into(), CENTRED.into()]);
            }
            return Err(foul);
        }
        let across = (after.left() + after.right() - before.left() - before.right()) / 2;
        let down = (after.top() + after.bottom() - before.top() - before.bottom()) / 2;
        if across.abs().max(down.abs()) > FURTHEST_TURN {
            return Err(play.foul_in_step("the piece jumped away as it turned", CENTRED, &in_place));
        }

        amount = (amount + quarters) % 4;
        keys.push(event);
        let Some((pose, carried_then)) = poses.get(&amount) else { continue };
        let allowed = pose.moved(carried.0, carried.1);
        if after.shape() != allowed.shape() {
            let has_both = keys.iter().any(|&other| other != event);
            let fault = if has_both {
                "`a` and `s` turn the piece the same way"
            } else {
                "four turns do not bring the piece back"
            };
            return Err(play.foul_in_step(fault, TURNING, &allowed));
        } else if after != allowed && was_cramped {
            // It may have been pushed clear of the wall.
            poses.clear();
        } else if after != allowed {
            let fault = if *carried_then == carried && keys.iter().any(|&other| other != event) {
                "`a` and `s` do not undo each other"
            } else {
                "the piece drifts as it turns"
            };
            return Err(play.foul_in_step(fault, CENTRED, &allowed));
        }
    }
    Ok(())
}

pub fn walls(play: &mut Play, events: &[Event]) -> Judged {
    play.descend(CLEARANCE - 1)?;
    let (board, mut has_met_a_wall) = (play.board, false);
    let mut refused = None;
    for &event in after_the_opening(events) {
        // A key that has changed nothing would change nothing again.
        if refused == Some(event) {
            continue;
        } else if event == Event::Tick {
            refused = None;
            pass_time(play)?;
            continue;
        }
        let before = play.piece();
        let is_at_a_wall = board.gap(&before) < CELL + board.slack;
        if is_at_a_wall { play.send(event, 1) } else { play.prepare(event, 1) }?;
        let after = play.piece();
        refused = (after == before).then_some(event);
        has_met_a_wall |= is_at_a_wall || board.gap(&after) < CELL + board.slack;

        let side = if before.left() < board.width - before.right() { "left" } else { "right" };
        let is_cut = after.len() < before.len()
            && board.gap(&before) < before.height().max(CELL)
            && (after.is_empty() || after.top() > 0);
        if board.is_through_a_wall(&after) || is_cut {
            let verb = if quarters(event).is_some() { "turned" } else { "moved" };
            return Err(play.foul_in_step(
                format!("the piece {verb} through the {side} wall"),
                WALLS,
                &before,
            ));
        }
        let Some(right) = sideways(event) else { continue };
        let allowed = before.moved(right, 0);
        let ahead = if right < 0 { allowed.left() } else { board.width - allowed.right() };
        if after == before && (board.slack..2 * CELL).contains(&ahead) && has_arrow(play, event)? {
            let rule = "A piece can be moved until one of its bricks touches the edge of the grid.";
            return Err(play.foul_in_step(
                format!("the piece stops short of the {} wall", word(event)),
                rule,
                &allowed,
            ));
        } else if ahead < 0 && before.shift_to(&after).is_none_or(|(x, _)| x.abs() > 2 * CELL) {
            return Err(play.foul_in_step(
                format!("at the {side} wall {}", change(&before, &after)),
                WALLS,
                &before,
            ));
        }
    }
    if has_met_a_wall
        && after_the_opening(events).iter().any(|&event| sideways(event).is_some())
        && !can_move(play)?
    {
        has_met_a_wall = false;
    }
    if has_met_a_wall {
        Ok(())
    } else {
        Err(play.foul("the arrow keys never brought the piece to a wall", MOVING))
    }
}

/// Whether this arrow moves the piece back, after the other has moved it away.
fn has_arrow(play: &mut Play, arrow: Event) -> Judged<bool> {
    let start = play.piece();
    play.prepare(opposite(arrow), 1)?;
    let has_left = play.piece() != start;
    play.prepare(arrow, 1)?;
    let is_back = has_left && play.piece() == start;
    if is_back {
        play.prepare(arrow, 1)?;
    }
    Ok(is_back)
}

/// A piece that starts at a wall and cannot move has not been held by it.
fn can_move(play: &mut Play) -> Judged<bool> {
    let start = play.piece();
    for arrow in [Event::Left, Event::Right] {
        play.prepare(arrow, 1)?;
        if play.piece() != start {
            return Ok(true);
        }
    }
    Ok(false)
}
