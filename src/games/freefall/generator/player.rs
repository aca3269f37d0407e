//! Making up the commands of a script, by playing the game.

use super::layout::{Layout, edgy};
use super::scope::{may_end, may_use, topic_of};
use crate::engine::scripts::Scope;
use crate::engine::{Chance, ChanceExt};
use crate::games::freefall::rules::{Command, EMPTY, GameResult, SIZE, State};

const LAST: i32 = SIZE as i32 - 1;
/// Enough turns to clear any map that is laid out to be won.
const MOST_SHOTS: usize = 16;

pub fn play(scope: &Scope, layout: &Layout, chance: &mut dyn Chance) -> Vec<Command> {
    let state = State::with_lines(&layout.lines);
    let mut player =
        Player { scope, chance, state, commands: Vec::new(), target: layout.target, may_stop: false };
    // A long relay leaves no room for anything else before it.
    if layout.depth < LAST {
        let turns = player.chance.one_of(&[0, 0, 1, 2, 4]);
        player.wander(turns);
    }
    player.may_stop = matches!(scope.focus, "win" | "lose");
    player.pursue(scope.focus, layout.depth);
    player.may_stop = true;
    let turns = player.chance.one_of(&[0, 0, 1, 2, 3, 6, 20]);
    player.wander(turns);
    player.commands
}

struct Player<'a> {
    scope: &'a Scope,
    chance: &'a mut dyn Chance,
    state: State,
    commands: Vec<Command>,
    target: i32,
    /// Whether the focus has had its turn, so that the game may end.
    may_stop: bool,
}

impl Player<'_> {
    /// Gives the command, unless it leaves the scope or ends the game too soon.
    fn give(&mut self, command: Command) -> bool {
        if self.state.result.is_some() || !may_use(self.scope, topic_of(command)) {
            return false;
        }
        let mut next = self.state.clone();
        next.obey(command);
        let is_given = next.result.is_none() || (self.may_stop && may_end(self.scope, next.result));
        if is_given {
            self.state = next;
            self.commands.push(command);
        }
        is_given
    }

    fn repeat(&mut self, command: Command, times: i32) {
        (0..times).for_each(|_| _ = self.give(command));
    }

    fn walk_to(&mut self, column: i32) {
        let way = column - self.state.player as i32;
        self.repeat(Command::Move(way.signum()), way.abs());
    }

    /// Does what shows one topic.
    fn pursue(&mut self, topic: &str, depth: i32) {
        match topic {
            "move" => self.stroll(),
            "laser" | "tnt" => {
                self.walk_to(self.target);
                let shots = self.chance.between(1, 3);
                self.repeat(Command::Fire, shots);
            }
            "shift" | "marching" => {
                let most = if self.chance.one_in(4) { 2 * LAST } else { 9 };
                let shifts = self.chance.between(if topic == "shift" { 1 } else { 2 }, most);
                self.fall(shifts, false);
            }
            "above" => {
                let more = self.chance.between(0, 4);
                self.fall(depth + more, true);
            }
            "win" => self.clear_the_map(),
            "lose" => self.fall(2 * SIZE as i32 + 1, false),
            "flip" => self.twice(|_| Command::Flip),
            "storm" => self.twice(|chance| {
                Command::Storm(if chance.one_in(6) {
                    chance.one_of(&[0, 5, -1, 6, 42])
                } else {
                    chance.between(1, 4)
                })
            }),
            _ => {}
        }
    }

    /// Some turns on any topics. What follows the end of the game must never be read.
    fn wander(&mut self, turns: i32) {
        let commands = [Command::Move(1), Command::Fire, Command::Shift, Command::Flip, Command::Storm(1)];
        let open: Vec<Command> =
            commands.into_iter().filter(|&command| may_use(self.scope, topic_of(command))).collect();
        for _ in (0..turns).take_while(|_| !open.is_empty()) {
            match self.chance.one_of(&open) {
                command if self.state.result.is_some() => return self.commands.push(command),
                command if self.chance.one_in(2) => _ = self.give(command),
                Command::Shift => self.fall(2, false),
                command => self.pursue(topic_of(command), 0),
            }
        }
    }

    fn stroll(&mut self) {
        let way = self.chance.one_of(&[-1, 1]);
        match self.chance.between(0, 3) {
            0 => {
                // A step past the edge may show only on the way back.
                self.walk_to(if way < 0 { 0 } else { LAST });
                let pushes = self.chance.between(1, 3);
                self.repeat(Command::Move(way), pushes);
                let back = self.chance.one_of(&[0, 1, 1, 2]);
                self.repeat(Command::Move(-way), back);
            }
            1 => {
                let direction = way * self.chance.one_of(&[0, 2, 2, 3, 4, 5, 15, 100]);
                self.give(Command::Move(direction));
            }
            2 => {
                let column = edgy(self.chance, 0, LAST);
                self.walk_to(column);
                self.give(Command::Move(way));
            }
            _ => _ = self.give(Command::Move(way)),
        }
    }

    /// A command that works once, and often a second try at it.
    fn twice(&mut self, command: fn(&mut dyn Chance) -> Command) {
        for _ in 0..self.chance.one_of(&[1, 1, 2, 2, 3]) {
            let command = command(self.chance);
            self.give(command);
            if self.chance.one_in(4) {
                self.give(Command::Shift);
            }
        }
    }

    /// Shifts. A player who `defends` first shoots whatever has reached the bottom row.
    fn fall(&mut self, shifts: i32, defends: bool) {
        for _ in 0..shifts {
            for column in (0..SIZE).filter(|_| defends) {
                if self.state.map[SIZE - 1][column] != EMPTY {
                    self.shoot_at(column);
                }
            }
            if !self.give(Command::Shift) {
                return;
            }
            if shifts < LAST && self.chance.one_in(8) {
                let aside = self.chance.one_of(&[Command::Fire, Command::Move(1), Command::Flip]);
                self.give(aside);
            }
        }
    }

    fn shoot_at(&mut self, column: usize) -> bool {
        self.walk_to(column as i32);
        self.state.player == column && self.give(Command::Fire)
    }

    fn clear_the_map(&mut self) {
        for _ in 0..MOST_SHOTS {
            let held = (0..SIZE).filter(|&column| self.state.map.iter().any(|row| row[column] != EMPTY));
            let nearest = held.min_by_key(|column| column.abs_diff(self.state.player));
            if self.state.result == Some(GameResult::Won)
                || !nearest.is_some_and(|column| self.shoot_at(column))
            {
                return;
            }
        }
    }
}
