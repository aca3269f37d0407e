//! What each kind of fault is charged to, so that one fault is paid for once and a stub earns nothing.

use super::super::colour::Colour;
use super::super::launch::{Point, REST};
use super::super::mistakes::blocks::held_by;
use super::super::mistakes::{MutantProgram, RIGHT, Scene, fly};
use super::super::referee::referee;
use super::super::rules::{Block, SIDE};
use crate::engine::Source;
use crate::engine::mistake::Mutant;
use crate::engine::referee::{Charge, Violation};
use crate::games::tests::violations_in;

fn violations(own: &MutantProgram, group: &str, script: &str) -> Vec<Violation> {
    let source = Source::new(script);
    violations_in(own.run_refereed(&referee(&source, group).unwrap(), &source).unwrap())
}

fn codes(own: &MutantProgram, group: &str, script: &str) -> Vec<String> {
    violations(own, group, script).into_iter().map(|violation| violation.fault.code).collect()
}

fn is_strictly_inside(block: Block, at: Point) -> bool {
    let is_within = |start: i32, at: f64| f64::from(start) < at && at < f64::from(start + SIDE);
    is_within(block.x, at.x) && is_within(block.y, at.y)
}

#[test]
fn a_stub_fails_the_cases_in_which_it_happens_to_be_right() {
    let (remove, drop) = ("wall 0 1 1 red\nremove 5 5", "wall 0 1 1 red\ndrop");
    let same = MutantProgram { remove_blocks: |blocks, _| blocks, drop_blocks: <[Block]>::to_vec, ..RIGHT };
    let empty = MutantProgram { remove_blocks: |_, _| Vec::new(), drop_blocks: |_| Vec::new(), ..RIGHT };
    let harmless = MutantProgram { step_game: |own, game| own.fall(fly(game)), ..RIGHT };
    for (own, group, script, code) in [
        (same, "part2-remove", remove, "removes-nothing"),
        (empty, "part2-remove", remove, "removes-everything"),
        (same, "part6-drop", drop, "drops-nothing"),
        (empty, "part6-drop", drop, "drop-loses-everything"),
        (harmless, "part5-smash", "tick", "never-smashes"),
    ] {
        let found = violations(&own, group, script);
        let found = Vec::from_iter(found.iter().map(|found| (&*found.fault.code, found.step)));
        assert_eq!(found, [(code, 2)], "it is a step after the script's own");
    }
}

#[test]
fn a_test_that_is_the_wrong_way_round_is_told_from_a_stub() {
    let inverted = MutantProgram {
        remove_blocks: |blocks, at| blocks.into_iter().filter(|block| block.touches(at)).collect(),
        ..RIGHT
    };
    assert_eq!(codes(&inverted, "part2-remove", "remove 610 310"), ["removes-nothing", "removed-untouched"]);
}

#[test]
fn a_wrong_touch_that_drop_blocks_shares_is_charged_to_part_2_alone() {
    let strict = MutantProgram {
        remove_blocks: |blocks, at| {
            blocks.into_iter().filter(|&block| !is_strictly_inside(block, at)).collect()
        },
        drop_blocks: |all| {
            held_by(all, |other, block| {
                let corner = |x: i32| Point { x: x.into(), y: other.y.into() };
                [other.x, other.x + SIDE].into_iter().any(|x| is_strictly_inside(block, corner(x)))
            })
        },
        ..RIGHT
    };
    let charges = |own: MutantProgram| {
        Vec::from_iter(
            violations(&own, "part6-drop", "wall 2 600 540 red\ndrop").into_iter().map(|found| found.charge),
        )
    };
    assert_eq!(codes(&strict, "part2-remove", "remove 600 310"), ["kept-at-edge"]);
    assert_eq!(charges(strict), [Charge::Nothing]);
    // Part 6 pays if part 2 is right, or if nothing ever holds a block up.
    let support = [Charge::to(&["drop-support"])];
    assert_eq!(charges(MutantProgram { remove_blocks: RIGHT.remove_blocks, ..strict }), support);
    assert_eq!(charges(MutantProgram { drop_blocks: |all| held_by(all, |_, _| false), ..strict }), support);
}

#[test]
fn game_scene_is_judged_apart_from_add_blocks_to_scene() {
    let blank = MutantProgram { add_blocks_to_scene: |_, _| Scene::plain(Colour::WHITE), ..RIGHT };
    assert_eq!(codes(&blank, "part3-scene", "draw-blocks yellow"), ["draws-nothing"]);
    assert_eq!(codes(&blank, "part4-game", "draw-game"), [""; 0]);
    let fixed = MutantProgram {
        game_scene: |own, game| (own.add_blocks_to_scene)(&game.blocks, Scene::with_duck(REST)),
        ..blank
    };
    assert_eq!(codes(&fixed, "part4-game", "draw-game"), ["scene-ignores-launch"]);
}

#[test]
fn a_case_goes_on_after_a_fault_and_finds_the_next() {
    let own = MutantProgram {
        gen_blocks: |wall| vec![Block { colour: Colour::BLUE, ..wall.top }; wall.count + 1],
        ..RIGHT
    };
    assert_eq!(
        codes(&own, "part1-generate", "wall 2 90 90 red"),
        ["wrong-count", "wrong-spacing", "wrong-colour"]
    );
}
