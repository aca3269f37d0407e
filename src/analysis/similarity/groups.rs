//! Joining numbered things into groups.

/// Each member's entry is an earlier member of its group, or itself if it is the first.
pub struct Groups(Vec<usize>);

impl Groups {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn from_leaders(leaders: Vec<usize>) -> Self {
        Self(leaders)
    }

    /// Returns whether they were apart until now.
    pub fn join(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.leader(one), self.leader(other));
        self.0[one.max(other)] = one.min(other);
        one != other
    }

    /// For each member, the first of its group.
    pub fn leaders(mut self) -> Vec<usize> {
        (0..self.0.len()).map(|member| self.leader(member)).collect()
    }

    fn leader(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }
}
