//! `random: seeded`, and the reruns that catch whatever is not pinned.

use crate::support::{TestDir, verdicts};

const PYTHON: &str = "
import datetime, random, secrets, time, uuid
started = time.perf_counter()
print(random.randint(1, 10**9), random.Random().random(), random.Random().random(), secrets.token_hex(4), uuid.uuid4())
print(datetime.date.today(), int(time.time()), time.strftime('%Y'), datetime.datetime.now())
time.sleep(0.1)
print(f'slept {time.perf_counter() - started:.1f}', time.monotonic())
";

const NODE: &str = "
const started = performance.now();
console.log(Math.random(), new Date().toISOString(), Date.now(), process.hrtime.bigint(), new Date(0) instanceof Date);
setTimeout(() => console.log('slept', ((performance.now() - started) / 1000).toFixed(1), Date()), 100);
";

const JAVA: &str = r#"
import java.util.*;
public class Main {
    public static void main(String[] arguments) throws Exception {
        long started = System.nanoTime();
        List<Integer> cards = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7, 8));
        Collections.shuffle(cards);
        System.out.println(Math.random() + " " + new Random().nextLong() + " " + cards);
        System.out.println(java.util.concurrent.ThreadLocalRandom.current().nextLong());
        // `bless` refuses this on standard output, since a right program could print another order.
        System.err.println(Set.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12));
        System.out.println(java.time.LocalDateTime.now() + " " + new Date() + " " + System.currentTimeMillis());
        Thread.sleep(100);
        System.out.printf("slept %.1f%n", (System.nanoTime() - started) / 1e9);
        // Enough calls for the compiler to take them over.
        for (int call = 0; call < 30000; call++) started += System.nanoTime();
        System.out.println(started);
    }
}
"#;

fn seeded_suite(keys: &str, file: &str, program: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("suite/suite.yaml", format!("reference: solution\nrandom: seeded\n{keys}\n"))
        .write("suite/a/input.txt", "")
        .write("suite/b/input.txt", "")
        .write("suite/b/case.yaml", "seed: 86400\n")
        .write(&format!("suite/solution/{file}"), program)
        .write(&format!("work/{file}"), program);
    dir.run("bless suite").exits(0);
    dir
}

fn assert_pinned(keys: &str, file: &str, program: &str) {
    let dir = seeded_suite(keys, file, program);
    let (first, second) = (dir.read("suite/a/expected.txt"), dir.read("suite/b/expected.txt"));
    assert!(first.contains("2023-11-14") && first.contains("slept 0.1"), "{first}");
    assert!(second.contains("2023-11-15"), "{second}");
    assert_ne!(first.split(' ').next(), second.split(' ').next());
    dir.expect("pass");

    // A failure quotes the output, so the results are the same only if all of it is.
    dir.write("suite/a/expected.txt", "other\n");
    let (once, again) = (dir.check("--jobs 1").1, dir.check("--jobs 2").1);
    assert_eq!(verdicts(&once), ["wrong-output", "pass"]);
    assert_eq!(once, again);
    assert!(!once.to_string().contains("run again"), "{once}");
}

#[test]
fn python_takes_chance_and_the_time_from_the_seed() {
    assert_pinned("run: python3 main.py", "main.py", PYTHON);
}

#[test]
fn node_takes_chance_and_the_time_from_the_seed() {
    assert_pinned("run: node main.js", "main.js", NODE);
}

#[test]
fn java_takes_chance_and_the_time_from_the_seed() {
    assert_pinned("build: javac Main.java\nrun: java Main", "Main.java", JAVA);
}

#[test]
fn a_python_program_draws_what_the_reference_draws_however_it_gets_its_generator() {
    let keys = "run: python3 main.py\nenv: {PYTHONPATH: lib}";
    let dir = seeded_suite(keys, "main.py", "import random\nprint(random.random())\n");
    // This is what `random.seed(0)` gives.
    assert_eq!(dir.read("suite/a/expected.txt"), "0.8444218515250481\n");
    dir.write("work/lib/dice.py", "from random import Random\nroll = Random().random\n");
    for program in [
        "import random, time\ntime.time()\nrandom.seed()\nprint(random.random())",
        "import dice\nprint(dice.roll())",
    ] {
        dir.write("work/main.py", program);
        for mode in ["full", "landlock", "off"] {
            dir.check(&format!("--sandbox {mode}")).0.exits(0);
        }
    }
}

#[test]
fn a_program_with_threads_keeps_the_real_clock_and_its_waits() {
    let program = "import random, threading, time\nend = time.time() + 0.2\nwaits = 0\n\
                   while time.time() < end:\n    threading.Event().wait(0.1)\n    waits += 1\n\
                   print(waits < 5, random.random())\n";
    let dir = seeded_suite("run: python3 main.py", "main.py", program);
    assert_eq!(dir.read("suite/a/expected.txt"), "True 0.8444218515250481\n");
}

#[test]
fn a_mark_that_depends_on_luck_goes_to_a_person() {
    // Each case is a coin that is tossed 9 times. All four agree with themselves once in 4 thousand million runs.
    let cases = ["a", "b", "c", "d"].map(|id| (id, "", "1\n"));
    let dir = TestDir::with_suite("run: bash main.sh\n", &cases);
    let (run, marked) = dir.write("work/main.sh", "echo $((SRANDOM % 2))").check("");
    run.exits(1).says("its mark would depend on luck").says("`random: seeded`");
    assert_eq!(marked["status"], "needs-review");
}

#[test]
fn output_that_changes_and_is_always_wrong_is_marked_with_a_note() {
    let dir = TestDir::with_suite("run: bash main.sh\n", &[("a", "", "x\n")]);
    dir.write("work/main.sh", "echo $SRANDOM").expect("wrong-output").says("gives different results");
    dir.write("work/main.sh", "echo y # RANDOM").expect("wrong-output").never_says("gives different results");
}

#[test]
fn a_program_with_no_sign_of_chance_is_run_once() {
    let dir = TestDir::with_suite("run: bash main.sh\n", &[("a", "", "x\n")]);
    dir.write("work/main.sh", "echo x").check("-v").0.exits(0).never_says("depends on luck");
    dir.write("work/main.sh", "echo x # RANDOM").check("-v").0.exits(0).says("depends on luck");
}
