//! The computer's loudspeakers.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
    mpsc::channel,
};

use bevy::prelude::*;
use cpal::{
    Device, DeviceId,
    ErrorKind::{DeviceNotAvailable, HostUnavailable, StreamInvalidated},
    FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use super::{Speakers, synth::Mixer};
use crate::platform::IS_A_BROWSER;

/// How often it is asked which device is the system's own.
const ASKING_S: f32 = 2.0;

#[derive(Default)]
pub(super) struct Output {
    /// The device that was last tried, and the stream if that worked. It plays for as long as it is kept.
    device: Option<Option<DeviceId>>,
    stream: Option<Stream>,
    is_lost: Arc<AtomicBool>,
    due_s: f32,
    has_been_touched: bool,
}

/// Opens the system's device, and opens it again when headphones come or go.
pub(super) fn follow(
    (mut output, mut speakers, time): (NonSendMut<Output>, ResMut<Speakers>, Res<Time<Real>>),
    (keys, mouse, touches): (
        Res<ButtonInput<KeyCode>>,
        Res<ButtonInput<MouseButton>>,
        Res<Touches>,
    ),
) {
    // A browser keeps a page silent if it starts its sound before the person has done anything.
    output.has_been_touched |= keys.get_just_released().len() + mouse.get_just_released().len() > 0
        || touches.any_just_released();
    if time.elapsed_secs() < output.due_s || IS_A_BROWSER && !output.has_been_touched {
        return;
    }
    output.due_s = time.elapsed_secs() + ASKING_S;
    let device = cpal::default_host().default_output_device();
    let id = Some(device.as_ref().and_then(|it| it.id().ok()));
    if output.is_lost.swap(false, Ordering::Relaxed) || output.device != id {
        let (cues, heard) = channel();
        (output.device, output.stream, speakers.0) = (id, None, cues);
        output.stream =
            device.and_then(|it| open(&it, (Mixer::new(heard), output.is_lost.clone())));
    }
}

/// The mixer, and what is set if the stream fails.
type Feed = (Mixer, Arc<AtomicBool>);

fn open(device: &Device, mixer: Feed) -> Option<Stream> {
    let config = device.default_output_config().ok()?;
    let stream = match config.sample_format() {
        SampleFormat::I16 => stream::<i16>(device, config.into(), mixer),
        SampleFormat::U16 => stream::<u16>(device, config.into(), mixer),
        SampleFormat::I32 => stream::<i32>(device, config.into(), mixer),
        _ => stream::<f32>(device, config.into(), mixer),
    }?;
    stream.play().is_ok().then_some(stream)
}

fn stream<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    (mut mixer, is_lost): Feed,
) -> Option<Stream> {
    let (channels, step_s) = (usize::from(config.channels), 1.0 / config.sample_rate as f32);
    let fill = move |samples: &mut [T], _: &_| {
        mixer.take_cues();
        for frame in samples.chunks_mut(channels) {
            let [left, right] = mixer.next(step_s);
            let pair = if channels == 1 { [left.midpoint(right), 0.0] } else { [left, right] };
            let values = pair.into_iter().chain(std::iter::repeat(0.0));
            frame
                .iter_mut()
                .zip(values)
                .for_each(|(sample, value)| *sample = T::from_sample(value));
        }
    };
    let fail = move |error: cpal::Error| {
        _ = is_lost.fetch_or(
            matches!(error.kind(), DeviceNotAvailable | StreamInvalidated | HostUnavailable),
            Ordering::Relaxed,
        )
    };
    device.build_output_stream(config, fill, fail, None).ok()
}
