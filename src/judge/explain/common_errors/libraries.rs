//! A library that the student's own computer may have had, and that is not there when the program is marked.

use crate::base::text::quoted;

/// Windows and macOS link these unasked, and Linux only with `-lm`.
const MATHS: &str = "sqrt cbrt pow exp exp2 log log2 log10 sin cos tan asin acos atan atan2 sinh cosh tanh floor ceil \
    round lround llround trunc rint fmod hypot fmin fmax";

/// What a failed build or run says that it lacks, as words that follow "the program needs".
pub fn missing_library(complaints: &str) -> Option<String> {
    let module = python_module(complaints).or_else(|| node_module(complaints));
    if let Some(name) = module.or_else(|| java_package(complaints)) {
        return Some(format!("{}, which is neither in the submission nor on this machine", quoted(name)));
    }
    let undefined = complaints.lines().filter_map(|line| between(line, "undefined reference to `", "'"));
    let undefined: Vec<&str> = undefined.collect();
    let is_maths = |name: &&str| {
        MATHS.split_whitespace().any(|own| [Some(*name), name.strip_suffix('f')].contains(&Some(own)))
    };
    let first = undefined.first().filter(|_| undefined.iter().all(is_maths))?;
    Some(format!("{} from the maths library, and the build does not link that with `-lm`", quoted(first)))
}

fn python_module(complaints: &str) -> Option<&str> {
    between(complaints.lines().next_back()?, "ModuleNotFoundError: No module named '", "'")
}

/// A name with a slash or a dot at its start is one of the student's own files.
fn node_module(complaints: &str) -> Option<&str> {
    between(complaints, "Error: Cannot find module '", "'").filter(|name| !name.starts_with(['/', '.']))
}

/// javac also says this of `system.out` and `java.utl`, which are typing mistakes.
fn java_package(complaints: &str) -> Option<&str> {
    let is_library =
        |name: &&str| ["org.", "com.", "javafx.", "edu.", "net."].iter().any(|start| name.starts_with(start));
    complaints
        .lines()
        .filter_map(|line| between(line, ": error: package ", " does not exist"))
        .find(is_library)
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}
