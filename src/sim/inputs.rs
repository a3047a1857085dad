//! Everything that reaches a match from outside. The same start and inputs give the same match.

use bevy::ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use super::{Intervention, Match, driver::Driver, state::Deciding};
use crate::{
    files::FileError,
    pitch::{Controls, Official, PlayerId, Signal},
};

/// A person's place at the controls. It drives one player at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Seat(pub u8);

impl Seat {
    /// The one that a person has when he plays alone.
    pub(crate) const FIRST: Self = Self(0);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Input {
    /// It drives this player with these controls from now on, or nobody.
    Seat(Seat, Option<(PlayerId, Controls)>),
    Change(Intervention),
    /// The frame budget runs out in the coming tick, after so many slices of thought.
    Cut(u32),
    /// A person is this official from now on, with these controls, or nobody is.
    Official(Official, Option<Controls>),
    Signal(Signal),
}

#[derive(Resource, Clone, Default)]
pub(super) struct RecentInputs {
    /// Those given since the last tick.
    pub coming: Vec<Input>,
    /// Those that led to it.
    pub last: Vec<Input>,
}

impl Match {
    /// A refused input changes nothing.
    pub(crate) fn give(&mut self, input: Input) -> Result<(), FileError> {
        match input {
            Input::Seat(seat, control) => self.drive(seat, control),
            Input::Change(intervention) => self.intervene(intervention)?,
            Input::Official(official, controls) => self.officiate(official, controls),
            Input::Signal(signal) => self.signal(signal),
            Input::Cut(slices) => self.world.resource_mut::<Deciding>().0.next_cut = Some(slices),
        }
        Ok(())
    }

    /// The inputs that led to the last tick, in order.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = Input> {
        self.world.resource::<RecentInputs>().last.iter().cloned().chain(self.cut())
    }

    /// Whether the frame budget ran out in the last tick.
    pub(crate) fn cut(&self) -> Option<Input> {
        self.world.resource::<Deciding>().0.cut.map(Input::Cut)
    }

    /// Each seat that drives a player, with him and his controls.
    pub(crate) fn seats(&self) -> impl Iterator<Item = (Seat, (PlayerId, Controls))> {
        PlayerId::all().filter_map(|player| match *self.component(self.players[player.index()]) {
            Driver::Seat(seat, controls) => Some((seat, (player, controls))),
            _ => None,
        })
    }

    pub(crate) fn driven_by(&self, seat: Seat) -> Option<(PlayerId, Controls)> {
        self.seats().find(|&(taken, _)| taken == seat).map(|(_, control)| control)
    }

    /// Taking a player over ends his script, and leaves any other seat that had him empty. The one
    /// that the seat had before goes back to his cases.
    #[doc(hidden)]
    pub fn drive(&mut self, seat: Seat, control: Option<(PlayerId, Controls)>) {
        let sane =
            |controls: Controls| Some(controls).filter(Controls::is_finite).unwrap_or_default();
        let control = control.map(|(player, controls)| (player, sane(controls)));
        let before = self.driven_by(seat);
        if before != control {
            before.into_iter().for_each(|(player, _)| *self.driver(player) = Driver::Mind);
            control
                .into_iter()
                .for_each(|(player, given)| *self.driver(player) = Driver::Seat(seat, given));
            self.world.resource_mut::<RecentInputs>().coming.push(Input::Seat(seat, control));
        }
    }

    pub(super) fn driver(&mut self, player: PlayerId) -> &mut Driver {
        let driver = self.world.get_mut::<Driver>(self.players[player.index()]);
        driver.expect("players keep their components for the whole match").into_inner()
    }
}
