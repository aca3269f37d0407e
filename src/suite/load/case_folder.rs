//! Reading one case folder.

use std::ops::ControlFlow;
use std::path::Path;

use indexmap::IndexMap;

use super::behaviours::Shares;
use super::case_keys::CaseKeys;
use super::walk::is_hidden;
use crate::base::file_set::{Digest, FileData, FileSet, Folder, MAX_BYTES, ReadError, read_input};
use crate::base::input_error::InputError;
use crate::base::text::{normalize_newlines, unknown};
use crate::engine::DynScript;
use crate::judge::Compare;
use crate::suite::config::keys::StderrKey;
use crate::suite::config::values::{ExitKey, InputMode, Names};
use crate::suite::model::case::{Expected, GameScript, RunSettings, Worth};
use crate::suite::model::defaults::{Defaults, exit_rule, variables};
use crate::suite::model::expected::{
    EXIT_FILE, ExtraExpectations, ExtraKeys, FILES_FOLDER, STDERR_FILE, as_checked_in, read_expected,
};
use crate::suite::{CASE_FILE, Case, CaseKind, EXPECTED_FILE, GameSource, INPUT_FILE, LoadPurpose};

impl CaseKeys<'_> {
    pub fn load(
        &self,
        defaults: &Defaults,
        shares: &Shares,
        purpose: LoadPurpose,
    ) -> Result<Case, InputError> {
        let keys = &self.keys;
        let comparison = keys.compare.as_ref().unwrap_or(&defaults.comparison);
        let compare = &comparison.compare;
        let checker = comparison.checker.as_ref().map(|checker| defaults.checkers.load(checker));
        let checker = checker.transpose().map_err(|cause| self.error_at(&["compare", "checker"], cause))?;
        let limits = keys.limits.over(defaults.limits);
        let is_raw = keys.input.map_or(defaults.input, |input| input.0) == InputMode::Raw;
        let mut command = keys.run.as_ref().map_or(&defaults.run, |run| &run.0).clone();
        if command.is_empty() && (keys.run.is_some() || keys.args.is_some()) {
            return Err(self.error_at(&["run"], "there is no command to run"));
        }
        command.extend_from_slice(keys.args.as_ref().map_or(&defaults.args, |args| &args.0));
        let is_own = keys.run.is_some() || keys.args.is_some() || !keys.env.is_empty();
        let settings =
            variables(&keys.env).map(|(name, value)| format!("{name}={} ", shell_words::quote(&value)));
        let invocation = is_own.then(|| settings.collect::<String>() + &shell_words::join(&command));

        let input_bytes =
            if self.folder.has(INPUT_FILE) { read_input(&self.path.join(INPUT_FILE))? } else { Vec::new() };
        let game = self.source(defaults, &input_bytes)?;
        let script = game.as_ref().map(GameSource::parse).transpose()?;
        let rule = keys.rule.as_deref().unwrap_or(self.folder.group());
        let referee = match (&game, defaults.referee) {
            (Some(game), Some(make)) if purpose == LoadPurpose::Marking => {
                Some(make(&game.source, rule).map_err(|error| game.explain(error))?)
            }
            _ => None,
        };
        let input = match &script {
            _ if is_raw => input_bytes,
            Some(script) => script.canonical().into_bytes(),
            None => normalize_newlines(&input_bytes),
        };
        let expected =
            self.folder.has(EXPECTED_FILE).then(|| read_expected(&self.path.join(EXPECTED_FILE), compare));
        let expected = expected.transpose()?;
        let extra = self.extra(defaults, compare)?;
        let plain_expected = as_checked_in(expected.as_deref().unwrap_or_default(), compare);
        if purpose != LoadPurpose::InputOnly && plain_expected.len() as u64 > limits.output {
            let cause = "this is longer than `limits.output`, so no program could pass";
            return Err(InputError::new(&self.path.join(EXPECTED_FILE), cause));
        }
        let mut files = self.files(is_raw)?;
        if !is_raw && let Some(script) = &script {
            script.files().into_iter().for_each(|(name, text)| files.add(name, text, false));
        }

        let mut digest = Digest::default();
        digest.add(&self.folder.id).add(self.yaml.as_ref().map_or("", |yaml| &yaml.text)).add(&input);
        digest.add(plain_expected);
        if extra != ExtraExpectations::default() {
            extra.digest_into(&mut digest, |text| as_checked_in(text, compare));
        }
        checker.iter().for_each(|checker| _ = digest.add(&checker.source.hash));
        files.digest_into(&mut digest);
        let is_in_hidden_group = defaults.hidden_groups.iter().any(|name| name == self.folder.group());
        let case = Case {
            id: self.folder.id.as_str().into(),
            folder: self.path.clone(),
            description: keys.description.clone(),
            hint: keys.hint.clone(),
            hidden: keys.hidden.unwrap_or(is_in_hidden_group),
            hash: digest.finish(),
            kind: CaseKind::judged_by(referee),
            worth: Worth { points: self.points(), weight: shares.weight(self), parts: shares.parts(self) },
            run: RunSettings {
                variant: self.variant(&defaults.builds, script.as_deref())?,
                command,
                env: defaults.env.clone().into_iter().chain(variables(&keys.env)).collect(),
                invocation: invocation.filter(|_| script.is_none()),
                seed: keys.seed,
                real_clock: defaults.real_clock,
                clock_is_given: defaults.clock_is_given || keys.seed != 0,
                seeds_interpreters: defaults.seeds_interpreters,
                input,
                files,
                limits,
            },
            game: game.zip(script).map(|(game, script)| GameScript {
                source: game.source,
                rule: rule.into(),
                follows_engine: expected.as_deref().is_some_and(|text| follows(&*script, text, compare)),
                script,
            }),
            covers: Vec::new(),
            expected: Expected {
                stdout: expected,
                compare: compare.clone(),
                filter: comparison.filter.clone(),
                checker,
                exit: exit_rule(keys.exit.map_or(defaults.exit, |exit| exit.0), &extra),
                extra,
            },
        };
        self.add_interaction(case, defaults)
    }

    fn extra(&self, defaults: &Defaults, compare: &Compare) -> Result<ExtraExpectations, InputError> {
        let keys = &self.keys;
        let own_files = keys.output_files.as_ref().map(Names::paths);
        // A case's own file outranks its suite's key, and its own key outranks that.
        let requested = ExtraKeys {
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
        ExtraExpectations::read(&self.path, |name| self.folder.has(name), &requested, compare)
    }

    fn source(&self, defaults: &Defaults, text: &[u8]) -> Result<Option<GameSource>, InputError> {
        match (defaults.game, self.keys.game.map(|game| game.0.0)) {
            (Some(game), Some(own)) if own.name != game.name => Err(self.error_at(
                &["game"],
                format!("this case is for {}, but its suite is for {}", own.name, game.name),
            )),
            (Some(game), _) => {
                let own = self.yaml.as_ref().map(|yaml| (yaml, &self.keys.options));
                let layers = [Some((&defaults.yaml, &defaults.options)), own];
                GameSource::case(game, &self.path, text, self.keys.seed, layers).map(Some)
            }
            (None, _) if self.keys.options.is_empty() => Ok(None),
            (None, _) => Err(self.error_at(&["options"], "only a suite with a `game` has options")),
        }
    }

    /// The variant that the case or its game names, or else `default`, or else the first.
    fn variant(
        &self,
        builds: &IndexMap<String, String>,
        script: Option<&dyn DynScript>,
    ) -> Result<usize, InputError> {
        let games = script.and_then(DynScript::variant).filter(|_| !builds.is_empty());
        let Some(name) = self.keys.build.as_deref().or(games) else {
            return Ok(builds.get_index_of("default").unwrap_or(0));
        };
        builds.get_index_of(name).ok_or_else(|| {
            self.error_at(&["build"], unknown("build variant", name, builds.keys().map(String::as_str)))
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
        let invalid = |error: ReadError| InputError::new(&self.path, error.to_string());
        let Folder { mut files, left_out } = Folder::read(&self.path, &is_ours).map_err(invalid)?;
        for link in left_out {
            // Staff may link to data that several cases share.
            let data = FileData::read(&self.path.join(&link), MAX_BYTES).map_err(invalid)?;
            files.by_path.insert(link, data);
        }
        if let Some(inner) = files.by_path.keys().find(|path| {
            path.ends_with(INPUT_FILE) && files.get(path.with_file_name(EXPECTED_FILE)).is_some()
        }) {
            let cause = "this case lies inside another; remove one input.txt or move the folder";
            return Err(InputError::new(&self.path.join(inner), cause));
        }
        let is_text = |bytes: &[u8]| !bytes.contains(&0) && str::from_utf8(bytes).is_ok();
        for data in files.by_path.values_mut().filter(|data| !is_raw && is_text(&data.bytes)) {
            data.bytes = normalize_newlines(&data.bytes);
        }
        Ok(files)
    }
}

fn follows(script: &dyn DynScript, expected: &[u8], compare: &Compare) -> bool {
    // Nearly always the bytes are the same, which needs no copy of the transcript.
    let mut rest = Some(expected);
    script.print(&mut |step| {
        rest = rest.and_then(|rest| rest.strip_prefix(step.as_bytes()));
        if rest.is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    rest.is_some_and(<[u8]>::is_empty)
        || script
            .transcript(MAX_BYTES)
            .is_some_and(|text| compare.first_mismatch(expected, text.as_bytes()).is_none())
}
