//! Whether a picture shows the blocks and the duck. Outlines and decoration are the student's own.

use std::collections::HashMap;
use std::ops::Range;

use serde::Deserialize;

use super::super::launch::{HEIGHT, Point, WIDTH};
use super::super::rules::{Block, SIDE};
use super::behaviours::{DRAW_ALL, DRAW_COLOUR, DRAW_ON_SCENE, DRAW_PLACE};
use super::faults::DucksFault;
use super::findings::Findings;

/// An outline, or rounding, may move an edge by this many pixels.
const SLACK: i32 = 2;
/// Any picture of a duck has some ink this near to its centre.
const DUCK_REACH: i32 = 25;

/// The pixels in which one scene differs from another: runs of y, x, length and colour, if it has a name.
#[derive(Deserialize)]
pub struct Marks(Vec<(i32, i32, i32, Option<String>)>);

/// How a block's square differs from the block.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mutant {
    Blank,
    Unfilled,
    WrongColour,
}

impl Marks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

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
    pub fn miss(&self, blocks: &[Block]) -> Option<Block> {
        blocks.iter().copied().find(|&block| self.mutant(block).is_some())
    }

    /// Whether each of these that is wholly in the scene fills its square, in any colour.
    fn fill(&self, blocks: &[Block]) -> bool {
        let mut whole = blocks.iter().filter(|block| is_in_scene(block)).peekable();
        whole.peek().is_some()
            && whole.all(|&block| matches!(self.mutant(block), None | Some(Mutant::WrongColour)))
    }

    /// The least x and the least y.
    fn corner(&self) -> Option<(i32, i32)> {
        self.0.iter().map(|run| run.1).min().zip(self.0.iter().map(|run| run.0).min())
    }

    fn mutant(&self, block: Block) -> Option<Mutant> {
        let ink = self.inside(block.x..block.x + SIDE, block.y..block.y + SIDE);
        let reaches = |edge: i32, along: fn(&(i32, i32, Option<&str>)) -> i32| {
            ink.iter().any(|pixel| (along(pixel) - edge).abs() <= SLACK)
        };
        let fills = [0, SIDE - 1]
            .iter()
            .all(|side| reaches(block.x + side, |pixel| pixel.0) && reaches(block.y + side, |pixel| pixel.1));
        let in_colour = ink.iter().filter(|pixel| pixel.2 == Some(block.colour.name)).count();
        if ink.is_empty() {
            Some(Mutant::Blank)
        } else if !fills {
            Some(Mutant::Unfilled)
        } else {
            (5 * in_colour < ink.len()).then_some(Mutant::WrongColour)
        }
    }

    /// A mark that belongs to no block. A frame round the scene is no fault.
    fn stray(&self, blocks: &[Block]) -> Option<(i32, i32)> {
        let is_near = |at: i32, start: i32| (start - SLACK..start + SIDE + SLACK).contains(&at);
        self.pixels().map(|(x, y, _)| (x, y)).find(|&(x, y)| {
            (SLACK..WIDTH - SLACK).contains(&x)
                && (SLACK..HEIGHT - SLACK).contains(&y)
                && !blocks.iter().any(|block| is_near(x, block.x) && is_near(y, block.y))
        })
    }
}

fn is_in_scene(block: &Block) -> bool {
    (0..=WIDTH - SIDE).contains(&block.x) && (0..=HEIGHT - SIDE).contains(&block.y)
}

/// What `add-blocks-to-scene` did to the whole of the scene that it was given, if anything.
pub fn spoilt_scene(width: i64, height: i64, marks: &Marks) -> Option<(DucksFault, String)> {
    let is_off = |size: i64, right: i32| size.abs_diff(right.into()) > 2 * SLACK as u64;
    if is_off(width, WIDTH) || is_off(height, HEIGHT) {
        let sizes = format!("It was given one of {WIDTH} by {HEIGHT}, and gave one of {width} by {height}.");
        return Some((DucksFault::SceneResized, sizes));
    }
    let is_lost = marks.pixels().count() > (WIDTH * HEIGHT / 2) as usize;
    is_lost.then(|| (DucksFault::SceneLost, "Most of the scene has changed colour.".into()))
}

/// If all the blocks are out of place by the same amount, the rest is judged where they were drawn.
pub fn judge_blocks(marks: &Marks, blocks: &[Block], found: &mut Findings) {
    let Some(&first) = blocks.first() else { return judge_the_rest(marks, &[], found) };
    let Some((left, top)) = marks.corner() else { return found.add_at(DucksFault::DrawsNothing, first) };
    let moved = |right: i32, down: i32| -> Vec<Block> {
        blocks.iter().map(|block| Block { x: block.x + right, y: block.y + down, ..*block }).collect()
    };
    let highest = blocks.iter().map(|block| block.y).min().unwrap_or(first.y);
    let fits = |drawn: &[Block]| marks.fill(drawn) && marks.stray(drawn).is_none();
    if !marks.fill(blocks) {
        for (fault, drawn) in [
            (DucksFault::DrawnByCentre, moved(-SIDE / 2, -SIDE / 2)),
            (DucksFault::DrawnOutOfPlace, moved(left - first.x, top - highest)),
        ] {
            if fits(&drawn) {
                let Block { x, y, colour } = first;
                let places = format!(
                    "The {} block at {x}, {y} was drawn with its top left corner at {}, {}.",
                    colour.name, drawn[0].x, drawn[0].y
                );
                found.add(fault, places);
                found.held.extend([DRAW_ALL, DRAW_ON_SCENE]);
                return judge_colours(marks, blocks, &drawn, found);
            }
        }
    }
    let with = |mutant| blocks.iter().copied().find(|&block| marks.mutant(block) == Some(mutant));
    let spill = marks.stray(blocks).filter(|_| marks.stray(&halo(blocks)).is_none());
    match (with(Mutant::Blank), with(Mutant::Unfilled).or(spill.map(|_| first))) {
        // The ink that is elsewhere may be the block.
        (Some(block), _) if marks.stray(blocks).is_some() => found.add_at(DucksFault::DrawnOutOfPlace, block),
        (Some(block), _) => {
            found.add_at(DucksFault::BlockNotDrawn, block);
            found.hold(DRAW_ON_SCENE);
        }
        (None, Some(block)) => {
            found.add_at(DucksFault::DrawnOutOfPlace, block);
            found.hold(DRAW_ALL);
        }
        (None, None) => {
            found.held.extend([DRAW_ALL, DRAW_PLACE]);
            judge_the_rest(marks, blocks, found);
        }
    }
    judge_colours(marks, blocks, blocks, found);
}

/// Squares that cover each block and half a block around it.
fn halo(blocks: &[Block]) -> Vec<Block> {
    let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
    let around = |&block: &Block| {
        corners.map(|(right, down)| Block {
            x: block.x + right * SIDE / 2,
            y: block.y + down * SIDE / 2,
            ..block
        })
    };
    blocks.iter().flat_map(around).collect()
}

/// `drawn` has the place at which each of `blocks` was drawn.
fn judge_colours(marks: &Marks, blocks: &[Block], drawn: &[Block], found: &mut Findings) {
    let flaws: Vec<Option<Mutant>> = drawn.iter().map(|&block| marks.mutant(block)).collect();
    if let Some(place) = flaws.iter().position(|&mutant| mutant == Some(Mutant::WrongColour)) {
        found.add_at(DucksFault::DrawnInWrongColour, blocks[place]);
    } else if flaws.contains(&None) {
        found.hold(DRAW_COLOUR);
    }
}

fn judge_the_rest(marks: &Marks, blocks: &[Block], found: &mut Findings) {
    match marks.stray(blocks) {
        Some((x, y)) => found.add(DucksFault::DrewOutside, format!("The pixel at {x}, {y} has changed.")),
        None => found.hold(DRAW_ON_SCENE),
    }
}
