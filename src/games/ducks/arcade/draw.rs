//! The scene and the score on the terminal's grid, and the way back from the grid to the scene.

use std::iter::successors;

use super::view::{BURST, View};
use crate::base::text::pluralize;
use crate::engine::{Canvas, Ink};
use crate::games::ducks::launch::{
    Launch, Pixel, Point, REACH, REST, WIDTH, fling_duck, slingshot_position, step_launch,
};
use crate::games::ducks::picture::{ROWS, cell};
use crate::games::ducks::rules::{SIDE, State};
use crate::games::ducks::script::LIMIT;

/// A character is a block high and half a block wide, which keeps the scene's shape.
const CHARACTER: i32 = SIDE / 2;
const COLUMNS: usize = (WIDTH / CHARACTER + 1) as usize;
const PANEL: usize = COLUMNS + 4;
/// The aiming trail stops short of the far buildings, to leave something to judge.
const TRAIL_TICKS: usize = 42;

const WOOD: Ink = Ink::of(130).bold();
const DUCK: Ink = Ink::of(226).bold();
const GOOD: Ink = Ink::of(82).bold();

/// The middle of the character at this place on the canvas, kept to what a script can hold.
pub fn pixel_under(column: i32, row: i32) -> Pixel {
    let middle =
        |place: i32, size: i32| ((place.clamp(-LIMIT, LIMIT) - 1) * size + size / 2).clamp(-LIMIT, LIMIT);
    Pixel { x: middle(column, CHARACTER), y: middle(row, SIDE) }
}

pub fn canvas(view: &View, state: &State) -> Canvas {
    let mut canvas = Canvas::new(PANEL + 21, ROWS + 2);
    canvas.border(0, 0, COLUMNS, ROWS, Ink::of(39));
    canvas.put(1, ROWS + 1, &"▀".repeat(COLUMNS), Ink::of(34));
    let mut scene = Scene(canvas);
    view.wake.iter().step_by(3).for_each(|&at| scene.put(at, 0, ".", Ink::of(240)));
    scene.slingshot(view, state.launch);
    scene.blocks(state);
    for &(at, left) in &view.bursts {
        let (text, ink) = if left > BURST / 2 { ("***", Ink::of(231).bold()) } else { ("' '", Ink::of(208)) };
        scene.put(at, -1, text, ink);
    }
    scene.duck(view, state.launch);
    let Scene(mut canvas) = scene;
    panel(&mut canvas, view, state);
    canvas
}

/// A canvas that is drawn on in the scene's pixels.
struct Scene(Canvas);

impl Scene {
    /// Writes `text` from `shift` characters right of a point, as far as it is in the scene.
    fn put(&mut self, at: Point, shift: i32, text: &str, ink: Ink) {
        for (place, character) in (shift..).zip(text.chars()) {
            if let Some((column, row)) =
                cell(Point { x: at.x + f64::from(place * CHARACTER), ..at }, CHARACTER)
            {
                self.0.put(1 + column, 1 + row, character.encode_utf8(&mut [0; 4]), ink);
            }
        }
    }

    /// The post, and the trail that the next shot would take.
    fn slingshot(&mut self, view: &View, launch: Launch) {
        let (from, ink) = match launch {
            Launch::Dragging(at) => (at, Ink::of(51).bold()),
            _ => (slingshot_position(view.aim(launch)), Ink::of(31)),
        };
        let flight = successors(Some(Launch::Flying(fling_duck(from))), |&launch| Some(step_launch(launch)));
        for launch in flight.take(TRAIL_TICKS).take_while(|&launch| launch != Launch::Waiting).step_by(3) {
            self.put(launch.centre(), 0, "•", ink);
        }
        let below = |rows: usize| Point { y: REST.y + f64::from(SIDE) * rows as f64, ..REST };
        self.put(REST, -1, "\\ /", WOOD);
        self.put(below(1), 0, "Y", WOOD);
        (2..ROWS).for_each(|rows| self.put(below(rows), 0, "║", WOOD));
    }

    fn blocks(&mut self, state: &State) {
        for block in &state.blocks {
            let left_half = Point { x: (block.x + CHARACTER / 2).into(), y: (block.y + SIDE / 2).into() };
            let text = if block.falls(&state.blocks) { "↓↓" } else { "[]" };
            self.put(left_half, 0, text, Ink::of(16).on(block.colour.shade));
        }
    }

    fn duck(&mut self, view: &View, launch: Launch) {
        let at = launch.centre();
        match launch {
            Launch::Flying(_) if at.y < 0.0 => self.put(Point { y: 0.0, ..at }, 0, "^", DUCK),
            Launch::Flying(duck) => {
                let wing = if view.wake.len() % 8 < 4 { "\\" } else { "/" };
                let text = if duck.dx < 0.0 { format!("<@{wing}") } else { format!("{wing}@>") };
                self.put(at, -1, &text, DUCK);
            }
            _ => self.put(at, -1, "(@>", DUCK),
        }
    }
}

fn panel(canvas: &mut Canvas, view: &View, state: &State) {
    let status = match state.launch {
        _ if state.blocks.is_empty() => (format!("Cleared in {}!", pluralize(view.shots, "shot")), GOOD),
        Launch::Flying(_) => ("Quack!".into(), DUCK),
        Launch::Dragging(_) => ("Let go to fling".into(), Ink::of(51)),
        Launch::Waiting if state.has_falling_blocks() => ("Timber!".into(), Ink::of(208).bold()),
        Launch::Waiting => ("Pull the duck back".into(), Ink::PLAIN),
    };
    let pulled = slingshot_position(view.aim(state.launch));
    let (right, down) = (pulled.x - REST.x, pulled.y - REST.y);
    let power = (10.0 * (right * right + down * down).sqrt() / REACH).round() as usize;
    let lines = [
        (1, ("MILDLY ANNOYED DUCKS".into(), DUCK)),
        (3, (format!("Shots {}", view.shots), Ink::PLAIN)),
        (4, (format!("Blocks left {}", state.blocks.len()), Ink::PLAIN)),
        (6, (format!("This shot {}", view.latest), Ink::PLAIN)),
        (7, (format!("Best shot {}", view.best), Ink::PLAIN)),
        (9, (format!("Power {:░<10}", "█".repeat(power)), Ink::of(51))),
        (11, status),
        (17, ("Smash every block in".into(), Ink::FAINT)),
        (18, ("the fewest shots.".into(), Ink::FAINT)),
        (19, ("Take out the feet,".into(), Ink::FAINT)),
        (20, ("and the rest falls.".into(), Ink::FAINT)),
    ];
    lines.iter().for_each(|(row, (text, ink))| canvas.put(PANEL, *row, text, *ink));
}
