//! Looking for a shake, an explosion or the like: something drawn just after a landing that is gone again later.

use std::collections::HashSet;

use crate::engine::referee::page::{Moment, Picture};
use crate::games::bricks::Grid;
use crate::games::tetris_web::behaviours::EFFECT;
use crate::games::tetris_web::fault::Fault;
use crate::games::tetris_web::findings::{Findings, Halt, picture};
use crate::games::tetris_web::landing::Outcome;
use crate::games::tetris_web::piece::{Piece, top_row};
use crate::games::tetris_web::player::{Landing, Player};
use crate::games::tetris_web::vision::{Reading, distance};

/// How many of the pixels that are looked at make an effect.
const LEAST_PIXELS: usize = 12;
const FILMS_OF_EACH_KIND: usize = 2;

#[derive(Default)]
pub struct Search {
    /// A picture from each film of a plain landing, and of a clear.
    pictures: [Vec<Picture>; 2],
    is_found: bool,
}

impl Search {
    /// Whether this landing is worth filming. A shake shows only where there are blocks to shake.
    pub fn wants(&self, landed: &Piece, pile: &Grid) -> bool {
        let clears = !landed.stored_in(pile).full_rows().is_empty();
        let films = self.pictures[usize::from(clears)].len();
        films < if self.is_found { 1 } else { FILMS_OF_EACH_KIND } && pile.bricks().count() >= 8
    }

    pub fn study(&mut self, player: &mut Player, landing: &Landing) -> Result<(), Halt> {
        let mut film = landing.film.clone();
        for _ in 0..player.frames_for(3.0).min(24) / 3 {
            player.page.advance(3)?;
            film.push(player.look()?.clone());
        }
        player.follow()?;
        let clears = !landing.stacked.full_rows().is_empty();
        let (pixels, moment) = busiest(&film, landing, clears).unwrap_or((0, player.seen.moment));
        self.is_found |=
            pixels >= LEAST_PIXELS && matches!(landing.outcome, Outcome::Stored | Outcome::Cleared(_));
        let caption = if clears { "Just after a row was filled" } else { "Just after a piece landed" };
        self.pictures[usize::from(clears)].push(picture(caption, moment, Vec::new()));
        Ok(())
    }

    pub fn conclude(self, findings: &mut Findings) {
        let pictures: Vec<Picture> = self.pictures.iter().filter_map(|kind| kind.first().cloned()).collect();
        findings.for_a_person = pictures.clone();
        if self.is_found {
            findings.hold(&[EFFECT]);
        } else if !pictures.is_empty() {
            findings.report(Fault::NoEffect, pictures);
        }
    }
}

/// The most pixels of any look that are like neither the first look nor the last, and when that was. Pieces
/// and blocks that merely move from cell to cell are left out.
fn busiest(film: &[Reading], landing: &Landing, clears: bool) -> Option<(usize, Moment)> {
    let (first, last) = (film.first()?, film.last()?);
    let lattice = &first.lattice;
    let coarse = |pixel: &[u8; 3]| pixel.map(|channel| channel / 16);
    let palette: HashSet<[u8; 3]> =
        first.view.image.pixels.iter().chain(&last.view.image.pixels).map(coarse).collect();
    let lane = landing.landed.left()..=landing.landed.right();
    let lowest_piece = last.split().map_or(0, |(piece, _)| piece.bottom() + 1);
    let from_row = (top_row(&landing.stacked) - 3).max(lowest_piece + 1);
    let cells: Vec<_> =
        lattice.cells().filter(|cell| cell.row >= from_row && !lane.contains(&cell.column)).collect();
    let count = |look: &Reading| -> usize {
        let in_cell = |cell| {
            let area = lattice.cell(cell);
            let ends = first.view.pixels_in(area).zip(last.view.pixels_in(area));
            let is_new = |(now, (first, last)): &(_, (_, _))| {
                distance(*now, *first) > 40 && distance(*now, *last) > 40
            };
            let new: Vec<[u8; 3]> =
                look.view.pixels_in(area).zip(ends).filter(is_new).map(|(now, _)| now).collect();
            let is_whole_block = clears && 2 * new.len() > look.view.pixels_in(area).count();
            if is_whole_block {
                new.iter().filter(|pixel| !palette.contains(&coarse(pixel))).count()
            } else {
                new.len()
            }
        };
        cells.iter().copied().map(in_cell).sum()
    };
    let counts: Vec<(usize, Moment)> =
        film[1..film.len() - 1].iter().map(|look| (count(look), look.moment)).collect();
    // A ground that moves by itself is as busy at the end as at any time.
    let quietest = counts.iter().map(|(pixels, _)| *pixels).min()?;
    let typical =
        counts.get(counts.len().saturating_sub(3)).map_or(0, |(pixels, _)| *pixels).min(4 * quietest);
    counts
        .into_iter()
        .max_by_key(|(pixels, _)| *pixels)
        .map(|(pixels, moment)| (pixels.saturating_sub(3 * typical), moment))
}
