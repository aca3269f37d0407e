//! The correct Freefall example, with one bug planted in it. The benchmark `hunt` uses this file too.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Bug {
    pub name: String,
    /// The known mistake that it is, if any. This is model-labelled.
    pub known_as: Option<String>,
    /// Each is some text of the example, and what replaces it.
    edits: Vec<(String, String)>,
}

pub fn all() -> serde_json::Result<Vec<Bug>> {
    serde_json::from_str(include_str!("../fixtures/planted-bugs.json"))
}

impl Bug {
    pub fn source(&self) -> String {
        let correct = include_str!("../../examples/freefall/correct/freefall.c");
        self.edits.iter().fold(correct.into(), |source: String, (old, new)| {
            assert_eq!(source.matches(old).count(), 1, "{} no longer fits the example", self.name);
            source.replace(old, new)
        })
    }
}
