//! `leaks`: points for freeing memory. It is a group with one case, which runs all the others under valgrind.

use crate::base::file_set::Digest;
use crate::base::input_error::InputError;
use crate::suite::config::keys::{LeakKeys, SuiteFile};
use crate::suite::model::case::Expected;
use crate::suite::model::defaults::Defaults;
use crate::suite::{Case, CaseKind};

/// The name of the group, and the id of its case.
pub const LEAKS: &str = "leaks";

/// `cases` are all of the suite's own, whether they were selected or not.
pub fn case(
    keys: &SuiteFile,
    leaks: &LeakKeys,
    defaults: &Defaults,
    mut cases: Vec<Case>,
) -> Result<Case, InputError> {
    let invalid = |cause: &str| Err(defaults.yaml.error_at(&[LEAKS], cause));
    let is_group = keys.groups.as_ref().is_some_and(|groups| groups.contains_key(LEAKS));
    if is_group
        || keys.manual.contains_key(LEAKS)
        || keys.checks.contains_key(LEAKS)
        || cases.iter().any(|case| case.group() == LEAKS)
    {
        return invalid(
            "a group, a check or a line under `manual` is already called `leaks`; rename that one",
        );
    }
    if defaults.builds.is_empty() {
        return invalid("leaks are counted in C and C++ programs, and this suite has no `build`");
    }
    cases.retain(|case| matches!(case.kind, CaseKind::Transcript | CaseKind::Dialogue(_)));
    // A visible case is the better example to show.
    cases.sort_by_key(|case| case.hidden);
    let Some(first) = cases.first() else {
        return invalid(
            "leaks are counted in cases that have an input and an expected output, and there is none",
        );
    };
    let mut case = defaults.blank_case(LEAKS);
    case.run.variant = first.run.variant;
    case.expected = Expected::clean_exit();
    case.hash = Digest::default().add(LEAKS).finish();
    case.kind = CaseKind::Leaks { counts_reachable: leaks.reachable };
    case.covers = cases;
    Ok(case)
}
