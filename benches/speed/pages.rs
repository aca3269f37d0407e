//! One web page, from starting the browser to the last picture.

use crate::support::{Bench, Result, repo, seconds};

pub fn submissions(bench: &Bench) -> Result<()> {
    seconds(&mut bench.playmark("init suite --game tetris-web"))?;
    let keys = std::fs::read_to_string(repo("cases/tetris-web/suite.yaml"))?;
    bench.write("suite/suite.yaml", keys + "libraries: {\"*/tiny-matrix.js\": tiny-matrix.js}\n")?;
    bench.write(
        "suite/tiny-matrix.js",
        std::fs::read(repo("examples/tetris-web-libraries/tiny-matrix.js"))?,
    )?;
    let mut examples: Vec<_> =
        repo("examples/tetris-web").read_dir()?.flatten().map(|entry| entry.file_name()).collect();
    examples.sort();
    for name in examples {
        let mut check = bench.playmark("check suite -j 2 --sandbox full --min-score 0 --out");
        check.arg(&name).arg("--submission").arg(repo("examples/tetris-web").join(&name));
        println!("tetris-web, {}: {:.1} s", name.display(), seconds(&mut check)?);
    }
    Ok(())
}
