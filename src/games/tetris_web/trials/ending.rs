//! Stacking pieces to the top, and waiting for a new game.

use std::collections::BTreeSet;

use super::score::{Label, Numbers};
use crate::engine::referee::page::{FRAMES_PER_SECOND, Page, PageEvent, Picture, Stopped};
use crate::games::bricks::Grid;
use crate::games::tetris_web::action::Action;
use crate::games::tetris_web::behaviours::*;
use crate::games::tetris_web::fault::Fault;
use crate::games::tetris_web::findings::{Halt, picture};
use crate::games::tetris_web::landing::Outcome;
use crate::games::tetris_web::piece::{difference, top_row};
use crate::games::tetris_web::player::{Descent, Player};

/// A game may end once a block is stored above this row. Some boards show rows above their top line.
const TOP_ROWS: i32 = 6;
/// How long a page may show that the game is over, before it starts the next by itself.
const MOST_SECONDS: u32 = 12;
const NOT_REACHED: Halt = Halt::Lost("it was not able to stack blocks up to the top");

/// `scores` are the numbers that count rows.
pub fn top_out(player: &mut Player, scores: &[Label]) -> Result<(), Halt> {
    if !player.is_solid || player.findings.is_broken(STORES) {
        return Err(NOT_REACHED);
    }
    let numbers = Numbers::read(player.page, &Numbers::default())?;
    if build_tower(player)? {
        return Ok(());
    }
    let (tower, before) = (player.pile.clone(), player.picture("The blocks are near the top"));
    let (words, layout) = (words(player.page)?, player.page.layout()?);
    player.page.events()?;
    player.resume()?;
    let (mut is_new, mut unchanged) = (false, 0);
    // Pieces that enter in different columns may take long to reach the top.
    for _ in 0..tower.width() * tower.height() / 3 {
        let earlier = player.seen.blocks.bricks().count();
        match player.drop_key {
            Some(key) => player.press(key, player.frames_for(1.3) + 40)?,
            None => player.wait_rows(TOP_ROWS as f32)?,
        }
        is_new = is_new_game(player, &tower)?;
        unchanged = if player.seen.blocks.bricks().count() == earlier { unchanged + 1 } else { 0 };
        if is_new
            || unchanged == 8
            || 2 * difference(&tower, &player.seen.blocks).len() > tower.bricks().count()
        {
            break;
        }
    }
    for _ in 0..MOST_SECONDS {
        if !is_new {
            player.page.advance(FRAMES_PER_SECOND)?;
            is_new = is_new_game(player, &tower)?;
        }
    }
    if !is_new {
        let pictures = vec![
            before.clone(),
            picture("A good while after they reached the top", player.seen.moment, Vec::new()),
        ];
        let is_told = |event: &PageEvent| matches!(event, PageEvent::Dialog { .. } | PageEvent::Reloaded);
        let added = difference(&player.seen.blocks, &tower);
        let is_covered = !difference(&tower, &player.seen.blocks).is_empty()
            || added.iter().any(|cell| cell.row > top_row(&tower) + 5);
        let is_announced = is_covered
            || player.page.events()?.iter().any(is_told)
            || !self::words(player.page)?.is_subset(&words);
        if !is_announced && top_row(&player.seen.blocks) >= TOP_ROWS - 1 {
            return Err(NOT_REACHED);
        }
        let centre = player.survey.reader.lattice.area().centre();
        let starter = player.survey.opening.starter.clone();
        let actions =
            starter.iter().cloned().chain(Action::restarters(&layout, &player.page.layout()?, centre));
        let Some(action) = find_restart(player, actions, &tower)? else {
            player.findings.hold(&[TOPS_OUT]);
            if 2 * player.seen.blocks.bricks().count() < tower.bricks().count()
                && player.seen.split().is_some()
            {
                return Err(Halt::Lost(
                    "the board was emptied, but it found no way to set the new game going",
                ));
            }
            player.findings.report(Fault::NoNewGame { is_announced }, pictures);
            return Ok(());
        };
        if !is_announced && Some(&action) != starter.as_ref() {
            let reason = format!(
                "the page says nothing when the blocks reach the top, though {action} starts a new game"
            );
            player.findings.obstruct(GAME_OVER, &reason, pictures);
            return Ok(());
        }
        player.findings.notes.push(format!("after a game over, the next game starts with {action}"));
    }
    judge_new_game(player, &numbers, scores, before)
}

/// Drops pieces on one another while there is plenty of room, and says whether the game ended even so.
fn build_tower(player: &mut Player) -> Result<bool, Halt> {
    for _ in 0..3 * player.pile.height() {
        let landed = player.piece.dropped(&player.pile);
        if landed.top() < TOP_ROWS.min(player.pile.height() as i32 / 2) {
            player.findings.hold(&[NOT_TOO_SOON]);
            return Ok(false);
        }
        let before = player.picture("Before this piece landed");
        let landing = player.land(Descent::Dropped)?;
        let is_reset = top_row(&player.pile) > landed.bottom() + 3 && landing.stacked.full_rows().is_empty();
        if landing.outcome == Outcome::Unexplained && is_reset {
            player.findings.hold(&[TOPS_OUT, NEW_GAME]);
            player.findings.report(Fault::EndedTooSoon, vec![before, player.picture("Afterwards")]);
            return Ok(true);
        }
    }
    Err(NOT_REACHED)
}

/// The page's texts, without their numbers.
fn words(page: &mut dyn Page) -> Result<BTreeSet<String>, Stopped> {
    Ok(page
        .texts()?
        .iter()
        .map(|text| text.text.chars().filter(|sign| sign.is_alphabetic()).collect())
        .chain([String::new()])
        .collect())
}

/// Whether the tower is gone and a piece is falling.
fn is_new_game(player: &mut Player, tower: &Grid) -> Result<bool, Halt> {
    let is_gone = |pile: &Grid| top_row(pile) > top_row(tower) && difference(tower, pile).len() >= 4;
    let Some((piece, pile)) = player.look()?.split().filter(|(_, pile)| is_gone(pile)) else {
        return Ok(false);
    };
    player.wait_rows(2.2)?;
    let later = player.look()?.piece_over(&pile);
    let is_falling =
        later.is_some_and(|later| later.top() > piece.top() || player.survey.frames_per_row.is_none());
    (player.piece, player.pile) = (later.unwrap_or(piece), pile);
    Ok(is_falling)
}

fn find_restart(
    player: &mut Player,
    actions: impl Iterator<Item = Action>,
    tower: &Grid,
) -> Result<Option<Action>, Halt> {
    for action in actions {
        action.perform(player.page)?;
        for wait in [player.survey.opening.sighting.entry, player.frames_for(2.0), player.frames_for(2.0)] {
            player.page.advance(wait)?;
            if is_new_game(player, tower)? {
                return Ok(Some(action));
            }
        }
    }
    Ok(None)
}

fn judge_new_game(player: &mut Player, old: &Numbers, scores: &[Label], before: Picture) -> Result<(), Halt> {
    player.findings.hold(&[TOPS_OUT, NEW_GAME]);
    let pictures = vec![before, picture("The new game", player.seen.moment, Vec::new())];
    let new = Numbers::read(player.page, &Numbers::default())?;
    let scores: Vec<&Label> = scores.iter().filter(|label| old.get(label) > 0).collect();
    // One of them may be the best score so far.
    if scores.iter().any(|label| new.get(label) < old.get(label)) {
        player.findings.hold(&[SCORE_RESETS]);
    } else if let Some(label) = scores.first() {
        player.findings.report(Fault::ScoreKept { score: new.get(label) }, pictures.clone());
    } else {
        player.findings.obstruct(
            &[SCORE_RESETS],
            "it saw no score above 0 in the game that ended",
            Vec::new(),
        );
    }
    // One piece may have been dropped in it.
    if player.pile.bricks().count() > 4 {
        player.findings.hold(&[LATER_MOUNTAINS]);
    } else if player.games.iter().any(|game| game.first_pile.bricks().next().is_some()) {
        player.findings.report(Fault::NoLaterMountains, pictures);
    }
    Ok(())
}
