//! The trials of a page, in the order in which each learns what the next needs.

mod buttons;
mod dealing;
mod effects;
mod ending;
mod gravity;
mod overlap;
mod preview;
mod rows;
mod score;
mod turning;
mod walls;

use super::action::key_name;
use super::behaviours::{self, *};
use super::findings::{Findings, Halt};
use super::player::Player;
use super::survey::survey;
use crate::engine::referee::page::Page;

/// A trial that loses track of the game is given this many games in all.
const ATTEMPTS: usize = 3;

/// Plays the page, and returns all that was seen.
pub fn examine(page: &mut dyn Page, seed: u64) -> Findings {
    let mut findings = Findings::default();
    // Each game of an examination has the next seed, and no two examinations share one.
    let surveyed = survey(page, seed.wrapping_mul(1000), &mut findings);
    let played = surveyed
        .and_then(|survey| Player::new(page, &mut findings, survey))
        .map(|mut player| run_trials(&mut player));
    if let Err(halt) = played {
        findings.halt(&behaviours::all().collect::<Vec<_>>(), halt, page.now());
    }
    findings
}

fn run_trials(player: &mut Player) {
    // The survey's game is still running. If it is lost, the trials find that out for themselves.
    if let Err(halt) = gravity::check_hearing(player) {
        log::debug!("the referee could not tell whether the page misses keys: {halt:?}");
    }
    attempt(player, &[DROPS], gravity::dropping);
    if player.survey.frames_per_row.is_some() {
        attempt(player, &[SUSPENDS, RESTORES], gravity::suspending);
    }
    attempt(player, &[TURN_AT_WALL, BLOCKED_TURN], turning::learn);

    let mut score = score::Evidence::default();
    let played = [&[LANDS, STORES, RESTS_ON_BLOCKS], SCORE, &[EFFECT]].concat();
    let is_in_a_game = attempt(player, &played, |player| rows::fill(player, &mut score));
    let counters = score.judge(player.findings);
    // The score can be seen to go back to 0 only in a game that has one.
    if !is_in_a_game || ending::top_out(player, &counters).is_err() {
        attempt(player, &[GAME_OVER, &[LATER_MOUNTAINS]].concat(), |player| {
            ending::top_out(player, &counters)
        });
    }
    attempt(player, &[BLOCKED_MOVE, BLOCKED_TURN], overlap::bump);
    if player.turning.is_some() {
        attempt(player, &[TURN_AT_WALL], walls::scrape);
    }
    attempt(player, &[SHOWS_NEXT], preview::compare);
    dealing::judge_mountains(player);
    if let Err(halt) = dealing::judge_shapes(player) {
        player.findings.halt(&[SEVERAL_SHAPES, SEVEN_SHAPES, RANDOM_PIECES], halt, player.page.now());
    }
    if let Err(halt) = buttons::try_all(player) {
        player.findings.halt(&[BIGGER, SMALLER, FASTER, SLOWER], halt, player.page.now());
    }
    player.findings.notes.insert(0, describe(player));
}

/// Runs a trial of these behaviours on a new game, and says whether it got to its end.
fn attempt(
    player: &mut Player,
    behaviours: &[&'static str],
    mut trial: impl FnMut(&mut Player) -> Result<(), Halt>,
) -> bool {
    for attempts_left in (0..ATTEMPTS).rev() {
        let Err(halt) = player.restart().and_then(|()| trial(player)) else { return true };
        if attempts_left == 0 || matches!(halt, Halt::Stopped(_)) || player.findings.is_broken(LANDS) {
            player.findings.halt(behaviours, halt, player.page.now());
            break;
        }
        log::debug!("the trial of {} starts again: {halt:?}", behaviours.join(", "));
    }
    false
}

fn describe(player: &Player) -> String {
    let (lattice, keys) = (&player.survey.reader.lattice, &player.survey.keys);
    let mut text = format!(
        "playmark found a board of {} columns and {} rows, with blocks of {:.0} pixels. It moved pieces with {} and {}",
        lattice.columns,
        lattice.rows,
        lattice.cell_width,
        key_name(keys.left),
        key_name(keys.right)
    );
    text.extend(player.turning.map(|turning| format!(", and turned them with {}", key_name(turning.key))));
    text.extend(
        player
            .survey
            .opening
            .starter
            .as_ref()
            .map(|starter| format!(". It started each game with {starter}")),
    );
    text
}
