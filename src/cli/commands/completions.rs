//! `playmark completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::cli::Cli;
use crate::cli::console::Console;
use crate::cli::exit::Exit;

/// Print the script that completes playmark's commands and flags in a shell
#[derive(Args)]
#[command(after_help = "Examples:
  playmark completions bash > ~/.local/share/bash-completion/completions/playmark
  playmark completions fish > ~/.config/fish/completions/playmark.fish")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, console: &mut Console) -> Exit {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "playmark", &mut script);
        console.print(&script);
        Exit::Success
    }
}
