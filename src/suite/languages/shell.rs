//! Finding the words and commands of a shell line, without running it.

use std::iter::Peekable;
use std::mem::take;
use std::path::Path;
use std::str::Chars;

/// Each ends a word, even with no space before it.
pub const OPERATORS: [char; 7] = [';', '&', '|', '(', ')', '<', '>'];
/// Words that may stand before a command's own first word.
const KEYWORDS: &[&str] = &["if", "then", "else", "elif", "while", "until", "do", "!", "{"];
/// Programs whose first operand is another command.
const WRAPPERS: &[&str] =
    &["env", "exec", "nice", "nohup", "setsid", "stdbuf", "time", "timeout", "valgrind", "xargs"];
const SHELLS: &[&str] = &["sh", "bash", "dash", "ksh", "zsh"];
/// Commands within commands are followed this far.
const DEEPEST: usize = 16;

/// Every word that a shell line may use, including those inside a quoted `sh -c` line. Quotes and operators only
/// separate words. For the exact arguments of one command, use `shell_words::split`.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let separates = |next: char| next.is_whitespace() || OPERATORS.contains(&next) || "\"'".contains(next);
    line.split(separates).filter(|word| !word.is_empty())
}

/// [`words`], also split where a `PATH` or an error message ends a path: at colons and curly quotes.
pub fn path_words(text: &str) -> impl Iterator<Item = &str> {
    words(text).flat_map(|word| word.split([':', '‘', '’'])).filter(|word| !word.is_empty())
}

/// Whether this file is one of the [`words`] of a line.
pub fn names_file(line: &str, file: &Path) -> bool {
    words(line).any(|word| Path::new(word.trim_start_matches("./")) == file)
}

/// Each command that a shell line starts, as its words. None is empty.
pub fn commands_of_line(line: &str) -> Vec<Vec<String>> {
    commands_of(&["sh".into(), "-c".into(), line.into()]).split_off(1)
}

/// `command` itself, and each one that it starts through `sh -c`, `env`, `timeout` and the like.
pub fn commands_of(command: &[String]) -> Vec<Vec<String>> {
    let mut found = Vec::new();
    follow(command, 0, &mut found);
    found
}

fn follow(command: &[String], depth: usize, found: &mut Vec<Vec<String>>) {
    let Some((program, arguments)) = command.split_first() else { return };
    found.push(command.to_vec());
    if depth == DEEPEST {
        return;
    }
    let name = program.rsplit('/').next().unwrap_or(program);
    if SHELLS.contains(&name) {
        let options = arguments.iter().take_while(|word| word.starts_with('-')).count();
        let reads_a_line =
            arguments[..options].iter().any(|word| !word.starts_with("--") && word.contains('c'));
        if reads_a_line && let Some(line) = arguments.get(options) {
            let mut lexer =
                Lexer { rest: line.chars().peekable(), commands: Vec::new(), end_marks: Vec::new() };
            lexer.read_until(None, 0);
            for words in lexer.commands {
                let leads_in = |word: &&String| word.contains('=') || KEYWORDS.contains(&word.as_str());
                follow(&words[words.iter().take_while(leads_in).count()..], depth + 1, found);
            }
        }
    } else if WRAPPERS.contains(&name) {
        let is_setting = |word: &&String| {
            word.contains('=') || word.starts_with(|first: char| first == '-' || first.is_ascii_digit())
        };
        follow(&arguments[arguments.iter().take_while(is_setting).count()..], depth + 1, found);
    } else if name == "find"
        && let Some(flag) = arguments.iter().position(|word| word.starts_with("-exec"))
    {
        follow(&arguments[flag + 1..], depth + 1, found);
    }
}

struct Lexer<'a> {
    rest: Peekable<Chars<'a>>,
    commands: Vec<Vec<String>>,
    /// The lines that end the here-documents which start after this line.
    end_marks: Vec<String>,
}

/// What the next word is for.
#[derive(Default, PartialEq, Eq)]
enum Role {
    #[default]
    Argument,
    Redirection,
    EndMark,
}

impl Lexer<'_> {
    /// Reads commands up to `closer`, or to the end. What a command substitutes is written as `$`.
    fn read_until(&mut self, closer: Option<char>, depth: usize) {
        let (mut words, mut word, mut role) = (Vec::new(), String::new(), Role::Argument);
        let mut is_quoted = false;
        loop {
            let next = self.rest.next().filter(|&next| is_quoted || Some(next) != closer);
            match next {
                Some('\\') => word.extend(self.rest.next().filter(|&escaped| escaped != '\n')),
                Some('"') => is_quoted = !is_quoted,
                Some('$') if depth < DEEPEST && self.rest.next_if_eq(&'(').is_some() => {
                    self.read_until(Some(')'), depth + 1);
                    word.push('$');
                }
                Some('`') if depth < DEEPEST => {
                    self.read_until(Some('`'), depth + 1);
                    word.push('$');
                }
                Some(other) if is_quoted => word.push(other),
                Some('\'') => word.extend(self.rest.by_ref().take_while(|&next| next != '\'')),
                Some('#') if word.is_empty() => while self.rest.next_if(|&next| next != '\n').is_some() {},
                Some(other) if !" \t\n".contains(other) && !OPERATORS.contains(&other) => word.push(other),
                separator => {
                    let redirects = matches!(separator, Some('<' | '>'));
                    let is_descriptor = redirects && word.bytes().all(|byte| byte.is_ascii_digit());
                    if !word.is_empty() && !is_descriptor {
                        match take(&mut role) {
                            Role::Argument => words.push(word.clone()),
                            Role::Redirection => {}
                            Role::EndMark => self.end_marks.push(word.trim_start_matches('-').into()),
                        }
                    }
                    word.clear();
                    if let Some(arrow @ ('<' | '>')) = separator {
                        let mut operator = String::from(arrow);
                        operator
                            .extend(std::iter::from_fn(|| self.rest.next_if(|&next| "<>&|".contains(next))));
                        role = if operator == "<<" { Role::EndMark } else { Role::Redirection };
                    } else if !matches!(separator, Some(' ' | '\t')) {
                        self.commands.push(take(&mut words));
                        role = Role::Argument;
                    }
                    match separator {
                        None => return,
                        Some('\n') => self.skip_here_documents(),
                        Some('(') if depth < DEEPEST => self.read_until(Some(')'), depth + 1),
                        Some(_) => {}
                    }
                }
            }
        }
    }

    fn skip_here_documents(&mut self) {
        for mark in take(&mut self.end_marks) {
            while self.rest.peek().is_some() {
                let line: String = self.rest.by_ref().take_while(|&next| next != '\n').collect();
                if line.trim_start() == mark {
                    break;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_operator_or_a_quote_ends_a_word() {
        let line = "sh -c './a<in>out'&&(cd\tx;PATH=/b:/c d)";
        assert_eq!(
            Vec::from_iter(words(line)),
            ["sh", "-c", "./a", "in", "out", "cd", "x", "PATH=/b:/c", "d"]
        );
        assert_eq!(Vec::from_iter(path_words("env: ‘/b/c’: no")), ["env", "/b/c", "no"]);
        assert!(names_file(line, Path::new("a")) && !names_file(line, Path::new("b")));
    }

    #[test]
    fn only_a_word_that_is_started_is_a_program() {
        for (line, programs) in [
            ("A=1 gcc -o a a.c 2>&1 >log && ! ./a <in | sort; (cd x)", "gcc ./a sort cd"),
            (r#"grep -E "(from|import) $(basename "$file")" 'a; b' c\;d # e; f"#, "basename grep"),
            ("timeout -k 1 5s env A=1 bash -ec 'ruby `which a`'", "timeout env bash which ruby"),
            ("sh main.sh -c remove", "sh"),
            ("python3 - <<'END'\nimport sys\nEND\nfind . -exec lint {} +", "python3 find lint"),
            ("echo \"$(((", "echo"),
        ] {
            let found: Vec<String> =
                commands_of_line(line).into_iter().map(|mut words| words.remove(0)).collect();
            assert_eq!(found.join(" "), programs, "{line}");
        }
    }
}
