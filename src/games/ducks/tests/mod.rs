//! The handout's figures, the invariants of the rules, and the text formats.

mod figures;
mod formats;
mod properties;

use proptest::prelude::*;

use super::colour::Colour;
use super::launch::{Duck, Launch, Pixel, Point};
use super::rules::{Block, Drawing, Ducks, Event, GROUND, SIDE, Setup, State, Wall};
use super::script::MICE;
use crate::engine::{Source, final_state};

fn play(script: &str) -> State {
    final_state::<Ducks>(&Source::new(script)).unwrap()
}

fn colours() -> impl Strategy<Value = Colour> {
    prop::sample::select(&Colour::ALL[..3])
}

/// Near the ground and each other, so that blocks touch, overlap and land.
fn walls() -> impl Strategy<Value = Vec<Wall>> {
    let height = prop_oneof![Just(0), 0..4, Just(SIDE), 0..100];
    let wall = (0..4usize, 20..32, height, colours()).prop_map(|(count, x, height, colour)| Wall {
        count,
        top: Block { x: 10 * x, y: GROUND - height - SIDE * count as i32, colour },
    });
    prop::collection::vec(wall, 1..7)
}

fn points() -> impl Strategy<Value = Point> {
    (150.0..400.0, 400.0..610.0).prop_map(|(x, y)| Point { x, y })
}

fn pixels() -> impl Strategy<Value = Pixel> {
    (0..400, 200..600).prop_map(|(x, y)| Pixel { x, y })
}

fn setups() -> impl Strategy<Value = Setup> {
    let launch = prop_oneof![
        Just(Launch::Waiting),
        points().prop_map(Launch::Dragging),
        (points(), -320.0..320.0, -320.0..320.0).prop_map(|(at, dx, dy)| Launch::Flying(Duck { at, dx, dy })),
    ];
    (launch, walls()).prop_map(|(launch, walls)| Setup { launch, walls })
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    let event = prop_oneof![
        10 => Just(Event::Tick),
        3 => Just(Event::Drop),
        4 => (prop::sample::select(&MICE[..]), pixels()).prop_map(|(mouse, at)| Event::Mouse(mouse, at)),
        2 => points().prop_map(Event::Remove),
        1 => Just(Event::Draw(Drawing::Game)),
        1 => colours().prop_map(|colour| Event::Draw(Drawing::BlocksOn(colour))),
    ];
    prop::collection::vec(event, 0..40)
}

fn states() -> impl Strategy<Value = State> {
    (setups(), events()).prop_map(|(setup, events)| events.into_iter().fold(State::new(&setup), State::after))
}
