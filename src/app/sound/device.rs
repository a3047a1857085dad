//! The computer's loudspeakers.

use cpal::{
    Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};

use super::synth::Mixer;

/// It plays for as long as the stream is kept. `None` if there is nothing to play on.
pub(super) fn open(mixer: Mixer) -> Option<Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?;
    let stream = match config.sample_format() {
        SampleFormat::I16 => stream::<i16>(&device, config.into(), mixer),
        SampleFormat::U16 => stream::<u16>(&device, config.into(), mixer),
        SampleFormat::I32 => stream::<i32>(&device, config.into(), mixer),
        _ => stream::<f32>(&device, config.into(), mixer),
    }?;
    stream.play().is_ok().then_some(stream)
}

fn stream<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    mut mixer: Mixer,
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
    device.build_output_stream(config, fill, |_| {}, None).ok()
}
