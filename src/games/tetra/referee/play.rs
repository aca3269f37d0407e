//! A game in progress: giving it events, and telling the piece from the pile.

use super::board::Board;
use super::bricks::{Bricks, CELL};
use super::details::{Keys, Side};
use super::program::{Program, Scene};
use super::survey::Survey;
use crate::engine::referee::Violation;
use crate::engine::referee::racket::CallError;
use crate::engine::{Chance, Seeded};
use crate::games::tetra::rules::Event;

pub type Judged<T = ()> = Result<T, Box<Violation>>;

/// The ticks that may pass between a piece's landing and the sight of the next.
const PATIENCE: i32 = 12;
/// The tries at a start or a tick, each with other random numbers. A deal that fails one time in
/// four fails them all about once in a million times.
const TRIES: usize = 10;

/// What became of a piece that was left to fall.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Landing {
    NewPiece,
    GameOver,
    NothingCame,
}

/// Some presses of one key, or some ticks.
#[derive(Clone, Copy)]
pub struct Run {
    pub event: Event,
    pub times: i32,
    pub is_scripted: bool,
    /// Whether it was seen to change nothing.
    is_refused: bool,
}

/// A point in a game, which can be reached again by playing the game from its start.
#[derive(Clone)]
pub struct Moment {
    seed: usize,
    runs: Vec<Run>,
    pile: Bricks,
}

pub struct Play<'a> {
    program: Program<'a>,
    pub survey: &'a Survey,
    pub board: &'a Board,
    chance: Seeded,
    /// This game's seed, its events so far, and how often a tick had to be tried again.
    seed: usize,
    pub runs: Vec<Run>,
    retries: usize,
    pub scene: Scene,
    /// All that is on the board, now and before the last event.
    pub seen: Bricks,
    pub before: Option<Bricks>,
    pub pile: Bricks,
    /// Where pieces land, which in a faulty program may be a row from the board's own floor.
    pub floor: i32,
    /// Whether pieces land in a row below the board, which stays when it is full.
    pub keeps_hidden_row: bool,
    are_arrows_swapped: bool,
    /// The first trouble that other random numbers got round.
    pub bad_deal: Option<Box<Violation>>,
    pub violations: Vec<Violation>,
    pub held: Vec<&'static str>,
}

impl<'a> Play<'a> {
    pub fn new(program: Program<'a>, survey: &'a Survey, seed: u64) -> Self {
        Self {
            program,
            survey,
            board: &survey.board,
            chance: Seeded::new(seed),
            seed: 0,
            runs: Vec::new(),
            retries: 0,
            scene: Scene::default(),
            seen: Bricks::default(),
            before: None,
            pile: Bricks::default(),
            floor: survey.board.floor,
            keeps_hidden_row: false,
            are_arrows_swapped: false,
            bad_deal: None,
            violations: Vec::new(),
            held: Vec::new(),
        }
    }

    pub fn piece(&self) -> Bricks {
        self.seen.without(&self.pile)
    }

    /// The foot of the lowest row that the program can be expected to delete.
    pub fn floor_of_rows(&self) -> i32 {
        if self.keeps_hidden_row { self.board.floor } else { self.floor }
    }

    /// The rows that these bricks could fall.
    pub fn room_under(&self, piece: &Bricks) -> i32 {
        (piece.dropped(&self.pile, self.floor).top() - piece.top()) / CELL
    }

    pub fn room_below(&self) -> i32 {
        self.room_under(&self.piece())
    }

    /// The referee's own choice among this many.
    pub fn pick(&mut self, choices: usize) -> usize {
        self.chance.pick(choices)
    }

    /// Starts a new game, with another seed if one meets trouble.
    pub fn start(&mut self) -> Judged {
        let mut first_trouble = None;
        for _ in 0..2 * TRIES {
            let seed = self.pick(i32::MAX as usize);
            let Err(violation) = self.start_with(seed) else {
                self.bad_deal = self.bad_deal.take().or(first_trouble);
                return Ok(());
            };
            first_trouble.get_or_insert(violation);
        }
        self.bad_deal = self.bad_deal.take().or(first_trouble);
        self.start_with(self.survey.seeds[0])
    }

    fn start_with(&mut self, seed: usize) -> Judged {
        (self.seed, self.retries, self.before) = (seed, 0, None);
        self.runs.clear();
        self.scene = self.program.start(self.survey.way, seed).map_err(|trouble| self.troubled(&trouble))?;
        self.seen = self.board.read(self.scene.marks.iter());
        let low = self.seen.only(|_, y| y >= self.board.sky());
        self.pile = if low.bottom() >= self.board.floor - CELL { low } else { Bricks::default() };
        Ok(())
    }

    pub fn moment(&self) -> Moment {
        Moment { seed: self.seed, runs: self.runs.clone(), pile: self.pile.clone() }
    }

    pub fn return_to(&mut self, moment: &Moment) -> Judged {
        self.start_with(moment.seed)?;
        for &run in &moment.runs {
            self.obey(run)?;
        }
        self.pile = moment.pile.clone();
        Ok(())
    }

    /// Notes that the last event changed nothing.
    pub fn mark_refused(&mut self) {
        if let Some(run) = self.runs.last_mut() {
            run.is_refused = true;
        }
    }

    /// Plays this game again without the keys that were refused. If the piece then ends as `expected`,
    /// those keys changed something unseen, and this says which they were.
    pub fn blame_refusals(&mut self, expected: &Bricks) -> Judged<Option<Keys>> {
        let mut moment = self.moment();
        for keys in [Keys::Arrows, Keys::Turns] {
            let count = moment.runs.len();
            moment.runs.retain(|run| !run.is_refused || Keys::pair_of(run.event) != keys);
            if moment.runs.len() < count {
                self.return_to(&moment)?;
                if self.piece() == *expected {
                    return Ok(Some(keys));
                }
            }
        }
        Ok(None)
    }

    /// One event that is being judged. A tick is as many as the program takes to fall a row.
    pub fn press(&mut self, event: Event, is_scripted: bool) -> Judged {
        self.obey(Run { event, times: 1, is_scripted, is_refused: false })
    }

    /// Events of the referee's own, in which trouble is the case's concern.
    pub fn send(&mut self, event: Event, times: i32) -> Judged {
        self.obey(Run { event, times, is_scripted: false, is_refused: false })
    }

    /// Events that only set the stage. Trouble in them is for another case to charge, and changes nothing.
    pub fn prepare(&mut self, event: Event, times: i32) {
        let _ = self.send(event, times);
    }

    pub fn ticks_of(&self, run: Run) -> i32 {
        if run.event == Event::Tick { run.times * self.survey.period.unwrap_or(1) } else { run.times }
    }

    /// After trouble the game is as it was. A tick may deal a piece, so it gets further tries.
    fn obey(&mut self, run: Run) -> Judged {
        self.runs.push(run);
        self.before = Some(self.seen.clone());
        let times = self.ticks_of(run);
        self.scene = match self.program.obey(run.event, times) {
            Ok(scene) => scene,
            Err(trouble) => {
                let violation = self.troubled(&trouble);
                let may_deal = run.event == Event::Tick && trouble != CallError::Halted;
                let Some(scene) = (0..if may_deal { TRIES } else { 0 }).find_map(|_| self.tick_again(times))
                else {
                    self.runs.pop();
                    return Err(violation);
                };
                self.bad_deal.get_or_insert(violation);
                scene
            }
        };
        self.seen = self.board.read(self.scene.marks.iter());
        Ok(())
    }

    fn tick_again(&mut self, times: i32) -> Option<Scene> {
        self.retries += 1;
        self.program.reseed((self.seed + self.retries) % i32::MAX as usize).ok()?;
        self.program.obey(Event::Tick, times).ok()
    }

    /// Lets the piece fall until this many rows are clear above it, if it will.
    pub fn descend(&mut self, rows: i32) {
        for _ in 0..if self.survey.period.is_some() { PATIENCE } else { 0 } {
            let piece = self.piece();
            let short = if piece.is_empty() { rows + 1 } else { rows - piece.top().div_euclid(CELL) };
            if short <= 0 || self.scene.is_over {
                break;
            }
            self.prepare(Event::Tick, if self.survey.is_steady { short.min(6) } else { 1 });
        }
    }

    /// The key that moves this program's piece that way, as far as steering has shown.
    pub fn arrow_to(&self, side: Side) -> Event {
        if self.are_arrows_swapped { side.other().arrow() } else { side.arrow() }
    }

    /// Brings the piece's left edge as near to `x` as the arrows will.
    pub fn steer(&mut self, x: i32) {
        for _ in 0..3 {
            let from = self.piece().left();
            let columns = (x - from) / CELL;
            if columns == 0 {
                break;
            }
            self.prepare(self.arrow_to(if columns < 0 { Side::Left } else { Side::Right }), columns.abs());
            match (self.piece().left() - from).signum() * columns.signum() {
                0 => break,
                -1 => self.are_arrows_swapped = !self.are_arrows_swapped,
                _ => {}
            }
        }
    }

    pub fn steer_to(&mut self, side: Side) {
        self.steer(if side == Side::Left { 0 } else { self.board.width - self.piece().width() });
    }

    pub fn centre(&mut self) {
        self.steer((self.board.width - self.piece().width()) / (2 * CELL) * CELL);
    }

    /// Lets the piece land. If another comes, that is then the piece, and all else is the pile.
    pub fn land(&mut self) -> Judged<Landing> {
        let (sky, room) = (self.board.sky(), self.room_below());
        let in_the_sky = |play: &Self| play.seen.iter().any(|(_, y)| y < sky);
        let mut has_left = !in_the_sky(self);
        // A piece that freezes as soon as it touches may be replaced in the very tick that it leaves.
        let will_leave = self.survey.is_steady && room > 0 && self.piece().top() + room * CELL >= sky;
        if self.survey.is_steady && room > 1 {
            has_left |= self.piece().top() + (room - 1) * CELL >= sky;
            self.send(Event::Tick, room - 1)?;
        }
        // A faulty piece may sink through the pile, as far as the floor.
        for _ in 0..PATIENCE + self.floor / CELL {
            if self.scene.is_over {
                return Ok(Landing::GameOver);
            } else if has_left && in_the_sky(self) {
                self.pile = self.seen.only(|_, y| y >= sky);
                return Ok(Landing::NewPiece);
            }
            has_left |= will_leave || !in_the_sky(self);
            self.send(Event::Tick, 1)?;
        }
        Ok(Landing::NothingCame)
    }

    /// After a landing, brings the new piece wholly into view. By then rows have been cleared.
    pub fn settle(&mut self) {
        let sky = self.board.sky();
        for _ in 0..PATIENCE {
            let top = self.piece().top().div_euclid(CELL);
            self.prepare(Event::Tick, if self.survey.is_steady { (1 - top).clamp(1, 6) } else { 1 });
            self.pile = self.seen.only(|_, y| y >= sky);
            if self.piece().top() >= CELL {
                break;
            }
        }
    }
}
