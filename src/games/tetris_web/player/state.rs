//! What is known of the game in progress, and keeping that true.

use crate::engine::referee::page::{Page, Picture, Rect, Stopped};
use crate::games::bricks::{Cell, Grid};
use crate::games::tetris_web::findings::{Findings, Halt, picture};
use crate::games::tetris_web::piece::Piece;
use crate::games::tetris_web::survey::Survey;
use crate::games::tetris_web::vision::Reading;

/// The waits between looks for a piece that is not yet clear of an animation.
const RETRIES: [u32; 4] = [0, 4, 10, 24];

#[derive(Clone, Copy)]
pub struct Turning {
    pub key: &'static str,
    /// How long a turn takes.
    pub frames: u32,
}

/// One game from its start.
pub struct History {
    pub first_pile: Grid,
    /// The letters of its pieces.
    pub dealt: Vec<char>,
}

pub struct Player<'a> {
    pub page: &'a mut dyn Page,
    pub findings: &'a mut Findings,
    pub survey: Survey,
    pub turning: Option<Turning>,
    /// Whether the up key holds a piece in the air while it is moved and turned.
    pub can_pause: bool,
    /// Whether the page misses a key now and then, as while a step of the fall is animated.
    pub misses_keys: bool,
    pub drop_key: Option<&'static str>,
    /// Whether stored blocks stop a falling piece.
    pub is_solid: bool,

    pub piece: Piece,
    pub pile: Grid,
    /// The latest look.
    pub seen: Reading,
    pub is_paused: bool,
    /// How often the stored blocks have changed in a way that was not followed.
    pub surprises: usize,
    /// Every game so far. Each has other random numbers.
    pub games: Vec<History>,
}

impl<'a> Player<'a> {
    /// The page must show its first piece, as it does after the survey.
    pub fn new(page: &'a mut dyn Page, findings: &'a mut Findings, mut survey: Survey) -> Result<Self, Halt> {
        let seen = survey.reader.look(page)?;
        let (piece, pile) = seen.split().ok_or(Halt::Lost("it could not read the first piece"))?;
        let games = vec![History { first_pile: pile.clone(), dealt: vec![piece.letter] }];
        let (turning, can_pause, drop_key, is_solid, is_paused, surprises) =
            (None, false, None, true, false, 0);
        Ok(Self {
            page,
            findings,
            survey,
            turning,
            can_pause,
            misses_keys: false,
            drop_key,
            is_solid,
            piece,
            pile,
            seen,
            is_paused,
            surprises,
            games,
        })
    }

    /// Loads the page for a game with other pieces.
    pub fn restart(&mut self) -> Result<(), Halt> {
        let opening = &self.survey.opening;
        opening.replay(self.page, opening.seed.wrapping_add(self.games.len() as u64))?;
        self.is_paused = false;
        self.games.push(History { first_pile: self.survey.reader.lattice.empty_grid(), dealt: Vec::new() });
        for _ in 0..24 {
            if let Some((piece, pile)) = self.look()?.split() {
                self.games.pop();
                self.games.push(History { first_pile: pile.clone(), dealt: Vec::new() });
                self.take_new_piece(piece, pile);
                return Ok(());
            }
            self.wait_rows(0.5)?;
        }
        Err(Halt::Lost("it could not read the board at the start of a game"))
    }

    pub fn take_new_piece(&mut self, piece: Piece, pile: Grid) {
        (self.piece, self.pile) = (piece, pile);
        if let Some(game) = self.games.last_mut() {
            game.dealt.push(piece.letter);
        }
    }

    pub fn look(&mut self) -> Result<&Reading, Stopped> {
        self.seen = self.survey.reader.look(self.page)?;
        Ok(&self.seen)
    }

    /// Finds the piece again, and says whether it is whole and the stored blocks are as they were.
    pub fn locate(&mut self) -> Result<bool, Stopped> {
        for wait in RETRIES {
            self.page.advance(wait)?;
            self.look()?;
            if let Some(piece) = self.seen.piece_over(&self.pile) {
                self.piece = piece;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// As [`Player::locate`], but other stored blocks are accepted as they are drawn.
    pub fn follow(&mut self) -> Result<(), Halt> {
        if !self.locate()? {
            log::debug!("the referee expected\n{}but saw\n{}", drawn(&self.pile), drawn(&self.seen.blocks));
            (self.piece, self.pile) =
                self.seen.split().ok_or(Halt::Lost("it lost sight of the falling piece"))?;
            self.surprises += 1;
        }
        Ok(())
    }

    pub fn press(&mut self, key: &str, wait: u32) -> Result<(), Stopped> {
        self.page.hold(key, self.survey.keys.hold)?;
        self.page.advance(wait)
    }

    /// How many frames a piece takes to fall this far. A piece that does not fall is given a usual time.
    pub fn frames_for(&self, rows: f32) -> u32 {
        (rows * self.survey.frames_per_row.unwrap_or(30.0)).ceil() as u32
    }

    pub fn wait_rows(&mut self, rows: f32) -> Result<(), Stopped> {
        self.page.advance(self.frames_for(rows))
    }

    /// Turns gravity off, where that helps.
    pub fn pause(&mut self) -> Result<(), Stopped> {
        if self.can_pause && !std::mem::replace(&mut self.is_paused, true) {
            self.press_up()?;
        }
        Ok(())
    }

    pub fn press_up(&mut self) -> Result<(), Stopped> {
        for &rows in self.chances() {
            self.wait_rows(rows)?;
            self.press(self.survey.keys.up, 0)?;
        }
        self.page.advance(self.survey.keys.move_frames)
    }

    /// How many rows' time to wait before each try of a key, so that one of them is heeded.
    pub fn chances(&self) -> &'static [f32] {
        if self.misses_keys { &[0.0, 0.3, 0.3] } else { &[0.0] }
    }

    pub fn resume(&mut self) -> Result<(), Stopped> {
        if std::mem::take(&mut self.is_paused) {
            self.press(self.survey.keys.down, self.survey.keys.move_frames)?;
        }
        Ok(())
    }

    pub fn rings(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<Rect> {
        cells.into_iter().map(|cell| self.survey.reader.lattice.cell(cell).into()).collect()
    }

    /// The latest look, with the piece ringed.
    pub fn picture(&self, caption: impl Into<String>) -> Picture {
        picture(caption, self.seen.moment, self.rings(self.piece.cells))
    }
}

/// For the log.
pub fn drawn(pile: &Grid) -> String {
    let sign = |row, column| pile.brick(Cell { row, column }).unwrap_or('.');
    let line = |row| (0..pile.width() as i32).map(move |column| sign(row, column)).chain(['\n']);
    (0..pile.height() as i32).flat_map(line).collect()
}
