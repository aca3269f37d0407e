//! Looking beside the board for a picture of the piece that comes next.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::referee::page::Rgb;
use crate::games::tetris_web::behaviours::SHOWS_NEXT;
use crate::games::tetris_web::fault::Fault;
use crate::games::tetris_web::findings::Halt;
use crate::games::tetris_web::piece::top_row;
use crate::games::tetris_web::planner::Aim;
use crate::games::tetris_web::player::{Descent, Player};
use crate::games::tetris_web::vision::{Area, CONTRAST, Mask, View, distance};

const SAMPLES: usize = 7;
const NEXT_WORDS: &[&str] =
    &["next", "preview", "nächst", "vorschau", "suivant", "siguiente", "próxim", "prossim", "след", "下一"];

/// All the canvases while one piece was falling.
struct Sample {
    view: View,
    falling: char,
    next: char,
}

pub fn compare(player: &mut Player) -> Result<(), Halt> {
    let board = player.survey.reader.lattice.area();
    let (mut samples, mut pictures) = (Vec::<Sample>::new(), Vec::new());
    let is_varied =
        |samples: &[Sample]| samples.iter().filter(|sample| sample.next != sample.falling).count() >= 5;
    while (samples.len() < SAMPLES || !is_varied(&samples)) && samples.len() < 2 * SAMPLES {
        if top_row(&player.pile) < 7 {
            player.restart()?;
        }
        // By the time the piece is in place, any shake is over.
        player.steer(Aim::AnyRow)?;
        player.page.advance(if player.is_paused { 30 } else { 0 })?;
        let (view, falling) =
            (player.survey.opening.sighting.ground.retake(player.page)?, player.piece.letter);
        pictures.push(player.picture(if samples.is_empty() {
            "One piece"
        } else {
            "The piece that came next"
        }));
        player.land(Descent::Dropped)?;
        samples.push(Sample { view, falling, next: player.piece.letter });
        if samples.len() == 4 && changing_areas(&samples, board).is_empty() {
            break;
        }
    }
    pictures.truncate(2);
    let texts = player.page.texts()?;
    let is_labelled =
        texts.iter().any(|text| NEXT_WORDS.iter().any(|word| text.text.to_lowercase().contains(word)));
    if changing_areas(&samples, board).into_iter().any(|area| shows_next(&samples, area)) {
        player.findings.hold(&[SHOWS_NEXT]);
    } else if is_labelled {
        player.findings.obstruct(
            &[SHOWS_NEXT],
            "the page speaks of a next piece, but no canvas was seen to show it",
            pictures,
        );
    } else {
        player.findings.report(Fault::NoPreview, pictures);
    }
    Ok(())
}

/// The parts of the canvases, outside the board, that differ between samples.
fn changing_areas(samples: &[Sample], board: Area) -> Vec<Area> {
    let mut areas: Vec<Area> = Vec::new();
    for sample in &samples[1..] {
        let mut view = sample.view.clone();
        view.paste(&samples[0].view, board.grown(2));
        for mut area in
            Mask::between(&view, &samples[0].view, CONTRAST).blobs().into_iter().map(|blob| blob.area)
        {
            while let Some(index) = areas.iter().position(|other| other.grown(4).overlaps(area)) {
                area = area.union(areas.swap_remove(index));
            }
            areas.push(area);
        }
    }
    areas.retain(|area| area.width().min(area.height()) >= 10);
    areas
}

fn shows_next(samples: &[Sample], area: Area) -> bool {
    let parts: Vec<View> = samples.iter().map(|sample| sample.view.part(area.grown(3), 1)).collect();
    let letters = |mask: Mask| -> BTreeSet<char> {
        mask.blobs().iter().filter_map(|blob| Some(blob.shape?.letter)).collect()
    };
    // The window may have a grid or a gradient that stays, or else one colour that may change with the piece.
    let ground = emptiest(&parts);
    let on_steady_ground = parts.iter().map(|part| letters(Mask::between(part, &ground, CONTRAST)));
    let on_plain_ground = parts.iter().map(|part| {
        let colour = rim_colour(&part.part(area, 1));
        letters(Mask::of(&part.part(area, 1), |pixel| distance(pixel, colour) > CONTRAST))
    });
    [on_steady_ground.collect::<Vec<_>>(), on_plain_ground.collect()].iter().any(|shown| {
        let matches = |letter: fn(&Sample) -> char| {
            samples.iter().zip(shown).filter(|(sample, shown)| shown.contains(&letter(sample))).count()
        };
        let next = matches(|sample| sample.next);
        4 * next >= 3 * samples.len() && next > matches(|sample| sample.falling)
    })
}

/// The commonest colour round the edge.
fn rim_colour(view: &View) -> Rgb {
    let mut counts = BTreeMap::<Rgb, usize>::new();
    let Area { left, top, right, bottom } = view.area;
    let sides = [
        Area { right: left + view.step, ..view.area },
        Area { left: right - view.step, ..view.area },
        Area { bottom: top + view.step, ..view.area },
        Area { top: bottom - view.step, ..view.area },
    ];
    sides
        .into_iter()
        .flat_map(|side| view.pixels_in(side))
        .for_each(|pixel| *counts.entry(pixel).or_default() += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).map_or([0; 3], |(colour, _)| colour)
}

/// The window without a piece. A pixel that is never near the colour of the rim is always under one.
fn emptiest(parts: &[View]) -> View {
    let (mut ground, rim) = (parts[0].clone(), rim_colour(&parts[0]));
    for (index, pixel) in ground.image.pixels.iter_mut().enumerate() {
        let seen = || parts.iter().map(|part| part.image.pixels[index]);
        let nearest = seen().min_by_key(|&seen| distance(seen, rim)).unwrap_or(rim);
        let is_ground = distance(nearest, rim) <= 60
            || seen().all(|seen| seen == nearest) && distance(nearest, rim) <= 100;
        *pixel = if is_ground { nearest } else { rim };
    }
    ground
}
