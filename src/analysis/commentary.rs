//! Events in a commentator's words.

use crate::{
    files::counted,
    pitch::{
        Card, Field, Foul, Happening, MatchEvent, PlayerId, Purpose, RestartKind, Shirt,
        TeamSheets, TouchKind,
    },
};

/// A line for an event that is worth one.
pub(crate) fn commentary(event: &MatchEvent, sheets: &TeamSheets, field: &Field) -> Option<String> {
    let name = |player: PlayerId| sheets.name(player);
    Some(match event.what {
        Happening::Touch { touch, restart } => match touch.kind {
            TouchKind::Strike(Purpose::Shot) => {
                let distance = touch.by.side().turn(event.at.truncate()).distance(field.goal());
                let verb = if event.at.z > 1.55 { "heads for goal" } else { "shoots" };
                format!("{} {verb} from {distance:.0} m.", name(touch.by))
            }
            TouchKind::Parry => format!("{} pushes it away.", name(touch.by)),
            _ if restart == Some(RestartKind::KickOff) => {
                format!("{} kick off.", sheets[touch.by.side()].name)
            }
            _ => return None,
        },
        Happening::Points { side, points } => {
            format!("{} to {}.", counted(points, "point"), sheets[side].name)
        }
        Happening::Woodwork => "It hits the frame of the goal.".to_owned(),
        Happening::Goal { side, by: Some(by) } if by.side() == side => {
            format!("Goal! {} scores.", name(by))
        }
        Happening::Goal { side, by: Some(by) } => {
            format!("Goal for {}: an own goal by {}.", sheets[side].name, name(by))
        }
        Happening::Goal { side, by: None } => format!("Goal for {}.", sheets[side].name),
        Happening::Foul(Foul { by, on: Some(on), .. }) => {
            format!("{} fouls {}.", name(by), name(on))
        }
        Happening::Foul(Foul { by, .. }) => format!("Handball by {}.", name(by)),
        Happening::Offside { by, .. } => format!("{} is offside.", name(by)),
        Happening::Offence { offence, side, by, .. } => {
            format!("{} {offence}.", by.map_or(sheets[side].name.clone(), name))
        }
        Happening::Advantage { side } => format!("Advantage to {}.", sheets[side].name),
        Happening::NoAdvantage { .. } => "The referee goes back for the foul.".to_owned(),
        Happening::Injury => "Play stops for a head injury.".to_owned(),
        Happening::OffTheReferee => "It came off the referee, so he will drop the ball.".to_owned(),
        Happening::Substitution { place, off, on } => {
            let [on, off] =
                [on, off].map(|number| sheets.tag(Shirt { side: place.side(), number }));
            format!("{} bring on {on} for {off}.", sheets[place.side()].name)
        }
        Happening::WentInGoal { from, on, .. } => {
            format!("{} goes in goal.", sheets.name_of(Shirt { side: from.side(), number: on }))
        }
        Happening::ShootOutUndecided(why) => format!("The shoot-out has no winner: {why}."),
        Happening::AddedTime { minutes } => format!("At least {minutes} min will be added."),
        Happening::ShootOutKick { by, scored } => {
            format!("{} {}.", name(by), if scored { "scores" } else { "misses" })
        }
        Happening::Abandoned { side } => {
            format!("Match abandoned: {} have too few players.", sheets[side].name)
        }
        Happening::Card { to, card: Card::Yellow } => format!("{} is booked.", name(to)),
        Happening::Card { to, card: Card::Red } => format!("{} is sent off.", name(to)),
        Happening::Awarded { kind: RestartKind::Corner, side } => {
            format!("Corner to {}.", sheets[side].name)
        }
        Happening::Awarded { kind: RestartKind::Penalty, side } => {
            format!("Penalty to {}!", sheets[side].name)
        }
        Happening::PeriodEnd { is_last: true } => "Full time.".to_owned(),
        Happening::PeriodEnd { .. } if event.clock.period % 2 == 1 => "Half-time.".to_owned(),
        Happening::PeriodEnd { .. } => "The teams are level, so it goes on.".to_owned(),
        _ => return None,
    })
}
