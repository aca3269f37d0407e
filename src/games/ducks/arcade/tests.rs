//! The built-in level, and how keys and the mouse become events.

use std::collections::BTreeSet;
use std::time::Duration;

use super::view::TICK;
use super::{draw, level};
use crate::engine::arcade::{DynLiveGame, Input, Key, MouseAction};
use crate::engine::{AnyGame, Source};
use crate::games::ducks::launch::{Launch, Point, fling_duck, slingshot_position, step_launch};
use crate::games::ducks::rules::{Block, Ducks, State};

fn sitting(script: &str, inputs: impl IntoIterator<Item = Input>) -> Box<dyn DynLiveGame> {
    let mut sitting = (AnyGame::of::<Ducks>().play)(&Source::new(script)).unwrap();
    inputs.into_iter().for_each(|input| sitting.feed(input));
    sitting
}

fn screen(sitting: &dyn DynLiveGame) -> String {
    sitting.draw().rows().flat_map(|row| row.iter().map(|cell| cell.0).chain(['\n'])).collect()
}

/// Whatever stands has a block on the ground, so a town can be cleared if all of those can be hit.
#[test]
fn every_town_stands_until_it_is_hit_and_can_be_cleared() {
    let pulls = (1..14).flat_map(|column| (14..21).map(move |row| draw::pixel_under(column, row)));
    let flights = pulls.flat_map(|pull| {
        let flung = Launch::Flying(fling_duck(slingshot_position(pull)));
        std::iter::successors(Some(flung), |&launch| {
            Some(step_launch(launch)).filter(|&next| next != Launch::Waiting)
        })
    });
    let low: Vec<Point> = flights.map(Launch::centre).filter(|at| at.y > 570.0).collect();
    let towns: BTreeSet<_> = (0..200).map(|seed| State::new(&level::town(seed)).blocks).collect();
    assert_eq!(towns.len(), 27);
    for blocks in towns {
        assert!(blocks.iter().all(|block| !block.falls(&blocks)));
        assert!(blocks.iter().all(|&block| low.iter().any(|&at| Block { y: 570, ..block }.touches(at))));
    }
}

#[test]
fn keys_and_the_mouse_give_the_same_kind_of_events() {
    let keys = [Key::Right, Key::Up, Key::Char('x'), Key::Char(' '), Key::Left, Key::Enter].map(Input::Key);
    assert_eq!(sitting("", keys).source().script, "button-down 146 440\ndrag 146 434\nbutton-up 146 434\n");
    let mouse = [(MouseAction::Press, 14), (MouseAction::Drag, 10), (MouseAction::Release, i32::MIN)]
        .map(|(action, column)| Input::Mouse { action, column, row: 15 });
    assert_eq!(
        sitting("", mouse).source().script,
        "button-down 202 435\ndrag 142 435\nbutton-up -2000 435\n"
    );
}

#[test]
fn keys_stay_within_reach_and_step_over_the_rest_point() {
    let script = sitting("duck dragging 206 400", [Input::Key(Key::Left); 20]).source().script;
    assert!(
        script.starts_with("duck dragging 206 400\ndrag 194 400\n") && script.ends_with("drag 120 400\n")
    );
}

#[test]
fn ticks_come_28_a_second_and_only_while_something_moves() {
    for (script, ticks) in
        [("", ""), ("wall 1 0 0 red\n", "tick 28\n"), ("duck flying 0 0 0 0\n", "tick 28\n")]
    {
        let played = sitting(script, [Input::Elapsed(Duration::from_millis(100)); 10]);
        assert_eq!(played.source().script, format!("{script}{ticks}"));
    }
}

#[test]
fn the_score_counts_shots_until_the_scene_is_clear() {
    let shot = [&[Input::Key(Key::Enter)][..], &[Input::Elapsed(TICK); 70]].concat();
    let shown = screen(&*sitting("wall 1 670 570 blue", shot.repeat(2)));
    for words in ["Shots 1", "Blocks left 0", "Best shot 1", "Cleared in 1 shot!"] {
        assert!(shown.contains(words), "{shown}");
    }
    assert!(shown.lines().count() == 22 && shown.lines().all(|row| row.chars().count() <= 80));
}
