//! Marking a Racket program through the functions that the handout names.
//!
//! One fault is charged once. So a function that builds on others may agree either with
//! the rules, or with what the student's own earlier functions make of the same game.

mod faults;
mod program;
mod scene;

use super::launch::{Launch, Point, WIDTH};
use super::part::Part;
use super::rules::{Block, Drawing, Event, Setup, State, drop_blocks, gen_blocks, remove_blocks};
use super::{Ducks, captions, script};
use crate::engine::referee::racket::{Racket, RacketReferee};
use crate::engine::referee::{Referee, Ruling, Violation};
use crate::engine::{Game, ScriptError, Source};
use faults::{Fault, sorted};
use program::{Program, Snag, agree, function};
pub use program::{launch, numbers};

pub fn referee(source: &Source, rule: &str) -> Result<Referee, ScriptError> {
    let script = script::read(&source.script)?;
    let part = Part::named(rule);
    let focus = match part {
        Some(Part::Remove | Part::Scene | Part::Game | Part::Drop | Part::Rulings) => Focus::Events,
        Some(Part::Smash | Part::Play) => Focus::Ticks,
        Some(Part::EarlierHomework) => Focus::Launch,
        Some(Part::Generate) | None => Focus::Everything,
    };
    Ok(Referee::Racket(Box::new(Case {
        setup: script.setup,
        events: script.events,
        seed: source.seed,
        focus,
        part,
    })))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    /// `gen-blocks` as well as the events.
    Everything,
    Events,
    /// The mouse is only a way to launch the duck, and is done without if it does not work.
    Ticks,
    /// The launch alone, against the rules and not the student's own functions.
    Launch,
}

struct Case {
    setup: Setup,
    events: Vec<Event>,
    seed: u64,
    focus: Focus,
    part: Option<Part>,
}

impl RacketReferee for Case {
    fn module(&self) -> &'static str {
        include_str!("ducks.rkt")
    }

    fn other_modules(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("ducks-data.rkt", include_str!("ducks-data.rkt")),
            ("ducks-pixels.rkt", include_str!("ducks-pixels.rkt")),
        ]
    }

    fn judge(&self, racket: &mut dyn Racket) -> Ruling {
        let mut turn =
            Turn { program: Program(racket), focus: self.focus, part: self.part, is_sparing: false };
        if let Err(snag) = turn.set_up(&self.setup, self.seed) {
            return ruling(snag, 0, String::new(), captions::setup().rule);
        }
        let mut state = State::new(&self.setup);
        for (step, &event) in (1..).zip(&self.events) {
            state.blocks.sort_unstable();
            state = match turn.play(&state, event) {
                Ok(Some(next)) => next,
                Ok(None) => break,
                Err(mut snag) => {
                    if let Snag::Fault(foul) = &mut snag {
                        foul.before = foul.drawn.is_some().then(|| Ducks::frame(&state));
                    }
                    let rule = captions::event(&state, event, &state.clone().after(event)).rule;
                    return ruling(snag, step, script::event_line(event), rule);
                }
            };
        }
        Ruling::Fair
    }
}

fn ruling(snag: Snag, step: usize, input: String, rule: &str) -> Ruling {
    match snag {
        Snag::Trouble(trouble) => Ruling::broken(Box::new(Violation::troubled(step, input, &trouble))),
        Snag::Unread(foul) => Ruling::Unread(Box::new(Violation { step, input, ..*foul })),
        Snag::Fault(mut foul) => {
            foul.remarks.retain(|remark| !remark.is_empty());
            foul.remarks.push(rule.into());
            Ruling::broken(Box::new(Violation { step, input, ..*foul }))
        }
    }
}

fn shown((fault, remark): Fault, right: &State, got: Option<&State>) -> Snag {
    let (allowed, drawn) = (Some(Ducks::frame(right)), got.map(Ducks::frame));
    Snag::Fault(Box::new(Violation {
        fault: fault.into(),
        remarks: vec![remark],
        allowed,
        drawn,
        ..Violation::default()
    }))
}

struct Turn<'a> {
    program: Program<'a>,
    focus: Focus,
    part: Option<Part>,
    /// Whether a tick has failed, so that the rest are made without the idle functions.
    is_sparing: bool,
}

impl Turn<'_> {
    fn set_up(&mut self, setup: &Setup, seed: u64) -> Result<(), Snag> {
        self.program.prepare()?;
        for &wall in setup.walls.iter().filter(|_| self.focus == Focus::Everything) {
            let (right, made) = (Vec::from_iter(gen_blocks(wall)), self.program.generate(wall)?);
            if made != right {
                let state = |blocks| State { launch: setup.launch, blocks, drawing: None };
                return Err(shown(faults::generating(&right, &made), &state(right), Some(&state(made))));
            }
        }
        self.program.start(setup, seed)
    }

    /// The game to go on from, or `None` if the earlier homework has brought it to an end.
    fn play(&mut self, before: &State, event: Event) -> Result<Option<State>, Snag> {
        let right = before.clone().after(event);
        let check = |got: Vec<Block>, explain: &dyn Fn(&[Block]) -> Fault| {
            if got == sorted(right.blocks.clone()) {
                return Ok(());
            }
            Err(shown(explain(&got), &right, Some(&State { blocks: got, ..right.clone() })))
        };
        match event {
            Event::Remove(at) => check(self.program.remove_blocks(at)?, &|got| {
                faults::removing("remove-blocks", "the point", at, &before.blocks, got)
            })?,
            Event::Drop => {
                check(self.program.drop_blocks()?, &|got| {
                    faults::dropping("drop-blocks", &before.blocks, got)
                })?;
            }
            Event::Draw(drawing) => {
                self.draw(drawing, before)?.map_or(Ok(()), |fault| Err(shown(fault, &right, None)))?;
            }
            Event::Mouse(..) => return self.change_game(before, event, right, &[]),
            Event::Tick => return self.tick(before, right),
        }
        Ok(Some(right))
    }

    fn draw(&mut self, drawing: Drawing, state: &State) -> Result<Option<Fault>, Snag> {
        if let Drawing::BlocksOn(colour) = drawing {
            let (width, height, marks) = self.program.draw_blocks(colour)?;
            return Ok(scene::added_blocks(width, height, &marks, &state.blocks));
        }
        let (centre, width) = (state.launch.centre(), f64::from(WIDTH));
        let elsewhere = Point { x: if centre.x < 0.55 * width { 0.9 * width } else { 0.1 * width }, y: 80.0 };
        let (blocks, duck) = self.program.draw_game(elsewhere)?;
        let miss = blocks.miss("game-scene", &state.blocks);
        let miss = miss.filter(|_| !self.program.own_drawing().is_some_and(|own| blocks.cover(&own)));
        Ok(miss.or_else(|| {
            let remark = format!("Its centre should be at {:.0}, {:.0}.", centre.x, centre.y);
            (!duck.show_duck_at(centre))
                .then(|| ("game-scene did not draw the duck where it is".into(), remark))
        }))
    }

    /// A finished `step-game` calls functions that another part marks, even where they have nothing
    /// to do. So a tick that fails is made again, with those giving back the blocks as they are.
    fn tick(&mut self, before: &State, right: State) -> Result<Option<State>, Snag> {
        let idle: &[&str] = match self.part {
            _ if before.has_falling_blocks() || right.has_falling_blocks() => &[],
            Some(Part::Game | Part::EarlierHomework) if right.blocks == before.blocks => {
                &["drop-blocks", "remove-blocks"]
            }
            Some(Part::Smash) => &["drop-blocks"],
            _ => &[],
        };
        if !self.is_sparing {
            match self.change_game(before, Event::Tick, right.clone(), &[]) {
                Err(_) if !idle.is_empty() => self.program.undo()?,
                outcome => return outcome,
            }
            self.is_sparing = true;
        }
        self.change_game(before, Event::Tick, right, idle)
    }

    fn change_game(
        &mut self,
        before: &State,
        event: Event,
        right: State,
        idle: &[&str],
    ) -> Result<Option<State>, Snag> {
        let got = match self.follow_launch(event, &right, idle) {
            Ok(Some(got)) => got,
            Err(_) if self.focus == Focus::Ticks && event != Event::Tick => {
                return self.program.set_launch(right.launch).map(|()| Some(right));
            }
            other => return other,
        };
        let (fault, blocks) = match event {
            _ if self.focus == Focus::Launch => return Ok(Some(got)),
            Event::Tick => {
                let blocks = smashed(drop_blocks(&before.blocks), got.launch);
                if got.blocks == blocks || self.follows_own_parts(before, &got) {
                    return Ok(Some(got));
                }
                (faults::ticking(got.launch, &before.blocks, &got.blocks), blocks)
            }
            _ if got.blocks == before.blocks => return Ok(Some(got)),
            _ => (("mouse-game changed the blocks".into(), String::new()), right.blocks),
        };
        Err(shown(fault, &State { blocks, ..got.clone() }, Some(&got)))
    }

    /// Calls `mouse-game` or `step-game`, and judges the launch. While that keeps to the
    /// rules, the rules' own numbers are carried on, so that small errors cannot add up unseen.
    fn follow_launch(&mut self, event: Event, right: &State, idle: &[&str]) -> Result<Option<State>, Snag> {
        let is_excused = self.focus != Focus::Launch;
        let (launch, blocks) = match self.program.change_game(event, idle) {
            Ok(game) => game,
            Err(Snag::Trouble(_)) if is_excused && self.program.own_launch(event).is_err() => {
                return Ok(None);
            }
            Err(snag) => return Err(snag),
        };
        let got = State { launch, blocks, drawing: None };
        if agree(launch, right.launch) {
            return Ok(Some(State { launch: right.launch, ..got }));
        }
        let own = self.program.own_launch(event).ok().flatten();
        let fault = match (own.is_some_and(|own| agree(own, launch)), event) {
            (true, _) if is_excused => return Ok(Some(got)),
            (true, _) => "the launch does not behave as the earlier homework asked".into(),
            (false, Event::Tick) => {
                format!("{} did not step the launch as step-launch does", function(event))
            }
            (false, _) => format!("{} did not change the launch as mouse-launch does", function(event)),
        };
        let right = State { launch: own.filter(|_| is_excused).unwrap_or(right.launch), ..right.clone() };
        let remark = format!("It should be `{:.2}`, but is `{launch:.2}`.", right.launch);
        Err(shown((fault, remark), &right, Some(&got)))
    }

    /// Whether a tick's blocks are what the student's `drop-blocks` and `remove-blocks` lead to.
    fn follows_own_parts(&mut self, before: &State, got: &State) -> bool {
        let is_flying = matches!(got.launch, Launch::Flying(_));
        let mut is_own = |drop| self.program.own_blocks(drop, is_flying).is_some_and(|own| own == got.blocks);
        is_own(true)
            || (!before.has_falling_blocks() && is_own(false))
            || self.program.own_blocks(true, false).is_some_and(|own| smashed(own, got.launch) == got.blocks)
    }
}

fn smashed(blocks: Vec<Block>, launch: Launch) -> Vec<Block> {
    sorted(if let Launch::Flying(duck) = launch { remove_blocks(blocks, duck.at) } else { blocks })
}
