//! Mistakes in the functions on lists of blocks: parts 1, 2, 3 and 6.

use super::super::colour::Colour;
use super::super::launch::Point;
use super::super::part::Part;
use super::super::rules::{Block, GROUND, SIDE, Wall, gen_blocks, remove_blocks};
use super::mutant::{Entry, RIGHT, mistake};
use super::scene::Scene;

const HALF: f64 = SIDE as f64 / 2.0;

pub fn before_the_game() -> Vec<Entry> {
    vec![
        mistake(Part::Generate, "one-block-too-many")
            .saying("Your gen-blocks makes one more block than it is asked for.")
            .generates(|wall| gen_blocks(Wall { count: wall.count + 1, ..wall }).collect()),
        mistake(Part::Generate, "one-block-too-few")
            .saying("Your gen-blocks makes one block fewer than it is asked for.")
            .generates(|wall| gen_blocks(Wall { count: wall.count.saturating_sub(1), ..wall }).collect()),
        mistake(Part::Generate, "wall-grows-upwards")
            .saying("Your walls go up from the given position, not down from it.")
            .generates(|wall| {
                gen_blocks(wall).map(|block| Block { y: 2 * wall.top.y - block.y, ..block }).collect()
            }),
        mistake(Part::Generate, "wall-starts-a-block-low")
            .saying("Your walls begin one block below the given position.")
            .generates(|wall| gen_blocks(wall).map(|block| moved(block, 0, SIDE)).collect()),
        mistake(Part::Generate, "blocks-in-one-place")
            .saying("Your gen-blocks puts all the blocks of a wall in the same place.")
            .generates(|wall| vec![wall.top; wall.count]),
        mistake(Part::Generate, "walls-always-blue")
            .saying("Your gen-blocks makes blue blocks, whatever colour it is given.")
            .generates(|wall| gen_blocks(wall).map(blue).collect()),
        mistake(Part::Remove, "edges-do-not-touch")
            .saying("Your remove-blocks keeps a block when the point is exactly on its edge.")
            .removes(|blocks, at| remove_unless_on(&[0, SIDE], blocks, at)),
        mistake(Part::Remove, "edges-do-not-touch")
            .saying("Your remove-blocks keeps a block when the point is exactly on its left or top edge.")
            .removes(|blocks, at| remove_unless_on(&[0], blocks, at)),
        mistake(Part::Remove, "far-edges-do-not-touch")
            .saying("Your remove-blocks keeps a block when the point is exactly on its right or bottom edge.")
            .removes(|blocks, at| remove_unless_on(&[SIDE], blocks, at)),
        mistake(Part::Remove, "touches-by-centre")
            .saying("Your remove-blocks takes a block's position for its centre.")
            .removes(|blocks, at| remove_blocks(blocks, Point { x: at.x + HALF, y: at.y + HALF })),
        mistake(Part::Remove, "removes-only-one")
            .saying("When the point touches several blocks, your remove-blocks removes only one.")
            .removes(|mut blocks, at| {
                if let Some(first) = blocks.iter().position(|block| block.touches(at)) {
                    blocks.remove(first);
                }
                blocks
            }),
        mistake(Part::Remove, "loses-the-rest-of-the-list")
            .saying("Your remove-blocks loses the blocks that come after a touched one in the list.")
            .removes(|blocks, at| blocks.into_iter().take_while(|block| !block.touches(at)).collect()),
        mistake(Part::Remove, "keeps-the-touched")
            .saying("Your remove-blocks keeps the blocks that the point touches, and no others.")
            .removes(|blocks, at| blocks.into_iter().filter(|block| block.touches(at)).collect()),
        mistake(Part::Scene, "drawn-by-centre")
            .saying("Your blocks are drawn with their centre where their top left corner belongs.")
            .changing(|own| {
                own.add_blocks_to_scene =
                    |blocks, scene| drawn(|block| moved(block, -SIDE / 2, -SIDE / 2), blocks, scene)
            }),
        mistake(Part::Scene, "drawn-in-one-colour")
            .saying("Your add-blocks-to-scene does not draw each block in its own colour.")
            .changing(|own| own.add_blocks_to_scene = |blocks, scene| drawn(blue, blocks, scene)),
        mistake(Part::Scene, "given-scene-ignored")
            .saying("Your add-blocks-to-scene loses the scene that it is given.")
            .changing(|own| {
                own.add_blocks_to_scene =
                    |blocks, _| drawn(|block| block, blocks, Scene::plain(Colour::WHITE))
            }),
    ]
}

pub fn dropping() -> Vec<Entry> {
    vec![
        mistake(Part::Drop, "sinks-into-the-ground")
            .saying("Your drop-blocks moves blocks that are already on the ground.")
            .drops(|all| lowered(all, 1, |_, block| !all.iter().any(|other| other.holds_up(block)))),
        mistake(Part::Drop, "nothing-gives-support")
            .saying("Your blocks fall even when they rest on another block.")
            .drops(|all| lowered(all, 1, |_, block| block.falls(&[]))),
        mistake(Part::Drop, "support-only-squarely")
            .saying("Your blocks are held up only by a block that is exactly in line below.")
            .drops(|all| held_by(all, |other, block| other.holds_up(block) && other.x == block.x)),
        mistake(Part::Drop, "corners-give-no-support")
            .saying("Your blocks fall past a lower block that touches only a corner or a side.")
            .drops(|all| {
                held_by(all, |other, block| other.holds_up(block) && (other.x - block.x).abs() < SIDE)
            }),
        mistake(Part::Drop, "corners-give-no-support")
            .saying("Your blocks are held up only by a block whose top edge they rest on.")
            .drops(|all| held_by(all, |other, block| other.holds_up(block) && other.y == block.y + SIDE)),
        mistake(Part::Drop, "support-from-any-column")
            .saying("Your blocks are held up by lower blocks that are off to one side.")
            .drops(|all| held_by(all, |other, block| Block { x: block.x, ..other }.holds_up(block))),
        mistake(Part::Drop, "level-blocks-give-support")
            .saying("Two of your blocks that touch side by side hold each other up.")
            .drops(|all| {
                held_by(all, |other, block| {
                    other != block && [0, 1].iter().any(|&down| moved(other, 0, down).holds_up(block))
                })
            }),
        mistake(Part::Drop, "support-from-part-of-the-list")
            .saying(
                "Whether one of your blocks is held up depends on where in the list the lower block comes.",
            )
            .drops(|all| lowered(all, 1, |index, block| block.falls(&all[index..]))),
        mistake(Part::Drop, "falls-a-whole-block")
            .saying("Your blocks fall by their whole height at a time.")
            .drops(|all| lowered(all, SIDE, |_, block| block.falls(all))),
    ]
}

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
pub fn held_by(all: &[Block], holds: fn(Block, Block) -> bool) -> Vec<Block> {
    lowered(all, 1, |_, block| block.y + SIDE < GROUND && !all.iter().any(|&other| holds(other, block)))
}
