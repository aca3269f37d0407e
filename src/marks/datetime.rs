//! Dates, times and lengths of time as people write them. The host's time zone plays no part.

use std::fmt;
use std::str::FromStr;

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::base::input_error::InvalidValue;
use crate::base::text::{quoted, time_span};

/// A place's rules for its clocks, or a fixed offset.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Zone {
    name: String,
    rules: TimeZone,
}

/// A reading of a clock, which is the course's unless it names its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Moment {
    pub clock: DateTime,
    pub zone: Option<Zone>,
}

/// How to read `03/04/2025`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// English, German, French, Spanish, Portuguese, Italian and Dutch.
const MONTHS: [&str; 12] = [
    "jan january januar jänner janvier janv enero janeiro gennaio januari",
    "feb february februar février févr febrero fevereiro febbraio februari",
    "mar march märz mars marzo março maart",
    "apr april avril abril aprile",
    "may mai mayo maio maggio mei",
    "jun june juni juin junio junho giugno",
    "jul july juli juillet juil julio julho luglio",
    "aug august août agosto augustus",
    "sep sept september septembre septiembre setembro settembre",
    "oct october oktober octobre octubre outubro ottobre",
    "nov november novembre noviembre novembro",
    "dec december dezember décembre diciembre dezembro dicembre",
];

impl Zone {
    /// Whether it is a place, as opposed to an offset that may be anybody's.
    pub fn is_place(&self) -> bool {
        self.name.contains('/')
    }

    pub fn show(&self, instant: Timestamp) -> String {
        self.rules.to_datetime(instant).strftime("%Y-%m-%d %H:%M").to_string()
    }
}

impl FromStr for Zone {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        let name = text.trim();
        let upper = name.to_uppercase();
        let rules = match upper.strip_prefix("UTC").or(upper.strip_prefix("GMT")).unwrap_or(&upper) {
            "" | "Z" if !name.is_empty() => Some(TimeZone::UTC),
            signed if signed.starts_with(['+', '-']) => offset(signed).map(TimeZone::fixed),
            // `EST` and the like mean different things in different countries.
            _ => TimeZone::get(name).ok().filter(|_| name.contains('/')),
        };
        let expected = "a time zone such as `Europe/Paris`, `UTC` or `+10:00`";
        let rules = rules.ok_or_else(|| format!("expected {expected}, found {}", quoted(text)))?;
        Ok(Self { name: name.into(), rules })
    }
}

fn offset(text: &str) -> Option<Offset> {
    let digits = &text[1..];
    let without_colon =
        || if digits.len() <= 2 { Some((digits, "00")) } else { digits.split_at_checked(digits.len() - 2) };
    let (hours, minutes) =
        digits.split_once(':').or_else(without_colon).filter(|parts| parts.1.len() == 2)?;
    let number = |part: &str| part.parse::<u8>().ok().filter(|_| !part.starts_with('+')).map(i32::from);
    let (hours, minutes) = (number(hours)?, number(minutes)?);
    let sign = if text.starts_with('-') { -1 } else { 1 };
    Offset::from_seconds(sign * (hours * 3600 + minutes * 60)).ok().filter(|_| hours <= 14 && minutes < 60)
}

impl Moment {
    /// Where a clock change gives the reading two meanings or none, the later one.
    pub fn latest(&self, course: Option<&Zone>) -> Option<Timestamp> {
        self.zone.as_ref().or(course)?.rules.to_ambiguous_timestamp(self.clock).later().ok()
    }

    pub fn earliest(&self, course: Option<&Zone>) -> Option<Timestamp> {
        self.zone.as_ref().or(course)?.rules.to_ambiguous_timestamp(self.clock).earlier().ok()
    }

    pub fn read(text: &str, order: Option<DateOrder>) -> Result<Self, InvalidValue> {
        let error = |cause: &str| format!("{} {cause}; write it like `2025-07-13 18:00`", quoted(text));
        let (before, time, after) =
            split_at_time(text).ok_or_else(|| error("needs a date and a time of day"))?;
        let (half, rest) = half_of_day(after);
        let time = time_of_day(time, half.or(half_before(before)))
            .ok_or_else(|| error("has no such time of day"))?;
        let date = date(before, order).map_err(error)?;
        // `24:00` is the end of its day.
        let clock = date.to_datetime(Time::midnight()).checked_add(time);
        let clock = clock.map_err(|_| error("is out of range"))?;
        // Of `+10:00[Australia/Sydney]`, the offset is the more exact.
        let mut zones = rest.split(['[', ']', '(', ')']).map(str::trim).filter(|part| !part.is_empty());
        Ok(Self { clock, zone: zones.next().map(str::parse).transpose()? })
    }

    /// The order that a date such as `25/04/2025` gives away.
    pub fn order_shown(text: &str) -> Option<DateOrder> {
        let reads = |order| Self::read(text, Some(order)).is_ok();
        match (reads(DateOrder::DayFirst), reads(DateOrder::MonthFirst)) {
            (true, false) => Some(DateOrder::DayFirst),
            (false, true) => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }
}

fn split_at_time(text: &str) -> Option<(&str, &str, &str)> {
    let colon = text.find(':')?;
    let before = text[..colon].trim_end_matches(|character: char| character.is_ascii_digit());
    let after = text[colon..].trim_start_matches(|next: char| next.is_ascii_digit() || ":.".contains(next));
    Some((before, &text[before.len()..text.len() - after.len()], after.trim()))
}

/// The hours that `am` or `pm` adds, and the text after it.
fn half_of_day(text: &str) -> (Option<i64>, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    match word.to_lowercase().replace('.', "").as_str() {
        "am" => (Some(0), rest),
        "pm" => (Some(12), rest),
        "uhr" | "h" => (None, rest),
        _ => (None, text),
    }
}

/// The same, where the word for it comes before the time.
fn half_before(text: &str) -> Option<i64> {
    let word = text.trim_end().rsplit(|character: char| !character.is_alphabetic()).next()?.to_lowercase();
    let is_any = |words: [&str; 3]| words.iter().any(|one| word.ends_with(one));
    let is_morning = word == "am" || is_any(["上午", "午前", "오전"]);
    is_morning.then_some(0).or((word == "pm" || is_any(["下午", "午後", "오후"])).then_some(12))
}

/// Parts of a second are dropped.
fn time_of_day(text: &str, half: Option<i64>) -> Option<SignedDuration> {
    let parts = text.split('.').next()?.split(':').map(|part| part.parse::<u8>().ok().map(i64::from));
    let (hour, minute, second) = match parts.collect::<Option<Vec<_>>>()?[..] {
        [hour, minute] => (hour, minute, 0),
        [hour, minute, second] => (hour, minute, second),
        _ => return None,
    };
    let hour = half.map_or(Some(hour), |half| (1..=12).contains(&hour).then_some(hour % 12 + half))?;
    let seconds = hour * 3600 + minute * 60 + second;
    (minute < 60 && second < 60 && seconds <= 24 * 3600).then(|| SignedDuration::from_secs(seconds))
}

fn date(text: &str, order: Option<DateOrder>) -> Result<Date, &'static str> {
    const UNKNOWN: &str = "is not a date with a year of four digits";
    let lower = text.to_lowercase();
    let named = lower.rsplit(|character: char| !character.is_alphabetic()).find_map(|word| {
        let index = MONTHS.iter().position(|names| names.split(' ').any(|name| name == word))?;
        Some(index as i16 + 1)
    });
    let numbers = lower.split(|character: char| !character.is_ascii_digit()).filter(|part| !part.is_empty());
    let numbers = numbers.map(str::parse).collect::<Result<Vec<i16>, _>>().map_err(|_| UNKNOWN)?;
    // `mar.` is also Tuesday in French, Spanish and Italian.
    let named = named.filter(|month| *month != 3 || numbers.len() < 3);
    // Only the day comes first in `04.05.2025`. The dot of `Sat.` says nothing.
    let has_dots = text.trim_matches(|character: char| !character.is_ascii_digit()).matches('.').count() == 2;
    let (year, month, day) = match (named, &numbers[..]) {
        (Some(month), &[day, year @ 1000..=9999] | &[year @ 1000..=9999, day]) => (year, month, day),
        (None, &[year @ 1000..=9999, month, day]) => (year, month, day),
        (None, &[first, second, year @ 1000..=9999]) => match order {
            _ if has_dots => (year, second, first),
            Some(DateOrder::DayFirst) => (year, second, first),
            Some(DateOrder::MonthFirst) => (year, first, second),
            None if first > 12 || first == second => (year, second, first),
            None if second > 12 => (year, first, second),
            None => return Err("may have the day first or the month first"),
        },
        _ => return Err(UNKNOWN),
    };
    let date = || Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok();
    date().ok_or("is not a day of the calendar")
}

/// Such as `48h` or `2 days`. A day is 24 hours.
pub fn duration(text: &str) -> Result<SignedDuration, InvalidValue> {
    const MOST_SECONDS: u64 = 366 * 24 * 3600;
    let length = time_span(&text.trim().trim_start_matches('+').to_lowercase().replace(',', "."));
    match length.map(|length| length.as_secs()) {
        Ok(seconds) if seconds <= MOST_SECONDS => Ok(SignedDuration::from_secs(seconds as i64)),
        _ => Err(InvalidValue(format!(
            "expected a length of time up to a year, such as `48h` or `2 days`, found {}",
            quoted(text)
        ))),
    }
}

impl FromStr for Moment {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        Self::read(text, None)
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.name)
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.clock.strftime("%Y-%m-%d %H:%M:%S"))?;
        self.zone.iter().try_for_each(|zone| write!(out, " {zone}"))
    }
}

macro_rules! stored_as_text {
    ($($name:ident),*) => {$(
        impl TryFrom<String> for $name {
            type Error = InvalidValue;

            fn try_from(text: String) -> Result<Self, InvalidValue> {
                text.parse()
            }
        }

        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }
    )*};
}

stored_as_text!(Zone, Moment);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_instant_reads_alike_however_it_is_written() {
        let sydney: Zone = "Australia/Sydney".parse().unwrap();
        for text in [
            "2020-07-13 18:05",
            "2020-07-13T08:05:00.250Z",
            "2020-07-13 01:05:00 -0700",
            "2020-07-13T18:05+10:00[Australia/Sydney]",
            "2020/07/13 10:05 Europe/Paris",
            "Monday, 13 July 2020, 6:05\u{202f}PM",
            "Jul 13, 2020 at 4:05pm (GMT+8)",
            "Montag, 13. Juli 2020, 18:05",
            "lunes, 13 de julio de 2020, 18:05",
            "13.07.2020 18:05",
            "Mon. 7/13/2020 18:05",
            "mar. 13/07/2020 18:05",
            "7/13/2020 6:05 p.m.",
            "2020-07-13 PM 6:05",
            "2020年7月13日下午6:05",
            "2020. 7. 13. 오후 6:05",
        ] {
            let moment: Moment = text.parse().unwrap();
            assert_eq!(moment.latest(Some(&sydney)).unwrap().to_string(), "2020-07-13T08:05:00Z", "{text}");
            assert_eq!(moment.to_string().parse(), Ok(moment));
        }
        assert_eq!("2020-07-13 24:00".parse::<Moment>(), "14 Jul 2020 12:00 AM".parse());
        for bad in
            ["2020-07-13", "03/04/2020 10:00", "13/07/20 10:00", "2020-02-30 10:00", "2020-07-13 10:00 EST"]
        {
            assert!(bad.parse::<Moment>().is_err(), "{bad}");
        }
    }
}
