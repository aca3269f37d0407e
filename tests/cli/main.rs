//! Tests that drive the real binary. Every program they run is bounded by itself,
//! and touches only files that the test made.

#![allow(clippy::unwrap_used)]

mod autotest;
mod bad_input;
mod blessing;
mod bricks;
mod checkers;
mod checks;
mod comparing;
mod containment;
mod diagnosing;
mod downloads;
mod ducks;
mod expecting;
mod explaining;
mod feedback;
mod format_1;
mod freefall;
mod gating;
mod gradebook;
mod grading;
mod helping;
mod hiding;
mod hunting;
mod hunting_mistakes;
mod intake_archives;
mod intake_downloads;
mod intake_layout;
mod kattis;
mod lookalikes;
mod manual;
mod marks;
mod marks_late;
mod merging;
mod near_misses;
mod packing;
mod page;
mod planted_bugs;
mod playing;
mod racket;
mod regrading;
mod reporting;
mod running;
mod sandboxed;
mod schemas;
mod settings;
mod starting;
mod submissions;
mod support;
mod terminal;
mod tetra;
mod tetra_examples;
mod tetris;
mod tetris_examples;
mod treasure;
