//! Finding out which [`Extras`] a program draws.

use std::collections::BTreeSet;

use super::board::Board;
use super::bricks::{Bricks, CELL};
use super::extras::Extras;
use super::program::{Identity, Mark, Program, Scene};
use super::survey::Survey;
use crate::games::tetra::rules::Event;

/// The games that show whether there are any extras.
const SAMPLE_GAMES: usize = 6;

/// One of seven previews is missed in this many games about once in a million times.
const QUIET_GAMES: usize = 100;

/// With more previews or paints than this, some would be missed.
const MOST_KINDS: usize = 16;

/// Still squares are the board's own cells if this many have one paint.
const BACKDROP: usize = 12;

const LARGEST_PIECE: usize = 5;

const SHADOW: &str = "a shadow of the piece could not be told from the bricks";

const PREVIEW: &str = "squares that stand still on the board could not be told from the bricks";

/// The brick-like marks of a game whose first piece has been falling for a while.
pub struct Sample {
    piece: Vec<Mark>,
    shadow: Vec<Mark>,
    /// The others that have not moved.
    rest: Vec<Mark>,
    is_rest_on_top: bool,
}

pub struct Inquiry<'a, 'p> {
    program: &'a mut Program<'p>,
    survey: &'a Survey,
    period: i32,
    backdrop: BTreeSet<Identity>,
}

/// Learns a program's extras, and takes its previews out of `still`. An error says what
/// cannot be read; it is better that a person marks the program than that it is misread.
pub fn find(
    program: &mut Program,
    survey: &Survey,
    still: &mut BTreeSet<Identity>,
) -> Result<Extras, &'static str> {
    let Some(period) = survey.period else { return Ok(Extras::default()) };
    let is_backdrop = |mark: &&Identity| still.iter().filter(|other| other[4] == mark[4]).count() >= BACKDROP;
    let backdrop = still.iter().filter(is_backdrop).copied().collect();
    let mut inquiry = Inquiry { program, survey, period, backdrop };
    let mut extras = inquiry.learn()?;
    if extras.kinds() == 0 {
        return Ok(extras);
    }
    (0..SAMPLE_GAMES).map_while(|seed| inquiry.verify(&extras, seed)).collect::<Result<(), _>>()?;
    // What never changes is a decoration, which is left out like any other.
    if extras.previews.len() == 1 {
        still.extend(std::mem::take(&mut extras.previews).into_iter().flatten());
    }
    still.retain(|mark| !extras.previews.iter().any(|preview| preview.contains(mark)));
    Ok(extras)
}

impl Inquiry<'_, '_> {
    fn board(&self) -> &Board {
        &self.survey.board
    }

    fn places<'m>(&self, marks: impl IntoIterator<Item = &'m Mark>) -> Bricks {
        marks.into_iter().map(|mark| self.board().place(mark)).collect()
    }

    fn is_high(&self, mark: &Mark) -> bool {
        self.board().place(mark).1 < self.board().sky()
    }

    fn marks(&self, scene: Scene) -> Vec<Mark> {
        let is_wanted =
            |mark: &Mark| self.board().is_brick(mark) && !self.backdrop.contains(&mark.identity());
        scene.marks.into_iter().filter(is_wanted).collect()
    }

    /// `None` if the game has ended or met trouble, which the cases will meet again.
    fn after(&mut self, event: Event, times: i32) -> Option<Vec<Mark>> {
        let times = if event == Event::Tick { times * self.period } else { times };
        let scene = self.program.obey(event, times).ok().filter(|scene| !scene.is_over)?;
        Some(self.marks(scene))
    }

    fn sample(&mut self, seed: usize) -> Option<Sample> {
        self.program.start(self.survey.way, seed).ok()?;
        let (early, late) = (self.after(Event::Tick, 2)?, self.after(Event::Tick, 5)?);
        let copies = |marks: &[Mark], mark: &Mark| {
            marks.iter().filter(|other| other.identity() == mark.identity()).count()
        };
        let (mut rest, piece): (Vec<Mark>, Vec<Mark>) =
            late.iter().partition(|mark| copies(&early, mark) > 0);
        let falling = self.places(&piece);
        // A piece that is passing over marks just like its own leaves it unclear which are which.
        if falling.letter().is_none() || rest.iter().any(|mark| copies(&early, mark) != copies(&late, mark)) {
            return None;
        }
        let is_copy = |mark: &&Mark| {
            let alike =
                self.places(rest.iter().filter(|other| other.paint == mark.paint && !self.is_high(other)));
            !self.is_high(mark)
                && falling.shift_to(&alike).is_some_and(|(right, down)| right == 0 && down > 0)
        };
        let mut shadow: Vec<Mark> = rest.iter().filter(is_copy).copied().collect();
        if !shadow.is_empty() {
            // A piece of the pile that happens to lie beneath does not follow an arrow.
            let is_left = falling.left() > self.board().width - falling.right();
            let moved = self.after(if is_left { Event::Left } else { Event::Right }, 1);
            if moved.is_some_and(|moved| moved != late && shadow.iter().all(|mark| moved.contains(mark))) {
                shadow.clear();
            }
        }
        rest.retain(|mark| !shadow.contains(mark));
        let is_rest_on_top = late.iter().find(|mark| !shadow.contains(mark)) == rest.first();
        Some(Sample { piece, shadow, rest, is_rest_on_top })
    }

    fn learn(&mut self) -> Result<Extras, &'static str> {
        let samples: Vec<Sample> = (0..SAMPLE_GAMES).filter_map(|seed| self.sample(seed)).collect();
        // Low down, only a whole piece in every game is a preview. Anything else there is debris.
        let is_whole = samples.iter().all(|sample| self.places(&sample.rest).letter().is_some());
        let is_near = |mark: &Mark| {
            let (x, y) = self.board().place(mark);
            mark.shows
                && (-CELL..=self.board().width).contains(&x)
                && (-CELL..self.board().floor).contains(&y)
        };
        let mut rests = samples.iter().flat_map(|sample| &sample.rest);
        let has_preview = rests.any(|mark| is_near(mark) && (is_whole || self.is_high(mark)));
        let mut extras = Extras::default();
        if !has_preview && samples.iter().all(|sample| sample.shadow.is_empty()) {
            return Ok(extras);
        }
        let (mut pieces, mut last_news) = (Vec::new(), 0);
        for seed in 0.. {
            if seed > last_news + QUIET_GAMES {
                break;
            }
            let Some(Sample { piece, shadow, rest, is_rest_on_top }) = self.sample(seed) else { continue };
            let preview: Vec<Identity> =
                rest.iter().filter(|mark| is_whole || self.is_high(mark)).map(Mark::identity).collect();
            let mut is_news = has_preview && !preview.is_empty() && extras.previews.insert(preview);
            shadow.iter().for_each(|mark| is_news |= extras.shadow_paints.insert(mark.paint));
            if extras.kinds() > MOST_KINDS {
                return Err(if extras.previews.len() > MOST_KINDS { PREVIEW } else { SHADOW });
            }
            (extras.is_on_top, last_news) = (is_rest_on_top, if is_news { seed } else { last_news });
            pieces.push(piece);
        }
        // A shadow may share a border's paint with the bricks, but each brick needs one that it lacks.
        let survives = |piece: &Vec<Mark>| {
            self.places(piece.iter().filter(|mark| !extras.shadow_paints.contains(&mark.paint)))
                == self.places(piece)
        };
        if pieces.iter().all(survives) { Ok(extras) } else { Err(SHADOW) }
    }

    /// Follows a piece down one side or the middle, and past its landing, to see that the extras
    /// are known in every scene and hide nothing.
    fn verify(&mut self, extras: &Extras, seed: usize) -> Option<Result<(), &'static str>> {
        let mut board = self.board().clone();
        board.extras = extras.clone();
        self.program.start(self.survey.way, seed).ok()?;
        self.after(Event::Tick, 1)?;
        let (arrow, times) =
            [(Event::Left, board.width), (Event::Right, board.width), (Event::Left, 0)][seed % 3];
        let (mut marks, mut most, mut is_falling) = (self.after(arrow, times)?, 0, true);
        for _ in 0..board.floor / CELL + 6 {
            let Some(next) = self.after(Event::Tick, 1) else { return Some(Ok(())) };
            marks = next;
            let seen = board.read(marks.iter());
            let high = seen.only(|_, y| y < board.sky());
            is_falling &= high.bottom() < board.sky() - CELL;
            let is_hidden = is_falling && high.len() < most;
            most = most.max(high.len());
            if is_hidden
                || !extras.previews.is_empty() && extras.preview_in(&Vec::from_iter(&marks)).is_none()
            {
                return Some(Err(PREVIEW));
            }
        }
        // A second piece has its own shadow, and the first must not have taken on a shadow's paint.
        let seen = board.read(marks.iter());
        let shaded = self.places(marks.iter().filter(|mark| extras.shadow_paints.contains(&mark.paint)));
        let least =
            usize::from(!extras.shadow_paints.is_empty() && !seen.is_empty() && seen.top() < board.sky());
        let shadow = shaded.without(&seen).only(|_, y| y >= board.sky());
        Some(if (least..=LARGEST_PIECE).contains(&shadow.len()) { Ok(()) } else { Err(SHADOW) })
    }
}
