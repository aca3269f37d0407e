//! What every page has: its head, its own style and script, and a policy that allows nothing else.

use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sha2::{Digest, Sha256};

use super::prose;
use crate::base::text::escape_control;
use crate::games;
use crate::records::run::feedback_folder::SIGNATURE;

pub struct Assets {
    style: String,
    script: String,
    policy: String,
}

const STYLES: [&str; 4] = [
    include_str!("style/base.css"),
    include_str!("style/sheet.css"),
    include_str!("style/boards.css"),
    include_str!("style/code.css"),
];
/// They are joined into one module, so each can use what those before it declare.
const SCRIPTS: [&str; 4] = [
    include_str!("script/frames.js"),
    include_str!("script/tiles.js"),
    include_str!("script/boards.js"),
    include_str!("script/player.js"),
];

pub static FEEDBACK: LazyLock<Assets> =
    LazyLock::new(|| Assets::with(&[], &[include_str!("script/feedback.js")]));
pub static INDEX: LazyLock<Assets> = LazyLock::new(|| {
    let scripts = [include_str!("script/table.js"), include_str!("script/views.js")];
    Assets::with(&[include_str!("style/class.css")], &scripts)
});

/// Its page has no script.
pub static SIMILARITY: LazyLock<Assets> = LazyLock::new(|| {
    Assets::with(&[include_str!("style/class.css"), include_str!("style/similarity.css")], &[])
});

impl Assets {
    fn with(styles: &[&str], scripts: &[&str]) -> Self {
        // A browser drops carriage returns before it checks a hash, and a checkout may add them.
        let [style, script] = [[&STYLES[..], styles], [&SCRIPTS[..], scripts]]
            .map(|files| files.concat().join("\n").replace('\r', ""));
        let script = script.replace("/* skins */", &skins());
        let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text));
        let policy = format!(
            "default-src 'none'; img-src 'self' data:; style-src 'sha256-{}'; script-src 'sha256-{}'; base-uri 'none'; form-action 'none'",
            hash(&style),
            hash(&script)
        );
        Self { style, script, policy }
    }

    /// For a page that may also talk to the server that it came from.
    pub fn served(styles: &[&str], scripts: &[&str]) -> Self {
        let mut assets = Self::with(styles, scripts);
        assets.policy += "; connect-src 'self'";
        assets
    }

    pub fn policy(&self) -> &str {
        &self.policy
    }

    /// All that comes before a page's content.
    pub fn opening(&self, title: &str) -> Markup {
        html! {
            (DOCTYPE) (PreEscaped("\n<html lang=\"en\">"))
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(self.policy);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (escape_control(title)) }
                style { (PreEscaped(&self.style)) }
            }
            (PreEscaped("\n<body>"))
        }
    }

    pub fn closing(&self) -> Markup {
        html! {
            footer { (SIGNATURE) }
            script type="module" { (PreEscaped(&self.script)) }
            (PreEscaped("</body></html>\n"))
        }
    }
}

/// The entries of `SKINS` in `tiles.js`. Results hold only a game's name, so old ones get its colours too.
fn skins() -> String {
    let entries = games::ALL.iter().filter_map(|game| Some(format!("[{:?}, {}],", game.name, game.skin?)));
    entries.collect::<String>().replace('\r', "")
}

pub fn banners(warnings: &[String]) -> Markup {
    html! { @for warning in warnings { p.banner role="note" { (prose(warning)) } } }
}
