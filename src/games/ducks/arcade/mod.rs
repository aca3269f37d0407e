//! Ducks as an arcade game: clear the scene in as few shots as you can.

mod draw;
mod level;
#[cfg(test)]
mod tests;
mod view;

use super::launch::{Launch, Mouse};
use super::rules::{Ducks, Event, State};
use super::script;
use crate::engine::arcade::{Arcade, Input, Key, MouseAction};
use crate::engine::{Canvas, Source};
use view::{BURST, View};

/// How many pixels a key moves the duck in the slingshot.
const NUDGE: i32 = 6;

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
