//! Archives that students hand in.
