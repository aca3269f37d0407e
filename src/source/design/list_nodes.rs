//! Finding the structures that are nodes of a linked list, and what each can hold.

use super::types::{Base, Record, Type, Types};
use crate::source::parse::parts;
use crate::source::syntax::field;

const LINK_NAMES: &[&str] = &["next", "prev", "previous"];
/// Words in the name of a number that is about a node's data, and is none of it.
const BOOKKEEPING: &[&str] = &["size", "len", "bytes", "type", "kind", "tag", "index", "owns", "owned"];
const SIZE_WORDS: &[&str] = &["size", "len", "bytes"];
/// Bytes with such a name may be data of any type, whose size is kept elsewhere.
const DATA_NAMES: &[&str] = &["data", "bytes", "payload", "buffer"];

pub struct ListNode<'a> {
    /// An index into [`Types::records`].
    pub record: usize,
    pub links: Vec<&'a str>,
    /// The fields that can hold data of any type.
    pub slots: Vec<&'a str>,
    /// The fields that hold data of one type, each as it would be declared.
    pub fixed: Vec<String>,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// It has a `void *`, or bytes and their number, and no other data.
    AnyData,
    /// It has only links, and lies inside the data.
    Intrusive,
    /// A macro declares it, and takes the type of its data.
    Template,
    /// It has a slot, and data of one type as well.
    Mixed,
    /// It has no data that can be seen, or a macro supplies the type.
    Unclear,
    OneType,
}

pub fn is_link_name(name: &str) -> bool {
    let name = name.to_lowercase();
    let name = name.trim_end_matches("node").trim_matches('_');
    LINK_NAMES.iter().any(|link| {
        name == *link || name.strip_prefix('p').map(|it| it.trim_start_matches('_')) == Some(link)
    })
}

pub fn list_nodes<'a>(types: &Types<'a>) -> Vec<ListNode<'a>> {
    (0..types.records.len()).filter_map(|index| list_node(types, index)).collect()
}

fn list_node<'a>(types: &Types<'a>, index: usize) -> Option<ListNode<'a>> {
    let (record, itself) = (&types.records[index], Base::Record(index));
    let (mut links, mut slots, mut fixed, mut bookkeeping) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for &(name, held) in record.fields.iter().filter(|(_, held)| !held.is_function) {
        let is_pointer = held.depth == 1 && held.arrays == 0;
        let inner = if let Base::Record(other) = held.base { Some(&types.records[other]) } else { None };
        let declaration = || format!("{} {name}", types.spell(held)).replace("* ", "*");
        // A link may be a `void *`, or have a misspelt tag, which compilers let pass.
        if is_pointer && (held.base == itself || (inner.is_none() && is_link_name(name))) {
            links.push(name);
        } else if is_slot(record, held) || inner.is_some_and(is_only_a_slot) {
            slots.push(name);
        } else if is_bookkeeping(name, held) {
            bookkeeping.push(declaration());
        } else if !(is_pointer && inner.is_some_and(|owner| is_list_of(owner, itself))) {
            let has_slot = |inner: &Record| inner.fields.iter().any(|(_, held)| held.base == Base::Void);
            slots.extend(
                inner.filter(|inner| inner.node.kind() == "union_specifier" && has_slot(inner)).map(|_| name),
            );
            fixed.push(declaration());
        }
    }
    if links.is_empty() {
        return None;
    }
    if slots.is_empty() {
        fixed.extend(bookkeeping);
    }
    let is_embedded = || {
        types.records.iter().flat_map(|other| &other.fields).any(|(_, it)| it.base == itself && it.depth == 0)
    };
    let form = match (slots.is_empty(), fixed.is_empty()) {
        (false, true) => Form::AnyData,
        (false, false) => Form::Mixed,
        (true, true) if is_embedded() => Form::Intrusive,
        (true, true) => Form::Unclear,
        (true, false)
            if record.fields.iter().any(|&(name, held)| is_bytes(held) && DATA_NAMES.contains(&name)) =>
        {
            Form::Unclear
        }
        (true, false) => form_as_written(record),
    };
    Some(ListNode { record: index, links, slots, fixed, form })
}

fn is_slot(record: &Record, held: Type) -> bool {
    let is_size = |&(name, held): &(&str, Type)| {
        is_bookkeeping(name, held)
            && (held.base == Base::Other("size_t")
                || SIZE_WORDS.iter().any(|word| name.to_lowercase().contains(word)))
    };
    (held.base == Base::Void && held.depth > 0) || (is_bytes(held) && record.fields.iter().any(is_size))
}

fn is_bytes(held: Type) -> bool {
    held.depth == 1 && matches!(held.base, Base::Other("char" | "unsigned char" | "uint8_t"))
}

/// Such as `struct { void *data; size_t size; }`.
fn is_only_a_slot(record: &Record) -> bool {
    let is_void = |held: Type| held.base == Base::Void && !held.is_function;
    record.fields.iter().any(|&(_, held)| is_void(held))
        && record
            .fields
            .iter()
            .all(|&(name, held)| is_void(held) || held.is_function || is_bookkeeping(name, held))
}

fn is_bookkeeping(name: &str, held: Type) -> bool {
    let name = name.to_lowercase();
    held.depth == 0
        && !matches!(held.base, Base::Record(_))
        && (held.base == Base::Other("size_t")
            || name == "id"
            || BOOKKEEPING.iter().any(|word| name.contains(word)))
}

/// Whether `owner` is the head of a list of such nodes, and nothing more.
fn is_list_of(owner: &Record, node: Base) -> bool {
    let is_plain = |held: &Type| {
        held.base == node || held.is_function || (held.depth == 0 && !matches!(held.base, Base::Record(_)))
    };
    owner.fields.iter().any(|(_, held)| held.base == node)
        && owner.fields.iter().all(|(_, held)| is_plain(held))
}

/// For a node with data of one type: whether the student wrote that type there, or a macro did.
fn form_as_written(record: &Record) -> Form {
    let (unit, first, last) = (record.unit, record.node.start_position().row, record.node.end_position().row);
    let lines = unit.written.lines().skip(first).take(last - first + 1).collect::<Vec<_>>().join("\n");
    let members = field(record.node, "body").map(parts).unwrap_or_default();
    let specifiers = members.into_iter().filter_map(|member| field(member, "type"));
    let words = |text| str::split(text, |letter: char| !letter.is_alphanumeric() && letter != '_');
    let is_written = |specifier| {
        words(unit.text_of(specifier)).all(|word| word.is_empty() || words(&lines).any(|it| it == word))
    };
    if !lines.contains('{') {
        let takes_arguments =
            lines.split_once('(').is_some_and(|(_, rest)| !rest.trim_start().starts_with(')'));
        return if takes_arguments { Form::Template } else { Form::OneType };
    }
    if specifiers.into_iter().all(is_written) { Form::OneType } else { Form::Unclear }
}
