//! `playmark similar`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::analysis::similarity::{Comparison, Starter};
use crate::base::input_error::{InputError, display_path};
use crate::base::notices::Notices;
use crate::cli::{Console, Error, Exit};
use crate::judge::Verdict;
use crate::marks::results::Results;
use crate::records::Teams;
use crate::records::run::read_results;
use crate::records::similarity_folder::{self, PAGE, PAIRS};
use crate::report;
use crate::submissions::{self, SubmissionEntry, text_of};

/// Enough to walk the most deeply nested code that is parsed, with much to spare.
const STACK_BYTES: usize = 32 << 20;

/// Find submissions whose code is alike, for staff to look at. It changes no mark
#[derive(Args)]
#[command(after_help = "Example:\n  playmark similar examples/treasure --out reports/similar")]
pub struct Similar {
    /// A folder or zip with an entry for each student, or a download from Canvas, Moodle, Blackboard or Gradescope
    class: PathBuf,
    /// Code that every student was given, which never counts as a match: a folder, a file or a zip
    #[arg(long, value_name = "DIR")]
    starter: Vec<PathBuf>,
    /// An earlier class. It is compared with CLASS, but not with itself or other archives
    #[arg(long, value_name = "DIR")]
    archive: Vec<PathBuf>,
    /// Who works with whom, as for `grade`. Teammates are not compared with each other
    #[arg(long, value_name = "FILE")]
    teams: Vec<PathBuf>,
    /// The reports that `grade` wrote for CLASS. Pairs that share a rare wrong output are then noted too
    #[arg(long, value_name = "RUN")]
    run: Option<PathBuf>,
    /// How many pairs the page shows side by side
    #[arg(long, value_name = "N", default_value_t = 50)]
    show: usize,
    /// Where pairs.csv and index.html go. Choose a folder that students cannot see
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Similar {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        let threads = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build_global();
        threads.map_err(|error| Error::machine(format!("cannot start threads: {error}")))?;
        let classes: Vec<&Path> =
            [&self.class].into_iter().chain(&self.archive).map(PathBuf::as_path).collect();
        similarity_folder::check(&self.out, &classes, &self.starter)?;
        let others = self.starter.iter().chain(&self.teams).chain(&self.run).chain([&self.out]);
        let foreign: Vec<&Path> = others.map(PathBuf::as_path).chain(classes).collect();
        let class = submissions::open_class(&self.class, &foreign)?;
        submissions::describe_class(&class).iter().for_each(|words| console.say(words));
        let teams =
            Teams::from_files(&self.teams, &class.iter().map(SubmissionEntry::person).collect::<Vec<_>>())?;
        teams.remarks.iter().for_each(|words| console.warn(words));
        let run = self.run.as_deref().map(|run| read_run(run, &class, console)).transpose()?;
        let comparison = Comparison {
            class: &class,
            archived: &self.open_archives(&foreign)?,
            starter: self.read_starter(console)?,
            are_teammates: &|one, other| teams.are_teammates(one, other),
            run: run.as_ref(),
            excluded: &foreign.iter().filter_map(|path| path.canonicalize().ok()).collect::<Vec<_>>(),
            shown: self.show,
        };
        let similarity = comparison.run();

        console.show(&report::terminal::similarity::render(&similarity));
        report::similarity::save(&similarity, &name_of(&self.class), &self.out)
            .map_err(|error| Error::cannot_write(&self.out, &error))?;
        let [page, pairs] = [PAGE, PAIRS].map(|name| display_path(&self.out.join(name)));
        console.say(&format!("Open {page} to see the code side by side. The scores are in {pairs}."));
        Ok(Exit::Success)
    }

    /// Each id gets its archive's name before it, as in `2024/z123`.
    fn open_archives(&self, foreign: &[&Path]) -> Result<Vec<SubmissionEntry>, InputError> {
        let (mut archived, mut seen) = (Vec::new(), Vec::from_iter(self.class.canonicalize()));
        for path in &self.archive {
            let entries = submissions::open_class(path, foreign)?;
            let real = path.canonicalize().map_err(|error| InputError::unreadable(path, &error))?;
            if seen.contains(&real) {
                return Err(InputError::new(path, "this class is given twice, so all of it would match"));
            }
            seen.push(real);
            let has_namesake =
                self.archive.iter().any(|other| other != path && name_of(other) == name_of(path));
            let name = if has_namesake { display_path(path) } else { name_of(path) };
            for mut entry in entries {
                entry.id = format!("{}/{}", name.trim_end_matches('/'), entry.id);
                archived.push(entry);
            }
        }
        Ok(archived)
    }

    fn read_starter(&self, console: &mut Console) -> Result<Starter, InputError> {
        let mut starter = Starter::default();
        for path in &self.starter {
            let added = starter.add(&submissions::open_single(path)?);
            if !added.map_err(|why| InputError::new(path, why.to_string()))? {
                console.warn(&InputError::new(path, "this starter holds no source code").to_string());
            }
        }
        Ok(starter)
    }
}

fn read_run(path: &Path, class: &[SubmissionEntry], console: &mut Console) -> Result<Results, InputError> {
    let run = read_results(path)?;
    if !run.submissions.iter().any(|result| class.iter().any(|entry| entry.id == result.id)) {
        return Err(InputError::new(path, "this run has no submission of this class"));
    }
    let cases = || run.submissions.iter().flat_map(|result| &result.cases).filter(|case| !case.check);
    if cases().any(|case| case.verdict == Verdict::WrongOutput)
        && cases().all(|case| case.wrong_output.is_none())
    {
        let cause =
            "an older playmark marked this run, and did not record wrong outputs; grade the class again";
        console.warn(&InputError::new(path, cause).to_string());
    }
    Ok(run)
}

/// A folder's name, or a zip's without its extension.
fn name_of(class: &Path) -> String {
    let real = class.canonicalize().unwrap_or_else(|_| class.into());
    let named = if class.file_name().is_some() { class } else { &real };
    text_of(if real.is_dir() { named.file_name() } else { named.file_stem() }.unwrap_or_default())
}
