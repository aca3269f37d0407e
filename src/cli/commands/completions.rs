//! `playmark completions`

use clap::{Args, Command};
use clap_complete::Shell;

use crate::cli::{Console, Exit};

/// Print the script that completes playmark's commands and flags in a shell
#[derive(Args)]
#[command(after_help = "Examples:
  playmark completions bash > ~/.local/share/bash-completion/completions/playmark
  playmark completions fish > ~/.config/fish/completions/playmark.fish")]
pub struct Completions {
    /// The shell that the script is for
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut playmark: Command, console: &mut Console) -> Exit {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut playmark, "playmark", &mut script);
        console.print(&script);
        Exit::Success
    }
}
