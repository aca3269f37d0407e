//! Scripts and maps, and what a game's program prints.

use std::time::Duration;

use super::{DIVIDER, assert_within};
use crate::base::run_outcome::{Limits, Outcome};
use crate::base::text::decode;
use crate::engine::referee::terminal::{Activity, Launcher, Report, ScreenState, Start, Terminal};
use crate::engine::referee::{Referee, RefereeResult};
use crate::engine::{AnyGame, DynScript, Place, Source};
use crate::judge::{Compare, ExitRule, Expectation, Findings};

const MAP: &str = "map.txt";
const SMALL_MAP: &str = "4 6\n2\n3 0 2 0 0 0\n0 1 0 0 0 0\n5 1 0 0 0 0\n0 0 0 0 0 4\n";
/// A script may repeat an event so often that playing it all would look like a hang.
const MOST_PLAYED: usize = 2000;
const MOST_PRINTED: u64 = 32 << 10;

/// The game's name, a `name: value` line for each option, the divider, and the script.
pub fn script(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    let Some((heading, script)) = text.split_once(DIVIDER) else { return false };
    source(heading, script).is_some_and(|(game, source)| survives_writing(game, &source))
}

pub fn map(bytes: &[u8]) -> bool {
    survives_writing(treasure(), &Source::new("wasdu").with_file(MAP, decode(bytes)))
}

/// As for [`script`], and then the divider and what a program printed.
pub fn transcript(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    let [heading, script, printed] = text.splitn(3, DIVIDER).collect::<Vec<_>>()[..] else { return false };
    let Some(recording) = source(heading, script).and_then(|(game, source)| read(game, &source)) else {
        return false;
    };
    let Some(right) = recording.transcript(MOST_PRINTED) else { return false };
    let second = Duration::from_secs(1);
    let expectation = Expectation {
        input: script.as_bytes(),
        output: right.as_bytes(),
        compare: &Compare::default(),
        exit: ExitRule::Any,
        limits: Limits { cpu: second, wall: second, memory: 1, output: 1, disk: 1, processes: 1, stack: 1 },
        invocation: None,
        script: Some(&*recording),
    };
    let (outcome, findings) = (Outcome::clean(printed.into()), Findings::default());
    let judgement = expectation.judge(&outcome, &findings);
    assert_eq!(judgement.failure.is_none(), expectation.passes(&outcome, &findings));
    true
}

/// A rule of Treasure's referee, and after each divider a screen. It is accepted if a board is found.
pub fn screen(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let Some((rule, screens)) = text.split_once(DIVIDER) else { return false };
    let source = Source::new("ddu").with_file(MAP, SMALL_MAP).with_option("dark", rule == "dark");
    !matches!(Slides::of(screens, "").judge(&source, rule), RefereeResult::Unreadable(_))
}

/// It is accepted if it shows a leak.
pub fn valgrind(bytes: &[u8]) -> bool {
    let source = Source::new("").with_file(MAP, SMALL_MAP).with_option("misuse", "no-argument");
    let ruling = Slides::of("usage", &String::from_utf8_lossy(bytes)).judge(&source, "leaks");
    matches!(ruling, RefereeResult::Violations(violation) if violation.first.fault.code == "leak")
}

fn treasure() -> AnyGame {
    crate::games::named("treasure").expect("a built-in game")
}

fn source(heading: &str, script: &str) -> Option<(AnyGame, Source)> {
    let mut lines = heading.lines();
    let name = lines.next()?;
    let game = *crate::games::ALL.iter().find(|game| game.name == name)?;
    let mut source = Source::new(script);
    let options = lines.filter_map(|line| line.split_once(':'));
    source.options.extend(options.map(|(name, value)| (name.trim().into(), value.trim().into())));
    source.files.extend(game.files.contains(&MAP).then(|| (MAP.into(), SMALL_MAP.into())));
    Some((game, source))
}

fn read(game: AnyGame, source: &Source) -> Option<Box<dyn DynScript>> {
    let read = (game.read)(source).inspect_err(|error| match &error.place {
        Place::Script { line } => assert_within(Some(*line), &source.script),
        Place::File { name, line } => assert_within(Some(*line), &source.files[name]),
        Place::Option { .. } => {}
    });
    read.ok()
}

fn survives_writing(game: AnyGame, source: &Source) -> bool {
    let Some(first) = read(game, source) else { return false };
    let written = first.canonical();
    if written.len() <= MOST_PLAYED {
        let mut again = as_staff_write(game, &written, source);
        again.files = first.files().into_iter().map(|(name, text)| (name.into(), text)).collect();
        let second = (game.read)(&again).unwrap_or_else(|error| panic!("{error}, in:\n{written}"));
        assert_eq!((written, first.files()), (second.canonical(), second.files()));
        assert_eq!(first.transcript(MOST_PRINTED), second.transcript(MOST_PRINTED));
    }
    true
}

/// Undoes what differs between a case and what its program receives.
fn as_staff_write(game: AnyGame, written: &str, original: &Source) -> Source {
    if game.name == "treasure" {
        let line = |key| match key {
            ' ' => "<space>\n".into(),
            '\n' => "<enter>\n".into(),
            '#' => "<hash>\n".into(),
            key => format!("{key}\n"),
        };
        return Source { script: written.chars().map(line).collect(), ..original.clone() };
    }
    let (setup, events) = written.split_once("start\n").unwrap_or(("", written));
    let mut source = Source::default();
    for (name, value) in setup.lines().filter_map(|line| line.split_once(' ')) {
        match name {
            "seed" => {}
            "pile" => source.script += &format!("pile {value}\n"),
            "shape" => {
                *source.options.entry("shapes".into()).or_default() += &(value.replace(' ', "=") + " ")
            }
            _ => source = source.with_option(name, value),
        }
    }
    source.script += events;
    source
}

/// A program that shows its next screen at each key, and exits on the last.
struct Slides<'a> {
    screens: Vec<&'a str>,
    leak_log: &'a str,
    shown: usize,
    seen: ScreenState,
}

impl<'a> Slides<'a> {
    fn of(screens: &'a str, leak_log: &'a str) -> Self {
        Self { screens: screens.split(DIVIDER).collect(), leak_log, shown: 0, seen: ScreenState::default() }
    }

    fn judge(&mut self, source: &Source, rule: &str) -> RefereeResult {
        match treasure().referee.map(|make| make(source, rule)) {
            Some(Ok(Referee::Terminal(referee))) => referee.judge(self),
            _ => panic!("Treasure has no referee for this case"),
        }
    }

    fn show(&mut self, index: usize) {
        let last = self.screens.len() - 1;
        self.shown = index.min(last);
        let text = self.screens[self.shown];
        self.seen = ScreenState {
            screen: text.lines().map(String::from).collect(),
            printed: text.into(),
            activity: if self.shown == last { Activity::Exited } else { Activity::AwaitsKey },
        };
    }
}

impl Terminal for Slides<'_> {
    fn seen(&self) -> &ScreenState {
        &self.seen
    }

    fn press(&mut self, _: char) {
        self.show(self.shown + 1);
    }
}

impl Launcher for Slides<'_> {
    fn run(&mut self, _: Start, play: &mut dyn FnMut(&mut dyn Terminal)) -> Report {
        self.show(0);
        play(self);
        Report { exited: true, leak_log: self.leak_log.into() }
    }

    fn calls_any(&mut self, _: &[&str]) -> bool {
        true
    }
}
