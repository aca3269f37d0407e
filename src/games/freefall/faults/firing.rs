//! The faults of a shot that leaves a wrong map.

use super::drawn::differences;
use super::{Edge, Fault};
use crate::games::freefall::rules::{EMPTY, LASER_POWER, MARCHER, Map, SIZE, STONE, State};

type Square = (usize, usize);

/// The row and radius of the TNT that a shot would set off.
pub fn tnt_hit(before: &State) -> Option<(usize, usize)> {
    before.laser_targets().find_map(|row| Some((row, before.map[row][before.player].blast_radius()?)))
}

pub fn fault(before: &State, right: &Map, drawn: &Map) -> Fault {
    let gone = differences(&before.map, drawn);
    let only_removes = gone.iter().all(|&(row, column)| drawn[row][column] == EMPTY);
    let (extra, left): (Vec<Square>, Vec<Square>) =
        differences(right, drawn).into_iter().partition(|square| gone.contains(square));
    match tnt_hit(before) {
        Some(_) if !only_removes => Fault::WrongBlast,
        None if !only_removes => Fault::WrongShot,
        Some((row, radius)) => Blast { before, row, radius }.fault(&gone, &extra, &left),
        None => plain_shot(before, &gone, &extra, &left),
    }
}

/// The simpler faults that could have given this map.
pub fn causes(fault: Fault, before: &State, right: &Map, drawn: &Map) -> Vec<Fault> {
    let (column, gone) = (before.player, differences(&before.map, drawn));
    let is_gone = |row: usize| drawn[row][column] == EMPTY;
    let last_target = tnt_hit(before).map(|(row, _)| row).or(before.laser_targets().last()).unwrap_or(0);
    let first_spared = before.laser_targets().find(|&row| row >= last_target && !is_gone(row));
    let went_beyond = (0..last_target).any(|row| right[row][column] != EMPTY && is_gone(row));
    let nearest = before.laser_targets().next().unwrap_or(0);
    let has_gap_before = |spared: usize| (spared..nearest).any(|row| before.map[row][column] == EMPTY);
    let possible = [
        (Fault::ShotDidNothing, gone.is_empty()),
        (Fault::ShotMissedRow { edge: Edge::Top }, first_spared == Some(0) && !went_beyond),
        (Fault::ShotMissedRow { edge: Edge::Bottom }, first_spared == Some(SIZE - 1)),
        (Fault::ShotTooFew, !gone.is_empty() && first_spared.is_some() && !went_beyond),
        (Fault::ShotStoppedAtGap, first_spared.is_some_and(has_gap_before) && !went_beyond),
        (Fault::ShotNotNearest, went_beyond),
        (Fault::NoBlast, tnt_hit(before).is_some() && gone.iter().all(|square| square.1 == column)),
        (Fault::ShotWentOn, tnt_hit(before).is_some() && went_beyond && first_spared.is_none()),
    ];
    // Only those listed ahead of the fault itself are simpler.
    let simpler = possible.into_iter().take_while(|(cause, _)| *cause != fault);
    simpler.filter(|(_, is_possible)| *is_possible).map(|(cause, _)| cause).collect()
}

/// `gone` is all that the program emptied, `extra` what of that should have stayed, and `left` what it
/// should have emptied too.
fn plain_shot(before: &State, gone: &[Square], extra: &[Square], left: &[Square]) -> Fault {
    let column = before.player;
    let goes_too_far = left.is_empty() && before.laser_targets().count() == LASER_POWER;
    if goes_too_far && extra.iter().any(|square| square.1 == column) {
        // Any other squares may be the blast of TNT that it should not have reached.
        let reaches_tnt =
            extra.iter().any(|&(row, at)| at == column && before.map[row][at].blast_radius().is_some());
        if reaches_tnt || extra.iter().all(|square| square.1 == column) {
            return Fault::ShotTooMany;
        }
    }
    if extra.iter().any(|square| square.1 != column) {
        return Fault::WrongShot;
    }
    if left.iter().all(|&(row, _)| before.map[row][column] == MARCHER) {
        return Fault::ShotSparedMarcher;
    }
    match left {
        [(row, _)] if *row == SIZE - 1 => return Fault::ShotMissedRow { edge: Edge::Bottom },
        [(0, _)] if extra.is_empty() => return Fault::ShotMissedRow { edge: Edge::Top },
        _ => {}
    }
    // Squares are listed from the top, so the last is the nearest.
    let (Some(&(farthest_gone, _)), Some(&(nearest_left, _))) = (gone.first(), left.last()) else {
        return Fault::ShotDidNothing;
    };
    let nearest_gone = gone.last().map_or(farthest_gone, |square| square.0);
    if !extra.is_empty() || nearest_left > farthest_gone {
        Fault::ShotNotNearest
    } else if nearest_left + gone.len() < nearest_gone {
        Fault::ShotStoppedAtGap
    } else {
        Fault::ShotTooFew
    }
}

/// The blast that a shot should have made.
struct Blast<'a> {
    before: &'a State,
    row: usize,
    radius: usize,
}

impl Blast<'_> {
    fn fault(&self, gone: &[Square], extra: &[Square], left: &[Square]) -> Fault {
        let centre = (self.row, self.before.player);
        let is_in_line = |square: &Square| square.1 == centre.1;
        let radius_at = |&(row, column): &Square| self.before.map[row][column].blast_radius();
        if left.contains(&centre)
            && !gone.is_empty()
            && gone.iter().all(|square| is_in_line(square) && square.0 > centre.0)
        {
            return Fault::TntNotReached;
        }
        let is_nearer = |square: &Square| is_in_line(square) && square.0 > centre.0;
        let is_outside = |square: &Square| distance_squared(centre, *square) >= self.radius.pow(2);
        let spared_outside: Vec<&Square> =
            left.iter().filter(|square| is_nearer(square) && is_outside(square)).collect();
        if !spared_outside.is_empty() && !gone.is_empty() && !left.contains(&centre) {
            let are_marchers =
                spared_outside.iter().all(|&&(row, column)| self.before.map[row][column] == MARCHER);
            return if are_marchers { Fault::ShotSparedMarcher } else { Fault::ShotNotNearest };
        }
        let is_no_stone = |square: &Square| *square != centre && self.before.map[square.0][square.1] != STONE;
        if extra.is_empty() && left.iter().all(is_no_stone) {
            return Fault::BlastSparedBlocks;
        }
        if gone.iter().all(is_in_line) && (left.contains(&centre) || !left.iter().all(is_in_line)) {
            return Fault::NoBlast;
        }
        if extra.is_empty() {
            return Fault::BlastTooSmall;
        }
        if !left.is_empty() {
            return Fault::WrongBlast;
        }
        let is_near_other_tnt = |square: &Square| {
            let mut others = gone.iter().filter(|&other| *other != centre && other != square);
            others.any(|other| {
                radius_at(other).is_some_and(|radius| distance_squared(*other, *square) < radius.pow(2))
            })
        };
        if extra.iter().all(|&square| distance_squared(centre, square) == self.radius.pow(2)) {
            Fault::BlastIncludesCircle
        } else if extra.iter().all(|square| is_in_line(square) && square.0 < centre.0) {
            Fault::ShotWentOn
        } else if extra.iter().all(is_near_other_tnt) {
            Fault::ChainReaction
        } else {
            Fault::BlastTooWide
        }
    }
}

fn distance_squared(one: Square, other: Square) -> usize {
    one.0.abs_diff(other.0).pow(2) + one.1.abs_diff(other.1).pow(2)
}
