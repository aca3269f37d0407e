//! Scripts that are a little simpler than a given one.

use std::iter::successors;

use super::super::colour::Colour;
use super::super::launch::Launch;
use super::super::rules::{Block, Event, SIDE, Setup, State, Wall};
use super::super::transcript::fold;
use super::plan::Plan;
use crate::engine::Source;
use crate::engine::scripts::removals;

pub fn simpler(source: &Source) -> Vec<Source> {
    let Some(plan) = Plan::read(source) else { return Vec::new() };
    let (Setup { launch, walls }, events) = (&plan.setup, &plan.events);
    let with_walls = |walls| Plan::new(*launch, walls, events.clone());
    let with_launch = |launch| Plan::new(launch, walls.clone(), events.clone());
    let halves = successors(Some(events.len() / 2), |count| Some(count / 2)).take_while(|&count| count > 0);
    let skips = events.len().checked_sub(1).into_iter().chain(halves);
    let changed_walls = walls.iter().enumerate().flat_map(|(index, &wall)| {
        plainer(wall).map(move |wall| [&walls[..index], &[wall], &walls[index + 1..]].concat())
    });
    let candidates = skips
        .map(|count| skip(&plan, count))
        .chain(removals(events).map(|events| Plan::new(*launch, walls.clone(), events)))
        .chain(removals(walls).chain(changed_walls).map(with_walls))
        .chain([Launch::Waiting, launch.rounded(1.0)].map(with_launch));
    let mut sources: Vec<Source> = candidates
        .filter(|candidate| size(candidate) < size(&plan))
        .map(|candidate| Source { script: candidate.text(), ..source.clone() })
        .collect();
    // Taking any one tick out of a run gives the same script.
    sources.dedup();
    sources
}

/// Every simpler script is less by this measure, so shrinking ends.
fn size(Plan { setup: Setup { launch, walls }, events }: &Plan) -> [usize; 4] {
    let frills = [*launch != Launch::Waiting, *launch != launch.rounded(1.0)];
    let frills = frills.into_iter().chain(walls.iter().map(|wall| wall.top.colour != Colour::BLUE));
    let blocks = walls.iter().map(|wall| wall.count).sum();
    [events.len(), blocks, walls.len(), frills.filter(|&frill| frill).count()]
}

/// Starts from the game that the first `count` events lead to. No removal can shorten a flight.
fn skip(plan: &Plan, count: usize) -> Plan {
    let (skipped, left): (&[Event], _) = plan.events.split_at(count);
    let state = skipped.iter().copied().fold(State::new(&plan.setup), State::after);
    Plan::new(state.launch.rounded(100.0), fold(state.blocks), left.into())
}

/// The wall with fewer blocks at its top or its foot, or in the usual colour.
fn plainer(Wall { count, top }: Wall) -> impl Iterator<Item = Wall> {
    let cuts = [count.saturating_sub(1), count / 2, 1].into_iter().filter(move |&cut| 0 < cut && cut < count);
    let shorter = cuts.flat_map(move |cut| {
        [top.y + SIDE * cut as i32, top.y].map(|y| Wall { count: count - cut, top: Block { y, ..top } })
    });
    shorter.chain([Wall { count, top: Block { colour: Colour::BLUE, ..top } }])
}
