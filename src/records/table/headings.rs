//! What the headings of a sheet say that its columns hold.

const IDS: &str = "id student studentid studentnumber studentno number submission user userid username login \
    loginid sid zid uid netid email emailaddress mail identifier idnumber sisuserid sisloginid integrationid \
    githubusername rosteridentifier canvasuserid \
    matrikelnummer kennung emailadresse identifiant adressedecourriel identificador direccióndecorreo";
const NAMES: &str = "name fullname studentname firstname lastname surname givenname familyname \
    vollständigername vorname nachname nom nomcomplet prénom nombre nombrecompleto nomecompleto";

pub const GITHUB_HEADING: &str = "githubusername";

/// Only the letters and digits, in lower case.
pub fn normalize_heading(heading: &str) -> String {
    heading.to_lowercase().chars().filter(|character| character.is_alphanumeric()).collect()
}

pub fn is_id(heading: &str) -> bool {
    let heading = normalize_heading(heading);
    IDS.split(' ').any(|name| name == heading)
}

pub fn is_name(heading: &str) -> bool {
    let heading = normalize_heading(heading);
    NAMES.split(' ').any(|name| name == heading)
}

/// The form in which two ids that are nearly the same are equal: it has no capitals,
/// punctuation, leading zeros or mail domain, nor the letter that some put before a number.
pub fn fuzzy_key(id: &str) -> String {
    let id = normalize_heading(id.split('@').next().unwrap_or_default().trim_end_matches(".0"));
    let digits = id.strip_prefix(char::is_alphabetic).filter(|rest| rest.parse::<u64>().is_ok());
    digits.unwrap_or(&id).trim_start_matches('0').into()
}
