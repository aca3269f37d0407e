//! The colours that a script may name. Racket's `2htdp/image` knows each by the same name.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour {
    pub name: &'static str,
    /// Stands for a block of this colour in a frame.
    pub letter: char,
    /// The nearest of a terminal's 256 colours that shows on a dark screen.
    pub shade: u8,
}

impl Colour {
    pub const BLUE: Self = Self::new("blue", 'b', 33);
    pub const WHITE: Self = Self::new("white", 'w', 255);
    /// Any colour that a program gives and no script can name.
    pub const OTHER: Self = Self::new("other-coloured", '?', 245);
    pub const ALL: [Self; 11] = [
        Self::new("black", 'k', 242),
        Self::BLUE,
        Self::new("brown", 'n', 130),
        Self::new("cyan", 'c', 51),
        Self::new("green", 'g', 40),
        Self::new("magenta", 'm', 201),
        Self::new("orange", 'o', 208),
        Self::new("purple", 'p', 135),
        Self::new("red", 'r', 196),
        Self::WHITE,
        Self::new("yellow", 'y', 226),
    ];

    const fn new(name: &'static str, letter: char, shade: u8) -> Self {
        Self { name, letter, shade }
    }

    /// Capitals make no difference, as in Racket.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|colour| colour.name.eq_ignore_ascii_case(name))
    }
}
