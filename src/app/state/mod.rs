//! Which screen is open, how another is asked for, and the order of a frame.

mod requests;
pub(crate) mod window;

use bevy::{ecs::system::ScheduleSystem, prelude::*, state::state::StateTransitionSystems};
use bevy_egui::EguiPrimaryContextPass;

pub(crate) use requests::{
    Challenge, DEFAULT_BUDGET, EditLesson, Gather, KickOff, LastRecording, Launch, ListDrills,
    Officiate, Purpose, ShowCareer, ShowResults, TestReferee, Train,
};
pub(crate) use window::{WindowSize, entitle};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    #[default]
    Home,
    Play,
    Replay,
    Drills,
    DrillEditor,
    Squad,
    Session,
    Training,
    Results,
    RefereeTest,
    IncidentEditor,
    Lesson,
    Officiating,
    Career,
    Challenge,
    Together,
    /// The empty pitch that `benchmark` measures first.
    Benchmark,
}

/// The order of one drawn frame. The screens are laid out after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Frame {
    /// Keys and the mouse become the avatar's intent.
    Listen,
    /// Actions are carried out.
    Obey,
    /// The match catches up with real time.
    Step,
    /// The camera moves.
    Aim,
    /// The scene takes the shape of the shown snapshot.
    Draw,
}

/// Whatever draws with egui, once the style has been set.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Screens;

/// The screens that are open over the home screen. The last has the window, and the rest wait.
#[derive(Resource, Default)]
struct Trail(Vec<Screen>);

/// What a screen opens with. It is there as a resource when the screen is entered.
pub(crate) trait Request: Resource {
    const SCREEN: Screen;
}

/// Both take effect at the start of the next frame.
pub(crate) trait Navigate {
    /// Opens a screen over this one.
    fn open<R: Request>(&mut self, request: R);

    /// Closes this screen, and goes back to the one that asked for it.
    fn back(&mut self);
}

fn follow(world: &mut World, change: impl FnOnce(&mut Vec<Screen>)) {
    let trail = &mut world.resource_mut::<Trail>().into_inner().0;
    change(trail);
    let front = trail.last().copied().unwrap_or_default();
    world.resource_mut::<NextState<Screen>>().set(front);
}

impl Navigate for Commands<'_, '_> {
    fn open<R: Request>(&mut self, request: R) {
        self.queue(|world: &mut World| {
            // A key and a click can ask in the same frame.
            if !world.resource::<Trail>().0.contains(&R::SCREEN) {
                world.insert_resource(request);
                follow(world, |trail| trail.push(R::SCREEN));
            }
        });
    }

    fn back(&mut self) {
        self.queue(|world: &mut World| {
            let front = *world.resource::<State<Screen>>().get();
            follow(world, |trail| _ = trail.pop_if(|last| *last == front));
        });
    }
}

/// A condition for `OnExit`: the screen has been closed, and does not wait beneath another.
pub(crate) fn is_closed(screen: Screen) -> impl SystemCondition<()> {
    IntoSystem::into_system(move |trail: Res<Trail>| !trail.0.contains(&screen))
}

/// Ties systems and resources to the life of a screen.
pub(crate) trait AddScreen {
    /// These lay it out with egui, in order.
    fn draws<M>(
        &mut self,
        screen: Screen,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;

    /// It is removed when the screen closes.
    fn scoped<T: Resource>(&mut self, screen: Screen) -> &mut Self;

    /// It is also made when the screen opens, ahead of the screen's own `OnEnter` systems.
    fn built<T: Resource + FromWorld>(&mut self, screen: Screen) -> &mut Self;
}

impl AddScreen for App {
    fn draws<M>(
        &mut self,
        screen: Screen,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        self.add_systems(
            EguiPrimaryContextPass,
            systems.chain().in_set(Screens).run_if(in_state(screen)),
        )
    }

    fn scoped<T: Resource>(&mut self, screen: Screen) -> &mut Self {
        let remove = |mut commands: Commands| commands.remove_resource::<T>();
        self.add_systems(OnExit(screen), remove.run_if(is_closed(screen)))
    }

    fn built<T: Resource + FromWorld>(&mut self, screen: Screen) -> &mut Self {
        let build = |world: &mut World| _ = world.init_resource::<T>();
        let entering = in_state(screen).and_then(state_changed::<Screen>);
        let build = build.run_if(entering).in_set(StateTransitionSystems::TransitionSchedules);
        self.scoped::<T>(screen).add_systems(StateTransition, build)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_resource::<Trail>().init_resource::<LastRecording>();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Resource, Default)]
    struct Visits(u8);

    #[test]
    fn a_screen_keeps_its_state_beneath_another_and_loses_it_when_it_closes() {
        let mut app = App::new();
        app.add_plugins((bevy::state::app::StatesPlugin, plugin))
            .built::<Visits>(Screen::Drills)
            .add_systems(OnEnter(Screen::Drills), |mut visits: ResMut<Visits>| visits.0 += 1);
        let mut after = |ask: fn(&mut Commands)| {
            ask(&mut app.world_mut().commands());
            app.world_mut().flush();
            app.update();
            let visits = app.world().get_resource::<Visits>().map(|visits| visits.0);
            (*app.world().resource::<State<Screen>>().get(), visits)
        };
        assert_eq!(after(|it| it.open(ListDrills)), (Screen::Drills, Some(1)));
        assert_eq!(after(|it| it.open(ShowResults(None))), (Screen::Results, Some(1)));
        assert_eq!(after(|it| (0..2).for_each(|_| it.back())), (Screen::Drills, Some(2)));
        assert_eq!(after(|it| it.back()), (Screen::Home, None));
    }
}
