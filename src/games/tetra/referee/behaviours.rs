//! The behaviours that the two suites divide their groups into, by the names that they give them.

pub const SEVEN_SHAPES: &str = "seven-shapes";

pub const BETWEEN_WALLS: &str = "between-the-walls";
pub const AT_THE_TOP: &str = "at-the-top";
pub const RANDOM_COLUMN: &str = "random-column";
pub const RANDOM_FIRST: &str = "random-first-piece";
pub const ALWAYS_DEALS: &str = "always-deals";
pub const AFTER_A_LANDING: &str = "after-a-landing";

pub const FALLS: &str = "falls";
pub const ONE_ROW: &str = "one-row-a-tick";
pub const TO_THE_FLOOR: &str = "reaches-the-floor";
pub const FALL: &[&str] = &[FALLS, ONE_ROW, TO_THE_FLOOR];

pub const LEFT_ARROW: &str = "left-arrow";
pub const RIGHT_ARROW: &str = "right-arrow";
pub const ARROW_DIRECTION: &str = "arrow-direction";
pub const ONE_COLUMN: &str = "one-column";
pub const MOVE: &[&str] = &[LEFT_ARROW, RIGHT_ARROW, ARROW_DIRECTION, ONE_COLUMN];

pub const A_TURNS: &str = "a-turns";
pub const S_TURNS: &str = "s-turns";
pub const OPPOSITE_TURNS: &str = "opposite-turns";
pub const IN_PLACE: &str = "turns-in-place";
pub const CENTRE_MOVES: &str = "centre-moves";
pub const CENTRE_FALLS: &str = "centre-falls";
pub const EVERY_SHAPE: &str = "every-shape-turns";
pub const TURN: &[&str] =
    &[A_TURNS, S_TURNS, OPPOSITE_TURNS, IN_PLACE, CENTRE_MOVES, CENTRE_FALLS, EVERY_SHAPE];

pub const LEFT_WALL: &str = "left-wall";
pub const RIGHT_WALL: &str = "right-wall";
pub const TURNS_INSIDE: &str = "turns-stay-inside";
pub const TURNS_BESIDE_WALLS: &str = "turns-beside-walls";
pub const REFUSED_KEYS: &str = "refused-keys";
pub const WALLS: &[&str] = &[LEFT_WALL, RIGHT_WALL, TURNS_INSIDE, TURNS_BESIDE_WALLS, REFUSED_KEYS];

pub const FREEZES: &str = "freezes";
pub const STACKS: &str = "stacks";
pub const LANDS_EXACTLY: &str = "lands-exactly";
pub const PILE_BLOCKS_MOVES: &str = "pile-blocks-moves";
pub const PILE_BLOCKS_TURNS: &str = "pile-blocks-turns";
pub const FLOOR_BLOCKS_TURNS: &str = "floor-blocks-turns";
pub const BESIDE_THE_PILE: &str = "keys-beside-the-pile";
pub const PILE: &[&str] = &[
    FREEZES,
    STACKS,
    LANDS_EXACTLY,
    PILE_BLOCKS_MOVES,
    PILE_BLOCKS_TURNS,
    FLOOR_BLOCKS_TURNS,
    BESIDE_THE_PILE,
];

pub const FULL_ROW: &str = "full-row";
pub const SHIFT_DOWN: &str = "shift-down";
pub const RAISED_ROW: &str = "raised-row";
pub const GAPS_STAY: &str = "gaps-stay";
pub const ROWS_TOGETHER: &str = "rows-together";
pub const ROWS_APART: &str = "rows-apart";
pub const ROWS: &[&str] = &[FULL_ROW, SHIFT_DOWN, RAISED_ROW, GAPS_STAY, ROWS_TOGETHER, ROWS_APART];

pub const GAME_ENDS: &str = "game-ends";
pub const PLAYS_ON: &str = "plays-to-the-top";
pub const TOP_ROW: &str = "top-row-allowed";
