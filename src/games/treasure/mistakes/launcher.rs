//! Running a stand-in as a referee runs a student's program.

use super::mutant::{MutantProgram, Play};
use crate::engine::Seeded;
use crate::engine::referee::terminal::{Activity, Launcher, Purpose, Report, ScreenState, Start, Terminal};
use crate::games::treasure::rules::{Key, Setup};

fn leak_log(blocks: usize) -> String {
    format!(
        "==1== {} bytes in {blocks} blocks are definitely lost in loss record 1 of 1\n\
         ==1==    at 0x1: malloc\n\
         ==1==    by 0x2: allocate\n",
        16 * blocks
    )
}

/// Where a referee runs a stand-in.
pub struct FakeLauncher<'a> {
    pub mutant: &'a MutantProgram,
    pub setup: &'a Setup,
    pub chance: Seeded,
    /// Whether the last run ended in a crash.
    pub has_crashed: bool,
}

impl Launcher for FakeLauncher<'_> {
    fn run(&mut self, start: Start, referee: &mut dyn FnMut(&mut dyn Terminal)) -> Report {
        let (mutant, setup) = (self.mutant, self.setup);
        let play = Play::new(mutant, &setup.map, setup.dark && start.purpose != Purpose::Consult);
        let mut process = Process {
            mutant,
            play,
            chance: &mut self.chance,
            typed: Vec::new(),
            seen: ScreenState::default(),
        };
        match setup.misuse {
            Some(_) => process.show("Give one map file.".into(), true),
            None => process.redraw(),
        }
        referee(&mut process);
        let exited = process.seen.activity == Activity::Exited;
        self.has_crashed = exited && mutant.crashes_at_the_end && setup.misuse.is_none();
        let blocks = mutant.leaks.filter(|_| exited).map_or(0, |leaks| leaks(&process.play));
        Report { exited, leak_log: if blocks > 0 { leak_log(blocks) } else { String::new() } }
    }

    fn calls_any(&mut self, _: &[&str]) -> bool {
        true
    }
}

struct Process<'a> {
    mutant: &'a MutantProgram,
    play: Play,
    chance: &'a mut Seeded,
    /// Keys that the terminal has not handed over yet.
    typed: Vec<Key>,
    seen: ScreenState,
}

impl Process<'_> {
    fn redraw(&mut self) {
        self.show(self.mutant.draw(&self.play), self.mutant.result_of(&self.play).is_some());
    }

    fn show(&mut self, printed: String, has_ended: bool) {
        let mut screen = if self.mutant.clears_screen {
            Vec::new()
        } else {
            self.seen.printed.lines().map(String::from).collect()
        };
        screen.extend(printed.lines().map(String::from));
        let waiting = if self.mutant.needs_enter { Activity::AwaitsLine } else { Activity::AwaitsKey };
        self.seen =
            ScreenState { screen, printed, activity: if has_ended { Activity::Exited } else { waiting } };
    }
}

impl Terminal for Process<'_> {
    fn seen(&self) -> &ScreenState {
        &self.seen
    }

    fn press(&mut self, key: char) {
        self.typed.push(Key(key));
        if self.seen.activity == Activity::AwaitsKey
            || (self.seen.activity == Activity::AwaitsLine && key == '\n')
        {
            for key in std::mem::take(&mut self.typed) {
                self.mutant.press(&mut self.play, key, self.chance);
            }
            self.redraw();
        }
    }
}
