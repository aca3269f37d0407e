//! The rules of Freefall, in the order of the handout's four stages.

use std::collections::VecDeque;

/// The map has this many rows, and this many columns.
pub const SIZE: usize = 15;
/// Lines may be placed up to this many rows above the map.
pub const SKY_ROWS: usize = 150;
pub const LASER_POWER: usize = 3;
pub const START_COLUMN: usize = 7;

/// The digit in one square: 0 is empty, 1 a stone, 2 a marching block, 3 to 9 TNT.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Block(pub u8);

pub const EMPTY: Block = Block(0);
pub const STONE: Block = Block(1);
pub const MARCHER: Block = Block(2);

impl Block {
    /// TNT's digit is the radius of its blast.
    pub fn blast_radius(self) -> Option<usize> {
        (self.0 >= 3).then_some(usize::from(self.0))
    }
}

pub type Row = [Block; SIZE];
pub type Map = [Row; SIZE];
const EMPTY_ROW: Row = [EMPTY; SIZE];
const EMPTY_MAP: Map = [EMPTY_ROW; SIZE];

/// A horizontal line of blocks, named by its left end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub row: i32,
    pub column: i32,
    pub length: i32,
    pub block: Block,
}

impl Line {
    /// Whether all of the line lies on the map or in the sky above it.
    pub fn fits(&self) -> bool {
        let end = i64::from(self.column) + i64::from(self.length);
        (-(SKY_ROWS as i32)..SIZE as i32).contains(&self.row) && self.column >= 0 && end <= SIZE as i64
    }
}

/// A command. Its direction may be any number: an invalid one changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Move(i32),
    Fire,
    Shift,
    Flip,
    Storm(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Won,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub map: Map,
    /// The rows above the map, nearest first.
    pub sky: VecDeque<Row>,
    pub player: usize,
    pub shifts: usize,
    pub flip_used: bool,
    pub storm_used: bool,
    pub result: Option<GameResult>,
}

impl State {
    /// Places the lines in order, so that where two overlap the later one wins.
    pub fn with_lines(lines: &[Line]) -> Self {
        let mut state = Self {
            map: EMPTY_MAP,
            sky: VecDeque::new(),
            player: START_COLUMN,
            shifts: 0,
            flip_used: false,
            storm_used: false,
            result: None,
        };
        for line in lines.iter().filter(|line| line.fits()) {
            let start = line.column as usize;
            state.row_mut(line.row)[start..start + line.length as usize].fill(line.block);
        }
        state
    }

    fn row_mut(&mut self, row: i32) -> &mut Row {
        let distance = row.unsigned_abs() as usize;
        if row >= 0 {
            return &mut self.map[distance];
        }
        self.sky.resize(self.sky.len().max(distance), EMPTY_ROW);
        &mut self.sky[distance - 1]
    }

    pub fn obey(&mut self, command: Command) {
        match command {
            Command::Move(direction) => self.move_player(direction),
            Command::Fire => self.fire_laser(),
            Command::Shift => self.shift_down(),
            Command::Flip => self.flip(),
            Command::Storm(direction) => self.storm(direction),
        }
    }

    /// -1 is left and 1 is right. The player never leaves the map.
    fn move_player(&mut self, direction: i32) {
        if direction == -1 || direction == 1 {
            self.player = neighbour(self.player, direction as isize).unwrap_or(self.player);
        }
    }

    /// The rows in which a shot would meet a block, nearest first, were there no TNT.
    pub fn laser_targets(&self) -> impl Iterator<Item = usize> + use<> {
        let column = self.map.map(|row| row[self.player]);
        (0..SIZE).rev().filter(move |&row| column[row] != EMPTY).take(LASER_POWER)
    }

    /// Destroys the nearest blocks above the player. TNT explodes and ends the shot.
    /// The game is won if the map is then empty, whatever waits above it.
    fn fire_laser(&mut self) {
        for row in self.laser_targets() {
            if let Some(radius) = self.map[row][self.player].blast_radius() {
                self.explode(row, self.player, radius);
                break;
            }
            self.map[row][self.player] = EMPTY;
        }
        if self.map == EMPTY_MAP {
            self.result = Some(GameResult::Won);
        }
    }

    /// Empties every square strictly inside the circle. Other TNT does not go off.
    pub fn explode(&mut self, centre_row: usize, centre_column: usize, radius: usize) {
        for (row, column) in squares() {
            if row.abs_diff(centre_row).pow(2) + column.abs_diff(centre_column).pow(2) < radius.pow(2) {
                self.map[row][column] = EMPTY;
            }
        }
    }

    /// The sideways step that marching blocks take on the next shift, if it is one.
    /// They go down, right, down, left, and so on from the start of the game.
    pub fn next_sidestep(&self) -> Option<isize> {
        [None, Some(1), None, Some(-1)][self.shifts % 4]
    }

    /// Loses if the bottom row holds any block. Otherwise all blocks move at once,
    /// and a marching block replaces whatever else arrives in its new square.
    fn shift_down(&mut self) {
        if self.map[SIZE - 1] != EMPTY_ROW {
            self.result = Some(GameResult::Lost);
            return;
        }
        let old = self.map;
        self.map[0] = self.sky.pop_front().unwrap_or(EMPTY_ROW);
        self.map[1..].copy_from_slice(&old[..SIZE - 1]);
        if let Some(sidestep) = self.next_sidestep() {
            let marchers = || squares().filter(|&(row, column)| old[row][column] == MARCHER);
            for (row, column) in marchers() {
                self.map[row + 1][column] = EMPTY;
            }
            for (row, column) in marchers() {
                self.map[row][neighbour(column, sidestep).unwrap_or(column)] = MARCHER;
            }
        }
        self.shifts += 1;
    }

    /// Turns the map upside down, once in a game.
    fn flip(&mut self) {
        if !self.flip_used {
            self.map.reverse();
        }
        self.flip_used = true;
    }

    /// Slides every block until it meets an edge or another block, once in a game.
    /// An invalid direction uses the storm up too.
    fn storm(&mut self, direction: i32) {
        if let (false, Some(wind)) = (self.storm_used, wind(direction)) {
            while self.blow_one_square(wind) {}
        }
        self.storm_used = true;
    }

    /// Moves each block that has an empty square downwind. Returns whether any moved.
    fn blow_one_square(&mut self, wind: Wind) -> bool {
        let mut moved = false;
        for (row, column) in squares() {
            if let (Some(to_row), Some(to_column)) =
                (neighbour(row, wind.down), neighbour(column, wind.right))
                && self.map[row][column] != EMPTY
                && self.map[to_row][to_column] == EMPTY
            {
                self.map[to_row][to_column] = self.map[row][column];
                self.map[row][column] = EMPTY;
                moved = true;
            }
        }
        moved
    }
}

/// Where a storm blows.
#[derive(Clone, Copy)]
pub struct Wind {
    pub name: &'static str,
    pub down: isize,
    pub right: isize,
}

pub fn wind(direction: i32) -> Option<Wind> {
    match direction {
        1 => Some(Wind { name: "left", down: 0, right: -1 }),
        2 => Some(Wind { name: "top left", down: -1, right: -1 }),
        3 => Some(Wind { name: "top right", down: -1, right: 1 }),
        4 => Some(Wind { name: "right", down: 0, right: 1 }),
        _ => None,
    }
}

/// The row or column `step` away, if it is on the map.
pub fn neighbour(index: usize, step: isize) -> Option<usize> {
    index.checked_add_signed(step).filter(|&index| index < SIZE)
}

/// Every (row, column) of the map.
pub fn squares() -> impl Iterator<Item = (usize, usize)> {
    (0..SIZE).flat_map(|row| (0..SIZE).map(move |column| (row, column)))
}

/// The game, as the engine knows it.
pub struct Freefall;
