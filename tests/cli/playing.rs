//! `play` and `--record`, on a real pseudo-terminal. Each other game's own module plays that game.

use rustix::process::Signal;

use crate::support::TestDir;
use crate::terminal::{DOWN, LEFT, RIGHT, Terminal, inside_border};

#[test]
fn a_recorded_game_of_freefall_replays_to_what_was_on_screen() {
    let dir = TestDir::with_suite("format: 1\ngame: freefall\n", &[]);
    let mut terminal = Terminal::play(&dir, &["freefall", "--seed", "3", "--record", "suite/played/one"]);
    // The stones fall with no key pressed.
    terminal
        .wait_for("Rows to come 3")
        .send(&[" ", LEFT, LEFT, " ", DOWN, RIGHT, " ", "4"].concat())
        .wait_for("Storm used");
    let field = inside_border(&terminal.pause_and_quit());
    assert!(terminal.is_restored());

    let digit = |square: &[char]| match square {
        ['[', '#', ']'] => '1',
        ['<', 'M', '>'] => '2',
        ['(', radius, ')'] => *radius,
        _ => '0',
    };
    let mut board: String = field[..15]
        .iter()
        .map(|row| row.chunks(3).flat_map(|square| [digit(square), ' ']).chain(['\n']).collect::<String>())
        .collect();
    board += &format!("{}P\n", "  ".repeat(field[15].iter().position(|&found| found == '^').unwrap() / 3));
    let replayed = dir.run("replay suite/played/one").stdout;
    assert!(replayed.ends_with(&board) && board.contains('1'), "{board}");
    assert_eq!(replayed, dir.read("suite/played/one/expected.txt"));
    assert_eq!(dir.read("suite/played/one/case.yaml"), "game: freefall\nseed: 3\n");
    dir.run("check suite").exits(0);
}

#[test]
fn a_recording_never_overwrites_and_replays_outside_any_suite() {
    let dir = TestDir::new();
    dir.write("level.txt", "1  14 7 1 1");
    Terminal::play(&dir, &["freefall", "--level", "level.txt", "--record", "mine"])
        .send(DOWN)
        .wait_for("Game Lost!")
        .pause_and_quit();
    dir.run("replay mine").exits(0).says("Game Lost!");
    let before = dir.snapshot("");
    let mut again = Terminal::start(&dir.command(&["play", "freefall", "--record", "mine"]), 80, 24);
    assert_eq!(again.wait_for("already exists").exit_code(), 2);
    assert_eq!(dir.snapshot(""), before);
}

#[test]
fn a_signal_or_ctrl_c_restores_the_terminal_and_keeps_the_recording() {
    for signal in [None, Some(Signal::INT), Some(Signal::TERM), Some(Signal::HUP), Some(Signal::QUIT)] {
        let dir = TestDir::new();
        let mut terminal = Terminal::play(&dir, &["freefall", "--record", "mine"]);
        assert!(!terminal.send("1").wait_for("Storm used").is_restored());
        match signal {
            Some(signal) => terminal.signal(signal),
            None => terminal.send("\x03"),
        };
        assert_eq!((terminal.exit_code(), terminal.is_restored()), (130, true), "{signal:?}");
        assert!(dir.read("mine/input.txt").contains("\n5 1\n"));
    }
}

#[test]
fn a_terminal_that_is_too_small_gets_a_message_until_it_grows() {
    let dir = TestDir::new();
    let mut terminal = Terminal::start(&dir.command(&["play", "freefall"]), 40, 10);
    terminal.wait_for("too small").resize(1, 1).resize(80, 24).wait_for("FREEFALL").pause_and_quit();
}

#[test]
fn the_game_is_in_colour_unless_that_is_turned_off() {
    let dir = TestDir::new();
    for (flag, coloured) in [("--color=auto", true), ("--color=never", false)] {
        assert_eq!(Terminal::play(&dir, &["freefall", flag]).all_output().contains("38;5;"), coloured);
    }
}

#[test]
fn playing_without_a_terminal_is_refused() {
    let dir = TestDir::new();
    dir.run("play freefall --record mine").exits(2).says("needs a terminal");
    assert_eq!(dir.path("").read_dir().unwrap().count(), 0);
}
