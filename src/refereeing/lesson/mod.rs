//! A lesson: incidents in order, each with its angles, drawings, notes and the instructor's ruling.

pub(crate) mod page;

use serde::{Deserialize, Serialize};

use super::{ClipMaker, Excerpt, Kind, Question, Ruling, TestPlan, incident::Staging};
use crate::{
    files::{DataFolder, FileError, Source, Version, is_default, to_text},
    pitch::{Angle, Colour, Official, Person, Stock, Tick, Vec3},
    scenario::{fields, find},
};

pub(crate) const MOST_ITEMS: usize = 60;
pub(crate) const MOST_ANGLES: usize = 4;
/// In characters.
pub(crate) const LONGEST_NAME: usize = 80;
pub(crate) const LONGEST_NOTES: usize = 4000;
/// In all the lines of one angle.
const MOST_POINTS: usize = 20_000;

/// It may be unfinished: one with no incident cannot be presented.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lesson {
    version: Version<1>,
    #[serde(rename = "lesson")]
    pub name: String,
    /// For the class to read before it begins.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    #[serde(rename = "incidents")]
    pub items: Vec<Item>,
}

/// Its title, notes and drawings are part of the answer, and are hidden with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Item {
    pub title: String,
    pub ruling: Ruling,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub angles: Vec<SavedAngle>,
    pub clip: Clip,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Clip {
    /// Exactly as it was seen when it was added.
    Recorded(Excerpt),
    /// It is played when it is needed.
    Staged(Staging),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedAngle {
    pub camera: Angle,
    /// Magnification, as a power of two.
    #[serde(default, skip_serializing_if = "is_default")]
    pub zoom_stops: f32,
    /// The frame that the lines are drawn on. With none it is the key moment.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Tick>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<PenLine>,
}

/// Its points are in the scene, so that it stays on what it marks in a picture of any shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PenLine(pub Colour, pub Vec<Vec3>);

impl From<Angle> for SavedAngle {
    fn from(camera: Angle) -> Self {
        Self { camera, zoom_stops: 0.0, at: None, lines: Vec::new() }
    }
}

impl SavedAngle {
    fn is_possible(&self) -> bool {
        let points = self.lines.iter().flat_map(|it| &it.1);
        (-4.0..=6.0).contains(&self.zoom_stops)
            && points.clone().count() <= MOST_POINTS
            && points.clone().all(|it| it.is_finite())
            && !matches!(self.camera, Angle::Free(it) if !it.is_possible())
    }
}

impl Item {
    /// With the simulation's ruling, for the instructor to keep or change.
    pub(crate) fn new(
        title: &str,
        excerpt: Excerpt,
        angles: Vec<SavedAngle>,
    ) -> Result<Self, FileError> {
        let (title, ruling) = (title.chars().take(LONGEST_NAME).collect(), excerpt.ruling()?);
        Ok(Self { title, ruling, notes: String::new(), angles, clip: Clip::Recorded(excerpt) })
    }

    /// A set of the test's clips, which differ only in what is taught.
    pub(crate) fn set_of(kind: Kind, seed: u64, studio: &ClipMaker) -> Result<Vec<Self>, String> {
        let order =
            TestPlan { seed, questions: 1, kinds: vec![kind], ..TestPlan::fresh() }.orders()[0];
        let item = |question: &Question| {
            let cameras = match kind {
                Kind::Interference => {
                    vec![Angle::Stock(Stock::BehindGoal), Angle::Stock(Stock::Offside)]
                }
                _ if kind.is_of_offside() => {
                    let assistant = Person::Official(Official::watching(question.attackers));
                    vec![Angle::Stock(Stock::Broadcast), Angle::Eyes(assistant)]
                }
                _ => Vec::new(),
            };
            let excerpt = studio.excerpt(&question.run, question.key);
            let mut item =
                Self::new(kind.title(), excerpt, cameras.into_iter().map(Into::into).collect())?;
            item.notes = format!("{} {}", question.finding, question.law);
            // The clip of a position ends before the runner gets to the ball.
            if question.ruling == super::Answer::Offside {
                item.ruling.decision = super::Decision::Offside;
                item.ruling.restart = super::Resumption::IndirectFreeKick;
            }
            Ok(item)
        };
        let set = order.make(studio).map_err(|it| it.to_string())?;
        set.iter().map(item).collect::<Result<_, FileError>>().map_err(|it| it.to_string())
    }

    /// Those that he saved, or else one from the stand and one from close by.
    pub(crate) fn angles(&self) -> Vec<SavedAngle> {
        match self.angles.is_empty() {
            true => [Stock::Close, Stock::Contact].map(|it| Angle::Stock(it).into()).to_vec(),
            false => self.angles.clone(),
        }
    }

    pub(crate) fn excerpt(&self) -> Result<Excerpt, String> {
        match &self.clip {
            Clip::Recorded(excerpt) => Ok(excerpt.clone()),
            Clip::Staged(staging) => {
                let studio = ClipMaker::open().map_err(|it| it.to_string())?;
                staging.play(&studio).map(|it| it.excerpt)
            }
        }
    }

    fn fault(&self) -> Option<String> {
        match &self.clip {
            _ if is_too_long(&self.title, &self.notes) => Some(limits()),
            _ if self.angles.len() > MOST_ANGLES => {
                Some(format!("it has more than {MOST_ANGLES} angles"))
            }
            _ if !self.angles.iter().all(SavedAngle::is_possible) => {
                Some("an angle has a camera or a drawing that cannot be".to_owned())
            }
            Clip::Recorded(excerpt) => excerpt.open().err().map(|it| it.to_string()),
            Clip::Staged(staging) => staging.fault().map(|it| it.1),
        }
    }
}

fn is_too_long(name: &str, notes: &str) -> bool {
    name.chars().count() > LONGEST_NAME || notes.chars().count() > LONGEST_NOTES
}

fn limits() -> String {
    format!("a name has {LONGEST_NAME} characters at most, and notes {LONGEST_NOTES}")
}

impl Lesson {
    pub(crate) fn blank() -> Self {
        Self {
            version: Version,
            name: "New lesson".to_owned(),
            notes: String::new(),
            items: Vec::new(),
        }
    }

    pub(crate) fn is_one(source: &Source) -> bool {
        fields(&source.text).take(2).any(|field| field == "lesson")
    }

    /// The text of a shipped or saved lesson by name, or of a file.
    pub(crate) fn source(data: &DataFolder, name: &str) -> Result<Source, FileError> {
        find(data, "lessons", name)
    }

    pub(crate) fn read(source: &Source) -> Result<Self, FileError> {
        let lesson: Self = source.parse()?;
        if lesson.items.len() > MOST_ITEMS {
            return Err(source
                .error_at("incidents:", format!("a lesson has {MOST_ITEMS} incidents at most")));
        } else if is_too_long(&lesson.name, &lesson.notes) {
            return Err(source.error_at("lesson:", limits()));
        }
        let fault = |(item, number): (&Item, usize)| {
            let cause = format!("in incident {number}, {}", item.fault()?);
            Some(source.error_at(&format!("title: {:?}", item.title), cause))
        };
        lesson.items.iter().zip(1..).find_map(fault).map_or(Ok(lesson), Err)
    }

    pub(crate) fn obstacle(&self) -> Option<String> {
        is_too_long(&self.name, &self.notes).then(limits)
    }

    /// A hash of its name and of its clips in their order. Rulings and notes do not change it.
    pub(crate) fn identity(&self) -> u32 {
        let of = |item: &Item| match &item.clip {
            Clip::Recorded(excerpt) => excerpt.identity().to_string(),
            Clip::Staged(staging) => to_text(staging),
        };
        let text = String::from_iter(self.items.iter().map(of)) + &self.name;
        xxhash_rust::xxh3::xxh3_64(text.as_bytes()) as u32
    }
}
