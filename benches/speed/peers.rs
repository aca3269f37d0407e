//! The same cases through playmark and through runners that isolate nothing.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

use playmark::engine::{Chance, Seeded};

use crate::support::{Bench, Result, median, seconds};

const CASES: usize = 2000;
const JOBS: usize = 2;
const ROUNDS: usize = 15;

/// The shipped cases, most of which are a few commands long.
pub fn short_games(bench: &Bench) -> Result<()> {
    bench.prebuilt_suite(CASES)?;
    compare(bench)
}

/// Games of 26 random commands, which print 13 KB each.
pub fn long_games(bench: &Bench) -> Result<()> {
    bench.prebuilt_suite(0)?;
    for index in 0..CASES {
        let mut chance = Seeded::new(index as u64);
        let lines: String =
            (0..6).map(|row| format!("{row} {} 7 {}\n", chance.pick(9), 1 + chance.pick(2))).collect();
        let commands: String = (0..26)
            .map(|step| if step % 5 == 4 { "3\n" } else { ["1 1\n", "1 -1\n", "2\n"][chance.pick(3)] })
            .collect();
        bench.write(&format!("suite/{index:04}/input.txt"), format!("6\n{lines}{commands}"))?;
    }
    seconds(&mut bench.playmark("bless suite"))?;
    compare(bench)
}

fn compare(bench: &Bench) -> Result<()> {
    for index in 0..CASES {
        bench.write(&format!("trycmd/{index:04}.toml"), "bin.name = \"freefall\"\n")?;
        for (ours, theirs) in [("input.txt", "stdin"), ("expected.txt", "stdout")] {
            fs::copy(
                bench.path(&format!("suite/{index:04}/{ours}")),
                bench.path(&format!("trycmd/{index:04}.{theirs}")),
            )?;
        }
    }
    let peer = |name: &str| -> Result<Command> {
        let mut command = bench.command(std::env::current_exe()?);
        command.arg(format!("--be-{name}")).arg(bench.path("")).env("RAYON_NUM_THREADS", JOBS.to_string());
        Ok(command)
    };
    let playmark =
        |mode| bench.playmark(&format!("check suite --submission work -j {JOBS} --sandbox {mode}"));
    let mut xargs = bench.command("sh");
    let one_case = "timeout 10 work/freefall < $0/input.txt | diff -q - $0/expected.txt";
    xargs.args(["-c", &format!("ls -d suite/*/ | xargs -n 1 -P {JOBS} sh -c '{one_case}'")]);
    let mut runners = [
        ("floor", peer("floor")?),
        ("playmark, full", playmark("full")),
        ("trycmd", peer("trycmd")?),
        ("playmark, landlock", playmark("landlock")),
        ("playmark, off", playmark("off")),
        ("xargs and diff", xargs),
    ];

    // Taking turns, and dividing within a round, cancels the machine's drift.
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        rounds.push(runners.iter_mut().map(|(_, command)| seconds(command)).collect::<Result<Vec<f64>>>()?);
    }
    println!(
        "{CASES} cases, {JOBS} jobs, medians of {ROUNDS} rounds\n{:20} {:>8} {:>9} {:>10}",
        "", "cases/s", "of floor", "of trycmd"
    );
    for (index, (name, _)) in runners.iter().enumerate() {
        let against = |other: usize| median(rounds.iter().map(|round| round[other] / round[index]).collect());
        let rate = median(rounds.iter().map(|round| CASES as f64 / round[index]).collect());
        println!("{name:20} {rate:8.0} {:9.2} {:10.2}", against(0), against(2));
    }
    Ok(())
}

/// Acts as one of the peers, in a process of its own.
pub fn be(peer: &str, folder: &Path) -> Result<()> {
    if peer == "trycmd" {
        trycmd::TestCases::new()
            .register_bin("freefall", folder.join("work/freefall"))
            .case(folder.join("trycmd/*.toml"))
            .run();
        return Ok(());
    }
    let next = AtomicUsize::new(0);
    let job = || {
        std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|&index| index < CASES)
            .try_for_each(|index| floor(folder, index))
    };
    std::thread::scope(|scope| {
        [(); JOBS]
            .map(|()| scope.spawn(job))
            .into_iter()
            .try_for_each(|job| job.join().map_err(|_| "a job panicked")?)
    })
}

/// The least that any runner does: read the case, spawn, feed, and compare bytes.
fn floor(folder: &Path, index: usize) -> Result<()> {
    let read = |name| fs::read(folder.join(format!("suite/{index:04}/{name}")));
    let (input, expected) = (read("input.txt")?, read("expected.txt")?);
    let mut child =
        Command::new(folder.join("work/freefall")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdin.take().ok_or("no pipe")?.write_all(&input)?;
    if child.wait_with_output()?.stdout == expected { Ok(()) } else { Err("wrong output".into()) }
}
