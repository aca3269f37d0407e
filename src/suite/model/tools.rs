//! Which of the machine's programs a suite needs.

use std::path::Path;

use indexmap::IndexSet;

use crate::suite::{Case, CaseKind, Suite, TestTool, commands_of, commands_of_line};

impl Suite {
    /// Every command that its own lines start, each as its words.
    pub fn commands(&self) -> Vec<Vec<String>> {
        let checker_builds = self.cases.iter().filter_map(|case| case.validator()?.build.as_ref());
        let generator = self.generator_program.as_ref();
        let tool_builds = checker_builds.chain(generator.and_then(|program| program.build.as_ref()));
        let lines: IndexSet<&String> = self.builds.iter().chain(tool_builds).collect();
        let mut commands: IndexSet<&[String]> = self.cases.iter().flat_map(Case::commands).collect();
        commands.extend(generator.map(|program| &program.run[..]));
        let in_builds = lines.into_iter().flat_map(|line| commands_of_line(line));
        in_builds.chain(commands.into_iter().flat_map(commands_of)).collect()
    }

    /// Whether it has no command of its own, but only unit tests that a known framework runs.
    pub fn runs_only_frameworks(&self) -> bool {
        let is_hosted = |case: &Case| {
            case.unit_test().is_some_and(|test| matches!(test.group.tool, TestTool::Framework(_)))
        };
        self.builds.is_empty() && self.cases.iter().all(is_hosted)
    }

    /// The machine's programs that its own commands name.
    pub fn tools(&self) -> Vec<String> {
        let mut tools: IndexSet<String> = self.requires.iter().cloned().collect();
        tools.extend(self.test_groups().any(|test| test.group.is_junit()).then(|| "javac".into()));
        tools.extend(self.commands().into_iter().flat_map(|words| words.into_iter().next()));
        tools.into_iter().filter(|tool| !tool.contains('/') || Path::new(tool).is_absolute()).collect()
    }

    /// Whether submissions are web pages.
    pub fn plays_pages(&self) -> bool {
        self.cases.iter().any(|case| matches!(case.kind, CaseKind::Page(_)))
    }
}
