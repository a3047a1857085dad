//! Teaching by demonstration, through `Controls` and the command line alone.

mod demonstrator;

use std::{fs, path::Path, process::Command, sync::Arc};

use touchline::{
    DataFolder,
    pitch::{Flight, Happening, MatchEvent, PlayerId, Side, Snapshot, TouchKind},
    record::Recorder,
    scenario::{Choices, Setup},
    sim::Match,
};

use self::demonstrator::{Hand, by_eye, mates, place, to_feet};
use crate::support::touchline;

fn a_match(home_cases: Option<&Path>, seed: u64) -> Match {
    let mut choices = Choices::default();
    choices.cases[0] = home_cases.map(|path| path.display().to_string());
    Match::new(Arc::new(Setup::load(&DataFolder::shipped(), &choices).unwrap()), seed)
}

/// A home player who has the ball wide in midfield, and his team-mate on the far side.
fn chance_to_switch(frame: &Snapshot) -> Option<(PlayerId, PlayerId)> {
    let holder = frame.holder.filter(|it| it.side() == Side::Home && frame.restart.is_none())?;
    let from = place(frame, holder);
    let across = |mate: &PlayerId| -place(frame, *mate).y * from.y.signum();
    let level = mates(frame, holder)
        .filter(|&mate| (-10.0..5.0).contains(&(place(frame, mate).x - from.x)));
    let far =
        level.filter(|mate| across(mate) > 12.0).max_by(|a, b| across(a).total_cmp(&across(b)))?;
    (from.y.abs() > 22.0 && (2.0..16.0).contains(&from.x)).then_some((holder, far))
}

/// For the left wing and the right: the chances to switch play, and those that were taken.
/// `each_tick` sees the match as well.
fn switches(cases: Option<&Path>, mut each_tick: impl FnMut(&Match)) -> [[u32; 2]; 2] {
    let mut counts = [[0; 2]; 2];
    for mut game in (101..105).map(|seed| a_match(cases, seed)) {
        let mut open: Option<(PlayerId, usize)> = None;
        while !game.is_over() {
            game.step();
            each_tick(&game);
            let frame = game.snapshot();
            for event in game.events() {
                let (Happening::Touch { touch, .. }, Some((holder, wing))) = (event.what, open)
                else {
                    continue;
                };
                let is_struck = touch.by == holder && matches!(touch.kind, TouchKind::Strike(_));
                let crosses = |mate| {
                    place(&frame, mate).y * event.at.y < 0.0 && place(&frame, mate).y.abs() > 6.0
                };
                counts[wing][1] += u32::from(is_struck && touch.meant_for.is_some_and(crosses));
                open = open.filter(|_| touch.by == holder && !is_struck);
            }
            if let (None, Some((holder, _))) = (open, chance_to_switch(&frame)) {
                let wing = usize::from(place(&frame, holder).y < 0.0);
                counts[wing][0] += 1;
                open = Some((holder, wing));
            }
        }
    }
    counts
}

#[test]
fn ten_switches_of_play_from_the_left_are_picked_up_on_both_wings_and_nowhere_else() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, mut shown) = (folder.path(), 0);
    for seed in 1.. {
        let (mut game, mut hand) = (a_match(None, seed), Hand::default());
        let mut recorder = Recorder::create(&folder.join(format!("{seed}.tlr")), &game).unwrap();
        while !game.is_over() && shown + hand.strikes < 10 {
            hand.step(&mut game, |frame| {
                let (_, far) =
                    chance_to_switch(frame).filter(|&(it, _)| place(frame, it).y > 0.0)?;
                Some(to_feet(frame, far, Flight::Lofted { angle: 0.5 }))
            });
            recorder.add(&game).unwrap();
        }
        recorder.finish().unwrap();
        shown += hand.strikes;
        if shown == 10 {
            break;
        }
    }
    println!("{}", touchline(folder, "teach . --out switch.ron").ok());
    let style = fs::read_to_string(folder.join("switch.ron")).unwrap();

    let (mut taught, mut elsewhere, mut decisions) = (0, 0, 0);
    let after = switches(Some(&folder.join("switch.ron")), |game| {
        for why in
            game.deciders().filter(|it| it.side() == Side::Home).filter_map(|it| game.explain(it))
        {
            decisions += 1;
            if why.ranking.first().is_some_and(|it| style.contains(&format!("name: {:?}", it.case)))
            {
                let (frame, at) = (game.snapshot(), place(&game.snapshot(), why.player));
                // The ball may go out in the very tick in which he decides.
                let is_awarded = |it: &MatchEvent| matches!(it.what, Happening::Awarded { .. });
                let is_new = |_| game.events().iter().any(is_awarded);
                let is_there = at.y.abs() > 18.0
                    && (-2.0..20.0).contains(&at.x)
                    && frame.restart.is_none_or(is_new);
                (taught, elsewhere) = (taught + 1, elsewhere + u32::from(!is_there));
            }
        }
    });
    let before = switches(None, |_| {});
    println!("Chances and switches, left and right: {before:?} before and {after:?} after");
    println!("Taught cases won {taught} of {decisions} decisions, {elsewhere} of them elsewhere");
    let share = |[chances, taken]: [u32; 2]| f64::from(taken) / f64::from(chances);
    for (before, after) in before.into_iter().zip(after) {
        assert!(before[0].min(after[0]) >= 20);
        assert!(share(after) >= 0.7 && share(after) >= share(before) + 0.4, "{style}");
    }
    assert_eq!(elsewhere, 0, "{style}");
}

/// Records matches in which a person makes every home player's decisions on the ball.
fn record_the_demonstrator(folder: &Path, at_least: u32) {
    let mut hand = Hand::default();
    for seed in 1.. {
        let mut game = a_match(None, seed);
        let mut recorder = Recorder::create(&folder.join(format!("{seed}.tlr")), &game).unwrap();
        while !game.is_over() && hand.strikes < at_least {
            hand.step(&mut game, by_eye);
            recorder.add(&game).unwrap();
        }
        recorder.finish().unwrap();
        if hand.strikes >= at_least {
            return;
        }
    }
}

#[test]
fn a_tree_learns_a_demonstrator_and_then_plays_for_one_shirt() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    record_the_demonstrator(folder, 200);
    let result =
        &touchline(folder, "imitate . --task two --json --out tree.ron --numbers 8").json()[0];
    assert!(result["accuracy"].as_f64() > result["majority"].as_f64(), "{result}");
    assert!(result["habits"].as_array().unwrap().len() > 1, "{result}");

    let mut choices = Choices::default();
    choices.brains[0] = Some(folder.join("tree.ron").display().to_string());
    let mut game = Match::new(Arc::new(Setup::load(&DataFolder::shipped(), &choices).unwrap()), 9);
    let mut by_the_tree = std::collections::BTreeSet::new();
    for _ in 0..30_000 {
        game.step();
        let made = game.deciders().filter_map(|player| game.explain(player));
        let made = made.filter(|why| {
            why.ranking
                .first()
                .is_some_and(|it| it.case.contains("goForward") || it.case.contains("keepItSafe"))
        });
        by_the_tree.extend(made.map(|why| game.sheets().shirt(why.player).to_string()));
    }
    assert_eq!(Vec::from_iter(by_the_tree), ["home:8"]);
}

#[test]
#[ignore = "needs Weka"]
fn the_tree_is_as_accurate_as_wekas_on_a_demonstrators_decisions() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    record_the_demonstrator(folder, 4000);
    for task in ["two", "all"] {
        let ours =
            &touchline(folder, &format!("imitate . --task {task} --json --arff {task}.arff"))
                .json()[0];
        let weka = Command::new("java")
            .args(["-cp", "/usr/share/java/weka.jar", "weka.classifiers.trees.J48", "-t"])
            .arg(folder.join(format!("{task}.arff")))
            .output();
        let weka = String::from_utf8(weka.expect("Java is installed").stdout).unwrap();
        let line =
            weka.lines().rfind(|line| line.starts_with("Correctly Classified")).expect(&weka);
        let theirs = line.split_whitespace().nth(4).unwrap().parse::<f64>().unwrap() / 100.0;
        let [decisions, accuracy, majority, roc, prc] =
            ["decisions", "accuracy", "majority", "roc_area", "prc_area"]
                .map(|it| ours[it].as_f64().unwrap());
        println!(
            "{task}: {decisions} decisions, {accuracy:.3} against {majority:.3}; ROC {roc:.3}, PRC {prc:.3}; J48 {theirs:.3}"
        );
        println!("{}", ours["habits"]);
        assert!(decisions >= 1160.0 && (accuracy - theirs).abs() <= 0.02);
        assert!(task == "all" || accuracy >= 0.9);
    }
}

#[test]
fn a_ranking_is_the_same_whatever_the_passes_came_to() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    touchline(folder, "simulate --seed 2 --minutes 12 --out .").ok();
    touchline(folder, "export match-2.tlr --rate 5 --out a").ok();
    assert!(touchline(folder, "teach a --out passes.ron").ok().contains("completed passes"));
    let ranked = touchline(folder, "predict a --cases passes.ron").ok();
    assert!(
        ranked.lines().count() > 50 && ranked.lines().all(|line| line.split(' ').count() == 10),
        "{ranked}"
    );

    let events = fs::read_to_string(folder.join("a/events.csv")).unwrap();
    let blind =
        events.lines().map(|line| line.split(',').take(7).collect::<Vec<_>>().join(",") + "\n");
    fs::write(folder.join("a/events.csv"), String::from_iter(blind)).unwrap();
    assert_eq!(touchline(folder, "predict a --cases passes.ron").ok(), ranked);
}

#[test]
fn a_base_is_searched_reviewed_and_condensed_and_no_other_file_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    touchline(folder, "simulate --seed 2 --minutes 10 --out .").ok();
    touchline(folder, "teach match-2.tlr --learn moves --from home --out moves.ron").ok();
    let found = touchline(folder, "cases --search penalty").ok();
    assert!((1..30).contains(&found.lines().count()), "{found}");
    let review = touchline(folder, "cases moves.ron --review --minutes 2").ok();
    assert!(
        review.contains("In conflict") && review.contains("never came near winning"),
        "{review}"
    );
    let condensed = touchline(folder, "cases moves.ron --condense 5 --out few.ron").ok();
    assert!(condensed.contains("Condensed from"), "{condensed}");
    touchline(folder, "simulate --minutes 1 --home-cases few.ron").ok();
    touchline(folder, "teach match-2.tlr --out match-2.tlr").refuses(1, &["left as it is"]);
}
