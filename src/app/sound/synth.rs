//! Every sound, made from sines, noise and resonators as it is played.

use std::{
    f32::consts::{FRAC_PI_4, PI, TAU},
    sync::mpsc::Receiver,
};

use rand::{RngExt, SeedableRng};

use crate::body::Dice;

const MOST_VOICES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Noise {
    /// From 0, a touch, to 1, a full shot.
    Kick(f32),
    /// So many blasts, of which the last is long.
    Whistle(u8),
    Post,
    Net,
    /// In the voice that goes with a shirt number.
    Shout(u8),
    /// The crowd's "ooh".
    Gasp,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Cue {
    /// `pan` runs from −1, left, to 1.
    Play { noise: Noise, gain: f32, pan: f32 },
    /// Each from 0 to 1.
    Levels { crowd: f32, volume: f32 },
}

/// A state-variable filter's band-pass, which gives noise or a buzz a vowel.
#[derive(Clone, Copy, Default)]
struct Resonator {
    band: f32,
    low: f32,
}

impl Resonator {
    fn ring(&mut self, input: f32, hertz: f32, width: f32, step_s: f32) -> f32 {
        let tuning = (2.0 * (PI * hertz * step_s).sin()).min(0.9);
        self.low += tuning * self.band;
        self.band += tuning * (input - self.low - width * self.band);
        width * self.band
    }
}

struct Voice {
    noise: Noise,
    gains: [f32; 2],
    age_s: f32,
    /// In cycles.
    phase: f32,
    formants: [Resonator; 2],
}

impl Noise {
    fn length_s(self) -> f32 {
        match self {
            Self::Kick(_) => 0.2,
            Self::Whistle(blasts) => 0.5 * f32::from(blasts) + if blasts > 1 { 0.4 } else { 0.0 },
            Self::Post | Self::Net => 0.8,
            Self::Shout(_) => 0.32,
            Self::Gasp => 1.8,
        }
    }
}

impl Voice {
    fn next(&mut self, hiss: f32, step_s: f32) -> f32 {
        let (age, length) = (self.age_s, self.noise.length_s());
        self.age_s += step_s;
        let mut cycle = |hertz: f32| {
            self.phase = (self.phase + hertz * step_s).fract();
            self.phase
        };
        let (fading, [first, second]) = (|rate: f32| (-rate * age).exp(), &mut self.formants);
        let sample = match self.noise {
            // The ball's air thumps and falls in pitch, and the boot slaps.
            Noise::Kick(hardness) => {
                let thump = (TAU * cycle(75.0 + 150.0 * fading(55.0))).sin() * fading(32.0);
                0.8 * thump
                    + (0.8 + 2.0 * hardness) * first.ring(hiss, 1400.0, 1.2, step_s) * fading(90.0)
            }
            // The pea makes it warble.
            Noise::Whistle(blasts) => {
                let is_blowing = age > 0.5 * f32::from(blasts - 1) || (age / 0.5).fract() < 0.6;
                let warble = (TAU * 34.0 * age).sin();
                let tone = (TAU * cycle(2850.0 + 130.0 * warble)).sin() * (0.8 + 0.2 * warble)
                    + 0.2 * hiss;
                0.3 * first.ring(f32::from(is_blowing) * tone, 2850.0, 0.3, step_s)
            }
            Noise::Post => {
                let modes = [(410.0, 7.0), (1090.0, 9.0), (2080.0, 14.0), (3330.0, 22.0)];
                modes
                    .map(|(hertz, decay)| 0.22 * (TAU * hertz * age).sin() * fading(decay))
                    .iter()
                    .sum()
            }
            Noise::Net => 1.1 * first.ring(hiss, 2600.0, 1.0, step_s) * fading(7.0),
            // "Hey": a breath, and then a vowel that closes as its pitch rises and falls.
            Noise::Shout(number) => {
                let share = age / length;
                let pitch =
                    (175.0 + 9.0 * f32::from(number % 9)) * (0.85 + 0.25 * (PI * share).sin());
                let source = if share < 0.12 { 0.6 * hiss } else { 2.0 * cycle(pitch) - 1.0 };
                let vowel = first.ring(source, 640.0 - 220.0 * share, 0.2, step_s)
                    + 0.8 * second.ring(source, 1800.0 + 400.0 * share, 0.15, step_s);
                1.3 * vowel * (PI * share).sin().max(0.0).sqrt()
            }
            Noise::Gasp => {
                let vowel = first.ring(hiss, 430.0 - 70.0 * age, 0.3, step_s)
                    + 0.4 * second.ring(hiss, 820.0, 0.3, step_s);
                3.0 * vowel * (age / 0.25).min(1.0) * fading(1.3)
            }
        };
        // No sound starts or ends with a click.
        sample * (age / 0.002).min((length - age) / 0.03).clamp(0.0, 1.0)
    }
}

pub(super) struct Mixer {
    cues: Receiver<Cue>,
    voices: Vec<Voice>,
    dice: Dice,
    volume: f32,
    /// How loud the crowd is, and how loud it is getting.
    crowd: [f32; 2],
    /// Two vowels for each ear.
    throats: [[Resonator; 2]; 2],
    time_s: f32,
}

impl Mixer {
    pub(super) fn new(cues: Receiver<Cue>) -> Self {
        let (voices, dice) = (Vec::with_capacity(MOST_VOICES), Dice::seed_from_u64(0));
        Self {
            cues,
            voices,
            dice,
            volume: 0.0,
            crowd: [0.0; 2],
            throats: Default::default(),
            time_s: 0.0,
        }
    }

    pub(super) fn take_cues(&mut self) {
        self.voices.retain(|voice| voice.age_s < voice.noise.length_s());
        for cue in self.cues.try_iter() {
            match cue {
                Cue::Levels { crowd, volume } => (self.crowd[1], self.volume) = (crowd, volume),
                Cue::Play { .. } if self.voices.len() == MOST_VOICES => {}
                Cue::Play { noise, gain, pan } => {
                    let (right, left) = (FRAC_PI_4
                        * (1.0 + if noise == Noise::Gasp { 0.0 } else { pan }))
                    .sin_cos();
                    let gains = [left * gain, right * gain];
                    self.voices.push(Voice {
                        noise,
                        gains,
                        age_s: 0.0,
                        phase: 0.0,
                        formants: Default::default(),
                    });
                }
            }
        }
    }

    /// The next sample for the left ear and the right.
    pub(super) fn next(&mut self, step_s: f32) -> [f32; 2] {
        // A roar rises at once and dies slowly.
        let [level, wanted] = &mut self.crowd;
        *level += (*wanted - *level) * step_s * if *wanted > *level { 3.5 } else { 0.7 };
        self.time_s = (self.time_s + step_s) % 20.0;
        let (level, turn) = (*level, TAU * self.time_s / 20.0);
        let swell = 1.0 + 0.12 * (3.0 * turn).sin() + 0.07 * (11.0 * turn).sin();
        let mut ears = self.throats.each_mut().map(|[low, high]| {
            let hiss = self.dice.random_range(-1.0..1.0);
            let voices = low.ring(hiss, 380.0 + 380.0 * level, 0.8, step_s)
                + 0.45 * level * high.ring(hiss, 1250.0, 0.7, step_s);
            1.3 * voices * level * swell
        });
        for voice in &mut self.voices {
            let sample = voice.next(self.dice.random_range(-1.0..1.0), step_s);
            ears = [0, 1].map(|ear| ears[ear] + sample * voice.gains[ear]);
        }
        ears.map(|sample| (sample * self.volume).tanh())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two seconds of each ear.
    fn played(crowd: f32, cues: &[Cue]) -> [Vec<f32>; 2] {
        let (sender, heard) = std::sync::mpsc::channel();
        let mut mixer = Mixer::new(heard);
        cues.iter()
            .chain([&Cue::Levels { crowd, volume: 1.0 }])
            .for_each(|&cue| sender.send(cue).unwrap());
        mixer.take_cues();
        let (left, right) =
            (0..88_200).map(|_| <(f32, f32)>::from(mixer.next(1.0 / 44_100.0))).unzip();
        [left, right]
    }

    fn peak(samples: &[f32]) -> f32 {
        samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    #[test]
    fn every_noise_is_heard_on_its_own_side_and_dies_away() {
        for noise in [Noise::Kick(0.5), Noise::Whistle(3), Noise::Post, Noise::Net, Noise::Shout(7)]
        {
            let [left, right] = played(0.0, &[Cue::Play { noise, gain: 1.0, pan: -0.8 }]);
            assert!(
                (0.1..0.95).contains(&peak(&left)) && peak(&right) < peak(&left) / 2.0,
                "{noise:?}: {}",
                peak(&left)
            );
            assert_eq!(peak(&left[86_000..]), 0.0, "{noise:?}");
        }
    }

    #[test]
    fn a_whistle_is_near_its_pitch_and_a_roar_is_far_louder_than_a_murmur() {
        let [whistle, _] =
            played(0.0, &[Cue::Play { noise: Noise::Whistle(1), gain: 1.0, pan: 0.0 }]);
        let cycles =
            whistle[4410..8820].windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert!((275..295).contains(&cycles), "{cycles}");
        let [murmur, roar] = [0.18, 1.0].map(|crowd| peak(&played(crowd, &[])[0]));
        assert!(murmur > 0.02 && roar > 4.0 * murmur, "{murmur} {roar}");
    }
}
