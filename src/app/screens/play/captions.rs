//! Words that stay on the screen for a while.

use bevy::prelude::*;

use crate::{
    analysis::commentary,
    pitch::{Happening, MatchEvent},
    sim::Match,
};

/// A line of text with the real seconds that it has left.
#[derive(Default)]
pub(crate) struct Caption {
    text: String,
    left_s: f32,
}

impl Caption {
    pub(crate) fn show(&mut self, text: impl Into<String>) {
        *self = Self::lasting(text, 6.0);
    }

    pub(super) fn lasting(text: impl Into<String>, left_s: f32) -> Self {
        Self { text: text.into(), left_s }
    }

    pub(super) fn fade(&mut self, seconds: f32) {
        self.left_s -= seconds;
    }

    pub(crate) fn text(&self) -> Option<&str> {
        (self.left_s > 0.0).then_some(&self.text)
    }
}

/// What the window has to say.
#[derive(Default)]
pub(crate) struct Captions {
    /// A goal.
    pub headline: Caption,
    pub commentary: Caption,
    /// The answer to a request.
    pub notice: Caption,
}

impl Captions {
    pub(super) fn hear(&mut self, event: &MatchEvent, game: &Match) {
        let sheets = game.sheets();
        if let Some(line) = commentary(event, sheets, &game.setup().layout.field) {
            self.commentary.show(sheets.plainly(&line));
        }
        if let Happening::Touch { touch, restart: Some(_) } = event.what {
            game.own_routine(touch.by)
                .into_iter()
                .for_each(|name| self.notice.show(format!("Set piece: {name}")));
        }
        if let Happening::Goal { side, .. } = event.what {
            self.headline.show(format!("Goal for {}", sheets[side].name));
        }
    }

    pub(super) fn fade(&mut self, seconds: f32) {
        for caption in [&mut self.headline, &mut self.commentary, &mut self.notice] {
            caption.fade(seconds);
        }
    }
}
