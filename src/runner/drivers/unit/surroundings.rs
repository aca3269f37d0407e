//! Finding the lines of the test and of the submission that a failure is about.

use std::path::Path;

use super::set_run::SetRun;
use crate::base::file_set::FileSet;
use crate::base::text::decode;
use crate::judge::unit::{Excerpt, Place, Surroundings, TestResult};
use crate::suite::{DefinitionKind, is_source, outline, without_row};

/// A statement is not followed for more lines than this.
const LONGEST_STATEMENT: usize = 8;
const MOST_CALLED: usize = 3;

pub fn of(run: &SetRun, name: &str, result: &TestResult) -> Surroundings {
    let (test_place, student_place) = match result {
        TestResult::Failed(problem) => (problem.test_place.as_ref(), problem.student_place.as_ref()),
        _ => (None, None),
    };
    let test = test_place.and_then(|place| test_up_to(run, place)).or_else(|| whole_test(run, name));
    let student = student_place.and_then(|place| {
        let (path, text) = find(&run.prepared.submission.files, place.file.as_ref())?;
        let own_line = text.lines().nth(place.line.saturating_sub(1)).unwrap_or_default();
        Some(Excerpt { file: path.display().to_string(), line: place.line, text: own_line.trim().into() })
    });
    let called = test.as_ref().map_or_else(Vec::new, |test| called_in(run, &test.text));
    Surroundings { test, student, called }
}

/// The file at this path, or else the least deep one of that name.
fn find<'a>(files: &'a FileSet, file: &Path) -> Option<(&'a Path, String)> {
    let found = files.by_path.iter().filter(|(path, _)| path.ends_with(file));
    found.min_by_key(|(path, _)| path.iter().count()).map(|(path, data)| (&**path, decode(&data.bytes)))
}

fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}

fn lines(text: &str, first: usize, last: usize) -> String {
    textwrap::dedent(&text.split_inclusive('\n').take(last).skip(first - 1).collect::<String>())
}

/// From the start of the function that holds `place` to the end of the statement there.
fn test_up_to(run: &SetRun, place: &Place) -> Option<Excerpt> {
    let file = Path::new(&place.file);
    let (path, text) = find(&run.set.files, file.strip_prefix(&run.group.folder).unwrap_or(file))?;
    let line = place.line.max(1);
    let functions = outline(path, &text).into_iter().filter(|own| own.kind == DefinitionKind::Function);
    let mut extents = functions.map(|own| line_at(&text, own.start)..=line_at(&text, own.span.end));
    let first = extents.find(|extent| extent.contains(&line)).map_or(line, |extent| *extent.start());
    let is_whole = |&last: &usize| {
        let statement = lines(&text, line, last);
        statement.matches(['(', '[']).count() <= statement.matches([')', ']']).count()
            && !statement.trim_end().ends_with(':')
    };
    let last = (line..line.saturating_add(LONGEST_STATEMENT)).find(is_whole).unwrap_or(line);
    Some(Excerpt {
        file: run.group.folder.join(path).display().to_string(),
        line,
        text: lines(&text, first, last),
    })
}

fn whole_test(run: &SetRun, name: &str) -> Option<Excerpt> {
    run.set.files.by_path.iter().filter(|(path, _)| is_source(path)).find_map(|(path, data)| {
        let text = decode(&data.bytes);
        let function = outline(path, &text).into_iter().find(|own| own.path == without_row(name))?;
        let (line, last) = (line_at(&text, function.start), line_at(&text, function.span.end));
        Some(Excerpt {
            file: run.group.folder.join(path).display().to_string(),
            line,
            text: lines(&text, line, last),
        })
    })
}

/// The student's functions that these lines of a test call last.
fn called_in(run: &SetRun, test: &str) -> Vec<(String, Excerpt)> {
    let (files, work) = (&run.prepared.submission.files.by_path, run.work_files());
    let mut functions = Vec::new();
    for (path, data) in files.iter().filter(|(path, _)| work.iter().any(|file| path.ends_with(file))) {
        let text = decode(&data.bytes);
        for mut function in
            outline(path, &text).into_iter().filter(|own| own.kind == DefinitionKind::Function)
        {
            let place = Excerpt {
                file: path.display().to_string(),
                line: line_at(&text, function.start),
                text: String::new(),
            };
            functions.push((function.names.remove(0), place));
        }
    }
    // The first call is the test's own heading.
    let body = test.split_once('(').map_or(test, |(_, body)| body);
    let last_call = |name: &str| {
        let is_whole = |&start: &usize| {
            !body[..start].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_')
        };
        body.match_indices(&format!("{name}(")).map(|(start, _)| start).filter(is_whole).last()
    };
    functions.retain(|(name, _)| last_call(name).is_some());
    functions.sort_by_key(|(name, _)| last_call(name));
    functions.split_off(functions.len().saturating_sub(MOST_CALLED))
}
