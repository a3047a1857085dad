//! Matches and drills with several people in them.

use super::*;
use crate::{
    coaching::Log,
    files::{DataFolder, list_folder},
    net::{
        benchmark::{full_house, passes},
        prediction::Prediction,
    },
    pitch::{Act, Official, RestartKind, Side, Signal, Tick, Vec2, geometry::BALL_RADIUS},
    record::Recording,
    results::ResultsFile,
    scenario::Setup,
    sim::Input,
    timeline::verify,
};

#[test]
fn a_persons_whistle_stops_play_until_he_gives_the_restart() {
    let mut it = Meeting::playing();
    it.ask(0, ToHost::Sit(SeatChoice::Official(Official::Referee)));
    let mut with = |message| {
        it.guests[0].guest.ask(message);
        for _ in 0..12 {
            it.guests[0].guest.listen();
            it.guests[0].guest.tick(Some(Steering::default()));
            it.host.tick();
        }
        (it.lobby(0).awaited.map(|it| it.0), it.host.play.shown.restart.map(|it| it.side))
    };
    while with(ToHost::Answer(Vec::new())).1.is_some() {}
    assert_eq!(with(ToHost::Signal(Signal::Whistle)).0, Some(Official::Referee));
    let restart = Some((RestartKind::IndirectFreeKick, Side::Away));
    assert_eq!(
        with(ToHost::Signal(Signal::Give { restart, card: None })),
        (None, restart.map(|it| it.1))
    );
}

#[test]
fn the_coach_reaches_everybody_and_each_trainee_and_the_unit_get_a_debrief_and_results() {
    let mut it = Meeting::of("back-four");
    for (name, shirt) in [("Ann", "home:5"), ("Bo", "home:4"), ("Cy", "home:2")] {
        it.join(name, Some(shirt));
    }
    let coach = it.join("Di", None);
    it.ask(coach, ToHost::Sit(SeatChoice::Coach));
    let direct = |it: &mut Meeting, direction| it.ask(coach, ToHost::Direct(direction));
    direct(&mut it, Direction::Play);
    it.ticks(60);
    let line = vec![Vec2::new(-30.0, -9.0), Vec2::new(-30.0, 9.0)];
    [Direction::Freeze, Direction::Wind(Tick(30)), Direction::Draw(line.clone()), Direction::Ask]
        .into_iter()
        .for_each(|direction| direct(&mut it, direction));
    let mate = it.guests[1].player().unwrap();
    it.ask(0, ToHost::Answer(vec![mate, mate]));
    assert!(it.lobby(0).questions.iter().all(|it| it.open.is_none()));
    direct(&mut it, Direction::Freeze);
    it.until(|it| it.lobby(coach).questions.iter().all(|it| it.open.is_some()));
    assert_eq!(
        Vec::from_iter(it.lobby(coach).questions.iter().map(|it| it.said.clone())),
        [Some(vec![mate]), None, None]
    );
    for ScriptedGuest { guest, .. } in &it.guests {
        assert_eq!(
            (guest.latest().unwrap().tick, &guest.lobby.as_ref().unwrap().pen[0]),
            (Tick(30), &line)
        );
    }
    direct(&mut it, Direction::Play);
    assert!(it.host.play.shown.tick < Tick(50));
    it.ticks(1000);
    it.until(|it| !it.lobby(coach).reports.is_empty());
    let names = |guest| {
        Vec::from_iter(
            it.lobby(guest).reports.iter().map(|it| it.trainee.clone().map(String::from)),
        )
    };
    assert_eq!((names(1), names(coach).len()), (vec![None, Some("Bo".to_owned())], 4));
    let words = String::from_iter(it.lobby(1).reports[0].remarks.iter().map(|it| &*it.words));
    assert!(
        ["The line", "The distances", "pressed"].iter().all(|it| words.contains(it)),
        "{words}"
    );
    let mut kept = Vec::from_iter(
        Log::gather(&[it.folder.path().join("results")])
            .0
            .into_iter()
            .map(|it| it.name.to_string()),
    );
    kept.sort();
    assert_eq!(kept, ["Ann", "Bo", "Cy", "Unit: Ann, Bo and Cy"]);
    let recording =
        Recording::open(&list_folder(&it.folder.path().join("recordings")).unwrap()[0]).unwrap();
    let seats = recording
        .inputs()
        .filter_map(|it| if let Input::Seat(seat, _) = it.1 { Some(seat) } else { None });
    assert_eq!(
        (
            std::collections::BTreeSet::from_iter(seats).len(),
            verify(&recording, &DataFolder::shipped()).unwrap()
        ),
        (3, 0)
    );
}

#[test]
fn twenty_two_guests_play_a_match_whose_recording_verifies() {
    let figures = full_house(1.0, tempfile::tempdir().unwrap().path(), || {}).unwrap();
    assert!(
        figures.guests == 22 && (10_000..100_000).contains(&figures.bytes_a_second),
        "{figures:?}"
    );
}

#[test]
fn passes_are_still_completed_through_a_poor_network() {
    let [played, completed] = passes(1..3, 6.0, true, tempfile::tempdir().unwrap().path()).unwrap();
    assert!(completed >= 6 && 2 * completed > played, "{completed} of {played}");
}

#[test]
fn his_own_running_is_shown_before_the_host_has_heard_of_it() {
    let mut it = Meeting::playing();
    let guest = &mut it.guests[0].guest;
    let (before, run) = (guest.latest().unwrap().players[9], Vec2::Y * 8.0);
    (0..20).for_each(|_| {
        guest.tick(Some(Steering {
            controls: Controls { run, ..Controls::default() },
            ..Steering::default()
        }))
    });
    let picture = guest.picture(0.0, |_, later, _| later.clone()).unwrap();
    assert!(
        picture.players[9].velocity.y > before.velocity.y + 1.0
            && picture.players[8] == guest.latest().unwrap().players[8]
    );
}

#[test]
fn a_ball_that_rolls_to_him_is_foreseen_as_his_only_if_he_has_asked_for_the_touch() {
    let it = Meeting::playing();
    let guest = &it.guests[0].guest;
    let (own, mut latest) = (guest.own.unwrap(), guest.latest().unwrap().clone());
    let me = latest.players[own.player.index()].position;
    (latest.restart, latest.holder) = (None, None);
    latest.ball.position = (me + Vec2::Y).extend(BALL_RADIUS);
    latest.ball.velocity = Vec2::NEG_Y.extend(0.0) * 8.0;
    let holder = |act| {
        let body = Setup::load(&DataFolder::shipped(), &Choices::default()).unwrap().body;
        let mut prediction = Prediction::new(body);
        (1..=10).for_each(|tick| prediction.note(tick, Controls { act, ..Controls::default() }));
        prediction.snapshot(own, &latest).holder
    };
    assert_eq!([Act::Control(Vec2::ZERO), Act::None].map(holder), [Some(own.player), None]);
}
