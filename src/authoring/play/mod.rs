//! Playing any game in the terminal. This is the only clock and keyboard that a game meets.

mod screen;
mod view;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;
use screen::Screen;
use view::View;

use crate::engine::AnyGame;
use crate::engine::arcade::{DynLiveGame, Input, Key, MouseAction};

const FRAME: Duration = Duration::from_millis(16);
/// After a longer gap, such as a suspended laptop, the game goes on from where it was.
const MOST_ELAPSED: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExitReason {
    Quit,
    Interrupted,
}

/// Plays until the user leaves. The terminal is restored however this ends.
pub fn play(
    game: &AnyGame,
    live_game: &mut dyn DynLiveGame,
    colour: bool,
    interrupted: &AtomicBool,
) -> io::Result<ExitReason> {
    let mut screen = Screen::enter()?;
    let mut view = View { keys: game.keys, colour, paused: false };
    let mut last_frame = Instant::now();
    while !interrupted.load(Ordering::Relaxed) {
        // Without a corner, the terminal is too small and the game waits.
        let mut corner = None;
        screen.terminal.draw(|frame| corner = view.draw(&live_game.draw(), frame))?;
        let event = if event::poll(FRAME)? { Some(event::read()?) } else { None };
        let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed().min(MOST_ELAPSED);
        let input = match event {
            Some(Event::Key(KeyEvent {
                code,
                modifiers,
                kind: KeyEventKind::Press | KeyEventKind::Repeat,
                ..
            })) => match code {
                KeyCode::Char('c') if modifiers.contains(KeyModifiers::CONTROL) => {
                    return Ok(ExitReason::Interrupted);
                }
                KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Ok(ExitReason::Quit),
                KeyCode::Char('p' | 'P') => {
                    view.paused = !view.paused;
                    None
                }
                _ if modifiers.contains(KeyModifiers::CONTROL) => None,
                code => key(code).map(Input::Key),
            },
            Some(Event::Mouse(event)) => corner.and_then(|corner| mouse(event, corner)),
            _ => None,
        };
        if corner.is_some() && !view.paused {
            input.into_iter().chain([Input::Elapsed(elapsed)]).for_each(|input| live_game.feed(input));
        }
    }
    Ok(ExitReason::Interrupted)
}

fn key(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Enter => Key::Enter,
        KeyCode::Char(character) => Key::Char(character.to_ascii_lowercase()),
        _ => return None,
    })
}

fn mouse(event: MouseEvent, corner: Position) -> Option<Input> {
    let action = match event.kind {
        MouseEventKind::Down(_) => MouseAction::Press,
        MouseEventKind::Drag(_) => MouseAction::Drag,
        MouseEventKind::Up(_) => MouseAction::Release,
        _ => return None,
    };
    let (column, row) =
        (i32::from(event.column) - i32::from(corner.x), i32::from(event.row) - i32::from(corner.y));
    Some(Input::Mouse { action, column, row })
}
