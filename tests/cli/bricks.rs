//! What the tests of Tetris and Tetra share.

use crate::support::{Run, TestDir, repo};
use crate::terminal::inside_border;

/// Each frame of a transcript: the rows of its board, and the lines under it joined by commas.
pub fn frames(transcript: &str) -> Vec<(Vec<String>, String)> {
    let lines: Vec<String> = transcript.lines().map(String::from).collect();
    let parts: Vec<&[String]> =
        lines.chunk_by(|one, other| one.contains(' ') == other.contains(' ')).collect();
    parts.chunks(2).map(|frame| (frame[0].to_vec(), frame[1].join(", "))).collect()
}

/// Asserts a frame of a shipped case: each row that is not empty as `NUMBER:CELLS`, `|`, and its other lines.
/// A step that the case does not reach means its last.
#[track_caller]
pub fn assert_frame(case: &str, step: usize, expected: &str) {
    let frames =
        frames(&TestDir::new().run(&format!("replay '{}'", repo(&format!("cases/{case}")))).exits(0).stdout);
    let (board, notes) = &frames[step.min(frames.len() - 1)];
    let rows = board.iter().enumerate().filter(|(_, row)| row.contains(|cell| cell != '.'));
    let rows: String = rows.map(|(number, row)| format!("{number}:{row} ")).collect();
    assert_eq!(format!("{rows}| {notes}"), expected, "{case}");
}

/// Asserts that the well on this screen, at this many columns to a cell, shows this board.
#[track_caller]
pub fn assert_on_screen(screen: &[String], columns: usize, board: &[String]) {
    let drawn = |cell: &[char]| match cell[0] {
        '█' => '@',
        '[' => 'x',
        _ => '.',
    };
    let printed = |cell| match cell {
        'A'..='Z' => '@',
        'a'..='z' => 'x',
        _ => '.',
    };
    let well: Vec<String> =
        inside_border(screen).iter().map(|row| row.chunks(columns).map(drawn).collect()).collect();
    let board: Vec<String> = board.iter().map(|row| row.chars().map(printed).collect()).collect();
    assert_eq!(well, board);
}

/// Replays a script with these arguments.
pub fn replay(arguments: &str, script: &str) -> Run {
    TestDir::new().write("script.txt", script).run(&format!("replay --game {arguments} script.txt"))
}

/// Asserts that a script reads the same however an editor has saved it.
#[track_caller]
pub fn assert_untidy_scripts_read_alike(arguments: &str, script: &str) {
    let clean = replay(arguments, script);
    for untidy in [
        script.replace('\n', "\r\n"),
        format!("\u{feff}{script}"),
        script.replace(' ', "\t"),
        script.replace('\n', "  \n\n \t"),
        script.replace('\n', " # why\n# and more\n"),
        script.trim_end().into(),
    ] {
        assert_eq!(replay(arguments, &untidy).exits(0).stdout, clean.exits(0).stdout, "{untidy:?}");
    }
}

/// Marks a program that prints the right transcript of a script as `edit` leaves it.
pub fn explained(keys: &str, script: &str, edit: impl Fn(String) -> String) -> Run {
    let dir = TestDir::with_suite(&format!("format: 1\nfiles: [actual]\nrun: cat actual\n{keys}"), &[]);
    dir.write("suite/one/input.txt", script).run("bless suite").exits(0);
    let run = dir.write("work/actual", edit(dir.read("suite/one/expected.txt"))).expect("wrong-output");
    run.fits_80_columns();
    run
}
