use super::*;

/// Each mutant as the changed text, with its spaces evened out.
fn mutated(language: Language, code: &str) -> Vec<String> {
    let file = SourceFile::parse(language, code.as_bytes()).unwrap();
    assert_eq!(file.first_error_line(), None, "{code}");
    let even = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let all = mutants(&file).into_iter().map(|mutant| mutant.applied_to(&file));
    all.inspect(|text| {
        assert_eq!(SourceFile::parse(language, text.as_bytes()).unwrap().first_error_line(), None, "{text}");
    })
    .map(even)
    .collect()
}

fn assert_plants(language: Language, code: &str, wanted: &[&str], unwanted: &[&str]) {
    let all = mutated(language, code);
    for part in wanted {
        assert!(all.iter().any(|text| text.contains(part)), "no mutant has `{part}`: {all:#?}");
    }
    for part in unwanted {
        assert!(!all.iter().any(|text| text.contains(part)), "a mutant has `{part}`");
    }
}

#[test]
fn c_gets_each_kind_of_mistake() {
    let code = "#define MOST 10\nint f(int row, int col) {\n  int sum = 0;\n  char line[80];\n  /* a < b */\n  \
                if (row < 0 || col == 3) return 0;\n  sum += g(row, col);\n  fflush(stdout);\n  \
                switch (row) { case 1: h(); break; default: puts(\"a < b\"); }\n  \
                if (col) h(); else sum++;\n  return (double)sum / 2;\n}\n";
    let wanted = [
        "MOST 11",
        "row <= 0",
        "col >= 3",
        "if (col == 3)",
        "row < 0 && col",
        "if (0) return",
        "col < 0",
        "g(col, row)",
        "g(0, col)",
        "sum = g(",
        "static int sum",
        "3) {} sum",
        "{ default:",
        "h(); {} default",
        "if (col) h(); return",
        "return sum / 2",
        "if (!done_once++) sum +=",
        "sum += g(row, col); if (row <",
    ];
    assert_plants(Language::C, code, &wanted, &["a <= b", "line[81]", "col); {} switch", "sum++; {} }"]);
}

#[test]
fn cpp_gets_mistakes_in_methods_and_not_in_templates() {
    let code =
        "struct P { int x, y; bool near(std::array<int, 3> a) { return std::min(x, 2) >= this->y; } };";
    assert_plants(
        Language::Cpp,
        code,
        &["std::max(x", "return x >=", "> this->y", "this->x"],
        &["int, 4", "int, 2"],
    );
}

#[test]
fn python_gets_each_kind_of_mistake() {
    let code = "LOW = 1\nHIGH = 9\n\ndef f(name, seen):\n    \"\"\"1 < 2\"\"\"\n    key = name.strip().lower()\n    \
                if not LOW <= len(key) < HIGH:\n        raise ValueError()\n    elif key not in seen:\n        seen.add(key)\n    \
                else:\n        del seen[0]\n    open(key, \"w\")\n    return sorted(seen, key=lambda k: (-k, k // 2))\n\n\
                if __name__ == \"__main__\":\n    f()\n";
    let wanted = [
        "LOW = 2",
        "name.strip() if",
        "if LOW <=",
        "LOW < len",
        "<= HIGH",
        "not HIGH <=",
        "HIGH: pass",
        "key in seen",
        "seen.add(key) open",
        "\"a\"",
        "(-k)",
        "k / 2",
        "return seen if",
    ];
    assert_plants(Language::Python, code, &wanted, &["1 <= 2", "__name__ !=", "\"\"\" pass"]);
}

#[test]
fn java_gets_no_mistake_that_leaves_a_path_without_a_value() {
    let code = "class A { int f(String s, int n) { int r; if (s.equals(\"x\")) r = 1; else r = 5;\n\
                while (n > 0) { if (n % 2 == 1) continue; n--; }\n if (n > r) return 1; else return s.trim().length(); } }";
    let wanted = ["equalsIgnoreCase", "if (true) r", "1) break;", "n++", "return s.length()"];
    assert_plants(
        Language::Java,
        code,
        &wanted,
        &["{} else r", "r = 1; while", "r) {} else", "return 1; } }"],
    );
}
