//! Mistakes in reading the map and in drawing it.

use super::of_topic;
use super::program::{Habits, Play, RIGHT};
use super::proof::Proof;
use crate::engine::mistake::Mistake;
use crate::games::treasure::map::{Cell, Map, Pieces};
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

pub fn map() -> Vec<Mistake> {
    of_topic(
        "map",
        [
            (
                "wall-count-read-as-a-cell",
                "Everything on your board is one cell late, as if the number of walls were the map's first cell.",
                Habits { load: Map::one_cell_late, proof: Proof::Words, ..RIGHT },
            ),
            (
                "walls-drawn-as-zero",
                "Your walls are drawn with the digit zero, and not the capital letter O.",
                Habits { glyph: |play, cell| replacing(play, cell, 'O', '0'), ..RIGHT },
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
                Habits { clears_screen: false, proof: Proof::Words, ..RIGHT },
            ),
            (
                "player-leaves-a-trail",
                "Your player is still drawn in the cell that it has left.",
                Habits { glyph: |play, cell| trail(play, cell, 'P', |pieces| pieces.player), ..RIGHT },
            ),
            (
                "snake-leaves-a-trail",
                "Your snake is drawn in more than one cell once it has moved.",
                Habits { glyph: |play, cell| trail(play, cell, '~', |pieces| pieces.snake), ..RIGHT },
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
                "Built with `make DARK=1`, your program draws the same board as without it.",
                Habits {
                    glyph: |play, cell| transcript::glyph(Some(play.map.tile(play.pieces, cell)), false),
                    ..RIGHT
                },
            ),
            (
                "sight-is-a-square",
                "What your player sees in the dark is a square, and not a diamond.",
                Habits {
                    glyph: |play, cell| {
                        play.glyph_if(play.pieces.player.grids_away(cell) <= rules::sight(play.pieces), cell)
                    },
                    ..RIGHT
                },
            ),
            (
                "sight-is-one-short",
                "Your player does not see the cells that are exactly at the limit of its sight.",
                Habits { glyph: |play, cell| within(play, cell, rules::sight(play.pieces) - 1), ..RIGHT },
            ),
            (
                "no-dots-in-sight",
                "In the dark, your empty cells in sight are blank, just like those out of sight.",
                Habits { glyph: |play, cell| replacing(play, cell, '.', ' '), ..RIGHT },
            ),
            (
                "lantern-does-not-widen-sight",
                "Your player sees no further after taking the lantern.",
                Habits { glyph: |play, cell| within(play, cell, SIGHT), ..RIGHT },
            ),
            (
                "sight-stays-wide-after-undo",
                "When an undo puts the lantern back, your player still sees as far as with it.",
                Habits {
                    glyph: |play, cell| {
                        within(play, cell, if play.has_held_lantern { SIGHT_WITH_LANTERN } else { SIGHT })
                    },
                    ..RIGHT
                },
            ),
        ],
    )
}
