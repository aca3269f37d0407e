//! Answers the referee for a [`MutantProgram`], as `ducks.rkt` does for a student's file.

use std::ops::ControlFlow;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::super::colour::Colour;
use super::super::launch::{HEIGHT, Launch, Pixel, Point, WIDTH};
use super::super::referee::{launch, numbers};
use super::super::rules::{Block, Event, State, Wall, gen_blocks};
use super::super::script::{self, MICE, mouse_name};
use super::mutant::{MutantProgram, RIGHT, fly};
use super::scene::Scene;
use crate::engine::Source;
use crate::engine::mistake::Mutant;
use crate::engine::referee::racket::{CallError, Racket, Raised, Site};
use crate::engine::referee::{Referee, RefereeResult, Violation};

const LONE: Block = Block { x: 300, y: 200, colour: Colour::BLUE };

pub struct StandIn {
    own: MutantProgram,
    now: State,
    /// The game before the last call of `mouse-game` or `step-game`.
    before: State,
}

impl Racket for StandIn {
    fn ask(&mut self, request: &Value) -> Result<Value, CallError> {
        let answer = self.answer(request).ok_or_else(|| {
            CallError::Raised(Raised { error: format!("cannot answer {request}"), site: Site::default() })
        })?;
        Ok(Value::from_iter([("fine", answer)]))
    }
}

impl StandIn {
    pub fn new(own: MutantProgram) -> Self {
        let empty = State { launch: Launch::Waiting, blocks: Vec::new(), drawing: None };
        Self { own, now: empty.clone(), before: empty }
    }

    fn answer(&mut self, request: &Value) -> Option<Value> {
        let (name, arguments) = request.as_array()?.split_first()?;
        let (own, first) = (self.own, &request[1]);
        Some(match name.as_str()? {
            "prepare" => Value::Null,
            "generate" => shown(&(own.gen_blocks)(wall(&arguments.into())?)),
            "start" => {
                let walls = request[3].as_array()?.iter().map(wall).collect::<Option<Vec<_>>>()?;
                self.now.blocks = walls.into_iter().flat_map(gen_blocks).collect();
                self.now.launch = launch(&read::<Vec<f64>>(&request[2])?);
                Value::Null
            }
            "set-launch" => self.go_back(launch(&read::<Vec<f64>>(first)?)),
            "undo" => self.go_back(self.before.launch),
            "remove" => self.change_blocks(Event::Remove(Point { x: read(first)?, y: read(&request[2])? })),
            "drop" => self.change_blocks(Event::Drop),
            "tick" => self.change_game(if read(first)? { mended(own) } else { own }, Event::Tick),
            "mouse" => self.change_game(own, mouse(request)?),
            "own-tick" => json!(numbers(fly(self.before.clone()).launch)),
            "own-mouse" => json!(numbers(self.before.clone().after(mouse(request)?).launch)),
            "own-blocks" => self.own_blocks(read(first)?, read(&request[2])?),
            "own-touch" => {
                let block = Block { x: read(first)?, y: read(&request[2])?, ..LONE };
                let touches = |(x, y)| (own.remove_blocks)(vec![block], Point { x, y }).is_empty();
                json!(self.removes().then_some(read::<Vec<_>>(&request[3])?.into_iter().any(touches)))
            }
            "draw-blocks" => {
                json!([WIDTH, HEIGHT, self.added_to(&Scene::plain(Colour::named(first.as_str()?)?))])
            }
            "blocks-alone" => {
                let with = |blocks| {
                    Some((own.add_blocks_to_scene)(blocks, Scene::plain(Colour::named(first.as_str()?)?)))
                };
                with(&self.now.blocks)?.changes(&with(&[])?)
            }
            "draw-game" => {
                let own = if read(&request[2])? { mended(own) } else { own };
                let elsewhere = State { launch: launch(&read::<Vec<f64>>(first)?), ..self.now.clone() };
                let [scene, other] = [&self.now, &elsewhere].map(|game| (own.game_scene)(&own, game));
                json!([scene.changes(&self.nearly_empty_scene(&own)), scene.changes(&other)])
            }
            "own-drawing" => self.added_to(&self.nearly_empty_scene(&own)),
            _ => return None,
        })
    }

    fn go_back(&mut self, launch: Launch) -> Value {
        self.now = State { launch, ..self.before.clone() };
        Value::Null
    }

    fn change_blocks(&mut self, event: Event) -> Value {
        self.now = self.own.after(self.now.clone(), event);
        shown(&self.now.blocks)
    }

    fn change_game(&mut self, own: MutantProgram, event: Event) -> Value {
        self.before = self.now.clone();
        self.now = own.after(self.now.clone(), event);
        json!([numbers(self.now.launch), shown(&self.now.blocks)])
    }

    /// Null if a function that is asked for fails in the plainest case.
    fn own_blocks(&self, drop: bool, smash: bool) -> Value {
        let MutantProgram { remove_blocks, drop_blocks, .. } = self.own;
        let drops = drop_blocks(&[LONE]).first().is_some_and(|block| block.y > LONE.y);
        if (drop && !drops) || (smash && !self.removes()) {
            return Value::Null;
        }
        let blocks = if drop { drop_blocks(&self.before.blocks) } else { self.before.blocks.clone() };
        shown(&if smash { remove_blocks(blocks, self.now.launch.centre()) } else { blocks })
    }

    /// Whether `remove-blocks` works in the plainest case.
    fn removes(&self) -> bool {
        let left_by = |x, y| (self.own.remove_blocks)(vec![LONE], Point { x, y }).len();
        (left_by(310.0, 210.0), left_by(500.0, 500.0)) == (0, 1)
    }

    fn added_to(&self, base: &Scene) -> Value {
        (self.own.add_blocks_to_scene)(&self.now.blocks, base.clone()).changes(base)
    }

    fn nearly_empty_scene(&self, own: &MutantProgram) -> Scene {
        let corner = Block { x: 3, y: 3, colour: Colour::named("black").unwrap_or(Colour::BLUE) };
        (own.game_scene)(own, &State { blocks: vec![corner], ..self.now.clone() })
    }
}

fn mended(own: MutantProgram) -> MutantProgram {
    let MutantProgram { remove_blocks, add_blocks_to_scene, drop_blocks, .. } = RIGHT;
    MutantProgram { remove_blocks, add_blocks_to_scene, drop_blocks, ..own }
}

fn read<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value).ok()
}

fn wall(value: &Value) -> Option<Wall> {
    let (count, x, y, colour): (_, _, _, String) = read(value)?;
    Some(Wall { count, top: Block { x, y, colour: Colour::named(&colour)? } })
}

fn mouse(request: &Value) -> Option<Event> {
    let (_, x, y, name): (String, _, _, String) = read(request)?;
    Some(Event::Mouse(MICE.into_iter().find(|&mouse| mouse_name(mouse) == name)?, Pixel { x, y }))
}

fn shown(blocks: &[Block]) -> Value {
    blocks.iter().map(|block| json!([block.x, block.y, block.colour.name])).collect()
}

impl Mutant for MutantProgram {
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
