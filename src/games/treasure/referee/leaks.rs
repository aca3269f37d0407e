//! Leaks, from valgrind's log. Its other complaints are not counted: the course's own terminal code can cause them.

use std::collections::BTreeSet;

use super::{Judged, Stop};
use crate::engine::referee::Violation;
use crate::engine::referee::terminal::{Bench, Report};

const ALLOCATORS: &[&str] = &["malloc", "calloc", "realloc"];

pub fn judge(report: &Report, steps: usize, bench: &mut dyn Bench) -> Judged {
    let foul = |fault: &str, remark: String| {
        Err(Stop::Broken(Box::new(Violation {
            step: steps,
            fault: fault.into(),
            remarks: vec![remark],
            ..Violation::default()
        })))
    };
    if !bench.calls_any(ALLOCATORS) {
        return foul(
            "the program never calls malloc",
            "The rubric gives no points for leaks to a program that allocates nothing.".into(),
        );
    }
    let makers: Vec<String> =
        leaked(&report.leak_log, report.exited).iter().map(|function| format!("`{function}`")).collect();
    if makers.is_empty() {
        return Ok(());
    }
    foul(
        "memory is leaked when the game ends",
        format!("valgrind found blocks that were never freed. They were allocated in {}.", makers.join(", ")),
    )
}

/// The functions whose blocks were not freed. What the C library keeps for an open file is not the student's.
/// One that did not exit, having crashed, is not charged as well for what it was still using.
pub fn leaked(log: &str, exited: bool) -> BTreeSet<&str> {
    let lines: Vec<&str> =
        log.lines().filter_map(|line| Some(line.strip_prefix("==")?.split_once("==")?.1.trim())).collect();
    let records = lines.split(|line| line.is_empty()).filter_map(|record| {
        record.split_first().filter(|(head, _)| {
            head.contains(" in loss record ") && (exited || !head.contains("still reachable"))
        })
    });
    let stacks = records.map(|(_, frames)| {
        frames.iter().filter_map(|frame| frame.split_whitespace().nth(2)).collect::<Vec<_>>()
    });
    let is_a_files = |stack: &Vec<&str>| {
        stack.iter().any(|function| function.contains("fopen") || function.starts_with("_IO_file"))
    };
    stacks
        .filter(|stack| !is_a_files(stack))
        .map(|stack| stack.into_iter().find(|function| !ALLOCATORS.contains(function)).unwrap_or("?"))
        .collect()
}
