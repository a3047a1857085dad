use proptest::prelude::*;

use super::*;
use crate::files::{DataFolder, Source};

fn shipped(name: &str) -> Drill {
    Drill::read(&Drill::source(&DataFolder::shipped(), name).unwrap()).unwrap()
}

fn all() -> Vec<Drill> {
    DataFolder::shipped().names_in("drills").iter().map(|name| shipped(name)).collect()
}

fn read(text: &str) -> Result<Drill, String> {
    Drill::read(&Source { path: "mine.ron".into(), text: text.into() }).map_err(|it| it.to_string())
}

fn who(text: &str) -> Who {
    text.parse().unwrap()
}

#[test]
fn seventeen_drills_are_shipped_and_each_reads_back_as_it_was_written() {
    let drills = all();
    assert_eq!(drills.len(), 17);
    for drill in drills {
        assert_eq!(read(&drill.text()), Ok(drill));
    }
}

#[test]
fn what_cannot_work_is_explained() {
    type Spoil = fn(&mut Drill);
    let spoilt: [(Spoil, &str); 9] = [
        (|it| it.players[1].at.y = 9.0, "home:8 at (0, 9) is off the 12 × 12 m pitch"),
        (|it| (it.rules.seconds, it.stop) = (None, vec![]), "it has no way to end"),
        (
            |it| it.players[4].plays = Plays::Until(When::Gets(who("home:77"))),
            "names home:77, who is not in the drill",
        ),
        (|it| it.success = vec![When::Goal(Side::Home)], "that team has no goal to attack"),
        (|it| it.stop.push(When::BallIn("box".into())), "the zone \"box\", which is not drawn"),
        (|it| it.players[0].script = vec![Step::Pass(who("away:2"))], "must name a team-mate"),
        (|it| it.players[0].who = who("neutral:8"), "shares his number"),
        (|it| it.pitch.x = 1.0, "the pitch's length in metres is 1; make it 5 to 105"),
        (|it| it.players[0].mood = f32::NAN, "home:4's mood is NaN"),
    ];
    for (spoil, cause) in spoilt {
        let mut drill = shipped("rondo-4v2");
        spoil(&mut drill);
        let error = read(&drill.text()).unwrap_err();
        assert!(error.starts_with("mine.ron:") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_fault_is_placed_at_its_players_line() {
    let mut drill = shipped("rondo-4v2");
    drill.players[3].at.x = 50.0;
    let text = drill.text();
    let line = 1 + text.lines().position(|line| line.contains("home:6")).unwrap();
    assert!(read(&text).unwrap_err().starts_with(&format!("mine.ron:{line}:")));
}

#[test]
fn a_file_of_a_newer_version_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (path, newer) = (folder.path().join("a.ron"), "(version: 3, drill: \"A\", hoops: 3)");
    std::fs::write(&path, newer).unwrap();
    assert!(Drill::blank().save(&path).unwrap_err().to_string().contains("version"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), newer);
}

#[test]
fn a_team_draws_one_variant_for_all_its_players_and_none_that_is_left_out() {
    let mut drill = shipped("defend-corner");
    drill.vary.without = vec!["zonal".into()];
    let drawn: Vec<_> = (0..40).map(|seed| drill.repetition(seed)).collect();
    for name in ["man", "mixed", "in-swing", "out-swing", "short"] {
        assert!(drawn.iter().any(|(_, names)| names.iter().any(|it| it == name)), "{name}");
    }
    for (repetition, names) in &drawn {
        let marks = |it: &&Player| matches!(it.script.first(), Some(Step::Mark(..)));
        let markers = repetition.squad(Side::Home).filter(marks).count();
        assert_eq!(markers, if names[0] == "man" { 5 } else { 2 }, "{names:?}");
    }
}

#[test]
fn a_resized_drill_keeps_its_shape_and_its_ball() {
    let mut drill = shipped("rondo-4v2");
    drill.resize(Vec2::new(24.0, 7.0));
    assert_eq!(drill.faults(), []);
    assert!(drill.cones.contains(&Vec2::new(12.0, -3.5)));
    assert_eq!(drill.holder().map(|holder| holder.who), Some(who("home:4")));
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn a_repetition_can_be_played_and_only_its_seed_decides_it(seed: u64, index in 0..12_usize) {
        static DRILLS: std::sync::LazyLock<Vec<Drill>> = std::sync::LazyLock::new(all);
        let drill = &DRILLS[index];
        let (repetition, _) = drill.repetition(seed);
        prop_assert_eq!(&repetition, &drill.repetition(seed).0);
        prop_assert_ne!(&repetition, &drill.repetition(seed ^ 1).0);
        prop_assert_eq!(repetition.faults(), []);
        let holder = |drill: &Drill| drill.holder().map(|holder| holder.who);
        prop_assert_eq!(holder(&repetition), holder(drill));
    }

    #[test]
    fn any_words_survive_being_saved(name in "\\PC{0,20}", notes in "(?s).{0,40}") {
        let drill = Drill { name, notes, ..Drill::blank() };
        let source = Source { path: "a.ron".into(), text: drill.text() };
        prop_assert!(drill.stem().chars().all(|c| c == '-' || !c.is_ascii_punctuation()));
        prop_assert_eq!(source.parse::<Drill>().unwrap(), drill);
    }
}
