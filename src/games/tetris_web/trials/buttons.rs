//! Finding what changes the size of the blocks and the speed, by using each control and comparing the same game.

use indexmap::IndexSet;

use crate::engine::referee::page::{Control, ControlKind, FRAMES_PER_SECOND, Layout, Moment, Page};
use crate::games::tetris_web::action::{Action, START_WORDS, mentions};
use crate::games::tetris_web::behaviours::{BIGGER, FASTER, SLOWER, SMALLER};
use crate::games::tetris_web::fault::Fault;
use crate::games::tetris_web::findings::{Halt, picture};
use crate::games::tetris_web::player::Player;
use crate::games::tetris_web::survey::{start, stir, watch};
use crate::games::tetris_web::vision::{Area, Blob};

const MOST_CONTROLS: usize = 14;
/// One press may change the size by a single pixel, which is too little to measure.
const PRESSES: usize = 3;
/// How far the piece falls, at its usual speed, before it is looked at.
const MEASURED_ROWS: f32 = 5.0;
const KEYS: [&str; 5] = ["+", "-", "=", "PageUp", "PageDown"];
const WORDS: &[&str] = &[
    "+", "-", "\u{2212}", "size", "block", "pixel", "zoom", "scale", "big", "large", "small", "crease",
    "plus", "minus", "level", "speed", "diffic", "fast", "slow", "gr\u{f6}", "klein",
];
const OPPOSITES: [(&str, &str); 4] =
    [(BIGGER, SMALLER), (SMALLER, BIGGER), (FASTER, SLOWER), (SLOWER, FASTER)];

/// One way of using one control.
#[derive(Clone)]
struct Use {
    /// The control's place on the page. Keys come after all controls.
    place: usize,
    actions: Vec<Action>,
    /// Whether they come before the game is started.
    is_early: bool,
}

/// The first piece of the first game, some time after the controls were used.
#[derive(Clone, Copy)]
struct Measure {
    piece: Blob,
    /// How far it fell, in rows. `None` if that cannot be compared, or it does not fall.
    rows: Option<f32>,
    moment: Moment,
}

pub fn try_all(player: &mut Player) -> Result<(), Halt> {
    let opening = &player.survey.opening;
    opening.replay(player.page, opening.seed)?;
    let layout = player.page.layout()?;
    let plain = measure(player, &[], false)?.ok_or(Halt::Lost("it could not measure the first piece"))?;
    let mut trial = Trial { plain, found: Vec::new(), idle: Vec::new(), unreadable: None };
    for candidate in uses(&layout) {
        trial.try_use(player, candidate)?;
    }
    // A control may take effect only with the button after it, or with one that starts a new game.
    let buttons =
        || layout.controls.iter().enumerate().filter(|(_, control)| control.kind == ControlKind::Button);
    for idle in trial.idle.clone() {
        let is_field = matches!(idle.actions[..], [Action::Set { .. }]);
        let applies = buttons().find(|(index, _)| is_field && *index > idle.place);
        let restarts = buttons().find(|(_, button)| trial.lacks_size() && mentions(button, START_WORDS));
        for (index, button) in
            applies.into_iter().chain(restarts.filter(|restarts| Some(*restarts) != applies))
        {
            let actions = [&idle.actions[..], &[Action::click(index, button)]].concat();
            trial.try_use(player, Use { actions, ..idle })?;
        }
    }
    // Or it may work only before the game starts.
    if trial.lacks_size() && player.survey.opening.starter.is_some() {
        start(player.page, player.survey.opening.seed, None)?;
        player.page.advance(2)?;
        for candidate in uses(&player.page.layout()?) {
            trial.try_use(player, Use { is_early: true, ..candidate })?;
        }
    }
    for (index, key) in KEYS.into_iter().enumerate() {
        if trial.lacks_size() || index == 1 && trial.first(SMALLER).is_none() {
            let (place, actions) = (layout.controls.len() + index, vec![Action::Key(key); PRESSES]);
            trial.try_use(player, Use { place, actions, is_early: false })?;
        }
    }
    trial.try_from_the_other_end(player)?;
    trial.conclude(player);
    Ok(())
}

struct Trial {
    plain: Measure,
    found: Vec<(&'static str, Use, Measure)>,
    /// Those that changed nothing.
    idle: Vec<Use>,
    /// A use after which no piece could be found.
    unreadable: Option<(Action, Moment)>,
}

impl Trial {
    fn first(&self, behaviour: &str) -> Option<&(&'static str, Use, Measure)> {
        self.found.iter().find(|(found, ..)| *found == behaviour)
    }

    fn lacks_size(&self) -> bool {
        self.first(BIGGER).or(self.first(SMALLER)).is_none()
    }

    fn try_use(&mut self, player: &mut Player, mut candidate: Use) -> Result<(), Halt> {
        if OPPOSITES.iter().all(|(behaviour, _)| self.first(behaviour).is_some()) {
            return Ok(());
        }
        let mut measured = measure(player, &candidate.actions, candidate.is_early)?;
        // Several presses may have gone past what the page can show.
        if measured.is_none() && candidate.actions.len() == PRESSES {
            candidate.actions.truncate(1);
            measured = measure(player, &candidate.actions, candidate.is_early)?;
        }
        let sizes = measured.map(|measured| (measured.piece.block_size(), measured.rows));
        log::debug!("after {}, the size of a block and the rows fallen are {sizes:?}", candidate.actions[0]);
        match measured.map(|measured| (change(&self.plain, &measured, player), measured)) {
            Some((Some(behaviour), measured)) => self.found.push((behaviour, candidate, measured)),
            Some((None, _)) => self.idle.push(candidate),
            None => {
                self.unreadable =
                    self.unreadable.take().or(Some((candidate.actions[0].clone(), player.page.now())))
            }
        }
        Ok(())
    }

    /// A page may start at its least or greatest setting, where one button of the pair does nothing.
    fn try_from_the_other_end(&mut self, player: &mut Player) -> Result<(), Halt> {
        for (behaviour, opposite) in OPPOSITES {
            let Some((_, first, changed)) =
                self.first(behaviour).filter(|_| self.first(opposite).is_none()).cloned()
            else {
                continue;
            };
            // A field can always be put back.
            if matches!(first.actions[0], Action::Set { .. }) {
                self.found.push((opposite, first, self.plain));
                continue;
            }
            for other in self.idle.clone().into_iter().filter(|idle| idle.place.abs_diff(first.place) <= 2) {
                let measured =
                    measure(player, &[&first.actions[..], &other.actions].concat(), first.is_early)?;
                if let Some(measured) =
                    measured.filter(|measured| change(&changed, measured, player) == Some(opposite))
                {
                    self.found.push((opposite, other, measured));
                    break;
                }
            }
        }
        Ok(())
    }

    fn conclude(&self, player: &mut Player) {
        let findings = &mut *player.findings;
        let ringed = |caption: String, measure: &Measure| {
            picture(caption, measure.moment, vec![measure.piece.area.into()])
        };
        for (can, cannot) in OPPOSITES {
            let is_size = [BIGGER, SMALLER].contains(&can);
            let mut pictures = vec![ringed("The page as it starts".into(), &self.plain)];
            if self.first(cannot).is_some() {
                findings.hold(&[cannot]);
            } else if let Some((action, moment)) = &self.unreadable {
                pictures.push(picture(format!("After {action}"), *moment, Vec::new()));
                findings.obstruct(
                    &[cannot],
                    &format!("it could not find the piece after {action}"),
                    pictures,
                );
            } else if let Some((_, used, measure)) = self.first(can) {
                pictures.push(ringed(format!("After {}", used.actions[0]), measure));
                let fault = if is_size {
                    Fault::SizeGoesOneWay { can, cannot }
                } else {
                    Fault::SpeedGoesOneWay { can, cannot }
                };
                findings.report(fault, pictures);
            } else {
                let tried: IndexSet<String> =
                    self.idle.iter().map(|idle| idle.actions[0].to_string()).collect();
                let remarks = Vec::from_iter(
                    (!tried.is_empty())
                        .then(|| format!("playmark tried {}.", Vec::from_iter(tried).join(", "))),
                );
                findings.report_with(
                    if is_size { Fault::SizeIsFixed } else { Fault::SpeedIsFixed },
                    remarks,
                    pictures,
                );
            }
        }
    }
}

/// What differs between two measures.
fn change(from: &Measure, to: &Measure, player: &Player) -> Option<&'static str> {
    let (old, new) = (from.piece.block_size(), to.piece.block_size());
    // Gaps between blocks make the blocks of different shapes seem a little different.
    let least = if from.piece.shape == to.piece.shape {
        player.survey.opening.sighting.ground.step as f32 / 2.0
    } else {
        0.08 * old
    };
    if (new - old).abs() > least.max(0.035 * old) {
        return Some(if new > old { BIGGER } else { SMALLER });
    }
    let gain = to.rows? - from.rows?;
    (gain.abs() > 0.7).then_some(if gain > 0.0 { FASTER } else { SLOWER })
}

fn uses(layout: &Layout) -> Vec<Use> {
    let mut controls: Vec<(usize, &Control)> = layout.controls.iter().enumerate().collect();
    controls.retain(|(_, control)| mentions(control, WORDS) || !mentions(control, START_WORDS));
    controls.sort_by_key(|(_, control)| !mentions(control, WORDS));
    let uses_of = |(place, control): (usize, &Control)| -> Vec<Use> {
        let actions = match control.kind {
            ControlKind::Button => vec![vec![Action::click(place, control); PRESSES]],
            ControlKind::Toggle => vec![vec![Action::click(place, control)]],
            _ => other_values(control)
                .into_iter()
                .map(|value| vec![Action::Set { control: place, value }])
                .collect(),
        };
        actions.into_iter().map(|actions| Use { place, actions, is_early: false }).collect()
    };
    controls.into_iter().take(MOST_CONTROLS).flat_map(uses_of).collect()
}

/// One value on each side of the present one.
fn other_values(control: &Control) -> Vec<String> {
    let ends = [control.options.first(), control.options.last()];
    let mut values: Vec<String> = match control.value.trim().parse::<f64>() {
        _ if control.kind == ControlKind::List => ends.into_iter().flatten().cloned().collect(),
        Ok(value) => {
            let [least, most] = ends.map(|end| end.and_then(|end| end.parse::<f64>().ok()));
            let step = if value.fract() == 0.0 { (value / 3.0).round().max(2.0) } else { value / 3.0 };
            let lower = (value - step).max(least.unwrap_or(value.min(1.0)));
            vec![lower.to_string(), (value + step).min(most.unwrap_or(f64::MAX)).to_string()]
        }
        Err(_) => vec!["15".into(), "45".into()],
    };
    values.retain(|value| *value != control.value);
    values
}

/// Plays the first game again with these actions at its start. `None` if no piece can be found after them.
fn measure(player: &mut Player, actions: &[Action], is_early: bool) -> Result<Option<Measure>, Halt> {
    let in_place = if is_early { None } else { measure_in_place(player, actions)? };
    if in_place.is_some() { Ok(in_place) } else { measure_afresh(player, actions, is_early) }
}

/// For a page that looks as it did, where the piece can be compared exactly with that of the plain game.
fn measure_in_place(player: &mut Player, actions: &[Action]) -> Result<Option<Measure>, Halt> {
    /// Every use takes this many frames.
    const USING: u32 = 4 * PRESSES as u32;
    let (opening, fall_frames) = (&player.survey.opening, player.frames_for(MEASURED_ROWS));
    let (page, sighting) = (&mut *player.page, &opening.sighting);
    opening.replay(page, opening.seed)?;
    actions.iter().try_for_each(|action| action.perform(page))?;
    let frames: u32 = actions.iter().map(|action| if matches!(action, Action::Key(_)) { 2 } else { 1 }).sum();
    page.advance(USING.saturating_sub(frames) + fall_frames)?;
    if Area::of_canvases(&page.layout()?) != Some(sighting.ground.area) {
        return Ok(None);
    }
    let (first, found) = (sighting.piece, sighting.find(&sighting.ground.retake(page)?));
    let Some(piece) = found.filter(|piece| piece.area.left == first.area.left) else { return Ok(None) };
    let (rows, moment) = ((piece.area.top - first.area.top) as f32 / first.block_size(), page.now());
    // A pause button stops the piece, and a lower level only slows it.
    page.advance(if rows < 2.0 { fall_frames } else { 0 })?;
    let is_falling = rows >= 2.0 || sighting.find(&sighting.ground.retake(page)?) != Some(piece);
    Ok(Some(Measure { piece, rows: is_falling.then_some(rows), moment }))
}

fn measure_afresh(player: &mut Player, actions: &[Action], is_early: bool) -> Result<Option<Measure>, Halt> {
    let (opening, keys) = (&player.survey.opening, player.survey.keys);
    let (starter, usual) = (opening.starter.as_ref(), opening.sighting.frames_per_row);
    let patience = (4 * FRAMES_PER_SECOND).max(player.frames_for(MEASURED_ROWS));
    let page = &mut *player.page;
    start(page, opening.seed, starter.filter(|_| !is_early))?;
    page.advance(2)?;
    actions.iter().try_for_each(|action| action.perform(page))?;
    let find = |page: &mut dyn Page| {
        if usual.is_some() { watch(page, patience) } else { stir(page, [keys.left, keys.right]) }
    };
    let mut sighting = if is_early { None } else { find(page)? };
    // A page that waits to be started may be waiting again.
    if let Some(starter) = starter.filter(|_| sighting.is_none()) {
        starter.perform(page)?;
        sighting = find(page)?;
    }
    Ok(sighting.map(|sighting| {
        // Its measure of speed is rough, so only a great change counts.
        let ratio = usual.zip(sighting.frames_per_row).map(|(old, new)| old / new);
        let rows = ratio.filter(|ratio| !(0.5..1.8).contains(ratio)).map(|ratio| MEASURED_ROWS * ratio);
        Measure { piece: sighting.latest, rows, moment: page.now() }
    }))
}
