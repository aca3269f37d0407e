//! Reading a program's source for signs that its runs may differ from each other.
//!
//! A sign only decides whether a case is run again, and which clock it gets. It is never a finding.

use bstr::ByteSlice;

use super::table::{C, CPP, JAVA, JAVASCRIPT, PERL, PYTHON, RACKET, RUBY, RUST, SHELL};
use crate::base::file_set::{FileSet, has_exact_extension};

/// What a program seems to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChanceSigns {
    /// Chance or the time, of the kinds that `random: seeded` pins.
    pub seedable: bool,
    /// Whether it gives a generator a seed of its own.
    pub seeds_itself: bool,
    /// Chance that nothing pins.
    pub unpinnable: bool,
    /// Threads, or waits that a seeded clock would not see pass.
    pub concurrent: bool,
}

/// The pieces of text that give each sign, with `|` between them.
struct Words {
    extensions: &'static [&'static str],
    seedable: &'static str,
    unpinnable: &'static str,
    concurrent: &'static str,
}

const C_UNPINNABLE: &str = "random_device|/dev/urandom|/dev/random|getrandom|arc4random|steady_clock";
const C_CONCURRENT: &str = "pthread_create|thrd_create|std::thread|<thread>|std::async|pragma omp";

const WORDS: &[Words] = &[
    Words {
        extensions: PYTHON.extensions,
        seedable: "import random|from random|random.|secrets|uuid|urandom|time.time|perf_counter|monotonic|\
                   process_time|localtime|ctime|strftime|from time import|.now(|.today(|.utcnow(",
        unpinnable: "getpid|/dev/urandom",
        concurrent: "threading|asyncio|multiprocessing|concurrent.futures|subprocess|import select|import sched|\
                     import signal|import queue|from queue|os.fork",
    },
    Words {
        extensions: JAVA.extensions,
        seedable: "Random|Math.random|shuffle(|Set.of|Map.of|Set.copyOf|Map.copyOf|toUnmodifiableSet|\
                   toUnmodifiableMap|currentTimeMillis|nanoTime|.now(|new Date()|Calendar",
        unpinnable: "SecureRandom|randomUUID",
        concurrent: "new Thread|extends Thread|Thread.of|Thread.start|Executor|CompletableFuture|util.Timer|TimerTask|\
                     BlockingQueue|LockSupport|.wait(|.await(|.waitFor(|parallelStream|.parallel(",
    },
    Words {
        extensions: JAVASCRIPT.extensions,
        seedable: "Math.random|Date|performance.now|hrtime|uptime",
        unpinnable: "crypto|console.time|DateTimeFormat|process.pid",
        concurrent: "worker_threads|child_process|timers/promises|Atomics.wait",
    },
    Words { extensions: C.extensions, seedable: "", unpinnable: C_UNPINNABLE, concurrent: C_CONCURRENT },
    Words { extensions: CPP.extensions, seedable: "", unpinnable: C_UNPINNABLE, concurrent: C_CONCURRENT },
    Words {
        extensions: RUST.extensions,
        seedable: "",
        unpinnable: "HashMap|HashSet|rand::",
        concurrent: "thread::",
    },
    Words {
        extensions: RACKET.extensions,
        seedable: "",
        unpinnable: "(random|(shuffle|(current-",
        concurrent: "",
    },
    Words {
        extensions: RUBY.extensions,
        seedable: "",
        unpinnable: "rand|shuffle|sample|Time.now",
        concurrent: "Thread",
    },
    Words {
        extensions: PERL.extensions,
        seedable: "",
        unpinnable: "rand|shuffle|time|keys ",
        concurrent: "",
    },
    Words {
        extensions: SHELL.extensions,
        seedable: "",
        unpinnable: "RANDOM|shuf|urandom|$(date",
        concurrent: "",
    },
];

impl ChanceSigns {
    pub fn in_files(files: &FileSet) -> Self {
        let mut signs = Self::default();
        for (path, data) in &files.by_path {
            let Some(words) = WORDS.iter().find(|words| has_exact_extension(path, words.extensions)) else {
                continue;
            };
            let has_any = |list: &str| list.split_terminator('|').any(|word| data.bytes.contains_str(word));
            let has_argument = |call: &str| {
                data.bytes.find_iter(call).any(|at| !data.bytes[at + call.len()..].starts_with(b")"))
            };
            signs.seedable |= has_any(words.seedable);
            signs.seeds_itself |= has_argument("seed(") || has_argument("Random(");
            signs.unpinnable |= has_any(words.unpinnable);
            signs.concurrent |= has_any(words.concurrent);
        }
        signs
    }
}
