//! File names that are safe on any disk and in any link, and that no two submissions share.

use std::collections::HashMap;

use crate::marks::results::Results;

const LONGEST: usize = 64;

/// The name of each submission's files, without the extension.
pub fn file_stems(results: &Results) -> Vec<String> {
    let ids = results.submissions.iter().map(|result| match results.suites.len() {
        1 => result.id.clone(),
        _ => format!("{}-{}", result.id, result.suite),
    });
    stems(&ids.collect::<Vec<_>>())
}

/// An id is its own name where it can be. Any other name has a `~`, which no such id has, and then a hash.
fn stems(ids: &[String]) -> Vec<String> {
    let mut alike = HashMap::<String, usize>::new();
    ids.iter().for_each(|id| *alike.entry(id.to_ascii_lowercase()).or_default() += 1);
    let mut seen = HashMap::<&str, usize>::new();
    let mut stems = Vec::new();
    for id in ids {
        let repeats = seen.entry(id).or_default();
        *repeats += 1;
        stems.push(if is_plain(id) && alike[&id.to_ascii_lowercase()] == 1 {
            id.clone()
        } else {
            let keep = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '_' };
            let start: String = id.chars().take(LONGEST / 2).map(keep).collect();
            format!("{start}~{}", &blake3::hash(format!("{repeats} {id}").as_bytes()).to_hex()[..16])
        });
    }
    stems
}

fn is_plain(id: &str) -> bool {
    // Windows takes these for devices, whatever follows the dot.
    let first = id.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_device = matches!(
        first.as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    );
    id.len() <= LONGEST
        && id.starts_with(|letter: char| letter.is_ascii_alphanumeric())
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-@+".contains(&byte))
        && !is_device
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;

    #[test]
    fn an_id_keeps_its_name_unless_that_would_be_unsafe() {
        let ids = ["Z123", "a.b@example.org", "ada", "Ada", "NUL.c", "../x", "-rf"].map(String::from);
        let stems = stems(&ids);
        let starts: Vec<&str> = stems.iter().flat_map(|stem| stem.split_inclusive('~').next()).collect();
        assert_eq!(starts, ["Z123", "a.b@example.org", "ada~", "Ada~", "NUL_c~", "___x~", "_rf~"]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn names_are_distinct_whatever_their_case(ids in prop::collection::vec("[aA~_./é]{0,2}|.{0,300}", 0..12)) {
            let stems = stems(&ids);
            prop_assert!(stems.iter().all(|stem| stem.len() <= LONGEST && stem.is_ascii()));
            prop_assert!(!stems.iter().any(|stem| stem.starts_with(['.', '-']) || stem.contains(['/', '\\', '#'])));
            prop_assert_eq!(stems.iter().map(|stem| stem.to_lowercase()).collect::<HashSet<_>>().len(), ids.len());
        }
    }
}
