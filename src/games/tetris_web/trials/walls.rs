//! Pushing and turning pieces against the walls, in each orientation.

use std::collections::BTreeSet;

use crate::games::tetris_web::action::key_name;
use crate::games::tetris_web::behaviours::{LANDS, TURN_AT_WALL};
use crate::games::tetris_web::fault::{Fault, Side};
use crate::games::tetris_web::findings::{Halt, picture};
use crate::games::tetris_web::piece::{letters, top_row};
use crate::games::tetris_web::planner::Aim;
use crate::games::tetris_web::player::{Descent, Player, Response};

const MOST_PIECES: usize = 24;
/// How many shapes are tried at each wall, beside the long one.
const OTHER_SHAPES: usize = 2;

pub fn scrape(player: &mut Player) -> Result<(), Halt> {
    // If only one wall lets moves through, a turn through it is the same fault.
    let sound: Vec<Side> =
        Side::BOTH.into_iter().filter(|side| !player.findings.is_broken(side.wall())).collect();
    let sides = if sound.is_empty() { Side::BOTH.into() } else { sound };
    let mut tried = BTreeSet::<(i32, char)>::new();
    for _ in 0..MOST_PIECES {
        let wants = |tried: &BTreeSet<(i32, char)>, side: Side, letter: char| {
            let others = tried.iter().filter(|(step, letter)| *step == side.step() && *letter != 'I').count();
            letter != 'O'
                && !tried.contains(&(side.step(), letter))
                && (letter == 'I' || others < OTHER_SHAPES)
        };
        let is_done = sides.iter().all(|&side| letters().all(|letter| !wants(&tried, side, letter)));
        if is_done || player.findings.is_broken(TURN_AT_WALL) {
            break;
        }
        let mut is_whole = true;
        for &side in &sides {
            if is_whole && wants(&tried, side, player.piece.letter) && has_room(player) {
                tried.insert((side.step(), player.piece.letter));
                is_whole = try_wall(player, side)?;
            }
        }
        if !is_whole || !has_room(player) || player.findings.is_broken(LANDS) {
            player.restart()?;
            continue;
        }
        // There may be no room to turn at the wall.
        player.shift_to((player.pile.width() as i32 - player.piece.width()) / 2)?;
        player.steer(Aim::AnyRow)?;
        player.land(Descent::Dropped)?;
    }
    Ok(())
}

/// Whether the piece can be turned without meeting the stored blocks.
fn has_room(player: &Player) -> bool {
    player.piece.top() + if player.can_pause { 5 } else { 7 } < top_row(&player.pile)
}

/// Says whether the piece is still whole.
fn try_wall(player: &mut Player, side: Side) -> Result<bool, Halt> {
    let (Some(turning), keys) = (player.turning, player.survey.keys) else { return Ok(true) };
    player.sink_to(3)?;
    player.pause()?;
    // A shape with two orientations may have four places in its box.
    for _ in 0..4 {
        let left = if side == Side::Left { 0 } else { player.pile.width() as i32 - player.piece.width() };
        if !has_room(player) || !player.shift_to(left)? {
            break;
        }
        let is_wall_sound = !player.findings.is_broken(side.wall());
        if is_wall_sound
            && !stays_inside(player, keys.towards(side), keys.move_frames, side, Fault::ThroughWall { side })?
        {
            return Ok(false);
        }
        let from = player.piece;
        if !stays_inside(player, turning.key, turning.frames, side, Fault::TurnedThroughWall { side })? {
            return Ok(false);
        }
        if from.height() > from.width() {
            player.findings.hold(&[TURN_AT_WALL]);
        }
        if player.piece.has_shape_of(&from) && has_room(player) {
            player.shift_to(left - side.step() * (from.height() - 1).max(1))?;
            if let Response::Misplaced(_) = player.probe(turning.key, turning.frames)? {
                return Ok(false);
            }
        }
        // A page whose turns lift the piece would take it out through the top.
        player.hover()?;
    }
    Ok(true)
}

fn stays_inside(player: &mut Player, key: &str, wait: u32, side: Side, fault: Fault) -> Result<bool, Halt> {
    let before = player.picture(format!("Before {}", key_name(key)));
    let Response::Misplaced(piece) = player.probe(key, wait)? else { return Ok(true) };
    let is_outside =
        if side == Side::Left { piece.left() < 0 } else { piece.right() >= player.pile.width() as i32 };
    if !is_outside {
        return Err(Halt::Lost("it lost sight of part of the piece"));
    }
    let after =
        picture("After it, with rings where the piece now is", player.seen.moment, player.rings(piece.cells));
    player.findings.report(fault, vec![before, after]);
    Ok(false)
}
