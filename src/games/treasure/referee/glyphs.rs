//! Learning the characters that a program uses in place of the handout's.

use std::collections::BTreeMap;

use super::board::Board;
use super::fault::Thing;

const HANDOUTS: &str = " .OP~$@";

/// From a program's own character to the handout's. Those that are right are left out.
#[derive(Clone, Default)]
pub struct Glyphs(pub BTreeMap<char, char>);

fn most_common(glyphs: impl Iterator<Item = char>) -> Option<(char, usize)> {
    let mut counts = BTreeMap::new();
    glyphs.for_each(|glyph| *counts.entry(glyph).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count)
}

impl Glyphs {
    /// `right` is what the program most likely meant to draw.
    pub fn learn(drawn: &Board, right: &Board) -> Self {
        let is_unknown = |glyph: &char| !HANDOUTS.contains(*glyph);
        let mut glyphs = BTreeMap::new();
        // Whatever fills the cells that should be empty is its empty cell.
        let empty =
            most_common(right.places_of(' ').map(|cell| drawn.at(cell))).map_or(' ', |(glyph, _)| glyph);
        if is_unknown(&empty) || (empty == '.' && !drawn.looks_dark()) {
            glyphs.insert(empty, ' ');
        }
        let is_ink = |glyph: char| glyph != empty && !" .".contains(glyph);
        let strays = drawn.cells().filter(|&(cell, glyph)| is_ink(glyph) != (right.at(cell) != ' ')).count();
        let has_the_layout = strays <= 1;

        for meant in "P~$@O".chars() {
            let in_place = most_common(right.places_of(meant).map(|cell| drawn.at(cell)));
            let Some((glyph, _)) = in_place.filter(|&(glyph, _)| is_ink(glyph)) else { continue };
            let is_its_own = has_the_layout || (is_unknown(&glyph) && drawn.count(meant) == 0);
            if is_its_own && (meant == 'O' || drawn.count(glyph) == 1) {
                glyphs.entry(glyph).or_insert(meant);
            }
        }

        // Out of place, a character can still be known by how often it comes.
        let unexplained = |glyphs: &BTreeMap<char, char>| -> Vec<char> {
            drawn
                .cells()
                .map(|(_, glyph)| glyph)
                .filter(|glyph| is_unknown(glyph) && !glyphs.contains_key(glyph))
                .collect()
        };
        let lacks = |glyphs: &BTreeMap<char, char>, meant: char| {
            drawn.count(meant) == 0 && !glyphs.values().any(|&known| known == meant)
        };
        if let Some((glyph, 2..)) = most_common(unexplained(&glyphs).into_iter())
            && lacks(&glyphs, 'O')
        {
            glyphs.insert(glyph, 'O');
        }
        let missing: Vec<char> =
            Thing::PIECES.map(Thing::glyph).into_iter().filter(|&meant| lacks(&glyphs, meant)).collect();
        if let ([glyph], [meant]) = (&unexplained(&glyphs)[..], &missing[..])
            && drawn.0.first().and_then(|row| row.first()) != Some(glyph)
        {
            glyphs.insert(*glyph, *meant);
        }
        glyphs.retain(|drawn, meant| drawn != meant);
        Self(glyphs)
    }

    /// In the dark build a dot is always an empty cell in sight.
    pub fn in_the_dark(mut self) -> Self {
        self.0.remove(&'.');
        self
    }

    pub fn knows(&self, glyph: char) -> bool {
        HANDOUTS.contains(glyph) || self.0.contains_key(&glyph)
    }

    /// The board in the handout's characters. Anything unknown is `?`.
    pub fn translate(&self, board: &Board) -> Board {
        let translate = |&glyph: &char| {
            self.0.get(&glyph).copied().unwrap_or(if self.knows(glyph) { glyph } else { '?' })
        };
        Board(board.0.iter().map(|row| row.iter().map(translate).collect()).collect())
    }
}
