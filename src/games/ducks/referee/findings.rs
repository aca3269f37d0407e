//! What one call showed to be wrong, and what it showed to be right.

use super::super::rules::Block;
use super::faults::DucksFault;

#[derive(Default)]
pub struct Findings {
    /// Each has a sentence about this call, which may be empty.
    pub faults: Vec<(DucksFault, String)>,
    /// Only behaviours whose own situation came about.
    pub held: Vec<&'static str>,
}

impl Findings {
    pub fn add(&mut self, fault: DucksFault, remark: impl Into<String>) {
        self.faults.push((fault, remark.into()));
    }

    pub fn add_at(&mut self, fault: DucksFault, block: Block) {
        self.add(fault, format!("Look at the {} block at {}, {}.", block.colour.name, block.x, block.y));
    }

    pub fn hold(&mut self, behaviour: &'static str) {
        self.held.push(behaviour);
    }
}

pub fn sorted(mut blocks: Vec<Block>) -> Vec<Block> {
    blocks.sort_unstable();
    blocks
}

/// The blocks that `these` has more of than `those`.
pub fn surplus(these: &[Block], those: &[Block]) -> Vec<Block> {
    let mut left = these.to_vec();
    for block in those {
        if let Some(place) = left.iter().position(|other| other == block) {
            left.remove(place);
        }
    }
    left
}
