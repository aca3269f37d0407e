//! The pictures of a stand-in: squares on a plain backdrop.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::super::colour::Colour;
use super::super::launch::{HEIGHT, Point, WIDTH};
use super::super::rules::{Block, SIDE};

#[derive(Clone)]
pub struct Scene {
    pub backdrop: Colour,
    pub duck: Option<Point>,
    /// Later ones are on top.
    pub blocks: Vec<Block>,
}

impl Scene {
    pub fn plain(backdrop: Colour) -> Self {
        Self { backdrop, duck: None, blocks: Vec::new() }
    }

    pub fn with_duck(centre: Point) -> Self {
        Self { duck: Some(centre), ..Self::plain(Colour::WHITE) }
    }

    /// The runs of pixels that are not as in `base`, as `ducks-pixels.rkt` gives them.
    pub fn changes(&self, base: &Self) -> Value {
        let (own, others) = (self.squares(), base.squares());
        let edges = |start: fn(&Square) -> i32, size: i32| {
            let all = own.iter().chain(&others).flat_map(|square| [start(square), start(square) + SIDE]);
            Vec::from_iter(all.chain([0, size]).map(|edge| edge.clamp(0, size)).collect::<BTreeSet<_>>())
        };
        let (columns, rows) = (edges(|square| square.0, WIDTH), edges(|square| square.1, HEIGHT));
        let mut runs = Vec::new();
        for (down, across) in rows.windows(2).flat_map(|down| columns.windows(2).map(move |x| (down, x))) {
            let paint = |squares: &[Square], backdrop: Colour| {
                let covers = |(x, y, _): &&Square| {
                    (*x..x + SIDE).contains(&across[0]) && (*y..y + SIDE).contains(&down[0])
                };
                squares.iter().rfind(covers).map_or(Some(backdrop.name), |square| square.2)
            };
            let colour = paint(&own, self.backdrop);
            if colour != paint(&others, base.backdrop) {
                runs.extend((down[0]..down[1]).map(|y| (y, across[0], across[1] - across[0], colour)));
            }
        }
        json!(runs)
    }

    fn squares(&self) -> Vec<Square> {
        let duck = self.duck.map(|at| (at.x as i32 - SIDE / 2, at.y as i32 - SIDE / 2, None));
        let blocks = self.blocks.iter().map(|block| (block.x, block.y, Some(block.colour.name)));
        duck.into_iter().chain(blocks).collect()
    }
}

/// Its left, its top, and its colour if that has a name.
type Square = (i32, i32, Option<&'static str>);
