//! Whether the centre of a piece goes along with its bricks. The same turn is made twice from one
//! point of a game, once with a move or a tick before it.

use super::behaviours::{A_TURNS, CENTRE_FALLS, CENTRE_MOVES, S_TURNS};
use super::bricks::{Bricks, CELL};
use super::details::{Keys, Side};
use super::evidence::fault_of;
use super::faults::Fault;
use super::play::{Judged, Moment, Play};
use crate::engine::referee::Violation;
use crate::games::tetra::rules::Event;

/// How far the middle of a piece goes in a turn about a point that is at most a cell outside it.
const FURTHEST_TURN: i32 = 4 * CELL;
/// The new pieces on which a key is tried before it is said to do nothing.
const FRESH_PIECES: i32 = 6;

/// What the turns of one piece showed.
#[derive(Default)]
pub struct Findings {
    pub violations: Vec<Box<Violation>>,
    pub held: Vec<&'static str>,
}

impl Findings {
    pub fn is_sound(&self) -> bool {
        self.violations.is_empty() && self.held.contains(&A_TURNS) && self.held.contains(&S_TURNS)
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
            stayed.push(play.foul_in_step(Fault::CentreLeftBehind { by }, &allowed));
        } else if is_strict {
            found.violations.push(play.foul_in_step(Fault::CentreSlips { by }, &allowed));
        }
    }
    // A centre that slips may happen to end where it was.
    if found.violations.iter().all(|other| !matches!(fault_of(other), Some(Fault::CentreSlips { .. }))) {
        found.violations.extend(stayed);
    }
    Ok(())
}

/// Looks into a turn that was refused in the open, or that went far away. It is tried on pieces of
/// that `kind` that have hardly moved, whose centres cannot yet have been left far behind.
pub fn explain(
    play: &mut Play,
    key: Event,
    kind: &Bricks,
    violation: Box<Violation>,
    found: &mut Findings,
) -> Judged {
    let (board, mut ever_turns, mut fresh) = (play.board, false, Findings::default());
    // A wide swing may meet a wall, and a piece that never falls may meet a ceiling.
    let last = play.piece();
    let was_cramped = board.gap(&last) < last.height().max(CELL) + board.slack || last.top() < last.width();
    for attempt in 0..FRESH_PIECES {
        play.deal(&|piece| piece.kind() == *kind && board.gap(piece) >= 2 * CELL)?;
        play.descend(1 + attempt / 2);
        let (base, before) = (play.moment(), play.piece());
        play.prepare(key, 1);
        let after = play.piece();
        if after == before || !before.turns_into(&after) {
            continue;
        }
        ever_turns = true;
        follow(play, &base, key, &after, false, &mut fresh)?;
        if fresh.held.contains(&CENTRE_MOVES) && fresh.held.contains(&CENTRE_FALLS) {
            break;
        }
    }
    if ever_turns {
        found.held.extend(Keys::of(key).behaviours());
    }
    let is_known = match fault_of(&violation) {
        Some(Fault::DoesNotTurn { .. }) => !ever_turns,
        Some(Fault::NoFullCircle) => !was_cramped && kind.width().max(kind.height()) < 4 * CELL,
        _ => play.survey.period.is_some(),
    };
    if fresh.violations.is_empty() && is_known {
        fresh.violations.push(violation);
    }
    found.held.extend(fresh.held);
    found.violations.extend(fresh.violations);
    Ok(())
}
