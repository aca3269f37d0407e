//! Judging one key both ways, on a piece whose turns are known: what fits must happen, what does not
//! must be refused or pushed clear, and a refusal must change nothing.

use super::behaviours::{FLOOR_BLOCKS_TURNS, PILE_BLOCKS_MOVES, PILE_BLOCKS_TURNS, TURNS_INSIDE};
use super::bricks::{Bricks, CELL};
use super::details::{Change, Keys, Side};
use super::evidence::{charged, fault_of, recoded, remarked};
use super::faults::Fault;
use super::play::{Judged, Play};
use super::turns::{Stance, TURN_KEYS, Turns};
use crate::engine::referee::Violation;
use crate::games::tetra::rules::Event;

/// How far a turn that does not fit may be pushed to where it does.
const FURTHEST_KICK: i32 = 3 * CELL;

/// What is in the way of a key, or else what the piece is beside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Wall(Side),
    Floor,
    Pile,
    Open,
}

/// A kind of step. A program is likely to get all those of one kind right, or some of them wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Situation {
    /// An arrow stands for its direction.
    pub event: Event,
    pub place: Place,
    pub fits: bool,
    /// For a turn, whether the opposite one would fit.
    pub other_fits: bool,
}

impl Situation {
    pub fn is_turn(self) -> bool {
        TURN_KEYS.contains(&self.event)
    }
}

#[derive(Clone)]
pub struct Step {
    pub situation: Situation,
    /// Where the piece would be if nothing were in the way.
    pub to: Stance,
}

pub enum Outcome {
    Legal,
    /// The piece froze as soon as it touched something beneath it, which is fair too.
    Landed,
    /// It did something unforeseen that is for other cases to judge.
    Lost,
    Illegal(Box<Violation>),
}

pub struct Pilot {
    pub turns: Turns,
    pub stance: Stance,
    /// The ways in which the piece does not move just one column, even in the open. Other cases judge that.
    faulty_arrows: Vec<Side>,
}

/// What these bricks overlap. The outer `None` is for half a cell's overlap, which may be taken either way.
fn obstacle(play: &Play, bricks: &Bricks) -> Option<Option<Place>> {
    let board = play.board;
    if board.is_through_a_wall(bricks) {
        Some(Some(Place::Wall(board.nearer_wall(bricks))))
    } else if board.gap(bricks) < board.slack || bricks.top() < 0 {
        None
    } else if bricks.bottom() > play.floor {
        (bricks.bottom() >= play.floor.max(board.floor) + CELL).then_some(Some(Place::Floor))
    } else if bricks.overlaps(&play.pile) {
        Some(Some(Place::Pile))
    } else if !(bricks.is_on_the_grid() && play.pile.is_on_the_grid()) && bricks.is_near(&play.pile, 0) {
        None
    } else {
        Some(None)
    }
}

/// What a program might blame for refusing a step that fits.
fn neighbour(play: &Play, event: Event, from: &Bricks, to: &Bricks) -> Place {
    let (board, both) = (play.board, from.with(to));
    let reach = if TURN_KEYS.contains(&event) { 2 * CELL } else { CELL };
    if event != Event::Tick && board.gap(&both) < reach + board.slack {
        Place::Wall(board.nearer_wall(&both))
    } else if TURN_KEYS.contains(&event) && both.bottom() >= play.floor {
        Place::Floor
    } else if both.is_near(&play.pile, reach) || to.is_under(&play.pile) {
        Place::Pile
    } else if both.bottom() + reach > play.floor {
        Place::Floor
    } else {
        Place::Open
    }
}

impl Pilot {
    /// Learns the piece that is in view.
    pub fn new(play: &mut Play) -> Judged<Self> {
        let turns = Turns::learn(play)?;
        let mut faulty_arrows = Vec::new();
        for side in Side::BOTH {
            let wanted = play.piece().moved(side.step(), 0);
            play.steer(wanted.left());
            if play.piece() != wanted {
                faulty_arrows.push(side);
            }
        }
        Ok(Self { turns, stance: Stance { bricks: play.piece(), pose: 0 }, faulty_arrows })
    }

    /// `None` if the referee cannot tell what this event should do.
    pub fn foresee(&self, play: &Play, from: &Stance, event: Event) -> Option<Step> {
        if Side::of(event).is_some_and(|side| self.faulty_arrows.contains(&side)) {
            return None;
        }
        let to = self.turns.after(from, event)?;
        let obstacle = obstacle(play, &to.bricks)?;
        let other = TURN_KEYS.into_iter().find(|&other| other != event && TURN_KEYS.contains(&event));
        let other = other.and_then(|other| self.turns.after(from, other));
        let situation = Situation {
            event,
            place: obstacle.unwrap_or_else(|| neighbour(play, event, &from.bricks, &to.bricks)),
            fits: obstacle.is_none(),
            other_fits: other
                .map_or(obstacle.is_none(), |other| self::obstacle(play, &other.bricks) == Some(None)),
        };
        Some(Step { situation, to })
    }

    /// Takes the step. Unless it is fair, the game is then in no state to go on.
    pub fn take(&mut self, play: &mut Play, step: &Step, is_scripted: bool) -> Judged<Outcome> {
        let Step { situation, to } = step;
        let before = self.stance.bricks.clone();
        let key = Side::of(situation.event).map_or(situation.event, |side| play.arrow_to(side));
        // A square that is turned and pushed clear may end in the same cells, with its centre elsewhere.
        let may_turn_unseen = situation.is_turn() && !situation.fits && before.shape() == to.bricks.shape();
        let unturned = may_turn_unseen.then(|| play.moment());
        if let Err(trouble) = play.press(key, is_scripted) {
            return Ok(blame_for_trouble(*situation)
                .map_or(Outcome::Lost, |behaviour| Outcome::Illegal(charged(trouble, &[behaviour]))));
        }
        let (after, is_pile_whole) = (play.piece(), play.pile.without(&play.seen).is_empty());
        let is_resting = play.room_under(&before) == 0;
        if is_pile_whole && situation.fits && after == to.bricks {
            self.stance = to.clone();
            return Ok(Outcome::Legal);
        } else if is_pile_whole && !situation.fits && after == before {
            match unturned {
                Some(moment) => play.return_to(&moment)?,
                None => play.mark_refused(),
            }
            return Ok(Outcome::Legal);
        } else if is_pile_whole
            && !situation.fits
            && let Some(end) = place_of(play, step)
        {
            if let Some(Some(place)) = obstacle(play, &end) {
                return Ok(Outcome::Illegal(
                    play.violation_in_step(intrusion(play, *situation, place), &before),
                ));
            }
            self.stance = Stance { bricks: end, pose: to.pose };
            return Ok(Outcome::Legal);
        }
        let has_frozen = to.bricks.without(&play.seen).is_empty() || !is_pile_whole;
        if is_resting || situation.fits && play.room_under(&to.bricks) == 0 && has_frozen {
            return Ok(Outcome::Landed);
        } else if situation.event == Event::Tick {
            return Ok(self.fall_oddly(play, step));
        } else if !is_pile_whole {
            return Ok(Outcome::Illegal(play.violation_in_step(Fault::KeyMovesPile, &before)));
        } else if !situation.fits {
            let change = Change::between(&before, &after);
            return Ok(match situation.place {
                Place::Pile => Outcome::Illegal(
                    play.violation_in_step(Fault::UpsetByPile { keys: Keys::of(key) }, &before),
                ),
                Place::Wall(side) if !situation.is_turn() => {
                    Outcome::Illegal(play.violation_in_step(Fault::UpsetByWall { side, change }, &before))
                }
                _ => Outcome::Lost,
            });
        }
        let refusal = refusal(play, step).filter(|_| after == before);
        let violation =
            play.violation_in_step(Fault::RefusalLeavesTrace { refused: Keys::Arrows }, &to.bricks);
        Ok(match (play.blame_refusals(&to.bricks)?, refusal) {
            (Some(refused), _) => Outcome::Illegal(trace(violation, refused)),
            (None, Some(fault)) => Outcome::Illegal(recoded(violation, fault)),
            (None, None) => Outcome::Lost,
        })
    }

    /// For a tick that did not move the piece down one row, although it had room.
    fn fall_oddly(&mut self, play: &Play, step: &Step) -> Outcome {
        let (before, after) = (&self.stance.bricks, play.piece());
        if before.shift_to(&after).is_some_and(|(_, down)| down > 0) {
            self.stance.bricks = after;
            Outcome::Legal
        } else if play.survey.is_steady && before.without(&after).is_empty() && before.is_under(&play.pile) {
            Outcome::Illegal(play.violation_in_step(Fault::LandsEarly, &step.to.bricks))
        } else {
            Outcome::Landed
        }
    }
}

/// For a step that went right when the game was played again without its `refused` keys.
pub fn trace(evidence: Box<Violation>, refused: Keys) -> Box<Violation> {
    let what = if refused == Keys::Arrows { "moves" } else { "turns" };
    let remark = format!(
        "playmark played the same game again without the {what} that were refused, and this step was then right."
    );
    remarked(recoded(evidence, Fault::RefusalLeavesTrace { refused }), remark)
}

pub fn is_trace(violation: &Violation) -> bool {
    matches!(fault_of(violation), Some(Fault::RefusalLeavesTrace { .. }))
}

/// Where the piece now is, if it took this step, or for a turn was pushed from there. Bricks on the
/// pile cannot be seen, and some programs draw none beyond the grid.
fn place_of(play: &Play, step: &Step) -> Option<Bricks> {
    let (board, after) = (play.board, play.piece());
    let is_drawn = |bricks: &Bricks| {
        let clear = bricks.without(&play.pile);
        clear == after || clear.only(|x, y| (0..board.width).contains(&x) && y < board.floor) == after
    };
    let reach = if step.situation.is_turn() { FURTHEST_KICK } else { 0 };
    let mut shifts: Vec<_> = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (x, y))).collect();
    shifts.sort_by_key(|(x, y): &(i32, i32)| x.abs() + y.abs());
    shifts.into_iter().map(|(right, down)| step.to.bricks.moved(right, down)).find(is_drawn)
}

fn intrusion(play: &Play, situation: Situation, place: Place) -> Fault {
    let keys = Keys::of(situation.event);
    match place {
        Place::Wall(side) if situation.is_turn() => Fault::TurnsThroughWall { side, keys },
        Place::Wall(side) => Fault::MovesThroughWall { side, is_open: play.piece().is_empty() },
        Place::Floor => Fault::TurnsThroughFloor { keys },
        _ if situation.is_turn() => Fault::TurnsIntoPile { keys },
        _ => Fault::MovesIntoPile,
    }
}

fn refusal(play: &Play, step: &Step) -> Option<Fault> {
    let (Step { situation, to }, keys) = (step, Keys::of(step.situation.event));
    match situation.place {
        Place::Wall(side) if situation.is_turn() => {
            Some(Fault::TurnRefusedByWall { side, keys, would_touch: play.board.gap(&to.bricks) < CELL })
        }
        Place::Wall(side) if situation.event == side.arrow() => Some(Fault::StopsShortOfWall { side }),
        Place::Wall(side) => Some(Fault::SticksToWall { side }),
        Place::Pile | Place::Floor => {
            Some(Fault::RefusedByPile { keys, is_under_pile: to.bricks.is_under(&play.pile) })
        }
        Place::Open => None,
    }
}

/// What an error or a hang counts against, when it comes of a step that does not fit.
fn blame_for_trouble(situation: Situation) -> Option<&'static str> {
    match (situation.place, situation.is_turn()) {
        _ if situation.fits => None,
        (Place::Wall(_), true) => Some(TURNS_INSIDE),
        (Place::Wall(side), false) => Some(side.wall_behaviour()),
        (Place::Floor, _) => Some(FLOOR_BLOCKS_TURNS),
        (_, true) => Some(PILE_BLOCKS_TURNS),
        (_, false) => Some(PILE_BLOCKS_MOVES),
    }
}
