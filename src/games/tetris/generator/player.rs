//! Choosing events. Each is tried on a copy of the game first, and left out if it asks too much.

use std::cmp::Reverse;

use super::features::{self, Features, Watch};
use super::scope::MOST_EVENTS;
use crate::engine::{Chance, ChanceExt};
use crate::games::tetris::rules::{Event, Extra, State};

/// A few events with one purpose.
#[derive(Clone, Copy)]
enum Tactic {
    Fall,
    /// Gravity off and on, with events between.
    Hover,
    /// Slide as far as it goes and once more, and turn there.
    Scrape,
    /// Drop, and then move before landing.
    Tuck,
    Land,
    /// Land where it fills rows, or else lies lowest.
    Fill,
    /// Land near where it appeared.
    Stack,
    Resize,
    ChangeLevel,
    Wait,
}

pub fn play(focus: &str, watch: Watch, allowed: Features, chance: &mut dyn Chance) -> (Vec<Event>, Features) {
    use Tactic::*;
    let (opening, tactics, most): (_, &[Tactic], _) = match focus {
        "gravity" => (Fall, &[Fall, Hover, Hover, Land], 8),
        "objects" | "next" => (Fill, &[Fall, Fill, Fill, Stack], 8),
        "overlap" => (Tuck, &[Fall, Scrape, Tuck, Tuck, Stack, Fill], 12),
        "walls" => (Scrape, &[Fall, Scrape, Scrape, Tuck, Hover], 10),
        "game-over" => (Fill, &[Stack, Stack, Stack, Land, Fill], 20),
        "size" => (Resize, &[Resize, Resize, Fall], 8),
        "mountains" => (Land, &[Stack, Stack, Fill], 10),
        "levels" if watch.state.grid.width() == 4 => {
            (Fill, &[Fill, Fill, Fill, Fill, Fill, ChangeLevel, Wait], 40)
        }
        "levels" => (Fill, &[Wait, Wait, Wait, ChangeLevel, Fill, Stack], 14),
        _ => (Fill, &[Fill, Fill, Fill, Fill, Fall, Tuck], 14),
    };
    let mut player = Player { watch, allowed, events: Vec::new(), chance };
    player.follow(opening);
    for _ in 0..1 + player.chance.pick(most) {
        let aside = player.chance.one_of(&[Hover, Scrape, Tuck, Resize, ChangeLevel, Wait]);
        let tactic = if player.chance.one_in(8) { aside } else { player.chance.one_of(tactics) };
        player.follow(tactic);
    }
    (player.events, player.watch.used)
}

struct Player<'a> {
    watch: Watch,
    allowed: Features,
    events: Vec<Event>,
    chance: &'a mut dyn Chance,
}

impl Player<'_> {
    /// Says whether the event was taken.
    fn send(&mut self, event: Event) -> bool {
        let mut next = self.watch.clone();
        next.obey(event);
        let is_taken = self.events.len() < MOST_EVENTS && self.allowed.contains(next.used);
        if is_taken {
            self.watch = next;
            self.events.push(event);
        }
        is_taken
    }

    fn repeat(&mut self, event: Event, times: usize) {
        _ = (0..times).all(|_| self.send(event));
    }

    fn some(&mut self, choices: &[Event], most: usize) {
        for _ in 0..1 + self.chance.pick(most) {
            let event = self.chance.one_of(choices);
            self.send(event);
        }
    }

    fn follow(&mut self, tactic: Tactic) {
        use Event::*;
        let (side, times) = (self.chance.one_of(&[Left, Right]), 1 + self.chance.pick(5));
        let shows = |extra| self.watch.state.setup.show.contains(&extra);
        match tactic {
            Tactic::Fall => self.repeat(Tick, times),
            Tactic::Hover if self.allowed.contains(features::HOVERING) => {
                self.send(Up);
                self.some(&[Tick, Tick, Up, side, Rotate], 3);
                self.send(Down);
                self.some(&[Tick, Tick, Down], 2);
            }
            Tactic::Scrape => {
                self.repeat(Rotate, times % 4);
                let mut last = None;
                while last.replace(self.watch.state.piece) != Some(self.watch.state.piece) && self.send(side)
                {
                }
                self.some(&[Rotate, Rotate, Tick, Left, Right], 3);
            }
            Tactic::Tuck => {
                self.repeat(side, times - 1);
                self.send(Down);
                self.some(&[Left, Left, Right, Right, Rotate, Rotate, Down], 5);
                self.land();
            }
            Tactic::Land => self.land(),
            Tactic::Fill => {
                let moves = best_moves(&self.watch.state, self.allowed, self.chance);
                _ = moves.into_iter().all(|event| self.send(event));
                self.land();
            }
            Tactic::Stack => {
                self.some(&[Left, Right, Rotate, Tick], 2);
                self.land();
            }
            Tactic::Resize if shows(Extra::Size) => {
                self.repeat(if side == Left { Smaller } else { Bigger }, times)
            }
            Tactic::ChangeLevel if shows(Extra::Level) => {
                self.repeat(if side == Left { Slower } else { Faster }, times)
            }
            Tactic::Wait if shows(Extra::Level) => {
                let delay = self.watch.state.delay();
                let milliseconds =
                    self.chance.one_of(&[delay - 1, delay, delay / 2, 1, delay * 3 / 2, delay * times]);
                self.repeat(Wait { milliseconds }, 1 + times % 2);
            }
            Tactic::Hover | Tactic::Resize | Tactic::ChangeLevel | Tactic::Wait => {}
        }
    }

    /// Most pieces are dropped, and some are left to fall.
    fn land(&mut self) {
        if !self.chance.one_in(8) || !self.watch.state.gravity {
            self.send(Event::Down);
        }
        while self.watch.state.gravity && self.send(Event::Tick) && !self.watch.state.effects.shake {}
    }
}

/// The turns and slides after which a drop fills most rows, covers fewest gaps, and lies lowest.
fn best_moves(state: &State, allowed: Features, chance: &mut dyn Chance) -> Vec<Event> {
    let (mut trial, mut turned) = (state.clone(), state.piece);
    let mut choices = Vec::new();
    for turns in 0..if allowed.contains(features::TURNING) { 4 } else { 1 } {
        for (event, step) in [(Event::Left, -1), (Event::Right, 1)] {
            for slides in (0..).take_while(|slides| state.fits(turned.moved(0, step * slides))) {
                trial.piece = turned.moved(0, step * slides);
                let cells = trial.dropped().cells();
                let is_taken = |cell| {
                    !state.grid.contains(cell) || state.grid.brick(cell).is_some() || cells.contains(&cell)
                };
                let width = state.grid.width() as i32;
                let fills = cells
                    .iter()
                    .filter(|cell| (0..width).all(|column| is_taken(cell.moved(0, column - cell.column))));
                let covered = cells.iter().filter(|cell| !is_taken(cell.moved(1, 0))).count();
                let fills = if allowed.contains(features::CLEARING) { fills.count() } else { 0 };
                let merit = (
                    fills,
                    Reverse(covered),
                    cells.iter().map(|cell| cell.row).sum::<i32>(),
                    chance.pick(100),
                );
                choices.push((merit, turns, event, slides as usize));
            }
        }
        turned = turned.turned();
        if !state.fits(turned) {
            break;
        }
    }
    let best = choices.into_iter().max_by_key(|&(merit, ..)| merit);
    best.map_or(Vec::new(), |(_, turns, event, slides)| {
        [vec![Event::Rotate; turns], vec![event; slides]].concat()
    })
}
