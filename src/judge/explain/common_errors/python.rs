//! Python's tracebacks.

use super::place::{at, is_number};

/// An exception, words in its message, and what it means. The first that fits is taken.
const MEANINGS: &[(&str, &str, &str)] = &[
    ("EOFError", "", "the program asked for more input when none was left"),
    ("ValueError", "invalid literal for int()", "`int()` was given text that is not one whole number"),
    ("ValueError", "could not convert string to float", "`float()` was given text that is not one number"),
    (
        "ValueError",
        "values to unpack",
        "the number of values is not the number of variables that should receive them",
    ),
    ("ValueError", "", "a function was given a value that it cannot use"),
    ("ZeroDivisionError", "", "the program divided by zero"),
    ("IndexError", "pop from", "the program tried to remove an item that is not there"),
    ("IndexError", "", "the program used an index that is outside its list or string"),
    ("KeyError", "", "the program looked for a key that is not in its dictionary or set"),
    ("NameError", "", "the program used a name that has not been defined; check its spelling"),
    ("UnboundLocalError", "", "a function used a variable before giving it a value"),
    ("AttributeError", "'NoneType'", NONE),
    ("AttributeError", "", "the program used a method or an attribute that this value does not have"),
    ("TypeError", "'NoneType'", NONE),
    ("TypeError", "positional argument", "a function was called with the wrong number of arguments"),
    ("TypeError", "'str'", "text was used together with, or in place of, another kind of value"),
    ("TypeError", "concatenate str", "the program used `+` on text and something that is not text"),
    ("TypeError", "", "a value of the wrong type was used"),
    ("RecursionError", "", "a function called itself too many times; check that its base case is reached"),
    ("FileNotFoundError", "", "the program used a file that is not there; check its name and its folder"),
    (
        "ModuleNotFoundError",
        "",
        "the program imports a module that is neither in the submission nor on this machine",
    ),
    ("ImportError", "cannot import name", "the program imports a name that the module does not have"),
    ("AssertionError", "", "the condition of an `assert` was false"),
    ("NotImplementedError", "", "the program reached a part that has not been written yet"),
    ("IndentationError", "", "Python cannot read the program, because its indentation is wrong"),
    ("TabError", "", "Python cannot read the program, because its indentation mixes tabs and spaces"),
    ("SyntaxError", "call to 'print'", "`print` needs round brackets, as in `print(x)`"),
    ("SyntaxError", "expected ':'", "a colon is missing at the end of the line"),
    (
        "SyntaxError",
        "",
        "Python cannot read the program; look for a typing mistake on that line or just before it",
    ),
];
const NONE: &str =
    "the program used `None` as if it were another value; a function without a `return` gives `None`";

pub fn explain(stderr: &str) -> Option<String> {
    let frames = || stderr.lines().rev().filter_map(frame);
    frames().next()?;
    let last = stderr.trim_end().lines().next_back()?;
    let (name, message) = last.split_once(':').unwrap_or((last, ""));
    let (.., meaning) =
        MEANINGS.iter().find(|(known, words, _)| *known == name && message.contains(words))?;
    // The student's own files are named from the program's folder, and libraries by their whole path.
    Some(at(frames().find(|(file, _)| !file.starts_with(['/', '<'])), meaning))
}

/// The file and line in `  File "main.py", line 3, in f`.
fn frame(line: &str) -> Option<(&str, &str)> {
    let (file, rest) = line.strip_prefix("  File \"")?.split_once("\", line ")?;
    rest.split(',').next().filter(|number| is_number(number)).map(|number| (file, number))
}
