//! Making the call for one event of a script, and judging what it gives.
//!
//! One fault is charged once. So a function that builds on others may agree either with
//! the rules, or with what the student's own earlier functions make of the same game.

use super::super::colour::Colour;
use super::super::launch::{Launch, Point, WIDTH};
use super::super::part::Part;
use super::super::rules::{Block, Drawing, Event, SIDE, State, drop_blocks};
use super::behaviours::*;
use super::faults::DucksFault;
use super::findings::{Findings, sorted};
use super::habits::{Feature, Habits};
use super::program::{FailedCall, Program, agree};
use super::ticks::{self, smashed};
use super::{lists, scene};

/// One call, judged.
pub struct Judged {
    pub findings: Findings,
    /// A game that would have been right.
    pub right: State,
    /// The game to go on from. It is the program's own, so that one slip is not met again at every step.
    pub got: State,
}

pub struct Caller<'a> {
    pub program: Program<'a>,
    pub part: Option<Part>,
    pub habits: Habits,
    /// Whether ticks are now made with a right `drop-blocks` and `remove-blocks`.
    pub is_mended: bool,
}

impl Caller<'_> {
    /// `None` if a fault in the earlier homework has brought the game to an end.
    pub fn call(&mut self, before: &State, event: Event) -> Result<Option<Judged>, FailedCall> {
        let right = before.clone().after(event);
        let (findings, blocks) = match event {
            Event::Remove(at) => {
                let got = self.program.remove_blocks(at)?;
                (lists::removing(at, &before.blocks, &got, &self.habits), got)
            }
            Event::Drop => {
                let got = self.program.drop_blocks()?;
                let follows_own_touch = |block, stayed| {
                    own_support(&mut self.program, block, &before.blocks)
                        .is_some_and(|ways| ways.contains(&stayed))
                };
                (lists::dropping(&before.blocks, &got, &self.habits, follows_own_touch), got)
            }
            Event::Draw(Drawing::BlocksOn(colour)) => {
                (self.draw_blocks(colour, before)?, before.blocks.clone())
            }
            Event::Draw(Drawing::Game) => (self.draw_game(before)?, before.blocks.clone()),
            Event::Mouse(..) => return self.mouse(before, event, right),
            Event::Tick => return self.tick(before, &right),
        };
        Ok(Some(Judged { findings, got: State { blocks, ..right.clone() }, right }))
    }

    fn draw_blocks(&mut self, on: Colour, state: &State) -> Result<Findings, FailedCall> {
        let mut found = Findings::default();
        let (width, height, mut marks) = self.program.draw_blocks(on)?;
        if let Some((fault, remark)) = scene::spoilt_scene(width, height, &marks) {
            found.add(fault, remark);
            marks = self.program.blocks_alone(on)?;
        }
        scene::judge_blocks(&marks, &state.blocks, &mut found);
        // The marks may be only a frame that it draws round any scene.
        if let Some(&first) = state.blocks.first()
            && !found.faults.is_empty()
            && self.program.blocks_alone(on).is_ok_and(|marks| marks.is_empty())
        {
            found = Findings::default();
            found.add_at(DucksFault::DrawsNothing, first);
        }
        Ok(found)
    }

    /// `game-scene` may call `add-blocks-to-scene`, which part 3 marks. So a scene that fails is drawn
    /// again with a right one in its place.
    fn draw_game(&mut self, state: &State) -> Result<Findings, FailedCall> {
        let outcome = self.draw_game_once(state, false);
        let faults = outcome.as_ref().map_or(usize::MAX, |found| found.faults.len());
        if faults == 0 || self.part.is_none() {
            return outcome;
        }
        match self.draw_game_once(state, true) {
            Ok(mended) if mended.faults.len() < faults => Ok(mended),
            _ => outcome,
        }
    }

    fn draw_game_once(&mut self, state: &State, is_mended: bool) -> Result<Findings, FailedCall> {
        let mut found = Findings::default();
        let (centre, width) = (state.launch.centre(), f64::from(WIDTH));
        let elsewhere = Point { x: if centre.x < 0.55 * width { 0.9 * width } else { 0.1 * width }, y: 80.0 };
        let (blocks, duck) = self.program.draw_game(elsewhere, is_mended)?;
        match blocks.miss(&state.blocks) {
            Some(block) if !self.program.own_drawing().is_some_and(|own| blocks.cover(&own)) => {
                found.add_at(DucksFault::SceneLacksBlocks, block);
            }
            _ => found.hold(SCENE_BLOCKS),
        }
        if duck.show_duck_at(centre) {
            found.hold(SCENE_DUCK);
        } else if duck.is_empty() {
            let places = format!(
                "The duck's centre was at {:.0}, {:.0} in one, and at {:.0}, {:.0} in the other.",
                centre.x, centre.y, elsewhere.x, elsewhere.y
            );
            found.add(DucksFault::SceneIgnoresLaunch, places);
        } else {
            found.add(
                DucksFault::SceneLacksDuck,
                format!("Its centre should be at {:.0}, {:.0}.", centre.x, centre.y),
            );
        }
        Ok(found)
    }

    fn mouse(&mut self, before: &State, event: Event, right: State) -> Result<Option<Judged>, FailedCall> {
        let outcome = self.change_launch(before, event, &right, false);
        // In these parts the mouse is only a way to launch the duck, and is done without if it does not work.
        let works = matches!(&outcome, Ok(Some(judged)) if judged.findings.faults.is_empty());
        if !works && matches!(self.part, Some(Part::Smash | Part::Play)) {
            self.program.set_launch(right.launch)?;
            return Ok(Some(Judged { findings: Findings::default(), got: right.clone(), right }));
        }
        let Some(mut judged) = outcome? else { return Ok(None) };
        if judged.got.blocks == before.blocks {
            judged.findings.hold(MOUSE_BLOCKS);
        } else if self.part != Some(Part::EarlierHomework) {
            judged.findings.add(DucksFault::MouseChangedBlocks, "");
        }
        Ok(Some(judged))
    }

    /// `step-game` calls functions that other parts mark. So a tick that fails is made again with right
    /// ones in their place, and if that goes better, so are the ticks that follow.
    fn tick(&mut self, before: &State, right: &State) -> Result<Option<Judged>, FailedCall> {
        let faults = |outcome: &Result<Option<Judged>, FailedCall>| match outcome {
            Ok(judged) => judged.as_ref().map_or(0, |judged| judged.findings.faults.len()),
            Err(_) => usize::MAX,
        };
        let outcome = self.tick_once(before, right, self.is_mended);
        // A tick that was only excused shows nothing to be right, and may lead away from the case's situation.
        let is_right = faults(&outcome) == 0
            && outcome
                .iter()
                .flatten()
                .all(|Judged { got, .. }| got.blocks == smashed(&drop_blocks(&before.blocks), got.launch));
        if is_right || self.is_mended || self.part.is_none() {
            return outcome;
        }
        self.program.undo()?;
        let mended = self.tick_once(before, right, true);
        if mended.is_ok() && faults(&mended) <= faults(&outcome) {
            self.is_mended = true;
            return mended;
        }
        outcome?;
        self.program.undo()?;
        self.tick_once(before, right, false)
    }

    fn tick_once(
        &mut self,
        before: &State,
        right: &State,
        is_mended: bool,
    ) -> Result<Option<Judged>, FailedCall> {
        let Some(mut judged) = self.change_launch(before, Event::Tick, right, is_mended)? else {
            return Ok(None);
        };
        if self.part == Some(Part::EarlierHomework) {
            return Ok(Some(judged));
        }
        let Judged { findings, right, got } = &mut judged;
        let blocks = smashed(&drop_blocks(&before.blocks), got.launch);
        let is_excused = got.blocks != blocks && !is_mended && self.follows_own_parts(before, got);
        if !is_excused && !self.has_ended_the_flight(before, right, got, findings) {
            ticks::judge(before, got, &self.habits, findings);
            right.blocks = blocks;
        }
        Ok(Some(judged))
    }

    /// Whether the launch went wrong in a tick whose only other effect was a right smash.
    fn has_ended_the_flight(&self, before: &State, right: &State, got: &State, found: &mut Findings) -> bool {
        let is_right_smash =
            got.blocks.len() < before.blocks.len() && got.blocks == sorted(right.blocks.clone());
        match found.faults.first_mut() {
            Some((fault @ DucksFault::TickWrongLaunch { .. }, _))
                if is_right_smash && self.habits.steps_without_blocks =>
            {
                *fault = DucksFault::SmashChangedFlight { launch: format!("{:.1}", got.launch) };
                found.hold(SMASH_HIT);
                true
            }
            _ => false,
        }
    }

    /// Calls `mouse-game` or `step-game`, and judges the launch. While that keeps to the
    /// rules, the rules' own numbers are carried on, so that small errors cannot add up unseen.
    fn change_launch(
        &mut self,
        before: &State,
        event: Event,
        right: &State,
        is_mended: bool,
    ) -> Result<Option<Judged>, FailedCall> {
        let is_excused = self.part != Some(Part::EarlierHomework);
        let (launch, blocks) = match self.program.change_game(event, is_mended) {
            Ok(game) => game,
            Err(FailedCall::Trouble(_)) if is_excused && self.program.own_launch(event).is_err() => {
                return Ok(None);
            }
            Err(failed_call) => return Err(failed_call),
        };
        let (mut findings, mut right, mut got) =
            (Findings::default(), right.clone(), State { launch, blocks, drawing: None });
        let mut is_own = false;
        if agree(launch, right.launch) {
            got.launch = right.launch;
        } else if let Some(own) = self.program.own_launch(event).ok().flatten() {
            is_own = agree(own, launch);
            if is_excused {
                right.launch = if is_own { launch } else { own };
            }
        }
        if got.launch == right.launch {
            findings.hold(if event == Event::Tick { TICK_LAUNCH } else { MOUSE_LAUNCH });
            if event == Event::Tick && got.blocks.len() < before.blocks.len() {
                findings.hold(SMASH_FLIES_ON);
            }
        } else {
            let fault = if is_own { DucksFault::EarlierHomework } else { self.wrong_launch(event, launch) };
            findings.add(fault, format!("It should be `{:.2}`, but is `{launch:.2}`.", right.launch));
        }
        Ok(Some(Judged { findings, right, got }))
    }

    fn wrong_launch(&self, event: Event, launch: Launch) -> DucksFault {
        let launch = format!("{launch:.1}");
        match event {
            Event::Tick if self.habits.lacks(Feature::Stepping) => DucksFault::DuckNeverMoves,
            Event::Tick => DucksFault::TickWrongLaunch { launch },
            _ if self.habits.lacks(Feature::Mousing) => DucksFault::MouseIgnored,
            _ => DucksFault::MouseWrongLaunch { launch },
        }
    }

    /// Whether a tick's blocks are what the student's `drop-blocks` and `remove-blocks` lead to.
    /// That excuses a `step-game` that goes round those two to their helpers.
    fn follows_own_parts(&mut self, before: &State, got: &State) -> bool {
        let is_flying = matches!(got.launch, Launch::Flying(_));
        let mut is_own = |drop| self.program.own_blocks(drop, is_flying).is_some_and(|own| own == got.blocks);
        is_own(true)
            || (!before.has_falling_blocks() && is_own(false))
            || self.program.own_blocks(true, false).is_some_and(|own| smashed(&own, got.launch) == got.blocks)
    }
}

/// Whether a lower block holds this one up, if touching is as the student's `remove-blocks` has it. There
/// are two answers, since a program may try the corners of either block against the other.
fn own_support(program: &mut Program, block: Block, all: &[Block]) -> Option<[bool; 2]> {
    let is_near = |other: &&Block| (other.x - block.x).abs().max(other.y - block.y) <= 2 * SIDE;
    let mut ways = [false; 2];
    for &lower in all.iter().filter(|other| other.y > block.y).filter(is_near) {
        ways[0] |= program.own_touch(block, lower)?;
        ways[1] |= program.own_touch(lower, block)?;
    }
    Some(ways)
}
