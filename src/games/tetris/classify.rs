//! Choosing the fault of a wrong step of Tetris.

use std::collections::BTreeSet;
use std::ops::Range;

use super::faults::{Control, Fault, Note, Obstacle};
use super::piece::Piece;
use super::rules::{ENTRY_ROWS, Event, Setup, State, Tetris};
use super::transcript;
use crate::engine::examine::{self, Classifier, Holds, Slip, WrongBoard};
use crate::engine::{Frame, Seeded};

type Step<'a> = examine::Step<'a, Tetris>;

impl Classifier for Tetris {
    type Fault = Fault;

    fn find_board(output: &[u8]) -> Option<(Frame, Range<usize>)> {
        transcript::find_frame(output)
    }

    fn harmless_event(_: &State) -> Event {
        Event::Tick
    }

    fn wrong_opening(setup: &Setup, right: &State, drawn: &Frame) -> (Vec<Fault>, Option<State>) {
        let (state, right) = (right, transcript::frame(right));
        let fault = if size(&right) != size(drawn) {
            Fault::WrongGridSize
        } else if stored(&right) != stored(drawn) {
            if setup.mountains { Fault::WrongMountains } else { Fault::WrongPile }
        } else {
            new_piece(setup, &right, drawn).unwrap_or_else(|| notes(&right, drawn))
        };
        (vec![fault], with_piece_as_drawn(state, drawn, fault))
    }

    fn wrong_board(step: &Step, drawn: &Frame, _: Option<&str>) -> Fault {
        let (before, right) = (transcript::frame(step.before), transcript::frame(step.after));
        if size(&right) != size(drawn) && control(Some(step)) != Control::Size {
            return Fault::WrongGridSize;
        }
        if matches!(step.event, Event::Tick) && step.after.effects.shake {
            return landing(step, &right, drawn);
        }
        if right.board == drawn.board {
            return notes(&right, drawn);
        }
        if *step.event == Event::Down && step.before.gravity && has_landed(step, drawn) {
            return Fault::DropLanded;
        }
        let (piece, is_unchanged) = (step.before.piece, drawn.board == before.board);
        let control = control(Some(step));
        match *step.event {
            Event::Wait { .. } => Fault::WrongWait,
            Event::Bigger | Event::Smaller | Event::Faster | Event::Slower => {
                Fault::ButtonChangedBoard { control }
            }
            _ if !stored(drawn).is_subset(&stored(&before)) => Fault::PileChanged { control },
            Event::Tick | Event::Down if !step.before.gravity => Fault::MovedWhileSuspended,
            Event::Up => Fault::MovedWhileSuspended,
            Event::Tick if is_unchanged => Fault::DidNotFall,
            Event::Tick => Fault::WrongFall,
            Event::Down if is_unchanged => Fault::DidNotDrop,
            Event::Down => match obstacle(step.after, step.after.piece.moved(1, 0)) {
                Some(Obstacle::Block) => Fault::WrongDropToBlocks,
                _ => Fault::WrongDropToFloor,
            },
            Event::Left | Event::Right => {
                let way = if *step.event == Event::Left { -1 } else { 1 };
                match obstacle(step.before, piece.moved(0, way)) {
                    Some(obstacle) => Fault::BlockedMoveMade { obstacle },
                    None if is_unchanged => {
                        Fault::MoveRefused { is_beside_wall: !step.before.is_inside(piece.moved(0, 3 * way)) }
                    }
                    None => Fault::WrongMove,
                }
            }
            Event::Rotate => match obstacle(step.before, piece.turned()) {
                Some(obstacle) => Fault::BlockedTurnMade { obstacle },
                None if is_unchanged => Fault::TurnRefused,
                None => Fault::WrongTurn,
            },
        }
    }

    fn real_state(step: &Step, drawn: &Frame, fault: &Fault) -> Option<State> {
        if *fault != Fault::DropLanded {
            return with_piece_as_drawn(step.after, drawn, *fault);
        }
        // With no draws to make, the landing needs none of the game's own chance.
        let has_draws = step.setup.pieces.is_empty() || step.setup.mountains;
        Some(landed(step.after)).filter(|landed| !has_draws && transcript::frame(landed) == *drawn)
    }

    /// The same blocks are stored and cleared, and the same moves and turns are refused.
    fn is_as_good_a_test(events: &[Event], intended: &[State], real: &[State]) -> bool {
        let landings = |states: &[State]| {
            let landed = states.iter().filter(|state| state.effects.shake);
            landed.map(|state| (state.grid.clone(), state.score)).collect::<Vec<_>>()
        };
        let refusals = |states: &[State]| {
            let steps = events.iter().zip(states.windows(2));
            let steered =
                steps.filter(|(event, _)| matches!(event, Event::Left | Event::Right | Event::Rotate));
            steered.map(|(_, pair)| pair[0].piece == pair[1].piece).collect::<Vec<_>>()
        };
        !landings(intended).is_empty()
            && landings(intended) == landings(real)
            && refusals(intended) == refusals(real)
    }

    fn fault_of(slip: Slip, step: Option<&Step>) -> Fault {
        match slip {
            Slip::NoFirstBoard => Fault::NoFirstFrame,
            Slip::NoBoard => Fault::NoFrame { control: control(step) },
            Slip::ExtraBoard => Fault::ExtraFrame { control: control(step) },
            Slip::Layout(_) => Fault::WrongLayout,
            // The game has no closing line, so any other slip is text beside a frame.
            _ => Fault::ExtraText,
        }
    }

    fn may_be(fault: &Fault, _: Option<&Step>, _: Option<&WrongBoard<Self>>) -> Vec<Fault> {
        match fault {
            Fault::PileChanged { control: Control::Gravity } => vec![Fault::WrongDropToFloor],
            Fault::WrongLanding { obstacle: Obstacle::Block } => vec![Fault::WrongDropToBlocks],
            Fault::WrongLanding { .. } => vec![Fault::WrongDropToFloor],
            _ => Vec::new(),
        }
    }

    fn holds(fault: &Fault) -> Holds {
        match fault {
            Fault::WrongLayout | Fault::ExtraText | Fault::NoFirstFrame | Fault::WrongEntry => Holds::TheRest,
            Fault::DropLanded => Holds::TheRest,
            Fault::WrongLine { line: Note::Score } => Holds::Only(&["clears", "many-rows", "settles"]),
            Fault::WrongSettling => Holds::Only(&["clears"]),
            Fault::WrongNewGame => Holds::Only(&["tops-out"]),
            _ => Holds::Only(&[]),
        }
    }
}

/// The state of a program whose new piece has merely entered in another place, or turned another way.
fn with_piece_as_drawn(right: &State, drawn: &Frame, fault: Fault) -> Option<State> {
    if fault != Fault::WrongEntry {
        return None;
    }
    let turns = std::iter::successors(Some(right.piece), |piece| Some(piece.turned())).take(4);
    let offsets =
        |piece: Piece| (-1..=2).flat_map(move |down| (-3..=3).map(move |across| piece.moved(down, across)));
    let mut states = turns.flat_map(offsets).filter(|&piece| right.fits(piece)).map(|piece| {
        let mut state = right.clone();
        state.piece = piece;
        state
    });
    states.find(|state| transcript::frame(state) == *drawn)
}

fn landed(resting: &State) -> State {
    let mut state = resting.clone();
    state.land(&mut Seeded::new(0));
    state
}

/// Whether the frame after a drop shows the dropped piece as stored, or cleared.
fn has_landed(step: &Step, drawn: &Frame) -> bool {
    let (found, landed) = (stored(drawn), transcript::frame(&landed(step.after)));
    let is_as_before = found == stored(&transcript::frame(step.before));
    let cells = step.after.piece.cells().map(|cell| (cell.row as usize, cell.column as usize));
    let has_new_piece = drawn.board.iter().take(ENTRY_ROWS).any(|row| row.contains(char::is_uppercase));
    if !has_new_piece {
        return false;
    }
    landed.board == drawn.board
        || cells.iter().all(|cell| found.contains(cell))
        || !is_as_before
            && (found == stored(&landed)
                || line(drawn, Note::Score) != line(&transcript::frame(step.before), Note::Score))
}

fn control(step: Option<&Step>) -> Control {
    let Some(step) = step else { return Control::Start };
    match step.event {
        Event::Tick if step.after.effects.shake => Control::Landing,
        Event::Tick | Event::Up | Event::Down => Control::Gravity,
        Event::Left | Event::Right | Event::Rotate => Control::Steering,
        Event::Bigger | Event::Smaller => Control::Size,
        Event::Faster | Event::Slower | Event::Wait { .. } => Control::Level,
    }
}

fn obstacle(state: &State, piece: Piece) -> Option<Obstacle> {
    if !state.is_inside(piece) {
        return Some(Obstacle::Edge);
    }
    (!state.fits(piece)).then_some(Obstacle::Block)
}

fn landing(step: &Step, right: &Frame, drawn: &Frame) -> Fault {
    let (effects, setup) = (&step.after.effects, step.setup);
    match (effects.game_over, says_game_over(drawn)) {
        (true, false) => return Fault::NoGameOver,
        (false, true) => return Fault::EarlyGameOver,
        (true, true) if setup.mountains && stored(right) != stored(drawn) => return Fault::WrongMountains,
        (true, true)
            if stored(right) != stored(drawn) || line(right, Note::Score) != line(drawn, Note::Score) =>
        {
            return Fault::WrongNewGame;
        }
        _ => {}
    }
    let (due, found) = (stored(right), stored(drawn));
    if due == found {
        return new_piece(setup, right, drawn).unwrap_or_else(|| notes(right, drawn));
    }
    let has_full_row = drawn.board.iter().any(|row| row.chars().all(|cell| cell == 'x'));
    let is_cleared_early = line(right, Note::Score) != line(drawn, Note::Score);
    if has_full_row {
        Fault::RowNotCleared
    } else if effects.exploded.is_empty() && !is_cleared_early
        || found == stored(&transcript::frame(step.before))
    {
        let obstacle = obstacle(step.before, step.before.piece.moved(1, 0));
        Fault::WrongLanding { obstacle: obstacle.unwrap_or(Obstacle::Edge) }
    } else if due.len() == found.len() || is_first_clearing_done(step, found.len()) {
        Fault::WrongSettling
    } else {
        Fault::WrongClearing
    }
}

/// Whether just the rows that the piece filled have gone, and so none that falling blocks would fill.
fn is_first_clearing_done(step: &Step, blocks_left: usize) -> bool {
    let mut landed = step.before.clone();
    landed.store_piece();
    let cleared = landed.grid.full_rows().len() * landed.grid.width();
    cleared > 0 && landed.grid.bricks().count() == blocks_left + cleared
}

/// For frames whose stored blocks agree. `None` if their pieces do too.
fn new_piece(setup: &Setup, right: &Frame, drawn: &Frame) -> Option<Fault> {
    let letter = |frame: &Frame| frame.board.concat().chars().find(char::is_ascii_uppercase);
    if right.board == drawn.board {
        None
    } else if letter(drawn).is_none() || letter(drawn) == letter(right) {
        Some(Fault::WrongEntry)
    } else if setup.pieces.is_empty() {
        Some(Fault::WrongRandomPiece)
    } else {
        Some(Fault::WrongListedPiece)
    }
}

/// For frames whose boards agree.
fn notes(right: &Frame, drawn: &Frame) -> Fault {
    match Note::ALL.into_iter().find(|&note| line(right, note) != line(drawn, note)) {
        Some(note) if line(drawn, note).is_none() => Fault::MissingLine { line: note },
        Some(note) => Fault::WrongLine { line: note },
        None if says_game_over(right) && !says_game_over(drawn) => Fault::NoGameOver,
        None if says_game_over(drawn) && !says_game_over(right) => Fault::EarlyGameOver,
        None => Fault::WrongLayout,
    }
}

fn line(frame: &Frame, note: Note) -> Option<&String> {
    frame.notes.iter().find(|line| line.starts_with(&note.to_string()))
}

fn says_game_over(frame: &Frame) -> bool {
    frame.notes.iter().any(|line| line == transcript::GAME_OVER)
}

fn size(frame: &Frame) -> (usize, usize) {
    (frame.board.len(), frame.board.first().map_or(0, String::len))
}

/// The row and column of each stored block.
fn stored(frame: &Frame) -> BTreeSet<(usize, usize)> {
    let rows = frame.board.iter().enumerate();
    rows.flat_map(|(row, cells)| cells.match_indices('x').map(move |(column, _)| (row, column))).collect()
}
