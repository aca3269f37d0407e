//! Which pieces come, and which blocks a game starts with.

use std::collections::BTreeSet;

use crate::games::tetris_web::behaviours::*;
use crate::games::tetris_web::fault::Fault;
use crate::games::tetris_web::findings::{Halt, picture};
use crate::games::tetris_web::piece::{letters, top_row};
use crate::games::tetris_web::planner::Aim;
use crate::games::tetris_web::player::{Descent, Player};

/// A fair choice leaves out a shape from this many pieces less than once in a million times.
const ENOUGH_PIECES: usize = 105;
/// How many pieces of one game must repeat earlier ones, for their order to be called fixed.
const REPEATS: usize = 9;

pub fn judge_shapes(player: &mut Player) -> Result<(), Halt> {
    if player.findings.is_broken(LANDS) {
        return Err(Halt::Lost("no second piece comes"));
    }
    let dealt =
        |player: &Player| player.games.iter().flat_map(|game| game.dealt.clone()).collect::<Vec<char>>();
    let missing =
        |player: &Player| letters().filter(|letter| !dealt(player).contains(letter)).collect::<Vec<char>>();
    let (mut is_in_a_game, mut mishaps) = (false, 0);
    while !missing(player).is_empty() && dealt(player).len() < ENOUGH_PIECES {
        let step =
            if is_in_a_game && top_row(&player.pile) > 7 { play_one(player) } else { player.restart() };
        is_in_a_game = step.is_ok();
        mishaps += usize::from(!is_in_a_game);
        if mishaps > 5 || matches!(step, Err(Halt::Stopped(_))) {
            return step;
        }
    }
    let (missing, pieces) = (missing(player), dealt(player).len());
    let pictures = vec![picture("Some of the pieces that came", player.seen.moment, Vec::new())];
    player.findings.hold(&[SEVERAL_SHAPES, SEVEN_SHAPES]);
    if missing.len() == 6 {
        player.findings.report(Fault::OneShape { pieces }, pictures);
        return Ok(());
    } else if let Some((last, others)) = missing.split_last() {
        let others = others.iter().map(char::to_string).collect::<Vec<_>>().join(", ");
        let missing = if others.is_empty() { last.to_string() } else { format!("{others} or {last}") };
        player.findings.report(Fault::MissingShapes { missing, pieces }, pictures.clone());
    }
    let longest = player
        .games
        .iter()
        .map(|game| &game.dealt)
        .max_by_key(|dealt| dealt.len())
        .cloned()
        .unwrap_or_default();
    // With few shapes, a short repeat can be chance.
    let repeats = REPEATS + 2 * missing.len();
    let repeats_after =
        |&period: &usize| longest.iter().zip(longest.iter().skip(period)).all(|(one, other)| one == other);
    match (2..=14).find(repeats_after) {
        Some(period) if longest.len() >= period + repeats => {
            let remark = format!("The pieces of one game were {}.", String::from_iter(&longest));
            player.findings.report_with(Fault::FixedOrder { period }, vec![remark], pictures);
        }
        Some(period) if period <= 7 => {}
        _ => player.findings.hold(&[RANDOM_PIECES]),
    }
    Ok(())
}

fn play_one(player: &mut Player) -> Result<(), Halt> {
    player.steer(Aim::AnyRow)?;
    player.land(Descent::Dropped).map(drop)
}

pub fn judge_mountains(player: &mut Player) {
    let starts: BTreeSet<Vec<_>> =
        player.games.iter().map(|game| game.first_pile.bricks().collect()).collect();
    let pictures = vec![picture("The start of a game", player.survey.start, Vec::new())];
    match starts.iter().filter(|blocks| !blocks.is_empty()).count() {
        0 => player.findings.report(Fault::NoMountains, pictures),
        1 => player.findings.report(Fault::FixedMountains, pictures),
        _ => player.findings.hold(&[FIRST_MOUNTAINS]),
    }
}
