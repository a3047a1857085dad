//! The people at this computer, and the host if it is here too. They keep real time.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Surroundings, person::LocalPerson};
use crate::{
    analysis::commentary,
    app::{
        club::Club,
        playback::Pace,
        seat::{Avatar, Device, Inputs},
        viewer::{
            camera::{Rig, View},
            shown::{Fixture, Happened, Shown, between},
        },
        widgets::caption::Caption,
    },
    files::FileError,
    net::{Direction, Guest, Host, Lobby, Programme, SeatChoice, Status, ToHost},
    pitch::{Happening, MatchEvent, PlayerId, TeamSheets},
    results::Name,
    scenario::Setup,
};

#[derive(Resource)]
pub(super) struct Party {
    pub host: Option<Host>,
    /// There is always one. Across a network there is only one.
    pub people: Vec<LocalPerson>,
    pub is_split: bool,
    /// Whether the lobby is open over play, and which of the people is picking a seat in it.
    pub shows_seats: bool,
    pub picking: usize,
    pub shows_keys: bool,
    /// Whose eyes are beside the board, if not one's own.
    pub watched: Option<PlayerId>,
    /// The line that the coach is drawing.
    pub line: Vec<Vec2>,
    pub commentary: Caption,
    pub notice: Caption,
    /// What the scoreboard needs of this take's events.
    pub events: Vec<MatchEvent>,
    pace: Pace,
    /// The take and the teams that the scene was last set for.
    scene: Option<(u32, TeamSheets)>,
}

/// A drill by its name, with the coach's squad, or else the match that the Play page has.
pub(super) fn programme(
    drill: Option<&str>,
    Surroundings { launch, settings, .. }: &mut Surroundings,
) -> Result<Programme, String> {
    let setup = match drill {
        Some(name) => {
            Setup::load(&launch.folder, &Club::of(settings, &launch.folder).choices_for(name))
                .map(Arc::new)
        }
        None => {
            let booking =
                crate::app::settings::Booking { control: None, ..settings.last_match.clone() };
            booking.load(launch).map(|()| launch.setup.clone())
        }
    };
    // Each repetition takes the next seed.
    launch.seed = launch.seed.wrapping_add(1000);
    let setup = setup.map_err(|error: FileError| error.to_string())?;
    Ok(Programme {
        setup,
        seed: launch.seed,
        recordings: launch.out.clone(),
        results: launch.folder.results(),
    })
}

pub(super) fn seated(lobby: &Lobby) -> usize {
    lobby.people.iter().filter(|it| it.is_present && it.seat != SeatChoice::Spectator).count()
}

impl Party {
    pub(super) fn joining(guest: Guest) -> Self {
        let (
            host,
            is_split,
            shows_seats,
            picking,
            watched,
            line,
            commentary,
            notice,
            events,
            pace,
            scene,
        ) = default();
        Self {
            people: vec![LocalPerson::new(guest, Device::Any)],
            shows_keys: false,
            host,
            is_split,
            shows_seats,
            picking,
            watched,
            line,
            commentary,
            notice,
            events,
            pace,
            scene,
        }
    }

    pub(super) fn hosting(mut host: Host, name: Name) -> Self {
        let guest = host.seat_here(name);
        Self { host: Some(host), ..Self::joining(guest) }
    }

    /// Returns the last thing that there is to say, such as that a recording was lost.
    pub(super) fn close(&mut self) -> Option<String> {
        self.host.take()?.close().pop()
    }

    /// Whether the leader is at this computer.
    pub(super) fn leads(&self) -> bool {
        self.people.iter().any(|it| it.guest.lobby.as_ref().is_some_and(Lobby::leads))
    }

    pub(super) fn direct(&mut self, direction: Direction) {
        let leader =
            self.people.iter_mut().find(|it| it.guest.lobby.as_ref().is_some_and(Lobby::leads));
        leader.into_iter().for_each(|it| it.guest.ask(ToHost::Direct(direction.clone())));
    }

    /// Everybody has it while play stands still, and a coach with a screen to himself always.
    pub(super) fn has_the_board(&self, lobby: &Lobby) -> bool {
        let is_for_the_coach = self.people.len() == 1 && lobby.seat() == SeatChoice::Coach;
        !self.shows_seats
            && lobby.status != Status::Lobby
            && (lobby.status != Status::Playing || is_for_the_coach)
    }

    fn status(&self) -> Status {
        self.people[0].guest.lobby.as_ref().map(|it| it.status).unwrap_or_default()
    }

    fn hear(&mut self, happened: &mut MessageWriter<Happened>) {
        let events = self
            .people
            .iter_mut()
            .map(LocalPerson::hear)
            .reduce(|first, _| first)
            .unwrap_or_default();
        for (event, lobby) in events.into_iter().zip(self.people[0].guest.lobby.iter().cycle()) {
            if let Some(line) = commentary(&event, &lobby.sheets, &lobby.layout.field) {
                self.commentary.show(lobby.sheets.plainly(&line));
            }
            self.events.extend(
                matches!(event.what, Happening::AddedTime { .. } | Happening::ShootOutKick { .. })
                    .then_some(event),
            );
            happened.write(Happened(event));
        }
    }
}

pub(super) fn listen(
    In(pointer): In<Option<Vec2>>,
    (time, mut inputs, rig): (Res<Time<Real>>, Inputs, Res<Rig>),
    (party, mut avatar): (ResMut<Party>, ResMut<Avatar>),
) {
    use View::*;
    let party = party.into_inner();
    let is_choosing = party.people.iter().any(|it| it.choice.is_some());
    let is_in_play = party.status() == Status::Playing && !party.shows_seats && !is_choosing;
    let has_a_body = party
        .people
        .iter()
        .any(|it| matches!(it.seat(), SeatChoice::Player(_) | SeatChoice::Official(_)));
    // The press that closes a panel is no kick.
    let is_in_play = (std::mem::replace(&mut avatar.has_the_devices, is_in_play && has_a_body)
        || !has_a_body)
        && is_in_play;
    let (is_alone, usual) = (party.people.len() == 1, inputs.settings.view);
    for person in &mut party.people {
        let is_a_drill = person.guest.lobby.as_ref().is_some_and(|it| it.layout.is_drill);
        let views: &[View] = match person.seat() {
            SeatChoice::Player(_) | SeatChoice::Official(_) if party.is_split && !is_alone => {
                &[Behind, FirstPerson]
            }
            _ if !is_alone => &[Broadcast],
            SeatChoice::Player(_) if !is_a_drill => {
                &[usual, usual.next(), usual.next().next(), usual.next().next().next()]
            }
            SeatChoice::Player(_) => &[FirstPerson, Behind, Broadcast],
            SeatChoice::Official(_) => &[FirstPerson, Behind],
            _ => &[Broadcast, Overhead],
        };
        person.rig.shot = rig.shot;
        let pointer = pointer.filter(|_| !matches!(person.device, Device::Pad(_)));
        person.listen((&mut inputs, pointer), (views, is_in_play), time.delta_secs());
    }
}

pub(super) fn advance(
    (time, mut happened): (Res<Time<Real>>, MessageWriter<Happened>),
    (party, mut shown, mut fixture): (ResMut<Party>, ResMut<Shown>, ResMut<Fixture>),
) {
    let party = party.into_inner();
    let (seconds, is_at_the_controls) = (
        party.pace.play_in(time.delta_secs()),
        party.status() == Status::Playing && !party.shows_seats,
    );
    party.hear(&mut happened);
    for _ in 0..party.pace.ticks_due(seconds) {
        party.people.iter_mut().for_each(|it| it.steer(is_at_the_controls));
        party.host.iter_mut().for_each(Host::tick);
        party.hear(&mut happened);
    }
    [&mut party.commentary, &mut party.notice].into_iter().for_each(|it| it.fade(seconds));
    let refusals = party.people.iter_mut().filter_map(|it| it.guest.refusal.take());
    party
        .host
        .iter_mut()
        .flat_map(Host::notices)
        .chain(refusals)
        .for_each(|it| party.notice.show(it));
    let guest = &party.people[0].guest;
    let Some((lobby, snapshot)) =
        guest.lobby.as_ref().zip(guest.picture(party.pace.share(), between))
    else {
        return;
    };
    if party.scene.as_ref().is_none_or(|it| (it.0, &it.1) != (lobby.take, &lobby.sheets)) {
        party.events.retain(|_| party.scene.as_ref().is_some_and(|it| it.0 == lobby.take));
        (*fixture, party.scene) = (
            Fixture::new(&lobby.sheets, lobby.half_length, &lobby.layout),
            Some((lobby.take, lobby.sheets.clone())),
        );
    }
    *shown =
        Shown { snapshot, advanced_s: if lobby.status == Status::Playing { seconds } else { 0.0 } };
}
