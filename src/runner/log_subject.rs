//! The submission and case that this thread is working on. Lines that `--verbose` prints start with it,
//! since the jobs' lines are mixed together.

use std::cell::RefCell;
use std::fmt::Display;

thread_local!(static SUBJECT: RefCell<String> = RefCell::new("playmark".into()));

pub fn set_subject(subject: impl Display) {
    if log::log_enabled!(log::Level::Debug) {
        SUBJECT.set(subject.to_string());
    }
}

pub fn subject() -> String {
    SUBJECT.with_borrow(String::clone)
}
