//! A game in progress: dealing pieces, steering them, and telling the piece from the pile.

use super::board::Board;
use super::bricks::{Bricks, CELL};
use super::program::{Program, Scene};
use super::survey::Survey;
use super::title;
use crate::engine::referee::Violation;
use crate::engine::referee::racket::Trouble;
use crate::engine::{Chance, Seeded};
use crate::games::tetra::rules::Event;
use crate::games::tetra::script::word;

pub type Judged<T = ()> = Result<T, Box<Violation>>;

/// The pieces that are looked through for one that suits a case, before any will do.
const MOST_DEALS: usize = 30;
/// The ticks that may pass between a piece's landing and the sight of the next.
const PATIENCE: i32 = 12;

/// What became of a piece that was left to fall.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Landing {
    NewPiece,
    GameOver,
    NothingCame,
}

pub struct Play<'a> {
    program: Program<'a>,
    pub survey: &'a Survey,
    pub board: &'a Board,
    chance: Seeded,
    /// The events of this game so far, and the last of them.
    step: usize,
    input: &'static str,
    pub scene: Scene,
    /// All that is on the board, now and before the last event.
    pub seen: Bricks,
    before: Option<Bricks>,
    pub pile: Bricks,
}

impl<'a> Play<'a> {
    pub fn new(program: Program<'a>, survey: &'a Survey, seed: u64) -> Self {
        Self {
            program,
            survey,
            board: &survey.board,
            chance: Seeded::new(seed),
            step: 0,
            input: "",
            scene: Scene::default(),
            seen: Bricks::default(),
            before: None,
            pile: Bricks::default(),
        }
    }

    pub fn piece(&self) -> Bricks {
        self.seen.without(&self.pile)
    }

    /// The rows that the piece can fall.
    pub fn room_below(&self) -> i32 {
        let piece = self.piece();
        (piece.dropped(&self.pile, self.board.floor).top() - piece.top()) / CELL
    }

    pub fn new_seed(&mut self) -> usize {
        self.chance.pick(i32::MAX as usize)
    }

    pub fn start(&mut self, seed: usize) -> Judged {
        self.try_to_start(seed).map_err(|trouble| self.troubled(&trouble))
    }

    fn try_to_start(&mut self, seed: usize) -> Result<(), Trouble> {
        (self.step, self.input, self.before) = (0, "", None);
        self.scene = self.program.start(self.survey.way, seed)?;
        self.seen = self.board.read(self.scene.marks.iter());
        let low = self.seen.only(|_, y| y >= self.board.sky());
        self.pile = if low.bottom() >= self.board.floor - CELL { low } else { Bricks::default() };
        Ok(())
    }

    /// An event that the case is about. A tick is as many as the program takes to fall a row.
    pub fn send(&mut self, event: Event, times: i32) -> Judged {
        self.obey(event, times).map_err(|trouble| self.troubled(&trouble))
    }

    /// An event that only sets the stage. An error in it is for another group to charge.
    pub fn prepare(&mut self, event: Event, times: i32) -> Judged {
        match self.obey(event, times) {
            Ok(()) | Err(Trouble::Raised(_)) => Ok(()),
            Err(trouble) => Err(self.troubled(&trouble)),
        }
    }

    fn obey(&mut self, event: Event, times: i32) -> Result<(), Trouble> {
        let times = if event == Event::Tick { times * self.survey.period.unwrap_or(1) } else { times };
        (self.step, self.input) = (self.step + times.max(0) as usize, word(event));
        self.before = Some(self.seen.clone());
        self.scene = self.program.obey(event, times)?;
        self.seen = self.board.read(self.scene.marks.iter());
        Ok(())
    }

    /// Lets the piece fall until this many rows are clear above it, if it will.
    pub fn descend(&mut self, rows: i32) -> Judged {
        for _ in 0..if self.survey.period.is_some() { PATIENCE } else { 0 } {
            let piece = self.piece();
            let short = if piece.is_empty() { rows + 1 } else { rows - piece.top().div_euclid(CELL) };
            if short <= 0 || self.scene.is_over {
                break;
            }
            self.prepare(Event::Tick, if self.survey.is_steady { short.min(6) } else { 1 })?;
        }
        Ok(())
    }

    /// Brings the piece's left edge as near to `x` as the arrows will.
    pub fn steer(&mut self, x: i32) -> Judged {
        let mut arrows = [Event::Left, Event::Right];
        for _ in 0..3 {
            let from = self.piece().left();
            let columns = (x - from) / CELL;
            if columns == 0 {
                break;
            }
            self.prepare(arrows[usize::from(columns > 0)], columns.abs())?;
            match (self.piece().left() - from).signum() * columns.signum() {
                0 => break,
                -1 => arrows.reverse(),
                _ => {}
            }
        }
        Ok(())
    }

    pub fn centre(&mut self) -> Judged {
        self.steer((self.board.width - self.piece().width()) / 2)
    }

    /// Lets the piece land. If another comes, that is then the piece, and all else is the pile.
    pub fn land(&mut self) -> Judged<Landing> {
        let (sky, room) = (self.board.sky(), self.room_below());
        if self.survey.is_steady && room > 1 {
            self.send(Event::Tick, room - 1)?;
        }
        let in_the_sky = |play: &Self| play.seen.iter().any(|(_, y)| y < sky);
        let mut has_left = !in_the_sky(self);
        for _ in 0..PATIENCE + if self.survey.is_steady { 0 } else { room } {
            self.send(Event::Tick, 1)?;
            if self.scene.is_over {
                return Ok(Landing::GameOver);
            } else if has_left && in_the_sky(self) {
                self.pile = self.seen.only(|_, y| y >= sky);
                return Ok(Landing::NewPiece);
            }
            has_left |= !in_the_sky(self);
        }
        Ok(Landing::NothingCame)
    }

    /// After a landing, brings the new piece wholly into view. By then rows have been cleared.
    pub fn settle(&mut self) -> Judged {
        let sky = self.board.sky();
        for _ in 0..PATIENCE {
            let top = self.piece().top().div_euclid(CELL);
            self.prepare(Event::Tick, if self.survey.is_steady { (1 - top).clamp(1, 6) } else { 1 })?;
            self.pile = self.seen.only(|_, y| y >= sky);
            if self.piece().top() >= CELL {
                break;
            }
        }
        Ok(())
    }

    /// Starts a game and lands its first piece. True if a second is then in view.
    pub fn second_piece(&mut self, seed: usize) -> Judged<bool> {
        self.start(seed)?;
        self.descend(1)?;
        let has_come = self.survey.period.is_some() && self.land()? == Landing::NewPiece;
        if has_come {
            self.settle()?;
        }
        Ok(has_come)
    }

    /// Starts games until a piece is in view between the walls: one that `suits`, if there is one.
    pub fn deal(&mut self, suits: &dyn Fn(&Bricks) -> bool) -> Judged {
        let mut best: Option<(bool, usize, bool)> = None;
        let mut is_second = false;
        for attempt in 0..MOST_DEALS {
            let seed = self.new_seed();
            if is_second {
                // What goes wrong at a landing is not this case's concern.
                if !self.second_piece(seed).unwrap_or(false) {
                    break;
                }
            } else {
                match self.try_to_start(seed) {
                    Err(Trouble::Raised(_)) if attempt + 1 < MOST_DEALS || best.is_some() => continue,
                    other => other.map_err(|trouble| self.troubled(&trouble))?,
                }
                self.descend(1)?;
            }
            let piece = self.piece();
            let is_whole = piece.len() >= 4 || self.board.gap(&piece) > 0;
            let is_usable = is_whole && !self.board.is_through_a_wall(&piece);
            if is_usable && suits(&piece) {
                return Ok(());
            } else if best.is_none_or(|(was_usable, _, _)| is_usable && !was_usable) {
                best = Some((is_usable, seed, is_second));
            }
            is_second = !self.survey.is_varied;
        }
        match best {
            Some((_, seed, true)) => self.second_piece(seed).map(drop),
            Some((_, seed, false)) => self.start(seed).and_then(|()| self.descend(1)),
            None => Ok(()),
        }?;
        if self.piece().is_empty() {
            return Err(self.foul("no piece came into view", "A new piece starts at the top, and falls."));
        }
        Ok(())
    }

    fn troubled(&self, trouble: &Trouble) -> Box<Violation> {
        let mut foul = Violation::troubled(self.step, self.input, trouble);
        foul.remarks.push(self.how_started());
        foul.before =
            self.before.as_ref().map(|seen| self.board.frame(&seen.without(&self.pile), &self.pile));
        Box::new(foul)
    }

    fn how_started(&self) -> String {
        let label = &self.survey.label;
        let quote = if label.starts_with('(') { "`" } else { "" };
        format!("The game was started with {quote}{label}{quote}{}.", title::describe(self.survey.way))
    }

    fn frame(&self, seen: &Bricks) -> crate::engine::Frame {
        self.board.frame(&seen.without(&self.pile), &seen.only(|x, y| self.pile.has(x, y)))
    }

    /// A foul in what is now on the board.
    pub fn foul(&self, fault: impl Into<String>, rule: &str) -> Box<Violation> {
        Box::new(Violation {
            step: self.step,
            input: self.input.into(),
            fault: String::into(fault.into()),
            remarks: vec![rule.into(), self.how_started()],
            drawn: Some(self.frame(&self.seen)),
            ..Violation::default()
        })
    }

    /// A foul in the last event, with one place where the piece could rightly be.
    pub fn foul_in_step(&self, fault: impl Into<String>, rule: &str, allowed: &Bricks) -> Box<Violation> {
        let mut foul = self.foul(fault, rule);
        foul.before = self.before.as_ref().map(|seen| self.frame(seen));
        foul.allowed = Some(self.board.frame(allowed, &self.pile));
        foul
    }
}
