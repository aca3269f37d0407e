//! A tree-sitter query that staff wrote.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use tree_sitter::{QueryCursor, QueryCursorOptions, QueryCursorState, QueryErrorKind, StreamingIterator};

use crate::base::text::quoted;
use crate::source::finding::{Finding, FindingKind, MOST_FINDINGS};
use crate::source::language::Language;
use crate::source::parse::SourceFile;
use crate::source::program::Code;
use crate::source::unit::{Unit, line_of};

/// A query reports after each hundred steps. Steps are counted, and not time, so that every machine agrees.
const MOST_REPORTS: usize = 50_000;
const MOST_OPEN_MATCHES: u32 = 1_000;

#[derive(Clone)]
pub struct Query {
    text: String,
    /// What a student is told when the rule is broken.
    pub message: String,
    compiled: Arc<[(Language, tree_sitter::Query)]>,
}

pub struct QueryError {
    /// In the query, from 0.
    pub row: usize,
    pub cause: String,
    offset: usize,
}

impl fmt::Debug for Query {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let languages: Vec<Language> = self.compiled.iter().map(|(language, _)| *language).collect();
        (&self.text, &self.message, languages).fmt(out)
    }
}

impl Query {
    /// It must suit each of `languages`. If there are none, it is for every language that it suits.
    pub fn new(text: &str, languages: &[Language], message: String) -> Result<Self, QueryError> {
        use Language::*;
        let tried =
            if languages.is_empty() { &[C, Cpp, Java, JavaScript, Python, Racket] } else { languages };
        let (mut compiled, mut errors) = (Vec::new(), Vec::new());
        for &language in tried {
            match compile(text, language) {
                Ok(query) => compiled.push((language, query)),
                Err(error) => errors.push(error),
            }
        }
        // The grammar that got furthest is the one that was meant.
        match errors.into_iter().rev().max_by_key(|error| error.offset) {
            Some(error) if compiled.is_empty() || !languages.is_empty() => Err(error),
            _ => Ok(Self { text: text.into(), message, compiled: compiled.into() }),
        }
    }

    pub(super) fn find(&self, code: &Code) -> Vec<Finding> {
        let mut findings = Vec::new();
        for unit in code.units() {
            let Some((language, query)) =
                self.compiled.iter().find(|(language, _)| *language == unit.language())
            else {
                continue;
            };
            // The directives are gone from the code that rules usually see.
            let asks_for_directives = self.text.contains("preproc_");
            match asks_for_directives.then(|| SourceFile::parse(*language, unit.written.as_bytes())) {
                None => {
                    findings.extend(self.find_in(query, unit, &unit.source, |offset| unit.is_exempt(offset)))
                }
                Some(Ok(written)) => findings.extend(self.find_in(query, unit, &written, |_| false)),
                Some(Err(_)) => findings.push(too_hard(unit)),
            }
        }
        findings
    }

    fn find_in(
        &self,
        query: &tree_sitter::Query,
        unit: &Unit,
        source: &SourceFile,
        is_exempt: impl Fn(usize) -> bool,
    ) -> Vec<Finding> {
        let (mut cursor, mut reports, mut findings) = (QueryCursor::new(), 0, Vec::new());
        cursor.set_match_limit(MOST_OPEN_MATCHES);
        let mut count = |_: &QueryCursorState| {
            reports += 1;
            if reports > MOST_REPORTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let options = QueryCursorOptions::new().progress_callback(&mut count);
        let mut matches = cursor.matches_with_options(query, source.root(), source.text.as_bytes(), options);
        while let Some(found) = matches.next().filter(|_| findings.len() < MOST_FINDINGS) {
            let is_helper = |index: u32| query.capture_names()[index as usize].starts_with('_');
            let shown = found.captures.iter().min_by_key(|capture| is_helper(capture.index));
            let node = shown.map(|capture| capture.node).filter(|node| !is_exempt(node.start_byte()));
            findings
                .extend(node.map(|node| unit.finding_on(FindingKind::Broken, line_of(node), &self.message)));
        }
        drop(matches);
        if reports > MOST_REPORTS || cursor.did_exceed_match_limit() {
            findings.push(too_hard(unit));
        }
        findings
    }
}

fn too_hard(unit: &Unit) -> Finding {
    let sentence = format!("a query of the suite takes too long on {}", quoted(&unit.path));
    Finding::new(FindingKind::Unsure, sentence).in_file(&unit.path)
}

fn compile(text: &str, language: Language) -> Result<tree_sitter::Query, QueryError> {
    let at = |offset: usize, cause: String| QueryError {
        row: text[..offset].matches('\n').count(),
        cause,
        offset,
    };
    let query = tree_sitter::Query::new(&language.grammar(), text).map_err(|error| {
        let name = quoted(error.message.trim_matches('"'));
        let cause = match error.kind {
            QueryErrorKind::NodeType => format!("the grammar has no node called {name}"),
            QueryErrorKind::Field => format!("the grammar has no field called {name}"),
            QueryErrorKind::Capture => format!("nothing is captured as {name}"),
            QueryErrorKind::Structure => "the grammar never puts these nodes together in this way".into(),
            QueryErrorKind::Syntax => {
                "this is not the syntax of a query; check its brackets and quotes".into()
            }
            QueryErrorKind::Predicate | QueryErrorKind::Language => error.message.clone(),
        };
        let offset = if error.kind == QueryErrorKind::Predicate { text.len() } else { error.offset };
        // What is missing at the end is missing from the last line.
        QueryError { row: error.row.min(text.trim_end().matches('\n').count()), cause, offset }
    })?;
    if query.pattern_count() == 0 {
        return Err(at(0, "it has no pattern".into()));
    }
    let mut with_captures = text.to_owned();
    for pattern in (0..query.pattern_count()).rev() {
        if let Some(unknown) = query.general_predicates(pattern).first() {
            let name = quoted(format!("#{}", unknown.operator));
            let cause = format!(
                "there is no predicate {name}; use `#eq?`, `#match?`, `#any-of?` or their `#not-` forms"
            );
            return Err(QueryError {
                offset: text.len(),
                ..at(query.start_byte_for_pattern(pattern), cause)
            });
        }
        // Only a capture says where a match is.
        if query.capture_quantifiers(pattern).iter().all(|it| *it == tree_sitter::CaptureQuantifier::Zero) {
            with_captures.insert_str(query.end_byte_for_pattern(pattern), "\n@found\n");
        }
    }
    if with_captures == text {
        Ok(query)
    } else {
        Ok(tree_sitter::Query::new(&language.grammar(), &with_captures).unwrap_or(query))
    }
}
