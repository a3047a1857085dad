//! A network being edited: its undo history, its file, and keeping the match in step with it.

use std::path::PathBuf;

use crate::{
    agent::network::{Design, Duty, Network},
    files::{self, DataFolder, FileError},
    pitch::Side,
    sim::{Intervention, Match},
};

const MOST_UNDOS: usize = 200;
/// A team's file and the command line use these to mean no network.
const RESERVED: [&str; 2] = ["none", "cases"];

pub(super) struct Draft {
    /// As edited. It may be broken.
    pub design: Design,
    /// The name of its file in `config/networks/`.
    pub name: String,
    /// Whether the team is to play by it.
    pub in_use: bool,
    /// What the match has.
    running: Option<Design>,
    /// As it was after the last whole edit.
    settled: Design,
    past: Vec<Design>,
    future: Vec<Design>,
    /// As it was when last read or written.
    filed: Design,
    side: Side,
    duty: Duty,
}

fn read(folder: &DataFolder, file: &str) -> Result<Design, FileError> {
    Ok(Network::read(&folder.config(file)?)?.design)
}

fn usual_file(duty: Duty) -> String {
    format!("networks/{}.ron", duty.usual_name())
}

impl Draft {
    /// The team's network for a duty. If it has none, the usual one, not in use.
    pub(super) fn open(
        game: &Match,
        folder: &DataFolder,
        (side, duty): (Side, Duty),
    ) -> Result<Self, FileError> {
        let running = game.network(side, duty);
        let (name, design) = match running {
            Some(network) => (network.name.clone(), network.design.clone()),
            None => (duty.usual_name().to_owned(), read(folder, &usual_file(duty))?),
        };
        Ok(Self {
            name,
            in_use: running.is_some(),
            running: running.map(|_| design.clone()),
            settled: design.clone(),
            past: Vec::new(),
            future: Vec::new(),
            filed: design.clone(),
            design,
            side,
            duty,
        })
    }

    /// Ends an edit, and returns what the match must be told. A broken design tells it nothing.
    pub(super) fn change(&mut self, game: &Match) -> Option<Intervention> {
        let Self { side, duty, .. } = *self;
        // The match has gone back to a saved moment, with the network that it had then.
        let actual = game.network(side, duty).map(|network| &network.design);
        if actual != self.running.as_ref() {
            self.settle();
            (self.running, self.in_use) = (actual.cloned(), actual.is_some());
            self.design = actual.unwrap_or(&self.design).clone();
        }
        self.settle();
        let wanted = self.in_use.then_some(&self.design);
        if wanted == self.running.as_ref() || wanted.and_then(Design::fault).is_some() {
            return None;
        }
        self.running = wanted.cloned();
        Some(match &self.running {
            Some(design) => Intervention::Network { side, duty, text: design.text() },
            None => Intervention::NoNetwork { side, duty },
        })
    }

    fn settle(&mut self) {
        if self.design != self.settled {
            if self.past.len() == MOST_UNDOS {
                self.past.remove(0);
            }
            self.past.push(std::mem::replace(&mut self.settled, self.design.clone()));
            self.future.clear();
        }
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub(super) fn undo(&mut self) {
        self.settle();
        if let Some(earlier) = self.past.pop() {
            self.design = earlier.clone();
            self.future.push(std::mem::replace(&mut self.settled, earlier));
        }
    }

    pub(super) fn redo(&mut self) {
        self.settle();
        if let Some(later) = self.future.pop() {
            self.design = later.clone();
            self.past.push(std::mem::replace(&mut self.settled, later));
        }
    }

    pub(super) fn is_saved(&self) -> bool {
        self.design == self.filed
    }

    /// Its file under `config/`, in the lower case in which names are looked up.
    fn file(&self) -> Result<String, String> {
        let name = self.name.trim().to_lowercase();
        let name = name.strip_suffix(".ron").unwrap_or(&name);
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c)) {
            return Err("a file's name needs letters, digits, spaces, - or _, and no more".into());
        }
        if RESERVED.contains(&name) {
            return Err(format!("`{name}` stands for no network, so choose another name"));
        }
        Ok(format!("networks/{name}.ron"))
    }

    /// Writes it in the data folder, whole or not at all, and says where.
    pub(super) fn save(&mut self, folder: &DataFolder) -> Result<PathBuf, String> {
        if let Some(cause) = self.design.fault() {
            return Err(cause);
        }
        let path = folder.own_config(&self.file()?);
        let path = path.ok_or("there is no data folder; name one with --data")?;
        let text = self.design.text();
        files::refuse_read_only(&path)
            .and_then(|()| files::save(&path, |out| out.write_all(text.as_bytes())))
            .map_err(|it| it.to_string())?;
        self.filed = self.design.clone();
        Ok(path)
    }

    /// Takes the design of the file of its name: the user's, or else the shipped one.
    pub(super) fn load(&mut self, folder: &DataFolder) -> Result<(), String> {
        self.design = read(folder, &self.file()?).map_err(|error| error.to_string())?;
        self.filed = self.design.clone();
        Ok(())
    }

    pub(super) fn take_shipped(&mut self) -> Result<(), String> {
        let shipped = read(&DataFolder::shipped(), &usual_file(self.duty));
        self.design = shipped.map_err(|error| error.to_string())?;
        Ok(())
    }
}
