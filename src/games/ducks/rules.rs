//! The rules of the blocks and the game, under the handout's names for its functions.

use super::colour::Colour;
use super::launch::{HEIGHT, Launch, Mouse, Pixel, Point, mouse_launch, no_greater, step_launch};

/// A block is this many pixels wide, and this many high.
pub const SIDE: i32 = 30;
pub const GROUND: i32 = HEIGHT;
/// The wall of the handout's `big-bang`.
pub const USUAL_WALL: Wall = Wall { count: 10, top: Block { x: 600, y: 300, colour: Colour::BLUE } };

/// A block, placed by its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Block {
    pub x: i32,
    pub y: i32,
    pub colour: Colour,
}

/// The arguments of `gen-blocks`: a solid column of blocks, from `top` down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wall {
    pub count: usize,
    pub top: Block,
}

/// Part 1. The handout allows either order.
pub fn gen_blocks(Wall { count, top }: Wall) -> impl Iterator<Item = Block> {
    (0..).take(count).map(move |place| Block { y: top.y + SIDE * place, ..top })
}

/// Part 2.
pub fn remove_blocks(mut blocks: Vec<Block>, point: Point) -> Vec<Block> {
    blocks.retain(|block| !block.touches(point));
    blocks
}

/// Part 6. Every block is judged against the positions before the drop.
pub fn drop_blocks(blocks: &[Block]) -> Vec<Block> {
    let drop_one =
        |&block: &Block| if block.falls(blocks) { Block { y: block.y + 1, ..block } } else { block };
    blocks.iter().map(drop_one).collect()
}

impl Block {
    /// Edges and corners count.
    pub fn touches(self, point: Point) -> bool {
        no_greater(self.x, point.x)
            && no_greater(point.x, self.x + SIDE)
            && no_greater(self.y, point.y)
            && no_greater(point.y, self.y + SIDE)
    }

    pub fn falls(self, all: &[Self]) -> bool {
        self.y + SIDE < GROUND && !all.iter().any(|other| other.holds_up(self))
    }

    /// Whether this block has a greater y than `upper` and touches it, if only at a side or a corner.
    pub fn holds_up(self, upper: Self) -> bool {
        self.y > upper.y && self.y <= upper.y + SIDE && (self.x - upper.x).abs() <= SIDE
    }
}

/// The first game. Its list of blocks is its walls, appended in this order.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub launch: Launch,
    pub walls: Vec<Wall>,
}

/// A call of one of the handout's functions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// `remove-blocks`
    Remove(Point),
    Draw(Drawing),
    /// `mouse-game`
    Mouse(Mouse, Pixel),
    /// `drop-blocks`
    Drop,
    /// `step-game`
    Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawing {
    /// Part 3: `add-blocks-to-scene`, given a plain scene of this colour.
    BlocksOn(Colour),
    /// Part 4: `game-scene`.
    Game,
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub launch: Launch,
    pub blocks: Vec<Block>,
    /// The scene that the last event asked for, if it asked for one.
    pub drawing: Option<Drawing>,
}

impl State {
    pub fn new(setup: &Setup) -> Self {
        let blocks = setup.walls.iter().copied().flat_map(gen_blocks).collect();
        Self { launch: setup.launch, blocks, drawing: None }
    }

    #[must_use]
    pub fn after(self, event: Event) -> Self {
        let game = Self { drawing: None, ..self };
        match event {
            Event::Remove(point) => Self { blocks: remove_blocks(game.blocks, point), ..game },
            Event::Draw(drawing) => Self { drawing: Some(drawing), ..game },
            Event::Mouse(mouse, at) => Self { launch: mouse_launch(game.launch, at, mouse), ..game },
            Event::Drop => Self { blocks: drop_blocks(&game.blocks), ..game },
            Event::Tick => game.step_game(),
        }
    }

    /// The launch is stepped (part 4), the blocks drop (part 7), and a flying duck smashes (part 5).
    fn step_game(self) -> Self {
        let launch = step_launch(self.launch);
        let dropped = drop_blocks(&self.blocks);
        let blocks = match launch {
            Launch::Flying(duck) => remove_blocks(dropped, duck.at),
            Launch::Waiting | Launch::Dragging(_) => dropped,
        };
        Self { launch, blocks, ..self }
    }

    pub fn has_falling_blocks(&self) -> bool {
        self.blocks.iter().any(|block| block.falls(&self.blocks))
    }
}

/// The game, as the engine knows it.
pub struct Ducks;
