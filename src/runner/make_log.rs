//! What happened when a makefile was tried, read from the log of the scripts in `drivers/source/makefile`.

use std::collections::{BTreeMap, BTreeSet};

/// One call of a compiler. Paths are from the makefile's folder.
pub struct Call {
    pub is_link: bool,
    pub sources: Vec<String>,
    /// Objects and libraries.
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    /// The whole command, with the compiler first.
    pub words: Vec<String>,
}

/// One run of make.
#[derive(Default)]
pub struct Step {
    pub calls: Vec<Call>,
    pub succeeded: bool,
    pub said: String,
    /// The checksum of each file that was there afterwards, if the files were listed.
    pub files: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct MakeLog {
    /// `make` in a fresh folder.
    pub build: Step,
    /// For each source, the files that `gcc -MM` says it includes.
    pub includes: BTreeMap<String, BTreeSet<String>>,
    /// `make` once more, with nothing changed.
    pub again: Step,
    /// `make` after a change to each of these files alone.
    pub after_change: BTreeMap<String, Step>,
    pub clean: Step,
    /// The variables for which another value changes what make would run.
    pub variables_that_matter: BTreeSet<String>,
    /// `make` with the switch, in a fresh folder.
    pub switched: Step,
    pub is_finished: bool,
    /// How it ended, in words, if it did not finish.
    pub cut_short: Option<String>,
}

impl Step {
    /// Each source that it compiled, with the call that did.
    pub fn compiled(&self) -> impl Iterator<Item = (&str, &Call)> {
        self.calls.iter().flat_map(|call| call.sources.iter().map(move |source| (source.as_str(), call)))
    }

    pub fn compiles(&self, source: &str) -> bool {
        self.compiled().any(|(compiled, _)| compiled == source)
    }
}

impl Call {
    /// What it makes from `source`.
    pub fn product_of(&self, source: &str) -> &str {
        let place = self.sources.iter().position(|other| other == source).unwrap_or(0);
        self.outputs.get(place).or(self.outputs.first()).map_or("", String::as_str)
    }
}

impl MakeLog {
    pub fn read(text: &str) -> Self {
        let (mut log, mut name, mut step) = (Self::default(), "", Step::default());
        for record in text.split("\x1e\x1f") {
            let fields: Vec<&str> = record.split_terminator('\x1f').collect();
            match fields[..] {
                ["step", next] => (name, step) = (next, Step::default()),
                [action @ ("compile" | "link"), folder, sources, inputs, outputs, ref words @ ..] => {
                    step.calls.push(Call {
                        is_link: action == "link",
                        sources: paths(folder, sources),
                        inputs: paths(folder, inputs),
                        outputs: paths(folder, outputs),
                        words: words.iter().map(|&word| word.into()).collect(),
                    });
                }
                ["headers", folder, rules] => log.add_includes(folder, rules),
                ["ended", status, said] => {
                    *log.step(name) =
                        Step { succeeded: status == "0", said: said.into(), ..std::mem::take(&mut step) };
                }
                ["files", listing] => log.step(name).files = listing.lines().filter_map(checksum).collect(),
                ["matters", variable] => _ = log.variables_that_matter.insert(variable.into()),
                ["finished"] => log.is_finished = true,
                _ => {}
            }
        }
        log
    }

    fn step(&mut self, name: &str) -> &mut Step {
        match name {
            "build" => &mut self.build,
            "again" => &mut self.again,
            "clean" => &mut self.clean,
            "switched" => &mut self.switched,
            _ => self.after_change.entry(name.strip_prefix("changed ").unwrap_or(name).into()).or_default(),
        }
    }

    /// Each of `rules` is an object, a colon, a source and then what that includes.
    fn add_includes(&mut self, folder: &str, rules: &str) {
        for rule in rules.replace("\\\n", " ").lines() {
            let mut files = paths(folder, rule.split_once(':').map_or("", |(_, files)| files)).into_iter();
            if let Some(source) = files.next() {
                self.includes.entry(source).or_default().extend(files);
            }
        }
    }

    /// `source` and all that it includes.
    pub fn files_behind<'a>(&'a self, source: &'a str) -> impl Iterator<Item = &'a str> {
        [source].into_iter().chain(self.includes.get(source).into_iter().flatten().map(String::as_str))
    }
}

/// A line of `cksum` as a path and its checksum.
fn checksum(line: &str) -> Option<(String, String)> {
    let (sum, path) = line.split_once(" ./")?;
    Some((path.into(), sum.into()))
}

fn paths(folder: &str, words: &str) -> Vec<String> {
    words.split_whitespace().map(|word| path_from_top(folder, word)).collect()
}

/// The folder's own place differs from job to job, so it is taken off a path that starts with it.
fn path_from_top(folder: &str, path: &str) -> String {
    let inside = ["/.project/", "/.copy/"].iter().find_map(|top| Some(path.split_once(top)?.1));
    let whole = match inside {
        Some(path) => path.to_owned(),
        None if path.starts_with('/') => return path.into(),
        None => format!("{folder}/{path}"),
    };
    let mut parts = Vec::new();
    for part in whole.split('/').filter(|part| !["", "."].contains(part)) {
        if part != ".." || parts.pop().is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}
