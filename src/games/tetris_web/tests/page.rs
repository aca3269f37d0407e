//! A page that draws [`Game`] in one of many looks, with no browser.

use super::game::{Bug, Game, Habits};
use crate::engine::referee::page::*;
use crate::games::bricks::Cell;
use crate::games::tetris_web::piece::Piece;
use crate::games::tetris_web::vision::{Area, View};

const CANVAS_CORNER: i32 = 8;
const BUTTONS: [&str; 5] = ["?", "größer", "kleiner", "schneller", "langsamer"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Backdrop {
    Plain,
    Gradient,
    Chequers,
    Picture,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Preview {
    None,
    Beside,
    OnTheBoard,
}

#[derive(Clone, Copy)]
pub struct Look {
    pub cell: [f32; 2],
    /// Pixels of the canvas round the board.
    pub margin: i32,
    pub backdrop: Backdrop,
    pub has_grid_lines: bool,
    /// Pixels left out at each side of a block.
    pub gutter: f32,
    pub is_textured: bool,
    pub is_hollow: bool,
    /// Stored blocks are hardly lighter than the plain backdrop.
    pub stores_faintly: bool,
    pub has_ghost: bool,
    pub falls_smoothly: bool,
    pub shakes: bool,
    pub preview: Preview,
    pub has_level_buttons: bool,
}

pub struct SimulatedPage {
    look: Look,
    game: Game,
    zoom: f32,
    frames: usize,
}

impl SimulatedPage {
    pub fn new(habits: Habits, look: Look) -> Self {
        Self { look, game: Game::new(habits, 0), zoom: 1.0, frames: 0 }
    }

    fn cell(&self) -> [f32; 2] {
        self.look.cell.map(|length| length * self.zoom)
    }

    fn board(&self) -> Area {
        let (corner, [width, height]) = (CANVAS_CORNER + self.look.margin, self.cell());
        let Habits { columns, rows, .. } = self.game.habits;
        let (right, bottom) =
            (corner + (columns as f32 * width) as i32, corner + (rows as f32 * height) as i32);
        Area { left: corner, top: corner, right, bottom }
    }

    fn canvas(&self) -> Area {
        let panel = if self.look.preview == Preview::Beside { 6 * self.cell()[0] as i32 } else { 0 };
        let canvas = self.board().grown(self.look.margin);
        Area { right: canvas.right + panel, ..canvas }
    }

    fn backdrop(&self, x: f32, y: f32) -> Rgb {
        let ([width, height], board) = (self.cell(), self.board());
        let wave =
            |across: f32, down: f32| (70.0 + 55.0 * (x / across).sin() * (y / down + x / 70.0).cos()) as u8;
        match self.look.backdrop {
            _ if self.look.has_grid_lines && (x % width < 1.0 || y % height < 1.0) => [70, 70, 80],
            Backdrop::Plain => [12, 12, 20],
            Backdrop::Gradient => [20, (150.0 * y / board.height() as f32) as u8, 90],
            Backdrop::Chequers => {
                [if ((x / width) as i32 + (y / height) as i32) % 2 == 0 { 245 } else { 210 }; 3]
            }
            Backdrop::Picture => [wave(13.0, 31.0), wave(29.0, 11.0), wave(7.0, 47.0)],
        }
    }

    fn paint(&self, image: &mut View, [left, top]: [f32; 2], size: [f32; 2], letter: char, is_ghost: bool) {
        let colour: Rgb = match letter {
            'I' => [0, 240, 240],
            'O' => [240, 240, 0],
            'T' => [170, 0, 240],
            'S' => [0, 220, 0],
            'Z' => [240, 0, 0],
            'J' => [30, 30, 255],
            'L' => [240, 160, 0],
            '.' => [28, 28, 36],
            _ => [160, 150, 160],
        };
        let gutter = self.look.gutter;
        let [right, bottom] =
            [left + size[0] - gutter, top + size[1] - gutter].map(|edge| edge.round() as i32);
        let area =
            Area { left: (left + gutter).round() as i32, top: (top + gutter).round() as i32, right, bottom };
        let [across, down] = image.span(area);
        for (x, y) in down.flat_map(|y| across.clone().map(move |x| (x, y))) {
            let point = Point {
                x: image.area.left + x as i32 * image.step,
                y: image.area.top + y as i32 * image.step,
            };
            let pixel = &mut image.image.pixels[y * image.image.width as usize + x];
            let is_mortar = (point.y - area.top) % 5 == 0 || (point.x - area.left) % 7 == 0;
            if self.look.is_hollow && area.grown(-3).contains(point) {
                continue;
            }
            *pixel = match (is_ghost, self.look.is_textured && is_mortar) {
                (true, _) => std::array::from_fn(|channel| pixel[channel] / 3 * 2 + colour[channel] / 3),
                (_, true) => colour.map(|channel| channel / 3),
                _ => colour,
            };
        }
    }

    fn draw(&self, area: Area, step: i32) -> Image {
        let (game, board, canvas, size) = (&self.game, self.board(), self.canvas(), self.cell());
        let shake = if self.look.shakes && game.since_landing < 15 {
            [5, -4, 3][game.since_landing as usize % 3]
        } else {
            0
        };
        let (width, height) = ((area.width() + step - 1) / step, (area.height() + step - 1) / step);
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for y in (area.top..area.bottom).step_by(step as usize) {
            for x in (area.left..area.right).step_by(step as usize) {
                let is_on_board = board.contains(Point { x: x - shake, y });
                pixels.push(if is_on_board {
                    self.backdrop((x - shake - board.left) as f32, (y - board.top) as f32)
                } else {
                    [60, 45, 45]
                });
            }
        }
        let mut view =
            View { area, step, image: Image { width: width as u32, height: height as u32, pixels } };
        let bare = view.clone();
        let place = |cell: Cell, [right, down]: [f32; 2]| {
            [
                (board.left + shake) as f32 + (cell.column as f32 + right) * size[0],
                board.top as f32 + (cell.row as f32 + down) * size[1],
            ]
        };
        for (cell, letter) in game.pile.bricks() {
            let letter = if self.look.stores_faintly { '.' } else { letter };
            self.paint(&mut view, place(cell, [0.0; 2]), size, letter, false);
        }
        if let Some(piece) = game.piece {
            let busy = game.habits.busy_frames;
            let behind =
                if game.since_move < busy { 1.0 - game.since_move as f32 / busy as f32 } else { 0.0 };
            let is_smooth = self.look.falls_smoothly && game.can_fall(&piece);
            let down = if is_smooth { game.since_fall as f32 / game.frames_per_row() as f32 } else { 0.0 };
            let mut paint = |piece: Piece, offset, is_ghost| {
                piece.cells.iter().for_each(|&cell| {
                    self.paint(&mut view, place(cell, offset), size, piece.letter, is_ghost)
                });
            };
            if self.look.has_ghost {
                paint(game.dropped(piece), [0.0; 2], true);
            }
            paint(piece, [-behind * game.last_move as f32, down], false);
        }
        view.paste(&bare, Area { bottom: board.top, ..area });
        let (left, small) = match self.look.preview {
            Preview::OnTheBoard => (board.right as f32 - 2.6 * size[0], size.map(|length| length * 0.6)),
            _ => ((board.right + self.look.margin) as f32 + size[0], size),
        };
        for cell in game.next.cells.into_iter().filter(|_| self.look.preview != Preview::None) {
            let corner =
                [left + cell.column as f32 * small[0], board.top as f32 + 9.0 + cell.row as f32 * small[1]];
            self.paint(&mut view, corner, small, game.next.letter, false);
        }
        view.paste(&bare, Area { right: canvas.left, ..area });
        view.paste(&bare, Area { left: canvas.right, ..area });
        view.image
    }

    fn check(&self) -> Result<(), Stopped> {
        if self.game.has_hung { Err(Stopped::Timeout { site: None }) } else { Ok(()) }
    }
}

impl Page for SimulatedPage {
    fn load(&mut self, seed: u64) -> Result<(), Stopped> {
        (self.game, self.zoom) = (Game::new(self.game.habits, seed), 1.0);
        Ok(())
    }

    fn advance(&mut self, frames: u32) -> Result<(), Stopped> {
        (0..frames).for_each(|_| self.game.frame());
        self.frames += frames as usize;
        self.check()
    }

    fn hold(&mut self, key: &str, frames: u32) -> Result<(), Stopped> {
        self.game.key(key);
        self.advance(frames)
    }

    fn click(&mut self, ControlId(index): ControlId) -> Result<(), Stopped> {
        match index {
            1 if !self.game.has(Bug::SizeFixed) => self.zoom += 0.05,
            2 if !self.game.has(Bug::SizeFixed) && !self.game.has(Bug::OnlyGrows) => self.zoom -= 0.05,
            3 => self.game.level += 1,
            4 => self.game.level = (self.game.level - 1).max(1),
            _ => {}
        }
        Ok(())
    }

    fn click_at(&mut self, _: Point) -> Result<(), Stopped> {
        Ok(())
    }

    fn set_value(&mut self, _: ControlId, _: &str) -> Result<(), Stopped> {
        Ok(())
    }

    fn layout(&mut self) -> Result<Layout, Stopped> {
        let control = |(index, label): (u32, &&str)| Control {
            id: ControlId(index),
            kind: ControlKind::Button,
            label: (*label).into(),
            context: String::new(),
            names: String::new(),
            area: Rect::default(),
            value: String::new(),
            options: Vec::new(),
        };
        let buttons = &BUTTONS[..if self.look.has_level_buttons { 5 } else { 3 }];
        let canvas = CanvasBox { name: String::new(), area: self.canvas().into(), is_webgl: true };
        Ok(Layout { canvases: vec![canvas], controls: (0..).zip(buttons).map(control).collect() })
    }

    fn pixels(&mut self, area: Rect, step: u32) -> Result<Image, Stopped> {
        self.check().map(|()| self.draw(area.into(), step as i32))
    }

    fn texts(&mut self) -> Result<Vec<Text>, Stopped> {
        let text = |text: String| Text { text, area: Rect::default(), is_drawn: false, names: String::new() };
        let Game { level, score, .. } = self.game;
        Ok([format!("Bild {}", self.frames), format!("Stufe {level}"), format!("Reihen: {score}")]
            .map(text)
            .into())
    }

    fn events(&mut self) -> Result<Vec<PageEvent>, Stopped> {
        Ok(Vec::new())
    }

    fn now(&self) -> Moment {
        Moment(self.frames)
    }
}
