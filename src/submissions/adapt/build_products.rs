//! Leaving out what compilers and other tools made on the student's own computer.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::WorkingCopy;
use crate::base::file_set::FileData;
use crate::submissions::Unmarkable;
use crate::submissions::names::{has_extension, is_in_node_modules, is_makefile, parent};

const BUILD_PRODUCTS: &[&str] = &["o", "obj", "gch", "pch", "class", "pyc", "exe", "pdb", "ilk", "hi", "zo"];
/// What a virtual environment holds beside its packages.
const IN_ENVIRONMENT: &[&str] =
    &["pyvenv.cfg", "bin", "Scripts", "Include", "lib64", "share", "include/site"];

pub fn is_build_product(path: &Path, data: &FileData) -> bool {
    let is_windows_program = data.bytes.starts_with(b"MZ") && data.bytes.contains_str(b"PE\0\0");
    // These name the headers and folders of the computer that they were made on.
    let lists_headers =
        has_extension(path, &["d"]) && data.bytes.lines().take(1).any(|line| line.contains_str(".o:"));
    has_extension(path, BUILD_PRODUCTS)
        || data.is_compiled()
        || is_windows_program
        || lists_headers
        || path.ends_with("CMakeCache.txt")
}

impl WorkingCopy<'_> {
    /// Every file has one date here, so a tool would take an old product for a fresh one.
    pub(super) fn drop_build_products(&mut self) {
        let makefiles: Vec<&PathBuf> = self.paths().filter(|path| is_makefile(path)).take(20).collect();
        let has_rule = |path: &Path| {
            let rule = [path.as_os_str().as_encoded_bytes(), b":"].concat();
            makefiles.iter().any(|makefile| self.bytes(makefile).lines().any(|line| line.starts_with(&rule)))
        };
        let is_product = |path: &Path, data: &FileData| {
            // Racket loads these by itself.
            let is_rackets =
                parent(path).iter().any(|folder| folder == "compiled") && has_extension(path, &["zo", "dep"]);
            let is_built = || {
                is_build_product(path, data)
                    || (data.bytes.contains(&0)
                        && path.file_name().is_some_and(|name| has_rule(name.as_ref())))
            };
            is_rackets || (!self.suite.builds.is_empty() && is_built())
        };
        let files = self.collector.files.by_path.iter().filter(|(path, _)| !is_in_node_modules(path));
        let products =
            files.filter(|(path, data)| is_product(path, data) && !self.expected.may_require(path));
        self.leave_out(products.map(|(path, _)| path.clone()).collect(), "an earlier build made them");
    }

    /// One may have any name, and may even be the folder that holds the work.
    pub(super) fn drop_virtual_environments(&mut self) {
        let homes = self.paths().filter(|path| path.ends_with("pyvenv.cfg")).map(|path| parent(path));
        let parts: Vec<PathBuf> =
            homes.take(20).flat_map(|home| IN_ENVIRONMENT.iter().map(|part| home.join(part))).collect();
        let is_inside = |path: &Path| parts.iter().any(|part| path.starts_with(part));
        let collector = &mut self.collector;
        let folders = parts.iter().filter(|part| collector.files.folders.contains(*part));
        collector.leftovers.found.extend(folders.cloned());
        let is_unwanted = |path: &Path| is_inside(path) && !self.expected.may_require(path);
        collector.remove_files("it is in a virtual environment", is_unwanted);
        collector.links.retain(|(path, _)| !is_inside(path));
        collector.left_out.retain(|path| !is_inside(path));
    }

    pub(super) fn refuse_links(&self) -> Result<(), Unmarkable> {
        let link = self.collector.links.iter().find(|(path, _)| !is_in_node_modules(path));
        link.map_or(Ok(()), |(_, refusal)| Err(refusal.clone()))
    }
}
