//! Grids as text: the `pile` lines of a script, and the board of a transcript.

use super::{Cell, DEBRIS, Grid};
use crate::base::text::{pluralize, quoted};
use crate::engine::{Frame, Line, ScriptError, Source};

/// The lines of a script, split into its opening `pile` lines and the rest.
pub fn split_pile(script: &str) -> (Vec<Line<'_>>, impl Iterator<Item = Line<'_>>) {
    let mut lines = Line::all(script).peekable();
    let pile = std::iter::from_fn(|| lines.next_if(|line| line.command() == "pile")).collect();
    (pile, lines)
}

/// Fills the bottom of an empty grid from `pile` lines, of which there may be `most_rows`.
pub fn read_pile(lines: Vec<Line>, mut grid: Grid, most_rows: usize) -> Result<Grid, ScriptError> {
    if let Some(line) = lines.get(most_rows) {
        return Err(line.error(format!("the pile may have {} at most", pluralize(most_rows, "row"))));
    }
    for (row, mut line) in (grid.height() as i32 - lines.len() as i32..).zip(lines) {
        let cells = line.word().unwrap_or_default();
        if cells.len() != grid.width() || !cells.chars().all(|cell| matches!(cell, 'x' | 'X' | '.')) {
            let found = if cells.is_empty() { "the end of the line".into() } else { quoted(cells) };
            return Err(line.error(format!(
                "expected a row of {} cells, each `x` or `.` (a `#` starts a comment), found {found}",
                grid.width()
            )));
        }
        if !cells.contains('.') {
            return Err(line.error("a row of the pile must have a gap, or it would have been cleared"));
        }
        for (column, cell) in (0..).zip(cells.chars()) {
            grid.set(Cell { row, column }, (cell != '.').then_some(DEBRIS));
        }
        line.end()?;
    }
    Ok(grid)
}

/// The error for a line, after the pile, that starts with none of these events.
pub fn not_an_event<'a>(line: &Line, events: impl IntoIterator<Item = &'a str>) -> ScriptError {
    match line.command() {
        "pile" => line.error("the pile must come before the first event"),
        _ => line.unknown_command(events.into_iter().chain(["pile"])),
    }
}

/// Writes a `pile` line for each row, from the highest brick down.
pub fn write_pile(pile: &Grid, out: &mut String) {
    for row in board(pile, |_| 'x', DEBRIS, []).iter().skip_while(|row| !row.contains('x')) {
        out.extend(["pile ", row, "\n"]);
    }
}

/// The option `pieces`, as places in `letters`. It is empty if the pieces are random.
pub fn read_pieces(source: &Source, letters: &[char]) -> Result<Vec<usize>, ScriptError> {
    const MOST: usize = 1000;
    let text = source.options.get("pieces").map_or("random", |text| text.trim());
    if text.eq_ignore_ascii_case("random") {
        return Ok(Vec::new());
    }
    let given = text.chars().filter(|&letter| !letter.is_whitespace() && letter != ',');
    let places: Option<Vec<usize>> =
        given.map(|letter| letters.iter().position(|known| known.eq_ignore_ascii_case(&letter))).collect();
    places.filter(|places| (1..=MOST).contains(&places.len())).ok_or_else(|| {
        let (letters, text) = (String::from_iter(letters), quoted(text));
        let cause = format!(
            "the option `pieces` must be `random`, or 1 to {MOST} of the letters {letters}, not {text}"
        );
        ScriptError::in_option("pieces", cause)
    })
}

/// The rows of a grid, with each settled brick as `settled` has it, and a piece as its letter.
pub fn board(
    grid: &Grid,
    settled: impl Fn(char) -> char,
    letter: char,
    piece: impl IntoIterator<Item = Cell>,
) -> Vec<String> {
    let mut rows = vec![vec!['.'; grid.width()]; grid.height()];
    let piece = piece.into_iter().filter(|&cell| grid.contains(cell)).map(|cell| (cell, letter));
    for (cell, character) in grid.bricks().map(|(cell, brick)| (cell, settled(brick))).chain(piece) {
        rows[cell.row as usize][cell.column as usize] = character;
    }
    rows.into_iter().map(String::from_iter).collect()
}

pub fn print(frame: &Frame, out: &mut String) {
    frame.board.iter().chain(&frame.notes).for_each(|line| out.extend([line, "\n"]));
}

/// Reads rows of one width and the lines under them, of which the first starts with `first_note`.
/// Anything laid out otherwise is better shown as text.
pub fn read_frame(printed: &[&str], first_note: &str) -> Option<Frame> {
    let lines: Vec<&str> = printed.iter().map(|line| line.trim_ascii_end()).collect();
    let (board, rest) = lines.split_at(lines.iter().position(|line| line.starts_with(first_note))?);
    let width = board.first()?.len();
    let is_row = |line: &&str| line.len() == width && line.bytes().all(|byte| byte.is_ascii_graphic());
    // Every note has a space in it, and a row of the next frame has none.
    let notes = rest.iter().take_while(|line| line.contains(' '));
    ((1..=34).contains(&width) && board.iter().all(is_row)).then(|| {
        let frame = Frame::new(board.iter().map(|&row| row.into()).collect());
        notes.fold(frame, |frame, &note| frame.with_note(note))
    })
}
