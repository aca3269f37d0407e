//! The behaviours of each rubric line, by their names in suite.yaml.

use super::rule::Rule;

pub const FIRST_BOARD: &str = "first-board";
pub const FIRST_KEY: &str = "first-key";

pub const NO_ARGUMENT: &str = "no-argument";
pub const TOO_MANY: &str = "too-many";
pub const MISSING_FILE: &str = "missing-file";

pub const SIZE: &str = "size";
pub const OTHER_SIZES: &str = "other-sizes";
pub const WALL_CELLS: &str = "wall-cells";
pub const PLAYER_START: &str = "player-start";
pub const SNAKE_START: &str = "snake-start";
pub const ITEM_CELLS: &str = "item-cells";
pub const ONE_OF_EACH: &str = "one-of-each";
pub const WALL_GLYPH: &str = "wall-glyph";
pub const OTHER_GLYPHS: &str = "other-glyphs";
pub const BORDER: &str = "border";
pub const CR_LF: &str = "cr-lf";

pub const REPRINTS: &str = "reprints";
pub const CLEARS: &str = "clears";
pub const NO_TRAIL: &str = "no-trail";

pub const FOUR_KEYS: &str = "four-keys";
pub const NO_ENTER: &str = "no-enter";
pub const STOPS_AT_WALLS: &str = "stops-at-walls";
pub const STOPS_AT_BORDER: &str = "stops-at-border";
pub const OTHER_KEYS: &str = "other-keys";

pub const ONE_STEP: &str = "one-step";
pub const EIGHT_DIRECTIONS: &str = "eight-directions";
pub const AVOIDS_WALLS: &str = "avoids-walls";
pub const AVOIDS_ITEMS: &str = "avoids-items";
pub const WAITS: &str = "waits";

pub const ATTACKS: &str = "attacks";
pub const STRAIGHT_BITE: &str = "straight-bite";
pub const DIAGONAL_BITE: &str = "diagonal-bite";
pub const NO_EARLY_BITE: &str = "no-early-bite";

pub const WIN: &str = "win";
pub const LOSS: &str = "loss";
pub const RIGHT_MESSAGE: &str = "right-message";
pub const PLAYS_ON: &str = "plays-on";

pub const ONE_MOVE: &str = "one-move";
pub const MANY_MOVES: &str = "many-moves";
pub const SNAKE_RETURNS: &str = "snake-returns";
pub const LANTERN_RETURNS: &str = "lantern-returns";
pub const BACK_TO_START: &str = "back-to-start";
pub const NOTHING_TO_UNDO: &str = "nothing-to-undo";
pub const AFTER_NEW_MOVES: &str = "after-new-moves";
pub const NO_COPIES: &str = "no-copies";

pub const HIDES: &str = "hides";
pub const SIGHT_OF_3: &str = "sight-of-3";
pub const DOTS: &str = "dots";
pub const SHOWS_THINGS: &str = "shows-things";
pub const LANTERN_WIDENS: &str = "lantern-widens";
pub const SIGHT_OF_6: &str = "sight-of-6";
pub const LANTERN_GOES: &str = "lantern-goes";
pub const UNDO_NARROWS: &str = "undo-narrows";
pub const ORDINARY_BUILD: &str = "ordinary-build";

pub const NOTHING_LEFT: &str = "nothing-left";
pub const BULK_FREED: &str = "bulk-freed";
pub const HISTORY_FREED: &str = "history-freed";
pub const UNDONE_FREED: &str = "undone-freed";

pub const MAP: &[&str] = &[
    SIZE,
    OTHER_SIZES,
    WALL_CELLS,
    PLAYER_START,
    SNAKE_START,
    ITEM_CELLS,
    ONE_OF_EACH,
    WALL_GLYPH,
    OTHER_GLYPHS,
    BORDER,
    CR_LF,
];
pub const SNAKE: &[&str] = &[ONE_STEP, EIGHT_DIRECTIONS, AVOIDS_WALLS, AVOIDS_ITEMS, WAITS];
pub const UNDO: &[&str] = &[
    ONE_MOVE,
    MANY_MOVES,
    SNAKE_RETURNS,
    LANTERN_RETURNS,
    BACK_TO_START,
    NOTHING_TO_UNDO,
    AFTER_NEW_MOVES,
    NO_COPIES,
];
pub const DARK: &[&str] = &[
    HIDES,
    SIGHT_OF_3,
    DOTS,
    SHOWS_THINGS,
    LANTERN_WIDENS,
    SIGHT_OF_6,
    LANTERN_GOES,
    UNDO_NARROWS,
    ORDINARY_BUILD,
];
pub const LEAKS: &[&str] = &[NOTHING_LEFT, BULK_FREED, HISTORY_FREED, UNDONE_FREED];

/// The behaviours that only one rule judges. A fault in any other is reported wherever it shows.
pub const BY_RULE: &[(Rule, &[&str])] = &[
    (Rule::Map, MAP),
    (Rule::Redraw, &[REPRINTS, CLEARS, NO_TRAIL]),
    (Rule::Movement, &[FOUR_KEYS, NO_ENTER, STOPS_AT_WALLS, STOPS_AT_BORDER, OTHER_KEYS]),
    (Rule::Snake, SNAKE),
    (Rule::Bite, &[ATTACKS, STRAIGHT_BITE, DIAGONAL_BITE, NO_EARLY_BITE]),
    (Rule::WinLose, &[WIN, LOSS, RIGHT_MESSAGE, PLAYS_ON]),
    (Rule::Undo, UNDO),
    (Rule::Dark, DARK),
    (Rule::Leaks, LEAKS),
];

/// A program that lacks a feature would pass the first of each pair by doing nothing. So that one
/// counts as right only in a game where one of the others was right too.
pub const PREREQUISITES: &[(&str, &[&str])] = &[
    (NO_ENTER, &[FOUR_KEYS]),
    (STOPS_AT_WALLS, &[FOUR_KEYS]),
    (STOPS_AT_BORDER, &[FOUR_KEYS]),
    (OTHER_KEYS, &[FOUR_KEYS]),
    (WAITS, &[ONE_STEP]),
    (NO_EARLY_BITE, &[ATTACKS]),
    (PLAYS_ON, &[WIN, LOSS]),
    (NOTHING_TO_UNDO, &[ONE_MOVE, BACK_TO_START]),
    (UNDO_NARROWS, &[LANTERN_WIDENS]),
];
