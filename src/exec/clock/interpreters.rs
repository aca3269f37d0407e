//! Seeding Python, Node and Java. Each has a file in this folder that does it from inside.

use serde::{Deserialize, Serialize};

pub(super) const PYTHON_FILE: (&str, &[u8]) = ("sitecustomize.py", include_bytes!("sitecustomize.py"));
pub(super) const NODE_FILE: (&str, &[u8]) = ("node.cjs", include_bytes!("node.cjs"));

/// Compiled code would otherwise read the time without asking the functions in `java.c`.
const JAVA_OPTIONS: &str = "-XX:+UnlockDiagnosticVMOptions -XX:DisableIntrinsic=_nanoTime,_currentTimeMillis";

/// What an interpreter takes from the case's seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum InterpreterPinning {
    Nothing,
    Chance,
    ChanceAndClock,
}

/// Makes each interpreter load its file from `folder`. What `env` already gives them is kept.
pub(super) fn load_files(env: &mut Vec<String>, folder: &str) {
    let node = format!("--require \"{folder}/{}\"", NODE_FILE.0);
    let additions = [
        ("PYTHONPATH=", folder, ":"),
        ("NODE_OPTIONS=", &node, " "),
        ("JAVA_TOOL_OPTIONS=", JAVA_OPTIONS, " "),
    ];
    for (name, addition, separator) in additions {
        match env.iter_mut().find(|setting| setting.starts_with(name)) {
            Some(setting) => setting.insert_str(name.len(), &format!("{addition}{separator}")),
            None => env.push(format!("{name}{addition}")),
        }
    }
}
