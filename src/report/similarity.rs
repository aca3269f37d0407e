//! The files that `similar` writes.

use std::io;
use std::path::Path;

use super::{grades, html};
use crate::analysis::similarity::Similarity;
use crate::base::atomic_write::AtomicWrite;
use crate::records::similarity_folder::{HEADER, PAGE, PAIRS};

/// Neither file is replaced until both are ready. `title` names the class.
pub fn save(similarity: &Similarity, title: &str, folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let page = html::similarity::page(similarity, title);
    let page = AtomicWrite::prepare(&folder.join(PAGE), |file| file.write_all(page.0.as_bytes()))?;
    let pairs = AtomicWrite::prepare(&folder.join(PAIRS), |file| write_pairs(similarity, file))?;
    page.commit()?;
    pairs.commit()
}

fn write_pairs(similarity: &Similarity, out: &mut dyn io::Write) -> io::Result<()> {
    let ids: Vec<String> = similarity.submissions.iter().map(|compared| grades::text(&compared.id)).collect();
    let mut sheet = csv::Writer::from_writer(out);
    sheet.write_record(HEADER)?;
    for pair in &similarity.pairs {
        sheet.write_record([&ids[pair.first], &ids[pair.second], &pair.score.to_string()])?;
    }
    sheet.flush()
}
