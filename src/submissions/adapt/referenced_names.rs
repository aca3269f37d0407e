//! The names by which a submission's own code refers to files.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use crate::base::file_set::FileSet;
use crate::base::text::{decode, without_bom};
use crate::submissions::names::{has_extension, is_code, is_in_node_modules, is_makefile};

/// More code than this is no student's own.
const MAX_SCANNED_BYTES: usize = 4 << 20;

pub struct ReferencedNames(HashSet<Vec<u8>>);

impl ReferencedNames {
    pub fn in_code_of(files: &FileSet) -> Self {
        let (mut words, mut room) = (HashSet::new(), MAX_SCANNED_BYTES);
        let ends_word =
            |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric() && !b"._-+".contains(byte);
        let is_own_code = |path: &Path| (is_code(path) || is_makefile(path)) && !is_in_node_modules(path);
        for (path, data) in files.by_path.iter().filter(|(path, _)| is_own_code(path)) {
            let bytes = &data.bytes[..data.bytes.len().min(room)];
            room -= bytes.len();
            let text = without_bom(bytes);
            // A comment at the top of a file often gives its own name.
            let own = path.file_name().unwrap_or_default().as_encoded_bytes();
            let names = text
                .split(ends_word)
                .filter(|word| *word != own && word.iter().any(|byte| b".-".contains(byte)));
            words.extend(names.map(<[u8]>::to_vec));
        }
        Self(words)
    }

    pub fn contains_in_any_case(&self, file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default().as_encoded_bytes();
        self.0.iter().any(|word| word.eq_ignore_ascii_case(name))
    }

    /// Whether the code names this file, or the object that is made of it.
    pub fn contains(&self, file: &Path) -> bool {
        let has = |path: &Path| path.file_name().is_some_and(|name| self.0.contains(name.as_encoded_bytes()));
        has(file)
            || (file.extension().is_some_and(|end| end.as_encoded_bytes().starts_with(b"c"))
                && has(&file.with_extension("o")))
    }
}

/// The modules and packages that Python, JavaScript and Rust code asks for, by the first part of each name.
pub fn imports(files: &FileSet) -> BTreeSet<String> {
    let is_module =
        |path: &Path| has_extension(path, &["py", "js", "mjs", "cjs", "rs"]) && !is_in_node_modules(path);
    let mut names = BTreeSet::new();
    for (_, data) in files.by_path.iter().filter(|(path, _)| is_module(path)) {
        let text = decode(&data.bytes[..data.bytes.len().min(MAX_SCANNED_BYTES)]);
        for statement in text.split(['\n', ';']) {
            let words = statement.split(|letter: char| letter.is_whitespace() || "(),'\"".contains(letter));
            let words = words.filter(|word| !word.is_empty());
            let named = words.skip_while(|word| !["import", "from", "require", "mod"].contains(word)).skip(1);
            // In `from a import b`, only `a` is a module.
            let modules = named.take_while(|word| *word != "import");
            names.extend(modules.filter_map(|word| word.split(['.', '/']).next()).map(String::from));
        }
    }
    names
}
