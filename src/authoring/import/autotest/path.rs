//! autotest has the current folder on its `PATH`. A suite does not, so a command that needs it adds it.

use super::spec::Test;
use crate::base::file_set::{FileData, MAX_BYTES};
use crate::suite::commands_of;

pub const ADD_FOLDER: &str = "PATH=$PATH:.";

/// Whether one of `commands` is a file in the folder that is named without `./`, or is a script of staff's,
/// which may name others so. `handed_in` are the student's files and program.
pub fn needs_folder(test: &Test, commands: &[Vec<String>], handed_in: &[&str]) -> bool {
    let beside = |name: &str| FileData::read(&test.path.with_file_name(name), MAX_BYTES).ok();
    let is_staffs_script = |word: &String| {
        let name = word.trim_start_matches("./");
        let is_script = |data: FileData| data.bytes.starts_with(b"#!") || name.ends_with(".sh");
        !name.starts_with('/') && !handed_in.contains(&name) && beside(name).is_some_and(is_script)
    };
    commands.iter().any(|words| {
        let is_bare =
            !words[0].contains('/') && (handed_in.contains(&&*words[0]) || beside(&words[0]).is_some());
        is_bare || words.iter().take(2).any(is_staffs_script)
    })
}

/// `command`, with the folder on its `PATH` if it needs that.
pub fn with_folder_on_path(test: &Test, command: Vec<String>, handed_in: &[&str]) -> Vec<String> {
    if !needs_folder(test, &commands_of(&command), handed_in) {
        return command;
    }
    let line = match &command[..] {
        [shell, flag, line] if shell == "sh" && flag == "-c" => line.clone(),
        _ => format!("exec {}", shell_words::join(command)),
    };
    vec!["sh".into(), "-c".into(), format!("{ADD_FOLDER}; {line}")]
}
