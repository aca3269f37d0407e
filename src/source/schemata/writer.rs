//! Writing a file out with its switches and probes.

use std::ops::Range;

use super::probes::{Insertion, JAVA_EXIT, Purpose, prefix};
use super::{Rendered, Schema};
use crate::source::Language;
use crate::source::mutation::Mutant;
use crate::source::parse::descendants;

impl Schema<'_> {
    /// Each of `switched` has a number above 0 and a site. `fixed` has no site, and is always on.
    pub fn render(&self, switched: &[(usize, &Mutant)], fixed: Option<&Mutant>) -> Rendered {
        let mut by_host = vec![Vec::new(); self.hosts.len()];
        for &(number, mutant) in switched {
            self.site_of(mutant)
                .into_iter()
                .for_each(|site| by_host[site - self.first_site].push((number, mutant)));
        }
        Writer::write(self, &by_host, fixed)
    }
}

struct Writer<'a> {
    schema: &'a Schema<'a>,
    /// The numbered mutants of each host.
    by_host: &'a [Vec<(usize, &'a Mutant)>],
    /// Python's strings of several lines, whose lines must not be indented.
    long_strings: Vec<Range<usize>>,
    /// How many switches Python's code is now inside. Each adds a tab.
    depth: usize,
    line: usize,
    out: Rendered,
}

impl<'a> Writer<'a> {
    fn write(schema: &'a Schema, by_host: &'a [Vec<(usize, &Mutant)>], fixed: Option<&Mutant>) -> Rendered {
        let file = schema.file;
        let strings = descendants(file.root())
            .filter(|&node| node.kind() == "string" && file.text_of(node).contains('\n'));
        let mut writer = Self {
            schema,
            by_host,
            long_strings: strings.map(|node| node.byte_range()).collect(),
            depth: 0,
            line: 1,
            out: Rendered { text: String::new(), copies: Vec::new() },
        };
        if file.language.is_c_or_cpp() {
            writer.put(include_str!("probe.h"));
        }
        let whole = 0..file.text.len();
        match fixed {
            Some(mutant) => writer.mutated(whole, mutant, true),
            None => writer.original(whole, 0),
        }
        writer.out
    }

    fn put(&mut self, text: &str) {
        self.line += text.matches('\n').count();
        self.out.text += &text.replace('\n', &format!("\n{}", "\t".repeat(self.depth)));
    }

    fn copy(&mut self, range: Range<usize>) {
        let mut offset = range.start;
        for line in self.schema.file.text[range].split_inclusive('\n') {
            offset += line.len();
            let in_string =
                self.long_strings.iter().any(|string| string.start < offset && offset < string.end);
            let depth = self.depth;
            self.depth = if in_string { 0 } else { depth };
            self.put(line);
            self.depth = depth;
        }
    }

    /// Copies `range`, with those insertions in it that are `wanted`.
    fn copy_with(&mut self, range: Range<usize>, wanted: impl Fn(&Insertion) -> bool) {
        let mut done = range.start;
        let first = self.schema.insertions.partition_point(|one| one.offset < range.start);
        for insertion in self.schema.insertions[first..].iter().take_while(|one| one.offset <= range.end) {
            if wanted(insertion) {
                self.copy(done..insertion.offset);
                self.put(&insertion.text);
                done = insertion.offset;
            }
        }
        self.copy(done..range.end);
    }

    /// `range` with one mutant in it, and no switch.
    fn mutated(&mut self, range: Range<usize>, mutant: &Mutant, is_whole_file: bool) {
        let changed = &mutant.range;
        let is_kept = |one: &Insertion| {
            let is_apart = one.around.end <= changed.start || changed.end <= one.around.start;
            one.purpose == Purpose::Running
                && (is_whole_file || is_inside(one, &range))
                && (is_apart || encloses(&one.around, changed))
        };
        // One that opens where the change ends, or closes where it starts, is not yet around it.
        let comes_first = |one: &Insertion| {
            one.offset < changed.start || (one.offset == changed.start && !(one.closes && changed.is_empty()))
        };
        self.copy_with(range.start..changed.start, |one| is_kept(one) && comes_first(one));
        self.put(&mutant.replacement.replace(JAVA_EXIT, &format!("{}{JAVA_EXIT}", prefix(Language::Java))));
        self.copy_with(changed.end..range.end, |one| is_kept(one) && !comes_first(one));
    }

    /// `range` with a switch at each host from `first_host` on. It is the whole file, or the host before that one.
    fn original(&mut self, range: Range<usize>, first_host: usize) {
        let hosts = &self.schema.hosts;
        let mut inner: Vec<usize> = Vec::new();
        for index in (first_host..hosts.len()).take_while(|&index| hosts[index].start < range.end) {
            if inner.last().is_none_or(|&last| hosts[last].end <= hosts[index].start) {
                inner.push(index);
            }
        }
        let is_own = |one: &Insertion| {
            (first_host == 0 || is_inside(one, &range))
                && !inner.iter().any(|&index| is_inside(one, &hosts[index]))
        };
        let mut done = range.start;
        for &index in &inner {
            // Where two hosts touch, the gap is empty, and is still written only once.
            self.copy_with(done..hosts[index].start, is_own);
            self.switch(index);
            done = hosts[index].end;
        }
        self.copy_with(done..range.end, is_own);
    }

    fn switch(&mut self, index: usize) {
        let (file, host) = (self.schema.file, self.schema.hosts[index].clone());
        let (prefix, site) = (prefix(file.language), self.schema.first_site + index);
        let indent = &file.text[file.line_around(host.start).start..host.start];
        let is_python = file.language == Language::Python;
        let tests = self.by_host[index]
            .iter()
            .map(|&(number, mutant)| (format!("{prefix}mutant == {number}"), Some((number, mutant))));
        if is_python {
            self.put(&format!("{prefix}at({site})\n{indent}"));
        } else {
            self.put(&format!("{{ {prefix}at({site}); "));
        }
        for (place, (test, copy)) in tests.chain([(String::new(), None)]).enumerate() {
            let head = match (is_python, place, copy) {
                (true, 0, None) => "if True:".into(),
                (true, 0, _) => format!("if {test}:"),
                (true, _, None) => format!("\n{indent}else:"),
                (true, ..) => format!("\n{indent}elif {test}:"),
                (false, _, None) => "{".into(),
                (false, ..) => format!("if ({test}) {{"),
            };
            self.put(&head);
            self.depth += usize::from(is_python);
            self.put(&format!("\n{}", if is_python { indent } else { "" }));
            match copy {
                Some((number, mutant)) => {
                    let first_line = self.line;
                    self.mutated(host.clone(), mutant, false);
                    self.out.copies.push((number, first_line..self.line + 1));
                }
                None => self.original(host.clone(), index + 1),
            }
            self.depth -= usize::from(is_python);
            if !is_python {
                self.put(if copy.is_some() { "\n} else " } else { "\n}}" });
            }
        }
    }
}

fn encloses(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// What goes around a whole host, such as the braces of a loop's body, stays outside its switch.
fn is_inside(insertion: &Insertion, host: &Range<usize>) -> bool {
    encloses(host, &insertion.around) && insertion.around != *host && !insertion.text.starts_with("import")
}
