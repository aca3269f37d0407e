//! Getting past a title screen, or a game that starts paused.

use super::program::{OPENERS, Program, Scene, Way};
use crate::games::tetra::rules::Event;

/// Enough for the slowest piece to move.
const WHILE: i32 = 150;

/// The ways of starting by this entry in which a key sets off something that the clock alone does not.
pub fn ways_past(program: &mut Program, plain: Way, seed: usize) -> Vec<Way> {
    let mut film = |way: Way| -> Option<(Scene, Scene)> {
        Some((program.start(way, seed).ok()?, program.obey(Event::Tick, WHILE).ok()?))
    };
    let Some((_, left_alone)) = film(plain) else { return Vec::new() };
    let ways = (0..OPENERS.len()).map(|opener| Way { opener: Some(opener), ..plain });
    ways.filter(|&way| film(way).is_some_and(|(first, later)| later != first && later != left_alone))
        .take(2)
        .collect()
}

/// What is done to start the game, after the entry itself.
pub fn describe(way: Way) -> String {
    let opener = way.opener.map(|opener| match OPENERS[opener] {
        " " => " and the space bar".into(),
        "\r" => " and the Enter key".into(),
        "click" => " and a click".into(),
        key => format!(" and the key `{key}`"),
    });
    let wait = (way.wait > 0).then(|| format!(", and then left for {} ticks", way.wait));
    opener.into_iter().chain(wait).collect()
}
