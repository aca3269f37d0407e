//! Feeds libFuzzer's inputs to the parser that `PLAYMARK_PARSER` names. `scripts/fuzz` builds and runs it.

#![no_main]

use std::sync::LazyLock;

static PARSER: LazyLock<fn(&[u8]) -> bool> = LazyLock::new(|| {
    let wanted = std::env::var("PLAYMARK_PARSER").unwrap_or_default();
    playmark::PARSERS.iter().find(|(name, _)| *name == wanted).expect("PLAYMARK_PARSER names a parser").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    PARSER(bytes);
});
