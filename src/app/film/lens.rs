//! Cameras by the names that the command line gives them.

use std::str::FromStr;

use strum::VariantArray;

use crate::{
    files::suggestion,
    pitch::{Angle, Official, Person, Shirt, Stock, TeamSheets},
};

/// A camera, or whose eyes to see through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lens {
    Stock(Stock),
    Official(Official),
    Player(Shirt),
}

impl Lens {
    pub(super) fn angle(self, sheets: &TeamSheets) -> Result<Angle, String> {
        Ok(match self {
            Self::Stock(stock) => Angle::Stock(stock),
            Self::Official(official) => Angle::Eyes(Person::Official(official)),
            Self::Player(shirt) => Angle::Eyes(Person::Player(sheets.wearer(shirt)?)),
        })
    }
}

fn as_typed(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '_'], "-")
}

impl FromStr for Lens {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let stock = Stock::VARIANTS.iter().map(|&it| (as_typed(&it.to_string()), Self::Stock(it)));
        let officials =
            Official::VARIANTS.iter().map(|&it| (as_typed(&it.to_string()), Self::Official(it)));
        let (names, lenses): (Vec<_>, Vec<_>) = stock.chain(officials).unzip();
        let named = names.iter().position(|name| *name == as_typed(text)).map(|at| lenses[at]);
        named.or(text.parse().ok().map(Self::Player)).ok_or_else(|| {
            let hint = suggestion(text, names.iter().map(String::as_str));
            format!("the cameras are {}, or a player such as home:9{hint}", names.join(", "))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_camera_is_named_as_on_the_screen_or_with_hyphens() {
        assert_eq!(
            ["Goal line", "goal-line"].map(str::parse),
            [0; 2].map(|_| Ok(Lens::Stock(Stock::GoalLine)))
        );
        assert_eq!("assistant-2".parse(), Ok(Lens::Official(Official::SecondAssistant)));
        assert!("ofside".parse::<Lens>().unwrap_err().ends_with("did you mean `offside`?"));
    }
}
