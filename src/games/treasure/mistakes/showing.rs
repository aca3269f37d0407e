//! Mistakes in reading the map and in drawing it.

use super::mutant::{MutantProgram, Play, RIGHT};
use super::stand_in::of_topic;
use crate::engine::mistake::Mistake;
use crate::games::treasure::map::{Cell, Map, Pieces, Tile};
use crate::games::treasure::referee::{Fault, Thing};
use crate::games::treasure::rules::{self, SIGHT, SIGHT_WITH_LANTERN};
use crate::games::treasure::transcript;

fn replacing(play: &Play, cell: Cell, right: char, drawn: char) -> char {
    Some((RIGHT.glyph)(play, cell)).filter(|&glyph| glyph != right).unwrap_or(drawn)
}

/// An empty cell keeps this character once a piece has been there.
fn trail(play: &Play, cell: Cell, glyph: char, place: fn(&Pieces) -> Cell) -> char {
    let was_there = !play.dark && play.history.iter().any(|pieces| place(pieces) == cell);
    replacing(play, cell, ' ', if was_there { glyph } else { ' ' })
}

fn within(play: &Play, cell: Cell, sight: usize) -> char {
    play.glyph_if(play.pieces.player.manhattan_distance(cell) <= sight, cell)
}

/// The player starts near the top left corner, and the snake near the middle.
fn with_fixed_starts(file: &Map) -> Map {
    let is_free = |cell: &Cell| file.tile(file.start, *cell) == Tile::Empty;
    let player = file.row(1).skip(1).find(is_free).unwrap_or(file.start.player);
    let snake = file.row(file.rows / 2).skip(file.columns / 2).find(is_free).unwrap_or(file.start.snake);
    Map { start: Pieces { player, snake, ..file.start }, ..file.clone() }
}

fn with_the_files_pieces_too(play: &Play, cell: Cell) -> char {
    match (RIGHT.glyph)(play, cell) {
        ' ' if cell == play.filed.player && !play.dark => 'P',
        ' ' if cell == play.filed.snake && !play.dark => '~',
        glyph => glyph,
    }
}

pub fn map() -> Vec<Mistake> {
    of_topic(
        "map",
        [
            (
                "wall-count-read-as-a-cell",
                "Everything on your board is one cell late, as if the number of walls were the map's first cell.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::OneCellLate),
                    load: Map::one_cell_late,
                    ..RIGHT
                },
            ),
            (
                "walls-drawn-as-zero",
                "Your walls are drawn with the digit zero, and not the capital letter O.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::WrongGlyph { drawn: '0', meant: 'O' }),
                    glyph: |play, cell| replacing(play, cell, 'O', '0'),
                    ..RIGHT
                },
            ),
            (
                "walls-drawn-as-zero",
                "Your walls are drawn with a small o, and not the capital letter O.",
                MutantProgram {
                    glyph: |play, cell| replacing(play, cell, 'O', 'o'),
                    proof: |fault| matches!(fault, Fault::WrongGlyph { drawn: 'o', meant: 'O' }),
                    ..RIGHT
                },
            ),
            (
                "starts-ignore-the-file",
                "Your program does not take every starting cell from the map file.",
                MutantProgram {
                    load: with_fixed_starts,
                    proof: |fault| matches!(fault, Fault::Misplaced { thing: Thing::Player | Thing::Snake }),
                    ..RIGHT
                },
            ),
            (
                "second-player-drawn",
                "Your board shows a second player.",
                MutantProgram {
                    load: |file| Map {
                        start: Pieces { snake: file.start.snake, ..with_fixed_starts(file).start },
                        ..file.clone()
                    },
                    glyph: with_the_files_pieces_too,
                    proof: |fault| matches!(fault, Fault::DrawnTwice { thing: Thing::Player }),
                    ..RIGHT
                },
            ),
            (
                "second-snake-drawn",
                "Your board shows a second snake.",
                MutantProgram {
                    load: |file| Map {
                        start: Pieces { player: file.start.player, ..with_fixed_starts(file).start },
                        ..file.clone()
                    },
                    glyph: with_the_files_pieces_too,
                    proof: |fault| matches!(fault, Fault::DrawnTwice { thing: Thing::Snake }),
                    ..RIGHT
                },
            ),
        ],
    )
}

pub fn redraw() -> Vec<Mistake> {
    of_topic(
        "redraw",
        [
            (
                "screen-is-not-cleared",
                "Your old board is still on the screen when the new one is printed.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::NotCleared),
                    clears_screen: false,
                    ..RIGHT
                },
            ),
            (
                "player-leaves-a-trail",
                "Your player is still drawn in the cell that it has left.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::Trail { thing: Thing::Player }),
                    glyph: |play, cell| trail(play, cell, 'P', |pieces| pieces.player),
                    ..RIGHT
                },
            ),
            (
                "snake-leaves-a-trail",
                "Your snake is drawn in more than one cell once it has moved.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::Trail { thing: Thing::Snake }),
                    glyph: |play, cell| trail(play, cell, '~', |pieces| pieces.snake),
                    ..RIGHT
                },
            ),
        ],
    )
}

pub fn dark() -> Vec<Mistake> {
    of_topic(
        "dark",
        [
            (
                "dark-build-is-not-dark",
                "Built with `make DARK=1`, your program still shows the whole map.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::NotDark),
                    glyph: |play, cell| transcript::glyph(Some(play.map.tile(play.pieces, cell)), false),
                    ..RIGHT
                },
            ),
            (
                "sight-is-a-square",
                "What your player sees in the dark is a square, and not a diamond.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::WrongShape { is_square: true }),
                    glyph: |play, cell| {
                        play.glyph_if(play.pieces.player.grids_away(cell) <= rules::sight(play.pieces), cell)
                    },
                    ..RIGHT
                },
            ),
            (
                "sight-is-one-short",
                "Your player does not see the cells that are exactly at the limit of its sight.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::WrongRange { range: 2 }),
                    glyph: |play, cell| within(play, cell, rules::sight(play.pieces) - 1),
                    ..RIGHT
                },
            ),
            (
                "sight-is-one-too-far",
                "Your player sees one cell further than it should.",
                MutantProgram {
                    glyph: |play, cell| within(play, cell, rules::sight(play.pieces) + 1),
                    proof: |fault| matches!(fault, Fault::WrongRange { range: 4 }),
                    ..RIGHT
                },
            ),
            (
                "no-dots-in-sight",
                "In the dark, your empty cells in sight have no dots.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::NoDots),
                    glyph: |play, cell| replacing(play, cell, '.', ' '),
                    ..RIGHT
                },
            ),
            (
                "lantern-does-not-widen-sight",
                "Your player sees no further after taking the lantern.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::LanternDoesNotWiden),
                    glyph: |play, cell| within(play, cell, SIGHT),
                    ..RIGHT
                },
            ),
            (
                "sight-stays-wide-after-undo",
                "When an undo puts the lantern back, your player still sees as far as with it.",
                MutantProgram {
                    proof: |fault| matches!(fault, Fault::SightStaysWide),
                    glyph: |play, cell| {
                        within(play, cell, if play.has_held_lantern { SIGHT_WITH_LANTERN } else { SIGHT })
                    },
                    ..RIGHT
                },
            ),
        ],
    )
}
