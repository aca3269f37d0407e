//! What a page gets when it asks for an address: its own files, the suite's libraries, and nothing else.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use globset::GlobMatcher;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use unicode_normalization::UnicodeNormalization;

use crate::base::file_set::FileSet;
use crate::base::text::clip;

/// No such name can ever be looked up.
pub const ORIGIN: &str = "http://submission.invalid";
/// A page may name the small server that the student ran beside it.
const OWN_HOSTS: &[&str] = &["submission.invalid", "localhost", "127.0.0.1"];
/// The injected script asks for this, to learn that earlier requests have been answered.
const PING: &str = ".playmark";
/// The suite's copy of a library need not be the one whose hash the page gives. A path on the student's own
/// computer is looked for in the submission.
const HTML_CHANGES: &[(&str, &str)] =
    &[("integrity=", "integrity-unchecked="), ("=\"file:///", "=\"/"), ("=\"C:", "=\""), ("=\"D:", "=\"")];
/// A page may ask for any number of addresses.
const MOST_REMEMBERED: usize = 20;

/// A file that stands for addresses on other sites.
pub struct Library {
    /// It is matched against the [`Library::plain`] form of an address.
    pub addresses: GlobMatcher,
    pub bytes: Vec<u8>,
}

impl Library {
    /// An address without its scheme or query.
    pub fn plain(address: &str) -> &str {
        without_query(address.split_once("//").map_or(address, |(_, rest)| rest))
    }
}

pub struct Site<'a> {
    files: &'a FileSet,
    page: &'a Path,
    libraries: &'a [Library],
    pub misses: BTreeSet<Miss>,
    /// What was given in place of what was asked for, as sentences.
    pub notes: BTreeSet<String>,
    /// The addresses that were not found since this was last emptied.
    pub refused: BTreeSet<String>,
    /// How many requests there have been.
    pub requests: usize,
}

/// Something that a page may be unable to work without.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Miss {
    /// The address of a script on another site.
    Library(String),
    /// A path that is not in the submission.
    File(String),
}

pub struct Response {
    pub content_type: String,
    pub body: Vec<u8>,
}

impl<'a> Site<'a> {
    /// `page` is the one of `files` that is opened first.
    pub fn new(files: &'a FileSet, page: &'a Path, libraries: &'a [Library]) -> Self {
        let (misses, notes, refused) = Default::default();
        Self { files, page, libraries, misses, notes, refused, requests: 0 }
    }

    pub fn first_address(&self) -> String {
        let encoded = |part: &std::ffi::OsStr| {
            utf8_percent_encode(&part.to_string_lossy(), NON_ALPHANUMERIC).to_string().replace("%2E", ".")
        };
        self.page.iter().fold(ORIGIN.into(), |address, part| format!("{address}/{}", encoded(part)))
    }

    /// The address at which one of the submission's own pages is opened, if `address` names one.
    pub fn own_page(&self, address: &str) -> Option<String> {
        let found = self.find(&own_path(address)?)?;
        let rest = address.split_once("://")?.1.split_once('/').map_or("", |(_, rest)| rest);
        is_html(found).then(|| format!("{ORIGIN}/{rest}"))
    }

    /// An address as the student would write it.
    pub fn shown(address: &str) -> String {
        let own = address.strip_prefix(ORIGIN).and_then(|_| own_path(address));
        clip(own.as_deref().unwrap_or(address), 300)
    }

    /// The same for what follows the origin.
    pub fn shown_file(path: &str) -> String {
        Self::shown(&format!("{ORIGIN}/{path}"))
    }

    /// `kind` is DevTools' word for what the page wants it as, such as `Script`.
    pub(super) fn answer(&mut self, address: &str, kind: &str) -> Option<Response> {
        let own = own_path(address);
        if own.as_deref() == Some(PING) {
            return Some(Response { content_type: "text/plain".into(), body: Vec::new() });
        }
        if own.as_deref() == Some("favicon.ico") {
            return None;
        }
        self.requests += 1;
        if let Some(asked) = &own
            && let Some(found) = self.find(asked)
        {
            // From the top of a server, a path may well leave out the folder that the server shows.
            if !found.ends_with(asked) && !is_html(found) {
                let note =
                    format!("the page asked for {}, and was given {}", clip(asked, 100), shown_path(found));
                remember(&mut self.notes, note);
            }
            return Some(response(found, &self.files.get(found)?.bytes));
        }
        let plain = Library::plain(address);
        if let Some(library) = self.libraries.iter().find(|library| library.addresses.is_match(plain)) {
            return Some(response(
                Path::new(if kind == "Script" { "library.js" } else { plain }),
                &library.bytes,
            ));
        }
        let shown = Self::shown(address);
        remember(&mut self.refused, shown.clone());
        match (own, kind) {
            (Some(_), _) => remember(&mut self.misses, Miss::File(shown)),
            (None, "Script") => remember(&mut self.misses, Miss::Library(shown)),
            (None, "Image") => {
                let note =
                    format!("a plain colour was used for the picture {shown}, which is on another site");
                remember(&mut self.notes, note);
                return Some(stand_in_picture(address));
            }
            (None, _) => {}
        }
        None
    }

    /// The file with this path, or else the only one that it can mean: Windows and macOS ignore capitals, and
    /// a server may show any folder under any name.
    fn find(&self, asked: &str) -> Option<&'a Path> {
        let is_folder = asked.is_empty() || asked.ends_with('/');
        let asked = if is_folder { format!("{asked}index.html") } else { asked.into() };
        let places = || self.page.ancestors().skip(1).map(|folder| folder.join(&asked));
        let file = |path: PathBuf| Some(&**self.files.by_path.get_key_value(&path)?.0);
        if let Some(found) = file(asked.clone().into()).or_else(|| places().find_map(file)) {
            return Some(found);
        }
        let wanted = folded(Path::new(&asked));
        let likeness = |path: &Path| {
            let own = folded(path);
            let shared = own.iter().rev().zip(wanted.iter().rev()).take_while(|(one, other)| one == other);
            (shared.count(), own.len() == wanted.len())
        };
        let ranked: Vec<_> =
            self.files.by_path.iter().map(|(path, data)| (likeness(path), path, data)).collect();
        let best = ranked.iter().map(|(rank, ..)| *rank).max().filter(|(shared, _)| *shared > 0)?;
        let mut tied = ranked.iter().filter(|(rank, ..)| *rank == best);
        let (_, path, data) = tied.next()?;
        tied.all(|(.., other)| other.bytes == data.bytes).then_some(path)
    }
}

/// Keeps the least of them, which does not depend on the order in which they came.
fn remember<T: Ord>(set: &mut BTreeSet<T>, item: T) {
    set.insert(item);
    if set.len() > MOST_REMEMBERED {
        set.pop_last();
    }
}

fn without_query(address: &str) -> &str {
    address.split(['?', '#']).next().unwrap_or(address)
}

/// The path in an address on the page's own site.
fn own_path(address: &str) -> Option<String> {
    let rest = without_query(address).split_once("://")?.1;
    let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
    let path = percent_decode_str(path).decode_utf8_lossy().replace('\\', "/");
    OWN_HOSTS.contains(&authority.split(':').next()?).then(|| path.trim_start_matches('/').nfc().collect())
}

fn folded(path: &Path) -> Vec<String> {
    path.iter().map(|part| part.to_string_lossy().to_lowercase()).collect()
}

fn shown_path(path: &Path) -> String {
    clip(path.as_os_str().as_encoded_bytes(), 100)
}

fn is_html(path: &Path) -> bool {
    content_type(path) == "text/html"
}

/// A browser works out the others from their content.
fn content_type(path: &Path) -> &'static str {
    match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "html" | "htm" => "text/html",
        "js" | "mjs" | "cjs" => "text/javascript",
        "css" => "text/css",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        _ => "text/plain",
    }
}

fn response(path: &Path, bytes: &[u8]) -> Response {
    let charset = if path.extension().is_some_and(|end| end != "wasm") && bytes.is_utf8() {
        "; charset=utf-8"
    } else {
        ""
    };
    let changes = if is_html(path) { HTML_CHANGES } else { &[] };
    let body = changes.iter().fold(bytes.to_vec(), |body, (old, new)| body.replace(old, new));
    Response { content_type: format!("{}{charset}", content_type(path)), body }
}

/// A page may not start until its textures have come. Each address gets a colour of its own.
fn stand_in_picture(address: &str) -> Response {
    let hash = blake3::hash(address.as_bytes());
    let [red, green, blue] = [0, 1, 2].map(|index| 64 + hash.as_bytes()[index] / 4 * 3);
    let fill = format!(r#"<rect width="64" height="64" fill="rgb({red},{green},{blue})"/>"#);
    let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">{fill}</svg>"#);
    response(Path::new("picture.svg"), svg.as_bytes())
}
