//! Judging `gen-blocks`, `remove-blocks` and `drop-blocks`, block by block. All lists are sorted.

use super::super::launch::Point;
use super::super::rules::{Block, GROUND, SIDE, Wall, remove_blocks};
use super::behaviours::*;
use super::faults::DucksFault;
use super::findings::{Findings, surplus};
use super::habits::{Feature, Habits};
use crate::base::text::pluralize;

pub fn generating(Wall { count: asked, top }: Wall, made: &[Block], habits: &Habits) -> Findings {
    let mut found = Findings::default();
    let numbers = format!("It was asked for {}, and made {}.", pluralize(asked, "block"), made.len());
    if made.len() == asked {
        found.hold(if asked == 0 { WALL_EMPTY } else { WALL_COUNT });
    } else if habits.lacks(Feature::Generating) {
        found.add(DucksFault::MakesNothing, numbers);
    } else {
        found.add(DucksFault::WrongCount { extra: made.len() as i64 - asked as i64 }, numbers);
    }
    // A wall that goes the wrong way still starts at the block nearest to the right place.
    let mut outwards = made.to_vec();
    outwards.sort_by_key(|block| (block.x - top.x).abs() + (block.y - top.y).abs());
    let Some(&start) = outwards.first().filter(|_| asked > 0) else { return found };
    let gaps = |blocks: &[Block]| -> Vec<(Block, i32, i32)> {
        blocks.windows(2).map(|pair| (pair[1], pair[1].x - pair[0].x, pair[1].y - pair[0].y)).collect()
    };
    let is_uneven = |&(_, right, down): &(Block, i32, i32)| (right, down) != (0, SIDE);
    let goes_upwards = made.len() > 1 && made.last() == Some(&start) && (start.x, start.y) == (top.x, top.y);
    let (start, gaps) = if goes_upwards || gaps(made).iter().any(is_uneven) {
        (start, gaps(&outwards))
    } else {
        (made[0], gaps(made))
    };
    if (start.x, start.y) == (top.x, top.y) {
        found.hold(WALL_START);
    } else {
        let places =
            format!("It starts at {}, {}, and should start at {}, {}.", start.x, start.y, top.x, top.y);
        found.add(DucksFault::WrongStart { right: start.x - top.x, down: start.y - top.y }, places);
    }
    match gaps.iter().copied().find(is_uneven) {
        Some((block, right, down)) => found.add_at(DucksFault::WrongSpacing { right, down }, block),
        None if gaps.is_empty() => {}
        None => found.hold(WALL_SPACING),
    }
    match made.iter().find(|block| block.colour != top.colour) {
        Some(&block) => found.add_at(DucksFault::WrongColour, block),
        None => found.hold(WALL_COLOUR),
    }
    found
}

pub fn removing(at: Point, before: &[Block], got: &[Block], habits: &Habits) -> Findings {
    let mut found = Findings::default();
    let right = remove_blocks(before.into(), at);
    let (touched, gone) = (surplus(before, &right), surplus(before, got));
    let is_on_edge = |block: Block| {
        [block.x, block.x + SIDE].map(f64::from).contains(&at.x)
            || [block.y, block.y + SIDE].map(f64::from).contains(&at.y)
    };
    let kept = surplus(&touched, &gone);
    for &block in &kept {
        let fault = if habits.lacks(Feature::Removing) {
            DucksFault::RemovesNothing
        } else if habits.removes_only_one && kept.len() + 1 == touched.len() {
            DucksFault::RemovedOnlyOne
        } else if is_on_edge(block) {
            DucksFault::KeptAtEdge
        } else {
            DucksFault::KeptInside
        };
        found.add_at(fault, block);
    }
    if let Some(&block) = surplus(got, before).first() {
        found.add_at(DucksFault::InventedBlock, block);
    } else if let Some(&block) = surplus(&gone, &touched).first() {
        let fault = if habits.lacks(Feature::Sparing) {
            DucksFault::RemovesEverything
        } else {
            DucksFault::RemovedUntouched
        };
        found.add_at(fault, block);
    } else {
        found.hold(REMOVE_NO_OTHERS);
    }
    // A function that gives back no block at all has not picked out the right one.
    if got.is_empty() && !right.is_empty() {
        return found;
    }
    for block in surplus(&touched, &kept) {
        found.hold(if is_on_edge(block) { REMOVE_EDGES } else { REMOVE_INSIDE });
    }
    if touched.len() > 1 && kept.is_empty() {
        found.hold(REMOVE_SEVERAL);
    }
    found
}

/// `follows_own_touch` says whether `remove-blocks`, by what it takes to touch, would hold a block up or
/// let it fall as `drop-blocks` did. It is given the block, and whether that stayed.
pub fn dropping(
    before: &[Block],
    got: &[Block],
    habits: &Habits,
    mut follows_own_touch: impl FnMut(Block, bool) -> bool,
) -> Findings {
    let mut found = Findings::default();
    let by_column = |blocks: &[Block]| {
        let mut blocks = blocks.to_vec();
        blocks.sort_by_key(|block| (block.x, block.colour, block.y));
        blocks
    };
    let pairs: Vec<(Block, Block)> = by_column(before).into_iter().zip(by_column(got)).collect();
    if got.len() != before.len() {
        let numbers = format!("It was given {}, and gave {}.", pluralize(before.len(), "block"), got.len());
        let fault = if habits.lacks(Feature::Keeping) {
            DucksFault::DropLosesEverything
        } else {
            DucksFault::DropChangedBlocks
        };
        found.add(fault, numbers);
    } else if pairs.iter().any(|(was, now)| (was.x, was.colour) != (now.x, now.colour)) {
        found.add(DucksFault::DropChangedBlocks, "A block must keep its x and its colour.");
    } else {
        for (was, now) in pairs {
            let stayed = now == was;
            let misjudged_support = was.falls(&[]) && stayed == was.falls(before);
            if misjudged_support && habits.rests_on_overlap && follows_own_touch(was, stayed) {
                found.add_at(DucksFault::SharesWrongTouch, was);
            } else {
                judge_one_drop(was, now.y - was.y, before, habits, &mut found);
            }
        }
    }
    found
}

fn judge_one_drop(block: Block, down: i32, all: &[Block], habits: &Habits, found: &mut Findings) {
    if block.falls(all) {
        match down {
            0 if habits.lacks(Feature::Dropping) => found.add_at(DucksFault::DropsNothing, block),
            0 if all.len() == 1 && block.y + 3 * SIDE > GROUND => {
                found.add_at(DucksFault::StoppedAboveGround, block);
            }
            0 => found.add_at(DucksFault::HeldByNothing, block),
            1 => found.hold(DROP_FALLS),
            _ => found.add_at(DucksFault::WrongDistance { down }, block),
        }
        if down > 0 && all.len() > 1 {
            found.hold(DROP_FREELY);
        }
        return;
    }
    let is_under = |other: &Block| other.holds_up(block) && (other.x - block.x).abs() < SIDE;
    let (behaviour, fault) = if block.y + SIDE >= GROUND {
        (DROP_GROUND, DucksFault::SankIntoGround)
    } else if all.iter().any(is_under) {
        (DROP_SUPPORT, DucksFault::FellThroughSupport)
    } else {
        (DROP_SIDES, DucksFault::FellPastSide)
    };
    if down == 0 { found.hold(behaviour) } else { found.add_at(fault, block) }
}
