//! The referee against a stand-in program that has its own random numbers, layout and faults.

use proptest::prelude::*;

use super::board::Board;
use super::screen::Reader;
use super::{Treasure, leaks, referee};
use crate::engine::arcade::Arcade;
use crate::engine::referee::terminal::{Activity, Bench, Purpose, Report, Seen, Start, Terminal};
use crate::engine::referee::{Referee, Ruling};
use crate::engine::{Game, Seeded, Source};
use crate::games::treasure::map::{Cell, Pieces};
use crate::games::treasure::rules::{self, Key, Setup, State};
use crate::testing::seeded;

#[derive(Clone, Copy, Debug)]
struct Layout {
    spaced: bool,
    hides_border: bool,
    titled: bool,
}

const PLAIN: Layout = Layout { spaced: false, hides_border: false, titled: false };

/// Changes the state after a key, given the pieces before it.
type Fault = fn(&mut State, Pieces, char);

struct Program {
    setup: Setup,
    state: State,
    chance: Seeded,
    layout: Layout,
    fault: Fault,
    seen: Seen,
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
        self.seen = Seen { printed: screen.join("\n"), screen, activity };
    }
}

impl Terminal for Program {
    fn seen(&self) -> &Seen {
        &self.seen
    }

    fn press(&mut self, key: char) {
        let before = self.state.pieces;
        self.state.press(Key(key), &mut self.chance);
        (self.fault)(&mut self.state, before, key);
        self.draw();
    }
}

impl Bench for Program {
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

/// The fault that the referee finds, if any.
fn judged(source: &Source, rule: &str, seed: u64, layout: Layout, fault: Fault) -> Option<String> {
    let setup = Treasure::read(source).unwrap().setup;
    let mut program = Program {
        state: State::new(&setup),
        setup,
        chance: Seeded::new(seed),
        layout,
        fault,
        seen: Seen::default(),
    };
    let referee = referee(source, rule).unwrap();
    let ruling = match referee {
        Referee::Terminal(referee) => referee.judge(&mut program),
        _ => panic!("Treasure is played on a terminal"),
    };
    match ruling {
        Ruling::Fair => None,
        Ruling::Broken(crate::engine::referee::Violations { first: foul, .. }) | Ruling::Unread(foul) => {
            Some(foul.fault.to_string())
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, ..seeded() })]

    #[test]
    fn a_correct_program_is_never_fouled(
        level in 0..1000u64, seed in any::<u64>(), keys in "[wasdwasdwasdux]{0,60}", dark in any::<bool>(), layout in any::<[bool; 3]>(),
    ) {
        let mut source = Treasure::level(level).with_option("dark", dark);
        source.script = keys.chars().flat_map(|key| [key, '\n']).collect();
        let layout = Layout { spaced: layout[0], hides_border: layout[1], titled: layout[2] };
        prop_assert_eq!(judged(&source, "all", seed, layout, |_, _, _| {}), None);
    }

    #[test]
    fn any_screen_is_read_without_a_panic(screen in prop::collection::vec("[* P~O.#]{0,12}|[*]{5,9}|[*][ P.]{3,7}[*]", 0..12)) {
        let likely = Board(vec![vec!['.', 'P', '.']; 3]);
        if let Some(sighting) = Reader::new(3, 3).read(&screen, &likely) {
            prop_assert!(sighting.count >= 1 && sighting.board.0.iter().all(|row| row.len() == sighting.board.size().1));
        }
    }
}

/// An open 10 by 10 map with the player at (1, 1), the lantern two cells to its right and the snake far off.
fn field(keys: &str) -> Source {
    let code = |cell| {
        [((1, 1), 3), ((1, 3), 2), ((0, 9), 5), ((8, 8), 4), ((9, 0), 1)]
            .iter()
            .find(|(at, _)| *at == cell)
            .map_or(0, |(_, code)| *code)
    };
    let rows = (0..10).map(|row| {
        (0..10).map(|column| code((row, column)).to_string()).collect::<Vec<_>>().join(" ") + "\n"
    });
    Source::new(keys).with_file("map.txt", format!("10 10\n1\n{}", rows.collect::<String>()))
}

#[test]
fn a_fault_is_named_by_its_own_rule_and_passed_over_by_the_others() {
    let faults: [(&str, &str, Fault); 5] = [
        ("snake", "the snake moved two cells", |state, before, key| {
            if key == 'd' {
                state.pieces.snake = Cell { column: before.snake.column - 2, ..before.snake };
            }
        }),
        ("snake", "the snake did not move", |state, before, _| state.pieces.snake = before.snake),
        ("undo", "undo did not put the lantern back", |state, before, _| {
            state.pieces.lantern = state.pieces.lantern.and(before.lantern)
        }),
        ("undo", "undo did nothing", |state, before, key| {
            state.pieces = if key == 'u' { before } else { state.pieces }
        }),
        ("movement", "a key that is no command changed the board", |state, _, key| {
            state.pieces.snake.row -= usize::from(key == 'x')
        }),
    ];
    for (own, words, fault) in faults {
        for rule in ["map", "redraw", "movement", "snake", "bite", "win-lose", "undo", "dark"] {
            let source =
                field(if rule == "movement" { "ddx" } else { "ddu" }).with_option("dark", rule == "dark");
            assert_eq!(
                judged(&source, rule, 1, PLAIN, fault).as_deref(),
                (rule == own).then_some(words),
                "{words} under {rule}"
            );
        }
    }
}

#[test]
fn a_rule_that_cannot_be_tried_is_not_passed() {
    for rule in ["redraw", "snake", "undo"] {
        let fault = judged(&field("ddu"), rule, 1, PLAIN, |state, before, _| state.pieces = before);
        assert_eq!(
            fault.as_deref(),
            Some("the player never moves, so this rule could not be tried"),
            "{rule}"
        );
    }
    assert_eq!(
        judged(&field("w\nd 8"), "leaks", 1, PLAIN, |_, _, _| {}).as_deref(),
        Some("the program never calls malloc")
    );
}

#[test]
fn a_bite_from_afar_costs_only_the_rules_that_it_keeps_from_being_tried() {
    let bites: Fault = |state, _, _| {
        if state.pieces.player == (Cell { row: 3, column: 1 }) {
            state.pieces.snake = state.pieces.player;
        }
    };
    for (keys, own) in [("susus", &["bite"][..]), ("ssu", &["bite", "undo"])] {
        let source = field(&format!("{keys}s"));
        for rule in ["runs", "map", "redraw", "movement", "snake", "bite", "undo"] {
            let words =
                own.contains(&rule).then_some("the snake ate a player who had not stepped next to it");
            assert_eq!(judged(&source, rule, 1, PLAIN, bites).as_deref(), words, "{keys} under {rule}");
        }
    }
}

#[test]
fn the_referee_steers_round_a_move_that_the_program_refuses() {
    let shuns_the_top: Fault = |state, before, _| {
        if state.pieces.player.row == 0 {
            state.pieces = before;
        }
    };
    for rule in ["redraw", "snake", "undo", "movement"] {
        let words = (rule == "movement").then_some("the player did not move");
        assert_eq!(judged(&field("wu"), rule, 1, PLAIN, shuns_the_top).as_deref(), words, "{rule}");
    }
}

#[test]
fn an_unseen_snake_is_followed_through_a_long_dark_game() {
    let source = field("da 2\nuuu\nd").with_option("dark", true);
    assert_eq!(judged(&source, "all", 1, PLAIN, |_, _, _| {}), None);
    let jumps: Fault = |state, _, key| {
        state.pieces.snake = if key == 'a' { Cell { row: 3, column: 1 } } else { state.pieces.snake }
    };
    assert_eq!(
        judged(&source, "all", 1, PLAIN, jumps).as_deref(),
        Some("the snake appeared where it could not have got to")
    );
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
               ==2== 48 bytes in 2 blocks are definitely lost in loss record 2 of 2\n\
               ==2==    at 0x48: malloc (in /usr/libexec/valgrind/vgpreload_memcheck.so)\n\
               ==2==    by 0x10: push (list.c:9)\n";
    assert_eq!(Vec::from_iter(leaks::leaked(log, true)), ["push"]);
}
