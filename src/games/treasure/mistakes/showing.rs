//! Mistakes in reading the map and in drawing it.

use super::mutant::{Play, RIGHT};
use super::stand_in::{Entry, mistake};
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

/// The player starts near the top left corner, and the snake near the middle, if they are `fixed`.
fn with_fixed_starts(file: &Map, fixed: &[Thing]) -> Map {
    let suits =
        |thing| move |cell: &Cell| fixed.contains(&thing) && file.tile(file.start, *cell) == Tile::Empty;
    let player = file.row(1).skip(1).find(suits(Thing::Player)).unwrap_or(file.start.player);
    let snake =
        file.row(file.rows / 2).skip(file.columns / 2).find(suits(Thing::Snake)).unwrap_or(file.start.snake);
    Map { start: Pieces { player, snake, ..file.start }, ..file.clone() }
}

fn with_the_files_pieces_too(play: &Play, cell: Cell) -> char {
    match (RIGHT.glyph)(play, cell) {
        ' ' if cell == play.filed.player && !play.dark => 'P',
        ' ' if cell == play.filed.snake && !play.dark => '~',
        glyph => glyph,
    }
}

pub fn in_the_light() -> Vec<Entry> {
    vec![
        mistake("map", "wall-count-read-as-a-cell")
            .saying(
                "Everything on your board is one cell late, as if the number of walls were the map's first cell.",
            )
            .known_by(|fault| matches!(fault, Fault::OneCellLate))
            .changing(|own| own.load = Map::one_cell_late),
        mistake("map", "walls-drawn-as-zero")
            .saying("Your walls are drawn with the digit zero, and not the capital letter O.")
            .known_by(|fault| matches!(fault, Fault::WrongGlyph { drawn: '0', meant: 'O' }))
            .draws(|play, cell| replacing(play, cell, 'O', '0')),
        mistake("map", "walls-drawn-as-zero")
            .saying("Your walls are drawn with a small o, and not the capital letter O.")
            .known_by(|fault| matches!(fault, Fault::WrongGlyph { drawn: 'o', meant: 'O' }))
            .draws(|play, cell| replacing(play, cell, 'O', 'o')),
        mistake("map", "starts-ignore-the-file")
            .saying("Your program does not take every starting cell from the map file.")
            .known_by(|fault| matches!(fault, Fault::Misplaced { thing: Thing::Player | Thing::Snake }))
            .changing(|own| own.load = |file| with_fixed_starts(file, &[Thing::Player, Thing::Snake])),
        mistake("map", "second-player-drawn")
            .saying("Your board shows a second player.")
            .known_by(|fault| matches!(fault, Fault::DrawnTwice { thing: Thing::Player }))
            .changing(|own| own.load = |file| with_fixed_starts(file, &[Thing::Player]))
            .draws(with_the_files_pieces_too),
        mistake("map", "second-snake-drawn")
            .saying("Your board shows a second snake.")
            .known_by(|fault| matches!(fault, Fault::DrawnTwice { thing: Thing::Snake }))
            .changing(|own| own.load = |file| with_fixed_starts(file, &[Thing::Snake]))
            .draws(with_the_files_pieces_too),
        mistake("redraw", "screen-is-not-cleared")
            .saying("Your old board is still on the screen when the new one is printed.")
            .known_by(|fault| matches!(fault, Fault::NotCleared))
            .changing(|own| own.clears_screen = false),
        mistake("redraw", "player-leaves-a-trail")
            .saying("Your player is still drawn in the cell that it has left.")
            .known_by(|fault| matches!(fault, Fault::Trail { thing: Thing::Player }))
            .draws(|play, cell| trail(play, cell, 'P', |pieces| pieces.player)),
        mistake("redraw", "snake-leaves-a-trail")
            .saying("Your snake is drawn in more than one cell once it has moved.")
            .known_by(|fault| matches!(fault, Fault::Trail { thing: Thing::Snake }))
            .draws(|play, cell| trail(play, cell, '~', |pieces| pieces.snake)),
    ]
}

pub fn dark() -> Vec<Entry> {
    vec![
        mistake("dark", "dark-build-is-not-dark")
            .saying("Built with `make DARK=1`, your program still shows the whole map.")
            .known_by(|fault| matches!(fault, Fault::NotDark))
            .draws(|play, cell| transcript::glyph(Some(play.map.tile(play.pieces, cell)), false)),
        mistake("dark", "sight-is-a-square")
            .saying("What your player sees in the dark is a square, and not a diamond.")
            .known_by(|fault| matches!(fault, Fault::WrongShape { is_square: true }))
            .draws(|play, cell| {
                play.glyph_if(play.pieces.player.grids_away(cell) <= rules::sight(play.pieces), cell)
            }),
        mistake("dark", "sight-is-one-short")
            .saying("Your player does not see the cells that are exactly at the limit of its sight.")
            .known_by(|fault| matches!(fault, Fault::WrongRange { range: 2 }))
            .draws(|play, cell| within(play, cell, rules::sight(play.pieces) - 1)),
        mistake("dark", "sight-is-one-too-far")
            .saying("Your player sees one cell further than it should.")
            .known_by(|fault| matches!(fault, Fault::WrongRange { range: 4 }))
            .draws(|play, cell| within(play, cell, rules::sight(play.pieces) + 1)),
        mistake("dark", "no-dots-in-sight")
            .saying("In the dark, your empty cells in sight have no dots.")
            .known_by(|fault| matches!(fault, Fault::NoDots))
            .draws(|play, cell| replacing(play, cell, '.', ' ')),
        mistake("dark", "lantern-does-not-widen-sight")
            .saying("Your player sees no further after taking the lantern.")
            .known_by(|fault| matches!(fault, Fault::LanternDoesNotWiden))
            .draws(|play, cell| within(play, cell, SIGHT)),
        mistake("dark", "sight-stays-wide-after-undo")
            .saying("When an undo puts the lantern back, your player still sees as far as with it.")
            .known_by(|fault| matches!(fault, Fault::SightStaysWide))
            .draws(|play, cell| {
                within(play, cell, if play.has_held_lantern { SIGHT_WITH_LANTERN } else { SIGHT })
            }),
    ]
}
