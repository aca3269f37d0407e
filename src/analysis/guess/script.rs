//! A text that a program reads, in its parts: a set-up, commands and an ending.

/// One line of a command.
#[derive(Clone, PartialEq, Eq)]
pub struct Answer {
    /// What the program had asked. Empty for a command's first line, and where it is not known.
    pub question: String,
    pub text: String,
}

/// It has at least one line.
pub type Command = Vec<Answer>;

/// The lines of each part of a layout.
pub type Setup = Vec<Vec<String>>;

#[derive(Clone, Default)]
pub struct Script {
    pub setup: Setup,
    pub commands: Vec<Command>,
    /// The command that makes the program stop, if the input does not simply run out.
    pub ending: Option<Command>,
}

impl Answer {
    pub fn unasked(text: impl Into<String>) -> Self {
        Self { question: String::new(), text: text.into() }
    }
}

impl Script {
    fn commands_and_ending(&self) -> impl Iterator<Item = &Command> {
        self.commands.iter().chain(&self.ending)
    }

    pub fn text(&self) -> String {
        let commands = self.commands_and_ending().flatten().map(|answer| &answer.text);
        self.setup.iter().flatten().chain(commands).flat_map(|line| [line, "\n"]).collect()
    }

    /// The line on which each command starts, the ending too.
    pub fn command_starts(&self) -> Vec<usize> {
        let mut next: usize = self.setup.iter().map(Vec::len).sum();
        let start = |command: &Command| {
            next += command.len();
            next - command.len()
        };
        self.commands_and_ending().map(start).collect()
    }
}
