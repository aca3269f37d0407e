//! What happens when the engine plays a script.

use super::piece::Piece;
use super::rules::{Event, HEIGHT, Obstacle, Setup, State, cells};
use crate::engine::{Chance, Seeded};

/// One event, and what came of it.
#[derive(Clone, Copy, Debug)]
pub struct TraceStep {
    pub event: Event,
    pub obstacle: Option<Obstacle>,
    /// Whether a brick was above the grid, or would have been after the event.
    pub is_above_the_grid: bool,
    /// The rows that a landing filled, even if the game ended before they could be cleared.
    pub rows: usize,
    pub ends_the_game: bool,
    /// Whether the game goes on with a brick of the pile in the top row.
    pub uses_the_top_row: bool,
}

impl TraceStep {
    pub fn lands(&self) -> bool {
        self.event == Event::Tick && self.obstacle.is_some()
    }

    pub fn pushes_the_pile(&self) -> bool {
        self.event != Event::Tick && self.obstacle == Some(Obstacle::Pile)
    }

    pub fn play(state: &mut State, event: Event, chance: &mut dyn Chance) -> Self {
        let wanted = state.wanted(event);
        let (obstacle, is_above_the_grid) =
            (state.obstacle(&wanted), is_above_the_grid(&state.piece) || is_above_the_grid(&wanted));
        state.obey(event, chance);
        let mut rows = state.cleared.len();
        if state.is_over {
            let mut pile = state.pile.clone();
            cells(&state.piece).for_each(|cell| pile.set(cell, Some(state.piece.letter)));
            rows = pile.full_rows().len();
        }
        let uses_the_top_row = !state.is_over && state.pile.bricks().any(|(cell, _)| cell.row == 0);
        Self { event, obstacle, is_above_the_grid, rows, ends_the_game: state.is_over, uses_the_top_row }
    }
}

pub fn is_above_the_grid(piece: &Piece) -> bool {
    piece.bricks.iter().any(|brick| brick.y >= HEIGHT as i32)
}

/// It stops where the game ends.
pub fn trace(setup: &Setup, events: &[Event], seed: u64) -> Vec<TraceStep> {
    let mut chance = Seeded::new(seed);
    let mut state = State::new(setup, &mut chance);
    let play = |&event| (!state.is_over).then(|| TraceStep::play(&mut state, event, &mut chance));
    events.iter().map_while(play).collect()
}
