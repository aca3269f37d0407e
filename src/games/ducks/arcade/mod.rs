//! Ducks as an arcade game: clear the scene in as few shots as you can.

mod draw;
mod level;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::launch::{Launch, Mouse, Pixel, Point, REST, TICKS_A_SECOND, slingshot_position};
use super::rules::{Event, State};
use super::{Ducks, script};
use crate::engine::arcade::{Arcade, Input, Key, MouseAction, Ticker};
use crate::engine::{Canvas, Source};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_A_SECOND as u64);
const FIRST_AIM: Pixel = Pixel { x: 140, y: 440 };
/// How many pixels a key moves the duck in the slingshot.
const NUDGE: i32 = 6;
const BURST: Duration = Duration::from_millis(450);

#[derive(Default)]
pub struct View {
    clock: Ticker,
    /// Where the player last pulled to. It is kept from one shot to the next.
    aim: Option<Pixel>,
    shots: usize,
    /// How many blocks were smashed by the latest shot, and by the best.
    latest: usize,
    best: usize,
    /// Where the latest shot has been.
    wake: Vec<Point>,
    /// Where blocks were smashed, and how long each still shows.
    bursts: Vec<(Point, Duration)>,
}

impl View {
    /// The mouse point that the keys stand for.
    fn aim(&self, launch: Launch) -> Pixel {
        match (self.aim, launch) {
            (Some(aim), _) => aim,
            (None, Launch::Dragging(at)) => nearest_pixel(at),
            (None, _) => FIRST_AIM,
        }
    }

    /// Moves the aim within the slingshot's reach. While the duck flies, that is for the next shot.
    fn nudge(&mut self, launch: Launch, right: i32, down: i32) -> Vec<Event> {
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

    fn fling(&self, launch: Launch) -> Vec<Event> {
        let mice: &[Mouse] = match launch {
            Launch::Waiting => &[Mouse::ButtonDown, Mouse::ButtonUp],
            Launch::Dragging(_) => &[Mouse::ButtonUp],
            Launch::Flying(_) => &[],
        };
        mice.iter().map(|&mouse| Event::Mouse(mouse, self.aim(launch))).collect()
    }

    /// A tick changes nothing in a scene at rest, so none is recorded there.
    fn pass_time(&mut self, state: &State, time: Duration) -> Vec<Event> {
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

impl Arcade for Ducks {
    type View = View;

    const KEYS: &'static [(&'static str, &'static str)] =
        &[("mouse", "drag and let go"), ("←↑↓→", "pull"), ("space", "fling")];

    fn level(seed: u64) -> Source {
        let mut text = String::new();
        script::write_setup(&level::town(seed), &mut text);
        Source::new(text)
    }

    fn respond(view: &mut View, state: &State, input: Input) -> Vec<Event> {
        match input {
            Input::Key(Key::Left | Key::Char('a')) => view.nudge(state.launch, -NUDGE, 0),
            Input::Key(Key::Right | Key::Char('d')) => view.nudge(state.launch, NUDGE, 0),
            Input::Key(Key::Up | Key::Char('w')) => view.nudge(state.launch, 0, -NUDGE),
            Input::Key(Key::Down | Key::Char('s')) => view.nudge(state.launch, 0, NUDGE),
            Input::Key(Key::Enter | Key::Char(' ')) => view.fling(state.launch),
            Input::Key(Key::Char(_)) => Vec::new(),
            Input::Mouse { action, column, row } => {
                let at = draw::pixel_under(column, row);
                view.aim = Some(at);
                let mouse = match (action, state.launch) {
                    (_, Launch::Flying(_)) | (MouseAction::Release, Launch::Waiting) => return Vec::new(),
                    // A button that has been held since the last flight picks the duck up too.
                    (_, Launch::Waiting) => Mouse::ButtonDown,
                    (MouseAction::Press | MouseAction::Drag, Launch::Dragging(_)) => Mouse::Drag,
                    (MouseAction::Release, Launch::Dragging(_)) => Mouse::ButtonUp,
                };
                vec![Event::Mouse(mouse, at)]
            }
            Input::Elapsed(time) => view.pass_time(state, time),
        }
    }

    fn notice(view: &mut View, before: &State, _: &Event, after: &State) {
        let Launch::Flying(duck) = after.launch else { return };
        // Shots at an empty scene do not spoil the score.
        if matches!(before.launch, Launch::Dragging(_)) {
            view.shots += usize::from(!before.blocks.is_empty());
            view.latest = 0;
            view.wake.clear();
        }
        view.wake.push(duck.at);
        let smashed = before.blocks.len() - after.blocks.len();
        view.latest += smashed;
        view.best = view.best.max(view.latest);
        view.bursts.extend((smashed > 0).then_some((duck.at, BURST)));
    }

    fn draw(view: &View, state: &State) -> Canvas {
        draw::canvas(view, state)
    }

    fn write_script(events: &[Event], out: &mut String) {
        script::write_events(events, out);
    }
}
