//! Who programs run as: the user, or for root the account `nobody`. Never with privileges.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::process::{Gid, Pid, Uid, getegid, geteuid};
use rustix::thread::{
    CapabilitiesSecureBits, CapabilitySet, CapabilitySets, capabilities, configure_capability_in_ambient_set,
    set_capabilities, set_capabilities_secure_bits, set_keep_capabilities, set_no_new_privs,
    set_thread_groups, set_thread_res_gid, set_thread_res_uid,
};

/// Inside a user namespace every program has this id, whoever runs playmark.
pub const NOBODY: u32 = 65534;

pub struct Identity {
    uid: u32,
    gid: u32,
    becomes_nobody: bool,
}

impl Identity {
    pub fn find() -> Self {
        // Root in a container may have no other account to become.
        let has_nobody = |map: &str| {
            let covers = |line: &str| {
                let numbers: Vec<u64> = line.split_whitespace().flat_map(str::parse).collect();
                matches!(numbers[..], [first, _, count] if (first..first + count).contains(&NOBODY.into()))
            };
            fs::read_to_string(format!("/proc/self/{map}")).map_or(true, |text| text.lines().any(covers))
        };
        let may_change = capabilities(None).is_ok_and(|sets| {
            sets.effective.contains(CapabilitySet::SETUID | CapabilitySet::SETGID | CapabilitySet::CHOWN)
        });
        let becomes_nobody =
            geteuid().is_root() && may_change && has_nobody("uid_map") && has_nobody("gid_map");
        Self { uid: geteuid().as_raw(), gid: getegid().as_raw(), becomes_nobody }
    }

    pub fn is_root(&self) -> bool {
        self.uid == 0
    }

    pub fn becomes_nobody(&self) -> bool {
        self.becomes_nobody
    }

    /// Whether the kernel's limit on processes applies, which it does not to root.
    pub fn is_counted(&self) -> bool {
        self.becomes_nobody || !self.is_root()
    }

    /// Gives the new user namespace of `inner` its accounts. Root is among them only
    /// so that the worker can reach toolchains in root's home while it sets up.
    pub fn map(&self, inner: Pid) -> io::Result<()> {
        let write =
            |name: &str, text: String| fs::write(format!("/proc/{}/{name}", inner.as_raw_nonzero()), text);
        let map = |own| {
            if self.becomes_nobody {
                format!("0 {own} 1\n{NOBODY} {NOBODY} 1\n")
            } else {
                format!("{NOBODY} {own} 1\n")
            }
        };
        if !self.becomes_nobody {
            write("setgroups", "deny".into())?;
        }
        write("uid_map", map(self.uid))?;
        write("gid_map", map(self.gid))
    }

    /// The worker keeps the one right to choose the next process id. No program inherits it.
    pub fn assume_in_namespace(&self) -> io::Result<()> {
        set_keep_capabilities(true)?;
        self.become_nobody()?;
        keep_only(CapabilitySet::CHECKPOINT_RESTORE, CapabilitySet::empty())
    }

    /// `nobody` cannot enter root's home. If something that it must read lies in such a
    /// place, it keeps the right to ignore permission bits, and Landlock alone confines it.
    pub fn assume_on_host(&self, scratch: &Path, readable: &[PathBuf]) -> io::Result<()> {
        let is_closed = |folder: &Path| folder.metadata().is_ok_and(|folder| folder.mode() & 0o001 == 0);
        let is_unreachable = readable.iter().any(|path| path.ancestors().skip(1).any(is_closed));
        let override_right = if self.becomes_nobody && is_unreachable {
            CapabilitySet::DAC_OVERRIDE
        } else {
            CapabilitySet::empty()
        };
        if self.becomes_nobody {
            std::os::unix::fs::chown(scratch, Some(NOBODY), Some(NOBODY))?;
        }
        if !override_right.is_empty() {
            set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP)?;
        }
        self.become_nobody()?;
        keep_only(override_right, override_right)
    }

    /// Does `work` with files as programs' own account. Root in a container may not otherwise
    /// look into another account's processes in `/proc`.
    pub fn with_programs_file_access(&self, work: impl FnOnce()) {
        if !self.becomes_nobody {
            return work();
        }
        let own = capabilities(None);
        let act_as = |uid, gid| {
            // SAFETY: these take no pointers, and the worker has one thread.
            unsafe { (libc::setfsgid(gid), libc::setfsuid(uid)) };
            // That drops some rights, and looking into a process needs all that the process has.
            let _ = own.and_then(|own| set_capabilities(None, own));
        };
        act_as(NOBODY, NOBODY);
        work();
        act_as(self.uid, self.gid);
    }

    fn become_nobody(&self) -> io::Result<()> {
        if self.becomes_nobody {
            let (uid, gid) = (Uid::from_raw(NOBODY), Gid::from_raw(NOBODY));
            set_thread_groups(&[])?;
            set_thread_res_gid(gid, gid, gid)?;
            set_thread_res_uid(uid, uid, uid)?;
        }
        Ok(())
    }
}

/// After this, nothing that the worker starts can gain a privilege, even from a setuid file.
fn keep_only(own: CapabilitySet, passed_on: CapabilitySet) -> io::Result<()> {
    set_capabilities(None, CapabilitySets { effective: own, permitted: own, inheritable: passed_on })?;
    if !passed_on.is_empty() {
        configure_capability_in_ambient_set(passed_on, true)?;
    }
    Ok(set_no_new_privs(true)?)
}
