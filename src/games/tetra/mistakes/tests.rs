use super::{Slip, slips};
use crate::engine::mistake::Flaw;
use crate::engine::referee::{Referee, Ruling, Violation};
use crate::engine::scripts::{Options, Scope};
use crate::engine::{Seeded, Source, transcript};
use crate::games::tetra::scripts::GENERATOR;
use crate::games::tetra::{Tetra, referee};
use crate::judge::Likeness;
use crate::judge::diagnosis::{Clue, convict, suspects};
use crate::suite::{Need, select};

type Case = (Source, Referee);

fn options(mode: &str) -> Options {
    Options::from([("mode".into(), mode.into())])
}

/// Every other one may draw on all the topics that are no rulings.
fn cases(mode: &str, focus: &'static str, count: u64) -> Vec<Case> {
    let case = |seed| {
        let topics = (GENERATOR.topics)(&options(mode)).into_iter();
        let others =
            topics.filter(|topic| seed % 2 == 1 && !topic.is_ruling).map(|topic| topic.name).collect();
        let source =
            (GENERATOR.generate)(&Scope { focus, others, options: options(mode) }, &mut Seeded::new(seed));
        let referee = referee::referee(&source, focus).unwrap();
        (source, referee)
    };
    (0..count).map(case).collect()
}

fn foul(slip: &Slip, (source, referee): &Case, luck: u64) -> Option<Box<Violation>> {
    match slip.play(referee, source, luck).unwrap() {
        Ruling::Fair => None,
        Ruling::Broken(crate::engine::referee::Violations { first: foul, .. }) | Ruling::Unread(foul) => {
            Some(foul)
        }
    }
}

fn printed(slip: &Slip, source: &Source) -> String {
    let mut text = String::new();
    slip.print(source, &mut |step| {
        text.push_str(step);
        std::ops::ControlFlow::Continue(())
    });
    text
}

#[test]
fn a_stand_in_with_no_mistake_passes_every_shipped_and_generated_case() {
    let right = Slip::new("", "", "", |_| false);
    for (mode, folder) in [("piece", "tetra"), ("full", "tetra-full")] {
        for topic in (GENERATOR.topics)(&options(mode)) {
            for case in cases(mode, topic.name, 4) {
                assert!(foul(&right, &case, 0).is_none(), "{:?}: {:?}", case.0, foul(&right, &case, 0));
                assert_eq!(printed(&right, &case.0), transcript::<Tetra>(&case.0).unwrap());
            }
        }
        let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("cases").join(folder);
        let suite = select(&[root], None).unwrap()[0].load(Need::Marking, &[]).unwrap().unwrap();
        assert!(suite.cases.len() > 40);
        for case in &suite.cases {
            let ruling = right.face(case.referee.as_ref().unwrap(), case.source.as_ref().unwrap());
            assert!(matches!(ruling, Some(Ruling::Fair)), "{}", case.id);
        }
    }
}

/// The mistakes that are named in a program that has `students`, and random numbers of its own.
fn named<'a>(
    slips: &'a [Slip],
    cases: &[Case],
    own: &[Vec<Option<Box<Violation>>>],
    students: &Slip,
) -> Vec<&'a str> {
    let clue = |(case, own): (&Case, &Vec<Option<Box<Violation>>>)| {
        let Some(foul) = foul(students, case, 1) else { return Clue::Right };
        let likeness = own.iter().enumerate().filter_map(|(index, own)| {
            let own = own.as_ref()?;
            // Taking every difference as no evidence is the reading that names the most.
            let commits = slips[index].commits(&case.0, own, &foul);
            Some((index, if commits { Likeness::Exact } else { Likeness::Untold }))
        });
        Clue::Wrong { causes: vec![foul.fault.identity()], likeness: likeness.collect() }
    };
    let clues: Vec<Clue> = cases.iter().zip(own).map(clue).collect();
    let suspects = suspects(&clues, slips.len(), |case, slip| own[case][slip].is_some());
    convict(&clues, &suspects).into_iter().map(|slip| slips[slip].name).collect()
}

#[test]
fn each_mistake_has_a_witness_and_is_never_taken_for_another() {
    let mut unnamed = Vec::new();
    for topic in (GENERATOR.topics)(&options("full")).into_iter().filter(|topic| !topic.is_ruling) {
        let slips: Vec<Slip> = slips().filter(|slip| slip.topic == topic.name).collect();
        let cases = cases(if topic.stage < 3 { "piece" } else { "full" }, topic.name, 14);
        let own: Vec<Vec<_>> =
            cases.iter().map(|case| slips.iter().map(|slip| foul(slip, case, 0)).collect()).collect();
        for (index, slip) in slips.iter().enumerate() {
            assert!(own.iter().any(|fouls| fouls[index].is_some()), "{}", slip.name);
            let differs = |(source, _): &Case| printed(slip, source) != transcript::<Tetra>(source).unwrap();
            assert!(cases.iter().any(differs), "{}", slip.name);
            match named(&slips, &cases, &own, slip)[..] {
                [] => unnamed.push(slip.name),
                ref names => assert_eq!(names, [slip.name]),
            }
        }
    }
    // Whether some show in a case depends on the deal, and then there is doubt.
    assert_eq!(
        unnamed,
        ["both-arrows-go-left", "centre-ignores-arrows", "centre-does-not-fall", "one-row-a-landing"]
    );
}
