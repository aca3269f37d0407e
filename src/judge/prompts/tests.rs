use super::*;
use crate::base::run_outcome::Wait;

/// In `screen`, each `|` is a moment at which the program waits. It is then sent a line of `input`.
fn with_run<T>(screen: &str, input: &str, read: impl FnOnce(TypedRun) -> T) -> T {
    let waits = screen.match_indices('|').enumerate().map(|(earlier, (at, _))| Wait {
        sent: input.split_inclusive('\n').take(earlier).map(str::len).sum(),
        printed: at - earlier,
    });
    read(TypedRun {
        stdout: screen.replace('|', "").as_bytes(),
        waits: &Vec::from_iter(waits),
        input: input.as_bytes(),
    })
}

/// The reference's code is taken to spell out all text that has no digit, and does not start with `even` or `odd`.
fn blessed(screen: &str, input: &str) -> String {
    let marked = with_run(screen, input, |run| {
        run.with_prompts_marked("", &|text| {
            !wording::has_digit(text) && !text.starts_with("even") && !text.starts_with("odd")
        })
    });
    String::from_utf8(marked).unwrap()
}

#[track_caller]
fn assert_marks(expected: &str, input: &str, right: &[&str], wrong: &[&str]) {
    let compare = Compare::default();
    for (screens, passes) in [(right, true), (wrong, false)] {
        for screen in screens {
            let answers = with_run(screen, input, |run| compare.without_prompts(expected.as_bytes(), run));
            assert_eq!(compare.first_fault(&answers).is_none(), passes, "{screen:?} against {expected:?}");
        }
    }
}

#[test]
fn prompts_may_differ_however_the_expected_file_was_made() {
    let right = [
        "a? |b? |Sum: 7\n",
        "||Sum: 7\n",
        "||Sum: 7|",
        "Enter the first:\n|Enter the second:\n|Sum: 7\n",
        "First number\n|Second number\n|Sum: 7\n",
        "First: |Value 2 |Sum: 7\n",
        "Number 1 |Number 2 |Sum: 7\n",
        "\nA number, please:\n> |\nOne more:\n> |\nSum: 7\n",
        "Zahl: |Noch eine Zahl: |Sum: 7\nPress Enter to exit|",
        "> |> |Sum: 7Press any key . . .",
        "||Enter a: Enter b: Sum: 7\n",
    ];
    let wrong = [
        "a? |b? |Sum: 8\n",
        "a? |b? |7\n",
        "|3\n|Sum: 7\n",
        "Numbers:\n|Invalid\n|Sum: 7\n",
        "||Sum: 70|",
        "||Sum: 7.5Press Enter|",
        "a? |b? |",
    ];
    for expected in [
        &*blessed("First: |Second: |Sum: 7\n", "3\n4\n"),
        &blessed("Enter one\n|Enter two\n|\nSum: 7\nPress Enter.\n|", "3\n4\n"),
        &blessed("Number 1: |Number 2: |Sum: 7\n", "3\n4\n"),
        &blessed("number: |Second number: |Sum: 7\n", "3\n4\n"),
        &blessed("||Sum: 7\n", "3\n4\n"),
        "Sum: 7\n",
        "First: Second: Sum: 7\n",
        "Enter a number: Enter another: Sum: 7\n",
        "Enter a number: 3\r\nEnter another: 4\r\nSum: 7\r\n",
        "Please enter a number\nPlease enter another\nSum: 7\n",
    ] {
        assert_marks(expected, "3\n4\n", &right, &wrong);
    }
}

#[test]
fn an_answer_just_before_a_wait_is_no_prompt() {
    let numbers = "2\n3\n";
    assert_marks(
        &blessed("|4\n|9\n|", numbers),
        numbers,
        &["n: |4\nn: |9\nn: |", "|||4\n9\n"],
        &["|5\n|9\n|", "|||"],
    );
    assert_marks(&blessed("|4 |9 |", numbers), numbers, &["|||4 9"], &["|4 |8 |", "|||"]);
    assert_marks(
        &blessed("n: |even n: |odd n: |", numbers),
        numbers,
        &["|even\n|odd\n|"],
        &["n: |odd n: |odd n: |"],
    );
    assert_marks(
        &blessed("Go:\n|even\n||", numbers),
        numbers,
        &["|even\n||"],
        &["Go:\n|even\n|even\n|", "Go:\n|even\n|odd\n|", "Go:\n|||"],
    );
    let totals = blessed("Start: |Total 2. Next: |Total 5. Next: |", numbers);
    assert_marks(
        &totals,
        numbers,
        &["? |Total 2.\nMore? |Total 5. More? |"],
        &["Start: |Total 2. Next: |Total 6. Next: |"],
    );
    let (replies, asked) = ("lower\nyes\n", "Is it 50? |Is it 25? |Good\n");
    assert_marks(&blessed(asked, replies), replies, &[asked], &["Is it 50? |Is it 75? |Good\n", "||Good\n"]);
    let (moves, told) = ("north\nquit\n", "> |You cannot enter.\n> |");
    assert_marks(&blessed(told, moves), moves, &[told], &["> |You enter.\n> |", "> |> |"]);
    let lamp = "Lamp is off\n|Lamp is on\n|Lamp is off\n|";
    assert_marks(&blessed(lamp, numbers), numbers, &[lamp], &[&lamp.replace("off", "on")]);
    let questions = "why?\nenter here\n";
    let shouted = blessed("Lines:\n|WHY?\n|ENTER HERE\n|", questions);
    assert_marks(
        &shouted,
        questions,
        &["|WHY?\n|ENTER HERE\n|"],
        &["Lines:\n|why?\n|ENTER HERE\n|", "Lines:\n|WHY?\n||"],
    );
    assert_marks(
        "Please enter a positive number\nSum: 5\n",
        "-1\n2\n3\n",
        &["|Please enter a positive number\n||Sum: 5\n"],
        &["|||Sum: 5\n"],
    );
}

#[test]
fn a_line_that_is_expected_is_kept_though_it_looks_like_a_prompt() {
    let expected = blessed("Welcome\nName: |Hello Ann\n", "Ann\n");
    assert_marks(
        &expected,
        "Ann\n",
        &["Welcome\n|Hello Ann\n", "Welcome\n|Name: Hello Ann\n"],
        &["Name: |Hello Ann\n"],
    );
    assert_marks("Name: Hello Ann\n", "Ann\n", &["Name: |Hello Ann\n"], &["Name: |Hello\n"]);
}

#[test]
fn a_terminal_shows_each_line_of_input_after_its_prompt() {
    let shown = with_run("a: |b:\n|Sum\n", "3\n4\n", |run| run.as_in_terminal());
    assert_eq!(shown.as_bstr(), "a: 3\nb:\n4\nSum\n");
}

fn blessed_from(source: &str, screen: &str, input: &str) -> String {
    let marked =
        with_run(screen, input, |run| run.with_prompts_marked(source, &|text| source.contains(text)));
    String::from_utf8(marked).unwrap()
}

#[test]
fn a_hint_before_a_question_is_an_answer() {
    let (input, screen) = ("1\n5\n", "Guess: |Too low. Guess again: |Done\n");
    for source in [
        "'Guess: ' 'Too low. Guess again: ' 'Too high. Guess again: '",
        "'Guess: ' 'Too low' 'Too high' '{}. Guess again: '",
    ] {
        assert_marks(
            &blessed_from(source, screen, input),
            input,
            &[screen, "? |Too low.\n? |Done\n"],
            &["Guess: |Too high. Guess again: |Done\n"],
        );
    }
    let polite = blessed_from("'a: ' 'Thanks. And b: '", "a: |Thanks. And b: |Done\n", input);
    assert_marks(&polite, input, &["||Done\n"], &["||"]);
}

#[test]
fn a_prompt_needs_no_english_and_no_closing_sign() {
    let input = "3\n4\n";
    let expected = blessed_from("input('Breite: '); input('Tiefe ')", "Breite: |Tiefe |Sum: 7\n", input);
    let right = [
        "||Sum: 7\n",
        "|Zweite Zahl |Sum: 7\n",
        "1: |2: |Sum: 7\n",
        "#1 |#2 |Sum: 7\n",
        "Un valor |Otro, no cero |Sum: 7\n",
        "Un valor\n|El valor 2\n|Sum: 7\n",
    ];
    assert_marks(&expected, input, &right, &["|3 |Sum: 7\n", "1: |2: |Sum: 8\n"]);
}
