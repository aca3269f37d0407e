//! Choosing how to start a program, and measuring its board and its clock.
//!
//! This is done once for a submission, with seeds of its own, so it is the same for every case.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::board::{Board, bricks, still_marks};
use super::bricks::{Bricks, CELL};
use super::program::{Entry, Identity, Program, Scene, Way};
use super::start_faults::StartFault;
use super::survey::Survey;
use super::{fitting, title};
use crate::base::text::clip;
use crate::engine::referee::racket::CallError;
use crate::engine::referee::{RefereeResult, Violation};
use crate::games::tetra::rules::Event;

/// The games that are started to see how well an entry deals, and the shapes that settle it.
const SAMPLES: usize = 12;

const VARIED: usize = 3;

/// The games in which an entry is watched.
const WATCHED: usize = 4;

/// An entry is given up when this many seeds fail and none works: the program's own, and a guess.
const OWN_FAILURES: usize = 12;

const GUESS_FAILURES: usize = 3;

/// The most entries that are measured, of those that are random and of those that are not.
const MOST_MEASURED: usize = 10;

/// The guesses, of each of those kinds, that are tried with keys in case they show a title.
const MOST_PROMPTED: usize = 2;

/// A piece that is not seen to move in the time of this many rows is behind a countdown.
const LATEST_START: i32 = 8;

/// Guesses that run out of time or memory are costly, so the search ends after this many.
const MOST_RUNAWAYS: usize = 6;

/// The most ticks that a piece may take to fall a row.
const SLOWEST: i32 = 120;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Finding {
    Found(Survey),
    /// The program starts itself by this entry, and then fails.
    Fails(String, CallError),
    Lost {
        fault: StartFault,
        remarks: Vec<String>,
    },
}

/// Entries compare by these, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    falls: bool,
    shapes: usize,
    is_own: bool,
    /// Whether each game began with a lone piece, near the top and between the walls.
    is_tidy: bool,
    /// A pile in a world that was made for a test adds to the still marks.
    bareness: std::cmp::Reverse<usize>,
}

pub struct Measured {
    survey: Survey,
    still: BTreeSet<Identity>,
    rank: Rank,
}

/// An error is the ruling on every case of a program that cannot be played.
pub fn find(program: &mut Program) -> Result<Survey, RefereeResult> {
    match search(program) {
        Ok(Finding::Found(survey)) => Ok(survey),
        Ok(Finding::Fails(label, trouble)) => {
            Err(RefereeResult::broken(Violation::troubled(0, label, &trouble)))
        }
        Ok(Finding::Lost { fault, remarks }) => Err(fault.ruling(remarks)),
        Err(trouble) => {
            Err(StartFault::NoEntry.ruling(vec![format!("While the file was searched, {trouble}.")]))
        }
    }
}

fn search(program: &mut Program) -> Result<Finding, CallError> {
    if let Some(finding) = program.recall()? {
        return Ok(finding);
    }
    let entries = program.entries()?;
    let (mut best, mut tried): (Option<Measured>, Vec<(usize, Option<CallError>)>) = (None, Vec::new());
    let (mut measured, mut runaways, mut has_drawn) = ([0, 0], 0, false);
    let mut own_shapes = 0;
    for (index, entry) in entries.iter().enumerate() {
        let attempt = try_seeds(program, Way::plain(index), entry).and_then(|Trial { seeds, is_random }| {
            has_drawn = true;
            measured[usize::from(is_random)] += 1;
            let is_wanted = measured[usize::from(is_random)] <= MOST_MEASURED;
            let may_wait = !entry.guess || measured[usize::from(is_random)] <= MOST_PROMPTED;
            if is_wanted { get_going(program, Way::plain(index), entry, &seeds, may_wait) } else { Ok(None) }
        });
        if let Ok(Some(Measured { survey: Survey { is_own: true, .. }, rank: Rank { shapes, .. }, .. })) =
            attempt
        {
            own_shapes = own_shapes.max(shapes);
        }
        match attempt {
            Ok(Some(new)) if best.as_ref().is_none_or(|best| new.rank > best.rank) => best = Some(new),
            Ok(_) => tried.push((index, None)),
            Err(CallError::Halted) => return Err(CallError::Halted),
            Err(trouble) => {
                runaways += usize::from(!matches!(trouble, CallError::Raised(_)));
                tried.push((index, Some(trouble)));
            }
        }
        // A guess cannot beat the program's own start, but another of its own may have no debris.
        let is_past_own = entries.get(index + 1).is_none_or(|next| next.guess);
        let is_settled =
            |rank: Rank| rank.shapes == VARIED && (rank.is_own && is_past_own || rank.is_tidy && rank.falls);
        if runaways == MOST_RUNAWAYS || best.as_ref().is_some_and(|best| is_settled(best.rank)) {
            break;
        }
    }
    let (finding, still) = match best {
        Some(Measured { mut survey, mut still, .. }) => {
            survey.own_start_varies = (own_shapes > 0).then_some(own_shapes > 1);
            match fitting::settle(program, &mut survey, &mut still) {
                Ok(()) => (Finding::Found(survey), Vec::from_iter(still)),
                Err(reason) => {
                    let fault = StartFault::UnreadableBoard { reason: reason.into() };
                    let remark = "That is no fault in the program, but it means that a person must mark it.";
                    (Finding::Lost { fault, remarks: vec![remark.into()] }, Vec::new())
                }
            }
        }
        None => (not_found(&entries, &tried, has_drawn), Vec::new()),
    };
    program.keep(&finding, &still)?;
    Ok(finding)
}

/// `tried` has the trouble of each entry, or none for one that drew a scene.
fn not_found(entries: &[Entry], tried: &[(usize, Option<CallError>)], has_drawn: bool) -> Finding {
    if entries.is_empty() {
        let remark = "The file has no `big-bang`, at top level or in a function.";
        return Finding::Lost { fault: StartFault::NoBigBang, remarks: vec![remark.into()] };
    }
    // A call that takes nothing cannot have been given the wrong thing.
    let is_certain = |entry: &Entry| !entry.label.starts_with('(') || !entry.label.contains(' ');
    let certain = tried.iter().find(|(index, _)| is_certain(&entries[*index]));
    if !has_drawn && let Some((index, Some(trouble))) = certain {
        return Finding::Fails(entries[*index].label.clone(), trouble.clone());
    }
    let mut remarks = vec![format!(
        "Ways of starting the game that were tried: {}. The likeliest were these.",
        tried.len()
    )];
    let mut tried = Vec::from_iter(tried);
    tried.sort_by_key(|(_, trouble)| trouble.is_some());
    for (index, trouble) in tried.into_iter().take(6) {
        let outcome = trouble
            .as_ref()
            .map_or("it drew a scene, but no squares in it moved".into(), CallError::to_string);
        remarks.push(format!("`{}`: {outcome}.", clip(&entries[*index].label, 60)));
    }
    Finding::Lost { fault: if has_drawn { StartFault::NoBoard } else { StartFault::NoEntry }, remarks }
}

/// How an entry fared with the first few seeds.
pub struct Trial {
    /// Those with which it started. There is at least one.
    seeds: Vec<usize>,
    is_random: bool,
}

/// Trouble here means that the entry does not work. A deal that fails only sometimes does not make it so.
fn try_seeds(program: &mut Program, way: Way, entry: &Entry) -> Result<Trial, CallError> {
    let most_failures = if entry.guess { GUESS_FAILURES } else { OWN_FAILURES };
    let (mut seeds, mut scenes) = (Vec::new(), Vec::new());
    for seed in 0..WATCHED + OWN_FAILURES {
        match program.start(way, seed) {
            Ok(first) => {
                seeds.push(seed);
                scenes.push(unless_troubled(program.obey(Event::Tick, 4))?.unwrap_or(first));
            }
            Err(CallError::Halted) => return Err(CallError::Halted),
            Err(trouble) if seeds.is_empty() && seed + 1 == most_failures => return Err(trouble),
            Err(_) => {}
        }
        if seeds.len() == WATCHED {
            break;
        }
    }
    Ok(Trial { seeds, is_random: scenes.windows(2).any(|pair| pair[0] != pair[1]) })
}

/// The student's faults are for the cases to find.
fn unless_troubled(result: Result<Scene, CallError>) -> Result<Option<Scene>, CallError> {
    match result {
        Err(CallError::Halted) => Err(CallError::Halted),
        other => Ok(other.ok()),
    }
}

/// The scenes of a game's opening. Arrows are pressed only if the clock moves nothing.
fn watch(program: &mut Program, way: Way, seed: usize) -> Result<Vec<Scene>, CallError> {
    let mut scenes = Vec::from_iter(unless_troubled(program.start(way, seed))?);
    let tries = [
        (Event::Tick, 1, 8),
        (Event::Tick, 4, 6),
        (Event::Tick, 20, 8),
        (Event::Left, 1, 4),
        (Event::Right, 1, 6),
    ];
    for (event, times, looks) in tries {
        for _ in 0..looks {
            if scenes.is_empty() || scenes.len() > 6 {
                return Ok(scenes);
            }
            let Some(scene) = unless_troubled(program.obey(event, times))? else { break };
            if scenes.last() != Some(&scene) {
                scenes.push(scene);
            }
        }
    }
    Ok(scenes)
}

/// Measures an entry as it stands, or else after a key that gets a piece falling.
fn get_going(
    program: &mut Program,
    plain: Way,
    entry: &Entry,
    seeds: &[usize],
    may_wait: bool,
) -> Result<Option<Measured>, CallError> {
    let is_going = |measured: &Measured| measured.rank.falls && measured.rank.shapes > 0;
    let measured = measure(program, plain, entry, seeds)?;
    if may_wait && !measured.as_ref().is_some_and(is_going) {
        for way in title::ways_past(program, plain, seeds[0]) {
            if let Some(going) = measure(program, way, entry, seeds).ok().flatten().filter(is_going) {
                return Ok(Some(going));
            }
        }
    }
    Ok(measured)
}

fn measure(
    program: &mut Program,
    way: Way,
    entry: &Entry,
    seeds: &[usize],
) -> Result<Option<Measured>, CallError> {
    let games: Vec<Vec<Scene>> =
        seeds.iter().map(|&seed| watch(program, way, seed)).collect::<Result<_, _>>()?;
    let still = still_marks(&games);
    let Some(board) = Board::find(&games, &still) else { return Ok(None) };
    let wide = board.unwalled();
    let see = |scene: &Scene| bricks(&wide, &still, scene);

    let seed = seeds[games.iter().position(|game| game.len() > 1).unwrap_or(0)];
    let pace = pace(program, way, seed, &see)?;
    if let Some(Pace { period, delay, .. }) =
        pace.filter(|pace| way.wait == 0 && pace.delay > LATEST_START * pace.period)
    {
        return measure(program, Way { wait: delay - period, ..way }, entry, seeds);
    }
    let (mut shapes, mut is_tidy) = (BTreeSet::new(), true);
    let mut samples = 0;
    for seed in 0..2 * SAMPLES {
        if samples == SAMPLES {
            break;
        }
        let Some(first) = unless_troubled(program.start(way, seed))? else { continue };
        samples += 1;
        let first = see(&first);
        let piece = match pace {
            Some(Pace { period, .. }) => unless_troubled(program.obey(Event::Tick, 5 * period))?
                .map(|scene| see(&scene).without(&first)),
            None => None,
        };
        let piece = piece.unwrap_or_else(|| first.clone());
        shapes.extend(piece.letter());
        is_tidy &=
            first.bottom() < board.floor - CELL && piece.top() <= 8 * CELL && !wide.is_through_a_wall(&piece);
    }
    let rank = Rank {
        falls: pace.is_some(),
        shapes: shapes.len().min(VARIED),
        is_own: !entry.guess,
        is_tidy,
        bareness: std::cmp::Reverse(still.len()),
    };
    let survey = Survey {
        way,
        label: clip(&entry.label, 60).to_string(),
        board,
        period: pace.map(|pace| pace.period),
        is_steady: pace.is_some_and(|pace| pace.fall == CELL),
        is_varied: shapes.len() >= VARIED,
        is_own: !entry.guess && (!entry.completed || shapes.len() > 1),
        own_start_varies: None,
        seeds: seeds.to_vec(),
    };
    Ok(Some(Measured { survey, still, rank }))
}

#[derive(Clone, Copy)]
pub struct Pace {
    /// The ticks in which the piece falls a row or more, and how far it then falls.
    period: i32,
    fall: i32,
    /// The ticks until it is first seen to move.
    delay: i32,
}

fn pace(
    program: &mut Program,
    way: Way,
    seed: usize,
    see: &dyn Fn(&Scene) -> Bricks,
) -> Result<Option<Pace>, CallError> {
    let Some(first) = unless_troubled(program.start(way, seed))? else { return Ok(None) };
    // What was there at first may be debris or a preview. The piece's lowest bricks are always new.
    let (first, mut since) = (see(&first), None);
    for tick in 1..=5 * SLOWEST {
        let Some(scene) = unless_troubled(program.obey(Event::Tick, 1))? else { break };
        let now = see(&scene);
        let bottom = now.without(&first).bottom();
        match since {
            Some((then, from)) if bottom >= from + CELL => {
                return Ok(Some(Pace { period: tick - then, fall: bottom - from, delay: then }));
            }
            None if bottom > 0 => since = Some((tick, bottom)),
            None if tick > SLOWEST && !now.is_empty() && now.top() >= 0 => break,
            _ => {}
        }
    }
    Ok(None)
}
