//! Finding the board on a screen that also holds titles, help and debug output.

use super::board::Board;

/// Cells may be this many columns apart.
const PITCHES: [usize; 3] = [1, 2, 3];
const LEAST_EDGE: usize = 5;
/// How far out of line a row's right border may be.
const MOST_UNEVEN: usize = 3;

pub struct BoardMatch {
    pub board: Board,
    /// Whether it has a whole border of `*`.
    pub is_starred: bool,
    /// The rows that are shorter or longer than the rest, so that their cells may be out of place.
    pub uneven_rows: Vec<usize>,
    /// How many boards the screen holds. This is the last of them.
    pub count: usize,
}

/// Reads one program's boards, remembering where those without a border lie.
pub struct Reader {
    rows: usize,
    columns: usize,
    anchor: Option<Anchor>,
    /// Where the last board with a border lay.
    last_box: Option<Anchor>,
}

/// The place of the board's first cell on the screen.
#[derive(Clone, Copy)]
struct Anchor {
    top: isize,
    left: isize,
    pitch: usize,
}

impl BoardMatch {
    fn without_border(board: Board) -> Self {
        Self { board, is_starred: false, uneven_rows: Vec::new(), count: 1 }
    }
}

impl Anchor {
    fn cut(self, lines: &Lines, (rows, columns): (usize, usize)) -> Board {
        let cell = |row: usize, column: usize| {
            let line = lines.get(row.checked_add_signed(self.top)?)?;
            line.get((column * self.pitch).checked_add_signed(self.left)?).copied()
        };
        Board(
            (0..rows)
                .map(|row| (0..columns).map(|column| cell(row, column).unwrap_or(' ')).collect())
                .collect(),
        )
    }
}

type Lines = [Vec<char>];

fn could_be_border(character: char) -> bool {
    !character.is_alphanumeric() && !" ~$@.".contains(character)
}

fn at(line: &[char], column: usize) -> char {
    line.get(column).copied().unwrap_or(' ')
}

impl Reader {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, anchor: None, last_box: None }
    }

    /// `likely` is roughly what should be there. It is used only to place a board that has no border.
    pub fn read(&mut self, screen: &[String], likely: &Board) -> Option<BoardMatch> {
        let lines: Vec<Vec<char>> = screen.iter().map(|line| line.trim_end().chars().collect()).collect();
        let mut boxes: Vec<(BoardMatch, Anchor)> =
            (0..lines.len()).filter_map(|bottom| self.box_above(&lines, bottom)).collect();
        // A title or a legend may have a box of its own.
        let has_the_size = |board: &Board| board.size() == (self.rows, self.columns);
        if boxes.iter().any(|(found, _)| has_the_size(&found.board)) {
            boxes.retain(|(found, _)| has_the_size(&found.board));
        } else if let Some(board) = self.in_broken_border(&lines) {
            return Some(BoardMatch::without_border(board));
        } else {
            let least = self.rows.min(self.columns);
            boxes.retain(|(found, _)| 2 * found.board.size().0 >= least && !found.board.has_words());
        }
        let count = boxes.len();
        let Some((last, anchor)) = boxes.pop() else {
            return self.without_border(&lines, likely).map(BoardMatch::without_border);
        };
        (self.rows, self.columns) = last.board.size();
        self.last_box = Some(anchor);
        Some(BoardMatch { count, ..last })
    }

    /// A piece that has stepped onto the border breaks the box, which is still where it was.
    fn in_broken_border(&self, lines: &Lines) -> Option<Board> {
        let anchor = self.last_box?;
        let edge = |top: isize| Anchor { top, ..anchor }.cut(lines, (1, self.columns));
        let is_mostly_whole = |edge: Board| {
            2 * edge.cells().filter(|&(_, glyph)| could_be_border(glyph)).count() > self.columns
        };
        let edges = [edge(anchor.top - 1), edge(anchor.top + self.rows as isize)];
        edges.into_iter().all(is_mostly_whole).then(|| anchor.cut(lines, (self.rows, self.columns)))
    }

    /// The box whose bottom edge is this line.
    fn box_above(&self, lines: &Lines, bottom: usize) -> Option<(BoardMatch, Anchor)> {
        let left = lines[bottom].iter().position(|&character| character != ' ')?;
        let edge = edge_of(&lines[bottom][left..])?;
        let inner: String = edge[1..edge.len() - 1].iter().collect();
        // The top edge may follow a prompt that had no line end.
        let top = lines[..bottom].iter().rposition(|line| {
            !could_be_border(at(line, left)) || line.iter().collect::<String>().contains(&inner)
        })?;
        let rows = Some(&lines[top + 1..bottom]).filter(|rows| !rows.is_empty())?;
        let side = rows[0][left];
        let is_side = |column: &usize| {
            rows.iter().filter(|row| at(row, *column) == side).count() * 10 >= rows.len() * 8
        };
        let right = [left + edge.len() - 1].into_iter().chain(left + 2..rows[0].len()).find(is_side)?;

        let evened: Vec<Option<Vec<char>>> = rows.iter().map(|row| evened(row, left, right, side)).collect();
        let uneven_rows = (0..rows.len()).filter(|&row| evened[row].is_some()).collect();
        let rows: Vec<&[char]> =
            rows.iter().zip(&evened).map(|(row, even)| &even.as_ref().unwrap_or(row)[..]).collect();

        let inside = |row: &[char], pitch: usize, offset: usize| -> Vec<char> {
            (0..(right - left - 1) / pitch).map(|cell| at(row, left + 1 + offset + cell * pitch)).collect()
        };
        let ink = |pitch, offset| {
            rows.iter().flat_map(|row| inside(row, pitch, offset)).filter(|&cell| cell != ' ').count()
        };
        let layouts = PITCHES.into_iter().flat_map(|pitch| (0..pitch).map(move |offset| (pitch, offset)));
        let (pitch, offset) = layouts.max_by_key(|&(pitch, offset)| {
            let columns = (right - left - 1) / pitch;
            (columns == self.columns, ink(pitch, offset), std::cmp::Reverse(columns.abs_diff(self.columns)))
        })?;
        let is_starred = side == '*'
            && edge.iter().all(|character| " *".contains(*character))
            && lines[top].ends_with(&['*']) | lines[top][left.min(lines[top].len())..].starts_with(edge);
        let board = Board(rows.iter().map(|row| inside(row, pitch, offset)).collect());
        let anchor = Anchor { top: top as isize + 1, left: (left + 1 + offset) as isize, pitch };
        Some((BoardMatch { board, is_starred, uneven_rows, count: 1 }, anchor))
    }

    /// In the dark a program may hide the border too. The player then shows where the board is.
    fn without_border(&mut self, lines: &Lines, likely: &Board) -> Option<Board> {
        let cut = |anchor: Anchor| anchor.cut(lines, likely.size());
        let player = likely.places_of('P').next();
        let players = lines
            .iter()
            .enumerate()
            .flat_map(|(y, line)| (0..line.len()).filter(|&x| line[x] == 'P').map(move |x| (y, x)));
        let anchors = players.flat_map(|(y, x)| {
            let anchor = move |pitch: usize| {
                player.map(|at| Anchor {
                    top: y as isize - at.row as isize,
                    left: x as isize - (at.column * pitch) as isize,
                    pitch,
                })
            };
            PITCHES.into_iter().filter_map(anchor)
        });
        let same_pitch = |anchor: &Anchor| self.anchor.is_none_or(|old| old.pitch == anchor.pitch);
        let fits: Vec<Anchor> =
            anchors.filter(|anchor| same_pitch(anchor) && cut(*anchor).resembles(likely)).collect();
        let last = fits.iter().copied().max_by_key(|&anchor| {
            (anchor.top, cut(anchor).shared_ink(likely), std::cmp::Reverse(anchor.pitch))
        });
        // A program that clears the screen draws in the same place, wherever its player has got to.
        self.anchor = if fits.len() > 1 { last } else { self.anchor.or(last) };
        self.anchor.map(cut).filter(|board| {
            board.places_of('P').chain(board.places_of('~')).next().is_some() && !board.has_words()
        })
    }
}

/// The run of border characters that starts this text, if it is long and close enough to be an edge.
fn edge_of(text: &[char]) -> Option<&[char]> {
    let run = &text[..text
        .iter()
        .position(|&character| character != ' ' && !could_be_border(character))
        .unwrap_or(text.len())];
    let end = run.windows(3).position(|gap| gap == [' '; 3]).unwrap_or(run.len());
    let edge = &run[..=run[..end].iter().rposition(|&character| character != ' ')?];
    (edge.iter().filter(|&&character| character != ' ').count() >= LEAST_EDGE).then_some(edge)
}

/// A row whose right border is out of line, put back in line. The odd cell is taken to be its first,
/// which is where a wall count that is read as a cell lands.
fn evened(row: &[char], left: usize, right: usize, side: char) -> Option<Vec<char>> {
    if at(row, right) == side {
        return None;
    }
    let end = (right.saturating_sub(MOST_UNEVEN).max(left + 1)..=right + MOST_UNEVEN)
        .rfind(|&column| at(row, column) == side)?;
    let shifted = |column: usize| (column + end).checked_sub(right).filter(|&from| from > left);
    Some((0..=right).map(|column| shifted(column).map_or(' ', |from| at(row, from))).collect())
}

pub const WINNING_WORDS: &[&str] = &["you win", "you won", "you have won", "congrat"];

pub const LOSING_WORDS: &[&str] = &["you lose", "you lost", "you have lost", "you loose"];

/// These say that the game is over, but not how.
pub const CLOSING_WORDS: &[&str] = &["game over", "eaten", "you died"];

/// The words of an ending that this text holds.
pub fn ending_words(text: &str) -> Vec<&'static str> {
    let text = text.to_lowercase();
    [WINNING_WORDS, LOSING_WORDS, CLOSING_WORDS]
        .concat()
        .into_iter()
        .filter(|words| text.contains(words))
        .collect()
}
