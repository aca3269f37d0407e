//! A change as the page asks for it.

use serde::Deserialize;

use super::entry::{Adjust, Choice, Entry};
use crate::base::input_error::InvalidValue;

#[derive(Deserialize)]
pub struct Request {
    /// `TAB-NUMBER`, chosen by the page. Sending a request again therefore changes nothing.
    pub id: String,
    /// A submission's handle.
    pub student: Option<String>,
    /// The version of it that the page showed.
    pub files: Option<String>,
    /// The entries that the page showed, and that this takes the place of.
    #[serde(default)]
    pub replaces: Vec<String>,
    /// The keys of the adjustments that the page showed.
    #[serde(default)]
    pub seen: Vec<String>,
    #[serde(flatten)]
    pub wish: Wish,
}

/// Numbers are text, as they were typed.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Wish {
    Comment(CommentWish),
    /// Without points, it goes back to the maximum less deductions, or to the automatic value.
    Points {
        line: String,
        points: String,
    },
    Done {
        lines: Vec<String>,
    },
    Adjust(Adjust),
    Decide {
        line: String,
        among: String,
        choice: Option<Choice>,
        points: Option<String>,
    },
    Item(ItemWish),
    Divide {
        markers: String,
        twice: String,
        column: String,
    },
    Remove,
    Undo {
        entry: String,
    },
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct CommentWish {
    pub text: String,
    pub private: bool,
    pub line: Option<String>,
    pub item: Option<String>,
    /// A file's key, and the number of a line in it.
    pub at: Option<(String, usize)>,
}

#[derive(Deserialize)]
pub struct ItemWish {
    pub line: String,
    /// Absent for a new one, which is also applied to any `student`.
    pub name: Option<String>,
    pub title: String,
    pub points: String,
    #[serde(default)]
    pub description: String,
    pub at: Option<(String, usize)>,
}

impl Request {
    /// The ids of `standing`, unless the page that sent this had not seen one of them.
    pub fn takes_over<'a>(
        &self,
        standing: impl Iterator<Item = &'a Entry>,
    ) -> Result<Vec<String>, InvalidValue> {
        let tab = |id: &str| id.split('-').next().map(str::to_owned);
        let known = |entry: &Entry| match self.replaces.contains(&entry.id) || tab(&entry.id) == tab(&self.id)
        {
            true => Ok(entry.id.clone()),
            false => {
                Err(format!("{} has just changed this somewhere else; check it, and try again", entry.by)
                    .into())
            }
        };
        standing.map(known).collect()
    }
}
