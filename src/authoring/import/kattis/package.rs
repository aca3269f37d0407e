//! What `problem.yaml` and the package's top folder say about all of its cases.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::constants::Constants;
use super::settings::Settings;
use super::validator;
use crate::authoring::import::Draft;
use crate::base::input_error::{InputError, from_here};
use crate::base::text::{clip, quoted};
use crate::suite::read_text;

/// These are kept as comments.
const ABOUT: &[&str] = &[
    "name",
    "uuid",
    "version",
    "author",
    "credits",
    "source",
    "source_url",
    "license",
    "rights_owner",
    "keywords",
];
const USED: &[&str] =
    &["problem_format_version", "type", "validation", "validator_flags", "limits", "constants"];
const LIMITS: &[&str] = &[
    "time_limit",
    "memory",
    "output",
    "validation_time",
    "validation_memory",
    "compilation_time",
    "compilation_memory",
];
/// The words of `type` and `validation` that are followed.
const KINDS: &[&str] = &["pass-fail", "scoring", "default", "custom", "score", "interactive"];
const USUAL_SECONDS: f64 = 2.0;

pub struct Package {
    /// Where its cases are.
    pub data: PathBuf,
    /// Whether it is laid out as a package, and is not just a folder of cases.
    pub is_whole: bool,
    pub is_legacy: bool,
    pub is_scored: bool,
    pub is_interactive: bool,
    /// Whether a legacy validator gives each case its score.
    pub has_case_scores: bool,
    pub flags: Vec<String>,
    pub constants: Constants,
    /// Its own validator, if it has one, as a checker's keys.
    pub checker: Option<Value>,
    pub build_limits: Option<Value>,
    pub heading: Vec<String>,
    seconds: f64,
    /// In MiB.
    memory: f64,
    output: f64,
}

fn mebibytes(size: f64) -> String {
    format!("{size}MiB")
}

impl Package {
    pub fn read(root: &Path, given_flags: &[String], draft: &mut Draft) -> Result<Self, InputError> {
        let file = Settings::read(&root.join("problem.yaml"), &Constants::default())?;
        let constants = file.constants()?;
        file.note_others(None, &[ABOUT, USED].concat(), draft);
        file.note_others(Some("limits"), LIMITS, draft);
        note_domjudge_keys(root, draft)?;
        let is_whole = ["data/sample", "data/secret"].iter().any(|folder| root.join(folder).is_dir());
        let above = root.canonicalize().unwrap_or_default();
        let mut above = above.ancestors().skip(1).take(3).map(|folder| folder.join("problem.yaml"));
        if let Some(unread) = above.find(|path| path.exists()).filter(|_| !root.join("problem.yaml").exists())
        {
            let cause =
                "its limits and validator are left out; to keep them, import the folder that holds it";
            draft.note(InputError::new(&from_here(&unread), cause));
        }
        let is_legacy =
            file.words("problem_format_version")?.first().is_none_or(|version| version.starts_with("legacy"));
        for key in ["type", "validation"] {
            let is_refused = |word: &String| ["multi-pass", "submit-answer"].contains(&&**word);
            if let Some(kind) = file.words(key)?.into_iter().find(is_refused) {
                let cause =
                    format!("a {} problem cannot be imported: a case is one run of a program", quoted(kind));
                return Err(file.yaml.error_at(&[key], cause));
            }
            for word in file.words(key)?.iter().filter(|word| !KINDS.contains(&word.as_str())) {
                let cause = format!("{} has no counterpart in a suite", quoted(word));
                draft.note(file.yaml.error_at(&[key], cause));
            }
        }
        let says = |key, word| file.words(key).map(|words| words.iter().any(|other| other == word));
        let (is_scored, wants_custom) = (says("type", "scoring")?, says("validation", "custom")?);
        let is_interactive = says("type", "interactive")? || says("validation", "interactive")?;
        let may_be_custom =
            wants_custom || is_interactive || !is_legacy || root.join("output_validator").exists();
        let mut checker = if may_be_custom { validator::add_custom(root, &constants, draft)? } else { None };
        let is_custom = checker.is_some();
        if wants_custom && !is_custom {
            return Err(file.yaml.error_at(&["validation"], "there is no validator in output_validators/"));
        }
        if is_interactive && !is_custom {
            let key = if says("type", "interactive")? { "type" } else { "validation" };
            return Err(file
                .yaml
                .error_at(&[key], "an interactive problem needs a validator, and there is none"));
        }
        let has_case_scores = is_custom && says("validation", "score")?;
        if has_case_scores {
            let cause = "no case may score more than its share of its group's `points`, so check those";
            draft.note(file.yaml.error_at(&["validation"], cause));
        }
        let flags = [given_flags, &file.words("validator_flags")?].concat();
        if !is_custom {
            validator::default(given_flags)
                .map_err(|cause| InputError::new(Path::new("--validator-flags"), cause))?;
            validator::default(&flags).map_err(|cause| file.yaml.error_at(&["validator_flags"], cause))?;
        }
        let unused = [("graders", true), ("static_validator", true), ("output_validators", !is_custom)];
        for (folder, _) in
            unused.into_iter().filter(|(folder, is_unused)| *is_unused && root.join(folder).exists())
        {
            draft.note(InputError::new(&root.join(folder), "this is not used in marking"));
        }

        let limit = |name| file.number(&["limits", name]);
        let stage = |time, memory| {
            let (seconds, size) = (limit(time)?.unwrap_or(60.0), limit(memory)?.unwrap_or(2048.0));
            Ok::<_, InputError>(json!({"cpu": seconds, "memory": mebibytes(size)}))
        };
        if let Some(checker) = &mut checker {
            checker["limits"] = stage("validation_time", "validation_memory")?;
        }
        let sets_build = limit("compilation_time")?.or(limit("compilation_memory")?).is_some();
        let seconds = limit("time_limit")?.map_or_else(|| time_beside(root), |seconds| Ok(Some(seconds)))?;
        if seconds.is_none() && is_whole {
            let margin = if is_legacy { 5 } else { 2 };
            let cause = format!(
                "no time limit is given, so it is {USUAL_SECONDS}s; Kattis would allow {margin} times the slowest accepted solution"
            );
            draft.note(file.yaml.error_at(&["limits"], cause));
        }
        let about = file.keys.iter().filter(|(key, _)| ABOUT.contains(&key.as_str()));
        let about = about.map(|(key, value)| {
            format!("{key}: {}", clip(value.as_str().map_or(value.to_string(), String::from), 500))
        });
        Ok(Self {
            data: if is_whole { root.join("data") } else { root.into() },
            is_whole,
            is_legacy,
            is_scored,
            is_interactive,
            has_case_scores,
            flags,
            constants,
            checker,
            build_limits: sets_build.then(|| stage("compilation_time", "compilation_memory")).transpose()?,
            heading: ["Imported from the Kattis format.".into()].into_iter().chain(about).collect(),
            seconds: seconds.unwrap_or(USUAL_SECONDS),
            memory: limit("memory")?.unwrap_or(2048.0),
            output: limit("output")?.unwrap_or(8.0),
        })
    }

    /// The limits of a case whose answer has this many bytes.
    pub fn limits(&self, answer: usize) -> Value {
        let output = self.output.max((answer as f64 / f64::from(1 << 20)).ceil());
        let memory = mebibytes(self.memory);
        // Programs for a contest count on recursing as deep as their memory allows.
        let stack = mebibytes(self.memory.min(1000.0));
        json!({"cpu": self.seconds, "memory": memory, "stack": stack, "output": mebibytes(output)})
    }
}

/// Names each key of DOMjudge's own file but the time limit.
fn note_domjudge_keys(root: &Path, draft: &mut Draft) -> Result<(), InputError> {
    let path = root.join("domjudge-problem.ini");
    let text = if path.exists() { read_text(&path)? } else { return Ok(()) };
    for (line, text) in (1..).zip(text.lines()) {
        let Some((key, _)) = text.split_once('=') else { continue };
        if key.trim() != "timelimit" && !text.starts_with([';', '#']) {
            let cause = format!("{} has no counterpart in a suite", quoted(key.trim()));
            draft.note(InputError::at(&path, Some(line), cause));
        }
    }
    Ok(())
}

/// The time limit as problemtools and DOMjudge keep it.
fn time_beside(root: &Path) -> Result<Option<f64>, InputError> {
    for (name, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
        let path = root.join(name);
        let text = if path.exists() { read_text(&path)? } else { continue };
        let values =
            (1..).zip(text.lines()).filter_map(|(line, text)| Some((line, text.trim().strip_prefix(key)?)));
        if let Some((line, value)) = values.into_iter().find(|(_, value)| !value.is_empty()) {
            return match value.trim_matches([' ', '=', '"', '\'']).parse::<f64>() {
                Ok(seconds) if seconds.is_finite() => Ok(Some(seconds)),
                _ => Err(InputError::at(&path, Some(line), "expected a number of seconds")),
            };
        }
    }
    Ok(None)
}
