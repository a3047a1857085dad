//! The state of the replay room, and everything that a reviewer can do to it.

use bevy::prelude::*;

use super::{
    Disclosure, Footage, Moment, Motion, Task,
    transport::{REAL_SPEED, Transport},
};
use crate::{
    analysis::incidents::Incident,
    app::state::{Request, Screen},
    files::FileError,
    pitch::{PlayerId, Tick},
    record::{Recording, Review},
    refereeing::lesson::SavedAngle,
};

/// An incident is played from this long before its key moment.
pub(crate) const RUN_UP_S: f64 = 4.0;
/// An instant replay goes back this far, or to an incident that is no older.
const INSTANT_S: f64 = 10.0;

/// A key and a button give the same command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    /// Starts this motion, or pauses if it is under way.
    Toggle(Motion),
    PlayOrPause,
    Slower,
    Faster,
    Frame {
        forward: bool,
    },
    Touch {
        forward: bool,
    },
    Incident {
        forward: bool,
    },
    /// Goes to the key moment of one of [`Footage::incidents`].
    Review(usize),
    /// Plays the incident in hand, or this moment, with its run-up.
    Again,
    Skip {
        seconds: f64,
    },
    /// Pauses at a moment, with the incident there in hand, if there is one.
    Scrub(Moment),
    /// Pauses at a touch of the phase, and measures its receiver if it has one.
    Examine(Tick),
    TogglePlanes,
}

/// The open recording.
#[derive(Resource)]
pub(crate) struct Room {
    pub(crate) footage: Footage,
    pub(crate) transport: Transport,
    /// The incident whose call is shown. It stays while its build-up is examined.
    pub(crate) in_hand: Option<usize>,
    /// Whether throw-ins and the like count as incidents.
    pub(crate) every_ruling: bool,
    pub(crate) planes: bool,
    /// The attacker whom the reviewer has chosen to measure.
    pub(crate) attacker: Option<PlayerId>,
    pub(crate) review: Result<Review, FileError>,
    /// What is wrong with the recording.
    pub(crate) warning: Option<String>,
    /// The room that this what-if came from, and to which it goes back.
    pub(crate) parent: Option<Box<Room>>,
    pub(crate) task: Task,
    pub(crate) disclosure: Disclosure,
    /// What a clip is about, and what bears on that if it may be told.
    pub(crate) key: Option<Tick>,
    pub(crate) considerations: Vec<String>,
    /// Angles that the pictures are to turn to.
    pub(crate) views: Vec<SavedAngle>,
    /// The place of an incident that has just been jumped to, for a free camera to follow.
    pub(crate) jumped_to: Option<Vec2>,
    /// Whether the scene has yet to be dressed for it.
    pub(crate) is_new: bool,
}

impl Request for Room {
    const SCREEN: Screen = Screen::Replay;
}

impl Room {
    /// Paused at a tick.
    pub(crate) fn new(recording: Recording, at: Tick) -> Result<Self, FileError> {
        let warning = (!recording.is_whole()).then(|| {
            let end = recording.time_at(recording.last_tick());
            format!("This recording was cut short. It is shown up to {end}.")
        });
        let review = Review::beside(recording.path(), recording.identity());
        Ok(Self { warning, ..Self::of(Footage::new(recording, at)?, review) })
    }

    pub(super) fn of(footage: Footage, review: Result<Review, FileError>) -> Self {
        let (in_hand, every_ruling, planes, attacker, warning, parent) = default();
        let (task, key, considerations, views, jumped_to) = default();
        let mut room = Self {
            footage,
            review,
            in_hand,
            every_ruling,
            planes,
            attacker,
            warning,
            parent,
            task,
            key,
            considerations,
            views,
            jumped_to,
            transport: Transport { motion: Motion::Paused, speed: REAL_SPEED },
            disclosure: Disclosure::Whole,
            is_new: true,
        };
        room.notice_incident();
        let now = room.now().tick();
        room.planes = room.incident().is_some_and(|it| it.kind == "offside" && it.key_tick == now);
        room
    }

    /// Playing the last moments of a match that is still being recorded.
    pub(crate) fn instant(recording: Recording) -> Result<Self, FileError> {
        let end = recording.last_tick();
        let mut room = Self { warning: None, ..Self::new(recording, end)? };
        let from = Moment::from(end).after(-INSTANT_S);
        let recent = room.listed().filter(|(_, incident)| incident.tick >= from.tick()).last();
        match recent.map(|(index, _)| index) {
            Some(index) => [Command::Review(index), Command::Again],
            None => [Command::Scrub(from), Command::PlayOrPause],
        }
        .into_iter()
        .for_each(|command| room.obey(command));
        Ok(room)
    }

    pub(crate) fn now(&self) -> Moment {
        self.footage.frames.now()
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.transport.motion == Motion::Paused
    }

    pub(crate) fn incident(&self) -> Option<&Incident> {
        self.footage.incidents.get(self.in_hand?)
    }

    /// The incidents that are listed, marked and jumped to, each with its index.
    pub(crate) fn listed(&self) -> impl Iterator<Item = (usize, &Incident)> {
        let all = self.footage.incidents.iter().enumerate();
        all.filter(|(_, incident)| self.every_ruling || is_notable(incident))
    }

    pub(crate) fn obey(&mut self, command: Command) {
        let now = self.now();
        match command {
            Command::Toggle(motion) if motion == self.transport.motion => self.pause_at(now),
            Command::Toggle(motion) => self.transport.motion = motion,
            Command::PlayOrPause if self.is_paused() => self.transport.motion = Motion::Playing,
            Command::PlayOrPause => self.pause_at(now),
            Command::Slower => self.transport.slower(),
            Command::Faster => self.transport.faster(),
            Command::Frame { forward } => self.pause_at(self.footage.frames.next_frame(forward)),
            Command::Touch { forward } => {
                let steps = self.footage.phases.iter().flat_map(|phase| &phase.steps);
                if let Some(tick) = next(steps.map(|step| step.tick), now.tick(), forward) {
                    self.obey(Command::Examine(tick));
                }
            }
            Command::Incident { forward } => {
                // Several incidents can share a moment, and each gets its turn.
                let on_it = self.incident().is_some_and(|it| it.key_tick == now.tick());
                let unseen = if forward { None } else { Some(usize::MAX) };
                let here = (now.tick(), if on_it { self.in_hand } else { unseen });
                let places = self.listed().map(|(index, it)| (it.key_tick, Some(index)));
                if let Some((_, Some(index))) = next(places, here, forward) {
                    self.obey(Command::Review(index));
                }
            }
            Command::Review(index) => {
                let Some(incident) = self.footage.incidents.get(index) else { return };
                (self.planes, self.attacker) = (incident.kind == "offside", None);
                self.jumped_to = Some(incident.at);
                self.key.take_if(|_| matches!(self.task, Task::Review));
                self.pause_at(incident.key_tick.into());
                self.in_hand = Some(index);
            }
            Command::Again => {
                let key = self.key.or(self.incident().map(|it| it.key_tick));
                self.wind(key.map_or(now, Moment::from).after(-RUN_UP_S));
                self.transport.motion = Motion::Playing;
            }
            Command::Skip { seconds } if self.is_paused() => self.pause_at(now.after(seconds)),
            Command::Skip { seconds } => self.wind(now.after(seconds)),
            Command::Scrub(to) => {
                self.in_hand = None;
                self.pause_at(to);
            }
            Command::Examine(tick) => {
                self.pause_at(tick.into());
                let mut steps = self.footage.phases.iter().flat_map(|phase| &phase.steps);
                self.planes = steps.any(|step| step.tick == tick && step.receiver.is_some());
                self.attacker = None;
            }
            Command::TogglePlanes => {
                self.planes = !(self.planes && self.is_paused());
                self.pause_at(now);
            }
        }
        self.planes &= self.disclosure != Disclosure::Hidden;
    }

    /// Plays on for one drawn frame, and returns the seconds of play that passed.
    pub(crate) fn advance(&mut self, frame_s: f32) -> f32 {
        let (from, travel_s) = (self.now(), self.transport.travel_s(frame_s));
        if travel_s != 0.0 {
            let to = from.after(travel_s.into());
            self.wind(to);
            if self.now() != to {
                self.pause_at(self.now());
            }
        }
        self.now().seconds_since(from) as f32
    }

    pub(crate) fn pause_at(&mut self, moment: Moment) {
        self.transport.motion = Motion::Paused;
        self.wind(moment);
        self.footage.frames.settle();
    }

    fn wind(&mut self, to: Moment) {
        if let Err(error) = self.footage.frames.wind(to) {
            self.warning = Some(error.to_string());
        }
        self.notice_incident();
    }

    fn notice_incident(&mut self) {
        let now = self.now();
        let is_near = |incident: &Incident| {
            now.seconds_since(incident.key_tick) >= -1.0 && now.seconds_since(incident.tick) <= 2.0
        };
        if !self.incident().is_some_and(is_near) {
            let near = self.listed().filter(|(_, incident)| is_near(incident));
            let nearest = near.min_by_key(|(_, it)| it.key_tick.0.abs_diff(now.tick().0));
            self.in_hand = nearest.map(|(index, _)| index).or(self.in_hand);
        }
    }
}

fn is_notable(incident: &Incident) -> bool {
    let kinds = ["goal", "offside", "foul", "handball", "offence", "shoot_out_kick", "abandoned"];
    kinds.contains(&incident.kind) || !incident.cards.is_empty()
}

/// The nearest of `places` after `here`, or before it.
fn next<T: Ord>(places: impl Iterator<Item = T>, here: T, forward: bool) -> Option<T> {
    match forward {
        true => places.filter(|place| *place > here).min(),
        false => places.filter(|place| *place < here).max(),
    }
}
