//! The only source of randomness that a game may use.

/// Answers the question "which of these `n`?".
pub trait Chance {
    /// Returns a number below `n`, or 0 when `n` is 0.
    fn pick(&mut self, n: usize) -> usize;
}

/// Common ways to use a [`Chance`]. Generated cases rely on how many draws each makes, which is
/// one unless it says otherwise.
pub(crate) trait ChanceExt: Chance {
    /// One of `choices`, which must not be empty.
    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.pick(choices.len())]
    }

    /// A number from `low` to `high`, both included.
    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.pick((high - low + 1) as usize) as i32
    }

    /// True once in `n` times.
    fn one_in(&mut self, n: usize) -> bool {
        self.pick(n) == 0
    }

    /// An index into `weights`, each as likely as its weight says. It is 0 if they all are.
    fn weighted(&mut self, weights: &[usize]) -> usize {
        let (drawn, mut sum) = (self.pick(weights.iter().sum()), 0);
        let passes = |weight: &usize| {
            sum += weight;
            sum > drawn
        };
        weights.iter().position(passes).unwrap_or(0)
    }

    /// As `between`, for ranges of up to 62 bits. One of more than 30 bits takes three draws.
    fn within(&mut self, low: i64, high: i64) -> i64 {
        const PART: usize = 1 << 30;
        let size = high.abs_diff(low) + 1;
        if size <= PART as u64 {
            return low + self.pick(size as usize) as i64;
        }
        let wide = (0..3).fold(0, |wide, _| wide * PART as u128 + self.pick(PART) as u128);
        low + (wide % u128::from(size)) as i64
    }
}

impl<C: Chance + ?Sized> ChanceExt for C {}

/// The seeded generator. It is part of the case format, and small enough for a
/// student to write in any language.
#[derive(Clone, Debug)]
pub struct Seeded {
    x: u64,
}

const MODULUS: u64 = 2_147_483_647;
const MULTIPLIER: u64 = 48_271;
const SEED_OFFSET: u64 = 1_000_003;

impl Seeded {
    /// Starts the generator that a case with this seed uses.
    pub fn new(seed: u64) -> Self {
        let base = (seed % (MODULUS - 1) + SEED_OFFSET) % (MODULUS - 1) + 1;
        // The fifth power keeps neighbouring seeds unrelated.
        let x = (0..5).fold(1, |power, _| power * base % MODULUS);
        Self { x }
    }
}

impl Chance for Seeded {
    fn pick(&mut self, n: usize) -> usize {
        self.x = self.x * MULTIPLIER % MODULUS;
        (self.x as usize).checked_rem(n).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_draws_of_the_default_seed_are_pinned() {
        let mut chance = Seeded::new(0);
        let draws = [(); 3].map(|()| chance.pick(MODULUS as usize));
        assert_eq!(draws, [1_917_395_220, 186_962_567, 1_143_786_963]);
    }

    #[test]
    fn a_huge_seed_wraps_like_its_remainder() {
        let wrapped = Seeded::new(u64::MAX % (MODULUS - 1));
        assert_eq!(Seeded::new(u64::MAX).x, wrapped.x);
    }
}
