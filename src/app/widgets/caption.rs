//! Words that stay on the screen for a while.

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

    pub(crate) fn lasting(text: impl Into<String>, left_s: f32) -> Self {
        Self { text: text.into(), left_s }
    }

    pub(crate) fn fade(&mut self, seconds: f32) {
        self.left_s -= seconds;
    }

    pub(crate) fn text(&self) -> Option<&str> {
        (self.left_s > 0.0).then_some(&self.text)
    }
}
