//! Mistakes in the full game: the pile, full rows and the end.

use super::{Sighting, Slip};
use crate::engine::Chance;
use crate::games::bricks::{Cell, Grid};
use crate::games::tetra::referee::{Bricks, CELL};
use crate::games::tetra::rules::Event::{self, Clockwise, Counterclockwise, Left, Right, Tick};
use crate::games::tetra::rules::{HEIGHT, Obstacle, State, WIDTH, cells};

pub fn slips() -> Vec<Slip> {
    [pile(), rows(), ending()].into_iter().flatten().collect()
}

fn pile() -> Vec<Slip> {
    vec![
        Slip::new(
            "pile",
            "nothing-piles-up",
            "A piece that lands in your game disappears, so no pile forms.",
            |it| it.is("a piece that landed did not stay"),
        )
        .steps(|state, event, chance| {
            landing(state, event, chance, |pile, _| *pile = Grid::empty(WIDTH, HEIGHT))
        }),
        Slip::new(
            "pile",
            "only-the-last-piece-stays",
            "When a piece lands in your game, the pieces that landed before it disappear.",
            |it| it.is("bricks of the pile moved or vanished") && it.drawn().pile == it.before().piece,
        )
        .steps(|state, event, chance| {
            landing(state, event, chance, |pile, piece| {
                let others: Vec<Cell> = pile.bricks().map(|(cell, _)| cell).collect();
                others.into_iter().filter(|cell| !piece.contains(cell)).for_each(|cell| pile.set(cell, None));
            });
        }),
        Slip::new(
            "pile",
            "falls-through-the-pile",
            "Your piece falls through the pile, and stops only at the floor.",
            |it| {
                let before = it.before();
                let on_the_floor = before.piece.dropped(&Bricks::default(), before.floor);
                it.is("the piece sank into the pile") && it.drawn().pile == before.pile.with(&on_the_floor)
            },
        )
        .steps(|state, event, chance| ignoring_the_pile(state, event, &[Tick], chance)),
        Slip::new(
            "pile",
            "moves-into-the-pile",
            "An arrow key can push your piece into bricks of the pile.",
            |it| it.is("the piece moved into the pile"),
        )
        .steps(|state, event, chance| ignoring_the_pile(state, event, &[Left, Right], chance)),
        Slip::new(
            "pile",
            "turns-into-the-pile",
            "A turn can put your piece on top of bricks of the pile.",
            |it| it.is("the piece turned into the pile"),
        )
        .steps(|state, event, chance| {
            ignoring_the_pile(state, event, &[Clockwise, Counterclockwise], chance)
        }),
    ]
}

fn rows() -> Vec<Slip> {
    vec![
        Slip::new("rows", "full-rows-stay", "A row with no gap in it stays in your pile.", |it| {
            it.is("a full row was not deleted") && it.drawn().pile == it.before().landed()
        })
        .steps(|state, event, chance| landing(state, event, chance, |_, _| {})),
        Slip::new(
            "rows",
            "rows-above-stay-up",
            "Your game deletes a full row, but the bricks above it stay where they were.",
            |it| it.is("the bricks above a deleted row did not move down"),
        )
        .steps(|state, event, chance| {
            landing(state, event, chance, |pile, _| {
                pile.full_rows().into_iter().for_each(|row| pile.empty_row(row))
            });
        }),
        Slip::new(
            "rows",
            "one-row-a-landing",
            "When one piece fills several rows, your game deletes only one of them.",
            is_one_row_short,
        )
        .steps(|state, event, chance| {
            landing(state, event, chance, |pile, _| {
                pile.full_rows().last().into_iter().for_each(|&row| pile.delete_row(row));
            });
        }),
    ]
}

fn ending() -> Vec<Slip> {
    vec![
        Slip::new(
            "game-over",
            "never-ends",
            "Your game carries on after the pile has reached the top of the grid.",
            |it| it.is("the game goes on after the pile has reached the top"),
        )
        .steps(|state, event, chance| {
            state.obey(event, chance);
            if state.is_over {
                cells(&state.piece).for_each(|cell| state.pile.set(cell, Some(state.piece.letter)));
                (state.piece, state.is_over) = (State::new(&state.setup, chance).piece, false);
            }
        }),
        Slip::new(
            "game-over",
            "ends-at-the-first-landing",
            "Your game ends as soon as its first piece lands.",
            |it| {
                let drawn = it.drawn();
                let low = drawn.landed().only(|_, y| y >= 4 * CELL);
                it.is("the game ended with the pile far below the top")
                    && low.len() == 4
                    && low.bottom() == drawn.floor
            },
        )
        .steps(|state, event, chance| {
            state.is_over = event == Tick && state.obstacle(&state.wanted(Tick)).is_some();
            if !state.is_over {
                state.obey(event, chance);
            }
        }),
    ]
}

/// At a landing, `tidy` has the pile with the piece just frozen into it, in place of the clearing of rows.
fn landing(state: &mut State, event: Event, chance: &mut dyn Chance, tidy: fn(&mut Grid, &[Cell])) {
    let is_landing = event == Tick && state.obstacle(&state.wanted(Tick)).is_some();
    let before = is_landing.then(|| (state.pile.clone(), state.piece.clone()));
    state.obey(event, chance);
    if let Some((mut pile, piece)) = before.filter(|_| !state.is_over) {
        let frozen: Vec<Cell> = cells(&piece).collect();
        frozen.iter().for_each(|&cell| pile.set(cell, Some(piece.letter)));
        tidy(&mut pile, &frozen);
        state.pile = pile;
    }
}

fn ignoring_the_pile(state: &mut State, event: Event, events: &[Event], chance: &mut dyn Chance) {
    let wanted = state.wanted(event);
    if events.contains(&event) && state.obstacle(&wanted) == Some(Obstacle::Pile) {
        state.piece = wanted;
    } else {
        state.obey(event, chance);
    }
}

fn is_one_row_short(it: &Sighting) -> bool {
    let (before, drawn) = (it.before(), it.drawn());
    it.is("only some of the full rows were deleted")
        && drawn.pile.len() + (drawn.width / CELL) as usize == before.landed().len()
}
