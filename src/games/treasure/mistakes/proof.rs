//! Whether a student's foul is a known mistake's, when each has its own random numbers.

use super::program::{Habits, Play, RIGHT};
use crate::engine::referee::Violation;
use crate::engine::{Chance, Frame};
use crate::games::treasure::referee::Board;
use crate::games::treasure::rules::EIGHT_DIRECTIONS;
use crate::games::treasure::script;

const SNAKE: char = '~';

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Proof {
    /// The referee's words say all that the hint does.
    Words,
    /// The same words and the same board at the same step, wherever the snakes are.
    Board,
    /// That, with the snake where it was before the key.
    BoardAndRestingSnake,
    /// From the student's own last board, some draw makes the mistake draw theirs, and none makes that right.
    SomeDraw,
    /// The same, for a mistake that shows on some draws only.
    LuckyDraw,
}

impl Proof {
    pub fn holds(self, habits: &Habits, own: &Violation, students: &Violation) -> bool {
        let cells = |frame: &Option<Frame>| {
            frame
                .iter()
                .flat_map(|frame| frame.board.concat().into_bytes())
                .map(char::from)
                .collect::<Vec<_>>()
        };
        let snake = |frame| cells(frame).iter().position(|&glyph| glyph == SNAKE);
        let has_same_board = || {
            let (own_cells, drawn) = (cells(&own.drawn), cells(&students.drawn));
            (own.step, &own.fault, own_cells.len()) == (students.step, &students.fault, drawn.len())
                && own_cells
                    .iter()
                    .zip(&drawn)
                    .all(|(one, other)| one == other || [one, other].contains(&&SNAKE))
        };
        match self {
            Self::Words => own.fault == students.fault,
            Self::Board => has_same_board(),
            Self::BoardAndRestingSnake => {
                has_same_board() && snake(&students.before) == snake(&students.drawn)
            }
            Self::SomeDraw | Self::LuckyDraw => {
                could_draw(habits, students) == Some(true) && could_draw(&RIGHT, students) == Some(false)
            }
        }
    }
}

/// Gives one answer, as far as the question allows.
struct Loaded(usize);

impl Chance for Loaded {
    fn pick(&mut self, n: usize) -> usize {
        self.0.checked_rem(n).unwrap_or(0)
    }
}

/// `None` if the foul's boards do not show the whole game.
fn could_draw(habits: &Habits, foul: &Violation) -> Option<bool> {
    let board = |frame: &Frame| Board(frame.board.iter().map(|row| row.chars().collect()).collect());
    let (before, drawn) = (board(foul.before.as_ref()?), board(foul.drawn.as_ref()?));
    let map = before.map().filter(|_| !before.looks_dark() && before.places_of(SNAKE).count() == 1)?;
    let key = *script::read(&foul.input).ok()?.first()?;
    Some((0..EIGHT_DIRECTIONS.len()).any(|answer| {
        let mut play = Play::new(map.clone(), false);
        habits.press(&mut play, key, &mut Loaded(answer));
        Board::of(&map, play.pieces, None) == drawn
    }))
}
