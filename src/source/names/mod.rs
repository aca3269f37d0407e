//! What the names in a program stand for: a variable, one of its own functions, or something of a library's.
//!
//! It follows scopes, imports, aliases and declared types. It does not infer types, and says when it is not sure.

mod declare;
mod declare_racket;
mod functions;
mod imports;
mod overloads;
pub mod racket;
mod racket_imports;
mod resolve;
mod scopes;
mod uses;
mod well_known;

pub use declare::bindings_of;
pub use functions::{
    Declarator, FUNCTIONS, call_parts, declarators, function_name, has_word, is_function, last_name,
    member_access,
};
pub use imports::{Import, imports_of, own_module};
pub use racket::no_code_in;
pub use scopes::{Bindings, Bound, FILE_SCOPE};
pub use uses::{Use, Uses};
pub use well_known::is_library_name;
