//! The referee against a stand-in program that has its own random numbers, layout and faults.

use proptest::prelude::*;

use super::board::Board;
use super::rule::RULES;
use super::screen::Reader;
use super::{Fault as Code, Thing, Treasure, referee};
use crate::engine::arcade::Arcade;
use crate::engine::referee::terminal::{Activity, Launcher, Purpose, Report, ScreenState, Start, Terminal};
use crate::engine::referee::valgrind;
use crate::engine::referee::{Charge, Referee, RefereeResult, Violation};
use crate::engine::{Game, Seeded, Source};
use crate::games::tests::violations_in;
use crate::games::treasure::map::{Cell, Pieces};
use crate::games::treasure::rules::{self, Key, Setup, State};
use crate::games::treasure::tests::map_text;
use crate::testing::{seeded, shipped};

#[derive(Clone, Copy, Debug)]
struct Layout {
    spaced: bool,
    hides_border: bool,
    titled: bool,
}

const PLAIN: Layout = Layout { spaced: false, hides_border: false, titled: false };

/// Changes the state after a key, given the pieces before it.
type Habit = fn(&mut State, Pieces, char);

const IGNORES_UNDO: Habit =
    |state, before, key| state.pieces = if key == 'u' { before } else { state.pieces };

struct Program {
    setup: Setup,
    state: State,
    chance: Seeded,
    layout: Layout,
    fault: Habit,
    seen: ScreenState,
}

impl Program {
    fn draw(&mut self) {
        let board = Board::of(
            &self.state.map,
            self.state.pieces,
            self.state.dark.then(|| rules::sight(self.state.pieces)),
        );
        let star = if self.layout.hides_border && self.state.dark { ' ' } else { '*' };
        let edge = vec![star; board.size().1 + 2];
        let rows = board.0.iter().map(|row| [&[star], &row[..], &[star]].concat());
        let line = |row: Vec<char>| {
            row.iter().flat_map(|&cell| [cell].into_iter().chain(self.layout.spaced.then_some(' '))).collect()
        };
        let title =
            ["**********", "* PIRATE *", "**********", "P is you: reach $ and you win, meet ~ and you lose"]
                .map(String::from);
        let lines = [edge.clone()].into_iter().chain(rows).chain([edge]).map(line);
        let screen: Vec<String> = title
            .into_iter()
            .filter(|_| self.layout.titled)
            .chain(lines)
            .chain(["Press w, a, s or d".into()])
            .collect();
        let activity = if self.state.result().is_some() { Activity::Exited } else { Activity::AwaitsKey };
        self.seen = ScreenState { printed: screen.join("\n"), screen, activity };
    }
}

impl Terminal for Program {
    fn seen(&self) -> &ScreenState {
        &self.seen
    }

    fn press(&mut self, key: char) {
        let before = self.state.pieces;
        self.state.press(Key(key), &mut self.chance);
        (self.fault)(&mut self.state, before, key);
        self.draw();
    }
}

impl Launcher for Program {
    fn run(&mut self, start: Start, play: &mut dyn FnMut(&mut dyn Terminal)) -> Report {
        self.state = State::new(&self.setup);
        self.state.dark &= start.purpose != Purpose::Consult;
        self.draw();
        play(self);
        Report { leak_log: String::new(), exited: true }
    }

    fn calls_any(&mut self, _: &[&str]) -> bool {
        false
    }
}

fn ruling(source: &Source, rule: &str, seed: u64, layout: Layout, fault: Habit) -> RefereeResult {
    let setup = Treasure::read(source).unwrap().setup;
    let (state, chance) = (State::new(&setup), Seeded::new(seed));
    let mut program = Program { state, setup, chance, layout, fault, seen: ScreenState::default() };
    match referee(source, rule).unwrap() {
        Referee::Terminal(referee) => referee.judge(&mut program),
        Referee::Racket(_) | Referee::Page(_) => panic!("Treasure is played on a terminal"),
    }
}

/// The codes of the faults that the referee finds.
fn judged(source: &Source, rule: &str, seed: u64, layout: Layout, fault: Habit) -> Vec<String> {
    violations_in(ruling(source, rule, seed, layout, fault))
        .into_iter()
        .map(|found| found.fault.code)
        .collect()
}

fn codes(keys: &str, rule: &str, fault: Habit) -> Vec<String> {
    judged(&field(keys).with_option("dark", rule == "dark"), rule, 1, PLAIN, fault)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, ..seeded() })]

    #[test]
    fn a_correct_program_breaks_no_rule(
        level in 0..1000u64, seed in any::<u64>(), keys in "[wasdwasdwasdux]{0,60}", dark in any::<bool>(), layout in any::<[bool; 3]>(),
        rule in 0..RULES.len(),
    ) {
        let mut source = Treasure::level(level).with_option("dark", dark);
        source.script = keys.chars().flat_map(|key| [key, '\n']).collect();
        let layout = Layout { spaced: layout[0], hides_border: layout[1], titled: layout[2] };
        for rule in ["all", RULES[rule].0].into_iter().filter(|&rule| rule != "leaks") {
            prop_assert_eq!(judged(&source, rule, seed, layout, |_, _, _| {}), [""; 0], "{}", rule);
        }
    }

    #[test]
    fn any_screen_is_read_without_a_panic(screen in prop::collection::vec("[* P~O.#]{0,12}|[*]{5,9}|[*][ P.]{3,7}[*]", 0..12)) {
        let likely = Board(vec![vec!['.', 'P', '.']; 3]);
        if let Some(board_match) = Reader::new(3, 3).read(&screen, &likely) {
            prop_assert!(board_match.count >= 1 && board_match.board.0.iter().all(|row| row.len() == board_match.board.size().1));
        }
    }
}

/// An open 10 by 10 map with the player at (1, 1), the lantern two cells to its right and the snake far off.
fn field(keys: &str) -> Source {
    let picture = format!(".........$/.P.@....../{}........~./O.........", "........../".repeat(6));
    Source::new(keys).with_file("map.txt", map_text(&picture))
}

#[test]
fn a_fault_is_named_by_its_own_rule_and_passed_over_by_the_others() {
    let faults: [(&str, &str, Habit); 6] = [
        ("snake", "snake-jumps", |state, before, key| {
            if key == 'd' && before.player.column == 2 {
                state.pieces.snake = Cell { column: before.snake.column - 2, ..before.snake };
            }
        }),
        ("snake", "snake-never-moves", |state, before, _| state.pieces.snake = before.snake),
        ("undo", "lantern-not-back", |state, before, _| {
            state.pieces.lantern = state.pieces.lantern.and(before.lantern)
        }),
        ("undo", "no-undo", IGNORES_UNDO),
        ("undo", "snake-not-back", |state, before, key| {
            state.pieces.snake = if key == 'u' { before.snake } else { state.pieces.snake }
        }),
        ("movement", "other-key-acts", |state, _, key| state.pieces.snake.row -= usize::from(key == 'x')),
    ];
    for (own, code, fault) in faults {
        for rule in ["map", "redraw", "movement", "snake", "bite", "win-lose", "undo", "dark"] {
            let mut found = codes(if rule == "movement" { "ddx" } else { "ddu" }, rule, fault);
            found.retain(|code| code != "untried" || (rule, own) != ("dark", "undo"));
            assert_eq!(found, Vec::from_iter((rule == own).then_some(code)), "{code} under {rule}");
        }
    }
}

#[test]
fn a_rule_that_cannot_be_tried_is_neither_passed_nor_charged() {
    for rule in ["redraw", "snake", "undo"] {
        let RefereeResult::Violations(all) =
            ruling(&field("ddu"), rule, 1, PLAIN, |state, before, _| state.pieces = before)
        else {
            panic!("{rule} passed");
        };
        assert!(matches!(all.first.fault.kind(), Some(Code::Untried { .. })), "{rule}");
        assert!(all.first.charge == Charge::Nothing && all.others.is_empty(), "{rule}");
    }
    assert_eq!(codes("w\nd 8", "leaks", |_, _, _| {}), ["no-malloc"]);
}

#[test]
fn an_absent_undo_does_not_earn_having_nothing_to_undo() {
    let RefereeResult::Violations(all) = ruling(&field("u"), "undo", 1, PLAIN, IGNORES_UNDO) else {
        panic!("it passed")
    };
    assert_eq!(all.first.charge, Charge::to(super::behaviours::UNDO));
    assert!(!all.held.contains(&super::behaviours::NOTHING_TO_UNDO));
    assert!(all.first.inputs.iter().any(|input| input.is_added));
}

#[test]
fn a_bite_from_afar_is_charged_only_to_the_bite() {
    let bites: Habit = |state, _, _| {
        if state.pieces.player == (Cell { row: 3, column: 1 }) {
            state.pieces.snake = state.pieces.player;
        }
    };
    for rule in ["runs", "map", "redraw", "movement", "snake"] {
        assert_eq!(codes("sususs", rule, bites), [""; 0], "{rule}");
    }
    assert_eq!(codes("sususs", "bite", bites), ["early-bite"]);
    assert_eq!(codes("ssus", "undo", bites), ["untried"]);
}

#[test]
fn the_referee_steers_round_a_move_that_the_program_refuses() {
    let shuns_the_top: Habit = |state, before, _| {
        if state.pieces.player.row == 0 {
            *state = State::new(&Setup { map: state.map.clone(), dark: false, misuse: None });
            state.pieces = before;
        }
    };
    for rule in ["redraw", "snake", "undo", "movement"] {
        let expected = Vec::from_iter((rule == "movement").then_some("move-refused"));
        assert_eq!(codes("wu", rule, shuns_the_top), expected, "{rule}");
    }
}

#[test]
fn a_move_is_added_to_show_what_a_blocked_key_changed_unseen() {
    // The blocked key leaves its mark in a field that the board does not show.
    let drifts: Habit = |state, before, _| {
        if state.pieces == before {
            state.misuse = Some(rules::Misuse::NoArgument);
        } else if state.misuse.take().is_some() {
            state.pieces.player.row += 2;
        }
    };
    assert_eq!(codes("ww", "movement", drifts), ["moved-unseen"]);
}

#[test]
fn an_unseen_snake_is_followed_through_a_long_dark_game() {
    let source = field("da 2\nuuu\nd").with_option("dark", true);
    assert_eq!(judged(&source, "all", 1, PLAIN, |_, _, _| {}), [""; 0]);
    let jumps: Habit = |state, _, key| {
        state.pieces.snake = if key == 'a' { Cell { row: 3, column: 1 } } else { state.pieces.snake }
    };
    assert_eq!(judged(&source, "all", 1, PLAIN, jumps)[0], "snake-jumps");
}

#[test]
fn a_wrong_character_is_one_fault_for_each_thing() {
    let [one, other] = [Thing::Wall, Thing::Snake]
        .map(|thing| Violation::new(Code::WrongGlyph { drawn: 'x', meant: thing.glyph() }));
    assert!(!one.fault.is_same(&other.fault) && one.charge != other.charge);
}

#[test]
fn the_suite_lists_the_behaviours_that_the_referee_judges() {
    let suite = shipped("treasure");
    for (rule, judged) in super::behaviours::BY_RULE {
        let (name, _) = RULES.iter().find(|(_, known)| known == rule).unwrap();
        let listed = suite.scheme.group(name).unwrap().behaviours.iter().map(|behaviour| &*behaviour.name);
        assert_eq!(Vec::from_iter(listed.filter(|&name| name != "clean-end")), *judged);
    }
}

#[test]
fn only_the_students_own_blocks_are_leaks() {
    let log = "==2== 472 bytes in 1 blocks are still reachable in loss record 1 of 2\n\
               ==2==    at 0x48: malloc (in /usr/libexec/valgrind/vgpreload_memcheck.so)\n\
               ==2==    by 0x49: __fopen_internal (iofopen.c:65)\n\
               ==2== \n\
               ==2== Syscall param ioctl(TCSETS) points to uninitialised byte(s)\n\
               ==2==    at 0x4A: tcsetattr (tcsetattr.c:83)\n\
               ==2== \n\
               ==2== 2,048 (1,048 direct, 1,000 indirect) bytes in 2 blocks are definitely lost in loss record 2 of 2\n\
               ==2==    at 0x48: malloc (in /usr/libexec/valgrind/vgpreload_memcheck.so)\n\
               ==2==    by 0x10: push (list.c:9)\n";
    let leak =
        valgrind::Leak { function: "push".into(), line: Some("list.c:9".into()), bytes: 1048, blocks: 2 };
    assert_eq!(Vec::from_iter(valgrind::leaks(log, true).into_values()), [leak]);
}
