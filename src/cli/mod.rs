//! The command line: one file for each command. It holds no rules of any kind.

mod args;
mod commands;
mod console;
mod exit;
mod github_actions;
mod marking;
mod out_folder;
mod recalling;
mod repairing;

use std::process::ExitCode;

use clap::{ColorChoice, Parser, Subcommand};
use console::Console;

const EXIT_CODES: &str = "\
Exit codes:
  0    success
  1    the gate failed, or a submission needs a person
  2    bad usage, or a bad suite
  3    the harness or the machine failed; marks are withheld
  130  interrupted; finished results are kept";

/// Replay recorded input through a reference and a student's program, and say where they part.
#[derive(Parser)]
#[command(name = "playmark", version, after_help = EXIT_CODES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour. `auto` means on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    Check(commands::check::Check),
    Grade(commands::grade::Grade),
    Report(commands::report::Report),
    Bless(commands::bless::Bless),
    Replay(commands::replay::Replay),
    Play(commands::play::Play),
    Hunt(commands::hunt::Hunt),
    Audit(commands::audit::Audit),
    Init(commands::init::Init),
    Import(commands::import::Import),
    Pack(commands::pack::Pack),
    #[command(hide = true)]
    Autograde(commands::autograde::Autograde),
    Doctor(commands::doctor::Doctor),
    Schema(commands::schema::Schema),
    Completions(commands::completions::Completions),
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    // Without it, such a write is still never half done.
    let _ = crate::exec::survive_file_size_limit();
    let mut console = Console::new(cli.color);
    let result = match cli.command {
        Command::Check(command) => command.run(console.guarded()),
        Command::Grade(command) => command.run(console.guarded()),
        Command::Report(command) => command.run(console.guarded()),
        Command::Bless(command) => command.run(&mut console),
        Command::Replay(command) => command.run(),
        Command::Hunt(command) => command.run(&mut console),
        Command::Audit(command) => command.run(&mut console),
        Command::Init(command) => command.run(&mut console),
        Command::Import(command) => command.run(&mut console),
        Command::Schema(command) => Ok(command.run(&mut console)),
        Command::Completions(command) => Ok(command.run(&mut console)),
        Command::Pack(command) => command.run(&mut console),
        Command::Autograde(command) => command.run(&mut console),
        Command::Doctor(command) => command.run(&mut console),
        Command::Play(command) => command.run(&mut console),
    };
    console.conclude(result).into()
}
