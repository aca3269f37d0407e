//! Choosing how to start a program, and measuring its board and its clock.
//!
//! This is done once for a submission, with seeds of its own, so it is the same for every case.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::board::{Board, still_marks};
use super::bricks::{Bricks, CELL};
use super::program::{Entry, Identity, Program, Scene};
use crate::engine::referee::racket::Trouble;
use crate::games::tetra::rules::Event;
use crate::text::clip;

/// The games that are started to see how well an entry deals, and the shapes that settle it.
const SAMPLES: usize = 12;
const VARIED: usize = 3;
/// The most entries that are measured, of those that are random and of those that are not.
const MOST_MEASURED: usize = 10;
/// Guesses that run out of time or memory are costly, so the search ends after this many.
const MOST_RUNAWAYS: usize = 3;
/// The most ticks that a piece may take to fall a row.
const SLOWEST: i32 = 120;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Survey {
    pub entry: usize,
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
        let attempt = is_random(program, index).and_then(|is_random| {
            has_drawn = true;
            measured[usize::from(is_random)] += 1;
            let is_wanted = measured[usize::from(is_random)] <= MOST_MEASURED;
            if is_wanted { measure(program, index, entry) } else { Ok(None) }
        });
        match attempt {
            Ok(Some(new)) if best.as_ref().is_none_or(|best| new.merit > best.merit) => best = Some(new),
            Ok(_) => tried.push((index, "it drew a scene, but no squares in it moved".into())),
            Err(Trouble::Halted) => return Err(Trouble::Halted),
            Err(trouble) => {
                runaways += usize::from(!matches!(trouble, Trouble::Raised(_)));
                tried.push((index, trouble.fault()));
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
        Some(Measured { mut survey, still, .. }) => {
            fit(program, &mut survey, &still);
            (Finding::Found(survey), Vec::from_iter(still))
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
fn is_random(program: &mut Program, entry: usize) -> Result<bool, Trouble> {
    let (mut scenes, mut error) = (Vec::new(), None);
    for seed in 0..4 {
        match program.start(entry, seed) {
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
fn watch(program: &mut Program, entry: usize, seed: usize) -> Result<Vec<Scene>, Trouble> {
    let mut scenes = Vec::from_iter(unless_raised(program.start(entry, seed))?);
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

fn bricks(board: &Board, still: &BTreeSet<Identity>, scene: &Scene) -> Bricks {
    board.read(scene.marks.iter().filter(|mark| !still.contains(&mark.identity())))
}

fn measure(program: &mut Program, index: usize, entry: &Entry) -> Result<Option<Measured>, Trouble> {
    let games: Vec<Vec<Scene>> = (0..4).map(|seed| watch(program, index, seed)).collect::<Result<_, _>>()?;
    let still = still_marks(&games);
    let Some(board) = Board::find(&games, &still) else { return Ok(None) };
    let wide = board.unwalled();
    let see = |scene: &Scene| bricks(&wide, &still, scene);

    let seed = games.iter().position(|game| game.len() > 1).unwrap_or(0);
    let pace = pace(program, index, seed, &see)?;
    let (mut shapes, mut is_tidy) = (BTreeSet::new(), true);
    for seed in 0..SAMPLES {
        let Some(first) = unless_raised(program.start(index, seed))? else { continue };
        let first = see(&first);
        let piece = match pace {
            Some((period, _)) => {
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
        entry: index,
        label: clip(&entry.label, 60).to_string(),
        board,
        period: pace.map(|(period, _)| period),
        is_steady: pace.is_some_and(|(_, fall)| fall == CELL),
        is_varied: shapes.len() >= VARIED,
    };
    Ok(Some(Measured { survey, still, merit }))
}

/// The ticks in which the piece falls a row or more, and how far it then falls.
fn pace(
    program: &mut Program,
    entry: usize,
    seed: usize,
    see: &dyn Fn(&Scene) -> Bricks,
) -> Result<Option<(i32, i32)>, Trouble> {
    let Some(first) = unless_raised(program.start(entry, seed))? else { return Ok(None) };
    // What was there at first may be debris or a preview. The piece's lowest bricks are always new.
    let (first, mut since) = (see(&first), None);
    for tick in 1..=5 * SLOWEST {
        let Some(scene) = unless_raised(program.obey(Event::Tick, 1))? else { break };
        let now = see(&scene);
        let bottom = now.without(&first).bottom();
        match since {
            Some((then, from)) if bottom >= from + CELL => return Ok(Some((tick - then, bottom - from))),
            None if bottom > 0 => since = Some((tick, bottom)),
            None if tick > SLOWEST && !now.is_empty() && now.top() >= 0 => break,
            _ => {}
        }
    }
    Ok(None)
}

/// Where the picture does not show the walls and the floor, a piece is sent to find them.
/// Trouble leaves them as they were: the cases will meet it again.
fn fit(program: &mut Program, survey: &mut Survey, still: &BTreeSet<Identity>) {
    if !survey.board.is_in_doubt {
        return;
    }
    let (wide, period) = (survey.board.unwalled(), survey.period.unwrap_or(0));
    let mut after = |seed, events: &[(Event, i32)]| {
        let mut scene = program.start(survey.entry, seed).ok()?;
        let first = bricks(&wide, still, &scene);
        for &(event, times) in events {
            scene = program.obey(event, times).ok()?;
        }
        Some(bricks(&wide, still, &scene).without(&first)).filter(|bricks| !bricks.is_empty())
    };
    let mut pushed = |arrow| -> Vec<Bricks> {
        (0..5).filter_map(|seed| after(seed, &[(Event::Tick, 5 * period), (arrow, wide.width)])).collect()
    };
    let left = pushed(Event::Left).iter().map(Bricks::left).min();
    let right = pushed(Event::Right).iter().map(Bricks::right).max();
    if let Some((left, right)) = left.zip(right) {
        survey.board.fit_walls(left, right);
    }
    if let Ok(first) = program.start(survey.entry, 0) {
        let first = bricks(&wide, still, &first);
        let falling = (0..wide.floor / CELL + 8).map_while(|_| program.obey(Event::Tick, period).ok());
        let mut lowest = 0;
        for bottom in falling.map(|scene| bricks(&wide, still, &scene).without(&first).bottom()) {
            if bottom <= lowest && lowest > wide.floor / 2 {
                break;
            }
            lowest = bottom;
        }
        survey.board.fit_floor(lowest);
    }
}
