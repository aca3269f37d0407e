//! The frame of the page, which its script fills.

use std::sync::LazyLock;

use maud::{Markup, html};

use crate::base::file_set::Digest;
use crate::records::marking::Session;
use crate::report::html::document::Assets;
use crate::report::html::name;

pub static ASSETS: LazyLock<Assets> = LazyLock::new(|| {
    let scripts = [
        include_str!("script/shared.js"),
        include_str!("script/outbox.js"),
        include_str!("script/class-list.js"),
        include_str!("script/editors.js"),
        include_str!("script/view.js"),
        include_str!("script/deductions.js"),
        include_str!("script/commands.js"),
        include_str!("script/start.js"),
    ];
    Assets::served(&[include_str!("style/frame.css"), include_str!("style/rubric.css")], &scripts)
});

const KEYS: [(&str, &[(&str, &str)]); 4] = [
    (
        "Students",
        &[
            ("d", "Done, and go to the next unmarked"),
            ("n", "Next unmarked"),
            ("← →", "Previous or next in the list"),
            ("/", "Search the list"),
            ("h", "Hide or show names"),
        ],
    ),
    (
        "Reading",
        &[
            ("j k", "Choose a line (also ↓ ↑)"),
            ("J K", "Ten lines at a time"),
            ("g G", "First or last line"),
            (". ,", "Next or previous note"),
            ("] [", "Next or previous file"),
            ("r", "Automatic results, and back"),
            ("Esc", "Choose no line"),
        ],
    ),
    (
        "Marking",
        &[
            ("1 9", "Apply or remove a deduction"),
            ("a", "Find a deduction, or make one"),
            ("c", "Comment on the line (also Enter)"),
            ("C", "Comment on the whole submission"),
            ("e x", "Edit or delete the line's note"),
            ("m", "Type a mark"),
            ("t", "Adjust or settle the total"),
            ("u U", "Undo, or redo"),
        ],
    ),
    (
        "The class",
        &[
            ("o", "Compare markers, and divide the class"),
            ("P", "Publish the reports and gradebook"),
            ("Tab", "Reach any other button"),
            ("?", "Show these keys"),
        ],
    ),
];

/// The same for one marker and one run, however often the server is started.
pub fn identity(session: &Session) -> Digest {
    let (folder, mut digest) = (session.folder.canonicalize().unwrap_or_default(), Digest::default());
    digest.add(folder.as_os_str().as_encoded_bytes()).add(session.marker.key());
    digest
}

pub fn shell(session: &Session) -> Markup {
    let suite = &session.suite().name;
    html! {
        (ASSETS.opening(&format!("Marking {suite}")))
        noscript { p.banner { "This page needs scripts to be switched on." } }
        #app data-store=(&identity(session).hex()[..16]) {
            header #bar {
                p.brand { b { (name(suite)) } span { "marking as " (session.marker) } }
                p #progress { progress {} span {} }
                p #saving role="status" {}
                button #undo.small type="button" data-command="undo" { "Undo" }
                button #names.small type="button" data-command="names" { "Hide names" }
                button.small type="button" data-command="overview" { "Markers" }
                button #publish.small type="button" data-command="publish" { "Publish" }
                button.small type="button" data-command="help" { "Keys " kbd { "?" } }
            }
            #trouble role="alert" { p #problem.alert hidden {} #unsaved.alert hidden {} }
            nav #class aria-label="Students" {
                input #search type="search" placeholder="Search" aria-label="Search the students" autocomplete="off";
                select #filter aria-label="Which students" {
                    option value="mine" { "My students" } option value="unmarked" { "Mine, unmarked" }
                    option value="flagged" { "Needs a decision" } option value="all" { "Everyone" }
                }
                #rows {}
            }
            main {
                header {
                    #heading {}
                    button.small type="button" data-command="comment" title="Comment on the chosen line, or on the whole submission" { "Comment " kbd { "c" } }
                    button.small type="button" data-command="previous" aria-label="Previous student" title="Previous student" { "←" }
                    button.small type="button" data-command="next" aria-label="Next student" title="Next student" { "→" }
                }
                nav #tabs aria-label="Files" {}
                #reading tabindex="-1" { #general { #general-notes {} .drafts {} } #code {} }
            }
            aside aria-label="Rubric" { #sections {} #total {} }
        }
        p #toast role="status" hidden {}
        (editor())
        (dialogs())
        (ASSETS.closing())
    }
}

fn editor() -> Markup {
    html! {
        template #editor {
            form.editor {
                textarea name="text" rows="2" aria-label="Comment" placeholder="Write a comment for the student" {}
                .row {
                    label { input type="checkbox" name="private"; " For markers only" }
                    span.quiet { kbd { "Enter" } " saves, " kbd { "Shift" } kbd { "Enter" } " starts a line" }
                    button.small type="button" name="discard" { "Discard" }
                    button.small.primary { "Save" }
                }
            }
        }
    }
}

fn dialogs() -> Markup {
    let top = |title: &str| html! { header { h2 { (title) } button.small type="button" data-command="close" { "Close " kbd { "Esc" } } } };
    html! {
        dialog #palette aria-label="Deductions" {
            input #palette-search placeholder="Find a deduction, or name a new one" aria-label="Deduction" autocomplete="off";
            #palette-list {}
        }
        dialog #item-dialog {
            (top("Deduction"))
            form #item-form.stacked {
                label { "What is wrong" input name="title" required maxlength="200" autocomplete="off"; }
                .row {
                    label { "Points off" input name="points" required inputmode="decimal" autocomplete="off"; }
                    label.wide { "From" select name="line" {} }
                }
                label { "Advice that the student reads with it (optional)" textarea name="description" rows="3" {} }
                p #item-users.quiet {}
                .row { button.primary { "Save" } button #item-delete type="button" data-command="delete-item" { "Delete" } }
            }
        }
        dialog #overview { (top("Markers")) #overview-body {} }
        dialog #help {
            (top("Keys"))
            .keys { @for (heading, keys) in KEYS {
                section { h3 { (heading) } dl { @for (keys, what) in keys {
                    dt { @for (index, key) in keys.split(' ').enumerate() { @if index > 0 && key == "9" { "…" } kbd { (key) } } }
                    dd { (what) }
                } } }
            } }
            p.quiet { "A deduction goes on the chosen line, or on the whole submission if none is chosen. It is taken off once, however many lines it is on." }
        }
    }
}
