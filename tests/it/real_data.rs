//! Real matches, and other people's readers.
//!
//! These need `TOUCHLINE_REAL_DATA`, a folder of the samples that `docs/real-data.md` credits, and
//! `TOUCHLINE_PYTHON`, a Python with `tests/python/requirements.txt`.

use std::{env, fs, path::Path, process::Command};

use tempfile::TempDir;

use crate::{
    support::{package, touchline},
    tracks::Tracks,
};

/// A scratch folder in which `real/` is the samples.
fn beside_the_samples() -> TempDir {
    let samples = env::var_os("TOUCHLINE_REAL_DATA").expect("TOUCHLINE_REAL_DATA is not set");
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(samples, folder.path().join("real")).unwrap();
    folder
}

fn python(folder: &Path, script: &str, arguments: &str) -> String {
    let output =
        Command::new(env::var_os("TOUCHLINE_PYTHON").expect("TOUCHLINE_PYTHON is not set"))
            .args(["-B".as_ref(), package().join(script).as_os_str()])
            .args(arguments.split(' '))
            .current_dir(folder)
            .output()
            .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs the samples and kloppy"]
fn positions_agree_with_kloppys_to_a_centimetre() {
    let folder = beside_the_samples();
    let folder = folder.path();
    let (ours, docs) = ("tests/python/others.py", "docs/kloppy_to_tables.py");
    for (script, provider, files, rate) in [
        (ours, "metrica", ["metrica_home.csv", "metrica_away.csv"], 25),
        (ours, "epts", ["epts_metrica_metadata.xml", "epts_metrica_tracking.txt"], 25),
        (docs, "sportec", ["sportec_meta.xml", "sportec_positional.xml"], 25),
        (docs, "skillcorner", ["skillcorner_meta_data.json", "skillcorner_v3_raw_data.jsonl"], 10),
    ] {
        let files = files.map(|name| format!("real/formats/{name}")).join(" ");
        python(folder, script, &format!("{provider} {files} {provider}"));
        let source = if script == ours { &files } else { provider };
        // The EPTS sample's second half is a copy of its first, and kloppy turns it round unseen.
        let ends = if provider == "epts" { "--direction right,left" } else { "" };
        touchline(folder, &format!("import {source} --partial {ends} --out {provider}.tlr")).ok();
        touchline(folder, &format!("export {provider}.tlr --rate {rate} --out ours")).ok();
        let [theirs, ours] =
            [provider, "ours"].map(|it| Tracks::read(&folder.join(it)).timed_from_first_frames());
        let gap = theirs.furthest_from(&ours);
        println!("{provider}: {} positions, at most {:.2} cm apart", theirs.0.len(), 100.0 * gap);
        assert!(gap < 0.01);
    }
}

#[test]
#[ignore = "needs the samples and kloppy"]
fn the_kloppy_script_takes_a_shoot_out_and_data_with_no_direction() {
    let folder = beside_the_samples();
    let folder = folder.path();
    let files = "real/formats/epts_metrica_metadata.xml real/formats/epts_metrica_tracking.txt";
    let [plain, shoot_out, no_direction] = ["epts", "shoot-out", "no-direction"].map(|job| {
        python(folder, "tests/python/others.py", &format!("{job} {files} {job}"));
        touchline(folder, &format!("import {job} --out {job}.tlr")).ok();
        touchline(folder, &format!("export {job}.tlr --rate 25 --out ours")).ok();
        Tracks::read(&folder.join("ours"))
    });
    assert!(shoot_out.0.keys().any(|(period, ..)| *period == 5));
    assert!(plain.furthest_from(&no_direction) < 0.011);
}

#[test]
#[ignore = "needs kloppy"]
fn the_validator_accepts_an_own_goal_a_second_caution_and_a_shoot_out() {
    for name in ["cdf-export-own-goal", "cdf-export-second-yellow", "shoot-out"] {
        let folder = crate::staged::rulings::played(name);
        touchline(folder.path(), "export match-1.tlr --format cdf --rate 1 --out cdf").ok();
        python(folder.path(), "tests/python/others.py", "validate cdf");
    }
}

#[test]
#[ignore = "needs kloppy and the CDF validator"]
fn the_validator_accepts_our_cdf_and_kloppy_reads_our_sportscode() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, others) = (folder.path(), "tests/python/others.py");
    touchline(folder, "simulate --seed 9000 --minutes 26 --out .").ok();
    touchline(folder, "export match-9000.tlr --format cdf --rate 1 --out cdf").ok();
    python(folder, others, "validate cdf");

    touchline(
        folder,
        "export match-9000.tlr --format sportscode --at 01:00 --to 12:00 --out a.xml",
    )
    .ok();
    let codes = python(folder, others, "sportscode a.xml");
    let written = fs::read_to_string(folder.join("a.xml")).unwrap().matches("<instance>").count();
    assert!(written > 10 && codes.lines().count() == written, "{codes}");
    for code in codes.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
        let label = |name: &str| code["labels"][name].as_str().unwrap();
        let clock: touchline::pitch::MatchTime = label("Clock").parse().unwrap();
        let moment = clock.regular.seconds() - 60.0;
        assert!((code["labels"]["Moment"].as_f64().unwrap() - moment).abs() < 0.011, "{code}");
        assert!(
            code["times"][0].as_f64() <= Some(moment + 0.01)
                && code["times"][1].as_f64() >= Some(moment - 0.01)
        );
        assert!(label("Source").contains("simulated"));
    }
}

#[test]
#[ignore = "needs the samples"]
fn the_simulation_foretells_real_play_better_than_constant_velocity() {
    let folder = beside_the_samples();
    touchline(folder.path(), "import real/six-minutes --out in.tlr").ok();
    let result = &touchline(folder.path(), "fidelity in.tlr --runs 8 --json").json()[0];
    println!("{}", result["positions"]);
    for row in &result["positions"].as_array().unwrap()[1..] {
        assert!(row["mean_of_runs_m"].as_f64() < row["constant_velocity_m"].as_f64());
    }
}

#[test]
#[ignore = "needs the samples"]
fn cases_from_real_passes_name_the_receiver_and_move_a_teams_passing_toward_them() {
    let folder = beside_the_samples();
    let folder = folder.path();
    touchline(folder, "teach real/passes-train --out real.ron").ok();
    let rankings = touchline(folder, "predict real/passes-test --cases real.ron").ok();
    let events = fs::read_to_string(folder.join("real/passes-test/events.csv")).unwrap();
    assert_eq!(rankings.lines().count(), events.lines().count() - 1);
    let places = events.lines().skip(1).zip(rankings.lines()).filter_map(|(event, ranking)| {
        let receiver = event.rsplit(',').next().filter(|_| event.contains(",complete,"))?;
        Some(ranking.rsplit(',').next()?.split(' ').position(|it| it == receiver).unwrap_or(99))
    });
    let places = Vec::from_iter(places);
    let among =
        |few| places.iter().filter(|&&place| place < few).count() as f64 / places.len() as f64;
    println!("Of {} passes, {:.3} first and {:.3} among three", places.len(), among(1), among(3));
    assert!(among(1) >= 0.44 && among(3) >= 0.78);

    touchline(folder, "simulate --seed 9000 --matches 2 --out shipped").ok();
    touchline(folder, "simulate --seed 9000 --matches 2 --home-cases real.ron --out taught").ok();
    let figures =
        touchline(folder, "passing real/passes-test shipped taught --from home --json").json();
    let [shipped, taught] = [1, 2].map(|column| figures[column]["mean_gap"].as_f64().unwrap());
    println!("The mean gap to real passing is {shipped:.1} as shipped and {taught:.1} as taught");
    assert!(taught < shipped);
}
