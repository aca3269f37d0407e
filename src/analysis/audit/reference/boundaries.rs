//! Inputs that sit on either side of a condition's boundary, which guessing alone seldom hits.
//!
//! An input that gives the condition one outcome is shrunk. Then each of its numbers is moved far enough to give the
//! other outcome, and the gap is halved until two neighbouring numbers are left.

use std::ops::Range;

use super::pool::Pool;
use super::{Programs, Trace, Traced};
use crate::analysis::hunt::HuntError;
use crate::analysis::shrink;
use crate::engine::Source;
use crate::engine::generator::Generator;
use crate::source::schemata::OUTCOMES;

const MOST_SHRINK_TRIES: usize = 80;
/// Of the numbers in an input's commands, counting from its end.
const MOST_NUMBERS: usize = 12;

/// One outcome of the condition whose sites begin at `first_site`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub first_site: usize,
    pub is_true: bool,
}

impl Outcome {
    fn sites(self) -> impl Iterator<Item = usize> {
        (self.first_site + usize::from(self.is_true)..self.first_site + OUTCOMES).step_by(2)
    }

    fn count(self, trace: &Trace) -> u64 {
        self.sites().map(|site| trace.count(site)).sum()
    }

    pub fn inputs_at_boundary(
        self,
        pool: &Pool,
        generator: &dyn Generator,
        programs: &dyn Programs,
    ) -> Result<Vec<Traced>, HuntError> {
        let reaching =
            self.sites().flat_map(|site| pool.reaching(Some(site))).map(|&index| &pool.inputs[index]);
        let Some(shortest) = reaching.min_by_key(|one| one.input.source.script.len()) else {
            return Ok(Vec::new());
        };
        let (scope, mut start, mut tries) = (&shortest.input.scope, shortest.clone(), 0..MOST_SHRINK_TRIES);
        shrink(generator, scope, shortest.input.source.clone(), |source| {
            let traced = if tries.next().is_some() { programs.trace(scope, source)? } else { None };
            Ok::<_, HuntError>(
                traced.filter(|one| self.count(&one.trace) > 0).map(|one| start = one).is_some(),
            )
        })?;

        let (source, other) = (&start.input.source, Self { is_true: !self.is_true, ..self });
        // The condition must still be tested, or the number has only led the run somewhere else.
        let flips = |one: &Traced| {
            self.count(&one.trace) < self.count(&start.trace)
                && other.count(&one.trace) > other.count(&start.trace)
        };
        let mut found = Vec::new();
        for (place, value) in numbers(source, generator).into_iter().rev().take(MOST_NUMBERS) {
            let with = |number: i64| {
                let script =
                    format!("{}{number}{}", &source.script[..place.start], &source.script[place.end..]);
                let changed = Source { script, ..source.clone() };
                if generator.allows(scope, &changed) { programs.trace(scope, &changed) } else { Ok(None) }
            };
            for mut far in [value * 3 / 4, value / 2, value / 8, value + 3, value * 2 + 10, value * 10 + 100]
            {
                if !with(far)?.is_some_and(|one| flips(&one)) {
                    continue;
                }
                let mut near = value;
                while near.abs_diff(far) > 1 {
                    let middle = near.midpoint(far);
                    *(if with(middle)?.is_some_and(|one| flips(&one)) { &mut far } else { &mut near }) =
                        middle;
                }
                found.extend(with(near)?.into_iter().chain(with(far)?));
                break;
            }
        }
        Ok(found)
    }
}

/// The whole numbers in its commands. Those of a set-up may count its lines.
fn numbers(source: &Source, generator: &dyn Generator) -> Vec<(Range<usize>, i64)> {
    let mut numbers = Vec::new();
    for command in generator.commands(source) {
        let mut start = command.start;
        for word in source.script.get(command).unwrap_or_default().split([' ', '\n']) {
            numbers.extend(word.parse::<u32>().map(|value| (start..start + word.len(), value.into())));
            start += word.len() + 1;
        }
    }
    numbers
}
