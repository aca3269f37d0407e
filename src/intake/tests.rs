//! No name and no bytes cause a panic.
