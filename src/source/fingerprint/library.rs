//! Well-known functions, which a student cannot rename. The list is fixed, so that a file's fingerprints do
//! not depend on the files beside it. A function that is not listed counts as the student's own.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::term::{Kind, Term};

pub const PRINT: &str = "print";

/// Names joined by `|` can replace each other, and the first stands for all.
const NAMES: &str = r"
    print|printf|println|puts|putchar|fprintf|fputs|log|display|displayln format|sprintf|snprintf
    malloc|calloc realloc free scanf fscanf sscanf getchar fgets fgetc|getc fopen fclose fread fwrite fflush perror
    strcmp|strncmp strcpy|strncpy strcat strchr strstr strtok memset memcpy|memmove qsort exit assert system
    rand|random|randint|randrange srand time isdigit|isDigit isalpha|isLetter isspace getline
    abs|fabs sqrt pow|expt floor ceil|ceiling round sin cos min max sum
    len|strlen|length|size push_back|emplace_back|push pop|pop_back front back begin end insert erase
    append extend remove sort|sorted reverse|reversed split join strip|trim lower|toLowerCase|tolower
    upper|toUpperCase|toupper startswith|startsWith endswith|endsWith replace substring|substr slice splice
    int|atoi|stoi|parseInt float|atof|parseFloat|parseDouble str|to_string|toString|valueOf input open
    range enumerate zip any|some|ormap all|every|andmap map filter reduce|foldl|foldr forEach|for-each
    keys values items|entries|entrySet get put getOrDefault setdefault contains|includes|containsKey|member|member?
    indexOf charAt isEmpty|empty?|null? isinstance tuple dict list readline|readLine|nextLine nextInt hasNext
    stream collect compareTo concat fill shift unshift
    getElementById|querySelector addEventListener requestAnimationFrame setInterval setTimeout getContext
    preventDefault createElement appendChild fillRect strokeRect clearRect fillText beginPath moveTo lineTo
    bindBuffer bufferData drawArrays drawElements createShader createProgram getUniformLocation
    cons cons?|pair? first|car rest|cdr second|cadr third|caddr list-ref build-list apply assoc quotient
    string-append number->string make-posn posn-x posn-y check-expect check-within check-random big-bang
    place-image overlay empty-scene rectangle square circle beside above on-tick on-key to-draw|on-draw stop-when";

/// What may stand before a function's name and adds nothing to it.
const NAMESPACES: &[&str] = &[
    "System.out",
    "System.err",
    "console",
    "Math",
    "math",
    "random",
    "Integer",
    "Double",
    "String",
    "window",
];

static KNOWN: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let synonyms = |group: &'static str| {
        group.split('|').map(move |name| (name, group.split_once('|').map_or(group, |(first, _)| first)))
    };
    NAMES.split_whitespace().flat_map(synonyms).collect()
});

pub fn is_namespace(text: &str) -> bool {
    NAMESPACES.contains(&text)
}

pub fn known(name: &str) -> Option<&'static str> {
    KNOWN.get(name).copied()
}

/// A method's object is its first argument.
pub fn call<'a>(function: Term<'a>, arguments: impl IntoIterator<Item = Term<'a>>) -> Term<'a> {
    let line = function.line;
    match known(function.text).filter(|_| function.kind == Kind::Name) {
        Some(name) => Term::operation(name, line, arguments),
        None => {
            let arguments = arguments.into_iter().filter(|argument| !argument.is_nothing());
            Term::new(Kind::Call, "", line, [function].into_iter().chain(arguments))
        }
    }
}
