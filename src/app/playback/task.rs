//! What the replay room is open for, when that is not a review of a whole recording.

use super::{Command, Footage, Moment, Room};
use crate::{
    files::FileError,
    pitch::{Angle, PlayerId, Stock, Tick},
    record::Recording,
    refereeing::{
        Excerpt,
        lesson::{Lesson, SavedAngle},
        video::Exercise,
    },
};

/// How much of a clip is there to be seen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Disclosure {
    Whole,
    /// Nothing that tells the answer.
    Hidden,
    /// Every picture, and no opinion.
    Unjudged,
}

#[derive(Default)]
pub(crate) enum Task {
    #[default]
    Review,
    /// To look at a staged incident.
    Watch,
    /// To save the angles and drawings of this one of the lesson's incidents.
    Prepare(usize),
    /// To show it to a class, from this one of its angles.
    Present {
        item: usize,
        angle: usize,
    },
    Video(Box<Exercise>),
    Moments(Moments),
}

/// A few moments of a person's own match, for him to watch with no tools in the way.
pub(crate) struct Moments {
    pub player: PlayerId,
    /// Each with its caption.
    pub moments: Vec<(Tick, String)>,
    pub place: usize,
}

impl Room {
    pub(crate) fn of_moments(recording: Recording, moments: Moments) -> Result<Self, FileError> {
        let place = moments.place;
        let mut room =
            Self { warning: None, task: Task::Moments(moments), ..Self::new(recording, Tick(0))? };
        room.play_moment(place);
        Ok(room)
    }

    /// From its run-up.
    pub(crate) fn play_moment(&mut self, place: usize) {
        if let Task::Moments(all) = &mut self.task
            && let Some(&(key, _)) = all.moments.get(place)
        {
            (all.place, self.key) = (place, Some(key));
            self.obey(Command::Again);
        }
    }

    /// Paused at the clip's key moment.
    pub(crate) fn of_excerpt(
        excerpt: &Excerpt,
        disclosure: Disclosure,
        task: Task,
    ) -> Result<Self, FileError> {
        let review = Err(FileError::new("the clip", "only a whole recording has bookmarks"));
        let mut room = Self::of(Footage::of_excerpt(excerpt, disclosure)?, review);
        (room.task, room.disclosure, room.key) = (task, disclosure, Some(excerpt.key));
        room.considerations =
            if disclosure == Disclosure::Whole { excerpt.considerations()? } else { Vec::new() };
        Ok(room)
    }

    /// One of a lesson's incidents. With its answer hidden it waits at its start.
    pub(crate) fn of_lesson(
        lesson: &Lesson,
        task: Task,
        disclosure: Disclosure,
    ) -> Result<Self, String> {
        let (place, angle) = match task {
            Task::Present { item, angle } => (item, angle),
            Task::Prepare(item) => (item, 0),
            _ => (0, 0),
        };
        let item = lesson.items.get(place).ok_or("The lesson has no incident yet.")?;
        let excerpt = item
            .excerpt()
            .map_err(|cause| format!("Incident {} cannot be played: {cause}.", place + 1))?;
        let mut room = Self::of_excerpt(&excerpt, disclosure, task).map_err(|it| it.to_string())?;
        item.angles().into_iter().nth(angle).into_iter().for_each(|angle| room.see_from(angle));
        Ok(room)
    }

    /// The check that the exercise has reached. Once it is answered it is paused where the truth shows.
    pub(crate) fn of_exercise(exercise: Box<Exercise>) -> Result<Self, FileError> {
        let (check, is_answered) = (exercise.check().clone(), exercise.marked().is_some());
        let mut room = match is_answered {
            true => {
                let mut excerpt = check.excerpt;
                excerpt.key = check.telling;
                Self::of_excerpt(&excerpt, Disclosure::Whole, Task::Video(exercise))?
            }
            false => Self::of_excerpt(&check.excerpt, Disclosure::Unjudged, Task::Video(exercise))?,
        };
        if !is_answered {
            room.views =
                [Stock::Broadcast, Stock::Close].map(|it| Angle::Stock(it).into()).to_vec();
            room.obey(Command::Again);
        }
        Ok(room)
    }

    /// Turns to a saved angle, at the frame of its drawing or, while the answer is hidden, at the start.
    pub(crate) fn see_from(&mut self, mut angle: SavedAngle) {
        angle.at = angle.at.or(self.key);
        if self.disclosure == Disclosure::Hidden {
            angle.lines.clear();
            self.obey(Command::Again);
            self.pause_at(self.now());
        } else {
            self.pause_at(angle.at.map_or(self.now(), Moment::from));
        }
        self.views = vec![angle];
    }
}
