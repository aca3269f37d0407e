//! Making a script as simple as it can be while it still shows something.

use std::collections::HashSet;

use crate::engine::Source;
use crate::engine::generator::{Generator, Scope};

/// Returns a source that `keeps` holds for, as it must for `source`, and for none of whose
/// allowed simplifications it does. `keeps` is never asked twice about the same one.
pub fn shrink<E>(
    generator: &dyn Generator,
    scope: &Scope,
    mut source: Source,
    mut keeps: impl FnMut(&Source) -> Result<bool, E>,
) -> Result<Source, E> {
    let mut tried = HashSet::new();
    // Going on from where the last one was found spares trying the boldest cuts over and over.
    let mut start = 0;
    'simpler: loop {
        let mut candidates: Vec<_> = generator.simpler(&source).into_iter().enumerate().collect();
        let turn = start.min(candidates.len());
        candidates.rotate_left(turn);
        for (index, candidate) in candidates {
            if tried.insert(candidate.clone()) && generator.allows(scope, &candidate) && keeps(&candidate)? {
                (source, start) = (candidate, index);
                continue 'simpler;
            }
        }
        return Ok(source);
    }
}
