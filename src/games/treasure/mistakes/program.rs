//! A stand-in for a student's program, made of parts that a mistake can replace.

use std::ops::ControlFlow;

use super::proof::Proof;
use crate::engine::mistake::{Flaw, Variation};
use crate::engine::referee::terminal::{Activity, Bench, Purpose, Report, Seen, Start, Terminal};
use crate::engine::referee::{Referee, Ruling, Violation};
use crate::engine::{Chance, Game, Seeded, Source};
use crate::games::treasure::map::{Cell, Map, Pieces, Step};
use crate::games::treasure::rules::{self, Command, GameResult, Key, Setup};
use crate::games::treasure::{Treasure, transcript};

/// A case catches a mistake that depends on luck only if it does so on this many seeds.
const DRAWS: u64 = 3;
const LEAK_LOG: &str = "==1== 16 bytes in 1 blocks are definitely lost in loss record 1 of 1\n\
                        ==1==    at 0x1: malloc\n\
                        ==1==    by 0x2: remember\n";

#[derive(Clone, Copy)]
pub struct Habits {
    pub load: fn(&Map) -> Map,
    pub command: fn(Key) -> Option<Command>,
    pub move_player: fn(&Map, Pieces, Step) -> Option<Pieces>,
    pub move_snake: fn(&Map, Pieces, &mut dyn Chance) -> Pieces,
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
    /// When it leaks, if it ever does.
    pub leaks: Option<fn(&Play) -> bool>,
    /// How a student's foul is known for this mistake's.
    pub proof: Proof,
}

/// A program with no mistake.
pub const RIGHT: Habits = Habits {
    load: Map::clone,
    command: Key::command,
    move_player: rules::move_player,
    move_snake: rules::move_snake,
    stirs_snake: |_| false,
    remember: |before, _| before,
    undo: Play::earlier,
    result: rules::result,
    announce: transcript::announcement,
    glyph: |play, cell| play.glyph_if(rules::is_visible(play.pieces, cell), cell),
    needs_enter: false,
    clears_screen: true,
    leaks: None,
    proof: Proof::Board,
};

/// One game of a stand-in.
pub struct Play {
    pub map: Map,
    pub dark: bool,
    pub pieces: Pieces,
    pub history: Vec<Pieces>,
    /// Whether any move has been undone, and whether the lantern has ever been held.
    pub has_undone: bool,
    pub has_held_lantern: bool,
}

impl Play {
    pub fn new(map: Map, dark: bool) -> Self {
        Self { pieces: map.start, map, dark, history: Vec::new(), has_undone: false, has_held_lantern: false }
    }

    /// Takes the latest entry off the history.
    pub fn earlier(&mut self) -> Pieces {
        self.history.pop().unwrap_or(self.pieces)
    }

    pub fn glyph_if(&self, is_in_sight: bool, cell: Cell) -> char {
        transcript::glyph((is_in_sight || !self.dark).then(|| self.map.tile(self.pieces, cell)), self.dark)
    }
}

impl Habits {
    pub fn press(&self, play: &mut Play, key: Key, chance: &mut dyn Chance) {
        let (command, before) = ((self.command)(key), play.pieces);
        let moved = match command {
            Some(Command::Undo) => {
                play.has_undone |= !play.history.is_empty();
                play.pieces = (self.undo)(play);
                return;
            }
            Some(Command::Move(step)) => (self.move_player)(&play.map, before, step),
            None => None,
        };
        if moved.is_some() || (self.stirs_snake)(command) {
            play.pieces = (self.move_snake)(&play.map, moved.unwrap_or(before), chance);
        }
        play.history.extend(moved.map(|_| (self.remember)(before, play.pieces)));
        play.has_held_lantern |= play.pieces.lantern.is_none();
    }

    fn result_of(&self, play: &Play) -> Option<GameResult> {
        (self.result)(&play.map, play.pieces)
    }

    fn draw(&self, play: &Play) -> String {
        let mut text = String::new();
        transcript::print_board(&play.map, |cell| (self.glyph)(play, cell), &mut text);
        text.extend(self.result_of(play).into_iter().flat_map(|result| [(self.announce)(result), "\n"]));
        text
    }
}

impl Flaw for Habits {
    fn print(&self, source: &Source, sink: &mut dyn FnMut(&str) -> ControlFlow<()>) {
        let Ok(script) = Treasure::read(source) else { return };
        if script.setup.misuse.is_some() {
            return Variation::<Treasure>::NONE.print(source, sink);
        }
        let mut play = Play::new((self.load)(&script.setup.map), script.setup.dark);
        let (mut keys, mut chance) = (script.events.into_iter(), Seeded::new(source.seed));
        while sink(&self.draw(&play)).is_continue() && self.result_of(&play).is_none() {
            let Some(key) = keys.next() else { return };
            self.press(&mut play, key, &mut chance);
        }
    }

    fn face(&self, referee: &Referee, source: &Source) -> Option<Ruling> {
        let (Referee::Terminal(referee), Ok(script)) = (referee, Treasure::read(source)) else { return None };
        let mut ruling = Ruling::Fair;
        for draw in 1..=if self.depends_on_luck() { DRAWS } else { 1 } {
            // Like a student's program, it does not have the engine's numbers.
            let chance = Seeded::new(source.seed.wrapping_add(draw));
            ruling = referee.judge(&mut Computer { habits: self, setup: &script.setup, chance });
            match &mut ruling {
                Ruling::Fair => break,
                // A foul of the whole game, such as a direction never taken, began at its first key.
                Ruling::Broken(all) if all.first.before.is_none() => all.first.step = all.first.step.min(1),
                _ => {}
            }
        }
        Some(ruling)
    }

    fn commits(&self, _: &Source, own: &Violation, students: &Violation) -> bool {
        self.proof.holds(self, own, students)
    }

    fn depends_on_luck(&self) -> bool {
        self.proof == Proof::LuckyDraw
    }

    fn needs_referee(&self) -> bool {
        self.needs_enter || !self.clears_screen || self.leaks.is_some()
    }
}

/// Where a referee runs a stand-in.
struct Computer<'a> {
    habits: &'a Habits,
    setup: &'a Setup,
    chance: Seeded,
}

impl Bench for Computer<'_> {
    fn run(&mut self, start: Start, referee: &mut dyn FnMut(&mut dyn Terminal)) -> Report {
        let (habits, setup) = (self.habits, self.setup);
        let play = Play::new((habits.load)(&setup.map), setup.dark && start.purpose != Purpose::Consult);
        let mut process =
            Process { habits, play, chance: &mut self.chance, typed: Vec::new(), seen: Seen::default() };
        match setup.misuse {
            Some(_) => process.show("Give one map file.".into(), true),
            None => process.redraw(),
        }
        referee(&mut process);
        let exited = process.seen.activity == Activity::Exited;
        let leaks = exited && habits.leaks.is_some_and(|leaks| leaks(&process.play));
        Report { exited, leak_log: if leaks { LEAK_LOG.into() } else { String::new() } }
    }

    fn calls_any(&mut self, functions: &[&str]) -> bool {
        functions.contains(&"malloc")
    }
}

struct Process<'a> {
    habits: &'a Habits,
    play: Play,
    chance: &'a mut Seeded,
    /// Keys that the terminal has not handed over yet.
    typed: Vec<Key>,
    seen: Seen,
}

impl Process<'_> {
    fn redraw(&mut self) {
        self.show(self.habits.draw(&self.play), self.habits.result_of(&self.play).is_some());
    }

    fn show(&mut self, printed: String, has_ended: bool) {
        let mut screen = if self.habits.clears_screen {
            Vec::new()
        } else {
            self.seen.printed.lines().map(String::from).collect()
        };
        screen.extend(printed.lines().map(String::from));
        let waiting = if self.habits.needs_enter { Activity::AwaitsLine } else { Activity::AwaitsKey };
        self.seen = Seen { screen, printed, activity: if has_ended { Activity::Exited } else { waiting } };
    }
}

impl Terminal for Process<'_> {
    fn seen(&self) -> &Seen {
        &self.seen
    }

    fn press(&mut self, key: char) {
        self.typed.push(Key(key));
        if self.seen.activity == Activity::AwaitsKey
            || (self.seen.activity == Activity::AwaitsLine && key == '\n')
        {
            for key in std::mem::take(&mut self.typed) {
                self.habits.press(&mut self.play, key, self.chance);
            }
            self.redraw();
        }
    }
}
