//! A game in progress: what the referee believes, and one key at a time.

use std::collections::{BTreeMap, BTreeSet};

use super::behaviours::{FIRST_BOARD, FIRST_KEY, NO_ENTER};
use super::board::{Board, NOWHERE};
use super::fault::Fault;
use super::findings::Findings;
use super::glyphs::Glyphs;
use super::goals::Goal;
use super::layout;
use super::memory::{Bites, Darkness, SnakeSteps, Undos};
use super::opening::{self, Opening};
use super::rule::Rule;
use super::screen::{Reader, ending_words};
use super::turn::Turn;
use super::unseen::Unseen;
use crate::engine::referee::terminal::{Activity, Terminal, TerminalFault};
use crate::engine::referee::{FaultKind, Input, RefereeResult, Violation};
use crate::games::treasure::map::{Cell, DOWN, LEFT, Map, Pieces, RIGHT, Step, UP};
use crate::games::treasure::rules::{self, Command, Key};

pub struct Game<'a> {
    pub terminal: &'a mut dyn Terminal,
    pub rule: Rule,
    pub findings: Findings,
    pub reader: Reader,
    pub glyphs: Glyphs,
    /// The map file, and the map as the program drew it.
    pub file: &'a Map,
    pub map: Map,
    /// See [`Opening::doubtful`].
    pub doubtful: BTreeSet<Cell>,
    /// Whether the case is for the dark build.
    pub dark: bool,
    /// The last board, and where it put things. A snake that it does not show is [`NOWHERE`].
    pub board: Board,
    pub pieces: Pieces,
    pub is_player_drawn: bool,
    pub has_moved: bool,
    /// Whether the last key was rightly one that moved nothing.
    pub was_idle: bool,
    /// Set when the game may have parted from the script for a reason that is no fault.
    pub has_strayed: bool,
    pub unseen: Unseen,
    pub snake_steps: SnakeSteps,
    pub bites: Bites,
    pub undos: Undos,
    pub darkness: Darkness,
    /// Which way each key has been seen to move the player.
    pub controls: [(Key, Step); 4],
    /// How many times running a key has failed to move the player from a cell.
    pub refusals: BTreeMap<(Cell, char), usize>,
    /// Words of an ending that were printed while the game went on, and so mean nothing.
    pub said: BTreeSet<&'static str>,
    pub inputs: Vec<Input>,
    pub reached: BTreeSet<Goal>,
    /// Whether no more keys are to be pressed.
    pub over: bool,
}

impl<'a> Game<'a> {
    /// The error is the ruling on a game that cannot be played at all.
    pub fn open(
        file: &'a Map,
        dark: bool,
        rule: Rule,
        terminal: &'a mut dyn Terminal,
        in_the_light: Option<&Opening>,
    ) -> Result<Self, RefereeResult> {
        let known = in_the_light.cloned().unwrap_or_else(|| Opening::as_filed(file));
        let mut reader = Reader::new(known.map.rows, known.map.columns);
        let likely = Board::of(&known.map, known.map.start, dark.then_some(rules::SIGHT));
        let board_match = opening::sight(&mut reader, &likely, rule, terminal)?;
        let mut findings = Findings::new(rule);
        findings.hold(&[FIRST_BOARD]);
        let opening = if dark { known } else { Opening::as_drawn(file, &board_match) };
        if !dark {
            layout::judge(file, &board_match, &opening, &mut findings);
        }
        let Opening { map, glyphs, doubtful, looks_dark } = opening;
        if map.start.player == NOWHERE {
            if findings.has_violations() {
                return Err(findings.ruling());
            }
            return Err(RefereeResult::Unreadable(opening::unread(Fault::NoPlayer, terminal)));
        }
        let glyphs = if dark { glyphs.in_the_dark() } else { glyphs };
        let board = glyphs.translate(&board_match.board);
        let snake = if board.at(map.start.snake) == '~' { map.start.snake } else { NOWHERE };
        let mut game = Self {
            said: ending_words(&terminal.seen().printed).into_iter().collect(),
            pieces: Pieces { snake, ..map.start },
            unseen: Unseen::at(map.start.snake),
            has_strayed: map != *file || !doubtful.is_empty(),
            controls: [(Key('w'), UP), (Key('s'), DOWN), (Key('a'), LEFT), (Key('d'), RIGHT)],
            is_player_drawn: true,
            has_moved: false,
            was_idle: false,
            snake_steps: SnakeSteps::default(),
            bites: Bites::default(),
            undos: Undos::default(),
            darkness: Darkness::default(),
            refusals: BTreeMap::new(),
            inputs: Vec::new(),
            reached: BTreeSet::new(),
            over: false,
            terminal,
            rule,
            findings,
            reader,
            glyphs,
            file,
            map,
            doubtful,
            dark,
            board,
        };
        game.judge_builds(looks_dark);
        game.judge_darkness(None);
        game.over = game.has_stopped();
        match game.terminal.seen().activity {
            Activity::Died => game.report(None, TerminalFault::Died),
            // The board is all that the map rule asks for.
            Activity::Exited if rule != Rule::Map => game.report(None, Fault::EndedAtOnce),
            _ => {}
        }
        Ok(game)
    }

    pub fn judges(&self, rule: Rule) -> bool {
        self.rule.covers(rule)
    }

    /// Whether the board may hide things.
    pub fn is_dark(&self) -> bool {
        self.dark || self.board.looks_dark()
    }

    /// Whether the script's keys still do what they do on the engine.
    pub fn is_as_scripted(&self) -> bool {
        !self.has_strayed && !self.findings.has_violations() && self.findings.obstacle.is_none()
    }

    /// Which way this key moves the player, going by how it has moved so far.
    pub fn control(&self, key: Key) -> Option<Step> {
        self.controls.iter().find(|(known, _)| *known == key).map(|&(_, step)| step)
    }

    pub fn destination(&self, key: Key) -> Option<Cell> {
        self.map.open_neighbour(self.pieces.player, self.control(key)?)
    }

    /// Presses a key that the script does not have.
    pub fn add(&mut self, key: Key) {
        self.press(key, true);
    }

    pub fn press(&mut self, key: Key, is_added: bool) {
        if self.over || self.would_strand_the_snake(key) {
            self.over = true;
            return;
        }
        let word = match key.0 {
            '\n' => "<enter>".into(),
            ' ' => "<space>".into(),
            other => other.to_string(),
        };
        self.inputs.push(Input { word, is_added });
        let needs_enter = self.terminal.seen().activity == Activity::AwaitsLine && key.0 != '\n';
        self.terminal.press(key.0);
        if needs_enter {
            self.findings.report(Violation { drawn: None, ..self.violation(None, Fault::NeedsEnter) });
            self.terminal.press('\n');
        }

        let turn = self.observe(key);
        self.judge_ending(&turn);
        if !self.over {
            self.findings.hold(&[FIRST_KEY, NO_ENTER]);
            self.judge_redraw(&turn);
        }
        if !self.over {
            match turn.command {
                Some(Command::Undo) => self.judge_undo(&turn),
                _ => self.judge_move(&turn),
            }
            self.judge_darkness(Some(&turn));
        }
        self.said.extend(ending_words(&self.terminal.seen().printed));
    }

    pub fn report(&mut self, turn: Option<&Turn>, fault: impl FaultKind) {
        self.findings.report(self.violation(turn, fault));
    }

    /// The same, beside a board that would have been right.
    pub fn report_against(&mut self, turn: Option<&Turn>, fault: Fault, allowed: &Board) {
        self.findings.report(Violation { allowed: Some(allowed.frame()), ..self.violation(turn, fault) });
    }

    /// A violation at the current step.
    pub fn violation(&self, turn: Option<&Turn>, fault: impl FaultKind) -> Violation {
        let has_died = self.terminal.seen().activity == Activity::Died;
        let has_board = turn.is_none_or(|turn| turn.boards > 0);
        Violation {
            step: self.inputs.len(),
            input: self.inputs.last().map(|input| input.word.clone()).unwrap_or_default(),
            inputs: self.inputs.clone(),
            before: turn.map(|turn| turn.board.frame()),
            drawn: (has_board && !has_died).then(|| self.board.frame()),
            quote: if has_board || has_died { None } else { opening::quote_screen(self.terminal) },
            ..Violation::new(fault)
        }
    }

    /// The board that these pieces give, as dark as the program's own.
    pub fn board_with(&self, pieces: Pieces) -> Board {
        Board::of(&self.map, pieces, self.board.looks_dark().then(|| rules::sight(pieces)))
    }
}

/// Reads the opening of a build that is not dark, and makes one move to see where the pieces really start.
pub fn survey(file: &Map, terminal: &mut dyn Terminal) -> Option<Opening> {
    let mut game = Game::open(file, false, Rule::Runs, terminal, None).ok()?;
    let (walls, treasure, looks_dark) = (game.map.walls.clone(), game.map.treasure, game.board.looks_dark());
    game.make_first_move();
    Some(Opening {
        map: Map { walls, treasure, ..game.map },
        glyphs: game.glyphs,
        doubtful: game.doubtful,
        looks_dark,
    })
}
