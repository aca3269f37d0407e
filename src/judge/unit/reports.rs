//! Reports in JUnit XML and in TAP. Totals and plans are ignored: only a test that is seen to pass counts.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::events::{Problem, ProblemKind};

/// A test's name, and its problem unless it passed. A name may come more than once.
pub type Reported = (String, Option<Problem>);

/// The tests of a report in either format, as far as it can be read.
pub fn read_report(text: &str) -> Vec<Reported> {
    let start = text.find("<testsuite").filter(|&start| {
        let line = text[..start].rsplit('\n').next().unwrap_or_default().trim();
        line.is_empty() || line.ends_with("?>")
    });
    let mut tests = start.map_or_else(Vec::new, |start| junit(&text[start..]));
    if tests.is_empty() {
        tests = tap(text);
    }
    for (name, _) in &mut tests {
        *name = name
            .split(|letter: char| letter.is_control() || letter == ' ')
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ");
    }
    tests.retain(|(name, _)| !name.is_empty());
    tests
}

fn problem(kind: ProblemKind, message: &str) -> Problem {
    Problem { kind, message: message.into(), ..Problem::default() }
}

fn attribute(element: &BytesStart, name: &str) -> String {
    let found = element.try_get_attribute(name).ok().flatten();
    found.map_or(String::new(), |found| unescaped(&found.value))
}

fn unescaped(text: &str) -> String {
    unescape(text).map_or(text.into(), Into::into)
}

/// A test counts once its element is closed, so a report that was cut short passes nothing by mistake.
fn junit(text: &str) -> Vec<Reported> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut tests, mut open) = (Vec::new(), None::<Reported>);
    loop {
        match reader.read_event() {
            Ok(Event::Start(element)) => match (element.name().as_ref(), &mut open) {
                ("testcase", _) => {
                    let parts = [attribute(&element, "classname"), attribute(&element, "name")];
                    let parts: Vec<&str> =
                        parts.iter().map(String::as_str).filter(|part| !part.is_empty()).collect();
                    let was_run =
                        !["notrun", "skipped", "disabled"].contains(&&*attribute(&element, "status"));
                    open = Some((parts.join("::"), (!was_run).then(|| problem(ProblemKind::Skipped, ""))));
                }
                (
                    tag @ ("failure" | "error" | "skipped" | "flakyFailure" | "flakyError"),
                    Some((_, own @ None)),
                ) => {
                    let kind = if tag == "skipped" { ProblemKind::Skipped } else { ProblemKind::Reported };
                    let Ok(inner) = reader.read_text(element.name()) else { return tests };
                    let body = match inner.trim().strip_prefix("<![CDATA[") {
                        Some(data) => data.replace("]]>", "").replace("<![CDATA[", ""),
                        None => unescaped(&inner),
                    };
                    let summary = attribute(&element, "message");
                    let is_repeated = body.contains(summary.lines().next().unwrap_or_default());
                    *own =
                        Some(problem(kind, &if is_repeated { body } else { format!("{summary}\n{body}") }));
                }
                _ => {}
            },
            Ok(Event::End(element)) if element.name().as_ref() == "testcase" => tests.extend(open.take()),
            Ok(Event::Eof) | Err(_) => return tests,
            Ok(_) => {}
        }
    }
}

/// A line that sums up subtests is no test itself, and gives them the start of their names.
fn tap(text: &str) -> Vec<Reported> {
    // Each test has the indent of the last line that named it.
    let mut tests: Vec<(usize, Reported)> = Vec::new();
    let mut headings: Vec<(usize, &str)> = Vec::new();
    let (mut count, mut in_yaml, mut is_about_last) = (0, None, false);
    for line in text.lines() {
        let (said, indent) = (line.trim(), line.len() - line.trim_start().len());
        in_yaml = in_yaml.filter(|&yaml| said.is_empty() || indent >= yaml);
        let result = tap_result(said).filter(|_| in_yaml.is_none());
        if let Some((number, description, own)) = result {
            count += usize::from(indent == 0);
            let name = match (description.is_empty(), number) {
                (false, _) => description,
                (true, "") => count.to_string(),
                (true, number) => number.into(),
            };
            headings.retain(|(open, _)| *open < indent);
            is_about_last = !adopt_subtests(&mut tests, indent, &name);
            if is_about_last {
                tests.push((indent, (name, own)));
            }
        } else if said.starts_with("Bail out!") && in_yaml.is_none() {
            break;
        } else if let Some(name) = said.strip_prefix("# Subtest: ") {
            headings.push((indent, name));
            is_about_last = false;
        } else if said == "---" || said == "..." {
            in_yaml = (said == "---" && indent > 0).then_some(indent);
        } else if said.starts_with("1..") && in_yaml.is_none() {
            is_about_last = false;
        } else if let Some((_, (_, Some(problem)))) = tests.last_mut().filter(|_| is_about_last) {
            let detail = in_yaml.and_then(|yaml| line.get(yaml..)).or(said.strip_prefix('#').map(str::trim));
            problem.message.extend(detail.map(|detail| format!("{detail}\n")));
        }
    }
    for (indent, name) in headings.into_iter().rev() {
        adopt_subtests(&mut tests, indent, name);
    }
    tests.into_iter().map(|(_, test)| test).collect()
}

/// Returns whether the last tests are indented further, and so are subtests of `parent`.
fn adopt_subtests(tests: &mut [(usize, Reported)], indent: usize, parent: &str) -> bool {
    let subtests = tests.iter_mut().rev().take_while(|(own, _)| *own > indent);
    subtests.map(|(own, (name, _))| (*own, *name) = (indent, format!("{parent}::{name}"))).count() > 0
}

/// The number, the description and the problem in a line such as `not ok 3 - adds # TODO later`.
fn tap_result(line: &str) -> Option<(&str, String, Option<Problem>)> {
    let (failed, rest) = line.strip_prefix("not ").map_or((false, line), |rest| (true, rest));
    let rest = rest.strip_prefix("ok").filter(|rest| rest.is_empty() || rest.starts_with(' '))?.trim_start();
    let digits = rest.split(' ').next().filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    let (number, rest) = rest.split_at(digits.map_or(0, str::len));
    let is_directive = |&(at, _): &(usize, &str)| {
        let word = rest[at + 1..].trim_start().to_lowercase();
        !rest[..at].ends_with('\\') && ["skip", "todo", "time="].iter().any(|start| word.starts_with(start))
    };
    let (description, directive) =
        rest.split_at(rest.match_indices('#').find(is_directive).map_or(rest.len(), |(at, _)| at));
    let directive = directive.trim_start_matches(['#', ' ']);
    let own = if !directive.is_empty() && !directive.starts_with("time=") {
        Some(problem(ProblemKind::Skipped, &format!("{directive}\n")))
    } else {
        failed.then(|| problem(ProblemKind::Reported, ""))
    };
    let description = description.trim();
    Some((number, description.strip_prefix("- ").unwrap_or(description).replace("\\#", "#"), own))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<String> {
        let shown = |(name, problem): Reported| match problem {
            None => format!("{name}: pass"),
            Some(Problem { kind: ProblemKind::Skipped, .. }) => format!("{name}: skip"),
            Some(problem) => format!("{name}: {}", problem.message.trim()),
        };
        read_report(text).into_iter().map(shown).collect()
    }

    #[test]
    fn tap_gives_leaves_and_counts_no_skip_or_todo_as_a_pass() {
        let text = "1..9\nokay\nok\nnot ok 2 - a \\# b\n  ---\n  got: |\n    ok 7 - fake\n  ...\nok 3 c # Skip no\n\
                    ok 4 d #todo\n    ok 1 - in\n    not ok 2 - out\n    # why\nnot ok 5 - both\n\
                    # Subtest: cut\n    ok 1 - first\nBail out!\nok 7 - late\n";
        let wanted = [
            "1: pass",
            "a # b: got: |\n  ok 7 - fake",
            "c: skip",
            "d: skip",
            "both::in: pass",
            "both::out: why",
            "cut::first: pass",
        ];
        assert_eq!(read(text), wanted);
    }

    #[test]
    fn junit_xml_is_read_as_far_as_it_goes() {
        let text = r#"<?xml version="1.0"?><testsuites><testsuite tests="9"><testcase name="a &amp; b"/>
            <testcase classname="C" name="b"><failure message="1 &lt; 2"/><system-out>x</system-out></testcase>
            <testcase name="c"><error><![CDATA[<boom>]]></error></testcase><testcase name="d"><skipped/></testcase>
            <testcase name="e" status="notrun"/><testcase name="cut">"#;
        assert_eq!(read(text), ["a & b: pass", "C::b: 1 < 2", "c: <boom>", "d: skip", "e: skip"]);
    }
}
