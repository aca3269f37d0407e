//! Mistakes in the functions on lists of blocks: parts 1, 2, 3 and 6.

use super::super::colour::Colour;
use super::super::launch::Point;
use super::super::rules::{Block, GROUND, SIDE, Wall, gen_blocks, remove_blocks};
use super::mutant::{Entry, RIGHT};
use super::scene::Scene;

pub const GENERATING: &[Entry] = &[
    ("one-block-too-many", "Your gen-blocks makes one more block than it is asked for.", |own| {
        own.gen_blocks = |wall| gen_blocks(Wall { count: wall.count + 1, ..wall }).collect();
    }),
    ("one-block-too-few", "Your gen-blocks makes one block fewer than it is asked for.", |own| {
        own.gen_blocks = |wall| gen_blocks(Wall { count: wall.count.saturating_sub(1), ..wall }).collect();
    }),
    ("wall-grows-upwards", "Your walls go up from the given position, not down from it.", |own| {
        own.gen_blocks =
            |wall| gen_blocks(wall).map(|block| Block { y: 2 * wall.top.y - block.y, ..block }).collect();
    }),
    ("wall-starts-a-block-low", "Your walls begin one block below the given position.", |own| {
        own.gen_blocks = |wall| gen_blocks(wall).map(|block| moved(block, 0, SIDE)).collect();
    }),
    ("blocks-in-one-place", "Your gen-blocks puts all the blocks of a wall in the same place.", |own| {
        own.gen_blocks = |wall| vec![wall.top; wall.count];
    }),
    ("walls-always-blue", "Your gen-blocks makes blue blocks, whatever colour it is given.", |own| {
        own.gen_blocks = |wall| gen_blocks(wall).map(blue).collect();
    }),
];

pub const REMOVING: &[Entry] = &[
    (
        "edges-do-not-touch",
        "Your remove-blocks keeps a block when the point is exactly on its edge.",
        |own| {
            own.remove_blocks = |blocks, at| remove_unless_on(&[0, SIDE], blocks, at);
        },
    ),
    (
        "far-edges-do-not-touch",
        "Your remove-blocks keeps a block when the point is exactly on its right or bottom edge.",
        |own| own.remove_blocks = |blocks, at| remove_unless_on(&[SIDE], blocks, at),
    ),
    ("touches-by-centre", "Your remove-blocks takes a block's position for its centre.", |own| {
        const HALF: f64 = SIDE as f64 / 2.0;
        own.remove_blocks = |blocks, at| remove_blocks(blocks, Point { x: at.x + HALF, y: at.y + HALF });
    }),
    (
        "removes-only-one",
        "When the point touches several blocks, your remove-blocks removes only one.",
        |own| {
            own.remove_blocks = |mut blocks, at| {
                if let Some(first) = blocks.iter().position(|block| block.touches(at)) {
                    blocks.remove(first);
                }
                blocks
            };
        },
    ),
    (
        "loses-the-rest-of-the-list",
        "Your remove-blocks loses the blocks that come after a touched one in the list.",
        |own| {
            own.remove_blocks =
                |blocks, at| blocks.into_iter().take_while(|block| !block.touches(at)).collect()
        },
    ),
    (
        "keeps-the-touched",
        "Your remove-blocks keeps the blocks that the point touches, and no others.",
        |own| {
            own.remove_blocks = |blocks, at| blocks.into_iter().filter(|block| block.touches(at)).collect();
        },
    ),
];

pub const DRAWING: &[Entry] = &[
    (
        "drawn-by-centre",
        "Your blocks are drawn with their centre where their top left corner belongs.",
        |own| {
            own.add_blocks_to_scene =
                |blocks, scene| drawn(|block| moved(block, -SIDE / 2, -SIDE / 2), blocks, scene);
        },
    ),
    ("drawn-in-one-colour", "Your add-blocks-to-scene does not draw each block in its own colour.", |own| {
        own.add_blocks_to_scene = |blocks, scene| drawn(blue, blocks, scene);
    }),
    ("given-scene-ignored", "Your add-blocks-to-scene loses the scene that it is given.", |own| {
        own.add_blocks_to_scene = |blocks, _| drawn(|block| block, blocks, Scene::plain(Colour::WHITE));
    }),
];

pub const DROPPING: &[Entry] = &[
    ("sinks-into-the-ground", "Your drop-blocks moves blocks that are already on the ground.", |own| {
        own.drop_blocks = |all| lowered(all, 1, |_, block| !all.iter().any(|other| other.holds_up(block)));
    }),
    ("nothing-gives-support", "Your blocks fall even when they rest on another block.", |own| {
        own.drop_blocks = |all| lowered(all, 1, |_, block| block.falls(&[]));
    }),
    (
        "support-only-squarely",
        "Your blocks are held up only by a block that is exactly in line below.",
        |own| {
            own.drop_blocks = |all| held_by(all, |other, block| other.holds_up(block) && other.x == block.x);
        },
    ),
    (
        "corners-give-no-support",
        "Your blocks fall past a lower block that touches only a corner or a side.",
        |own| {
            own.drop_blocks =
                |all| held_by(all, |other, block| other.holds_up(block) && (other.x - block.x).abs() < SIDE);
        },
    ),
    ("support-from-any-column", "Your blocks are held up by lower blocks that are off to one side.", |own| {
        own.drop_blocks = |all| held_by(all, |other, block| Block { x: block.x, ..other }.holds_up(block));
    }),
    ("level-blocks-give-support", "Two of your blocks that touch side by side hold each other up.", |own| {
        own.drop_blocks = |all| {
            held_by(all, |other, block| {
                other != block && [0, 1].iter().any(|&down| moved(other, 0, down).holds_up(block))
            })
        };
    }),
    (
        "support-from-part-of-the-list",
        "Whether one of your blocks is held up depends on where in the list the lower block comes.",
        |own| own.drop_blocks = |all| lowered(all, 1, |index, block| block.falls(&all[index..])),
    ),
    ("falls-a-whole-block", "Your blocks fall by their whole height at a time.", |own| {
        own.drop_blocks = |all| lowered(all, SIDE, |_, block| block.falls(all));
    }),
];

/// Other forms of the mistakes above, under their names.
pub const RELATIONS: &[Entry] = &[
    (
        "edges-do-not-touch",
        "Your remove-blocks keeps a block when the point is exactly on its left or top edge.",
        |own| {
            own.remove_blocks = |blocks, at| remove_unless_on(&[0], blocks, at);
        },
    ),
    (
        "corners-give-no-support",
        "Your blocks are held up only by a block whose top edge they rest on.",
        |own| {
            own.drop_blocks =
                |all| held_by(all, |other, block| other.holds_up(block) && other.y == block.y + SIDE);
        },
    ),
];

fn moved(block: Block, right: i32, down: i32) -> Block {
    Block { x: block.x + right, y: block.y + down, ..block }
}

fn blue(block: Block) -> Block {
    Block { colour: Colour::BLUE, ..block }
}

/// `edges` are measured from a block's corner.
fn remove_unless_on(edges: &[i32], mut blocks: Vec<Block>, at: Point) -> Vec<Block> {
    let is_on = |start: i32, at: f64| edges.iter().any(|edge| f64::from(start + edge) == at);
    blocks.retain(|block| !block.touches(at) || is_on(block.x, at.x) || is_on(block.y, at.y));
    blocks
}

fn drawn(change: fn(Block) -> Block, blocks: &[Block], scene: Scene) -> Scene {
    (RIGHT.add_blocks_to_scene)(&Vec::from_iter(blocks.iter().copied().map(change)), scene)
}

/// `falls` is given each block with its place in the list.
fn lowered(all: &[Block], by: i32, falls: impl Fn(usize, Block) -> bool) -> Vec<Block> {
    let lower = |(index, &block)| moved(block, 0, if falls(index, block) { by } else { 0 });
    all.iter().enumerate().map(lower).collect()
}

/// A drop with another idea of when the first block holds up the second.
fn held_by(all: &[Block], holds: fn(Block, Block) -> bool) -> Vec<Block> {
    lowered(all, 1, |_, block| block.y + SIDE < GROUND && !all.iter().any(|&other| holds(other, block)))
}
