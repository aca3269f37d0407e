//! autotest's parameters and their aliases, and which of them a suite can express.

use crate::base::input_error::InvalidValue;
use crate::base::text::unknown;

#[derive(Clone, Copy)]
pub enum Meaning {
    Value,
    Switch,
    /// The words that follow its name in a note.
    Dropped(&'static str),
}

const ALIASES: &[(&str, &str)] = &[
    ("cpu", "max_cpu_seconds"),
    ("max_cpu", "max_cpu_seconds"),
    ("timeout", "max_real_seconds"),
    ("max_wall_clock", "max_real_seconds"),
    ("ignore_white_space", "ignore_whitespace"),
    ("ignore_trailing_white_space", "ignore_trailing_whitespace"),
    ("prediff_filter", "postprocess_output_command"),
    ("post_process_output_command", "postprocess_output_command"),
    ("use_dcc_output_checking", "dcc_output_checking"),
    ("colorise_output", "colorize_output"),
    ("no_reproduce_command", "show_reproduce_command"),
    ("no_expected_output", "show_expected_output"),
    ("no_actual_output", "show_actual_output"),
    ("no_diff", "show_diff"),
];

/// Each meaning, and the names that have it.
const NAMES: &[(Meaning, &str)] = &[
    (
        Meaning::Value,
        "files optional_files program arguments command description stdin expected_stdout expected_stderr \
         stdin_file expected_stdout_file expected_stderr_file expected_files expected_file_name \
         expected_file_contents compilers compiler_args compile_commands checkers pre_compile_command \
         setup_command environment_set ignore_characters compare_only_characters postprocess_output_command \
         max_cpu_seconds max_real_seconds max_stdout_bytes max_stderr_bytes max_rss_bytes max_file_size_bytes \
         max_processes max_stack_bytes",
    ),
    (
        Meaning::Switch,
        "ignore_trailing_whitespace ignore_case ignore_whitespace ignore_blank_lines allow_unexpected_stderr \
         unicode_stdin unicode_stdout unicode_stderr unicode_files command_shell pre_compile_command_shell \
         setup_command_shell postprocess_output_command_shell",
    ),
    (
        Meaning::Dropped("only changes how autotest shows a failure, and playmark has its own way"),
        "show_reproduce_command show_expected_output show_actual_output show_diff show_stdin show_compile_command \
         show_stdout_if_errors show_all_expected_output show_all_actual_output show_all_diff colorize_output \
         max_lines_shown max_line_length_shown no_replace_semicolon_reproduce_command dcc_output_checking debug",
    ),
    (Meaning::Dropped("is a limit that a suite cannot set"), "max_open_files max_core_size"),
    (
        Meaning::Dropped("has no counterpart: each case runs in the sandbox, in a folder of its own"),
        "parallel_tests sandbox shared_test_directory stability_runs",
    ),
    (
        Meaning::Dropped("has no counterpart, and may have changed a verdict"),
        "environment environment_base environment_kept default_compilers default_compiler_args default_checkers \
         supplied_files_directory check_hash_bang_line upload_url upload_max_bytes upload_fields",
    ),
];

/// A name's usual spelling, and what becomes of it.
pub fn meaning(written: &str) -> Result<(String, Meaning), InvalidValue> {
    if written.starts_with('_') && !written.starts_with("__") {
        return Ok((written.into(), Meaning::Value));
    }
    let name = ALIASES.iter().find(|(alias, _)| *alias == written).map_or(written, |(_, name)| name);
    let all = || NAMES.iter().flat_map(|(meaning, names)| names.split(' ').map(move |name| (name, *meaning)));
    all().find(|(known, _)| *known == name).map(|(name, meaning)| (name.into(), meaning)).ok_or_else(|| {
        let nearest = all()
            .map(|(name, _)| name)
            .min_by_key(|name| strsim::levenshtein(name, &crate::base::text::clip(written, 60)));
        unknown("parameter", written, nearest).replace("the only one is", "the nearest is").into()
    })
}
