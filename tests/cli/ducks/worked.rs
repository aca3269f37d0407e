//! Values for the telling shipped cases, worked out from the handout and not from the engine.
//!
//! After n ticks, a duck is at x + n dx / 28 and y + n dy / 28 + 100 n (n - 1) / 784.

use super::{Step, steps};
use crate::support::{TestDir, repo};

fn replay(case: &str) -> Vec<Step> {
    steps(&TestDir::new().run(&format!("replay '{}'", repo(&format!("cases/ducks/{case}")))).exits(0).stdout)
}

/// The y of every block, at each step.
fn heights(case: &str) -> Vec<Vec<i32>> {
    replay(case).iter().map(|step| step.blocks.iter().map(|block| block.1).collect()).collect()
}

/// The step at which each removed block went.
fn removals(case: &str) -> Vec<usize> {
    let steps = replay(case);
    (1..steps.len())
        .flat_map(|step| vec![step; steps[step - 1].blocks.len() - steps[step].blocks.len()])
        .collect()
}

#[test]
fn walls_are_made_downwards_from_their_corner() {
    assert_eq!(replay("part1-generate/off-the-grid")[0].blocks, [(47, 113), (47, 143), (47, 173), (47, 203)]);
    assert_eq!(replay("part1-generate/no-blocks")[0].blocks, []);
    assert_eq!(replay("part2-remove/handout-example")[1].blocks, [(10, 40)]);
}

#[test]
fn blocks_go_at_the_worked_steps() {
    for (case, steps) in [
        ("part2-remove/four-corners", &[1, 2, 3, 4][..]),
        ("part2-remove/one-pixel-outside", &[]),
        ("part2-remove/position-is-the-corner", &[2]),
        ("part2-remove/fractional-point", &[3]),
        ("part2-remove/shared-edge", &[1, 1]),
        ("part2-remove/shared-corner", &[1, 1, 1, 1]),
        // At 10 pixels a tick from 575, the third tick is the first past 600.
        ("part5-smash/from-the-left", &[3]),
        ("part5-smash/from-the-right", &[3]),
        ("part5-smash/from-above", &[3]),
        ("part5-smash/flies-on", &[2, 7, 12]),
        // y is 485.3, 517.6, 540.4 and 576.5 at these ticks.
        ("part5-smash/down-a-wall", &[2, 5, 7, 10]),
        ("part5-smash/only-the-centre-counts", &[]),
        ("part5-smash/new-position-counts", &[1]),
        ("part5-smash/old-position-does-not", &[]),
        ("part5-smash/jumps-over-a-block", &[]),
        ("part5-smash/two-at-once", &[1, 1]),
        ("part5-smash/waiting-duck-is-harmless", &[]),
        ("part5-smash/dragged-duck-is-harmless", &[]),
        ("part5-smash/leaving-duck-is-harmless", &[]),
        ("part5-smash/release-inside-a-block", &[2]),
        // Two mouse events, and then tick 63 is at 680, 578.2.
        ("part5-smash/whole-shot", &[65]),
        ("part7-play/drops-onto-the-duck", &[1]),
        ("part7-play/drops-out-of-the-way", &[]),
        // Three mouse events, and then ticks 54 and 56 are at 602.9, 496.5 and 620, 512.9.
        ("part7-play/handout-game", &[57, 59]),
        // The first shot is at y = 527.5 and 544 on ticks 43 and 45; the second at 513.3 on its tick 52.
        ("part7-play/two-shots", &[45, 47, 114]),
        ("rulings/exactly-on-a-block", &[7]),
    ] {
        assert_eq!(removals(case), steps, "{case}");
    }
}

#[test]
fn the_duck_is_at_the_worked_places() {
    for (case, step, duck) in [
        ("part3-scene/keeps-the-given-scene", 1, "scene yellow"),
        ("part4-game/scene-waiting", 1, "scene duck 200.00 400.00"),
        ("part4-game/scene-flying", 1, "scene duck 400.00 200.00"),
        ("part4-game/handout-fling", 1, "duck flying 190.00 430.00 40.00 -120.00"),
        ("part4-game/flings-from-the-release-point", 1, "duck flying 150.00 420.00 200.00 -80.00"),
        // 80 along a diagonal is 56.57 each way.
        ("part4-game/pull-is-limited", 3, "duck dragging 143.43 456.57"),
        ("part4-game/pull-is-limited", 4, "duck flying 152.00 464.00 192.00 -256.00"),
        ("part4-game/waiting-ignores-the-rest", 5, "duck waiting"),
        ("part4-game/dragging-ignores-the-rest", 4, "duck dragging 170.00 420.00"),
        ("part4-game/flying-ignores-the-mouse", 4, "duck flying 300.00 300.00 100.00 -50.00"),
        ("part4-game/tick-while-flying", 1, "duck flying 110.00 195.00 280.00 -132.86"),
        ("part4-game/tick-while-flying", 3, "duck flying 130.00 185.77 280.00 -118.57"),
        ("part4-game/past-the-right-edge", 2, "duck flying 795.00 100.26 280.00 14.29"),
        ("part4-game/past-the-right-edge", 3, "duck waiting"),
        ("part4-game/past-the-bottom-edge", 3, "duck waiting"),
        ("part4-game/past-the-left-edge", 2, "duck flying -5.00 300.26 -280.00 14.29"),
        ("part4-game/above-the-top-edge", 8, "duck flying 308.00 -7.86 28.00 -12.86"),
        ("part7-play/handout-game", 59, "duck flying 620.00 512.86 240.00 240.00"),
        ("rulings/mouse-on-the-rest-point", 4, "duck flying 200.00 400.26 0.00 14.29"),
        ("rulings/exactly-on-the-right-edge", 7, "duck flying 800.00 105.36 40.00 50.00"),
        ("rulings/exactly-on-the-bottom-edge", 1, "duck flying 400.00 600.00 0.00 287.14"),
    ] {
        assert_eq!(replay(case)[step].duck, duck, "{case}");
    }
}

#[test]
fn blocks_fall_to_the_worked_heights() {
    assert_eq!(heights("part6-drop/lands-on-the-ground"), [[568], [569], [570], [570], [570]]);
    let spreading = [[200, 230, 260], [200, 230, 261], [200, 231, 262], [201, 232, 263], [202, 233, 264]];
    assert_eq!(heights("part6-drop/lowest-falls-first"), spreading);
    for (case, step, expected) in [
        ("part6-drop/lands-on-a-block", 4, &[540, 570][..]),
        ("part6-drop/level-blocks-give-no-support", 2, &[202, 202]),
        ("part6-drop/corner-to-corner", 1, &[540, 570, 540]),
        ("part6-drop/side-to-side", 1, &[555, 570, 555]),
        ("part6-drop/one-pixel-clear", 2, &[542, 570, 542]),
        ("part6-drop/gap-closes", 6, &[479, 510, 540, 570]),
        ("part6-drop/gap-closes", 8, &[480, 510, 540, 570]),
        ("part7-play/falls-as-the-duck-leaves", 3, &[303]),
        ("part7-play/falls-on-the-next-tick", 1, &[510, 570]),
        ("part7-play/falls-on-the-next-tick", 2, &[511, 570]),
        ("part7-play/wall-loses-its-foot", 31, &[539, 570]),
        ("part7-play/wall-loses-its-foot", 34, &[540, 570]),
        ("part7-play/arch-stands-on-one-leg", 10, &[510, 540, 570]),
        ("part7-play/handout-game", 128, &[360, 390, 420, 450, 480, 510, 540, 570]),
    ] {
        assert_eq!(heights(case)[step], expected, "{case}");
    }
}
