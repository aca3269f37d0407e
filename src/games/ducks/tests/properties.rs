//! Invariants of the rules, as seeded properties.

use num_rational::Rational64;
use proptest::prelude::*;

use super::{events, pixels, points, setups, states};
use crate::games::ducks::colour::Colour;
use crate::games::ducks::launch::*;
use crate::games::ducks::rules::*;
use crate::games::ducks::transcript::{Report, fold};
use crate::testing::seeded;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn blocks_never_sink_below_the_ground_and_all_come_to_rest(setup in setups(), events in events()) {
        let mut state = State::new(&setup);
        // No wall starts 100 above the ground or is taller than 90, and a block waits one drop for each below it.
        for event in events.into_iter().chain([Event::Drop; 220]) {
            state = state.after(event);
            prop_assert!(state.blocks.iter().all(|block| block.y + 30 <= 600));
        }
        prop_assert_eq!(&drop_blocks(&state.blocks), &state.blocks);
        prop_assert!(state.blocks.iter().map(|block| block.y).max().is_none_or(|lowest| lowest == 570));
    }

    /// The handout suggests this test by corners, where the engine compares positions.
    #[test]
    fn a_block_drops_one_pixel_unless_grounded_or_touched_by_a_corner_of_a_lower_one(state in states()) {
        let dropped = drop_blocks(&state.blocks);
        prop_assert_eq!(dropped.len(), state.blocks.len());
        for (&block, after) in state.blocks.iter().zip(dropped) {
            let corners = |Block { x, y, .. }: Block| [(x, y), (x + 30, y), (x, y + 30), (x + 30, y + 30)];
            let mut lower = state.blocks.iter().filter(|other| other.y > block.y).flat_map(|&other| corners(other));
            let stays = block.y == 570 || lower.any(|(x, y)| block.touches(Point { x: x.into(), y: y.into() }));
            prop_assert_eq!(after, Block { y: block.y + i32::from(!stays), ..block });
        }
    }

    #[test]
    fn the_order_of_the_list_never_shows(setup in setups(), events in events()) {
        let mut one = State::new(&setup);
        let mut other = State { blocks: one.blocks.iter().rev().copied().collect(), ..one.clone() };
        for event in events {
            (one, other) = (one.after(event), other.after(event));
            prop_assert_eq!(Report::of(&one), Report::of(&other));
        }
    }

    #[test]
    fn folding_into_walls_keeps_every_block(state in states()) {
        let mut unfolded: Vec<_> = fold(state.blocks.clone()).into_iter().flat_map(gen_blocks).collect();
        let mut blocks = state.blocks;
        unfolded.sort();
        blocks.sort();
        prop_assert_eq!(unfolded, blocks);
    }

    #[test]
    fn removing_takes_the_blocks_around_the_point_and_no_others(state in states(), point in points()) {
        let is_clear = |block: &Block| (point.x - f64::from(block.x + 15)).abs().max((point.y - f64::from(block.y + 15)).abs()) > 15.0;
        let clear: Vec<_> = state.blocks.iter().copied().filter(is_clear).collect();
        prop_assert_eq!(remove_blocks(state.blocks, point), clear);
    }

    #[test]
    fn each_event_changes_only_its_own_part_of_the_game(state in states(), events in events()) {
        for event in events {
            let after = state.clone().after(event);
            prop_assert!(matches!(event, Event::Tick | Event::Mouse(..)) || after.launch == state.launch);
            prop_assert!(!matches!(event, Event::Draw(_) | Event::Mouse(..)) || after.blocks == state.blocks);
            let smashes = matches!((event, after.launch), (Event::Remove(_), _) | (Event::Tick, Launch::Flying(_)));
            prop_assert!(smashes || after.blocks.len() == state.blocks.len());
        }
    }

    #[test]
    fn the_slingshot_pulls_a_point_in_along_its_line(mouse in pixels()) {
        let pulled = slingshot_position(mouse);
        let (right, down) = (f64::from(mouse.x - 200), f64::from(mouse.y - 400));
        let scale = (80.0 / right.hypot(down)).min(1.0);
        prop_assert!((pulled.x - 200.0 - right * scale).hypot(pulled.y - 400.0 - down * scale) < 1e-9);
    }

    /// Round velocities often bring the duck exactly to an edge, which is where rounding would show.
    #[test]
    fn a_flight_touches_and_leaves_as_it_would_in_exact_fractions(x in 60..80i32, dx in 1..16i32, dy in -16..8i32) {
        let (x, dx, dy) = (10 * x, 20 * dx, 20 * dy);
        let exact = |number: i32| Rational64::from(i64::from(number));
        let mut launch = Launch::Flying(Duck { at: Point { x: x.into(), y: 500.0 }, dx: dx.into(), dy: dy.into() });
        let (mut x, mut y, mut dy) = (exact(x), exact(500), exact(dy));
        while launch != Launch::Waiting {
            launch = step_launch(launch);
            (x, y, dy) = (x + exact(dx) / 28, y + dy / 28, dy + exact(200) / 28);
            prop_assert_eq!(launch == Launch::Waiting, x > exact(800) || y > exact(600));
            let Launch::Flying(duck) = launch else { break };
            let top = y.to_integer() as i32 - 10;
            for left in [0, 1, -30].map(|shift| x.to_integer() as i32 + shift) {
                let touches = Block { x: left, y: top, colour: Colour::BLUE }.touches(duck.at);
                prop_assert_eq!(touches, exact(left) <= x && x <= exact(left + 30));
            }
        }
    }
}
