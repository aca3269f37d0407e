//! Tetra in real time. The clock quickens as pieces land.

use std::time::Duration;

use super::piece::Piece;
use super::rules::{Event, HEIGHT, Mode, State, Tetra, WIDTH, cells};
use super::script;
use crate::engine::arcade::{Arcade, Input, Key, Ticker};
use crate::engine::{Canvas, Ink, Source, lines};
use crate::games::bricks::DEBRIS;
use crate::games::bricks::well::{Explosion, Scale, Well};

const FIRST_PERIOD_MS: u64 = 450;
const LAST_PERIOD_MS: u64 = 120;
const PANEL: usize = 2 * WIDTH + 4;

#[derive(Default)]
pub struct View {
    gravity: Ticker,
    explosion: Explosion,
    rows: usize,
}

impl Arcade for Tetra {
    type View = View;

    const KEYS: &'static [(&'static str, &'static str)] =
        &[("←→", "move"), ("a", "turn left"), ("s", "turn right"), ("↓", "fall"), ("space", "drop")];

    fn level(_seed: u64) -> Source {
        Source::new("").with_option("mode", "full")
    }

    fn respond(view: &mut View, state: &State, input: Input) -> Vec<Event> {
        match input {
            Input::Key(Key::Left) => vec![Event::Left],
            Input::Key(Key::Right) => vec![Event::Right],
            Input::Key(Key::Char('a')) => vec![Event::Counterclockwise],
            Input::Key(Key::Char('s') | Key::Up) => vec![Event::Clockwise],
            Input::Key(Key::Down) => vec![Event::Tick],
            // The handout has no drop, so this runs the clock on until the piece has landed.
            Input::Key(Key::Char(' ')) => vec![Event::Tick; way_down(state).count()],
            Input::Elapsed(time) => {
                view.explosion.pass(time);
                let period = FIRST_PERIOD_MS.saturating_sub(5 * state.landed as u64).max(LAST_PERIOD_MS);
                vec![Event::Tick; view.gravity.ticks(time, Duration::from_millis(period))]
            }
            _ => Vec::new(),
        }
    }

    fn notice(view: &mut View, _: &State, _: &Event, after: &State) {
        view.explosion.set_off(&after.cleared);
        view.rows += after.cleared.len();
    }

    fn draw(view: &View, state: &State) -> Canvas {
        let mut canvas = Canvas::new(PANEL + 16, HEIGHT + 2);
        let well = Well {
            grid: &state.pile,
            letter: state.piece.letter,
            piece: cells(&state.piece).collect(),
            ghost: way_down(state).last().map(|piece| cells(&piece).collect()).unwrap_or_default(),
            explosion: &view.explosion,
            colour,
        };
        let in_danger = state.pile.bricks().any(|(cell, _)| cell.row < 4);
        well.draw(&mut canvas, 0, 0, Scale::Columns(2), Ink::of(if in_danger { 196 } else { 35 }));
        canvas.put(PANEL, 1, "TETRA", Ink::of(82).bold());
        canvas.put(PANEL, 3, &format!("Piece  {}", state.piece.letter), Ink::of(colour(state.piece.letter)));
        canvas.put(PANEL, 4, &format!("Landed {}", state.landed), Ink::PLAIN);
        if state.setup.mode == Mode::Full {
            canvas.put(PANEL, 5, &format!("Rows   {}", view.rows), Ink::PLAIN);
            canvas.put(PANEL, 7, &format!("Score  {}", state.score), Ink::PLAIN.bold());
        }
        if state.is_over {
            canvas.put(PANEL, 9, "GAME OVER", Ink::of(196).bold());
        }
        canvas
    }

    fn write_script(events: &[Event], out: &mut String) {
        lines::write_with_repeats(events.iter().map(|&event| script::word(event).into()), out);
    }
}

/// The piece where it is, and at each place that it would fall through.
fn way_down(state: &State) -> impl Iterator<Item = Piece> {
    std::iter::successors(Some(state.piece.clone()), |piece| {
        Some(piece.moved(0, -1)).filter(|lower| state.obstacle(lower).is_none())
    })
}

/// Green, blue, purple, cyan, orange, pink and red, and then pale colours for extra shapes.
fn colour(letter: char) -> u8 {
    match letter {
        'O' => 40,
        'I' => 33,
        'L' => 135,
        'J' => 51,
        'T' => 208,
        'Z' => 218,
        'S' => 196,
        DEBRIS => 245,
        extra => [228, 158, 183, 180, 153][extra as usize % 5],
    }
}
