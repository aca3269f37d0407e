//! Judging leaks by their size and kind. A program that leaks plays a second, longer game, which
//! shows whether each leak grows with the moves, with the undos, or not at all.

use std::collections::{BTreeMap, BTreeSet};

use super::behaviours::{BULK_FREED, HISTORY_FREED, LEAKS, UNDONE_FREED};
use super::case::Case;
use super::fault::{Fault, Growth};
use super::findings::Findings;
use super::game::Game;
use super::goals::Goal;
use super::opening::Opening;
use super::rule::Rule;
use super::undo::UNDO_KEY;
use super::{charges, misuse};
use crate::base::text::abbreviate_list;
use crate::engine::referee::terminal::{Launcher, Purpose};
use crate::engine::referee::valgrind::{self, ALLOCATORS, Leak, Leaks};
use crate::engine::referee::{Charge, Input, RefereeResult, Violation};

/// How many more moves the longer game makes, or makes and undoes.
const DETOUR: usize = 4;

/// A game that was played to its end under valgrind.
#[derive(Default)]
struct Played {
    inputs: Vec<Input>,
    is_won: bool,
    /// How many moves were kept, and how many undone.
    kept: usize,
    undone: usize,
    leaks: Leaks,
}

pub fn judge(case: &Case, bench: &mut dyn Launcher, in_the_light: Option<&Opening>) -> RefereeResult {
    let played = match play(case, bench, in_the_light, |_| {}) {
        Ok(played) => played,
        Err(ruling) => return ruling,
    };
    if !bench.calls_any(ALLOCATORS) {
        return RefereeResult::broken(Violation::new(Fault::NoMalloc));
    }
    if played.leaks.is_empty() {
        return RefereeResult::Pass;
    }
    let (growth, longer) = measure_growth(case, bench, in_the_light, &played);
    let mut findings = Findings::new(Rule::Leaks);
    findings.hold(&[BULK_FREED]);
    findings.hold(match growth {
        Growth::Fixed => &[HISTORY_FREED, UNDONE_FREED],
        Growth::WithMoves => &[HISTORY_FREED],
        Growth::WithUndos => &[UNDONE_FREED],
        Growth::Unknown => &[],
    });

    let mut by_function = BTreeMap::<&str, Vec<(&Leak, bool)>>::new();
    for (chain, leak) in &played.leaks {
        let grows = longer.get(chain).is_some_and(|longer| longer.blocks > leak.blocks);
        by_function.entry(&leak.function).or_default().push((leak, grows));
    }
    let never_frees = !bench.calls_any(&["free"]);
    for (function, leaks) in by_function {
        let mut violation = describe(function, &leaks, growth, played.is_won, case.setup.map.rows);
        if never_frees {
            violation.charge = Charge::to(LEAKS);
            violation.remarks.push("The program never calls free.".into());
        }
        if let Some(last) = played.inputs.last() {
            (violation.step, violation.input, violation.inputs) =
                (played.inputs.len(), last.word.clone(), played.inputs.clone());
            violation
                .remarks
                .insert(0, format!("This game ended in a {}.", if played.is_won { "win" } else { "loss" }));
        }
        findings.report(violation);
    }
    findings.ruling()
}

/// `leaks` are one function's, each with whether the longer game made it larger.
fn describe(
    function: &str,
    leaks: &[(&Leak, bool)],
    growth: Growth,
    after_a_win: bool,
    rows: usize,
) -> Violation {
    let grows = leaks.iter().any(|&(_, grows)| grows);
    let fault = Fault::Leak {
        function: function.into(),
        after_a_win,
        bytes: leaks.iter().map(|(leak, _)| leak.bytes).sum(),
        blocks: leaks.iter().map(|(leak, _)| leak.blocks).sum(),
        growth: if grows || growth == Growth::Unknown { growth } else { Growth::Fixed },
    };
    let mut behaviours = charges::behaviours(&fault).to_vec();
    // A map takes a block for each row.
    let fixed_blocks: usize = leaks.iter().filter(|(_, grows)| !grows).map(|(leak, _)| leak.blocks).sum();
    behaviours.extend((fixed_blocks >= rows).then_some(BULK_FREED));

    let lines =
        Vec::from_iter(leaks.iter().filter_map(|(leak, _)| leak.line.as_deref()).collect::<BTreeSet<_>>());
    let mut remarks = Vec::from_iter(
        (!lines.is_empty()).then(|| format!("The memory was allocated at {}.", abbreviate_list(&lines, 5))),
    );
    match growth {
        Growth::WithMoves if grows => remarks.push("A game with more moves leaks more.".into()),
        Growth::WithUndos if grows => {
            remarks.push("A game with more moves that are undone leaks more.".into())
        }
        _ => {}
    }
    Violation { charge: Charge::to(&behaviours), remarks, ..Violation::new(fault) }
}

/// What a longer game has more of, and that game's leaks.
fn measure_growth(
    case: &Case,
    bench: &mut dyn Launcher,
    in_the_light: Option<&Opening>,
    played: &Played,
) -> (Growth, Leaks) {
    // After several moves, and not just one undo, a single block cannot be one for each. The last move
    // may leave none.
    if played.leaks.values().all(|leak| leak.blocks == 1) && played.kept > 2 && played.undone != 1 {
        return (Growth::Fixed, Leaks::new());
    }
    let undoes = played.undone > 0;
    let detour = |game: &mut Game| {
        game.has_strayed = true;
        let moves = (0..DETOUR).take_while(|_| game.step_aside()).count();
        for _ in 0..if undoes { moves } else { 0 } {
            game.add(UNDO_KEY);
        }
    };
    match play(case, bench, in_the_light, detour) {
        Ok(longer)
            if longer.kept > played.kept
                && longer.undone >= played.undone + usize::from(undoes)
                && longer.leaks == played.leaks =>
        {
            (Growth::Fixed, longer.leaks)
        }
        Ok(longer) if longer.is_won != played.is_won => (Growth::Unknown, Leaks::new()),
        Ok(longer) if undoes && longer.undone > played.undone && longer.kept <= played.kept => {
            (Growth::WithUndos, longer.leaks)
        }
        Ok(longer) if longer.undone == 0 && longer.kept > played.kept => (Growth::WithMoves, longer.leaks),
        Ok(longer) => (Growth::Unknown, longer.leaks),
        Err(_) => (Growth::Unknown, Leaks::new()),
    }
}

/// The error is the ruling on a game that could not be played to its end.
fn play(
    case: &Case,
    bench: &mut dyn Launcher,
    in_the_light: Option<&Opening>,
    detour: impl Fn(&mut Game),
) -> Result<Played, RefereeResult> {
    let (setup, mut played, mut ruling) = (&case.setup, Played::default(), RefereeResult::Pass);
    let report = bench.run(case.start(Purpose::CountLeaks), &mut |terminal| {
        if let Some(misuse) = setup.misuse {
            ruling = misuse::judge(misuse, &setup.map, terminal);
            return;
        }
        ruling = match Game::open(&setup.map, setup.dark, case.rule, terminal, in_the_light) {
            Ok(mut game) => {
                detour(&mut game);
                game.play(&case.keys, &case.goals);
                played = Played {
                    inputs: game.inputs.clone(),
                    is_won: game.pieces.player == game.map.treasure || !game.reached.contains(&Goal::Lose),
                    // The move that ends the game is in no history yet.
                    kept: game.undos.moves() + 1,
                    undone: game.undos.total,
                    leaks: Leaks::new(),
                };
                game.findings.ruling()
            }
            Err(ruling) => ruling,
        };
    });
    match ruling {
        RefereeResult::Pass => {
            // A program that crashed is not charged as well for what it was still using.
            Ok(Played { leaks: valgrind::leaks(&report.leak_log, report.exited), ..played })
        }
        other => Err(other),
    }
}
