//! Marking Treasure programs as students write them.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use super::shipped;
use crate::support::{Desk, Run, copy_of_suite, repo, seeds};

const WITHOUT_LEAKS: &str = "--filter '[!l]*'";

/// A copy of the shipped suite, with every case on this seed.
fn suite(seed: u64) -> Desk {
    copy_of_suite("treasure", |_| seed, |_| true)
}

fn check_example(desk: &Desk, name: &str, flags: &str) -> (Run, Value) {
    let run = desk.run(&format!(
        "check suite --submission '{}' --out out --explain all {flags}",
        repo(&format!("examples/treasure/{name}"))
    ));
    (run, desk.json("out/results.json")["submissions"][0].clone())
}

fn groups_lost(marked: &Value) -> BTreeSet<&str> {
    assert_eq!(marked["status"], "marked");
    marked["groups"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|group| group["score"] != group["max"])
        .map(|group| group["name"].as_str().unwrap())
        .collect()
}

fn diagnoses(marked: &Value) -> Vec<&str> {
    marked["diagnoses"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|named| named["mistake"].as_str().unwrap())
        .collect()
}

/// The known mistakes that an example has. Where there is doubt, it is told of none.
fn mistakes_of(example: &str) -> &'static [&'static str] {
    match example {
        "first-undo-does-nothing" => &["first-undo-does-nothing"],
        "four-way-snake" => &["snake-goes-four-ways"],
        "needs-enter" => &["keys-need-enter"],
        "skips-wall-count" => &["wall-count-read-as-a-cell"],
        "snake-moves-first" => &["snake-does-not-bite"],
        "snake-steps-on-lantern" => &["snake-steps-on-lantern"],
        "walls-as-zero" => &["walls-drawn-as-zero"],
        "several-wall-count-lantern-crash" => {
            &["wall-count-read-as-a-cell", "snake-steps-on-lantern", "undo-forgets-the-lantern"]
        }
        "several-zero-walls-four-way-leak" => &["walls-drawn-as-zero", "snake-goes-four-ways"],
        _ => &[],
    }
}

#[test]
fn every_correct_example_passes_every_case() {
    for desk in seeds().map(suite) {
        for name in
            ["correct-reseeds-and-flushes", "correct-two-spaced-frames", "correct-unseeded-with-debug"]
        {
            let (run, marked) = check_example(&desk, name, "");
            run.exits(0).says("score 80 of 80").says("Left for a person to mark");
            assert_eq!(diagnoses(&marked), [""; 0], "{name}");
        }
    }
}

#[test]
fn every_faulty_example_loses_its_own_lines_and_is_told_why() {
    let (wall_count, diagonal, leak) =
        ("as if the wall count were read as a cell", "never moves diagonally", "memory is leaked");
    let faulty: [(&str, &[&str], &[&str]); 13] = [
        ("crashes-without-argument", &["arguments"], &["SIGSEGV"]),
        ("double-free-at-end", &["win-lose"], &["as the game ended", "A sanitizer points to"]),
        ("first-undo-does-nothing", &["undo"], &["step 2, `u`: undo did nothing"]),
        ("four-way-snake", &["snake"], &[diagonal]),
        ("hard-coded-start", &["map"], &["does not start where the map file says"]),
        ("leaks-undo-history", &["leaks"], &[leak]),
        ("needs-enter", &["movement"], &["until Enter is pressed"]),
        ("skips-wall-count", &["map"], &[wall_count]),
        ("snake-moves-first", &["bite"], &["did not eat a player who stepped next to it"]),
        ("snake-steps-on-lantern", &["snake"], &["stepped on the lantern", "it was allowed to be at"]),
        ("walls-as-zero", &["map"], &["`0` where it should have `O`"]),
        (
            "several-wall-count-lantern-crash",
            &["arguments", "map", "snake", "undo"],
            &[wall_count, "did not put the lantern back"],
        ),
        ("several-zero-walls-four-way-leak", &["leaks", "map", "snake"], &[diagonal, leak]),
    ];
    let desk = suite(0);
    // Valgrind is slow, so one of its cases stands for all where no leak is planted.
    let one_leak_case = format!("{WITHOUT_LEAKS} --filter 'leaks/*win'");
    for (name, groups, words) in faulty {
        let flags = if groups.contains(&"leaks") { "" } else { &one_leak_case };
        let (run, marked) = check_example(&desk, name, flags);
        assert_eq!(Vec::from_iter(groups_lost(&marked)), groups, "{name}\n{run}");
        words.iter().for_each(|words| _ = run.says(words));
        let (named, own) = (diagnoses(&marked), mistakes_of(name));
        assert!(named.iter().all(|mistake| own.contains(mistake)), "{name}: {named:?}");
        if ["first-undo-does-nothing", "four-way-snake", "snake-steps-on-lantern"].contains(&name) {
            assert_eq!(named, own);
        }
    }
}

/// The shipped suite, and the test program with these macros as `work/`.
fn styled(macros: &str) -> Desk {
    let desk = suite(0);
    desk.write("work/treasure.c", fs::read(repo("tests/cli/programs/treasure.c")).unwrap());
    desk.write(
        "work/Makefile",
        format!("treasure:\n\tgcc -o treasure treasure.c {macros} $(if $(DARK),-DDARK)\n"),
    );
    desk
}

#[test]
fn other_correct_styles_lose_nothing() {
    for macros in ["-DCHATTY -DPOLLS -DSNAKE_BLOCKS", "-DHIDES_BORDER -DTITLE_PAGE"] {
        styled(macros).check(WITHOUT_LEAKS).0.exits(0);
    }
    styled("-DSPINS").check("--filter 'bite/*'").0.exits(0);
}

#[test]
fn a_fault_that_touches_every_board_still_costs_one_line() {
    for (macros, flags, group) in [
        ("-DNEVER_CLEARS", WITHOUT_LEAKS, "redraw"),
        ("-DNEVER_CLEARS -DHIDES_BORDER", WITHOUT_LEAKS, "redraw"),
        ("-DKEYS_SWAPPED", WITHOUT_LEAKS, "movement"),
        ("-DNEVER_BITES", WITHOUT_LEAKS, "bite"),
        ("'-DGLYPHS=\" X@pS$$+\"'", "--filter '[!ld]*'", "map"),
        ("'-DGLYPHS=\" O$$P~@*\"'", WITHOUT_LEAKS, "map"),
        ("-DCRASHES_AT_END", "", "win-lose"),
    ] {
        let (run, marked) = styled(macros).check(flags);
        assert_eq!(Vec::from_iter(groups_lost(&marked)), [group], "{macros}\n{run}");
        run.fits_80_columns();
    }
}

#[test]
fn a_snake_that_lacks_one_direction_is_not_said_to_give_up() {
    let (run, marked) = styled("-DNEVER_UP_LEFT").check("--filter 'snake/*'");
    run.exits(1).says("the snake did not move");
    assert_eq!(diagnoses(&marked), [""; 0], "{run}");
    let (run, marked) = styled("-DGIVES_UP").check("--filter 'snake/*'");
    assert_eq!(diagnoses(&marked), ["snake-gives-up-when-blocked"], "{run}");
}

#[test]
fn a_program_whose_board_cannot_be_found_goes_to_a_person() {
    let (run, marked) = styled("-DNO_BOARD").check(WITHOUT_LEAKS);
    run.exits(1).says("no board was found").says("The referee looked for").says("You are in a maze.");
    assert!(marked["status"] == "needs-review" && marked["score"].is_null());
}

#[test]
fn the_results_are_the_same_on_every_run_at_any_number_of_jobs_and_in_every_sandbox() {
    let desk = suite(0);
    let results = ["-j 1", "-j 8", "--sandbox landlock", "--sandbox off"].map(|flags| {
        check_example(
            &desk,
            "several-wall-count-lantern-crash",
            &format!("{flags} --filter 'snake/*' --filter 'undo/*' --filter 'leaks/*win'"),
        );
        desk.read("out/results.json")
    });
    assert_eq!(BTreeSet::from(results).len(), 1);
}

#[test]
fn a_dark_game_of_500_keys_with_undos_is_refereed() {
    let desk = Desk::with_suite("format: 1\ngame: treasure\nlimits: {cpu: 20s, wall: 60s}\n", &[]);
    desk.write("suite/long/input.txt", "dddauaduau 50\n")
        .write("suite/long/case.yaml", "options: {dark: true}\n");
    desk.write("suite/long/map.txt", shipped("snake/open-ground-first-walk/map.txt"));
    check_example(&desk, "correct-two-spaced-frames", "").0.exits(0);
    check_example(&desk, "first-undo-does-nothing", "").0.exits(1).says("undo did nothing");
}

#[test]
fn without_valgrind_the_machine_is_at_fault() {
    let desk = styled("");
    for tool in ["make", "gcc", "clear", "tput"] {
        fs::create_dir_all(desk.path("tools")).unwrap();
        std::os::unix::fs::symlink(format!("/usr/bin/{tool}"), desk.path(&format!("tools/{tool}"))).unwrap();
    }
    let mut command = desk.command(&["check", "suite", "--submission", "work", "--sandbox", "off"]);
    command.env("PATH", desk.path("tools"));
    Run::of(command)
        .exits(3)
        .says("harness-error")
        .says("`valgrind` is not installed")
        .says("install valgrind");
}
