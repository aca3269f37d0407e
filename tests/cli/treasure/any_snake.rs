//! A second model of the rules, sharing no code with the engine, that follows every choice of the snake.
//!
//! Until a game ends, the player's path does not depend on the snake. So it is
//! enough to keep, for each move, the set of cells that the snake may be in.

use std::collections::BTreeSet;

pub type Cell = (i32, i32);

pub const WALL: u8 = 1;
pub const LANTERN: u8 = 2;
pub const PLAYER: u8 = 3;
pub const SNAKE: u8 = 4;
pub const TREASURE: u8 = 5;

#[derive(Clone)]
pub struct Grid {
    pub columns: usize,
    /// In reading order.
    pub cells: Vec<u8>,
}

impl Grid {
    pub fn read(map: &str) -> Self {
        let numbers: Vec<u8> = map.split_whitespace().map(|word| word.parse().unwrap()).collect();
        Self { columns: numbers[1].into(), cells: numbers[3..].to_vec() }
    }

    pub fn at(&self, (row, column): Cell) -> Option<u8> {
        let is_inside = row >= 0 && (0..self.columns as i32).contains(&column);
        self.cells.get(is_inside.then(|| row as usize * self.columns + column as usize)?).copied()
    }

    pub fn find(&self, number: u8) -> Cell {
        let index = self.cells.iter().position(|&found| found == number).unwrap();
        ((index / self.columns) as i32, (index % self.columns) as i32)
    }
}

pub fn around((row, column): Cell) -> impl Iterator<Item = Cell> {
    (0..9).filter(|&index| index != 4).map(move |index| (row + index / 3 - 1, column + index % 3 - 1))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact {
    Opens,
    Moves,
    HitsWall,
    HitsBorder,
    Ignores,
    TakesLantern,
    Undoes,
    UndoesNothing,
    ReturnsLantern,
    SnakeHasSteps(usize),
    /// The snake steps while next to this, where `None` is the border.
    SnakeBeside(Option<u8>),
    SnakeTwoAway,
    SnakeInSight,
    Wins,
    Bitten,
    WalksOntoSnake,
    KeysRunOut,
}

#[derive(Default)]
pub struct Games {
    /// What happens at some key, whatever the snake does.
    pub certain: BTreeSet<Fact>,
    /// What happens in at least one game.
    pub possible: BTreeSet<Fact>,
    /// The disputable rulings that at least one game turns on.
    pub rulings: BTreeSet<&'static str>,
}

#[derive(Clone)]
struct Position {
    player: Cell,
    snakes: BTreeSet<Cell>,
    has_lantern: bool,
}

impl Games {
    pub fn explore(grid: &Grid, keys: &str) -> Self {
        let mut games = Self::default();
        let mut now =
            Position { player: grid.find(PLAYER), snakes: [grid.find(SNAKE)].into(), has_lantern: false };
        let (mut history, mut wasted_a_key) = (Vec::<Position>::new(), false);
        games.always(Fact::Opens);
        for key in keys.chars() {
            let (row, column) = now.player;
            let ahead = "wsad"
                .find(key)
                .map(|way| [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)][way]);
            let fact = match ahead.map(|cell| (cell, grid.at(cell))) {
                None if key == 'u' => {
                    games.rulings.extend(wasted_a_key.then_some("undo after a wasted key"));
                    let earlier = history.pop();
                    let fact = earlier.as_ref().map_or(Fact::UndoesNothing, |earlier| {
                        if earlier.has_lantern == now.has_lantern {
                            Fact::Undoes
                        } else {
                            Fact::ReturnsLantern
                        }
                    });
                    now = earlier.unwrap_or(now);
                    fact
                }
                None => Fact::Ignores,
                Some((_, None)) => Fact::HitsBorder,
                Some((_, Some(WALL))) => Fact::HitsWall,
                Some((player, Some(number))) => {
                    history.push(now.clone());
                    let takes = number == LANTERN && !now.has_lantern;
                    now = Position { player, has_lantern: now.has_lantern || takes, ..now };
                    now.snakes = games.after_move(grid, &now);
                    if takes { Fact::TakesLantern } else { Fact::Moves }
                }
            };
            games.always(fact);
            games.rulings.extend(key.is_uppercase().then_some("a capital"));
            wasted_a_key |= [Fact::Ignores, Fact::HitsBorder, Fact::HitsWall].contains(&fact);
            if now.snakes.is_empty() {
                return games;
            }
        }
        games.always(Fact::KeysRunOut);
        games
    }

    pub fn endings(&self) -> Vec<Fact> {
        let endings = [Fact::Wins, Fact::Bitten, Fact::WalksOntoSnake, Fact::KeysRunOut];
        endings.into_iter().filter(|ending| self.possible.contains(ending)).collect()
    }

    fn always(&mut self, fact: Fact) {
        self.certain.insert(fact);
        self.possible.insert(fact);
    }

    /// Where the snake may be, in the games that go on.
    fn after_move(&mut self, grid: &Grid, now: &Position) -> BTreeSet<Cell> {
        let turns: Vec<_> = now.snakes.iter().map(|&snake| self.turn(grid, now, snake)).collect();
        let is_shared = |fact: &&Fact| turns.iter().all(|(facts, _)| facts.contains(fact));
        self.certain.extend(turns[0].0.iter().filter(is_shared));
        self.possible.extend(turns.iter().flat_map(|(facts, _)| facts));
        turns.into_iter().flat_map(|(_, steps)| steps).collect()
    }

    fn turn(&mut self, grid: &Grid, now: &Position, snake: Cell) -> (Vec<Fact>, Vec<Cell>) {
        let player = now.player;
        let apart = |cell: Cell| [(cell.0 - player.0).abs(), (cell.1 - player.1).abs()];
        let distance = apart(snake)[0].max(apart(snake)[1]);
        let squeezes =
            |to: &Cell| grid.at((snake.0, to.1)) == Some(WALL) && grid.at((to.0, snake.1)) == Some(WALL);
        if grid.at(player) == Some(TREASURE) {
            self.rulings.extend((distance == 1).then_some("a win beside the snake"));
            return (vec![Fact::Wins], Vec::new());
        }
        if distance <= 1 {
            self.rulings.extend(squeezes(&player).then_some("between walls"));
            self.rulings.extend((grid.at(player) == Some(LANTERN)).then_some("a bite on the lantern"));
            return (vec![if distance == 0 { Fact::WalksOntoSnake } else { Fact::Bitten }], Vec::new());
        }
        let is_free = |cell: &Cell| match grid.at(*cell) {
            Some(LANTERN) => now.has_lantern,
            number => !matches!(number, None | Some(WALL | TREASURE)),
        };
        let mut steps: Vec<Cell> = around(snake).filter(is_free).collect();
        let mut facts: Vec<Fact> = around(snake).map(|cell| Fact::SnakeBeside(grid.at(cell))).collect();
        facts.push(Fact::SnakeHasSteps(steps.len()));
        facts.extend((distance == 2).then_some(Fact::SnakeTwoAway));
        let sight = if now.has_lantern { 6 } else { 3 };
        facts.extend(
            steps.iter().any(|&cell| apart(cell)[0] + apart(cell)[1] <= sight).then_some(Fact::SnakeInSight),
        );
        self.rulings.extend(steps.iter().any(squeezes).then_some("between walls"));
        if steps.is_empty() {
            self.rulings.insert("a walled-in snake");
            steps.push(snake);
        }
        (facts, steps)
    }
}
