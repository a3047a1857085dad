use super::{Experience, retain::Trial};
use crate::{
    agent::cases,
    cbr::CaseId,
    files::{DataFolder, Source},
    scenario::{Choices, Setup},
};

#[test]
fn a_case_that_does_worse_than_others_in_its_place_is_demoted_and_a_good_near_miss_is_kept() {
    let setup = Setup::load(&DataFolder::shipped(), &Choices::default()).unwrap();
    let (briefing, mut experience) = (&setup.briefings[0], Experience::default());
    let (habit, sound, lucky, cornered) = (0, 1, 2, 3);
    for (case, unmatched, place, gain, tries) in [
        (habit, 0, 0, -0.03, 5000),
        (sound, 1, 0, 0.01, 100),
        (lucky, 1, 0, 0.05, 5),
        (cornered, 0, 1, -0.05, 100),
    ] {
        for index in 0..tries {
            let noise = if index % 2 == 0 { 0.02 } else { -0.02 };
            experience.note(Trial { case: CaseId(case), unmatched, place }, gain + noise);
        }
    }
    let mut text = Vec::new();
    experience.lessons(briefing).write(&mut text).unwrap();
    let read =
        cases::read(&Source { path: "learned.ron".into(), text: String::from_utf8(text).unwrap() })
            .unwrap()
            .cases;
    let merits: Vec<_> = read.iter().map(|case| case.merit / case.solution.precedence).collect();
    assert!(merits[0] < 0.7 && merits[1..].iter().all(|&merit| merit == 1.0), "{merits:?}");
    assert_eq!((read.len(), read[0].solution.record.tried), (briefing.playbook.len() + 1, 5000));
    let (parent, new) = (&read[sound as usize], &read[read.len() - 1]);
    assert!(new.solution.name.starts_with(&format!("{}, when ", parent.solution.name)));
    assert_eq!(new.perceptions[0].0.labels.0 & parent.perceptions[0].0.labels.0, 0);
    assert_eq!(new.perceptions[1..], parent.perceptions[1..]);
}
