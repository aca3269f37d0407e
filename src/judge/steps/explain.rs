//! Putting the first wrong step into words, boards and a player's frames.

use bstr::ByteSlice;

use super::grid::Grids;
use super::locate::{StepSearch, WrongStep};
use super::symptoms::{Change, kind_of_command, trait_of_cells, wider_causes};
use super::words::{Vocabulary, shape};
use crate::base::run_outcome::{Outcome, Wait};
use crate::base::text::{clip, pluralize, quoted};
use crate::engine::Frame;
use crate::judge::compare::{Compare, Mode};
use crate::judge::expectation::StepFailure;
use crate::judge::explain::actual_frames::{ActualFrames, ExpectedFrame, PackedFrame};
use crate::judge::explain::common_errors::explain_runtime_error;
use crate::judge::explain::diff::{Diff, diff_of, difference};
use crate::judge::explain::failure::{Evidence, Failure, Keep};
use crate::judge::explain::highlight::Detail;
use crate::judge::verdict::Verdict;

/// How many lines are shown of the run, or of the input, that leads to the step.
const RUN_LINES: usize = 12;
const INPUT_LINES: usize = 8;
const COMMAND_COLUMNS: usize = 40;

/// One step's boards on both sides.
struct Boards {
    /// Which of the step's boards these are.
    which: usize,
    expected: Frame,
    actual: Frame,
}

/// A cell's row and column, what it should be, and what it is.
type WrongCell = (usize, usize, char, char);

impl<'a> StepSearch<'a> {
    /// `watched` is a second run, if [`Self::lines_to_watch`] asked for one.
    pub fn explain(&self, watched: Option<(&'a Outcome, &[Wait])>) -> StepFailure {
        let wrong = watched.and_then(|(run, waits)| self.watch(run, waits)).unwrap_or_else(|| self.guess());
        let WrongStep { step, stops, .. } = wrong;
        let [expected, actual] = self.grids(step, wrong.printed);
        let boards = self.boards(&expected, &actual);
        let has_board = expected.count() > 0;
        let command = kind_of_command(&self.expected, self.expectation.input, step);
        let mut failure =
            Failure::new(Verdict::WrongOutput, self.place(step)).with(self.lead_up(step, has_board));
        let ended_badly = self.expectation.exit.fault(self.outcome.ending).is_some();
        if stops && ended_badly {
            // An error that names its line tells bugs apart better than the command does.
            let is_named = explain_runtime_error(&self.outcome.printed.stderr.to_str_lossy()).is_some();
            failure.cause = if is_named { String::new() } else { command };
            failure
                .evidence
                .extend(self.diff(&wrong).filter(|_| !wrong.printed.is_empty()).map(Evidence::Diff));
        } else {
            let (fault, traits) =
                self.compare_step(&wrong, [&expected, &actual], &boards, &command, &mut failure.evidence);
            failure.headline = format!("{}: {fault}", failure.headline);
            failure.cause = traits.first().cloned().unwrap_or_default();
            failure.traits = traits.into();
            if has_board {
                let has_wrong_cells = !boards.wrong_cells().is_empty();
                failure.may_be =
                    wider_causes(&self.expected, step, &command, &failure.cause, has_wrong_cells).into();
            }
            if wrong.ends && step < self.expected.last() && !ended_badly {
                failure.evidence.push(Evidence::text(
                    "The program ended at this step, but should go on reading its input.",
                ));
            }
        }
        failure.actual_frames = has_board.then(|| Box::new(self.frames(&wrong, boards)));
        StepFailure { step, failure, stops }
    }

    /// Adds the evidence of what is wrong in the step. Returns that in words, and its traits.
    fn compare_step(
        &self,
        wrong: &WrongStep,
        [expected, actual]: [&Grids; 2],
        boards: &Boards,
        command: &str,
        evidence: &mut Vec<Evidence>,
    ) -> (String, Vec<String>) {
        let (compare, vocabulary) = (self.expectation.compare, Vocabulary::of(self.expectation.input));
        let cells = boards.wrong_cells();
        let are_comparable = expected.count() > 0 && boards.expected.board.len() == boards.actual.board.len();
        let [wanted, printed] =
            self.without_prompt(wrong.step, wrong.printed).map(|text| text.to_str_lossy());
        let in_text =
            Change::first(compare, expected.other_lines(), actual.other_lines()).filter(|_| are_comparable);
        let traits_of = |change: &Change| {
            change.traits(command, &vocabulary, are_comparable, self.is_habit(change, wrong, &vocabulary))
        };
        if let Some(&(row, column, want, got)) = cells.first() {
            let (expected, actual) = (boards.expected.clone(), boards.actual.clone());
            let summary = format!(
                "The board differs in {}. Rows and columns count from 0.",
                pluralize(cells.len(), "cell")
            );
            evidence.extend([Evidence::Boards { expected, actual }, Evidence::text(summary)]);
            let kinds: Vec<_> = cells.iter().map(|&(.., want, got)| (want, got)).collect();
            // A message that comes or goes says more of the bug than the cells do. A wrong count says less.
            let message = in_text.filter(|change| !change.is_slip(&vocabulary));
            let traits =
                message.map_or_else(|| vec![trait_of_cells(command, &kinds)], |change| traits_of(&change));
            return (
                format!("row {row}, column {column} should be {}, but is {}", name(want), name(got)),
                traits,
            );
        }
        evidence.extend(self.diff(wrong).map(Evidence::Diff));
        if let Some(fault) = self.wrong_prompt(wrong) {
            return (fault.clone(), vec![shape(&vocabulary.split(&fault))]);
        }
        let change = in_text.or_else(|| Change::first(compare, wanted.lines(), printed.lines()));
        let slip = || {
            let exact = Compare::of(Mode::Exact);
            let (wanted, printed) = (wanted.as_bytes(), printed.as_bytes());
            let mismatch = compare.first_mismatch(wanted, printed).or(exact.first_mismatch(wanted, printed));
            mismatch.map_or("its output differs".into(), |mismatch| difference(&mismatch, Detail::Word).2)
        };
        let Some(change) = change else { return (slip(), vec![format!("spacing: {}", slip())]) };
        let line = |text: &str| if text.is_empty() { "an empty line".into() } else { quoted(text) };
        let fault = match (&change.wanted, &change.printed) {
            _ if wrong.printed.is_empty() => "the program printed nothing for this step".into(),
            _ if change.is_reordering => "the right lines are in the wrong order".into(),
            (Some(right), _) if change.is_slip(&vocabulary) && !slip().contains(&quoted(right)) => {
                format!("{}; the line should be {}", slip(), line(right))
            }
            (Some(wanted), Some(printed)) => format!("expected {}, got {}", line(wanted), line(printed)),
            (Some(wanted), None) => format!("{} is missing", line(wanted)),
            (None, printed) => {
                format!("{} should not be printed", line(printed.as_deref().unwrap_or_default()))
            }
        };
        (fault, traits_of(&change))
    }

    /// What is wrong, if that is only the spacing, capitals or punctuation of the prompt that ends the step.
    fn wrong_prompt(&self, wrong: &WrongStep) -> Option<String> {
        let (wanted, prompt) = (self.expected.output(wrong.step), self.expected.prompt(wrong.step));
        let (lines, printed) =
            wrong.printed.split_at(wrong.printed.rfind_byte(b'\n').map_or(0, |end| end + 1));
        let letters = |text: &[u8]| {
            text.to_ascii_lowercase().into_iter().filter(u8::is_ascii_alphanumeric).collect::<Vec<_>>()
        };
        let is_slip = !prompt.is_empty()
            && !printed.is_empty()
            && prompt != printed
            && letters(prompt) == letters(printed);
        (is_slip && self.is_same(&wanted[..wanted.len() - prompt.len()], lines))
            .then(|| format!("the prompt should be {}, but is {}", quoted(prompt), quoted(printed)))
    }

    /// Whether the line that `change` adds is added to the next step too, as a forgotten `print` for debugging is.
    fn is_habit(&self, change: &Change, wrong: &WrongStep, vocabulary: &Vocabulary) -> bool {
        let first_word = |line: &str| shape(vocabulary.split(line).get(..1).unwrap_or_default());
        let Some(added) = change.printed.as_deref().map(first_word) else { return false };
        let has_it = |output: &[u8]| output.to_str_lossy().lines().any(|line| first_word(line) == added);
        wrong.later.first().is_some_and(|next| has_it(next) && !has_it(self.expected.output(wrong.step + 1)))
    }

    fn command(&self, step: usize) -> Option<&[u8]> {
        self.expectation.input.lines().nth(step.checked_sub(1)?)
    }

    fn place(&self, step: usize) -> String {
        match self.command(step) {
            Some(line) if line.trim_ascii().is_empty() => format!("step {step}, an empty line"),
            Some(line) => format!("step {step}, `{}`", clip(line, COMMAND_COLUMNS)),
            None if step == 0 => "step 0, before any input".into(),
            None => format!("step {step}, the end of the input"),
        }
    }

    /// What was typed and printed before the step.
    fn lead_up(&self, step: usize, has_board: bool) -> Vec<Evidence> {
        let before = (0..step).rev().take(INPUT_LINES).map(|step| self.expected_frame(step, usize::MAX));
        let Some(frame) = before.into_iter().find(|frame| has_board && !frame.board.is_empty()) else {
            let run = self.expected.with_input_in_place(self.expectation.input, 0..step);
            let title = "The run up to this step, with the input in place:";
            return Vec::from_iter(Evidence::quote(title, &run, Keep::Ends(0, RUN_LINES)));
        };
        let typed = self.expectation.input.lines().take(step).enumerate();
        let typed =
            typed.map(|(index, line)| [format!("{:>3}: ", index + 1).as_bytes(), line, b"\n"].concat());
        let typed = typed.collect::<Vec<_>>().concat();
        let input = Evidence::quote(
            "Its input so far, with a step for each line:",
            &typed,
            Keep::Ends(0, INPUT_LINES),
        );
        input
            .into_iter()
            .chain([Evidence::Board { title: "The board before this step:".into(), frame }])
            .collect()
    }

    /// What is expected of a step and what was printed, without the next prompt if both end with it.
    fn without_prompt(&self, step: usize, printed: &'a [u8]) -> [&'a [u8]; 2] {
        let (wanted, prompt) = (self.expected.output(step), self.expected.prompt(step));
        match printed.strip_suffix(prompt) {
            Some(printed) if printed.is_empty() || printed.ends_with(b"\n") => {
                [&wanted[..wanted.len() - prompt.len()], printed]
            }
            _ => [wanted, printed],
        }
    }

    fn grids(&self, step: usize, printed: &'a [u8]) -> [Grids; 2] {
        self.without_prompt(step, printed).map(|output| Grids::find(output, self.board))
    }

    fn expected_frame(&self, step: usize, which: usize) -> Frame {
        let [expected, _] = self.grids(step, self.expected.prompt(step));
        expected.frame(which)
    }

    /// The first pair of boards that differ, or else the last. What the comparison overlooks is made the same.
    fn boards(&self, expected: &Grids, actual: &Grids) -> Boards {
        let is_same = |want: &str, got: &str| self.is_same(want.as_bytes(), got.as_bytes());
        let pair = |which: usize| {
            let (expected, mut actual) = (expected.frame(which), actual.frame(which));
            for (want, got) in expected.board.iter().zip(&mut actual.board).filter(|(want, got)| want != got)
            {
                let mut wanted = want.chars();
                let evened = |cell: char| {
                    wanted.next().filter(|want| is_same(&want.to_string(), &cell.to_string())).unwrap_or(cell)
                };
                *got = got.chars().map(evened).collect();
            }
            for got in &mut actual.notes {
                if let Some(want) = expected.notes.iter().find(|want| is_same(want, got)) {
                    got.clone_from(want);
                }
            }
            Boards { which, expected, actual }
        };
        let mut pairs = (0..expected.count().min(actual.count())).map(pair);
        pairs.find(|boards| boards.expected.board != boards.actual.board).unwrap_or_else(|| pair(usize::MAX))
    }

    /// The step's own lines, numbered as in the whole output.
    fn diff(&self, wrong: &WrongStep<'a>) -> Option<Diff> {
        let [wanted, printed] = self.without_prompt(wrong.step, wrong.printed);
        let mut diff = diff_of(self.expectation.compare, wanted, printed)
            .or_else(|| diff_of(&Compare::of(Mode::Exact), wanted, printed))?;
        let lines_before = self.expected.text[..self.expected.span(wrong.step).start].find_iter("\n").count();
        for hunk in &mut diff.hunks {
            hunk.expected_line += lines_before;
            hunk.actual_line += wrong.lines_before;
        }
        Some(diff)
    }

    fn frames(&self, wrong: &WrongStep<'a>, first: Boards) -> ActualFrames {
        let later = wrong.later.iter().zip(wrong.step + 1..).map(|(printed, step)| {
            let [expected, actual] = self.grids(step, printed);
            self.boards(&expected, &actual)
        });
        let shown: Vec<Boards> = [first].into_iter().chain(later).collect();
        let answered = if wrong.printed.is_empty() && wrong.later.is_empty() { &[] } else { &shown[..] };
        let frames = answered.iter().map(|boards| PackedFrame::of(&boards.actual)).collect();
        let mut footage = ActualFrames { from: wrong.step, frames, stops: true, expected: Vec::new() };
        let steps = footage.steps().filter(|&step| {
            step < self.expected.last()
                || (step == self.expected.last() && !self.expected.output(step).is_empty())
        });
        let expected = steps.map(|step| {
            let boards = step.checked_sub(wrong.step).and_then(|index| shown.get(index));
            let frame =
                PackedFrame::of(&self.expected_frame(step, boards.map_or(usize::MAX, |boards| boards.which)));
            ExpectedFrame { step, input: self.command(step).map(|line| clip(line, COMMAND_COLUMNS)), frame }
        });
        footage.expected = expected.collect();
        footage
    }
}

impl Boards {
    /// None if the boards have other shapes, since their cells then do not line up.
    fn wrong_cells(&self) -> Vec<WrongCell> {
        let (expected, actual) = (&self.expected.board, &self.actual.board);
        let width = |board: &[String]| board.first().map_or(0, |row| row.chars().count());
        let has_blank_edge = |board: &[String]| board.iter().any(|row| row.ends_with(' '));
        let is_as_wide =
            width(expected) == width(actual) || has_blank_edge(expected) || has_blank_edge(actual);
        if expected.len() != actual.len() || !is_as_wide {
            return Vec::new();
        }
        let columns = width(expected).max(width(actual));
        let padded =
            |row: &String| row.chars().chain(std::iter::repeat(' ')).take(columns).collect::<Vec<_>>();
        let rows = expected.iter().zip(actual).enumerate().flat_map(|(row, (want, got))| {
            let cells = padded(want).into_iter().zip(padded(got)).enumerate();
            cells.map(move |(column, (want, got))| (row, column, want, got))
        });
        rows.filter(|(.., want, got)| want != got).collect()
    }
}

fn name(cell: char) -> String {
    if cell == ' ' { "blank".into() } else { quoted(cell.to_string()) }
}
