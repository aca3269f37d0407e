//! Pieces: any number of bricks, and a centre that they turn about. y grows upwards.

/// The place of one brick. The bottom left of the grid is (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Brick {
    pub x: i32,
    pub y: i32,
}

/// The middle of a cell or a corner between cells, counted in halves of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Centre {
    twice_x: i32,
    twice_y: i32,
}

/// A kind of piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// It stands for the colour of the bricks.
    pub letter: char,
    /// Rows of `#` and `.`, top first and all of one length, with `/` between them.
    pub picture: String,
}

/// In the order in which a random draw numbers them.
const CLASSIC: [(char, &str); 7] = [
    ('O', "##/##"),
    ('I', "####"),
    ('L', "..#/###"),
    ('J', "#../###"),
    ('T', ".#./###"),
    ('Z', "##./.##"),
    ('S', ".##/##."),
];

impl Shape {
    pub fn classic() -> Vec<Self> {
        CLASSIC.map(|(letter, picture)| Self { letter, picture: picture.into() }).into()
    }

    pub fn is_classic(&self) -> bool {
        CLASSIC.iter().any(|&(letter, _)| letter == self.letter)
    }

    pub fn width(&self) -> usize {
        self.picture.find('/').unwrap_or(self.picture.len())
    }

    /// A piece of this shape, with the bottom left of its picture here.
    pub fn at(&self, x: i32, y: i32) -> Piece {
        let rows = (0..).zip(self.picture.rsplit('/'));
        let bricks =
            rows.flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| Brick { x: x as i32, y }));
        let (right, top) = (self.width() as i32 - 1, self.picture.matches('/').count() as i32);
        // Only a square can turn about its exact middle and always stay on whole cells.
        let centre = if right == top {
            Centre { twice_x: right, twice_y: top }
        } else {
            Centre { twice_x: right / 2 * 2, twice_y: top / 2 * 2 }
        };
        Piece { letter: self.letter, bricks: bricks.collect(), centre }.moved(x, y)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub letter: char,
    pub bricks: Vec<Brick>,
    centre: Centre,
}

impl Piece {
    pub fn moved(&self, right: i32, up: i32) -> Self {
        let Centre { twice_x, twice_y } = self.centre;
        Self {
            letter: self.letter,
            bricks: self.bricks.iter().map(|brick| Brick { x: brick.x + right, y: brick.y + up }).collect(),
            centre: Centre { twice_x: twice_x + 2 * right, twice_y: twice_y + 2 * up },
        }
    }

    /// About the centre (cx, cy), a brick at (x, y) goes to (cx + cy - y, cy + x - cx).
    pub fn counterclockwise(&self) -> Self {
        let Centre { twice_x, twice_y } = self.centre;
        let turn = |brick: &Brick| Brick {
            x: (twice_x + twice_y) / 2 - brick.y,
            y: (twice_y - twice_x) / 2 + brick.x,
        };
        Self { bricks: self.bricks.iter().map(turn).collect(), ..*self }
    }

    pub fn clockwise(&self) -> Self {
        self.counterclockwise().counterclockwise().counterclockwise()
    }
}
