//! A grammar, once its names have been looked up and its limits checked.

use std::sync::Arc;

use crate::engine::Source;

pub struct Grammar {
    /// In the order in which they are made, so that each may use the variables of those before it.
    pub texts: Vec<(Text, Node)>,
    pub variables: usize,
}

/// A part of what a program is given.
#[derive(PartialEq, Eq)]
pub enum Text {
    Arguments,
    File(String),
    Script,
}

pub enum Node {
    Literal(String),
    /// A number is held as a whole count of its last decimal place.
    Number {
        range: Bounds,
        decimals: u32,
    },
    /// Each has a weight above 0, and there is at least one.
    Choice(Vec<(usize, Node)>),
    Sequence(Vec<Node>),
    /// One of the `words`.
    Shared(Arc<Node>),
    /// What the node gives is also kept in this variable.
    Assign(usize, Box<Node>),
    Variable(usize),
    List(Box<List>),
}

pub struct List {
    pub length: Bounds,
    pub item: Node,
    pub separator: String,
    pub is_distinct: bool,
    pub is_commands: bool,
}

#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: Bound,
    pub high: Bound,
}

/// A number, or a variable plus a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bound {
    pub variable: Option<usize>,
    pub offset: i64,
}

impl Bounds {
    /// The least and the greatest value. A variable that makes the range empty leaves the least alone.
    pub fn given<'a>(self, text_of: impl Fn(usize) -> &'a str) -> (i64, i64) {
        let value = |bound: Bound| {
            bound.variable.map_or(0, |variable| text_of(variable).parse().unwrap_or(0)) + bound.offset
        };
        (value(self.low), value(self.high).max(value(self.low)))
    }
}

impl Text {
    pub fn read_from(&self, source: &Source) -> String {
        match self {
            Self::Arguments => source.args.as_deref().unwrap_or_default().join(" "),
            Self::File(name) => source.files.get(name).cloned().unwrap_or_default(),
            Self::Script => source.script.clone(),
        }
    }

    pub fn write_to(&self, source: &mut Source, text: String) {
        match self {
            Self::Arguments => source.args = Some(text.split_whitespace().map(String::from).collect()),
            Self::File(name) => _ = source.files.insert(name.clone(), text),
            Self::Script => source.script = text,
        }
    }
}
