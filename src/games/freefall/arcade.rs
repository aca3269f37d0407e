//! Freefall as an arcade game: the stones fall by themselves, faster and faster.

use std::time::Duration;

use super::rules::{Block, Command, EMPTY, Freefall, GameResult, Line, MARCHER, SIZE, State, squares};
use super::script;
use crate::engine::arcade::{Arcade, Input, Key, Ticker};
use crate::engine::{Canvas, Chance, Ink, Seeded, Source};

const FIRST_PERIOD_MS: u64 = 1700;
const LAST_PERIOD_MS: u64 = 800;
const FLASH: Duration = Duration::from_millis(200);
/// Each square is this many columns wide.
const CELL: usize = 3;
const PANEL: usize = CELL * SIZE + 4;

#[derive(Default)]
pub struct View {
    gravity: Ticker,
    destroyed: usize,
    /// The last shot: its column, the squares that it emptied, and how long it still shows.
    beam: usize,
    debris: Vec<(usize, usize)>,
    flash: Duration,
}

impl Arcade for Freefall {
    type View = View;

    const KEYS: &'static [(&'static str, &'static str)] =
        &[("←→", "move"), ("space", "fire"), ("↓", "shift"), ("f", "flip"), ("1-4", "storm")];

    /// Waves of stones, with marchers and TNT among them, that reach well above the map.
    fn level(seed: u64) -> Source {
        let mut chance = Seeded::new(seed);
        let mut pick = |n: usize| chance.pick(n) as i32;
        let mut lines = Vec::new();
        for row in -40..5 {
            for _ in 0..if row >= 0 { 2 } else { 1 } {
                let length = 2 + pick(5);
                let block = if pick(5) == 0 { MARCHER } else { Block(1) };
                lines.push(Line { row, column: pick(SIZE + 1 - length as usize), length, block });
            }
            if row % 4 == 0 {
                lines.push(Line {
                    row,
                    column: 1 + pick(SIZE - 2),
                    length: 1,
                    block: Block(3 + pick(2) as u8),
                });
            }
        }
        let mut text = String::new();
        script::write_lines(&lines, &mut text);
        Source::new(text)
    }

    fn respond(view: &mut View, state: &State, input: Input) -> Vec<Command> {
        match input {
            Input::Key(Key::Left | Key::Char('a')) => vec![Command::Move(-1)],
            Input::Key(Key::Right | Key::Char('d')) => vec![Command::Move(1)],
            Input::Key(Key::Up | Key::Char(' ' | 'w')) => vec![Command::Fire],
            Input::Key(Key::Down | Key::Char('s')) => vec![Command::Shift],
            Input::Key(Key::Char('f')) => vec![Command::Flip],
            Input::Key(Key::Char(digit @ '1'..='4')) => vec![Command::Storm(digit as i32 - '0' as i32)],
            Input::Elapsed(time) => {
                view.flash = view.flash.saturating_sub(time);
                let period = FIRST_PERIOD_MS.saturating_sub(20 * state.shifts as u64).max(LAST_PERIOD_MS);
                vec![Command::Shift; view.gravity.ticks(time, Duration::from_millis(period))]
            }
            _ => Vec::new(),
        }
    }

    fn notice(view: &mut View, before: &State, command: &Command, after: &State) {
        if *command == Command::Fire {
            view.debris = squares()
                .filter(|&(row, column)| before.map[row][column] != after.map[row][column])
                .collect();
            view.destroyed += view.debris.len();
            (view.beam, view.flash) = (before.player, FLASH);
        }
    }

    fn draw(view: &View, state: &State) -> Canvas {
        let mut canvas = Canvas::new(PANEL + 22, SIZE + 3);
        let in_danger = state.map[SIZE - 2..].as_flattened().iter().any(|&block| block != EMPTY);
        canvas.border(0, 0, CELL * SIZE, SIZE + 1, if in_danger { Ink::of(196) } else { Ink::of(33) });
        let mut square =
            |row: usize, column: usize, text: &str, ink| canvas.put(1 + CELL * column, 1 + row, text, ink);
        if !view.flash.is_zero() {
            let top =
                view.debris.iter().filter(|(_, column)| *column == view.beam).map(|(row, _)| *row).min();
            (top.unwrap_or(0)..SIZE).for_each(|row| square(row, view.beam, " ┃ ", Ink::of(51).bold()));
            view.debris.iter().for_each(|&(row, column)| square(row, column, " * ", Ink::of(226).bold()));
        }
        for (row, column) in squares() {
            match state.map[row][column] {
                EMPTY => {}
                MARCHER => square(row, column, "<M>", Ink::of(16).on(82).bold()),
                Block(1) => square(row, column, "[#]", Ink::of(236).on(250)),
                Block(radius) => square(row, column, &format!("({radius})"), Ink::of(231).on(160).bold()),
            }
        }
        square(SIZE, state.player, "/^\\", Ink::of(51).bold());
        panel(&mut canvas, view, state);
        canvas
    }

    fn write_script(commands: &[Command], out: &mut String) {
        commands.iter().for_each(|&command| script::write_command(command, out));
    }
}

fn panel(canvas: &mut Canvas, view: &View, state: &State) {
    let power = |name: &str, used| {
        if used { (format!("{name} used"), Ink::FAINT) } else { (format!("{name} ready"), Ink::of(82)) }
    };
    let result = match state.result {
        Some(GameResult::Won) => ("Game Won!", Ink::of(82).bold()),
        Some(GameResult::Lost) => ("Game Lost!", Ink::of(196).bold()),
        None => ("Clear the map to win", Ink::PLAIN),
    };
    let lines = [
        (1, ("FREEFALL".into(), Ink::of(51).bold())),
        (3, (format!("Destroyed {}", view.destroyed), Ink::PLAIN)),
        (4, (format!("Rows to come {}", state.sky.len()), Ink::PLAIN)),
        (6, power("Flip", state.flip_used)),
        (7, power("Storm", state.storm_used)),
        (8, ("1 ←  2 ↖  3 ↗  4 →".into(), Ink::FAINT)),
        (10, ("[#] stone".into(), Ink::FAINT)),
        (11, ("<M> marching block".into(), Ink::FAINT)),
        (12, ("(4) TNT, radius 4".into(), Ink::FAINT)),
        (14, (result.0.into(), result.1)),
    ];
    lines.iter().for_each(|(row, (text, ink))| canvas.put(PANEL, *row, text, *ink));
}
