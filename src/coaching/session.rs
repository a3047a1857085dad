//! An evening's practice: timed blocks, each with a drill and its progressions. `docs/formats.md`
//! gives the format.

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::{
    files::{DataFolder, FileError, LONGEST_STEM, Source, Version, is_default, stem_for, to_text},
    scenario::{
        drill::Drill,
        fields, find,
        squad::{Member, Squad},
    },
};

pub(crate) const MOST_BLOCKS: usize = 30;
pub(crate) const BLOCK_MINUTES: RangeInclusive<u16> = 1..=180;
/// In characters.
const LONGEST_NAME: usize = 80;
const LONGEST_NOTES: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Block {
    pub minutes: u16,
    /// With none, that of its drill.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    /// The name of a drill's file. A warm-up or a talk has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drill: Option<String>,
    /// Those of the drill's that it goes on to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub progressions: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    /// Whether each group is of like ability. Otherwise they are even.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_ability: bool,
    /// The most that are set out. With none, as many as the squad fills.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grids: Option<u8>,
    /// Shirts that change places, once the groups have been made.
    #[serde(default, skip_serializing_if = "is_default")]
    pub swaps: Vec<(u8, u8)>,
}

impl Block {
    pub(crate) fn title_with<'a>(&'a self, drill: Option<&'a Drill>) -> &'a str {
        let own = Some(self.title.trim()).filter(|it| !it.is_empty());
        own.or(drill.map(|it| &*it.name)).unwrap_or("Break")
    }
}

/// It may be unfinished: [`Session::faults`] says whether it can be printed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Session {
    version: Version<1>,
    #[serde(rename = "session")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    pub blocks: Vec<Block>,
    /// Shirts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub absent: Vec<u8>,
    /// The drills that came with it, which go before any of the same name in the data folder.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drills: BTreeMap<String, Drill>,
}

impl Session {
    pub(crate) fn blank() -> Self {
        let (name, (notes, absent, drills)) = ("New session".to_owned(), Default::default());
        let blocks = vec![Block { minutes: 10, title: "Warm-up".to_owned(), ..Block::default() }];
        Self { version: Version, name, notes, blocks, absent, drills }
    }

    pub(crate) fn is_one(source: &Source) -> bool {
        fields(&source.text).any(|field| matches!(field, "session" | "blocks"))
    }

    /// The text of a shipped or saved session by name, or of a file.
    pub(crate) fn source(data: &DataFolder, name: &str) -> Result<Source, FileError> {
        find(data, "sessions", name)
    }

    /// One that the editor can show.
    pub(crate) fn open(source: &Source) -> Result<Self, FileError> {
        let session: Self = source.parse()?;
        if session.blocks.len().max(session.drills.len()) > MOST_BLOCKS {
            let cause = format!("a session has {MOST_BLOCKS} blocks and drills at most");
            return Err(source.error_at("blocks:", cause));
        }
        let fault = |(name, drill): (&String, &Drill)| {
            let cause = format!("in the drill {name:?}, {}", drill.faults().first()?.cause);
            Some(source.error_at(&format!("{name:?}:"), cause))
        };
        session.drills.iter().find_map(fault).map_or(Ok(session), Err)
    }

    /// One that can be printed.
    pub(crate) fn read(source: &Source, data: &DataFolder) -> Result<Self, FileError> {
        let session = Self::open(source)?;
        let first = session.faults(data).into_iter().next();
        first.map_or(Ok(session), |(words, cause)| Err(source.error_at(&words, cause)))
    }

    pub(crate) fn text(&self) -> String {
        to_text(self)
    }

    pub(crate) fn minutes(&self) -> u32 {
        self.blocks.iter().map(|block| u32::from(block.minutes)).sum()
    }

    pub(crate) fn present<'a>(&self, squad: &'a Squad) -> Vec<&'a Member> {
        squad.members.iter().filter(|it| !self.absent.contains(&it.number)).collect()
    }

    /// A session may be anybody's, so the name of its drill is never taken for a path.
    pub(crate) fn drill(&self, name: &str, data: &DataFolder) -> Result<Drill, FileError> {
        let stored = || {
            let named = data.config(&format!("drills/{}.ron", name.replace(['/', '\\'], "")));
            let tidied = |error| {
                data.config(&format!("drills/{}.ron", stem_for(name, LONGEST_STEM)))
                    .map_err(|_| error)
            };
            Drill::read(&named.or_else(tidied)?)
        };
        self.drills.get(name).cloned().map_or_else(stored, Ok)
    }

    /// With all of its drills in it, and nothing about who is in the squad.
    pub(crate) fn to_share(&self, data: &DataFolder) -> Result<Self, FileError> {
        let names = self.blocks.iter().filter_map(|block| block.drill.as_ref());
        let drills = names.map(|name| Ok((name.clone(), self.drill(name, data)?)));
        let blocks =
            self.blocks.iter().map(|it| Block { swaps: Vec::new(), ..it.clone() }).collect();
        Ok(Self {
            drills: drills.collect::<Result<_, FileError>>()?,
            blocks,
            absent: Vec::new(),
            ..self.clone()
        })
    }

    fn blocks_fault(&self, block: &Block, data: &DataFolder) -> Option<(String, String)> {
        let (least, most) = BLOCK_MINUTES.into_inner();
        if !BLOCK_MINUTES.contains(&block.minutes) {
            return Some((
                format!("minutes: {}", block.minutes),
                format!("make it {least} to {most} minutes"),
            ));
        } else if is_too_long(&block.title, &block.notes) {
            return Some(("blocks:".to_owned(), limits()));
        }
        let name = block.drill.as_ref()?;
        match self.drill(name, data) {
            Err(error) => Some((format!("{name:?}"), error.to_string())),
            Ok(drill) => (block.progressions.iter())
                .find_map(|it| Some((format!("{it:?}"), drill.progression(it).err()?))),
        }
    }

    /// For each, the words in the file that it is about, and its cause.
    pub(crate) fn faults(&self, data: &DataFolder) -> Vec<(String, String)> {
        let own = [
            (self.name.trim().is_empty(), "session:", "it needs a name".to_owned()),
            (is_too_long(&self.name, &self.notes), "session:", limits()),
            (self.blocks.is_empty(), "blocks:", "it needs a block".to_owned()),
        ];
        let own =
            own.into_iter().filter(|it| it.0).map(|(_, words, cause)| (words.to_owned(), cause));
        let of_blocks = self.blocks.iter().zip(1..).filter_map(|(block, number): (_, u8)| {
            let (words, cause) = self.blocks_fault(block, data)?;
            Some((words, format!("in block {number}, {cause}")))
        });
        own.chain(of_blocks).collect()
    }
}

fn is_too_long(name: &str, notes: &str) -> bool {
    name.chars().count() > LONGEST_NAME || notes.chars().count() > LONGEST_NOTES
}

fn limits() -> String {
    format!("a name has {LONGEST_NAME} characters at most, and notes {LONGEST_NOTES}")
}
