//! What a recording holds, as text that is the same for as long as nothing of it is lost.

use std::{fmt::Write, path::Path};

use touchline::{
    pitch::{Happening, PlayerId, Tick},
    record::Recording,
};
use xxhash_rust::xxh3::xxh3_64;

/// How many lines there are, and a hash of them.
fn line(name: &str, lines: impl Iterator<Item = String>) -> String {
    let lines = Vec::from_iter(lines);
    format!("{name} {} {:016x}\n", lines.len(), xxh3_64(lines.join("\n").as_bytes()))
}

/// Goals and changes of shirt are written out, since a migration may correct them.
pub fn contents(path: &Path) -> String {
    let recording = Recording::open(path).unwrap();
    let (first, last) = (recording.first_tick(), recording.last_tick());
    let sheets = touchline::pitch::Side::BOTH.map(|side| &recording.sheets()[side]);
    let teams = sheets.map(|sheet| (&sheet.name, sheet.numbers, sheet.kit.shirt, sheet.kit.keeper));
    let mut text = format!("{:?} to {:?}, {}\n", first, last, recording.time_at(last));
    text += &line("teams", teams.iter().map(|team| format!("{team:?}")));
    let frames = recording.frames().flat_map(Result::unwrap).map(|frame| {
        let (ball, restart) = (frame.ball, frame.restart.map(|it| (it.kind, it.side, it.spot)));
        let kicks = frame.shoot_out.map(|it| (it.taken, it.scored));
        let state = (frame.tick, frame.clock, frame.score, frame.holder, restart, kicks);
        let mut words = format!("{state:?} {:?}", (ball.position, ball.velocity, ball.spin));
        for it in frame.players.iter().chain(&frame.officials) {
            let smooth = (it.position, it.velocity, it.stride, it.progress, it.stamina, it.spirit);
            let looks = [it.facing, it.gaze].map(|way| (way.to_angle() * 20.0).round());
            let rest = (looks, it.gesture, it.call, it.playing, it.number);
            write!(words, "{smooth:?}{rest:?}").unwrap();
        }
        words
    });
    text += &line("frames", frames);
    let is_written_out = |what: Happening| {
        use Happening::{Goal, Renumbered, Substitution, WentInGoal};
        matches!(what, Goal { .. } | Substitution { .. } | Renumbered { .. } | WentInGoal { .. })
    };
    let events = recording.events().filter(|event| !is_written_out(event.what));
    text += &line("events", events.map(|it| format!("{:?}", (it.tick, it.clock, it.at, it.what))));
    let feelings = recording.spirits().map(|felt| {
        let each = felt.players.map(|it| (it.mood, it.anger, it.fear, it.happiness, it.trust));
        format!("{:?}", (felt.tick, each, felt.strategies))
    });
    text += &line("feelings", feelings);
    let moments = (first.0..=last.0).step_by(997).chain([last.0]).map(Tick);
    let asked = moments.flat_map(|tick| PlayerId::all().map(move |player| (player, tick)));
    let decisions = asked.filter_map(|(player, tick)| recording.explain(player, tick).unwrap());
    let decisions = decisions.map(|it| {
        let ranking =
            it.ranking.iter().map(|it| (&it.case, &it.plan, it.score, it.sway, &it.bound));
        let seen = it.perceptions.iter().map(|it| (&it.claim, it.weight, it.degree));
        let felt = (it.felt.mood, it.felt.confidence, it.felt.anger, it.felt.fear);
        let search = (it.work, it.allowed, it.stop, it.upper_bound, &it.overturned_because);
        let lists = (Vec::from_iter(ranking), Vec::from_iter(seen), &it.guards, &it.context);
        format!("{:?}", (it.tick, it.player, lists, felt, search))
    });
    text += &line("decisions", decisions);
    for event in recording.events().filter(|event| is_written_out(event.what)) {
        writeln!(text, "{} {:?}", event.tick.0, event.what).unwrap();
    }
    text
}
