//! Choosing how to start a program, and measuring its board and its clock.
//!
//! This is done once for a submission, with seeds of its own, so it is the same for every case.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::board::{Board, still_marks};
use super::bricks::{Bricks, CELL};
use super::program::{Entry, Identity, Program, Scene, Way};
use super::{fitting, title};
use crate::engine::referee::racket::Trouble;
use crate::games::tetra::rules::Event;
use crate::text::clip;

/// The games that are started to see how well an entry deals, and the shapes that settle it.
const SAMPLES: usize = 12;
const VARIED: usize = 3;
/// The most entries that are measured, of those that are random and of those that are not.
const MOST_MEASURED: usize = 10;
/// The guesses, of each of those kinds, that are tried with keys in case they show a title.
const MOST_PROMPTED: usize = 2;
/// A piece that is not seen to move in the time of this many rows is behind a countdown.
const LATEST_START: i32 = 8;
/// Guesses that run out of time or memory are costly, so the search ends after this many.
const MOST_RUNAWAYS: usize = 3;
/// The most ticks that a piece may take to fall a row.
const SLOWEST: i32 = 120;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Survey {
    pub way: Way,
    pub label: String,
    pub board: Board,
    /// The ticks that a piece takes to fall a row, if it falls at all.
    pub period: Option<i32>,
    /// Whether it falls exactly a row in that time, so that a fall need not be watched.
    pub is_steady: bool,
    /// Whether starting again gives other shapes. If not, only a landing does.
    pub is_varied: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Finding {
    Found(Survey),
    /// The program starts itself by this entry, and then fails.
    Fails(usize, String),
    Lost {
        fault: String,
        remarks: Vec<String>,
    },
}

/// Entries compare by these, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    falls: bool,
    shapes: usize,
    is_own: bool,
    /// Whether each game began with a lone piece, near the top and between the walls.
    is_tidy: bool,
    /// A pile in a world that was made for a test adds to the still marks.
    bareness: std::cmp::Reverse<usize>,
}

struct Measured {
    survey: Survey,
    still: BTreeSet<Identity>,
    merit: Merit,
}

pub fn find(program: &mut Program) -> Result<Finding, Trouble> {
    if let Some(finding) = program.recall()? {
        return Ok(finding);
    }
    let entries = program.entries()?;
    let (mut best, mut tried): (Option<Measured>, Vec<(usize, String)>) = (None, Vec::new());
    let (mut measured, mut runaways, mut has_drawn) = ([0, 0], 0, false);
    for (index, entry) in entries.iter().enumerate() {
        let attempt = is_random(program, Way::plain(index)).and_then(|is_random| {
            has_drawn = true;
            measured[usize::from(is_random)] += 1;
            let is_wanted = measured[usize::from(is_random)] <= MOST_MEASURED;
            let may_wait = !entry.guess || measured[usize::from(is_random)] <= MOST_PROMPTED;
            if is_wanted { get_going(program, Way::plain(index), entry, may_wait) } else { Ok(None) }
        });
        match attempt {
            Ok(Some(new)) if best.as_ref().is_none_or(|best| new.merit > best.merit) => best = Some(new),
            Ok(_) => tried.push((index, "it drew a scene, but no squares in it moved".into())),
            Err(Trouble::Halted) => return Err(Trouble::Halted),
            Err(trouble) => {
                runaways += usize::from(!matches!(trouble, Trouble::Raised(_)));
                tried.push((index, trouble.to_string()));
            }
        }
        // A guess cannot beat the program's own start, but another of its own may have no debris.
        let is_past_own = entries.get(index + 1).is_none_or(|next| next.guess);
        let is_settled = |merit: Merit| {
            merit.shapes == VARIED && (merit.is_own && is_past_own || merit.is_tidy && merit.falls)
        };
        if runaways == MOST_RUNAWAYS || best.as_ref().is_some_and(|best| is_settled(best.merit)) {
            break;
        }
    }
    let (finding, still) = match best {
        Some(Measured { mut survey, mut still, .. }) => {
            match fitting::settle(program, &mut survey, &mut still) {
                Ok(()) => (Finding::Found(survey), Vec::from_iter(still)),
                Err(fault) => {
                    let remark = "That is no fault in the program, but it means that a person must mark it.";
                    (Finding::Lost { fault: fault.into(), remarks: vec![remark.into()] }, Vec::new())
                }
            }
        }
        None => (not_found(&entries, &tried, has_drawn), Vec::new()),
    };
    program.keep(&finding, &still)?;
    Ok(finding)
}

fn not_found(entries: &[Entry], tried: &[(usize, String)], has_drawn: bool) -> Finding {
    // A call that takes nothing cannot have been given the wrong thing.
    let is_certain = |entry: &Entry| !entry.label.starts_with('(') || !entry.label.contains(' ');
    if let Some(index) = entries.iter().position(is_certain).filter(|_| !has_drawn) {
        return Finding::Fails(index, entries[index].label.clone());
    }
    let mut remarks = vec![if entries.is_empty() {
        "The file has no `big-bang`, at top level or in a function.".to_owned()
    } else {
        format!("Ways of starting the game that were tried: {}. The likeliest were these.", tried.len())
    }];
    let mut tried = Vec::from_iter(tried);
    tried.sort_by_key(|(_, outcome)| !outcome.starts_with("it drew"));
    let told = tried.iter().take(6);
    remarks
        .extend(told.map(|(index, outcome)| format!("`{}`: {outcome}.", clip(&entries[*index].label, 60))));
    let fault =
        if has_drawn { "no board could be found in the scene" } else { "no way to start the game was found" };
    Finding::Lost { fault: fault.into(), remarks }
}

/// Trouble here means that the entry does not work. One bad shape does not make it so.
fn is_random(program: &mut Program, way: Way) -> Result<bool, Trouble> {
    let (mut scenes, mut error) = (Vec::new(), None);
    for seed in 0..4 {
        match program.start(way, seed) {
            Ok(first) => scenes.push(unless_raised(program.obey(Event::Tick, 4))?.unwrap_or(first)),
            Err(Trouble::Raised(_)) if seed == 2 && scenes.is_empty() => break,
            Err(raised @ Trouble::Raised(_)) => error = Some(raised),
            Err(trouble) => return Err(trouble),
        }
    }
    match error {
        Some(error) if scenes.is_empty() => Err(error),
        _ => Ok(scenes.windows(2).any(|pair| pair[0] != pair[1])),
    }
}

fn unless_raised(result: Result<Scene, Trouble>) -> Result<Option<Scene>, Trouble> {
    match result {
        Err(Trouble::Raised(_)) => Ok(None),
        other => other.map(Some),
    }
}

/// The scenes of a game's opening. Arrows are pressed only if the clock moves nothing.
fn watch(program: &mut Program, way: Way, seed: usize) -> Result<Vec<Scene>, Trouble> {
    let mut scenes = Vec::from_iter(unless_raised(program.start(way, seed))?);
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
            let Some(scene) = unless_raised(program.obey(event, times))? else { break };
            if scenes.last() != Some(&scene) {
                scenes.push(scene);
            }
        }
    }
    Ok(scenes)
}

pub fn bricks(board: &Board, still: &BTreeSet<Identity>, scene: &Scene) -> Bricks {
    board.read(scene.marks.iter().filter(|mark| !still.contains(&mark.identity())))
}

/// Measures an entry as it stands, or else after a key that gets a piece falling.
fn get_going(
    program: &mut Program,
    plain: Way,
    entry: &Entry,
    may_wait: bool,
) -> Result<Option<Measured>, Trouble> {
    let is_going = |measured: &Measured| measured.merit.falls && measured.merit.shapes > 0;
    let measured = measure(program, plain, entry)?;
    if may_wait && !measured.as_ref().is_some_and(is_going) {
        for way in title::ways_past(program, plain) {
            if let Some(going) = measure(program, way, entry).ok().flatten().filter(is_going) {
                return Ok(Some(going));
            }
        }
    }
    Ok(measured)
}

fn measure(program: &mut Program, way: Way, entry: &Entry) -> Result<Option<Measured>, Trouble> {
    let games: Vec<Vec<Scene>> = (0..4).map(|seed| watch(program, way, seed)).collect::<Result<_, _>>()?;
    let still = still_marks(&games);
    let Some(board) = Board::find(&games, &still) else { return Ok(None) };
    let wide = board.unwalled();
    let see = |scene: &Scene| bricks(&wide, &still, scene);

    let seed = games.iter().position(|game| game.len() > 1).unwrap_or(0);
    let pace = pace(program, way, seed, &see)?;
    if let Some(Pace { period, delay, .. }) =
        pace.filter(|pace| way.wait == 0 && pace.delay > LATEST_START * pace.period)
    {
        return measure(program, Way { wait: delay - period, ..way }, entry);
    }
    let (mut shapes, mut is_tidy) = (BTreeSet::new(), true);
    for seed in 0..SAMPLES {
        let Some(first) = unless_raised(program.start(way, seed))? else { continue };
        let first = see(&first);
        let piece = match pace {
            Some(Pace { period, .. }) => {
                unless_raised(program.obey(Event::Tick, 5 * period))?.map(|scene| see(&scene).without(&first))
            }
            None => None,
        };
        let piece = piece.unwrap_or_else(|| first.clone());
        shapes.extend(piece.letter());
        is_tidy &=
            first.bottom() < board.floor - CELL && piece.top() <= 8 * CELL && !wide.is_through_a_wall(&piece);
    }
    let merit = Merit {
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
    };
    Ok(Some(Measured { survey, still, merit }))
}

#[derive(Clone, Copy)]
struct Pace {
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
) -> Result<Option<Pace>, Trouble> {
    let Some(first) = unless_raised(program.start(way, seed))? else { return Ok(None) };
    // What was there at first may be debris or a preview. The piece's lowest bricks are always new.
    let (first, mut since) = (see(&first), None);
    for tick in 1..=5 * SLOWEST {
        let Some(scene) = unless_raised(program.obey(Event::Tick, 1))? else { break };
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
