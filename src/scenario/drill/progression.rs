//! A harder or an easier form of a drill, kept as what it changes.

use serde::{Deserialize, Serialize};

use super::{Drill, Who, is_whole, whole};
use crate::files::{is_default, suggestion};

/// Whatever it leaves out is as in the drill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Progression {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub touches: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seconds: Option<f32>,
    /// What the pitch and every distance on it are multiplied by.
    #[serde(default = "whole", skip_serializing_if = "is_whole")]
    pub size: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub offside: Option<bool>,
    /// Those who sit it out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub without: Vec<Who>,
}

impl Progression {
    /// One that changes nothing yet.
    pub(crate) fn new(name: String) -> Self {
        Self { name, touches: None, seconds: None, size: 1.0, offside: None, without: Vec::new() }
    }

    /// Such as "2 touches, on 24 × 18 m".
    pub(crate) fn changes(&self, drill: &Drill) -> String {
        let pitch = (drill.pitch * self.size).round();
        let changes = [
            self.touches.map(|touches| crate::files::counted(touches, "touch")),
            self.seconds.map(|seconds| format!("{seconds} s")),
            (self.size != 1.0).then(|| format!("on {} × {} m", pitch.x, pitch.y)),
            self.offside.map(|is_on| if is_on { "with offside" } else { "no offside" }.to_owned()),
        ];
        let without = self.without.iter().map(|who| format!("without {who}"));
        Vec::from_iter(changes.into_iter().flatten().chain(without)).join(", ")
    }
}

impl Drill {
    /// Names match in any letter case. The error says which there are.
    pub(crate) fn progression(&self, name: &str) -> Result<&Progression, String> {
        let is_it = |it: &&Progression| it.name.trim().to_lowercase() == name.trim().to_lowercase();
        self.progressions.iter().find(is_it).ok_or_else(|| {
            let hint = suggestion(name, self.progressions.iter().map(|it| it.name.as_str()));
            format!("\"{}\" has no progression named \"{name}\"{hint}", self.name)
        })
    }

    /// As a drill of its own, under the same name.
    pub(crate) fn progressed(&self, to: &Progression) -> Self {
        let mut drill = Self { progressions: Vec::new(), ..self.clone() };
        let rules = &mut drill.rules;
        (rules.touches, rules.seconds) =
            (to.touches.or(rules.touches), to.seconds.or(rules.seconds));
        rules.offside = to.offside.unwrap_or(rules.offside);
        if to.size != 1.0 {
            drill.resize(drill.pitch * to.size);
        }
        to.without.iter().for_each(|&who| drill.remove(who));
        drill
    }

    /// His passes and markers go with him. A trigger that names him stays, as a fault.
    pub(crate) fn remove(&mut self, gone: Who) {
        self.players.retain(|player| player.who != gone);
        self.progressions.iter_mut().for_each(|it| it.without.retain(|&who| who != gone));
        for player in &mut self.players {
            let scripts = player.variants.values_mut().chain([&mut player.script]);
            scripts.for_each(|script| script.retain(|step| step.who() != Some(gone)));
        }
    }
}
