//! Refusing YAML that is small as text and huge as data. `serde_yaml` finds out only after doing the work.

use std::collections::HashMap;

use yaml_rust2::parser::{Event, Parser};

pub const MAX_BYTES: u64 = 1 << 20;
const MAX_DEPTH: usize = 100;

/// The line and cause, if the text nests too deeply or its aliases repeat too much.
/// Any other fault is left for the real parser to explain.
pub fn excess(text: &str) -> Option<(usize, String)> {
    if !text.contains(['[', '{', '*']) {
        return None;
    }
    let too_deep = |line| Some((line, format!("lists and maps lie more than {MAX_DEPTH} deep here")));
    let most_repeated = (MAX_BYTES as usize).max(text.len());
    let mut parser = Parser::new_from_str(text);
    // For each list or map that is open: its anchor, and the size of all that came before it.
    let mut open = Vec::new();
    let mut anchored_sizes = HashMap::new();
    let (mut size, mut repeated) = (0, 0);
    loop {
        let (event, place) = match parser.next_token() {
            Ok(next) => next,
            Err(error) if error.info().contains("recursion limit") => return too_deep(error.marker().line()),
            Err(_) => return None,
        };
        match event {
            Event::StreamEnd => return None,
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, size));
                size += 1;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                anchored_sizes.extend(open.pop().map(|(anchor, before)| (anchor, size - before)));
            }
            Event::Scalar(value, _, anchor, _) => {
                anchored_sizes.insert(anchor, value.len() + 1);
                size += value.len() + 1;
            }
            Event::Alias(anchor) => {
                let more = anchored_sizes.get(&anchor).copied().unwrap_or(0);
                size += more;
                repeated += more;
            }
            _ => {}
        }
        if open.len() > MAX_DEPTH {
            return too_deep(place.line());
        }
        if repeated > most_repeated {
            let cause =
                format!("the aliases up to here repeat more than {} MiB of text", most_repeated >> 20);
            return Some((place.line(), cause));
        }
    }
}
