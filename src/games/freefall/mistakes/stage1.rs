//! Mistakes in placing lines, moving and firing.

use super::mutant::{MutantProgram, overhead, shoot};
use crate::engine::mistake::{Mistake, mistake};
use crate::games::freefall::faults::{Edge, Fault};
use crate::games::freefall::rules::{Command, LASER_POWER, Line, SIZE, State};

const WIDTH: i32 = SIZE as i32;

/// The game, with each line of the set-up replaced by some others.
macro_rules! placing {
    (|$line:ident| $others:expr) => {
        MutantProgram::starting(|lines, _| {
            State::with_lines(&lines.iter().flat_map(|&$line| $others).collect::<Vec<_>>())
        })
    };
}

macro_rules! laser {
    (|$rows:ident| $met:expr) => {
        on!(Command::Fire, |state| {
            let $rows = overhead(state);
            shoot(state, $met);
        })
    };
}

pub fn all() -> Vec<Mistake> {
    vec![
        mistake("place", "line-one-too-long")
            .saying("Your lines of stone are one square too long.")
            .made_by(placing!(|line| line
                .fits()
                .then(|| clipped(Line { length: line.length + 1, ..line }))
                .flatten()))
            .or(placing!(|line| clipped(Line { length: line.length.saturating_add(1), ..line }))),
        mistake("place", "line-one-too-short")
            .saying("Your lines of stone are one square too short.")
            .made_by(placing!(|line| line.fits().then(|| Line { length: line.length - 1, ..line }))),
        mistake("place", "line-placed-in-part")
            .saying("When a line sticks out past the side of the map, you still place the part that fits.")
            .made_by(placing!(|line| clipped(line)))
            .or_saying(
                "When a line sticks out past the right side of the map, you still place the part that fits.",
                placing!(|line| clipped(line).filter(|_| line.column >= 0)),
            ),
        mistake("place", "line-spills-into-next-row")
            .saying("A line that runs past the right edge is still placed, and spills into the next row.")
            .made_by(placing!(|line| spilt(line))),
        mistake("place", "overhang-not-checked")
            .saying("You place a line that runs past the right edge of the map.")
            .made_by(placing!(|line| if line.length <= WIDTH { spilt(line) } else { vec![line] }))
            .proved_by(Fault::UnfitLinePlaced { edge: Edge::Right }),
        mistake("place", "negative-column-not-checked")
            .saying("You place a line that starts to the left of the map.")
            .made_by(placing!(|line| if line.column.saturating_add(line.length) <= WIDTH {
                clipped(line)
            } else {
                None
            }))
            .proved_by(Fault::UnfitLinePlaced { edge: Edge::Left }),
        mistake("place", "last-column-refused")
            .saying("You ignore a line that ends exactly in the last column.")
            .made_by(placing!(|line| (line.fits() && line.column + line.length < WIDTH).then_some(line))),
        mistake("place", "first-column-refused")
            .saying("You ignore a line that starts in column 0.")
            .made_by(placing!(|line| (line.column != 0).then_some(line))),
        mistake("place", "bottom-row-refused")
            .saying("You ignore a line in the bottom row.")
            .made_by(placing!(|line| (line.row != WIDTH - 1).then_some(line))),
        mistake("place", "top-row-refused")
            .saying("You ignore a line in row 0.")
            .made_by(placing!(|line| (line.row != 0).then_some(line))),
        mistake("place", "bad-line-stops-placing")
            .saying("After one line that does not fit, you ignore the good lines that follow it too.")
            .made_by(MutantProgram::starting(|lines, _| {
                State::with_lines(lines.split(|line| !line.fits()).next().unwrap_or_default())
            })),
        mistake("move", "no-left-edge")
            .saying("Your player can move off the left edge, though the board still shows it in column 0.")
            .made_by(MutantProgram {
                step: |state, &command, _| unfenced(state, command, -1),
                print: |step, state, out| {
                    let player = if state.player < SIZE { state.player } else { 0 };
                    (MutantProgram::NONE.print)(step, &State { player, ..state.clone() }, out);
                },
                ..MutantProgram::NONE
            }),
        mistake("move", "no-right-edge")
            .saying("Your player can move off the right edge.")
            .made_by(MutantProgram {
                step: |state, &command, _| unfenced(state, command, 1),
                ..MutantProgram::NONE
            })
            .proved_by(Fault::MovedPastEdge { edge: Edge::Right }),
        mistake("move", "player-wraps-round")
            .saying("Your player leaves by one edge and comes back at the other.")
            .made_by(on!(Command::Move(way @ (-1 | 1)), |state| state.player =
                (state.player as i32 + way).rem_euclid(WIDTH) as usize)),
        mistake("move", "first-column-out-of-reach")
            .saying("Your player stops one column short of the left edge.")
            .made_by(on!(Command::Move(-1), |state| state.player = (state.player - 1).max(1))),
        mistake("move", "last-column-out-of-reach")
            .saying("Your player stops one column short of the right edge.")
            .made_by(on!(Command::Move(1), |state| state.player = (state.player + 1).min(SIZE - 2))),
        mistake("move", "stuck-in-last-column")
            .saying("Once your player is in column 14, it cannot move back to the left.")
            .made_by(on!(Command::Move(-1), |state| if state.player < SIZE - 1 {
                state.obey(Command::Move(-1));
            })),
        mistake("move", "invalid-direction-moves")
            .saying("A direction such as 2 or -5 moves your player one column.")
            .made_by(on!(Command::Move(way), |state| state.obey(Command::Move(way.signum()))))
            .or_saying(
                "Any direction other than -1 moves your player to the right.",
                on!(Command::Move(way), |state| state.obey(Command::Move(if way == -1 { -1 } else { 1 }))),
            )
            .or_saying(
                "Any direction other than 1 moves your player to the left.",
                on!(Command::Move(way), |state| state.obey(Command::Move(if way == 1 { 1 } else { -1 }))),
            )
            .or_saying(
                "A direction other than -1 or 1 moves your player.",
                on!(Command::Move(way), |state| state.obey(Command::Move(if way > 0 { 1 } else { -1 }))),
            ),
        mistake("move", "direction-is-a-distance")
            .saying("A direction such as 2 or -5 moves your player that many columns.")
            .made_by(on!(Command::Move(way), |state| {
                let column = state.player.checked_add_signed(way as isize).filter(|&column| column < SIZE);
                state.player = column.unwrap_or(state.player);
            })),
        mistake("move", "direction-not-checked")
            .saying("A direction other than -1 or 1 can move your player.")
            .made_by(on!(Command::Move(way), |state| state.player =
                state.player.saturating_add_signed(way as isize).min(SIZE - 1)))
            .proved_by(Fault::InvalidDirectionMoved),
        mistake("laser", "laser-destroys-four")
            .saying("Your shot destroys up to four blocks.")
            .made_by(laser!(|rows| rows.take(4))),
        mistake("laser", "laser-destroys-two")
            .saying("Your shot destroys only two blocks.")
            .made_by(laser!(|rows| rows.take(2))),
        mistake("laser", "laser-destroys-one")
            .saying("Your shot destroys only one block.")
            .made_by(laser!(|rows| rows.take(1))),
        mistake("laser", "laser-clears-column")
            .saying("Your shot destroys every block in the column, however many there are.")
            .made_by(laser!(|rows| rows)),
        mistake("laser", "laser-starts-at-top")
            .saying("Your shot destroys the blocks that are farthest from the player.")
            .made_by(laser!(|rows| rows.rev().take(LASER_POWER))),
        mistake("laser", "laser-counts-gaps")
            .saying(
                "Your shot reaches only three squares from the first block that it meets, empty ones included.",
            )
            .made_by(laser!(|rows| {
                let nearest = rows.as_slice().first().copied().unwrap_or(0);
                rows.filter(move |row| nearest - row < LASER_POWER)
            }))
            .or_saying(
                "Your shot stops at the first empty square after a block.",
                laser!(|rows| {
                    let nearest = rows.as_slice().first().copied().unwrap_or(0);
                    rows.zip(0..LASER_POWER)
                        .filter(move |(row, place)| nearest - row == *place)
                        .map(|(row, _)| row)
                }),
            ),
        mistake("laser", "laser-misses-top-row")
            .saying("Your shot never reaches row 0.")
            .made_by(laser!(|rows| rows.filter(|&row| row > 0).take(LASER_POWER))),
        mistake("laser", "laser-misses-bottom-row")
            .saying("Your shot passes by a block in the bottom row.")
            .made_by(laser!(|rows| rows.filter(|&row| row < SIZE - 1).take(LASER_POWER))),
    ]
}

fn clipped(line: Line) -> Option<Line> {
    let (start, end) = (line.column.max(0), line.column.saturating_add(line.length).min(WIDTH));
    (start < end).then(|| Line { column: start, length: end - start, ..line })
}

/// The squares that a line fills in the memory of a two-dimensional array, if only its start is checked.
fn spilt(line: Line) -> Vec<Line> {
    if ![line.row, line.column].iter().all(|index| (0..WIDTH).contains(index)) {
        return vec![line];
    }
    let squares = (line.row * WIDTH + line.column..WIDTH * WIDTH).take(line.length as usize);
    squares.map(|square| Line { row: square / WIDTH, column: square % WIDTH, length: 1, ..line }).collect()
}

/// A game with no edge on one side. Columns left of the map wrap round to the largest numbers.
fn unfenced(mut state: State, command: Command, open_side: i32) -> State {
    let is_outside = state.player >= SIZE;
    match command {
        Command::Move(way @ (-1 | 1)) if way == open_side || is_outside => {
            state.player = state.player.wrapping_add_signed(way as isize);
        }
        Command::Fire if is_outside => {}
        _ => state.obey(command),
    }
    state
}
