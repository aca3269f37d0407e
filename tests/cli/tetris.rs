//! Tetris: values worked out from the protocol page, its script, its failures and its arcade.

use std::fs;

use crate::bricks::{
    assert_frame, assert_on_screen, assert_untidy_scripts_read_alike, explained, frames, replay,
};
use crate::support::{TestDir, files_under, repo};
use crate::terminal::{DOWN, LEFT, RIGHT, Terminal, inside_border};

const LAST: usize = usize::MAX;
const UP: &str = "\x1b[A";

#[test]
fn the_core_cases_give_the_values_worked_out_from_the_page() {
    for (case, step, frame) in [
        ("gravity/constant-speed", LAST, "10:....OO.... 11:....OO.... | score 0"),
        ("gravity/up-suspends", LAST, "2:....OO.... 3:....OO.... | score 0"),
        ("gravity/down-restores", 3, "0:....OO.... 1:....OO.... | score 0"),
        ("gravity/down-drops", LAST, "18:....OO.... 19:....OO.... | score 0"),
        // The first three values of x are 6, 1 and 4 mod 7.
        ("objects/random-seed-0", LAST, "0:...ZZ..... 1:....ZZ.... 18:..x....xx. 19:xxx....xx. | score 0"),
        ("overlap/shapes-nest", 1, "18:....SS.... 19:...SSxx... | score 0"),
        ("overlap/blocked-on-the-left", LAST, "18:..xOO..... 19:..xOO..... | score 0"),
        ("overlap/turn-is-blocked", LAST, "17:....T..... 18:...TTT.... 19:....x..... | score 0"),
        ("walls/four-turns-l", 3, "2:....L..... 3:....L..... 4:....LL.... | score 0"),
        ("walls/four-turns-i", 4, "4:...IIII... | score 0"),
        ("walls/turn-at-the-left", 6, "0:T......... 1:TT........ 2:T......... | score 0"),
        ("score/four-rows", LAST, "1:...IIII... | score 4"),
        ("score/chain", LAST, "1:...IIII... | score 2"),
        ("score/group-stays-whole", LAST, "1:...IIII... 18:xx........ 19:.xxxxxxxxx | score 1"),
        ("score/corners-do-not-join", LAST, "1:...IIII... 18:.x........ 19:xxxxxxxxx. | score 1"),
        ("game-over/tower", 20, "0:....OO.... 1:....OO.... | score 0, game over"),
        ("game-over/score-is-reset", LAST, "0:....T..... 1:...TTT.... | score 0, game over"),
        ("size/bigger", 3, "0:....OO.... 1:....OO.... | score 0, size 30 canvas 300x600"),
    ] {
        assert_frame(&format!("tetris/{case}"), step, frame);
    }
}

#[test]
fn the_other_cases_give_the_values_worked_out_from_the_page() {
    for (case, frame) in [
        ("mountains/seed-0", "1:....OO.... 2:....OO.... 18:.x.....xxx 19:.xxxxxxxxx | score 0"),
        // 3200 ms in all, at 800 a row.
        ("levels/wait-keeps-the-rest", "4:....OO.... 5:....OO.... | score 0, level 1 delay 800"),
        ("levels/speed-follows-the-level", "3:....OO.... 4:....OO.... | score 0, level 6 delay 400"),
        // Ten rows at level 1, and one at level 2.
        ("levels/scored-before-rising", "1:IIII | score 12, level 2 delay 720"),
        ("levels/rows-start-again", "0:.OO. 1:.OO. | score 4, level 1 delay 800"),
        ("effects/chain", "1:...IIII... | score 2, shake yes, explode 18 19"),
        ("next/across-a-reset", "0:....T..... 1:...TTT.... | score 0, next S, game over"),
        ("rulings/shift-keeps-gaps", "1:...IIII... 18:x......... 19:.xxxxxxxxx | score 1"),
    ] {
        assert_frame(&format!("tetris/{case}"), LAST, frame);
    }
}

#[test]
fn no_core_case_needs_a_bonus_item() {
    let bonus_words =
        ["mountains:", "level", "multiply", "clear:", "show: next", "effects", "faster", "slower", "wait"];
    for group in ["gravity", "objects", "overlap", "walls", "score", "game-over", "size"] {
        let files = files_under(repo(&format!("cases/tetris/{group}")).as_ref());
        assert!(files.len() >= 15);
        for file in files {
            let text = fs::read_to_string(&file).unwrap();
            let mut lines =
                text.lines().filter(|line| !line.starts_with("description") && !line.starts_with("hint"));
            assert_eq!(
                lines.find(|line| bonus_words.iter().any(|word| line.contains(word))),
                None,
                "{file:?}"
            );
        }
    }
}

#[test]
fn a_submission_is_a_script_or_has_a_makefile() {
    let frame = ".OO.\n.OO.\n....\n....\nscore 0\n";
    let suite = "format: 1\ngame: tetris\noptions: {width: 4, height: 4, pieces: O}\n";
    let program = format!("#!/bin/sh\nprintf '{frame}'\n");
    TestDir::with_suite(suite, &[("one", "", frame)]).write_script("work/tetris", &program).expect("pass");
    TestDir::with_suite(suite, &[("one", "", frame)])
        .write("work/main.sh", &program)
        .write("work/makefile", "tetris:\n\tcp main.sh tetris && chmod +x tetris\n")
        .expect("pass");
}

#[test]
fn an_untidy_script_reads_as_a_clean_one() {
    assert_untidy_scripts_read_alike("tetris", "pile xxx....xxx\nleft 2\nwait 900 2\ndown\ntick\n");
}

#[test]
fn an_error_names_its_line_or_option_and_its_cause() {
    for (options, script, place, cause) in [
        ("", "tick\n\ntick 999999999999", "script.txt:3", "a number from 1 to 10000"),
        ("", "wait 999999999999", "script.txt:1", "expected milliseconds"),
        ("", "tick\nrotat", "script.txt:2", "did you mean `rotate`?"),
        ("", "pile ###....###", "script.txt:1", "a `#` starts a comment"),
        ("", "pile x.........\npile xxxxxxxxxx", "script.txt:2", "must have a gap"),
        ("", "tick\npile x.........", "script.txt:2", "before the first event"),
        ("--set height=4", &"pile x.........\n".repeat(3), "script.txt:3", "2 rows at most"),
        ("--set mountains=on", "pile x.........", "script.txt:1", "a pile or on mountains"),
        ("--set width=999999999999", "", "`width`", "from 4 to 32"),
        ("--set pieces=TQ", "", "`pieces`", "the letters IOTSZJL"),
        ("--set show=nxet", "", "`nxet`", "did you mean `next`?"),
    ] {
        replay(&format!("tetris {options}"), script).exits(2).says(place).says(cause);
    }
}

#[test]
fn a_failure_names_the_step_the_rule_and_what_is_wrong() {
    let keys = "game: tetris\noptions: {pieces: I}\n";
    explained(keys, "left 4", |right| right.replace("IIII......", "III......."))
        .says("step 3, `left`: move left")
        .says("Row 1, column 3 should be `I`, but is `.`");
    explained(keys, "pile xxx....xxx\ndown\ntick", |right| right.replace("score 1", "score 10"))
        .says("step 2, `tick`: the piece lands")
        .says("Each full row scores 1")
        .says("It should say `score 1`, but says `score 10`");
}

#[test]
fn a_recorded_game_replays_to_what_was_on_screen() {
    let dir = TestDir::with_suite("format: 1\ngame: tetris\n", &[]);
    let mut terminal = Terminal::play(&dir, &["tetris", "--seed", "3", "--record", "suite/played/one"]);
    // The piece falls with no key pressed.
    terminal.wait_until(|terminal| !inside_border(&terminal.rows())[..2].concat().contains(&'█'));
    terminal.send(&[LEFT, LEFT, " ", DOWN, RIGHT, RIGHT, DOWN, UP, "]"].concat()).wait_for("Level 2");
    terminal.send("--").wait_for("Block size 10").send("++++").wait_for("Block size 30");
    let screen = terminal.pause_and_quit();

    let replayed = dir.run("replay suite/played/one").stdout;
    let (board, notes) = frames(&replayed).pop().unwrap();
    assert_on_screen(&screen, 4, &board);
    assert!(notes.contains("size 30 canvas 300x600, level 2"), "{notes}");
    let next = &notes.split("next ").nth(1).unwrap()[..1];
    assert!(screen.concat().contains(&format!("Next {next}")) && screen.concat().contains("Hovering"));
    assert_eq!(replayed, dir.read("suite/played/one/expected.txt"));
    dir.run("check suite").exits(0);
}
