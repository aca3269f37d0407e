//! A game's [`Source`], gathered from files and options, and where each part came from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::discover::suite_above;
use crate::base::file_set::{MAX_BYTES, read_input, read_limited, read_up_to};
use crate::base::input_error::{InputError, from_here};
use crate::base::text::decode;
use crate::engine::{AnyGame, DynScript, Place, ScriptError, Source};
use crate::suite::config::keys::{CaseFile, read_keys};
use crate::suite::config::yaml::YamlFile;
use crate::suite::{CASE_FILE, INPUT_FILE, SUITE_FILE};

pub struct GameSource {
    pub game: AnyGame,
    pub source: Source,
    script: PathBuf,
    files: BTreeMap<String, PathBuf>,
    /// The file and line of each option that was not given on the command line.
    options: BTreeMap<String, YamlFile>,
}

impl GameSource {
    /// `script` is what errors call the source's script.
    pub fn new(game: AnyGame, source: Source, script: &Path) -> Self {
        Self { game, source, script: script.into(), files: BTreeMap::new(), options: BTreeMap::new() }
    }

    /// A case folder on its own. Its game is `game`, or else the one that it or its suite names.
    pub fn case_alone(folder: &Path, game: Option<AnyGame>) -> Result<Self, InputError> {
        let script = folder.join(INPUT_FILE);
        let bytes = read_input(&script)?;
        let path = folder.join(CASE_FILE);
        let yaml = path.exists().then(|| YamlFile::read(&path)).transpose()?;
        let keys: CaseFile = yaml.as_ref().map(YamlFile::parse).transpose()?.unwrap_or_default();
        let real = script.canonicalize().map_err(|error| InputError::unreadable(&script, &error))?;
        let suite = suite_above(&real).map(|root| read_keys(&from_here(root))).transpose()?;
        let suite_game = suite.as_ref().and_then(|(_, keys)| keys.game).map(|game| game.0.0);
        let Some(game) = game.or(keys.game.map(|game| game.0.0)).or(suite_game) else {
            let cause = format!("no {SUITE_FILE} or {CASE_FILE} names its `game`, so give --game");
            return Err(InputError::new(folder, cause));
        };
        let suite = suite.as_ref().filter(|_| suite_game.is_some_and(|own| own.name == game.name));
        let layers = [
            suite.map(|(yaml, keys)| (yaml, &keys.options)),
            yaml.as_ref().map(|yaml| (yaml, &keys.options)),
        ];
        Self::case(game, folder, &bytes, keys.seed, layers)
    }

    /// A later layer's options replace an earlier one's.
    pub fn case(
        game: AnyGame,
        folder: &Path,
        script: &[u8],
        seed: u64,
        layers: [Option<(&YamlFile, &BTreeMap<String, String>)>; 2],
    ) -> Result<Self, InputError> {
        let mut this =
            Self::new(game, Source { seed, ..Source::new(decode(script)) }, &folder.join(INPUT_FILE));
        for (yaml, options) in layers.into_iter().flatten() {
            this.source.options.extend(options.clone());
            this.options.extend(options.keys().map(|name| (name.clone(), yaml.clone())));
        }
        for name in game.files.iter().filter(|name| folder.join(name).exists()) {
            this.read_file(name, &folder.join(name))?;
        }
        Ok(this)
    }

    /// Applies `--set KEY=VALUE`. The key `map` names the file to use as `map.txt`, and so on.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), InputError> {
        if let Some(name) = self.game.files.iter().find(|name| name.split('.').next() == Some(key)) {
            return self.read_file(name, Path::new(value));
        }
        self.options.remove(key);
        self.source.options.insert(key.into(), value.into());
        Ok(())
    }

    fn read_file(&mut self, name: &str, path: &Path) -> Result<(), InputError> {
        self.source.files.insert(name.into(), read_text(path)?);
        self.files.insert(name.into(), path.into());
        Ok(())
    }

    pub fn parse(&self) -> Result<Box<dyn DynScript>, InputError> {
        (self.game.read)(&self.source).map_err(|error| self.explain(error))
    }

    pub fn explain(&self, ScriptError { place, cause }: ScriptError) -> InputError {
        match place {
            Place::Script { line } => InputError::at(&self.script, Some(line), cause),
            Place::File { name, line } => {
                InputError::at(self.files.get(&name).unwrap_or(&name.into()), Some(line), cause)
            }
            Place::Option { name } => match self.options.get(&name) {
                Some(yaml) => yaml.error_at(&["options", &name], cause),
                None if self.source.options.contains_key(&name) => InputError::new(Path::new("--set"), cause),
                None => InputError::new(&self.script, cause),
            },
        }
    }
}

/// A script or map named on the command line, which may be a pipe.
pub fn read_text(path: &Path) -> Result<String, InputError> {
    let bytes = if path.is_file() {
        read_limited(path, MAX_BYTES)
    } else {
        std::fs::File::open(path).and_then(|file| read_up_to(file, 0, MAX_BYTES))
    };
    bytes.map(|bytes| decode(&bytes)).map_err(|error| InputError::unreadable(path, &error))
}
