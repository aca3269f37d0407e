//! Which group each case belongs to, and what a group is worth.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use super::package::Package;
use super::settings::Settings;
use crate::authoring::import::Draft;
use crate::authoring::import::draft::all_or_nothing;
use crate::base::input_error::InputError;
use crate::base::text::quoted;

const FLAGS: [&str; 3] = ["output_validator_args", "output_validator_flags", "args"];
const CURRENT_SCORING: [&str; 2] = ["max_score", "score_aggregation"];
const LEGACY_SCORING: [&str; 2] = ["accept_score", "grader_flags"];

/// The `testdata.yaml` or `test_group.yaml` of each folder, by its path below `data`.
pub struct Groups<'a> {
    package: &'a Package,
    files: IndexMap<PathBuf, Settings>,
    /// Each group of the suite: its folder, and how many cases it has.
    members: IndexMap<String, (PathBuf, u32)>,
}

impl<'a> Groups<'a> {
    pub fn new(package: &'a Package) -> Self {
        Self { package, files: IndexMap::new(), members: IndexMap::new() }
    }

    /// Takes in the case with this path below `data`, and returns its id.
    pub fn enter(&mut self, name: &Path, draft: &mut Draft) -> Result<String, InputError> {
        let parts: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
        let folders = name.ancestors().skip(1);
        for folder in folders.clone().filter(|folder| !self.files.contains_key(*folder)).collect::<Vec<_>>() {
            let [current, legacy] =
                ["test_group.yaml", "testdata.yaml"].map(|file| self.package.data.join(folder).join(file));
            let settings =
                Settings::read(if current.exists() { &current } else { &legacy }, &self.package.constants)?;
            let is_followed =
                |flag: &String| ["sum", "avg", "min", "max", "ignore_sample"].contains(&&**flag);
            let is_usual = |flag: &String| ["worst_error", "first_error"].contains(&&**flag);
            for flag in
                settings.words("grader_flags")?.iter().filter(|flag| !is_followed(flag) && !is_usual(flag))
            {
                let cause =
                    format!("the flag {} is not followed; each case passes or fails by itself", quoted(flag));
                draft.note(settings.yaml.error_at(&["grader_flags"], cause));
            }
            self.files.insert(folder.into(), settings);
        }
        // A suite's groups have no groups within them, so each scored one under `secret` stands alone.
        let is_subgroup = self.package.is_scored
            && parts.len() > 2
            && parts[0] == "secret"
            && (self.package.is_legacy
                || self.package.data.join("secret").join(&*parts[1]).join("test_group.yaml").exists()
                || !self.files[&name.iter().take(2).collect::<PathBuf>()].keys.is_empty());
        let depth = if is_subgroup { 2 } else { 1 };
        let group = parts[..depth].join("-");
        self.members.entry(group.clone()).or_insert((name.iter().take(depth).collect(), 0)).1 += 1;
        Ok([group.into()].iter().chain(&parts[depth..]).cloned().collect::<Vec<_>>().join("/"))
    }

    /// The nearest file at or above `folder` that has `key`.
    pub fn inherited(&self, folder: &Path, key: &str) -> Option<&Settings> {
        folder.ancestors().filter_map(|above| self.files.get(above)).find(|settings| settings.has(key))
    }

    /// The suite's `groups`. Without secret cases, there is no need for any.
    pub fn keys(&self, draft: &mut Draft) -> Result<Option<Value>, InputError> {
        // The drafts between the two versions of the format scored in either way.
        let uses = |keys: [&str; 2]| self.files.values().any(|file| keys.iter().any(|key| file.has(key)));
        let is_legacy = self.package.is_legacy || (uses(LEGACY_SCORING) && !uses(CURRENT_SCORING));
        for (folder, file) in &self.files {
            let scoring: &[&str] = match (self.package.is_scored && folder.iter().count() <= 2, is_legacy) {
                (true, true) => &LEGACY_SCORING,
                (true, false) if folder.starts_with("secret") => &CURRENT_SCORING,
                _ => &[],
            };
            file.note_others(None, &[&FLAGS[..], scoring].concat(), draft);
        }
        let mut groups = Map::new();
        for (name, (folder, cases)) in &self.members {
            let mut group = match (self.package.is_scored, is_legacy) {
                (false, _) => json!({"points": cases}),
                (true, true) => self.legacy(folder, *cases, draft)?,
                (true, false) => self.current(folder, draft)?,
            };
            if folder.starts_with("secret") {
                group["hidden"] = true.into();
            }
            groups.insert(name.clone(), group);
        }
        let total: f64 = groups.values().filter_map(|group| group["points"].as_f64()).sum();
        if self.package.is_scored
            && !is_legacy
            && let Some(secret) = self.files.get(Path::new("secret"))
            && secret.number(&["max_score"]).ok().flatten().is_some_and(|most| (most - total).abs() > 1e-6)
        {
            let cause = format!("this `max_score` is not used, since the groups add up to {total}");
            draft.note(secret.yaml.error_at(&["max_score"], cause));
        }
        Ok(self.members.values().any(|(folder, _)| folder.starts_with("secret")).then(|| groups.into()))
    }

    fn current(&self, folder: &Path, draft: &mut Draft) -> Result<Value, InputError> {
        let Some(own) = self.files.get(folder).filter(|_| folder.starts_with("secret")) else {
            return Ok(json!({"points": 0}));
        };
        let (secret, is_subgroup) = (&self.files[Path::new("secret")], folder != Path::new("secret"));
        if is_subgroup && secret.words("score_aggregation")?.iter().any(|word| word != "sum") {
            draft.note(secret.yaml.error_at(&["score_aggregation"], "a suite's groups are always added up"));
        }
        let points = own.number(&["max_score"]).ok().flatten();
        if points.is_none() && (is_subgroup || own.has("max_score")) {
            let cause = "this group has no numeric `max_score`, so it is given 100 points";
            draft.note(own.yaml.error_at(&["max_score"], cause));
        }
        let group = json!({"points": points.unwrap_or(100.0)});
        let usual = if is_subgroup { "pass-fail" } else { "sum" };
        match own.words("score_aggregation")?.first().map_or(usual, String::as_str) {
            "sum" => Ok(group),
            "pass-fail" | "min" => Ok(all_or_nothing(group)),
            _ => Err(own.yaml.error_at(&["score_aggregation"], "expected `pass-fail`, `sum` or `min`")),
        }
    }

    fn legacy(&self, folder: &Path, cases: u32, draft: &mut Draft) -> Result<Value, InputError> {
        let flags = |folder: &Path| {
            self.inherited(folder, "grader_flags").map_or(Ok(Vec::new()), |file| file.words("grader_flags"))
        };
        if folder == Path::new("sample") && flags(Path::new(""))?.iter().any(|flag| flag == "ignore_sample") {
            return Ok(json!({"points": 0}));
        }
        let each =
            self.inherited(folder, "accept_score").map(|file| file.number(&["accept_score"])).transpose()?;
        let is_mode = |flag: &String| ["sum", "avg", "min", "max"].contains(&&**flag);
        let mode = |folder: &Path| flags(folder).map(|flags| flags.into_iter().rfind(is_mode));
        for above in folder.ancestors() {
            let is_lost = |mode: String| mode == "max" || (above != folder && mode != "sum");
            if let Some(file) = self.inherited(above, "grader_flags")
                && mode(above).is_ok_and(|mode| mode.is_some_and(is_lost))
            {
                let cause = "scores cannot be combined in this way here, so they are added up";
                draft.note(file.yaml.error_at(&["grader_flags"], cause));
            }
        }
        // Where the validator gives the scores, only the group's `range` says how high they go.
        let range =
            self.files.get(folder).filter(|_| self.package.has_case_scores).map(|file| file.words("range"));
        let most = range
            .transpose()?
            .and_then(|range| range.last()?.parse().ok())
            .filter(|most: &f64| most.is_finite());
        let each = each.flatten().unwrap_or(1.0);
        Ok(match mode(folder)?.as_deref() {
            None | Some("sum") if most.is_some() => json!({"points": most}),
            Some("min") => all_or_nothing(json!({"points": each})),
            Some("avg" | "max") => json!({"points": each}),
            _ => json!({"points": (each * f64::from(cases) * 1e6).round() / 1e6}),
        })
    }
}
