//! What the referee weighed in a challenge, in words.

use crate::pitch::{Challenge, Effect, Manner, Segment, TeamSheets};

fn named(segment: Segment) -> String {
    segment.to_string().replace('_', " ")
}

/// A shin that is met below this is met at the ankle.
const ANKLE_M: f32 = 0.14;

fn part_met(it: &Challenge) -> String {
    match it.met {
        Segment::LeftShin if it.at.z < ANKLE_M => "left ankle".to_owned(),
        Segment::RightShin if it.at.z < ANKLE_M => "right ankle".to_owned(),
        segment => named(segment),
    }
}

/// The side that it came from.
pub(crate) fn came_from(challenge: &Challenge) -> &'static str {
    match challenge.from_behind {
        ..0.25 => "the front",
        0.8.. => "behind",
        _ => "the side",
    }
}

/// One short phrase for each thing that bears on the ruling.
pub(crate) fn considerations(it: &Challenge, sheets: &TeamSheets) -> Vec<String> {
    let (by, on) = (sheets.shirt(it.by), sheets.shirt(it.on));
    let mut words = vec![
        format!("{} from {}, at {:.1} m/s", it.manner, came_from(it), it.speed),
        format!(
            "{by}'s {} met {on}'s {}, {:.0} cm up",
            named(it.with),
            part_met(it),
            100.0 * it.at.z
        ),
    ];
    if it.with.is_of_a_leg() {
        let studs = if it.has_studs_up { "studs showing" } else { "no studs" };
        words.push(format!(
            "{studs}, with a {} leg",
            if it.has_straight_leg { "straight" } else { "bent" }
        ));
    }
    words.push(match it.manner {
        _ if it.played_ball_first => "he played the ball first".to_owned(),
        Manner::Tackle | Manner::Slide | Manner::Swing | Manner::Dive => {
            "he did not play the ball first".to_owned()
        }
        _ => format!("the ball was {:.1} m away", it.ball_m),
    });
    words.push(match it.effect {
        Effect::StaysUp => format!("{on} stayed up"),
        Effect::Stumbles => format!("{on} stumbled"),
        Effect::Falls => format!("{on} fell"),
    });
    words
}
