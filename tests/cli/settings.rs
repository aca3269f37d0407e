//! Running playmark in each sandbox mode, as each kind of user.

use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::support::{Run, TestDir, repo};

/// An id with no account, which is all that an ordinary user needs to be.
const ORDINARY: u32 = 54_321;

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub mode: &'static str,
    /// Set when the tests run as root, to try an ordinary user as well.
    pub other_user: Option<u32>,
}

pub fn settings(modes: &[&'static str]) -> Vec<Setting> {
    let users = if rustix::process::geteuid().is_root() { vec![None, Some(ORDINARY)] } else { vec![None] };
    modes.iter().flat_map(|&mode| users.iter().map(move |&other_user| Setting { mode, other_user })).collect()
}

pub fn every_setting() -> Vec<Setting> {
    settings(&["full", "landlock", "off"])
}

impl Setting {
    pub fn is_confined(self) -> bool {
        self.mode != "off"
    }

    /// Makes `command` this setting's user's.
    pub fn adopt(self, command: &mut Command) -> &mut Command {
        self.other_user.into_iter().fold(command, |command, id| command.uid(id).gid(id))
    }

    /// playmark with this line, and `home/` on the desk as the user's home.
    pub fn command(self, dir: &TestDir, line: &str) -> Command {
        let words = shell_words::split(&format!("{line} --sandbox {}", self.mode)).unwrap();
        let mut command = dir.command(&words.iter().map(String::as_str).collect::<Vec<_>>());
        if let Some(id) = self.other_user {
            // The build folder may be closed to other users.
            let (built, copy) = (env!("CARGO_BIN_EXE_playmark"), dir.path(".playmark"));
            if !copy.exists() && std::fs::hard_link(built, &copy).is_err() {
                assert!(Command::new("cp").arg(built).arg(&copy).status().unwrap().success());
            }
            for entry in walkdir::WalkDir::new(dir.path(""))
                .into_iter()
                .map(Result::unwrap)
                .filter(|entry| entry.path() != copy)
            {
                std::os::unix::fs::lchown(entry.path(), Some(id), Some(id)).unwrap();
            }
            command = Command::new(copy);
            command
                .args(words)
                .current_dir(dir.path(""))
                .env("PATH", "/usr/local/bin:/usr/bin:/bin")
                .env_remove("TMPDIR");
        }
        self.adopt(&mut command).env("HOME", dir.path("home"));
        command
    }

    /// Checks `work/` against `suite/`.
    pub fn check(self, dir: &TestDir) -> Run {
        let mut run = Run::of(self.command(dir, "check suite --submission work"));
        run.stderr += &format!("(in {self:?})");
        run
    }
}

/// Compiles one of the programs in `tests/cli/programs` to this place on the desk.
pub fn compile(dir: &TestDir, name: &str, place: &str) {
    dir.write(place, "");
    let source = repo(&format!("tests/cli/programs/{name}.c"));
    assert!(
        Command::new("gcc")
            .args(["-Wall", "-Werror", &source, "-o"])
            .arg(dir.path(place))
            .status()
            .unwrap()
            .success()
    );
}
