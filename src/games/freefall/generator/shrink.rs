//! Simpler forms of a script, over both its commands and its set-up.

use super::draft::Draft;
use crate::engine::Source;
use crate::engine::scripts::removals;
use crate::games::freefall::rules::{Block, Command, EMPTY, GameResult, Line, SIZE, START_COLUMN, STONE};

/// A script with more lines than this has them removed before any is changed.
const FEW_LINES: usize = 16;
const WIDTH: i32 = SIZE as i32;
const HOME: i32 = START_COLUMN as i32;

pub fn simpler(source: &Source) -> Vec<Source> {
    let Some(draft) = Draft::read(source) else { return Vec::new() };
    let Draft { lines, commands } = &draft;
    let fewer_commands = removals(commands).map(|commands| Draft { lines: lines.clone(), commands });
    let fewer_lines = removals(lines).map(|lines| Draft { lines, commands: commands.clone() });
    let removed = fewer_commands.chain(fewer_lines).filter(|other| !other.lines.is_empty());

    let mut changed = Vec::new();
    if lines.len() <= FEW_LINES {
        changed.extend(head_starts(&draft));
        changed.extend(without_pairs(&draft));
        changed.extend(with_a_line_changed(&draft));
        changed.extend(with_all_lines_moved(&draft));
        changed.extend(with_a_direction_changed(&draft));
        let own = weight(&draft);
        changed.retain(|other| !other.lines.is_empty() && weight(other) < own);
    }
    removed.chain(changed).map(|draft| draft.source()).collect()
}

/// Less is simpler. A game that is not won is simpler than one that is, since one rule fewer
/// bears on it: that lets a wrong shot be told from a wrong win.
fn weight(draft: &Draft) -> impl Ord + use<> {
    let over_lines =
        |size: fn(&Line) -> i32| draft.lines.iter().map(|line| i64::from(size(line)).abs()).sum::<i64>();
    let directions = draft.commands.iter().map(|command| match command {
        Command::Move(direction) | Command::Storm(direction) => u64::from(direction.unsigned_abs()),
        _ => 0,
    });
    (
        (draft.commands.len(), draft.lines.len(), draft.result() == Some(GameResult::Won)),
        over_lines(|line| line.block.0.into()),
        over_lines(|line| line.length),
        over_lines(|line| line.row),
        over_lines(|line| line.column.saturating_sub(HOME)),
        directions.sum::<u64>(),
    )
}

/// Trades the first commands for the set-up that they lead to. The player either walks
/// to the same column, or stays where the game starts and has the blocks moved instead.
fn head_starts(draft: &Draft) -> Vec<Draft> {
    let count = draft.commands.len();
    let mut cuts: Vec<usize> = [1, 2, 4].iter().flat_map(|&few| [few, count.saturating_sub(few)]).collect();
    // Marchers keep their step only if a multiple of four shifts goes.
    cuts.extend([count / 2, count / 8 * 4]);
    cuts.retain(|cut| (1..=count).contains(cut));
    cuts.sort_by(|one, other| other.cmp(one));
    cuts.dedup();
    let both_ways = |cut: usize| {
        let state = draft.state_after(cut);
        let (way, rest) = (state.player as i32 - HOME, &draft.commands[cut..]);
        let rows = (0..).zip(&state.map).chain((1..).map(|above: i32| -above).zip(&state.sky));
        let lines: Vec<Line> = rows.flat_map(|(row, blocks)| runs(row, blocks)).collect();
        let walk = vec![Command::Move(way.signum()); way.unsigned_abs() as usize];
        [
            Draft { lines: moved(&lines, 0, -way), commands: rest.into() },
            Draft { lines, commands: [&walk, rest].concat() },
        ]
    };
    cuts.into_iter().flat_map(both_ways).collect()
}

/// The lines that make up one row.
fn runs(row: i32, blocks: &[Block]) -> Vec<Line> {
    let mut column = 0;
    let runs = blocks.chunk_by(|one, other| one == other).map(|run| {
        column += run.len() as i32;
        Line { row, column: column - run.len() as i32, length: run.len() as i32, block: run[0] }
    });
    runs.filter(|line| line.block != EMPTY).collect()
}

/// The lines that fit, each moved and cut off at the sides.
fn moved(lines: &[Line], down: i32, right: i32) -> Vec<Line> {
    let lines = lines.iter().filter(|line| line.fits()).map(|line| {
        let (start, end) = ((line.column + right).max(0), (line.column + line.length + right).min(WIDTH));
        Line { row: line.row + down, column: start, length: end - start, ..*line }
    });
    lines.filter(|line| line.length > 0).collect()
}

/// Without two commands that may cancel out, or four shifts, which are one round of a march.
fn without_pairs(draft: &Draft) -> impl Iterator<Item = Draft> {
    let runs = [2, 4].into_iter().flat_map(|length| draft.commands.windows(length).enumerate());
    let cancels = |run: &[Command]| match run {
        [Command::Move(one), Command::Move(other)] => one != other,
        _ => run.iter().all(|&command| command == Command::Shift),
    };
    runs.filter(move |(_, run)| cancels(run)).map(|(start, run)| Draft {
        lines: draft.lines.clone(),
        commands: [&draft.commands[..start], &draft.commands[start + run.len()..]].concat(),
    })
}

fn with_a_line_changed(draft: &Draft) -> impl Iterator<Item = Draft> {
    draft.lines.iter().enumerate().flat_map(move |(index, &line)| {
        changes(line).map(move |line| {
            let mut changed = draft.clone();
            changed.lines[index] = line;
            changed
        })
    })
}

fn changes(line: Line) -> impl Iterator<Item = Line> {
    let Line { row, column, length, block } = line;
    let blocks = [STONE, Block(3), Block(block.0 - 1)].into_iter().filter(|&block| block != EMPTY);
    let shorter = |length: i32| [(column, length), (column.saturating_add(line.length - length), length)];
    let spans = [1, 2, length / 2, length - 1].into_iter().filter(|&less| less > 0 && less < length);
    let columns = [HOME, WIDTH, -1, column / 2, column - column.saturating_sub(HOME).signum()];
    // The longer spans keep a block back from a win.
    let spans: Vec<(i32, i32)> = (spans.flat_map(shorter).chain([(HOME, 1)]))
        .chain(columns.map(|column| (column, length)))
        .chain([(column, length.saturating_add(1)), (0, WIDTH)])
        .collect();
    let rows = [0, WIDTH, row / 2, row - row.signum()];
    (blocks.map(move |block| Line { block, ..line }))
        .chain(spans.into_iter().map(move |(column, length)| Line { column, length, ..line }))
        .chain(rows.map(|row| Line { row, ..line }))
}

/// Towards the top row or the player, with each line keeping its place among the others.
fn with_all_lines_moved(draft: &Draft) -> impl Iterator<Item = Draft> {
    let highest = draft.lines.iter().filter(|line| line.fits()).map(|line| line.row).min().unwrap_or(0);
    let ways = [(-highest.max(0), 0), (-1, 0), (0, 1), (0, -1)];
    let ways = ways.into_iter().filter(|_| draft.lines.len() > 1);
    ways.map(|(down, right)| Draft {
        lines: moved(&draft.lines, down, right),
        commands: draft.commands.clone(),
    })
}

fn with_a_direction_changed(draft: &Draft) -> impl Iterator<Item = Draft> {
    draft.commands.iter().enumerate().flat_map(move |(index, &command)| {
        let plainer = match command {
            Command::Move(direction) if direction.unsigned_abs() > 1 => {
                vec![Command::Move(0), Command::Move(2 * direction.signum())]
            }
            Command::Storm(_) => [0, 1, 2, 5].map(Command::Storm).into(),
            _ => Vec::new(),
        };
        plainer.into_iter().map(move |command| {
            let mut changed = draft.clone();
            changed.commands[index] = command;
            changed
        })
    })
}
