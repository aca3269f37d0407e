//! The command line: commands, their flags, the console and exit codes. It holds no rules of any kind.

mod args;
mod commands;
mod console;
mod exit;

use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, Parser, Subcommand};
pub use console::{Console, own_name};
pub use exit::{Error, Exit};

const EXIT_CODES: &str = "\
Exit codes:
  0    success: `check` passed or met its gate; `grade` or `report` marked everyone and met any gate
  1    the gate failed, a submission needs a person, `hunt` found a bug, `audit` found a missed
       mistake, or `bless` found a failing reference or (with --check) a stale file
  2    bad usage, or a bad suite, such as one with no case to run or a case with no expected.txt
  3    the harness or the machine failed; marks are withheld
  130  interrupted; finished results are kept

After 3 or 130, what was finished is in <OUT>/incomplete/, earlier reports are untouched, and the
next `grade` resumes. Progress goes to standard error: a bar on a terminal, and plain lines
elsewhere, with --verbose, or when CI is set.";

/// Run recorded input through a reference and a student's program, and show the first difference.
#[derive(Parser)]
#[command(name = "playmark", version, after_help = EXIT_CODES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour. `auto` means on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// Say on standard error why things happen: the sandbox chosen, a retry, a cache miss, an adapted file
    #[arg(short, long, global = true)]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    Check(commands::check::Check),
    Grade(commands::grade::Grade),
    Mark(commands::mark::Mark),
    Report(commands::report::Report),
    Similar(commands::similar::Similar),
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
    if cli.verbose {
        console::start_logging();
    }
    // Without it, such a write is still never half done.
    let _ = crate::exec::survive_file_size_limit();
    let mut console = Console::new(cli.color);
    let result = match cli.command {
        Command::Check(command) => command.run(console.guarded()),
        Command::Grade(command) => command.run(console.guarded()),
        Command::Mark(command) => command.run(&mut console),
        Command::Report(command) => command.run(console.guarded()),
        Command::Similar(command) => command.run(console.guarded()),
        Command::Bless(command) => command.run(&mut console),
        Command::Replay(command) => command.run(&mut console),
        Command::Hunt(command) => command.run(&mut console),
        Command::Audit(command) => command.run(&mut console),
        Command::Init(command) => command.run(&mut console),
        Command::Import(command) => command.run(&mut console),
        Command::Schema(command) => Ok(command.run(&mut console)),
        Command::Completions(command) => Ok(command.run(Cli::command(), &mut console)),
        Command::Pack(command) => command.run(&mut console),
        Command::Autograde(command) => command.run(&mut console),
        Command::Doctor(command) => command.run(&mut console),
        Command::Play(command) => command.run(&mut console),
    };
    console.conclude(result).into()
}
