//! Finding the passages in which two submissions match.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use super::code_files::CodeFiles;
use crate::source::fingerprint::Window;

/// Code that is repeated more often than this in one submission starts no match at its later places.
const MOST_PLACES: usize = 16;
/// Matches this close on both sides are shown as one passage.
const LARGEST_GAP: usize = 3;
/// A match of less weight is a common phrase.
const LEAST_RUN_WEIGHT: f64 = 1.5;
const LEAST_PASSAGE_WEIGHT: f64 = 4.0;
const MOST_RUNS: usize = 1000;
const LONGEST_LINE: usize = 400;

/// The first submission's side, and the second's.
pub struct Passage(pub [Excerpt; 2]);

pub struct Excerpt {
    pub path: PathBuf,
    /// From 1.
    pub first_line: usize,
    /// Each with whether it is part of the match.
    pub lines: Vec<(String, bool)>,
}

/// On each side, a file and the lines of it that match.
struct Match {
    files: [usize; 2],
    lines: [BTreeSet<usize>; 2],
    weight: f64,
}

/// The most telling first. `weight_of` is 0 for a fingerprint that is discounted.
pub fn find(first: &CodeFiles, second: &CodeFiles, weight_of: impl Fn(u64) -> f64) -> Vec<Passage> {
    let windows = [windows_of(first), windows_of(second)];
    let weights: Vec<f64> = windows[0].iter().map(|(_, window)| weight_of(window.hash)).collect();
    let mut taken = windows.each_ref().map(|side| vec![false; side.len()]);
    let mut matches: Vec<Match> = Vec::new();
    for (starts, length) in runs(&windows, &weights) {
        let free = (0..length).filter(|step| !taken[0][starts[0] + step] && !taken[1][starts[1] + step]);
        let free: Vec<usize> = free.collect();
        let weight = free.iter().map(|step| weights[starts[0] + step]).sum();
        if weight < LEAST_RUN_WEIGHT || 2 * free.len() < length {
            continue;
        }
        let lines = [0, 1].map(|side| {
            free.iter().for_each(|step| taken[side][starts[side] + step] = true);
            free.iter().flat_map(|step| windows[side][starts[side] + step].1.lines()).collect()
        });
        let mut new = Match { files: [0, 1].map(|side| windows[side][starts[side]].0), lines, weight };
        while let Some(near) = matches.iter().position(|old| old.is_near(&new)) {
            new.absorb(matches.swap_remove(near));
        }
        matches.push(new);
    }
    matches.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    let telling = matches.iter().filter(|found| found.weight >= LEAST_PASSAGE_WEIGHT);
    telling.map(|found| Passage([found.excerpt(0, first), found.excerpt(1, second)])).collect()
}

/// Each with the number of its file.
fn windows_of(submission: &CodeFiles) -> Vec<(usize, Window<'_>)> {
    let files = submission.files.iter().enumerate();
    files.flat_map(|(file, (_, code))| code.windows().map(move |window| (file, window))).collect()
}

/// Where the two have the same windows in a row, and how many. The longest is first.
fn runs([ours, theirs]: &[Vec<(usize, Window)>; 2], weights: &[f64]) -> Vec<([usize; 2], usize)> {
    let mut places = HashMap::<u64, Vec<usize>>::new();
    theirs
        .iter()
        .enumerate()
        .for_each(|(place, (_, window))| places.entry(window.hash).or_default().push(place));
    // Whether a run that has reached the windows before these two goes on to them.
    let goes_on = |one: usize, other: usize| match (ours.get(one), theirs.get(other)) {
        (Some((_, our)), Some((_, their))) => our.hash == their.hash && !our.is_first && !their.is_first,
        _ => false,
    };
    let (mut runs, mut reached) = (Vec::new(), HashMap::new());
    for (one, (_, window)) in ours.iter().enumerate().filter(|&(one, _)| weights[one] > 0.0) {
        for &other in places.get(&window.hash).into_iter().flatten().take(MOST_PLACES) {
            let end = reached.entry(one.wrapping_sub(other)).or_insert(0);
            if one < *end {
                continue;
            }
            let mut length = 1 + (1..).take_while(|step| goes_on(one + step, other + step)).count();
            *end = one + length;
            // Discounted code is shown only where it lies between code that counts.
            while weights[one + length - 1] == 0.0 {
                length -= 1;
            }
            runs.push(([one, other], length));
        }
    }
    runs.sort_by_key(|&(_, length)| Reverse(length));
    runs.truncate(MOST_RUNS);
    runs
}

impl Match {
    fn span(&self, side: usize) -> (usize, usize) {
        (self.lines[side].first().copied().unwrap_or(1), self.lines[side].last().copied().unwrap_or(1))
    }

    fn is_near(&self, other: &Self) -> bool {
        let is_near = |side: usize| {
            let ((start, end), (other_start, other_end)) = (self.span(side), other.span(side));
            start <= other_end + LARGEST_GAP && other_start <= end + LARGEST_GAP
        };
        self.files == other.files && is_near(0) && is_near(1)
    }

    fn absorb(&mut self, other: Self) {
        self.weight += other.weight;
        self.lines.iter_mut().zip(other.lines).for_each(|(ours, theirs)| ours.extend(theirs));
    }

    fn excerpt(&self, side: usize, submission: &CodeFiles) -> Excerpt {
        let ((path, code), (start, end)) = (&submission.files[self.files[side]], self.span(side));
        let only_closes =
            |line: &str| !line.trim().is_empty() && line.trim().chars().all(|it| "})];".contains(it));
        let lines = (1..).zip(code.text.lines()).skip(start.saturating_sub(1));
        let lines = lines.take_while(|&(number, line)| number <= end || only_closes(line));
        let lines = lines
            .map(|(number, line)| {
                (line.chars().take(LONGEST_LINE).collect(), self.lines[side].contains(&number))
            })
            .collect();
        Excerpt { path: path.clone(), first_line: start, lines }
    }
}
