//! A live match, to watch, play in, manage or teach.

mod actions;
mod budget;
mod captions;
pub(crate) mod card;
mod coach;
mod dugout;
mod feelings;
mod figures;
mod goal_replay;
mod inspector;
pub(crate) mod live;
mod marks;
mod menu;
mod networks;
mod own_match;
mod scoreboard;
mod summary;
mod teaching;
mod toolbar;

use bevy::{prelude::*, window::ExitSystems};

use crate::app::{
    Launch,
    input::Action,
    state::{AddScreen, Frame, KickOff, Screen, is_closed},
};

pub(crate) use live::Live;

/// What is shown beside the picture.
#[derive(Resource)]
struct Panels {
    budget: bool,
    card: bool,
    feelings: bool,
    networks: bool,
    /// Whether faces and strategies are on the picture while the feelings board is closed.
    faces: bool,
}

/// What is over the match, which waits meanwhile.
#[derive(Resource, Default)]
enum Overlay {
    #[default]
    None,
    Menu(menu::Menu),
    Figures(Box<figures::Figures>),
}

impl FromWorld for Panels {
    fn from_world(world: &mut World) -> Self {
        let plays = world.resource::<Launch>().control.is_some();
        Self { budget: false, card: false, feelings: false, networks: false, faces: !plays }
    }
}

pub(super) fn plugin(app: &mut App) {
    let is_clear =
        |overlay: Option<Res<Overlay>>| matches!(overlay.as_deref(), Some(Overlay::None));
    let optional = (
        scoreboard::show_captions,
        marks::show_minimap,
        inspector::show,
        budget::show,
        card::show,
        coach::show,
        summary::show,
    );
    let in_play = (
        (marks::label_players, marks::select_on_click, scoreboard::show, toolbar::show).chain(),
        optional.chain().run_if(not(teaching::is_editing)),
        (feelings::mark_picture, feelings::show_board, networks::show).chain(),
        (teaching::show_state, teaching::show_editor).chain(),
    );
    let over = (menu::show, figures::show).chain();
    let frame = (
        (actions::obey, teaching::obey, teaching::keep_up, figures::count_down)
            .chain()
            .in_set(Frame::Obey),
        (live::advance, live::publish, live::replay_goal).chain().in_set(Frame::Step),
        coach::learn.in_set(Frame::Obey),
        (scoreboard::set_title, coach::mark_his_place).in_set(Frame::Draw),
    );
    let finish = || (live::finish, teaching::finish);
    let quits = on_message::<AppExit>.and_then(resource_exists::<Live>);
    app.add_message::<Action>()
        .scoped::<KickOff>(Screen::Play)
        .built::<Live>(Screen::Play)
        .built::<Panels>(Screen::Play)
        .built::<Overlay>(Screen::Play)
        .built::<feelings::Feelings>(Screen::Play)
        .built::<networks::NetworkEditor>(Screen::Play)
        .built::<teaching::Lessons>(Screen::Play)
        .draws(Screen::Play, (in_play.chain().run_if(is_clear), over, actions::read_keys))
        .add_systems(OnEnter(Screen::Play), live::take_the_viewer)
        .add_systems(
            OnExit(Screen::Play),
            (live::leave_the_viewer, finish().run_if(is_closed(Screen::Play))),
        )
        .add_systems(Update, frame.run_if(in_state(Screen::Play)))
        .add_systems(Last, finish().after(ExitSystems).run_if(quits));
}
