//! From a referee's ruling to a judgement, with what the browser saw of the page's scripts and files.

use super::pictures::Wanted;
use super::recording::{Recording, ScriptError, Step};
use crate::base::text::{abbreviate_list, clip};
use crate::engine::referee::page::{Finding, Moment, Picture, Ruling};
use crate::exec::browser::{Miss, Site};
use crate::judge::{Evidence, Failure, Judgement, Verdict};

/// What holds for a whole session.
pub struct Background<'a> {
    pub site: Site<'a>,
    pub recording: &'a Recording,
}

impl Background<'_> {
    pub fn judge(
        &self,
        Ruling { finding, mut pictures, for_manual_lines, notes }: Ruling,
    ) -> (Judgement, Wanted) {
        let mut judgement = match finding {
            Finding::Judged(result) => Judgement::of_referee_result(result),
            Finding::NeedsReview(violation) => Judgement::of_referral(&violation),
        };
        if let Some(failure) = self.missing_library(&judgement) {
            judgement = Judgement::not_run(failure);
            pictures.clear();
        }
        // A page that leaves before it has loaded may only be a link to the game.
        let never_loaded = matches!(self.recording.steps.first(), Some(Step::Lost));
        if let Some(failure) =
            judgement.failure.take_if(|failure| never_loaded && failure.verdict == Verdict::Crash)
        {
            judgement = Judgement::not_run(Failure::new(Verdict::NeedsReview, failure.headline));
        }
        if let Some(failure) = &mut judgement.failure {
            failure.evidence.extend(self.script_errors().into_iter().chain(self.missing_files()));
        }
        if judgement.verdict == Verdict::Pass {
            pictures.clear();
        } else if pictures.is_empty() && (judgement.unread || judgement.verdict == Verdict::NeedsReview) {
            pictures.extend(self.opening_picture());
        }
        judgement.notes.extend(notes.into_iter().chain(self.site.notes.iter().cloned()));
        (judgement, Wanted { of_failure: pictures, for_manual_lines })
    }

    /// A script that could not be fetched need not matter, unless the page then fails or shows nothing.
    fn missing_library(&self, judgement: &Judgement) -> Option<Failure> {
        let is_dead = judgement.unread || judgement.verdict == Verdict::NeedsReview;
        let may_be_why = is_dead || (judgement.verdict != Verdict::Pass && !self.recording.errors.is_empty());
        let addresses = self.site.misses.iter().filter_map(|miss| match miss {
            Miss::Library(address) if may_be_why => Some(address),
            _ => None,
        });
        let addresses = Some(addresses.collect::<Vec<_>>()).filter(|addresses| !addresses.is_empty())?;
        let headline =
            format!("the page needs a script from another site: {}", abbreviate_list(&addresses, 3));
        let advice = "Pages are marked with no network. Staff can save a copy of the script beside suite.yaml, \
            list its address under `libraries`, and mark this again.";
        Some(Failure::new(Verdict::NeedsReview, headline).with([Evidence::text(advice)]))
    }

    fn script_errors(&self) -> Option<Evidence> {
        let line = |ScriptError { message, site }: &ScriptError| match site {
            Some(site) => {
                format!("{}, line {}: {}", Site::shown_file(&site.file), site.line, clip(message, 300))
            }
            None => clip(message, 300),
        };
        let lines: Vec<String> = self.recording.errors.iter().map(line).collect();
        let title = "While the page was played, its scripts stopped with these errors:".into();
        (!lines.is_empty()).then_some(Evidence::Quote { title, lines })
    }

    fn missing_files(&self) -> Option<Evidence> {
        let paths = self.site.misses.iter().filter_map(|miss| match miss {
            Miss::File(path) => Some(path.clone()),
            Miss::Library(_) => None,
        });
        let lines: Vec<String> = paths.take(5).collect();
        let title = "The page asked for these files, which are not in the submission:".into();
        (!lines.is_empty()).then_some(Evidence::Quote { title, lines })
    }

    /// The page as the referee first saw it.
    fn opening_picture(&self) -> Option<Picture> {
        let steps = &self.recording.steps;
        let after_load = matches!(steps.first()?, Step::Load(_)).then_some(1)?;
        let first_frames = steps.iter().position(|step| matches!(step, Step::Act(_)));
        let moment = first_frames.map_or(after_load, |index| index + 1);
        Some(Picture {
            caption: "The page, just after it loaded".into(),
            moment: Moment(moment),
            rings: Vec::new(),
        })
    }
}
