//! Whether the centre of a piece goes along with its bricks. The same turn is made twice from one
//! point of a game, once with a move or a tick before it.

use super::behaviours::{A_TURNS, CENTRE_FALLS, CENTRE_MOVES, S_TURNS};
use super::bricks::{Bricks, CELL};
use super::details::{Keys, Side};
use super::evidence::{BoxedViolation, fault_of};
use super::faults::Fault;
use super::play::{Judged, Moment, Play};
use super::turns::{CLEARANCE, TURN_KEYS};
use crate::games::tetra::rules::Event;

/// How far the middle of a piece goes in a turn about a point that is at most a cell outside it.
const FURTHEST_TURN: i32 = 4 * CELL;
/// The new pieces on which a key is tried before it is said to do nothing.
const FRESH_PIECES: i32 = 6;
/// The new pieces among which two of one shape are looked for, and the pairs after which their column
/// is taken not to vary.
const COMPARED_PIECES: usize = 24;
const ENOUGH_ALIKE: usize = 4;

/// What the turns of one piece showed.
#[derive(Default)]
pub struct Findings {
    pub violations: Vec<BoxedViolation>,
    pub held: Vec<&'static str>,
}

impl Findings {
    pub fn is_sound(&self) -> bool {
        self.violations.is_empty() && self.held.contains(&A_TURNS) && self.held.contains(&S_TURNS)
    }

    pub fn has_tried_the_centre(&self) -> bool {
        self.held.contains(&CENTRE_MOVES) && self.held.contains(&CENTRE_FALLS)
    }

    pub fn has(&self, is_it: impl Fn(&Fault) -> bool) -> bool {
        self.violations.iter().filter_map(|violation| fault_of(violation)).any(is_it)
    }

    pub fn add(&mut self, other: Self) {
        self.violations.extend(other.violations);
        self.held.extend(other.held);
    }
}

pub fn is_far(before: &Bricks, after: &Bricks) -> bool {
    let across = (after.left() + after.right() - before.left() - before.right()) / 2;
    let down = (after.top() + after.bottom() - before.top() - before.bottom()) / 2;
    across.abs().max(down.abs()) > FURTHEST_TURN
}

/// From `base`, the key gives `turned`. Unless `is_strict`, only a centre that stays just where it
/// was is a fault, as other faults may be moving it too.
pub fn follow(
    play: &mut Play,
    base: &Moment,
    key: Event,
    turned: &Bricks,
    is_strict: bool,
    found: &mut Findings,
) -> Judged {
    let mut stayed = Vec::new();
    for side in [Some(Side::Left), Some(Side::Right), None] {
        play.return_to(base)?;
        let start = play.piece();
        match side {
            Some(side) => play.steer(start.left() + side.step()),
            None => play.prepare(Event::Tick, 1),
        }
        let before = play.piece();
        let Some((right, down)) = start.shift_to(&before).filter(|&shift| shift != (0, 0)) else { continue };
        let (allowed, by) =
            (turned.moved(right, down), side.map_or(Keys::Tick, |side| Keys::of(side.arrow())));
        play.prepare(key, 1);
        let after = play.piece();
        if after != allowed && (after == before || play.board.gap(&allowed) < CELL + play.board.slack) {
            continue;
        }
        found.held.push(if side.is_some() { CENTRE_MOVES } else { CENTRE_FALLS });
        if after == allowed {
            continue;
        } else if after == turned.moved(-down, right) || after == turned.moved(down, -right) {
            stayed.push(play.violation_in_step(Fault::CentreLeftBehind { by }, &allowed));
        } else if is_strict {
            found.violations.push(play.violation_in_step(Fault::CentreSlips { by }, &allowed));
        }
    }
    // A centre that slips may happen to end where it was.
    if !found.has(|fault| matches!(fault, Fault::CentreSlips { .. })) {
        found.violations.extend(stayed);
    }
    Ok(())
}

/// Tries the key on pieces of this `kind` that have hardly moved, whose centres cannot yet have been
/// left far behind. The key's own behaviour holds if it turned any of them.
pub fn follow_new_pieces(play: &mut Play, key: Event, kind: &Bricks) -> Judged<Findings> {
    let (board, mut found) = (play.board, Findings::default());
    for attempt in 0..FRESH_PIECES {
        play.deal(&|piece| piece.kind() == *kind && board.gap(piece) >= 2 * CELL)?;
        play.descend(1 + attempt / 2);
        let (base, before) = (play.moment(), play.piece());
        play.prepare(key, 1);
        let after = play.piece();
        if after == before || !before.turns_into(&after) {
            continue;
        }
        found.held.extend(Keys::of(key).behaviours());
        follow(play, &base, key, &after, false, &mut found)?;
        if found.has_tried_the_centre() {
            break;
        }
    }
    Ok(found)
}

/// Looks into a turn that was refused in the open, or that went far away.
pub fn explain(play: &mut Play, key: Event, kind: &Bricks, violation: BoxedViolation) -> Judged<Findings> {
    // A wide swing may meet a wall, and a piece that never falls may meet a ceiling.
    let (board, last) = (play.board, play.piece());
    let was_cramped = board.gap(&last) < last.height().max(CELL) + board.slack || last.top() < last.width();
    let mut found = follow_new_pieces(play, key, kind)?;
    let is_known = match fault_of(&violation) {
        Some(Fault::DoesNotTurn { .. }) => found.held.is_empty(),
        Some(Fault::NoFullCircle) => !was_cramped && kind.width().max(kind.height()) < 4 * CELL,
        _ => play.survey.period.is_some(),
    };
    if found.violations.is_empty() && is_known {
        found.violations.push(violation);
    }
    Ok(found)
}

/// Turns pieces of one shape where they were dealt, in different columns. If they have the same
/// centre, the turn shifts them differently, by just the distance between them.
pub fn compare_columns(play: &mut Play) -> Judged<Option<BoxedViolation>> {
    let mut turned: Vec<(Bricks, Bricks)> = Vec::new();
    let mut alike = 0;
    for attempt in 0..COMPARED_PIECES {
        let has_more = play.next_deal(attempt, &|_| true)?;
        play.descend(CLEARANCE - 1);
        let (before, is_usable) = (play.piece(), play.has_usable_piece());
        play.prepare(TURN_KEYS[0], 1);
        let after = play.piece();
        if is_usable && after != before && before.turns_into(&after) && play.board.gap(&after) > 0 {
            for (earlier, its_turn) in &turned {
                let Some((right, 0)) = earlier.shift_to(&before) else { continue };
                let allowed = its_turn.moved(right, 0);
                if right != 0 && [right, -right].iter().any(|&down| after == its_turn.moved(0, down)) {
                    return Ok(Some(play.violation_in_step(Fault::CentreIgnoresColumn, &allowed)));
                } else if right != 0 && after == allowed {
                    return Ok(None);
                }
                alike += 1;
            }
            turned.push((before, after));
        }
        if !has_more || alike >= ENOUGH_ALIKE {
            break;
        }
    }
    Ok(None)
}
