//! What the arcade remembers beside the game: the aim, the score and the effects.

use std::time::Duration;

use crate::engine::arcade::Ticker;
use crate::games::ducks::launch::{Launch, Mouse, Pixel, Point, REST, TICKS_A_SECOND, slingshot_position};
use crate::games::ducks::rules::{Event, State};

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_A_SECOND as u64);

const FIRST_AIM: Pixel = Pixel { x: 140, y: 440 };

pub const BURST: Duration = Duration::from_millis(450);

#[derive(Default)]
pub struct View {
    clock: Ticker,
    /// Where the player last pulled to. It is kept from one shot to the next.
    pub aim: Option<Pixel>,
    pub shots: usize,
    /// How many blocks were smashed by the latest shot, and by the best.
    pub latest: usize,
    pub best: usize,
    /// Where the latest shot has been.
    pub wake: Vec<Point>,
    /// Where blocks were smashed, and how long each still shows.
    pub bursts: Vec<(Point, Duration)>,
}

impl View {
    /// The mouse point that the keys stand for.
    pub fn aim(&self, launch: Launch) -> Pixel {
        match (self.aim, launch) {
            (Some(aim), _) => aim,
            (None, Launch::Dragging(at)) => nearest_pixel(at),
            (None, _) => FIRST_AIM,
        }
    }

    /// Moves the aim within the slingshot's reach. While the duck flies, that is for the next shot.
    pub fn nudge(&mut self, launch: Launch, right: i32, down: i32) -> Vec<Event> {
        let pulled_in = |mouse| nearest_pixel(slingshot_position(mouse));
        let step = |from: Pixel| pulled_in(Pixel { x: from.x + right, y: from.y + down });
        let mut aim = step(pulled_in(self.aim(launch)));
        // A student's slingshot may divide by zero there, so a recording should not hold it.
        if aim == nearest_pixel(REST) {
            aim = step(aim);
        }
        self.aim = Some(aim);
        match launch {
            Launch::Waiting => vec![Event::Mouse(Mouse::ButtonDown, aim)],
            Launch::Dragging(_) => vec![Event::Mouse(Mouse::Drag, aim)],
            Launch::Flying(_) => Vec::new(),
        }
    }

    pub fn fling(&self, launch: Launch) -> Vec<Event> {
        let mice: &[Mouse] = match launch {
            Launch::Waiting => &[Mouse::ButtonDown, Mouse::ButtonUp],
            Launch::Dragging(_) => &[Mouse::ButtonUp],
            Launch::Flying(_) => &[],
        };
        mice.iter().map(|&mouse| Event::Mouse(mouse, self.aim(launch))).collect()
    }

    /// A tick changes nothing in a scene at rest, so none is recorded there.
    pub fn pass_time(&mut self, state: &State, time: Duration) -> Vec<Event> {
        self.bursts.retain_mut(|(_, left)| {
            *left = left.saturating_sub(time);
            !left.is_zero()
        });
        let ticks = self.clock.ticks(time, TICK);
        let is_moving = matches!(state.launch, Launch::Flying(_)) || state.has_falling_blocks();
        vec![Event::Tick; if is_moving { ticks } else { 0 }]
    }
}

fn nearest_pixel(at: Point) -> Pixel {
    Pixel { x: at.x.round() as i32, y: at.y.round() as i32 }
}
