//! The map file: rows and columns, the number of walls, and then a line of numbers for each row.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::map::{Cell, Map, Pieces, Tile};
use crate::base::text::{pluralize, quoted};
use crate::engine::ScriptError;

pub const NAME: &str = "map.txt";
/// The most rows in a map, and the most columns.
pub const MAX_SIDE: usize = 200;

/// There is exactly one of each.
const PIECES: [(Tile, &str); 4] = [
    (Tile::Lantern, "lantern"),
    (Tile::Player, "player"),
    (Tile::Snake, "snake"),
    (Tile::Treasure, "treasure"),
];

pub fn read(text: &str) -> Result<Map, ScriptError> {
    let lines = (1..).zip(text.lines()).map(|(number, text)| MapLine::new(number, text));
    let mut lines = lines.filter(|line| !line.text.is_empty());

    let size = lines.next().ok_or_else(|| MapLine::new(1, "").error("the map is empty"))?;
    let [rows, columns] = size.numbers(["the number of rows", "the number of columns"], 1..=MAX_SIDE)?;
    let tally = lines.next().ok_or_else(|| size.error("the map ends where the number of walls should be"))?;
    let [wall_count] = tally.numbers(["the number of walls"], 0..=rows * columns)?;

    let mut found = Found::default();
    let mut last = tally;
    for row in 0..rows {
        last = lines.next().ok_or_else(|| {
            size.error(format!("this line says {}, but the map has {row}", pluralize(rows, "row")))
        })?;
        let width = last.words().count();
        if width != columns {
            let (has, says) = (pluralize(width, "number"), pluralize(columns, "column"));
            return Err(last.error(format!("this row has {has}, but line {} says {says}", size.number)));
        }
        for (column, word) in last.words().enumerate() {
            found.add(last, Cell { row, column }, word)?;
        }
    }
    if let Some(extra) = lines.next() {
        return Err(extra.error(format!(
            "the map goes on, but line {} says {}",
            size.number,
            pluralize(rows, "row")
        )));
    }
    let [lantern, player, snake, treasure] = std::array::from_fn(|index| {
        let (tile, name) = PIECES[index];
        let missing = || last.error(format!("the map ends with no {name} ({})", tile as u8));
        found.pieces[index].map(|(cell, _)| cell).ok_or_else(missing)
    });
    let (start, treasure) = (Pieces { player: player?, snake: snake?, lantern: Some(lantern?) }, treasure?);
    if found.walls.len() != wall_count {
        let says = pluralize(wall_count, "wall");
        return Err(tally.error(format!("this line says {says}, but the map has {}", found.walls.len())));
    }
    Ok(Map { rows, columns, walls: found.walls, treasure, start })
}

/// The one form in which programs receive a map.
pub fn write(map: &Map) -> String {
    let mut text = format!("{} {}\n{}\n", map.rows, map.columns, map.walls.len());
    for row in 0..map.rows {
        for cell in map.row(row) {
            let end = if cell.column + 1 == map.columns { '\n' } else { ' ' };
            text.extend([char::from(b'0' + map.tile(map.start, cell) as u8), end]);
        }
    }
    text
}

/// What the rows have held so far.
#[derive(Default)]
struct Found {
    walls: BTreeSet<Cell>,
    /// The cell of each of [`PIECES`], and its line of the file.
    pieces: [Option<(Cell, usize)>; 4],
}

impl Found {
    fn add(&mut self, line: MapLine, cell: Cell, word: &str) -> Result<(), ScriptError> {
        let number = line.number_in(Some(word), "a cell", 0..=Tile::Treasure as usize)?;
        if number == Tile::Wall as usize {
            self.walls.insert(cell);
        } else if let Some(index) = PIECES.iter().position(|&(tile, _)| tile as usize == number)
            && let Some((_, first)) = self.pieces[index].replace((cell, line.number))
        {
            let name = PIECES[index].1;
            return Err(
                line.error(format!("this is a second {name} ({number}); the first is on line {first}"))
            );
        }
        Ok(())
    }
}

/// A line of the file, without its comment.
#[derive(Clone, Copy)]
struct MapLine<'a> {
    number: usize,
    text: &'a str,
}

impl<'a> MapLine<'a> {
    fn new(number: usize, text: &'a str) -> Self {
        Self { number, text: text.split('#').next().unwrap_or_default().trim() }
    }

    fn words(self) -> impl Iterator<Item = &'a str> {
        self.text.split_whitespace()
    }

    /// The whole line, as one number for each of `names`.
    fn numbers<const N: usize>(
        self,
        names: [&str; N],
        range: RangeInclusive<usize>,
    ) -> Result<[usize; N], ScriptError> {
        let (mut words, mut numbers) = (self.words(), [0; N]);
        for (number, name) in numbers.iter_mut().zip(names) {
            *number = self.number_in(words.next(), name, range.clone())?;
        }
        words.next().map_or(Ok(numbers), |word| {
            let names = names.join(" and ");
            Err(self.error(format!("this line should hold only {names}, but goes on with {}", quoted(word))))
        })
    }

    fn number_in(
        self,
        word: Option<&str>,
        what: &str,
        range: RangeInclusive<usize>,
    ) -> Result<usize, ScriptError> {
        word.and_then(|word| word.parse().ok()).filter(|number| range.contains(number)).ok_or_else(|| {
            let found = word.map_or("the end of the line".into(), quoted);
            self.error(format!("expected {what}, from {} to {}, found {found}", range.start(), range.end()))
        })
    }

    fn error(self, cause: impl Into<String>) -> ScriptError {
        ScriptError::in_file(NAME, self.number, cause)
    }
}
