//! Bricks as they are seen on screen, where a turn may leave them half a cell off the grid.

use std::sync::LazyLock;

use crate::games::tetra::piece::Shape;

/// The side of a cell. All lengths here are in halves of one.
pub const CELL: i32 = 2;

/// The top left corners of some bricks. The board's own is (0, 0), and y grows downwards.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bricks(
    /// In order, and each only once.
    Vec<(i32, i32)>,
);

impl FromIterator<(i32, i32)> for Bricks {
    fn from_iter<I: IntoIterator<Item = (i32, i32)>>(corners: I) -> Self {
        let mut corners = Vec::from_iter(corners);
        corners.sort_unstable();
        corners.dedup();
        Self(corners)
    }
}

impl Bricks {
    pub fn of(shape: &Shape) -> Self {
        shape.at(0, 0).bricks.iter().map(|brick| (CELL * brick.x, -CELL * brick.y)).collect::<Self>().shape()
    }

    pub fn iter(&self) -> impl Iterator<Item = (i32, i32)> + '_ {
        self.0.iter().copied()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, x: i32, y: i32) -> bool {
        self.0.binary_search(&(x, y)).is_ok()
    }

    /// The four edges are 0 when there are no bricks.
    pub fn left(&self) -> i32 {
        self.0.first().map_or(0, |&(x, _)| x)
    }

    pub fn right(&self) -> i32 {
        self.0.last().map_or(0, |&(x, _)| x + CELL)
    }

    pub fn top(&self) -> i32 {
        self.iter().map(|(_, y)| y).min().unwrap_or(0)
    }

    pub fn bottom(&self) -> i32 {
        self.iter().map(|(_, y)| y + CELL).max().unwrap_or(0)
    }

    pub fn width(&self) -> i32 {
        self.right() - self.left()
    }

    pub fn height(&self) -> i32 {
        self.bottom() - self.top()
    }

    pub fn moved(&self, right: i32, down: i32) -> Self {
        Self(self.iter().map(|(x, y)| (x + right, y + down)).collect())
    }

    pub fn only(&self, keep: impl Fn(i32, i32) -> bool) -> Self {
        Self(self.iter().filter(|&(x, y)| keep(x, y)).collect())
    }

    pub fn with(&self, other: &Self) -> Self {
        self.iter().chain(other.iter()).collect()
    }

    pub fn without(&self, other: &Self) -> Self {
        self.only(|x, y| !other.has(x, y))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.iter().any(|(x, y)| other.has(x, y))
    }

    /// Whether any brick of `other` is less than `margin` outside the box that holds these.
    pub fn is_near(&self, other: &Self, margin: i32) -> bool {
        let across = self.left() - CELL - margin + 1..self.right() + margin;
        let down = self.top() - CELL - margin + 1..self.bottom() + margin;
        other.iter().any(|(x, y)| across.contains(&x) && down.contains(&y))
    }

    /// Whether a brick of `other` is somewhere straight above one of these.
    pub fn is_under(&self, other: &Self) -> bool {
        other.iter().any(|(column, above)| self.iter().any(|(x, y)| x == column && y > above))
    }

    pub fn is_on_the_grid(&self) -> bool {
        self.iter().all(|(x, y)| x % CELL == 0 && y % CELL == 0)
    }

    /// The same bricks in the top left corner.
    pub fn shape(&self) -> Self {
        self.moved(-self.left(), -self.top())
    }

    /// How far these were moved to give `other`, if that is all that happened to them.
    pub fn shift_to(&self, other: &Self) -> Option<(i32, i32)> {
        (self.shape() == other.shape()).then(|| (other.left() - self.left(), other.top() - self.top()))
    }

    /// The shape after 0, 1, 2 and 3 clockwise quarter turns.
    pub fn turns(&self) -> [Self; 4] {
        let mut next = self.shape();
        [(); 4].map(|()| {
            let turned = next.iter().map(|(x, y)| (-y, x)).collect::<Self>().shape();
            std::mem::replace(&mut next, turned)
        })
    }

    /// Whether `other` is these after a quarter turn either way, wherever it is.
    pub fn turns_into(&self, other: &Self) -> bool {
        let [_, clockwise, _, counterclockwise] = self.turns();
        [clockwise, counterclockwise].contains(&other.shape())
    }

    /// What is the same for a shape whichever way up it is.
    pub fn kind(&self) -> Self {
        self.turns().into_iter().min().unwrap_or_default()
    }

    pub fn is_one_of(&self, letters: &str) -> bool {
        self.letter().is_some_and(|letter| letters.contains(letter))
    }

    /// Which of the classic seven it is, whichever way up.
    pub fn letter(&self) -> Option<char> {
        static CLASSIC: LazyLock<Vec<(char, [Bricks; 4])>> = LazyLock::new(|| {
            Shape::classic().iter().map(|shape| (shape.letter, Bricks::of(shape).turns())).collect()
        });
        let shape = self.shape();
        CLASSIC.iter().find(|(_, turns)| turns.contains(&shape)).map(|&(letter, _)| letter)
    }

    /// Where these come to rest if they fall straight down.
    pub fn dropped(&self, pile: &Self, floor: i32) -> Self {
        let mut rows = (floor - self.bottom()) / CELL;
        for &(x, y) in &self.0 {
            for &(column, below) in &pile.0 {
                // A brick half a cell to one side is in the way too.
                if below > y && (column - x).abs() < CELL {
                    rows = rows.min((below - y) / CELL - 1);
                }
            }
        }
        self.moved(0, rows.max(0) * CELL)
    }

    /// The y of each row that has no gap in this width.
    pub fn full_rows(&self, width: i32) -> Vec<i32> {
        let is_full = |y: &i32| (0..width / CELL).all(|column| self.has(column * CELL, *y));
        self.iter().filter(|&(x, _)| x == 0).map(|(_, y)| y).filter(is_full).collect()
    }

    /// With full rows deleted, and all above them shifted down.
    pub fn cleared(&self, width: i32) -> Self {
        let full = self.full_rows(width);
        let fall = |y| CELL * full.iter().filter(|&&row| row > y).count() as i32;
        self.iter().filter(|(_, y)| !full.contains(y)).map(|(x, y)| (x, y + fall(y))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(picture: &str) -> Bricks {
        Bricks::of(&Shape { letter: '?', picture: picture.into() })
    }

    #[test]
    fn a_shape_is_known_whichever_way_up_but_not_in_a_mirror() {
        for (picture, letter) in
            [("#./#./##", Some('L')), (".#/.#/##", Some('J')), ("#./##/.#", Some('S')), ("#.#/###", None)]
        {
            assert_eq!(drawn(picture).moved(3, -7).letter(), letter, "{picture}");
        }
        assert_eq!(drawn("..#/###").turns()[1], drawn("#./#./##"));
    }

    #[test]
    fn rows_shift_down_by_the_number_deleted_beneath_them() {
        assert_eq!(drawn("#../###/.#./###/#.#").cleared(3 * CELL), drawn("#../.#./#.#").moved(0, 2 * CELL));
    }

    #[test]
    fn a_piece_half_a_cell_off_the_grid_rests_on_a_brick_that_it_half_covers() {
        let pile = drawn("#").moved(2, 10);
        assert_eq!(drawn("#").moved(1, 0).dropped(&pile, 12), drawn("#").moved(1, 8));
        assert_eq!(drawn("#").dropped(&pile, 12), drawn("#").moved(0, 10));
    }
}
