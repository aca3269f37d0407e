//! Reading how much of a case's points a checker, an interactor or a check has given.

use crate::base::input_error::InvalidValue;
use crate::base::text::{decode, quoted};
use crate::judge::{Failure, Verdict};
use crate::marks::Points;

pub const SCORE_FILE: &str = "score.txt";
pub const MULTIPLIER_FILE: &str = "score_multiplier.txt";

fn number(text: &str) -> Option<Points> {
    let number = text.trim().parse::<f64>().ok().filter(|number| *number >= 0.0)?;
    format!("{:.12}", number.abs()).parse().ok()
}

/// `part / whole`, unless that is more than 1. A tool that works in floating point may be a little off.
fn share(part: &Points, whole: &Points) -> Option<Points> {
    let (share, one) = (part.share_of(whole), Points::whole(1));
    let slack = one.share_of(&Points::whole(100_000));
    if whole.is_zero() || share > &one + &slack {
        return None;
    }
    Some(if &share + &slack >= one { one } else { share })
}

/// Reads `3/4`, `75%` or `0.75`.
pub fn parse_share(text: &str) -> Option<Points> {
    let (part, whole) = match (text.split_once('/'), text.trim().strip_suffix('%')) {
        (Some(fraction), _) => fraction,
        (None, Some(percent)) => (percent, "100"),
        (None, None) => (text, "1"),
    };
    share(&number(part)?, &number(whole)?)
}

/// The share that Kattis's score files give a case that is `worth` so many points. An error follows the tool's name.
pub fn share_in_files(
    score: Option<&[u8]>,
    multiplier: Option<&[u8]>,
    worth: &Points,
) -> Result<Points, InvalidValue> {
    let (found, name, text, most) = match (score.map(decode), multiplier.map(decode)) {
        (None, None) => return Ok(Points::whole(1)),
        (Some(_), Some(_)) => return Err(format!("wrote both {SCORE_FILE} and {MULTIPLIER_FILE}").into()),
        // Older packages score on a scale of their own, and an answer that they accept must not be held up for it.
        (Some(text), None) if number(&text).is_some_and(|score| score >= *worth) => {
            return Ok(Points::whole(1));
        }
        (Some(text), None) => (
            number(&text).and_then(|score| share(&score, worth)),
            SCORE_FILE,
            text,
            format!("{worth}, the case's points"),
        ),
        (None, Some(text)) => (parse_share(&text), MULTIPLIER_FILE, text, "1".into()),
    };
    found.ok_or_else(|| {
        format!("wrote {} to {name}, which must hold a number from 0 to {most}", quoted(text.trim())).into()
    })
}

/// A failure that earns `share` of its case's points. `giver` is a phrase such as "the checker".
pub fn earning(giver: &str, share: &Points) -> Failure {
    let headline = format!("{giver} gave {}% of the points", share * &Points::whole(100));
    Failure { exact_share: Some(share.exact().into()), ..Failure::new(Verdict::WrongOutput, headline) }
}
