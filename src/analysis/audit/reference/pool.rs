//! The inputs, sorted by the sites that they reach and by how likely they are to show a mistake there.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Traced;

pub struct Pool {
    pub inputs: Vec<Traced>,
    /// Each list holds indexes into `inputs`, the most promising first. `None` has them all.
    by_site: HashMap<Option<usize>, Vec<usize>>,
}

impl Pool {
    /// An input is promising if it does much that few others do.
    pub fn of(inputs: Vec<Traced>) -> Self {
        let mut inputs_with = HashMap::<u64, usize>::new();
        inputs
            .iter()
            .flat_map(|one| one.trace.features())
            .for_each(|feature| *inputs_with.entry(feature).or_default() += 1);
        // A logarithm keeps the few oddest inputs from filling the head of every list.
        let rarity = |feature| (inputs.len() / inputs_with[&feature]).ilog2();
        let mut order: Vec<usize> = (0..inputs.len()).collect();
        order.sort_by_cached_key(|&index| Reverse(inputs[index].trace.features().map(rarity).sum::<u32>()));
        // The best of them are much alike, so they take turns with the rest.
        let (best, rest) = order.split_at(order.len() / 10);
        let mut rest = rest.to_vec();
        rest.sort_by_key(|&index| Reverse(index));
        let in_turn = (0..rest.len()).flat_map(|rank| [best.get(rank), rest.get(rank)]).flatten();
        let mut by_site = HashMap::<_, Vec<usize>>::new();
        for &index in in_turn {
            let sites = inputs[index].trace.sites.iter().map(|&(site, _)| Some(site));
            sites.chain([None]).for_each(|site| by_site.entry(site).or_default().push(index));
        }
        Self { inputs, by_site }
    }

    pub fn reaching(&self, site: Option<usize>) -> &[usize] {
        self.by_site.get(&site).map_or(&[], Vec::as_slice)
    }
}
