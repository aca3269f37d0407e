//! Which scripts every correct program passes, and no fault in another part fails.

use super::super::launch::{
    HEIGHT, Launch, Pixel, Point, REACH, REST, TICKS_A_SECOND, WIDTH, no_greater, step_duck,
};
use super::super::rules::{Block, Drawing, Event, GROUND, SIDE, State, Wall, gen_blocks};
use super::Part;
use super::plan::{BOLD_COLOURS, Plan};

/// Ten times the tolerance within which a program's numbers must agree.
const MARGIN: f64 = 0.1;
/// In part 4, not even the edge of a duck comes to a block.
const BERTH: f64 = 40.0;
/// The handout does not say how large the duck is drawn, nor the slingshot.
const ELBOW_ROOM: f64 = 100.0;

pub(super) fn allows(part: Part, plan: &Plan) -> bool {
    let state = State::new(&plan.setup);
    let is_reachable = match state.launch {
        Launch::Waiting => true,
        Launch::Dragging(at) => {
            let (right, down) = (at.x - REST.x, at.y - REST.y);
            (part == Part::Rulings || at != REST) && (right * right + down * down).sqrt() <= REACH + MARGIN
        }
        Launch::Flying(duck) => no_greater(duck.at.x, WIDTH) && no_greater(duck.at.y, HEIGHT),
    };
    let needs_no_duck = matches!(part, Part::Generate | Part::Remove | Part::Scene | Part::Drop);
    is_buildable(&plan.setup.walls)
        && if needs_no_duck { state.launch == Launch::Waiting } else { is_reachable }
        && suits(part, &state)
        && plan.events.is_empty() == (part == Part::Generate)
        && fair_events(part, plan) == plan.events.len()
}

/// Whether the blocks are in the scene, and none overlaps another.
pub fn is_buildable(walls: &[Wall]) -> bool {
    let blocks: Vec<Block> = walls.iter().copied().flat_map(gen_blocks).collect();
    blocks.iter().enumerate().all(|(index, block)| {
        let is_apart = |other: &Block| (other.x - block.x).abs().max((other.y - block.y).abs()) >= SIDE;
        (0..=WIDTH - SIDE).contains(&block.x)
            && (0..=GROUND - SIDE).contains(&block.y)
            && blocks[..index].iter().all(is_apart)
    })
}

/// How many events come before the first unfair one.
pub(super) fn fair_events(part: Part, plan: &Plan) -> usize {
    let mut state = State::new(&plan.setup);
    let is_fair = |&&event: &&Event| {
        let is_fair = calls(part, event) && (part == Part::Rulings || is_clear_cut(&state, event));
        state = state.clone().after(event);
        is_fair && suits(part, &state)
    };
    plan.events.iter().take_while(is_fair).count()
}

fn calls(part: Part, event: Event) -> bool {
    match event {
        Event::Remove(_) => part == Part::Remove,
        Event::Draw(Drawing::BlocksOn(_)) => part == Part::Scene,
        Event::Draw(Drawing::Game) => part == Part::Game,
        Event::Drop => part == Part::Drop,
        Event::Mouse(..) | Event::Tick => {
            matches!(part, Part::Game | Part::Smash | Part::Play | Part::EarlierHomework | Part::Rulings)
        }
    }
}

/// Whether a game may come to this without needing a later part.
fn suits(part: Part, State { launch, blocks, .. }: &State) -> bool {
    let stands = |block: &Block| {
        let under = (block.x, block.y + SIDE);
        under.1 == GROUND || blocks.iter().any(|other| (other.x, other.y) == under)
    };
    match part {
        Part::Game => blocks.iter().all(|block| stands(block) && clearance(*block, launch.centre()) > BERTH),
        Part::Smash => blocks.iter().all(stands),
        Part::EarlierHomework => blocks.is_empty(),
        _ => true,
    }
}

/// Whether neither rounding, a ruling nor the student's taste in pictures can decide the result.
fn is_clear_cut(State { launch, blocks, .. }: &State, event: Event) -> bool {
    let grazes = |at: Point, fall: i32| {
        blocks.iter().any(|&block| clearance(Block { y: block.y + fall, ..block }, at).abs() < MARGIN)
    };
    match (event, *launch) {
        (Event::Tick, Launch::Flying(duck)) => {
            let at = step_duck(1.0 / f64::from(TICKS_A_SECOND), duck).at;
            let is_on = |at: f64, edge: i32| (at - f64::from(edge)).abs() < MARGIN;
            !(is_on(at.x, WIDTH) || is_on(at.y, HEIGHT) || grazes(at, 0) || grazes(at, 1))
        }
        (Event::Tick | Event::Drop, _) => true,
        (Event::Remove(at), _) => (at.x.fract(), at.y.fract()) == (0.0, 0.0) || !grazes(at, 0),
        (Event::Mouse(_, Pixel { x, y }), _) => {
            (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y) && Point { x: x.into(), y: y.into() } != REST
        }
        // An outline is most often black, and would not show.
        (Event::Draw(Drawing::BlocksOn(backdrop)), _) => {
            backdrop.name != "black" && blocks.iter().all(|block| block.colour != backdrop)
        }
        // A score may be written along the top, and grass drawn along the bottom.
        (Event::Draw(Drawing::Game), _) => {
            let duck = launch.centre();
            let shows = |block: &Block| {
                BOLD_COLOURS.contains(&block.colour.name)
                    && block.y >= HEIGHT / 2
                    && clearance(*block, duck).min(clearance(*block, REST)) > ELBOW_ROOM
            };
            (60.0..=740.0).contains(&duck.x) && (100.0..=500.0).contains(&duck.y) && blocks.iter().all(shows)
        }
    }
}

/// How far a point is outside a block, or if negative inside it.
fn clearance(block: Block, at: Point) -> f64 {
    let half = f64::from(SIDE / 2);
    (at.x - f64::from(block.x) - half).abs().max((at.y - f64::from(block.y) - half).abs()) - half
}
