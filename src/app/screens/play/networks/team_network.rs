//! A team's network as it is edited, and keeping the match in step with it.

use crate::{
    agent::network::{Design, Duty},
    app::document::Document,
    files::{DataFolder, FileError},
    pitch::Side,
    sim::{Intervention, Match},
};

pub(super) struct TeamNetwork {
    /// As edited. It may be broken.
    pub document: Document<Design>,
    /// Whether the team is to play by it.
    pub in_use: bool,
    /// What the match has.
    running: Option<Design>,
    side: Side,
    pub duty: Duty,
}

impl TeamNetwork {
    /// The team's network for a duty. If it has none, the usual one, not in use.
    pub(super) fn open(
        game: &Match,
        data: &DataFolder,
        (side, duty): (Side, Duty),
    ) -> Result<Self, FileError> {
        let usual = |from: &DataFolder| {
            Document::<Design>::open(
                &from.config(&format!("networks/{}.ron", duty.usual_name()))?,
                data,
            )
        };
        let (mut document, running) = (usual(&DataFolder::shipped())?, game.network(side, duty));
        let shipped = document.shipped.clone();
        match running.map_or_else(
            || usual(data),
            |it| Ok(Document::stored(it.design.clone(), &it.name, data)),
        ) {
            Ok(own) => document = own,
            Err(error) => {
                document.notice = Some(Err(format!("This is the shipped network: {error}")))
            }
        }
        document.shipped = document.shipped.take().or(shipped);
        Ok(Self {
            document,
            in_use: running.is_some(),
            running: running.map(|it| it.design.clone()),
            side,
            duty,
        })
    }

    /// What the match must be told after an edit. A broken design tells it nothing.
    pub(super) fn change(&mut self, game: &Match) -> Option<Intervention> {
        let Self { side, duty, .. } = *self;
        // The match has gone back to a saved moment, with the network that it had then.
        let actual = game.network(side, duty).map(|network| &network.design);
        if actual != self.running.as_ref() {
            (self.running, self.in_use) = (actual.cloned(), actual.is_some());
            self.document.value = actual.unwrap_or(&self.document.value).clone();
        }
        let wanted = self.in_use.then_some(&self.document.value);
        if wanted == self.running.as_ref() || wanted.and_then(Design::fault).is_some() {
            return None;
        }
        self.running = wanted.cloned();
        Some(match &self.running {
            Some(design) => Intervention::Network { side, duty, text: design.text() },
            None => Intervention::NoNetwork { side, duty },
        })
    }
}
