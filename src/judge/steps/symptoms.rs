//! Telling which wrong steps are likely to be the work of one bug.
//!
//! A wrong step gets a few traits, each of which names a kind of command and a symptom, without the
//! case's own data. Failures that share a trait are shown as one.

use bstr::ByteSlice;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::boundaries::Stepped;
use super::words::{Kind, Vocabulary, Word, shape};
use crate::base::text::clip;
use crate::judge::compare::{Compare, Line};

/// Commands that one piece of code usually handles.
const DIRECTIONS: &[&str] =
    &["w", "a", "s", "d", "n", "e", "up", "down", "left", "right", "north", "south", "east", "west"];
const MOVE: &str = "a move";
/// A prompt with one of these asks for a command. Any other with words in it asks for data.
const ASKS_FOR_COMMAND: &[&str] =
    &["command", "choice", "choose", "option", "action", "select", "menu", "move", "next", "now"];
/// How alike two lines must be, from 0 to 1, for one to be a misspelling of the other.
const MISSPELT: f64 = 0.8;
const MOST_LINES: usize = 200;
const MOST_COLUMNS: usize = 300;

/// The first lines in which two outputs differ.
pub(super) struct Change {
    /// `None` if the program only added lines here.
    pub wanted: Option<String>,
    /// `None` if it only left lines out.
    pub printed: Option<String>,
    /// The line that the program printed at this place, even if that is right further on.
    in_its_place: Option<String>,
    /// Whether both have the same lines, in another order.
    pub is_reordering: bool,
}

impl Change {
    pub fn first<'a>(
        compare: &Compare,
        expected: impl Iterator<Item = &'a str>,
        actual: impl Iterator<Item = &'a str>,
    ) -> Option<Self> {
        let [expected, actual] =
            [expected.collect::<Vec<_>>(), actual.collect()].map(|lines| lines.join("\n") + "\n");
        let agreed = compare.first_mismatch(expected.as_bytes(), actual.as_bytes())?;
        let [old, new] = [(&expected, agreed.expected), (&actual, agreed.actual)].map(|(text, from)| {
            let lines = compare
                .lines(text.as_bytes())
                .filter(|line| from.is_some_and(|from| line.index >= from.index));
            lines.take(MOST_LINES).collect::<Vec<_>>()
        });
        let [mut old_keys, mut new_keys] =
            [&old, &new].map(|lines| Vec::from_iter(lines.iter().map(|line| compare.key(*line))));
        let operations = capture_diff_slices(Algorithm::Myers, &old_keys, &new_keys);
        let (_, removed, added) =
            operations.iter().map(similar::DiffOp::as_tag_tuple).find(|(tag, ..)| *tag != DiffTag::Equal)?;
        old_keys.sort();
        new_keys.sort();
        let is_reordering = old_keys == new_keys;
        let changed: [&[Line]; 2] = if is_reordering { [&old, &new] } else { [&old[removed], &new[added]] };
        let first = |lines: &[Line]| Some(clip(lines.first()?.text.trim_ascii_end(), MOST_COLUMNS));
        let [wanted, printed] = changed.map(first);
        Some(Self { wanted, printed, in_its_place: first(&new), is_reordering })
    }

    /// Whether the two lines say the same thing, with a slip in it.
    pub fn is_slip(&self, vocabulary: &Vocabulary) -> bool {
        let (Some(wanted), Some(printed), false) = (&self.wanted, &self.printed, self.is_reordering) else {
            return false;
        };
        are_alike(&shape(&vocabulary.split(wanted)), &shape(&vocabulary.split(printed)))
    }

    /// `is_status` is for a line that goes with a board. `is_habit` is for a line that is added to every step.
    pub fn traits(
        &self,
        command: &str,
        vocabulary: &Vocabulary,
        is_status: bool,
        is_habit: bool,
    ) -> Vec<String> {
        if self.is_reordering {
            return vec![format!("{command}: order")];
        }
        let [wanted, printed] =
            [&self.wanted, &self.printed].map(|line| line.as_deref().map(|line| vocabulary.split(line)));
        if let (Some(wanted), Some(printed)) = (&wanted, &printed)
            && let Some(traits) = traits_of_slip(command, wanted, printed, is_status)
        {
            return traits;
        }
        let mut traits = Vec::new();
        if let (None, Some([first, ..])) = (&wanted, printed.as_deref()) {
            traits.extend(is_habit.then(|| format!("always adds {}", first.shape())));
            traits.push(format!("{command}: adds {}", first.shape()));
        }
        traits.extend(wanted.as_ref().map(|line| format!("{command}: wants {}", head(line))));
        // A line with no data may be only the menu, which follows whatever is left out.
        let has_data = |line: &Vec<Word>| line.iter().any(|word| word.kind == Kind::Data);
        let in_its_place = self.in_its_place.as_deref().map(|line| vocabulary.split(line)).filter(has_data);
        traits.extend(
            printed
                .as_ref()
                .or(in_its_place.as_ref())
                .map(|line| format!("{command}: prints {}", head(line))),
        );
        // A fixed message, such as a refusal, comes from one place whatever the command was.
        let is_fixed = |line: &Vec<Word>| line.iter().all(|word| word.kind == Kind::Fixed);
        if wanted.as_ref().map_or(printed.as_ref().is_some_and(Vec::is_empty), is_fixed) {
            traits.push(format!("{:?}", [wanted, printed].map(|line| line.as_deref().map(head))));
        }
        traits
    }
}

/// The traits of a wrong line that belongs to no step. It has none unless words or data show what the line is.
pub fn traits_of_lines(input: &[u8], wanted: &[u8], printed: &[u8]) -> Vec<String> {
    let vocabulary = Vocabulary::of(&input[..input.len().min(64 << 10)]);
    let [wanted, printed] = [wanted, printed].map(|line| clip(line.trim_ascii_end(), MOST_COLUMNS));
    let [wanted, printed] = [&wanted, &printed].map(|line| vocabulary.split(line));
    if wanted.len() < 2 || !wanted.iter().any(|word| word.text.contains(char::is_alphabetic)) {
        return Vec::new();
    }
    traits_of_slip("", &wanted, &printed, false).unwrap_or_default()
}

fn are_alike(one: &str, other: &str) -> bool {
    let ink =
        |text: &str| text.to_lowercase().replace(|sign: char| !sign.is_alphanumeric() && sign != '_', "");
    ink(one) == ink(other) || strsim::normalized_levenshtein(one, other) >= MISSPELT
}

/// `None` unless both lines seem to come from the same `print`.
fn traits_of_slip(command: &str, wanted: &[Word], printed: &[Word], is_status: bool) -> Option<Vec<String>> {
    if shape(wanted) != shape(printed) {
        let at = wanted.iter().zip(printed).take_while(|(want, got)| want.shape() == got.shape()).count();
        let slip = [wanted, printed].map(|line| line.get(at).map(Word::shape));
        return are_alike(&shape(wanted), &shape(printed)).then(|| vec![format!("spelling {slip:?}")]);
    }
    let (at, (want, got)) =
        wanted.iter().zip(printed).enumerate().find(|(_, (want, got))| want.text != got.text)?;
    let listed = format!("{command}: wants {}", head(wanted));
    let Ok([right, wrong]) = want.text.parse().and_then(|right: f64| Ok([right, got.text.parse()?])) else {
        return Some(vec![listed]);
    };
    let decimals = |number: &str| number.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let mut traits = vec![format!("{command}: number after {}", shape(&wanted[..at]))];
    if right == wrong || (decimals(want.text) != decimals(got.text) && (right - wrong).abs() < 1.0) {
        traits.push("the form of a number".into());
    }
    if is_status {
        traits[0] += if wrong < right { " is low" } else { " is high" };
    } else if wanted.iter().any(|word| word.kind == Kind::Data) {
        // A wrong count may also put another name first.
        traits.push(listed);
    }
    Some(traits)
}

/// A line's shape up to its first data, since what follows may depend on that data.
fn head(line: &[Word]) -> String {
    let end = line.iter().position(|word| word.kind == Kind::Data).map_or(line.len(), |at| at + 1);
    shape(&line[..end])
}

/// The trait of a board with these wrong cells, each as it should be and as it is.
pub(super) fn trait_of_cells(command: &str, cells: &[(char, char)]) -> String {
    let plain = |cell: char| if cell.is_ascii_digit() { '0' } else { cell };
    let mut kinds = cells.iter().map(|&(want, got)| (plain(want), plain(got)));
    match kinds.next() {
        Some((want, got)) if kinds.all(|kind| kind == (want, got)) => {
            format!("{command}: `{got}` for `{want}`")
        }
        _ => format!("{command}: board"),
    }
}

/// The kind of command that `step` answers, without its data.
pub(super) fn kind_of_command(expected: &Stepped, input: &[u8], step: usize) -> String {
    let Some(before) = step.checked_sub(1) else { return "the start".into() };
    let Some(line) = input.lines().nth(before) else { return "the end of the input".into() };
    let shown = expected.output(before).to_str_lossy().to_lowercase();
    let last_line = shown.lines().next_back().unwrap_or_default().trim();
    let is_prompt = !expected.prompt(before).is_empty() || last_line.ends_with([':', '?']);
    let asks_for_data = is_prompt
        && last_line.contains(char::is_alphabetic)
        && !last_line.ends_with(['>', '$', '#'])
        && !ASKS_FOR_COMMAND.iter().any(|word| last_line.contains(word));
    let word = line.to_str_lossy().split_whitespace().next().unwrap_or_default().to_lowercase();
    if word.parse().is_ok_and(|number| {
        is_on_menu(number, &shown)
            || (!asks_for_data && is_on_menu(number, &expected.output(0).to_str_lossy()))
    }) {
        return format!("choice {word}");
    }
    if asks_for_data {
        return shape(&Vocabulary::of(input).split(&clip(last_line, MOST_COLUMNS)));
    }
    if word.contains(|character: char| character.is_ascii_digit()) {
        return "a number".into();
    }
    if DIRECTIONS.contains(&&*word) { MOVE.into() } else { clip(word, 40) }
}

/// For a step with a board: the causes that `cause` is put down to, if the program shows one of them elsewhere.
pub(super) fn wider_causes(
    expected: &Stepped,
    step: usize,
    command: &str,
    cause: &str,
    has_wrong_cells: bool,
) -> Vec<String> {
    // Any key may be one that moves, unless it brings back an earlier board, as undoing and restarting do.
    let goes_back =
        (0..step.saturating_sub(1)).any(|earlier| expected.output(earlier).ends_with(expected.output(step)));
    let may_move = command.chars().count() == 1 && !goes_back;
    let mut causes = Vec::new();
    // A command that gets the board wrong gets its messages wrong too, and one that goes back its counts.
    if has_wrong_cells || (goes_back && command != MOVE) {
        causes.push(format!("{command}: board"));
    }
    if let Some(symptom) = cause.strip_prefix(command).filter(|_| may_move) {
        causes.push(format!("{MOVE}{symptom}"));
    }
    causes.retain(|wider| wider != cause);
    causes
}

/// Whether `shown` offers this number and the numbers 1 to 3, each before a word, as `1) Add  2) List` does.
fn is_on_menu(number: u32, shown: &str) -> bool {
    let words: Vec<&str> =
        shown.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let offers = |number: u32| {
        words.windows(2).any(|pair| pair[0].parse() == Ok(number) && pair[1].starts_with(char::is_alphabetic))
    };
    let has_menu = (1..=3).all(offers);
    has_menu && offers(number)
}
