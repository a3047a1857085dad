//! `touchline report`.

mod gaps;

use std::{fs, path::Path};

use tempfile::tempdir;

use crate::support::{package, touchline};

/// The first case wins every decision, and the second can never apply.
const CASES: &str = r#"(version: 1, cases: [
    (name: "Stay <i>put</i>", like: {"partner(me)": 1}, plan: ["keep shape"]),
    (name: "</ul><script>x", only_if: ["not partner(me)"], like: {"partner(me)": 1}, plan: ["shoot"]),
])"#;

/// The page for these recordings, and the warnings.
fn report(folder: &Path, recordings: &str) -> (String, String) {
    let ran = touchline(folder, &format!("report {recordings} --out pages/report.html"));
    let warnings = ran.err.clone();
    assert_eq!(ran.ok().trim(), "pages/report.html");
    (fs::read_to_string(folder.join("pages/report.html")).unwrap(), warnings)
}

/// The cells of the row with this label.
fn cells<'a>(page: &'a str, label: &str) -> Vec<&'a str> {
    let row = page.split(&format!("<th scope=\"row\">{label}</th>")).nth(1).unwrap();
    let cells = row.split("</tr>").next().unwrap().split("<td>").skip(1);
    cells.map(|cell| cell.split('<').next().unwrap()).collect()
}

#[test]
fn a_page_stands_alone_and_agrees_with_the_score_and_the_exported_events() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let line = &touchline(folder, "simulate --minutes 2 --out . --json").json()[0];
    touchline(folder, "export match-1.tlr --format tables --rate 0.1 --out .").ok();
    let (page, warnings) = report(folder, "match-1.tlr");
    assert_eq!(warnings, "");

    assert!(page.contains(&format!("Harbour {}–{} Uplands", line["score"][0], line["score"][1])));
    let events = fs::read_to_string(folder.join("events.csv")).unwrap();
    let passes = ["home", "away"].map(|side| events.matches(&format!(",pass,{side},")).count());
    let per_90 = (passes[0] + passes[1]) as f64 * 5400.0 / line["played_s"].as_f64().unwrap();
    let shown = cells(&page, "Passes in open play");
    assert_eq!(shown[..2], passes.map(|count| count.to_string()));
    assert!((shown[3].parse::<f64>().unwrap() - per_90).abs() <= 0.5 + per_90 / 100.0, "{shown:?}");
    assert_eq!(shown[4], "855");
    assert!(page.contains("Pappalardo et al., CC BY 4.0") && page.contains("football-data.co.uk"));

    for part in ["Shot map", "Pass network", "Team shape", "Heat maps", "Mood and trust", "Cases"] {
        assert!(page.contains(&format!("<h2>{part}</h2>")), "{part}");
    }
    for stranger in ["<script", "<link", "<img", "src=", "href=", "url(", "@import", "NaN", "inf,"]
    {
        assert!(!page.contains(stranger), "{stranger}");
    }
}

#[test]
fn names_with_markup_stay_text_and_unused_cases_come_from_their_files() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let team = fs::read_to_string(package().join("config/teams/harbour.ron")).unwrap();
    let team = team.replace("\"Harbour\"", r#""</title><b id=\"x\">R&B""#);
    fs::write(folder.join("team.ron"), team).unwrap();
    fs::write(folder.join("game.ron"), r#"(version: 1, home: "team.ron", away: "uplands")"#)
        .unwrap();
    fs::write(folder.join("own.ron"), CASES).unwrap();
    touchline(folder, "simulate --minutes 0.2 --scenario game.ron --home-cases own.ron --out .")
        .ok();

    let (page, _) = report(folder, "match-1.tlr");
    assert!(page.contains("&lt;/title&gt;&lt;b id=&quot;x&quot;&gt;R&amp;B"));
    assert!(!page.contains("<b id") && !page.contains("<i>put") && !page.contains("<script"));
    assert_eq!(cells(&page, "Stay &lt;i&gt;put&lt;/i&gt;")[1], "100%");
    let unused = "<ul class=\"unused\"><li>&lt;/ul&gt;&lt;script&gt;x</li></ul>";
    assert!(page.contains(unused) && !page.contains("edited since"));

    fs::write(folder.join("own.ron"), CASES.replace("shoot", "clear")).unwrap();
    assert!(report(folder, "match-1.tlr").0.contains("edited since"));
    fs::remove_file(folder.join("own.ron")).unwrap();
    let (page, warnings) = report(folder, "match-1.tlr");
    assert!(warnings.contains("own.ron") && page.contains("can no longer be read"), "{warnings}");
    assert!(page.contains("Stay &lt;i&gt;"));
}

#[test]
fn a_folder_of_matches_is_pooled_each_once_and_a_cut_one_is_owned_up_to() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    touchline(folder, "simulate --minutes 1 --matches 3 --seed 9 --out runs").ok();
    let last = folder.join("runs/match-11.tlr");
    let bytes = fs::read(&last).unwrap();
    fs::write(last, &bytes[..bytes.len() / 2]).unwrap();

    let (page, warnings) = report(folder, "runs ./runs/match-9.tlr");
    assert!(warnings.contains("match-9.tlr is counted only once"), "{warnings}");
    assert!(warnings.contains("match-11.tlr was cut short"), "{warnings}");
    assert!(page.contains("Wins in 3 matches") && page.contains("and 1 unfinished"));
    assert!(page.find("match-9.tlr").unwrap() < page.find("match-10.tlr").unwrap());
    assert!(cells(&page, "match-11.tlr")[3].ends_with("cut short"));
    assert!(report(folder, "runs/match-11.tlr").0.contains("The recording was cut short"));
}

#[test]
fn a_refused_report_changes_no_file() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let recording = fs::read(package().join("tests/samples/v1/match.tlr")).unwrap();
    let files = [("a.html", &recording[..]), ("a.tlr", &recording), ("old.html", b"old")];
    files.iter().for_each(|(name, bytes)| fs::write(folder.join(name), bytes).unwrap());
    fs::create_dir(folder.join("empty.html")).unwrap();
    for (arguments, words) in [
        ("a.html --out empty.html/../a.html", "own inputs"),
        ("a.html --out a.tlr", "must end in .html"),
        ("gone.tlr --out old.html", "gone.tlr: there is no such file"),
        ("old.html --out b.html", "old.html: this is not a Touchline recording"),
        ("empty.html --out old.html", "holds no .tlr"),
        ("a.tlr --out empty.html", "it is a folder"),
    ] {
        touchline(folder, &format!("report {arguments}")).refuses(1, &[words]);
    }
    touchline(folder, "report --out old.html").refuses(2, &["RECORDING"]);
    assert!(files.iter().all(|(name, bytes)| fs::read(folder.join(name)).unwrap() == *bytes));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 4);
}
