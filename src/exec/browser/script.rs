//! The script that runs in every page before the page's own.

use serde_json::json;

/// They are joined into one function, so each can use what the others declare.
const FILES: [&str; 12] = [
    include_str!("script/hooks.js"),
    include_str!("script/chance.js"),
    include_str!("script/loading.js"),
    include_str!("script/clock.js"),
    include_str!("script/motion.js"),
    include_str!("script/outside.js"),
    include_str!("script/webgl.js"),
    include_str!("script/webgl-calls.js"),
    include_str!("script/canvas.js"),
    include_str!("script/looking.js"),
    include_str!("script/controls.js"),
    include_str!("script/host.js"),
];

/// The script keeps its own hold on these, since a page may well call a class of its own `Map` or `Event`.
const BUILT_INS: &str = "Array, Boolean, Element, Error, Event, JSON, KeyboardEvent, Map, Math, MouseEvent, \
    Number, Object, Promise, Set, String, getComputedStyle, parseFloat";

/// The calendar's time, in milliseconds, when a page with the seed 0 opens.
const EPOCH: u64 = 1_700_000_000_000;

/// `reloads` counts the pages that have been opened since storage was emptied, and `elapsed` the
/// virtual milliseconds since then.
pub fn script(seed: u64, reloads: u32, elapsed: u64) -> String {
    let settings = json!({
        "seed": [seed as u32, (seed >> 32) as u32, reloads],
        "epoch": EPOCH + seed % 1_000_000_000 * 1000 + elapsed,
        "isFresh": reloads == 0,
    });
    format!("(({{ {BUILT_INS} }}) => {{\n{}\ninstall({settings});\n}})(window);", FILES.join("\n"))
}
