//! Treasure: playing it, reading its files, and explaining its failures.

mod any_snake;
mod by_hand;
mod fairness;
mod refereeing;
mod rubric;

use std::fs;

use crate::support::{TestDir, find, repo};
use crate::terminal::{DOWN, LEFT, RIGHT, Terminal, inside_border};

const SUITE: &str = "format: 1\ngame: treasure\njudge: transcript\n";
/// The snake is walled off from the player, the lantern and the treasure.
const MAP: &str = "3 8\n3\n3 2 0 0 5 1 0 0\n0 0 0 0 0 1 4 0\n0 0 0 0 0 1 0 0\n";

fn shipped(path: &str) -> String {
    fs::read_to_string(repo(&format!("cases/treasure/{path}"))).unwrap()
}

/// Each board of a transcript, without its border.
fn boards(transcript: &str) -> Vec<Vec<String>> {
    let lines: Vec<&str> = transcript.lines().collect();
    let inside = |row: &&str| row[1..row.len() - 1].to_owned();
    let between_edges = lines.split(|line| line.starts_with("**"));
    between_edges.skip(1).step_by(2).map(|rows| rows.iter().map(inside).collect()).collect()
}

/// The board on the screen, in the transcript's characters.
fn board_on_screen(rows: &[String], dark: bool) -> Vec<String> {
    let glyph = |cell: &[char]| match cell[0] {
        '█' => 'O',
        'x' if dark => '.',
        'x' => ' ',
        other => other,
    };
    inside_border(rows).iter().map(|row| row.chunks(2).map(glyph).collect()).collect()
}

#[test]
fn a_recorded_game_on_the_built_in_level_replays_to_what_was_on_screen() {
    for (dark, mode) in [(false, "--set dark=true"), (true, "DARK mode: you see 3 far")] {
        let (dir, option) = (TestDir::with_suite(SUITE, &[]), format!("dark={dark}"));
        let arguments = ["treasure", "--seed", "3", "--set", &option, "--record", "suite/played/one"];
        let mut terminal = Terminal::play(&dir, &arguments);
        terminal.wait_for(mode).send(LEFT).wait_for("The way is blocked.");
        terminal.send(&["ws", DOWN, "wz", RIGHT, "du"].concat()).wait_for("Undos 1");
        let screen = board_on_screen(&terminal.pause_and_quit(), dark);
        assert!(terminal.is_restored());

        let replayed = dir.run("replay suite/played/one").stdout;
        assert_eq!(boards(&replayed).last(), Some(&screen));
        assert_ne!(boards(&replayed)[0], screen);
        assert_eq!(screen.concat().contains('$'), !dark);
        assert_eq!(dir.read("suite/played/one/input.txt"), "a\nw\ns 2\nw\nd 2\nu\n");
        assert_eq!(replayed, dir.read("suite/played/one/expected.txt"));
        dir.run("check suite").exits(0);
    }
}

#[test]
fn a_game_on_a_given_map_is_played_to_a_win() {
    let dir = TestDir::new();
    dir.write("mine.txt", MAP);
    let arguments = ["treasure", "--set", "map=mine.txt", "--set", "dark=true", "--record", "won"];
    let mut terminal = Terminal::play(&dir, &arguments);
    terminal.send("d").wait_for("you see 6 far").send("sddwda").wait_for("The shortest way is 4.");
    let screen = board_on_screen(&terminal.pause_and_quit(), true);
    assert_eq!(boards(&dir.run("replay won").says("You win!").stdout).last(), Some(&screen));
    assert_eq!(dir.read("won/input.txt"), "d\ns\nd 2\nw\nd\n");
}

#[test]
fn untidy_scripts_and_maps_read_as_clean_ones() {
    let replay = |edit: &dyn Fn(&str) -> String| {
        let dir = TestDir::new();
        dir.write("keys", edit("d 2\ns u\n")).write("map", edit(MAP));
        dir.run("replay --game treasure --set map=map keys").exits(0).stdout.clone()
    };
    let clean = replay(&str::to_owned);
    assert_eq!(boards(&clean).len(), 5);
    for (from, to) in [("\n", "\r\n"), (" ", "\t"), ("\n", " \t\n"), ("\n", "\n\n"), ("\n", " # note\n")] {
        assert_eq!(replay(&|text| text.replace(from, to)), clean, "{to:?}");
    }
    assert_eq!(replay(&|text| format!("\u{feff}{}", text.trim_end())), clean);
}

#[test]
fn errors_name_their_file_and_line() {
    for (keys, map, error) in [
        ("d\n\nd 999999999999", MAP.into(), "keys:3: expected a repeat count, a number from 1 to 10000"),
        ("tick 999999999999", MAP.into(), "keys:1: `tick` would press each of its letters"),
        ("d", MAP.replace("3 8", "999999999999 8"), "mine:1: expected the number of rows, from 1 to 200"),
        ("d", MAP.replace("3 8", "3 9"), "mine:3: this row has 8 numbers, but line 1 says 9 columns"),
        ("d", MAP.replace("\n3\n", "\n4\n"), "mine:2: this line says 4 walls, but the map has 3"),
        ("d", MAP.replace("4 0", "4 3"), "mine:4: this is a second player (3); the first is on line 3"),
    ] {
        let dir = TestDir::new();
        dir.write("keys", keys).write("mine", map);
        dir.run("replay --game treasure --set map=mine keys").exits(2).says(error);
    }
    TestDir::new().run("replay --game treasure").exits(2).says("--set map=FILE");
}

#[test]
fn a_program_gets_its_build_the_bare_keys_and_the_canonical_map() {
    let dir = TestDir::with_suite(SUITE, &[]);
    for (case, build) in [("light", "DARK="), ("dark", "DARK=1")] {
        dir.write(&format!("suite/{case}/input.txt"), "# east\nd 2\n\n<space> u\n")
            .write(&format!("suite/{case}/map.txt"), format!("# mine\n{}", MAP.replace('\n', " \r\n\r\n")))
            .write(&format!("suite/{case}/case.yaml"), format!("options: {{dark: {}}}\n", case == "dark"))
            .write(&format!("suite/{case}/expected.txt"), format!("{build}\n{MAP}dd u|\n"));
    }
    let recipe = r#"printf '#!/bin/sh\necho DARK=$(DARK); cat $$1 -; echo "|"\n' >$@; chmod +x $@"#;
    dir.write("work/makefile", format!("treasure:\n\t{recipe}\n")).expect("pass");
}

/// One shipped case, and a program that prints its transcript as `edit` leaves it.
fn edited_case(id: &str, edit: impl Fn(String) -> String) -> TestDir {
    let keys = "files: [actual]\nbuild: {default: 'true', dark: 'true'}\nrun: cat actual\n";
    let dir = TestDir::with_suite(&format!("{SUITE}{keys}"), &[]);
    for name in ["case.yaml", "input.txt", "map.txt", "expected.txt"] {
        dir.write(&format!("suite/one/{name}"), shipped(&format!("{id}/{name}")));
    }
    dir.write("work/actual", edit(dir.read("suite/one/expected.txt")));
    dir
}

#[test]
fn a_failure_names_its_step_rule_and_cell_in_80_columns() {
    let dir = edited_case("undo/lantern-returns", |text| {
        let (early, late) = text.split_at(text.len() / 2);
        format!("{early}{}", late.replace('@', " "))
    });
    let run = dir.expect("wrong-output");
    run.says("step 5, `u`: undo").says("puts the lantern back").says("expected actual").fits_80_columns();
    run.says("The board differs in 1 cell. Row 4, column 11 should be `@`, but is ` `.");
    assert_eq!(find(&dir.json("out/results.json")["submissions"][0]["cases"], "one")["step"], 5);

    let run = edited_case("map/wide", |text| text.replace('O', "0")).expect("wrong-output");
    run.says("step 0: read and draw the map").says("should be `O`, but is `0`").fits_80_columns();
    let run = edited_case("dark/opening-diamond", |text| text.replace('.', " ")).expect("wrong-output");
    run.says("step 0: draw the map in the dark").says("differs in 24 cells").fits_80_columns();
    let run = edited_case("bite/not-from-two-cells", |text| text + "You lose!\n").expect("wrong-output");
    run.says("step 1, `d`: move right").says("but the game is not over").fits_80_columns();
}

#[test]
fn the_shipped_cases_agree_with_the_engine() {
    let (dir, suite) = (TestDir::new(), repo("cases/treasure"));
    dir.run(&format!("check '{suite}'")).exits(0).says("score 80 of 80");
    dir.run(&format!("bless --check '{suite}'")).exits(0);
}
