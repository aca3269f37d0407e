//! A driver's compiled helper program, kept among the user's caches. Compiling it takes longer than marking one submission.

use std::io;
use std::path::PathBuf;

use super::{framing, machine};
use crate::base::file_set::{Digest, FileSet};
use crate::exec::{Bundle, find_program};

const LARGEST_TOOL: u64 = 64 << 20;

pub struct StoredTool {
    path: PathBuf,
    /// It names the installation of the compiler, so a program that another one compiled is replaced.
    key: String,
}

impl StoredTool {
    pub fn of(compiler: &str, sources: &FileSet) -> Option<Self> {
        let chosen =
            std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
        let folder = chosen.or_else(|| Some(std::env::home_dir()?.join(".cache")))?;
        let mut digest = Digest::default();
        sources.digest_into(&mut digest);
        let path = folder.join(format!("playmark/{compiler}-driver-{}", &digest.hex()[..16]));
        machine::digest_installation(&mut digest, &find_program(compiler)?);
        Some(Self { path, key: digest.hex() })
    }

    pub fn read(&self) -> Option<Bundle> {
        let Some(packed) = framing::load(&self.path, &self.key, LARGEST_TOOL) else {
            log::debug!(
                "compiling {}, as it is missing, damaged or from another installation",
                self.path.display()
            );
            return None;
        };
        log::debug!("reusing {}, as its sources and compiler have not changed", self.path.display());
        Bundle::from_packed(packed).ok()
    }

    pub fn write(&self, compiled: &Bundle) -> io::Result<()> {
        self.path.parent().map(std::fs::create_dir_all).transpose()?;
        framing::store(&self.path, &self.key, &compiled.to_packed()?)
    }
}
