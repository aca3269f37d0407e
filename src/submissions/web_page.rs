//! Finding the page of a submission that is a web site.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;

use bstr::ByteSlice;

use super::names::{clip_path, has_extension, is_dotted, is_in_node_modules, list_paths};
use crate::base::file_set::FileSet;

/// What lies in these is seldom the student's latest work.
const SIDE_FOLDERS: &str = "lib libs library libraries vendor bower_components third_party thirdparty external \
    example examples sample samples demo demos doc docs jsdoc test tests spec coverage old backup";
const BUNDLERS: &[&str] = &["\"vite\"", "\"webpack\"", "\"parcel\""];

#[derive(Debug, thiserror::Error)]
pub enum NoPage {
    #[error("the submission has no web page")]
    None,
    #[error("several pages may be the game ({0}); keep one")]
    Several(String),
}

pub struct FoundPage<'a> {
    pub path: &'a Path,
    /// Says which it is, unless that is plain.
    pub note: Option<String>,
}

pub fn is_page(path: &Path) -> bool {
    has_extension(path, &["html", "htm"]) && !is_dotted(path) && !is_in_node_modules(path)
}

/// The page that is most like a game, if one stands out. `subject` is a word that its name may hold.
pub fn find_page<'a>(files: &'a FileSet, subject: &str) -> Result<FoundPage<'a>, NoPage> {
    let is_bundled = files.by_path.iter().any(|(path, data)| {
        path.ends_with("package.json")
            && !is_in_node_modules(path)
            && BUNDLERS.iter().any(|name| data.bytes.contains_str(name))
    });
    // From the weightiest sign to the least.
    let rank = |path: &Path, html: &[u8]| {
        let name = path.to_string_lossy().to_lowercase();
        let lies_in = |folders: &str| {
            name.rsplit('/').skip(1).any(|own| folders.split_whitespace().any(|one| one == own))
        };
        let (has_script, code) =
            (html.to_ascii_lowercase().contains_str("<script"), with_scripts(files, html));
        let has_any =
            |words: &[&str]| code.iter().any(|text| words.iter().any(|word| text.contains_str(word)));
        (
            has_script && !lies_in(SIDE_FOLDERS),
            is_bundled && lies_in("dist build"),
            has_any(&["<canvas", "getContext"]) && has_any(&["keydown", "keyup", "keypress"]),
            has_script,
            path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("index")),
            Reverse(path.iter().count()),
            name.contains(subject),
        )
    };
    let pages = files.by_path.iter().filter(|(path, _)| is_page(path));
    let ranked: Vec<_> = pages.map(|(path, data)| (rank(path, &data.bytes), &**path, &data.bytes)).collect();
    let best = ranked.iter().map(|(rank, ..)| rank).max().ok_or(NoPage::None)?;
    let tied: Vec<_> = ranked.iter().filter(|(rank, ..)| rank == best).collect();
    let (_, path, html) = tied[0];
    // Equal pages in two folders may load different scripts.
    if tied.iter().any(|(_, other, own)| own != html || other.parent() != path.parent()) {
        return Err(NoPage::Several(list_paths(tied.iter().map(|(_, path, _)| path))));
    }
    let is_plain = ranked.len() == 1 || *path == Path::new("index.html");
    let note = (!is_plain).then(|| format!("the page that was marked is {}", clip_path(path)));
    Ok(FoundPage { path, note })
}

/// A page's text, and that of the scripts that it names, and that they name.
fn with_scripts<'a>(files: &'a FileSet, html: &'a [u8]) -> Vec<&'a [u8]> {
    const MOST: usize = 100;
    let scripts = files.by_path.iter().filter(|(path, _)| has_extension(path, &["js", "mjs"]));
    let mut unnamed: Vec<_> =
        scripts.filter_map(|(path, data)| Some((path.file_name()?, &*data.bytes))).collect();
    let (mut found, mut read) = (vec![html], 0);
    while let Some(text) = found.get(read).filter(|_| read < MOST) {
        let text = text.to_ascii_lowercase();
        let named = unnamed
            .extract_if(.., |(name, _)| text.contains_str(name.to_ascii_lowercase().as_encoded_bytes()));
        found.extend(named.map(|(_, code)| code));
        read += 1;
    }
    found
}

/// Those of the `installed` packages that a page may load from `node_modules`.
pub fn packages_of_pages(files: &FileSet, installed: &BTreeSet<String>) -> BTreeSet<String> {
    let is_used = |package: &&String| {
        let (in_page, in_script) = (format!("{package}/"), format!("node_modules/{package}"));
        files.by_path.iter().any(|(path, data)| {
            (is_page(path) && data.bytes.contains_str(&in_page))
                || (has_extension(path, &["js", "mjs", "css"]) && data.bytes.contains_str(&in_script))
        })
    };
    installed.iter().filter(is_used).cloned().collect()
}
