//! Finding the submissions whose code is alike. A match is a reason to look, and never proof.

mod code_files;
mod groups;
mod index;
mod libraries;
mod passages;
mod scores;
mod wrong_outputs;

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use code_files::CodeFiles;
pub use code_files::{Remark, RemarkKind};
use groups::Groups;
use index::Index;
pub use passages::{Excerpt, Passage};
use rayon::prelude::*;
use scores::Scorer;
pub use scores::{Pair, Score};
pub use wrong_outputs::SharedFailure;

use crate::base::grouping::group_by;
use crate::marks::results::Results;
use crate::source::fingerprint::Code;
use crate::submissions::{SubmissionEntry, Unmarkable};

/// Pairs with this score or more are joined into clusters.
pub const CLUSTER_SCORE: Score = Score::whole(35);
/// Submissions this alike are taken for one program when it is counted how many share a piece of code.
const FAMILY_SCORE: Score = Score::whole(60);

/// The fingerprints of what every student was given.
#[derive(Default)]
pub struct Starter(HashSet<u64>);

impl Starter {
    /// Returns whether it held any code.
    pub fn add(&mut self, entry: &SubmissionEntry) -> Result<bool, Unmarkable> {
        let files = entry.read_all(&[])?;
        let mut has_code = false;
        for read in [Code::new, Code::with_dead_code] {
            for (_, code) in CodeFiles::of_starter(&files, read).files {
                self.0.extend(code.structure().chain(code.wording()));
                has_code = true;
            }
        }
        Ok(has_code)
    }
}

pub struct Comparison<'a> {
    pub class: &'a [SubmissionEntry],
    /// Earlier work, which is compared only with the class.
    pub archived: &'a [SubmissionEntry],
    pub starter: Starter,
    /// Takes two ids of the class.
    pub are_teammates: &'a dyn Fn(&str, &str) -> bool,
    /// The marks of the class.
    pub run: Option<&'a Results>,
    /// Folders that are no part of a submission even if they lie inside it.
    pub excluded: &'a [PathBuf],
    /// How many pairs to find the passages of.
    pub shown: usize,
}

/// What a comparison found. A submission is known by its place in `submissions`.
pub struct Similarity {
    /// The class, and then the archives.
    pub submissions: Vec<Compared>,
    pub class_size: usize,
    /// The most alike first.
    pub pairs: Vec<Pair>,
    /// The one with the closest pair first.
    pub clusters: Vec<Cluster>,
    /// In the order of `pairs`.
    pub shown: Vec<(Pair, Vec<Passage>)>,
    /// In the order of the pairs' scores. `None` if no run was given.
    pub shared_failures: Option<Vec<SharedFailure>>,
}

pub struct Compared {
    pub id: String,
    pub name: Option<String>,
    pub remarks: Vec<Remark>,
}

/// Submissions that are linked by pairs of at least [`CLUSTER_SCORE`].
pub struct Cluster {
    pub members: Vec<usize>,
    /// The fewest pairs that link them all, the most alike first.
    pub links: Vec<Pair>,
}

impl Compared {
    pub fn was_read(&self) -> bool {
        self.remarks.iter().all(|remark| remark.kind != RemarkKind::NotCompared)
    }
}

impl Similarity {
    /// Each distinct remark, with the submissions that it is about. The gravest is first.
    pub fn remarks(&self) -> BTreeMap<&Remark, Vec<&Compared>> {
        let mut by_remark = BTreeMap::<_, Vec<_>>::new();
        for compared in &self.submissions {
            compared.remarks.iter().for_each(|remark| by_remark.entry(remark).or_default().push(compared));
        }
        by_remark
    }
}

impl Comparison<'_> {
    pub fn run(&self) -> Similarity {
        let entries: Vec<&SubmissionEntry> = self.class.iter().chain(self.archived).collect();
        let (starter, excluded) = (&self.starter, self.excluded);
        let read = |entry: &&SubmissionEntry| fingerprint(entry, starter, excluded);
        let (mut submissions, (structure, wording)): (Vec<Compared>, (Vec<_>, Vec<_>)) =
            entries.par_iter().map(read).unzip();
        let indexes = [Index::new(structure), Index::new(wording)];

        // A ring of copies makes its own code look common. So the rings are found first, and then each counts once.
        let teams = self.teams(entries.len());
        let mut families = Groups::from_leaders(teams.clone());
        for pair in Scorer::new(&indexes, self.class.len(), &teams, &teams).pairs(FAMILY_SCORE) {
            families.join(pair.first, pair.second);
        }
        let scorer = Scorer::new(&indexes, self.class.len(), &teams, &families.leaders());
        let pairs = scorer.pairs(Score::LEAST);
        for (index, submission) in submissions.iter_mut().enumerate() {
            if submission.was_read() && !scorer.has_own_code(index) {
                let words = "it has next to no code but the starter code and what much of the class shares";
                submission.remarks.push(Remark { kind: RemarkKind::NothingOfItsOwn, words: words.into() });
            }
            submission.remarks.iter().for_each(|remark| log::debug!("{}: {}", submission.id, remark.words));
        }

        let clusters = clusters(&pairs, entries.len());
        // Only these few submissions are read again, so that no code need stay in memory.
        let with_passages = |pair: Pair| {
            let [first, second] =
                [pair.first, pair.second].map(|index| CodeFiles::read(entries[index], excluded));
            (pair, passages::find(&first, &second, |hash| scorer.weight_of(hash)))
        };
        let shown = choose(&pairs, &clusters, self.shown).into_par_iter().map(with_passages).collect();
        // Starter code that nobody has changed goes wrong in one way.
        let has_worked = |index: usize| starter.0.is_empty() || scorer.has_own_code(index);
        let ids = self.class.iter().map(|entry| entry.id.as_str());
        let places = ids.zip(0..).filter(|&(_, index)| has_worked(index)).collect();
        let shared_failures = self.run.map(|run| wrong_outputs::find(run, &places, &teams, &scorer));
        Similarity { submissions, class_size: self.class.len(), pairs, clusters, shown, shared_failures }
    }

    /// For each submission, the first of its team.
    fn teams(&self, count: usize) -> Vec<usize> {
        let mut teams = Groups::new(count);
        for (index, entry) in self.class.iter().enumerate() {
            let is_teammate = |other: &SubmissionEntry| (self.are_teammates)(&entry.id, &other.id);
            if let Some(other) = self.class[..index].iter().position(is_teammate) {
                log::debug!("{}: not compared with its teammate {}", entry.id, self.class[other].id);
                teams.join(index, other);
            }
        }
        teams.leaders()
    }
}

/// Also gives the distinct hashes of its structure and of its wording, less the starter's.
fn fingerprint(
    entry: &SubmissionEntry,
    starter: &Starter,
    excluded: &[PathBuf],
) -> (Compared, (Vec<u64>, Vec<u64>)) {
    let CodeFiles { files, remarks } = CodeFiles::read(entry, excluded);
    let own = |mut hashes: Vec<u64>| {
        hashes.sort_unstable();
        hashes.dedup();
        hashes.retain(|hash| !starter.0.contains(hash));
        hashes.shrink_to_fit();
        hashes
    };
    let structure = own(files.iter().flat_map(|(_, code)| code.structure()).collect());
    let wording = own(files.iter().flat_map(|(_, code)| code.wording()).collect());
    (Compared { id: entry.id.clone(), name: entry.student.name.clone(), remarks }, (structure, wording))
}

fn clusters(pairs: &[Pair], count: usize) -> Vec<Cluster> {
    let mut groups = Groups::new(count);
    let close = pairs.iter().take_while(|pair| pair.score >= CLUSTER_SCORE);
    let links: Vec<Pair> = close.filter(|pair| groups.join(pair.first, pair.second)).copied().collect();
    let leaders = groups.leaders();
    let mut members: BTreeMap<usize, Vec<usize>> = group_by(0..count, |&index| leaders[index]);
    let cluster = |(leader, links)| Cluster { members: members.remove(&leader).unwrap_or_default(), links };
    let mut clusters: Vec<Cluster> =
        group_by(links, |pair| leaders[pair.first]).into_iter().map(cluster).collect();
    clusters.sort_by_key(|cluster| cluster.links[0]);
    clusters
}

/// The closest pair of each cluster is chosen first, and then its other links, so that one large cluster cannot
/// fill the page.
fn choose(pairs: &[Pair], clusters: &[Cluster], most: usize) -> Vec<Pair> {
    let mut links: Vec<(bool, Pair)> = Vec::new();
    for cluster in clusters {
        links.extend(cluster.links.iter().enumerate().map(|(place, &link)| (place > 0, link)));
    }
    links.sort();
    let mut seen = HashSet::new();
    let wanted = links.iter().map(|(_, link)| link).chain(pairs);
    let mut chosen: Vec<Pair> = wanted.filter(|&&pair| seen.insert(pair)).take(most).copied().collect();
    chosen.sort();
    chosen
}
