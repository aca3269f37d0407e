//! Playing to fill rows.

use super::effects::Search;
use super::score::{Evidence, Numbers};
use crate::games::tetris_web::behaviours::*;
use crate::games::tetris_web::fault::Fault;
use crate::games::tetris_web::findings::Halt;
use crate::games::tetris_web::landing::Outcome;
use crate::games::tetris_web::piece::top_row;
use crate::games::tetris_web::planner::Aim;
use crate::games::tetris_web::player::{Descent, Player};

/// How many landings must clear rows.
const CLEARS_WANTED: usize = 3;
/// With fewer free rows than this, a piece cannot be turned and moved in safety.
const LEAST_HEADROOM: i32 = 7;

/// Plays until one row and several have been cleared, and leaves that game running.
pub fn fill(player: &mut Player, score: &mut Evidence) -> Result<(), Halt> {
    let mut effects = Search::default();
    let mut numbers = score.start_game(player)?;
    let (mut clears, mut pieces_in_game) = (0, 0);
    // Enough blocks for 32 rows.
    for _ in 0..8 * player.pile.width() {
        let findings = &player.findings;
        let is_sure = |behaviour: &&str| findings.is_decided(behaviour) && !findings.is_in_doubt(behaviour);
        let is_hopeless = findings.is_broken(STORES) || findings.is_broken(CLEARS);
        let is_enough = [STORES, CLEARS, MANY_ROWS, SETTLES].iter().all(is_sure) && clears >= CLEARS_WANTED;
        if is_hopeless || is_enough && pieces_in_game > player.pile.width() / 2 {
            break;
        }
        let aim = if clears > 0 && !is_sure(&MANY_ROWS) { Aim::SeveralRows } else { Aim::AnyRow };
        if top_row(&player.pile) < LEAST_HEADROOM.min(player.pile.height() as i32 / 2) {
            player.restart()?;
            (numbers, pieces_in_game) = (score.start_game(player)?, 0);
        }
        let surprises = player.surprises;
        player.steer(aim)?;
        if player.surprises != surprises {
            score.expect(None);
        }
        // By now the score has caught up with the last landing.
        let now = Numbers::read(player.page, &numbers)?;
        score.note(&now, player.page.now());
        numbers = now;
        let is_filmed = effects.wants(&player.resting_place(&player.piece), &player.pile);
        let landing = player.land(if is_filmed { Descent::Filmed } else { Descent::Dropped })?;
        if is_filmed {
            effects.study(player, &landing)?;
        }
        let rows = match landing.outcome {
            Outcome::Stored => Some(0),
            Outcome::Cleared(rows) | Outcome::Wrong(Fault::SomeRowsStay { cleared: rows, .. }) => Some(rows),
            Outcome::Wrong(Fault::NotSettled) => Some(landing.stacked.full_rows().len()),
            Outcome::Wrong(_) | Outcome::Unexplained => None,
        };
        score.expect(rows.filter(|_| player.surprises == surprises));
        clears += usize::from(rows > Some(0));
        pieces_in_game += 1;
    }
    player.pause()?;
    player.page.advance(player.frames_for(2.0).min(60))?;
    score.note(&Numbers::read(player.page, &numbers)?, player.page.now());
    player.follow()?;
    effects.conclude(player.findings);
    if clears == 0 {
        let pictures = vec![player.picture("The board at the end of playmark's game")];
        player.findings.obstruct(
            &[SCORE, &[SCORE_RESETS, EFFECT]].concat(),
            "it saw no row cleared",
            pictures,
        );
    }
    Ok(())
}
