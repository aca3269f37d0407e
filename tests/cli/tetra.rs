//! Tetra: values worked out from the handout, its script, its failures and its arcade.

use std::fs;

use crate::bricks::{
    assert_frame, assert_on_screen, assert_untidy_scripts_read_alike, explained, frames, replay,
};
use crate::support::{TestDir, files_under, repo};
use crate::terminal::{LEFT, RIGHT, Terminal, inside_border};

const LAST: usize = usize::MAX;

/// With seed 0 the first x is 1917395220, so a fixed first piece starts in
/// column 3 if it is an O (mod 9), 6 if an I (mod 7), and otherwise 4 (mod 8).
#[test]
fn the_piece_cases_give_the_values_worked_out_from_the_handout() {
    for (case, step, frame) in [
        ("shapes/o", LAST, "4:...OO..... 5:...OO..... | piece O"),
        ("shapes/i", LAST, "5:......IIII | piece I"),
        ("shapes/l", LAST, "4:......L... 5:....LLL... | piece L"),
        ("shapes/j", LAST, "4:....J..... 5:....JJJ... | piece J"),
        ("shapes/t", LAST, "4:.....T.... 5:....TTT... | piece T"),
        ("shapes/z", LAST, "4:....ZZ.... 5:.....ZZ... | piece Z"),
        ("shapes/s", LAST, "4:.....SS... 5:....SS.... | piece S"),
        // Shape 1917395220 mod 7 is S, and its column is 186962567 mod 8.
        ("spawn/default-seed", 0, "0:.......SS. | piece S"),
        ("move/t-two-left", LAST, "4:...T...... 5:..TTT..... | piece T"),
        ("turn/t-counterclockwise", LAST, "4:.....T.... 5:....TT.... 6:.....T.... | piece T"),
        ("turn/l-clockwise", LAST, "4:.....L.... 5:.....L.... 6:.....LL... | piece L"),
        ("walls/upright-i", 20, "3:I......... 4:I......... 5:I......... 6:I......... | piece I"),
        ("rulings/turn-at-the-floor", LAST, "19:......IIII | piece I"),
    ] {
        assert_frame(&format!("tetra/{case}"), step, frame);
    }
}

#[test]
fn the_full_cases_give_the_values_worked_out_from_the_handout() {
    for (case, frame) in [
        ("pile/one-brick-holds", "17:iiii...... 18:...x...... 19:...x...... | piece I, score 4"),
        ("rows/above-shifts-down", "18:x......... 19:.xxxxxxxxx | piece I, score 14"),
        ("rows/four-rows", "| piece I, score 164"),
        ("rows/rows-apart", "17:x......... 18:.xxxxxxixx 19:x.xxxxxixx | piece I, score 44"),
        ("rows/from-an-empty-grid", "19:........oo | piece I, score 22"),
        ("extra-shapes/five-bricks", "18:....u.u... 19:....uuu... | piece U, score 5"),
    ] {
        assert_frame(&format!("tetra-full/{case}"), LAST, frame);
    }
    for (case, steps, notes) in [
        ("top-row-is-allowed", 3, "piece O, score 4"),
        ("one-row-over", 2, "piece O, score 0, game over"),
        ("nothing-moves-afterwards", 2, "piece T, score 0, game over"),
    ] {
        let frames = frames(
            &TestDir::new().run(&format!("replay '{}/{case}'", repo("cases/tetra-full/game-over"))).stdout,
        );
        assert_eq!((frames.len() - 1, &*frames[steps].1), (steps, notes));
    }
}

#[test]
fn only_the_case_on_landing_has_points_and_ticks_long_enough_for_a_piece_to_land() {
    let scripts =
        files_under(repo("cases/tetra").as_ref()).into_iter().filter(|file| file.ends_with("input.txt"));
    let landings = ["cases/tetra/rulings", "cases/tetra/spawn/after-a-landing"].map(repo);
    let scripts: Vec<_> =
        scripts.filter(|file| !landings.iter().any(|case| file.starts_with(case))).collect();
    assert!(scripts.len() >= 40);
    for file in scripts {
        let script = fs::read_to_string(&file).unwrap();
        let ticks =
            script.lines().filter_map(|line| Some(line.strip_prefix("tick")?.trim().parse().unwrap_or(1)));
        assert!((4..=14).contains(&ticks.sum::<usize>()), "{file:?}");
    }
}

#[test]
fn an_untidy_script_reads_as_a_clean_one() {
    assert_untidy_scripts_read_alike("tetra --set mode=full", "pile xxx....xxx\ntick 4\nleft 2\na\ns 2\n");
}

#[test]
fn an_error_names_its_line_or_option_and_its_cause() {
    for (options, script, place, cause) in [
        ("", "a\n\ntick 999999999999", "script.txt:3", "a number from 1 to 10000"),
        ("", "tick\nrihgt", "script.txt:2", "did you mean `right`?"),
        ("", "pile x.........", "script.txt:1", "needs the option `mode: full`"),
        ("--set mode=full", "pile x..", "script.txt:1", "a row of 10 cells"),
        ("--set mode=whole", "", "`mode`", "`piece` or `full`"),
        ("--set 'shapes=D=#'", "", "extra shapes", "need the option `mode: full`"),
        ("--set mode=full --set 'shapes=T=#'", "", "`T=#`", "is taken"),
        ("--set mode=full --set 'shapes=U=#/##'", "", "`U=#/##`", "all of one length"),
        ("--set mode=full --set 'shapes=U=######'", "", "`U=######`", "5 by 5 at most"),
        ("--set mode=full --set 'shapes=U='", "", "`U=`", "have a brick"),
        ("--set mode=full --set 'shapes=é=#'", "", "`é=#`", "a capital letter"),
    ] {
        replay(&format!("tetra {options}"), script).exits(2).says(place).says(cause);
    }
}

#[test]
fn a_failure_names_the_step_the_rule_and_what_is_wrong() {
    let keys = "game: tetra\noptions: {mode: full, pieces: O}\n";
    explained(keys, "tick 2\nleft", |right| right.replace("..OO......", "...OO....."))
        .says("step 3, `left`: move left")
        .says("An arrow key shifts every brick")
        .says("Row 0, column 2 should be `O`, but is `.`");
    explained(keys, "tick 22", |right| right.replacen("score 4\n", "score 4\ngame over\n", 1))
        .says("step 21, `tick`: the piece lands")
        .says("but the game is not over");
}

#[test]
fn a_recorded_game_replays_to_what_was_on_screen() {
    let dir = TestDir::with_suite("format: 1\ngame: tetra\n", &[]);
    let mut terminal = Terminal::play(&dir, &["tetra", "--seed", "3", "--record", "suite/played/one"]);
    // The piece comes into view with no key pressed.
    terminal.wait_until(|terminal| inside_border(&terminal.rows()).concat().contains(&'█'));
    terminal.send(&[LEFT, "a ", RIGHT, "s", &" ".repeat(60)].concat()).wait_for("GAME OVER");
    let screen = terminal.pause_and_quit();

    let replayed = dir.run("replay suite/played/one").stdout;
    let (board, notes) = frames(&replayed).pop().unwrap();
    assert_on_screen(&screen, 2, &board);
    let score = notes.strip_suffix(", game over").unwrap().rsplit(' ').next().unwrap();
    assert!(screen.concat().contains(&format!("Score  {score} ")), "{notes}");
    assert_eq!(replayed, dir.read("suite/played/one/expected.txt"));
    dir.run("check suite").exits(0);
}

fn assert_audit_catches(suite: &str, mistakes: usize) {
    let audit = TestDir::new().run(&format!("audit '{}'", repo(suite)));
    audit.exits(0).says(&format!("catches {mistakes} of {mistakes}"));
}

#[test]
fn the_homeworks_suite_catches_every_known_mistake() {
    assert_audit_catches("cases/tetra", 35);
}

#[test]
#[ignore = "exhaustive; scripts/test --full runs it"]
fn the_full_suite_catches_every_known_mistake() {
    assert_audit_catches("cases/tetra-full", 53);
}
