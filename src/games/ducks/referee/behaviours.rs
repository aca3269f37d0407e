//! The behaviours into which `cases/ducks/suite.yaml` splits each part.

pub type Behaviours = &'static [&'static str];

pub const WALL_COUNT: &str = "wall-count";
pub const WALL_EMPTY: &str = "wall-empty";
pub const WALL_START: &str = "wall-start";
pub const WALL_SPACING: &str = "wall-spacing";
pub const WALL_COLOUR: &str = "wall-colour";
pub const GENERATING: Behaviours = &[WALL_COUNT, WALL_EMPTY, WALL_START, WALL_SPACING, WALL_COLOUR];

pub const REMOVE_INSIDE: &str = "remove-inside";
pub const REMOVE_EDGES: &str = "remove-edges";
pub const REMOVE_SEVERAL: &str = "remove-several";
pub const REMOVE_NO_OTHERS: &str = "remove-no-others";
pub const REMOVING: Behaviours = &[REMOVE_INSIDE, REMOVE_EDGES, REMOVE_SEVERAL, REMOVE_NO_OTHERS];

pub const DRAW_ALL: &str = "draw-all";
pub const DRAW_PLACE: &str = "draw-place";
pub const DRAW_COLOUR: &str = "draw-colour";
pub const DRAW_ON_SCENE: &str = "draw-on-scene";
pub const DRAWING: Behaviours = &[DRAW_ALL, DRAW_PLACE, DRAW_COLOUR, DRAW_ON_SCENE];

pub const SCENE_BLOCKS: &str = "scene-blocks";
pub const SCENE_DUCK: &str = "scene-duck";
pub const SHOWING: Behaviours = &[SCENE_BLOCKS, SCENE_DUCK];

pub const MOUSE_LAUNCH: &str = "mouse-launch";
pub const MOUSE_BLOCKS: &str = "mouse-blocks";
pub const MOUSING: Behaviours = &[MOUSE_LAUNCH, MOUSE_BLOCKS];

pub const TICK_LAUNCH: &str = "tick-launch";
pub const TICK_BLOCKS: &str = "tick-blocks";
pub const STEPPING: Behaviours = &[TICK_LAUNCH, TICK_BLOCKS];

pub const SMASH_HIT: &str = "smash-hit";
pub const SMASH_AFTER_STEP: &str = "smash-after-step";
pub const SMASH_NO_OTHERS: &str = "smash-no-others";
pub const SMASH_IN_FLIGHT: &str = "smash-in-flight";
pub const SMASH_FLIES_ON: &str = "smash-flies-on";
pub const SMASHING: Behaviours =
    &[SMASH_HIT, SMASH_AFTER_STEP, SMASH_NO_OTHERS, SMASH_IN_FLIGHT, SMASH_FLIES_ON];

pub const DROP_FALLS: &str = "drop-falls";
pub const DROP_GROUND: &str = "drop-ground";
pub const DROP_SUPPORT: &str = "drop-support";
pub const DROP_SIDES: &str = "drop-sides";
pub const DROP_FREELY: &str = "drop-freely";
pub const DROPPING: Behaviours = &[DROP_FALLS, DROP_GROUND, DROP_SUPPORT, DROP_SIDES, DROP_FREELY];

pub const PLAY_IN_FLIGHT: &str = "play-in-flight";
pub const PLAY_AT_REST: &str = "play-at-rest";
pub const PLAY_ORDER: &str = "play-order";
pub const PLAYING: Behaviours = &[PLAY_IN_FLIGHT, PLAY_AT_REST, PLAY_ORDER];

/// All that cannot be right without this name from the handout.
pub fn needing(name: &str) -> Vec<&'static str> {
    match name {
        "gen-blocks" => GENERATING.into(),
        "remove-blocks" => REMOVING.into(),
        "add-blocks-to-scene" => DRAWING.into(),
        "drop-blocks" => DROPPING.into(),
        "game-scene" => SHOWING.into(),
        "mouse-game" => MOUSING.into(),
        "step-game" => [STEPPING, SMASHING, PLAYING].concat(),
        _ => [SHOWING, MOUSING, STEPPING, SMASHING, PLAYING].concat(),
    }
}
