//! Points, set pieces as they are drawn, lessons, sessions and what a child is told.

use super::{trainees::Trainee, *};
use crate::{
    agent::Role,
    coaching::{
        groups::{KitList, groups},
        lessons::{before_and_after, changes},
        session::Block,
    },
    pitch::{Happening, Purpose, RestartKind, Side, TouchKind},
    scenario::{
        Choices, find, formations,
        squad::{Member, Squad},
    },
    sim::Match,
};

fn as_drawn(drill: &Drill) -> Arc<Setup> {
    let choices = Choices { as_drawn: true, ..Choices::default() };
    Arc::new(Setup::of_drill_with(&DataFolder::shipped(), drill, choices).unwrap())
}

/// The numbers of those who struck the ball, in order.
fn strikers(repetition: &Repetition) -> Vec<u8> {
    let striker = |(_, what)| match what {
        Happening::Touch { touch, .. } if matches!(touch.kind, TouchKind::Strike(_)) => {
            Some(repetition.setup.sheets().shirt(touch.by).number)
        }
        _ => None,
    };
    repetition.happenings().filter_map(striker).collect()
}

#[test]
fn four_passes_and_then_the_far_end_is_a_point_and_play_goes_on() {
    let drill = |passes: &str| {
        written(&format!(
            r#"pitch: (30, 20), rules: (seconds: 14, restarts: true),
            points: [(after: [Passes(Home, 4), FarEnd(Home)])], ball: (at: (-12, 0)), players: [
                (who: "home:9", at: (-12.6, 0), plays: Scripted, script: [{passes} Pass("home:7")]),
                (who: "home:8", at: (-9, 6), plays: Scripted, script: [Pass("home:9"), Pass("home:9")]),
                (who: "home:7", at: (13.5, 0), plays: Scripted)]"#
        ))
    };
    let [direct, built] = ["", r#"Pass("home:8"), Pass("home:8"),"#]
        .map(|it| played(Repetition::new(set_up(&drill(it)), 1)));
    assert_eq!([&direct, &built].map(|it| it.game().points()), [[0, 0], [1, 0]]);
    let verdict = built.verdict().unwrap();
    assert!(verdict.is_success && verdict.tick.seconds() >= 14.0, "{verdict:?}");
}

#[test]
fn a_near_post_corner_plays_as_drawn_on_every_seed() {
    let mut drill = shipped("near-post-corner");
    drill.success = vec![crate::scenario::drill::When::Goal(Side::Home)];
    for seed in 0..5 {
        let repetition = played(Repetition::new(as_drawn(&drill), seed));
        assert_eq!(strikers(&repetition), [7, 9, 5]);
        assert!(repetition.verdict().unwrap().is_success, "{:?}", repetition.verdict());
    }
}

#[test]
fn the_drawn_corner_is_then_played_in_matches() {
    let (folder, shipped_files) = (tempfile::tempdir().unwrap(), DataFolder::shipped());
    let (source, path) =
        (find(&shipped_files, "teams", "harbour").unwrap(), folder.path().join("ours.ron"));
    let mut squad = Squad::read(&source, &formations(&shipped_files).unwrap()).unwrap();
    squad.routines.push(shipped("near-post-corner").routine().unwrap());
    std::fs::write(&path, squad.text()).unwrap();
    let choices = Choices { squad: Some(path.display().to_string()), ..Choices::default() };
    let setup = Arc::new(Setup::load(&shipped_files, &choices).unwrap());
    let (mut corners, mut as_drawn, mut flicks) = (0, 0, 0);
    for mut game in (1..5).map(|seed| Match::new(setup.clone(), seed)) {
        let mut is_on_its_way = false;
        while !game.is_over() {
            game.step();
            for event in game.events() {
                let Happening::Touch { touch, restart } = event.what else { continue };
                let number = |it| game.sheets().shirt(it).number;
                let is_a_flick =
                    matches!(touch.kind, TouchKind::Strike(purpose) if purpose != Purpose::Shot);
                flicks += u32::from(is_on_its_way && touch.by.side() == Side::Home && is_a_flick);
                is_on_its_way =
                    restart == Some(RestartKind::Corner) && touch.by.side() == Side::Home;
                let is_ours = game.own_routine(touch.by) == Some("Near-post corner");
                corners += u32::from(is_on_its_way);
                as_drawn += u32::from(
                    is_on_its_way
                        && is_ours
                        && touch.meant_for.is_some_and(|it| number(it) != number(touch.by)),
                );
            }
        }
    }
    println!("{corners} corners, {as_drawn} as drawn, {flicks} flicked on");
    assert!(corners >= 8 && 10 * as_drawn >= 9 * corners && flicks >= 2);
}

#[test]
fn a_move_that_is_shown_is_made_afterward_and_one_that_is_dropped_changes_nothing() {
    let drill = written(
        r#"pitch: (50, 40), goals: (5, 2), rules: (seconds: 4), success: [Gets("home:2")],
        vary: (place_m: 1), ball: (at: (0, 0)), players: [
            (who: "home:9", at: (-0.6, 0), script: [Pass("home:2")]), (who: "home:2", at: (-9, -14), plays: Scripted),
            (who: "home:7", at: (12, 6)), (who: "away:4", at: (8, -3))]"#,
    );
    let (setup, data) = (set_up(&drill), DataFolder::shipped());
    let mut lessons = Vec::from_iter(
        (0..3).flat_map(|seed| played(Repetition::new(setup.clone(), seed)).lessons()),
    );
    let shown = changes(&before_and_after(&setup, &lessons, &data).unwrap(), &lessons, 100..120);
    let [before, after] = shown[0].counts;
    assert!(shown[0].what == "pass to Home 2" && before + 5 <= after && after >= 17, "{shown:?}");
    lessons.iter_mut().for_each(|it| it.is_kept = false);
    let dropped = changes(&before_and_after(&setup, &lessons, &data).unwrap(), &lessons, 100..120);
    assert!(dropped.len() == 1 && dropped[0].counts[0] == dropped[0].counts[1], "{dropped:?}");
}

#[test]
fn a_pass_that_is_drawn_wins_over_the_run_that_the_cases_would_make() {
    let (drill, data) = (shipped("finishing"), DataFolder::shipped());
    let lessons = played(Repetition::new(as_drawn(&drill), 1)).lessons();
    let shown =
        changes(&before_and_after(&as_drawn(&drill), &lessons, &data).unwrap(), &lessons, 0..20);
    assert!(shown[0].counts[1] >= 12 && shown[0].counts[0] <= 6, "{shown:?}");
}

#[test]
fn an_idle_child_is_not_praised_and_a_defender_hears_of_his_line_distances_and_body() {
    let debrief = |drill, trainee: Trainee, seed| {
        let repetition = trainee.plays(&set_up(&shipped(drill)), seed);
        (Debrief::of(&repetition), repetition)
    };
    for drill in ["rondo-4v2", "holding-a-line"] {
        let idle = debrief(drill, Trainee::Idle, 1).0.summary;
        assert!(idle.well.is_none() && idle.next_time.is_some(), "{idle:?}");
        assert!(
            (0..3).any(|seed| debrief(drill, Trainee::Sensible, seed).0.summary.well.is_some())
        );
    }
    let told = (0..4).map(|seed| debrief("holding-a-line", Trainee::Wandering, seed));
    let told =
        String::from_iter(told.flat_map(|(debrief, it)| it.page(&debrief.moments[0]).asides));
    assert!(
        ["Your line", "Your distances", "Your body shape"].iter().all(|it| told.contains(it)),
        "{told}"
    );
}

#[test]
fn groups_hold_everybody_once_with_keepers_in_goal_and_the_kit_covers_every_grid() {
    let mut members = Vec::from_iter((1..=30).map(Member::new));
    members[4].role = Some(Role::Keeper);
    for (count, name) in (0..=30).flat_map(|count| ["rondo-4v2", "finishing"].map(|it| (count, it)))
    {
        let block = Block { swaps: vec![(1, 2), (3, 77)], ..Block::default() };
        let dealt = groups(&block, &shipped(name), &Vec::from_iter(&members[..count]));
        let mut shirts = Vec::from_iter(dealt.iter().flat_map(|it| it.0.concat()));
        shirts.sort();
        assert_eq!(shirts, Vec::from_iter(1..=count as u8));
        assert!(
            name != "finishing" || count < 5 || dealt.iter().any(|it| it.0[1].first() == Some(&5))
        );
    }
    let mut kit = KitList::default();
    [2, 3, 1].into_iter().for_each(|grids| kit.add(&shipped("rondo-4v2"), grids));
    assert_eq!(kit.in_words(), "Balls: 9.  Bibs for away: 6.  Cones: 12.");
}

#[test]
fn a_shared_session_carries_its_drills_and_nothing_about_the_squad() {
    let (data, folder) = (DataFolder::shipped(), tempfile::tempdir().unwrap());
    let mut mine = shipped("rondo-4v2");
    mine.name = "Mine".to_owned();
    mine.save(&folder.path().join("config/drills/mine.ron")).unwrap();
    let mut session = Session::blank();
    (session.blocks[0].drill, session.blocks[0].swaps, session.absent) =
        (Some("mine".into()), vec![(1, 2)], vec![7]);
    assert_eq!(session.faults(&data).len(), 1);
    let text = session.to_share(&DataFolder::at(folder.path())).unwrap().text();
    assert!(!text.contains("absent") && !text.contains("swaps"));
    let theirs =
        Session::read(&crate::files::Source { path: "a.ron".into(), text }, &data).unwrap();
    assert_eq!(theirs.drill("mine", &data).unwrap(), mine);
    assert!(
        theirs
            .drill(&folder.path().join("config/drills/mine.ron").display().to_string(), &data)
            .is_err()
    );
}
