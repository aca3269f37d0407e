//! The rule of the clock: each tick moves the piece down a row, as far as the floor.

use super::behaviours::{FALLS, ONE_ROW, TO_THE_FLOOR};
use super::bricks::CELL;
use super::case::Case;
use super::details::Change;
use super::evidence::charged;
use super::faults::Fault;
use super::play::{Judged, Play};
use crate::games::tetra::rules::{Event, Mode};

pub fn fall(case: &Case, play: &mut Play) -> Judged {
    play.deal(&|piece| piece.is_one_of(&case.letters))?;
    let ticks = std::iter::repeat_n((Event::Tick, false), (play.floor / CELL) as usize);
    // The rows that the last tick took it down.
    let mut stride = 0;
    for (event, is_scripted) in case.events.iter().map(|&event| (event, true)).chain(ticks) {
        let (before, room) = (play.piece(), play.room_below());
        if event != Event::Tick {
            // Keys have their own cases, so one that harms the piece or takes it to a wall is taken back.
            let moment = play.moment();
            let _ = play.press(event, true);
            let after = play.piece();
            if after.kind() != before.kind() || play.board.gap(&after) <= 0 || play.room_below() < 2 {
                play.return_to(&moment)?;
            }
            continue;
        }
        // A landing has its own cases, and a piece may land as soon as it touches.
        let is_last = room <= stride.max(1);
        if room == 0 || (is_last && (case.mode == Mode::Full || stride > 1)) {
            break;
        }
        match play.press(event, is_scripted) {
            Err(_) if is_last => break,
            Err(trouble) => return Err(charged(trouble, &[if stride == 0 { FALLS } else { ONE_ROW }])),
            Ok(()) => {}
        }
        // Bricks may come into view from above.
        let after = play.piece().only(|_, y| before.top() > 0 || y >= before.top() + CELL);
        let allowed = before.moved(0, CELL);
        if after == allowed {
            stride = 1;
            play.hold(&[FALLS, ONE_ROW]);
            continue;
        }
        let change = Change::between(&before, &play.piece());
        let has_landed = change == Change::NONE || play.scene.is_over || after.top() < before.top();
        if has_landed && (stride > 0 || play.survey.period.is_some() && before.top() >= play.board.sky()) {
            let is_in_doubt = is_last && (change != Change::NONE || play.board.is_in_doubt);
            if case.mode == Mode::Full || is_in_doubt || play.board.gap(&before) <= 0 && !is_last {
                break;
            }
            return Err(play.violation_in_step(Fault::StopsAboveFloor, &allowed));
        } else if is_last {
            break;
        }
        let down = (play.piece().bottom() - before.bottom()).max(0);
        if down == 0 && stride == 0 && play.survey.period.is_none() {
            return Err(play.violation_in_step(Fault::DoesNotFall { change }, &allowed));
        }
        stride = (down / CELL).max(1);
        play.hold(&[FALLS]);
        play.report([play.violation_in_step(Fault::FallsOddly { change }, &allowed)]);
    }
    play.hold(&[TO_THE_FLOOR]);
    Ok(())
}
