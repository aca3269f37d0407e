//! Whether a picture shows the blocks and the duck. Outlines and decoration are the student's own.

use std::collections::HashMap;
use std::ops::Range;

use serde::Deserialize;

use super::super::launch::{HEIGHT, Point, WIDTH};
use super::super::rules::{Block, SIDE};
use super::faults::{Fault, name};

/// An outline, or rounding, may move an edge by this many pixels.
const SLACK: i32 = 2;
/// Any picture of a duck has some ink this near to its centre.
const DUCK_REACH: i32 = 25;

/// The pixels in which one scene differs from another: runs of y, x, length and colour, if it has a name.
#[derive(Deserialize)]
pub struct Marks(Vec<(i32, i32, i32, Option<String>)>);

impl Marks {
    fn pixels(&self) -> impl Iterator<Item = (i32, i32, Option<&str>)> {
        self.0
            .iter()
            .flat_map(|(y, x, length, colour)| (*x..x + length).map(move |x| (x, *y, colour.as_deref())))
    }

    fn inside(&self, across: Range<i32>, down: Range<i32>) -> Vec<(i32, i32, Option<&str>)> {
        let runs = self.0.iter().filter(|(y, ..)| down.contains(y));
        runs.flat_map(|(y, x, length, colour)| {
            (across.start.max(*x)..across.end.min(x + length)).map(move |x| (x, *y, colour.as_deref()))
        })
        .collect()
    }

    /// Whether these marks hold nearly all of `other`, which is not blank.
    pub fn cover(&self, other: &Self) -> bool {
        let own: HashMap<_, _> = self.pixels().map(|(x, y, colour)| ((x, y), colour)).collect();
        let shared = other.pixels().filter(|(x, y, colour)| own.get(&(*x, *y)) == Some(colour)).count();
        shared > 0 && 10 * shared >= 9 * other.pixels().count()
    }

    pub fn show_duck_at(&self, centre: Point) -> bool {
        let around = |at: f64| at as i32 - DUCK_REACH..at as i32 + DUCK_REACH;
        !self.inside(around(centre.x), around(centre.y)).is_empty()
    }

    /// The first block that is not drawn as it should be.
    pub fn miss(&self, function: &str, blocks: &[Block]) -> Option<Fault> {
        let (block, what) = blocks.iter().find_map(|&block| Some((block, self.flaw(block)?)))?;
        let centred = |block: &Block| Block { x: block.x - SIDE / 2, y: block.y - SIDE / 2, ..*block };
        let is_in_scene = |block: &Block| block.x >= 0 && block.y >= 0;
        let mut moved = blocks.iter().map(centred).filter(is_in_scene).peekable();
        let by_centre = moved.peek().is_some() && moved.all(|block| self.flaw(block).is_none());
        let what =
            if by_centre { "drew a block with its centre, not its corner, at its position" } else { what };
        Some((format!("{function} {what}"), format!("Look at {}.", name(block))))
    }

    fn flaw(&self, block: Block) -> Option<&'static str> {
        let ink = self.inside(block.x..block.x + SIDE, block.y..block.y + SIDE);
        let reaches = |edge: i32, along: fn(&(i32, i32, Option<&str>)) -> i32| {
            ink.iter().any(|pixel| (along(pixel) - edge).abs() <= SLACK)
        };
        let fills = [0, SIDE - 1]
            .iter()
            .all(|side| reaches(block.x + side, |pixel| pixel.0) && reaches(block.y + side, |pixel| pixel.1));
        let in_colour = ink.iter().filter(|pixel| pixel.2 == Some(block.colour.name)).count();
        if ink.is_empty() {
            Some("did not draw a block at its position")
        } else if !fills {
            Some("drew a block in the wrong place, or too small")
        } else {
            (5 * in_colour < ink.len()).then_some("drew a block in the wrong colour")
        }
    }

    /// A mark that belongs to no block. A frame round the scene is no fault.
    pub fn stray(&self, blocks: &[Block]) -> Option<(i32, i32)> {
        let is_near = |at: i32, start: i32| (start - SLACK..start + SIDE + SLACK).contains(&at);
        self.pixels().map(|(x, y, _)| (x, y)).find(|&(x, y)| {
            (SLACK..WIDTH - SLACK).contains(&x)
                && (SLACK..HEIGHT - SLACK).contains(&y)
                && !blocks.iter().any(|block| is_near(x, block.x) && is_near(y, block.y))
        })
    }
}

/// What is wrong with the result of `add-blocks-to-scene`, if anything.
pub fn added_blocks(width: i64, height: i64, marks: &Marks, blocks: &[Block]) -> Option<Fault> {
    const FUNCTION: &str = "add-blocks-to-scene";
    let is_off = |size: i64, right: i32| size.abs_diff(right.into()) > 2 * SLACK as u64;
    if is_off(width, WIDTH) || is_off(height, HEIGHT) {
        let sizes = format!("It was given one of {WIDTH} by {HEIGHT}, and gave one of {width} by {height}.");
        return Some((format!("{FUNCTION} changed the size of the scene"), sizes));
    }
    if marks.pixels().count() > (WIDTH * HEIGHT / 2) as usize {
        let remark = "Most of the scene has changed colour.".into();
        return Some((format!("{FUNCTION} did not keep the scene that it was given"), remark));
    }
    marks.miss(FUNCTION, blocks).or_else(|| {
        let (x, y) = marks.stray(blocks)?;
        Some((format!("{FUNCTION} drew outside the blocks"), format!("The pixel at {x}, {y} has changed.")))
    })
}
