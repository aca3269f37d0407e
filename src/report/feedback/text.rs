//! A student's feedback as plain text, for an email or a comment box.

use super::SIGNATURE;
use crate::report::page::{PLAIN, Page, sentence};
use crate::report::terminal::groups;
use crate::report::wording::{handed_in, remarks_on_score, steps, without_mark};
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
    let Some(mark) = &public.mark else {
        page.paragraph(0, PLAIN, without_mark(public.status));
        public.reason.iter().for_each(|reason| _ = page.paragraph(0, PLAIN, &sentence(reason)));
        page.end();
        return;
    };
    page.paragraph(0, PLAIN, &format!("Mark: {mark} out of {}", public.out_of)).end();
    let steps = steps(public).iter().map(ToString::to_string).collect();
    for lines in [steps, remarks_on_score(public, suite)].iter().filter(|lines| !lines.is_empty()) {
        lines.iter().fold(&mut *page, |page, line| page.paragraph(2, PLAIN, line)).end();
    }
    if !public.groups.is_empty() {
        groups(page, public);
    }
}
