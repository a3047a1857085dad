//! What the room's keys and buttons do.

use strum::VariantArray;

use super::{
    bookmarks,
    layout::{RoomView, Tab},
};
use crate::{
    app::{
        input::Action,
        playback::{Command, Motion},
    },
    pitch::{Angle, Official, Person, Stock},
};

pub(super) const KEYS: [Action; 29] = {
    use Action::*;
    [
        PlayOrPause,
        Reverse,
        Onward,
        Slower,
        Faster,
        Earlier,
        Later,
        SkipBack,
        SkipOn,
        Previous,
        Next,
        PreviousIncident,
        NextIncident,
        Again,
        ToStart,
        ToEnd,
        Planes,
        TwoViews,
        PickAngle,
        Bookmark,
        WhatIf,
        MakeDrill,
        Feelings,
        Explain,
        Swing,
        Slide,
        Zoom,
        Help,
        Leave,
    ]
};

/// The cameras that have a key, in the keys' order.
pub(super) fn cameras() -> impl Iterator<Item = Angle> {
    let officials = Official::VARIANTS.iter().map(|&it| Angle::Eyes(Person::Official(it)));
    let (stock, contact) = Stock::VARIANTS.split_at(Stock::Contact as usize);
    let angles = |stock: &'static [Stock]| stock.iter().copied().map(Angle::Stock);
    angles(stock).chain(officials).chain(angles(contact))
}

/// `place` is that of the key among the action's.
pub(super) fn obey(action: Action, place: usize, view: &mut RoomView) {
    let forward = matches!(action, Action::Later | Action::Next | Action::NextIncident);
    let command = match action {
        Action::WhatIf | Action::MakeDrill | Action::Bookmark if !view.is_a_review() => return,
        Action::PlayOrPause => Command::PlayOrPause,
        Action::Reverse => Command::Toggle(Motion::Reversing),
        Action::Onward => Command::Toggle(Motion::Playing),
        Action::Slower => Command::Slower,
        Action::Faster => Command::Faster,
        Action::SkipBack => Command::Skip { seconds: -5.0 },
        Action::SkipOn => Command::Skip { seconds: 5.0 },
        Action::Earlier | Action::Later => Command::Frame { forward },
        Action::Previous | Action::Next => Command::Touch { forward },
        Action::PreviousIncident | Action::NextIncident => Command::Incident { forward },
        Action::Again => Command::Again,
        Action::ToStart => Command::Scrub(Default::default()),
        Action::ToEnd => Command::Scrub(view.room.footage.frames.end().into()),
        Action::Planes => Command::TogglePlanes,
        Action::Leave => return view.is_closing = true,
        Action::WhatIf => return view.ask_what_if(),
        Action::MakeDrill => return view.wants_a_drill = true,
        Action::TwoViews => return view.panes.split ^= true,
        Action::Bookmark => return bookmarks::add(view, view.room.now().tick()),
        Action::Feelings => return view.sidebar.tab = Tab::Mood,
        Action::Help => return view.sidebar.tab = Tab::Keys,
        Action::PickAngle => return view.panes.all[0].choose(cameras().nth(place)),
        _ => return,
    };
    view.room.obey(command);
}
