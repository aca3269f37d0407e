//! The rule of landings: a piece freezes just where it first meets the floor or the pile.

use super::behaviours::{FREEZES, LANDS_EXACTLY, STACKS};
use super::bricks::{Bricks, CELL};
use super::case::Case;
use super::details::{Hindrance, Level};
use super::evidence::{fault_of, recoded, untried};
use super::faults::Fault;
use super::play::{Judged, Landing, Play};
use super::turns::{turn_to, working_key};
use crate::engine::referee::Violation;

/// The landings on the pile that show whether it holds at all, and those that try it in many ways.
const FEW_LANDINGS: usize = 3;
const SAMPLE: usize = 8;
const MANY_LANDINGS: usize = 48;

/// Whether the next piece might land too high to be told from the one after it.
pub fn is_high(play: &Play) -> bool {
    let piece = play.piece();
    piece.is_empty()
        || !play.pile.is_empty() && play.pile.top() - piece.height().max(piece.width()) < play.board.sky()
}

/// Lands the piece, and waits for the next.
pub fn land(play: &mut Play) -> Judged {
    if play.survey.period.is_none() {
        return Err(untried(Hindrance::NoPile));
    }
    let (pile, piece) = (play.pile.clone(), play.piece());
    match play.land()? {
        Landing::NewPiece => play.settle(),
        Landing::GameOver => {
            return Err(play.violation(Fault::EndsEarly { at_first_landing: pile.is_empty() }));
        }
        Landing::NothingCame => return Err(play.violation(Fault::NoNewPiece)),
    }
    // A floor that is a row out is one fault, and other rules are judged as if it were right.
    let is_first = pile.is_empty() && play.pile.shape() == piece.shape();
    if is_first && (play.pile.bottom() - play.board.floor).abs() == CELL {
        play.floor = play.pile.bottom();
    }
    Ok(())
}

/// What one landing showed.
pub struct Landed {
    /// Whether it was the pile that should have stopped the piece.
    is_on_pile: bool,
    violation: Option<Box<Violation>>,
}

/// Lets the piece fall from where it is, and judges the pile that it leaves. The error is for a game
/// in which no pile can form.
pub fn drop_piece(play: &mut Play) -> Judged<Landed> {
    let (pile, piece) = (play.pile.clone(), play.piece());
    let (rest, on_the_floor) =
        (piece.dropped(&pile, play.floor), piece.dropped(&Bricks::default(), play.floor));
    let (allowed, floor) = (pile.with(&rest), play.floor);
    land(play)?;
    let is_on_pile = rest != on_the_floor;
    // Full rows have their own cases, and half a brick's overlap may be taken either way.
    let is_in_doubt = !allowed.is_on_the_grid() && !pile.is_empty() || fills_a_row(play, &allowed);
    if play.pile == allowed || is_in_doubt {
        return Ok(Landed { is_on_pile: is_on_pile && !is_in_doubt, violation: None });
    }
    let ends_at = |rows: &i32| play.pile == pile.with(&rest.moved(0, rows * CELL));
    let fault = if play.pile.without(&pile).is_empty() && pile.is_empty() && rest.bottom() <= play.board.floor
    {
        return Err(play.violation_in_pile(Fault::PieceNotKept, &rest, &pile));
    } else if play.floor != floor {
        Fault::FloorMisplaced { level: if play.floor > floor { Level::Below } else { Level::Above } }
    } else if !pile.without(&play.pile).is_empty() {
        Fault::PileChanges { is_replaced: play.pile.shape() == rest.shape() }
    } else if (1..play.floor / CELL).any(|rows| ends_at(&rows)) {
        Fault::LandsLate
    } else if (-play.floor / CELL..0).any(|rows| ends_at(&rows)) {
        Fault::LandsEarly
    } else {
        Fault::FrozenElsewhere
    };
    let mut violation = play.violation_in_pile(fault, &rest, &pile);
    if is_on_pile && fault_of(&violation) == Some(&Fault::LandsLate) {
        let to_the_floor = play.pile == pile.with(&on_the_floor);
        violation = recoded(violation, Fault::PileDoesNotHold { to_the_floor });
    }
    Ok(Landed { is_on_pile, violation: Some(violation) })
}

/// Whether a row is full, or so nearly that a faulty program may take it to be.
fn fills_a_row(play: &Play, pile: &Bricks) -> bool {
    let most = (play.board.width / CELL) as usize - 1;
    pile.iter().any(|(_, row)| pile.iter().filter(|&(_, y)| y == row).count() >= most)
}

/// Drops pieces, each from where `aim` puts it, until `wanted` have met the pile.
fn judge_landings(play: &mut Play, mut wanted: usize, aim: &mut dyn FnMut(&mut Play)) -> Judged {
    let (mut on_pile, mut sunk, mut must_deal) = (0, Vec::new(), true);
    for played in 0.. {
        if on_pile >= wanted || played > 4 * wanted + SAMPLE {
            break;
        } else if must_deal || is_high(play) {
            play.deal(&|_| true)?;
        }
        let kind = play.piece().kind();
        aim(play);
        must_deal = play.piece().kind() != kind || play.board.gap(&play.piece()) < 0;
        if must_deal {
            continue;
        }
        let landed = drop_piece(play)?;
        play.hold(&[FREEZES, LANDS_EXACTLY]);
        on_pile += usize::from(landed.is_on_pile);
        match landed.violation {
            Some(violation) if matches!(fault_of(&violation), Some(Fault::PileDoesNotHold { .. })) => {
                wanted = wanted.max(SAMPLE);
                sunk.push(violation);
                must_deal = true;
            }
            violation => play.report(violation),
        }
    }
    // A pile that holds most pieces has a check that is only partly wrong.
    let is_mostly_wrong = 8 * sunk.len() >= 7 * on_pile;
    let to_the_floor = sunk
        .iter()
        .all(|violation| fault_of(violation) == Some(&Fault::PileDoesNotHold { to_the_floor: true }));
    let fault = if is_mostly_wrong { Fault::PileDoesNotHold { to_the_floor } } else { Fault::LandsLate };
    play.report(sunk.into_iter().next().map(|violation| recoded(violation, fault)));
    if on_pile == 0 {
        return Err(untried(Hindrance::NoPile));
    }
    play.hold(&[STACKS]);
    Ok(())
}

/// Pieces are stacked in one place, which the script's first arrow chooses.
pub fn stack(case: &Case, play: &mut Play) -> Judged {
    let side = case.first_arrow();
    judge_landings(play, FEW_LANDINGS, &mut |play| match side {
        Some(side) => play.steer_to(side),
        None => play.centre(),
    })
}

/// Pieces come down any way up onto a ragged pile, so that each of their bricks is at times the one that lands.
pub fn scatter(play: &mut Play) -> Judged {
    let key = working_key(play)?;
    judge_landings(play, MANY_LANDINGS, &mut |play| {
        if let Some(key) = key {
            let shape = play.piece().turns()[play.pick(4)].clone();
            turn_to(play, key, &shape);
        }
        let column = play.pick(5) as i32 + 1;
        play.steer(column * CELL);
    })
}
