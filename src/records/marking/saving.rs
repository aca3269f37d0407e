//! Checking a change that the page asks for, and saving it.

use super::entry::{Adjust, Change, Choice, Comment, Decision, ItemChange, TypedPoints};
use super::progress::StudentView;
use super::request::{CommentWish, ItemWish, Request, Wish};
use super::rubric::is_manual;
use super::session::{Draft, SaveError, Session};
use super::work::{Work, version};
use crate::base::input_error::InvalidValue;
use crate::base::text::{escape_control, pluralize, quoted};
use crate::marks::results::SheetLine;
use crate::marks::{Action, Points};
use crate::records::manual;
use crate::records::sources::Place;

const LONGEST_TEXT: usize = 20_000;
const LONGEST_TITLE: usize = 200;

type Drafts<'a> = Result<Vec<Draft<'a>>, InvalidValue>;

impl Session {
    /// Returns once the change is safely on disk.
    pub fn change(&mut self, request: &Request) -> Result<(), SaveError> {
        let Request { id, student, wish, .. } = request;
        if id.is_empty()
            || id.len() > 64
            || !id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        {
            return Err(InvalidValue::from("the change has no proper id").into());
        }
        if self.history.get(id).is_some() {
            // It may have been written, and not synced.
            return self.save(&[]);
        }
        if let Wish::Divide { markers, twice, column } = wish {
            let markers = markers.split([',', ';']).filter(|name| !name.trim().is_empty()).map(str::parse);
            let (markers, column) = (markers.collect::<Result<_, _>>()?, Some(column.trim()));
            return self.divide(id, markers, twice.parse()?, column.filter(|name| !name.is_empty()), None);
        }
        // A comment's file is looked for among those that were lately read.
        student.iter().for_each(|handle| _ = self.sources(handle));
        let entries = self.entries(id, self.drafts(request)?);
        self.save(&entries)
    }

    fn drafts<'a>(&'a self, request: &'a Request) -> Drafts<'a> {
        let view = || {
            let found =
                request.student.as_ref().and_then(|handle| Some(self.view(handle, self.find(handle)?)));
            found.ok_or(InvalidValue::from("this student is not in the run"))
        };
        let (change, replaces) = match &request.wish {
            Wish::Item(wish) => return self.item(request, wish, view().ok()),
            Wish::Undo { entry } => return self.undo(entry),
            Wish::Remove => return self.remove(request),
            Wish::Divide { .. } => return Ok(Vec::new()),
            Wish::Comment(wish) => self.comment(request, wish, &view()?)?,
            Wish::Points { line, points } => self.points(request, line, points, &view()?)?,
            Wish::Done { lines } => self.done(request, lines, &view()?)?,
            Wish::Adjust(adjust) => self.adjust(request, adjust, &view()?)?,
            Wish::Decide { line, among, choice, points } => {
                let choice = match (choice, points) {
                    (Some(choice @ (Choice::Marker(_) | Choice::Sheet)), _) => choice.clone(),
                    (_, points) => {
                        Choice::Points(typed_points(points.as_deref().unwrap_or(""), self.line(line)?)?)
                    }
                };
                decide(request, Decision { line: line.clone(), among: among.clone(), choice }, &view()?)?
            }
        };
        Ok(vec![Draft::about(view()?.assessment.result, request.files.as_deref(), change, replaces)])
    }

    fn line(&self, name: &str) -> Result<&SheetLine, InvalidValue> {
        self.rubric.line(name).ok_or_else(|| format!("the rubric has no line {}", quoted(name)).into())
    }

    /// Two tabs that edit one comment make two comments, so neither's words are lost.
    fn comment(
        &self,
        request: &Request,
        wish: &CommentWish,
        view: &StudentView,
    ) -> Result<(Change, Vec<String>), InvalidValue> {
        let id = &view.assessment.result.id;
        let old =
            request.replaces.first().and_then(|old| self.history.get(old)).and_then(|entry| {
                match &entry.change {
                    Change::Comment(comment) if entry.by == self.marker => Some((entry, comment)),
                    _ => None,
                }
            });
        let place = wish.at.as_ref().and_then(|(key, number)| Place::new(self.shown_file(id, key)?, *number));
        let comment = Comment {
            line: old.map_or(&wish.line, |(_, old)| &old.line).clone(),
            item: old.map_or(&wish.item, |(_, old)| &old.item).clone(),
            text: within_limit(&wish.text)?,
            private: wish.private,
            place: place.or_else(|| old?.1.place.clone()),
        };
        match (&comment.line, &comment.item) {
            (_, None) if comment.text.is_empty() => return Err("the comment is empty".into()),
            (Some(line), None) => _ = self.line(line)?,
            (line, Some(name)) if line.as_ref().and_then(|line| self.rubric.item(line, name)).is_none() => {
                return Err(format!("there is no deduction {}", quoted(name)).into());
            }
            _ => {}
        }
        Ok((Change::Comment(comment), Vec::from_iter(old.map(|(entry, _)| entry.id.clone()))))
    }

    fn points(
        &self,
        request: &Request,
        line: &str,
        text: &str,
        view: &StudentView,
    ) -> Result<(Change, Vec<String>), InvalidValue> {
        let (line, work) = (self.line(line)?, view.assessment.work_of(&self.marker));
        let typed = work.map_or(Vec::new(), |work| work.typed(&line.name));
        let replaces = request.takes_over(typed.into_iter().map(|(entry, _)| entry))?;
        if text.trim().is_empty() {
            return Ok((Change::Remove, replaces));
        }
        let deducted = work.map(|work| work.deducted(&line.name, &self.rubric)).unwrap_or_default();
        let start = &typed_points(text, line)? + &deducted;
        Ok((
            Change::Points(TypedPoints { line: line.name.clone(), start, out_of: line.points.clone() }),
            replaces,
        ))
    }

    fn done(
        &self,
        request: &Request,
        lines: &[String],
        view: &StudentView,
    ) -> Result<(Change, Vec<String>), InvalidValue> {
        if request.files.as_deref().is_some_and(|files| files != version(view.assessment.result)) {
            return Err("this student's files have just changed; read the new ones, and then finish".into());
        }
        let work = view.assessment.work_of(&self.marker);
        let lines = lines
            .iter()
            .map(|name| Ok(self.line(name)?.name.clone()))
            .collect::<Result<_, InvalidValue>>()?;
        let replaces = work.into_iter().flat_map(Work::finishes).map(|(entry, _)| entry.id.clone());
        Ok((Change::Done { lines }, replaces.collect()))
    }

    /// Saving one again in its own place keeps it, against new files and against all the others.
    fn adjust(
        &self,
        request: &Request,
        adjust: &Adjust,
        view: &StudentView,
    ) -> Result<(Change, Vec<String>), InvalidValue> {
        let [target, action, value] =
            [&adjust.target, &adjust.action, &adjust.value].map(|text| text.trim().to_owned());
        let member = adjust.member.as_ref().filter(|number| !number.is_empty()).map(|number| {
            let member =
                number.parse().ok().and_then(|index: usize| view.assessment.result.members().get(index));
            member.map(|member| member.id.clone()).ok_or("the team has no such member")
        });
        let reason = within_limit(&adjust.reason)?;
        let mut adjust =
            Adjust { member: member.transpose()?, target, action, value, reason, after: Vec::new() };
        let made = adjust.parse(self.suite())?;
        let (old, others): (Vec<_>, Vec<_>) = view
            .assessment
            .adjustments
            .iter()
            .partition(|given| given.made.is_some() && request.replaces.contains(&given.key));
        if others.iter().any(|given| given.adjustment.as_ref() == Ok(&made)) && old.is_empty() {
            return Err("this student already has this adjustment, for the same reason".into());
        }
        // Of two that set one thing, only one can count. So that takes a decision.
        let follows = !old.is_empty() || !matches!(made.action, Action::Set(_));
        let seen = others.iter().filter(|given| follows && request.seen.contains(&given.key));
        adjust.after = seen.map(|given| given.key.clone()).collect();
        Ok((Change::Adjust(adjust), old.into_iter().map(|given| given.key.clone()).collect()))
    }

    fn item<'a>(&'a self, request: &Request, wish: &ItemWish, view: Option<StudentView<'a>>) -> Drafts<'a> {
        let (line, title) = (self.line(&wish.line)?, escape_control(wish.title.trim()));
        if title.is_empty() || title.chars().count() > LONGEST_TITLE {
            return Err(format!("a deduction needs a name, of at most {LONGEST_TITLE} characters").into());
        }
        if !is_manual(line) {
            return Err("only a `manual` line can have deductions".into());
        }
        let old = wish.name.as_ref().and_then(|name| self.rubric.item(&line.name, name));
        let mut others = self
            .rubric
            .items
            .iter()
            .filter(|item| item.line == line.name && Some(&item.name) != wish.name.as_ref());
        if others.any(|item| {
            item.title.to_lowercase() == title.to_lowercase() || (old.is_none() && item.name == title)
        }) {
            return Err(format!("there is already a deduction called {}", quoted(&title)).into());
        }
        let typed = wish.points.trim().trim_start_matches(['-', '\u{2212}']);
        let change = ItemChange {
            line: line.name.clone(),
            name: old.map_or(&title, |old| &old.name).clone(),
            points: typed_points(typed, line)?,
            description: Some(within_limit(&wish.description)?).filter(|text| !text.is_empty()),
            in_suite: old.and_then(|old| old.in_suite.clone()),
            title,
        };
        let applied = view.filter(|_| wish.name.is_none()).map(|view| {
            let result = view.assessment.result;
            let place = wish
                .at
                .as_ref()
                .and_then(|(key, number)| Place::new(self.shown_file(&result.id, key)?, *number));
            let (line, item) = (Some(change.line.clone()), Some(change.name.clone()));
            let comment = Comment { line, item, text: String::new(), private: false, place };
            Draft::about(result, request.files.as_deref(), Change::Comment(comment), Vec::new())
        });
        let replaces =
            request.takes_over(old.into_iter().flat_map(|old| &old.changes).map(|entry| &**entry))?;
        Ok([Draft::shared(Change::Item(change), replaces)].into_iter().chain(applied).collect())
    }

    /// Anyone may remove an adjustment, a decision or an unused deduction. All else is its marker's own.
    fn remove(&self, request: &Request) -> Drafts<'_> {
        let mut about = None;
        for id in &request.replaces {
            let entry = self.history.get(id).ok_or("there is nothing to remove")?;
            match &entry.change {
                Change::Item(item) if item.in_suite.is_none() => self.refuse_if_used(item)?,
                Change::Item(_) | Change::Adjust(_) | Change::Decide(_) | Change::Divide(_) => {}
                _ if entry.by == self.marker => {}
                _ => return Err(format!("only {} can remove this", entry.by).into()),
            }
            about = self.class().find(|(_, result)| entry.student.as_ref() == Some(&result.id));
        }
        let about = about.map(|(_, result)| (result, version(result).to_owned()));
        Ok(vec![Draft { about, change: Change::Remove, replaces: request.replaces.clone() }])
    }

    fn undo(&self, id: &str) -> Drafts<'_> {
        let entry =
            self.history.get(id).filter(|entry| entry.by == self.marker).ok_or("there is nothing to undo")?;
        if let Change::Item(item) = &entry.change
            && item.in_suite.is_none()
            && entry.replaces.is_empty()
        {
            self.refuse_if_used(item)?;
        }
        Ok(vec![Draft::shared(Change::Undo { entry: id.into() }, Vec::new())])
    }

    fn refuse_if_used(&self, item: &ItemChange) -> Result<(), InvalidValue> {
        match self.history.users_of(&item.line, &item.name) {
            0 => Ok(()),
            users => {
                Err(format!("{} is still given to {}", quoted(&item.title), pluralize(users, "student"))
                    .into())
            }
        }
    }
}

fn decide(
    request: &Request,
    decision: Decision,
    view: &StudentView,
) -> Result<(Change, Vec<String>), InvalidValue> {
    let state = view
        .assessment
        .lines
        .iter()
        .find(|state| state.line.name == decision.line && state.among == decision.among);
    let state = state.ok_or("the marks have just changed; check them, and decide again")?;
    Ok((Change::Decide(decision), request.takes_over(state.decisions.iter().map(|(entry, _)| *entry))?))
}

/// As in a sheet: `17.5`, `17.5/20` or `87.5%`.
fn typed_points(text: &str, line: &SheetLine) -> Result<Points, InvalidValue> {
    manual::value(text.trim(), &line.points, false)
}

fn within_limit(text: &str) -> Result<String, InvalidValue> {
    if text.chars().count() > LONGEST_TEXT {
        return Err(format!("this is longer than the limit of {LONGEST_TEXT} characters").into());
    }
    Ok(text.trim_end().trim_start_matches(['\n', '\r']).replace("\r\n", "\n"))
}
