//! Python and Java take far longer to start than a case takes to run, so one process in the sandbox runs many cases.
//!
//! A number is 8 bytes, big end first. Bytes are their length and then themselves, and a list is its length and then
//! its items. A request is: the mutant, the fuel, the limits on processor time and wall time in milliseconds and on
//! output in bytes, the arguments, the names and contents of the case's files in turn, the names of the files that are
//! wanted, and the input. A reply is bytes that hold: the exit status or minus the signal, the output, standard error,
//! and each wanted file or -1.

use std::os::unix::ffi::OsStrExt;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use crate::base::file_set::FileSet;
use crate::base::run_outcome::{Ending, Limits, Outcome, Printed};
use crate::exec::{Bundle, ExecError, Executor, Finished, Launch, Session, StdioMode, Usage};
use crate::runner::build::BuildOutput;
use crate::runner::schedule::jobs::{Jobs, locked};
use crate::suite::Case;

pub const PYTHON_SERVER: (&str, &str) = ("playmark_server.py", include_str!("playmark_server.py"));
pub const JAVA_SERVER: (&str, &str) = ("playmark/Server.java", include_str!("Server.java"));
/// Each run loads new classes, so checking and optimising them would never pay.
const JAVA_WORDS: [&str; 5] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
    "playmark.Server",
];
const JAVA_OPTIONS_WITH_VALUES: [&str; 3] = ["-cp", "-classpath", "--class-path"];
/// A session keeps all that its program has printed, so a server is replaced after this much.
const MOST_REPLY_BYTES: usize = 32 << 20;
const LIFETIME: Duration = Duration::from_secs(6 * 3600);

/// Which mutant to run, and how far it may go.
#[derive(Clone, Copy)]
pub struct Switch {
    pub mutant: usize,
    pub fuel: u64,
    pub limits: Limits,
}

/// The servers that are waiting for a case, the longest idle first.
#[derive(Default)]
pub struct Servers(Mutex<Vec<Server>>);

struct Server {
    built: Arc<BuildOutput>,
    settings: Settings,
    requests: Option<Sender<Vec<u8>>>,
    /// `None` if the server ended instead of replying. The next request starts it again.
    replies: Receiver<Result<Option<Vec<u8>>, ExecError>>,
    thread: Option<JoinHandle<()>>,
}

/// What two cases must agree on to share a server.
#[derive(Clone, PartialEq)]
struct Settings {
    command: Vec<String>,
    env: Vec<(String, String)>,
    limits: Limits,
}

impl Servers {
    /// A server cannot tell when a program waits to read, which is how prompts are found.
    pub fn can_run(case: &Case) -> bool {
        !case.expected.compare.ignores_prompts && server_command(&case.run.command).is_some()
    }

    /// `None` if no server can run the case.
    pub fn run(
        &self,
        jobs: &Jobs,
        built: &Arc<BuildOutput>,
        case: &Case,
        switch: Switch,
    ) -> Result<Option<Finished>, ExecError> {
        let served = server_command(&case.run.command).filter(|_| Self::can_run(case));
        let Some((command, arguments)) = served else { return Ok(None) };
        let Limits { memory, processes, disk, output, .. } = case.run.limits;
        let limits = Limits {
            cpu: LIFETIME,
            wall: LIFETIME,
            memory: memory + (256 << 20),
            output: 4 * (MOST_REPLY_BYTES as u64 + output),
            disk: disk + 4 * output + (16 << 20),
            processes: processes + 8,
            ..case.run.limits
        };
        let settings = Settings { command, env: case.run.env.clone().into_iter().collect(), limits };
        let waiting = {
            let mut idle = locked(&self.0);
            let fits = |server: &Server| Arc::ptr_eq(&server.built, built) && server.settings == settings;
            idle.iter().rposition(fits).map(|index| idle.remove(index))
        };
        let server = waiting.unwrap_or_else(|| Server::start(jobs.spare_executor(), built, settings, case));
        let reply = server.ask(request(case, arguments, switch))?;
        let mut idle = locked(&self.0);
        idle.push(server);
        let evicted = (idle.len() > 3 * jobs.count()).then(|| idle.remove(0));
        drop((idle, evicted));

        let killed = || {
            (
                Outcome { printed: Printed::default(), ending: Ending::Signalled(libc::SIGKILL) },
                FileSet::default(),
            )
        };
        let (outcome, made) = reply.and_then(|reply| read_reply(&reply, case)).unwrap_or_else(killed);
        let files = (!case.expected.extra.files.is_empty()).then(|| Bundle::of(&made)).transpose()?;
        Ok(Some(Finished { outcome, usage: Usage::default(), files, waits: Vec::new() }))
    }
}

impl Server {
    fn start(mut executor: Executor, built: &Arc<BuildOutput>, settings: Settings, case: &Case) -> Self {
        let ((requests, queue), (answers, replies)) = (channel::<Vec<u8>>(), channel());
        let (files, Settings { command, env, limits }) = (Arc::clone(built), settings.clone());
        let clock = built.clock(case, StdioMode::Pipes, limits.wall);
        let thread = std::thread::spawn(move || {
            let env: Vec<_> = env.iter().map(|(name, value)| (&**name, &**value)).collect();
            let files = [&files.files];
            let launch = Launch {
                command: &command,
                env: &env,
                files: &files,
                limits,
                stdio: StdioMode::Pipes,
                clock,
                keep_files: false,
            };
            while let Ok(first) = queue.recv() {
                let requests = [first].into_iter().chain(&queue);
                let served = executor.start(&launch).and_then(|session| serve(session, requests, &answers));
                // Nobody is listening once the server has been dropped.
                served.err().into_iter().for_each(|error| _ = answers.send(Err(error)));
            }
        });
        Self { built: Arc::clone(built), settings, requests: Some(requests), replies, thread: Some(thread) }
    }

    fn ask(&self, request: Vec<u8>) -> Result<Option<Vec<u8>>, ExecError> {
        self.requests.iter().for_each(|requests| _ = requests.send(request.clone()));
        self.replies
            .recv()
            .unwrap_or_else(|_| Err(ExecError::Machine("a thread of the audit was lost".into())))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.requests = None;
        self.thread.take().into_iter().for_each(|thread| _ = thread.join());
    }
}

/// Sends one answer for each request that it takes. An error is the answer to the last.
fn serve(
    mut session: Session,
    requests: impl Iterator<Item = Vec<u8>>,
    answers: &Sender<Result<Option<Vec<u8>>, ExecError>>,
) -> Result<(), ExecError> {
    for request in requests {
        let start = session.printed().stdout.len();
        session.send(&request);
        let mut is_running = true;
        let reply = loop {
            match take_bytes(&mut &session.printed().stdout[start..]).flatten() {
                None if is_running => is_running = session.observe()?,
                reply => break reply,
            }
        };
        let _ = answers.send(Ok(reply));
        if !is_running || session.printed().stdout.len() > MOST_REPLY_BYTES {
            break;
        }
    }
    // Every request has its answer, so trouble in stopping is for the next start to meet.
    let _ = session.stop().and_then(|()| session.finish());
    Ok(())
}

/// The command that serves the program of `command`, and the program's arguments.
fn server_command(command: &[String]) -> Option<(Vec<String>, &[String])> {
    let tool = command.first()?.rsplit('/').next()?;
    let is_program = |&index: &usize| {
        !command[index].starts_with('-') && !JAVA_OPTIONS_WITH_VALUES.contains(&&*command[index - 1])
    };
    let index = (1..command.len()).find(is_program)?;
    let (program, before) = (&command[index], &command[index - 1]);
    let words: &[&str] = match tool {
        "java" if !program.ends_with(".java") && before != "-jar" => &JAVA_WORDS,
        _ if tool.starts_with("python") && program.ends_with(".py") => &[PYTHON_SERVER.0],
        _ => return None,
    };
    let words = words.iter().map(|&word| word.into());
    let server = command[..index].iter().cloned().chain(words).chain([program.clone()]);
    Some((server.collect(), &command[index + 1..]))
}

fn request(case: &Case, arguments: &[String], Switch { mutant, fuel, limits }: Switch) -> Vec<u8> {
    let numbers =
        [mutant as u64, fuel, limits.cpu.as_millis() as u64, limits.wall.as_millis() as u64, limits.output];
    let mut bytes: Vec<u8> = numbers.into_iter().flat_map(u64::to_be_bytes).collect();
    let sized = |item: &[u8]| [&(item.len() as u64).to_be_bytes(), item].concat();
    let given =
        case.run.files.by_path.iter().flat_map(|(path, data)| [path.as_os_str().as_bytes(), &data.bytes]);
    let wanted = case.expected.extra.files.keys().map(|path| path.as_os_str().as_bytes());
    for list in
        [arguments.iter().map(String::as_bytes).collect::<Vec<_>>(), given.collect(), wanted.collect()]
    {
        bytes.extend((list.len() as u64).to_be_bytes());
        bytes.extend(list.into_iter().flat_map(sized));
    }
    [bytes, sized(&case.run.input)].concat()
}

/// The run, and the wanted files that it made.
fn read_reply(mut reply: &[u8], case: &Case) -> Option<(Outcome, FileSet)> {
    let status = i32::try_from(take_number(&mut reply)?).ok()?;
    let ending = if status < 0 { Ending::Signalled(-status) } else { Ending::Exited(status) };
    let printed = Printed { stdout: take_bytes(&mut reply)??, stderr: take_bytes(&mut reply)?? };
    let mut made = FileSet::default();
    for name in case.expected.extra.files.keys() {
        take_bytes(&mut reply)?.into_iter().for_each(|bytes| made.add(name, bytes, false));
    }
    Some((Outcome { printed, ending }, made))
}

fn take_number(rest: &mut &[u8]) -> Option<i64> {
    Some(i64::from_be_bytes(rest.split_off(..8)?.try_into().ok()?))
}

/// `None` if they have not all come, and `Some(None)` for -1.
fn take_bytes(rest: &mut &[u8]) -> Option<Option<Vec<u8>>> {
    let Ok(length) = usize::try_from(take_number(rest)?) else { return Some(None) };
    Some(Some(rest.split_off(..length)?.to_vec()))
}
