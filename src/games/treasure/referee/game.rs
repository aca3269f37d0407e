//! A game in progress: what the referee believes, and one key at a time.

use std::collections::{BTreeMap, BTreeSet};

use super::board::{Board, Glyphs, NOWHERE};
use super::ending::ending_words;
use super::opening::{self, Opening};
use super::screen::Reader;
use super::steering::{Directions, Goal};
use super::undo::Earlier;
use super::unseen::Unseen;
use super::{Judged, Rule, Stop};
use crate::engine::referee::Violation;
use crate::engine::referee::terminal::{Activity, Terminal};
use crate::games::treasure::map::{Cell, DOWN, LEFT, Map, Pieces, RIGHT, Step, UP};
use crate::games::treasure::rules::{self, Command, Key, Setup};

pub struct Game<'a> {
    pub terminal: &'a mut dyn Terminal,
    pub rule: Rule,
    reader: Reader,
    glyphs: Glyphs,
    /// The map as the program drew it, and whether that is the map file's.
    pub map: Map,
    pub map_is_right: bool,
    /// Whether the case is for the dark build.
    pub dark: bool,
    /// The last board, and where it put things. A snake that it does not show is [`NOWHERE`].
    pub board: Board,
    pub pieces: Pieces,
    pub unseen: Unseen,
    /// The cells that the snake was seen on. A faulty one may have wiped them.
    pub trodden: BTreeSet<Cell>,
    /// Set when an undo has left it unclear whether the player holds the lantern.
    pub sight_is_unclear: bool,
    pub history: Vec<Earlier>,
    /// Which way each key has been seen to move the player.
    pub controls: [(Key, Step); 4],
    /// How many times running a key has failed to move the player from a cell.
    pub refusals: BTreeMap<(Cell, char), usize>,
    pub directions: Directions,
    /// Words of an ending that were printed while the game went on, and so mean nothing.
    pub said: BTreeSet<&'static str>,
    pub step: usize,
    key: Option<Key>,
    pub reached: BTreeSet<Goal>,
    /// Whether no more keys are to be pressed.
    pub over: bool,
    /// Another rule's fault that ended the game, which counts only if this case's rule was not yet tried.
    pub cut_short: Option<Stop>,
}

/// One key, and how things stood before it.
pub struct Turn {
    pub command: Option<Command>,
    pub board: Board,
    pub pieces: Pieces,
    /// Where the handout puts the player, unless the key moves nothing.
    pub due: Option<Cell>,
    /// How many boards the screen now holds.
    pub boards: usize,
}

impl<'a> Game<'a> {
    pub fn open(
        setup: &Setup,
        rule: Rule,
        terminal: &'a mut dyn Terminal,
        in_the_light: Option<&Opening>,
    ) -> Judged<Self> {
        let known = in_the_light
            .cloned()
            .unwrap_or_else(|| Opening { map: Map::clone(&setup.map), glyphs: Glyphs::new() });
        let mut reader = Reader::new(known.map.rows, known.map.columns);
        let likely = Board::of(&known.map, known.map.start, setup.dark.then_some(rules::SIGHT));
        let sighting = opening::sight(&mut reader, &likely, terminal)?;
        if rule.covers(Rule::Map) && !setup.dark {
            opening::judge_map(&setup.map, &sighting)?;
        }
        let Opening { map, glyphs } =
            if setup.dark { known } else { opening::understand(&setup.map, &sighting.board, terminal)? };
        let board = sighting.board.translated(&glyphs);
        let game = Self {
            said: ending_words(&terminal.seen().printed).into_iter().collect(),
            pieces: Pieces {
                snake: board.find('~', &board, map.start.snake).unwrap_or(NOWHERE),
                ..map.start
            },
            unseen: Unseen::at(map.start.snake),
            map_is_right: map == *setup.map,
            dark: setup.dark,
            controls: [(Key('w'), UP), (Key('s'), DOWN), (Key('a'), LEFT), (Key('d'), RIGHT)],
            directions: Directions::default(),
            trodden: BTreeSet::new(),
            reached: BTreeSet::new(),
            history: Vec::new(),
            sight_is_unclear: false,
            step: 0,
            key: None,
            over: false,
            cut_short: None,
            refusals: BTreeMap::new(),
            terminal,
            rule,
            reader,
            glyphs,
            map,
            board,
        };
        match game.terminal.seen().activity {
            // The board is all that the map rule asks for.
            Activity::Exited if rule == Rule::Map => Ok(Self { over: true, ..game }),
            Activity::Exited => Err(game.foul(
                None,
                "the program ended before the first key",
                "It must wait for keys until the game is won or lost.",
            )),
            Activity::Died => Err(Stop::Broken(Box::default())),
            _ => game.judge_darkness(None).map(|()| game),
        }
    }

    pub fn judges(&self, rule: Rule) -> bool {
        self.rule.covers(rule)
    }

    /// Where this key should take the player, going by how it has moved so far.
    pub fn destination(&self, key: Key) -> Option<Cell> {
        let (_, step) = self.controls.iter().find(|(known, _)| *known == key)?;
        self.map.open_neighbour(self.pieces.player, *step)
    }

    pub fn press(&mut self, key: Key) -> Judged {
        if self.over || self.would_strand_the_snake(key) {
            self.over = true;
            return Ok(());
        }
        (self.step, self.key) = (self.step + 1, Some(key));
        let needs_enter = self.terminal.seen().activity == Activity::AwaitsLine && key.0 != '\n';
        if needs_enter && self.judges(Rule::Movement) {
            return Err(self.foul(
                None,
                "a key does nothing until Enter is pressed",
                "The terminal must be taken out of line mode before each key is read.",
            ));
        }
        self.terminal.press(key.0);
        if needs_enter {
            self.terminal.press('\n');
        }

        let heading = self.destination(key).unwrap_or(self.pieces.player);
        let likely = Board::of(
            &self.map,
            Pieces { player: heading, ..self.pieces },
            self.board.looks_dark().then(|| rules::sight(self.pieces)),
        );
        let sighting = self.reader.read(&self.terminal.seen().screen, &likely);
        let board =
            sighting.as_ref().map_or(self.board.clone(), |sighting| sighting.board.translated(&self.glyphs));
        // † A capital may be ignored, or taken as its small letter.
        let command = if board == self.board { key } else { Key(key.0.to_ascii_lowercase()) }.command();
        let due = if let Some(Command::Move(step)) = command {
            self.map.open_neighbour(self.pieces.player, step)
        } else {
            None
        };
        let boards = sighting.map_or(0, |sighting| sighting.count);
        let turn = Turn {
            command,
            board: std::mem::replace(&mut self.board, board),
            pieces: self.pieces,
            due,
            boards,
        };

        // A program may end without drawing again.
        let drawn = self
            .board
            .find('P', &turn.board, heading)
            .filter(|&cell| cell != turn.pieces.player || !self.shows_an_end());
        let player = drawn.unwrap_or(heading);
        let snake = self.board.find('~', &turn.board, turn.pieces.snake).unwrap_or(NOWHERE);
        self.pieces =
            Pieces { player, snake, lantern: self.pieces.lantern.filter(|&lantern| lantern != player) };
        self.trodden.insert(snake);

        self.judge_ending(&turn)?;
        if !self.over {
            self.judge_redraw(&turn)?;
            match command {
                Some(Command::Undo) => self.judge_undo(&turn)?,
                _ => self.judge_move(key, &turn)?,
            }
            self.judge_darkness(Some(&turn))?;
        }
        self.said.extend(ending_words(&self.terminal.seen().printed));
        Ok(())
    }

    /// A foul on the current step. An empty `fault` is the program dying, which the harness describes.
    pub fn foul(&self, turn: Option<&Turn>, fault: &str, rule: &str) -> Stop {
        Stop::Broken(Box::new(self.describe(turn, fault, rule)))
    }

    /// The same, beside a board that would have been right.
    pub fn foul_against(&self, turn: Option<&Turn>, fault: &str, rule: &str, allowed: &Board) -> Stop {
        Stop::Broken(Box::new(Violation {
            allowed: Some(allowed.frame()),
            ..self.describe(turn, fault, rule)
        }))
    }

    fn describe(&self, turn: Option<&Turn>, fault: &str, rule: &str) -> Violation {
        let name = |key: Key| match key.0 {
            '\n' => "<enter>".into(),
            ' ' => "<space>".into(),
            other => other.to_string(),
        };
        let is_new = turn.is_none_or(|turn| turn.boards > 0 && !fault.is_empty());
        Violation {
            step: self.step,
            input: self.key.map(name).unwrap_or_default(),
            fault: fault.into(),
            remarks: Vec::from_iter((!rule.is_empty()).then(|| rule.into())),
            before: turn.map(|turn| turn.board.frame()),
            drawn: is_new.then(|| self.board.frame()),
            quote: if is_new || fault.is_empty() { None } else { opening::screen(self.terminal) },
            ..Violation::default()
        }
    }

    /// The board that these pieces give, as dark as the program's own.
    pub fn board_with(&self, pieces: Pieces) -> Board {
        Board::of(&self.map, pieces, self.board.looks_dark().then(|| rules::sight(pieces)))
    }
}
