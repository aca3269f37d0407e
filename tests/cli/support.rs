//! A scratch folder to make suites in, and a way to run playmark there.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A path in this repository.
pub fn repo(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// Asserts that a file of this repository holds exactly this text. `SNAPSHOTS=overwrite` writes it there instead.
#[track_caller]
pub fn assert_snapshot(path: &str, text: &str) {
    let expected = snapbox::Data::read_from(repo(path).as_ref(), None).raw();
    if let Err(diff) =
        snapbox::Assert::new().action_env("SNAPSHOTS").try_eq(Some(&path), text.into(), expected)
    {
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        panic!(
            "{diff}\n{path} is out of date. To remake it: SNAPSHOTS=overwrite cargo test --test cli {test}"
        );
    }
}

pub const SHELL_SUITE: &str = "format: 1\nrun: sh main.sh\n";
pub const C_SUITE: &str = "format: 1\nbuild: gcc -o main main.c\nrun: ./main\n";

pub struct TestDir(TempDir);

impl TestDir {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with `suite/`, which has these cases as (id, input, expected).
    pub fn with_suite(yaml: &str, cases: &[(&str, &str, &str)]) -> Self {
        let dir = Self::new();
        dir.write("suite/suite.yaml", yaml);
        for (id, input, expected) in cases {
            dir.write(&format!("suite/{id}/input.txt"), input)
                .write(&format!("suite/{id}/expected.txt"), expected);
        }
        dir
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
        self
    }

    /// Another process makes it, since a file that some thread's fork still holds open for writing cannot be run.
    pub fn write_script(&self, path: &str, content: &str) -> &Self {
        let draft = self.write(&format!("{path}.draft"), content).path(&format!("{path}.draft"));
        assert!(
            Command::new("install").arg("-m755").arg(&draft).arg(self.path(path)).status().unwrap().success()
        );
        fs::remove_file(draft).unwrap();
        self
    }

    /// Writes a C program with this body for `main`, which an alarm ends if nothing else does.
    pub fn write_c(&self, path: &str, body: &str) -> &Self {
        let headers = ["signal", "stdio", "stdlib", "string", "time", "unistd"]
            .map(|name| format!("#include <{name}.h>\n"));
        self.write(path, format!("{}int main(void) {{ alarm(60);\n{body}\n}}\n", headers.concat()))
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }

    /// Every file under `path`, with its content and the time that it was written.
    pub fn snapshot(&self, path: &str) -> BTreeMap<PathBuf, (Vec<u8>, std::time::SystemTime)> {
        let files = files_under(&self.path(path)).into_iter();
        files
            .map(|file| {
                (file.clone(), (fs::read(&file).unwrap(), file.metadata().unwrap().modified().unwrap()))
            })
            .collect()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_playmark"));
        command.args(arguments).current_dir(self.0.path()).stdin(Stdio::null());
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "CI", "GITHUB_ACTIONS"] {
            command.env_remove(name);
        }
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        // With playmark on the PATH, the commands that it prints are short.
        let folder = Path::new(env!("CARGO_BIN_EXE_playmark")).parent().unwrap();
        command.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
        command
    }

    /// Runs playmark with a line that is split as a shell would split it.
    pub fn run(&self, line: &str) -> Run {
        Run::of(
            self.command(&shell_words::split(line).unwrap().iter().map(String::as_str).collect::<Vec<_>>()),
        )
    }

    pub fn run_with_input(&self, arguments: &[&str], input: &[u8]) -> Run {
        let mut command = self.command(arguments);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        child.wait_with_output().unwrap().into()
    }

    /// Checks `work/` against `suite/`. Returns the run, and its entry in results.json.
    pub fn check(&self, flags: &str) -> (Run, Value) {
        let _ = fs::remove_dir_all(self.path("out"));
        let run = self.run(&format!("check suite --submission work --out out {flags}"));
        assert!([0, 1, 3].contains(&run.code), "{run}");
        let results =
            self.json(if run.code == 3 { "out/incomplete/results.json" } else { "out/results.json" });
        (run, results["submissions"][0].clone())
    }

    /// Checks `work/`, and asserts that every case gets this verdict.
    pub fn expect(&self, verdict: &str) -> Run {
        let (run, marked) = self.check("");
        assert!(
            !verdicts(&marked).is_empty() && verdicts(&marked).iter().all(|found| *found == verdict),
            "expected {verdict}\n{run}"
        );
        run.exits(match verdict {
            "pass" => 0,
            "harness-error" => 3,
            _ => 1,
        });
        run
    }
}

pub fn verdicts(marked: &Value) -> Vec<&str> {
    marked["cases"].as_array().unwrap().iter().map(|case| case["verdict"].as_str().unwrap()).collect()
}

/// The items of a list, for a check of each that would hold of none.
#[track_caller]
pub fn non_empty(list: &Value) -> &[Value] {
    list.as_array().filter(|items| !items.is_empty()).expect("there is nothing to check")
}

/// The entry with this id in a list of submissions, cases or groups.
pub fn find<'a>(list: &'a Value, id: &str) -> &'a Value {
    list.as_array()
        .unwrap()
        .iter()
        .find(|item| item["id"] == id || item["name"] == id)
        .unwrap_or_else(|| panic!("no {id} in {list}"))
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

/// Whether any process has `marker` in its command line.
pub fn is_running(marker: &str) -> bool {
    let listing = Command::new("ps").args(["-e", "-ww", "-o", "args"]).output().unwrap();
    assert!(listing.status.success());
    String::from_utf8_lossy(&listing.stdout).contains(marker)
}

/// A number of seconds, about a minute, that no other `sleep` on the machine is given.
pub fn unique_minute() -> String {
    static NEXT: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
    format!("60.{:07}{:03}", std::process::id(), NEXT.fetch_add(1, std::sync::atomic::Ordering::Relaxed))
}

/// Waits for something that is about to happen.
pub fn eventually(what: &str, happened: impl Fn() -> bool) {
    let pause = || std::thread::sleep(std::time::Duration::from_millis(20));
    assert!((0..1500).any(|_| happened() || (pause(), false).1), "gave up waiting until {what}");
}

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("playmark printed bytes that are not UTF-8");
        let run = Self {
            code: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        };
        assert!(!run.stderr.contains("panicked"), "{run}");
        run
    }
}

impl Run {
    pub fn of(mut command: Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, code, "{self}");
        self
    }

    /// Asserts that either output has these words, however they are wrapped.
    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(self.times(words) > 0, "expected `{words}`\n{self}");
        self
    }

    #[track_caller]
    pub fn never_says(&self, words: &str) -> &Self {
        assert_eq!(self.times(words), 0, "did not expect `{words}`\n{self}");
        self
    }

    pub fn times(&self, words: &str) -> usize {
        let unwrapped = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        unwrapped(&format!("{} {}", self.stdout, self.stderr)).matches(&unwrapped(words)).count()
    }

    #[track_caller]
    pub fn fits_80_columns(&self) -> &Self {
        // Someone else's lines are quoted as they are.
        let mut own = self.stdout.lines().filter(|line| !line.starts_with("    | "));
        let wide = own.find(|line| unicode_width::UnicodeWidthStr::width(*line) > 80);
        assert_eq!(wide, None, "{self}");
        self
    }
}

impl std::fmt::Display for Run {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "exit {}\n--- stdout\n{}--- stderr\n{}", self.code, self.stdout, self.stderr)
    }
}

/// The seeds to try correct examples on: one, or as many as `PLAYMARK_SEEDS` says.
pub fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("PLAYMARK_SEEDS").map_or(1, |count| count.parse().expect("PLAYMARK_SEEDS is a number"))
}

/// A folder whose `suite/` has the `wanted` cases of a shipped suite, each with a new seed made from its own.
pub fn copy_of_suite(suite: &str, reseed: impl Fn(u64) -> u64, wanted: impl Fn(&str) -> bool) -> TestDir {
    let (dir, root) = (TestDir::new(), repo(&format!("cases/{suite}")));
    for file in files_under(Path::new(&root)) {
        let (name, mut text) = (file.strip_prefix(&root).unwrap(), fs::read_to_string(&file).unwrap());
        if name.ends_with("case.yaml") {
            let seed = text.lines().find_map(|line| line.strip_prefix("seed: ")?.parse().ok()).unwrap_or(0);
            let others: Vec<&str> = text.lines().filter(|line| !line.starts_with("seed:")).collect();
            text = format!("{}\nseed: {}\n", others.join("\n"), reseed(seed));
        }
        if name == Path::new("suite.yaml") || wanted(name.parent().unwrap().to_str().unwrap()) {
            dir.write(&format!("suite/{}", name.display()), text);
        }
    }
    dir
}
