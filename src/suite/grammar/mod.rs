//! The small grammar under `generator`: making inputs from it, recognising them, and making them simpler.

mod compile;
mod generate;
mod node;
mod outline;
mod placeholder;
mod sizes;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use compile::compile;
use generate::DRAFTS;
use node::{Grammar, Text};
use outline::{Outline, outlines};

use crate::engine::generator::{Generator, Options, Scope, Topic};
use crate::engine::{Chance, Source};

impl Generator for Grammar {
    fn topics(&self, _: &Options) -> Vec<Topic> {
        vec![Topic::whole_program()]
    }

    fn generate(&self, _: &Scope, chance: &mut dyn Chance) -> Source {
        (0..DRAFTS).find_map(|_| self.draft(chance)).unwrap_or_default()
    }

    fn allows(&self, _: &Scope, source: &Source) -> bool {
        outlines(self, source).is_some()
    }

    fn simpler(&self, source: &Source) -> Vec<Source> {
        let outlines = outlines(self, source).unwrap_or_default();
        let mut simpler = Vec::new();
        for edits in [Outline::with_fewer_items, Outline::with_plainer_values] {
            for ((text, _), outline) in self.texts.iter().zip(&outlines).rev() {
                simpler.extend(edits(outline, &text.read_from(source)).into_iter().map(|edited| {
                    let mut source = source.clone();
                    text.write_to(&mut source, edited);
                    source
                }));
            }
        }
        simpler
    }

    fn commands(&self, source: &Source) -> Vec<Range<usize>> {
        let script = self.texts.iter().position(|(text, _)| *text == Text::Script);
        let outline = outlines(self, source).zip(script).map(|(mut all, script)| all.swap_remove(script));
        outline.map(Outline::commands).unwrap_or_default()
    }
}
