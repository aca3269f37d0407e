//! Mistakes in the functions on games: parts 4, 5 and 7.

use super::super::launch::{Launch, Pixel, REST};
use super::super::part::Part;
use super::super::rules::State;
use super::mutant::{Entry, RIGHT, fly, mistake};
use super::scene::Scene;

pub fn flying() -> Vec<Entry> {
    vec![
        mistake(Part::Game, "scene-without-blocks")
            .saying("Your game-scene does not show the game's blocks where they are.")
            .changing(|own| own.game_scene = |_, game| Scene::with_duck(game.launch.centre())),
        mistake(Part::Game, "scene-ignores-the-launch")
            .saying("Your game-scene does not show the duck where the launch has it.")
            .changing(|own| {
                own.game_scene = |own, game| (own.add_blocks_to_scene)(&game.blocks, Scene::with_duck(REST))
            }),
        mistake(Part::Game, "mouse-x-and-y-swapped")
            .saying("Your mouse-game takes the mouse's x for its y, and its y for its x.")
            .changing(|own| {
                own.mouse_game = |game, mouse, at| (RIGHT.mouse_game)(game, mouse, Pixel { x: at.y, y: at.x })
            }),
        mistake(Part::Game, "duck-never-moves")
            .saying("Your step-game leaves a flying duck where it is.")
            .steps(|own, game| own.smash(own.fall(game))),
        mistake(Part::Game, "duck-stepped-twice")
            .saying("Your step-game moves a flying duck by two ticks at a time.")
            .steps(|own, game| (RIGHT.step_game)(own, fly(game))),
        mistake(Part::Smash, "never-smashes")
            .saying("Your duck flies through blocks and leaves them there.")
            .steps(|own, game| own.fall(fly(game))),
        mistake(Part::Smash, "smashes-where-it-was")
            .saying("Your duck smashes blocks where it was before the tick, not where it is after.")
            .steps(|own, game| fly(own.smash(own.fall(game)))),
        mistake(Part::Smash, "dragged-duck-smashes")
            .saying("Your duck smashes blocks while it is still being dragged.")
            .steps(|own, game| match own.fall(fly(game)) {
                game @ State { launch: Launch::Waiting, .. } => game,
                game => own.smash_at(game.launch.centre(), game),
            }),
        mistake(Part::Smash, "smash-ends-the-flight")
            .saying("Your duck goes back to the slingshot as soon as it smashes a block.")
            .steps(|own, game| {
                let (count, game) = (game.blocks.len(), (RIGHT.step_game)(own, game));
                if game.blocks.len() < count { State { launch: Launch::Waiting, ..game } } else { game }
            }),
    ]
}

pub fn playing() -> Vec<Entry> {
    vec![
        mistake(Part::Play, "tick-never-drops")
            .saying("No block ever falls in your step-game.")
            .steps(|own, game| own.smash(fly(game))),
        mistake(Part::Play, "smashes-before-dropping")
            .saying("Your step-game smashes blocks before they have dropped.")
            .steps(|own, game| own.fall(own.smash(fly(game)))),
        mistake(Part::Play, "drops-only-in-flight")
            .saying("Your blocks fall only while the duck is flying.")
            .steps(|own, game| match fly(game) {
                game @ State { launch: Launch::Flying(_), .. } => own.smash(own.fall(game)),
                game => game,
            }),
    ]
}
