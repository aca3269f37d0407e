//! 3.4 and 3.5: the first board is the map file's, in the handout's characters.

use super::behaviours::{CR_LF, MAP, OTHER_SIZES};
use super::board::Board;
use super::charges;
use super::fault::{Fault, Thing};
use super::findings::Findings;
use super::opening::Opening;
use super::screen::BoardMatch;
use crate::engine::referee::{Charge, Violation};
use crate::games::treasure::map::{Cell, Map};

pub fn judge(file: &Map, board_match: &BoardMatch, opening: &Opening, findings: &mut Findings) {
    let (right, board) = (Board::of(file, file.start, None), opening.glyphs.translate(&board_match.board));
    let violation = |fault| Violation {
        allowed: Some(right.frame()),
        drawn: Some(board_match.board.frame()),
        ..Violation::new(fault)
    };
    let mut is_garbled = false;
    if board.size() != right.size() {
        let ((rows, columns), mut wrong_size) = (board.size(), violation(Fault::WrongSize));
        wrong_size.remarks.push(format!(
            "Inside the border it has {rows} rows and {columns} columns. The file gives {} and {}.",
            file.rows, file.columns
        ));
        if !is_cropped_or_padded(&board, &right) {
            let behaviours = [&Fault::WrongSize, &Fault::NotTheMap].map(charges::behaviours).concat();
            (wrong_size.charge, is_garbled) = (Charge::to(&behaviours), true);
        }
        findings.report(wrong_size);
    } else if opening.looks_dark {
        // Being dark in the ordinary build is the dark rule's to judge.
        if opening.map != *file {
            findings.report(violation(Fault::OneCellLate));
        }
        return findings.hold(MAP);
    } else {
        for fault in misplacements(&board, &right, &board_match.uneven_rows) {
            is_garbled |= matches!(fault, Fault::NotTheMap | Fault::WallsMisplaced);
            findings.report(violation(fault));
        }
    }
    // The size or the line ends may be what garbled it. They pay if no other map is garbled.
    let is_cleared = |behaviour: &&str| !is_garbled || ![CR_LF, OTHER_SIZES].contains(behaviour);
    findings.hold(&Vec::from_iter(MAP.iter().copied().filter(is_cleared)));
    for (&drawn, &meant) in &opening.glyphs.0 {
        findings.report(violation(Fault::WrongGlyph { drawn, meant }));
    }
    if !board_match.is_starred {
        findings.report(Violation::new(Fault::NoBorder));
    }
}

/// Whether the board is the right one with rows or columns missing or added at its edges.
fn is_cropped_or_padded(board: &Board, right: &Board) -> bool {
    let (rows, columns) = right.size();
    let agrees = |(down, along): (isize, isize)| {
        let differs = |&(cell, glyph): &(Cell, char)| {
            let place = cell.row.checked_add_signed(down).zip(cell.column.checked_add_signed(along));
            let place = place.filter(|&(row, column)| row < rows && column < columns);
            place.is_some_and(|(row, column)| right.at(Cell { row, column }) != glyph)
        };
        board.cells().filter(differs).count() <= 2
    };
    [(0, 0), (1, 1), (-1, -1), (0, 1), (1, 0)].into_iter().any(agrees)
}

/// For a board of the right size.
fn misplacements(board: &Board, right: &Board, uneven_rows: &[usize]) -> Vec<Fault> {
    match shift(board, right) {
        Some(1) => return vec![Fault::OneCellLate],
        Some(_) => return vec![Fault::MapShifted],
        None => {}
    }
    let is_plain = |cell: &Cell| !uneven_rows.contains(&cell.row);
    // A piece that starts in the wrong cell may cover what is there.
    let is_covered = |cell: Cell| "P~".contains(board.at(cell));
    let is_misplaced = |thing: &Thing| {
        let is_wrong = |cell: Cell| board.at(cell) != thing.glyph() && !is_covered(cell);
        right.places_of(thing.glyph()).filter(is_plain).any(is_wrong)
    };
    let misplaced: Vec<Thing> = Thing::PIECES.into_iter().filter(is_misplaced).collect();
    let has_stray_wall =
        board.places_of('O').chain(board.places_of('?')).filter(is_plain).any(|cell| right.at(cell) == ' ');
    let has_wrong_walls = has_stray_wall || is_misplaced(&Thing::Wall);
    if has_wrong_walls && misplaced.len() > 2 {
        return vec![Fault::NotTheMap];
    }
    let mut faults = Vec::from_iter(uneven_rows.first().map(|&row| Fault::UnevenRow { row }));
    faults.extend(has_wrong_walls.then_some(Fault::WallsMisplaced));
    faults.extend(misplaced.into_iter().map(|thing| Fault::Misplaced { thing }));
    let twice = Thing::PIECES.into_iter().filter(|thing| board.count(thing.glyph()) > 1);
    faults.extend(twice.map(|thing| Fault::DrawnTwice { thing }));
    faults
}

/// By how many cells in reading order nearly everything is late, if that fits better than its own place.
fn shift(board: &Board, right: &Board) -> Option<isize> {
    let (drawn, meant) = (board.0.concat(), right.0.concat());
    let things = meant.iter().filter(|&&glyph| glyph != ' ').count();
    let found = |shift: isize| {
        let is_there = |&(index, glyph): &(usize, &char)| {
            *glyph != ' ' && index.checked_add_signed(shift).and_then(|index| drawn.get(index)) == Some(glyph)
        };
        meant.iter().enumerate().filter(is_there).count()
    };
    let row = right.size().1 as isize;
    // Of two that fit alike, the later wins.
    let best =
        [-row - 1, row + 1, -row, row, 3, 2, -1, 1, 0].into_iter().max_by_key(|&shift| found(shift))?;
    (best != 0 && found(best) + 2 + things / 5 >= things && found(best) >= 2).then_some(best)
}
