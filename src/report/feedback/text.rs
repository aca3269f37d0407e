//! A student's feedback as plain text, for an email or a comment box.

use super::SIGNATURE;
use crate::report::page::{PLAIN, Page, sentence};
use crate::report::terminal::groups;
use crate::report::wording::{handed_in, hidden_cases, without_mark};
use crate::results::{Marked, SuiteInfo};
use crate::text::{count, some_of};

/// `public` is what [`Marked::for_student`] gives.
pub fn feedback(public: &Marked, suite: &SuiteInfo, warnings: &[String]) -> String {
    let mut page = Page::default();
    let who = match &public.student.name {
        Some(name) => format!("{name} ({})", public.id),
        None => public.id.clone(),
    };
    page.paragraph(0, PLAIN, &format!("Feedback on {} for {who}", public.suite));
    for line in public.handed_in.map(handed_in).iter().chain(warnings) {
        page.paragraph(0, PLAIN, line);
    }
    mark(page.end(), public, suite);
    for note in &public.notes {
        page.paragraph(0, PLAIN, &format!("Note: {note}.")).end();
    }
    for diagnosis in &public.diagnoses {
        let (number, cases) = (count(diagnosis.cases.len(), "case"), some_of(&diagnosis.cases, 3));
        page.paragraph(0, PLAIN, &format!("Likely mistake: {}", diagnosis.hint));
        page.paragraph(2, PLAIN, &format!("This would explain {number}: {cases}.")).end();
    }
    for index in 0..public.failures.len() {
        page.explanation(public, index).end();
    }
    page.paragraph(0, PLAIN, SIGNATURE).plain()
}

fn mark(page: &mut Page, public: &Marked, suite: &SuiteInfo) {
    let (Some(score), Some(mark)) = (&public.score, &public.mark) else {
        page.paragraph(0, PLAIN, without_mark(public.status));
        public.reason.iter().for_each(|reason| _ = page.paragraph(0, PLAIN, &sentence(reason)));
        page.end();
        return;
    };
    page.paragraph(0, PLAIN, &format!("Mark: {mark} out of {}", public.out_of)).end();
    page.paragraph(2, PLAIN, &format!("Score from the cases, out of {}: {score}", public.max));
    for step in &public.working {
        page.paragraph(
            2,
            PLAIN,
            &format!("{}, giving {}", sentence(&step.what).trim_end_matches('.'), step.total),
        );
        step.reason.iter().for_each(|reason| _ = page.paragraph(4, PLAIN, &format!("\"{reason}\"")));
    }
    let noun = if public.hidden.is_some() { "visible case" } else { "case" };
    page.end().paragraph(
        2,
        PLAIN,
        &format!("{} of {} passed.", public.passed(), count(public.cases.len(), noun)),
    );
    public.hidden.iter().for_each(|hidden| _ = page.paragraph(2, PLAIN, &hidden_cases(hidden)));
    if let Some(group) =
        suite.unclean_end.as_ref().filter(|_| public.cases.iter().any(|case| case.output_right))
    {
        page.paragraph(2, PLAIN, &format!("Cases with the right output and a bad ending keep their points. Only the group `{group}` pays for the ending."));
    }
    groups(page.end(), public);
}
