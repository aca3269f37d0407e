//! What a script asks of a program, and what each topic may ask.

use std::ops::{BitOr, BitOrAssign};

use crate::engine::scripts::Scope;
use crate::engine::{Game, Seeded, Source};
use crate::games::bricks::Grid;
use crate::games::tetris::clearing::{Clear, let_groups_fall};
use crate::games::tetris::piece::Piece;
use crate::games::tetris::rules::{Event, Extra, Setup, State, Tetris};

/// A set of the constants below. Every script may let an O fall, and drop it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(u32);

pub const HOVERING: Features = Features(1);
pub const SHAPES: Features = Features(1 << 1);
pub const RANDOM_PIECES: Features = Features(1 << 2);
pub const LANDING: Features = Features(1 << 3);
pub const SLIDING: Features = Features(1 << 4);
pub const TURNING: Features = Features(1 << 5);
/// A move or a turn that the edge of the grid refuses.
pub const WALL_HIT: Features = Features(1 << 6);
/// A pile, or a piece that a stored block stops.
pub const BLOCKS: Features = Features(1 << 7);
pub const CLEARING: Features = Features(1 << 8);
pub const GAME_OVER: Features = Features(1 << 9);
pub const SIZE: Features = Features(1 << 10);
pub const MOUNTAINS: Features = Features(1 << 11);
pub const LEVELS: Features = Features(1 << 12);
pub const EFFECTS: Features = Features(1 << 13);
pub const NEXT: Features = Features(1 << 14);
pub const SHIFT: Features = Features(1 << 15);
/// A pile that floats, or a group that hung under a cleared row.
pub const UNSUPPORTED: Features = Features(1 << 16);

const BONUS_TOPICS: [&str; 4] = ["mountains", "levels", "effects", "next"];

impl BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Features {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Features {
    pub fn contains(self, other: Self) -> bool {
        self | other == self
    }

    fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::default() }
    }

    /// A topic, with what it cannot be tested without.
    fn of_topic(topic: &str) -> Self {
        let stacking = SHAPES | LANDING | SLIDING | BLOCKS;
        match topic {
            "gravity" => HOVERING,
            "objects" => SHAPES | RANDOM_PIECES | LANDING | SLIDING,
            "overlap" => stacking | TURNING,
            "walls" => SHAPES | SLIDING | TURNING | WALL_HIT | HOVERING,
            "score" => stacking | CLEARING,
            "game-over" => stacking | GAME_OVER,
            "size" => SIZE,
            "mountains" => stacking | MOUNTAINS | RANDOM_PIECES,
            "levels" => stacking | CLEARING | LEVELS,
            "effects" => stacking | CLEARING | EFFECTS,
            "next" => Self::of_topic("objects") | NEXT,
            _ => stacking | CLEARING | SHIFT | UNSUPPORTED,
        }
    }

    /// What a script must do to be about this topic, beyond its settings.
    pub fn aim_of(topic: &str) -> Self {
        match topic {
            "objects" | "overlap" | "next" => LANDING,
            "walls" => WALL_HIT,
            "score" | "effects" | "rulings" => CLEARING,
            "game-over" => GAME_OVER,
            _ => Self::default(),
        }
    }

    pub fn allowed_in(scope: &Scope) -> Self {
        // The protocol promises that a core case uses no bonus item.
        let is_core = !BONUS_TOPICS.contains(&scope.focus) && scope.focus != "rulings";
        let others = scope.others.iter().filter(|topic| !is_core || !BONUS_TOPICS.contains(topic));
        let topics = others.chain([&scope.focus]).map(|topic| Self::of_topic(topic));
        // What the suite itself sets, every program must do.
        let mut bare = Source { options: scope.options.clone(), ..Source::default() };
        bare.options.entry("pieces".into()).or_insert("O".into());
        topics.fold(Self::used_by(&bare).unwrap_or_default(), Self::bitor)
    }

    pub fn used_by(source: &Source) -> Option<Self> {
        let script = Tetris::read(source).ok()?;
        let mut watch = Watch::start(&script.setup, source.seed);
        script.events.iter().for_each(|&event| watch.obey(event));
        Some(watch.used)
    }
}

/// A game, and what it has asked for so far.
#[derive(Clone)]
pub struct Watch {
    pub state: State,
    chance: Seeded,
    pub used: Features,
}

impl Watch {
    pub fn start(setup: &Setup, seed: u64) -> Self {
        let shows = |extra| setup.show.contains(&extra);
        let used = (SHAPES | RANDOM_PIECES).when(setup.pieces.is_empty())
            | SHAPES.when(setup.pieces.iter().any(|shape| shape.letter != 'O'))
            | BLOCKS.when(setup.pile.bricks().next().is_some())
            | UNSUPPORTED.when(!is_settled(&setup.pile))
            | SHIFT.when(setup.clear == Clear::Shift)
            | SIZE.when(shows(Extra::Size))
            | (MOUNTAINS | BLOCKS).when(setup.mountains)
            | LEVELS.when(shows(Extra::Level) || setup.level > 1 || setup.multiply)
            | EFFECTS.when(shows(Extra::Effects))
            | NEXT.when(shows(Extra::Next));
        let mut chance = Seeded::new(seed);
        Self { state: State::new(setup, &mut chance), chance, used }
    }

    pub fn obey(&mut self, event: Event) {
        let piece = self.state.piece;
        self.used |= match event {
            Event::Tick => return self.tick(),
            Event::Wait { milliseconds } => return self.wait(milliseconds),
            Event::Up => HOVERING,
            Event::Down => {
                BLOCKS.when(self.state.gravity && self.state.is_inside(self.state.dropped().moved(1, 0)))
            }
            Event::Left => SLIDING | self.obstacles(piece.moved(0, -1)),
            Event::Right => SLIDING | self.obstacles(piece.moved(0, 1)),
            Event::Rotate => TURNING | self.obstacles(piece.turned()),
            Event::Bigger | Event::Smaller => SIZE,
            Event::Faster | Event::Slower => LEVELS,
        };
        self.state.obey(event, &mut self.chance);
    }

    fn obstacles(&self, piece: Piece) -> Features {
        WALL_HIT.when(!self.state.is_inside(piece)) | self.blocks_under(piece)
    }

    fn blocks_under(&self, piece: Piece) -> Features {
        BLOCKS.when(piece.cells().into_iter().any(|cell| self.state.grid.brick(cell).is_some()))
    }

    fn tick(&mut self) {
        let lower = self.state.piece.moved(1, 0);
        if self.state.gravity && !self.state.fits(lower) {
            self.used |= LANDING | self.blocks_under(lower) | UNSUPPORTED.when(self.drops_a_hanging_group());
        }
        self.state.obey(Event::Tick, &mut self.chance);
        let effects = &self.state.effects;
        self.used |= CLEARING.when(!effects.exploded.is_empty()) | GAME_OVER.when(effects.game_over);
    }

    fn wait(&mut self, milliseconds: usize) {
        self.used |= LEVELS;
        self.state.clock += milliseconds;
        while self.state.take_delay() {
            self.tick();
        }
    }

    /// Whether landing the piece makes anything fall that is lower than all the rows cleared with it.
    fn drops_a_hanging_group(&self) -> bool {
        let mut landed = self.state.clone();
        landed.store_piece();
        let mut grid = landed.grid;
        while let Some(&lowest) = grid.full_rows().last().filter(|_| landed.setup.clear == Clear::Cascade) {
            let mut beneath = grid.clone();
            (0..=lowest).for_each(|row| beneath.empty_row(row));
            if !is_settled(&beneath) {
                return true;
            }
            grid.full_rows().into_iter().for_each(|row| grid.empty_row(row));
            let_groups_fall(&mut grid);
        }
        false
    }
}

pub fn is_settled(grid: &Grid) -> bool {
    let mut fallen = grid.clone();
    let_groups_fall(&mut fallen);
    fallen == *grid
}
