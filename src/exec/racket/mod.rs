//! The Racket driver's own files, and how to compile and start them. `main.rkt` has the protocol.

use crate::base::file_set::FileSet;

/// Inside the program's folder. No file of a submission that lies in a hidden folder is loaded.
const FOLDER: &str = ".playmark";

const MODULES: &[(&str, &str)] = &[
    ("attempts.rkt", include_str!("attempts.rkt")),
    ("blame.rkt", include_str!("blame.rkt")),
    ("choose.rkt", include_str!("choose.rkt")),
    ("collector.rkt", include_str!("collector.rkt")),
    ("coverage.rkt", include_str!("coverage.rkt")),
    ("dots.rkt", include_str!("dots.rkt")),
    ("examine.rkt", include_str!("examine.rkt")),
    ("gui-base.rkt", include_str!("gui-base.rkt")),
    ("gui.rkt", include_str!("gui.rkt")),
    ("hooks.rkt", include_str!("hooks.rkt")),
    ("image.rkt", include_str!("image.rkt")),
    ("instrument.rkt", include_str!("instrument.rkt")),
    ("kernel.rkt", include_str!("kernel.rkt")),
    ("libraries.rkt", include_str!("libraries.rkt")),
    ("limits.rkt", include_str!("limits.rkt")),
    ("load.rkt", include_str!("load.rkt")),
    ("main.rkt", include_str!("main.rkt")),
    ("outcomes.rkt", include_str!("outcomes.rkt")),
    ("own-tests.rkt", include_str!("own-tests.rkt")),
    ("picture.rkt", include_str!("picture.rkt")),
    ("picturing-programs.rkt", include_str!("picturing-programs.rkt")),
    ("prepare.rkt", include_str!("prepare.rkt")),
    ("probes.rkt", include_str!("probes.rkt")),
    ("records.rkt", include_str!("records.rkt")),
    ("reuse.rkt", include_str!("reuse.rkt")),
    ("runaway.rkt", include_str!("runaway.rkt")),
    ("source.rkt", include_str!("source.rkt")),
    ("student.rkt", include_str!("student.rkt")),
    ("test-forms.rkt", include_str!("test-forms.rkt")),
    ("universe.rkt", include_str!("universe.rkt")),
    ("variables.rkt", include_str!("variables.rkt")),
];

/// In place of a game's module, for a suite that has source rules and no referee.
pub const NO_GAME: &str = "#lang racket/base (provide answer) (define answer void)";

/// The driver, with a game's modules beside it.
pub fn sources(game: &str, others: &[(&str, &str)]) -> FileSet {
    let mut files = FileSet::default();
    for (name, text) in MODULES.iter().chain([&("game.rkt", game)]).chain(others) {
        files.add(format!("{FOLDER}/{name}"), *text, false);
    }
    files
}

/// A shell line that compiles [`sources`]. It removes them, because Racket passes
/// over compiled code that is older than its source, and files are laid out in any order.
pub fn build_line() -> String {
    format!("cd {FOLDER} && racket -l- raco make *.rkt && rm *.rkt")
}

pub fn command() -> Vec<String> {
    vec!["racket".into(), "-u".into(), format!("{FOLDER}/main.rkt")]
}
