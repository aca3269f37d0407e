//! Functions that call themselves, at once or through others.

use std::collections::{BTreeSet, HashMap, VecDeque};

use crate::base::text::{quoted, quoted_list};
use crate::source::finding::{Finding, FindingKind, MOST_FINDINGS};
use crate::source::names::{Use, Uses};
use crate::source::program::Code;

/// For each function, those that it calls, each with the call.
type Graph<'a> = Vec<Vec<(usize, &'a Use)>>;

pub fn recursive_calls(code: &Code) -> Vec<Finding> {
    let settings: BTreeSet<&Vec<String>> = code.all_units().map(|unit| &unit.defines).collect();
    let found_with = |kind| -> Vec<Finding> {
        settings.iter().flat_map(|defines| cycles(code, &graph(code, defines, kind), kind)).collect()
    };
    let sure = found_with(FindingKind::Broken);
    if sure.is_empty() { found_with(FindingKind::Unsure) } else { sure }
}

/// The calls of one build. With `Broken`, only those that are sure.
fn graph<'a>(code: &Code<'a>, defines: &[String], kind: FindingKind) -> Graph<'a> {
    let has_variant = |path: &str| code.all_units().any(|unit| unit.path == path && unit.defines == defines);
    let is_built: Vec<bool> = code
        .all_units()
        .map(|unit| unit.defines == defines || (unit.defines.is_empty() && !has_variant(&unit.path)))
        .collect();
    let Uses { functions, all } = code.uses();
    let mut graph: Graph = vec![Vec::new(); functions.len()];
    for used in all.iter().filter(|used| is_built[used.unit]) {
        for &(caller, _) in used.callers.iter().filter(|(_, is_sure)| *is_sure || kind == FindingKind::Unsure)
        {
            graph[caller].extend(used.own.iter().map(|&callee| (callee, used)));
        }
    }
    drop_dead_ends(&mut graph);
    graph
}

/// Drops the calls of each function that is sure to return, so that little is left to search.
fn drop_dead_ends(graph: &mut Graph) {
    let mut callers = vec![Vec::new(); graph.len()];
    graph
        .iter()
        .enumerate()
        .for_each(|(caller, calls)| calls.iter().for_each(|&(callee, _)| callers[callee].push(caller)));
    let mut open: Vec<usize> = graph.iter().map(Vec::len).collect();
    let mut ended: Vec<usize> = (0..graph.len()).filter(|&function| open[function] == 0).collect();
    while let Some(function) = ended.pop() {
        graph[function].clear();
        for &caller in &callers[function] {
            open[caller] -= 1;
            ended.extend((open[caller] == 0).then_some(caller));
        }
    }
}

fn cycles(code: &Code, graph: &Graph, kind: FindingKind) -> Vec<Finding> {
    let functions = &code.uses().functions;
    let finding = |start: usize| {
        let (first_call, through) = way_back(graph, start)?;
        let (unit, name) = (code.unit(first_call.unit), quoted(&functions[start].name));
        let calls = if kind == FindingKind::Broken { "calls" } else { "may call" };
        let sentence = match &through[..] {
            [] => format!("{name} {calls} itself"),
            _ => format!(
                "{name} {calls} itself through {}",
                quoted_list(through.iter().map(|&it| &functions[it].name), 5)
            ),
        };
        (first_call.is_students && code.judges(unit))
            .then(|| unit.finding_on(kind, first_call.line, sentence))
    };
    (0..graph.len())
        .filter(|&start| functions[start].is_students)
        .filter_map(finding)
        .take(MOST_FINDINGS)
        .collect()
}

/// The first call on the shortest way from a function back to itself, and the functions on that way.
fn way_back<'a>(graph: &Graph<'a>, start: usize) -> Option<(&'a Use, Vec<usize>)> {
    let mut reached_by = HashMap::<usize, (usize, &Use)>::new();
    let mut waiting = VecDeque::from([start]);
    while !reached_by.contains_key(&start) {
        let caller = waiting.pop_front()?;
        for &(callee, call) in &graph[caller] {
            reached_by.entry(callee).or_insert_with(|| {
                waiting.push_back(callee);
                (caller, call)
            });
        }
    }
    let (mut through, mut step) = (Vec::new(), reached_by[&start]);
    while step.0 != start {
        through.insert(0, step.0);
        step = reached_by[&step.0];
    }
    Some((step.1, through))
}
