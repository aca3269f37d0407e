//! Ducks through the real binary: playing it, reading its scripts and explaining its failures.

mod marking;
mod promises;
mod worked;

use crate::support::{Run, TestDir, repo};
use crate::terminal::{DOWN, LEFT, Terminal, inside_border};

const SUITE: &str = "format: 1\ngame: ducks\n";

/// One step of a transcript.
struct Step {
    /// Its first line.
    duck: String,
    /// The top left corner of each block.
    blocks: Vec<(i32, i32)>,
}

fn steps(transcript: &str) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for line in transcript.lines() {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["blocks", _] => {}
            ["wall", count, x, y, _] => {
                let [count, x, y] = [count, x, y].map(|word| word.parse::<i32>().unwrap());
                steps.last_mut().unwrap().blocks.extend((0..count).map(|place| (x, y + 30 * place)));
            }
            _ => steps.push(Step { duck: line.into(), blocks: Vec::new() }),
        }
    }
    steps
}

/// Waits for the first shot to end and the blocks to settle, quits, and checks that the recording
/// in `suite/mine` replays to the blocks on screen. Returns the recording's first and last steps.
fn finish_shot(dir: &TestDir, terminal: &mut Terminal) -> [Step; 2] {
    // The status returns to this once nothing moves. The bursts, which hide blocks, may outlast it.
    let rows = terminal.wait_for("Shots 1").wait_for("Pull the duck back");
    let rows = rows.wait_until(|terminal| !terminal.rows().concat().contains(['*', '\''])).pause_and_quit();
    let replayed = dir.run("replay suite/mine").stdout;
    assert_eq!(replayed, dir.read("suite/mine/expected.txt"));
    dir.run("check suite").exits(0);

    let mut shown = Vec::new();
    for (row, characters) in (0..).zip(inside_border(&rows)) {
        let blocks = (0..).zip(characters).filter(|&(_, character)| character == '[');
        shown.extend(blocks.map(|(column, _)| (15 * column, row)));
    }
    let mut steps = steps(&replayed);
    let last = steps.pop().unwrap();
    let mut blocks: Vec<_> = last.blocks.iter().map(|&(x, y)| (x, (y + 15) / 30)).collect();
    blocks.sort_by_key(|&(x, row)| (row, x));
    blocks.dedup();
    assert_eq!((shown, last.duck.as_str()), (blocks, "duck waiting"));
    assert!(rows.concat().contains(&format!("Blocks left {} ", last.blocks.len())));
    [steps.swap_remove(0), last]
}

#[test]
fn a_shot_aimed_with_keys_replays_to_what_was_on_screen() {
    let dir = TestDir::with_suite(SUITE, &[]);
    let mut terminal = Terminal::play(&dir, &["ducks", "--seed", "1", "--record", "suite/mine"]);
    terminal.wait_for("•").send(&[LEFT, DOWN].concat()).wait_for("Let go to fling").send(" ");
    let [first, last] = finish_shot(&dir, &mut terminal);
    assert!(
        dir.read("suite/mine/input.txt")
            .contains("\nbutton-down 134 440\ndrag 134 446\nbutton-up 134 446\ntick ")
    );
    assert!(last.blocks.len() < first.blocks.len());
}

#[test]
fn a_shot_dragged_with_the_mouse_replays_to_what_was_on_screen() {
    let dir = TestDir::with_suite(SUITE, &[]);
    dir.write("level.txt", "wall 10 600 300 blue\n");
    let mut terminal = Terminal::play(&dir, &["ducks", "--level", "level.txt", "--record", "suite/mine"]);
    let find_duck = |terminal: &Terminal| {
        let rows = (1..).zip(terminal.rows());
        rows.filter_map(|(row, text)| Some((1 + text.chars().position(|found| found == '@')?, row))).next()
    };
    // An SGR report counts from 1. Button 32 is a drag, and `m` a release.
    let (column, row) = find_duck(&terminal).unwrap();
    terminal.send(&format!("\x1b[<0;{column};{row}M")).wait_for("Let go to fling");
    let (column, row) = (column - 4, row + 1);
    terminal.send(&format!("\x1b[<32;{column};{row}M"));
    terminal.wait_until(|terminal| find_duck(terminal) == Some((column, row)));
    terminal.send(&format!("\x1b[<0;{column};{row}m"));
    let [_, last] = finish_shot(&dir, &mut terminal);
    assert!(
        dir.read("suite/mine/input.txt")
            .contains("\nbutton-down 202 405\ndrag 142 435\nbutton-up 142 435\ntick ")
    );
    // Ticks 56 to 58 find the duck at x = 606, 614 and 623 and y = 548, 557 and 567: one block.
    assert_eq!(last.blocks, (0..9).map(|place| (600, 330 + 30 * place)).collect::<Vec<_>>());
}

#[test]
fn an_untidy_script_reads_as_the_clean_one() {
    let dir = TestDir::new();
    let replay = |script: &str| dir.run_with_input(&["replay", "--game", "ducks"], script.as_bytes());
    let clean = "wall 3 600 510 blue\nduck flying 595 555 280 0\ntick 2\ndraw-blocks\n";
    let expected = replay(clean).stdout;
    assert_eq!(steps(&expected).len(), 4);
    for untidy in [
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}"),
        clean.replace(' ', "\t"),
        clean.replace('\n', " \t\n\n"),
        clean.replace('\n', " # why\n# and why\n  "),
        clean.trim_end().into(),
    ] {
        assert_eq!(replay(&untidy).exits(0).stdout, expected, "{untidy:?}");
    }
}

#[test]
fn a_bad_line_is_refused_with_its_number() {
    let dir = TestDir::new();
    for (line, cause) in [
        ("tick 999999999999", "a number from 1 to 10000"),
        ("wall 999999999999 0 0 red", "a number from 0 to 200"),
        ("duck flying 1 NaN 0 0", "found `NaN`"),
        ("remove inf 0", "found `inf`"),
        ("drag 99999999999 0", "a number from -2000 to 2000"),
        ("buton-up 1 2", "did you mean `button-up`?"),
    ] {
        dir.write("shot.txt", format!("# A shot\r\n\r\n{line}\r\n"));
        let run = dir.run("replay --game ducks shot.txt");
        assert_eq!(run.exits(2).says("shot.txt:3").says(cause).stdout, "");
    }
}

/// Marks a program that prints the right transcript with `right` replaced by `wrong`.
fn explain(script: &str, right: &str, wrong: &str) -> Run {
    let dir = TestDir::with_suite(&format!("{SUITE}run: cat actual\n"), &[]);
    dir.write("suite/one/input.txt", script).run("bless suite").exits(0);
    dir.write("work/actual", dir.read("suite/one/expected.txt").replace(right, wrong));
    let run = dir.expect("wrong-output");
    run.fits_80_columns();
    run
}

#[test]
fn a_wrong_smash_is_shown_beside_the_right_scene_though_it_takes_more_lines() {
    let (right, wrong) = ("wall 9 600 330 blue\n", "wall 1 600 300 blue\nwall 8 600 360 blue\n");
    let run = explain("duck flying 585 315 280 0\ntick 3\n", right, wrong);
    run.says("step 2, `tick`: call step-game").says("every block that the flying duck's centre touches goes");
    run.says("Row 11, column 20 should be `b`, but is `.`")
        .says("[9 blue from 600, 330] [1 blue from 600, 300]");
}

#[test]
fn a_mistake_too_small_for_the_picture_is_told_in_numbers() {
    explain("wall 1 300 200 red\ndrop 2\n", "300 202", "300 203")
        .says("step 2, `drop`: call drop-blocks")
        .says("It should say `1 red from 300, 202`, but says `1 red from 300, 203`");
}

#[test]
fn the_shipped_suite_is_fresh() {
    TestDir::new().run(&format!("bless --check '{}'", repo("cases/ducks"))).exits(0);
}

#[test]
fn the_shipped_suite_catches_every_known_mistake() {
    TestDir::new().run(&format!("audit '{}'", repo("cases/ducks"))).exits(0).says("35 of 35 known mistakes");
}
