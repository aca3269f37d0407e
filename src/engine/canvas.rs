//! A grid of coloured characters, which a game draws itself on to be played.

/// One of a terminal's 256 colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u8);

/// How a character is drawn. `None` is the terminal's own colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ink {
    pub text: Option<Colour>,
    pub ground: Option<Colour>,
    pub bold: bool,
}

impl Ink {
    pub const PLAIN: Self = Self { text: None, ground: None, bold: false };
    pub const FAINT: Self = Self::of(244);

    pub const fn of(colour: u8) -> Self {
        Self { text: Some(Colour(colour)), ..Self::PLAIN }
    }

    pub const fn on(self, colour: u8) -> Self {
        Self { ground: Some(Colour(colour)), ..self }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}

/// Each character must be one column wide. Drawing outside the canvas does nothing.
pub struct Canvas {
    width: usize,
    height: usize,
    cells: Vec<(char, Ink)>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, cells: vec![(' ', Ink::PLAIN); width * height] }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn rows(&self) -> impl Iterator<Item = &[(char, Ink)]> {
        self.cells.chunks(self.width.max(1))
    }

    /// Writes `text` rightwards from this place.
    pub fn put(&mut self, column: usize, row: usize, text: &str, ink: Ink) {
        for (column, character) in (column..self.width).zip(text.chars()).filter(|_| row < self.height) {
            self.cells[row * self.width + column] = (character, ink);
        }
    }

    /// Draws a border with its top left corner here, around an inside of this size.
    pub fn border(&mut self, column: usize, row: usize, width: usize, height: usize, ink: Ink) {
        self.put(column, row, &format!("┌{}┐", "─".repeat(width)), ink);
        for row in row + 1..=row + height {
            self.put(column, row, "│", ink);
            self.put(column + width + 1, row, "│", ink);
        }
        self.put(column, row + height + 1, &format!("└{}┘", "─".repeat(width)), ink);
    }
}
