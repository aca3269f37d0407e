//! The behaviours of `cases/tetris-web`. Each is the rule of one case.

pub const FALLS: &str = "falls";
pub const PLAYABLE: &str = "playable";
pub const STEADY: &str = "steady";
pub const SUSPENDS: &str = "suspends";
pub const RESTORES: &str = "restores";
pub const DROPS: &str = "drops";

pub const LANDS: &str = "lands";
pub const SEVERAL_SHAPES: &str = "several-shapes";
pub const SEVEN_SHAPES: &str = "seven-shapes";
pub const RANDOM_PIECES: &str = "random-pieces";

pub const STORES: &str = "stores";
pub const RESTS_ON_BLOCKS: &str = "rests-on-blocks";
pub const BLOCKED_MOVE: &str = "blocked-move";
pub const BLOCKED_TURN: &str = "blocked-turn";

pub const MOVES: &str = "moves";
pub const LEFT_WALL: &str = "left-wall";
pub const RIGHT_WALL: &str = "right-wall";
pub const TURN_AT_WALL: &str = "turn-at-wall";

pub const CLEARS: &str = "clears";
pub const MANY_ROWS: &str = "many-rows";
pub const SETTLES: &str = "settles";
pub const SCORES: &str = "scores";
pub const COUNTS_ROWS: &str = "counts-rows";

pub const TOPS_OUT: &str = "tops-out";
pub const NOT_TOO_SOON: &str = "not-too-soon";
pub const NEW_GAME: &str = "new-game";
pub const SCORE_RESETS: &str = "score-resets";

pub const BIGGER: &str = "bigger";
pub const SMALLER: &str = "smaller";

pub const FIRST_MOUNTAINS: &str = "first-mountains";
pub const LATER_MOUNTAINS: &str = "later-mountains";
pub const FASTER: &str = "faster";
pub const SLOWER: &str = "slower";
pub const EFFECT: &str = "effect";
pub const SHOWS_NEXT: &str = "shows-next";

pub const GRAVITY: &[&str] = &[FALLS, PLAYABLE, STEADY, SUSPENDS, RESTORES, DROPS];
pub const OBJECTS: &[&str] = &[LANDS, SEVERAL_SHAPES, SEVEN_SHAPES, RANDOM_PIECES];
pub const OVERLAP: &[&str] = &[STORES, RESTS_ON_BLOCKS, BLOCKED_MOVE, BLOCKED_TURN];
pub const WALLS: &[&str] = &[MOVES, LEFT_WALL, RIGHT_WALL, TURN_AT_WALL];
pub const SCORE: &[&str] = &[CLEARS, MANY_ROWS, SETTLES, SCORES, COUNTS_ROWS];
pub const GAME_OVER: &[&str] = &[TOPS_OUT, NOT_TOO_SOON, NEW_GAME, SCORE_RESETS];
pub const SIZE: &[&str] = &[BIGGER, SMALLER];
pub const CORE: &[&[&str]] = &[GRAVITY, OBJECTS, OVERLAP, WALLS, SCORE, GAME_OVER, SIZE];
pub const BONUS: &[&str] = &[FIRST_MOUNTAINS, LATER_MOUNTAINS, FASTER, SLOWER, EFFECT, SHOWS_NEXT];

/// Small behaviours that need luck, or another feature. Untried, they earn what the rest of their group did.
pub const MINOR: &[&str] =
    &[STEADY, RANDOM_PIECES, MANY_ROWS, SETTLES, NOT_TOO_SOON, SCORE_RESETS, LATER_MOUNTAINS];

/// The suite's `manual` line, which gets pictures of a landing and of a clear.
pub const OTHER_EXTRAS: &str = "other-extras";

pub fn all() -> impl Iterator<Item = &'static str> {
    CORE.iter().copied().flatten().chain(BONUS).copied()
}
