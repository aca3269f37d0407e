//! `playmark grade`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::base::input_error::display_path;
use crate::base::notices::Notices;
use crate::cli::args::{CacheArgs, GateArgs, RecordArgs, RunArgs, SelectionArgs, mark_with_progress};
use crate::cli::{Console, Error, Exit};
use crate::records::run::{ClassRun, ShardNumber, default_folder};
use crate::records::{SavedInputs, split_sheet_name};
use crate::report::terminal::summary;
use crate::report::{REPORTS, github};
use crate::runner::{Unisolated, check_common_failures, gather_results, warn_about_suites};
use crate::submissions;

/// Mark a whole class, and write the reports
#[derive(Args)]
#[command(after_help = "Example:\n  playmark grade cases/freefall examples/freefall")]
pub struct Grade {
    /// The suite's folder
    suite: PathBuf,
    /// A folder or zip with an entry for each student, or a download from Canvas, Moodle, Blackboard or Gradescope
    class: PathBuf,
    #[command(flatten)]
    selection: SelectionArgs,
    #[command(flatten)]
    run_args: RunArgs,
    #[command(flatten)]
    cache: CacheArgs,
    /// Mark only the Ith of N parts of the class, counting from 1; `playmark report` merges them
    #[arg(long, value_name = "I/N", requires = "out", conflicts_with = "add")]
    shard: Option<ShardNumber>,
    #[command(flatten)]
    gate: GateArgs,
    /// Files that staff fixed: those under DIR/<student>/ replace or add to that student's. It is remembered in --out
    #[arg(long, value_name = "DIR")]
    repairs: Option<PathBuf>,
    /// Where the reports go. It is needed for part of a suite, for a shard, and if the default holds another
    /// suite's marks. A shard never replaces a class's reports [default: reports/<suite>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    records: RecordArgs,
}

impl Grade {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let options = self.records.into_options(self.repairs);
        // Folders that are no part of the suite or of any submission, and that no program may read.
        let private = self.out.iter().chain(&options.repairs).chain(self.cache.folder());
        let mut foreign: Vec<&Path> =
            [&self.class].into_iter().chain(private).map(PathBuf::as_path).collect();
        let mut suites = [self.selection.one_suite(&self.suite, &foreign)?];
        self.run_args.generate_cases(&mut suites, &foreign, Unisolated::Refuse, console)?;
        let [suite] = &suites;
        suite.require_run()?;
        let out = match &self.out {
            Some(out) => out.clone(),
            None => default_folder(suite, !self.selection.filter.is_empty())?,
        };
        let remembered = SavedInputs::load_or_default(&out);
        foreign.extend(remembered.repairs.iter().map(|repairs| &*repairs.original));
        foreign.push(&out);
        let originals = remembered.sheets.values().flatten().map(|sheet| &sheet.original);
        let sheets: Vec<&Path> =
            options.sheets.values().flatten().chain(originals).map(|path| split_sheet_name(path).0).collect();
        let class =
            submissions::open_class(&self.class, &[&[&*suite.root], &foreign[1..], &sheets].concat())?;
        submissions::describe_class(&class).iter().for_each(|words| console.say(words));
        let gate = self.gate.read(&suites, &class.iter().map(|entry| &*entry.id).collect::<Vec<_>>())?;
        let mut run = ClassRun::open(&out, suite, class, self.shard, &options, console)?;
        warn_about_suites(&suites, true, console);

        let mut runner =
            self.run_args.runners(&suites, &foreign, Unisolated::Refuse)?.start(suite, console)?;
        self.cache.open(&mut runner, suite, Some(&out), console);
        runner.keeps_sources_in = Some(out.clone());
        let mut submissions = mark_with_progress(&runner, suite, &run.entries, console);
        if self.shard.is_none() {
            check_common_failures(suite, &mut submissions, console);
        }
        let mut results = gather_results(&suites, submissions, run.entries.len());
        let run_exit = Exit::of_run(&results, run.entries.len());
        run.apply(&mut results, console);
        let exit = if results.complete { Exit::failed_if(results.needs_a_person()) } else { run_exit };
        let saved = run.save(&results, &REPORTS);

        console.show(&summary::class(&results));
        let passes = gate.admits_class(&results, console);
        console.publish(&results, github::of_class);
        saved?.iter().for_each(|words| console.say(words));
        if results.complete && results.submissions.iter().any(|result| !result.failures.is_empty()) {
            console.say("Open index.html there to see why. Each student's own page is in feedback/.");
        }
        if results.complete
            && results.is_whole()
            && !suite.manual.is_empty()
            && !results.marked_with.contains("manual")
            && results.marking.is_empty()
        {
            console
                .say(&format!("To mark by hand, run `playmark mark {} --as YOUR_NAME`.", display_path(&out)));
        }
        exit.max(Exit::failed_if(!passes)).into_result()
    }
}
