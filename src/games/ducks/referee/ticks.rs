//! Judging what `step-game` does to the blocks: whether it drops them, smashes them, and in which order.

use super::super::launch::Launch;
use super::super::rules::{Block, State, drop_blocks, remove_blocks};
use super::behaviours::*;
use super::faults::DucksFault;
use super::findings::{Findings, sorted, surplus};
use super::habits::{Feature, Habits};

pub fn smashed(blocks: &[Block], launch: Launch) -> Vec<Block> {
    sorted(if let Launch::Flying(duck) = launch {
        remove_blocks(blocks.into(), duck.at)
    } else {
        blocks.into()
    })
}

/// It goes by the launch that the program gave, right or wrong. Both lists are sorted.
pub fn judge(before: &State, got: &State, habits: &Habits, found: &mut Findings) {
    let dropped = sorted(drop_blocks(&before.blocks));
    let is_falling = dropped != before.blocks;
    let is_flying = matches!(got.launch, Launch::Flying(_));
    let smashes_in_turn = !habits.lacks(Feature::Smashing) && !habits.smashes_before_stepping;
    let drop = |found: &mut Findings| {
        if is_falling {
            found.hold(if is_flying { PLAY_IN_FLIGHT } else { PLAY_AT_REST });
        }
    };
    let smasher = if habits.smashes_before_stepping { before.launch } else { got.launch };
    let in_turn = smashed(&dropped, smasher);
    let out_of_turn = sorted(drop_blocks(&smashed(&before.blocks, smasher)));
    let drops = !habits.lacks(Feature::DroppingInTicks);
    if got.blocks == out_of_turn && in_turn != out_of_turn && drops && !habits.lacks(Feature::Smashing) {
        let differing = [surplus(&out_of_turn, &in_turn), surplus(&in_turn, &out_of_turn)].concat();
        found.add_at(DucksFault::SmashedBeforeDrop, differing[0]);
        drop(found);
    } else if surplus(&got.blocks, &dropped).is_empty() {
        judge_smash(&dropped, before.launch, got, habits, found);
        // A fall is seen only in a block that is still there.
        if !surplus(&got.blocks, &before.blocks).is_empty() {
            drop(found);
        }
        if got.blocks == in_turn && in_turn != out_of_turn && smashes_in_turn {
            found.hold(PLAY_ORDER);
        }
    } else if surplus(&got.blocks, &before.blocks).is_empty() {
        let fault = match (drops, is_flying) {
            (false, _) => DucksFault::TickNeverDrops,
            (true, true) => DucksFault::NoDropInFlight,
            (true, false) => DucksFault::NoDropAtRest,
        };
        found.add_at(fault, surplus(&got.blocks, &dropped)[0]);
        judge_smash(&before.blocks, before.launch, got, habits, found);
    } else {
        let fault = if is_falling { DucksFault::TickWrongDrop } else { DucksFault::TickChangedBlocks };
        found.add_at(fault, surplus(&got.blocks, &dropped)[0]);
    }
}

/// `got` holds only blocks that are among `standing`. `old` is the launch before the tick.
fn judge_smash(standing: &[Block], old: Launch, got: &State, habits: &Habits, found: &mut Findings) {
    let right = smashed(standing, got.launch);
    let is_flying = matches!(got.launch, Launch::Flying(_));
    let (kept, lost) = (surplus(&got.blocks, &right), surplus(&right, &got.blocks));
    let Some(&wrong) = kept.first().or(lost.first()) else {
        found.held.extend([TICK_BLOCKS, if is_flying { SMASH_NO_OTHERS } else { SMASH_IN_FLIGHT }]);
        if right != standing {
            found.hold(SMASH_HIT);
        }
        if right != smashed(standing, old) {
            found.hold(SMASH_AFTER_STEP);
        }
        return;
    };
    if habits.smashes_before_stepping && got.blocks == smashed(standing, old) {
        found.add_at(DucksFault::SmashedBeforeStep, wrong);
        return;
    }
    if let Some(&block) = kept.first() {
        let fault =
            if habits.lacks(Feature::Smashing) { DucksFault::NeverSmashes } else { DucksFault::MissedBlock };
        found.add_at(fault, block);
    }
    if let Some(&block) = lost.first() {
        found.add_at(if is_flying { DucksFault::SmashedUntouched } else { DucksFault::SmashedAtRest }, block);
    }
}
