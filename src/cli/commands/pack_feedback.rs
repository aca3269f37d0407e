//! `playmark pack feedback`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::base::atomic_write;
use crate::base::input_error::{InputError, display_path};
use crate::base::notices::Notices;
use crate::base::text::pluralize;
use crate::cli::{Console, Error, Exit};
use crate::marks::results::Results;
use crate::records::run::{finish_interrupted_save, has_new_marking, read_results};
use crate::report::{Destination, Upload};

/// The zip of students' feedback that Moodle or Canvas takes back
#[derive(Args)]
#[command(after_help = "Example:\n  playmark pack feedback reports/freefall --for moodle --out feedback.zip")]
pub struct Feedback {
    /// The folder of reports, from grading that platform's download
    run: PathBuf,
    /// The platform that the zip is for
    #[arg(long = "for", value_name = "PLATFORM", ignore_case = true)]
    destination: Destination,
    /// The zip to write [default: <suite>-feedback.zip]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Feedback {
    pub fn run(self, console: &mut Console) -> Result<Exit, Error> {
        finish_interrupted_save(&self.run, console)?;
        let results = read_results(&self.run)?;
        let upload =
            Upload::plan(&results, self.destination).map_err(|cause| InputError::new(&self.run, cause))?;
        let suite = results.suites.first().map_or("", |suite| &suite.name);
        let out = self.out.unwrap_or_else(|| format!("{}-feedback.zip", suite.replace('/', "-")).into());
        refuse_to_replace(&out, &results)?;
        let write = || {
            let out = std::path::absolute(&out)?;
            out.parent().map(std::fs::create_dir_all).transpose()?;
            atomic_write::replace(&out, &upload.to_zip()?)
        };
        write().map_err(|error| Error::cannot_write(&out, &error))?;
        if has_new_marking(&self.run) {
            console.warn("this leaves out the markers' latest work; run `playmark report` on the run, and pack it again");
        }
        upload.warnings().iter().for_each(|warning| console.warn(warning));
        let place = match self.destination {
            Destination::Moodle => {
                "choose \"Upload multiple feedback files in a zip\" in the assignment's list of submissions"
            }
            Destination::Canvas => {
                "choose \"Re-Upload Submissions\" on the assignment's page. Each upload adds a comment"
            }
        };
        let (files, platform) =
            (pluralize(upload.file_count(), "feedback file"), self.destination.platform());
        console.say(&format!("{} holds {files}. In {platform}, {place}.", display_path(&out)));
        Ok(Exit::Success)
    }
}

fn refuse_to_replace(out: &Path, results: &Results) -> Result<(), InputError> {
    let Ok(real) = out.canonicalize() else { return Ok(()) };
    let mut classes = results.submissions.iter().filter_map(|result| result.paths.submission.as_ref());
    if classes.any(|class| class.canonicalize().is_ok_and(|class| class == real)) {
        return Err(InputError::new(out, "this is the download with the students' work; give another --out"));
    }
    if out.is_dir() || !out.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip")) {
        return Err(InputError::new(out, "this already exists, and is not a zip; give another --out"));
    }
    Ok(())
}
