//! What players are called in words for people. Files and scripts call them `home:9`.

use super::{PlayerId, Shirt, Side, TeamSheets};

impl TeamSheets {
    /// His own name, if his team's file gives one.
    pub(crate) fn given_name(&self, shirt: Shirt) -> Option<&str> {
        self[shirt.side].names.get(&shirt.number).map(String::as_str)
    }

    /// His own name, or else such as "Harbour 9".
    pub(crate) fn name_of(&self, shirt: Shirt) -> String {
        let by_number = || format!("{} {}", self[shirt.side].name, shirt.number);
        self.given_name(shirt).map_or_else(by_number, str::to_owned)
    }

    pub(crate) fn name(&self, player: PlayerId) -> String {
        self.name_of(self.shirt(player))
    }

    /// His number, and his first name if he has one: for a label, where his colour tells the team.
    pub(crate) fn tag(&self, shirt: Shirt) -> String {
        let first = self.given_name(shirt).and_then(|name| name.split(' ').next());
        format!("{} {:.14}", shirt.number, first.unwrap_or_default()).trim_end().to_owned()
    }

    /// The text with every `home:9` in it as [`Self::name_of`] has him.
    pub(crate) fn plainly(&self, text: &str) -> String {
        renamed(text, |shirt| Some(self.name_of(shirt)))
    }

    /// For a picture in which anybody may take any part.
    pub(crate) fn unnamed(mut self) -> Self {
        self.0.iter_mut().for_each(|sheet| sheet.names.clear());
        self
    }

    /// For a terminal, where a team is `home` or `away`, as the options call it.
    pub(crate) fn by_side(mut self) -> Self {
        self.0.iter_mut().zip(Side::BOTH).for_each(|(sheet, side)| sheet.name = side.to_string());
        self
    }

    /// As [`Self::plainly`], for a terminal, where a player with no name stays as the options call him.
    pub(crate) fn with_names(&self, text: &str) -> String {
        renamed(text, |shirt| self.given_name(shirt).map(str::to_owned))
    }
}

fn renamed(text: &str, name: impl Fn(Shirt) -> Option<String>) -> String {
    let (mut said, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once(':') {
        let (digits, following) =
            after.split_at(after.find(|it: char| !it.is_ascii_digit()).unwrap_or(after.len()));
        let named = Side::BOTH.into_iter().find_map(|side| {
            let start = before.strip_suffix(&side.to_string())?;
            Some(start.to_owned() + &name(Shirt { side, number: digits.parse().ok()? })?)
        });
        let kept = || format!("{before}:{digits}").replace("neutral:", "Neutral ");
        (said, rest) = (said + &named.unwrap_or_else(kept), following);
    }
    said + rest
}

#[cfg(test)]
mod tests {
    use crate::{
        files::DataFolder,
        scenario::{Choices, Setup},
    };

    #[test]
    fn a_name_takes_the_place_of_a_shirt_and_is_not_itself_read_as_one() {
        let setup = Setup::load(&DataFolder::shipped(), &Choices::default()).unwrap();
        let mut sheets = setup.sheets().clone();
        sheets.0[0].names.insert(9, "away:4 Ōno".to_owned());
        let text = "At 12:30 away:4 tripped home:9's leg: home: a kick";
        let plain = "At 12:30 Uplands 4 tripped away:4 Ōno's leg: home: a kick";
        assert_eq!(sheets.plainly(text), plain);
        assert_eq!(sheets.with_names(text), plain.replace("Uplands ", "away:"));
    }
}
