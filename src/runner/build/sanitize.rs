//! Adding sanitizers or debugging information to any build, through stand-ins for its compilers.

use std::path::Path;

use crate::base::file_set::FileSet;
use crate::exec::Policy;

const COMPILERS: &[&str] = &["cc", "gcc", "clang", "c++", "g++", "clang++"];
const WRAPPERS: &str = ".playmark-sanitize";
pub const SANITIZER_FLAGS: &str =
    "-g -O0 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all";

/// Each finding becomes a crash, with a report that names the line.
pub const SANITIZER_ENV: &[(&str, &str)] = &[
    (
        "ASAN_OPTIONS",
        "abort_on_error=1:detect_leaks=0:quarantine_size_mb=16:handle_abort=1:allocator_may_return_null=1:verify_asan_link_order=0",
    ),
    ("UBSAN_OPTIONS", "abort_on_error=1:print_stacktrace=1"),
];

/// The shell line to run instead of `line`, and the files that it needs. A Makefile needs no change.
pub fn with_flags(line: &str, flags: &str, policy: &Policy) -> (String, FileSet) {
    let mut files = FileSet::default();
    for name in COMPILERS.iter().filter(|name| policy.offers(name)) {
        let script =
            format!("#!/bin/sh\nPATH={} exec {name} \"$@\" {flags}\n", shell_words::quote(&policy.path));
        files.add(Path::new(WRAPPERS).join(name), script, true);
    }
    (format!("PATH=\"$PWD/{WRAPPERS}:$PATH\"\n{line}"), files)
}
