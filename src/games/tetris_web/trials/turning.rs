//! Finding the key that turns a piece, and whether a piece can be steered while gravity is off.

use crate::games::tetris_web::behaviours::{BLOCKED_TURN, LANDS, SUSPENDS, TURN_AT_WALL};
use crate::games::tetris_web::findings::Halt;
use crate::games::tetris_web::planner::Aim;
use crate::games::tetris_web::player::{Descent, Player, Turning};

/// The likeliest come first. Those that often drop, pause or restart come last.
const KEYS: &[&str] = &[
    "1", "3", "8", "0", "q", "e", "m", "x", "z", "ArrowUp", "w", "n", "r", " ", "Enter", "Numpad1",
    "Numpad3", "y", "c", "a", "d", "s", "2", "4", "5", "6", "7", "9", "f", "g", "h", "i", "j", "k", "l", "t",
    "u", "v", "b", "o", ",", ".", "Shift", "Control", "PageUp",
];
const LONGEST_TURN: u32 = 126;

pub fn learn(player: &mut Player) -> Result<(), Halt> {
    let could_pause = std::mem::take(&mut player.can_pause);
    let found = find_key(player);
    player.can_pause = could_pause && can_steer_while_paused(player).unwrap_or(false);
    if !found? {
        let pictures = vec![player.picture("The piece that did not turn")];
        player.findings.obstruct(
            &[TURN_AT_WALL, BLOCKED_TURN],
            "it found no key that turns a piece",
            pictures,
        );
    }
    Ok(())
}

fn find_key(player: &mut Player) -> Result<bool, Halt> {
    let keys = player.survey.keys;
    let is_taken = |player: &Player, key: &str| {
        [keys.left, keys.right, keys.down].contains(&key)
            || key == keys.up && !player.findings.is_broken(SUSPENDS)
    };
    let chances = player.chances();
    for (&key, &rows) in KEYS.iter().flat_map(|key| chances.iter().map(move |rows| (key, rows))) {
        if is_taken(player, key) {
            continue;
        }
        get_turnable_piece(player)?;
        player.wait_rows(rows)?;
        let from = player.piece;
        player.press(key, player.frames_for(3.0).min(40))?;
        // A slow turn takes two seconds.
        let is_whole = player.locate()? || player.locate()? || player.locate()?;
        if !is_whole || player.piece.letter != from.letter || player.piece.top() < from.top() - 2 {
            player.restart()?;
        } else if !player.piece.has_shape_of(&from) {
            for rows in [0.7, 0.35, 0.1] {
                get_turnable_piece(player)?;
                player.page.advance(player.frames_for(rows).min(40))?;
                player.turning = time_turn(player, key)?.map(|frames| Turning { key, frames });
                if player.turning.is_some() {
                    return Ok(true);
                }
                player.follow()?;
            }
        } else if player.sink_to(player.piece.top() + i32::from(player.piece.top() == from.top())).is_err() {
            player.restart()?;
        }
    }
    Ok(false)
}

/// Goes on to a piece that is not the square, and that has room to turn and some way to fall.
fn get_turnable_piece(player: &mut Player) -> Result<(), Halt> {
    for _ in 0..12 {
        player.hover()?;
        if player.piece.left() < 2 || player.piece.right() + 2 >= player.pile.width() as i32 {
            player.shift_to((player.pile.width() as i32 - player.piece.width()) / 2)?;
        }
        if player.piece.letter != 'O'
            && player.piece.room(&player.pile) >= 6.min(player.pile.height() as i32 / 4)
        {
            return Ok(());
        }
        if player.piece.top() > 4 || player.findings.is_broken(LANDS) || player.piece.room(&player.pile) < 8 {
            player.restart()?;
        } else {
            player.steer(Aim::AnyRow)?;
            player.land(Descent::Dropped)?;
        }
    }
    Err(Halt::Lost("no piece came that looks different when it is turned"))
}

/// Turns the piece again, and returns how long to wait for a turn. `None` if it does not turn.
fn time_turn(player: &mut Player, key: &str) -> Result<Option<u32>, Halt> {
    let (from, mut turned_at) = (player.piece, None);
    player.press(key, 0)?;
    for frame in (3..=LONGEST_TURN).step_by(3) {
        player.page.advance(3)?;
        player.look()?;
        let turned = player
            .seen
            .piece_over(&player.pile)
            .filter(|now| now.letter == from.letter && !now.has_shape_of(&from));
        match (turned, turned_at) {
            // It looks turned some time before an animation ends.
            (Some(piece), Some(first)) => {
                player.piece = piece;
                return Ok(Some(player.survey.keys.move_frames.max(first * 3 / 2)));
            }
            _ if frame > 45
                && player.seen.piece_over(&player.pile).is_some_and(|now| now.has_shape_of(&from)) =>
            {
                break;
            }
            _ => turned_at = turned.map(|_| frame),
        }
    }
    Ok(None)
}

fn can_steer_while_paused(player: &mut Player) -> Result<bool, Halt> {
    player.restart()?;
    if player.turning.is_some() {
        get_turnable_piece(player)?;
    }
    player.can_pause = true;
    player.pause()?;
    player.wait_rows(1.2)?;
    player.follow()?;
    let from = player.piece;
    player.press(player.survey.keys.left, player.survey.keys.move_frames + 6)?;
    player.follow()?;
    let has_moved = player.piece.left() < from.left();
    if let Some(turning) = player.turning {
        player.press(turning.key, turning.frames + 6)?;
        player.follow()?;
    }
    let (has_turned, top) = (!player.piece.has_shape_of(&from), player.piece.top());
    player.wait_rows(2.5)?;
    player.follow()?;
    Ok(has_moved && has_turned == player.turning.is_some() && player.piece.top() <= top + 1)
}
