//! Finding the score among the numbers on a page, in any language: it is the one that follows the cleared rows.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::text::{clip, quoted};
use crate::engine::referee::page::{FRAMES_PER_SECOND, Moment, Page, PageEvent, Stopped};
use crate::games::tetris_web::behaviours::{CLEARS, COUNTS_ROWS, SCORES};
use crate::games::tetris_web::fault::Fault;
use crate::games::tetris_web::findings::{Findings, Halt, picture};
use crate::games::tetris_web::player::Player;

/// The zeros of the Latin, Arabic, Persian, Devanagari, Bengali, Thai and full-width digits.
const ZEROS: [char; 7] = ['0', '\u{660}', '\u{6f0}', '\u{966}', '\u{9e6}', '\u{e50}', '\u{ff10}'];
/// A longer text is an instruction, and its numbers are no counters.
const LONGEST_LABEL: usize = 40;

/// What stays the same about a number while its value changes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    /// It is written to the console, and so stays until it is written again.
    pub is_logged: bool,
    /// The element's names, and the start of the words around the number, since "1 row" becomes "2 rows".
    name: String,
    /// Which of the numbers with that name it is.
    index: usize,
}

/// Every number on the page at one moment.
#[derive(Clone, Default)]
pub struct Numbers {
    values: BTreeMap<Label, i64>,
    /// The short texts that have a number.
    texts: Vec<String>,
    /// Whether one of them has a 0, as a score has at the start.
    has_zero: bool,
}

impl Numbers {
    pub fn read(page: &mut dyn Page, earlier: &Self) -> Result<Self, Stopped> {
        let mut now = Self::default();
        now.values.extend(earlier.values.clone().into_iter().filter(|(label, _)| label.is_logged));
        for event in page.events()? {
            if let PageEvent::Logged { message } | PageEvent::Dialog { message } = event {
                let label = |index| Label { is_logged: true, name: words(&message), index };
                now.values.extend(
                    numbers_in(&message).into_iter().enumerate().map(|(index, value)| (label(index), value)),
                );
            }
        }
        let mut counts = BTreeMap::<String, usize>::new();
        for text in page.texts()? {
            let (name, values) = (format!("{} {}", text.names, words(&text.text)), numbers_in(&text.text));
            if !values.is_empty() && text.text.chars().count() <= LONGEST_LABEL {
                now.has_zero |= values.contains(&0);
                now.texts.push(text.text);
            }
            for value in values {
                let count = counts.entry(name.clone()).or_default();
                now.values.insert(Label { is_logged: false, name: name.clone(), index: *count }, value);
                *count += 1;
            }
        }
        Ok(now)
    }

    /// A score that is not shown yet is 0.
    pub fn get(&self, label: &Label) -> i64 {
        self.values.get(label).copied().unwrap_or(0)
    }
}

fn digit(sign: char) -> Option<i64> {
    ZEROS
        .iter()
        .map(|&zero| i64::from(sign as u32) - i64::from(zero as u32))
        .find(|value| (0..10).contains(value))
}

fn numbers_in(text: &str) -> Vec<i64> {
    let value =
        |digits: &str| digits.chars().filter_map(digit).take(15).fold(0, |value, digit| 10 * value + digit);
    text.split(|sign| digit(sign).is_none()).filter(|digits| !digits.is_empty()).map(value).collect()
}

fn words(text: &str) -> String {
    text.chars().filter(|&sign| digit(sign).is_none() && !sign.is_whitespace()).take(3).collect()
}

/// The numbers on either side of one landing.
struct Change {
    rows: usize,
    before: (Numbers, Moment),
    after: (Numbers, Moment),
}

impl Change {
    fn rise(&self, label: &Label) -> i64 {
        self.after.0.get(label) - self.before.0.get(label)
    }

    /// The handout lets the rows be multiplied by the level, which may be counted from 0.
    fn counts_rows(&self, label: &Label) -> bool {
        let others = [&self.before.0, &self.after.0].into_iter().flat_map(|numbers| &numbers.values);
        let levels = others
            .filter(|(other, value)| *other != label && **value <= 20)
            .flat_map(|(_, &value)| [value, value + 1]);
        levels.chain([1]).any(|level| level > 0 && self.rise(label) == level * self.rows as i64)
    }
}

#[derive(Default)]
pub struct Evidence {
    changes: Vec<Change>,
    last: Option<(Numbers, Moment)>,
    /// How many rows have gone since `last`, if that is known.
    rows: Option<usize>,
    /// Numbers that change with time alone.
    clocks: BTreeSet<Label>,
    starts_at_zero: bool,
}

impl Evidence {
    pub fn start_game(&mut self, player: &mut Player) -> Result<Numbers, Halt> {
        player.pause()?;
        let first = Numbers::read(player.page, &Numbers::default())?;
        player.page.advance(player.frames_for(4.0).min(FRAMES_PER_SECOND + 10))?;
        let numbers = Numbers::read(player.page, &first)?;
        self.clocks
            .extend(first.values.keys().filter(|label| first.get(label) != numbers.get(label)).cloned());
        (self.last, self.starts_at_zero) = (None, numbers.has_zero);
        player.follow()?;
        Ok(numbers)
    }

    pub fn expect(&mut self, rows: Option<usize>) {
        self.rows = rows;
    }

    pub fn note(&mut self, numbers: &Numbers, moment: Moment) {
        let after = (numbers.clone(), moment);
        if let Some((before, rows)) = self.last.replace(after.clone()).zip(self.rows.take()) {
            self.changes.push(Change { rows, before, after });
        }
    }

    /// Returns the numbers that behave as a score.
    pub fn judge(&self, findings: &mut Findings) -> Vec<Label> {
        let (clears, others): (Vec<&Change>, Vec<&Change>) =
            self.changes.iter().partition(|change| change.rows > 0);
        let Some(first) = clears.first().filter(|_| findings.is_decided(CLEARS)) else { return Vec::new() };
        let labels: BTreeSet<&Label> =
            clears.iter().flat_map(|change| change.after.0.values.keys()).collect();
        // It may give points for pieces too, so long as a row gives more.
        let follows_rows = |label: &&Label| {
            let mut otherwise: Vec<i64> = others.iter().map(|change| change.rise(label)).collect();
            otherwise.sort_unstable();
            let most_otherwise = otherwise.get(otherwise.len() * 7 / 8).map_or(0, |&rise| rise.max(0));
            2 * clears.iter().filter(|change| change.rise(label) > most_otherwise).count() > clears.len()
        };
        let scores: Vec<Label> = labels
            .into_iter()
            .filter(|label| !self.clocks.contains(label))
            .filter(follows_rows)
            .cloned()
            .collect();
        let pictures = |change: &Change| {
            vec![
                picture("Before the landing", change.before.1, Vec::new()),
                picture("After it", change.after.1, Vec::new()),
            ]
        };
        let miscount = |label: &Label| self.changes.iter().find(|change| !change.counts_rows(label));
        let Some(score) = scores.first() else {
            if self.starts_at_zero {
                let shown = |numbers: &Numbers| {
                    numbers
                        .texts
                        .iter()
                        .take(8)
                        .map(|text| quoted(clip(text.trim(), 40)))
                        .collect::<Vec<_>>()
                        .join(", ")
                };
                let remark = format!(
                    "Before, the page showed {}. Afterwards it showed {}.",
                    shown(&first.before.0),
                    shown(&first.after.0)
                );
                findings.report_with(Fault::NoScore { rows: first.rows }, vec![remark], pictures(first));
            } else {
                let reason =
                    "it found no score in the page's text, and cannot read one that is drawn as shapes";
                findings.obstruct(&[SCORES, COUNTS_ROWS], reason, pictures(first));
            }
            return scores;
        };
        findings.hold(&[SCORES, COUNTS_ROWS]);
        if let Some(change) = miscount(score).filter(|_| scores.iter().all(|label| miscount(label).is_some()))
        {
            findings.report(
                Fault::ScoreIsNotRows { rise: change.rise(score), rows: change.rows },
                pictures(change),
            );
        }
        scores
    }
}
