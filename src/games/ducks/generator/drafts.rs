//! A first draft of a script for each part. It aims at what is rare, and need not be fair.

use std::iter::repeat_n;

use super::super::colour::Colour;
use super::super::launch::{
    Duck, HEIGHT, Launch, Mouse, Pixel, Point, REST, TICKS_A_SECOND, WIDTH, fling_duck, slingshot_position,
    step_launch,
};
use super::super::rules::{Block, Drawing, Event, SIDE, Wall};
use super::super::script::MICE;
use super::dice::Dice;
use super::{BOLD_COLOURS, Part, Plan};

/// The longest flight from the slingshot is a little shorter.
const WHOLE_FLIGHT: usize = 130;

pub(super) fn draft(part: Part, dice: &mut Dice) -> Plan {
    let still = |walls, events| Plan::new(Launch::Waiting, walls, events);
    match part {
        Part::Generate => {
            let count = if dice.one_in(2) { dice.within(0..=3) } else { dice.edgy(4..=20) };
            still(vec![dice.wall(count)], Vec::new())
        }
        Part::Remove => {
            let walls = dice.heap();
            let events = (0..dice.within(1..=6)).map(|_| Event::Remove(probe(dice, &walls))).collect();
            still(walls, events)
        }
        Part::Scene => {
            let walls = if dice.one_in(12) { Vec::new() } else { dice.heap() };
            let backdrop = if dice.one_in(2) { Colour::WHITE } else { dice.colour() };
            still(walls, vec![Event::Draw(Drawing::BlocksOn(backdrop))])
        }
        Part::Game if dice.one_in(4) => picture(dice),
        Part::Game => {
            let walls = dice.skyline(400);
            launching(dice, walls)
        }
        Part::Smash => {
            let walls = dice.skyline(100);
            let target = dice.among(&walls).top;
            attack(dice, walls, target)
        }
        Part::Drop => {
            let count = if dice.one_in(4) { dice.within(30..=45) } else { dice.within(1..=8) };
            still(dice.heap(), vec![Event::Drop; count as usize])
        }
        Part::Play => {
            let walls = if dice.one_in(3) { dice.skyline(300) } else { dice.heap() };
            let target = dice.block_of(&walls);
            if dice.one_in(4) { launching(dice, walls) } else { attack(dice, walls, target) }
        }
        Part::EarlierHomework => launching(dice, Vec::new()),
        Part::Rulings => knife_edge(dice),
    }
}

fn point(x: i32, y: i32) -> Point {
    Point { x: x.into(), y: y.into() }
}

fn ticks(count: i32) -> impl Iterator<Item = Event> {
    repeat_n(Event::Tick, count as usize)
}

/// A point on, just inside or just outside the edges of a block.
fn probe(dice: &mut Dice, walls: &[Wall]) -> Point {
    const OFFSETS: [f64; 12] = [-10.0, -1.0, -0.5, 0.0, 0.0, 0.5, 8.0, 15.0, 22.0, 30.0, 30.0, 30.5];
    let block = dice.block_of(walls);
    Point { x: f64::from(block.x) + dice.among(&OFFSETS), y: f64::from(block.y) + dice.among(&OFFSETS) }
}

/// Within reach of the slingshot as often as not.
fn mouse_point(dice: &mut Dice) -> Pixel {
    if dice.one_in(3) {
        return Pixel { x: dice.edgy(0..=WIDTH - 1), y: dice.edgy(0..=HEIGHT - 1) };
    }
    Pixel { x: REST.x as i32 + dice.within(-80..=50), y: REST.y as i32 + dice.within(-50..=80) }
}

fn held(dice: &mut Dice) -> Launch {
    Launch::Dragging(point(REST.x as i32 + dice.within(-55..=55), REST.y as i32 + dice.within(-55..=55)))
}

/// A duck that is at `target`, to within a pixel, after this many ticks.
fn bound_for(dice: &mut Dice, target: Point, ticks: i32) -> Launch {
    let (dx, dy) = (dice.within(-200..=320).into(), dice.within(-200..=320).into());
    let from_corner = Launch::Flying(Duck { at: point(0, 0), dx, dy });
    let gone = (0..ticks).fold(from_corner, |launch, _| step_launch(launch)).centre();
    let at = Point { x: target.x - gone.x, y: target.y - gone.y }.rounded(1.0);
    Launch::Flying(Duck { at, dx, dy })
}

fn picture(dice: &mut Dice) -> Plan {
    let mut walls = dice.skyline(400);
    for wall in &mut walls {
        wall.top.colour = Colour::named(dice.among(&BOLD_COLOURS)).unwrap_or(Colour::BLUE);
    }
    let anywhere = point(dice.within(60..=740), dice.within(100..=500));
    let launches = [Launch::Waiting, held(dice), bound_for(dice, anywhere, 0)];
    Plan::new(dice.among(&launches), walls, vec![Event::Draw(Drawing::Game)])
}

/// A flight over an edge of the scene, or the mouse and the clock in any order.
fn launching(dice: &mut Dice, walls: Vec<Wall>) -> Plan {
    if dice.one_in(3) {
        let (x, y) = (dice.within(0..=WIDTH), dice.within(0..=HEIGHT));
        let edge = dice.among(&[point(0, y), point(WIDTH, y), point(x, 0), point(x, HEIGHT)]);
        return Plan::new(bound_for(dice, edge, 2), walls, ticks(dice.within(3..=8)).collect());
    }
    let mut events = Vec::new();
    for _ in 0..dice.within(1..=2) {
        for mouse in [Mouse::ButtonDown, Mouse::Drag, Mouse::ButtonUp] {
            events.push(Event::Mouse(mouse, mouse_point(dice)));
            events.extend(ticks(dice.among(&[0, 0, 1, 2])));
            if dice.one_in(2) {
                events.push(Event::Mouse(dice.among(&MICE), mouse_point(dice)));
            }
        }
        events.extend(ticks(dice.among(&[1, 3, 10, WHOLE_FLIGHT as i32])));
    }
    Plan::new(if dice.one_in(4) { held(dice) } else { Launch::Waiting }, walls, events)
}

/// A duck that hits, grazes or is held inside `target`.
fn attack(dice: &mut Dice, mut walls: Vec<Wall>, target: Block) -> Plan {
    match dice.within(0..=5) {
        0 => {
            let (launch, count) = (held(dice), dice.within(7..=8));
            let Point { x, y } = if dice.one_in(3) { REST } else { launch.centre() };
            let top = Block { x: x as i32 - dice.within(3..=27), y: HEIGHT - SIDE * count, ..target };
            dice.add(Wall { count: count as usize, top }, &mut walls);
            let release = Event::Mouse(Mouse::ButtonUp, Pixel { x: x as i32, y: y as i32 });
            let events = ticks(2).chain([release]).chain(ticks(3)).collect();
            Plan::new(if (x, y) == (REST.x, REST.y) { Launch::Waiting } else { launch }, walls, events)
        }
        1 => {
            let pull = aim(dice, target);
            let shot = [Mouse::ButtonDown, Mouse::ButtonUp].map(|mouse| Event::Mouse(mouse, pull));
            Plan::new(Launch::Waiting, walls, shot.into_iter().chain(ticks(WHOLE_FLIGHT as i32)).collect())
        }
        _ => {
            let (lead, down) = (dice.within(1..=4), dice.among(&[-1, 0, 1, 2, 15, 15, SIDE, SIDE + 1]));
            let spot = point(target.x + dice.within(-2..=SIDE + 2), target.y + down);
            let events = ticks(lead + dice.among(&[1, 2, 5, 40])).collect();
            Plan::new(bound_for(dice, spot, lead), walls, events)
        }
    }
}

/// A pull that sends the duck through the block, if one of a few does.
fn aim(dice: &mut Dice, target: Block) -> Pixel {
    let hits = |pull: &Pixel| {
        let start = Launch::Flying(fling_duck(slingshot_position(*pull)));
        let flight = std::iter::successors(Some(start), |&launch| Some(step_launch(launch)));
        flight.take(WHOLE_FLIGHT).any(|launch| target.touches(launch.centre()))
    };
    let found = (0..40).map(|_| mouse_point(dice)).find(hits);
    found.unwrap_or_else(|| mouse_point(dice))
}

/// The mouse on the rest point, or a tick that ends exactly on an edge.
fn knife_edge(dice: &mut Dice) -> Plan {
    let (pace, lead) = (dice.within(1..=11), dice.within(1..=3));
    let speed = f64::from(pace) * f64::from(TICKS_A_SECOND);
    let level = |edge: i32, y| Duck { at: point(edge - pace * lead, y), dx: speed, dy: 0.0 };
    let (duck, walls) = match dice.within(0..=3) {
        0 => {
            let rest = Pixel { x: REST.x as i32, y: REST.y as i32 };
            let shot = [Mouse::ButtonDown, Mouse::ButtonUp].map(|mouse| Event::Mouse(mouse, rest));
            return Plan::new(Launch::Waiting, Vec::new(), shot.into_iter().chain(ticks(lead)).collect());
        }
        1 => (level(WIDTH, dice.within(50..=500)), Vec::new()),
        2 => (Duck { at: point(dice.within(50..=750), HEIGHT - pace), dx: 0.0, dy: speed }, Vec::new()),
        _ => {
            let top = Block { x: dice.within(300..=700), y: HEIGHT - SIDE, colour: dice.colour() };
            (level(top.x, top.y + 10), vec![Wall { count: 1, top }])
        }
    };
    Plan::new(Launch::Flying(duck), walls, ticks(lead + 1).collect())
}
