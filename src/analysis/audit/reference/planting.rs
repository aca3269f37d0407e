//! Choosing the mutants of a reference's source files.

use std::path::{Path, PathBuf};

use crate::base::file_set::{Digest, FileSet};
use crate::source::mutation::{Mutant, mutants};
use crate::source::{Language, SourceFile};

pub struct Planted {
    /// An index into [`ReferenceCode::files`].
    pub file: usize,
    pub mutant: Mutant,
}

#[derive(Default)]
pub struct ReferenceCode {
    pub files: Vec<(PathBuf, SourceFile)>,
    /// In order of file and line.
    pub planted: Vec<Planted>,
    /// How many mutants there were before a sample was taken.
    pub possible: usize,
    /// Files that were left alone, wholly or in part, each with the reason.
    pub unread: Vec<(PathBuf, String)>,
}

impl ReferenceCode {
    /// Files that staff supply are left alone, as no student writes them.
    pub fn of(reference: &FileSet, supplied: &FileSet) -> Self {
        let language = |path: &Path, has_cpp| {
            Language::of_extension(path.extension()?.to_str()?, has_cpp)
                .filter(|language| language.can_be_mutated())
        };
        let has_cpp = reference.by_path.keys().any(|path| language(path, false) == Some(Language::Cpp));
        let mut code = Self::default();
        for (path, data) in reference.by_path.iter().filter(|(path, _)| supplied.get(path).is_none()) {
            match language(path, has_cpp).map(|language| SourceFile::parse(language, &data.bytes)) {
                Some(Ok(source)) => {
                    if let Some(line) = source.first_error_line() {
                        let why = format!(
                            "the code at line {line} could not be parsed, so no mistakes are planted in it"
                        );
                        code.unread.push((path.clone(), why));
                    }
                    let file = code.files.len();
                    code.planted.extend(mutants(&source).into_iter().map(|mutant| Planted { file, mutant }));
                    code.files.push((path.clone(), source));
                }
                Some(Err(why)) => {
                    code.unread.push((path.clone(), format!("no mistakes are planted in it, as {why}")))
                }
                None => {}
            }
        }
        code.possible = code.planted.len();
        code
    }

    /// Keeps at most `most` of the mutants that `counts` holds for, spread over the program. The seed chooses which.
    pub fn sample(&mut self, most: usize, seed: u64, counts: impl Fn(usize) -> bool) {
        let mut order: Vec<usize> = (0..self.planted.len()).filter(|&index| counts(index)).collect();
        order.sort_by_cached_key(|index| Digest::default().add(format!("{seed} sample {index}")).number());
        let mut is_kept = vec![true; self.planted.len()];
        order.iter().skip(most).for_each(|&index| is_kept[index] = false);
        let mut is_kept = is_kept.into_iter();
        self.planted.retain(|_| is_kept.next().unwrap_or(true));
    }
}
