//! Mistakes in the functions on games: parts 4, 5 and 7.

use super::super::launch::{Launch, Pixel, REST};
use super::super::rules::State;
use super::mutant::{Entry, RIGHT, fly};
use super::scene::Scene;

pub const JOINING: &[Entry] = &[
    ("scene-without-blocks", "Your game-scene does not show the game's blocks where they are.", |own| {
        own.game_scene = |_, game| Scene::with_duck(game.launch.centre());
    }),
    ("scene-ignores-the-launch", "Your game-scene does not show the duck where the launch has it.", |own| {
        own.game_scene = |own, game| (own.add_blocks_to_scene)(&game.blocks, Scene::with_duck(REST));
    }),
    ("mouse-x-and-y-swapped", "Your mouse-game takes the mouse's x for its y, and its y for its x.", |own| {
        own.mouse_game = |game, mouse, at| (RIGHT.mouse_game)(game, mouse, Pixel { x: at.y, y: at.x });
    }),
    ("duck-never-moves", "Your step-game leaves a flying duck where it is.", |own| {
        own.step_game = |own, game| own.smash(own.fall(game));
    }),
    ("duck-stepped-twice", "Your step-game moves a flying duck by two ticks at a time.", |own| {
        own.step_game = |own, game| (RIGHT.step_game)(own, fly(game));
    }),
];

pub const SMASHING: &[Entry] = &[
    ("never-smashes", "Your duck flies through blocks and leaves them there.", |own| {
        own.step_game = |own, game| own.fall(fly(game));
    }),
    (
        "smashes-where-it-was",
        "Your duck smashes blocks where it was before the tick, not where it is after.",
        |own| {
            own.step_game = |own, game| fly(own.smash(own.fall(game)));
        },
    ),
    ("dragged-duck-smashes", "Your duck smashes blocks while it is still being dragged.", |own| {
        own.step_game = |own, game| match own.fall(fly(game)) {
            game @ State { launch: Launch::Waiting, .. } => game,
            game => own.smash_at(game.launch.centre(), game),
        };
    }),
    ("smash-ends-the-flight", "Your duck goes back to the slingshot as soon as it smashes a block.", |own| {
        own.step_game = |own, game| {
            let (count, game) = (game.blocks.len(), (RIGHT.step_game)(own, game));
            if game.blocks.len() < count { State { launch: Launch::Waiting, ..game } } else { game }
        };
    }),
];

pub const PLAYING: &[Entry] = &[
    ("tick-never-drops", "No block ever falls in your step-game.", |own| {
        own.step_game = |own, game| own.smash(fly(game));
    }),
    ("smashes-before-dropping", "Your step-game smashes blocks before they have dropped.", |own| {
        own.step_game = |own, game| own.fall(own.smash(fly(game)));
    }),
    ("drops-only-in-flight", "Your blocks fall only while the duck is flying.", |own| {
        own.step_game = |own, game| match fly(game) {
            game @ State { launch: Launch::Flying(_), .. } => own.smash(own.fall(game)),
            game => game,
        };
    }),
];
