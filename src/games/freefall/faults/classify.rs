//! Choosing the fault of a wrong step. Moves, flips and storms are here; the rest have their own files.

use std::ops::Range;

use super::drawn::{Drawn, Step};
use super::{Action, Blocks, Edge, Fault, Outcome, advice, causes, firing, placing, shifting};
use crate::engine::Frame;
use crate::engine::examine::{Classifier, Holds, Slip, WrongBoard};
use crate::games::freefall::rules::{
    Command, EMPTY, Freefall, GameResult, Line, MARCHER, Map, SIZE, START_COLUMN, STONE, State, wind,
};
use crate::games::freefall::{reading, transcript};

impl Classifier for Freefall {
    type Fault = Fault;

    fn find_board(output: &[u8]) -> Option<(Frame, Range<usize>)> {
        reading::find_board(output)
    }

    /// A missing player, row or column is a fault of the layout.
    fn agrees(right: &Frame, drawn: &Frame) -> bool {
        right.board.iter().zip(&drawn.board).all(|(right, drawn)| right.starts_with(drawn))
            && (drawn.below.is_empty() || right.below == drawn.below)
    }

    fn closing_line(state: &State) -> Option<&'static str> {
        state.result.map(|result| if result == GameResult::Won { transcript::WON } else { transcript::LOST })
    }

    fn closing_meant_by(line: &[u8]) -> Option<&'static str> {
        reading::closing_meant_by(line)
    }

    fn harmless_event(state: &State) -> Command {
        Command::Move(if state.player > START_COLUMN { -1 } else { 1 })
    }

    fn wrong_opening(lines: &Vec<Line>, right: &State, drawn: &Frame) -> (Vec<Fault>, Option<State>) {
        placing::faults(lines, right, &Drawn::of(drawn, right))
    }

    fn wrong_board(step: &Step, drawn: &Frame, closing: Option<&str>) -> Fault {
        let drawn = Drawn::of(drawn, step.after);
        match *step.event {
            Command::Move(direction) => moving(step.before, direction, &drawn),
            _ if drawn.map == step.after.map => Fault::PlayerMoved { action: action(Some(step)) },
            Command::Fire => firing::fault(step.before, &step.after.map, &drawn.map),
            Command::Shift => shifting::fault(step, &drawn.map, closing == Some(transcript::LOST)),
            Command::Flip if step.before.flip_used => Fault::FlippedAgain,
            Command::Flip if drawn.map == step.before.map => Fault::FlipDidNothing,
            Command::Flip => Fault::WrongFlip,
            Command::Storm(direction) => storming(step, direction, &drawn.map),
        }
    }

    /// These faults leave nothing unseen in doubt, so the rest of their feature can still be judged.
    fn real_state(step: &Step, drawn: &Frame, fault: &Fault) -> Option<State> {
        let drawn = Drawn::of(drawn, step.after);
        if *fault == Fault::MarchOutOfStep {
            return shifting::out_of_step(step.before, &drawn.map);
        }
        let is_known = matches!(fault, Fault::WrongFlip | Fault::WrongStorm { .. }) && drawn.is_playable();
        let player = drawn.player.unwrap_or(step.after.player);
        (is_known && player == step.after.player).then(|| State { map: drawn.map, ..step.after.clone() })
    }

    fn fault_of(slip: Slip, step: Option<&Step>) -> Fault {
        let action = action(step);
        let result = if action == Action::LosingShift { Outcome::Loss } else { Outcome::Win };
        match slip {
            Slip::Prompt => Fault::WrongPrompt,
            Slip::Layout(drawn) if drawn.below.is_empty() => Fault::NoPlayer,
            Slip::Layout(drawn) if drawn.board.concat().len() < SIZE * SIZE => Fault::MapCutShort,
            Slip::Layout(_) => Fault::WrongLayout,
            Slip::ExtraText { is_routine: false }
                if !matches!(action, Action::Place | Action::Move | Action::Shot) =>
            {
                Fault::ExtraMessage { action }
            }
            Slip::ExtraText { .. } => Fault::ExtraText,
            Slip::NoBoard => Fault::NoBoard { action },
            Slip::NoFirstBoard => Fault::NoFirstBoard,
            Slip::ExtraBoard => Fault::ExtraBoard { action },
            Slip::EarlyClosing(transcript::LOST) => Fault::EarlyLoss,
            Slip::EarlyClosing(_) => {
                Fault::EarlyWin { left: step.map_or(Blocks::Stone, |step| plainest(step.after)) }
            }
            Slip::MissingClosing if action == Action::WinningShot && step.is_some_and(has_blocks_above) => {
                Fault::NoWinUnderBlocks
            }
            Slip::MissingClosing => Fault::NotAnnounced { result },
            Slip::ClosingWords => Fault::WrongMessage { result },
            Slip::ClosingBeforeBoard => Fault::MessageBeforeBoard { result },
            Slip::PlayedOn => Fault::PlayedOn { result },
        }
    }

    /// A storm's direction that is left unread is taken for a command. After a push against an edge,
    /// a repeated board is more likely to be a move back from beyond it.
    fn has_extra_board(previous: &Step, is_repeat: bool) -> bool {
        match previous.event {
            Command::Storm(_) => is_repeat || previous.before.map == previous.after.map,
            Command::Move(-1 | 1) if previous.before.player == previous.after.player => false,
            Command::Move(_) | Command::Fire | Command::Shift | Command::Flip => is_repeat,
        }
    }

    fn may_be(fault: &Fault, step: Option<&Step>, board: Option<&WrongBoard<Self>>) -> Vec<Fault> {
        let of_board = board.map(|board| {
            let drawn = Drawn::of(board.drawn, board.right).map;
            match step {
                Some(step) => causes::of_step(*fault, step, &drawn),
                None => causes::of_opening(*fault, board.setup, &board.right.map, &drawn),
            }
        });
        [of_board.unwrap_or_default(), causes::of_fault(*fault)].concat()
    }

    fn holds(fault: &Fault) -> Holds {
        advice::holds(*fault)
    }
}

fn action(step: Option<&Step>) -> Action {
    let Some(&Step { before, event, after, .. }) = step else { return Action::Place };
    let has_marchers = before.map.as_flattened().contains(&MARCHER);
    match *event {
        Command::Move(_) if before.player == after.player => Action::IgnoredMove,
        Command::Move(_) => Action::Move,
        Command::Fire if after.result.is_some() => Action::WinningShot,
        Command::Fire if firing::tnt_hit(before).is_some() => Action::Blast,
        Command::Fire => Action::Shot,
        Command::Shift if after.result.is_some() => Action::LosingShift,
        Command::Shift if has_marchers => Action::March,
        Command::Shift => Action::Shift,
        Command::Flip if before.flip_used => Action::IgnoredFlip,
        Command::Flip => Action::Flip,
        Command::Storm(direction) if before.storm_used || wind(direction).is_none() => Action::IgnoredStorm,
        Command::Storm(_) => Action::Storm,
    }
}

fn has_blocks_above(step: &Step) -> bool {
    step.after.sky.iter().flatten().any(|&block| block != EMPTY)
}

/// Of the kinds of block on the map, the one that comes first in the handout.
fn plainest(state: &State) -> Blocks {
    let blocks = state.map.as_flattened();
    if blocks.iter().any(|block| block.blast_radius().is_some()) && !blocks.contains(&STONE) {
        Blocks::Tnt
    } else if blocks.contains(&MARCHER) && !blocks.contains(&STONE) {
        Blocks::Marchers
    } else {
        Blocks::Stone
    }
}

fn moving(before: &State, direction: i32, drawn: &Drawn) -> Fault {
    let Some(column) = drawn.player.filter(|_| drawn.map == before.map) else { return Fault::MoveChangedMap };
    let ((ahead, last), (behind, first)) = match direction {
        -1 => ((Edge::Left, 0), (Edge::Right, SIZE - 1)),
        1 => ((Edge::Right, SIZE - 1), (Edge::Left, 0)),
        _ => return Fault::InvalidDirectionMoved,
    };
    match before.player {
        from if from == last && column >= SIZE => Fault::MovedPastEdge { edge: ahead },
        from if from == last => Fault::LeftTheEdge { edge: ahead },
        from if from != column => Fault::WrongMove,
        from if from == first => Fault::StuckAtEdge { edge: behind },
        from if from.abs_diff(last) == 1 => Fault::StoppedShort { edge: ahead },
        _ => Fault::DidNotMove,
    }
}

fn storming(step: &Step, direction: i32, drawn: &Map) -> Fault {
    let first_storm = step.earlier.iter().find_map(|command| match command {
        Command::Storm(direction) => Some(wind(*direction)),
        _ => None,
    });
    match first_storm {
        Some(Some(_)) => Fault::StormedAgain,
        Some(None) => Fault::InvalidStormWasFree,
        None if wind(direction).is_none() => Fault::InvalidStormBlew,
        None if *drawn == step.before.map => Fault::StormDidNothing { direction },
        None => Fault::WrongStorm { direction },
    }
}
