//! seccomp: the system calls that programs may not make, or must ask about.
//!
//! The filter is assembled here, as the crates for it cannot hand a call to a supervisor.

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::*;

/// The kernel's name for this processor's system calls.
pub const ARCHITECTURE: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xC000_003E)
} else if cfg!(target_arch = "aarch64") {
    Some(0xC000_00B7)
} else {
    None
};

// Calls that are newer than some C libraries. Every processor numbers them alike.
pub const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
/// Any call from this one on is newer than this filter, and is answered as if the kernel lacked it.
const FIRST_UNKNOWN: u32 = 467;
const F_SETOWN_EX: u32 = 15;
const FIOSETOWN: u32 = 0x8901;
const SIOCSPGRP: u32 = 0x8902;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Other processes, networks and files are out of sight already.
    Namespaces,
    /// They are in sight.
    Host {
        /// The process that runs the programs. It leads a session and a group of the same id.
        worker: pid_t,
        /// Landlock is new enough to confine signals and truncation itself.
        landlock_is_recent: bool,
        /// A local stream socket may be made, but not connected. Chromium will not start without one.
        may_listen: bool,
    },
}

/// A test of one argument's low 32 bits, by its position.
#[derive(Clone, Copy)]
enum When {
    Always,
    Is(u32, u32),
    IsNot(u32, u32),
    HasAnyOf(u32, u32),
    /// The bits under a mask have a value.
    Masked(u32, u32, u32),
}

type Rule = (c_long, When, u32);

const fn fail(errno: c_int) -> u32 {
    SECCOMP_RET_ERRNO | errno as u32
}

const ASK: u32 = SECCOMP_RET_USER_NOTIF;
const PRETEND: u32 = fail(0);

/// Calls whose first argument is a process to signal.
pub const SIGNALLING: &[c_long] =
    &[SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];
/// Calls whose first argument is a process to slow.
pub const SCHEDULING: &[c_long] =
    &[SYS_sched_setaffinity, SYS_sched_setscheduler, SYS_sched_setparam, SYS_sched_setattr];

fn rules(scope: Scope) -> Vec<Rule> {
    let always = |calls: &[c_long], action: u32| {
        calls.iter().map(|&call| (call, When::Always, action)).collect::<Vec<Rule>>()
    };
    let namespaces = CLONE_NEWUSER
        | CLONE_NEWNS
        | CLONE_NEWPID
        | CLONE_NEWNET
        | CLONE_NEWIPC
        | CLONE_NEWUTS
        | CLONE_NEWCGROUP;
    let mut rules = [
        // Ways to reshape the sandbox, and parts of the kernel that coursework never needs.
        always(
            &[
                SYS_unshare,
                SYS_setns,
                SYS_mount,
                SYS_umount2,
                SYS_pivot_root,
                SYS_chroot,
                SYS_open_tree,
                SYS_fsopen,
            ],
            fail(EPERM),
        ),
        always(
            &[SYS_bpf, SYS_perf_event_open, SYS_userfaultfd, SYS_open_by_handle_at, SYS_syslog],
            fail(EPERM),
        ),
        vec![(SYS_clone, When::HasAnyOf(0, (namespaces | CLONE_PARENT) as u32), fail(EPERM))],
        // Their arguments are out of a filter's sight. Libraries fall back to the older calls.
        always(&[SYS_clone3, SYS_io_uring_setup, SYS_openat2], fail(ENOSYS)),
        // Storage that no limit measures, or that would outlast the case.
        always(
            &[SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl],
            fail(ENOSYS),
        ),
        always(
            &[SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl, SYS_mq_open, SYS_mq_unlink],
            fail(ENOSYS),
        ),
        always(&[SYS_add_key, SYS_request_key, SYS_keyctl, SYS_memfd_create, SYS_memfd_secret], fail(ENOSYS)),
        always(&[SYS_fallocate, SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SETXATTRAT], fail(EOPNOTSUPP)),
        always(&[SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr, REMOVEXATTRAT], fail(EOPNOTSUPP)),
        // The limits and priority of the worker, and so of later programs.
        vec![(SYS_prlimit64, When::IsNot(0, 0), fail(EPERM)), (SYS_ioprio_set, When::Always, fail(EPERM))],
        vec![
            (SYS_setpriority, When::IsNot(0, 0), fail(EPERM)),
            (SYS_setpriority, When::IsNot(1, 0), fail(EPERM)),
        ],
        vec![(SYS_ioctl, When::Is(1, TIOCSTI as u32), fail(EPERM))],
    ]
    .concat();
    let Scope::Host { worker, landlock_is_recent, may_listen } = scope else {
        // The worker takes no notice of a program's signal. So the answer is the same whether or not it would arrive.
        rules.push((SYS_kill, When::Is(0, 1), PRETEND));
        rules.push((SYS_socket, When::IsNot(0, AF_UNIX as u32), fail(EACCES)));
        return rules;
    };
    if may_listen {
        rules.extend([
            (SYS_socket, When::IsNot(0, AF_UNIX as u32), fail(EACCES)),
            (SYS_socket, When::HasAnyOf(1, SOCK_DGRAM as u32), fail(EACCES)),
            (SYS_connect, When::Always, fail(EACCES)),
        ]);
    } else {
        rules.push((SYS_socket, When::Always, fail(EACCES)));
    }
    rules.extend([
        // A datagram socket can send to any named one. The mask takes in SOCK_RAW, which acts as one.
        (SYS_socketpair, When::HasAnyOf(1, SOCK_DGRAM as u32), fail(EACCES)),
        (SYS_socketpair, When::IsNot(0, AF_UNIX as u32), fail(EACCES)),
        // A file's "owner" is sent signals.
        (SYS_fcntl, When::Is(1, F_SETOWN as u32), fail(EPERM)),
        (SYS_fcntl, When::Is(1, F_SETOWN_EX), fail(EPERM)),
        (SYS_ioctl, When::Is(1, FIOSETOWN), fail(EPERM)),
        (SYS_ioctl, When::Is(1, SIOCSPGRP), fail(EPERM)),
        (SYS_pidfd_send_signal, When::Always, fail(ENOSYS)),
    ]);
    // Landlock keeps signals within the sandbox, where the worker is too. These are all the ways to name it.
    rules.extend(SIGNALLING.iter().map(|&call| (call, When::Is(0, worker as u32), fail(EPERM))));
    rules.extend([
        (SYS_kill, When::Is(0, -worker as u32), fail(EPERM)),
        (SYS_kill, When::Is(0, -1_i32 as u32), fail(EPERM)),
        (SYS_setpgid, When::Is(1, worker as u32), fail(EPERM)),
    ]);
    rules.extend(always(SCHEDULING, ASK));
    // Asking is the last resort, since a signal that arrives meanwhile makes the call fail.
    if !landlock_is_recent {
        rules.extend(always(SIGNALLING, ASK));
        rules.push((SYS_truncate, When::Always, fail(EACCES)));
    }
    // Before Linux 6.2, Landlock lets a file be emptied without the right to write it.
    let empties =
        |argument| When::Masked(argument, (O_ACCMODE | O_TRUNC) as u32, (O_RDONLY | O_TRUNC) as u32);
    rules.push((SYS_openat, empties(2), fail(EACCES)));
    // Landlock never covers a file's times, owner or mode.
    rules.extend([
        (SYS_utimensat, When::IsNot(1, 0), PRETEND),
        (SYS_fchownat, When::Always, PRETEND),
        (SYS_fchown, When::Always, PRETEND),
    ]);
    #[cfg(target_arch = "x86_64")]
    {
        rules.push((SYS_open, empties(1), fail(EACCES)));
        rules.extend(always(&[SYS_utime, SYS_utimes, SYS_futimesat, SYS_chown, SYS_lchown], PRETEND));
        rules.push((SYS_chmod, When::Always, ASK));
    }
    rules.extend(always(&[SYS_fchmod, SYS_fchmodat], ASK));
    rules.push((FCHMODAT2, When::Always, fail(ENOSYS)));
    rules
}

fn assemble(rules: &[Rule]) -> Vec<sock_filter> {
    let statement = |code: u32, k: u32| sock_filter { code: code as u16, jt: 0, jf: 0, k };
    // Skips `yes` instructions if the test holds, and otherwise `no`.
    let jump = |test: u32, k: u32, yes: u8, no: u8| sock_filter {
        code: (BPF_JMP | test | BPF_K) as u16,
        jt: yes,
        jf: no,
        k,
    };
    let load = |offset: u32| statement(BPF_LD | BPF_W | BPF_ABS, offset);
    let answer = |action: u32| statement(BPF_RET | BPF_K, action);
    // The places in `seccomp_data`, on a little-endian processor.
    let (number, architecture, argument) = (load(0), load(4), |index: u32| load(16 + 8 * index));

    // Another architecture's calls have other numbers, so none of them can be allowed.
    let mut program =
        vec![architecture, jump(BPF_JEQ, ARCHITECTURE.unwrap_or(0), 1, 0), answer(SECCOMP_RET_KILL_PROCESS)];
    program.extend([number, jump(BPF_JGE, FIRST_UNKNOWN, 0, 1), answer(fail(ENOSYS))]);
    for &(call, when, action) in rules {
        let test = match when {
            When::Always => vec![],
            When::Is(index, value) => vec![argument(index), jump(BPF_JEQ, value, 0, 1)],
            When::IsNot(index, value) => vec![argument(index), jump(BPF_JEQ, value, 1, 0)],
            When::HasAnyOf(index, bits) => vec![argument(index), jump(BPF_JSET, bits, 0, 1)],
            When::Masked(index, mask, value) => {
                vec![argument(index), statement(BPF_ALU | BPF_AND | BPF_K, mask), jump(BPF_JEQ, value, 0, 1)]
            }
        };
        let reload = (!test.is_empty()).then_some(number);
        let body: Vec<sock_filter> = test.into_iter().chain([answer(action)]).chain(reload).collect();
        program.push(jump(BPF_JEQ, call as u32, 0, body.len() as u8));
        program.extend(body);
    }
    program.push(answer(SECCOMP_RET_ALLOW));
    program
}

/// An assembled filter.
pub struct Filter(Vec<sock_filter>);

impl Filter {
    /// Laid over the sandbox's own, this turns its `ENOSYS` into `EPERM`, since the latest filter's error wins.
    pub fn with_other_refusals() -> Self {
        let mut rules = rules(Scope::Namespaces);
        // The C library needs this very error before it falls back from `clone3`.
        rules.retain(|&(call, _, action)| action == fail(ENOSYS) && call != SYS_clone3);
        rules.iter_mut().for_each(|(.., action)| *action = fail(EPERM));
        Self(assemble(&rules))
    }

    /// Filters this process and all that it starts. It allocates nothing.
    pub fn load(&self, flags: c_ulong) -> io::Result<c_long> {
        let program = sock_fprog { len: self.0.len() as u16, filter: self.0.as_ptr().cast_mut() };
        let flags = flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        // SAFETY: `program` describes the instructions, which the kernel only reads, and copies before it returns.
        let result = unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &raw const program) };
        if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
    }
}

/// Filters this process and all that it starts. On the host, returns where its questions arrive.
pub fn install(scope: Scope) -> io::Result<Option<OwnedFd>> {
    let asks = scope != Scope::Namespaces;
    let result =
        Filter(assemble(&rules(scope))).load(if asks { SECCOMP_FILTER_FLAG_NEW_LISTENER } else { 0 })?;
    // SAFETY: with that flag the result is a new descriptor, which nothing else owns.
    Ok(asks.then(|| unsafe { OwnedFd::from_raw_fd(result as c_int) }))
}
