//! The keys under `limits`, and their defaults.

use std::time::Duration;

use serde::Deserialize;

use super::values::{Memory, Parsed, Size, TimeLimit};
use crate::base::run_outcome::Limits;

#[derive(Clone, Copy, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a map such as `{cpu: 2s, memory: 256MiB}`")]
pub struct LimitKeys {
    cpu: Option<Parsed<TimeLimit>>,
    wall: Option<Parsed<TimeLimit>>,
    memory: Option<Parsed<Memory>>,
    output: Option<Parsed<Size>>,
    disk: Option<Parsed<Size>>,
    processes: Option<std::num::NonZeroU16>,
    stack: Option<Parsed<Size>>,
}

pub const RUN_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(2),
    wall: Duration::from_secs(10),
    memory: 256 << 20,
    output: 8 << 20,
    disk: 64 << 20,
    processes: 32,
    stack: 8 << 20,
};

pub const BUILD_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(60),
    memory: 2 << 30,
    output: 8 << 20,
    disk: 256 << 20,
    processes: 128,
    stack: 8 << 20,
};

/// With less, a program might not start at all.
const LEAST_STACK: u64 = 512 << 10;

impl LimitKeys {
    /// `base` with these keys changed. Raising `cpu` alone raises `wall` to make room for it.
    pub fn over(self, base: Limits) -> Limits {
        let cpu = self.cpu.map(|cpu| cpu.0.0);
        Limits {
            cpu: cpu.unwrap_or(base.cpu),
            wall: self.wall.map_or(base.wall.max(2 * cpu.unwrap_or_default()), |wall| wall.0.0),
            memory: self.memory.map_or(base.memory, |memory| memory.0.0),
            output: self.output.map_or(base.output, |output| output.0.0),
            disk: self.disk.map_or(base.disk, |size| size.0.0),
            processes: self.processes.map_or(base.processes, |processes| processes.get().into()),
            stack: self.stack.map_or(base.stack, |size| size.0.0.max(LEAST_STACK)),
        }
    }
}
