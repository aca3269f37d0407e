//! A first draft of a script for each part. It aims at what is rare, and need not be fair.

use std::iter::repeat_n;

use super::super::colour::Colour;
use super::super::launch::{
    Duck, HEIGHT, Launch, Mouse, Pixel, Point, REST, TICKS_A_SECOND, WIDTH, fling_duck, slingshot_position,
    step_launch,
};
use super::super::rules::{Block, Drawing, Event, SIDE, Wall};
use super::super::script::MICE;
use super::Part;
use super::buildings::{add_wall, any_colour, any_wall, block_of, edgy, heap, skyline};
use super::plan::{BOLD_COLOURS, Plan};
use crate::engine::{Chance, ChanceExt};

/// The longest flight from the slingshot is a little shorter.
const WHOLE_FLIGHT: usize = 130;

pub(super) fn draft(part: Part, chance: &mut dyn Chance) -> Plan {
    let still = |walls, events| Plan::new(Launch::Waiting, walls, events);
    match part {
        Part::Generate => {
            let count = if chance.one_in(2) { chance.between(0, 3) } else { edgy(chance, 4, 20) };
            still(vec![any_wall(chance, count)], Vec::new())
        }
        Part::Remove => {
            let walls = heap(chance);
            let events = (0..chance.between(1, 6)).map(|_| Event::Remove(probe(chance, &walls))).collect();
            still(walls, events)
        }
        Part::Scene => {
            let walls = if chance.one_in(12) { Vec::new() } else { heap(chance) };
            let backdrop = if chance.one_in(2) { Colour::WHITE } else { any_colour(chance) };
            still(walls, vec![Event::Draw(Drawing::BlocksOn(backdrop))])
        }
        Part::Game if chance.one_in(4) => picture(chance),
        Part::Game => {
            let walls = skyline(chance, 400);
            launching(chance, walls)
        }
        Part::Smash => {
            let walls = skyline(chance, 100);
            let target = chance.one_of(&walls).top;
            attack(chance, walls, target)
        }
        Part::Drop => {
            let count = if chance.one_in(4) { chance.between(30, 45) } else { chance.between(1, 8) };
            still(heap(chance), vec![Event::Drop; count as usize])
        }
        Part::Play => {
            let walls = if chance.one_in(3) { skyline(chance, 300) } else { heap(chance) };
            let target = block_of(chance, &walls);
            if chance.one_in(4) { launching(chance, walls) } else { attack(chance, walls, target) }
        }
        Part::EarlierHomework => launching(chance, Vec::new()),
        Part::Rulings => knife_edge(chance),
    }
}

fn point(x: i32, y: i32) -> Point {
    Point { x: x.into(), y: y.into() }
}

fn ticks(count: i32) -> impl Iterator<Item = Event> {
    repeat_n(Event::Tick, count as usize)
}

/// A point on, just inside or just outside the edges of a block.
fn probe(chance: &mut dyn Chance, walls: &[Wall]) -> Point {
    const OFFSETS: [f64; 12] = [-10.0, -1.0, -0.5, 0.0, 0.0, 0.5, 8.0, 15.0, 22.0, 30.0, 30.0, 30.5];
    let block = block_of(chance, walls);
    Point { x: f64::from(block.x) + chance.one_of(&OFFSETS), y: f64::from(block.y) + chance.one_of(&OFFSETS) }
}

/// Within reach of the slingshot as often as not.
fn mouse_point(chance: &mut dyn Chance) -> Pixel {
    if chance.one_in(3) {
        return Pixel { x: edgy(chance, 0, WIDTH - 1), y: edgy(chance, 0, HEIGHT - 1) };
    }
    Pixel { x: REST.x as i32 + chance.between(-80, 50), y: REST.y as i32 + chance.between(-50, 80) }
}

fn held(chance: &mut dyn Chance) -> Launch {
    Launch::Dragging(point(REST.x as i32 + chance.between(-55, 55), REST.y as i32 + chance.between(-55, 55)))
}

/// A duck that is at `target`, to within a pixel, after this many ticks.
fn bound_for(chance: &mut dyn Chance, target: Point, ticks: i32) -> Launch {
    let (dx, dy) = (chance.between(-200, 320).into(), chance.between(-200, 320).into());
    let from_corner = Launch::Flying(Duck { at: point(0, 0), dx, dy });
    let gone = (0..ticks).fold(from_corner, |launch, _| step_launch(launch)).centre();
    let at = Point { x: target.x - gone.x, y: target.y - gone.y }.rounded(1.0);
    Launch::Flying(Duck { at, dx, dy })
}

fn picture(chance: &mut dyn Chance) -> Plan {
    let mut walls = skyline(chance, 400);
    for wall in &mut walls {
        wall.top.colour = Colour::named(chance.one_of(&BOLD_COLOURS)).unwrap_or(Colour::BLUE);
    }
    let anywhere = point(chance.between(60, 740), chance.between(100, 500));
    let launches = [Launch::Waiting, held(chance), bound_for(chance, anywhere, 0)];
    Plan::new(chance.one_of(&launches), walls, vec![Event::Draw(Drawing::Game)])
}

/// A flight over an edge of the scene, or the mouse and the clock in any order.
fn launching(chance: &mut dyn Chance, walls: Vec<Wall>) -> Plan {
    if chance.one_in(3) {
        let (x, y) = (chance.between(0, WIDTH), chance.between(0, HEIGHT));
        let edge = chance.one_of(&[point(0, y), point(WIDTH, y), point(x, 0), point(x, HEIGHT)]);
        return Plan::new(bound_for(chance, edge, 2), walls, ticks(chance.between(3, 8)).collect());
    }
    let mut events = Vec::new();
    for _ in 0..chance.between(1, 2) {
        for mouse in [Mouse::ButtonDown, Mouse::Drag, Mouse::ButtonUp] {
            events.push(Event::Mouse(mouse, mouse_point(chance)));
            events.extend(ticks(chance.one_of(&[0, 0, 1, 2])));
            if chance.one_in(2) {
                events.push(Event::Mouse(chance.one_of(&MICE), mouse_point(chance)));
            }
        }
        events.extend(ticks(chance.one_of(&[1, 3, 10, WHOLE_FLIGHT as i32])));
    }
    Plan::new(if chance.one_in(4) { held(chance) } else { Launch::Waiting }, walls, events)
}

/// A duck that hits, grazes or is held inside `target`.
fn attack(chance: &mut dyn Chance, mut walls: Vec<Wall>, target: Block) -> Plan {
    match chance.between(0, 5) {
        0 => {
            let (launch, count) = (held(chance), chance.between(7, 8));
            let Point { x, y } = if chance.one_in(3) { REST } else { launch.centre() };
            let top = Block { x: x as i32 - chance.between(3, 27), y: HEIGHT - SIDE * count, ..target };
            add_wall(chance, Wall { count: count as usize, top }, &mut walls);
            let release = Event::Mouse(Mouse::ButtonUp, Pixel { x: x as i32, y: y as i32 });
            let events = ticks(2).chain([release]).chain(ticks(3)).collect();
            Plan::new(if (x, y) == (REST.x, REST.y) { Launch::Waiting } else { launch }, walls, events)
        }
        1 => {
            let pull = aim(chance, target);
            let shot = [Mouse::ButtonDown, Mouse::ButtonUp].map(|mouse| Event::Mouse(mouse, pull));
            Plan::new(Launch::Waiting, walls, shot.into_iter().chain(ticks(WHOLE_FLIGHT as i32)).collect())
        }
        _ => {
            let (lead, down) = (chance.between(1, 4), chance.one_of(&[-1, 0, 1, 2, 15, 15, SIDE, SIDE + 1]));
            let spot = point(target.x + chance.between(-2, SIDE + 2), target.y + down);
            let events = ticks(lead + chance.one_of(&[1, 2, 5, 40])).collect();
            Plan::new(bound_for(chance, spot, lead), walls, events)
        }
    }
}

/// A pull that sends the duck through the block, if one of a few does.
fn aim(chance: &mut dyn Chance, target: Block) -> Pixel {
    let hits = |pull: &Pixel| {
        let start = Launch::Flying(fling_duck(slingshot_position(*pull)));
        let flight = std::iter::successors(Some(start), |&launch| Some(step_launch(launch)));
        flight.take(WHOLE_FLIGHT).any(|launch| target.touches(launch.centre()))
    };
    let found = (0..40).map(|_| mouse_point(chance)).find(hits);
    found.unwrap_or_else(|| mouse_point(chance))
}

/// The mouse on the rest point, or a tick that ends exactly on an edge.
fn knife_edge(chance: &mut dyn Chance) -> Plan {
    let (pace, lead) = (chance.between(1, 11), chance.between(1, 3));
    let speed = f64::from(pace) * f64::from(TICKS_A_SECOND);
    let level = |edge: i32, y| Duck { at: point(edge - pace * lead, y), dx: speed, dy: 0.0 };
    let (duck, walls) = match chance.between(0, 3) {
        0 => {
            let rest = Pixel { x: REST.x as i32, y: REST.y as i32 };
            let shot = [Mouse::ButtonDown, Mouse::ButtonUp].map(|mouse| Event::Mouse(mouse, rest));
            return Plan::new(Launch::Waiting, Vec::new(), shot.into_iter().chain(ticks(lead)).collect());
        }
        1 => (level(WIDTH, chance.between(50, 500)), Vec::new()),
        2 => (Duck { at: point(chance.between(50, 750), HEIGHT - pace), dx: 0.0, dy: speed }, Vec::new()),
        _ => {
            let top = Block { x: chance.between(300, 700), y: HEIGHT - SIDE, colour: any_colour(chance) };
            (level(top.x, top.y + 10), vec![Wall { count: 1, top }])
        }
    };
    Plan::new(Launch::Flying(duck), walls, ticks(lead + 1).collect())
}
