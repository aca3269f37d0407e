//! The rules of new pieces: their shapes, where they start, and what follows a landing.

use std::collections::{BTreeMap, BTreeSet};

use super::behaviours::{AFTER_A_LANDING, ALWAYS_DEALS, BETWEEN_WALLS};
use super::bricks::CELL;
use super::case::ALL_SHAPES;
use super::details::Hindrance;
use super::evidence::{charged, remarked, untried};
use super::faults::Fault;
use super::play::{Judged, Landing, Play};
use crate::engine::referee::Violation;
use crate::games::tetra::rules::{Event, Mode};

/// A shape that is one of twelve is missed in this many pieces less than once in 10^9 times.
const SHAPE_DEALS: usize = 240;
/// A piece that starts outside once in 50 times escapes this many less than once in 100 times.
const SPAWN_DEALS: usize = 240;
/// Were the column random, this many pieces would keep to one for each shape less than once in 10^9 times.
const COLUMN_DEALS: usize = 40;
const LANDINGS: usize = 12;
/// The most rows that may be clear above a new piece.
const HEADROOM: i32 = 3;

/// Shows `look` new pieces until it has seen enough, and says whether it has. They are the
/// first pieces of games, and then second ones if those do not vary or `must_land`.
fn browse(
    play: &mut Play,
    deals: usize,
    must_land: bool,
    mut look: impl FnMut(&mut Play) -> bool,
) -> Judged<bool> {
    for _ in 0..if play.survey.is_varied { deals } else { deals / 8 } {
        play.start()?;
        if play.piece().letter().is_none() || play.board.gap(&play.piece()) < 0 {
            play.descend(1);
        }
        if look(play) {
            return Ok(true);
        }
    }
    let mut failures = 0;
    for _ in 0..if must_land || !play.survey.is_varied { deals } else { 0 } {
        // What goes wrong at a landing has its own case.
        if !play.second_piece().unwrap_or(false) {
            failures += 1;
            if failures == 3 {
                break;
            }
        } else if look(play) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A fault that many games show together, and no one step.
pub fn violation_in_all(play: &Play, fault: Fault, remark: String) -> Box<Violation> {
    let remarks = play.violation(fault.clone()).remarks;
    remarked(Box::new(Violation { remarks, ..Violation::new(fault) }), remark)
}

/// Each of these shapes comes, sooner or later. Others may come too.
pub fn shapes(play: &mut Play, wanted: &str) -> Judged {
    let (mut seen, mut odd, mut count) = (BTreeSet::new(), None, 0);
    let all_came = browse(play, SHAPE_DEALS, false, |play| {
        let piece = play.piece();
        count += 1;
        match piece.letter() {
            Some(letter) => _ = seen.insert(letter),
            None if piece.is_empty() || play.board.gap(&piece) <= 0 => {}
            None => _ = odd.get_or_insert_with(|| play.board.frame(&piece, &play.pile)),
        }
        wanted.chars().all(|letter| seen.contains(&letter))
    })?;
    if all_came {
        return Ok(());
    }
    let missing = ALL_SHAPES.chars().filter(|letter| !seen.contains(letter)).collect();
    let mut remark = format!("playmark looked at {count} new pieces.");
    if odd.is_some() {
        remark += " The one below is none of the seven shapes.";
    }
    let mut violation =
        violation_in_all(play, Fault::ShapesMissing { missing, has_odd_shape: odd.is_some() }, remark);
    violation.drawn = odd;
    Err(violation)
}

fn sticks_out(play: &mut Play, mode: Mode) -> Option<Box<Violation>> {
    let piece = play.piece();
    // A program that draws only the cells of its grid shows too few bricks instead.
    let may_be_cut = mode == Mode::Piece
        && (1..4).contains(&piece.len())
        && piece.top() > 0
        && play.board.gap(&piece) <= 0;
    if !may_be_cut && !play.board.is_through_a_wall(&piece) {
        return None;
    }
    let violation = play.violation(Fault::StartsThroughWall);
    if play.board.gap(&piece) == 0 {
        // A piece that just has too few bricks is the same away from the wall.
        play.steer(piece.left() - play.board.nearer_wall(&piece).step());
        if piece.shift_to(&play.piece()).is_some_and(|(right, _)| right != 0) {
            return None;
        }
    }
    Some(violation)
}

fn report_bad_deal(play: &mut Play, behaviour: &str) {
    let remark = "This happens only with some of the random numbers, so playmark dealt again and went on.";
    let violation = play.bad_deal.take().map(|violation| remarked(charged(violation, &[behaviour]), remark));
    play.report(violation);
}

/// New pieces are between the walls, and making one never fails.
pub fn spawn(play: &mut Play, mode: Mode) -> Judged {
    let (mut has_shown, mut outside, mut count) = (false, None, 0);
    browse(play, SPAWN_DEALS, false, |play| {
        has_shown |= !play.piece().is_empty();
        outside = outside.take().or_else(|| sticks_out(play, mode));
        count += 1;
        // Each deal that hangs costs time, and so does each landing.
        count >= SPAWN_DEALS / 3 && (play.bad_deal.is_some() || !play.survey.is_varied)
    })?;
    play.report(outside);
    report_bad_deal(play, ALWAYS_DEALS);
    if !has_shown {
        return Err(untried(Hindrance::NoPiece));
    }
    play.hold(&[BETWEEN_WALLS, ALWAYS_DEALS]);
    Ok(())
}

/// Some shape starts in more than one column.
pub fn column(play: &mut Play) -> Judged {
    let (mut columns, mut count) = (BTreeMap::new(), 0);
    let varies = browse(play, COLUMN_DEALS, true, |play| {
        let piece = play.piece();
        count += 1;
        *columns.entry(piece.shape()).or_insert(piece.left()) != piece.left()
    })?;
    if varies {
        return Ok(());
    } else if count < COLUMN_DEALS && !play.survey.is_own {
        return Err(untried(Hindrance::UnknownStart));
    }
    Err(violation_in_all(play, Fault::StartsInOneColumn, format!("playmark looked at {count} new pieces.")))
}

/// The first piece is random. Only the student's own way of starting can show that it is not.
pub fn first_piece(play: &mut Play) -> Judged {
    match play.survey.own_start_varies {
        Some(true) => Ok(()),
        None if play.survey.is_varied => Ok(()),
        None => Err(untried(Hindrance::UnknownStart)),
        Some(false) => {
            let remark = "playmark started the game several times, in the way that your file does.";
            Err(remarked(Box::new(Violation::new(Fault::FirstPieceFixed)), remark))
        }
    }
}

/// A piece starts at the top, or above it.
pub fn top(play: &mut Play) -> Judged {
    let is_low = |play: &Play| play.piece().top() > HEADROOM * CELL;
    for _ in 0..10 {
        play.start()?;
        if !is_low(play) {
            continue;
        }
        let violation = play.violation(Fault::StartsLow);
        // The first world may be one that was made for a test, so the second piece decides.
        let has_second =
            !play.survey.is_varied && play.land().is_ok_and(|landing| landing == Landing::NewPiece);
        if has_second && !is_low(play) {
            continue;
        }
        let is_ours = !has_second && !play.survey.is_varied && !play.survey.is_own;
        return Err(if is_ours { untried(Hindrance::UnknownStart) } else { violation });
    }
    Ok(())
}

/// The game survives a landing, and any piece that follows is between the walls.
pub fn respawn(play: &mut Play, mode: Mode) -> Judged {
    for _ in 0..LANDINGS {
        if play.second_piece().map_err(|trouble| charged(trouble, &[AFTER_A_LANDING]))? {
            let violation = sticks_out(play, mode);
            play.report(violation);
        } else if mode == Mode::Piece {
            break;
        } else if play.survey.period.is_none() {
            return Err(untried(Hindrance::NoPiece));
        } else if play.scene.is_over {
            return Err(play.violation(Fault::EndsEarly { at_first_landing: true }));
        } else {
            return Err(play.violation(Fault::NoNewPiece));
        }
    }
    // Trouble that first pieces have too is paid for once, by the cases on those.
    let Some(after_a_landing) = play.bad_deal.take() else {
        if !play.violations.is_empty() && play.survey.is_varied && starts_inside(play, mode)? {
            play.violations
                .iter_mut()
                .for_each(|found| *found = *charged(found.clone().into(), &[AFTER_A_LANDING]));
        }
        play.hold(&[AFTER_A_LANDING]);
        return Ok(());
    };
    for _ in 0..SPAWN_DEALS / 3 {
        if play.bad_deal.is_none() {
            play.start()?;
        }
    }
    let behaviour =
        if play.bad_deal.is_some() || !play.survey.is_varied { ALWAYS_DEALS } else { AFTER_A_LANDING };
    play.bad_deal = Some(after_a_landing);
    report_bad_deal(play, behaviour);
    play.hold(&[AFTER_A_LANDING]);
    Ok(())
}

/// Whether the first pieces of games are all between the walls.
fn starts_inside(play: &mut Play, mode: Mode) -> Judged<bool> {
    Ok(!browse(play, SPAWN_DEALS, false, |play| sticks_out(play, mode).is_some())?)
}

/// A piece that reaches the floor may stay there, end the game or be replaced, but not be lost.
pub fn landing(play: &mut Play) -> Judged {
    play.deal(&|_| true)?;
    let is_lost =
        play.land()? == Landing::NothingCame && play.seen.iter().all(|(_, y)| y >= play.board.floor);
    if is_lost { Err(play.violation(Fault::LostThroughFloor)) } else { Ok(()) }
}

/// Where any outcome is fair, the script must still be played without an error.
pub fn survives(play: &mut Play, events: &[Event]) -> Judged {
    play.start()?;
    events.iter().try_for_each(|&event| play.press(event, true))
}
