//! The rule of the arrows, in open space: each shifts the piece one column its own way.

use super::behaviours::{ARROW_DIRECTION, ONE_COLUMN};
use super::bricks::CELL;
use super::case::Case;
use super::details::{Change, Hindrance, Keys, Side};
use super::evidence::{charged, recoded, untried};
use super::faults::Fault;
use super::play::{Judged, Play};
use crate::engine::referee::Violation;
use crate::games::tetra::rules::Event;

/// Nearer to a wall than this, a refusal is for the cases on walls.
const OPEN_SPACE: i32 = 2 * CELL;

/// What one press of an arrow did.
pub struct Trial {
    pub key: Side,
    /// `None` if it met trouble, or if a wall may be why nothing happened.
    pub change: Option<Change>,
    /// The trouble, or the evidence for any fault in the change.
    evidence: Option<Box<Violation>>,
}

/// Tries each arrow from the middle of the board, or from as near to it as the piece will go.
pub fn try_arrows(play: &mut Play) -> Judged<Vec<Trial>> {
    play.centre();
    let (middle, before) = (play.moment(), play.piece());
    let mut trials = Vec::new();
    for key in Side::BOTH {
        let allowed = before.moved(key.step(), 0);
        trials.push(match play.press(key.arrow(), false) {
            Err(trouble) => Trial { key, change: None, evidence: Some(trouble) },
            Ok(()) if play.piece() == before && play.board.gap_at(key, &before) < OPEN_SPACE => {
                Trial { key, change: None, evidence: None }
            }
            Ok(()) => {
                let change = Change::between(&before, &play.piece());
                let evidence = play.violation_in_step(Fault::MovesOddly { change }, &allowed);
                Trial { key, change: Some(change), evidence: Some(evidence) }
            }
        });
        play.return_to(&middle)?;
    }
    Ok(trials)
}

/// A piece that starts in the open shows what both arrows do, even if one of them cannot bring it there.
pub fn deal_in_the_open(play: &mut Play, letters: &str) -> Judged {
    let board = play.board;
    play.deal(&|piece| piece.is_one_of(letters) && board.gap(piece) >= OPEN_SPACE + CELL)
}

pub fn movement(case: &Case, play: &mut Play) -> Judged {
    deal_in_the_open(play, &case.letters)?;
    let trials = try_arrows(play)?;
    let is_dead = |trial: &Trial| trial.change == Some(Change::NONE);
    let is_reversed = |trial: &Trial| trial.change.and_then(Change::side) == Some(trial.key.other());
    let (are_dead, are_reversed) = (trials.iter().all(is_dead), trials.iter().all(is_reversed));
    for trial in trials {
        let own = Keys::of(trial.key.arrow());
        let keys = |are_both: bool| if are_both { Keys::Arrows } else { own };
        let (is_dead, is_reversed) = (is_dead(&trial), is_reversed(&trial));
        let violation = match (trial.change, trial.evidence) {
            (_, None) => Some(untried(Hindrance::Arrows)),
            (None, Some(trouble)) => Some(charged(trouble, own.behaviours())),
            (Some(change), Some(evidence)) => {
                play.hold(own.behaviours());
                if !is_dead {
                    play.hold(&[ARROW_DIRECTION, ONE_COLUMN]);
                }
                if is_dead {
                    Some(recoded(evidence, Fault::DoesNotMove { keys: keys(are_dead) }))
                } else if is_reversed {
                    Some(recoded(evidence, Fault::MovesWrongWay { keys: keys(are_reversed) }))
                } else if change.side().is_none() {
                    Some(charged(evidence, own.behaviours()))
                } else {
                    (change != Change::Moved { right: trial.key.step(), down: 0 }).then_some(evidence)
                }
            }
        };
        play.report(violation);
    }
    if play.violations.is_empty() { follow_script(play, case.keys()) } else { Ok(()) }
}

fn follow_script(play: &mut Play, events: &[Event]) -> Judged {
    for &event in events {
        let before = play.piece();
        let Some(side) = Side::of(event) else {
            let _ = play.press(event, true);
            if play.piece().kind() != before.kind() || play.room_below() < 2 {
                break;
            }
            continue;
        };
        let allowed = before.moved(side.step(), 0);
        if play.board.gap(&before).min(play.board.gap(&allowed)) < CELL + play.board.slack {
            continue;
        }
        play.press(event, true).map_err(|trouble| charged(trouble, &[ONE_COLUMN]))?;
        let change = Change::between(&before, &play.piece());
        if change == Change::NONE && play.board.gap(&allowed) < OPEN_SPACE {
            break;
        } else if play.piece() != allowed {
            return Err(play.violation_in_step(Fault::MovesOddly { change }, &allowed));
        }
    }
    Ok(())
}
