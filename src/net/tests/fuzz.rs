//! Damaged messages, in both directions.

use proptest::prelude::*;

use super::*;
use crate::{
    net::message::{ToGuest, decode},
    pitch::{Act, Flight, Purpose, Signal, Strike, Tick, Vec2, Vec3},
};

/// Each edit replaces, inserts or removes a byte, or cuts the message short.
fn damaged(mut bytes: Vec<u8>, edits: &[(prop::sample::Index, u8, u8)]) -> Vec<u8> {
    for (at, byte, how) in edits {
        let at = 1 + at.index(bytes.len().max(2) - 1);
        match how % 8 {
            _ if at >= bytes.len() => {}
            0 => bytes.insert(at, *byte),
            1 => _ = bytes.remove(at),
            2 => bytes.truncate(at),
            _ => bytes[at] = *byte,
        }
    }
    bytes
}

proptest! {
    #![proptest_config(crate::seeded(std::env::var("TOUCHLINE_FUZZ").map_or(4, |it| it.parse().unwrap())))]

    /// Each case is 400 damaged messages to a host in play, and as many from one to a guest.
    #[test]
    fn no_damaged_message_hurts_a_host_or_a_guest(all in prop::collection::vec(prop::collection::vec(any::<(prop::sample::Index, u8, u8)>(), 1..4), 400)) {
        let mut it = Meeting::playing();
        let strike = Strike { purpose: Purpose::Pass, aim: Vec3::X, flight: Flight::Curled { angle: 0.3, spin: 9.0 }, meant_for: None };
        let asked = [ToHost::Sit(SeatChoice::Player(PlayerId::at(3))), ToHost::Answer(vec![PlayerId::at(1)]), ToHost::Signal(Signal::Whistle), ToHost::Direct(Direction::Draw(vec![Vec2::ONE; 3])), ToHost::Direct(Direction::Wind(Tick(300)))];
        let mut sound = Vec::from_iter(asked.iter().map(encode));
        sound.extend([hello("Bo"), pulse(Controls { run: Vec2::X, act: Act::Strike(strike), ..Controls::default() }), pulse(Controls { act: Act::Dive(Vec3::X), ..Controls::default() })]);
        for (edits, message) in all.iter().zip(sound.iter().cycle()) {
            let mut link = it.call();
            [hello("Bo"), sound[0].clone(), damaged(message.clone(), edits)].into_iter().for_each(|it| link.send(it));
            it.ticks(5);
            let told = Vec::from_iter(std::iter::from_fn(|| link.receive().ok().flatten()));
            let [mut ours, his] = pipe();
            let mut guest = ScriptedGuest::new(Guest::over(Box::new(his), &it.code, "Bo".parse().unwrap(), it.host.play.programme.setup.body), None);
            for (place, message) in told.iter().enumerate() {
                prop_assert!(message[0] == 0 || decode::<ToGuest>(message).is_ok());
                ours.send(if place == edits[0].0.index(told.len()) { damaged(message.clone(), edits) } else { message.clone() });
                guest.tick();
                guest.guest.picture(0.5, |_, later, _| later.clone());
            }
        }
        prop_assert!(it.guests[0].guest.parting.is_none() && it.host.play.shown.players.iter().all(|it| it.position.is_finite()));
    }
}
