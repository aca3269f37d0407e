//! What the page asks for, and is sent, each time that anything changes. `script/view.js` has the same shapes.

use serde::{Deserialize, Serialize};

use super::context::{Context, stage, title};
use super::mask::Mask;
use super::reading::RESULTS;
use crate::records::marking::{Change, Entry, Session, StudentView, version};
use crate::records::sources::Sources;

/// Each field is empty if the page has nothing yet.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Wanted {
    student: String,
    file: String,
    /// What the page has already, and need not be sent again.
    revision: String,
    code: String,
    /// Whether it wants nothing unless the revision has changed.
    poll: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    revision: String,
    rows: Option<Vec<Row>>,
    problem: Option<String>,
    hides_names: bool,
    is_published: bool,
    undo: Option<Step>,
    redo: Option<Step>,
    student: Option<StudentPart>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    handle: String,
    name: String,
    /// To search by, unless it is hidden.
    id: Option<String>,
    stage: (&'static str, &'static str),
    points: Option<String>,
    is_mine: bool,
    is_finished: bool,
}

/// The entry to undo, what it was, and whose work it was on.
#[derive(Serialize)]
struct Step {
    entry: String,
    words: &'static str,
    student: Option<String>,
}

/// Its strings of markup are ours, with everyone's text escaped.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StudentPart {
    handle: String,
    files: String,
    file: String,
    heading: String,
    tabs: String,
    code_stamp: String,
    code: Option<String>,
    /// By line of this file. Line 0 is above the code.
    notes: Vec<(usize, String)>,
    sections: Vec<String>,
    total: String,
}

/// `None` if the page is polling, and is up to date.
pub fn view(session: &mut Session, wanted: &Wanted, hides_names: bool) -> Option<View> {
    let revision = format!("{}-{hides_names}", session.revision);
    let is_known = session.find(&wanted.student).is_some();
    if wanted.poll && wanted.revision == revision {
        return None;
    }
    let rows = (wanted.revision != revision || !is_known).then(|| rows(session, hides_names));
    let handle = match rows.as_ref().filter(|_| !is_known) {
        Some(rows) => {
            rows.iter().min_by_key(|row| (!row.is_mine, row.is_finished)).map(|row| row.handle.clone())
        }
        None => Some(wanted.student.clone()),
    };
    let sources = handle.as_ref().and_then(|handle| session.sources(handle));
    let session = &*session;
    let student = handle.as_ref().and_then(|handle| Some(session.view(handle, session.find(handle)?)));
    let step = |entry: &Entry, change: &Entry| Step {
        entry: entry.id.clone(),
        words: in_words(change),
        student: session
            .class()
            .find(|(_, result)| change.student.as_ref() == Some(&result.id))
            .map(|(handle, _)| handle.into()),
    };
    Some(View {
        revision,
        rows,
        problem: session.problem(),
        hides_names,
        is_published: !session.has_unpublished_work(),
        undo: session.history.to_undo(&session.marker).map(|entry| step(entry, entry)),
        redo: session.history.to_redo(&session.marker).map(|(undoing, undone)| step(undoing, undone)),
        student: student.map(|view| student_part(session, &view, sources.as_deref(), wanted, hides_names)),
    })
}

fn rows(session: &Session, hides_names: bool) -> Vec<Row> {
    let row = |view: &StudentView| Row {
        handle: view.handle.into(),
        name: title(view, hides_names),
        id: (!hides_names).then(|| view.assessment.result.id.clone()),
        stage: stage(view.stage),
        points: view.assessment.points_by_hand().map(|points| points.to_string()),
        is_mine: view.is_mine,
        is_finished: view.is_finished,
    };
    let mut rows: Vec<Row> = session.views().iter().map(row).collect();
    // The order of the alphabet would give names away.
    rows.sort_by_cached_key(|row| if hides_names { row.handle.clone() } else { row.name.to_lowercase() });
    rows
}

fn student_part(
    session: &Session,
    view: &StudentView,
    sources: Option<&Sources>,
    wanted: &Wanted,
    hides_names: bool,
) -> StudentPart {
    let result = view.assessment.result;
    let mask = if hides_names { Mask::new(&session.names_of(result), sources) } else { Mask::default() };
    let context = Context { session, view, sources, hides_names, mask };
    let files = sources.map_or(&[][..], |sources| &sources.files);
    let file = files
        .iter()
        .find(|file| file.key() == wanted.file)
        .or(files.first())
        .filter(|_| wanted.file != RESULTS);
    let key = file.map_or(RESULTS.into(), |file| file.key());
    let of_run = if file.is_some() { 0 } else { session.regrades };
    let code_stamp = format!("{}-{key}-{hides_names}-{of_run}", view.handle);
    let notes = context.notes();
    let shown = notes.iter().filter_map(|note| match note.at {
        Some((own, line)) => (own.path == file?.path).then(|| (line, note.markup.0.clone())),
        None => Some((0, note.markup.0.clone())),
    });
    StudentPart {
        handle: view.handle.into(),
        files: version(result).into(),
        heading: context.heading().0,
        tabs: context.tabs(&key, &notes).0,
        code: (code_stamp != wanted.code).then(|| context.code(file).0),
        notes: shown.collect(),
        sections: context.sections().into_iter().map(|section| section.0).collect(),
        total: context.total().0,
        file: key,
        code_stamp,
    }
}

fn in_words(entry: &Entry) -> &'static str {
    match &entry.change {
        Change::Comment(comment) if comment.item.is_some() => "a deduction",
        Change::Comment(_) => "a comment",
        Change::Points(_) => "a typed mark",
        Change::Done { .. } => "finishing this student",
        Change::Adjust(_) => "an adjustment",
        Change::Decide(_) => "a decision",
        Change::Item(_) => "a change to the shared deductions",
        Change::Divide(_) => "dividing the class",
        Change::Remove | Change::Undo { .. } => "a removal",
    }
}
