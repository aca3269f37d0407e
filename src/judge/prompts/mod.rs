//! `prompts: ignore`: taking the prompts out of the expected output and out of a program's.
//!
//! The two sides are treated apart. All of the expected output that is not a prompt must be printed, so taking
//! a student's answer for a prompt can only fail it, and then the line is put back.

mod candidates;
mod rules;
#[cfg(test)]
mod tests;
mod wording;
mod written;

use std::collections::BTreeSet;
use std::ops::Range;

use bstr::ByteSlice;
use candidates::Candidate;
pub use candidates::TypedRun;
use indexmap::IndexSet;
use rules::{MOST_KNOWN, ReferenceRules, StudentRules};
use wording::later_starts;

use super::compare::Compare;
use super::patterns::ANY_LINES;

/// About how many bytes may be compared in the search for a reading of one output that passes.
const SEARCH_BYTES: usize = 16 << 20;

/// The expected output and a program's, without their prompts.
pub struct Answers {
    pub expected: Vec<u8>,
    pub actual: Vec<u8>,
}

/// Text with some parts cut out.
struct Stripped {
    text: Vec<u8>,
    /// For each cut, how many lines that are not blank come before it.
    gaps: BTreeSet<usize>,
}

impl Stripped {
    /// `cuts` are in order. An answer that had a prompt after it on its line ends there.
    fn new(whole: &[u8], cuts: impl IntoIterator<Item = Range<usize>>) -> Self {
        let (mut text, mut gaps) = (Vec::with_capacity(whole.len()), BTreeSet::new());
        let (mut done, mut lines) = (0, 0);
        for cut in cuts {
            let kept = &whole[done..cut.start.max(done)];
            let kept = if kept.ends_with(b"\n") {
                kept
            } else {
                kept.trim_end_with(|one| one == ' ' || one == '\t')
            };
            text.extend_from_slice(kept);
            if !kept.is_empty() && !kept.ends_with(b"\n") {
                text.push(b'\n');
            }
            lines += count_filled(kept.lines());
            gaps.insert(lines);
            done = done.max(cut.end);
        }
        text.extend_from_slice(&whole[done..]);
        Self { text, gaps }
    }

    /// Blank lines next to a prompt are part of its wording.
    fn without_blank_lines_at(&self, gaps: &BTreeSet<usize>) -> Vec<u8> {
        let (mut text, mut lines) = (Vec::with_capacity(self.text.len()), 0);
        for line in self.text.lines_with_terminator() {
            let is_blank = line.trim_ascii().is_empty();
            lines += usize::from(!is_blank);
            if !is_blank || !gaps.contains(&lines) {
                text.extend_from_slice(line);
            }
        }
        text
    }

    fn beside(&self, actual: &Self) -> Answers {
        let both = &self.gaps | &actual.gaps;
        // There the two sides cannot be lined up by counting.
        let [for_expected, for_actual] =
            if self.text.contains_str(ANY_LINES) { [&self.gaps, &actual.gaps] } else { [&both; 2] };
        Answers {
            expected: self.without_blank_lines_at(for_expected),
            actual: actual.without_blank_lines_at(for_actual),
        }
    }
}

fn count_filled<'a>(lines: impl Iterator<Item = &'a [u8]>) -> usize {
    lines.filter(|line| !line.trim_ascii().is_empty()).count()
}

fn cuts<'a>(candidates: &'a [Candidate], starts: &'a [Option<usize>]) -> impl Iterator<Item = Range<usize>> {
    let cut = |(candidate, start): (&Candidate, &Option<usize>)| {
        Some(candidate.place.start + (*start)?..candidate.place.end)
    };
    candidates.iter().zip(starts).filter_map(cut)
}

impl TypedRun<'_> {
    /// A reference's output as an expected file, with each prompt marked. `is_in_source` says whether the
    /// reference's code, which is `source`, spells out some text.
    pub fn with_prompts_marked(&self, source: &str, is_in_source: &dyn Fn(&str) -> bool) -> Vec<u8> {
        let candidates = self.candidates();
        let starts = ReferenceRules { is_in_source, source }.starts(&candidates);
        let (mut text, mut done) = (Vec::new(), 0);
        for cut in cuts(&candidates, &starts) {
            text.extend_from_slice(&self.stdout[done..cut.start]);
            text.extend_from_slice(
                written::mark(&String::from_utf8_lossy(&self.stdout[cut.clone()])).as_bytes(),
            );
            done = cut.end;
        }
        // In a file with no mark, prompts are guessed from their words.
        if done == 0 && !written::guessed(self.stdout, self.input).is_empty() {
            text.extend_from_slice(written::mark("").as_bytes());
        }
        text.extend_from_slice(&self.stdout[done..]);
        text
    }
}

pub fn has_marked_prompts(expected: &[u8]) -> bool {
    !written::marked(expected).is_empty()
}

impl Compare {
    /// What is to be compared of `expected` and of `run`. Where the run can be read in several ways, this is one
    /// that passes, or else the plainest.
    pub fn without_prompts(&self, expected: &[u8], run: TypedRun) -> Answers {
        let (expected, _) = self.without_boms(expected, b"");
        let marks = written::marked(expected);
        let places = if marks.is_empty() {
            written::guessed(expected, run.input)
        } else {
            marks.iter().map(|(place, _)| place.clone()).collect()
        };
        let mut known: IndexSet<&str> = marks.iter().map(|(_, words)| *words).collect();
        let mut readings = vec![Stripped::new(expected, places.clone())];
        if marks.is_empty() {
            known
                .extend(places.iter().flat_map(|place| str::from_utf8(expected[place.clone()].trim_ascii())));
            let typed = written::with_typed_input(expected, &places, run.input);
            readings.splice(..0, typed.map(|places| Stripped::new(expected, places)));
            if self.first_fault(&Answers { expected: expected.into(), actual: run.stdout.into() }).is_none() {
                return Answers { expected: expected.into(), actual: run.stdout.into() };
            }
        }
        let known: Vec<&str> = known.into_iter().filter(|words| !words.is_empty()).take(MOST_KNOWN).collect();
        let read = |reading: &Stripped| self.read_against(reading, places.len(), &known, run);
        let plainest = read(&readings[0]);
        if self.first_fault(&plainest).is_none() {
            return plainest;
        }
        readings[1..].iter().map(read).find(|answers| self.first_fault(answers).is_none()).unwrap_or(plainest)
    }

    /// How much agreed before the first fault, and how many lines that are not blank the program had printed by then.
    fn first_fault(&self, Answers { expected, actual }: &Answers) -> Option<(usize, usize)> {
        let expected = self.fill_patterns(expected, actual);
        let mismatch = self.first_mismatch(&expected, actual)?;
        Some((
            mismatch.agreed,
            count_filled(actual.lines().take(mismatch.actual.map_or(usize::MAX, |line| line.index))),
        ))
    }

    /// The expected output had `prompts` prompts, with the `known` wordings.
    fn read_against(&self, expected: &Stripped, prompts: usize, known: &[&str], run: TypedRun) -> Answers {
        let candidates = run.candidates();
        let read = |cuts: Vec<Range<usize>>| expected.beside(&Stripped::new(run.stdout, cuts));
        let fault_in =
            |starts: &[Option<usize>]| self.first_fault(&read(cuts(&candidates, starts).collect()));
        let mut tries = SEARCH_BYTES / (run.stdout.len() + expected.text.len() + 4096);
        let mut readings = Vec::from(StudentRules::new(&expected.text, prompts).readings(&candidates));
        readings.dedup();
        for starts in &mut readings {
            // Lines are put back for as long as that makes more of the output agree.
            let mut fault = fault_in(starts);
            while let Some((agreed, line)) = fault {
                let nearby = dropped_near(run.stdout, &candidates, starts, line);
                let choices = nearby.into_iter().flat_map(|index| put_back(&candidates, starts, index));
                let judged =
                    choices.take(tries).inspect(|_| tries -= 1).map(|choice| (fault_in(&choice), choice));
                let Some(better) =
                    { judged }.find(|(fault, _)| fault.is_none_or(|(further, _)| further > agreed))
                else {
                    break;
                };
                (fault, *starts) = better;
            }
            if fault.is_none() {
                return read(cuts(&candidates, starts).collect());
            }
        }
        let plainest: Vec<Range<usize>> = cuts(&candidates, &readings[0]).collect();
        // A program that reads everything first, or keeps its output in a buffer, prints prompts and does not wait.
        let is_buffered = run.waits.iter().all(|wait| wait.printed == 0);
        let guessed = is_buffered.then(|| written::guessed(run.stdout, run.input));
        let mut others = guessed.into_iter().chain([written::repeated(run.stdout, known)]).map(|mut all| {
            all.extend_from_slice(&plainest);
            all.sort_by_key(|cut| cut.start);
            read(all)
        });
        others.find(|answers| self.first_fault(answers).is_none()).unwrap_or_else(|| read(plainest.clone()))
    }
}

/// The candidates that were taken for prompts next to this `line` of what is left, not counting blank lines.
fn dropped_near(
    stdout: &[u8],
    candidates: &[Candidate],
    starts: &[Option<usize>],
    line: usize,
) -> Vec<usize> {
    let (mut near, mut done, mut lines) = (Vec::new(), 0, 0);
    for (index, (candidate, start)) in candidates.iter().zip(starts).enumerate() {
        let Some(start) = start else { continue };
        lines += count_filled(stdout[done..candidate.place.start + start].lines());
        done = candidate.place.end;
        near.extend((lines.abs_diff(line) <= 1).then_some(index));
    }
    near
}

/// Other choices, in which more of one candidate counts as an answer: first with all that are like it, then alone.
fn put_back(
    candidates: &[Candidate],
    starts: &[Option<usize>],
    index: usize,
) -> impl Iterator<Item = Vec<Option<usize>>> {
    let text = candidates[index].text;
    let may_ask = move |at: usize| {
        let follows_sentence = text[..at].ends_with(". ") || text[..at].ends_with("! ");
        candidates[index].asks_from(at) || (candidates[index].is_open && follows_sentence)
    };
    let later = later_starts(text).filter(move |&at| Some(at) > starts[index] && may_ask(at));
    later.map(Some).chain([None]).flat_map(move |start| {
        [candidates.len(), index + 1].map(|end| {
            let mut choice = starts.to_vec();
            (index..end)
                .filter(|&other| candidates[other].text == text)
                .for_each(|other| choice[other] = start);
            choice
        })
    })
}
