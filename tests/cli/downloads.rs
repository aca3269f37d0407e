//! One made-up class, as a plain folder and as each platform would hand it over.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::support::{SHELL_SUITE, TestDir};

/// A member of an archive or a folder: its path and its content.
pub type Member = (String, Vec<u8>);

pub struct Example {
    pub name: &'static str,
    /// The id in the plain folder, Blackboard's username and Gradescope's SID.
    pub username: &'static str,
    pub canvas_id: &'static str,
    pub participant: &'static str,
    /// By a clock at UTC. The deadline that Canvas knows is 2026-03-01 17:00:00.
    pub handed_in: &'static str,
    pub program: &'static str,
    /// Out of 2, on the suite of [`dir`].
    pub score: u32,
}

pub const CLASS: [Example; 3] = [
    Example {
        name: "Ada Example",
        username: "z101",
        canvas_id: "4471",
        participant: "801",
        handed_in: "2026-03-01 16:30:00",
        program: "cat\n",
        score: 2,
    },
    Example {
        name: "Zoë Sample",
        username: "z_102",
        canvas_id: "4472",
        participant: "802",
        handed_in: "2026-03-02 09:15:00",
        program: "echo one\n",
        score: 1,
    },
    Example {
        name: "Cy Placeholder",
        username: "007",
        canvas_id: "4473",
        participant: "803",
        handed_in: "2026-02-27 08:00:00",
        program: "echo neither\n",
        score: 0,
    },
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Plain,
    Canvas,
    Moodle,
    /// With "download submissions in folders" switched off.
    MoodleFlat,
    Blackboard,
    Gradescope,
}

/// A folder with `suite/`, which requires `main.sh` and has two cases of a point each.
pub fn dir() -> TestDir {
    TestDir::with_suite(
        &format!("{SHELL_SUITE}files: [main.sh]\n"),
        &[("one", "one\n", "one\n"), ("two", "two\n", "two\n")],
    )
}

impl Example {
    /// The id that the submission has when it comes this way.
    pub fn id(&self, format: Format) -> &'static str {
        match format {
            Format::Canvas => self.canvas_id,
            Format::Moodle | Format::MoodleFlat => self.participant,
            Format::Plain | Format::Blackboard | Format::Gradescope => self.username,
        }
    }

    pub fn email(&self) -> String {
        format!("{}@example.edu", self.username)
    }

    pub fn is_late(&self) -> bool {
        self.handed_in > "2026-03-01 17:00:00"
    }

    fn members(&self, format: Format) -> Vec<Member> {
        let Self { name, username, canvas_id, participant, handed_in, program, .. } = self;
        let path = match format {
            Format::Plain => format!("{username}/main.sh"),
            Format::Canvas => {
                let squashed = name.rsplit(' ').collect::<String>().to_lowercase();
                let (late, again) = if self.is_late() { ("_LATE", "-1") } else { ("", "") };
                format!("{squashed}{late}_{canvas_id}_99{canvas_id}_main{again}.sh")
            }
            Format::Moodle => format!("{name}_{participant}_assignsubmission_file_/main.sh"),
            Format::MoodleFlat => format!("{name}_{participant}_assignsubmission_file_main.sh"),
            Format::Blackboard => return attempt(name, username, handed_in, &[("main.sh", program)]),
            Format::Gradescope => format!("assignment_55_export/submission_9{participant}/main.sh"),
        };
        vec![member(&path, program)]
    }

    fn gradescope_record(&self) -> String {
        let Self { name, username, participant, handed_in, .. } = self;
        format!(
            "submission_9{participant}:\n  :submitters:\n  - :name: {name}\n    :sid: '{username}'\n    \
             :email: {}\n  :created_at: {handed_in}.000000000 Z\n  :score: 0.0\n  :history: []\n",
            self.email()
        )
    }
}

/// The members of [`CLASS`] in this format.
pub fn members(format: Format) -> Vec<Member> {
    let mut members: Vec<Member> = CLASS.iter().flat_map(|student| student.members(format)).collect();
    if format == Format::Gradescope {
        let records: String = CLASS.iter().map(Example::gradescope_record).collect();
        members.push(member("assignment_55_export/submission_metadata.yml", format!("---\n{records}")));
    }
    members
}

/// One attempt on Blackboard: its receipt, and its files by name and content.
pub fn attempt(name: &str, username: &str, time: &str, files: &[(&str, &str)]) -> Vec<Member> {
    let stem = format!("Lab_1_{username}_attempt_{}", time.replace([' ', ':'], "-"));
    let stored = |file: &str| format!("{stem}_{}", file.replace(' ', "20"));
    let listed =
        |(file, _): &(&str, &str)| format!("\tOriginal filename: {file}\n\tFilename: {}\n\n", stored(file));
    let receipt = format!(
        "Name: {name} ({username})\nAssignment: Lab_1\nDate Submitted: {time}\nCurrent Grade: Needs Grading\n\n\
         Submission Field:\nNone.\n\nComments:\nNone.\n\nFiles:\n{}",
        files.iter().map(listed).collect::<String>()
    );
    let files = files.iter().map(|(file, content)| member(&stored(file), content));
    files.chain([member(&format!("{stem}.txt"), receipt)]).collect()
}

pub fn member(path: &str, content: impl AsRef<[u8]>) -> Member {
    (path.into(), content.as_ref().into())
}

pub fn zip(members: &[Member]) -> Vec<u8> {
    zip_with(members, SimpleFileOptions::default())
}

pub fn zip_with(members: &[Member], options: SimpleFileOptions) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in members {
        zip.start_file(path, options).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

impl TestDir {
    /// Writes the members as a zip if `path` ends in `.zip`, and otherwise as a folder.
    pub fn write_members(&self, path: &str, members: &[Member]) -> &Self {
        if path.ends_with(".zip") {
            return self.write(path, zip(members));
        }
        members.iter().fold(self, |dir, (name, content)| dir.write(&format!("{path}/{name}"), content))
    }
}
