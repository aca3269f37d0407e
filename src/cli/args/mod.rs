//! Groups of flags that several commands share.

pub mod cache;
pub mod game;
pub mod gate;
pub mod records;
pub mod run;
pub mod selection;
pub mod shard;
pub mod topics;
