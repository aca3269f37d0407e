//! Landlock: which files may be read, and which written.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetStatus, Scope, path_beneath_rules,
};

use crate::exec::Policy;

/// An older kernel enforces as much of this as it knows, and seccomp covers the rest.
const WANTED: ABI = ABI::V6;

/// `/dev/tty` is a program's own terminal, if it has one, since none shares the user's session.
pub const DEVICES: &[&str] =
    &["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty"];
/// Files that only root may read, inside a system folder.
const ROOTS_SECRETS: &[&str] = &["/etc", "/etc/ssh", "/etc/ssl", "/etc/security", "/etc/pki/tls"];

pub fn is_available() -> bool {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset.handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create).is_ok()
}

/// Rules for a program to take on, which keep its signals among its own processes. They need Linux 6.12.
pub fn signal_scope(writable: &Path) -> Option<OwnedFd> {
    // Any set of rules forbids moving a file to another folder, unless it allows that.
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .scope(Scope::Signal)
        .and_then(|rules| rules.handle_access(AccessFs::Refer)?.create())
        .and_then(|rules| rules.add_rules(path_beneath_rules([writable], AccessFs::Refer)))
        .ok()?
        .into()
}

/// Confines this process and all that it starts. Returns whether the kernel could.
pub fn restrict(readable: &[PathBuf], writable: &Path) -> io::Result<bool> {
    let restrict = || {
        Ruleset::default()
            .handle_access(AccessFs::from_all(WANTED))?
            .handle_access(AccessNet::from_all(WANTED))?
            .scope(Scope::from_all(WANTED))?
            .create()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(WANTED)))?
            .add_rules(path_beneath_rules(DEVICES, AccessFs::from_file(WANTED)))?
            .add_rules(path_beneath_rules([writable], AccessFs::from_all(WANTED)))?
            .restrict_self()
    };
    restrict().map(|status| status.ruleset != RulesetStatus::NotEnforced).map_err(io::Error::other)
}

/// The readable paths. Landlock can only allow, so one that holds a hidden path is
/// replaced by its other entries.
pub fn around_hidden(policy: &Policy, as_root: bool) -> Vec<PathBuf> {
    let mut hidden = policy.hidden.clone();
    if as_root {
        let entries =
            ROOTS_SECRETS.iter().flat_map(|folder| Path::new(folder).read_dir()).flatten().flatten();
        let private = entries.filter(|entry| entry.metadata().is_ok_and(|file| file.mode() & 0o004 == 0));
        hidden.extend(private.map(|entry| entry.path()));
    }
    let mut readable = Vec::new();
    let real = policy.readable.iter().filter(|grant| grant.name == grant.real);
    let mut undecided: Vec<PathBuf> = real.map(|grant| grant.real.clone()).collect();
    while let Some(path) = undecided.pop() {
        if !hidden.iter().any(|hidden| hidden.starts_with(&path)) {
            readable.push(path);
        } else if !hidden.contains(&path) {
            // A rule on a link would be a rule on its target.
            let entries = path.read_dir().into_iter().flatten().flatten();
            let entries = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
            undecided.extend(entries.map(|entry| entry.path()));
        }
    }
    readable
}
