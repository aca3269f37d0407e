//! Classes of independent solutions and copies of them. The tests use these too.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::disguises::{Level, disguise};

const FIXTURES: &str = "tests/fixtures/similar";

/// Each task, and the examples of it that were written apart from each other. A task's folders in
/// `tests/fixtures/untidy` and in `independent` of the fixtures are added to these.
#[rustfmt::skip]
pub const TASKS: &[(&str, &[&str])] = &[
    ("freefall", &["blast-too-wide", "correct", "crashes", "laser-off-by-one", "loops-at-end", "stage-1-only", "stops-at-stage-2"]),
    ("treasure", &["correct-reseeds-and-flushes", "correct-two-spaced-frames", "correct-unseeded-with-debug", "four-way-snake", "leaks-undo-history"]),
    ("tetra", &["correct-corners-one-piece", "correct-dark-with-preview", "correct-half-cells-no-header", "correct-teachpacks-y-down"]),
    ("tetris-web", &["correct-2d-mountains-draws-on-change", "correct-2d-polling-waits-for-space", "correct-webgl-library-smooth-fall-keyup", "correct-webgl-textures-in-client-folder"]),
    ("mines-python", &[]),
    ("mines-java", &[]),
    ("mines-cpp", &[]),
];

/// `mechanical` copies are made here. The others are folders of the fixtures.
pub const SETS: [&str; 3] = ["mechanical", "rewritten", "held-back"];

/// Writes a class in which the copy of `name` is `name+copy`.
pub fn write_class(folder: &Path, (task, examples): (&str, &[&str]), set: &str) -> io::Result<()> {
    let mut originals: Vec<PathBuf> =
        examples.iter().map(|name| repo(&format!("examples/{task}/{name}"))).collect();
    originals.extend(folders_in(&format!("tests/fixtures/untidy/{task}"))?);
    originals.extend(folders_in(&format!("{FIXTURES}/independent/{task}"))?);
    let write = |original: &Path, suffix: &str, files: Vec<(String, String)>| {
        let home = folder.join(format!("{}{suffix}", original.file_name().unwrap_or_default().display()));
        fs::create_dir_all(&home)?;
        files.iter().try_for_each(|(name, text)| fs::write(home.join(name), text))
    };
    for (seed, original) in originals.iter().enumerate() {
        let files = code_in(original)?;
        if set == SETS[0] {
            let level = [Level::Heavy, Level::Medium, Level::Heavy, Level::Light][seed % 4];
            write(original, "+copy", disguise(&files, level, seed as u64))?;
        }
        write(original, "", files)?;
    }
    folders_in(&format!("{FIXTURES}/{set}/{task}"))?
        .iter()
        .try_for_each(|copy| write(copy, "+copy", code_in(copy)?))
}

/// How well a tool put the true pairs of a class first. A tie counts against it.
pub struct Ranking {
    pub true_pairs: usize,
    pub average_precision: f64,
    /// From 1.
    pub worst_rank: usize,
}

impl Ranking {
    /// `listed` has the rows `first,second,score` under a header. A pair that is not listed scores 0.
    pub fn of(class: &Path, listed: &str) -> io::Result<Self> {
        let rows = listed.lines().skip(1).filter_map(|row| row.rsplit_once(','));
        let scores: BTreeMap<&str, f64> =
            rows.filter_map(|(pair, score)| Some((pair, score.parse().ok()?))).collect();
        let ids = class.read_dir()?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
        let ids: Vec<String> = ids.collect::<io::Result<_>>()?;
        let mut pairs = Vec::new();
        for (place, one) in ids.iter().enumerate() {
            for other in &ids[..place] {
                let score = scores.get(&*format!("{one},{other}")).or(scores.get(&*format!("{other},{one}")));
                pairs.push((score.copied().unwrap_or(0.0), one.split('+').next() == other.split('+').next()));
            }
        }
        pairs.sort_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)));
        let ranks: Vec<usize> =
            (1..).zip(pairs).filter(|(_, (_, is_true))| *is_true).map(|(rank, _)| rank).collect();
        let precisions = ranks.iter().enumerate().map(|(before, &rank)| (before + 1) as f64 / rank as f64);
        Ok(Self {
            true_pairs: ranks.len(),
            average_precision: precisions.sum::<f64>() / ranks.len() as f64,
            worst_rank: ranks.last().copied().unwrap_or(0),
        })
    }
}

fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// None, if there is no such folder.
fn folders_in(path: &str) -> io::Result<Vec<PathBuf>> {
    let entries = repo(path).read_dir().into_iter().flatten().map(|entry| Ok(entry?.path()));
    let mut folders: Vec<PathBuf> = entries.collect::<io::Result<_>>()?;
    folders.sort();
    Ok(folders)
}

/// Without libraries, which the other tools would count, and with every file in one folder.
pub fn code_in(folder: &Path) -> io::Result<Vec<(String, String)>> {
    let is_library =
        |entry: &walkdir::DirEntry| ["lib", "node_modules"].iter().any(|name| entry.file_name() == *name);
    let mut files = Vec::new();
    for entry in
        walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|it| !is_library(it))
    {
        let (entry, extensions) = (entry?, ["c", "h", "cpp", "java", "js", "html", "py", "rkt"]);
        if entry.path().extension().is_some_and(|own| extensions.iter().any(|known| own == *known)) {
            files.push((entry.file_name().to_string_lossy().into(), fs::read_to_string(entry.path())?));
        }
    }
    Ok(files)
}
