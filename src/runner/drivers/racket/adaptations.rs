//! What the driver stood in for or left out, so that a submission would load.

use serde::Deserialize;

use crate::base::text::{abbreviate_list, quoted};
use crate::judge::{Evidence, Judgement, Verdict};

#[derive(Deserialize)]
pub struct Adaptations {
    /// Picture files that were not handed in, or are on the network.
    pictures: Vec<String>,
    /// The file and line of each pasted picture that became a dot.
    dots: Vec<(String, usize)>,
    libraries: Vec<String>,
}

impl Adaptations {
    /// For the submission, however its cases went.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for dots in self.dots.chunk_by(|one, next| one.0 == next.0) {
            let lines = Vec::from_iter(dots.iter().map(|(_, line)| line.to_string()));
            notes.push(format!(
                "{} has a lone `.` on {} {}, which is how a pasted picture looks in plain text; \
                 a placeholder picture was used",
                quoted(&dots[0].0),
                if lines.len() == 1 { "line" } else { "lines" },
                abbreviate_list(&lines, 5)
            ));
        }
        if !self.pictures.is_empty() {
            let pictures = listed(&self.pictures);
            notes.push(format!("a placeholder picture was used for {pictures}, which was not handed in"));
        }
        if !self.libraries.is_empty() {
            let libraries = listed(&self.libraries);
            notes.push(format!("the program was run without {libraries}, which cannot be loaded here"));
        }
        notes
    }
}

/// For a case whose code used a placeholder. That is not the size or colour of the real picture, so it
/// may be what failed the case.
pub fn refer_for_placeholder(judgement: &mut Judgement) {
    let Some(failure) = &mut judgement.failure else { return };
    (judgement.verdict, failure.verdict) = (Verdict::NeedsReview, Verdict::NeedsReview);
    failure.evidence.push(Evidence::text(
        "This case used a placeholder for a picture that the submission does not hold. That may be the cause.",
    ));
}

pub fn listed(names: &[String]) -> String {
    abbreviate_list(&names.iter().map(quoted).collect::<Vec<_>>(), 5)
}
