//! A stand-in for a student's program, made of parts that a mistake can replace.

use crate::engine::Chance;
use crate::games::treasure::map::{Cell, Map, Pieces, Step};
use crate::games::treasure::referee::Fault;
use crate::games::treasure::rules::{self, Command, GameResult, Key};
use crate::games::treasure::transcript;

#[derive(Clone, Copy)]
pub struct MutantProgram {
    /// Only a referee that judges this topic can catch it.
    pub topic: &'static str,
    pub load: fn(&Map) -> Map,
    pub command: fn(Key) -> Option<Command>,
    pub move_player: fn(&Map, Pieces, Step) -> Option<Pieces>,
    pub move_snake: fn(&Map, Pieces, &mut dyn Chance) -> Pieces,
    pub snake_goes_first: bool,
    /// Whether the snake moves after a key that did not move the player, and is no undo.
    pub stirs_snake: fn(Option<Command>) -> bool,
    /// What goes into the history, of the pieces before a move and those after it.
    pub remember: fn(Pieces, Pieces) -> Pieces,
    pub undo: fn(&mut Play) -> Pieces,
    pub result: fn(&Map, Pieces) -> Option<GameResult>,
    pub announce: fn(GameResult) -> &'static str,
    pub glyph: fn(&Play, Cell) -> char,
    pub needs_enter: bool,
    pub clears_screen: bool,
    /// How many blocks it leaks in a game, if it ever leaks.
    pub leaks: Option<fn(&Play) -> usize>,
    pub crashes_at_the_end: bool,
    /// Whether a fault is one that this mistake makes. The mistake's hint must be true of any program
    /// that has such a fault in the same cases.
    pub proof: fn(&Fault) -> bool,
    /// Whether it shows on only some of the snake's draws.
    pub depends_on_luck: bool,
}

/// A program with no mistake.
pub const RIGHT: MutantProgram = MutantProgram {
    topic: "runs",
    load: Map::clone,
    command: Key::command,
    move_player: rules::move_player,
    move_snake: rules::move_snake,
    snake_goes_first: false,
    stirs_snake: |_| false,
    remember: |before, _| before,
    undo: Play::earlier,
    result: rules::result,
    announce: transcript::announcement,
    glyph: |play, cell| play.glyph_if(rules::is_visible(play.pieces, cell), cell),
    needs_enter: false,
    clears_screen: true,
    leaks: None,
    crashes_at_the_end: false,
    proof: |_| false,
    depends_on_luck: false,
};

/// One game of a stand-in.
pub struct Play {
    /// Where the map file puts the pieces.
    pub filed: Pieces,
    pub map: Map,
    pub dark: bool,
    pub pieces: Pieces,
    pub history: Vec<Pieces>,
    /// How many moves have been undone.
    pub undone: usize,
    pub has_held_lantern: bool,
}

impl Play {
    pub fn new(mutant: &MutantProgram, file: &Map, dark: bool) -> Self {
        let map = (mutant.load)(file);
        Self {
            filed: file.start,
            pieces: map.start,
            map,
            dark,
            history: Vec::new(),
            undone: 0,
            has_held_lantern: false,
        }
    }

    /// Takes the latest entry off the history.
    pub fn earlier(&mut self) -> Pieces {
        self.history.pop().unwrap_or(self.pieces)
    }

    pub fn glyph_if(&self, is_in_sight: bool, cell: Cell) -> char {
        transcript::glyph((is_in_sight || !self.dark).then(|| self.map.tile(self.pieces, cell)), self.dark)
    }
}

impl MutantProgram {
    pub fn press(&self, play: &mut Play, key: Key, chance: &mut dyn Chance) {
        let (command, before) = ((self.command)(key), play.pieces);
        let moved = match command {
            Some(Command::Undo) => {
                play.undone += usize::from(!play.history.is_empty());
                play.pieces = (self.undo)(play);
                return;
            }
            Some(Command::Move(step)) => (self.move_player)(&play.map, before, step),
            None => None,
        };
        if let Some(moved) = moved.filter(|_| self.snake_goes_first) {
            let snake = (self.move_snake)(&play.map, before, chance).snake;
            play.pieces =
                if snake == before.player { Pieces { snake, ..before } } else { Pieces { snake, ..moved } };
        } else if moved.is_some() || (self.stirs_snake)(command) {
            play.pieces = (self.move_snake)(&play.map, moved.unwrap_or(before), chance);
        }
        play.history.extend(moved.map(|_| (self.remember)(before, play.pieces)));
        play.has_held_lantern |= play.pieces.lantern.is_none();
    }

    pub fn result_of(&self, play: &Play) -> Option<GameResult> {
        (self.result)(&play.map, play.pieces)
    }

    pub fn draw(&self, play: &Play) -> String {
        let mut text = String::new();
        transcript::print_board(&play.map, |cell| (self.glyph)(play, cell), &mut text);
        text.extend(self.result_of(play).into_iter().flat_map(|result| [(self.announce)(result), "\n"]));
        text
    }
}
