//! What holds on any map, for any keys.

use proptest::prelude::*;

use super::{built_in, start};
use crate::engine::arcade::Arcade;
use crate::engine::{Chance, Game, Seeded};
use crate::games::tests::assert_frame_reads_back;
use crate::games::treasure::map::{Cell, Tile};
use crate::games::treasure::map_file;
use crate::games::treasure::rules::{self, GameResult, Key, State, Treasure};
use crate::testing::seeded;

/// Small and crowded, so that the pieces meet often. Some are cut in two, or wall the snake in.
fn openings() -> impl Strategy<Value = State> {
    (2..9usize, 3..9usize, 0..45usize, any::<bool>()).prop_flat_map(|(rows, columns, percent, dark)| {
        let spare = rows * columns - 4;
        let walls = spare * percent / 100;
        let cells: Vec<char> =
            format!("@P~${}{}", "O".repeat(walls), ".".repeat(spare - walls)).chars().collect();
        Just(cells).prop_shuffle().prop_map(move |cells| {
            start(&cells.chunks(columns).map(String::from_iter).collect::<Vec<_>>().join("/"), dark)
        })
    })
}

impl std::fmt::Debug for State {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}{:?}, dark: {}", map_file::write(&self.map), self.pieces, self.dark)
    }
}

/// Each state of a game, from its opening, with the key that led to it.
fn games() -> impl Strategy<Value = Vec<(Key, State)>> {
    (openings(), "[wasdwasdux]{0,60}", any::<u64>()).prop_map(|(mut state, keys, seed)| {
        let (mut chance, mut game) = (Seeded::new(seed), vec![(Key('x'), state.clone())]);
        for key in keys.chars().map(Key) {
            if state.result().is_none() {
                state.press(key, &mut chance);
                game.push((key, state.clone()));
            }
        }
        game
    })
}

/// For a step that must not use a draw.
struct NoChance;

impl Chance for NoChance {
    fn pick(&mut self, n: usize) -> usize {
        panic!("drew one of {n}")
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn undo_returns_to_the_start_from_any_walk(game in games()) {
        let opening = &game[0].1;
        for (keys, (_, state)) in game.iter().enumerate().filter(|(_, (_, state))| state.result().is_none()) {
            let mut state = state.clone();
            (0..keys).for_each(|_| state.press(Key('u'), &mut NoChance));
            prop_assert_eq!((state.pieces, state.moves()), (opening.pieces, 0));
            prop_assert_eq!(Treasure::frame(&state), Treasure::frame(opening));
        }
    }

    #[test]
    fn undo_takes_back_exactly_the_latest_move(game in games()) {
        let mut trail = vec![game[0].1.pieces];
        for (key, state) in &game {
            if *key == Key('u') {
                trail.truncate(1.max(trail.len() - 1));
            } else if state.pieces.player != trail[trail.len() - 1].player {
                trail.push(state.pieces);
            }
            prop_assert_eq!((Some(&state.pieces), state.moves()), (trail.last(), trail.len() - 1));
        }
    }

    #[test]
    fn the_snake_is_never_on_a_wall_the_treasure_or_the_lantern(game in games()) {
        for (_, State { map, pieces, .. }) in &game {
            for cell in [pieces.snake, pieces.player] {
                prop_assert!(cell.row < map.rows && cell.column < map.columns && !map.walls.contains(&cell));
            }
            prop_assert!(pieces.snake != map.treasure && Some(pieces.snake) != pieces.lantern);
        }
    }

    #[test]
    fn a_move_is_one_cell_and_the_snake_bites_or_takes_one_step(game in games()) {
        for ((_, before), (key, after)) in game.iter().zip(&game[1..]).filter(|(_, (key, _))| key.0 != 'u') {
            let (was, now) = (before.pieces, after.pieces);
            if was.player == now.player {
                prop_assert_eq!(Treasure::step(before.clone(), key, &mut NoChance).pieces, was);
                continue;
            }
            prop_assert_eq!(was.player.manhattan_distance(now.player), 1);
            if now.player == after.map.treasure {
                prop_assert_eq!((after.result(), now.snake), (Some(GameResult::Won), was.snake));
            } else if now.player.grids_away(was.snake) <= 1 {
                prop_assert_eq!(Treasure::step(before.clone(), key, &mut NoChance).result(), Some(GameResult::Lost));
            } else {
                let is_free = !rules::snake_steps(&before.map, was).is_empty();
                prop_assert_eq!((after.result(), was.snake.grids_away(now.snake)), (None, usize::from(is_free)));
            }
        }
    }

    #[test]
    fn a_printed_board_and_a_written_map_read_back(game in games()) {
        let state = &game[game.len() - 1].1;
        assert_frame_reads_back::<Treasure>(state);
        prop_assert_eq!(&map_file::read(&map_file::write(&state.map)).unwrap(), &*state.map);
    }

    #[test]
    fn the_screen_fits_and_the_dark_gives_nothing_away(game in games()) {
        let state = &game[game.len() - 1].1;
        let canvas = Treasure::draw(&Default::default(), state);
        prop_assert!(canvas.width() <= 80 && canvas.height() <= 22);
        for (row, drawn) in canvas.rows().skip(1).take(state.map.rows).enumerate() {
            for cell in state.map.row(row).filter(|_| state.dark) {
                prop_assert_eq!(drawn[1 + 2 * cell.column].0 != ' ', rules::is_visible(state.pieces, cell));
            }
        }
    }
}

#[test]
fn sight_is_a_diamond_of_25_cells_and_85_with_the_lantern() {
    let mut pieces = built_in(0, true).pieces;
    pieces.player = Cell { row: 7, column: 7 };
    let cells = || (0..15).flat_map(|row| (0..15).map(move |column| Cell { row, column }));
    assert_eq!(cells().filter(|&cell| rules::is_visible(pieces, cell)).count(), 25);
    pieces.lantern = None;
    assert_eq!(cells().filter(|&cell| rules::is_visible(pieces, cell)).count(), 85);
}

#[test]
fn a_very_long_game_is_cloned_undone_and_dropped() {
    let (mut state, mut chance) = (start("P.O~./@$O..", true), Seeded::new(0));
    for key in ['d', 'a'].repeat(100_000) {
        state = Treasure::step(state.clone(), &Key(key), &mut chance);
    }
    let deepest = state.clone();
    (0..200_000).for_each(|_| state.press(Key('u'), &mut NoChance));
    assert_eq!((state.pieces, state.moves(), deepest.moves()), (state.map.start, 0, 200_000));
}

#[test]
fn the_built_in_level_varies_and_can_be_won_without_the_lantern() {
    let maps: Vec<_> = (0..30).map(|seed| built_in(seed, false).map).collect();
    for map in &maps {
        assert_eq!(&map_file::read(&map_file::write(map)).unwrap(), &**map);
        let distances = map.walking_distances(&[map.start.lantern.unwrap(), map.treasure]);
        assert!(distances[&map.treasure] >= 19 && distances.contains_key(&map.start.snake));
        assert_eq!(maps.iter().filter(|other| *other == map).count(), 1);
    }
}

#[test]
fn a_large_map_scrolls_to_keep_the_player_on_screen() {
    let mut rows = vec![".".repeat(200); 200];
    rows[0].replace_range(..4, "~$@P");
    let mut state = start(&rows.join("/"), false);
    for place in [1, 100, 199] {
        state.pieces.player = Cell { row: place, column: place };
        assert_eq!(state.seen(state.pieces.player), Some(Tile::Player));
        let canvas = Treasure::draw(&Default::default(), &state);
        assert_eq!((canvas.width(), canvas.height()), (80, 22));
        assert_eq!(canvas.rows().flat_map(|row| &row[..52]).filter(|(glyph, _)| *glyph == 'P').count(), 1);
    }
}
