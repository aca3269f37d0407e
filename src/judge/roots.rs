//! Putting a fault down to a simpler one that the same program shows elsewhere.
//!
//! TNT in row 0 that does not explode may be TNT that was never written, or a laser that never reaches
//! row 0. One run cannot tell, but the program's other runs can.

use std::collections::HashMap;

/// A fault's own cause, and the causes that it may be a symptom of, likeliest first.
pub type Reading<'a> = (&'a str, &'a [String]);

/// How many times a fault is put down to another. Only a circle of causes needs more.
const LONGEST_CHAIN: usize = 4;

/// For each fault, the place of the one that stands for it. Their order makes no difference to which that is.
pub fn roots(faults: &[Reading]) -> Vec<usize> {
    let is_seen = |cause: &&String| faults.iter().any(|(seen, _)| seen == cause);
    let simpler: Vec<Option<&String>> =
        faults.iter().map(|(_, may_be)| may_be.iter().find(is_seen)).collect();
    let mut clearest = HashMap::<&str, usize>::new();
    for (place, (cause, _)) in faults.iter().enumerate() {
        let doubt = |place: usize| (simpler[place].is_some(), faults[place].1);
        let best = clearest.entry(cause).or_insert(place);
        if doubt(place) < doubt(*best) {
            *best = place;
        }
    }
    let follow = |place: usize| clearest[simpler[place].map_or(faults[place].0, String::as_str)];
    (0..faults.len()).map(|place| (0..LONGEST_CHAIN).fold(place, |place, _| follow(place))).collect()
}

/// For each list of traits, the place of the first list that is joined to it by a chain of shared traits.
pub fn kin(traits: &[&[String]]) -> Vec<usize> {
    let mut first_of = Vec::from_iter(0..traits.len());
    let mut holder = HashMap::<&str, usize>::new();
    for (place, known) in
        traits.iter().enumerate().flat_map(|(place, all)| all.iter().map(move |known| (place, known)))
    {
        let pair = [first_of[*holder.entry(known).or_insert(place)], first_of[place]];
        let (kept, joined) = (pair[0].min(pair[1]), pair[0].max(pair[1]));
        if kept != joined {
            first_of.iter_mut().filter(|first| **first == joined).for_each(|first| *first = kept);
        }
    }
    first_of
}

#[cfg(test)]
mod tests {
    use super::*;

    fn roots_of(faults: &[(&str, &[&str])]) -> Vec<usize> {
        let may_be: Vec<Vec<String>> =
            faults.iter().map(|(_, causes)| causes.iter().map(|&cause| cause.into()).collect()).collect();
        roots(
            &faults.iter().zip(&may_be).map(|((cause, _), may_be)| (*cause, &may_be[..])).collect::<Vec<_>>(),
        )
    }

    #[test]
    fn a_symptom_goes_to_a_cause_only_if_that_is_seen() {
        assert_eq!(roots_of(&[("blast", &["row"]), ("row", &[]), ("blast", &[])]), [1, 1, 2]);
        assert_eq!(roots_of(&[("blast", &["row"]), ("blast", &[])]), [1, 1]);
    }

    #[test]
    fn a_later_fault_can_join_two_earlier_ones() {
        let traits =
            [vec!["a".into()], vec![], vec!["b".into()], vec!["b".into(), "a".into()], vec!["c".into()]];
        assert_eq!(kin(&traits.each_ref().map(Vec::as_slice)), [0, 1, 0, 0, 4]);
    }

    #[test]
    fn a_chain_is_followed_and_a_circle_ends() {
        assert_eq!(roots_of(&[("a", &["b"]), ("b", &["c"]), ("c", &["unseen"])]), [2, 2, 2]);
        assert_eq!(roots_of(&[("a", &["b"]), ("b", &["a"])]), [0, 1]);
    }
}
