//! Mistakes in falling, moving and turning, and at the walls.

use std::ops::Range;

use super::sighting::Picture;
use super::{Sighting, Slip};
use crate::engine::Chance;
use crate::games::tetra::piece::{Brick, Piece};
use crate::games::tetra::referee::{Bricks, CELL, TURNS_WHEN_NEW, change};
use crate::games::tetra::rules::Event::{self, Clockwise, Counterclockwise, Left, Right, Tick};
use crate::games::tetra::rules::{Obstacle, State, WIDTH};

const COLUMNS: i32 = WIDTH as i32;

pub fn slips() -> Vec<Slip> {
    [falling(), moving(), turning(), walls()].into_iter().flatten().collect()
}

fn falling() -> Vec<Slip> {
    vec![
        Slip::new("fall", "never-falls", "Your piece stays where it is as the clock ticks.", |it| {
            it.is("on a tick the piece did not move")
        })
        .steps(|state, event, chance| instead(state, event, &[(Tick, &[])], chance))
        // A piece that waits above the grid is never seen, so its program goes to a person.
        .only_in_the_homework(),
        Slip::new(
            "fall",
            "falls-two-rows",
            "Your piece falls two rows at a time, so it skips every other row.",
            |it| it.is("on a tick the piece moved 2 rows down"),
        )
        .steps(|state, event, chance| instead(state, event, &[(Tick, &[Tick, Tick])], chance)),
    ]
}

fn moving() -> Vec<Slip> {
    vec![
        Slip::new("move", "arrows-do-nothing", "Neither arrow key moves your piece.", |it| {
            arrows(it, 0, 0, 0)
        })
        .steps(|state, event, chance| instead(state, event, &[(Left, &[]), (Right, &[])], chance)),
        Slip::new("move", "arrows-swapped", "Each arrow key moves your piece the opposite way.", |it| {
            arrows(it, 1, -1, 0)
        })
        .steps(|state, event, chance| instead(state, event, &[(Left, &[Right]), (Right, &[Left])], chance)),
        Slip::new("move", "both-arrows-go-left", "Both arrow keys move your piece to the left.", |it| {
            arrows(it, -1, -1, 0)
        })
        .steps(|state, event, chance| instead(state, event, &[(Right, &[Left])], chance)),
        Slip::new(
            "move",
            "arrows-also-drop",
            "An arrow key moves your piece down a row as well as sideways.",
            |it| arrows(it, -1, 1, 1),
        )
        .steps(|state, event, chance| {
            instead(state, event, &[(Left, &[Left, Tick]), (Right, &[Right, Tick])], chance);
        }),
    ]
}

fn turning() -> Vec<Slip> {
    vec![
        Slip::new("turn", "keys-do-not-turn", "Neither `a` nor `s` turns your piece.", is_dead_key).steps(
            |state, event, chance| {
                instead(state, event, &[(Clockwise, &[]), (Counterclockwise, &[])], chance)
            },
        ),
        Slip::new("turn", "s-does-not-turn", "The `s` key does not turn your piece.", is_dead_key)
            .steps(|state, event, chance| instead(state, event, &[(Clockwise, &[])], chance)),
        Slip::new(
            "turn",
            "turns-one-way",
            "Your `a` and `s` both turn the piece the same way, so one does not undo the other.",
            |it| it.is("`a` and `s` turn the piece the same way"),
        )
        .steps(|state, event, chance| instead(state, event, &[(Clockwise, &[Counterclockwise])], chance)),
        Slip::new(
            "turn",
            "s-turns-half-way",
            "Your `s` key turns the piece by two quarter turns, not one.",
            |it| it.is("`s` turned the piece half way round"),
        )
        .steps(|state, event, chance| match event {
            Clockwise => try_to_put(state, state.piece.clockwise().clockwise()),
            _ => state.obey(event, chance),
        }),
        Slip::new(
            "turn",
            "centre-ignores-arrows",
            "After the arrows have moved your piece, it turns about a point that has not moved with it.",
            |it| is_off_centre(it, |rows| rows <= 1),
        )
        .steps(|state, event, chance| leaving_the_centre(state, event, &[Left, Right], chance)),
        Slip::new(
            "turn",
            "centre-does-not-fall",
            "Once your piece has fallen, it turns about a point that has stayed up near the top.",
            |it| is_off_centre(it, |rows| rows >= 2) || it.remarks(TURNS_WHEN_NEW),
        )
        .steps(|state, event, chance| leaving_the_centre(state, event, &[Tick], chance)),
    ]
}

fn walls() -> Vec<Slip> {
    vec![
        Slip::new(
            "walls",
            "passes-both-walls",
            "Your piece can go out through either side of the grid.",
            |it| {
                // A turn may meet whichever wall the piece happens to start beside.
                let has_turned = it.mentions("turned") || it.own.fault.code.contains("turned");
                it.mentions(" through the ")
                    && it.mentions(" wall")
                    && (has_turned || it.is(&it.own.fault.code))
            },
        )
        .steps(|state, event, chance| between(state, event, i32::MIN..i32::MAX, chance)),
        Slip::new(
            "walls",
            "passes-left-wall",
            "Your piece can go out through the left side of the grid.",
            |it| it.mentions("through the left wall"),
        )
        .steps(|state, event, chance| between(state, event, -1..COLUMNS, chance)),
        Slip::new(
            "walls",
            "passes-right-wall",
            "Your piece can go out through the right side of the grid.",
            |it| it.mentions("through the right wall"),
        )
        .steps(|state, event, chance| between(state, event, 0..COLUMNS + 1, chance)),
        Slip::new(
            "walls",
            "stops-short-on-the-left",
            "Your piece cannot be moved into the leftmost column.",
            |it| it.is("the piece stops short of the left wall"),
        )
        .steps(|state, event, chance| between(state, event, 1..COLUMNS, chance)),
        Slip::new(
            "walls",
            "stops-short-on-the-right",
            "Your piece cannot be moved into the rightmost column.",
            |it| it.is("the piece stops short of the right wall"),
        )
        .steps(|state, event, chance| between(state, event, 0..COLUMNS - 1, chance)),
        Slip::new(
            "walls",
            "turns-through-walls",
            "The walls stop your arrow keys, but a turn can still put bricks beyond them.",
            |it| it.mentions("the piece turned through the"),
        )
        .steps(|state, event, chance| match event {
            Left | Right => state.obey(event, chance),
            _ => between(state, event, i32::MIN..i32::MAX, chance),
        }),
    ]
}

/// Some events have the effect of others.
fn instead(state: &mut State, event: Event, table: &[(Event, &[Event])], chance: &mut dyn Chance) {
    let (landed, itself) = (state.landed, [event]);
    for &effect in
        table.iter().find(|(cause, _)| *cause == event).map_or(&itself[..], |&(_, effects)| effects)
    {
        if state.landed == landed && !state.is_over {
            state.obey(effect, chance);
        }
    }
}

fn try_to_put(state: &mut State, piece: Piece) {
    if state.obstacle(&piece).is_none() {
        state.piece = piece;
    }
}

/// These events move only the bricks.
fn leaving_the_centre(state: &mut State, event: Event, events: &[Event], chance: &mut dyn Chance) {
    let (mut piece, landed) = (state.piece.clone(), state.landed);
    state.obey(event, chance);
    if events.contains(&event) && state.landed == landed {
        piece.bricks = std::mem::take(&mut state.piece.bricks);
        state.piece = piece;
    }
}

/// Keys keep the piece to these columns, and not to the grid's. It falls wherever it is.
pub fn between(state: &mut State, event: Event, columns: Range<i32>, chance: &mut dyn Chance) {
    let wanted = state.wanted(event);
    let mut inside = wanted.clone();
    inside.bricks.retain(|brick| (0..COLUMNS).contains(&brick.x));
    let is_free = state.obstacle(&inside).is_none() && wanted.bricks.iter().all(|brick| brick.y >= 0);
    if is_free && (event == Tick || wanted.bricks.iter().all(|Brick { x, .. }| columns.contains(x))) {
        state.piece = wanted;
    } else if event == Tick || state.obstacle(&wanted) == Some(Obstacle::Pile) {
        state.obey(event, chance);
    }
}

/// Whether the arrow of the foul, and then the other, moved the piece this many columns right and rows down.
fn arrows(it: &Sighting, on_left: i32, on_right: i32, down: i32) -> bool {
    let accounts = |key: &str, from: Picture| {
        let right = CELL * if key == "left" { on_left } else { on_right };
        let room = if right < 0 { from.piece.left() } else { from.width - from.piece.right() };
        let brick = Bricks::from_iter([(0, 0)]);
        let outcomes =
            [Some((right, down)), (room <= CELL).then_some((0, down)), (room <= CELL).then_some((0, 0))];
        let told = |(right, down)| format!("on `{key}` {}", change(&brick, &brick.moved(right, down * CELL)));
        outcomes.into_iter().flatten().map(told).collect::<Vec<_>>()
    };
    let other = if it.foul.input == "left" { "right" } else { "left" };
    accounts(&it.foul.input, it.before()).iter().any(|account| it.is(account))
        && accounts(other, it.drawn()).iter().any(|account| it.remarks(&format!("{account}.")))
}

/// Which key is the first to fail depends on the script alone.
fn is_dead_key(it: &Sighting) -> bool {
    it.mentions("did not turn the piece") && it.is(&it.own.fault.code) && !it.remarks(TURNS_WHEN_NEW)
}

/// Whether the piece went astray in a true quarter turn, about a point that `is_placed` this many
/// rows above it, or within its rows.
fn is_off_centre(it: &Sighting, is_placed: fn(i32) -> bool) -> bool {
    let (before, after) = (it.before().piece, it.drawn().piece);
    let fits = |sense: i32| {
        // About the corner (0, 0) a brick's own corner goes to this one; about (x, y), further by (x + y, y - x).
        let turn = |(x, y): (i32, i32)| if sense > 0 { (-y - CELL, x) } else { (y, -x - CELL) };
        before.iter().map(turn).collect::<Bricks>().shift_to(&after).is_some_and(|(right, down)| {
            let y = (down + sense * right) / 2;
            y <= before.bottom() + CELL && is_placed((before.top() - y) / CELL)
        })
    };
    ["drifts", "jumped away", "do not undo"].iter().any(|words| it.mentions(words)) && (fits(1) || fits(-1))
}
