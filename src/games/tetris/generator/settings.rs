//! The seed and options of a script.

use super::features::{self, Features};
use crate::engine::scripts::Scope;
use crate::engine::{Chance, ChanceExt, Source};

/// A source with no script yet. The suite's own options win.
pub fn choose(scope: &Scope, allowed: Features, chance: &mut dyn Chance) -> Source {
    let focus = scope.focus;
    let (width, height) = grid_size(focus, chance);
    let mut source = Source::default().with_option("width", width).with_option("height", height);
    let pieces = pieces(focus, allowed, width, chance);
    let mut uses = |topic: &str, feature| focus == topic || (allowed.contains(feature) && chance.one_in(4));
    let lines = [
        ("size", uses("size", features::SIZE)),
        ("level", uses("levels", features::LEVELS)),
        ("next", uses("next", features::NEXT)),
        ("effects", uses("effects", features::EFFECTS)),
    ];
    let has_mountains = uses("mountains", features::MOUNTAINS);
    let show: Vec<&str> = lines.iter().filter(|(_, is_shown)| *is_shown).map(|(line, _)| *line).collect();
    if !show.is_empty() {
        source = source.with_option("show", show.join(" "));
    }
    if show.contains(&"size") {
        source = source.with_option("size", 10 + 5 * chance.pick(5));
    }
    if show.contains(&"level") {
        source = source.with_option("level", chance.one_of(&[1, 1, 2, 5, 9, 10]));
        source = source.with_option("multiply", chance.one_in(2));
    }
    if has_mountains {
        source = source.with_option("mountains", true);
    }
    if allowed.contains(features::SHIFT) && chance.one_in(2) {
        source = source.with_option("clear", "shift");
    }
    if has_mountains
        || pieces.is_none()
        || scope.options.contains_key("mountains")
        || scope.options.contains_key("pieces")
    {
        let small = chance.pick(100_000) as u64;
        source.seed = if focus == "objects" && chance.one_in(6) { u64::MAX - small } else { small };
    }
    source.options.extend(pieces.map(|pieces| ("pieces".into(), pieces)));
    source.options.extend(scope.options.clone());
    source
}

/// Most grids are small, since rows fill and games end sooner there, and failures are easier to read.
fn grid_size(focus: &str, chance: &mut dyn Chance) -> (usize, usize) {
    match (focus, chance.pick(12)) {
        ("levels", 0..6) => (4, 8 + chance.pick(5)),
        (_, 0..3) => (10, 20),
        ("game-over", _) => (4 + chance.pick(7), 4 + chance.pick(7)),
        (_, 3) => (chance.one_of(&[4, 17, 32]), chance.one_of(&[4, 23, 40])),
        _ => (4 + chance.pick(7), 7 + chance.pick(7)),
    }
}

/// `None` is random.
fn pieces(focus: &str, allowed: Features, width: usize, chance: &mut dyn Chance) -> Option<String> {
    let letters: &[char] = match focus {
        _ if !allowed.contains(features::SHAPES) => return Some("O".into()),
        // These fill ten rows, and so raise the level, in few events.
        "levels" if width == 4 => &['I', 'O', 'O'],
        _ if allowed.contains(features::RANDOM_PIECES) && chance.one_in(2) => return None,
        _ => &['I', 'O', 'T', 'S', 'Z', 'J', 'L'],
    };
    Some((0..1 + chance.pick(6)).map(|_| chance.one_of(letters)).collect())
}
