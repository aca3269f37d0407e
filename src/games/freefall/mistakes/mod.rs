//! Freefall's known mistakes, by the stages of the handout. Storms and printing have their own files.

/// The game, with one kind of command carried out in another way.
macro_rules! on {
    ($command:pat, |$state:ident| $instead:expr) => {
        MutantProgram {
            step: |mut game, &command, _| {
                let $state = &mut game;
                match command {
                    $command => $instead,
                    _ => $state.obey(command),
                }
                game
            },
            ..MutantProgram::NONE
        }
    };
}

mod mutant;
mod printing;
mod stage1;
mod stage2;
mod stage3;
mod stage4;
mod storms;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use crate::engine::mistake::Mistake;

pub static ALL: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
    let parts = [stage1::all, stage2::all, stage3::all, stage4::all, storms::all, printing::all];
    parts.into_iter().flat_map(|part| part()).collect()
});
