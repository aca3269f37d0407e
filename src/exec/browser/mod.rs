//! Chromium as a program to run: finding it, starting it, and working one tab over the DevTools protocol.
//!
//! The browser runs in the sandbox like any other program, and speaks through its standard input and output,
//! so no port is open. It is given none of the submission's files: every request is answered by a [`Site`].

mod command;
mod devtools;
mod keys;
mod script;
mod site;
mod stuck;
mod tab;

pub use command::{BROWSER_VARIABLE, BROWSERS_MEMORY, find_browser, readable_for_browser};
pub use devtools::BrowserError;
pub use keys::Key;
pub use site::{Library, Miss, Site};
pub use tab::{Tab, Visit};
