//! The faults of a wrong first board.

use super::drawn::{Drawn, differences};
use super::{Blocks, Edge, Fault};
use crate::games::freefall::rules::{Block, EMPTY, Line, MARCHER, Map, SIZE, STONE, State};

const WIDTH: i64 = SIZE as i64;
pub const EDGES: [Edge; 4] = [Edge::Right, Edge::Left, Edge::Bottom, Edge::Top];
type Square = (usize, usize);

/// Also the state that the program is in, if play can be judged on from it.
pub fn faults(lines: &[Line], right: &State, drawn: &Drawn) -> (Vec<Fault>, Option<State>) {
    let lengths = [(0, None), (1, Some(Fault::LinesTooLong)), (-1, Some(Fault::LinesTooShort))];
    let accounted = lengths.into_iter().find_map(|(growth, length_fault)| {
        let state = State::with_lines(&grown(lines, growth));
        let others = account_for(lines, growth, &state.map, &drawn.map)?;
        Some((Vec::from_iter(length_fault.into_iter().chain(others)), state))
    });
    let (mut faults, state) = match accounted {
        Some(accounted) => accounted,
        None if only_stones_differ(&right.map, &drawn.map) => {
            (unaccounted(lines, &right.map, &drawn.map), right.clone())
        }
        // No case about placing has other blocks, so the case that shows this must pay for it.
        None => return (unaccounted(lines, &right.map, &drawn.map), None),
    };
    let player = drawn.player.unwrap_or(right.player);
    if player != right.player {
        faults.push(Fault::WrongStart);
    }
    (faults, drawn.is_playable().then_some(State { map: drawn.map, player, ..state }))
}

fn only_stones_differ(right: &Map, drawn: &Map) -> bool {
    differences(right, drawn).iter().all(|&(row, column)| right[row][column].max(drawn[row][column]) == STONE)
}

/// The lines that fit, each so much longer, as far as the edge allows.
fn grown(lines: &[Line], growth: i32) -> Vec<Line> {
    let grow = |line: &Line| Line { length: (line.length + growth).min(SIZE as i32 - line.column), ..*line };
    lines.iter().filter(|line| line.fits()).map(grow).collect()
}

/// The faults that turn `map` into `drawn`, if lines that should be ignored and wrong values can.
fn account_for(lines: &[Line], growth: i32, map: &Map, drawn: &Map) -> Option<Vec<Fault>> {
    // An empty map is no sign of lines that are too short.
    if growth != 0 && drawn.as_flattened().iter().all(|&block| block == EMPTY) {
        return None;
    }
    let mut faults = Vec::new();
    for (row, column) in differences(map, drawn) {
        let (due, block) = (map[row][column], drawn[row][column]);
        let could_write = |line: &&Line| line.block == block && reaches(line, growth, (row, column));
        if let Some(edge) = lines.iter().filter(could_write).find_map(edge_passed) {
            faults.push(Fault::UnfitLinePlaced { edge });
        } else if due > STONE && block <= STONE && !drawn.as_flattened().contains(&due) {
            let blocks = if due == MARCHER { Blocks::Marchers } else { Blocks::Tnt };
            let is_overwritten =
                is_overlap(lines, (row, column)) && drawn.as_flattened().iter().any(|&block| block > STONE);
            if is_overwritten {
                return None;
            }
            faults.push(Fault::ValueNotPlaced { blocks });
        } else if !(growth > 0 && lines.iter().any(|line| could_write(&line))) {
            return None;
        }
    }
    Some(faults)
}

/// The edge that a line above the map goes past, if its being placed could account for these blocks, by
/// column, in the row that enters with this shift, of which the first is 1.
pub fn unfit_entering(lines: &[Line], shift: usize, squares: &[(usize, Block)]) -> Option<Edge> {
    let fills = |line: &Line, column: usize| {
        let [top, left, length] = [line.row, line.column, line.length].map(i64::from);
        // What spills over goes to the row above or the one below, as the program stores them.
        let rows = (-(shift as i64) - top).abs();
        [rows, -rows].iter().any(|rows| (0..length).contains(&(rows * WIDTH + column as i64 - left)))
    };
    let edge_at = |&(column, block): &(usize, Block)| {
        let mut edges = lines
            .iter()
            .filter(|line| line.row < 0 && line.block == block && fills(line, column))
            .filter_map(edge_passed);
        edges.find(|&edge| edge != Edge::Top)
    };
    squares.iter().map(edge_at).collect::<Option<Vec<Edge>>>()?.first().copied()
}

/// The edge of the map that a line lies beyond, wholly or in part.
fn edge_passed(line: &Line) -> Option<Edge> {
    if i64::from(line.row) >= WIDTH {
        Some(Edge::Bottom)
    } else if line.column < 0 {
        Some(Edge::Left)
    } else if i64::from(line.column) + i64::from(line.length) > WIDTH {
        Some(Edge::Right)
    } else {
        (line.row < 0).then_some(Edge::Top)
    }
}

/// Whether placing the line with no check, or with its numbers forced on to the map, could fill the square.
fn reaches(line: &Line, growth: i32, (row, column): Square) -> bool {
    let [top, left, length] = [line.row, line.column, line.length].map(i64::from);
    let (row, column, length) = (row as i64, column as i64, length + i64::from(growth));
    let in_memory = (0..length).contains(&((row - top) * WIDTH + column - left));
    let is_its_row = [top.clamp(0, WIDTH - 1), top.rem_euclid(WIDTH), top.abs()].contains(&row);
    in_memory || (is_its_row && edge_passed(line).is_some())
}

pub fn touches(edge: Edge, line: &Line) -> bool {
    match edge {
        Edge::Right => line.column + line.length == SIZE as i32,
        Edge::Left => line.column == 0,
        Edge::Bottom => line.row == SIZE as i32 - 1,
        Edge::Top => line.row == 0,
    }
}

fn covers(line: &Line, (row, column): Square) -> bool {
    line.fits()
        && line.row == row as i32
        && (line.column..line.column + line.length).contains(&(column as i32))
}

fn is_overlap(lines: &[Line], square: Square) -> bool {
    lines.iter().filter(|line| covers(line, square)).count() > 1
}

/// The faults of a board that no misplaced line accounts for.
fn unaccounted(lines: &[Line], right: &Map, drawn: &Map) -> Vec<Fault> {
    let wrong = differences(right, drawn);
    let is_missing = |&(row, column): &Square| drawn[row][column] == EMPTY;
    if wrong.iter().all(|&square| is_overlap(lines, square) && !is_missing(&square)) {
        return vec![Fault::WrongOverlap];
    }
    if !wrong.iter().all(is_missing) {
        return vec![Fault::WrongPlacing];
    }
    let is_whole_line_missing =
        |line: &Line| wrong.iter().filter(|&&square| covers(line, square)).count() as i32 == line.length;
    let on_map = || lines.iter().enumerate().filter(|(_, line)| edge_passed(line).is_none());
    // A rule accounts for the board if exactly the lines that it picks are missing.
    let picks_the_missing = |picks: &dyn Fn(usize, &Line) -> bool| {
        let is_picked =
            |square: &Square| on_map().any(|(place, line)| picks(place, line) && covers(line, *square));
        wrong.iter().all(is_picked)
            && on_map().all(|(place, line)| !picks(place, line) || is_whole_line_missing(line))
    };
    if let Some(edge) = EDGES.into_iter().find(|&edge| picks_the_missing(&|_, line| touches(edge, line))) {
        return vec![Fault::EdgeLineMissing { edge }];
    }
    // One slip, such as `>` for `>=`, often refuses two edges.
    let mut pairs = EDGES
        .iter()
        .enumerate()
        .flat_map(|(place, &one)| EDGES[..place].iter().map(move |&other| [other, one]));
    if let Some(pair) =
        pairs.find(|pair| picks_the_missing(&|_, line| pair.iter().any(|&edge| touches(edge, line))))
    {
        return pair.map(|edge| Fault::EdgeLineMissing { edge }).into();
    }
    match lines.iter().position(|line| edge_passed(line).is_some()) {
        Some(unfit) if picks_the_missing(&|place, _| place > unfit) => vec![Fault::LinesAfterUnfitMissing],
        _ => vec![Fault::WrongPlacing],
    }
}
