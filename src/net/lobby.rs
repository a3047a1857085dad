//! What everybody is told besides the picture: who sits where, and what the coach has done.

use serde::{Deserialize, Serialize};

use crate::{
    coaching::Remark,
    pitch::{Layout, Official, PlayerId, TeamSheets, Tick, Vec2},
    results::Name,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SeatChoice {
    Player(PlayerId),
    Official(Official),
    Coach,
    /// The only one that several can have.
    #[default]
    Spectator,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Status {
    #[default]
    Lobby,
    Playing,
    Frozen,
    /// Each trainee's screen is blank, and he is asked who is free.
    Asking,
    Ended,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Listed {
    pub name: Name,
    pub seat: SeatChoice,
    /// If he has dropped out his cases have his player, and the seat is his again unless it is taken.
    pub is_present: bool,
}

/// "Who is free?", as put to one trainee.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Question {
    pub player: PlayerId,
    pub said: Option<Vec<PlayerId>>,
    /// It is sent only once the picture is back.
    pub open: Option<Vec<PlayerId>>,
}

/// The debrief of one trainee, or with none of the unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Report {
    pub trainee: Option<Name>,
    pub score: Option<u8>,
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lobby {
    pub title: String,
    /// A drill's notes and aims.
    pub notes: String,
    pub sheets: TeamSheets,
    pub layout: Layout,
    pub half_length: Tick,
    /// Every seat that there is, with what a player's position is called.
    pub seats: Vec<(SeatChoice, String)>,
    pub people: Vec<Listed>,
    /// Places among the people: the one who is told this, and the one who starts and freezes play.
    pub you: usize,
    pub leader: usize,
    pub status: Status,
    /// It changes whenever play starts afresh, or from an earlier moment.
    pub take: u32,
    pub repetition: u32,
    /// The earliest and the latest tick that can be looked at.
    pub span: [Tick; 2],
    /// The coach's lines, on the grass.
    pub pen: Vec<Vec<Vec2>>,
    pub questions: Vec<Question>,
    /// How a repetition ended, with whether that was a success.
    pub verdict: Option<(String, bool)>,
    pub reports: Vec<Report>,
    /// The official who is to give a restart, and where.
    pub awaited: Option<(Official, Vec2)>,
}

impl SeatChoice {
    pub(crate) fn player(self) -> Option<PlayerId> {
        if let Self::Player(player) = self { Some(player) } else { None }
    }

    pub(crate) fn in_words(self, sheets: &TeamSheets) -> String {
        match self {
            Self::Player(player) => {
                format!("{} {}", sheets[player.side()].name, sheets.shirt(player).number)
            }
            Self::Official(official) => official.to_string(),
            Self::Coach => "Coach".to_owned(),
            Self::Spectator => "Spectator".to_owned(),
        }
    }
}

impl Lobby {
    pub(super) fn is_possible(&self) -> bool {
        let is_on_the_map = |at: &Vec2| at.abs().cmplt(Vec2::splat(1e3)).all();
        let grid = self.layout.grid.iter().flat_map(|it| [&it.min, &it.max]);
        self.you.max(self.leader) < self.people.len()
            && self.layout.is_possible()
            && self.span[0] <= self.span[1]
            && self.pen.iter().flatten().chain(grid).all(is_on_the_map)
    }

    pub(crate) fn seat(&self) -> SeatChoice {
        self.people[self.you].seat
    }

    pub(crate) fn leads(&self) -> bool {
        self.you == self.leader
    }

    /// The person who is in a seat now.
    pub(crate) fn sitter(&self, seat: SeatChoice) -> Option<&Name> {
        self.people.iter().find(|it| it.seat == seat && it.is_present).map(|it| &it.name)
    }

    /// A player by the name of whoever drives him, if anybody does.
    pub(crate) fn name(&self, player: PlayerId) -> String {
        self.sitter(SeatChoice::Player(player))
            .map_or_else(|| self.sheets.name(player), Name::to_string)
    }
}
