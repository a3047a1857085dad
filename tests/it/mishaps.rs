//! Kills, full disks, forbidden folders, Ctrl+C and newer files: whatever was saved before stays whole.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use crate::support::{contents, package, touchline, touchline_after};

/// One command for each kind of file, all writing into `out/`.
const SAVES: [&str; 13] = [
    "simulate --minutes 1 --out out",
    "simulate --minutes 1 --retain out/retained.ron",
    "export match-1.tlr --rate 2 --out out/tables",
    "export match-1.tlr --rate 2 --format cdf --out out/cdf",
    "export match-1.tlr --format sportscode --out out/timeline.xml",
    "import tables --out out/imported.tlr",
    "report match-1.tlr --out out/report.html",
    "teach match-1.tlr --learn moves --out out/style.ron",
    "imitate match-1.tlr --out out/tree.ron",
    "whatif match-1.tlr --at 00:10 --runs 10 --seconds 1 --drill out/drill.ron",
    "plan rondo-4v2 --out out/plan.html",
    "progress results.tlp --csv out/progress.csv",
    "results results.tlq --csv out/class.csv",
];

/// A folder with what those commands read.
fn inputs() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    touchline(folder.path(), "simulate --minutes 2 --out .").ok();
    touchline(folder.path(), "export match-1.tlr --rate 2 --out tables").ok();
    for name in ["results.tlp", "results.tlq"] {
        fs::copy(package().join("tests/samples/v1").join(name), folder.path().join(name)).unwrap();
    }
    folder
}

#[test]
fn no_save_replaces_the_file_of_a_newer_version() {
    let folder = inputs();
    let folder = folder.path();
    let text = b"// From a later day.\r\n(\r\n    version: 9,\r\n    hoops: 3,\r\n)".as_slice();
    let recording = b"TOUCHLN\n\x09\0\0\0more".as_slice();
    fs::create_dir(folder.join("out")).unwrap();
    for (save, name, newer) in [
        (SAVES[0], "out/match-1.tlr", recording),
        (SAVES[1], "out/retained.ron", text),
        (SAVES[5], "out/imported.tlr", recording),
        (SAVES[7], "out/style.ron", text),
        (SAVES[8], "out/tree.ron", text),
        (SAVES[9], "out/drill.ron", text),
    ] {
        fs::write(folder.join(name), newer).unwrap();
        touchline(folder, save).refuses(1, &[name, "version"]);
        touchline(folder, &format!("{save} --force")).refuses(1, &[name, "version 9"]);
        assert_eq!(contents(&folder.join("out")), [(folder.join(name), newer.to_vec())].into());
        fs::remove_file(folder.join(name)).unwrap();
    }
}

#[test]
fn a_kill_or_a_full_disk_during_any_save_leaves_the_earlier_file_whole() {
    let folder = inputs();
    let folder = folder.path();
    for save in SAVES {
        touchline(folder, save).ok();
        let before = contents(&folder.join("out"));
        // The system kills a program at its first byte past the limit, or else fails the write.
        touchline_after("ulimit -c 0; ulimit -f 0", folder, save).refuses(128 + 25, &[]);
        touchline_after("trap '' XFSZ; ulimit -f 0", folder, save)
            .refuses(1, &["out/", "too large"]);
        let mut after = contents(&folder.join("out"));
        after.retain(|path, _| path.extension().is_none_or(|it| it != "part"));
        assert!(!before.is_empty() && after == before, "{save}");
        fs::remove_dir_all(folder.join("out")).unwrap();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_that_cannot_be_written_is_named() {
    let folder = tempfile::tempdir().unwrap();
    // Not even root may write there.
    std::os::unix::fs::symlink("/sys", folder.path().join("out")).unwrap();
    for save in [SAVES[0], SAVES[1], SAVES[10]] {
        touchline(folder.path(), save).refuses(1, &["out/", "os error"]);
    }
}

#[test]
fn ctrl_c_in_a_batch_keeps_the_finished_matches_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let mut batch = Command::new(env!("CARGO_BIN_EXE_touchline"))
        .args("--data . simulate --matches 100000 --minutes 1 --out .".split(' '))
        .current_dir(folder.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(batch.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", batch.id())]).status().unwrap();
    let ended = batch.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(130));
    assert!(String::from_utf8(ended.stderr).unwrap().contains("interrupted"));
    let kept = contents(folder.path());
    assert!(!kept.is_empty());
    for path in kept.keys() {
        assert!(touchline::record::Recording::open(path).unwrap().is_whole());
        assert_eq!(path.extension().unwrap(), "tlr");
    }
}

#[test]
fn a_slip_in_an_outputs_name_destroys_nothing() {
    let folder = inputs();
    let folder = folder.path();
    fs::copy(package().join("config/teams/harbour.ron"), folder.join("team.ron")).unwrap();
    fs::remove_file(folder.join("tables/about.txt")).unwrap();
    fs::remove_file(folder.join("tables/.touchline-outputs")).unwrap();
    fs::write(folder.join("meta.json"), "{}").unwrap();
    fs::write(folder.join("coded.xml"), "<file><ALL_INSTANCES><instance/></ALL_INSTANCES></file>")
        .unwrap();
    let before = contents(folder);
    for (slip, name) in [
        ("simulate --minutes 1 --retain", "match-1.tlr"),
        ("simulate --minutes 1 --retain", "team.ron"),
        ("experiment scale --out plots --cases-out", "team.ron"),
        ("teach match-1.tlr --out", "match-1.tlr"),
        ("whatif match-1.tlr --at 00:10 --drill", "team.ron"),
        ("export match-1.tlr --out", "tables"),
        ("export match-1.tlr --format cdf --out", "."),
        ("export match-1.tlr --format sportscode --out", "coded.xml"),
    ] {
        touchline(folder, &format!("{slip} {name}")).refuses(1, &[name, "left as it is"]);
    }
    assert!(contents(folder) == before);
}
