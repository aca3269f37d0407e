//! The duck and its slingshot: the earlier homework, on which this one builds.
//!
//! Only `+`, `-`, `*`, `/` and square roots are used. Unlike trigonometry, they give the
//! same bits on every machine.

/// The scene's size in pixels. y grows downwards.
pub const WIDTH: i32 = 800;
pub const HEIGHT: i32 = 600;
/// Where the centre of a waiting duck is.
pub const REST: Point = Point { x: 200.0, y: 400.0 };
/// How far from its rest the duck can be pulled.
pub const REACH: f64 = 80.0;
/// The speed that each pixel of pull gives, in pixels a second.
const SPRING: f64 = 4.0;
/// In pixels a second, each second.
const GRAVITY: f64 = 200.0;
pub const TICKS_A_SECOND: u32 = 28;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// A flying duck: its centre, and its velocity in pixels a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Duck {
    pub at: Point,
    pub dx: f64,
    pub dy: f64,
}

/// In Racket these are `false`, a `posn` and a `duck`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Launch {
    Waiting,
    Dragging(Point),
    Flying(Duck),
}

impl Launch {
    /// Where the duck's centre is drawn.
    pub fn centre(self) -> Point {
        match self {
            Self::Waiting => REST,
            Self::Dragging(at) | Self::Flying(Duck { at, .. }) => at,
        }
    }

    /// To the nearest of this many parts of a pixel.
    pub fn rounded(self, parts: f64) -> Self {
        match self {
            Self::Waiting => self,
            Self::Dragging(at) => Self::Dragging(at.rounded(parts)),
            Self::Flying(Duck { at, dx, dy }) => {
                Self::Flying(Duck { at: at.rounded(parts), dx: round(dx, parts), dy: round(dy, parts) })
            }
        }
    }
}

impl Point {
    pub fn rounded(self, parts: f64) -> Self {
        Self { x: round(self.x, parts), y: round(self.y, parts) }
    }
}

fn round(value: f64, parts: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * parts).round() / parts + 0.0
}

/// Where the mouse is. `big-bang` reports whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pixel {
    pub x: i32,
    pub y: i32,
}

/// The mouse events of `big-bang`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mouse {
    ButtonDown,
    Drag,
    ButtonUp,
    Move,
    Enter,
    Leave,
}

/// Whether `a` is no greater than `b`. Racket steps a duck in exact fractions, so our
/// rounding must not take a duck off an edge that it has reached exactly.
pub fn no_greater(a: impl Into<f64>, b: impl Into<f64>) -> bool {
    const ROUNDING: f64 = 1e-9;
    a.into() <= b.into() + ROUNDING
}

/// The mouse point, pulled in along its line to within reach of the rest point.
pub fn slingshot_position(mouse: Pixel) -> Point {
    let point = Point { x: mouse.x.into(), y: mouse.y.into() };
    let (right, down) = (point.x - REST.x, point.y - REST.y);
    let distance = (right * right + down * down).sqrt();
    if distance <= REACH {
        point
    } else {
        Point { x: REST.x + right * REACH / distance, y: REST.y + down * REACH / distance }
    }
}

/// A duck let go at `at` flies towards the rest point.
pub fn fling_duck(at: Point) -> Duck {
    Duck { at, dx: SPRING * (REST.x - at.x), dy: SPRING * (REST.y - at.y) }
}

/// The duck moves by its old velocity, and only then does gravity change that.
pub fn step_duck(seconds: f64, Duck { at, dx, dy }: Duck) -> Duck {
    Duck { at: Point { x: at.x + dx * seconds, y: at.y + dy * seconds }, dx, dy: dy + GRAVITY * seconds }
}

/// One tick. A duck that passes the right or bottom edge is back at the slingshot.
pub fn step_launch(launch: Launch) -> Launch {
    let Launch::Flying(duck) = launch else { return launch };
    let duck = step_duck(1.0 / f64::from(TICKS_A_SECOND), duck);
    if no_greater(duck.at.x, WIDTH) && no_greater(duck.at.y, HEIGHT) {
        Launch::Flying(duck)
    } else {
        Launch::Waiting
    }
}

pub fn mouse_launch(launch: Launch, at: Pixel, mouse: Mouse) -> Launch {
    match (launch, mouse) {
        (Launch::Waiting, Mouse::ButtonDown) | (Launch::Dragging(_), Mouse::Drag) => {
            Launch::Dragging(slingshot_position(at))
        }
        (Launch::Dragging(_), Mouse::ButtonUp) => Launch::Flying(fling_duck(slingshot_position(at))),
        _ => launch,
    }
}
