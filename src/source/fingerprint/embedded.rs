//! Getting the code out of files that hold other things too.

use serde_json::Value;

/// A page's own scripts, each on the lines that it has in the page.
pub fn scripts_of_page(page: &str) -> String {
    let lower = page.to_ascii_lowercase();
    let find = |from: usize, what: &str| lower[from..].find(what).map(|offset| from + offset);
    let (mut scripts, mut copied, mut searched) = (String::new(), 0, 0);
    while let Some(tag) = find(searched, "<script")
        && let Some(start) = find(tag, ">").map(|end| end + 1)
    {
        searched = find(start, "</script").unwrap_or(page.len());
        // Shaders, templates and data are kept in script elements too.
        let kind = lower[tag..start].split_once("type=").map(|(_, kind)| kind);
        if kind.is_none_or(|kind| ["javascript", "module", "babel"].iter().any(|name| kind.contains(name))) {
            scripts.extend(page[copied..start].matches('\n'));
            scripts.push_str(&page[start..searched]);
            scripts.push(' ');
            copied = searched;
        }
    }
    scripts
}

/// One after another. A line for the shell or for Jupyter itself becomes a comment.
pub fn cells_of_notebook(notebook: &str) -> Option<String> {
    let notebook: Value = serde_json::from_str(notebook).ok()?;
    let mut code = String::new();
    for cell in notebook["cells"].as_array()?.iter().filter(|cell| cell["cell_type"] == "code") {
        let source: String = match &cell["source"] {
            Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
            whole => whole.as_str().unwrap_or_default().into(),
        };
        for line in source.lines() {
            code.extend([if line.starts_with(['%', '!']) { "# " } else { "" }, line, "\n"]);
        }
    }
    Some(code)
}
