//! The simpler faults that could lie behind a fault. A laser that never reaches row 0 also leaves TNT
//! there, and a line that is refused at an edge is missing whatever its value.

use super::drawn::{Step, differences};
use super::placing::{EDGES, touches};
use super::{Action, Blocks, Edge, Fault, Outcome, firing, shifting};
use crate::games::freefall::rules::{Command, EMPTY, Line, Map};

/// For any fault, whatever was drawn.
pub fn of_fault(fault: Fault) -> Vec<Fault> {
    use Fault::*;
    match fault {
        NoBoard { action } | ExtraBoard { action } if action == Action::IgnoredStorm => {
            vec![NoBoard { action: Action::Storm }, StormDidNothing { direction: 0 }]
        }
        NoBoard { action } => Vec::from_iter(plain_form(action).map(|action| NoBoard { action })),
        EarlyWin { left: Blocks::Tnt } => vec![EarlyWin { left: Blocks::Stone }],
        EarlyWin { left: Blocks::Marchers } => {
            vec![EarlyWin { left: Blocks::Stone }, EarlyWin { left: Blocks::Tnt }]
        }
        InvalidDirectionMoved => vec![DidNotMove],
        PlayerMoved { action } => [vec![DidNotMove], of_fault(NoBoard { action })].concat(),
        WrongMarchAtEdge { edge: Edge::Left } => vec![WrongMarchAtEdge { edge: Edge::Right }],
        WrongEntry => vec![LinesTooLong, LinesTooShort],
        NoWinUnderBlocks => vec![NotAnnounced { result: Outcome::Win }],
        InvalidStormWasFree => vec![StormedAgain],
        _ => Vec::new(),
    }
}

fn plain_form(action: Action) -> Option<Action> {
    match action {
        Action::IgnoredMove => Some(Action::Move),
        Action::Blast | Action::WinningShot => Some(Action::Shot),
        Action::March | Action::LosingShift => Some(Action::Shift),
        Action::IgnoredFlip => Some(Action::Flip),
        _ => None,
    }
}

/// For a wrong first board.
pub fn of_opening(fault: Fault, lines: &[Line], right: &Map, drawn: &Map) -> Vec<Fault> {
    let wrong = differences(right, drawn);
    let (missing, extra): (Vec<_>, Vec<_>) =
        wrong.into_iter().partition(|&(row, column)| drawn[row][column] == EMPTY);
    let missing: Vec<(i32, i32)> = missing.iter().map(|&(row, column)| (row as i32, column as i32)).collect();
    let follows_a_line = |&(row, column): &(usize, usize)| {
        lines
            .iter()
            .any(|line| line.fits() && (line.row, line.column + line.length) == (row as i32, column as i32))
    };
    match fault {
        Fault::UnfitLinePlaced { .. } if extra.iter().all(follows_a_line) => vec![Fault::LinesTooLong],
        Fault::WrongPlacing => {
            of_missing(lines, &missing).into_iter().filter(|&cause| cause == Fault::LinesTooShort).collect()
        }
        Fault::EdgeLineMissing { edge } => {
            // A line in a corner may have been refused for either edge.
            let is_simpler = |cause: &Fault| match cause {
                Fault::EdgeLineMissing { edge: other } => {
                    matches!(
                        (edge, other),
                        (Edge::Right | Edge::Left, Edge::Bottom | Edge::Top) | (Edge::Right, Edge::Left)
                    )
                }
                _ => true,
            };
            of_missing(lines, &missing).into_iter().filter(is_simpler).collect()
        }
        Fault::ValueNotPlaced { .. } | Fault::LinesAfterUnfitMissing if !missing.is_empty() => {
            let causes = of_missing(lines, &missing).into_iter().filter(|&cause| cause != fault);
            causes.chain([Fault::WrongPlacing]).collect()
        }
        _ => Vec::new(),
    }
}

/// The faults in placing that would leave out all these squares, whose rows may be above the map.
fn of_missing(lines: &[Line], squares: &[(i32, i32)]) -> Vec<Fault> {
    let all_are_in = |is_lost: &dyn Fn(usize, &Line, i32) -> bool| {
        let is_in_lost_line = |&(row, column): &(i32, i32)| {
            let mut fitting = lines.iter().enumerate().filter(|(_, line)| line.fits() && line.row == row);
            fitting.any(|(place, line)| {
                (line.column..line.column + line.length).contains(&column) && is_lost(place, line, column)
            })
        };
        !squares.is_empty() && squares.iter().all(is_in_lost_line)
    };
    let mut causes = Vec::new();
    if all_are_in(&|_, line, column| column == line.column + line.length - 1) {
        causes.push(Fault::LinesTooShort);
    }
    let edges = EDGES.into_iter().filter(|&edge| all_are_in(&|_, line, _| touches(edge, line)));
    causes.extend(edges.map(|edge| Fault::EdgeLineMissing { edge }));
    let first_unfit = lines.iter().position(|line| !line.fits());
    if first_unfit.is_some_and(|unfit| all_are_in(&|place, _, _| place > unfit)) {
        causes.push(Fault::LinesAfterUnfitMissing);
    }
    causes
}

/// For a wrong board after a command.
pub fn of_step(fault: Fault, step: &Step, drawn: &Map) -> Vec<Fault> {
    let (before, right) = (step.before, &step.after.map);
    match *step.event {
        Command::Fire => firing::causes(fault, before, right, drawn),
        Command::Shift if fault == Fault::NothingEntered => {
            let row = -(step.after.shifts as i32);
            let missing = differences(right, drawn).into_iter().map(|(_, column)| (row, column as i32));
            of_missing(step.setup, &missing.collect::<Vec<_>>())
        }
        Command::Shift if fault == Fault::TopRowKept && step.setup.iter().any(|line| line.row < 0) => {
            vec![Fault::LinesTooLong]
        }
        Command::Shift => shifting::causes(fault, before, right, drawn),
        _ => Vec::new(),
    }
}
