//! Which way a replay runs, and how fast.

/// Slow motion is for facts and real speed for force, so both are a press apart.
pub(crate) const SPEEDS: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 16.0];
pub(crate) const REAL_SPEED: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Motion {
    Paused,
    Playing,
    Reversing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Transport {
    pub motion: Motion,
    /// One of [`SPEEDS`].
    pub speed: f32,
}

impl Transport {
    /// The seconds of play that a drawn frame of this length moves by.
    pub(crate) fn travel_s(self, frame_s: f32) -> f32 {
        match self.motion {
            Motion::Paused => 0.0,
            Motion::Playing => frame_s * self.speed,
            Motion::Reversing => -frame_s * self.speed,
        }
    }

    pub(crate) fn slower(&mut self) {
        self.speed = SPEEDS.into_iter().rfind(|&speed| speed < self.speed).unwrap_or(self.speed);
    }

    pub(crate) fn faster(&mut self) {
        self.speed = SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(self.speed);
    }
}
