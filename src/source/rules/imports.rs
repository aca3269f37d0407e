//! Rules about imports and includes.

use crate::base::text::{quoted, quoted_list};
use crate::source::finding::{Finding, FindingKind, MOST_FINDINGS};
use crate::source::language::Language;
use crate::source::names::{Import, imports_of, own_module};
use crate::source::paths::{extension, stem};
use crate::source::program::Code;
use crate::source::unit::Unit;

/// The headers of C that C++ also has under a name such as `cmath`.
const C_HEADERS: &str = "assert ctype errno float inttypes limits locale math setjmp signal stdarg stddef stdint \
    stdio stdlib string time wchar";
/// It includes every header of C++.
const EVERYTHING: &str = "bits/stdc++.h";

/// One spelling for each library.
fn canonical(language: Language, name: &str) -> String {
    let name = name.trim_matches(['<', '>', '"']).trim_end_matches(".*");
    match (language, name.strip_prefix('c')) {
        (Language::Cpp, Some(plain)) if C_HEADERS.split(' ').any(|header| header == plain) => {
            format!("{plain}.h")
        }
        (Language::C, _) if !name.contains('.') => format!("{name}.h"),
        _ => name.strip_prefix("node:").unwrap_or(name).into(),
    }
}

/// Whether `inner` is `outer`, or a part of that package.
fn lies_in(language: Language, inner: &str, outer: &str) -> bool {
    let separator = if matches!(language, Language::Python | Language::Java) { '.' } else { '/' };
    let (inner, outer) = (canonical(language, inner), canonical(language, outer));
    inner.strip_prefix(&outer).is_some_and(|rest| rest.is_empty() || rest.starts_with(separator))
}

/// The file of the program that an import names, if it is no library.
fn own_file<'a>(code: &Code<'a>, unit: &'a Unit, import: &Import) -> Option<&'a Unit> {
    let name = &import.name;
    let look_up = |path: &str| code.all_units().find(|other| other.path == path && other.path != unit.path);
    match unit.language() {
        Language::Java if name.starts_with("java") => None,
        Language::Java => code.all_units().find(|other| {
            let package = format!("package {name};");
            name.split('.').any(|part| part == stem(&other.path)) || other.source.text.contains(&package)
        }),
        Language::Python => {
            let ends = name.match_indices('.').map(|(end, _)| end).chain([name.len()]);
            let found =
                ends.rev().find_map(|end| own_module(Language::Python, &name[..end], &unit.path, look_up));
            found.or(name.starts_with('.').then_some(unit))
        }
        Language::C | Language::Cpp => {
            let is_own = unit.includes.iter().any(|include| include.name == *name && include.is_own);
            own_module(unit.language(), name, &unit.path, look_up).or(Some(unit)).filter(|_| is_own)
        }
        // A path may lead to data, and a lone quote is how Racket names a module of the same file.
        language => {
            own_module(language, name, &unit.path, look_up).or(name.starts_with(['.', '\'']).then_some(unit))
        }
    }
}

fn students_imports<'a>(code: &Code<'a>) -> impl Iterator<Item = (&'a Unit, Import)> {
    code.units()
        .flat_map(|unit| imports_of(unit).into_iter().filter(|it| it.is_students).map(move |it| (unit, it)))
}

pub fn imports_named(code: &Code, wanted: &str, is_required: bool) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (unit, import) in students_imports(code) {
        let is_in_angles =
            unit.includes.iter().any(|include| include.line == import.line && !include.is_quoted);
        let is_students =
            || !is_in_angles && own_file(code, unit, &import).is_some_and(|file| !file.is_staffs);
        if lies_in(unit.language(), &import.name, wanted) && (is_required || !is_students()) {
            findings.push(unit.finding_on(
                FindingKind::Broken,
                import.line,
                format!("the code imports {}", quoted(&import.name)),
            ));
        } else if import.name == EVERYTHING {
            let sentence = format!(
                "{} includes every standard header, so the code may use {}",
                quoted(EVERYTHING),
                quoted(wanted)
            );
            findings.push(unit.finding_on(FindingKind::Unsure, import.line, sentence));
        }
        if findings.len() > MOST_FINDINGS {
            break;
        }
    }
    if !findings.is_empty() || !wanted.contains('.') {
        return findings;
    }
    // A part of a package can be reached through an import of the whole.
    let is_packaged =
        |unit: &Unit| matches!(unit.language(), Language::Python | Language::Java) && code.judges(unit);
    if !code.units().any(is_packaged) {
        return findings;
    }
    for used in code.uses().all.iter().filter(|used| used.is_students && is_packaged(code.unit(used.unit))) {
        let unit = code.unit(used.unit);
        if used.library.iter().any(|path| lies_in(unit.language(), path, wanted))
            && findings.len() < MOST_FINDINGS
        {
            findings.push(unit.finding_on(
                FindingKind::Broken,
                used.line,
                format!("the code uses {}", quoted(wanted)),
            ));
        }
    }
    findings
}

/// Each import of a library that is not `allowed`.
pub fn beyond(code: &Code, allowed: &[String]) -> Vec<Finding> {
    let permitted = match allowed {
        [] => "no library is allowed".into(),
        _ => format!("the only libraries allowed are {}", quoted_list(allowed, 12)),
    };
    let finding = |(unit, import): (&Unit, Import)| {
        let (language, name) = (unit.language(), &import.name);
        if allowed.iter().any(|one| lies_in(language, name, one)) || own_file(code, unit, &import).is_some() {
            return None;
        }
        // It may have been imported only for the part that is allowed.
        let is_wider = allowed.iter().any(|one| lies_in(language, one, name));
        let kind = if is_wider { FindingKind::Unsure } else { FindingKind::Broken };
        Some(unit.finding_on(
            kind,
            import.line,
            format!("the code imports {}, but {permitted}", quoted(name)),
        ))
    };
    students_imports(code).filter_map(finding).take(MOST_FINDINGS).collect()
}

pub fn included_sources(code: &Code) -> Vec<Finding> {
    let is_source = |name: &str| ["c", "cpp", "cc", "cxx"].contains(&&*extension(name).to_lowercase());
    let includes = code.units().flat_map(|unit| unit.includes.iter().map(move |include| (unit, include)));
    let sources = includes.filter(|(_, include)| is_source(&include.name)).take(MOST_FINDINGS);
    let finding = |unit: &Unit, name: &str, line| {
        unit.finding_on(
            FindingKind::Broken,
            line,
            format!("the code includes the source file {}", quoted(name)),
        )
    };
    sources.map(|(unit, include)| finding(unit, &include.name, include.line)).collect()
}
