//! Reading one case folder.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use super::schema::CaseFile;
use super::values::InputMode;
use super::walk::{CaseFolder, is_hidden};
use super::yaml::YamlFile;
use super::{CASE_FILE, EXPECTED_FILE, INPUT_FILE, Located, Need};
use crate::engine::referee::{MakeReferee, Referee};
use crate::engine::{AnyGame, Recording, Source};
use crate::files::{Digest, FileData, FileSet, Folder, MAX_BYTES, ReadError, read_limited};
use crate::judge::{Compare, ExitRule, Expectation};
use crate::marks::Points;
use crate::outcome::Limits;
use crate::problem::Problem;
use crate::text::{tidy, unknown, without_bom};

pub struct Case {
    /// Its path below the suite.
    pub id: Arc<str>,
    /// Its folder, as the user would type it.
    pub folder: PathBuf,
    pub description: Option<String>,
    pub hint: Option<String>,
    pub hidden: bool,
    /// Its share of its group's points, against the other cases' weights.
    pub weight: Points,
    /// An index into [`super::Suite::builds`], unless that is empty.
    pub variant: usize,
    pub command: Vec<String>,
    pub seed: u64,
    /// Whether the program is denied a clock that starts from the seed.
    pub real_clock: bool,
    /// What the program is given on standard input, and in its folder.
    pub input: Vec<u8>,
    pub files: FileSet,
    /// Present wherever [`Case::is_compared`].
    pub expected: Option<Vec<u8>>,
    pub compare: Compare,
    pub exit: ExitRule,
    pub limits: Limits,
    /// What a game is played from, and the same when it has been read.
    pub source: Option<Source>,
    pub recording: Option<Box<dyn Recording>>,
    /// What a referee judges.
    pub rule: String,
    /// If there is one, it judges submissions, and `expected` is only the engine's transcript.
    pub referee: Option<Referee>,
    /// Whether `expected` is the recording's transcript, as far as `compare` can tell.
    pub follows_engine: bool,
    pub hash: String,
}

impl Case {
    pub fn group(&self) -> &str {
        self.id.split('/').next().unwrap_or_default()
    }

    /// Whether its expected file is used.
    pub(super) fn is_compared(&self, need: Need) -> bool {
        need == Need::Expected || (need == Need::Marking && self.referee.is_none())
    }

    pub fn expectation(&self) -> Expectation<'_> {
        Expectation {
            input: &self.input,
            output: self.expected.as_deref().unwrap_or_default(),
            compare: self.compare,
            exit: self.exit,
            limits: self.limits,
            recording: self.recording.as_deref().filter(|_| self.follows_engine),
        }
    }

    /// Whether the expected file already says `output`, allowing for how a checkout saves text.
    pub fn expects(&self, output: &[u8]) -> bool {
        self.expected.as_ref().is_some_and(|expected| {
            expected == output
                || (self.compare != Compare::Exact && as_checked_in(expected) == as_checked_in(output))
        })
    }
}

fn as_checked_in(text: &[u8]) -> Vec<u8> {
    let text = without_bom(text);
    if !text.contains(&b'\r') {
        return text.into_owned();
    }
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    lines
        .flat_map(|line| line.strip_suffix(b"\r\n").map_or([line, b""], |line| [line, b"\n"]))
        .flatten()
        .copied()
        .collect()
}

/// What a suite gives each case that does not say otherwise.
pub struct Defaults {
    pub game: Option<AnyGame>,
    pub referee: Option<MakeReferee>,
    pub real_clock: bool,
    pub hidden_groups: Vec<String>,
    pub yaml: YamlFile,
    pub options: BTreeMap<String, String>,
    pub builds: IndexMap<String, String>,
    pub run: Vec<String>,
    pub limits: Limits,
    pub input: InputMode,
    pub compare: Compare,
    pub exit: ExitRule,
}

impl Defaults {
    /// A visible case worth 1, with no folder, input or expected output.
    pub(super) fn blank_case(&self, id: &str) -> Case {
        Case {
            id: id.into(),
            folder: PathBuf::new(),
            description: None,
            hint: None,
            hidden: false,
            weight: Points::whole(1),
            variant: self.builds.get_index_of("default").unwrap_or(0),
            command: self.run.clone(),
            seed: 0,
            real_clock: self.real_clock,
            input: Vec::new(),
            files: FileSet::default(),
            expected: None,
            compare: self.compare,
            exit: self.exit,
            limits: self.limits,
            source: None,
            recording: None,
            rule: String::new(),
            referee: None,
            follows_engine: false,
            hash: String::new(),
        }
    }
}

/// A case of which only `case.yaml` has been read.
pub struct CaseKeys<'a> {
    pub folder: &'a CaseFolder,
    path: PathBuf,
    yaml: Option<YamlFile>,
    keys: CaseFile,
}

impl<'a> CaseKeys<'a> {
    pub fn read(root: &Path, folder: &'a CaseFolder) -> Result<Self, Problem> {
        let path = root.join(&folder.id);
        let yaml = folder.has(CASE_FILE).then(|| YamlFile::read(&path.join(CASE_FILE))).transpose()?;
        let keys = yaml.as_ref().map(YamlFile::parse).transpose()?.unwrap_or_default();
        Ok(Self { folder, path, yaml, keys })
    }

    pub fn weight(&self) -> Points {
        self.keys.points.as_ref().map_or(Points::whole(1), |points| points.0.clone())
    }

    pub fn load(&self, defaults: &Defaults, need: Need) -> Result<Case, Problem> {
        let keys = &self.keys;
        let compare = keys.compare.unwrap_or(defaults.compare);
        let limits = keys.limits.over(defaults.limits);
        let is_raw = keys.input.map_or(defaults.input, |input| input.0) == InputMode::Raw;
        let mut command = keys.run.as_ref().map_or(&defaults.run, |run| &run.0).clone();
        if command.is_empty() && (keys.run.is_some() || keys.args.is_some()) {
            return Err(self.problem(&["run"], "there is no command to run".into()));
        }
        command.extend(keys.args.iter().flat_map(|args| args.0.iter().cloned()));

        let script = self.read_file(INPUT_FILE)?;
        let located = self.source(defaults, &script)?;
        let recording = located.as_ref().map(Located::recording).transpose()?;
        let rule = keys.rule.as_deref().unwrap_or(self.folder.group());
        let referee = located.as_ref().zip(defaults.referee.filter(|_| need == Need::Marking));
        let referee = referee
            .map(|(located, make)| make(&located.source, rule).map_err(|error| located.explain(error)))
            .transpose()?;
        let input = match &recording {
            _ if is_raw => script,
            Some(recording) => recording.canonical().into_bytes(),
            None => tidy(&script),
        };
        let mut expected =
            self.folder.has(EXPECTED_FILE).then(|| self.read_file(EXPECTED_FILE)).transpose()?;
        if let Some(text) =
            expected.as_mut().filter(|text| compare != Compare::Exact && !text.starts_with(b"\xef"))
        {
            // PowerShell saves redirected output as UTF-16.
            if let std::borrow::Cow::Owned(converted) = without_bom(text) {
                *text = converted;
            }
        }
        let plain_expected = expected.as_deref().map(as_checked_in).unwrap_or_default();
        if need != Need::InputOnly && plain_expected.len() as u64 > limits.output {
            return Err(Problem::new(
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
        digest.add(if compare == Compare::Exact {
            expected.as_deref().unwrap_or_default()
        } else {
            &plain_expected
        });
        files.digest_into(&mut digest);
        Ok(Case {
            id: self.folder.id.as_str().into(),
            folder: self.path.clone(),
            description: keys.description.clone(),
            hint: keys.hint.clone(),
            hidden: keys
                .hidden
                .unwrap_or(defaults.hidden_groups.iter().any(|name| name == self.folder.group())),
            weight: self.weight(),
            source: located.map(|located| located.source),
            rule: rule.into(),
            seed: keys.seed,
            real_clock: defaults.real_clock,
            variant: self.variant(&defaults.builds, recording.as_deref())?,
            follows_engine: recording
                .as_deref()
                .zip(expected.as_deref())
                .is_some_and(|(recording, expected)| follows(recording, expected, compare)),
            hash: digest.finish(),
            exit: keys.exit.map_or(defaults.exit, |exit| exit.0),
            command,
            input,
            files,
            expected,
            compare,
            limits,
            recording,
            referee,
        })
    }

    fn read_file(&self, name: &str) -> Result<Vec<u8>, Problem> {
        let path = self.path.join(name);
        read_limited(&path, MAX_BYTES).map_err(|error| Problem::unreadable(&path, &error))
    }

    fn problem(&self, keys: &[&str], cause: String) -> Problem {
        match &self.yaml {
            Some(yaml) => yaml.problem(keys, cause),
            None => Problem::new(&self.path, cause),
        }
    }

    fn source(&self, defaults: &Defaults, script: &[u8]) -> Result<Option<Located>, Problem> {
        match (defaults.game, self.keys.game.map(|game| game.0.0)) {
            (Some(game), Some(own)) if own.name != game.name => Err(self.problem(
                &["game"],
                format!("this case is for {}, but its suite is for {}", own.name, game.name),
            )),
            (Some(game), _) => {
                let own = self.yaml.as_ref().map(|yaml| (yaml, &self.keys.options));
                let layers = [Some((&defaults.yaml, &defaults.options)), own];
                Located::case(game, &self.path, script, self.keys.seed, layers).map(Some)
            }
            (None, _) if self.keys.options.is_empty() => Ok(None),
            (None, _) => Err(self.problem(&["options"], "only a suite with a `game` has options".into())),
        }
    }

    /// The variant that the case or its game names, or else `default`, or else the first.
    fn variant(
        &self,
        builds: &IndexMap<String, String>,
        recording: Option<&dyn Recording>,
    ) -> Result<usize, Problem> {
        let games = recording.and_then(Recording::variant).filter(|_| !builds.is_empty());
        let Some(name) = self.keys.build.as_deref().or(games) else {
            return Ok(builds.get_index_of("default").unwrap_or(0));
        };
        builds.get_index_of(name).ok_or_else(|| {
            self.problem(&["build"], unknown("build variant", name, builds.keys().map(String::as_str)))
        })
    }

    /// All other files of the folder, which are given to the program.
    fn files(&self, is_raw: bool) -> Result<FileSet, Problem> {
        // A backup such as `expected.txt~` gives as much away as the file itself.
        let is_ours = |path: &Path| {
            let name = path.as_os_str();
            is_hidden(name)
                || [INPUT_FILE, EXPECTED_FILE, CASE_FILE]
                    .iter()
                    .any(|own| name.as_encoded_bytes().starts_with(own.as_bytes()))
        };
        if self.folder.names.iter().all(|name| is_ours(Path::new(name))) {
            return Ok(FileSet::default());
        }
        let problem = |error: ReadError| Problem::new(&self.path, error.to_string());
        let Folder { mut files, left_out } = Folder::read(&self.path, &is_ours).map_err(problem)?;
        for link in left_out {
            // Staff may link to data that several cases share.
            let data = FileData::read(&self.path.join(&link), MAX_BYTES).map_err(problem)?;
            files.by_path.insert(link, data);
        }
        if let Some(inner) = files.by_path.keys().find(|path| {
            path.ends_with(INPUT_FILE) && files.get(path.with_file_name(EXPECTED_FILE)).is_some()
        }) {
            return Err(Problem::new(
                &self.path.join(inner),
                "this case lies inside another; remove one input.txt or move the folder",
            ));
        }
        let is_text = |bytes: &[u8]| !bytes.contains(&0) && str::from_utf8(bytes).is_ok();
        for data in files.by_path.values_mut().filter(|data| !is_raw && is_text(&data.bytes)) {
            data.bytes = tidy(&data.bytes);
        }
        Ok(files)
    }
}

fn follows(recording: &dyn Recording, expected: &[u8], compare: Compare) -> bool {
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
