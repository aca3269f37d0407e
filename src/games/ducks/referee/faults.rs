//! Names for the ways in which a list of blocks can be wrong. All lists are sorted.

use super::super::launch::{Launch, Point};
use super::super::rules::{Block, GROUND, SIDE, drop_blocks, remove_blocks};
use crate::text::count;

/// What went wrong, in words that other cases may share, and a sentence about this one.
pub type Fault = (String, String);

pub fn name(block: Block) -> String {
    format!("the {} block at {}, {}", block.colour.name, block.x, block.y)
}

pub fn sorted(mut blocks: Vec<Block>) -> Vec<Block> {
    blocks.sort_unstable();
    blocks
}

/// The first block that `these` has more of than `those`.
fn surplus(these: &[Block], those: &[Block]) -> Option<Block> {
    let times = |block: &Block, all: &[Block]| all.iter().filter(|other| *other == block).count();
    these.iter().copied().find(|block| times(block, these) > times(block, those))
}

fn about(function: &str, what: &str, block: Option<Block>) -> Fault {
    (format!("{function} {what}"), block.map(|block| format!("Look at {}.", name(block))).unwrap_or_default())
}

pub fn generating(right: &[Block], made: &[Block]) -> Fault {
    let places = |blocks: &[Block]| blocks.iter().map(|block| (block.x, block.y)).collect::<Vec<_>>();
    if made.len() != right.len() {
        let numbers = format!("It was asked for {}, and made {}.", count(right.len(), "block"), made.len());
        ("gen-blocks made the wrong number of blocks".into(), numbers)
    } else if places(made) == places(right) {
        about("gen-blocks", "gave a block of the wrong colour", surplus(made, right))
    } else {
        about("gen-blocks", "put a block in the wrong place", surplus(made, right))
    }
}

/// `toucher` is what is at the point `at`.
pub fn removing(function: &str, toucher: &str, at: Point, before: &[Block], got: &[Block]) -> Fault {
    let right = remove_blocks(before.into(), at);
    let is_on_edge = |block: Block| {
        [block.x, block.x + SIDE].map(f64::from).contains(&at.x)
            || [block.y, block.y + SIDE].map(f64::from).contains(&at.y)
    };
    match (surplus(got, before), surplus(got, &right)) {
        (new @ Some(_), _) => about(function, "gave a block that was not in the list", new),
        (_, Some(kept)) if is_on_edge(kept) => {
            about(function, &format!("kept a block whose edge {toucher} touches"), Some(kept))
        }
        (_, kept @ Some(_)) => about(function, &format!("kept a block that {toucher} touches"), kept),
        _ => about(function, &format!("removed a block that {toucher} does not touch"), surplus(&right, got)),
    }
}

pub fn dropping(function: &str, before: &[Block], got: &[Block]) -> Fault {
    if got.len() != before.len() {
        let numbers = format!("It was given {}, and gave {}.", count(before.len(), "block"), got.len());
        return (format!("{function} changed the number of blocks"), numbers);
    }
    let right = drop_blocks(before);
    let absent = surplus(&right, got);
    let was = before.iter().zip(&right).find(|(_, after)| Some(**after) == absent).map(|(was, _)| *was);
    let what = match was {
        Some(was) if was.y + SIDE >= GROUND => "moved a block that is on the ground",
        Some(was) if !was.falls(before) => "moved a block that a lower one holds up",
        Some(was) if got.contains(&was) => "did not drop a block that nothing holds up",
        _ => "did not move a falling block down by exactly 1",
    };
    about(function, what, was)
}

/// `launch` is the one after the tick.
pub fn ticking(launch: Launch, before: &[Block], got: &[Block]) -> Fault {
    const FUNCTION: &str = "step-game";
    let dropped = sorted(drop_blocks(before));
    let Launch::Flying(duck) = launch else {
        return if got.len() < before.len() {
            about(FUNCTION, "removed a block though the duck is not flying", surplus(&dropped, got))
        } else {
            dropping(FUNCTION, before, got)
        };
    };
    if got == sorted(drop_blocks(&remove_blocks(before.into(), duck.at))) {
        // Not dropping, or not smashing, may look the same as doing them in the wrong order.
        match surplus(got, &remove_blocks(dropped, duck.at)) {
            None => about(FUNCTION, "removed a block that should first have dropped clear of the duck", None),
            kept => about(FUNCTION, "kept a block that the duck's centre touches after the drop", kept),
        }
    } else if surplus(got, &dropped).is_none() {
        removing(FUNCTION, "the duck's centre", duck.at, &dropped, got)
    } else if surplus(got, before).is_none() {
        about(FUNCTION, "did not drop a block that nothing holds up", surplus(got, &dropped))
    } else {
        dropping(FUNCTION, before, got)
    }
}
