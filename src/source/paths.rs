//! Paths inside a submission, as text with `/` between the parts.

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub fn extension(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// The file's name up to its first dot.
pub fn stem(path: &str) -> &str {
    file_name(path).split('.').next().unwrap_or(path)
}

pub fn is_header(path: &str) -> bool {
    ["h", "hpp", "hh"].contains(&extension(path))
}

/// Has `look_up` try `name` in the folder of the file `from`, and then in each folder above that.
pub fn find_file<T>(name: &str, from: &str, look_up: impl Fn(&str) -> Option<T>) -> Option<T> {
    let folders: Vec<&str> = from.split('/').collect();
    (0..folders.len()).rev().find_map(|depth| {
        let mut parts = folders[..depth].to_vec();
        for part in name.split('/') {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop(),
                _ => parts.push(part),
            }
        }
        look_up(&parts.join("/"))
    })
}
