//! Finding the step at which a program's output first went wrong, in a game that does not classify faults.

use super::diff;
use crate::base::text::{clip, pluralize, quoted};
use crate::engine::{Caption, DynScript, Frame};
use crate::judge::compare::{Gap, Mismatch};
use crate::judge::{ActualFrames, Evidence, Expectation, Failure, Keep, Verdict};

/// Returns the step, and its explanation.
pub(super) fn explain(
    expectation: &Expectation,
    script: &dyn DynScript,
    stdout: &[u8],
    mismatch: &Mismatch,
) -> (usize, Failure) {
    let line = mismatch.expected.map_or(usize::MAX, |line| line.index);
    let mut context = script.step_at_line(line);
    let into_step = line.min(context.lines.end) - context.lines.start;
    let mut start = mismatch.agreed.saturating_sub(into_step);
    let printed = expectation.compare.text_from(stdout, start, context.most_lines);
    let drawn = script.read_frame(&printed.iter().map(AsRef::as_ref).collect::<Vec<_>>());
    let closing_line = mismatch.actual.filter(|line| script.is_closing_line(line.text));
    let text = || Evidence::Diff(diff::diff(expectation.output, stdout, mismatch));

    let (kind, evidence) = match (drawn, closing_line) {
        (Some(actual), _) if actual != context.after => {
            let summary = Evidence::text(wrong_cells(&context.after, &actual));
            ("board", vec![Evidence::Boards { expected: context.after.clone(), actual }, summary])
        }
        (_, Some(closing))
            if !context.ends_game || (into_step == 0 && printed_wrong_end(expectation, closing.text)) =>
        {
            // It follows the board of the step before, so that step is at fault.
            if into_step == 0 && context.step > 0 {
                context = script.step_at_line(line - 1);
                start = start.saturating_sub(context.lines.len());
            }
            let said = format!(
                "The program printed {}, but the game is not over.",
                quoted(closing.text.trim_ascii())
            );
            (
                "early end",
                vec![board("The correct board after this step:", &context.after), Evidence::text(said)],
            )
        }
        _ if mismatch.gap == Gap::Missing && printed.is_empty() => {
            ("nothing", vec![Evidence::text("The program printed nothing for this step.")])
        }
        _ if mismatch.gap == Gap::Extra && context.ends_game => (
            "played on",
            vec![Evidence::text("The game ends here, but the program went on printing."), text()],
        ),
        _ => (
            "text",
            vec![Evidence::text(format!("Its output differs at {}.", diff::locate(mismatch))), text()],
        ),
    };

    // A wrong prompt or layout is one cause, whatever the set-up holds.
    let rule = (context.step > 0 || kind == "board").then_some(context.caption.rule);
    let mut failure =
        Failure::new(Verdict::WrongOutput, headline(context.step, &context.input, &context.caption))
            .with(rule.map(|rule| Evidence::text(format!("The rule: {rule}"))))
            .with(match &context.before {
                Some(before) => Some(board("The board before this step:", before)),
                None => Evidence::quote("Its input:", context.input.as_bytes(), Keep::Ends(16, 3)),
            })
            .with(evidence);
    failure.cause = format!("{kind} {rule:?}");
    failure.is_general = rule.is_none();
    failure.actual_frames =
        Some(Box::new(ActualFrames::read(script, expectation.compare, stdout, start, context.step)));
    (context.step, failure)
}

/// Whether the game does not end with this line.
fn printed_wrong_end(expectation: &Expectation, closing: &[u8]) -> bool {
    !expectation.output.trim_ascii_end().ends_with(closing.trim_ascii())
}

pub(super) fn headline(step: usize, input: &str, caption: &Caption) -> String {
    match step {
        0 => format!("step 0: {}", caption.action),
        _ => format!("step {step}, `{}`: {}", clip(input.trim_end_matches('\n'), 40), caption.action),
    }
}

pub(super) fn board(title: &str, frame: &Frame) -> Evidence {
    Evidence::Board { title: title.into(), frame: frame.clone() }
}

pub(super) fn wrong_cells(expected: &Frame, actual: &Frame) -> String {
    let rows = expected.board.iter().zip(&actual.board).enumerate();
    let cells = rows.flat_map(|(row, (want, got))| {
        want.chars().zip(got.chars()).enumerate().map(move |(column, pair)| (row, column, pair))
    });
    let mut wrong = cells.filter(|(_, _, (want, got))| want != got);
    match wrong.next() {
        Some((row, column, (want, got))) => format!(
            "The board differs in {}. Row {row}, column {column} should be `{want}`, but is `{got}`.",
            pluralize(1 + wrong.count(), "cell")
        ),
        None => match expected.notes.iter().zip(&actual.notes).find(|(want, got)| want != got) {
            Some((want, got)) => format!("It should say {}, but says {}.", quoted(want), quoted(got)),
            None => "What differs is marked.".into(),
        },
    }
}
