//! Simpler sources: fewer events, or else a smaller grid, plainer pieces, fewer blocks or fewer options.

use super::features::Watch;
use crate::engine::lines::write_with_repeats;
use crate::engine::scripts::removals;
use crate::engine::{Game, Source};
use crate::games::bricks::{Cell, DEBRIS, Grid, text};
use crate::games::tetris::rules::{Event, Setup, Tetris};
use crate::games::tetris::script;

/// The least width, and the least height.
const LEAST_SIDE: usize = 4;
/// These have no plainer value than their default.
const EXTRAS: [&str; 6] = ["clear", "size", "mountains", "level", "multiply", "show"];

pub fn simpler(source: &Source) -> Vec<Source> {
    let Ok(script) = Tetris::read(source) else { return Vec::new() };
    let (setup, events) = (&script.setup, &script.events[..]);
    let with_events = |events: Vec<Event>| written(source, &setup.pile, &events);
    let blocks: Vec<Cell> = setup.pile.bricks().map(|(cell, _)| cell).collect();
    let size = (setup.pile.width(), setup.pile.height());

    let mut found: Vec<Source> = removals(events).map(with_events).collect();
    let (dealt, later_starts) = replay(source, setup, events);
    found.extend(later_starts.into_iter().rev());
    found.extend(shortcuts(events).map(with_events));
    found.extend(crops(source, &setup.pile, events));
    found.extend(removals(&blocks).map(|blocks| written(source, &grid_of(size, blocks), events)));
    let with_pieces = |letters: Vec<char>| source.clone().with_option("pieces", String::from_iter(letters));
    let letters: Vec<char> = setup.pieces.iter().map(|shape| shape.letter).collect();
    found.extend(letters.is_empty().then(|| with_pieces(dealt)));
    found.extend(removals(&letters).filter(|letters| !letters.is_empty()).map(with_pieces));
    for name in EXTRAS.into_iter().filter(|&name| source.options.contains_key(name)) {
        let mut plainer = source.clone();
        plainer.options.remove(name);
        found.push(plainer);
    }
    let shown: Vec<&str> =
        source.options.get("show").map_or(Vec::new(), |show| show.split_whitespace().collect());
    let fewer_lines = removals(&shown).filter(|shown| !shown.is_empty());
    found.extend(fewer_lines.map(|shown| source.clone().with_option("show", shown.join(" "))));
    found.extend((source.seed != 0).then(|| Source { seed: 0, ..source.clone() }));
    found
}

fn grid_of((width, height): (usize, usize), blocks: impl IntoIterator<Item = Cell>) -> Grid {
    let mut grid = Grid::empty(width, height);
    blocks.into_iter().for_each(|cell| grid.set(cell, Some(DEBRIS)));
    grid
}

/// The pieces that the game deals, and for each landing a script that starts on the blocks as they then lie.
fn replay(source: &Source, setup: &Setup, events: &[Event]) -> (Vec<char>, Vec<Source>) {
    let mut watch = Watch::start(setup, source.seed);
    let (mut dealt, mut landings) = (vec![watch.state.piece.shape.letter], Vec::new());
    for (played, &event) in (1..).zip(events) {
        watch.obey(event);
        if watch.state.effects.shake {
            landings.push((dealt.len(), watch.state.grid.clone(), &events[played..]));
            dealt.push(watch.state.piece.shape.letter);
        }
    }
    dealt.push(watch.state.next.letter);
    let starts = landings.into_iter().map(|(landed, pile, rest)| {
        let mut start =
            written(source, &pile, rest).with_option("pieces", String::from_iter(&dealt[landed..]));
        start.options.remove("mountains");
        start
    });
    let starts = starts.collect();
    (dealt, starts)
}

/// The events less two that come together, or with a run of ticks as a drop.
fn shortcuts(events: &[Event]) -> impl Iterator<Item = Vec<Event>> {
    (0..events.len().saturating_sub(1)).flat_map(|start| {
        let replaced =
            |length: usize, by: &[Event]| [&events[..start], by, &events[start + length..]].concat();
        let ticks = events[start..].iter().take_while(|&&event| event == Event::Tick).count();
        let is_whole_run = start == 0 || events[start - 1] != Event::Tick;
        let drops = [&[Event::Down][..], &[Event::Down, Event::Tick]];
        let drops = drops.into_iter().filter(|drop| is_whole_run && ticks > drop.len());
        drops.map(|drop| replaced(ticks, drop)).chain([replaced(2, &[])]).collect::<Vec<_>>()
    })
}

/// The grid less some rows at the top, any one row or column, or a column at each side.
fn crops(source: &Source, pile: &Grid, events: &[Event]) -> Vec<Source> {
    let (width, height) = (pile.width() as i32, pile.height() as i32);
    let spare = height - LEAST_SIDE as i32;
    let tops = [spare, spare / 2].into_iter().filter(|&rows| rows > 1).map(|rows| Vec::from_iter(0..rows));
    let rows = tops.chain((0..height).map(|row| vec![row])).map(|rows| (rows, Vec::new()));
    let columns = [vec![0, width - 1]].into_iter().chain((0..width).map(|column| vec![column]));
    let crop = |(rows, columns): (Vec<i32>, Vec<i32>)| {
        let size = (pile.width() - columns.len(), pile.height() - rows.len());
        let closed = |at: i32, cuts: &[i32]| {
            (!cuts.contains(&at)).then(|| at - cuts.iter().filter(|&&cut| cut < at).count() as i32)
        };
        let kept = pile.bricks().filter_map(|(cell, _)| {
            Some(Cell { row: closed(cell.row, &rows)?, column: closed(cell.column, &columns)? })
        });
        (size.0.min(size.1) >= LEAST_SIDE).then(|| {
            let mut smaller = written(source, &grid_of(size, kept), events);
            for (name, side, cuts) in [("width", size.0, &columns), ("height", size.1, &rows)] {
                smaller.options.extend((!cuts.is_empty()).then(|| (name.into(), side.to_string())));
            }
            smaller
        })
    };
    rows.chain(columns.map(|columns| (Vec::new(), columns))).filter_map(crop).collect()
}

/// This pile and these events, with the seed and options of `model`.
pub fn written(model: &Source, pile: &Grid, events: &[Event]) -> Source {
    let mut script = String::new();
    text::write_pile(pile, &mut script);
    write_with_repeats(events.iter().copied().map(script::line), &mut script);
    Source { script, ..model.clone() }
}
