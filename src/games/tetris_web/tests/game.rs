//! A game of Tetris as a student might write it, with its habits and its fault as options.

use crate::engine::{Chance, Seeded};
use crate::games::bricks::{Cell, DEBRIS, Grid};
use crate::games::tetris_web::piece::Piece;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    NoGravity,
    TooFast,
    TooSlow,
    Accelerates,
    UpTurns,
    DownNeverRestores,
    DownAlwaysDrops,
    SoftDrop,
    NoSecondPiece,
    OnlySquares,
    NoLongPiece,
    FixedOrder,
    PiecesVanish,
    DropIgnoresBlocks,
    MovesIgnoreBlocks,
    TurnsIgnoreBlocks,
    NoLeftWall,
    RightWallOneOut,
    RightWallOneIn,
    TurnsIgnoreWalls,
    NeverClears,
    ClearsOneRow,
    NothingFalls,
    ScoreStays,
    ScoresTens,
    Freezes,
    HangsAtTheTop,
    EndsHalfway,
    KeepsScore,
    SizeFixed,
    OnlyGrows,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Middle,
    FromAbove,
    LeftCorner,
    AnyColumn,
}

#[derive(Clone, Copy)]
pub struct Habits {
    pub columns: usize,
    pub rows: usize,
    pub frames_per_row: u32,
    /// Left, right, up, down and turn.
    pub keys: [&'static str; 5],
    /// For this long after a move or a turn, keys are ignored.
    pub busy_frames: u32,
    /// For this long after each step of the fall, keys are ignored.
    pub deaf_frames: u32,
    pub waits_for_space: bool,
    pub entry: Entry,
    pub has_mountains: bool,
    /// After a clear, each block falls as far as it can.
    pub cascades: bool,
    pub bug: Option<Bug>,
}

pub struct Game {
    pub habits: Habits,
    chance: Seeded,
    pub pile: Grid,
    pub piece: Option<Piece>,
    pub next: Piece,
    pub score: usize,
    pub level: u32,
    pub is_running: bool,
    pub is_suspended: bool,
    pub has_hung: bool,
    /// Frames since the piece last moved down, since it last moved sideways, and since one landed.
    pub since_fall: u32,
    pub since_move: u32,
    pub since_landing: u32,
    /// The last move, in columns.
    pub last_move: i32,
    dealt: usize,
}

impl Game {
    pub fn new(habits: Habits, seed: u64) -> Self {
        let mut game = Self {
            habits,
            chance: Seeded::new(seed),
            pile: Grid::empty(habits.columns, habits.rows),
            piece: None,
            next: Piece::all().next().unwrap(),
            score: 0,
            level: 1,
            is_running: !habits.waits_for_space,
            is_suspended: false,
            has_hung: false,
            since_fall: 0,
            since_move: 1000,
            since_landing: 1000,
            last_move: 0,
            dealt: 0,
        };
        game.deal();
        game.reset();
        game
    }

    pub fn has(&self, bug: Bug) -> bool {
        self.habits.bug == Some(bug)
    }

    fn deal(&mut self) -> Piece {
        self.dealt += 1;
        let index = match self.habits.bug {
            Some(Bug::OnlySquares) => 1,
            Some(Bug::NoLongPiece) => 1 + self.chance.pick(6),
            Some(Bug::FixedOrder) => self.dealt % 7,
            _ => self.chance.pick(7),
        };
        std::mem::replace(&mut self.next, Piece::all().nth(index).unwrap())
    }

    fn reset(&mut self) {
        let Habits { columns, rows, .. } = self.habits;
        self.pile = Grid::empty(columns, rows);
        if self.habits.has_mountains {
            let valley = self.chance.pick(columns);
            for column in (0..columns).filter(|&column| column != valley) {
                for row in rows - 1 - self.chance.pick(4)..rows {
                    self.pile.set(Cell { row: row as i32, column: column as i32 }, Some(DEBRIS));
                }
            }
        }
        if !self.has(Bug::KeepsScore) {
            self.score = 0;
        }
        self.spawn();
    }

    fn spawn(&mut self) {
        let shape = self.deal();
        let top = if self.habits.entry == Entry::FromAbove { -shape.height() } else { 0 };
        let spare = self.habits.columns as i32 - shape.width();
        let left = match self.habits.entry {
            Entry::Middle | Entry::FromAbove => spare / 2,
            Entry::LeftCorner => 0,
            Entry::AnyColumn => self.chance.pick(spare as usize + 1) as i32,
        };
        let piece = shape.placed(top, left);
        (self.piece, self.since_fall, self.is_suspended) = (Some(piece), 0, false);
        if piece.overlaps(&self.pile) {
            self.end();
        }
    }

    fn end(&mut self) {
        match self.habits.bug {
            Some(Bug::Freezes) => self.piece = None,
            Some(Bug::HangsAtTheTop) => self.has_hung = true,
            _ => {
                self.is_running = !self.habits.waits_for_space;
                self.reset();
            }
        }
    }

    pub fn frames_per_row(&self) -> u32 {
        let usual = self.habits.frames_per_row;
        match self.habits.bug {
            Some(Bug::TooFast) => 3,
            Some(Bug::TooSlow) => 270,
            Some(Bug::Accelerates) => {
                4 * usual / (2 + self.piece.map_or(0, |piece| piece.top().max(0) as u32))
            }
            _ => 3 * usual / (2 + self.level),
        }
    }

    fn is_inside(&self, piece: &Piece) -> bool {
        let beyond = i32::from(self.has(Bug::RightWallOneOut)) - i32::from(self.has(Bug::RightWallOneIn));
        (piece.left() >= 0 || self.has(Bug::NoLeftWall))
            && piece.right() < self.habits.columns as i32 + beyond
    }

    pub fn can_fall(&self, piece: &Piece) -> bool {
        piece.bottom() + 1 < self.habits.rows as i32 && !piece.moved(1, 0).overlaps(&self.pile)
    }

    pub fn dropped(&self, mut piece: Piece) -> Piece {
        while self.can_fall(&piece) {
            piece = piece.moved(1, 0);
        }
        piece
    }

    pub fn frame(&mut self) {
        (self.since_move, self.since_landing) = (self.since_move + 1, self.since_landing + 1);
        let is_falling = self.is_running && !self.is_suspended && !self.has(Bug::NoGravity);
        let Some(piece) = self.piece.filter(|_| is_falling) else { return };
        self.since_fall += 1;
        if self.since_fall >= self.frames_per_row() {
            self.since_fall = 0;
            if self.can_fall(&piece) { self.piece = Some(piece.moved(1, 0)) } else { self.land(piece) }
        }
    }

    pub fn key(&mut self, key: &str) {
        if !self.is_running {
            self.is_running = key == " ";
            return;
        }
        let Some(piece) = self.piece.filter(|_| self.since_move >= self.habits.busy_frames) else { return };
        if self.since_fall < self.habits.deaf_frames && !self.is_suspended {
            return;
        }
        match self.habits.keys.iter().position(|&own| own == key) {
            Some(index @ (0 | 1)) => {
                let step = 2 * index as i32 - 1;
                let moved = piece.moved(0, step);
                if self.is_inside(&moved) && (!moved.overlaps(&self.pile) || self.has(Bug::MovesIgnoreBlocks))
                {
                    (self.piece, self.since_move, self.last_move) = (Some(moved), 0, step);
                }
            }
            Some(2) if self.has(Bug::UpTurns) => self.turn(piece),
            Some(2) => self.is_suspended = true,
            Some(3) if self.is_suspended && !self.has(Bug::DownAlwaysDrops) => {
                self.is_suspended = self.has(Bug::DownNeverRestores);
            }
            Some(3) if self.has(Bug::SoftDrop) => self.since_fall = self.frames_per_row(),
            Some(3) if self.has(Bug::DropIgnoresBlocks) => {
                self.land(piece.moved(self.habits.rows as i32 - 1 - piece.bottom(), 0))
            }
            Some(3) => self.land(self.dropped(piece)),
            Some(_) => self.turn(piece),
            None => {}
        }
    }

    fn turn(&mut self, piece: Piece) {
        let turned = if piece.letter == 'O' { piece } else { piece.turned() };
        let is_inside = self.is_inside(&turned) || self.has(Bug::TurnsIgnoreWalls);
        let is_free = !turned.overlaps(&self.pile) || self.has(Bug::TurnsIgnoreBlocks);
        if is_inside && is_free && turned.bottom() < self.habits.rows as i32 {
            (self.piece, self.since_move, self.last_move) = (Some(turned), 0, 0);
        }
    }

    fn land(&mut self, piece: Piece) {
        self.since_landing = 0;
        if self.has(Bug::NoSecondPiece) {
            self.piece = Some(piece);
            return;
        }
        if !self.has(Bug::PiecesVanish) {
            piece.cells.iter().for_each(|&cell| self.pile.set(cell, Some(piece.letter)));
        }
        self.clear();
        let limit = if self.has(Bug::EndsHalfway) { self.habits.rows as i32 / 2 } else { 0 };
        if piece.top() < limit { self.end() } else { self.spawn() }
    }

    fn clear(&mut self) {
        while let Some(&row) = self.pile.full_rows().first().filter(|_| !self.has(Bug::NeverClears)) {
            self.score +=
                if self.has(Bug::ScoresTens) { 10 } else { usize::from(!self.has(Bug::ScoreStays)) };
            if self.has(Bug::NothingFalls) {
                self.pile.empty_row(row)
            } else {
                self.pile.delete_row(row)
            }
            if self.has(Bug::ClearsOneRow) {
                return;
            }
            if self.habits.cascades && self.pile.full_rows().is_empty() {
                for (mut cell, letter) in self.pile.bricks().collect::<Vec<_>>().into_iter().rev() {
                    self.pile.set(cell, None);
                    while self.pile.contains(cell.moved(1, 0)) && self.pile.brick(cell.moved(1, 0)).is_none()
                    {
                        cell = cell.moved(1, 0);
                    }
                    self.pile.set(cell, Some(letter));
                }
            }
        }
    }
}
