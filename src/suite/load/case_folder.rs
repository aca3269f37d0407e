//! Reading one case folder.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::behaviours::Shares;
use super::near_names::refuse_stray_settings;
use super::walk::{CaseFolder, is_hidden};
use crate::base::file_set::{Digest, FileData, FileSet, Folder, MAX_BYTES, ReadError, read_limited};
use crate::base::input_error::InputError;
use crate::base::text::{normalize_newlines, unknown};
use crate::engine::DynScript;
use crate::judge::Compare;
use crate::marks::Points;
use crate::suite::config::keys::{CaseFile, StderrKey};
use crate::suite::config::values::{ExitKey, InputMode};
use crate::suite::config::yaml::YamlFile;
use crate::suite::model::case::{Defaults, exit_rule, variables};
use crate::suite::model::expected::{
    EXIT_FILE, ExtraExpectations, ExtraKeys, FILES_FOLDER, STDERR_FILE, as_checked_in, read_expected,
};
use crate::suite::{CASE_FILE, Case, EXPECTED_FILE, GameSource, INPUT_FILE, LoadPurpose};

/// A case of which only `case.yaml` has been read.
pub struct CaseKeys<'a> {
    pub folder: &'a CaseFolder,
    path: PathBuf,
    yaml: Option<YamlFile>,
    keys: CaseFile,
}

impl<'a> CaseKeys<'a> {
    pub fn read(root: &Path, folder: &'a CaseFolder) -> Result<Self, InputError> {
        let path = root.join(&folder.id);
        let yaml = folder.has(CASE_FILE).then(|| YamlFile::read(&path.join(CASE_FILE))).transpose()?;
        let keys: CaseFile = yaml.as_ref().map(YamlFile::parse).transpose()?.unwrap_or_default();
        if keys.hidden.is_none() {
            refuse_stray_settings(&path, &folder.names)?;
        }
        Ok(Self { folder, path, yaml, keys })
    }

    pub fn behaviours(&self) -> &[String] {
        self.keys.behaviours.as_ref().map_or(&[], |names| &names.0)
    }

    pub fn points(&self) -> Points {
        self.keys.points.as_ref().map_or(Points::whole(1), |points| points.0.clone())
    }

    pub fn load(&self, defaults: &Defaults, shares: &Shares, need: LoadPurpose) -> Result<Case, InputError> {
        let keys = &self.keys;
        let comparison = keys.compare.as_ref().unwrap_or(&defaults.comparison);
        let compare = &comparison.compare;
        let checker = comparison.checker.as_ref().map(|checker| defaults.checkers.load(checker));
        let checker = checker.transpose().map_err(|cause| self.problem(&["compare", "checker"], cause))?;
        let limits = keys.limits.over(defaults.limits);
        let is_raw = keys.input.map_or(defaults.input, |input| input.0) == InputMode::Raw;
        let mut command = keys.run.as_ref().map_or(&defaults.run, |run| &run.0).clone();
        if command.is_empty() && (keys.run.is_some() || keys.args.is_some()) {
            return Err(self.problem(&["run"], "there is no command to run".into()));
        }
        command.extend_from_slice(keys.args.as_ref().map_or(&defaults.args, |args| &args.0));
        let is_own = keys.run.is_some() || keys.args.is_some() || !keys.env.is_empty();
        let settings =
            variables(&keys.env).map(|(name, value)| format!("{name}={} ", shell_words::quote(&value)));
        let invocation = is_own.then(|| settings.collect::<String>() + &shell_words::join(&command));

        let script = self.read_file(INPUT_FILE)?;
        let located = self.source(defaults, &script)?;
        let recording = located.as_ref().map(GameSource::recording).transpose()?;
        let rule = keys.rule.as_deref().unwrap_or(self.folder.group());
        let referee = located.as_ref().zip(defaults.referee.filter(|_| need == LoadPurpose::Marking));
        let referee = referee
            .map(|(located, make)| make(&located.source, rule).map_err(|error| located.explain(error)))
            .transpose()?;
        let input = match &recording {
            _ if is_raw => script,
            Some(recording) => recording.canonical().into_bytes(),
            None => normalize_newlines(&script),
        };
        let expected =
            self.folder.has(EXPECTED_FILE).then(|| read_expected(&self.path.join(EXPECTED_FILE), compare));
        let expected = expected.transpose()?;
        let also = self.also(defaults, compare)?;
        let plain_expected = as_checked_in(expected.as_deref().unwrap_or_default(), compare);
        if need != LoadPurpose::InputOnly && plain_expected.len() as u64 > limits.output {
            return Err(InputError::new(
                &self.path.join(EXPECTED_FILE),
                "this is longer than `limits.output`, so no program could pass",
            ));
        }
        let mut files = self.files(is_raw)?;
        for (name, text) in recording.iter().filter(|_| !is_raw).flat_map(|recording| recording.files()) {
            files.add(name, text, false);
        }

        let mut digest = Digest::default();
        digest.add(&self.folder.id).add(self.yaml.as_ref().map_or("", |yaml| &yaml.text)).add(&input);
        digest.add(plain_expected);
        if also != ExtraExpectations::default() {
            also.digest_into(&mut digest, |text| as_checked_in(text, compare));
        }
        checker.iter().for_each(|checker| _ = digest.add(&checker.source.hash));
        files.digest_into(&mut digest);
        Ok(Case {
            id: self.folder.id.as_str().into(),
            folder: self.path.clone(),
            description: keys.description.clone(),
            hint: keys.hint.clone(),
            hidden: keys
                .hidden
                .unwrap_or(defaults.hidden_groups.iter().any(|name| name == self.folder.group())),
            is_check: false,
            points: self.points(),
            weight: shares.weight(self),
            parts: shares.parts(self),
            source: located.map(|located| located.source),
            rule: rule.into(),
            seed: keys.seed,
            real_clock: defaults.real_clock,
            clock_is_given: defaults.clock_is_given || keys.seed != 0,
            variant: self.variant(&defaults.builds, recording.as_deref())?,
            follows_engine: recording
                .as_deref()
                .zip(expected.as_deref())
                .is_some_and(|(recording, expected)| follows(recording, expected, compare)),
            hash: digest.finish(),
            exit: exit_rule(keys.exit.map_or(defaults.exit, |exit| exit.0), &also),
            env: defaults.env.clone().into_iter().chain(variables(&keys.env)).collect(),
            invocation: invocation.filter(|_| recording.is_none()),
            command,
            input,
            files,
            expected,
            also,
            compare: compare.clone(),
            filter: comparison.filter.clone(),
            checker,
            limits,
            recording,
            referee,
        })
    }

    fn also(&self, defaults: &Defaults, compare: &Compare) -> Result<ExtraExpectations, InputError> {
        let keys = &self.keys;
        let own_files = keys
            .output_files
            .as_ref()
            .map(|names| Vec::from_iter(names.0.iter().map(|name| name.0.0.clone())));
        // A case's own file outranks its suite's key, and its own key outranks that.
        let asked = ExtraKeys {
            stderr: match (keys.stderr, defaults.stderr) {
                (Some(own), _) => Some(own == StderrKey::Compare),
                (None, suites) => (suites == Some(StderrKey::Compare)).then_some(true),
            },
            status: match keys.exit {
                Some(own) => Some(own.0 == ExitKey::Recorded),
                None => (defaults.exit == ExitKey::Recorded).then_some(true),
            },
            files: own_files.as_ref().unwrap_or(&defaults.output_files),
        };
        ExtraExpectations::read(&self.path, |name| self.folder.has(name), &asked, compare)
    }

    fn read_file(&self, name: &str) -> Result<Vec<u8>, InputError> {
        let path = self.path.join(name);
        read_limited(&path, MAX_BYTES).map_err(|error| InputError::unreadable(&path, &error))
    }

    pub fn problem(&self, keys: &[&str], cause: String) -> InputError {
        match &self.yaml {
            Some(yaml) => yaml.problem(keys, cause),
            None => InputError::new(&self.path, cause),
        }
    }

    fn source(&self, defaults: &Defaults, script: &[u8]) -> Result<Option<GameSource>, InputError> {
        match (defaults.game, self.keys.game.map(|game| game.0.0)) {
            (Some(game), Some(own)) if own.name != game.name => Err(self.problem(
                &["game"],
                format!("this case is for {}, but its suite is for {}", own.name, game.name),
            )),
            (Some(game), _) => {
                let own = self.yaml.as_ref().map(|yaml| (yaml, &self.keys.options));
                let layers = [Some((&defaults.yaml, &defaults.options)), own];
                GameSource::case(game, &self.path, script, self.keys.seed, layers).map(Some)
            }
            (None, _) if self.keys.options.is_empty() => Ok(None),
            (None, _) => Err(self.problem(&["options"], "only a suite with a `game` has options".into())),
        }
    }

    /// The variant that the case or its game names, or else `default`, or else the first.
    fn variant(
        &self,
        builds: &IndexMap<String, String>,
        recording: Option<&dyn DynScript>,
    ) -> Result<usize, InputError> {
        let games = recording.and_then(DynScript::variant).filter(|_| !builds.is_empty());
        let Some(name) = self.keys.build.as_deref().or(games) else {
            return Ok(builds.get_index_of("default").unwrap_or(0));
        };
        builds.get_index_of(name).ok_or_else(|| {
            self.problem(&["build"], unknown("build variant", name, builds.keys().map(String::as_str)))
        })
    }

    /// All other files of the folder, which are given to the program.
    fn files(&self, is_raw: bool) -> Result<FileSet, InputError> {
        // A backup such as `expected.txt~` gives as much away as the file itself.
        let is_ours = |path: &Path| {
            let name = path.as_os_str();
            is_hidden(name)
                || [INPUT_FILE, EXPECTED_FILE, CASE_FILE, STDERR_FILE, EXIT_FILE, FILES_FOLDER]
                    .iter()
                    .any(|own| name.as_encoded_bytes().starts_with(own.as_bytes()))
        };
        if self.folder.names.iter().all(|name| is_ours(Path::new(name))) {
            return Ok(FileSet::default());
        }
        let problem = |error: ReadError| InputError::new(&self.path, error.to_string());
        let Folder { mut files, left_out } = Folder::read(&self.path, &is_ours).map_err(problem)?;
        for link in left_out {
            // Staff may link to data that several cases share.
            let data = FileData::read(&self.path.join(&link), MAX_BYTES).map_err(problem)?;
            files.by_path.insert(link, data);
        }
        if let Some(inner) = files.by_path.keys().find(|path| {
            path.ends_with(INPUT_FILE) && files.get(path.with_file_name(EXPECTED_FILE)).is_some()
        }) {
            return Err(InputError::new(
                &self.path.join(inner),
                "this case lies inside another; remove one input.txt or move the folder",
            ));
        }
        let is_text = |bytes: &[u8]| !bytes.contains(&0) && str::from_utf8(bytes).is_ok();
        for data in files.by_path.values_mut().filter(|data| !is_raw && is_text(&data.bytes)) {
            data.bytes = normalize_newlines(&data.bytes);
        }
        Ok(files)
    }
}

fn follows(recording: &dyn DynScript, expected: &[u8], compare: &Compare) -> bool {
    // Nearly always the bytes are the same, which needs no copy of the transcript.
    let mut rest = Some(expected);
    recording.print(&mut |step| {
        rest = rest.and_then(|rest| rest.strip_prefix(step.as_bytes()));
        if rest.is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    rest.is_some_and(<[u8]>::is_empty)
        || recording
            .transcript(MAX_BYTES)
            .is_some_and(|text| compare.first_mismatch(expected, text.as_bytes()).is_none())
}
