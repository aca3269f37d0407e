//! The script of Ducks: `wall` and `duck` lines, and then one event to a line.

use std::fmt::{self, Write};
use std::ops::RangeInclusive;

use super::colour::Colour;
use super::launch::{Duck, Launch, Mouse, Pixel, Point};
use super::rules::{Block, Drawing, Ducks, Event, GROUND, SIDE, Setup, USUAL_WALL, Wall};
use crate::base::text::unknown;
use crate::engine::lines::write_with_repeats;
use crate::engine::{Line, Script, ScriptError};

pub const MAX_BLOCKS: usize = 200;
/// No coordinate or velocity in a script is further than this from 0.
pub const LIMIT: i32 = 2000;
const WHOLE: RangeInclusive<i32> = -LIMIT..=LIMIT;
/// NaN is in no range, so this refuses it along with the infinities.
const DECIMAL: RangeInclusive<f64> = -LIMIT as f64..=LIMIT as f64;

const COMMANDS: [&str; 7] = ["wall", "duck", "tick", "drop", "remove", "draw-blocks", "draw-game"];
pub const MICE: [Mouse; 6] =
    [Mouse::ButtonDown, Mouse::Drag, Mouse::ButtonUp, Mouse::Move, Mouse::Enter, Mouse::Leave];

/// The string by which `big-bang` names the event.
pub fn mouse_name(mouse: Mouse) -> &'static str {
    match mouse {
        Mouse::ButtonDown => "button-down",
        Mouse::Drag => "drag",
        Mouse::ButtonUp => "button-up",
        Mouse::Move => "move",
        Mouse::Enter => "enter",
        Mouse::Leave => "leave",
    }
}

pub fn read(text: &str) -> Result<Script<Ducks>, ScriptError> {
    let (mut launch, mut walls, mut events) = (None, Vec::new(), Vec::new());
    let mut blocks = 0;
    for mut line in Line::all(text) {
        match line.command() {
            command @ ("wall" | "duck") if !events.is_empty() => {
                return Err(line.error(format!("a `{command}` line must come before the first event")));
            }
            "duck" if launch.is_some() => return Err(line.error("there is already a `duck` line")),
            "duck" => {
                launch = Some(read_launch(&mut line)?);
                line.end()?;
            }
            "wall" => {
                let wall = read_wall(&mut line)?;
                blocks += wall.count;
                if blocks > MAX_BLOCKS {
                    return Err(line.error(format!("a script may have {MAX_BLOCKS} blocks at most")));
                }
                walls.push(wall);
                line.end()?;
            }
            _ => match read_event(&mut line)? {
                event if takes_a_count(event) => line.repeat(event, &mut events)?,
                event => line.once(event, &mut events)?,
            },
        }
    }
    if walls.is_empty() {
        walls.push(USUAL_WALL);
    }
    Ok(Script::new(Setup { launch: launch.unwrap_or(Launch::Waiting), walls }, events))
}

/// After coordinates, a count would look like one more of them.
fn takes_a_count(event: Event) -> bool {
    matches!(event, Event::Tick | Event::Drop)
}

fn read_launch(line: &mut Line) -> Result<Launch, ScriptError> {
    match line.word() {
        Some("waiting") => Ok(Launch::Waiting),
        Some("dragging") => read_point(line).map(Launch::Dragging),
        Some("flying") => Ok(Launch::Flying(Duck {
            at: read_point(line)?,
            dx: line.number("dx", DECIMAL)?,
            dy: line.number("dy", DECIMAL)?,
        })),
        Some(other) => Err(line.error(unknown("launch", other, ["waiting", "dragging", "flying"]))),
        None => Err(line.error("expected `waiting`, `dragging` or `flying`, found the end of the line")),
    }
}

/// Blocks start on whole pixels and not under the ground, so a falling one lands exactly.
fn read_wall(line: &mut Line) -> Result<Wall, ScriptError> {
    let count = line.number("how many blocks", 0..=MAX_BLOCKS)?;
    let Pixel { x, y } = read_pixel(line)?;
    let colour = read_colour(line)?;
    let colour = colour.ok_or_else(|| line.error("expected a colour, found the end of the line"))?;
    let bottom = y + SIDE * count as i32;
    if bottom > GROUND {
        return Err(line.error(format!("this wall reaches down to {bottom}, but the ground is at {GROUND}")));
    }
    Ok(Wall { count, top: Block { x, y, colour } })
}

fn read_event(line: &mut Line) -> Result<Event, ScriptError> {
    Ok(match line.command() {
        "tick" => Event::Tick,
        "drop" => Event::Drop,
        "remove" => Event::Remove(read_point(line)?),
        "draw-blocks" => Event::Draw(Drawing::BlocksOn(read_colour(line)?.unwrap_or(Colour::WHITE))),
        "draw-game" => Event::Draw(Drawing::Game),
        other => match MICE.into_iter().find(|&mouse| mouse_name(mouse) == other) {
            Some(mouse) => Event::Mouse(mouse, read_pixel(line)?),
            None => return Err(line.unknown_command(COMMANDS.into_iter().chain(MICE.map(mouse_name)))),
        },
    })
}

fn read_point(line: &mut Line) -> Result<Point, ScriptError> {
    Ok(Point { x: line.number("x", DECIMAL)?, y: line.number("y", DECIMAL)? })
}

fn read_pixel(line: &mut Line) -> Result<Pixel, ScriptError> {
    Ok(Pixel { x: line.number("x in whole pixels", WHOLE)?, y: line.number("y in whole pixels", WHOLE)? })
}

/// `None` at the end of the line.
fn read_colour(line: &mut Line) -> Result<Option<Colour>, ScriptError> {
    let Some(name) = line.word() else { return Ok(None) };
    let known = Colour::ALL.map(|colour| colour.name);
    Colour::named(name).map(Some).ok_or_else(|| line.error(unknown("colour", name, known)))
}

/// A launch's line, in a script or a transcript. A precision applies to each of its numbers.
impl fmt::Display for Launch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (name, numbers): (_, &[f64]) = match *self {
            Self::Waiting => ("waiting", &[]),
            Self::Dragging(at) => ("dragging", &[at.x, at.y]),
            Self::Flying(Duck { at, dx, dy }) => ("flying", &[at.x, at.y, dx, dy]),
        };
        write!(out, "duck {name}")?;
        numbers.iter().try_for_each(|number| out.write_char(' ').and_then(|()| number.fmt(out)))
    }
}

/// A wall's line, in a script or a transcript.
impl fmt::Display for Wall {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "wall {} {} {} {}", self.count, self.top.x, self.top.y, self.top.colour.name)
    }
}

/// The defaults are written out, so that a program need not know them.
pub fn write_setup(setup: &Setup, out: &mut String) {
    // Writing to a String cannot fail.
    let _ = writeln!(out, "{}", setup.launch);
    setup.walls.iter().for_each(|wall| _ = writeln!(out, "{wall}"));
}

pub fn event_line(event: Event) -> String {
    match event {
        Event::Remove(Point { x, y }) => format!("remove {x} {y}"),
        Event::Draw(Drawing::BlocksOn(colour)) => format!("draw-blocks {}", colour.name),
        Event::Draw(Drawing::Game) => "draw-game".into(),
        Event::Mouse(mouse, Pixel { x, y }) => format!("{} {x} {y}", mouse_name(mouse)),
        Event::Drop => "drop".into(),
        Event::Tick => "tick".into(),
    }
}

/// Writes events as a person would, with repeat counts.
pub fn write_events(events: &[Event], out: &mut String) {
    for run in events.chunk_by(|one, other| one == other && takes_a_count(*one)) {
        write_with_repeats(run.iter().copied().map(event_line), out);
    }
}
