//! The rule of turns, in open space: `a` and `s` are opposite quarter turns, in either sense, about
//! any centre that goes along with the piece.

use super::behaviours::{A_TURNS, EVERY_SHAPE, IN_PLACE, OPPOSITE_TURNS, S_TURNS, TURN};
use super::bricks::{Bricks, CELL};
use super::case::{ALL_SHAPES, Case};
use super::centres::{self, Findings, is_far};
use super::details::{Hindrance, Keys};
use super::evidence::{BoxedViolation, charged, fault_of, recoded, untried};
use super::faults::Fault;
use super::play::{Judged, Play};
use super::turns::{CLEARANCE, TURN_KEYS};
use crate::games::tetra::rules::Event;

/// These look different each way up, so they show the most.
const TELLING: &str = "LJT";

/// What four presses of one key did.
enum Circle {
    /// The piece before the first press and after each. The violation is for an end in the wrong place.
    Turned(Vec<Bricks>, Option<BoxedViolation>),
    /// It is no quarter turn.
    Broken(BoxedViolation),
    /// It was refused or went far away, either of which a distant centre would explain.
    Astray(BoxedViolation),
}

fn circle(play: &mut Play, key: Event) -> Circle {
    let (mut poses, keys) = (vec![play.piece()], Keys::of(key));
    for _ in 0..4 {
        let before = play.piece();
        if let Err(trouble) = play.send(key, 1) {
            return Circle::Broken(charged(trouble, &[keys.behaviours(), &[OPPOSITE_TURNS]].concat()));
        }
        let after = play.piece();
        let is_cut = after.len() < before.len()
            && (after.is_empty() || after.top() <= 0 || play.board.gap(&after) <= 0);
        if before.turns_into(&after) && !is_far(&before, &after) {
            poses.push(after);
        } else if before.turns_into(&after) || is_cut {
            return Circle::Astray(play.violation_after(Fault::CentreFarAway));
        } else if after == before && poses.len() > 1 {
            return Circle::Astray(play.violation_after(Fault::NoFullCircle));
        } else if after == before {
            return Circle::Astray(play.violation_after(Fault::DoesNotTurn { keys }));
        } else if after.shape() == before.shape() {
            return Circle::Broken(play.violation_after(Fault::DoesNotTurn { keys }));
        } else if after.shape() == before.turns()[2] {
            return Circle::Broken(play.violation_after(Fault::TurnsHalfWay { keys }));
        } else {
            return Circle::Broken(play.violation_after(Fault::TurnBreaksPiece { keys }));
        }
    }
    let goes_round = poses[4] == poses[0] && poses[2].shape() == poses[0].turns()[2];
    let violation = (!goes_round).then(|| play.violation_in_step(Fault::NoFullCircle, &poses[0]));
    Circle::Turned(poses, violation)
}

/// Judges all the behaviours on the piece that is in view, and then the script if they are right.
fn examine(play: &mut Play, script: &[Event]) -> Judged<Findings> {
    let kind = play.piece().kind();
    play.descend(CLEARANCE);
    play.centre();
    let (open, mut found, mut turned) = (play.moment(), Findings::default(), Vec::new());
    for (key, behaviour) in TURN_KEYS.into_iter().zip([A_TURNS, S_TURNS]) {
        match circle(play, key) {
            Circle::Turned(poses, violation) => {
                found.held.extend([behaviour, IN_PLACE]);
                turned.push((key, poses, violation.is_none()));
                found.violations.extend(violation);
            }
            Circle::Broken(violation) => found.violations.push(violation),
            Circle::Astray(violation) => found.add(centres::explain(play, key, &kind, violation)?),
        }
        play.return_to(&open)?;
    }
    if let [(a, by_a, a_returns), (s, by_s, s_returns)] = &turned[..] {
        found.held.push(OPPOSITE_TURNS);
        play.prepare(*a, 1);
        play.prepare(*s, 1);
        if by_s[1].shape() == by_a[1].shape() && by_a[1].shape() != by_a[1].turns()[2] {
            found.violations.push(play.violation_in_step(Fault::TurnsOneWay, &by_a[0]));
        } else if play.piece() != by_a[0] && *a_returns && *s_returns {
            found.violations.push(play.violation_in_step(Fault::TurnsDoNotUndo, &by_a[0]));
        }
    }
    if let Some((key, poses, returns)) = turned.first() {
        centres::follow(play, &open, *key, &poses[1], *returns, &mut found)?;
        // A centre that has been left behind swings the piece to a wall, where nothing can be told.
        if found.violations.is_empty() && !found.has_tried_the_centre() && kind.width() != kind.height() {
            found.add(centres::follow_new_pieces(play, *key, &kind)?);
        }
        if found.violations.is_empty() && turned.len() == 2 && !script.is_empty() {
            play.return_to(&open)?;
            found.violations.extend(follow_script(play, poses, script));
        }
    }
    join_keys(&mut found.violations);
    Ok(found)
}

/// `poses` are those that `a` gives from where the piece is now.
fn follow_script(play: &mut Play, poses: &[Bricks], script: &[Event]) -> Option<BoxedViolation> {
    let (mut pose, mut by) = (0, None);
    for &event in script {
        let before = play.piece();
        let (right, down) = poses[pose].shift_to(&before)?;
        let next = match event {
            Event::Counterclockwise => (pose + 1) % 4,
            Event::Clockwise => (pose + 3) % 4,
            _ => pose,
        };
        let allowed = poses[next].moved(right, down);
        // The walls and the floor have their own cases.
        let is_cramped = |piece| play.board.gap(piece) < 2 * CELL + play.board.slack;
        if is_cramped(&before) || is_cramped(&allowed) || play.room_below() <= CLEARANCE {
            return None;
        }
        play.press(event, true).ok()?;
        if next == pose {
            by = Some(Keys::pair_of(event));
        } else if play.piece() != allowed {
            let fault = by.map_or(Fault::TurnsDoNotUndo, |by| Fault::CentreSlips { by });
            return Some(play.violation_in_step(fault, &allowed));
        }
        pose = next;
    }
    None
}

/// A fault that both keys have is one fault.
fn join_keys(violations: &mut Vec<BoxedViolation>) {
    let [first, second] = &violations[..] else { return };
    let keys = Keys::Turns;
    let joined = match (fault_of(first), fault_of(second)) {
        (Some(Fault::DoesNotTurn { .. }), Some(Fault::DoesNotTurn { .. })) => Fault::DoesNotTurn { keys },
        (Some(Fault::TurnsHalfWay { .. }), Some(Fault::TurnsHalfWay { .. })) => Fault::TurnsHalfWay { keys },
        (Some(Fault::TurnBreaksPiece { .. }), Some(Fault::TurnBreaksPiece { .. })) => {
            Fault::TurnBreaksPiece { keys }
        }
        _ => return,
    };
    *violations = vec![recoded(first.clone(), joined)];
}

/// What is found on each of these shapes.
fn examine_each(play: &mut Play, letters: &str, script: &[Event]) -> Judged<Vec<(Option<char>, Findings)>> {
    let mut all = Vec::new();
    play.each_shape(letters, |play| {
        all.push((play.piece().letter(), examine(play, script)?));
        Ok(())
    })?;
    Ok(all)
}

/// Judges an L, J or T. A fault counts against its own behaviours only if all three have one.
/// True if they do not, so that any fault is one of single shapes.
fn judge_in_general(play: &mut Play, script: &[Event]) -> Judged<bool> {
    play.deal(&|piece| piece.is_one_of(TELLING))?;
    let mut found = examine(play, script)?;
    if let Some(violation) = centres::compare_columns(play)?
        && !found.has(|fault| matches!(fault, Fault::CentreLeftBehind { by } if *by != Keys::Tick))
    {
        // A distant centre accounts for these.
        found.violations.retain(|other| {
            use Fault::{CentreFarAway, DoesNotTurn, NoFullCircle};
            !matches!(fault_of(other), Some(CentreFarAway | NoFullCircle | DoesNotTurn { keys: Keys::Turns }))
        });
        found.violations.push(violation);
    } else if !found.violations.is_empty() {
        // A turn that mirrors the piece passes for a quarter turn on a T.
        let breaks = |found: &Findings| found.has(|fault| matches!(fault, Fault::TurnBreaksPiece { .. }));
        let others = examine_each(play, TELLING, script)?.into_iter().map(|(_, other)| other);
        let telling = others.filter(|other| other.is_sound() || breaks(other)).max_by_key(Findings::is_sound);
        found = telling.unwrap_or(found);
    }
    let is_sound = found.is_sound();
    play.hold(&found.held);
    if !is_sound && found.violations.is_empty() {
        return Err(untried(Hindrance::Turns));
    }
    play.report(found.violations);
    Ok(is_sound)
}

fn judge_shapes(play: &mut Play, letters: &str, script: &[Event]) -> Judged {
    for (letter, found) in examine_each(play, letters, script)? {
        let (Some(letter), Some(violation)) = (letter, found.violations.into_iter().next()) else { continue };
        play.report([match fault_of(&violation).cloned() {
            Some(fault) => recoded(violation, Fault::ShapeTurnsWrongly { letter, fault: fault.into() }),
            None => charged(violation, &[EVERY_SHAPE]),
        }]);
    }
    play.hold(TURN);
    Ok(())
}

pub fn turn(case: &Case, play: &mut Play) -> Judged {
    if judge_in_general(play, case.keys())? && case.letters != ALL_SHAPES {
        judge_shapes(play, &case.letters, case.keys())?;
    }
    Ok(())
}

pub fn every_shape(play: &mut Play) -> Judged {
    if judge_in_general(play, &[])? { judge_shapes(play, ALL_SHAPES, &[]) } else { Ok(()) }
}
