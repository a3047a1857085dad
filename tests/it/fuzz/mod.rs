//! Every reader, given damaged files under a cap on time and memory, accepts or refuses them.
//!
//! What it accepts is then used: played, reported or exported. `TOUCHLINE_FUZZ=N` tries N files
//! for each command.

mod mutate;

use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering},
};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Dice;

use crate::support::{faults_among, package, touchline, touchline_after};

/// Twenty seconds of CPU and 2 GB.
const CAPS: &str = "ulimit -c 0; ulimit -t 20; ulimit -d 2000000";
const PLAY: &str = "simulate --minutes 0.2";

/// Damages `victim`, a file among copies of `files` laid out under the same names, and runs the
/// commands in turn until one refuses.
fn fuzz((source, files): (&Path, &[&str]), victim: &str, commands: &[&str]) -> Vec<String> {
    let runs = env::var("TOUCHLINE_FUZZ").map_or(10, |runs| runs.parse().unwrap());
    let accepted = AtomicU64::new(0);
    let attempt = |folder: &Path, seed: Option<u64>| {
        for name in files.iter().chain([&victim]) {
            let mut bytes = fs::read(source.join(name)).unwrap();
            if let Some(mut dice) = seed.filter(|_| *name == victim).map(Dice::seed_from_u64) {
                let damage =
                    if victim.ends_with(".tlr") { mutate::recording } else { mutate::text };
                (0..dice.random_range(1..3)).for_each(|_| damage(&mut dice, &mut bytes));
            }
            fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
            fs::write(folder.join(name), bytes).unwrap();
        }
        let ran = commands.iter().map(|command| (command, touchline_after(CAPS, folder, command)));
        ran.into_iter().find(|(_, ran)| ran.code != 0)
    };
    if let Some((command, ran)) = attempt(tempfile::tempdir().unwrap().path(), None) {
        panic!("`{command}` refuses the sound {victim}: {}", ran.err);
    }
    let faults = faults_among(runs, |seed| {
        let folder = tempfile::tempdir().unwrap();
        match attempt(folder.path(), Some(seed)) {
            None => _ = accepted.fetch_add(1, Ordering::Relaxed),
            Some((_, ran)) if ran.code == 1 && ran.err.contains("error: ") => {}
            Some((command, ran)) => {
                let said = String::from_iter(ran.err.chars().take(300));
                return Err(format!(
                    "{victim} in {}: `{command}` ended with {}: {said}",
                    folder.keep().display(),
                    ran.code
                ));
            }
        }
        Ok(())
    });
    println!("{victim}: {runs} tried, {} accepted, {} faults", accepted.into_inner(), faults.len());
    faults
}

#[track_caller]
fn none_among(faults: impl IntoIterator<Item = Vec<String>>) {
    let faults = Vec::from_iter(faults.into_iter().flatten());
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn our_text_formats() {
    let samples = package().join("tests/samples/v1");
    let play = |option: &str| format!("{PLAY} {option}");
    let cases = [
        ("cases.ron", play("--home-cases cases.ron")),
        ("style.ron", play("--home-cases style.ron")),
        ("tree.ron", play("--home-brain tree.ron")),
        ("team.ron", play("--scenario scenario.ron")),
        ("scenario.ron", play("--scenario scenario.ron")),
        ("drill.ron", "drills drill.ron --preview 2".into()),
        ("results.tlp", "progress results.tlp --csv a.csv --plot a.svg".into()),
        ("results.tlq", "results results.tlq --csv a.csv".into()),
        ("offside.review", "check offside.review".into()),
        #[cfg(feature = "app")]
        ("settings.ron", "check settings.ron".into()),
    ];
    let configured = [
        "body",
        "contact",
        "formats",
        "growth",
        "feelings",
        "formations",
        "mind",
        "movement",
        "referee",
        "skills",
        "networks/strategy",
        "networks/instincts",
    ];
    let stored = cases.map(|(victim, command)| {
        fuzz((&samples, &["team.ron", "scenario.ron"]), victim, &[&command])
    });
    let shipped =
        configured.map(|name| fuzz((package(), &[]), &format!("config/{name}.ron"), &[PLAY]));
    let staged = fuzz(
        (package(), &[]),
        "config/scenarios/tight-offside.ron",
        &[&play("--scenario tight-offside")],
    );
    let later = package().join("tests/samples/v2");
    let routines = fuzz((&later, &[]), "style.ron", &[&play("--home-cases style.ron")]);
    let coachs = [
        fuzz((&later, &[]), "team.ron", &[&play("--scenario match-9v9 --squad team.ron")]),
        fuzz(
            (&later, &[]),
            "drill.ron",
            &[
                "drills drill.ron --preview 1",
                "simulate --scenario drill.ron --as-drawn",
                "plan drill.ron",
            ],
        ),
        fuzz((&samples, &[]), "session.ron", &["plan session.ron --squad harbour --out a.pdf"]),
        fuzz((&samples, &[]), "squad.csv", &["squad squad.csv --out a.ron", "check a.ron"]),
    ];
    none_among(stored.into_iter().chain(shipped).chain([staged, routines]).chain(coachs));
}

#[test]
fn the_referees_and_the_players_files() {
    let [first, second] = ["v1", "v2"].map(|it| package().join("tests/samples").join(it));
    let key = fs::read_dir(first.join("keys")).unwrap().next().unwrap().unwrap().file_name();
    let key = format!("keys/{}", key.display());
    let marked = ["answers.tla", &key].map(|victim| {
        fuzz((&first, &["answers.tla", &key]), victim, &["results answers.tla --csv a.csv"])
    });
    let checked = ["lesson.ron", "incident.ron", "player.ron"]
        .map(|victim| fuzz((&first, &[]), victim, &[&format!("check {victim}")]));
    none_among(marked.into_iter().chain(checked).chain([fuzz(
        (&second, &[]),
        "results.tlq",
        &["results results.tlq --csv a.csv"],
    )]));
}

const READ_A_RECORDING: [&str; 5] = [
    "incidents match-1.tlr",
    "report match-1.tlr --out a.html",
    "export match-1.tlr --rate 1 --format cdf --out out",
    "explain match-1.tlr --at 00:02 --player home:9",
    "whatif match-1.tlr --at 00:02 --runs 10 --seconds 1",
];

fn import(files: &[&str]) -> String {
    format!("import {} --partial --out a.tlr", files.join(" "))
}

#[test]
fn recordings_tables_and_cdf() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    touchline(folder, "simulate --minutes 0.3 --out .").ok();
    touchline(folder, "export match-1.tlr --rate 2 --out .").ok();
    touchline(folder, "export match-1.tlr --rate 2 --format cdf --out .").ok();
    let mut faults = vec![fuzz((folder, &[]), "match-1.tlr", &READ_A_RECORDING)];
    for files in
        [&["tracking.csv", "events.csv"][..], &["meta.json", "tracking.jsonl", "events.jsonl"]]
    {
        let commands = [&import(files), "report a.tlr --out a.html"];
        faults.extend(files.iter().map(|victim| fuzz((folder, files), victim, &commands)));
    }
    none_among(faults);
}

#[test]
#[ignore = "needs the samples"]
fn real_data_from_metrica_and_epts() {
    let samples = PathBuf::from(env::var_os("TOUCHLINE_REAL_DATA").unwrap()).join("formats");
    let pairs = [
        ["metrica_home.csv", "metrica_away.csv"],
        ["epts_metrica_metadata.xml", "epts_metrica_tracking.txt"],
    ];
    none_among(
        pairs.iter().flat_map(|files| {
            files.map(|victim| fuzz((&samples, files), victim, &[&import(files)]))
        }),
    );
}
