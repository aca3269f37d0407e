//! The student's program, in the game's own terms. `ducks.rkt` is the other end.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::super::colour::Colour;
use super::super::launch::{Duck, Launch, Point};
use super::super::rules::{Block, Event, SIDE, Setup, Wall};
use super::super::script::mouse_name;
use super::faults::DucksFault;
use super::scene::Marks;
use crate::base::text::quoted;
use crate::engine::referee::racket::{CallError, Racket};

/// Numbers this close agree.
pub const TOLERANCE: f64 = 0.01;
/// Learning a program's data tries each of its functions a few times, and any try may never end.
const MOST_TRIES: usize = 16;

/// Why a call gave nothing to judge. A fault comes with a remark, which may be empty.
pub enum FailedCall {
    Trouble(CallError),
    Fault(DucksFault, String),
    /// Its data definitions could not be worked out.
    Unread(DucksFault, String),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reply<T> {
    Fine(T),
    Missing(String, usize, Vec<String>),
    Odd(String, String, String),
    Unread(String),
}

type RawBlocks = Vec<(f64, f64, String)>;

/// It holds a launch and a list of blocks, which each step replaces.
pub struct Program<'a>(pub &'a mut dyn Racket);

impl Program<'_> {
    pub fn prepare(&mut self) -> Result<(), FailedCall> {
        self.ask_until_done(json!(["prepare", Colour::ALL.map(|colour| colour.name)]), MOST_TRIES)
    }

    pub fn generate(&mut self, wall: Wall) -> Result<Vec<Block>, FailedCall> {
        let Wall { count, top } = wall;
        blocks("gen-blocks", self.ask(json!(["generate", count, top.x, top.y, top.colour.name]))?)
    }

    /// The walls are right even if `gen-blocks` is not.
    pub fn start(&mut self, setup: &Setup, seed: u64) -> Result<(), FailedCall> {
        let wall = |Wall { count, top }: &Wall| json!([count, top.x, top.y, top.colour.name]);
        let walls: Vec<_> = setup.walls.iter().map(wall).collect();
        self.ask_until_done(json!(["start", seed % (1 << 31), numbers(setup.launch), walls]), walls.len() + 1)
    }

    /// Takes back the last call of `mouse-game`, and puts this launch in its place.
    pub fn set_launch(&mut self, launch: Launch) -> Result<(), FailedCall> {
        self.ask(json!(["set-launch", numbers(launch)]))
    }

    pub fn remove_blocks(&mut self, at: Point) -> Result<Vec<Block>, FailedCall> {
        blocks("remove-blocks", self.ask(json!(["remove", at.x, at.y]))?)
    }

    pub fn drop_blocks(&mut self) -> Result<Vec<Block>, FailedCall> {
        blocks("drop-blocks", self.ask(json!(["drop"]))?)
    }

    /// Takes back the last call of `step-game`.
    pub fn undo(&mut self) -> Result<(), FailedCall> {
        self.ask(json!(["undo"]))
    }

    /// Calls `mouse-game` or `step-game`. A tick that `is_mended` has a right `drop-blocks` and `remove-blocks`.
    pub fn change_game(&mut self, event: Event, is_mended: bool) -> Result<(Launch, Vec<Block>), FailedCall> {
        let request = if event == Event::Tick { json!(["tick", is_mended]) } else { request("", event) };
        let (numbers, raw): (Vec<f64>, _) = self.ask(request)?;
        Ok((launch(&numbers), blocks(function(event), raw)?))
    }

    /// What the student's earlier homework makes of the last event, if it is there and works at all.
    pub fn own_launch(&mut self, event: Event) -> Result<Option<Launch>, FailedCall> {
        Ok(self.ask::<Option<Vec<f64>>>(request("own-", event))?.as_deref().map(launch))
    }

    /// The blocks before the last tick, put through the student's `drop-blocks` and `remove-blocks`.
    pub fn own_blocks(&mut self, drop: bool, smash: bool) -> Option<Vec<Block>> {
        blocks("step-game", self.ask::<Option<_>>(json!(["own-blocks", drop, smash])).ok()??).ok()
    }

    /// Whether the student's `remove-blocks` takes any corner of `other` to touch `block`, if it works at all.
    pub fn own_touch(&mut self, block: Block, other: Block) -> Option<bool> {
        let corners = [(0, 0), (SIDE, 0), (0, SIDE), (SIDE, SIDE)]
            .map(|(right, down)| (other.x + right, other.y + down));
        self.ask(json!(["own-touch", block.x, block.y, corners])).ok()?
    }

    /// The size of the scene, and what was added to it.
    pub fn draw_blocks(&mut self, on: Colour) -> Result<(i64, i64, Marks), FailedCall> {
        self.ask(json!(["draw-blocks", on.name]))
    }

    /// What the blocks add to the picture that `add-blocks-to-scene` makes of no blocks.
    pub fn blocks_alone(&mut self, on: Colour) -> Result<Marks, FailedCall> {
        self.ask(json!(["blocks-alone", on.name]))
    }

    /// What `game-scene` draws for the blocks, and what is different with the duck `elsewhere`.
    /// One that `is_mended` has a right `add-blocks-to-scene`.
    pub fn draw_game(&mut self, elsewhere: Point, is_mended: bool) -> Result<(Marks, Marks), FailedCall> {
        self.ask(json!(["draw-game", [elsewhere.x, elsewhere.y, 100, 0], is_mended]))
    }

    /// What the student's `add-blocks-to-scene` would add to the game's scene.
    pub fn own_drawing(&mut self) -> Option<Marks> {
        self.ask(json!(["own-drawing"])).ok()
    }

    /// For requests that get further each time they meet a limit.
    fn ask_until_done(&mut self, request: Value, tries: usize) -> Result<(), FailedCall> {
        let mut ask = || self.ask::<Value>(request.clone()).map(drop);
        let met_limit = |result: &_| {
            matches!(result, Err(FailedCall::Trouble(CallError::Timeout(_) | CallError::Memory(_))))
        };
        (1..tries).map(|_| ask()).find(|result| !met_limit(result)).unwrap_or_else(ask)
    }

    fn ask<T: DeserializeOwned>(&mut self, request: Value) -> Result<T, FailedCall> {
        match serde_json::from_value(self.0.ask(&request).map_err(FailedCall::Trouble)?) {
            Ok(Reply::Fine(result)) => Ok(result),
            Ok(Reply::Missing(name, arity, defined)) => Err(missing(name, arity, &defined)),
            Ok(Reply::Odd(function, wanted, value)) => Err(FailedCall::Fault(
                DucksFault::WrongKindOfResult { function, wanted },
                format!("It gave {value}"),
            )),
            Ok(Reply::Unread(what)) => {
                let tried = match &*what {
                    "block" => "`gen-blocks`, and a structure with `block` in its name",
                    _ => "`fling-duck`, `make-duck` and `mouse-launch`",
                };
                Err(FailedCall::Unread(
                    DucksFault::UnknownData { what },
                    format!("These were tried: {tried}."),
                ))
            }
            Err(error) => Err(FailedCall::Unread(DucksFault::Unreadable, error.to_string())),
        }
    }
}

/// The handout's function for a mouse event or a tick.
fn function(event: Event) -> &'static str {
    if event == Event::Tick { "step-game" } else { "mouse-game" }
}

fn request(prefix: &str, event: Event) -> Value {
    match event {
        Event::Mouse(mouse, at) => json!([format!("{prefix}mouse"), at.x, at.y, mouse_name(mouse)]),
        _ => json!([format!("{prefix}tick")]),
    }
}

fn missing(function: String, arity: usize, defined: &[String]) -> FailedCall {
    if defined.contains(&function) {
        return FailedCall::Fault(DucksFault::WrongArity { function, arity }, String::new());
    }
    if function == "make-game" {
        let remark = "The handout gives `(define-struct game (launch blocks))`.";
        return FailedCall::Fault(DucksFault::NoGameStructure, remark.into());
    }
    let near =
        defined.iter().find(|other| strsim::damerau_levenshtein(&function, &other.to_lowercase()) <= 2);
    let remark = near.map(|near| format!("There is a {}, but the name must be the handout's.", quoted(near)));
    FailedCall::Fault(DucksFault::NotDefined { function }, remark.unwrap_or_default())
}

pub fn numbers(launch: Launch) -> Vec<f64> {
    match launch {
        Launch::Waiting => Vec::new(),
        Launch::Dragging(at) => vec![at.x, at.y],
        Launch::Flying(Duck { at, dx, dy }) => vec![at.x, at.y, dx, dy],
    }
}

pub fn launch(numbers: &[f64]) -> Launch {
    match *numbers {
        [x, y] => Launch::Dragging(Point { x, y }),
        [x, y, dx, dy] => Launch::Flying(Duck { at: Point { x, y }, dx, dy }),
        _ => Launch::Waiting,
    }
}

pub fn agree(one: Launch, other: Launch) -> bool {
    let (one, other) = (numbers(one), numbers(other));
    one.len() == other.len() && one.iter().zip(other).all(|(one, other)| (one - other).abs() <= TOLERANCE)
}

/// Sorted, since the order of the list is the student's own.
fn blocks(function: &str, raw: RawBlocks) -> Result<Vec<Block>, FailedCall> {
    let whole = |at: f64| ((at - at.round()).abs() <= TOLERANCE && at.abs() < 1e6).then(|| at.round() as i32);
    let block = |(x, y, colour): (f64, f64, String)| match whole(x).zip(whole(y)) {
        Some((x, y)) => Ok(Block { x, y, colour: Colour::named(&colour).unwrap_or(Colour::OTHER) }),
        None => Err(FailedCall::Fault(
            DucksFault::BetweenPixels { function: function.into() },
            format!("It is at {x}, {y}."),
        )),
    };
    let mut blocks = raw.into_iter().map(block).collect::<Result<Vec<_>, _>>()?;
    blocks.sort_unstable();
    Ok(blocks)
}
