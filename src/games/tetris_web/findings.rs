//! What has been seen of each behaviour, and the ruling that follows from it.

use std::collections::BTreeSet;
use std::mem::discriminant;

use super::behaviours::{BONUS, CORE, MINOR, OTHER_EXTRAS};
use super::fault::Fault;
use crate::engine::referee::page::{Finding, Moment, Picture, Rect, Ruling, Stopped};
use crate::engine::referee::{Charge, RefereeResult, Violation};

/// Why a trial went no further.
#[derive(Debug)]
pub enum Halt {
    Stopped(Stopped),
    /// The referee could not follow the game. This completes "playmark could not try this, because".
    Lost(&'static str),
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

pub fn picture(caption: impl Into<String>, moment: Moment, rings: Vec<Rect>) -> Picture {
    Picture { caption: caption.into(), moment, rings }
}

/// A violation with its pictures, and the behaviours that it bears on.
#[derive(Clone)]
struct Report {
    behaviours: Vec<&'static str>,
    violation: Violation,
    pictures: Vec<Picture>,
}

#[derive(Default)]
pub struct Findings {
    held: BTreeSet<&'static str>,
    broken: Vec<Report>,
    /// Faults that have been seen once, and count only if they are seen again.
    suspected: Vec<Fault>,
    /// Why behaviours could not be tried.
    obstacles: Vec<Report>,
    has_stopped: bool,
    pub notes: Vec<String>,
    pub for_a_person: Vec<Picture>,
}

impl Findings {
    /// Notes that these behaviours were tried and were right. A fault in one outweighs this.
    pub fn hold(&mut self, behaviours: &[&'static str]) {
        self.held.extend(behaviours);
    }

    pub fn report(&mut self, fault: Fault, pictures: Vec<Picture>) {
        self.report_with(fault, Vec::new(), pictures);
    }

    pub fn report_with(&mut self, fault: Fault, remarks: Vec<String>, pictures: Vec<Picture>) {
        log::debug!("the referee saw that {fault}");
        let behaviours = fault.behaviours();
        self.broken.push(Report {
            behaviours,
            violation: Violation { remarks, ..Violation::new(fault) },
            pictures,
        });
    }

    /// For a fault that one misread cell could feign. It is reported when it is seen for the second time.
    pub fn suspect(&mut self, fault: Fault, pictures: Vec<Picture>) {
        if self.suspected.iter().any(|known| discriminant(known) == discriminant(&fault)) {
            return self.report(fault, pictures);
        }
        log::debug!("the referee will look again to see whether {fault}");
        self.obstruct(
            &fault.behaviours(),
            &format!("it once seemed that {fault}, and that was not seen again"),
            pictures,
        );
        self.suspected.push(fault);
    }

    /// Gives the reason for any of these behaviours that end up neither right nor wrong. The first one counts.
    pub fn obstruct(&mut self, behaviours: &[&'static str], reason: &str, pictures: Vec<Picture>) {
        let violation = Violation::new(Fault::Untried { reason: reason.into() });
        self.obstacles.push(Report { behaviours: behaviours.into(), violation, pictures });
    }

    /// A trial of these behaviours ended early. A page that stops is charged once, in the first group that is left open.
    pub fn halt(&mut self, behaviours: &[&'static str], halt: Halt, moment: Moment) {
        log::debug!("the trial of {} ended early: {halt:?}", behaviours.join(", "));
        let pictures = vec![picture("The page when playmark gave up", moment, Vec::new())];
        let stopped = match halt {
            Halt::Lost(reason) => return self.obstruct(behaviours, reason, pictures),
            Halt::Stopped(stopped) => stopped,
        };
        self.obstruct(behaviours, &stopped.to_string(), Vec::new());
        let open: Vec<&str> =
            behaviours.iter().copied().filter(|behaviour| !self.is_decided(behaviour)).collect();
        let Some(group) = CORE.iter().find(|group| open.first().is_some_and(|first| group.contains(first)))
        else {
            return;
        };
        if !std::mem::replace(&mut self.has_stopped, true) {
            let behaviours: Vec<&str> =
                open.into_iter().filter(|behaviour| group.contains(behaviour)).collect();
            let violation = Violation { charge: Charge::to(&behaviours), ..Violation::new(stopped) };
            self.broken.push(Report { behaviours, violation, pictures: Vec::new() });
        }
    }

    pub fn is_broken(&self, behaviour: &str) -> bool {
        self.broken.iter().any(|report| report.behaviours.contains(&behaviour))
    }

    pub fn is_decided(&self, behaviour: &str) -> bool {
        self.held.contains(behaviour) || self.is_broken(behaviour)
    }

    /// Whether a fault of this behaviour has been seen once, and not yet again.
    pub fn is_in_doubt(&self, behaviour: &str) -> bool {
        !self.is_broken(behaviour)
            && self.suspected.iter().any(|fault| fault.behaviours().contains(&behaviour))
    }

    pub fn ruling(&self, behaviour: &str) -> Ruling {
        let about = |reports: &[Report]| {
            reports.iter().find(|report| report.behaviours.contains(&behaviour)).cloned()
        };
        let (finding, pictures) = if let Some(report) = about(&self.broken) {
            (Finding::Judged(RefereeResult::broken(report.violation)), report.pictures)
        } else if self.held.contains(behaviour) {
            (Finding::Judged(RefereeResult::Pass), Vec::new())
        } else {
            let unmet =
                || Violation::new(Fault::Untried { reason: "the pieces that came gave it no chance".into() });
            let (violation, pictures) = about(&self.obstacles)
                .map_or_else(|| (unmet(), Vec::new()), |report| (report.violation, report.pictures));
            if self.needs_a_person(behaviour) {
                (Finding::NeedsReview(violation.into()), pictures)
            } else {
                (Finding::Judged(RefereeResult::broken(violation)), pictures)
            }
        };
        let for_manual_lines =
            self.for_a_person.iter().map(|picture| (OTHER_EXTRAS, picture.clone())).collect();
        Ruling { finding, pictures, for_manual_lines, notes: self.notes.clone() }
    }

    /// For a behaviour that could not be tried.
    fn needs_a_person(&self, untried: &str) -> bool {
        let mut core = CORE.iter().copied().flatten();
        if BONUS.contains(&untried) {
            // A bonus adds nothing to full marks.
            return !MINOR.contains(&untried)
                && core.any(|behaviour| !self.held.contains(behaviour) || self.is_broken(behaviour));
        }
        let group = CORE.iter().find(|group| group.contains(&untried)).copied().unwrap_or_default();
        !MINOR.contains(&untried)
            || group.iter().any(|other| !MINOR.contains(other) && !self.is_decided(other))
    }
}
