//! What a program does in the plainest situations, which the referee tries before a case.
//!
//! One wrong list can have several causes, and these tell them apart. They also show a function that
//! does nothing, which must not earn the cases in which nothing should happen.

use super::super::colour::Colour;
use super::super::launch::{Duck, Launch, Mouse, Pixel, Point, step_launch};
use super::super::part::Part;
use super::super::rules::{Block, Drawing, Event, Setup, USUAL_WALL, Wall};
use super::faults::DucksFault;
use super::program::{Program, agree};
use crate::engine::referee::Violation;

const IN_THE_AIR: Block = Block { x: 300, y: 200, colour: Colour::BLUE };
const GROUNDED: Block = Block { x: 600, y: 570, colour: Colour::BLUE };
const FAR_OFF: Launch = flying(100.0, 100.0, 280.0);
const HELD: Pixel = Pixel { x: 170, y: 420 };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Feature {
    Generating,
    Removing,
    /// `remove-blocks` gives back a block for some point or other.
    Sparing,
    Drawing,
    Mousing,
    Stepping,
    Smashing,
    Dropping,
    /// `drop-blocks` gives back any blocks at all.
    Keeping,
    DroppingInTicks,
}

impl Feature {
    fn part(self) -> Part {
        match self {
            Self::Generating => Part::Generate,
            Self::Removing | Self::Sparing => Part::Remove,
            Self::Drawing => Part::Scene,
            Self::Mousing | Self::Stepping => Part::Game,
            Self::Smashing => Part::Smash,
            Self::Dropping | Self::Keeping => Part::Drop,
            Self::DroppingInTicks => Part::Play,
        }
    }

    /// The fault of a program that lacks it, the step that shows that, and the game before the step.
    fn absence(self) -> (DucksFault, &'static str, &'static str) {
        const ONE_BLOCK: &str = "one block at 300, 200";
        match self {
            Self::Generating => (DucksFault::MakesNothing, "wall 10 600 300 blue", "no other blocks"),
            Self::Removing => (DucksFault::RemovesNothing, "remove 305 205", ONE_BLOCK),
            Self::Sparing => (DucksFault::RemovesEverything, "remove 450 350", ONE_BLOCK),
            Self::Drawing => (DucksFault::DrawsNothing, "draw-blocks white", ONE_BLOCK),
            Self::Mousing => (DucksFault::MouseIgnored, "button-down 170 420", "a waiting duck"),
            Self::Stepping => (DucksFault::DuckNeverMoves, "tick", "a duck that is flying at 100, 100"),
            Self::Smashing => (DucksFault::NeverSmashes, "tick", "a duck that is flying inside a block"),
            Self::Dropping => (DucksFault::DropsNothing, "drop", ONE_BLOCK),
            Self::Keeping => (DucksFault::DropLosesEverything, "drop", "two blocks"),
            Self::DroppingInTicks => (DucksFault::TickNeverDrops, "tick", ONE_BLOCK),
        }
    }
}

/// A trial that meets an error shows no habit.
#[derive(Default)]
pub struct Habits {
    absent: Vec<Feature>,
    pub removes_only_one: bool,
    pub smashes_before_stepping: bool,
    /// Whether a tick rightly moves a duck that hits nothing.
    pub steps_without_blocks: bool,
    /// Whether a tick works for a flying duck, and meets an error for a waiting one.
    pub fails_at_rest: bool,
    /// Whether a block stays on a lower one that overlaps it, which touches it by any reading.
    pub rests_on_overlap: bool,
}

impl Habits {
    /// Tries only the functions that the case calls.
    pub fn learn(program: &mut Program, setup: &Setup, events: &[Event], part: Option<Part>) -> Self {
        let calls = |is_wanted: fn(&Event) -> bool| events.iter().any(is_wanted);
        let (mut trials, mut habits) = (Trials(program), Self::default());
        let mut note = |feature, is_absent: bool| habits.absent.extend(is_absent.then_some(feature));
        if part == Some(Part::Generate) {
            note(Feature::Generating, trials.0.generate(USUAL_WALL).is_ok_and(|made| made.is_empty()));
        }
        if calls(|event| matches!(event, Event::Remove(_))) {
            let keeps = |at| trials.left_by_removing(&[IN_THE_AIR], at) == Some(1);
            note(Feature::Removing, [5.0, 25.0].into_iter().all(keeps));
            let loses = |at| trials.left_by_removing(&[IN_THE_AIR], at) == Some(0);
            note(Feature::Sparing, [-150.0, 5.0, 150.0].into_iter().all(loses));
            habits.removes_only_one = trials.left_by_removing(&[IN_THE_AIR; 2], 5.0) == Some(1);
        }
        if calls(|event| matches!(event, Event::Draw(Drawing::BlocksOn(_))))
            && setup.walls.iter().all(|wall| wall.count == 0)
        {
            note(Feature::Drawing, trials.draws_nothing());
        }
        if calls(|event| *event == Event::Drop) {
            note(Feature::Dropping, trials.dropped(&[IN_THE_AIR]) == Some(vec![IN_THE_AIR]));
            note(Feature::Keeping, trials.dropped(&[IN_THE_AIR, GROUNDED]) == Some(Vec::new()));
            let upper = Block { x: GROUNDED.x - 10, y: GROUNDED.y - 10, ..GROUNDED };
            habits.rests_on_overlap =
                trials.dropped(&[upper, GROUNDED]).is_some_and(|got| got.contains(&upper));
        }
        if calls(|event| matches!(event, Event::Mouse(..))) && part == Some(Part::Game) {
            let dragged = Launch::Dragging(Point { x: HELD.x.into(), y: HELD.y.into() });
            let presses = [(Launch::Waiting, Mouse::ButtonDown), (dragged, Mouse::ButtonUp)];
            note(Feature::Mousing, presses.into_iter().all(|(launch, mouse)| trials.ignores(launch, mouse)));
        }
        if calls(|event| *event == Event::Tick) {
            let stepped = trials.tick(FAR_OFF, GROUNDED).map(|(launch, _)| launch);
            note(Feature::Stepping, stepped == Some(FAR_OFF));
            habits.steps_without_blocks = stepped.is_some_and(|launch| agree(launch, step_launch(FAR_OFF)));
            habits.fails_at_rest = stepped.is_some() && trials.tick(Launch::Waiting, GROUNDED).is_none();
            note(Feature::Smashing, trials.leaves_alone(flying(605.0, 575.0, 28.0), GROUNDED));
            let launches = [FAR_OFF, Launch::Waiting];
            note(
                Feature::DroppingInTicks,
                launches.into_iter().all(|launch| trials.leaves_alone(launch, IN_THE_AIR)),
            );
            let mut smashes =
                |x| trials.tick(flying(x, 575.0, 1120.0), GROUNDED).map(|(_, left)| left.is_empty());
            habits.smashes_before_stepping = (smashes(605.0), smashes(565.0)) == (Some(true), Some(false));
        }
        habits
    }

    pub fn lacks(&self, feature: Feature) -> bool {
        self.absent.contains(&feature)
    }

    /// A violation at this step for each feature of this part that is absent.
    pub fn absences(&self, part: Option<Part>, step: usize) -> impl Iterator<Item = Violation> {
        self.absent.iter().filter(move |feature| Some(feature.part()) == part).map(move |feature| {
            let (fault, input, game) = feature.absence();
            let remark = format!(
                "An unfinished function could pass this case, so playmark added this step, with {game}."
            );
            Violation { step, input: input.into(), remarks: vec![remark], ..Violation::new(fault) }
        })
    }
}

const fn flying(x: f64, y: f64, dx: f64) -> Launch {
    Launch::Flying(Duck { at: Point { x, y }, dx, dy: 0.0 })
}

struct Trials<'a, 'b>(&'a mut Program<'b>);

impl Trials<'_, '_> {
    fn start(&mut self, launch: Launch, blocks: &[Block]) -> Option<()> {
        let walls = blocks.iter().map(|&top| Wall { count: 1, top }).collect();
        self.0.start(&Setup { launch, walls }, 0).ok()
    }

    /// The point is this far right of the first block's corner, and as far below it.
    fn left_by_removing(&mut self, blocks: &[Block], inset: f64) -> Option<usize> {
        self.start(Launch::Waiting, blocks)?;
        let at = Point { x: f64::from(blocks[0].x) + inset, y: f64::from(blocks[0].y) + inset };
        Some(self.0.remove_blocks(at).ok()?.len())
    }

    fn draws_nothing(&mut self) -> bool {
        self.start(Launch::Waiting, &[IN_THE_AIR]).is_some()
            && self.0.blocks_alone(Colour::WHITE).is_ok_and(|marks| marks.is_empty())
    }

    fn dropped(&mut self, blocks: &[Block]) -> Option<Vec<Block>> {
        self.start(Launch::Waiting, blocks)?;
        self.0.drop_blocks().ok()
    }

    fn ignores(&mut self, launch: Launch, mouse: Mouse) -> bool {
        self.start(launch, &[GROUNDED]).is_some()
            && self.0.change_game(Event::Mouse(mouse, HELD), false).is_ok_and(|(got, _)| got == launch)
    }

    /// With a right `drop-blocks` and `remove-blocks`, so that it shows `step-game` alone.
    fn tick(&mut self, launch: Launch, block: Block) -> Option<(Launch, Vec<Block>)> {
        self.start(launch, &[block])?;
        self.0.change_game(Event::Tick, true).ok()
    }

    fn leaves_alone(&mut self, launch: Launch, block: Block) -> bool {
        self.tick(launch, block).is_some_and(|(_, got)| got == [block])
    }
}
