//! The parts of the handout, which are the suite's groups and the generator's topics.

use crate::engine::scripts::{Scope, Topic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Generate,
    Remove,
    Scene,
    Game,
    Smash,
    Drop,
    Play,
    EarlierHomework,
    Rulings,
}

impl Part {
    pub const ALL: [Self; 9] = [
        Self::Generate,
        Self::Remove,
        Self::Scene,
        Self::Game,
        Self::Smash,
        Self::Drop,
        Self::Play,
        Self::EarlierHomework,
        Self::Rulings,
    ];

    pub const fn topic(self) -> Topic {
        match self {
            Self::Generate => Topic::new("part1-generate", 1),
            Self::Remove => Topic::new("part2-remove", 2),
            Self::Scene => Topic::new("part3-scene", 3),
            Self::Game => Topic::new("part4-game", 4),
            Self::Smash => Topic::new("part5-smash", 5),
            Self::Drop => Topic::new("part6-drop", 6),
            Self::Play => Topic::new("part7-play", 7),
            // This handout does not mark the launch, so it too is tested only when asked for.
            Self::EarlierHomework => Topic { is_ruling: true, ..Topic::new("earlier-homework", 4) },
            Self::Rulings => Topic { is_ruling: true, ..Topic::new("rulings", 7) },
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|part| part.topic().name == name)
    }

    pub fn of(scope: &Scope) -> Self {
        Self::named(scope.focus).unwrap_or(Self::Play)
    }
}
