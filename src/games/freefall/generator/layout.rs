//! Making up the lines of a script.

use super::draft::has_blocks;
use super::scope::may_use;
use crate::engine::scripts::Scope;
use crate::engine::{Chance, ChanceExt};
use crate::games::freefall::rules::{
    Block, LASER_POWER, Line, MARCHER, SIZE, SKY_ROWS, START_COLUMN, STONE, State,
};

const WIDTH: i32 = SIZE as i32;
const LAST: i32 = WIDTH - 1;
const TOP_OF_SKY: i32 = -(SKY_ROWS as i32);

pub struct Layout {
    pub lines: Vec<Line>,
    /// The column in which there is most to shoot at.
    pub target: i32,
    /// How many shifts bring in the highest line.
    pub depth: i32,
}

pub fn lay_out(scope: &Scope, chance: &mut dyn Chance) -> Layout {
    let target =
        if scope.includes("move") && chance.one_in(2) { edgy(chance, 0, LAST) } else { START_COLUMN as i32 };
    let falls = matches!(scope.focus, "shift" | "marching" | "above") && !chance.one_in(8);
    let lowest = if falls { chance.between(2, LAST - 4) } else { LAST };
    let mut mason = Mason { scope, chance, lines: Vec::new(), target, lowest };
    let depth = mason.build();
    if !has_blocks(&State::with_lines(&mason.lines)) {
        mason.scatter(1);
    }
    Layout { lines: mason.lines, target, depth }
}

struct Mason<'a> {
    scope: &'a Scope,
    chance: &'a mut dyn Chance,
    lines: Vec<Line>,
    target: i32,
    /// The rows below this one stay empty, so that there is room to fall.
    lowest: i32,
}

impl Mason<'_> {
    /// Returns the depth of the sky.
    fn build(&mut self) -> i32 {
        let focus = self.scope.focus;
        let clutter = match self.chance.between(0, 39) {
            0 if focus == "place" => self.chance.between(100, 260),
            ..4 => self.chance.between(12, 30),
            4..20 => self.chance.between(3, 8),
            _ => self.chance.between(1, 2),
        };
        match focus {
            "win" => self.winnable(),
            "above" if self.chance.one_in(3) => return self.relay(),
            "tnt" if self.chance.one_in(2) => self.slab(),
            _ if self.chance.one_in(16) => self.slab(),
            _ => self.scatter(clutter),
        }
        match focus {
            "laser" => self.stack(),
            "tnt" => self.charge(),
            "marching" => (0..self.chance.between(1, 3)).for_each(|_| self.collision()),
            "win" => {}
            _ if may_use(self.scope, "laser") && self.chance.one_in(3) => self.stack(),
            _ => {}
        }
        if self.scope.includes("place") && self.chance.one_in(if focus == "place" { 2 } else { 6 }) {
            (0..self.chance.between(1, 3)).for_each(|_| self.misfit());
        }
        if focus == "above" || (self.scope.includes("above") && self.chance.one_in(3)) {
            self.clouds()
        } else {
            0
        }
    }

    fn block(&mut self) -> Block {
        let odds = |topic| if self.scope.focus == topic { 2 } else { 5 };
        if self.scope.includes("marching") && self.chance.one_in(odds("marching")) {
            MARCHER
        } else if self.scope.includes("tnt") && self.chance.one_in(odds("tnt") + 2) {
            self.tnt()
        } else {
            STONE
        }
    }

    fn tnt(&mut self) -> Block {
        Block(self.chance.between(3, 9) as u8)
    }

    fn put(&mut self, row: i32, column: i32, block: Block) {
        self.lines.push(Line { row, column, length: 1, block });
    }

    /// A line that fits, anywhere in this row.
    fn line_in(&mut self, row: i32) -> Line {
        let length =
            if self.chance.one_in(2) { self.chance.between(1, 3) } else { edgy(self.chance, 1, WIDTH) };
        Line { row, column: edgy(self.chance, 0, WIDTH - length), length, block: self.block() }
    }

    fn scatter(&mut self, count: i32) {
        for _ in 0..count {
            let row = match self.lines.last() {
                Some(last) if (0..WIDTH).contains(&last.row) && self.chance.one_in(5) => last.row,
                _ => edgy(self.chance, 0, self.lowest),
            };
            let line = self.line_in(row);
            self.lines.push(line);
        }
    }

    /// Whole rows, which show the whole outline of a blast.
    fn slab(&mut self) {
        for row in 0..=self.lowest {
            self.lines.push(Line { row, column: 0, length: WIDTH, block: STONE });
        }
    }

    /// Blocks above one another in the target column, with or without gaps.
    fn stack(&mut self) {
        let (top, is_solid) = (edgy(self.chance, 0, self.lowest), self.chance.one_in(3));
        for index in 0..self.chance.between(1, 7) {
            let row =
                if is_solid { (top + index) % (self.lowest + 1) } else { edgy(self.chance, 0, self.lowest) };
            let block = self.block();
            self.put(row, self.target, block);
        }
    }

    /// TNT in the target column, and perhaps blocks in front of it and behind it.
    fn charge(&mut self) {
        if self.chance.one_in(2) {
            self.stack();
        }
        for _ in 0..self.chance.one_of(&[1, 1, 2]) {
            let (row, block) = (edgy(self.chance, 0, self.lowest), self.tnt());
            self.put(row, self.target, block);
        }
    }

    /// A marcher, and a block that falls into its path or just misses it.
    fn collision(&mut self) {
        let (row, column) = (edgy(self.chance, 1, self.lowest), edgy(self.chance, 0, LAST));
        self.put(row, column, MARCHER);
        let other = (row - self.chance.between(0, 2), column + self.chance.between(-1, 1));
        if other.0 >= 0 && (0..WIDTH).contains(&other.1) && other != (row, column) {
            let block = self.block();
            self.put(other.0, other.1, block);
        }
    }

    /// Few enough blocks to clear, and now and then one that is easily overlooked.
    fn winnable(&mut self) {
        self.stack();
        if self.scope.includes("move") {
            for _ in 0..self.chance.between(0, 2) {
                let (row, column, block) =
                    (edgy(self.chance, 0, LAST), edgy(self.chance, 0, LAST), self.block());
                self.put(row, column, block);
            }
        } else if self.chance.one_in(8) {
            let (row, column) = (edgy(self.chance, 0, LAST), self.chance.one_of(&[0, LAST, self.target + 1]));
            self.put(row, column, STONE);
        }
    }

    /// A line that must be ignored, at any place among the others.
    fn misfit(&mut self) {
        let row = edgy(self.chance, 0, LAST);
        let mut line = self.line_in(row);
        let by = self.chance.one_of(&[1, 1, 1, 1, 2, 3, 15, 1000]);
        let may_be_above = self.scope.includes("above") || !may_use(self.scope, "shift");
        match self.chance.between(0, 5) {
            0 => line.column = -by,
            1 => line.column = LAST + by,
            2 => line.length = WIDTH - line.column + by,
            3 if may_be_above => line.row = -by.min(SKY_ROWS as i32),
            4 => line.column = WIDTH - line.length + by,
            _ => line.row = LAST + by,
        }
        let place = self.chance.between(0, self.lines.len() as i32);
        self.lines.insert(place as usize, line);
    }

    /// Lines just above the map.
    fn clouds(&mut self) -> i32 {
        let depth = self.chance.between(1, (LAST - self.lowest).clamp(2, 8));
        for index in 0..self.chance.between(1, 5) {
            let row = if index == 0 { -depth } else { -self.chance.between(1, depth) };
            let mut line = self.line_in(row);
            if index > 0 && self.chance.one_in(6) {
                line.column = self.chance.one_of(&[-1, WIDTH + 1 - line.length]);
            }
            self.lines.push(line);
        }
        depth
    }

    /// Stones that arrive in turn, so that shooting the lowest never clears the map, and the
    /// game lasts until lines from high in the sky have arrived.
    fn relay(&mut self) -> i32 {
        let top = if self.chance.one_in(2) { TOP_OF_SKY } else { self.chance.between(TOP_OF_SKY, -WIDTH) };
        let (mut row, mut side) = (self.chance.between(0, 2), 0);
        self.target = START_COLUMN as i32;
        while row > top {
            // A player who cannot move needs enough stones to use up each shot.
            let (stones, step) = if self.scope.includes("move") { (1, 1) } else { (LASER_POWER as i32, 0) };
            for above in 0..stones {
                self.put(row - above, self.target + side, STONE);
            }
            (row, side) = (row - self.chance.between(11, 13), step - side);
        }
        for row in [top + 1, top, top - 1] {
            if row == top || self.chance.one_in(2) {
                let line = self.line_in(row);
                self.lines.push(line);
            }
        }
        2 - top
    }
}

/// A number from `low` to `high`, often at or next to either end.
pub fn edgy(chance: &mut dyn Chance, low: i32, high: i32) -> i32 {
    if chance.one_in(3) {
        chance.one_of(&[low, low, low + 1, high - 1, high, high]).clamp(low, high)
    } else {
        chance.between(low, high)
    }
}
