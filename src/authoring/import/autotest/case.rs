//! One test's input, expectations, comparison and limits, as a case.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use serde_json::{Map, Value as Json, json};

use super::lexer::Value;
use super::path::with_folder_on_path;
use super::program::command;
use super::spec::Test;
use crate::authoring::import::draft::{self, Keys};
use crate::base::file_set::{MAX_BYTES, file_inside, read_limited};
use crate::base::input_error::InputError;
use crate::base::text::{normalize_newlines, quoted};
use crate::suite::{EXPECTED_FILE, FILES_FOLDER, INPUT_FILE, STDERR_FILE, check_variable_name};

const USUAL_ENVIRONMENT: [(&str, &str); 4] =
    [("HOME", "."), ("PERL5LIB", "."), ("LC_COLLATE", "POSIX"), ("LC_NUMERIC", "POSIX")];
const DAY: f64 = 86_400.0;

#[derive(Default)]
pub struct ConvertedTest {
    pub keys: Keys,
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// The files beside `tests.txt` that hold what it expects.
    pub answers: BTreeSet<PathBuf>,
    /// Those that hold its input.
    pub inputs: BTreeSet<PathBuf>,
    pub notes: Vec<InputError>,
}

impl ConvertedTest {
    pub fn of(test: &Test) -> Result<Self, InputError> {
        let mut case = Self::default();
        case.keys.extend(test.text("description")?.map(|text| ("description", text.into())));
        let input = case.stream(test, "stdin", "stdin")?;
        case.inputs = std::mem::take(&mut case.answers);
        let stdout = case.stream(test, "expected_stdout", "stdout")?;
        let stderr = case.stream(test, "expected_stderr", "stderr")?;
        case.limit(test, [stdout.len(), stderr.len()])?;
        let minds_stderr = !test.switch("allow_unexpected_stderr", false);
        case.files.extend([(INPUT_FILE.into(), input), (EXPECTED_FILE.into(), stdout)]);
        case.files.extend((minds_stderr && !stderr.is_empty()).then(|| (STDERR_FILE.into(), stderr)));
        case.expect_files(test)?;
        case.set_environment(test)?;
        case.compare(test)?;
        case.note_idle_parameters(test);
        case.keys.insert("input", "raw".into());
        case.keys.insert("exit", "unchecked".into());
        case.keys.insert("stderr", if minds_stderr { "compare" } else { "ignore" }.into());
        Ok(case)
    }

    /// A string is the content, and a list names files to be joined.
    fn content(
        &mut self,
        test: &Test,
        name: &str,
        value: &Value,
        is_text: bool,
    ) -> Result<Vec<u8>, InputError> {
        if let Value::Text(text) = value {
            return Ok(text.to_vec());
        }
        let wrong =
            || test.error_at(name, format!("{} must be a string, or a list of file names", quoted(name)));
        let mut content = Vec::new();
        for file in value.words().ok_or_else(wrong)? {
            let room = MAX_BYTES.saturating_sub(content.len() as u64);
            let bytes = read_limited(&test.path.with_file_name(&file), room)
                .map_err(|error| test.error_at(name, format!("cannot read {}: {error}", quoted(&file))))?;
            content.extend(if is_text { normalize_newlines(&bytes) } else { bytes });
            self.answers
                .insert(Path::new(&file).components().filter(|part| *part != Component::CurDir).collect());
        }
        Ok(content)
    }

    fn stream(&mut self, test: &Test, name: &str, short: &str) -> Result<Vec<u8>, InputError> {
        let older = format!("{name}_file");
        let given = test.latest(&[name, &older]);
        let value = match given {
            Some(given) if given == older => {
                test.text(given)?.filter(|file| !file.is_empty()).as_deref().map(one_file)
            }
            Some(given) => test.get(given).cloned(),
            None => implicit_file(test, [short, name]),
        };
        let is_text = test.switch(&format!("unicode_{short}"), true);
        value.map_or(Ok(Vec::new()), |value| self.content(test, given.unwrap_or(name), &value, is_text))
    }

    fn expect_files(&mut self, test: &Test) -> Result<(), InputError> {
        let mut wanted: Vec<_> =
            pairs(test, "expected_files")?.into_iter().map(|pair| ("expected_files", pair)).collect();
        if let Some(file) = test.text("expected_file_name")?.filter(|file| !file.is_empty()) {
            let implicit = implicit_file(test, ["expected_file", "expected_file_contents"]);
            let content = test.get("expected_file_contents").cloned().or(implicit);
            wanted.push(("expected_file_name", (file, content.unwrap_or(Value::Text([].into())))));
        }
        let mut names = Vec::new();
        for (key, (file, content)) in wanted {
            let Some(path) = file_inside(&file) else {
                let cause = format!("{} is not a file inside the program's folder", quoted(&file));
                return Err(test.error_at(key, cause));
            };
            let content = self.content(test, key, &content, test.switch("unicode_files", true))?;
            self.files.insert(Path::new(FILES_FOLDER).join(path), content);
            names.push(file);
        }
        self.keys.extend((!names.is_empty()).then(|| ("output_files", names.into())));
        Ok(())
    }

    fn set_environment(&mut self, test: &Test) -> Result<(), InputError> {
        let mut env: Map<String, Json> =
            USUAL_ENVIRONMENT.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        for (name, value) in pairs(test, "environment_set")? {
            match check_variable_name(&name).and(value.word().ok_or("its value is not a string".into())) {
                Ok(value) => _ = env.insert(name, value.into()),
                Err(why) => self
                    .notes
                    .push(test.error_at("environment_set", format!("the variable {}: {why}", quoted(name)))),
            }
        }
        self.keys.insert("env", env.into());
        Ok(())
    }

    fn compare(&mut self, test: &Test) -> Result<(), InputError> {
        let has_files = self.keys.contains_key("output_files");
        let others = [
            ("unicode_stderr", self.files.contains_key(Path::new(STDERR_FILE))),
            ("unicode_files", has_files),
        ];
        let mut is_text = test.switch("unicode_stdout", true);
        for (name, _) in others.iter().filter(|(_, is_used)| *is_used) {
            if test.switch(name, true) != is_text && self.files[Path::new(EXPECTED_FILE)].is_empty() {
                is_text = !is_text;
            } else if test.switch(name, true) != is_text {
                let cause =
                    format!("a case has one comparison, so {} follows `unicode_stdout`", quoted(name));
                self.notes.push(test.error_at(test.latest(&[name, "unicode_stdout"]).unwrap_or(name), cause));
            }
        }
        if !is_text {
            self.keys.insert("compare", "exact".into());
            return Ok(());
        }
        let mut compare = json!({"mode": "autotest"});
        for name in ["ignore_case", "ignore_blank_lines", "ignore_whitespace"] {
            if test.switch(name, false) {
                compare[name] = true.into();
            }
        }
        if !test.switch("ignore_trailing_whitespace", true) {
            compare["ignore_trailing_whitespace"] = false.into();
        }
        let listed = |name| test.text(name).map(|text| text.filter(|text| !text.is_empty()));
        match (listed("compare_only_characters")?, listed("ignore_characters")?) {
            (Some(kept), _) => compare["keep_characters"] = kept.into(),
            (None, Some(ignored)) => compare["ignore_characters"] = ignored.into(),
            (None, None) => {}
        }
        if let Some(filter) = command(test, "postprocess_output_command")? {
            compare["filter"] = draft::command(&with_folder_on_path(test, filter, &[]));
        }
        self.keys.insert("compare", compare);
        Ok(())
    }

    /// Names each parameter that another one leaves with nothing to do.
    fn note_idle_parameters(&mut self, test: &Test) {
        let is_given = |name: &str| {
            test.get(name).is_some_and(|value| value.words().is_none_or(|words| !words.is_empty()))
        };
        let mut idle = Vec::new();
        if is_given("command") && is_given("arguments") {
            idle.push(("arguments", "the test has a `command`"));
        }
        if is_given("expected_file_contents") && !is_given("expected_file_name") {
            idle.push(("expected_file_contents", "the test has no `expected_file_name`"));
        }
        if is_given("compile_commands") {
            let unused = ["compilers", "compiler_args"].into_iter().filter(|name| is_given(name));
            idle.extend(unused.map(|name| (name, "the test has `compile_commands`")));
        }
        if test.switch("allow_unexpected_stderr", false) {
            let unused =
                ["expected_stderr", "expected_stderr_file"].into_iter().filter(|name| is_given(name));
            idle.extend(unused.map(|name| (name, "the test has `allow_unexpected_stderr`")));
        }
        if self.keys["compare"] == "exact" {
            let switches =
                ["ignore_case", "ignore_blank_lines", "ignore_whitespace", "ignore_trailing_whitespace"];
            let values = ["ignore_characters", "compare_only_characters", "postprocess_output_command"];
            let unused = switches.into_iter().filter(|name| test.switch(name, false));
            let unused = unused.chain(values.into_iter().filter(|name| is_given(name)));
            idle.extend(unused.map(|name| (name, "the test compares bytes")));
            if self.files.iter().any(|(name, bytes)| name.starts_with(FILES_FOLDER) && bytes.is_empty()) {
                let name = test.latest(&["expected_files", "expected_file_name"]).unwrap_or_default();
                let cause =
                    format!("the test compares bytes, so an empty file in {} must be made too", quoted(name));
                self.notes.push(test.error_at(name, cause));
            }
        }
        for (name, why) in idle {
            self.notes.push(test.error_at(name, format!("{} is not used where {why}", quoted(name))));
        }
    }

    fn limit(&mut self, test: &Test, expected: [usize; 2]) -> Result<(), InputError> {
        let mut number = |name: &str, least: f64, most: f64| {
            let given = test.number(name)?;
            let within = given.map(|number| number.clamp(least, most));
            if let Some(within) = within.filter(|within| Some(*within) != given) {
                let note = format!("{} is taken as {within}, the nearest that a suite allows", quoted(name));
                self.notes.push(test.error_at(name, note));
            }
            Ok::<_, InputError>(within)
        };
        let cpu = number("max_cpu_seconds", 0.001, DAY)?.unwrap_or(60.0);
        let wall = number("max_real_seconds", 0.001, DAY)?.unwrap_or(DAY.min(20.0 * cpu));
        let mut output: f64 = 1.0;
        for (name, length) in
            ["max_stdout_bytes", "max_stderr_bytes"].into_iter().zip(expected.map(|length| length as f64))
        {
            let usual = (2.0 * length).max(1e4).max((10.0 * length).min(1e7));
            let given = number(name, 0.0, 1e9)?.map(|most| most.max(length));
            // One limit holds for both streams, and a stream that must stay empty needs no room.
            let is_needed =
                name == "max_stdout_bytes" || length > 0.0 || test.switch("allow_unexpected_stderr", false);
            output = output.max(given.unwrap_or(usual) * f64::from(is_needed));
        }
        let bytes = |size: f64| format!("{}B", size as u64);
        let limits = json!({
            "cpu": cpu,
            "wall": wall,
            "output": bytes(output),
            "memory": bytes(number("max_rss_bytes", 16e6, 1e15)?.unwrap_or(1e9)),
            "disk": bytes(number("max_file_size_bytes", 1.0, 1e9)?.unwrap_or(8_192_000.0)),
            "stack": bytes(number("max_stack_bytes", 1e6, 1e9)?.unwrap_or(32e6)),
            "processes": number("max_processes", 1.0, 65_535.0)?.unwrap_or(4096.0) as u64,
        });
        self.keys.insert("limits", limits);
        Ok(())
    }
}

/// The first file beside the spec that is named after the test, with one of these extensions.
fn implicit_file(test: &Test, extensions: [&str; 2]) -> Option<Value> {
    let names = extensions.map(|extension| format!("{}.{extension}", test.label));
    names.iter().find(|name| test.path.with_file_name(name).is_file()).map(|name| one_file(name))
}

fn one_file(file: &str) -> Value {
    Value::List([Value::Text(file.as_bytes().into())].into())
}

fn pairs(test: &Test, name: &str) -> Result<Vec<(String, Value)>, InputError> {
    let read = |value: &Value| match value {
        Value::Dict(pairs) => pairs.iter().map(|(key, value)| Some((key.word()?, value.clone()))).collect(),
        _ => None,
    };
    Ok(test.read(name, "a dict whose keys are strings", read)?.unwrap_or_default())
}
