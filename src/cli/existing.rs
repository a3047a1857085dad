//! What a file in an output's place shows of itself, for each kind of output that can show anything.

use std::path::Path;

use crate::{
    agent::cases,
    exchange::{Import, POSES_HEADER, SOURCE_MARK},
    files::{Existing, Source},
    pitch::Snapshot,
    record::{Provenance, Recording, Review},
    sim::Input,
};

const ANOTHER_MATCH: Existing = Existing::Other("it is the recording of another match");

/// For a file with no mark of its own.
pub(super) fn unmarked(_: &Path) -> Existing {
    Existing::UNKNOWN
}

/// Empty if it is no text.
fn text_of(path: &Path) -> String {
    Source::read(path).map_or(String::new(), |source| source.text)
}

fn recording(path: &Path, judge: impl FnOnce(&Recording) -> Existing) -> Existing {
    let mut names = [path.to_owned()].into_iter().chain(path.canonicalize());
    if names.any(|name| Review::path_beside(&name).exists()) {
        return Existing::Irreplaceable("it has a review");
    }
    match Recording::open(path) {
        Ok(old) if old.inputs().any(|(_, input)| !matches!(input, Input::Cut(_))) => {
            Existing::Irreplaceable("a person played or coached in it")
        }
        Ok(old) => judge(&old),
        Err(_) if Recording::is_one(path) => {
            Existing::Other("it is a recording that is damaged, or of a newer version")
        }
        Err(_) => Existing::Other("it is not a recording"),
    }
}

/// A match that nobody took part in can be played again from its seed.
pub(super) fn simulated(path: &Path, seed: u64) -> Existing {
    recording(path, |old| match old.provenance() {
        Provenance::Played if old.seed() == seed => Existing::Same,
        _ => ANOTHER_MATCH,
    })
}

/// Whether `source` has a frame at the same time, with everybody in the same place.
fn has_scene(source: &Recording, scene: &Snapshot) -> bool {
    let is_it = |frame: &Snapshot| {
        let is_there = |at| frame.playing().any(|(_, it)| it.position.distance(at) < 0.1);
        frame.clock == scene.clock && scene.playing().all(|(_, it)| is_there(it.position))
    };
    let frames = source.frames_between(scene.tick, scene.tick).unwrap_or_default();
    scene.playing().next().is_some() && frames.iter().any(is_it)
}

/// One match may come in several formats. Others start from the same kick-off, and then part.
pub(super) fn imported(path: &Path, new: &Import) -> Existing {
    recording(path, |old| match (old.provenance(), new.scene_after_kick_off()) {
        (Provenance::Imported(_), Some(scene)) if has_scene(old, &scene) => Existing::Same,
        _ => ANOTHER_MATCH,
    })
}

/// A run of any moment of `source`.
pub(super) fn what_if(path: &Path, source: &Recording) -> Existing {
    recording(path, |old| match old.provenance() {
        Provenance::Branch(run)
            if run.happened().last().is_some_and(|it| has_scene(source, it)) =>
        {
            Existing::Same
        }
        _ => ANOTHER_MATCH,
    })
}

/// Cases that are laid out just as they are saved, with no comment of a person's.
pub(super) fn saved_cases(path: &Path) -> Existing {
    // Reading a case sorts its guards, so lines are compared by their lengths.
    let shape = |text: &str| Vec::from_iter(text.lines().map(str::len));
    let is_as_saved = Source::read(path).is_ok_and(|source| {
        let about = source.text.lines().next().and_then(|line| line.strip_prefix("// "));
        let saved = about.zip(cases::read(&source).ok()).map(|(about, cases)| cases.text(about));
        saved.is_some_and(|saved| shape(&saved) == shape(&source.text))
    });
    Existing::Rewritable.given(is_as_saved)
}

/// One of an export's files, among which `label` names the source.
pub(super) fn exported(label: &Path) -> Existing {
    Existing::Marked.given(text_of(label).contains(SOURCE_MARK))
}

/// Each instance names its source, and a timeline with none has nothing to lose.
pub(super) fn timeline(path: &Path) -> Existing {
    let text = text_of(path);
    let [instances, ours] = ["<instance", SOURCE_MARK].map(|it| text.matches(it).count());
    Existing::Marked.given(instances == ours && text.contains("<ALL_INSTANCES"))
}

pub(super) fn poses(path: &Path) -> Existing {
    Existing::Marked.given(text_of(path).starts_with(POSES_HEADER))
}
