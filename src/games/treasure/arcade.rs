//! Treasure in colour. It is turn-based, as the handout has it: time only animates.

use std::ops::Range;
use std::time::Duration;

use super::map::{Cell, Tile};
use super::rules::{self, Command, GameResult, Key, State, Treasure};
use super::{level, map_file, script, transcript};
use crate::engine::arcade::{self, Arcade, Input};
use crate::engine::{Canvas, Ink, Source};

/// Each cell is this many columns wide, which makes it about square.
const CELL: usize = 2;
/// A larger map scrolls with the player.
const MOST_ROWS: usize = 20;
const MOST_COLUMNS: usize = 25;
const PANEL_WIDTH: usize = 26;
const PANEL_HEIGHT: usize = 17;
const GLINT_MS: u128 = 400;
/// The player hears a snake that is this many steps away, or fewer.
const EARSHOT: usize = 3;

const GOLD: Ink = Ink::of(220).bold();
const DANGER: Ink = Ink::of(196).bold();
/// The floor in the dark, from the player's feet to the edge of sight.
const TORCHLIGHT: [u8; 4] = [240, 238, 236, 234];

#[derive(Default)]
pub struct View {
    clock: Duration,
    undos: usize,
    /// What the latest key did, if that is worth saying.
    news: &'static str,
    /// The fewest moves that could have won, once the game is won.
    shortest: Option<usize>,
}

impl Arcade for Treasure {
    type View = View;

    const KEYS: &'static [(&'static str, &'static str)] = &[("wasd ←↑↓→", "move"), ("u", "undo")];

    fn level(seed: u64) -> Source {
        Source::default().with_file(map_file::NAME, map_file::write(&level::generate(seed)))
    }

    fn respond(view: &mut View, _: &State, input: Input) -> Vec<Key> {
        let key = match input {
            Input::Key(arcade::Key::Up) => 'w',
            Input::Key(arcade::Key::Down) => 's',
            Input::Key(arcade::Key::Left) => 'a',
            Input::Key(arcade::Key::Right) => 'd',
            Input::Key(arcade::Key::Char(key)) if Key(key).command().is_some() => key,
            Input::Elapsed(time) => {
                view.clock += time;
                return Vec::new();
            }
            _ => return Vec::new(),
        };
        vec![Key(key)]
    }

    fn notice(view: &mut View, before: &State, key: &Key, after: &State) {
        view.undos += usize::from(after.moves() < before.moves());
        view.news = match (before.pieces.lantern, after.pieces.lantern) {
            (Some(_), None) => "You take the lantern.",
            (None, Some(_)) => "The lantern goes back.",
            _ if before.moves() != after.moves() => "",
            _ if key.command() == Some(Command::Undo) => "Nothing to undo.",
            _ => "The way is blocked.",
        };
        if after.result() == Some(GameResult::Won) {
            view.shortest = after.map.walking_distances(&[]).get(&after.map.treasure).copied();
        }
    }

    fn draw(view: &View, state: &State) -> Canvas {
        let rows = window(state.pieces.player.row, state.map.rows, MOST_ROWS);
        let columns = window(state.pieces.player.column, state.map.columns, MOST_COLUMNS);
        let left = CELL * columns.len() + 4;
        let mut canvas = Canvas::new(left + PANEL_WIDTH, PANEL_HEIGHT.max(rows.len() + 2));
        let border = match state.result() {
            Some(GameResult::Won) => GOLD,
            _ if hears_snake(state) => DANGER,
            _ if state.dark => Ink::of(60),
            _ => Ink::of(137),
        };
        canvas.border(0, 0, CELL * columns.len(), rows.len(), border);
        for (y, row) in rows.enumerate() {
            for (x, column) in columns.clone().enumerate() {
                let (text, ink) = look(view, state, Cell { row, column });
                canvas.put(1 + CELL * x, 1 + y, &text, ink);
            }
        }
        for (row, (text, ink)) in panel(view, state) {
            canvas.put(left, row, &text, ink);
        }
        canvas
    }

    fn write_script(keys: &[Key], out: &mut String) {
        script::write(keys, out);
    }
}

/// At most `most` of `all` rows or columns, as nearly centred on the player as the map allows.
fn window(player: usize, all: usize, most: usize) -> Range<usize> {
    let first = player.saturating_sub(most / 2).min(all.saturating_sub(most));
    first..all.min(first + most)
}

fn hears_snake(state: &State) -> bool {
    state.pieces.snake.grids_away(state.pieces.player) <= EARSHOT
}

fn look(view: &View, state: &State, cell: Cell) -> (String, Ink) {
    let Some(tile) = state.seen(cell) else { return (String::new(), Ink::PLAIN) };
    let (pieces, glints) = (state.pieces, (view.clock.as_millis() / GLINT_MS).is_multiple_of(2));
    let floor = if state.dark {
        TORCHLIGHT[pieces.player.manhattan_distance(cell) * (TORCHLIGHT.len() - 1) / rules::sight(pieces)]
    } else {
        234
    };
    let in_reach =
        state.result().is_none() && state.seen(pieces.snake).is_some() && rules::bites(pieces.snake, cell);
    let ink = match tile {
        Tile::Wall => return ("██".into(), Ink::of(137)),
        Tile::Empty if in_reach => return ("x ".into(), Ink::of(167).on(52)),
        Tile::Empty => Ink::of(179).on(floor),
        Tile::Lantern => Ink::of(if glints { 208 } else { 214 }).on(floor).bold(),
        Tile::Treasure => Ink::of(16).on(if glints { 220 } else { 228 }).bold(),
        Tile::Player if state.result().is_some() => Ink::of(16).on(if glints { 220 } else { 51 }).bold(),
        Tile::Player => Ink::of(16).on(51).bold(),
        Tile::Snake if state.result().is_some() => Ink::of(231).on(160).bold(),
        Tile::Snake => Ink::of(16).on(82).bold(),
    };
    (format!("{} ", transcript::glyph(Some(tile), state.dark)), ink)
}

/// Each line of the panel, with its row.
fn panel(view: &View, state: &State) -> Vec<(usize, (String, Ink))> {
    let mode = if state.dark {
        (format!("DARK mode: you see {} far", rules::sight(state.pieces)), Ink::of(141).bold())
    } else {
        ("Harder: --set dark=true".into(), Ink::FAINT)
    };
    let lantern = if state.pieces.lantern.is_none() { "Lantern in hand" } else { "No lantern" };
    let (headline, detail) = match state.result() {
        Some(GameResult::Won) => ((transcript::WON.into(), GOLD), score(view, state)),
        Some(GameResult::Lost) => ((transcript::LOST.into(), DANGER), "The snake got you.".into()),
        None if hears_snake(state) => (("Sssss! The snake is near.".into(), DANGER), view.news.into()),
        None => ((bearing(state), Ink::PLAIN), view.news.into()),
    };
    vec![
        (1, ("TREASURE".into(), GOLD)),
        (2, mode),
        (4, (format!("Moves {}  Undos {}", state.moves(), view.undos), Ink::PLAIN)),
        (5, (lantern.into(), Ink::PLAIN)),
        (7, headline),
        (8, (detail, Ink::PLAIN)),
        (11, ("P you      $ treasure".into(), Ink::FAINT)),
        (12, ("~ snake    @ lantern".into(), Ink::FAINT)),
        (13, ("x step here and it bites".into(), Ink::FAINT)),
        (15, ("It moves when you move.".into(), Ink::FAINT)),
    ]
}

fn score(view: &View, state: &State) -> String {
    match view.shortest {
        Some(moves) if moves == state.moves() => "By the shortest way, too!".into(),
        Some(moves) => format!("The shortest way is {moves}."),
        None => String::new(),
    }
}

/// Which way the treasure lies, for a player who cannot see it.
fn bearing(state: &State) -> String {
    let (from, to) = (state.pieces.player, state.map.treasure);
    let way = |from: usize, to: usize, [less, more]: [&'static str; 2]| {
        (from != to).then_some(if to < from { less } else { more })
    };
    let ways = [way(from.row, to.row, ["north", "south"]), way(from.column, to.column, ["west", "east"])];
    format!("Treasure lies {}.", ways.into_iter().flatten().collect::<Vec<_>>().join("-"))
}
