//! Blackboard: `<assignment>_<username>_attempt_<time>_<file>`, and a receipt for each attempt.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::DateTime;

use super::download::{Download, Partition, Submitted, is_file_name, partition, unclear};
use crate::base::text::{decode, pluralize};
use crate::marks::results::{HandIn, Platform, Student};
use crate::submissions::Unmarkable;
use crate::submissions::class_item::ClassItem;
use crate::submissions::entry::{EntryContent, Upload};
use crate::submissions::names::{clip_path, text_of};

const MAX_RECEIPT_BYTES: u64 = 8 << 20;

/// For a download whose receipts were removed.
const ATTEMPT: &[&str] =
    &["attempt", "poging", "Versuch", "versuch", "tentative", "intento", "tentativa", "tentativo"];

struct Member<'a> {
    /// The assignment and the username.
    prefix: &'a str,
    /// The word for `attempt`.
    word: &'a str,
    time: DateTime,
    /// A receipt has none.
    file: Option<&'a str>,
}

#[derive(Default)]
struct Attempt<'a> {
    receipt: Option<&'a ClassItem>,
    files: Vec<(&'a str, &'a ClassItem)>,
}

/// The last attempt under one `<assignment>_<username>`.
struct Latest<'a> {
    prefix: &'a str,
    time: DateTime,
    attempts: usize,
    attempt: Attempt<'a>,
    receipt: Result<Receipt, Unmarkable>,
}

#[derive(Default)]
struct Receipt {
    name: Option<String>,
    username: Option<String>,
    /// The name that each file had, and the name that it has in the download.
    files: Vec<(String, String)>,
}

pub fn read(items: &[ClassItem]) -> Option<Download<'_>> {
    // The word `attempt` follows the course's language. The receipts show what it is.
    let receipts =
        items.iter().filter_map(|item| parse(&item.name, |_| true)).filter(|member| member.file.is_none());
    let words: BTreeSet<&str> = receipts.map(|receipt| receipt.word).chain(ATTEMPT.iter().copied()).collect();
    let Partition { fitting, strays } =
        partition(items, |item| parse(&item.name, |word| words.contains(word)).filter(|_| !item.is_folder))?;
    let mut by_prefix = BTreeMap::<&str, BTreeMap<DateTime, Attempt>>::new();
    for (Member { prefix, time, file, .. }, item) in fitting {
        let attempt = by_prefix.entry(prefix).or_default().entry(time).or_default();
        match file {
            Some(file) => attempt.files.push((file, item)),
            None => attempt.receipt = Some(item),
        }
    }
    let latest: Vec<Latest> = by_prefix.into_iter().filter_map(Latest::of).collect();
    let titles = titles(&latest);
    let students = latest.iter().map(|latest| latest.student(&titles)).collect();
    Some(Download { platform: Platform::Blackboard, students, strays })
}

fn parse(name: &str, is_attempt: impl Fn(&str) -> bool) -> Option<Member<'_>> {
    name.match_indices('_').find_map(|(at, _)| {
        let (stamp, rest) = name[at + 1..].split_at_checked("2026-01-01-00-00-00".len())?;
        let time = DateTime::strptime("%Y-%m-%d-%H-%M-%S", stamp).ok()?;
        let (prefix, word) = name[..at].rsplit_once('_')?;
        let is_word = !word.is_empty() && !word.contains(char::is_numeric) && is_attempt(word);
        let file = rest.strip_prefix('_').filter(|file| is_file_name(file));
        let has_username = prefix.rsplit_once('_').is_some_and(|(_, end)| !end.is_empty());
        let fits = is_word && has_username && (file.is_some() || rest == ".txt");
        fits.then_some(Member { prefix, word, time, file })
    })
}

/// What may come before a username, with its underscore: as the receipts show, or else what all share.
fn titles<'a>(all: &[Latest<'a>]) -> BTreeSet<&'a str> {
    let shown = |latest: &Latest<'a>| {
        let username = latest.receipt.as_ref().ok()?.username.as_ref()?;
        latest.prefix.strip_suffix(username).filter(|title| title.ends_with('_'))
    };
    let mut titles: BTreeSet<&str> = all.iter().filter_map(shown).collect();
    if let (true, Some(first)) = (titles.is_empty(), all.first()) {
        let mut starts = first.prefix.rmatch_indices('_').map(|(at, _)| &first.prefix[..=at]);
        titles.extend(starts.find(|start| all.iter().all(|other| other.prefix.starts_with(start))));
    }
    titles
}

impl<'a> Latest<'a> {
    fn of((prefix, mut by_time): (&'a str, BTreeMap<DateTime, Attempt<'a>>)) -> Option<Self> {
        let attempts = by_time.len();
        let (time, attempt) = by_time.pop_last()?;
        let read = |item: &ClassItem| Ok(Receipt::parse(&decode(&item.bytes(MAX_RECEIPT_BYTES)?), prefix));
        let receipt = attempt.receipt.map_or_else(|| Ok(Receipt::default()), read);
        Some(Self { prefix, time, attempts, attempt, receipt })
    }

    fn student(&self, titles: &BTreeSet<&str>) -> Submitted {
        let receipt = self.receipt.as_ref().ok();
        let from_prefix = || {
            let after_title = titles.iter().rev().find_map(|title| self.prefix.strip_prefix(title));
            after_title.or_else(|| self.prefix.rsplit('_').next()).unwrap_or_default().into()
        };
        Submitted {
            id: receipt.and_then(|receipt| receipt.username.clone()).unwrap_or_else(from_prefix),
            student: Student { name: receipt.and_then(|receipt| receipt.name.clone()), ..Student::default() },
            handed_in: Some(HandIn::Local(self.time)),
            content: match &self.receipt {
                Ok(receipt) => self.content(receipt),
                Err(why) => EntryContent::Unmarkable(why.clone()),
            },
        }
    }

    fn content(&self, receipt: &Receipt) -> EntryContent {
        let files = &self.attempt.files;
        let receipts_name = self.attempt.receipt.map(|item| clip_path(&item.name)).unwrap_or_default();
        if files.len() < receipt.files.len() {
            let (listed, held) = (pluralize(receipt.files.len(), "file"), files.len());
            return unclear(format!(
                "the receipt {receipts_name} lists {listed}, and the download holds {held}"
            ));
        } else if files.is_empty() {
            let which = if self.attempts > 1 { "the latest attempt" } else { "it" };
            return unclear(format!("{which} is text or a link, with no file; read {receipts_name}"));
        }
        let part = |&(file, item): &(&str, &ClassItem)| {
            let listed = receipt.files.iter().find(|(own, stored)| *stored == item.name && is_file_name(own));
            (listed.map_or(file, |(own, _)| own).into(), item.clone())
        };
        let mut upload = Upload { parts: files.iter().map(part).collect(), ..Upload::default() };
        upload.note_attempts(self.attempts);
        if receipt.username.is_none() {
            upload.notes.push("no receipt gives the username, so it was read from the file's name".into());
        }
        EntryContent::Upload(upload)
    }
}

impl Receipt {
    /// A student can type anything into the middle of a receipt, so only its first field and last list count.
    fn parse(text: &str, prefix: &str) -> Self {
        let text = text_of(text.replace('\u{a0}', " ").as_ref());
        let fields: Vec<(String, &str)> = text
            .lines()
            .filter_map(|line| line.split_once([':', '：']))
            .map(|(key, value)| (key.trim().to_lowercase(), value.trim()))
            .collect();
        let mut receipt = Self::default();
        // The keys follow the course's language.
        for (key, value) in fields.iter().take(3) {
            if let Some((person, username)) = value.strip_suffix(')').and_then(|open| open.rsplit_once('('))
                && let username = username.trim()
                && let Some(username) = spelling_in(prefix, username).or((key == "name").then_some(username))
                && !username.is_empty()
            {
                (receipt.name, receipt.username) = (Some(person.trim().into()), Some(username.into()));
                break;
            }
        }
        // A group's files bear its name in place of a username, and its receipt starts with that name.
        if let (None, Some((_, value))) = (&receipt.username, fields.first()) {
            receipt.username = spelling_in(prefix, value).filter(|name| !name.is_empty()).map(String::from);
        }
        let list = fields.iter().rposition(|(key, _)| key == "files").map_or(&[][..], |at| &fields[at..]);
        for pair in list.windows(2) {
            if pair[0].0 == "original filename" && pair[1].0 == "filename" {
                receipt.files.push((pair[0].1.into(), pair[1].1.into()));
            }
        }
        if list.is_empty() {
            // In any language, a receipt ends with each file's own name and then its name in the download.
            let pairs =
                fields.rchunks_exact(2).take_while(|pair| pair[1].1.starts_with(&format!("{prefix}_")));
            receipt.files.extend(pairs.map(|pair| (pair[0].1.into(), pair[1].1.into())));
        }
        receipt
    }
}

/// The end of the prefix, if that is this username.
fn spelling_in<'a>(prefix: &'a str, username: &str) -> Option<&'a str> {
    let (title, end) = prefix.split_at_checked(prefix.len().checked_sub(username.len())?)?;
    (title.ends_with('_') && end.eq_ignore_ascii_case(username)).then_some(end)
}
