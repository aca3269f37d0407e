//! The up and down keys.

use crate::games::tetris_web::action::key_name;
use crate::games::tetris_web::behaviours::{DROPS, RESTORES, SUSPENDS};
use crate::games::tetris_web::fault::{Fault, Side};
use crate::games::tetris_web::findings::{Halt, picture};
use crate::games::tetris_web::piece::top_row;
use crate::games::tetris_web::player::Player;

const LOST_SIGHT: Halt = Halt::Lost("it lost sight of the piece after the up or down key");

/// Presses a key at five moments of a step of the fall, to see whether the page heeds each.
pub fn check_hearing(player: &mut Player) -> Result<(), Halt> {
    let (keys, row) = (player.survey.keys, player.frames_for(1.0));
    let gap =
        (0..).map(|rows| row / 5 + rows * row).find(|&gap| gap > keys.move_frames + keys.hold).unwrap_or(row);
    for _ in 0..5 {
        let from = player.piece;
        if from.bottom() + 3 + (gap / row) as i32 >= top_row(&player.pile) {
            break;
        }
        let side = if 2 * from.left() < player.pile.width() as i32 - 2 { Side::Right } else { Side::Left };
        player.press(keys.towards(side), gap - keys.hold)?;
        player.follow()?;
        player.misses_keys |= player.piece.left() == from.left();
    }
    Ok(())
}

/// With gravity on, down moves the piece to the bottom.
pub fn dropping(player: &mut Player) -> Result<(), Halt> {
    let down = player.survey.keys.down;
    let (mut before, mut landed) = (player.picture(""), player.piece);
    // Where in a step of the fall the key comes may matter.
    for (game, rows) in [0.5, 0.15, 0.8].into_iter().enumerate() {
        if game > 0 {
            player.restart()?;
        }
        player.sink_to(player.piece.top() + 2)?;
        player.wait_rows(rows)?;
        player.follow()?;
        (before, landed) =
            (player.picture(format!("Before {}", key_name(down))), player.piece.dropped(&player.pile));
        if drops(player, down)? {
            player.drop_key = Some(down);
            player.findings.hold(&[DROPS]);
            return Ok(());
        }
    }
    if !player.locate()? {
        return Err(LOST_SIGHT);
    }
    let after = picture(
        "After it, with rings where the piece should be",
        player.seen.moment,
        player.rings(landed.cells),
    );
    // A page may mix the arrows with letters, and many drop with Space.
    for key in ["ArrowDown", "s", " "].into_iter().filter(|&key| key != down) {
        player.restart()?;
        player.sink_to(player.piece.top() + 2)?;
        if drops(player, key)? {
            player.drop_key = Some(key);
            break;
        }
    }
    if let Some(down) = player.drop_key.filter(|&key| key != " ") {
        (player.survey.keys.up, player.survey.keys.down) = (if down == "s" { "w" } else { "ArrowUp" }, down);
        player.findings.hold(&[DROPS]);
    } else {
        player.findings.report(Fault::NoDrop, vec![before, after]);
    }
    Ok(())
}

/// Presses a key, and says whether the piece reaches the bottom at least twice as fast as it would fall.
fn drops(player: &mut Player, key: &str) -> Result<bool, Halt> {
    let (piece, room) = (player.piece, player.piece.room(&player.pile));
    if room < 4 {
        return Err(Halt::Lost("there was too little room under the piece to see it drop"));
    }
    let air: Vec<_> = (0..room).flat_map(|rows| piece.moved(rows, 0).cells).collect();
    let landed = piece.moved(room, 0);
    player.press(key, 0)?;
    let (mut frame, limit) = (0, player.frames_for(room as f32 / 2.0).min(150));
    while frame < limit {
        let gap = (2 + frame / 4).min(limit - frame);
        player.page.advance(gap)?;
        frame += gap;
        player.look()?;
        let seen = &player.seen;
        let has_dropped = match seen.piece_over(&player.pile) {
            Some(now) => now == landed || now.top() < piece.top() - 1,
            None => {
                air.iter().all(|cell| seen.blocks.brick(*cell).is_none() || landed.cells.contains(cell))
                    || seen.piece_over(&landed.stored_in(&player.pile)).is_some()
                    || seen.split().is_some_and(|(next, _)| next.top() < piece.top())
            }
        };
        if has_dropped {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Up turns gravity off, and down then only turns it on again.
pub fn suspending(player: &mut Player) -> Result<(), Halt> {
    let keys = player.survey.keys;
    player.sink_to(player.piece.top() + 1)?;
    let (start, before) = (player.piece.top(), player.picture(format!("Before {}", key_name(keys.up))));
    // It may finish the step that it has begun.
    let has_fallen = |player: &Player| player.piece.top() > start + 2;
    player.press_up()?;
    player.wait_rows(4.3)?;
    // A page may cover its board while it is paused.
    let is_in_sight = player.locate()?;
    if is_in_sight && has_fallen(player) {
        let pictures = vec![before, player.picture("A little later")];
        player.findings.report(Fault::NotSuspended, pictures);
        return Ok(());
    }
    if is_in_sight {
        player.findings.hold(&[SUSPENDS]);
    }

    let (held, before) =
        (player.piece.top(), player.picture(format!("With gravity off, before {}", key_name(keys.down))));
    if drops(player, keys.down)? {
        if !is_in_sight {
            return Err(LOST_SIGHT);
        }
        let after = picture("After it", player.seen.moment, Vec::new());
        player.findings.report(Fault::DropsWhenSuspended, vec![before, after]);
        return Ok(());
    }
    player.wait_rows(1.2)?;
    if !player.locate()? {
        return Err(LOST_SIGHT);
    }
    if player.piece.top() < held + 2 {
        player.wait_rows(2.0)?;
        player.follow()?;
    }
    player.findings.hold(&[SUSPENDS, RESTORES]);
    if player.piece.top() < held + 2 {
        let pictures = vec![before, player.picture("A few seconds later")];
        player.findings.report(Fault::NotRestored, pictures);
    } else {
        player.can_pause = is_in_sight;
    }
    Ok(())
}
