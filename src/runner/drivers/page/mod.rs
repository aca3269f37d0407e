//! Refereeing a web page. The cases that have one seed share a browser, and are ruled on from one session.

mod explain;
mod orders;
mod pictures;
mod player;
mod recording;

use std::path::Path;

use super::driver::{Driver, Judged};
use crate::base::run_outcome::Limits;
use crate::engine::referee::page::PageReferee;
use crate::exec::browser::{BROWSER_VARIABLE, BrowserError, Site, Tab, find_browser};
use crate::exec::{ExecError, Executor};
use crate::judge::{Evidence, Failure, Judgement, Keep, Verdict};
use crate::marks::results::ResourceUsage;
use crate::runner::build::PreparedSubmission;
use crate::runner::error::{Interrupted, NotRun};
use crate::runner::fault_attribution::no_browser;
use crate::runner::log_subject::subject;
use crate::runner::schedule::jobs::Concurrency;
use crate::submissions::{NoPage, find_page};
use crate::suite::{Case, CaseKind};
use explain::Background;
use pictures::Album;
use player::Player;

pub struct PageDriver<'a>(pub &'a dyn PageReferee);

impl Driver for PageDriver<'_> {
    fn batch_key(&self, case: &Case) -> Option<String> {
        Some(format!("page {} {:?}", self.0.seed(), case.run.limits))
    }

    fn judge_batch(
        &self,
        prepared: &PreparedSubmission,
        cases: &[&Case],
    ) -> Result<Vec<Judged>, Interrupted> {
        match self.judge(prepared, cases) {
            _ if prepared.jobs.interrupted() => Err(Interrupted),
            Ok(judged) => Ok(judged),
            Err(NotRun::Failed(failure)) => {
                let not_run = |_| (Judgement::not_run(failure.clone()), ResourceUsage::default());
                Ok(cases.iter().map(not_run).collect())
            }
            Err(NotRun::Interrupted) => Err(Interrupted),
        }
    }
}

/// Why a session gave no rulings.
enum SessionError {
    /// It happened before any of the student's code ran.
    NotStarted(NotRun),
    /// The page or the machine may be the cause.
    Broken(BrowserError),
}

impl PageDriver<'_> {
    fn judge(&self, prepared: &PreparedSubmission, cases: &[&Case]) -> Result<Vec<Judged>, NotRun> {
        prepared.built(cases[0])?;
        let (suite, submission) = (prepared.suite, &prepared.submission);
        let game = suite.game().and_then(|game| game.name.split('-').next()).unwrap_or_default();
        let page = find_page(&submission.files, game).map_err(|why| {
            let is_empty = matches!(why, NoPage::None) && submission.files.by_path.is_empty();
            let verdict = if is_empty { Verdict::MissingFile } else { Verdict::NeedsReview };
            let listing = Evidence::text(format!("It holds: {}.", submission.listing));
            NotRun::Failed(Failure::new(verdict, why.to_string()).with([listing]))
        })?;
        let attempt = |concurrency| {
            prepared
                .jobs
                .with_executor(concurrency, |executor| self.play(executor, prepared, page.path, cases))
        };
        let mut played = attempt(Concurrency::Shared);
        if let Err(SessionError::Broken(
            error @ (BrowserError::Crashed | BrowserError::Ended | BrowserError::Silent),
        )) = &played
        {
            log::debug!("{}: playing the page again alone, as {error}", subject());
            played = attempt(Concurrency::Alone);
        }
        let mut judged = played.map_err(|error| match error {
            SessionError::NotStarted(why) => why,
            SessionError::Broken(BrowserError::Exec(error)) => error.into(),
            SessionError::Broken(error) => NotRun::Failed(Failure::new(
                Verdict::NeedsReview,
                format!("the page could not be played: {error}"),
            )),
        })?;
        judged.iter_mut().for_each(|(judgement, _)| judgement.notes.extend(page.note.clone()));
        Ok(judged)
    }

    fn play(
        &self,
        executor: &mut Executor,
        prepared: &PreparedSubmission,
        page: &Path,
        cases: &[&Case],
    ) -> Result<Vec<Judged>, SessionError> {
        let site = || Site::new(&prepared.submission.files, page, &prepared.suite.libraries);
        let limits = cases[0].run.limits;
        let (tab, _) = open_browser(executor, site(), limits).map_err(SessionError::NotStarted)?;
        let mut player = Player::new(tab);
        let rules: Vec<&str> = cases.iter().map(|case| rule_of(case)).collect();
        let mut rulings = self.0.judge(&mut player, &rules);
        let is_listed = |name: &str| prepared.suite.manual.iter().any(|line| line.name == name);
        rulings.iter_mut().for_each(|ruling| ruling.for_manual_lines.retain(|(name, _)| is_listed(name)));
        let (recording, played_site, usage) = player.finish().map_err(SessionError::Broken)?;
        log::debug!("{}: played {}, in {:.1?} of processor time", subject(), recording.summary(), usage.cpu);

        let background = Background { site: played_site, recording: &recording };
        let judged: Vec<_> = rulings.into_iter().map(|ruling| background.judge(ruling)).collect();
        let wanted: Vec<_> = judged.iter().flat_map(|(_, pictures)| pictures.all()).collect();
        // The first browser may be no more, and the pictures must cost no student a mark.
        let second = (!wanted.is_empty()).then(|| open_browser(executor, site(), limits).ok()).flatten();
        let album = second.map(|(tab, _)| Album::take(tab, &recording, wanted)).unwrap_or_default();
        let share = ResourceUsage {
            wall: usage.wall / cases.len() as u32,
            cpu: usage.cpu / cases.len() as u32,
            peak_memory: usage.peak_memory,
        };
        Ok(judged
            .into_iter()
            .map(|(judgement, pictures)| (album.illustrate(judgement, pictures), share))
            .collect())
    }
}

fn rule_of(case: &Case) -> &str {
    match &case.kind {
        CaseKind::Page(referee) => referee.rule(),
        _ => case.rule(),
    }
}

/// A browser that has been seen to work, with its name and version. Any failure is the machine's.
pub fn open_browser<'a>(
    executor: &'a mut Executor,
    site: Site<'a>,
    limits: Limits,
) -> Result<(Tab<'a>, String), NotRun> {
    let program = find_browser().ok_or_else(|| NotRun::Failed(no_browser()))?;
    let is_confined = executor.is_confined();
    let mut tab = Tab::start(executor, &program, site, limits)?;
    let error = match tab.try_out() {
        Ok(version) => return Ok((tab, version)),
        Err(BrowserError::Exec(error @ ExecError::Interrupted)) => return Err(error.into()),
        Err(error) => error,
    };
    let advice = if is_confined {
        "A browser from a snap or a Flatpak cannot run in the sandbox."
    } else {
        "With `--sandbox off`, the browser needs a sandbox of its own, which some systems forbid."
    };
    let advice = format!("{advice} To use another Chromium or Chrome, set {BROWSER_VARIABLE} to its path.");
    let headline = format!("{} does not work on this machine: {error}", program.display());
    let said = Evidence::log("It said:", tab.log(), Keep::Ends(4, 4));
    Err(NotRun::Failed(
        Failure::new(Verdict::HarnessError, headline).with([Evidence::text(advice)]).with(said),
    ))
}
