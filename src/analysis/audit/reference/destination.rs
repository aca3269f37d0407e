//! Where `--fix` saves its cases, so that they count and the suite's total stays as it was.

use std::path::PathBuf;

use serde_json::json;

use super::Traced;
use crate::authoring::NewCase;
use crate::base::atomic_write;
use crate::base::input_error::InputError;
use crate::base::text::{quoted, unknown};
use crate::marks::{Group, Points};
use crate::suite::{
    AUDIT_FOLDER, Case, SUITE_FILE, Suite, YamlFile, YamlTree, digest_of, read_text, to_yaml,
};

const WHY_GROUPS: &str =
    "# `playmark audit --fix` listed the groups, so that the cases which it added do not raise the total.";

pub struct Destination<'a> {
    suite: &'a Suite,
    pub group: &'a Group,
    /// What `suite.yaml` must become, if it lists no groups, so that each new case would add a point.
    with_groups: Option<String>,
}

impl<'a> Destination<'a> {
    /// The group that is named, or else the one with the most points. It writes nothing.
    pub fn choose(suite: &'a Suite, name: Option<&str>) -> Result<Self, InputError> {
        let file = suite.root.join(SUITE_FILE);
        if !suite.whole {
            return Err(InputError::new(
                &suite.root,
                "--fix needs the whole suite; name its folder, and give no --filter",
            ));
        }
        if let Some(case) = suite.case_with_pattern() {
            let cause = "this case lets some output vary with a pattern, but the cases that --fix adds would expect the \
                         reference's own words, and fail right programs; audit without --fix, and write the cases yourself";
            return Err(InputError::new(&case.folder, cause));
        }
        let takes_cases = |group: &&Group| {
            let is_own = |case: &Case| {
                case.group() == group.name
                    && case.is_transcript()
                    && *case.id != *group.name
                    && !case.is_generated()
            };
            !group.points.is_zero() && suite.cases.iter().any(is_own)
        };
        let open: Vec<&Group> = suite.scheme.groups.iter().filter(takes_cases).collect();
        let group = match name {
            Some(name) => open.iter().find(|group| group.name == name).ok_or_else(|| {
                let cause = unknown("group", name, open.iter().map(|group| &*group.name));
                format!("--into needs a group with points and a folder of cases: {cause}")
            }),
            None => open.iter().rev().max_by_key(|group| (!group.bonus, &group.points)).ok_or_else(|| {
                "--fix needs a group with points and a folder of cases, such as `tests/first/input.txt`"
                    .into()
            }),
        };
        let group = group.map_err(|cause| InputError::new(&file, cause))?;
        let with_groups = (!suite.lists_groups).then(|| with_groups(suite)).transpose()?;
        Ok(Self { suite, group, with_groups })
    }

    pub fn lists_the_groups(&self) -> bool {
        self.with_groups.is_some()
    }

    /// Returns each case's folder. Together they weigh no more than staff's own cases in the group.
    pub fn save(&self, new_cases: &[Traced]) -> Result<Vec<PathBuf>, InputError> {
        let suite = self.suite;
        let failed =
            |path: &std::path::Path, error| InputError::new(path, format!("cannot write there: {error}"));
        if let Some(text) = self.with_groups.as_ref().filter(|_| !new_cases.is_empty()) {
            let file = suite.root.join(SUITE_FILE);
            atomic_write::replace(&file, text.as_bytes()).map_err(|error| failed(&file, error))?;
        }
        let points = self.weight_of_each(new_cases.len());
        let save = |Traced { input, .. }: &Traced| {
            let name = &digest_of(&input.source).hex()[..8];
            let folder = suite.root.join(&self.group.name).join(AUDIT_FOLDER).join(name);
            let base = suite.base_of(&input.source);
            let saved = NewCase::reserve(&folder)?.save_weighted(suite, &input.case, base, &points);
            saved.map_err(|error| failed(&folder, error)).map(|()| folder)
        };
        new_cases.iter().map(save).collect()
    }

    fn weight_of_each(&self, count: usize) -> Points {
        let in_group = || self.suite.cases.iter().filter(|case| case.group() == self.group.name);
        if let Some(earlier) = in_group().find(|case| case.is_from_audit()) {
            return earlier.worth.points.clone();
        }
        let own: Vec<&Points> = in_group().map(|case| &case.worth.weight).collect();
        let most = Points::mean(&own).min(self.group.weight.share_of(&Points::whole(count as u32)));
        // The greatest of 1000, 500, 200, 100, 50 and so on that fits is easy to read and to change.
        let scales = (0..12).map(|places| {
            Points::whole(1000)
                .share_of(&(0..places).fold(Points::whole(1), |ten, _| &ten * &Points::whole(10)))
        });
        let mut round = scales.flat_map(|scale| [1, 2, 5].map(|part| scale.share_of(&Points::whole(part))));
        round.find(|round| *round <= most).unwrap_or_else(|| Points::whole(1))
    }
}

/// The suite's file with each group's present points added at its end, so that its comments stay.
fn with_groups(suite: &Suite) -> Result<String, InputError> {
    let file = suite.root.join(SUITE_FILE);
    let groups = suite.scheme.groups.iter().filter(|group| !suite.scheme.checks.contains(&group.name));
    let line = |group: &Group| {
        let name = to_yaml(&json!(group.name)).unwrap_or_else(|_| quoted(&group.name));
        format!("  {}: {{points: {}}}\n", name.trim_end(), group.points.in_full())
    };
    let text = format!(
        "{}\n\n{WHY_GROUPS}\ngroups:\n{}",
        read_text(&file)?.trim_end(),
        groups.map(line).collect::<String>()
    );
    let has_groups = |mut tree: YamlTree| tree.map_at(&["groups"]).is_some();
    if !YamlFile::of(&file, &text).tree().is_ok_and(has_groups) {
        return Err(InputError::new(
            &file,
            "list the suite's `groups` with their points, so that new cases do not raise its total",
        ));
    }
    Ok(text)
}
