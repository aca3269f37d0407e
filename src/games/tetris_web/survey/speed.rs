//! Whether the first piece fell at a playable, steady speed.

use super::edges::Fall;
use super::opening::Opening;
use crate::engine::referee::page::FRAMES_PER_SECOND;
use crate::games::tetris_web::behaviours::{FALLS, PLAYABLE, STEADY};
use crate::games::tetris_web::fault::Fault;
use crate::games::tetris_web::findings::{Findings, picture};

/// The handout gives no figures, so only what nobody could call playable is a fault.
const MOST_ROWS_A_SECOND: f32 = 13.0;
const MOST_SECONDS_A_ROW: f32 = 3.3;
/// How many times faster one half of the fall may be than the other.
const MOST_CHANGE: f32 = 1.6;

/// Returns how many frames the piece takes for a row, if it falls.
pub fn judge(opening: &Opening, fall: &Fall, row_height: f32, findings: &mut Findings) -> Option<f32> {
    let start = picture("The first piece", fall.first, vec![opening.sighting.piece.area.into()]);
    let Some(roughly) = opening.sighting.frames_per_row else {
        findings.report(Fault::NoGravity, vec![start]);
        return None;
    };
    findings.hold(&[FALLS]);
    // A page may wait before its first piece starts to fall.
    let waiting = fall.samples.iter().take_while(|(_, top)| *top <= fall.samples[0].1 + 2).count();
    let samples = &fall.samples[waiting..];
    let speed =
        |samples: &[(u32, i32)]| slope(samples).map(|pixels| pixels / row_height * FRAMES_PER_SECOND as f32);
    let rows_a_second = speed(samples).unwrap_or(FRAMES_PER_SECOND as f32 / roughly);
    let seconds = samples.last().map_or(0.0, |(frame, _)| *frame as f32 / FRAMES_PER_SECOND as f32);
    let pictures = vec![start, picture(format!("{seconds:.1} seconds later"), fall.last, Vec::new())];
    findings.hold(&[PLAYABLE]);
    if rows_a_second > MOST_ROWS_A_SECOND {
        findings.report(Fault::TooFast { rows_a_second: rows_a_second.round() as u32 }, pictures.clone());
    } else if 1.0 / rows_a_second > MOST_SECONDS_A_ROW {
        findings
            .report(Fault::TooSlow { seconds_a_row: (1.0 / rows_a_second).round() as u32 }, pictures.clone());
    }
    let halfway = samples.first().zip(samples.last()).map_or(0, |(first, last)| first.1.midpoint(last.1));
    let (upper, lower) = samples.split_at(samples.partition_point(|(_, top)| *top < halfway));
    if let Some((upper, lower)) = speed(upper).zip(speed(lower)) {
        findings.hold(&[STEADY]);
        if upper.max(lower) > MOST_CHANGE * upper.min(lower) && rows_a_second * seconds > 7.0 {
            let remark = format!("It fell {upper:.1} rows a second at first, and {lower:.1} further down.");
            findings.report_with(Fault::Unsteady, vec![remark], pictures);
        }
    }
    Some(FRAMES_PER_SECOND as f32 / rows_a_second)
}

/// Pixels a frame, by least squares.
fn slope(samples: &[(u32, i32)]) -> Option<f32> {
    let mean = |value: fn(&(u32, i32)) -> f32| samples.iter().map(value).sum::<f32>() / samples.len() as f32;
    let (frame, top) = (mean(|sample| sample.0 as f32), mean(|sample| sample.1 as f32));
    let offsets = || samples.iter().map(|sample| (sample.0 as f32 - frame, sample.1 as f32 - top));
    let slope = offsets().map(|(x, y)| x * y).sum::<f32>() / offsets().map(|(x, _)| x * x).sum::<f32>();
    (samples.len() >= 3 && slope > 0.0).then_some(slope)
}
