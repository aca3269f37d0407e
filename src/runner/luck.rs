//! Running cases again where chance may not be pinned, so that no mark depends on luck unnoticed.

use super::build::PreparedSubmission;
use super::drivers::{Driver, Judged};
use super::error::Interrupted;
use super::log_subject::subject;
use crate::judge::{Evidence, Failure, Judgement, Verdict};
use crate::suite::{Case, ChanceSigns};

/// About how many more runs a submission gets if it uses chance that is not pinned, and the most for one case.
const RERUNS: usize = 32;
const MOST_RERUNS_OF_A_CASE: usize = 12;

const VARIES: &str = "the program gives different results when it is run again on the same input, so it depends on \
                      chance, the time or the order of its threads";
const BY_LUCK: &str =
    "the program passes a case in some runs and fails it in others, so its mark would depend on luck";
const CAUSES: &str = "It was run several times on the same input. Random numbers, the time, threads, and the order of \
                      a set can all change from one run to the next.";
const SEEDING: &str =
    "If the assignment is meant to use chance or the time, staff can add `random: seeded` to suite.yaml.";

impl PreparedSubmission<'_> {
    /// Judges a batch as `driver` does. A case whose points change when it is run again goes to a person,
    /// and one that fails in changing ways gets a note.
    pub fn judge_against_luck(
        &self,
        driver: &dyn Driver,
        batch: &[&Case],
    ) -> Result<Vec<Judged>, Interrupted> {
        let mut judged = driver.judge_batch(self, batch)?;
        let ran = |(judgement, _): &Judged| judgement.verdict > Verdict::BuildFailed;
        if !driver.is_repeatable() || !judged.iter().any(ran) {
            return Ok(judged);
        }
        let is_slow =
            judged.iter().any(|(first, _)| matches!(first.verdict, Verdict::Timeout | Verdict::MemoryLimit));
        let reruns = self.reruns(batch[0]).min(if is_slow { 1 } else { usize::MAX });
        for _ in 0..reruns {
            log::debug!("{}: running again, to see if the result depends on luck", subject());
            let pairs = judged.iter_mut().zip(driver.judge_batch(self, batch)?);
            for ((first, _), (again, _)) in pairs.filter(|(first, again)| ran(first) && ran(again)) {
                compare_runs(first, &again, batch[0]);
            }
            if !judged.iter().any(ran) {
                break;
            }
        }
        Ok(judged)
    }

    fn reruns(&self, case: &Case) -> usize {
        let (signs, is_seeded) = (self.chance_signs, case.run.seeds_interpreters);
        let is_loose = |signs: ChanceSigns| signs.seedable && !is_seeded && !signs.seeds_itself;
        let tests_draw =
            case.unit_test().is_some_and(|test| is_loose(ChanceSigns::in_files(&test.set.files)));
        if signs.unpinnable || signs.concurrent || is_loose(signs) || tests_draw {
            return (RERUNS / self.suite.cases.len()).clamp(1, MOST_RERUNS_OF_A_CASE);
        }
        // Its chance should be pinned, and one more run shows whether that held.
        usize::from(signs.seedable)
    }
}

fn compare_runs(first: &mut Judgement, again: &Judgement, case: &Case) {
    let credit = |judgement: &Judgement| {
        let given = judgement.failure.as_ref().and_then(|failure| failure.exact_share.clone());
        (judgement.verdict == Verdict::Pass, judgement.output_right, judgement.held.clone(), given)
    };
    let shown = |judgement: &Judgement| serde_json::to_value(&judgement.failure).ok();
    if credit(first) != credit(again) {
        let advice = [CAUSES].into_iter().chain((!case.run.seeds_interpreters).then_some(SEEDING));
        *first =
            Judgement::not_run(Failure::new(Verdict::NeedsReview, BY_LUCK).with(advice.map(Evidence::text)));
    } else if first.verdict > Verdict::Timeout && shown(first) != shown(again) {
        // How far a program gets before a limit stops it always varies.
        first.notes.push(VARIES.into());
    }
}
