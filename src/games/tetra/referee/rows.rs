//! The rule of full rows. No script can fill a row with pieces that it cannot choose, so the referee
//! plays the game by what is on screen until the rows that a case needs are full.

use std::collections::BTreeSet;

use super::behaviours::{FULL_ROW, GAPS_STAY, ROWS};
use super::bricks::{Bricks, CELL};
use super::case::ALL_SHAPES;
use super::details::{Clearing, Hindrance, Shift, Side};
use super::evidence::{charged, fault_of, recoded, untried};
use super::faults::Fault;
use super::moving::deal_in_the_open;
use super::piling::{drop_piece, land};
use super::plan::{self, Goal, Rows};
use super::play::{Judged, Play};
use super::turns::{turn_to, working_key};
use crate::engine::referee::Violation;
use crate::games::tetra::rules::Event;

/// The pieces that may be played for one goal. The hardest takes about 30.
const MOST_PIECES: usize = 400;
/// The games that other faults may spoil before a goal is given up.
const MOST_SPOILT: usize = 24;

/// What came of playing for a goal.
enum Found {
    Right,
    Wrong(Box<Violation>),
    Unreached,
}

struct Player {
    key: Option<Event>,
    /// Poses that the key has failed to give on whole cells.
    out_of_reach: BTreeSet<Bricks>,
}

impl Player {
    fn new(play: &mut Play) -> Judged<Self> {
        let gap = gap_left_by_arrows(play, Side::Left)?.max(gap_left_by_arrows(play, Side::Right)?);
        if gap > CELL {
            return Err(untried(Hindrance::Arrows));
        } else if gap == CELL {
            // One small slip, which the walls pay for, must not cost all of this group as well.
            drop_piece(play)?;
            play.hold(ROWS);
            return Err(untried(Hindrance::ShortWall));
        }
        Ok(Self { key: working_key(play)?, out_of_reach: BTreeSet::new() })
    }

    /// Turns and moves the piece to where it best helps. False if this game is no use any more.
    fn aim(&mut self, play: &mut Play, goal: Goal) -> bool {
        let dealt = play.piece();
        let mut poses = BTreeSet::from([dealt.shape()]);
        poses.extend(
            dealt.turns().into_iter().filter(|pose| self.key.is_some() && !self.out_of_reach.contains(pose)),
        );
        let Some(mut place) = plan::place(&Vec::from_iter(poses), goal, play) else { return false };
        if self.key.is_some_and(|key| !turn_to(play, key, &place.shape())) {
            self.out_of_reach.insert(place.shape());
            let Some(other) = plan::place(&[play.piece().shape()], goal, play) else { return false };
            place = other;
        }
        play.steer(place.left());
        let piece = play.piece();
        piece.kind() == dealt.kind()
            && piece.is_on_the_grid()
            && piece.dropped(&play.pile, play.floor).top() >= play.board.sky()
    }

    fn play_for(&mut self, play: &mut Play, goal: Goal) -> Judged<Found> {
        // Only an upright piece reaches two rows that are apart.
        if goal == Goal::Clear(Clearing::Apart) && self.key.is_none() {
            return Ok(Found::Unreached);
        }
        let (mut must_deal, mut spoilt) = (true, 0);
        for _ in 0..MOST_PIECES {
            if must_deal || play.piece().is_empty() {
                play.deal(&|_| true)?;
            }
            must_deal = !self.aim(play, goal);
            if must_deal {
                continue;
            }
            let (pile, rest) = (play.pile.clone(), play.piece().dropped(&play.pile, play.floor));
            let landed = Rows::of(&pile.with(&rest), play);
            let found = judge_landing(play, &pile, &rest, Clearing::of(&landed.full()))?;
            let is_gap_lost = matches!(&found, Found::Wrong(violation) if fault_of(violation) == Some(&Fault::GapRowDeleted));
            match found {
                Found::Unreached => {}
                found if landed.shows(goal) => return Ok(found),
                Found::Right => continue,
                // A program that deletes rows too soon will never let one fill.
                found @ Found::Wrong(_) if is_gap_lost && spoilt >= 3 => return Ok(found),
                Found::Wrong(_) => {}
            }
            (must_deal, spoilt) = (true, spoilt + 1);
            if spoilt == MOST_SPOILT {
                break;
            }
        }
        Ok(Found::Unreached)
    }
}

/// The nearest that the arrows bring any of a few pieces to this wall.
fn gap_left_by_arrows(play: &mut Play, side: Side) -> Judged<i32> {
    let mut least = i32::MAX;
    for _ in 0..3 {
        deal_in_the_open(play, ALL_SHAPES)?;
        play.steer_to(side);
        least = least.min(play.board.gap_at(side, &play.piece()));
        if least < CELL {
            break;
        }
    }
    Ok(least)
}

/// Lands the piece, which should come to `rest`. Where it does not, the fault is one of the pile.
fn judge_landing(play: &mut Play, pile: &Bricks, rest: &Bricks, clearing: Option<Clearing>) -> Judged<Found> {
    let falling = play.moment();
    let found = judge_rows(play, pile, rest, clearing)?;
    if matches!(found, Found::Wrong(_)) && play.survey.is_steady {
        // Bricks that sink into the pile cannot be seen, but the program may count them in their row.
        play.return_to(&falling)?;
        play.prepare(Event::Tick, play.room_below() + 1);
        if play.seen == pile.with(&rest.moved(0, CELL)) {
            return Ok(Found::Unreached);
        }
    }
    Ok(found)
}

fn judge_rows(play: &mut Play, pile: &Bricks, rest: &Bricks, clearing: Option<Clearing>) -> Judged<Found> {
    let width = play.board.width;
    match (land(play), clearing) {
        (Err(trouble), Some(clearing)) if fault_of(&trouble).is_none() => {
            return Ok(Found::Wrong(charged(trouble, clearing.behaviours())));
        }
        (result, _) => result?,
    }
    let floor = play.floor_of_rows();
    let counted = |bricks: &Bricks| bricks.only(|_, y| y < floor || !play.keeps_hidden_row);
    let landed = counted(&pile.with(rest));
    let elsewhere = (-2..play.floor / CELL).filter(|&rows| rows != 0);
    let elsewhere = Vec::from_iter(elsewhere.map(|rows| counted(&pile.with(&rest.moved(0, rows * CELL)))));
    for _ in 0..4 {
        // Rows may go one at a time, a tick apart.
        if !play.pile.full_rows(width).is_empty() && play.piece().bottom() + 2 * CELL < play.board.sky() {
            play.settle();
        }
    }
    let now = play.pile.only(|_, y| y < floor || !play.keeps_hidden_row);
    if now == landed.cleared(width) {
        return Ok(Found::Right);
    } else if now.full_rows(width).iter().any(|&y| y >= play.board.floor) {
        play.keeps_hidden_row = true;
        return Ok(Found::Unreached);
    } else if elsewhere.iter().any(|other| now == *other || now == other.cleared(width)) {
        return Ok(Found::Unreached);
    }
    let (full, left) = (landed.full_rows(width).len(), now.full_rows(width).len());
    let lost = landed.len().saturating_sub(now.len());
    let fault = match clearing {
        None if has_lost_a_row(&landed, &now, width) => Fault::GapRowDeleted,
        None => return Ok(Found::Unreached),
        Some(clearing) if now == landed => Fault::FullRowStays { clearing },
        Some(clearing) if (1..full).contains(&left) && lost == (full - left) * (width / CELL) as usize => {
            Fault::SomeFullRowsStay { clearing, deleted: full - left }
        }
        Some(clearing) => Fault::WrongShift { clearing, shift: shift(&landed, &now, width, floor) },
    };
    let violation = play.violation_in_pile(fault, rest, pile);
    let is_late = now == landed && is_deleted_late(play);
    Ok(Found::Wrong(if is_late { recoded(violation, Fault::RowDeletedLate) } else { violation }))
}

/// Whether about one row's bricks have gone from a pile that had a row with only a gap or two.
fn has_lost_a_row(landed: &Bricks, now: &Bricks, width: i32) -> bool {
    let nearly = (width / CELL) as usize - 2;
    let has_one = landed.iter().any(|(_, row)| landed.iter().filter(|&(_, y)| y == row).count() >= nearly);
    has_one && now.len() + nearly <= landed.len() && now.len() + 2 * (nearly + 1) >= landed.len()
}

/// Whether the full rows go when one more piece lands.
fn is_deleted_late(play: &mut Play) -> bool {
    let has_room = play.piece().dropped(&play.pile, play.floor).top() >= play.board.sky();
    has_room && land(play).is_ok() && play.pile.full_rows(play.board.width).is_empty()
}

/// How `now` came from `landed`, whose full rows were deleted.
fn shift(landed: &Bricks, now: &Bricks, width: i32, floor: i32) -> Shift {
    let full = landed.full_rows(width);
    let (kept, count) = (landed.only(|_, y| !full.contains(&y)), full.len() as i32);
    let lowest = full.iter().copied().max().unwrap_or(0);
    let shifted = |above: i32, below: i32| -> Bricks {
        kept.iter().map(|(x, y)| (x, y + CELL * if y < lowest { above } else { below })).collect()
    };
    let is_fallen = now.len() == kept.len()
        && now.iter().all(|(x, y)| y + CELL >= floor || now.has(x, y + CELL) || kept.has(x, y) && y > lowest);
    if *now == kept {
        Shift::NotAtAll
    } else if *now == shifted(1, 0) {
        Shift::OneRow
    } else if *now == shifted(count, 0) {
        Shift::BetweenTooFar
    } else if [shifted(count, count), shifted(count, count).only(|_, y| y < floor)].contains(now) {
        Shift::BelowToo
    } else if is_fallen {
        Shift::IntoGaps
    } else {
        Shift::Otherwise
    }
}

fn stays(found: &Found) -> bool {
    matches!(found, Found::Wrong(violation) if matches!(fault_of(violation), Some(Fault::FullRowStays { .. })))
}

/// The plainest kind of clearing that goes wrong pays for a fault, since the others rest on it.
fn judge_clearing(play: &mut Play, player: &mut Player, clearing: Clearing) -> Judged {
    let violation = match player.play_for(play, Goal::Clear(clearing))? {
        Found::Right => {
            play.hold(clearing.behaviours());
            return Ok(());
        }
        Found::Wrong(violation) => Some(violation),
        Found::Unreached => None,
    };
    let mut found = Vec::new();
    for other in Clearing::ALL.into_iter().filter(|&other| other <= clearing.max(Clearing::Raised)) {
        found.push(match &violation {
            Some(violation) if other == clearing => Found::Wrong(violation.clone()),
            None if other == clearing => Found::Unreached,
            _ => player.play_for(play, Goal::Clear(other))?,
        });
    }
    let is_absent = found.iter().any(stays)
        && found.iter().all(|found| stays(found) || matches!(found, Found::Unreached));
    let is_own_kind = |other: &Found| violation.is_none() || stays(other) == stays(&found[clearing as usize]);
    let plainest = found.iter().take(clearing as usize + 1).find_map(|other| match other {
        Found::Wrong(violation) if is_own_kind(other) => Some(violation.clone()),
        _ => None,
    });
    let Some(plainest) = plainest else { return Err(untried(Hindrance::NoRows)) };
    match fault_of(&plainest) {
        _ if is_absent => return Err(recoded(plainest, Fault::NoRowDeleted)),
        Some(Fault::WrongShift { .. }) if clearing == Clearing::Bottom => play.hold(&[FULL_ROW]),
        Some(Fault::RowDeletedLate) => play.hold(clearing.behaviours()),
        _ => {}
    }
    play.report([plainest]);
    Ok(())
}

pub fn clearing(play: &mut Play, clearing: Clearing) -> Judged {
    let mut player = Player::new(play)?;
    judge_clearing(play, &mut player, clearing)
}

/// A row with one gap stays, wherever the gap is. That earns nothing in a game that deletes no rows.
pub fn gaps(play: &mut Play) -> Judged {
    let mut player = Player::new(play)?;
    let last = play.board.width / CELL - 1;
    for column in [0, last, last / 2] {
        match player.play_for(play, Goal::Gap(column))? {
            Found::Right => play.hold(&[GAPS_STAY]),
            Found::Wrong(violation) => return Err(violation),
            Found::Unreached => return Err(untried(Hindrance::NoRows)),
        }
    }
    // Other faults in a clearing have their own cases.
    let reported = play.violations.len();
    let result = judge_clearing(play, &mut player, Clearing::Bottom);
    play.violations.truncate(reported);
    result.or_else(
        |violation| if fault_of(&violation) == Some(&Fault::NoRowDeleted) { Err(violation) } else { Ok(()) },
    )
}
