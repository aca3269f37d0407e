//! `junit.xml`: one flat test suite for each submission, which GitLab and GitHub's actions both read.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::terminal::{TextBuffer, reproduce};
use crate::base::text::escape_control;
use crate::judge::Verdict;
use crate::marks::results::{CaseResult, Results, SubmissionResult};

type Xml<'a> = Writer<&'a mut dyn Write>;

pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let name = |result: &SubmissionResult| match results.suites.len() {
        1 => escape_control(&result.id),
        _ => escape_control(format!("{} ({})", result.id, result.suite)),
    };
    let totals = totals(&results.submissions);
    xml.create_element("testsuites")
        .with_attribute(("name", "playmark"))
        .with_attributes(pairs(&totals))
        .write_inner_content(|xml| {
            results.submissions.iter().try_for_each(|result| suite(xml, result, &name(result)))
        })?;
    writeln!(xml.into_inner())
}

fn suite(xml: &mut Xml, result: &SubmissionResult, name: &str) -> io::Result<()> {
    let totals = totals(std::slice::from_ref(result));
    let element =
        xml.create_element("testsuite").with_attribute(("name", name)).with_attributes(pairs(&totals));
    element.write_inner_content(|xml| {
        if result.cases.is_empty() && result.mark.is_none() {
            // It could not be read, and an empty suite would look like a pass.
            let reason = escape_control(result.reason.as_deref().unwrap_or_default());
            let attributes = [("classname", name), ("name", "submission"), ("time", "0.000")];
            let element = xml.create_element("testcase").with_attributes(attributes);
            element.write_inner_content(|xml| {
                problem(xml, "error", &result.status.to_string(), &reason, &reason)
            })?;
        }
        result.cases.iter().try_for_each(|case| test_case(xml, result, name, case))
    })?;
    Ok(())
}

fn test_case(xml: &mut Xml, result: &SubmissionResult, class: &str, case: &CaseResult) -> io::Result<()> {
    let (name, time) = (escape_control(&*case.id), seconds(case.usage.wall));
    let attributes = [("classname", class), ("name", &name), ("time", &time)];
    let element = xml.create_element("testcase").with_attributes(attributes);
    let Some(index) = case.failure else { return element.write_empty().map(drop) };
    let (program, example) = (Path::new("playmark"), &result.failures[index].case);
    let message = escape_control(case.message.as_deref().unwrap_or_default());
    let body = if **example == *case.id {
        TextBuffer::default().cause(result, index, program).plain()
    } else {
        let command = reproduce(program, result, &case.id).join("\n");
        format!("{message}\nThe same cause is explained under {}.\n{command}", escape_control(example))
    };
    let tag = if case.verdict.withholds_mark() { "error" } else { "failure" };
    element.write_inner_content(|xml| problem(xml, tag, &case.verdict.to_string(), &message, &body)).map(drop)
}

/// Some readers show only the message, and others only the body.
fn problem(xml: &mut Xml, tag: &str, kind: &str, message: &str, body: &str) -> io::Result<()> {
    xml.create_element(tag)
        .with_attributes([("type", kind), ("message", message)])
        .write_text_content(BytesText::new(body))
        .map(drop)
}

fn totals(submissions: &[SubmissionResult]) -> [(&'static str, String); 4] {
    let cases = || submissions.iter().flat_map(|result| &result.cases);
    let unread = submissions.iter().filter(|result| result.cases.is_empty() && result.mark.is_none()).count();
    let errors = cases().filter(|case| case.verdict.withholds_mark()).count();
    let failed = cases().filter(|case| case.verdict != Verdict::Pass).count();
    [
        ("tests", (cases().count() + unread).to_string()),
        ("failures", (failed - errors).to_string()),
        ("errors", (errors + unread).to_string()),
        ("time", seconds(cases().map(|case| case.usage.wall).sum())),
    ]
}

fn pairs<'a>(totals: &'a [(&'static str, String)]) -> impl Iterator<Item = (&'a str, &'a str)> {
    totals.iter().map(|(name, value)| (*name, value.as_str()))
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}
