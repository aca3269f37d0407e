//! How a program is put together: its data structures, its files and its comments.

mod generic_list;
mod heap_array;
mod list_nodes;
mod outline;
mod types;

pub use generic_list::generic_list;
pub use heap_array::heap_arrays;
pub use outline::{comments, structure};
