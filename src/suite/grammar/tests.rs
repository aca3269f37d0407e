use std::path::Path;

use super::compile;
use super::node::Grammar;
use crate::engine::generator::{Generator, Scope};
use crate::engine::{Seeded, Source};
use crate::suite::config::keys::SuiteFile;
use crate::suite::config::yaml::YamlFile;

const EVERY_FEATURE: &str = "generator:
  words: {name: ann|bob|cy, price: 0.50..9.99, cell: ['#', '.', '<a..c><1..3>']}
  args: <-v|> <size=2..4>
  files:
    map.txt: {repeat: size, each: {repeat: size, each: <cell>, join: ''}}
  setup:
    - {count: n=2..3, each: <name>, distinct: true}
    - {count: 0..4, each: {repeat: n, each: <1..n>, join: ' ', distinct: true}}
  commands:
    - buy <who=name> <price> <who>
    - {weight: 3, lines: [look, '<0..n-1> << <n+1>']}
    - {count: 1..2, each: <-5..5>}
  length: 0..6
  ending: [quit, y]
";

fn grammar(text: &str) -> Grammar {
    let yaml = YamlFile::of(Path::new("suite.yaml"), text);
    compile(&yaml, &yaml.parse::<SuiteFile>().unwrap().generator.unwrap().0).unwrap()
}

fn scope() -> Scope {
    Scope { focus: String::new(), others: Default::default(), options: Default::default() }
}

#[test]
fn a_grammar_recognises_all_that_it_gives() {
    let grammar = grammar(EVERY_FEATURE);
    for seed in 0..200 {
        let source = grammar.generate(&scope(), &mut Seeded::new(seed));
        assert!(grammar.allows(&scope(), &source), "{source:?}");
        let longer = Source { script: source.script.clone() + "y\n", ..source };
        assert!(!grammar.allows(&scope(), &longer), "{longer:?}");
    }
}

#[test]
fn a_wrong_count_a_number_out_of_range_and_a_repeat_are_not_allowed() {
    let grammar = grammar("generator: {setup: {count: n=1..3, each: <1..n>, distinct: true}}");
    let allowed = ["2\n2\n1\n", "2\n1\n", "2\n1\n3\n", "2\n1\n1\n", "0\n"]
        .map(|script| grammar.allows(&scope(), &Source::new(script)));
    assert_eq!(allowed, [true, false, false, false, false]);
}

#[test]
fn removing_an_item_lowers_its_count_and_takes_one_separator() {
    let grammar = grammar("generator: {setup: {count: 0..3, each: <1..9>, join: ', '}}");
    let simpler = grammar.simpler(&Source::new("3\n4, 5, 6\n"));
    let scripts: Vec<&str> = simpler.iter().map(|source| &*source.script).collect();
    for wanted in ["0\n\n", "2\n5, 6\n", "2\n4, 6\n", "2\n4, 5\n", "3\n4, 1, 6\n"] {
        assert!(scripts.contains(&wanted), "{wanted:?} is not in {scripts:?}");
    }
}

#[test]
fn what_a_seed_gives_is_pinned() {
    let (grammar, mut hasher) = (grammar(EVERY_FEATURE), blake3::Hasher::new());
    for seed in 0..50 {
        let Source { script, args, files, .. } = grammar.generate(&scope(), &mut Seeded::new(seed));
        hasher.update(format!("{script}{args:?}{files:?}").as_bytes());
    }
    assert_eq!(&hasher.finalize().to_hex()[..16], "ea002754dbcea692");
}
