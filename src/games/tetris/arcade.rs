//! Tetris in real time, with its next piece, level, block size, shake and explosions.

use std::time::Duration;

use super::rules::{Event, ROWS_PER_LEVEL, SIZE_STEP, SIZES, State, Tetris};
use super::script;
use crate::engine::arcade::{Arcade, Input, Key, Ticker};
use crate::engine::{Canvas, Ink, Source, lines};
use crate::games::bricks::well::{Explosion, Scale, Well};

const SHAKE: Duration = Duration::from_millis(160);
const BANNER: Duration = Duration::from_secs(3);
const PANEL_WIDTH: usize = 22;
const PANEL_HEIGHT: usize = 19;
/// The columns around the cells of the well: its border, room to shake, and a gap.
const MARGINS: usize = 5;

#[derive(Default)]
pub struct View {
    gravity: Ticker,
    explosion: Explosion,
    /// How much longer the well shakes, and the last game's end is shown.
    shake: Duration,
    banner: Duration,
    last_score: usize,
    best_score: usize,
}

impl Arcade for Tetris {
    type View = View;

    const KEYS: &'static [(&'static str, &'static str)] =
        &[("←→", "move"), ("space", "turn"), ("↓", "drop"), ("↑", "hover"), ("-+", "size"), ("[]", "level")];

    fn level(_seed: u64) -> Source {
        Source::new("")
            .with_option("mountains", true)
            .with_option("multiply", true)
            .with_option("show", "size level next effects")
    }

    fn respond(view: &mut View, state: &State, input: Input) -> Vec<Event> {
        match input {
            Input::Key(Key::Left | Key::Char('a')) => vec![Event::Left],
            Input::Key(Key::Right | Key::Char('d')) => vec![Event::Right],
            Input::Key(Key::Char(' ' | 'x')) => vec![Event::Rotate],
            Input::Key(Key::Up | Key::Char('w')) => vec![Event::Up],
            Input::Key(Key::Down | Key::Char('s')) => {
                view.gravity = Ticker::default();
                // A drop lands at once, so that the player need not wait for the clock.
                if state.gravity { vec![Event::Down, Event::Tick] } else { vec![Event::Down] }
            }
            Input::Key(Key::Char('+' | '=')) => vec![Event::Bigger],
            Input::Key(Key::Char('-' | '_')) => vec![Event::Smaller],
            Input::Key(Key::Char(']')) => vec![Event::Faster],
            Input::Key(Key::Char('[')) => vec![Event::Slower],
            Input::Elapsed(time) => {
                view.explosion.pass(time);
                view.shake = view.shake.saturating_sub(time);
                view.banner = view.banner.saturating_sub(time);
                let ticks = view.gravity.ticks(time, Duration::from_millis(state.delay() as u64));
                vec![Event::Tick; if state.gravity { ticks } else { 0 }]
            }
            _ => Vec::new(),
        }
    }

    fn notice(view: &mut View, before: &State, _: &Event, after: &State) {
        view.explosion.set_off(&after.effects.exploded);
        view.best_score = view.best_score.max(after.score);
        if after.effects.shake {
            view.shake = if after.effects.exploded.is_empty() { SHAKE } else { 2 * SHAKE };
        }
        if after.effects.game_over {
            (view.banner, view.last_score) = (BANNER, before.score);
        }
    }

    fn draw(view: &View, state: &State) -> Canvas {
        let grid = &state.grid;
        // A terminal has no room for taller cells, so the larger sizes only widen them.
        let most_columns = ((80 - PANEL_WIDTH - MARGINS) / grid.width()).max(1);
        let (scale, columns) = match ((state.size - SIZES.start()) / SIZE_STEP).min(most_columns) {
            0 => (Scale::Half, 1),
            columns => (Scale::Columns(columns), columns),
        };
        let panel_left = columns * grid.width() + MARGINS;
        let mut canvas = Canvas::new(panel_left + PANEL_WIDTH, PANEL_HEIGHT.max(grid.height() + 2));
        let left = if view.shake.is_zero() { 1 } else { 2 * (view.shake.as_millis() / 40 % 2) as usize };
        let border = if view.banner.is_zero() { Ink::of(33) } else { Ink::of(196).bold() };
        let well = Well {
            grid,
            letter: state.piece.shape.letter,
            piece: state.piece.cells().into(),
            ghost: state.dropped().cells().into(),
            explosion: &view.explosion,
            colour,
        };
        well.draw(&mut canvas, left, 0, scale, border);
        panel(&mut canvas, panel_left, view, state);
        canvas
    }

    fn write_script(events: &[Event], out: &mut String) {
        lines::write_with_repeats(events.iter().copied().map(script::line), out);
    }
}

fn colour(letter: char) -> u8 {
    match letter {
        'I' => 51,
        'O' => 226,
        'T' => 171,
        'S' => 82,
        'Z' => 196,
        'J' => 33,
        'L' => 208,
        _ => 137,
    }
}

fn panel(canvas: &mut Canvas, left: usize, view: &View, state: &State) {
    canvas.border(left, 3, 10, 2, Ink::FAINT);
    for (row, column) in state.next.blocks {
        canvas.put(
            left + 2 + 2 * column as usize,
            4 + row as usize,
            "██",
            Ink::of(colour(state.next.letter)),
        );
    }
    let news = match view.explosion.size() {
        _ if !view.banner.is_zero() => (format!("GAME OVER with {}", view.last_score), Ink::of(196).bold()),
        0 => (String::new(), Ink::PLAIN),
        rows => (format!("BOOM x{rows}!"), Ink::of(226).bold()),
    };
    let gravity =
        if state.gravity { ("Gravity on", Ink::FAINT) } else { ("Hovering: ↓ resumes", Ink::of(226)) };
    let lines = [
        (1, ("TETRIS".into(), Ink::of(51).bold())),
        (3, (format!("┌ Next {} ", state.next.letter), Ink::FAINT)),
        (8, (format!("Score {}", state.score), Ink::PLAIN.bold())),
        (9, (format!("Best  {}", view.best_score), Ink::PLAIN)),
        (10, (format!("Rows  {}", state.rows), Ink::PLAIN)),
        (12, (format!("Level {}", state.level), Ink::PLAIN)),
        (13, (format!("{:░<ROWS_PER_LEVEL$}", "▓".repeat(state.rows % ROWS_PER_LEVEL)), Ink::of(33))),
        (15, (format!("Block size {}", state.size), Ink::PLAIN)),
        (16, (gravity.0.into(), gravity.1)),
        (18, news),
    ];
    lines.iter().for_each(|(row, (text, ink))| canvas.put(left, *row, text, *ink));
}
