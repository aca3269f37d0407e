//! A submission in Rust: one field for each function that the handout names.

use super::super::launch::{Launch, Mouse, Pixel, Point, step_launch};
use super::super::part::Part;
use super::super::rules::{Block, Drawing, Event, State, Wall, drop_blocks, gen_blocks, remove_blocks};
use super::super::transcript::{Report, Subject, fold};
use super::scene::Scene;

/// As in a student's file, a fault in one function reaches those that call it.
#[derive(Clone, Copy)]
pub struct MutantProgram {
    pub gen_blocks: fn(Wall) -> Vec<Block>,
    pub remove_blocks: fn(Vec<Block>, Point) -> Vec<Block>,
    pub add_blocks_to_scene: fn(&[Block], Scene) -> Scene,
    pub game_scene: fn(&Self, &State) -> Scene,
    pub mouse_game: fn(State, Mouse, Pixel) -> State,
    pub drop_blocks: fn(&[Block]) -> Vec<Block>,
    pub step_game: fn(&Self, State) -> State,
}

pub const RIGHT: MutantProgram = MutantProgram {
    gen_blocks: |wall| gen_blocks(wall).collect(),
    remove_blocks,
    add_blocks_to_scene: |blocks, scene| Scene { blocks: [&scene.blocks, blocks].concat(), ..scene },
    game_scene: |own, game| (own.add_blocks_to_scene)(&game.blocks, Scene::with_duck(game.launch.centre())),
    mouse_game: |game, mouse, at| game.after(Event::Mouse(mouse, at)),
    drop_blocks,
    step_game: |own, game| own.smash(own.fall(fly(game))),
};

/// The first third of a tick.
pub fn fly(game: State) -> State {
    State { launch: step_launch(game.launch), ..game }
}

impl MutantProgram {
    pub fn fall(&self, game: State) -> State {
        State { blocks: (self.drop_blocks)(&game.blocks), ..game }
    }

    pub fn smash(&self, game: State) -> State {
        let Launch::Flying(duck) = game.launch else { return game };
        self.smash_at(duck.at, game)
    }

    pub fn smash_at(&self, at: Point, game: State) -> State {
        State { blocks: (self.remove_blocks)(game.blocks, at), ..game }
    }

    pub fn after(&self, game: State, event: Event) -> State {
        let game = State { drawing: None, ..game };
        match event {
            Event::Remove(at) => self.smash_at(at, game),
            Event::Draw(_) => game.after(event),
            Event::Mouse(mouse, at) => (self.mouse_game)(game, mouse, at),
            Event::Drop => self.fall(game),
            Event::Tick => (self.step_game)(self, game),
        }
    }

    pub fn report(&self, game: &State) -> Report {
        let scene = match game.drawing {
            None => return Report::of(game),
            Some(Drawing::BlocksOn(colour)) => (self.add_blocks_to_scene)(&game.blocks, Scene::plain(colour)),
            Some(Drawing::Game) => (self.game_scene)(self, game),
        };
        let with_duck = |at: Point| Subject::SceneWithDuck(at.rounded(100.0));
        Report {
            subject: scene.duck.map_or(Subject::SceneOf(scene.backdrop), with_duck),
            walls: fold(scene.blocks),
        }
    }
}

pub type Entry = crate::engine::mistake::Entry<MutantProgram>;

/// Starts from a homework with no mistake.
pub fn mistake(part: Part, name: &'static str) -> Entry {
    Entry::new(part.topic().name, name, RIGHT)
}

impl Entry {
    pub fn steps(self, step_game: fn(&MutantProgram, State) -> State) -> Self {
        self.changing(|own| own.step_game = step_game)
    }

    pub fn generates(self, gen_blocks: fn(Wall) -> Vec<Block>) -> Self {
        self.changing(|own| own.gen_blocks = gen_blocks)
    }

    pub fn removes(self, remove_blocks: fn(Vec<Block>, Point) -> Vec<Block>) -> Self {
        self.changing(|own| own.remove_blocks = remove_blocks)
    }

    pub fn drops(self, drop_blocks: fn(&[Block]) -> Vec<Block>) -> Self {
        self.changing(|own| own.drop_blocks = drop_blocks)
    }
}
