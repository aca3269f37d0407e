//! Parsing the files that a program starts from, and all that those use.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use bstr::ByteSlice;

use super::code::{Gap, Program};
use super::page::scripts;
use super::staff::StaffCode;
use crate::base::text::{decode, quoted};
use crate::source::finding::{Finding, FindingKind};
use crate::source::language::Language;
use crate::source::names::{imports_of, no_code_in, own_module};
use crate::source::parse::{SourceFile, ancestors, descendants};
use crate::source::paths::{extension, find_file, is_header, stem};
use crate::source::preprocess::{Output, Sources, Variant, variants};
use crate::source::unit::{Unit, line_of};

/// For all of a submission's files and their variants. Each file has a limit of its own too.
const MOST_BYTES: usize = 4 << 20;
/// For one file. One of 1 MiB that is written as people write comes to about a tenth of this.
const MOST_CLIMBING: u64 = 500_000_000;
const MOST_GAPS_IN_A_FILE: usize = 20;
/// What a C file may include, besides other C.
const FRAGMENTS: &[&str] = &["inc", "inl", "def", "tpp", "ipp", "hxx"];

/// What a program is parsed from. Each map is by path.
#[derive(Default)]
pub struct ProgramFiles<'a> {
    /// The submission, with the supplied files laid over it.
    pub files: BTreeMap<&'a str, &'a [u8]>,
    /// What students were given, whether or not it is laid over.
    pub staffs: Vec<(&'a str, &'a [u8])>,
    /// The files that are built or run.
    pub roots: BTreeSet<&'a str>,
    /// The macros that the build may define, such as `DARK` or `SIZE=3`.
    pub defines: Vec<String>,
    /// What [`Program::macros_for_gaps`] gave, if a first parse left gaps.
    pub library_macros: String,
}

/// The language of a file that rules can read. A web page is read for its scripts.
pub fn language_of(path: &str, has_cpp: bool) -> Option<Language> {
    let is_library = path.ends_with(".min.js") || path.split('/').any(|part| part == "node_modules");
    match extension(path) {
        _ if is_library => None,
        "html" | "htm" => Some(Language::JavaScript),
        other => Language::of_extension(other, has_cpp),
    }
}

struct Loader<'a> {
    texts: &'a BTreeMap<&'a str, Arc<str>>,
    staff: StaffCode,
    staffs_files: HashSet<&'a str>,
    defines: &'a [String],
    reached: BTreeSet<String>,
    parsed_bytes: usize,
    program: Program,
}

impl<'a> ProgramFiles<'a> {
    /// The paths of the files that rules can read.
    pub fn code(&self) -> Vec<&'a str> {
        self.files.keys().copied().filter(|path| self.language(path, false).is_some()).collect()
    }

    /// A script may have no extension, and name its language in its first line.
    fn language(&self, path: &str, has_cpp: bool) -> Option<Language> {
        let by_first_line = || {
            let first = self
                .files
                .get(path)
                .filter(|_| extension(path).is_empty())?
                .strip_prefix(b"#!")?
                .lines()
                .next()?;
            let programs =
                [("python", Language::Python), ("node", Language::JavaScript), ("racket", Language::Racket)];
            programs
                .into_iter()
                .find(|(program, _)| first.contains_str(program))
                .map(|(_, language)| language)
        };
        language_of(path, has_cpp).or_else(by_first_line)
    }

    pub fn parse(&self) -> Program {
        let has_cpp = self.roots.iter().any(|path| language_of(path, false) == Some(Language::Cpp));
        let language = |path: &str| self.language(path, has_cpp);
        let code = self
            .files
            .iter()
            .filter(|(path, _)| language(path).is_some() || FRAGMENTS.contains(&extension(path)));
        let texts: BTreeMap<&str, Arc<str>> =
            code.map(|(path, bytes)| (*path, decode(bytes).into())).collect();
        let mut staff = StaffCode::default();
        for (path, bytes) in &self.staffs {
            language(path).into_iter().for_each(|language| staff.add(path, language, &decode(bytes)));
        }
        let is_copy =
            |path: &&str| language(path).is_some_and(|language| staff.is_copy(language, &texts[path]));
        let staffs_files: HashSet<&str> = texts.keys().copied().filter(is_copy).collect();
        let mut sources = Sources::default();
        sources.library_macros = &self.library_macros;
        texts.iter().for_each(|(path, text)| sources.add(path, text, staffs_files.contains(path)));

        let (reached, parsed_bytes, program) = Default::default();
        let mut loader = Loader {
            texts: &texts,
            staff,
            staffs_files,
            defines: &self.defines,
            reached,
            parsed_bytes,
            program,
        };
        // A header is read by itself only if nothing includes it, as it may need what comes before it.
        let mut waiting: Vec<&str> = self.roots.iter().rev().copied().collect();
        waiting.sort_by_key(|path| !is_header(path));
        while let Some(path) = waiting.pop() {
            let Some((&path, language)) = texts.get_key_value(path).map(|(path, _)| path).zip(language(path))
            else {
                continue;
            };
            if !loader.reached.insert(path.into()) {
                continue;
            }
            if language.is_c_or_cpp() {
                loader.add_c(&sources, path, language);
            } else {
                waiting.extend(loader.add_other(path, language));
            }
        }
        let is_unused = |path: &&&str| {
            language(path).is_some()
                && !loader.reached.contains(**path)
                && !loader.staffs_files.contains(**path)
        };
        loader.program.unused = texts.keys().filter(is_unused).map(|path| path.to_string()).collect();
        loader.program.units.sort_by(|one, other| one.path.cmp(&other.path));
        loader.program
    }
}

impl<'a> Loader<'a> {
    fn add_c(&mut self, sources: &Sources<'a>, path: &'a str, language: Language) {
        let all = match variants(sources, path, language, self.defines) {
            Ok(all) => all,
            Err(why) => return self.refuse(path, why),
        };
        for Variant { defines, outputs } in all {
            self.program.builds.push((path.into(), defines.clone()));
            for output in outputs {
                self.reached.insert(output.path.clone());
                let is_same = |unit: &Unit| {
                    unit.path == output.path
                        && output.includes.iter().all(|include| unit.includes.contains(include))
                        && (output.text.trim().is_empty() || unit.source.text == output.text)
                };
                if !self.program.units.iter().any(is_same) {
                    self.add_unit(output, language, &defines);
                }
            }
        }
    }

    /// Returns the files that it uses.
    fn add_other(&mut self, path: &'a str, language: Language) -> Vec<&'a str> {
        let texts = self.texts;
        let known = |wanted: &str| texts.get_key_value(wanted).map(|(path, _)| *path);
        let (mut text, mut used) = (texts[path].to_string(), Vec::new());
        if extension(path).starts_with("htm") {
            let found = scripts(&text);
            used.extend(found.sources.iter().filter_map(|source| find_file(source, path, known)));
            text = found.code;
        }
        if language == Language::Racket && is_wxme(&text) {
            self.refuse(path, "it is in DrRacket's own format, and is damaged or very old");
            return used;
        }
        let Some(unit) =
            self.add_unit(Output { path: path.into(), text, ..Output::default() }, language, &[])
        else {
            return used;
        };
        if language == Language::Java {
            // A class of the same package needs no import.
            let names = descendants(unit.source.root()).filter(|node| node.kind().ends_with("identifier"));
            let names: HashSet<&str> = names.map(|node| unit.text_of(node)).collect();
            let mut classes: Vec<&str> =
                texts.keys().copied().filter(|other| extension(other) == "java").collect();
            // Of two files with one name, the one that is further from this file is an old copy.
            let shared =
                |other: &str| other.split('/').zip(path.split('/')).take_while(|(a, b)| a == b).count();
            classes.sort_by_key(|other| (stem(other), usize::MAX - shared(other), other.len()));
            classes.dedup_by_key(|other| stem(other));
            used.extend(classes.into_iter().filter(|other| names.contains(stem(other))));
            return used;
        }
        for import in imports_of(unit) {
            // Each package on the way to a module is run too.
            let ends =
                import.name.match_indices('.').map(|(end, _)| end).filter(|_| language == Language::Python);
            let names = ends.chain([import.name.len()]).map(|end| &import.name[..end]);
            used.extend(names.filter_map(|name| own_module(language, name, path, known)));
        }
        used
    }

    fn add_unit(&mut self, output: Output, language: Language, defines: &[String]) -> Option<&Unit> {
        let Output { path, text, includes, staffs } = output;
        self.parsed_bytes += text.len();
        if self.parsed_bytes > MOST_BYTES {
            self.refuse(&path, format!("the program has more than {} MiB of code", MOST_BYTES >> 20));
            return None;
        }
        let source =
            SourceFile::parse(language, text.as_bytes()).map_err(|why| self.refuse(&path, why)).ok()?;
        if source.climbing_cost() > MOST_CLIMBING {
            self.refuse(&path, "too much of it is nested very deep");
            return None;
        }
        let (written, is_staffs) = (Arc::clone(&self.texts[&*path]), self.staffs_files.contains(&*path));
        let mut unit =
            Unit { path, written, source, defines: defines.to_vec(), includes, is_staffs, exempt: staffs };
        self.staff.exempt_from(&mut unit);
        unit.add_exempt(no_code_in(&unit));
        // What no build compiles may be notes, or half-finished.
        let name = |define: &String| define.split('=').next().map(String::from);
        if defines.iter().all(|define| self.defines.iter().any(|given| name(given) == name(define))) {
            self.program.gaps.extend(gaps(&unit));
        }
        self.program.units.push(unit);
        self.program.units.last()
    }

    fn refuse(&mut self, path: &str, why: impl std::fmt::Display) {
        if !self.staffs_files.contains(path) {
            let sentence = format!("the source rules cannot read {}, because {why}", quoted(path));
            let finding = Finding::new(FindingKind::Unsure, sentence).in_file(path);
            self.program.gaps.push(Gap { path: path.into(), finding, code: None, is_in_function: false });
        }
    }
}

fn is_wxme(text: &str) -> bool {
    text.lines().next().is_some_and(|first| first.starts_with("#reader") && first.contains("WXME"))
}

/// The places that the grammar could not read.
fn gaps(unit: &Unit) -> Vec<Gap> {
    if !unit.source.root().has_error() {
        return Vec::new();
    }
    let source = &unit.source;
    let gap = |node: tree_sitter::Node| {
        let lines = source.line_around(node.start_byte()).start..source.line_around(node.end_byte()).end;
        Gap {
            path: unit.path.clone(),
            finding: unit.finding_on(
                FindingKind::Unsure,
                line_of(node),
                "the source rules cannot parse this code",
            ),
            code: Some(source.text[lines].into()),
            is_in_function: ancestors(node)
                .any(|above| ["compound_statement", "block"].contains(&above.kind())),
        }
    };
    let errors = unit.nodes().filter(|node| node.is_error() || node.is_missing());
    let mut gaps: Vec<Gap> = errors.take(MOST_GAPS_IN_A_FILE).map(gap).collect();
    if gaps.len() == MOST_GAPS_IN_A_FILE {
        gaps[0].code = None;
    }
    gaps
}
