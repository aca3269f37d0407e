//! The first error of gcc, clang, their linker or javac.

use super::place::{at, is_number};
use super::python;
use crate::base::text::quoted;

/// Words in a compiler's message, and what it means. The first that fits is taken.
const MEANINGS: &[(&[&str], &str)] = &[
    (
        &["expected ‘;’", "expected ';'", "';' expected", "expected ‘,’ or ‘;’"],
        "the compiler expected a semicolon; look at that line and the one before it",
    ),
    (
        &["at end of input", "expected '}'", "reached end of file while parsing"],
        "the file ends too early; look for a `{` that has no `}`",
    ),
    (
        &[
            "undeclared",
            "was not declared",
            "cannot find symbol",
            "unknown type name",
            "implicit declaration",
        ],
        "the program uses a name that has not been declared there; check its spelling",
    ),
    (&["No such file or directory", "file not found"], "the program includes a file that is not there"),
    (&["too few arguments", "too many arguments"], "a function is called with the wrong number of arguments"),
    (&["incompatible type"], "a value of one type is used where another type is needed"),
    (&["missing terminating", "unclosed string literal"], "a quotation mark has no partner"),
    (
        &["stray ‘\\3", "stray '\\3", "illegal character", "non-ASCII character"],
        "there is a character that the language does not have, such as a curly quotation mark from a document",
    ),
    (&["redefinition of", "redeclaration of", "is already defined"], "the same name is defined twice"),
    (
        &["conflicting types"],
        "a function or variable is declared with two different types, or is used before it is declared",
    ),
    (
        &["without a previous ‘if’", "'else' without 'if'"],
        "an `else` has no `if`; look for a stray semicolon or missing braces before it",
    ),
    (&["should be declared in a file named"], "a public class does not have the same name as its file"),
    (&["missing return statement"], "a method can reach its end without returning a value"),
    (&["might not have been initialized"], "a variable may be used before it has a value"),
    (&["from a static context"], "a `static` method uses something that belongs to an object"),
    (&["unreported exception"], "an exception is neither caught nor listed after `throws`"),
];

/// Why a build failed, from all that it printed.
pub fn explain_build_error(log: &str) -> Option<String> {
    let first = log.lines().find_map(|line| {
        let (place, message) = line.split_once(": error: ").or_else(|| line.split_once(": fatal error: "))?;
        let mut parts = place.split(':');
        Some(((parts.next()?, parts.next().filter(|number| is_number(number))?), message))
    });
    if let Some((place, message)) = first {
        let (_, meaning) =
            MEANINGS.iter().find(|(words, _)| words.iter().any(|words| message.contains(words)))?;
        return Some(at(Some(place), meaning));
    }
    match log.lines().find_map(|line| line.split_once("undefined reference to `")?.1.strip_suffix('\'')) {
        Some("main") => Some("The program has no `main` function, which is where it must start.".into()),
        Some(name) => Some(format!(
            "The program uses {}, but nothing that was built defines it; check its spelling.",
            quoted(name)
        )),
        None => python::explain(log),
    }
}
