//! A step as a failure shows it: a coarse picture of the scene, over the exact numbers.

use super::launch::{HEIGHT, Launch, Point, WIDTH};
use super::rules::{Block, SIDE, Wall, gen_blocks};
use super::transcript::{Report, Subject};
use crate::base::text::pluralize;
use crate::engine::Frame;

/// A cell is the size of a block. The last column is partly outside the scene.
const COLUMNS: usize = (WIDTH / SIDE + 1) as usize;
pub const ROWS: usize = (HEIGHT / SIDE) as usize;
const SKY: char = '.';
const DUCK: char = '@';

pub fn frame(report: &Report) -> Frame {
    let duck = match report.subject {
        Subject::Game(launch) => Some(launch.centre()),
        Subject::SceneWithDuck(at) => Some(at),
        Subject::SceneOf(_) => None,
    };
    let blocks = report.walls.iter().copied().flat_map(gen_blocks);
    let marks = blocks.map(|block| (middle(block), block.colour.letter)).chain(duck.map(|at| (at, DUCK)));
    let mut board = [[SKY; COLUMNS]; ROWS];
    for (at, mark) in marks {
        if let Some((column, row)) = cell(at, SIDE) {
            board[row][column] = mark;
        }
    }
    let frame = Frame::new(board.iter().map(String::from_iter).collect());
    notes(report).into_iter().fold(frame, Frame::with_note)
}

fn middle(block: Block) -> Point {
    Point { x: (block.x + SIDE / 2).into(), y: (block.y + SIDE / 2).into() }
}

/// The column and row of a point in the scene, for cells this wide and a block high.
pub fn cell(at: Point, width: i32) -> Option<(usize, usize)> {
    let is_in_scene = (0.0..=WIDTH.into()).contains(&at.x) && (0.0..=HEIGHT.into()).contains(&at.y);
    let (column, row) = (at.x / f64::from(width), at.y / f64::from(SIDE));
    is_in_scene.then(|| (column as usize, (row as usize).min(ROWS - 1)))
}

fn notes(report: &Report) -> Vec<String> {
    let place = |Point { x, y }| format!("@ at {x:.2}, {y:.2}");
    let mut notes = match report.subject {
        Subject::Game(Launch::Waiting) => vec!["duck waiting".into()],
        Subject::Game(Launch::Dragging(at)) => vec!["duck dragging".into(), place(at)],
        Subject::Game(Launch::Flying(duck)) => {
            vec!["duck flying".into(), place(duck.at), format!("dx {:.2}, dy {:.2}", duck.dx, duck.dy)]
        }
        Subject::SceneOf(colour) => vec![format!("drawn on {}", colour.name)],
        Subject::SceneWithDuck(at) => vec!["drawn with the duck".into(), place(at)],
    };
    notes.push(pluralize(report.block_count(), "block"));
    let wall = |Wall { count, top }: &Wall| format!("{count} {} from {}, {}", top.colour.name, top.x, top.y);
    notes.extend(report.walls.iter().map(wall));
    notes
}
