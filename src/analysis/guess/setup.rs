//! Writing a set-up: a new one of the same layout, or an old one with a few changes.

use super::layout::{Part, Slot, Unit};
use super::model::TextModel;
use super::pen::Pen;
use super::script::Setup;
use super::words::{Class, Line};
use crate::engine::{Chance, ChanceExt};

/// No list is made longer than this, unless an example's is.
const LONGEST_LIST: usize = 130;
/// A refused value in a set-up can spoil a whole input, so there are this many times fewer.
const CAUTION: usize = 3;

impl TextModel {
    /// A board has rules that no line shows alone, such as that it has one player. So it is only ever changed.
    pub fn can_write_setup(&self) -> bool {
        let has_board = (0..self.layout.parts.len()).any(|part| self.is_board(part));
        !has_board && !self.layout.parts.contains(&Part::Rest)
    }

    fn is_board(&self, part: usize) -> bool {
        let lines = || self.scripts().flat_map(|script| &script.setup[part]);
        self.layout.width_of(part).is_some_and(|width| width.unit == Unit::Characters)
            || (self.layout.parts[part].item_lines().is_some()
                && lines().any(|line| Line::read(line).classes() == [Class::Row]))
    }

    /// The pen has noted its lines.
    pub fn new_setup(&self, pen: &mut Pen, like: &Setup) -> Setup {
        pen.odd_one_in *= CAUTION;
        let (mut setup, are_words_all_there) = (Setup::new(), pen.chance.one_in(2));
        for (index, part) in self.layout.parts.iter().enumerate() {
            let length = match part {
                Part::Marker => {
                    setup.push(like[index].clone());
                    continue;
                }
                Part::Counted { count, lines } => count.value(&setup).unwrap_or(0) * lines,
                Part::Until(_) => {
                    size(pen, &self.scripts().map(|script| script.setup[index].len()).collect::<Vec<_>>())
                }
                _ => 1,
            };
            let stated =
                self.layout.width_of(index).and_then(|width| Some((width.slot.value(&setup)?, width.unit)));
            let mut lines = Vec::new();
            for number in 0..length {
                let width = stated.map(|(width, unit)| match unit {
                    Unit::Words if !are_words_all_there => 1 + pen.chance.pick(width),
                    _ => width,
                });
                let place = self.place_in_setup(index, number);
                let mut line = pen.line(&place, width);
                for (word, value) in line.words.iter_mut().enumerate() {
                    if self.layout.is_a_size(Slot { part: index, word }) {
                        value.text = self.size_for(pen, Slot { part: index, word }).to_string();
                    }
                }
                pen.note(&place, &line);
                lines.push(line.to_string());
            }
            lines.retain(|line| *part != Part::Until(line.clone()));
            setup.push(lines);
        }
        pen.odd_one_in /= CAUTION;
        setup
    }

    fn size_for(&self, pen: &mut Pen, slot: Slot) -> usize {
        let seen: Vec<usize> = self.scripts().filter_map(|script| slot.value(&script.setup)).collect();
        // Those just past the greatest that was refused would be refused too.
        let most_taken = self.sizes.iter().filter(|((own, _), outcomes)| *own == slot && outcomes.taken > 0);
        let most_taken =
            most_taken.map(|((_, size), _)| *size).chain(seen.iter().copied()).max().unwrap_or(0);
        let is_refused = |size: usize| {
            self.refuses(slot, size) || (most_taken + 1..size).any(|less| self.refuses(slot, less))
        };
        (0..4).map(|_| size(pen, &seen)).find(|&size| !is_refused(size)).unwrap_or(most_taken)
    }

    /// The pen has noted its lines.
    pub fn changed_setup(&self, pen: &mut Pen, mut setup: Setup, changes: usize) -> Setup {
        self.sightings_in_setup(&setup).iter().for_each(|seen| pen.note(&seen.place, &seen.line));
        for _ in 0..changes {
            let part = pen.chance.weighted(&setup.iter().map(|lines| lines.len().max(1)).collect::<Vec<_>>());
            let Some(lines) = setup.get_mut(part).filter(|lines| !lines.is_empty()) else { continue };
            match self.layout.parts[part].item_lines() {
                _ if self.layout.parts[part] == Part::Marker => {}
                _ if self.is_board(part) => {
                    change_board(pen, lines);
                    let width = lines[0].chars().count();
                    let stated =
                        self.layout.width_of(part).filter(|width| !self.layout.counts_a_list(width.slot));
                    stated.iter().for_each(|stated| stated.slot.set(&mut setup, width));
                }
                Some(period) if pen.chance.one_in(2) => change_items(pen, lines, period),
                _ => self.change_word(pen, part, lines),
            }
            self.layout.keep_in_step(&mut setup, part);
        }
        setup
    }

    fn change_word(&self, pen: &mut Pen, part: usize, lines: &mut [String]) {
        let index = pen.chance.pick(lines.len());
        let (mut line, place) = (Line::read(&lines[index]), self.place_in_setup(part, index));
        let word = pen.chance.pick(line.words.len());
        let is_count = self.layout.is_a_size(Slot { part, word })
            || (word == 0 && line.words.len() > 2 && line.counts_itself());
        if word < line.words.len() && !is_count {
            pen.rewrite(&place, &mut line, word);
            pen.note(&place, &line);
            if self.layout.parts[part] != Part::Until(line.to_string()) {
                lines[index] = line.to_string();
            }
        }
    }
}

/// A length for a list: mostly near the examples', and now and then at a limit that the reference names.
fn size(pen: &mut Pen, seen: &[usize]) -> usize {
    let most = seen.iter().copied().max().unwrap_or(1);
    let limits: Vec<i64> =
        pen.constants.numbers.iter().copied().filter(|&one| one < LONGEST_LIST as i64).collect();
    match (pen.chance.pick(20), pen.choose(&limits)) {
        (0, _) if pen.chance.one_in(3) => 0,
        (1..4, Some(limit)) => (limit + pen.chance.one_of(&[-1, 0, 0, 1])) as usize,
        (4..7, _) => 1 + pen.chance.pick((3 * most + 8).min(LONGEST_LIST)),
        (7..9, _) => pen.choose(seen).copied().unwrap_or(most),
        _ => 1 + pen.chance.pick(most + 4),
    }
}

/// Removes, repeats or moves one item.
fn change_items(pen: &mut Pen, lines: &mut Vec<String>, period: usize) {
    let items = lines.len() / period;
    let (from, to) = (pen.chance.pick(items) * period, pen.chance.pick(items) * period);
    let item = lines[from..from + period].to_vec();
    let change = if items > 1 { pen.chance.pick(3) } else { 0 };
    if change > 0 {
        lines.drain(from..from + period);
    }
    if change < 2 {
        lines.splice(to..to, item);
    }
}

/// A mark that the board has once, such as the player, may move, but is neither lost nor copied.
fn change_board(pen: &mut Pen, lines: &mut Vec<String>) {
    let mut rows: Vec<Vec<char>> = lines.iter().map(|line| line.chars().collect()).collect();
    let marks: Vec<char> = rows.concat();
    let is_common = |mark: &char| marks.iter().filter(|other| *other == mark).count() > 1;
    let border = rows[0].first().filter(|&first| rows[0].iter().all(|mark| mark == first) && rows.len() > 2);
    let margin = usize::from(border.is_some() && rows[0] == rows[rows.len() - 1]);
    let mut cell = || {
        let row = margin + pen.chance.pick(rows.len() - 2 * margin);
        let column = margin + pen.chance.pick(rows[row].len().saturating_sub(2 * margin));
        Some((row, column, *rows[row].get(column)?))
    };
    let (Some((row, column, mark)), Some((other_row, other_column, other))) = (cell(), cell()) else {
        return;
    };
    let is_plain_column = rows.iter().all(|cells| cells.get(column).is_some_and(is_common));
    let is_plain_row = rows[row].iter().all(is_common);
    match pen.chance.pick(10) {
        0 if is_plain_row => rows.insert(row, rows[row].clone()),
        1 if is_plain_row && rows.len() > 1 + 2 * margin => _ = rows.remove(row),
        2 if is_plain_column => rows.iter_mut().for_each(|cells| cells.insert(column, cells[column])),
        3 if is_plain_column && rows[row].len() > 3 => {
            rows.iter_mut().for_each(|cells| _ = cells.remove(column))
        }
        4..7 if is_common(&mark) && is_common(&other) => rows[row][column] = other,
        _ => (rows[row][column], rows[other_row][other_column]) = (other, mark),
    }
    *lines = rows.into_iter().map(String::from_iter).collect();
}
