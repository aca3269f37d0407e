//! The zip of feedback that Moodle or Canvas takes back.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Cursor, Write};

use clap::ValueEnum;
use rayon::prelude::*;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::text::{Extent, feedback};
use crate::base::input_error::InvalidValue;
use crate::base::text::{abbreviate_list, escape_control, pluralize};
use crate::marks::results::{Attachment, HandIn, Platform, Results, SubmissionResult, SuiteInfo, Who};
use crate::report::html::feedback_page;
use crate::report::marks::caveats;

const FOR_A_TEAM: &str = "This is the mark of the whole team. Your own mark is in the course's gradebook.";
/// Files that no program will open if they hold plain text.
const NOT_TEXT: &str =
    "pdf doc docx odt rtf ppt pptx xls xlsx png jpg jpeg gif jar tar gz tgz bz2 xz 7z rar ipynb";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Destination {
    Moodle,
    Canvas,
}

pub struct Upload<'a> {
    destination: Destination,
    suite: &'a SuiteInfo,
    by_id: HashMap<&'a str, &'a SubmissionResult>,
    /// Whose feedback each file of the zip holds, by the file's name.
    files: BTreeMap<String, Who<'a>>,
    /// The ids of those whom there is something to say about, by what it is.
    remarks: BTreeMap<&'static str, Vec<&'a str>>,
    results: &'a Results,
}

impl Destination {
    pub fn platform(self) -> Platform {
        match self {
            Self::Moodle => Platform::Moodle,
            Self::Canvas => Platform::Canvas,
        }
    }
}

impl<'a> Upload<'a> {
    /// Decides who gets which file. It refuses results that are not the final marks of that platform's download.
    pub fn plan(results: &'a Results, destination: Destination) -> Result<Self, InvalidValue> {
        let ([suite], true) = (&results.suites[..], results.complete && results.is_whole()) else {
            return Err("these are not the marks of a whole class on a whole suite; merge any shards, or grade the class again".into());
        };
        let platform = destination.platform();
        let source = results.submissions.iter().find_map(|result| result.student.platform);
        if source != Some(platform) {
            let source = source.map_or("a plain folder or zip".into(), |other| format!("a {other} download"));
            return Err(InvalidValue(format!(
                "this run is of {source}, and {platform} takes back only files that are named after its own download; grade that download, or hand out the files in feedback/"
            )));
        }
        let (files, remarks) = Default::default();
        let mut upload = Self { destination, suite, by_id: results.by_id(), files, remarks, results };
        for result in &results.submissions {
            match destination {
                _ if result.student.platform != Some(platform) => upload.remark(NOBODYS, &result.id),
                Destination::Moodle => upload.plan_for_moodle(result),
                Destination::Canvas => upload.plan_for_canvas(result),
            }
        }
        if upload.files.is_empty() {
            return Err(format!("there is no feedback to send. {}", upload.warnings().join(" ")).into());
        }
        Ok(upload)
    }

    /// Moodle gives a file with a group's number to all its members, and one with a participant's to that person.
    fn plan_for_moodle(&mut self, result: &'a SubmissionResult) {
        let name = |label: Option<&String>, number: &str| {
            // Moodle reads only the number, but an underscore would shift it, and it skips hidden files.
            let label = label
                .map_or("Participant".into(), |label| escape_control(label).replace(['_', '/', '\\'], " "));
            format!("{}_{number}_assignsubmission_file_/feedback.html", label.trim_start_matches(['.', '~']))
        };
        let counted = self.counted(result);
        let owner = counted.members().iter().find(|member| member.submission.as_ref() == Some(&result.id));
        let who = Who { submission: &result.id, member: owner.map(|owner| &*owner.id) };
        self.add(name(result.student.name.as_ref(), &result.id), who);
        if owner.is_none() {
            return self.remark_on_own_marks(result);
        }
        for member in result.members().iter().filter(|member| member.submission.is_none()) {
            match &member.participant {
                Some(number) => self
                    .add(name(member.student.name.as_ref(), number), Who { member: Some(&member.id), ..who }),
                None => self.remark(NO_NUMBER, &member.id),
            }
        }
    }

    /// Canvas shows a comment on a group's work to the whole group, so it is never one member's own.
    fn plan_for_canvas(&mut self, result: &'a SubmissionResult) {
        let Some(attachment) = &result.paths.attachment else {
            return self.remark(if result.hash.is_none() { NO_FILE } else { NO_ATTACHMENT }, &result.id);
        };
        let name = canvas_name(result, attachment);
        if NOT_TEXT.split(' ').any(|end| has_extension(&name, end)) {
            self.remark(MISNAMED, &result.id);
        }
        self.add(name, Who { submission: &result.id, member: None });
        self.remark_on_own_marks(result);
        for member in result.members().iter().filter(|member| member.submission.is_none()) {
            self.remark(THROUGH_GROUP, &member.id);
        }
    }

    fn counted(&self, result: &'a SubmissionResult) -> &'a SubmissionResult {
        result.team.as_ref().and_then(|team| self.by_id.get(&*team.counted).copied()).unwrap_or(result)
    }

    fn add(&mut self, name: String, who: Who<'a>) {
        match who.result(&self.by_id).is_some_and(|result| result.mark.is_some()) {
            true => _ = self.files.insert(name, who),
            false => self.remark(NO_MARK, who.member.unwrap_or(who.submission)),
        }
    }

    fn remark_on_own_marks(&mut self, result: &'a SubmissionResult) {
        let Some(shared) = result.team.as_ref().and_then(|team| team.shared.as_ref()) else { return };
        for member in result.members().iter().filter(|member| member.standing.mark != shared.mark) {
            self.remark(OWN_MARK, &member.id);
        }
    }

    fn remark(&mut self, what: &'static str, id: &'a str) {
        self.remarks.entry(what).or_default().push(id);
    }

    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    /// Who is left out and why, and what else staff should know before they upload it.
    pub fn warnings(&self) -> Vec<String> {
        let described = |(what, ids): (&&str, &Vec<&str>)| {
            escape_control(format!("{what} ({}): {}.", pluralize(ids.len(), "id"), abbreviate_list(ids, 20)))
        };
        self.remarks.iter().map(described).chain(caveats(self.results)).collect()
    }

    /// The same results give the same bytes.
    pub fn to_zip(&self) -> io::Result<Vec<u8>> {
        let file = |(name, who): (&'_ String, &Who)| Ok((name.clone(), self.content(name, *who)?));
        zip(self.files.par_iter().map(file).collect::<io::Result<Vec<_>>>()?)
    }

    fn content(&self, name: &str, who: Who) -> io::Result<Vec<u8>> {
        let result =
            who.result(&self.by_id).ok_or_else(|| io::Error::other("a team's results are missing"))?;
        let notice =
            Vec::from_iter((who.member.is_none() && result.team_name().is_some()).then(|| FOR_A_TEAM.into()));
        let public = result.for_feedback();
        let page = || feedback_page(&public, self.suite, &notice).into_bytes();
        // Canvas hands the file out under the name of the student's own, so it must open as one of that kind.
        if self.destination == Destination::Moodle
            || ["html", "htm"].iter().any(|end| has_extension(name, end))
        {
            return Ok(page());
        }
        if has_extension(name, "zip") {
            let text = feedback(&public, self.suite, &notice, Extent::BesidePage).into_bytes();
            return zip(vec![("feedback.html".into(), page()), ("feedback.txt".into(), text)]);
        }
        Ok(feedback(&public, self.suite, &notice, Extent::Alone).into_bytes())
    }
}

const NO_MARK: &str = "Left out, as there is no mark yet";
const NOBODYS: &str = "Left out, as the download does not say whose work it is";
const NO_NUMBER: &str =
    "Left out, as their number in Moodle is not known; give the grading worksheet as --gradebook";
const NO_FILE: &str = "Left out, as Canvas takes feedback only for work that is a file";
const NO_ATTACHMENT: &str =
    "Left out, as this run has no record of the file's name in the download; grade the download again";
const MISNAMED: &str = "Canvas will give the feedback the name of a file that is not text, so tell them to open it in a text editor";
const THROUGH_GROUP: &str = "These members have no file in the download, so they get the feedback only if it is a group assignment in Canvas";
const OWN_MARK: &str =
    "A team's file has the team's mark, and these members' own marks differ; their reasons are in feedback/";

/// As in the download. Canvas takes the first two numbers for the user and the attachment, and ignores a file
/// whose last part starts with `link`. A name that would trip on either is changed, which Canvas does not mind.
fn canvas_name(result: &SubmissionResult, attachment: &Attachment) -> String {
    let late = if result.handed_in == Some(HandIn::Late) { "LATE_" } else { "" };
    let person = match &result.student.name {
        Some(name) if name.split('_').any(|word| word.parse::<u64>().is_ok()) => "team_".into(),
        Some(name) => format!("{name}_"),
        None => String::new(),
    };
    let file = escape_control(&attachment.name).replace('\\', "-");
    let is_ignored = file.rsplit('_').next().is_some_and(|last| last.starts_with("link"));
    let file = if is_ignored { format!("feedback-{}", file.replace('_', "-")) } else { file };
    format!("{person}{late}{}_{}_{file}", result.id, attachment.id)
}

fn has_extension(name: &str, extension: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case(extension))
}

fn zip(files: Vec<(String, Vec<u8>)>) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default());
    for (name, content) in files {
        zip.start_file(name, options)?;
        zip.write_all(&content)?;
    }
    Ok(zip.finish()?.into_inner())
}
