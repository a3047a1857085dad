//! The Common Data Format's official match sheet: the result, the goals and the cards.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{
    cdf::{Both, Id, Register, Team, document},
    cdf_events::Event,
};
use crate::{
    exchange::{
        entry::{EventKind, Stated, Written},
        tracking::Tracking,
    },
    files::FileError,
};

const MOST_LISTED: usize = 1000;

#[derive(Deserialize)]
pub(super) struct MatchSheet {
    #[serde(skip)]
    path: PathBuf,
    #[serde(rename = "match")]
    game: Game,
    teams: Both<Team>,
    #[serde(default)]
    events: Official,
}

#[derive(Deserialize)]
struct Game {
    id: String,
    status: Option<Status>,
    result: Option<Scores>,
}

#[derive(Deserialize)]
struct Status {
    has_shootout: Option<bool>,
}

#[derive(Deserialize)]
struct Scores {
    #[serde(rename = "final")]
    at_the_end: Option<Both<Option<u16>>>,
    shootout: Option<Both<Option<u16>>>,
}

#[derive(Default, Deserialize)]
struct Official {
    goals: Option<Vec<Event>>,
    cards: Option<Vec<Event>>,
}

impl MatchSheet {
    /// Also tells the register who the keepers are.
    pub(super) fn read(path: &Path, register: &mut Register) -> Result<Self, FileError> {
        let sheet = Self { path: path.to_owned(), ..document(path)? };
        let id = Id { id: sheet.game.id.as_str().into() };
        register.check_match(Some(&id)).map_err(|cause| FileError::new(path, cause))?;
        for member in sheet.teams.home.players.iter().chain(&sheet.teams.away.players) {
            if let Some((_, is_keeper)) = register.people.get_mut(&member.id) {
                let position = member.position.as_ref().or(member.position_group.as_ref());
                *is_keeper = position.map_or(*is_keeper, |position| position == "GK");
            }
        }
        Ok(sheet)
    }

    /// The tracking and the log must have been read, since they may be all that times a period.
    pub(super) fn add_to(
        self,
        tracking: &mut Tracking,
        register: &mut Register,
    ) -> Result<(), FileError> {
        let Self {
            path, game: Game { status, result, .. }, events: Official { goals, cards }, ..
        } = self;
        let score =
            |both: &Option<Both<Option<u16>>>| Some([both.as_ref()?.home?, both.as_ref()?.away?]);
        let may_have_kicks = status.and_then(|it| it.has_shootout) != Some(false);
        tracking.stated = Stated {
            path: path.clone(),
            score: result.as_ref().and_then(|it| score(&it.at_the_end)),
            shoot_out: result
                .and_then(|it| score(&it.shootout))
                .filter(|&it| may_have_kicks && it != [0; 2]),
            lists_goals: goals.is_some(),
            lists_cards: cards.is_some(),
        };
        let [goals, cards] = [goals, cards].map(Option::unwrap_or_default);
        register.start_by(goals.iter().chain(&cards));
        for (list, name) in [(&goals, "goal"), (&cards, "card")] {
            for (index, event) in list.iter().enumerate().take(MOST_LISTED + 1) {
                let fault =
                    |cause: String| FileError::new(&path, format!("{name} {}: {cause}", index + 1));
                let deed =
                    match (name, event.is_own_goal, event.deeds().pop()) {
                        _ if index == MOST_LISTED => {
                            Err(format!("a sheet may list {MOST_LISTED} at most"))
                        }
                        ("goal", Some(true), _) => Ok(EventKind::OwnGoal),
                        ("goal", ..) => Ok(EventKind::Goal),
                        (.., Some(card @ EventKind::Card(_))) => Ok(card),
                        _ => Err("its type must be yellow_card, second_yellow_card or red_card"
                            .to_owned()),
                    };
                let entry = deed.and_then(|deed| event.entry(deed, register, Written::OnSheet));
                let entry = entry.map_err(fault)?;
                match list[..index].contains(event) {
                    true => tracking.note(format!(
                        "The sheet's {name} {} is a repeat, counted once.",
                        index + 1
                    )),
                    false => tracking.log(entry)?,
                }
            }
        }
        Ok(())
    }
}
