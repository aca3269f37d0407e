//! playmark's benchmarks. `cargo bench` runs them all, and `cargo bench -- NAME` one.

mod auditing;
mod class;
mod dialogue;
mod hunting;
mod languages;
mod marking;
mod pages;
mod peers;
mod refereed;
mod rules;
mod similar;
mod small;
mod steps;
mod support;
mod unit_tests;

use support::{Bench, Result};

type Benchmark = fn(&Bench) -> Result<()>;

const ALL: &[(&str, Benchmark)] = &[
    ("short", peers::short_games),
    ("long", peers::long_games),
    ("latency", small::latency),
    ("watch", small::watch),
    ("engine", small::engine),
    ("diff", small::diff),
    ("steps", steps::cost),
    ("rules", rules::added_time),
    ("dialogue", dialogue::prompts),
    ("refereed", refereed::classes),
    ("pages", pages::submissions),
    ("dark", refereed::dark_game),
    ("pytest", unit_tests::pytest),
    ("loaded", class::loaded),
    ("class", class::scale),
    ("python-class", languages::python_scale),
    ("classes", languages::against_the_floor),
    ("marking", marking::large_class),
    ("hunt", hunting::planted),
    ("correct", hunting::correct),
    ("grammar", hunting::by_grammar),
    ("guess", hunting::by_guessing),
    ("audit", auditing::courses),
    ("similar", similar::ranking),
    ("similar-scale", similar::scale),
];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [role, folder] = &arguments[..]
        && let Some(peer) = role.strip_prefix("--be-")
    {
        return peers::be(peer, folder.as_ref());
    }
    for (name, benchmark) in
        ALL.iter().filter(|(name, _)| arguments.is_empty() || arguments.iter().any(|wanted| wanted == name))
    {
        println!("\n== {name}");
        benchmark(&Bench::new()?)?;
    }
    Ok(())
}
