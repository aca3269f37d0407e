//! `//` comments after a directive, as in `#endif // GAME_H`. Under C89 a compiler takes them for stray tokens, or says nothing.

use crate::source::finding::{Finding, FindingKind};
use crate::source::language::Language;
use crate::source::preprocess::{Line, Token, lines, tokens};
use crate::source::program::Code;

/// The rest of such a line is prose, which may hold a web address.
const PROSE: &[&str] = &["error", "warning", "pragma"];

/// Each is given `sentence`.
pub fn line_comments_after_directives(code: &Code, sentence: &str) -> Vec<Finding> {
    let mut units: Vec<_> = code.units().filter(|unit| unit.language() == Language::C).collect();
    units.dedup_by_key(|unit| &unit.path);
    let mut findings = Vec::new();
    for unit in units {
        let (all, mut is_dead) = (tokens(&unit.written), Vec::new());
        let (mut line, mut counted) = (1, 0);
        for directive in lines(&all) {
            let Line::Directive { name, operands, tokens } = directive else { continue };
            if name == "endif" {
                is_dead.pop();
            }
            let end = tokens.last().map_or(counted, |last| last.range.end);
            if is_dead.last() != Some(&true)
                && !PROSE.contains(&name)
                && starts_with_line_comment(&unit.written[end..])
            {
                line += unit.written[counted..end].matches('\n').count();
                counted = end;
                findings.push(unit.finding_on(FindingKind::Broken, line, sentence));
            }
            if name.starts_with("if") {
                let is_never_built = directive.tests_absence_of().is_none() && may_never_hold(operands);
                is_dead.push(is_dead.last() == Some(&true) || is_never_built);
            }
        }
    }
    findings
}

/// Such as `#if 0`, or a test for another system.
fn may_never_hold(condition: &[Token]) -> bool {
    matches!(condition, [only] if only.text == "0")
        || condition.iter().any(|token| token.text.starts_with('_') || token.text.starts_with("WIN"))
}

/// In C89, `//*` is a division and the start of a comment.
fn starts_with_line_comment(rest: &str) -> bool {
    rest.trim_start_matches([' ', '\t']).strip_prefix("//").is_some_and(|after| !after.starts_with('*'))
}
