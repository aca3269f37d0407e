//! Putting a game's canvas on the terminal, with its keys beneath.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use crate::engine::{Canvas, Colour, Ink};

pub struct View {
    pub keys: &'static [(&'static str, &'static str)],
    pub colour: bool,
    pub paused: bool,
}

impl View {
    /// Returns where the canvas's top left corner went, unless the terminal is too small for it.
    pub fn draw(&self, canvas: &Canvas, frame: &mut Frame) -> Option<Position> {
        let area = frame.area();
        let help = self.help(canvas.width().max(area.width.into()));
        let (width, height) = (canvas.width(), canvas.height() + help.len());
        if width > area.width.into() || height > area.height.into() {
            let message = format!(
                "The terminal is too small: it is {} by {}, and the game needs {width} by {height}. Make it larger, or press q to quit.",
                area.width, area.height
            );
            frame.render_widget(Paragraph::new(message).wrap(Wrap { trim: true }), area);
            return None;
        }
        let corner = Position::new((area.width - width as u16) / 2, (area.height - height as u16) / 2);
        for (y, row) in (corner.y..).zip(canvas.rows()) {
            for (x, &(character, ink)) in (corner.x..).zip(row) {
                frame.buffer_mut()[(x, y)].set_char(character).set_style(self.style(ink));
            }
        }
        for (y, line) in (corner.y + canvas.height() as u16..).zip(help) {
            frame.render_widget(line.centered(), Rect::new(0, y, area.width, 1));
        }
        Some(corner)
    }

    /// The keys, folded to `width`. Pausing changes no width, so that the game stays where it is.
    fn help(&self, width: usize) -> Vec<Line<'static>> {
        let mut lines = vec![Line::default()];
        for &(key, action) in
            self.keys.iter().chain(&[("p", if self.paused { "PAUSED" } else { "pause " }), ("q", "quit")])
        {
            let ink = if action == "PAUSED" { Ink::of(16).on(226).bold() } else { Ink::FAINT };
            let entry = [
                Span::styled(format!(" {key} "), self.style(Ink::PLAIN.bold())),
                Span::styled(format!("{action} "), self.style(ink)),
            ];
            match lines.last_mut() {
                Some(line) if line.width() + entry.iter().map(Span::width).sum::<usize>() <= width => {
                    line.spans.extend(entry)
                }
                _ => lines.push(Line::from(entry.to_vec())),
            }
        }
        lines
    }

    fn style(&self, ink: Ink) -> Style {
        let colour = |colour: Option<Colour>| {
            colour.filter(|_| self.colour).map_or(Color::Reset, |colour| Color::Indexed(colour.0))
        };
        let style = Style::new().fg(colour(ink.text)).bg(colour(ink.ground));
        if ink.bold { style.bold() } else { style }
    }
}
