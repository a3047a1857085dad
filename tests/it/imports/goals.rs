//! Goals, cards and shoot-outs, from whichever sources have them.

use super::Files;

const HEADER: &str = "period,time,type,team,number,x,y,end_time,end_x,end_y,outcome,receiver\n";

/// Six seconds in midfield, with these events.
fn logged(rows: &str) -> Files {
    Files::of("goal-without-known-scorer").write("events.csv", &format!("{HEADER}{rows}"))
}

fn with_result(files: Files, result: &str) -> Files {
    files.edit("match.json", |it| {
        it.replacen("\"status\"", &format!("\"result\": {result}, \"status\""), 1)
    })
}

#[test]
fn each_goal_counts_once_whoever_tells_of_it() {
    for (name, score, goals) in [
        ("cdf-goal-counted-twice", [1, 0], &["goal for home, scored by home:10"][..]),
        ("cdf-own-goal-lost", [1, 0], &["goal for home, an own goal by away:4"]),
        ("goal-without-known-scorer", [1, 0], &["goal for home, by an unknown scorer"]),
        (
            "events-duplicate",
            [1, 1],
            &["goal for away, scored by away:9", "goal for home, scored by home:19"],
        ),
    ] {
        let files = Files::of(name);
        assert_eq!(files.score(), score, "{name}");
        assert_eq!(files.summaries("goal"), goals, "{name}");
    }
}

#[test]
fn goals_and_shots_that_a_log_of_passes_lacks_are_inferred_with_a_note() {
    let files = Files::of("events-passes-only");
    assert!(files.notes("").contains("Goals that no event gives, inferred from play: 2"));
    assert_eq!(files.score(), [1, 1]);
    files.run("export in.tlr --out out").ok();
    let events = files.read("out/events.csv");
    assert!(events.contains(",shot,away,9,") && events.contains(",shot,home,19,"), "{events}");
}

#[test]
fn a_ball_under_the_centre_spot_is_unknown_and_hides_no_goal() {
    let files = Files::of("placeholder-before-kick-off");
    assert_eq!(files.score(), [1, 0]);
    files.run("export in.tlr --rate 2.5 --out out").ok();
    assert!(files.read("out/tracking.csv").contains("\n1,5.2,ball,,0,,,,0\n"));
}

#[test]
fn a_shoot_out_is_kept_out_of_the_score() {
    let files = Files::of("shoot-out-goals-in-score");
    assert_eq!(files.score(), [0, 0]);
    assert_eq!(files.frames().last().unwrap().shoot_out.unwrap().scored, [2, 1]);
    files.run("report in.tlr --out a.html").ok();
    assert!(files.read("a.html").contains("2–1 on penalties"));
}

#[test]
fn the_referees_own_events_are_a_foul_a_caution_and_an_offside() {
    let files = Files::of("cdf-referee-events");
    assert!(files.notes("").contains("name no player"));
    let all = files.incidents();
    assert_eq!(Vec::from_iter(all.iter().map(|it| &it["type"])), ["foul", "card", "offside"]);
    assert_eq!(all[0]["people"][0], all[1]["people"][0]);
}

#[test]
fn an_own_goal_is_read_however_it_is_logged() {
    for rows in [
        "1,5,own_goal,away,4,,,,,,,\n",
        "1,5,Own Goal,away,4,,,,,,,\n1,5.2,goal,home,,,,,,,,\n",
        "1,5,own_goal,home,4,,,,,,,\n1,5,goal,home,,,,,,,,\n",
        "1,5,goal,home,4,,,,,,own_goal,\n",
        "1,5,shot,away,4,,,,,,own_goal,\n",
    ] {
        let files = logged(rows);
        assert_eq!(files.score(), [1, 0], "{rows}");
        assert_eq!(files.summaries("goal"), ["goal for home, an own goal by away:4"], "{rows}");
    }
}

#[test]
fn a_goal_and_a_card_in_untracked_time_still_count_under_their_own_numbers() {
    let files = logged(
        "1,2,pass,home,7,-10.12,8.86,3.4,-6,18.56,complete,10\n1,900,goal,away,9,,,,,,,\n\
         2,600,shot,home,23,,,,,,goal,\n2,700,yellow_card,home,23,,,,,,,\n",
    );
    assert_eq!(files.score(), [1, 1]);
    let all = files.incidents();
    let told = all.iter().filter(|it| it["type"] != "period_end");
    let told = Vec::from_iter(
        told.map(|it| format!("{} {}", it["time"], it["people"][0]).replace('"', "")),
    );
    assert!(told[0].starts_with("15:00") && told[0].ends_with("away:9"), "{told:?}");
    assert!(
        told[1].starts_with("55:00") && told[1..].iter().all(|it| it.ends_with("home:23")),
        "{told:?}"
    );
    files.run("report in.tlr --out a.html").ok();
    assert!(files.read("a.html").contains("No.\u{a0}23\u{a0}(55:00)"));
}

#[test]
fn a_second_caution_is_one_dismissal_however_it_is_logged() {
    let first = "1,1,yellow_card,home,7,,,,,,,\n";
    for second in [
        "1,90,second_yellow_card,home,7,,,,,,,\n",
        "1,90,yellow_card,home,7,,,,,,,\n",
        "1,90,red_card,home,7,,,,,,,\n1,90,yellow_card,home,7,,,,,,,\n",
        "1,90,yellow_card,home,7,,,,,,,\n1,91,second_yellow_card,home,7,,,,,,,\n",
    ] {
        let files = logged(&format!("{first}{second}"));
        files.notes("");
        let text = files.run("incidents in.tlr").ok();
        assert_eq!(
            ["yellow card", "red card"].map(|it| text.matches(it).count()),
            [2, 1],
            "{text}"
        );
    }
}

#[test]
fn a_result_that_does_not_add_up_is_refused_with_both_scores() {
    for (result, words) in [
        (r#"{"final": {"home": 2, "away": 0}}"#, "stated as 2–0"),
        (r#"{"final": {"home": 0, "away": 0}}"#, "stated as 0–0"),
    ] {
        let files = with_result(Files::of("cdf-goal-counted-twice"), result);
        files.import("").refuses(1, &["match.json", words, "give 1–0"]);
        assert!(files.notes("--partial").contains(words));
    }
    let files =
        with_result(Files::of("cdf-goal-counted-twice"), r#"{"final": {"home": 1, "away": 0}}"#);
    assert_eq!(files.score(), [1, 0]);
}

#[test]
fn a_clip_of_a_match_whose_score_is_stated_does_not_claim_to_be_the_result() {
    let files = logged("").write("about.txt", "score: 3-2\n");
    let ran = files.import("");
    assert!(ran.err.contains("stated as 3–2") && !ran.out.contains("0–0"), "{}", ran.err);
}

#[test]
fn a_goal_that_the_tracking_gives_to_the_other_team_is_refused_by_its_line() {
    let files = Files::of("report-gaps").edit("events.csv", |it| {
        it.replace("1,853.3,goal,away", "1,853.3,goal,home")
            .replace("853.24,shot,away", "853.24,dribble,away")
    });
    files.import("").refuses(1, &["events.csv:6", "given to home", "away scoring"]);
}

#[test]
fn whatever_is_not_used_is_named() {
    let files = logged("1,1,take_on,home,6,,,,,,,\n1,3,goal,home,6,,,,,,disallowed,\n")
        .write("notes.docx", "PK");
    let notes = files.notes("");
    assert!(
        ["take_on (1)", "disallowed goal (1)", "notes.docx"].iter().all(|it| notes.contains(it)),
        "{notes}"
    );
    assert_eq!(files.score(), [0, 0]);
}
