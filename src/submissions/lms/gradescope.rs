//! Gradescope: a folder `submission_<id>` each, and one file that says whose they are.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde::Deserialize;

use super::download::{Download, Submitted, unclear};
use crate::base::input_error::InputError;
use crate::base::text::{decode, quoted};
use crate::marks::results::{HandIn, Platform, Student};
use crate::submissions::class_item::ClassItem;
use crate::submissions::entry::{EntryContent, Upload};
use crate::submissions::names::{clip_path, list_paths};
use crate::suite::YamlFile;

const METADATA: &str = "submission_metadata.yml";
const MAX_METADATA_BYTES: u64 = 512 << 20;

#[derive(Deserialize)]
struct Record {
    #[serde(rename = ":submitters", alias = "submitters", default)]
    submitters: Option<Vec<Submitter>>,
    #[serde(rename = ":created_at", alias = "created_at", default)]
    created_at: Option<String>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name", alias = "name", default)]
    name: Option<String>,
    #[serde(rename = ":sid", alias = "sid", default)]
    sid: Option<String>,
    #[serde(rename = ":email", alias = "email", default)]
    email: Option<String>,
}

/// One person's share in one submission.
struct Share<'a> {
    who: &'a Submitter,
    folder: &'a str,
    team: usize,
    time: Option<HandIn>,
}

pub fn read(items: &[ClassItem]) -> Result<Option<Download<'_>>, InputError> {
    let Some(metadata) = items.iter().find(|item| item.name == METADATA && !item.is_folder) else {
        return Ok(None);
    };
    if !items.iter().any(|item| item.name.starts_with("submission_") && item.name != METADATA) {
        return Ok(None);
    }
    let bytes = metadata.bytes(MAX_METADATA_BYTES);
    let text = decode(&bytes.map_err(|why| InputError::new(&metadata.path, why.to_string()))?);
    let parse = |text: &str| {
        let file = YamlFile::of(&metadata.path, text);
        file.parse::<BTreeMap<String, Record>>().map(|records| (file, records))
    };
    // What was cut may hold an anchor that the rest refers to.
    let (file, records) = parse(&without_results(&text)).or_else(|_| parse(&text))?;

    let mut by_id = BTreeMap::<&str, Vec<Share>>::new();
    for (folder, record) in &records {
        let no_time = |text| {
            let cause = format!("{} is not a time such as `2026-03-01 17:00:00 -08:00`", quoted(text));
            file.error_at(&[folder, ":created_at"], cause)
        };
        let time =
            given(&record.created_at).map(|text| time(text).ok_or_else(|| no_time(text))).transpose()?;
        let team = record.submitters.as_deref().unwrap_or_default();
        for who in team {
            if let Some(id) = given(&who.sid).or(given(&who.email)).or(given(&who.name)) {
                by_id.entry(id).or_default().push(Share { who, folder, team: team.len(), time });
            }
        }
    }
    let owned: BTreeSet<&str> = by_id.values().flatten().map(|share| share.folder).collect();
    let by_name: BTreeMap<&str, &ClassItem> = items.iter().map(|item| (item.name.as_str(), item)).collect();
    Ok(Some(Download {
        platform: Platform::Gradescope,
        strays: items.iter().filter(|item| item.name != METADATA && !owned.contains(&*item.name)).collect(),
        students: by_id.into_iter().filter_map(|(id, shares)| student(id, &shares, &by_name)).collect(),
    }))
}

fn student(id: &str, shares: &[Share], items: &BTreeMap<&str, &ClassItem>) -> Option<Submitted> {
    let moment = |share: &Share| match share.time? {
        HandIn::At(time) => Some(TimeZone::UTC.to_datetime(time)),
        HandIn::Local(time) => Some(time),
        HandIn::OnTime | HandIn::Late => None,
    };
    let latest = shares.iter().max_by_key(|share| (moment(share), share.folder.len(), share.folder))?;
    let emails: BTreeSet<String> =
        shares.iter().filter_map(|share| given(&share.who.email)).map(str::to_lowercase).collect();
    let folders = || list_paths(shares.iter().map(|share| share.folder));
    let content = match items.get(latest.folder) {
        _ if emails.len() > 1 => unclear(format!("several people have this SID, in {}", folders())),
        _ if shares.len() > 1 && shares.iter().any(|share| share.time.is_none()) => {
            unclear(format!("the metadata does not show which of {} is the latest", folders()))
        }
        None => unclear(format!(
            "the metadata lists {}, which the download does not hold",
            clip_path(latest.folder)
        )),
        Some(&item) => {
            let mut upload = Upload::of(item.clone());
            upload.note_attempts(shares.len());
            upload
                .notes
                .extend((latest.team > 1).then(|| format!("a team of {} handed this in", latest.team)));
            EntryContent::Upload(upload)
        }
    };
    Some(Submitted {
        id: id.into(),
        student: Student {
            name: given(&latest.who.name).map(String::from),
            other_ids: Vec::from_iter(
                given(&latest.who.email).filter(|email| *email != id).map(String::from),
            ),
            team: (latest.team > 1).then(|| latest.folder.into()),
            ..Student::default()
        },
        handed_in: latest.time,
        content,
    })
}

fn given(field: &Option<String>) -> Option<&str> {
    field.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

/// Ruby writes `2026-03-01 17:00:00.000000000 -08:00`, or `Z` for the offset.
fn time(text: &str) -> Option<HandIn> {
    let joined = match text.rsplit_once(' ') {
        Some((time, "UTC")) => format!("{time}Z"),
        Some((time, offset)) if offset.starts_with(['+', '-', 'Z']) => format!("{time}{offset}"),
        _ => text.into(),
    };
    let local = || joined.parse::<DateTime>().ok().filter(|_| text.contains(':')).map(HandIn::Local);
    joined.parse().ok().map(HandIn::At).or_else(local)
}

/// Blanks the autograder's output and the earlier attempts, which are nearly all of a real file.
fn without_results(text: &str) -> String {
    let mut kept = String::new();
    let mut cutting = false;
    for line in text.lines() {
        if line.starts_with("  :") || line.starts_with("submission_") {
            cutting = ["  :results:", "  :history:"].iter().any(|key| line.starts_with(key));
        }
        kept.extend([if cutting { "" } else { line }, "\n"]);
    }
    kept
}
