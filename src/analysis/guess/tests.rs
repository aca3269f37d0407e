use super::{Constants, Guesser};
use crate::engine::generator::{Generator, Scope};
use crate::engine::{Seeded, Source};

/// Guessed inputs and their simpler forms, as lines. In an example, `;` ends a line.
fn guesses(examples: &[&str]) -> Vec<Vec<String>> {
    let examples = examples.iter().map(|text| Source::new(text.replace(';', "\n"))).collect();
    let guesser = Guesser::new(examples, Vec::new(), Constants::default());
    let scope = Scope { focus: String::new(), others: Default::default(), options: Default::default() };
    let mut sources: Vec<Source> =
        (0..150).map(|seed| guesser.generate(&scope, &mut Seeded::new(seed))).collect();
    let simpler: Vec<Source> = sources[..4].iter().flat_map(|source| guesser.simpler(source)).collect();
    sources.extend(simpler);
    sources.iter().map(|source| source.script.lines().map(String::from).collect()).collect()
}

fn words(line: &str) -> usize {
    line.split_whitespace().count()
}

fn numbers(line: &str) -> Vec<usize> {
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn a_count_stays_in_step_with_its_list_and_the_ending_stays_last() {
    let all =
        guesses(&["2;ann 5;bob 7;top;sum;top;quit;", "3;cy 1;di 9;ed 4;sum;quit;", "1;flo 3;top;sum;quit;"]);
    for lines in &all {
        let count: usize = lines[0].parse().unwrap();
        assert!(lines[1..=count].iter().all(|line| words(line) == 2), "{lines:?}");
        assert!(
            lines[count + 1..lines.len() - 1].iter().all(|line| line == "top" || line == "sum"),
            "{lines:?}"
        );
        assert_eq!(lines.last().unwrap(), "quit");
    }
    assert!(all.iter().any(|lines| lines[0].parse::<usize>().unwrap() > 6));
    assert!(all.iter().any(|lines| lines.windows(20).any(|run| run.iter().all(|line| *line == run[0]))));
}

#[test]
fn a_count_stays_in_step_with_the_numbers_on_one_line() {
    let all = guesses(&["3;5 1 4;", "5;9 2 6 5 3;", "2;7 7;"]);
    for lines in &all {
        assert_eq!((lines.len(), numbers(&lines[0])[0]), (2, words(&lines[1])), "{lines:?}");
    }
    assert!(all.iter().any(|lines| words(&lines[1]) > 6));
}

#[test]
fn a_board_keeps_its_stated_size_and_its_one_player() {
    let all = guesses(&["3 5;#####;#@..#;#####;d;d;a;a;d;s;", "4 6;######;#.@..#;#..#.#;######;s;d;s;a;"]);
    for lines in &all {
        let [rows, columns] = numbers(&lines[0])[..] else { panic!("{lines:?}") };
        assert!(lines[1..=rows].iter().all(|row| row.len() == columns), "{lines:?}");
        assert!(lines[rows + 1..].iter().all(|line| line.len() == 1), "{lines:?}");
    }
    assert!(all[..150].iter().all(|lines| lines.concat().matches('@').count() == 1));
    assert!(all[..150].iter().any(|lines| lines[0] != "3 5" && lines[0] != "4 6"));
}

#[test]
fn commands_that_are_counted_stay_so() {
    for lines in guesses(&["3;push 4;push 9;pop;", "4;pop;push 2;pop;pop;", "2;push 5;push 1;"]) {
        assert_eq!(numbers(&lines[0])[0], lines.len() - 1, "{lines:?}");
    }
}

#[test]
fn a_list_keeps_the_line_that_ends_it() {
    for lines in guesses(&["ann 4;bob 9;end;best;all;best;", "cy 2;di 3;ed 8;end;all;all;"]) {
        let end = lines.iter().position(|line| line == "end").unwrap();
        assert!(lines[..end].iter().all(|line| words(line) == 2), "{lines:?}");
        assert!(lines[end + 1..].iter().all(|line| line == "best" || line == "all"), "{lines:?}");
    }
}

#[test]
fn odd_examples_give_guesses_too() {
    for examples in [
        &[""][..],
        &[";;"],
        &["é ü;→ 3;", "999999999999999999 -999999999999999999;0.000000001;"],
        &["7;", "", "a;b;"],
    ] {
        assert!(guesses(examples).len() >= 150);
    }
}
