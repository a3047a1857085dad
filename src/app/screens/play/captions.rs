//! What the window says of a match as it goes.

use crate::{
    analysis::commentary,
    app::widgets::caption::Caption,
    pitch::{Happening, MatchEvent},
    sim::Match,
};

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
