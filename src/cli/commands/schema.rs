//! `playmark schema`

use clap::{Args, ValueEnum};
use schemars::generate::SchemaSettings;

use crate::cli::{Console, Exit};
use crate::marks::results::Results;
use crate::suite::json_schema;

/// Print the JSON Schema of one of playmark's files
#[derive(Args)]
#[command(after_help = "Example:\n  playmark schema suite > suite.schema.json")]
pub struct Schema {
    /// The file to describe
    file: File,
}

#[derive(Clone, Copy, ValueEnum)]
enum File {
    /// suite.yaml
    Suite,
    /// case.yaml
    Case,
    /// results.json
    Results,
}

impl Schema {
    pub fn run(self, console: &mut Console) -> Exit {
        let schema = match self.file {
            File::Suite => json_schema::of_suite(),
            File::Case => json_schema::of_case(),
            File::Results => {
                SchemaSettings::draft07().for_serialize().into_generator().into_root_schema_for::<Results>()
            }
        };
        console.print(format!("{:#}\n", schema.to_value()).as_bytes());
        Exit::Success
    }
}
