//! Settling what on a board is a wall, the floor or a brick, where one picture leaves it in doubt.

use std::collections::BTreeSet;

use super::board::bricks;
use super::bricks::{Bricks, CELL};
use super::extras::Extras;
use super::inquiry;
use super::program::{Identity, Program};
use super::survey::Survey;
use crate::games::tetra::rules::Event;

/// An error says why the board cannot be read.
pub fn settle(
    program: &mut Program,
    survey: &mut Survey,
    still: &mut BTreeSet<Identity>,
) -> Result<(), &'static str> {
    let unfitted = survey.board.clone();
    fit(program, survey, still);
    let extras = inquiry::find(program, survey, still)?;
    if extras != Extras::default() {
        // A shadow hides where the piece stops.
        survey.board = unfitted;
        survey.board.extras = extras;
        fit(program, survey, still);
    }
    Ok(())
}

/// Where the picture does not show the walls and the floor, a piece is sent to find them.
/// Trouble leaves them as they were: the cases will meet it again.
fn fit(program: &mut Program, survey: &mut Survey, still: &BTreeSet<Identity>) {
    if !survey.board.is_in_doubt {
        return;
    }
    let (wide, period) = (survey.board.unwalled(), survey.period.unwrap_or(0));
    let mut after = |seed, events: &[(Event, i32)]| {
        let mut scene = program.start(survey.way, seed).ok()?;
        let first = bricks(&wide, still, &scene);
        for &(event, times) in events {
            scene = program.obey(event, times).ok()?;
        }
        Some(bricks(&wide, still, &scene).without(&first)).filter(|bricks| !bricks.is_empty())
    };
    let mut pushed = |arrow| -> Vec<Bricks> {
        (0..5).filter_map(|seed| after(seed, &[(Event::Tick, 5 * period), (arrow, wide.width)])).collect()
    };
    let left = pushed(Event::Left).iter().map(Bricks::left).min();
    let right = pushed(Event::Right).iter().map(Bricks::right).max();
    if let Some((left, right)) = left.zip(right) {
        survey.board.fit_walls(left, right);
    }
    if let Ok(first) = program.start(survey.way, survey.seeds[0]) {
        let first = bricks(&wide, still, &first);
        let falling = (0..wide.floor / CELL + 8).map_while(|_| program.obey(Event::Tick, period).ok());
        let mut lowest = 0;
        for bottom in falling.map(|scene| bricks(&wide, still, &scene).without(&first).bottom()) {
            if bottom <= lowest && lowest > wide.floor / 2 {
                break;
            }
            lowest = bottom;
        }
        survey.board.fit_floor(lowest);
    }
}
