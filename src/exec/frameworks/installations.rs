//! Where this machine has pytest and JUnit. Nothing is run to find out.

use std::env;
use std::path::{Path, PathBuf};

use crate::base::file_set::read_limited;
use crate::exec::search::find_program;

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The folders of packages under an installation of Python.
fn package_folders(prefix: &Path) -> Vec<PathBuf> {
    let is_python =
        |path: &PathBuf| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"python"));
    let pythons = entries(&prefix.join("lib")).into_iter().filter(is_python);
    pythons
        .flat_map(|python| ["site-packages", "dist-packages"].map(|name| python.join(name)))
        .filter(|folder| folder.is_dir())
        .collect()
}

/// Where `pip install --user` puts things, and the folders of packages in it. Python cannot
/// find that from inside the sandbox, where the home folder is another.
pub fn user_packages() -> Option<(PathBuf, Vec<PathBuf>)> {
    let base =
        env::var_os("PYTHONUSERBASE").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".local")))?;
    let folders = package_folders(&base);
    (base.is_absolute() && !folders.is_empty()).then_some((base, folders))
}

/// The Pythons that may have pytest, the likeliest first: the user's `python3`, and those of their `pytest`.
pub fn pythons_for_pytest() -> Vec<String> {
    let of_script = |name: &str| {
        let script = String::from_utf8(read_limited(&find_program(name)?, 1 << 16).ok()?).ok()?;
        let program = script.lines().next()?.strip_prefix("#!")?.split_whitespace().next()?;
        (program.contains("python") && Path::new(program).is_file()).then(|| program.to_owned())
    };
    let mut pythons = vec!["python3".to_owned()];
    for python in ["pytest", "pytest-3"].into_iter().filter_map(of_script) {
        if !pythons.iter().any(|known| find_program(known) == Some(PathBuf::from(&python))) {
            pythons.push(python);
        }
    }
    // Starting one only to see that it lacks pytest takes as long as a small suite.
    if !find_program("python3").is_some_and(|program| may_have_pytest(&program)) {
        pythons.rotate_left(1);
    }
    pythons
}

fn may_have_pytest(python: &Path) -> bool {
    let Some(prefix) = python.ancestors().nth(2) else { return true };
    let shares_packages = read_limited(&prefix.join("pyvenv.cfg"), 1 << 16)
        .is_ok_and(|settings| String::from_utf8_lossy(&settings).contains("site-packages = true"));
    // A version manager's folder stands for each version that it holds.
    let prefixes = entries(&prefix.join("versions")).into_iter().chain([prefix.into(), prefix.join("local")]);
    let user = user_packages().into_iter().flat_map(|(_, folders)| folders);
    shares_packages
        || prefixes
            .flat_map(|prefix| package_folders(&prefix))
            .chain(user)
            .any(|folder| folder.join("pytest").is_dir())
}

/// Each jar's folder in a Maven repository. The launcher cannot do without the first five.
const JUNIT: &[&str] = &[
    "org/junit/jupiter/junit-jupiter-engine",
    "org/junit/jupiter/junit-jupiter-api",
    "org/junit/platform/junit-platform-launcher",
    "org/junit/platform/junit-platform-engine",
    "org/junit/platform/junit-platform-commons",
    "org/junit/jupiter/junit-jupiter-params",
    "org/opentest4j/opentest4j",
    "org/apiguardian/apiguardian-api",
];
const STANDALONE: &str = "org/junit/platform/junit-platform-console-standalone";

fn artifact(folder: &str) -> &str {
    folder.rsplit('/').next().unwrap_or(folder)
}

/// The jars of JUnit 5, from the system's packages or else from the user's Maven repository. Empty if neither has it.
pub fn junit_jars() -> Vec<PathBuf> {
    let repository = env::home_dir().unwrap_or_default().join(".m2/repository");
    // As with `java` itself, CLASSPATH says which to use.
    let chosen: Vec<PathBuf> = env::split_paths(&env::var_os("CLASSPATH").unwrap_or_default())
        .filter(|path| path.is_absolute() && path.is_file())
        .collect();
    if chosen.iter().any(|jar| is_junit(jar)) {
        return chosen;
    }
    in_system_folders().or_else(|| in_maven_repository(&repository)).unwrap_or_default()
}

/// Whether this jar has JUnit's launcher.
pub fn is_junit(jar: &Path) -> bool {
    let name = jar.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(artifact(STANDALONE)) || name.starts_with("junit-platform-launcher")
}

fn complete(jars: Vec<Option<PathBuf>>) -> Option<Vec<PathBuf>> {
    jars.iter().take(5).all(Option::is_some).then(|| jars.into_iter().flatten().collect())
}

fn in_system_folders() -> Option<Vec<PathBuf>> {
    let find = |folder: &&str| {
        let name = artifact(folder);
        let places =
            ["", "junit5", name, "apiguardian"].map(|inner| Path::new("/usr/share/java").join(inner));
        places.into_iter().map(|place| place.join(format!("{name}.jar"))).find(|jar| jar.is_file())
    };
    complete(JUNIT.iter().map(find).collect())
}

/// The newest release whose parts are all there. Jupiter 5.10.2 goes with the platform 1.10.2, or another 1.10.
fn in_maven_repository(repository: &Path) -> Option<Vec<PathBuf>> {
    let releases = |folder: &str| {
        let release = |path: PathBuf| {
            let version = path.file_name()?.to_str()?;
            let numbers: Vec<u32> =
                version.split('.').map(|part| part.parse().ok()).collect::<Option<_>>()?;
            let jar = path.join(format!("{}-{version}.jar", artifact(folder)));
            jar.is_file().then_some((numbers, jar))
        };
        let mut found: Vec<_> = entries(&repository.join(folder)).into_iter().filter_map(release).collect();
        found.sort_by(|one, other| other.cmp(one));
        found
    };
    let with_engine = |(wanted, _): (Vec<u32>, PathBuf)| {
        let find = |folder: &&str| {
            let fits = |version: &[u32]| {
                !folder.contains("junit")
                    || (version.get(1) == wanted.get(1) && (version[0] > 5) == (wanted[0] > 5))
            };
            let fitting = releases(folder).into_iter().filter(|(version, _)| fits(version));
            fitting
                .min_by_key(|(version, _)| folder.contains("junit") && version.get(2) != wanted.get(2))
                .map(|(_, jar)| jar)
        };
        complete(JUNIT.iter().map(find).collect())
    };
    let standalone = || releases(STANDALONE).into_iter().next().map(|(_, jar)| vec![jar]);
    releases(JUNIT[0]).into_iter().find_map(with_engine).or_else(standalone)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maven_gives_the_newest_release_that_is_whole() {
        let repository = tempfile::tempdir().unwrap();
        let add = |folder: &str, version: &str| {
            let place = repository.path().join(folder).join(version);
            std::fs::create_dir_all(&place).unwrap();
            std::fs::write(place.join(format!("{}-{version}.jar", artifact(folder))), "").unwrap();
        };
        add(JUNIT[0], "5.11.0");
        assert_eq!(in_maven_repository(repository.path()), None);
        for (jupiter, platform) in [("5.9.3", "1.9.3"), ("5.10.2", "1.10.2")] {
            JUNIT[..6]
                .iter()
                .for_each(|folder| add(folder, if folder.contains("jupiter") { jupiter } else { platform }));
        }
        let jars = in_maven_repository(repository.path()).unwrap();
        assert_eq!(jars.len(), 6);
        assert!(jars.iter().all(|jar| jar.to_string_lossy().ends_with(".10.2.jar")), "{jars:?}");
    }
}
