//! The worked figures of this homework and the earlier one.

use super::play;
use crate::games::ducks::launch::*;

const fn at(x: f64, y: f64) -> Point {
    Point { x, y }
}

#[test]
fn a_duck_flung_from_190_430_has_velocity_40_minus_120() {
    assert_eq!(fling_duck(at(190.0, 430.0)), Duck { at: at(190.0, 430.0), dx: 40.0, dy: -120.0 });
}

#[test]
fn half_a_second_moves_a_duck_by_its_old_velocity() {
    let duck = Duck { at: at(100.0, 200.0), dx: 10.0, dy: -100.0 };
    assert_eq!(step_duck(0.5, duck), Duck { at: at(105.0, 150.0), dx: 10.0, dy: 0.0 });
}

#[test]
fn the_slingshot_reaches_80_from_200_400() {
    for ((x, y), pulled) in [
        ((200, 400), at(200.0, 400.0)),
        ((190, 430), at(190.0, 430.0)),
        ((120, 400), at(120.0, 400.0)),
        ((119, 400), at(120.0, 400.0)),
        ((200, 0), at(200.0, 320.0)),
        // A triangle of 120, 160 and 200 shrinks to one of 48, 64 and 80.
        ((80, 560), at(152.0, 464.0)),
    ] {
        assert_eq!(slingshot_position(Pixel { x, y }), pulled);
    }
    assert_eq!(Launch::Waiting.centre(), at(200.0, 400.0));
}

#[test]
fn removing_at_20_20_leaves_the_block_at_10_40() {
    assert_eq!(play("wall 2 10 10 blue\nremove 20 20"), play("wall 1 10 40 blue"));
}

#[test]
fn the_usual_game_is_a_waiting_duck_and_ten_blue_blocks_from_600_300() {
    let state = play("");
    let blocks: Vec<_> = state.blocks.iter().map(|block| (block.x, block.y, block.colour.name)).collect();
    assert_eq!(blocks, [300, 330, 360, 390, 420, 450, 480, 510, 540, 570].map(|y| (600, y, "blue")));
    assert_eq!(state.launch, Launch::Waiting);
}
