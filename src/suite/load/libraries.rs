//! The key `libraries`: files of the suite that stand for addresses on other sites.

use std::path::Path;

use globset::GlobBuilder;

use crate::base::file_set::read_input;
use crate::base::input_error::InputError;
use crate::base::text::quoted;
use crate::exec::browser::Library;
use crate::suite::config::keys::SuiteFile;
use crate::suite::config::yaml::YamlFile;

pub fn libraries(yaml: &YamlFile, keys: &SuiteFile, root: &Path) -> Result<Vec<Library>, InputError> {
    let read = |(address, file): (&String, &String)| {
        let error = |cause: String| yaml.error_at(&["libraries", address], cause);
        let plain = Library::plain(address.trim());
        if !plain.contains(['/', '*']) {
            return Err(error(format!(
                "{} is not an address; give the whole of it, or a pattern such as `*/jquery*.js`",
                quoted(address)
            )));
        }
        let pattern = plain.split('*').filter(|part| !part.is_empty()).map(globset::escape);
        let ends =
            [plain.starts_with('*'), plain.ends_with('*')].map(|is_open| if is_open { "*" } else { "" });
        let pattern = format!("{}{}{}", ends[0], pattern.collect::<Vec<_>>().join("*"), ends[1]);
        let pattern = GlobBuilder::new(&pattern).case_insensitive(true).build();
        if !root.join(file).is_file() {
            return Err(error(format!("there is no file {} beside suite.yaml", quoted(file))));
        }
        Ok(Library {
            addresses: pattern.map_err(|cause| error(cause.to_string()))?.compile_matcher(),
            bytes: read_input(&root.join(file))?,
        })
    };
    keys.libraries.iter().map(read).collect()
}
