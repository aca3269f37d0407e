//! The outline of a Java file: its package, its imports, its top-level types and where it starts.

use std::ops::Range;

#[derive(Default)]
pub struct JavaFile<'a> {
    pub package: Option<Statement>,
    pub imports: Vec<Statement>,
    pub types: Vec<TopLevelType<'a>>,
    /// The class with `public static void main(String[])`, such as `Game` or `Game.Start`.
    pub main_class: Option<String>,
    /// Whether it has any `void main`, as Java 25 accepts.
    pub has_main: bool,
    /// Its words and signs, without comments and literals.
    pub tokens: Vec<Token<'a>>,
}

pub struct Statement {
    /// Such as `java.util.*`.
    pub name: String,
    /// From its keyword to its semicolon.
    pub span: Range<usize>,
}

pub struct TopLevelType<'a> {
    pub name: &'a str,
    /// Where its `public` is, if it has one.
    pub public: Option<Range<usize>>,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

impl<'a> JavaFile<'a> {
    /// Any text gives an outline, whether or not it compiles.
    pub fn read(source: &'a str) -> Self {
        let tokens = tokens(source);
        let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
        let mut file = Self::default();
        // For each open brace, the keyword and name of the type that it opens, if it opens one.
        let mut open: Vec<Option<(&str, &str)>> = Vec::new();
        let mut declared = None;
        let mut statement_start = 0;
        let (mut public, mut is_static) = (None, false);
        for (index, token) in tokens.iter().enumerate() {
            match token.text {
                "public" => public = Some(token.span()),
                "static" => is_static = true,
                "class" | "interface" | "enum" | "record"
                    if text(index + 1).starts_with(is_word_letter) && text(index.wrapping_sub(1)) != "." =>
                {
                    declared = Some((token.text, text(index + 1)));
                    if open.is_empty() {
                        file.types.push(TopLevelType { name: text(index + 1), public: public.clone() });
                    }
                }
                "void" if text(index + 1) == "main" && text(index + 2) == "(" => {
                    file.has_main = true;
                    let parameters = || (index + 3..index + 24).map(text).take_while(|text| *text != "{");
                    let is_public = public.is_some() || matches!(open.last(), Some(Some(("interface", _))));
                    if is_public
                        && is_static
                        && parameters().any(|text| text == "String")
                        && file.main_class.is_none()
                    {
                        let names: Option<Vec<&str>> = open.iter().map(|outer| Some((*outer)?.1)).collect();
                        file.main_class =
                            names.filter(|names| !names.is_empty()).map(|names| names.join("."));
                    }
                }
                "{" => open.push(declared.take()),
                "}" => _ = open.pop(),
                ";" if open.is_empty() => {
                    file.add_statement(&tokens[statement_start..index], token.span().end)
                }
                _ => {}
            }
            if ["{", "}", ";"].contains(&token.text) {
                (statement_start, public, is_static, declared) = (index + 1, None, false, None);
            }
        }
        Self { tokens, ..file }
    }

    fn add_statement(&mut self, tokens: &[Token], end: usize) {
        let Some((keyword, rest)) = tokens.split_first() else { return };
        let name = rest.iter().map(|token| token.text).filter(|text| *text != "static").collect();
        let statement = Statement { name, span: keyword.start..end };
        match keyword.text {
            "package" => self.package = Some(statement),
            "import" => self.imports.push(statement),
            _ => {}
        }
    }

    /// Empty for the default package.
    pub fn package_name(&self) -> &str {
        self.package.as_ref().map_or("", |package| &package.name)
    }

    /// What `java` must be given to start it.
    pub fn entry_point(&self) -> Option<String> {
        let class = self.main_class.as_ref()?.replace('.', "$");
        Some(self.package.as_ref().map_or(class.clone(), |package| format!("{}.{class}", package.name)))
    }
}

fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let length = if rest.starts_with("//") {
            rest.find(['\n', '\r']).unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map_or(rest.len(), |end| end + 4)
        } else if let Some(quote) = ["\"\"\"", "\"", "'"].into_iter().find(|quote| rest.starts_with(quote)) {
            literal_length(rest, quote)
        } else if first.is_whitespace() {
            first.len_utf8()
        } else {
            let word = rest.find(|next| !is_word_letter(next)).unwrap_or(rest.len());
            let length = word.max(first.len_utf8());
            tokens.push(Token { text: &rest[..length], start });
            length
        };
        start += length;
    }
    tokens
}

fn literal_length(text: &str, quote: &str) -> usize {
    let mut letters = text.char_indices().skip(quote.len());
    while let Some((at, letter)) = letters.next() {
        if letter == '\\' {
            letters.next();
        } else if text[at..].starts_with(quote) {
            return at + quote.len();
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entry_point_is_found_however_it_is_spelt() {
        for (source, wanted) in [
            ("class A { static public void\n main (final String... a) {} }", Some("A")),
            (
                "/* package x; */ package a . b ; public final class A { public static void main(String a[]) {} }",
                Some("a.b.A"),
            ),
            (
                "class A { char c = '{'; String s = \"\\\"{\"; } enum B { X; public static void main(String[] a) {} }",
                Some("B"),
            ),
            (
                "class A { Object o = A.class; interface B { static void main(java.lang.String[] a) {} } }",
                Some("A$B"),
            ),
            ("record A(int x) { public static void main(String[] a) {} }", Some("A")),
            ("class A { // public static void main(String[] a) {\n void main() {} }", None),
        ] {
            assert_eq!(JavaFile::read(source).entry_point().as_deref(), wanted, "{source}");
        }
    }
}
