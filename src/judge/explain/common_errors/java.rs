//! Java's stack traces, and its launcher's errors.

use super::place::{at, is_number};

/// An exception, words in its trace, and what it means. The first that fits is taken.
const MEANINGS: &[(&str, &str, &str)] = &[
    (
        "NoSuchElementException",
        "java.util.Scanner.",
        "a `Scanner` was asked for more input when it had none left. If the program makes more than one `Scanner` \
         for `System.in`, the first one takes all of the input, so make a single `Scanner` and use it everywhere",
    ),
    ("NoSuchElementException", "", "the program asked for an item when none was left"),
    (
        "InputMismatchException",
        "",
        "a `Scanner` was asked for one kind of value, but the next input is of another kind",
    ),
    (
        "NumberFormatException",
        "",
        "the program tried to read a number from text that is not one number of that type",
    ),
    ("ArrayIndexOutOfBoundsException", "", "the program used an index that is outside its array"),
    ("StringIndexOutOfBoundsException", "", "the program used an index that is outside its string"),
    ("IndexOutOfBoundsException", "", "the program used an index that is outside its list"),
    ("NegativeArraySizeException", "", "the program made an array with a negative size"),
    ("NullPointerException", "", "the program used `null` as if it were an object"),
    ("ArithmeticException", "by zero", "the program divided by zero"),
    ("ClassCastException", "", "the program cast an object to a class that it does not belong to"),
    (
        "ConcurrentModificationException",
        "",
        "the program changed a collection while a loop was going through it",
    ),
    ("IllegalStateException", "Scanner closed", "the program used a `Scanner` after closing it"),
    ("IllegalFormatConversionException", "", "a `%` in a format does not fit the type of its value"),
    ("FileNotFoundException", "", "the program could not open a file; check its name and its folder"),
    ("NoSuchFileException", "", "the program used a file that is not there; check its name and its folder"),
    ("StackOverflowError", "", "a method called itself too many times; check that its base case is reached"),
    ("OutOfMemoryError", "", "the program ran out of memory"),
];

pub fn explain(stderr: &str) -> Option<String> {
    if stderr.lines().any(|line| line.starts_with("Error: Main method ")) {
        return Some("Java starts a program at `public static void main(String[] args)`, and this class has no such method.".into());
    }
    let (_, trace) = stderr.split_once("Exception in thread \"")?.1.split_once("\" ")?;
    let trace = trace.split("\nCaused by: ").next()?;
    let name = trace.split([':', '\n']).next()?.strip_prefix("java.")?.rsplit('.').next()?;
    let (.., meaning) = MEANINGS.iter().find(|(known, words, _)| *known == name && trace.contains(words))?;
    Some(at(trace.lines().find_map(own_frame), meaning))
}

/// The file and line in `at Main.main(Main.java:3)`. A library's frame names its module before a slash.
fn own_frame(line: &str) -> Option<(&str, &str)> {
    let (method, place) = line.strip_prefix("\tat ")?.strip_suffix(')')?.split_once('(')?;
    place.split_once(':').filter(|(_, number)| !method.contains('/') && is_number(number))
}
