//! What the shipped cases promise, so that a correct program passes them and one bug costs one part.

use std::fs;

use super::{Step, steps};
use crate::support::{files_under, repo};

/// Ten times the 0.01 within which a program's numbers must agree.
const MARGIN: f64 = 0.1;
const MICE: [&str; 6] = ["button-down", "drag", "button-up", "move", "enter", "leave"];

struct Case {
    name: String,
    /// The line of the event that leads to each step after the first.
    events: Vec<String>,
    steps: Vec<Step>,
}

impl Case {
    fn moves(&self) -> impl Iterator<Item = (&Step, &str, &Step)> {
        self.steps.windows(2).zip(&self.events).map(|(pair, event)| (&pair[0], event.as_str(), &pair[1]))
    }
}

/// The cases of the groups whose names start with `prefix`.
fn cases(prefix: &str) -> Vec<Case> {
    let root = repo("cases/ducks/");
    let read = |script: std::path::PathBuf| {
        let name = script.to_str()?.strip_prefix(&root)?.strip_suffix("/input.txt")?.to_owned();
        let mut events = Vec::new();
        for line in fs::read_to_string(&script).unwrap().lines() {
            match line.split_once(' ') {
                Some(("wall" | "duck", _)) => {}
                Some((event @ ("tick" | "drop"), count)) => {
                    events.extend(vec![event.into(); count.parse().unwrap()])
                }
                _ => events.push(line.into()),
            }
        }
        let steps = steps(&fs::read_to_string(script.with_file_name("expected.txt")).unwrap());
        assert_eq!(steps.len(), events.len() + 1, "{name}");
        name.starts_with(prefix).then_some(Case { name, events, steps })
    };
    let cases: Vec<Case> = files_under(root.as_ref()).into_iter().filter_map(read).collect();
    assert!(!cases.is_empty(), "{prefix}");
    cases
}

fn numbers(line: &str) -> Vec<f64> {
    line.split(' ').filter_map(|word| word.parse().ok()).collect()
}

/// How far a point is outside a block, or if negative inside it.
fn clearance((left, top): (i32, i32), x: f64, y: f64) -> f64 {
    (x - f64::from(left + 15)).abs().max((y - f64::from(top + 15)).abs()) - 15.0
}

/// Whether the step comes within the margin of deciding a contact the other way.
fn is_knife_edge(before: &Step, event: &str) -> bool {
    let grazes = |x, y, fall| {
        before.blocks.iter().any(|&(left, top)| clearance((left, top + fall), x, y).abs() < MARGIN)
    };
    match (event, &numbers(event)[..], &numbers(&before.duck)[..]) {
        ("tick", _, &[x, y, dx, dy]) => {
            let (x, y) = (x + dx / 28.0, y + dy / 28.0);
            (x - 800.0).abs() < MARGIN || (y - 600.0).abs() < MARGIN || grazes(x, y, 0) || grazes(x, y, 1)
        }
        (_, &[x, y], _) if event.starts_with("remove") => {
            (x.fract(), y.fract()) != (0.0, 0.0) && grazes(x, y, 0)
        }
        (_, mouse, _) => mouse == [200.0, 400.0],
    }
}

#[test]
fn only_the_rulings_meet_a_knife_edge_or_the_rest_point() {
    for case in cases("") {
        let step = case.moves().position(|(before, event, _)| is_knife_edge(before, event));
        assert_eq!(step.is_some(), case.name.starts_with("rulings/"), "{} after step {step:?}", case.name);
    }
}

#[test]
fn each_part_calls_only_its_own_functions() {
    let playing = [&MICE[..], &["tick"]].concat();
    for (part, allowed) in [
        ("part1", &[][..]),
        ("part2", &["remove"]),
        ("part3", &["draw-blocks"]),
        ("part4", &[&playing[..], &["draw-game"]].concat()),
        ("part5", &playing),
        ("part6", &["drop"]),
        ("part7", &playing),
    ] {
        for case in cases(part) {
            let mut commands = case.events.iter().filter_map(|event| event.split(' ').next());
            assert!(commands.all(|command| allowed.contains(&command)), "{}", case.name);
            assert_eq!(case.events.is_empty(), part == "part1", "{}", case.name);
        }
    }
}

/// Each block is on the ground or squarely on another, so no reading of part 6 moves it.
#[test]
fn nothing_can_fall_in_parts_4_and_5() {
    for case in cases("part4").into_iter().chain(cases("part5")) {
        for Step { blocks, .. } in &case.steps {
            assert!(blocks.iter().all(|&(x, y)| y == 570 || blocks.contains(&(x, y + 30))), "{}", case.name);
        }
    }
}

#[test]
fn nothing_is_hit_in_part_4() {
    for case in cases("part4") {
        assert!(case.steps.iter().all(|step| step.blocks == case.steps[0].blocks), "{}", case.name);
    }
}

/// The handout does not say what is drawn on top, nor how large the duck is.
#[test]
fn nothing_that_is_drawn_overlaps() {
    for case in cases("part") {
        for Step { duck, blocks } in case.steps.iter().filter(|step| step.duck.starts_with("scene")) {
            for &(x, y) in blocks {
                let near = blocks.iter().filter(|other| (other.0 - x).abs() < 30 && (other.1 - y).abs() < 30);
                assert_eq!(near.count(), 1, "{}", case.name);
                if let [duck_x, duck_y] = numbers(duck)[..] {
                    assert!(clearance((x, y), duck_x, duck_y) > 100.0, "{}", case.name);
                }
            }
        }
    }
}
