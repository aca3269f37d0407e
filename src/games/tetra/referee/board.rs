//! Finding the board in a program's scenes, and the bricks on it. Bricks are the squares
//! that move, so colours, grid lines, panels and backgrounds make no difference.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::bricks::{Bricks, CELL};
use super::details::Side;
use super::extras::Extras;
use super::program::{Area, Fill, Identity, Mark, Scene};
use crate::engine::Frame;
use crate::games::tetra::rules::{HEIGHT, WIDTH};

const CLASSIC: (i32, i32) = (WIDTH as i32 * CELL, HEIGHT as i32 * CELL);
/// The most cells that a board may have each way.
const LARGEST: i32 = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    /// The top left corner and the side of a cell, in tenths of a pixel.
    origin: (i32, i32),
    cell: i32,
    /// The side and the fill of the squares that are bricks. Fainter ones are a piece's shadow.
    side: i32,
    fill: Fill,
    /// In halves of a cell, like all that follows.
    pub width: i32,
    pub floor: i32,
    /// The whole width of the scene that the bricks are placed on.
    room: i32,
    /// Whether the picture alone leaves the walls or the floor in doubt.
    pub is_in_doubt: bool,
    /// How far a wall may be from where it is thought to be.
    pub slack: i32,
    pub extras: Extras,
}

/// The marks that most of these scenes have.
pub fn still_marks(games: &[Vec<Scene>]) -> BTreeSet<Identity> {
    let scenes: BTreeSet<BTreeSet<Identity>> =
        games.iter().flatten().map(|scene| scene.marks.iter().map(Mark::identity).collect()).collect();
    let counts = tally(scenes.iter().flatten().copied());
    counts.into_iter().filter(|&(_, count)| 3 * count > 2 * scenes.len()).map(|(mark, _)| mark).collect()
}

fn tally<T: Ord>(items: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<T> {
    tally(items).into_iter().max_by_key(|&(_, count)| count).map(|(item, _)| item)
}

fn is_square(area: Area) -> bool {
    4 * (area.width() - area.height()).abs() <= area.width()
}

fn is_brick(mark: &Mark, side: i32, fill: Fill) -> bool {
    mark.fill == fill && is_square(mark.area) && 8 * (mark.area.width() - side).abs() <= side
}

/// A length in halves of a cell, to the nearest.
fn halves(length: i32, cell: i32) -> i32 {
    (2 * CELL * length + cell).div_euclid(2 * cell)
}

impl Board {
    /// From the scenes of a few games, each in order.
    pub fn find(games: &[Vec<Scene>], still: &BTreeSet<Identity>) -> Option<Self> {
        let moving = |scene: &Scene| -> Vec<Mark> {
            let marks = scene.marks.iter().filter(|mark| mark.shows && is_square(mark.area));
            marks.filter(|mark| !still.contains(&mark.identity())).copied().collect()
        };
        let games: Vec<Vec<Vec<Mark>>> = games.iter().map(|game| game.iter().map(moving).collect()).collect();
        let pairs = games.iter().flat_map(|game| game.windows(2));
        let arrivals: Vec<&Mark> =
            pairs.flat_map(|pair| pair[1].iter().filter(|mark| !pair[0].contains(mark))).collect();
        let kinds = tally(arrivals.iter().map(|mark| (mark.fill, mark.area.width())));
        let most = kinds.values().copied().max()?;
        let (&(fill, side), _) = kinds.iter().rfind(|&(_, count)| 8 * count >= most)?;

        let neighbours = games.iter().flatten().flat_map(|marks| {
            let bricks = marks.iter().filter(|mark| is_brick(mark, side, fill));
            let middles: Vec<(i32, i32)> = bricks.map(|mark| mark.area.middle()).collect();
            let nearest = |&(x, y): &(i32, i32)| {
                let gaps = middles.iter().map(|other| (other.0 - x).abs().max((other.1 - y).abs()));
                gaps.filter(|&gap| 3 * gap > side).min()
            };
            middles.iter().filter_map(nearest).collect::<Vec<_>>()
        });
        let cell = commonest(neighbours).filter(|&gap| gap <= 2 * side).unwrap_or(side).max(1);

        let bricks: Vec<&Mark> = arrivals.into_iter().filter(|mark| is_brick(mark, side, fill)).collect();
        let scene = commonest(bricks.iter().map(|mark| mark.scene))?;
        let size = |area: Area| (halves(area.width(), cell), halves(area.height(), cell));
        let backdrops = still.iter().map(|&[left, top, right, bottom, _]| Area { left, top, right, bottom });
        let painted_cells = backdrops.clone().filter(|&area| size(area) == (CELL, CELL)).reduce(Area::around);
        let holds_bricks = |area: &Area| {
            let inside =
                bricks.iter().filter(|mark| (area.left..=area.right).contains(&mark.area.middle().0));
            2 * inside.count() > bricks.len()
        };
        let classic = [scene]
            .into_iter()
            .chain(backdrops)
            .chain(painted_cells)
            .filter(holds_bricks)
            .find(|&area| size(area) == CLASSIC);
        let area = classic.unwrap_or(scene);

        // The grid is where the bricks are, even if they sit on the corners of the drawn cells.
        let offset = |edge: i32, middle: fn(&Mark) -> i32| {
            let phase =
                commonest(bricks.iter().map(|mark| (middle(mark) - cell / 2 - edge).rem_euclid(cell)));
            phase.map_or(0, |phase| if 2 * phase >= cell { phase - cell } else { phase })
        };
        let offset =
            (offset(area.left, |mark| mark.area.middle().0), offset(area.top, |mark| mark.area.middle().1));
        let is_off = |offset: i32| 4 * offset.abs() > cell;
        let (room, floor) = (size(area).0 / CELL * CELL, size(area).1 / CELL * CELL);
        let is_plausible =
            (4 * CELL..=2 * LARGEST * CELL).contains(&room) && (8 * CELL..=LARGEST * CELL).contains(&floor);
        is_plausible.then_some(Self {
            origin: (area.left + offset.0, area.top + offset.1),
            cell,
            side,
            fill,
            width: room.min(CLASSIC.0),
            floor,
            room,
            is_in_doubt: classic.is_none() || is_off(offset.0) || is_off(offset.1),
            slack: if is_off(offset.0) { CELL } else { 0 },
            extras: Extras::default(),
        })
    }

    /// The same board, as wide as its scene, for seeing how far a piece can go.
    pub fn unwalled(&self) -> Self {
        Self { width: self.room, ..self.clone() }
    }

    /// Takes the walls to be where pieces stop, if a board could lie between those places.
    pub fn fit_walls(&mut self, left: i32, right: i32) {
        let is_in_scene = left >= -self.slack && right <= self.room + self.slack;
        // In a scene that is one cell too wide, stopping at its edge is the fault that it looks like.
        let fills_scene = (left, right) == (0, self.room) && self.room > CLASSIC.0 + CELL;
        let is_own_width = left == 0 && right > CLASSIC.0 + CELL && right < self.room;
        if is_in_scene && left % CELL == 0 && (right - left == CLASSIC.0 || fills_scene || is_own_width) {
            self.origin.0 += left / CELL * self.cell;
            (self.width, self.slack) = ((right - left) / CELL * CELL, 0);
        }
    }

    /// Takes the floor to be where a piece stops, if that is near the foot of the scene.
    pub fn fit_floor(&mut self, bottom: i32) {
        if (self.floor * 2 / 3..=self.floor + CELL).contains(&bottom) {
            self.floor = bottom;
        }
    }

    /// A piece must land below this to be told from the next one.
    pub fn sky(&self) -> i32 {
        self.floor * 2 / 5
    }

    pub fn is_brick(&self, mark: &Mark) -> bool {
        is_brick(mark, self.side, self.fill)
    }

    /// The top left corner of a brick.
    pub fn place(&self, mark: &Mark) -> (i32, i32) {
        let (x, y) = mark.area.middle();
        (halves(x - self.origin.0, self.cell) - 1, halves(y - self.origin.1, self.cell) - 1)
    }

    /// The bricks on the board, and those that have left it. A preview beside it is neither.
    pub fn read<'a>(&self, marks: impl Iterator<Item = &'a Mark>) -> Bricks {
        let (mut bricks, mut beside) = (Vec::new(), Vec::new());
        let mut marks = marks.filter(|mark| self.is_brick(mark)).collect();
        self.extras.strip(&mut marks);
        for mark in marks {
            let (x, y) = self.place(mark);
            let is_on_board = (-1..self.width).contains(&x) && (-1..self.floor).contains(&y);
            let is_at_an_edge = x < CELL || x >= self.width - CELL || y < 4 * CELL || y >= self.floor - CELL;
            match (mark.shows, is_on_board) {
                (true, false) => beside.push((x, y)),
                (false, true) if !is_at_an_edge => {}
                _ => bricks.push((x, y)),
            }
        }
        let touches = |bricks: &[(i32, i32)], (x, y): (i32, i32)| {
            [(x - CELL, y), (x + CELL, y), (x, y - CELL), (x, y + CELL)]
                .iter()
                .any(|next| bricks.contains(next))
        };
        while let Some(index) = beside.iter().position(|&brick| touches(&bricks, brick)) {
            bricks.push(beside.swap_remove(index));
        }
        bricks.into_iter().collect()
    }

    /// Half a brick may stick out, as it does after a turn about the edge of a cell.
    pub fn is_through_a_wall(&self, piece: &Bricks) -> bool {
        !piece.is_empty() && self.gap(piece) < -1 - self.slack
    }

    /// The distance to the nearer wall.
    pub fn gap(&self, piece: &Bricks) -> i32 {
        piece.left().min(self.width - piece.right())
    }

    pub fn gap_at(&self, side: Side, piece: &Bricks) -> i32 {
        if side == Side::Left { piece.left() } else { self.width - piece.right() }
    }

    pub fn nearer_wall(&self, piece: &Bricks) -> Side {
        if piece.left() < self.width - piece.right() { Side::Left } else { Side::Right }
    }

    /// `#` is the piece and `x` the pile. `<` and `>` point to bricks beyond a wall.
    pub fn frame(&self, piece: &Bricks, pile: &Bricks) -> Frame {
        let mut rows = vec![vec!['.'; (self.width / CELL) as usize]; (self.floor / CELL) as usize];
        for (bricks, glyph) in [(pile, 'x'), (piece, '#')] {
            for (x, y) in bricks.iter().chain(bricks.iter().filter(|&(x, _)| x < -1)) {
                let glyph = match x {
                    ..-1 => '<',
                    _ if x >= self.width => '>',
                    _ => glyph,
                };
                let row = usize::try_from(y.div_euclid(CELL)).ok().and_then(|row| rows.get_mut(row));
                if let Some(cell) =
                    row.and_then(|row| row.get_mut((x.clamp(0, self.width - 1) / CELL) as usize))
                {
                    *cell = glyph;
                }
            }
        }
        let frame = Frame::new(rows.into_iter().map(String::from_iter).collect());
        if piece.is_on_the_grid() { frame } else { frame.with_note("half a cell off the grid") }
    }
}

pub fn bricks(board: &Board, still: &BTreeSet<Identity>, scene: &Scene) -> Bricks {
    board.read(scene.marks.iter().filter(|mark| !still.contains(&mark.identity())))
}
