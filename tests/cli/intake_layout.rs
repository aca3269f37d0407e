//! Finding the work among what was handed in.
