//! The rule on generic lists, and the evidence for a marker on arrays, structure and comments.

use serde_json::Value;

use crate::support::{TestDir, find};

const STATE: &str = "#include <stdlib.h>\n#include <string.h>\ntypedef struct { int row, column; } State;\n";
const GENERIC: &str = "typedef struct Node { void *data; struct Node *next; } Node;\n";
const PUSH: &str = "Node *push(Node *head, void *data) { Node *n = malloc(sizeof *n); n->data = data; n->next = head; return n; }\n\
                    void *top(Node *head) { return head->data; }\n";
const USES_IT: &str = "int main(void) { State s; return top(push(NULL, &s)) == NULL; }\n";
const STEPS: &str = "struct Step { State state; struct Step *next; };\n\
                     void save(struct Step **head) { struct Step *s = malloc(sizeof *s); s->next = *head; *head = s; }\n";
const LINKS: &str = "int main(void) { Node *a = malloc(99), *b = malloc(99); a->next = b; return 0; }\n";

/// A name, the program after `STATE`, and the kind of the first finding.
const LISTS: &[(&str, &[&str], &str)] = &[
    ("plain", &[GENERIC, PUSH, USES_IT], "evidence"),
    (
        "typedefs",
        &[
            "typedef void Any; typedef Any *Item; typedef struct n Node, *Link;\nstruct n { Item data; Link next; };\n",
            PUSH,
            USES_IT,
        ],
        "evidence",
    ),
    (
        "macro-for-void",
        &[
            "#define ITEM void *\ntypedef struct Node { ITEM data; struct Node *next; } Node;\n",
            PUSH,
            USES_IT,
        ],
        "evidence",
    ),
    (
        "misspelt-tag",
        &["typedef struct { void *data; struct Link *next; } Node;\n", PUSH, USES_IT],
        "evidence",
    ),
    (
        "bookkeeping",
        &[
            "typedef struct Node { void *data; size_t size; void (*drop)(void *); struct Node *prev, *next; } Node;\n",
            PUSH,
            USES_IT,
        ],
        "evidence",
    ),
    (
        "through-a-pointer",
        &[
            GENERIC,
            PUSH,
            "int main(void) { Node *(*add)(Node *, void *) = push; return !top(add(0, &add)); }\n",
        ],
        "evidence",
    ),
    (
        "copied-bytes",
        &["typedef struct Node { struct Node *next; size_t size; char bytes[1]; } Node;\n\
           int main(void) { State s; Node *n = malloc(99); memcpy(n->bytes, &s, 8); memcpy(&s, n->bytes, 8); return 0; }\n"],
        "evidence",
    ),
    (
        "intrusive",
        &[
            "typedef struct Node { struct Node *next; } Node;\nstruct Step { Node link; State state; };\n",
            LINKS,
        ],
        "evidence",
    ),
    (
        "template",
        &[
            "#define LIST(Name, T) typedef struct Name { T value; struct Name *next; } Name\nLIST(Node, State);\n",
            LINKS,
        ],
        "evidence",
    ),
    ("unused-other-list", &[GENERIC, PUSH, STEPS, USES_IT], "evidence"),
    ("embedded", &["typedef struct Node { State state; struct Node *next; } Node;\n", LINKS], "broken"),
    (
        "pointed-to",
        &["typedef struct Node { State *data; /* void *data; */ struct Node *next; } Node;\n", LINKS],
        "broken",
    ),
    (
        "generic-name",
        &[
            "typedef State *VoidPointer;\ntypedef struct Node { VoidPointer data; struct Node *next; } Node;\n",
            LINKS,
        ],
        "broken",
    ),
    ("numbers", &["typedef struct Node { int row, column; struct Node *next; } Node;\n", LINKS], "broken"),
    ("void-link", &["typedef struct Node { State state; void *next; } Node;\n", LINKS], "broken"),
    (
        "void-function",
        &["typedef struct Node { State state; void *(*copy)(void *); struct Node *next; } Node;\n", LINKS],
        "broken",
    ),
    (
        "empty-slot",
        &["typedef struct Node { State state; void *data; struct Node *next; } Node;\n", LINKS],
        "broken",
    ),
    (
        "never-pushed",
        &[GENERIC, PUSH, "int main(void) { State all[99]; Node *head = NULL; return head && top(head); }\n"],
        "broken",
    ),
    (
        "only-a-dummy",
        &[
            GENERIC,
            PUSH,
            "int main(void) { Node *n = malloc(99); n->data = n->next = NULL; return !top(n); }\n",
        ],
        "broken",
    ),
    (
        "dead-push",
        &[GENERIC, PUSH, "int main(void) { State s; if (0) { top(push(NULL, &s)); } return 0; }\n"],
        "broken",
    ),
    (
        "decoy",
        &[GENERIC, PUSH, STEPS, "int main(void) { struct Step *head = NULL; save(&head); return 0; }\n"],
        "broken",
    ),
    (
        "no-list",
        &[
            "/* struct Node { void *data; struct Node *next; }; */\nint main(void) { State all[99]; return 0; }\n",
        ],
        "broken",
    ),
    (
        "both",
        &[
            GENERIC,
            PUSH,
            STEPS,
            "int main(void) { struct Step *head = NULL; save(&head); return !top(push(0, head)); }\n",
        ],
        "unsure",
    ),
    (
        "never-read",
        &[GENERIC, PUSH, "int main(void) { free(push(NULL, malloc(1))->data); return 0; }\n"],
        "unsure",
    ),
    (
        "mixed",
        &["typedef struct Node { void *data; State state; struct Node *next; } Node;\n", PUSH, USES_IT],
        "unsure",
    ),
    (
        "type-by-macro",
        &["#define ITEM State\ntypedef struct Node { ITEM data; struct Node *next; } Node;\n", LINKS],
        "unsure",
    ),
    ("by-index", &["struct Node { void *data; int next; };\nint main(void) { return 0; }\n"], "unsure"),
    (
        "unreadable",
        &["typedef struct Node { void *data; struct Node *next; @@ Node;\nint main(void) { return 0; }\n"],
        "unsure",
    ),
];

fn grade(dir: &TestDir) -> Value {
    dir.run("grade suite class --out out");
    dir.json("out/results.json")["submissions"].take()
}

#[test]
fn generic_lists_are_told_from_their_look_alikes() {
    let dir = TestDir::with_suite(
        "files: [main.c]\nrun: ./a\nsource:\n  list: {points: 1, generic_list: true}\n",
        &[],
    );
    for (name, parts, _) in LISTS {
        dir.write(&format!("class/{name}/main.c"), [STATE, &parts.concat()].concat());
    }
    let class = grade(&dir);
    for (name, _, kind) in LISTS {
        let findings = &find(&class, name)["findings"];
        assert_eq!(findings[0]["kind"], *kind, "{name}: {findings:#}");
    }
    let decoy = &find(&class, "decoy")["findings"];
    assert!(decoy[0]["sentence"].as_str().unwrap().contains("`Step` holds `State state`"), "{decoy:#}");
    assert_eq!(decoy[0]["line"], 7);
    assert_eq!(decoy[1]["sentence"], "the program never puts anything in a list of `Node`");
}

#[test]
fn the_marker_is_shown_arrays_files_and_comments_and_the_student_is_not() {
    let dir = TestDir::with_suite(
        "build: 'true *.c'\nrun: ./a\nsource:\n  style: {points: 1, forbid: [goto]}\n\
         manual:\n  design: {points: 5, evidence: [heap-array, structure, comments]}\n",
        &[],
    );
    dir.write("class/rows/map.h", "typedef char *Row;\nstruct map { Row *cells; };\n/* Fills it. */\nvoid load(struct map *m, int h);\n");
    dir.write(
        "class/rows/main.c",
        "#include \"map.h\"\nvoid load(struct map *m, int h) {\n  m->cells = (Row *)malloc(h * sizeof(Row));\n  \
         while (h--) m->cells[h] = calloc(9, 1);\n}\nint main(void) { return 0; }\n",
    );
    dir.write(
        "class/flat/main.c",
        "int main(int h, char **w) { char *all = malloc((h + 2) * h * sizeof(char)); }\n",
    );
    dir.write(
        "class/fixed/main.c",
        "int main(int n) { char map[50][50], *line = malloc(n * 2); int d[1][2] = {{0, 1}}; }\n",
    );
    let class = grade(&dir);
    let said = |name, topic: &str| {
        let findings =
            find(&class, name)["findings"].as_array().unwrap().iter().filter(|it| it["rule"] == topic);
        findings.map(|it| format!("{}: {}", it["line"], it["sentence"].as_str().unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(
        said("rows", "heap-array"),
        [
            "3: `m->cells`, of type `char **`, is allocated on the heap",
            "4: each row `m->cells[h]`, of type `char *`, is allocated on the heap in a loop"
        ]
    );
    assert_eq!(
        said("flat", "heap-array"),
        ["1: `all`, of type `char *`, is one block on the heap, which may hold rows times columns"]
    );
    assert_eq!(
        said("fixed", "heap-array"),
        [
            "null: no two-dimensional array on the heap was found",
            "1: `map` is a two-dimensional array with its size in its declaration, and is not on the heap"
        ]
    );
    assert_eq!(
        said("rows", "structure")[..3],
        [
            "null: the program has 2 functions in 1 source file and 1 header",
            "6: `main` shares its file with 1 other function",
            "2: `load` is among the longest functions, with 4 lines"
        ]
    );
    assert_eq!(said("rows", "comments")[0], "null: there is a comment above or inside 1 of 2 functions");
    assert!(!dir.read("out/feedback/rows.txt").contains("heap"));
}
