//! Taking the terminal over, and always giving it back.

use std::io::{self, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::Show;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::execute;
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

static TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Screen {
    /// Never dropped: its own clean-up panics if the terminal has gone, and [`restore`] does the same work.
    pub terminal: ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>,
}

impl Screen {
    pub fn enter() -> io::Result<Self> {
        let screen =
            Self { terminal: ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?) };
        // A panic's message must go to the ordinary screen, or it vanishes with this one.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        TAKEN.store(true, Ordering::SeqCst);
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
        let _ = disable_raw_mode();
    }
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::io::Read;
    use std::process::Command;

    use rustix::fs::{Mode, OFlags, open};
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

    /// It runs itself again on a terminal, and there panics.
    #[test]
    fn a_panic_restores_the_terminal_before_its_message() {
        const INSIDE: &str = "PLAYMARK_TEST_PANIC";
        if std::env::var_os(INSIDE).is_some() {
            let _screen = super::Screen::enter().unwrap();
            panic!("on purpose");
        }
        let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&ours).and_then(|()| unlockpt(&ours)).unwrap();
        tcsetwinsize(&ours, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        let name = ptsname(&ours, Vec::new()).unwrap();
        let theirs = || open(&name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap();
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.args(["a_panic_restores", "--nocapture"]).env(INSIDE, "1").env("RUST_BACKTRACE", "0");
        assert!(!again.stdin(theirs()).stdout(theirs()).stderr(theirs()).status().unwrap().success());
        assert!(tcgetattr(theirs()).unwrap().local_modes.contains(LocalModes::ECHO | LocalModes::ICANON));
        drop(again);

        let mut shown = String::new();
        // A terminal ends with an error rather than an end of file.
        let _ = File::from(ours).read_to_string(&mut shown);
        let order = ["\x1b[?1049h", "\x1b[?1049l", "on purpose"].map(|text| shown.find(text).expect(&shown));
        assert!(order.is_sorted(), "{shown:?}");
    }
}
