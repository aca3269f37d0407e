//! Finding the worker's descendants in `/proc`.

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use procfs::process::{Process, all_processes};
use rustix::process::{Pid, Signal, getpgid, getpgrp, getpid, kill_process, kill_process_group};

use super::{Sample, spared};

/// Set by the worker that has just made a pid namespace and entered it.
pub static OWNS_NAMESPACE: AtomicBool = AtomicBool::new(false);

/// Measures every living descendant. One that ends meanwhile is missed, never counted twice.
pub fn sample(memory_limit: u64) -> Sample {
    let mut sample = Sample::default();
    let members = descendants();
    let mut ticks = 0;
    for &pid in &members {
        let Ok((stat, process)) = Process::new(pid).and_then(|process| Ok((process.stat()?, process))) else {
            continue;
        };
        ticks += stat.utime + stat.stime + (stat.cutime + stat.cstime).max(0) as u64;
        sample.memory += stat.rss * procfs::page_size();
        sample.processes += usize::from(stat.state != 'Z');
        sample.blocked |= stat.state == 'D';
        let threads = process.tasks().into_iter().flatten().flatten();
        let queued = threads.filter_map(|thread| thread.schedstat().ok()).filter(|times| times.pcount > 0);
        sample.queued = sample.queued.max(queued.map(|times| Duration::from_nanos(times.run_delay)).max());
    }
    sample.cpu = Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
    if sample.memory > memory_limit && members.len() > 1 {
        sample.memory = members.into_iter().filter_map(share_of_memory).sum();
    }
    sample
}

/// Whether the worker itself has ever held this much memory.
pub fn worker_has_reached(memory: u64) -> bool {
    // The kernel adds up each processor's count of pages only now and then.
    const INEXACTNESS: u64 = 1 << 20;
    // `getrusage` would count the harness's peak too.
    let status = Process::new(getpid().as_raw_nonzero().get()).and_then(|worker| worker.status());
    status.ok().and_then(|status| status.vmhwm).is_some_and(|peak| peak * 1024 + INEXACTNESS >= memory)
}

/// Each comes before its own children.
pub fn descendants() -> Vec<i32> {
    let (mut found, mut unseen) = (Vec::new(), own_children());
    while let Some(pid) = unseen.pop() {
        found.push(pid);
        unseen.extend(Process::new(pid).iter().flat_map(children));
    }
    found
}

pub fn nameless_bytes() -> u64 {
    let folders = descendants().into_iter().flat_map(|pid| std::fs::read_dir(format!("/proc/{pid}/fd")));
    let open = folders.flatten().flatten();
    let nameless =
        open.flat_map(|entry| entry.path().metadata()).filter(|file| file.is_file() && file.nlink() == 0);
    nameless.map(|file| (file.ino(), file.blocks() * 512)).collect::<HashMap<_, _>>().into_values().sum()
}

/// A process's memory with each shared page divided among its users. It is slow to read.
fn share_of_memory(pid: i32) -> Option<u64> {
    let process = Process::new(pid).ok()?;
    let rollup = process.smaps_rollup().ok();
    let share = rollup.and_then(|all| all.memory_map_rollup.0.first()?.extension.map.get("Pss").copied());
    share.or_else(|| Some(process.stat().ok()?.rss * procfs::page_size()))
}

/// Kills the worker's children and their process groups. Returns whether there were any.
///
/// A child keeps its id, and its group's, until the worker reaps it. Its group is
/// in a session that the program or the worker began, so no stranger can be signalled.
/// Unless it `spares` them, the children that belong to no run may be killed too.
pub fn kill_children(spares: bool) -> bool {
    // As process 1 of a namespace that it made, the worker can reach nothing but its own
    // descendants, and reaches them all at once however fast they fork.
    if !spares && OWNS_NAMESPACE.load(Ordering::Relaxed) && getpid().is_init() {
        // SAFETY: this takes no pointers.
        return unsafe { libc::kill(-1, libc::SIGKILL) } == 0;
    }
    let children = own_children();
    for child in children.iter().filter_map(|&pid| Pid::from_raw(pid)) {
        let _ = kill_process(child, Signal::KILL);
        if let Ok(group) = getpgid(Some(child))
            && group != getpgrp()
        {
            let _ = kill_process_group(group, Signal::KILL);
        }
    }
    !children.is_empty()
}

/// Those of the current run.
pub fn own_children() -> Vec<i32> {
    let worker = Process::new(getpid().as_raw_nonzero().get());
    worker.iter().flat_map(children).filter(|&pid| !spared::contains(pid)).collect()
}

fn children(parent: &Process) -> Vec<i32> {
    static KERNEL_LISTS_THEM: std::sync::LazyLock<bool> =
        std::sync::LazyLock::new(|| std::path::Path::new("/proc/thread-self/children").exists());
    if *KERNEL_LISTS_THEM {
        let threads = parent.tasks().into_iter().flatten().flatten();
        threads.flat_map(|thread| thread.children().unwrap_or_default()).map(|pid| pid as i32).collect()
    } else {
        let everyone =
            all_processes().into_iter().flatten().flatten().filter_map(|process| process.stat().ok());
        everyone.filter(|stat| stat.ppid == parent.pid).map(|stat| stat.pid).collect()
    }
}
