//! A submission in Rust: one field for each function that the handout names.

use std::ops::ControlFlow;

use super::super::launch::{Launch, Mouse, Pixel, Point, step_launch};
use super::super::rules::{Block, Drawing, Event, State, Wall, drop_blocks, gen_blocks, remove_blocks};
use super::super::script;
use super::super::transcript::{Report, Subject, fold};
use super::scene::Scene;
use super::stand_in::StandIn;
use crate::engine::Source;
use crate::engine::mistake::{Mistake, Mutant};
use crate::engine::referee::{Referee, RefereeResult, Violation};

/// As in a student's file, a fault in one function reaches those that call it.
#[derive(Clone, Copy)]
pub struct Homework {
    pub gen_blocks: fn(Wall) -> Vec<Block>,
    pub remove_blocks: fn(Vec<Block>, Point) -> Vec<Block>,
    pub add_blocks_to_scene: fn(&[Block], Scene) -> Scene,
    pub game_scene: fn(&Self, &State) -> Scene,
    pub mouse_game: fn(State, Mouse, Pixel) -> State,
    pub drop_blocks: fn(&[Block]) -> Vec<Block>,
    pub step_game: fn(&Self, State) -> State,
    pub relations: &'static [Mistake],
}

pub const RIGHT: Homework = Homework {
    gen_blocks: |wall| gen_blocks(wall).collect(),
    remove_blocks,
    add_blocks_to_scene: |blocks, scene| Scene { blocks: [&scene.blocks, blocks].concat(), ..scene },
    game_scene: |own, game| (own.add_blocks_to_scene)(&game.blocks, Scene::with_duck(game.launch.centre())),
    mouse_game: |game, mouse, at| game.after(Event::Mouse(mouse, at)),
    drop_blocks,
    step_game: |own, game| own.smash(own.fall(fly(game))),
    relations: &[],
};

/// The first third of a tick.
pub fn fly(game: State) -> State {
    State { launch: step_launch(game.launch), ..game }
}

impl Homework {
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

    fn report(&self, game: &State) -> Report {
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

impl Mutant for Homework {
    fn relations(&self) -> &[Mistake] {
        self.relations
    }

    fn print(&self, source: &Source, sink: &mut dyn FnMut(&str) -> ControlFlow<()>) {
        let Ok(script) = script::read(&source.script) else { return };
        let blocks = script.setup.walls.iter().copied().flat_map(self.gen_blocks).collect();
        let mut game = State { launch: script.setup.launch, blocks, drawing: None };
        for step in 0.. {
            let mut text = String::new();
            self.report(&game).print(&mut text);
            let goes_on = sink(&text).is_continue();
            let Some(&event) = script.events.get(step).filter(|_| goes_on) else { return };
            game = self.after(game, event);
        }
    }

    fn run_refereed(&self, referee: &Referee, _: &Source) -> Option<RefereeResult> {
        let Referee::Racket(referee) = referee else { return None };
        Some(referee.judge(&mut StandIn::new(*self)))
    }

    /// The code and its details decide. Which block it befalls may depend on the order of the list.
    fn matches_violation(&self, _: &Source, own: &Violation, students: &Violation) -> bool {
        (own.step, &own.fault) == (students.step, &students.fault)
    }
}
