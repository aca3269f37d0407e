//! The rule of the arrows at the walls: a piece reaches each, goes no further, and can leave again.
//! It needs no knowledge of the program's turns, and bears with arrows that are swapped or go too far.

use super::bricks::{Bricks, CELL};
use super::case::ALL_SHAPES;
use super::details::{Change, Hindrance, Side};
use super::evidence::{charged, fault_of, recoded, untried};
use super::faults::Fault;
use super::moving::{deal_in_the_open, try_arrows};
use super::pilot::{is_trace, trace};
use super::play::{Judged, Play};
use super::turns::{CLEARANCE, TURN_KEYS};
use crate::engine::referee::Violation;
use crate::games::tetra::rules::Event;

/// An arrow key, and how far it moves the piece.
#[derive(Clone, Copy)]
struct Arrow {
    key: Event,
    stride: i32,
}

/// What one piece has shown of a program's arrows and walls, left first.
pub struct Walls {
    arrows: [Option<Arrow>; 2],
    faults: [Option<Box<Violation>>; 2],
}

impl Walls {
    /// The error is for a program that has no walls at all.
    pub fn inspect(play: &mut Play) -> Judged<Self> {
        deal_in_the_open(play, ALL_SHAPES)?;
        play.descend(CLEARANCE - 1);
        let (trials, middle) = (try_arrows(play)?, play.moment());
        let arrows = Side::BOTH.map(|side| {
            trials.iter().find_map(|trial| match trial.change? {
                change @ Change::Moved { right, .. } if change.side() == Some(side) => {
                    Some(Arrow { key: trial.key.arrow(), stride: right.abs() })
                }
                _ => None,
            })
        });
        let mut walls = Self { arrows, faults: [None, None] };
        for side in Side::BOTH {
            play.return_to(&middle)?;
            walls.faults[side as usize] = walls.push(play, side)?;
        }
        match &walls.faults {
            [Some(left), Some(right)] if is_open(left) && is_open(right) => {
                Err(recoded(left.clone(), Fault::NoWalls))
            }
            _ => Ok(walls),
        }
    }

    /// Why turns cannot be judged at this wall, if they cannot.
    pub fn fault_at(&self, side: Side) -> Option<Box<Violation>> {
        let fault = self.faults[side as usize].clone();
        let fault = fault.filter(|fault| !is_trace(fault));
        fault.or_else(|| self.arrows[side as usize].is_none().then(|| untried(Hindrance::Arrows)))
    }

    /// Whether the arrows meet a wall on this side, but not just where it should be.
    pub fn is_misplaced(&self, side: Side) -> bool {
        matches!(
            self.faults[side as usize].as_deref().and_then(fault_of),
            Some(Fault::StopsShortOfWall { .. } | Fault::MovesThroughWall { is_open: false, .. })
        )
    }

    /// Takes the piece to a wall, pushes it there, and takes it a step back.
    fn push(&self, play: &mut Play, side: Side) -> Judged<Option<Box<Violation>>> {
        let (Some(arrow), board) = (self.arrows[side as usize], play.board) else { return Ok(None) };
        let blamed = |trouble| Ok(Some(charged(trouble, &[side.wall_behaviour()])));
        let presses = (board.gap_at(side, &play.piece()) - board.slack) / arrow.stride - 1;
        if presses > 0 {
            play.prepare(arrow.key, presses);
        }
        for _ in 0..4 {
            let before = play.piece();
            if play.room_below() < 2 {
                return Ok(None);
            } else if let Err(trouble) = play.send(arrow.key, 1) {
                return blamed(trouble);
            }
            let (after, gap) = (play.piece(), board.gap_at(side, &before));
            let change = Change::between(&before, &after);
            if board.is_through_a_wall(&after) && change.side() == Some(side) || is_cut(play, side, &before) {
                let violation =
                    play.violation_in_step(Fault::MovesThroughWall { side, is_open: false }, &before);
                play.prepare(arrow.key, 5);
                let is_open = play.piece().is_empty() || board.gap_at(side, &play.piece()) <= -5 * CELL;
                return Ok(Some(recoded(violation, Fault::MovesThroughWall { side, is_open })));
            }
            match change {
                Change::Moved { right: 0, .. } if gap >= arrow.stride + board.slack => {
                    let allowed = before.moved(side.step(), 0);
                    return Ok(Some(play.violation_in_step(Fault::StopsShortOfWall { side }, &allowed)));
                }
                Change::Moved { right: 0, .. } => break,
                Change::Moved { right, .. } if change.side() == Some(side) || right.abs() < CELL => {}
                _ => return Ok(Some(play.violation_in_step(Fault::UpsetByWall { side, change }, &before))),
            }
        }
        play.mark_refused();
        self.leave(play, side)
    }

    /// A piece that has been pushed against a wall still falls, and moves away.
    fn leave(&self, play: &mut Play, side: Side) -> Judged<Option<Box<Violation>>> {
        let tick = play.survey.is_steady.then_some((Event::Tick, (0, CELL)));
        let back = self.arrows[side.other() as usize]
            .map(|arrow| (arrow.key, (side.other().step() / CELL * arrow.stride, 0)));
        for (event, (right, down)) in tick.into_iter().chain(back) {
            let before = play.piece();
            if let Err(trouble) = play.send(event, 1) {
                return Ok(Some(charged(trouble, &[side.wall_behaviour()])));
            } else if before.without(&play.piece()).is_empty() && play.room_under(&before) > 1 {
                let allowed = before.moved(right, down);
                let violation = play.violation_in_step(Fault::SticksToWall { side }, &allowed);
                return Ok(Some(match play.blame_refusals(&allowed)? {
                    Some(refused) => trace(violation, refused),
                    None => violation,
                }));
            }
        }
        Ok(None)
    }

    /// Pushes the piece that is in view against a wall, each way up that a key will give it.
    fn push_each_way_up(&self, play: &mut Play, side: Side) -> Judged<Option<Box<Violation>>> {
        play.descend(CLEARANCE - 1);
        play.centre();
        let (middle, dealt) = (play.moment(), play.piece());
        for presses in 0..4 {
            if presses > 0 {
                play.return_to(&middle)?;
                play.prepare(TURN_KEYS[0], presses);
            }
            let piece = play.piece();
            let is_usable = piece.kind() == dealt.kind() && piece.top() > 0 && play.board.gap(&piece) >= 0;
            if is_usable
                && (presses == 0 || piece != dealt)
                && let Some(violation) = self.push(play, side)?
            {
                return Ok(Some(violation));
            }
        }
        Ok(None)
    }
}

fn is_open(violation: &Violation) -> bool {
    matches!(fault_of(violation), Some(Fault::MovesThroughWall { is_open: true, .. }))
}

/// A program that draws only the cells of its grid loses the bricks that go through a wall.
fn is_cut(play: &Play, side: Side, before: &Bricks) -> bool {
    let inside = before.moved(side.step(), 0).only(|x, _| (0..play.board.width).contains(&x));
    inside.len() < before.len() && play.piece() == inside
}

/// Each of these shapes, each way up, is pushed against each of these walls.
pub fn arrows(play: &mut Play, letters: &str, sides: &[Side]) -> Judged {
    let walls = Walls::inspect(play)?;
    for &side in sides {
        let mut violation = walls.faults[side as usize].clone().or_else(|| walls.fault_at(side));
        if violation.is_none() {
            play.each_shape(letters, |play| {
                if violation.is_none() {
                    violation = walls.push_each_way_up(play, side)?;
                }
                Ok(())
            })?;
        }
        if walls.arrows[side as usize].is_some() {
            play.hold(&[side.wall_behaviour()]);
        }
        play.report(violation);
    }
    Ok(())
}
