//! The compiled Racket driver, kept among the user's caches. Compiling it takes longer than marking one submission.

use std::io;
use std::path::PathBuf;

use super::{LARGEST_BUILD, framing, machine};
use crate::base::file_set::{Digest, FileSet};
use crate::exec::{Bundle, find_program};

pub struct StoredRacketHost {
    path: PathBuf,
    /// It names the installation of Racket, so a driver that another compiled is passed over and replaced.
    key: String,
}

impl StoredRacketHost {
    pub fn of(sources: &FileSet) -> Option<Self> {
        let chosen =
            std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
        let folder = chosen.or_else(|| Some(std::env::home_dir()?.join(".cache")))?;
        let mut digest = Digest::default();
        sources.digest_into(&mut digest);
        let path = folder.join(format!("playmark/racket-driver-{}", &digest.hex()[..16]));
        machine::digest_installation(&mut digest, &find_program("racket")?);
        Some(Self { path, key: digest.hex() })
    }

    pub fn read(&self) -> Option<Bundle> {
        Bundle::from_packed(framing::load(&self.path, &self.key, LARGEST_BUILD)?).ok()
    }

    pub fn write(&self, driver: &Bundle) -> io::Result<()> {
        self.path.parent().map(std::fs::create_dir_all).transpose()?;
        framing::store(&self.path, &self.key, &driver.to_packed()?)
    }
}
