use std::{fs, sync::Arc};

use bevy_egui::egui::{Event, PointerButton, Pos2, Rangef, RawInput, Rect};

use super::{team_network::TeamNetwork, *};
use crate::{
    agent::network::{Network, written::Action},
    app::document::Command,
    files::Source,
    pitch::{Side, Strategy},
    scenario::{Choices, Setup},
    sim::Intervention,
};

/// It sits deep from the 80th minute, and nothing leads to "spare".
const NETWORK: &str = r#"(version: 1,
    percepts: [
        (name: "late", from: Sense(Minute), curve: [(70, 0), (90, 1)]),
        (name: "early", from: Not("Late")),
    ],
    actions: [(name: "drop back", acts: [Order(strategy: SitDeep)])],
    anywhere: [(when: "late", above: 1, go: "last")],
    states: [
        (name: "start", exits: [(when: "late", go: "deep")]),
        (name: "deep", acts: [Run("drop back")], exits: [(when: "early", unless: "late", go: "start")]),
        (name: "spare", exits: [(go: "deep")]),
        (name: "last"),
    ],
)"#;

fn design() -> Design {
    Network::read(&Source { path: "test.ron".into(), text: NETWORK.into() }).unwrap().design
}

fn kick_off(folder: &DataFolder) -> Match {
    Match::new(Arc::new(Setup::load(folder, &Choices::default()).unwrap()), 1)
}

/// A match in which home plays by `NETWORK`, and the copy of it that is being edited.
fn coached() -> (Match, TeamNetwork) {
    let mut game = kick_off(&DataFolder::shipped());
    let (side, duty) = (Side::Home, Duty::Strategy);
    game.intervene(Intervention::Network { side, duty, text: NETWORK.into() }).unwrap();
    let network = TeamNetwork::open(&game, &DataFolder::shipped(), (side, duty)).unwrap();
    (game, network)
}

/// Ends the edit and plays on until the team has conferred.
fn strategy_after(network: &mut TeamNetwork, game: &mut Match) -> Strategy {
    network.document.end_edit();
    network.change(game).into_iter().for_each(|change| game.intervene(change).unwrap());
    (0..51).for_each(|_| game.step());
    game.spirits().strategies[0]
}

fn make_it_late(network: &mut TeamNetwork) {
    network.document.value.percepts[0].curve[0].1 = 1.0;
}

#[test]
fn an_edit_reaches_the_match_lights_its_state_and_can_be_undone() {
    let (mut game, mut network) = coached();
    assert!(network.change(&game).is_none());
    make_it_late(&mut network);
    assert_eq!(strategy_after(&mut network, &mut game), Strategy::SitDeep);
    let pulse = Pulse::take(&game, PlayerId::new(Side::Home, 5), Duty::Strategy);
    assert_eq!(pulse.state(), Some("deep"));
    let opens = |state: usize| pulse.opens(&network.document.value.states[state].exits[0]);
    assert_eq!([0, 1, 2].map(opens), [true, false, true]);

    network.document.obey(&Command::Undo);
    assert_ne!(strategy_after(&mut network, &mut game), Strategy::SitDeep);
    network.document.obey(&Command::Redo);
    assert_eq!(strategy_after(&mut network, &mut game), Strategy::SitDeep);
    network.in_use = false;
    assert_ne!(strategy_after(&mut network, &mut game), Strategy::SitDeep);
    assert_eq!(game.interventions().len(), 5);
}

#[test]
fn a_broken_edit_keeps_the_old_network_says_why_and_is_not_saved() {
    let (mut game, mut network) = coached();
    make_it_late(&mut network);
    strategy_after(&mut network, &mut game);
    network.document.value.percepts.remove(1);
    assert_eq!(strategy_after(&mut network, &mut game), Strategy::SitDeep);
    assert_eq!(game.interventions().len(), 2);
    assert!(network.document.value.fault().unwrap().contains("there is no percept `early`"));
    assert!(
        !network.document.obey(&Command::Save)
            && format!("{:?}", network.document.notice).contains("`early`")
    );
    network.document.obey(&Command::Undo);
    assert!(network.document.value.fault().is_none() && network.change(&game).is_none());
}

#[test]
fn going_back_to_a_saved_moment_brings_back_its_network_and_undo_the_edit() {
    let (mut game, mut network) = coached();
    let saved = game.save();
    make_it_late(&mut network);
    strategy_after(&mut network, &mut game);
    let mut game = Match::resume(&saved);
    assert!(network.change(&game).is_none() && network.document.value == design());
    network.document.obey(&Command::Undo);
    assert_eq!(strategy_after(&mut network, &mut game), Strategy::SitDeep);
}

#[test]
fn the_next_match_plays_by_a_saved_network_and_a_broken_file_changes_nothing() {
    let place = tempfile::tempdir().unwrap();
    let (folder, path) =
        (DataFolder::at(place.path()), place.path().join("config/networks/strategy.ron"));
    let mut document = TeamNetwork::open(&kick_off(&folder), &folder, (Side::Home, Duty::Strategy))
        .unwrap()
        .document;
    document.value = design();
    assert!(document.obey(&Command::Save));
    assert_eq!(kick_off(&folder).network(Side::Away, Duty::Strategy).unwrap().design, design());
    *document.name() = " Strategy.ron".to_owned();
    fs::write(&path, NETWORK.replace("Minute", "Hour")).unwrap();
    assert!(!document.obey(&Command::Load) && document.is_saved());
    assert!(document.notice.unwrap().unwrap_err().contains("strategy.ron:3:"));
}

#[test]
fn a_new_name_reaches_every_mention_and_may_not_be_another_parts() {
    let mut edited = design();
    for (part, old) in [(Part::Percept, "late"), (Part::State, "deep"), (Part::Action, "drop back")]
    {
        edits::rename(&mut edited, part, old, " new ").unwrap();
        assert_eq!(edited.fault(), None);
    }
    assert_eq!(edited.states[1].acts, [Action::Run("new".to_owned())]);
    assert_eq!(edited.text().matches("\"new\"").count(), 10);
    for taken in ["START", " "] {
        assert!(edits::rename(&mut edited, Part::State, "new", taken).is_err());
    }
}

#[test]
fn states_come_and_go_with_their_transitions_and_take_their_column() {
    use Origin::{Anywhere, State};
    let mut design = design();
    let (start, second) = (vec![State(0), Anywhere], vec![State(1), State(3)]);
    assert_eq!(layout::columns(&design), (vec![start.clone(), second], vec![State(2)]));

    let added = [Part::State; 2].map(|part| edits::add(&mut design, part));
    edits::connect(&mut design, State(2), added[0], 1);
    let goes: Vec<_> = design.states[2].exits.iter().map(|exit| exit.go.as_str()).collect();
    assert_eq!(goes, ["state 1", "deep"]);
    edits::connect(&mut design, State(3), 2, 0);
    edits::remove_state(&mut design, 1);
    assert_eq!(design.fault(), None);
    let reached = vec![start, vec![State(2)], vec![State(1)], vec![State(3)]];
    assert_eq!(layout::columns(&design), (reached, vec![State(4)]));

    (0..5).for_each(|_| edits::remove_state(&mut design, 0));
    assert_eq!(layout::columns(&design), (vec![vec![Anywhere]], vec![]));
    assert!(design.fault().unwrap().contains("needs a state"));
}

#[test]
fn a_point_stays_between_its_neighbours_and_inside_the_square() {
    let (mut curve, span) =
        (vec![(0.2, 0.0), (0.5, 0.5), (0.505, 0.7), (0.51, 1.0)], Rangef::new(0.0, 1.0));
    curve::move_point(&mut curve, 0, pos2(9.0, -4.0), span);
    curve::move_point(&mut curve, 2, pos2(0.0, 0.333), span);
    curve::move_point(&mut curve, 3, pos2(9.0, 4.0), span);
    curve::add_point(&mut curve, pos2(0.501, 0.9), span);
    assert_eq!(curve, [(0.49, 0.0), (0.5, 0.9), (0.505, 0.33), (1.0, 1.0)]);
}

#[test]
fn the_pointer_drags_adds_and_removes_a_curves_points() {
    let (ctx, mut percept, mut grip) =
        (egui::Context::default(), design().percepts.remove(0), None);
    let mut frame = |events: Vec<Event>| {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(400.0, 300.0)));
        let mut to_screen = None;
        let input = RawInput { screen_rect, events, ..RawInput::default() };
        let mut output = ctx
            .run_ui(input, |ui| to_screen = Some(curve::show(ui, &mut percept, None, &mut grip)));
        output.textures_delta.clear();
        (to_screen.unwrap(), percept.curve.clone())
    };
    let (to_screen, _) = frame(Vec::new());
    let mut stroke = |button, from: (f32, f32), to: (f32, f32)| {
        let [from, to] = [from, to].map(|point| to_screen * Pos2::from(point));
        let press = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Default::default(),
        };
        for event in [Event::PointerMoved(from), press(from, true), Event::PointerMoved(to)] {
            frame(vec![event]);
        }
        frame(vec![press(to, false)]).1
    };
    let (left, right) = (PointerButton::Primary, PointerButton::Secondary);
    assert_eq!(stroke(left, (70.0, 0.0), (30.0, 0.25)), [(30.0, 0.25), (90.0, 1.0)]);
    assert_eq!(stroke(left, (60.0, 0.1), (10.0, 0.9)), [(30.0, 0.25), (90.0, 1.0)]);
    assert_eq!(stroke(left, (50.0, 0.8), (50.0, 0.8)), [(30.0, 0.25), (50.0, 0.8), (90.0, 1.0)]);
    assert_eq!(stroke(right, (90.0, 1.0), (90.0, 1.0)), [(30.0, 0.25), (50.0, 0.8)]);
}
