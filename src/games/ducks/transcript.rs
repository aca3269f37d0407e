//! What each step prints, and how to read it back.

use std::fmt::Write;

use super::colour::Colour;
use super::launch::{Duck, Launch, Point};
use super::rules::{Block, Drawing, SIDE, State, Wall, gen_blocks};

/// A printed number beyond this is not worth drawing.
const LARGEST: f64 = 1e6;

/// All that can be seen of one step. It does not depend on the order of the list of
/// blocks, and its numbers are rounded to hundredths.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub subject: Subject,
    pub walls: Vec<Wall>,
}

/// What goes with the blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// They are in a game with this launch.
    Game(Launch),
    /// They are drawn on a scene of this colour.
    SceneOf(Colour),
    /// They are drawn with a duck whose centre is here.
    SceneWithDuck(Point),
}

impl Report {
    pub fn of(state: &State) -> Self {
        let subject = match state.drawing {
            None => Subject::Game(state.launch),
            Some(Drawing::BlocksOn(colour)) => Subject::SceneOf(colour),
            Some(Drawing::Game) => Subject::SceneWithDuck(state.launch.centre()),
        };
        Self { subject: subject.rounded(), walls: fold(state.blocks.clone()) }
    }

    pub fn block_count(&self) -> usize {
        self.walls.iter().map(|wall| wall.count).sum()
    }

    pub fn print(&self, out: &mut String) {
        // Writing to a String cannot fail.
        let _ = match self.subject {
            Subject::Game(launch) => writeln!(out, "{launch:.2}"),
            Subject::SceneOf(colour) => writeln!(out, "scene {}", colour.name),
            Subject::SceneWithDuck(Point { x, y }) => writeln!(out, "scene duck {x:.2} {y:.2}"),
        };
        let _ = writeln!(out, "blocks {}", self.block_count());
        self.walls.iter().for_each(|wall| _ = writeln!(out, "{wall}"));
    }

    /// Reads the step that these lines start with, if its walls add up to its count.
    pub fn read(printed: &[&str]) -> Option<Self> {
        let mut lines = printed.iter().map(|line| line.split_whitespace().collect::<Vec<_>>());
        let subject = read_subject(&lines.next()?)?;
        let ["blocks", count] = lines.next()?[..] else { return None };
        let count = usize::from(count.parse::<u8>().ok()?);
        let mut blocks = Vec::new();
        while blocks.len() < count {
            blocks.extend(gen_blocks(read_wall(&lines.next()?)?));
        }
        (blocks.len() == count).then(|| Self { subject: subject.rounded(), walls: fold(blocks) })
    }
}

impl Subject {
    fn rounded(self) -> Self {
        match self {
            Self::Game(launch) => Self::Game(launch.rounded(100.0)),
            Self::SceneOf(_) => self,
            Self::SceneWithDuck(at) => Self::SceneWithDuck(at.rounded(100.0)),
        }
    }
}

/// The fewest walls that make these blocks, from left to right and then from top to bottom.
pub fn fold(mut blocks: Vec<Block>) -> Vec<Wall> {
    blocks.sort_unstable();
    let mut walls: Vec<Wall> = Vec::new();
    let mut first_at_this_x = 0;
    for block in blocks {
        if walls.last().is_some_and(|wall| wall.top.x != block.x) {
            first_at_this_x = walls.len();
        }
        let continues = |wall: &&mut Wall| {
            wall.top.colour == block.colour && wall.top.y + SIDE * wall.count as i32 == block.y
        };
        match walls[first_at_this_x..].iter_mut().find(continues) {
            Some(wall) => wall.count += 1,
            None => walls.push(Wall { count: 1, top: block }),
        }
    }
    walls
}

fn read_subject(words: &[&str]) -> Option<Subject> {
    let number = |word: &str| word.parse().ok().filter(|number: &f64| number.abs() < LARGEST);
    let point = |x, y| Some(Point { x: number(x)?, y: number(y)? });
    Some(match *words {
        ["duck", "waiting"] => Subject::Game(Launch::Waiting),
        ["duck", "dragging", x, y] => Subject::Game(Launch::Dragging(point(x, y)?)),
        ["duck", "flying", x, y, dx, dy] => {
            Subject::Game(Launch::Flying(Duck { at: point(x, y)?, dx: number(dx)?, dy: number(dy)? }))
        }
        ["scene", "duck", x, y] => Subject::SceneWithDuck(point(x, y)?),
        ["scene", colour] => Subject::SceneOf(Colour::named(colour)?),
        _ => return None,
    })
}

/// Unlike a script's wall, a printed one may be anywhere, even under the ground.
fn read_wall(words: &[&str]) -> Option<Wall> {
    let ["wall", count, x, y, colour] = *words else { return None };
    let whole = |word: &str| word.parse::<i16>().ok().map(i32::from);
    let top = Block { x: whole(x)?, y: whole(y)?, colour: Colour::named(colour)? };
    Some(Wall { count: count.parse::<u8>().ok()?.into(), top })
}
