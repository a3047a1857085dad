//! The real window on a virtual display, driven by real keys and a real mouse.
//!
//! These tests need `Xvfb`, `xdotool` and a Vulkan driver, so they run only with `--ignored`.

mod analyse;
mod career;
mod coach;
mod figures;
mod minds;
mod play;
mod referee;
mod teach;
mod together;

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use touchline::pitch::MatchTime;

use crate::support::touchline;

/// Only a hang takes this long, even with a software renderer on a busy machine.
const PATIENCE: Duration = Duration::from_secs(300);

/// A place in a window of 640 × 360.
type Pixel = [u32; 2];

/// A process that ends with the test, however the test ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The program on a display of its own.
struct Desk {
    program: Running,
    display: String,
    _server: Running,
}

impl Desk {
    fn open(folder: &Path, arguments: &str) -> Self {
        let server = Command::new("Xvfb")
            .args("-displayfd 1 -noreset -nolisten tcp -screen 0 640x360x24".split(' '))
            .stdout(Stdio::piped())
            .spawn();
        let mut server = Running(server.expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let display = format!(":{}", number.trim());
        let program = Command::new(env!("CARGO_BIN_EXE_touchline"))
            .args(["--data", "."])
            .args(arguments.split_whitespace())
            .current_dir(folder)
            .env("DISPLAY", &display)
            .spawn();
        let mut desk = Self { program: Running(program.unwrap()), display, _server: server };
        desk.wait_for("the first screen", |desk| desk.title().contains(" | "));
        // There is no window manager to give it the keyboard.
        desk.xdotool("search --name ^Touchline windowfocus --sync");
        desk
    }

    fn xdotool(&self, arguments: &str) -> String {
        let mut command = Command::new("xdotool");
        let output = command.args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8_lossy(&output.expect("xdotool is installed").stdout).trim().to_owned()
    }

    fn title(&self) -> String {
        self.xdotool("search --name ^Touchline getwindowname")
    }

    fn seconds_played(&self) -> f64 {
        let clock = self.title().split(" | ").find_map(|part| part.parse::<MatchTime>().ok());
        clock.map_or(0.0, |clock| clock.regular.seconds())
    }

    fn wait_for(&mut self, what: &str, mut happened: impl FnMut(&mut Self) -> bool) {
        let started = Instant::now();
        loop {
            let ended = self.program.0.try_wait().unwrap();
            if happened(self) {
                return;
            }
            assert_eq!(ended, None, "the program ended while waiting for {what}");
            assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}: {}", self.title());
            thread::sleep(Duration::from_millis(200));
        }
    }

    /// Presses a key, and waits for the title to end in `state`.
    fn press(&mut self, key: &str, state: &str) {
        self.xdotool(&format!("key {key}"));
        self.wait_for(state, |desk| desk.title().ends_with(state));
    }

    /// The same for keys that do no harm if they are repeated, where the first press may only
    /// move the focus.
    fn press_until(&mut self, keys: &str, state: &str) {
        self.wait_for(state, |desk| {
            let is_there = desk.title().ends_with(state);
            if !is_there {
                desk.xdotool(&format!("key {keys}"));
            }
            is_there
        });
    }

    /// The window reads its input once a frame, so each step is given a few.
    fn slowly(&self, steps: &[&str]) {
        for arguments in steps {
            self.xdotool(arguments);
            thread::sleep(Duration::from_millis(350));
        }
    }

    fn click(&self, [x, y]: Pixel) {
        let there = format!("mousemove {x} {y}");
        self.slowly(&[&there, &there, &there, "click 1"]);
    }

    fn drag(&self, from: Pixel, to: Pixel) {
        let middle = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
        let [from, middle, to] = [from, middle, to].map(|[x, y]| format!("mousemove {x} {y}"));
        self.slowly(&[&from, "mousedown 1", &middle, &to, "mouseup 1"]);
    }

    /// Replaces what is in a field, and presses Enter.
    fn fill(&self, field: Pixel, text: &str) {
        self.click(field);
        self.slowly(&[
            "keydown ctrl",
            "key a",
            "keyup ctrl",
            &format!("type {text}"),
            "key Return",
        ]);
    }

    fn wait_for_title(&mut self, words: &str) {
        self.wait_for(words, |desk| desk.title().contains(words));
    }

    fn let_play(&mut self, seconds: f64) {
        let until = self.seconds_played() + seconds;
        self.wait_for("the clock to run", |desk| desk.seconds_played() >= until);
    }

    fn quit(mut self) {
        self.xdotool("key ctrl+q");
        self.wait_for("the program to end", |desk| desk.program.0.try_wait().unwrap().is_some());
        assert!(self.program.0.wait().unwrap().success());
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_referee_jumps_to_an_offside_leaves_a_note_and_then_answers_a_test_question() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    touchline(folder, "simulate --scenario tight-offside --out .").ok();
    let incidents = touchline(folder, "incidents match-1.tlr --json").json();
    let offside = incidents.iter().find(|incident| incident["type"] == "offside").unwrap();
    let (kick, margin) = (offside["review_at"].as_str().unwrap(), &offside["margin_cm"]);
    let measured = format!("{kick} | paused | home:9: offside position by {margin} cm");
    let mut desk = Desk::open(folder, "replay match-1.tlr --size 480x270");

    desk.press("n", &measured);
    desk.xdotool("key v Left");
    desk.wait_for("the frame before", |desk| !desk.title().contains(kick));
    desk.press("Right", &measured);

    let review = || fs::read_to_string(folder.join("match-1.review")).unwrap_or_default();
    desk.xdotool("key b");
    desk.wait_for("the bookmark", |_| review().contains("tick"));
    // Each of these letters is also one of the room's keys.
    desk.xdotool("type knob");
    desk.wait_for("the note", |_| review().contains("knob"));
    assert!(desk.title().ends_with(&measured), "{}", desk.title());

    desk.press_until("Escape", "Home");
    desk.press("r", "Referee");
    desk.xdotool("key o");
    desk.wait_for("the form", |desk| desk.title().contains("Referee's test"));
    desk.wait_for("a name", |desk| {
        desk.xdotool("key t");
        desk.title().contains("t | seed")
    });
    let seed = desk.title().rsplit(' ').next().unwrap().to_owned();
    desk.press("Return", "ready");
    desk.press("space", "your answer");
    let key = touchline(folder, &format!("quiz --seed {seed} --key")).ok();
    desk.press(if key.lines().next().unwrap().contains("Offside") { "2" } else { "1" }, "| right");
    desk.quit();
    assert!(touchline(folder, "results").ok().contains("1 of 1 right"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_match_waits_for_an_instant_replay_and_is_still_recorded_whole() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut desk = Desk::open(folder, "play --seed 1 --size 480x270 --out .");

    desk.let_play(2.0);
    desk.xdotool("key r");
    desk.wait_for("the replay to run out", |desk| {
        let title = desk.title();
        title.contains("Replay of match-1.tlr") && title.ends_with("paused")
    });
    desk.xdotool("key Escape");
    desk.wait_for("the match", |desk| !desk.title().contains("Replay"));
    desk.let_play(2.0);
    desk.quit();

    assert!(touchline(folder, "verify match-1.tlr").ok().contains("plays the same"));
}

/// The cells of one column in the rows of an exported table that are about `home:9`.
fn column_for_home_9(table: &Path, name: &str) -> Vec<String> {
    let text = fs::read_to_string(table).unwrap();
    let mut rows = text.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let header = rows.next().unwrap();
    let [team, number, wanted] =
        ["team", "number", name].map(|name| header.iter().position(|&cell| cell == name).unwrap());
    let his = rows.filter(|row| row[team] == "home" && row[number] == "9");
    his.map(|row| row[wanted].to_owned()).collect()
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_keys_make_the_avatar_kick_and_run() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    // Behind a cut the clock would leap, and his cases would drive him.
    fs::write(folder.join("settings.ron"), "(version: 3, quick_restarts: false)").unwrap();
    let mut desk = Desk::open(folder, "play --control home:9 --seed 1 --size 480x270 --out .");

    desk.xdotool("keydown space");
    desk.wait_for("a kick", |desk| {
        desk.xdotool("key j");
        desk.title().split_once("kicks: ").is_some_and(|(_, kicks)| !kicks.starts_with('0'))
    });
    // Nothing but the key would take him to the boards. After a goal he would be fetched back.
    desk.xdotool("keyup space keydown shift keydown s");
    desk.let_play(20.0);
    desk.xdotool("keyup s keyup shift");
    desk.quit();

    touchline(folder, "export match-1.tlr --format tables --out tables").ok();
    let deeds = column_for_home_9(&folder.join("tables/events.csv"), "type");
    assert!(deeds.iter().any(|deed| deed == "pass" || deed == "kick_off"), "{deeds:?}");
    let across = column_for_home_9(&folder.join("tables/tracking.csv"), "y");
    let least = across.iter().map(|y| y.parse().unwrap()).fold(0.0, f32::min);
    assert!(least < -36.0, "he got as far as y = {least}, not beyond the near touchline");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_trainee_flags_two_clips_and_finds_his_answers_saved() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let key = touchline(folder, "quiz --seed 7 --questions 2 --key").ok();
    let mut desk = Desk::open(folder, "quiz --seed 7 --questions 2 --name Trainee --size 480x270");

    for (ruling, number) in key.lines().zip(1..) {
        desk.wait_for("the clip", |desk| desk.title().ends_with(&format!("{number} of 2 | ready")));
        desk.press("space", "your answer");
        desk.press("2", if ruling.contains("Offside") { "| right" } else { "| wrong" });
        let saved = touchline(folder, "results").ok();
        assert!(saved.contains(&format!(" of {number} right")), "{saved}");
        desk.xdotool("key space");
    }
    desk.wait_for("the report", |desk| desk.title().ends_with("1 of 2 right"));
    desk.quit();

    let report = touchline(folder, "results --csv class.csv").ok();
    assert!(report.starts_with("Trainee"), "{report}");
    assert!(report.contains("wrong flags 1 of 1, missed flags 0 of 1"), "{report}");
    assert_eq!(fs::read_to_string(folder.join("class.csv")).unwrap().lines().count(), 3);
}
