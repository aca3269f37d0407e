//! Each disguise, on its own: the two forms must score as the same code does.

use super::{pairs, score, solution};
use crate::support::{TestDir, repo};

/// An extension, some code, and the same in disguise.
#[rustfmt::skip]
const FORMS: &[(&str, &str, &str)] = &[
    ("c", "int f(int *a, int n) { int s = 0, t = 1; for (int i = 0; i < n; i++) if (a[i] > t) s += a[i]; return s; }",
        "/* Sum. */ static long g(long m, long *b) {\n long u = 7; long r; r = 0; int j = 0;\n\
         while (m > j) { if (u < b[j]) { r = r + (long) b[j]; } j += 1; }\n return (r); }"),
    ("c", "void f(P *p) { if (p->x == NULL) g(p->y, 3); else h(p->z[2] - p->w, \"a\"); }",
        "#define K 4\nvoid f(P *q) { int d = 2 * 5; d++; if (K < 1) { k(q); } int e = 3; if (e > 9) k(q);\n\
         if ((*q).a) { int t = q->c[K] - q->d; h(\"b\", t); } else { g(K, q->b); } }"),
    ("c", "void f(int c) { switch (c) { case 1: g(c % 7); break; case 2: h(c / 5, c); break; default: k(); } }",
        "void f(int d) { if (d == 1) g(d % 7); else if (2 == d) h(d / 5, d); else k(); }"),
    ("cpp", "int f(vector<int> v) { for (int x : v) if (x % 2 && x > 9) cout << \"a\" << x / 3 << endl; return v.size(); }",
        "class A { public: auto g(const std::vector<long>& w) { for (auto& y : w) { if (9 < y) { if (y % 2) {\n\
         std::cout << y / 3 << '\\n'; } } } return w.size(); } };"),
    ("java", "class A { int f(int a, int b) { return a <= b ? g(a - b) : a % b; } void h() { while (n > 0) n /= m[n]; } }",
        "public class B { private void k() { for (; 0 < this.p;) { p = p / q[p]; } }\n\
         static int e(final int y, int x) { if (!(x > y)) { return this.d(x - y); } else { return x % y; } } }"),
    ("py", "def f(a):\n    for i in range(1, len(a)):\n        if 0 <= a[i] < 9:\n            print(f'x {a[i - 1]}')\n",
        "import os\ndef g(b: list) -> None:\n    '''Doc.'''\n    j = 1\n    z = 3 * 4\n    while len(b) > j:\n\
         \x20       if b[j] < 9 and b[j] >= 0:\n            print('y ' + str(b[j - 1]))\n        j = j + 1\n"),
    ("js", "const f = (a) => a.filter((x) => x.y % 2 !== x.z - 1).length / a[0].w;",
        "function g(b) { var r = b.filter(function (e) { return e.q - 1 != e.p % 2; }); return r.length / b[0].r; }"),
    ("rkt", "(define (f l) (cond [(empty? l) '()] [else (cons (+ 1 (first l)) (f (rest l)))]))",
        "#lang racket\n; Adds.\n(define g (lambda (m) #;(x) (if (not (null? m))\n\
         (let ([h (add1 (car m))]) (cons h (g (cdr m)))) empty)))"),
    ("go", "func f(a []int) int { for i := range a { if a[i] > 3 { return i * 2 } }; return 0 }",
        "// Finds.\nfunc g(b []int) int {\n\tfor j := range b { /* one */\n\t\tif b[j] > 8 {\n\t\t\treturn j * 5\n\t\t}\n\t}\n\treturn 1\n}"),
];

#[test]
fn each_disguise_changes_nothing() {
    for (extension, plain, disguised) in FORMS {
        let dir = TestDir::new();
        // Words add to a score, so the two that are held against each other share just the same ones.
        let words = |one: &str, other: &str| {
            let comment = if *extension == "py" {
                "#"
            } else if *extension == "rkt" {
                ";"
            } else {
                "//"
            };
            format!("{one}\n{comment} {}\n", other.replace('\n', " "))
        };
        dir.write(&format!("class/a.{extension}"), words(plain, disguised));
        dir.write(&format!("class/b.{extension}"), words(plain, disguised));
        dir.write(&format!("class/c.{extension}"), words(disguised, plain));
        dir.run("similar class --out out").exits(0).never_says("could not be parsed");
        assert!(
            score(&dir, "a,b") > 20.0 && score(&dir, "a,b") == score(&dir, "a,c"),
            "{disguised}\n{:?}",
            pairs(&dir)
        );
    }
}

#[test]
fn code_is_found_in_pages_notebooks_scripts_and_drracket_files_with_pictures() {
    let dir = TestDir::new();
    let read = |path: &str| std::fs::read_to_string(repo(path)).unwrap();
    let script = read("examples/tetris-web/correct-webgl-textures-in-client-folder/client/js/renderer.js");
    let page = format!(
        "<p>One\n<script type=\"x-shader\">void main(</script>\n<SCRIPT type=module>\n{script}</SCRIPT>"
    );
    let notebook = serde_json::json!({"cells": [
        {"cell_type": "markdown", "source": "Notes ("}, {"cell_type": "code", "source": ["%time\n", solution(0)]}]});
    dir.write("class/js1.js", script).write("class/js2.html", page);
    dir.write("class/py1.ipynb", notebook.to_string());
    dir.write("class/py2/run", format!("#!/usr/bin/env python3\n{}", solution(0)));
    dir.write("class/rkt1.rkt", read("examples/tetra/correct-wxme-score-panel/tetris.rkt"));
    dir.write("class/rkt2.rkt", read("examples/tetra/walks-through-walls/hw6.rkt"));
    dir.run("similar class --out out").exits(0).never_says("Partly compared");
    for pair in ["js1,js2", "py1,py2", "rkt1,rkt2"] {
        assert!(score(&dir, pair) > 85.0, "{pair}: {:?}", pairs(&dir));
    }
}
