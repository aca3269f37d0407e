//! Simpler sources: fewer keys, or else a smaller map, fewer walls, no darkness or no seed.

use super::scope::LEAST_SIDE;
use crate::engine::scripts::removals;
use crate::engine::{Game, Seeded, Source};
use crate::games::treasure::map::{Cell, Map, Pieces, Tile};
use crate::games::treasure::rules::{DARK, Key, Setup, State, Treasure};
use crate::games::treasure::{map_file, script};

pub fn simpler(source: &Source) -> Vec<Source> {
    let Ok(script) = Treasure::read(source) else { return Vec::new() };
    let (map, keys) = (&*script.setup.map, &script.events[..]);
    let with_keys = |keys: Vec<Key>| written(source, map, &keys);
    let with_map = |map: Map| written(source, &map, keys);
    // A step and the step back, or a move and its undo, can go only together.
    let pairs = (2..=keys.len()).map(|end| [&keys[..end - 2], &keys[end..]].concat());
    let walls = Vec::from_iter(map.walls.iter().copied());

    let mut found: Vec<Source> = removals(keys).chain(pairs).map(with_keys).collect();
    found.extend(
        later_starts(&script.setup, keys, source.seed).map(|(map, keys)| written(source, &map, keys)),
    );
    if source.options.contains_key(DARK) {
        let mut lit = source.clone();
        lit.options.remove(DARK);
        found.push(lit);
    }
    found.extend(
        removals(&walls).map(|walls| with_map(Map { walls: walls.into_iter().collect(), ..map.clone() })),
    );
    found.extend(crops(map).map(with_map));
    found.extend((source.seed != 0).then(|| Source { seed: 0, ..source.clone() }));
    found
}

/// Maps on which the first keys have been played, with the snake where it began and where it had got to.
fn later_starts<'a>(setup: &'a Setup, keys: &'a [Key], seed: u64) -> impl Iterator<Item = (Map, &'a [Key])> {
    let (map, mut state, mut chance) = (&*setup.map, State::new(setup), Seeded::new(seed));
    let mut starts = Vec::new();
    for (played, &key) in (1..).zip(keys) {
        state.press(key, &mut chance);
        let Pieces { player, snake, .. } = state.pieces;
        let is_free = |cell| cell != map.treasure && Some(cell) != map.start.lantern;
        for snake in [snake, map.start.snake] {
            if snake != player && is_free(player) && is_free(snake) {
                starts.push((
                    Map { start: Pieces { player, snake, ..map.start }, ..map.clone() },
                    &keys[played..],
                ));
            }
        }
    }
    starts.into_iter().rev()
}

/// The map less one row or column that holds no piece.
fn crops(map: &Map) -> impl Iterator<Item = Map> {
    let rows = (0..map.rows).filter(|_| map.rows > LEAST_SIDE).map(|row| (Some(row), None));
    let columns = (0..map.columns).filter(|_| map.columns > LEAST_SIDE).map(|column| (None, Some(column)));
    rows.chain(columns).filter_map(|(row, column)| {
        let is_cut = |cell: Cell| Some(cell.row) == row || Some(cell.column) == column;
        let mut cells = (0..map.rows).flat_map(|row| map.row(row)).filter(|&cell| is_cut(cell));
        let closed =
            |place: usize, cut: Option<usize>| place - usize::from(cut.is_some_and(|cut| place > cut));
        cells.all(|cell| matches!(map.tile(map.start, cell), Tile::Empty | Tile::Wall)).then(|| {
            let mut kept = map.clone();
            kept.walls.retain(|&cell| !is_cut(cell));
            let size = (map.rows - usize::from(row.is_some()), map.columns - usize::from(column.is_some()));
            kept.rearranged(size, |cell| Cell {
                row: closed(cell.row, row),
                column: closed(cell.column, column),
            })
        })
    })
}

/// This map and these keys, with the seed and options of `model`.
pub fn written(model: &Source, map: &Map, keys: &[Key]) -> Source {
    let mut source = Source { seed: model.seed, options: model.options.clone(), ..Source::default() };
    script::write(keys, &mut source.script);
    source.with_file(map_file::NAME, map_file::write(map))
}
