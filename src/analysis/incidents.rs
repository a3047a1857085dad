//! The referee's decisions, each with its Law, place, people and margin.

use super::considerations::considerations;
use crate::pitch::{
    Card, Cause, Challenge, Clock, Due, Field, Foul, FoulKind, Happening, MatchEvent, Offence,
    PlayerId, RestartKind, Severity, Shirt, Side, TeamSheets, Threat, Tick, Vec2,
};

/// One ruling, with what followed from it at the same moment.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Incident {
    pub tick: Tick,
    pub clock: Clock,
    /// The moment to review: for offside the pass, for a red card with no contact the frame before,
    /// otherwise `tick`.
    pub key_tick: Tick,
    /// One word or two in snake case, such as `offside` or `goal_kick`.
    pub kind: &'static str,
    pub law: u8,
    pub at: Vec2,
    /// The offender or scorer first.
    pub people: Vec<(PlayerId, Shirt)>,
    /// For offside, how far beyond the line. For a foul, how far inside the offender's penalty
    /// area, or outside it if negative. For a goal, how far inside the nearer post.
    pub margin_m: Option<f32>,
    pub summary: String,
    /// For a foul, what kind it was in one word, such as `trip`.
    pub offence: Option<&'static str>,
    /// The contact that it was given for, and what the referee made of that.
    pub contact: Option<Challenge>,
    pub considerations: Vec<String>,
    pub cards: Vec<(Shirt, Card)>,
    pub restart: Option<(RestartKind, Side, Vec2)>,
    /// Whether it is what should have been given, beside whatever was.
    pub is_only_due: bool,
}

fn law_of_restart(kind: RestartKind) -> u8 {
    match kind {
        RestartKind::KickOff | RestartKind::DroppedBall => 8,
        RestartKind::FreeKick | RestartKind::IndirectFreeKick => 13,
        RestartKind::Penalty => 14,
        RestartKind::ThrowIn => 15,
        RestartKind::GoalKick => 16,
        RestartKind::Corner => 17,
    }
}

/// `taking` is the restart that was last awarded.
fn law_of_offence(offence: Offence, taking: RestartKind) -> u8 {
    match offence {
        Offence::SlowToLeave => 3,
        Offence::BackPass
        | Offence::HandledAgain
        | Offence::Trick
        | Offence::HeldTooLong
        | Offence::TooManyTouches
        | Offence::FouledBeforeRestart
        | Offence::DangerousPlay
        | Offence::Impeding
        | Offence::Simulation
        | Offence::Whistled
        | Offence::PlayedWhileDismissed => 12,
        _ => law_of_restart(taking),
    }
}

/// How far a place is inside the penalty area that `defenders` defend.
fn depth_in_area(defenders: Side, at: Vec2, field: &Field) -> f32 {
    let at = defenders.opponents().turn(at);
    let outside = Vec2::new(field.half_length - at.x, at.y.abs()) - field.penalty_area();
    -(outside.max(Vec2::ZERO).length() + outside.max_element().min(0.0))
}

fn describe_foul(foul: &Foul, sheets: &TeamSheets) -> String {
    let (by, on) =
        (sheets.shirt(foul.by), foul.on.map_or(String::new(), |on| sheets.shirt(on).to_string()));
    let graded = |deed: &str| match foul.severity {
        Severity::Careless => format!("carelessly {deed} {on}"),
        Severity::Reckless => format!("recklessly {deed} {on}"),
        Severity::ExcessiveForce => format!("{deed} {on} with excessive force"),
    };
    let deed = match foul.kind {
        FoulKind::Trip => graded("tripped"),
        FoulKind::Kicking => graded("kicked"),
        FoulKind::Charging => graded("charged"),
        FoulKind::JumpingAt => graded("jumped at"),
        FoulKind::Striking => graded("struck"),
        FoulKind::Pushing => format!("pushed {on}"),
        FoulKind::Impeding => format!("impeded {on} with contact"),
        FoulKind::Holding => format!("held {on}"),
        FoulKind::DeliberateHandball => "handled deliberately".to_owned(),
        FoulKind::HandledToScore => "handled in an attempt to score".to_owned(),
        FoulKind::UnstatedHandball => "was logged for handball".to_owned(),
        FoulKind::SpreadArm => "handled with a spread arm".to_owned(),
        FoulKind::ScoredByArm => "scored straight after the ball touched his arm".to_owned(),
        FoulKind::Unstated => format!("was logged for a foul, with {on} nearest"),
        FoulKind::Whistled => format!("was penalised for a foul on {on}"),
        FoulKind::KeeperHandball => "handled outside his area".to_owned(),
    };
    let stopping = match foul.stops {
        Threat::Nothing => "",
        Threat::PromisingAttack => ", stopping a promising attack",
        Threat::ObviousChance => ", denying an obvious chance of a goal",
    };
    format!("{by} {deed}{stopping}")
}

/// The incident that an event opens, if it opens one.
fn opened_by(
    event: &MatchEvent,
    (sheets, field): (&TeamSheets, &Field),
    taking: RestartKind,
) -> Option<Incident> {
    let (at, shirt) = (event.at.truncate(), |player| sheets.shirt(player));
    let incident = |kind, law, people: &[Option<PlayerId>], margin_m, summary| Incident {
        tick: event.tick,
        clock: event.clock,
        key_tick: event.tick,
        kind,
        law,
        at,
        people: people.iter().flatten().map(|&player| (player, shirt(player))).collect(),
        margin_m,
        summary,
        offence: None,
        contact: None,
        considerations: Vec::new(),
        cards: Vec::new(),
        restart: None,
        is_only_due: false,
    };
    let team = |side: Side| &sheets[side].name;
    let named = |player: Option<PlayerId>, side: Side| {
        player.map_or(team(side).clone(), |player| shirt(player).to_string())
    };
    Some(match event.what {
        Happening::Goal { side, by } => {
            let summary = match by {
                Some(by) if by.side() == side => {
                    format!("goal for {}, scored by {}", team(side), shirt(by))
                }
                Some(by) => format!("goal for {}, an own goal by {}", team(side), shirt(by)),
                None => format!("goal for {}, by an unknown scorer", team(side)),
            };
            incident("goal", 10, &[by], Some(field.goal_half_width - at.y.abs()), summary)
        }
        Happening::Out { last } => {
            let off = last.map_or(String::new(), |last| format!(" off {}", shirt(last)));
            incident("out", 9, &[last], None, format!("out of play{off}"))
        }
        Happening::Foul(foul) => {
            let kind = if foul.on.is_some() { "foul" } else { "handball" };
            let margin = Some(depth_in_area(foul.by.side(), at, field));
            let summary = describe_foul(&foul, sheets);
            let offence = Some(foul.kind.name());
            Incident { offence, ..incident(kind, 12, &[Some(foul.by), foul.on], margin, summary) }
        }
        Happening::Offside { by, passer, played_at, margin_m, touched } => {
            let involved = if touched { "played it" } else { "interfered with an opponent" };
            let summary = format!(
                "{} was offside when {} played the ball, and {involved}",
                shirt(by),
                shirt(passer)
            );
            Incident {
                key_tick: played_at,
                ..incident("offside", 11, &[Some(by), Some(passer)], Some(margin_m), summary)
            }
        }
        Happening::Offence { offence, side, by, margin_m } => {
            let (law, summary) =
                (law_of_offence(offence, taking), format!("{} {offence}", named(by, side)));
            let offence = match offence {
                Offence::DangerousPlay => Some("dangerous_play"),
                Offence::Impeding => Some("impede"),
                Offence::Simulation => Some("simulation"),
                _ => None,
            };
            Incident { offence, ..incident("offence", law, &[by], margin_m, summary) }
        }
        Happening::NoAdvantage { side } => incident(
            "no_advantage",
            5,
            &[],
            None,
            format!("no advantage came for {}, so play went back", team(side)),
        ),
        Happening::Count { side } => incident(
            "count",
            law_of_restart(taking),
            &[],
            None,
            format!("the referee began a count against {}", team(side)),
        ),
        Happening::Substitution { place, off, on } => {
            let summary = format!("{side}:{on} replaced {side}:{off}", side = place.side());
            incident("substitution", 3, &[Some(place)], None, summary)
        }
        Happening::WentInGoal { from, off, on } => {
            let side = from.side();
            let summary = format!("{side}:{on} went in goal, as {side}:{off} was sent off");
            incident("stand_in_keeper", 3, &[Some(PlayerId::new(side, 0))], None, summary)
        }
        Happening::ShootOutUndecided(why) => {
            let summary = format!("the shoot-out was given up with no winner: {why}");
            incident("shoot_out_undecided", 10, &[], None, summary)
        }
        Happening::AddedTime { minutes } => {
            incident("added_time", 7, &[], None, format!("at least {minutes} min to be added"))
        }
        Happening::PeriodEnd { is_last } => {
            let summary = if is_last {
                "full time".to_owned()
            } else {
                format!("end of period {}", event.clock.period)
            };
            incident("period_end", 7, &[], None, summary)
        }
        Happening::ShootOutKick { by, scored } => {
            let summary = format!(
                "{} {} in the shoot-out",
                shirt(by),
                if scored { "scored" } else { "missed" }
            );
            incident("shoot_out_kick", 10, &[Some(by)], None, summary)
        }
        Happening::Abandoned { side } => incident(
            "abandoned",
            3,
            &[],
            None,
            format!("abandoned: {} has fewer than seven players", team(side)),
        ),
        Happening::Due(Due { cause, restart, side, card, is_advantage }) => {
            let given =
                opened_by(&MatchEvent { what: cause.given(), ..*event }, (sheets, field), taking)?;
            let advantage = if is_advantage { ", with an advantage to be played" } else { "" };
            Incident {
                is_only_due: true,
                summary: given.summary + advantage,
                cards: Vec::from_iter(cause.offender().map(shirt).zip(card)),
                restart: Some((restart, side, at)),
                ..given
            }
        }
        Happening::Injury => {
            incident("injury", 5, &[], None, "play was stopped for a head injury".to_owned())
        }
        Happening::OffTheReferee => {
            incident("off_the_referee", 9, &[], None, "the ball came off the referee".to_owned())
        }
        // These usually belong to a ruling of the same moment, and stand alone only if there is none.
        Happening::Awarded { kind, .. } => {
            incident("restart", law_of_restart(kind), &[], None, "play was stopped".to_owned())
        }
        Happening::Card { to, .. } => {
            incident("card", 12, &[Some(to)], None, "a card for an earlier foul".to_owned())
        }
        _ => return None,
    })
}

/// Every ruling among `events`. `sheets` are the teams as they started.
pub(crate) fn incidents<'a>(
    events: impl IntoIterator<Item = &'a MatchEvent>,
    sheets: &TeamSheets,
    field: &Field,
) -> Vec<Incident> {
    let (mut sheets, mut taking) = (sheets.clone(), RestartKind::KickOff);
    let (mut all, mut met) = (Vec::<Incident>::new(), None);
    for event in events {
        sheets.note(event);
        let follows = matches!(event.what, Happening::Awarded { .. } | Happening::Card { .. });
        if !(follows && all.last().is_some_and(|last| last.tick == event.tick)) {
            all.extend(opened_by(event, (&sheets, field), taking));
        }
        match (event.what, all.last_mut()) {
            (Happening::Touch { restart: Some(kind), .. }, _) => taking = kind,
            (Happening::Challenge(challenge), _) => met = Some((event.tick, challenge)),
            (
                Happening::Foul(Foul { on: Some(_), .. })
                | Happening::Due(Due { cause: Cause::Foul(Foul { on: Some(_), .. }), .. }),
                Some(last),
            ) => {
                last.contact = met.filter(|&(tick, _)| tick == event.tick).map(|(_, it)| it);
                last.considerations
                    .extend(last.contact.iter().flat_map(|it| considerations(it, &sheets)));
            }
            (Happening::Awarded { kind, side }, Some(last)) => {
                (taking, last.restart) = (kind, Some((kind, side, event.at.truncate())));
            }
            (Happening::Card { to, card }, Some(last)) => {
                last.cards.push((sheets.shirt(to), card));
                if card == Card::Red && last.key_tick == event.tick && last.contact.is_none() {
                    // Old recordings leave him out of the frame of his card. Every even tick has a frame.
                    last.key_tick = Tick(event.tick.0.saturating_sub(1) / 2 * 2);
                }
            }
            (Happening::Advantage { side }, Some(last)) => {
                last.summary += &format!("; advantage to {}", sheets[side].name)
            }
            (Happening::Warning { .. }, Some(last)) => last.summary += "; he was warned",
            _ => {}
        }
        if let [.., given, due] = &all[..]
            && due.is_only_due
            && due.is_borne_out_by(given)
        {
            all.pop();
        }
    }
    all
}

impl Incident {
    /// Whether a ruling of the same moment gives just what this says is due.
    fn is_borne_out_by(&self, given: &Self) -> bool {
        let restart = |it: &Self| it.restart.map(|(kind, side, _)| (kind, side));
        (self.tick, self.kind, self.people.first())
            == (given.tick, given.kind, given.people.first())
            && (given.restart.is_none()
                || restart(self) == restart(given) && self.cards.first() == given.cards.first())
    }

    /// The margin, where it bears on the ruling.
    pub(crate) fn margin_in_words(&self) -> Option<String> {
        match (self.kind, (self.margin_m? * 100.0).round() as i32) {
            ("foul" | "handball", cm @ 0..300) => Some(format!("{cm} cm inside the area")),
            ("foul" | "handball", cm @ 300..) => {
                Some(format!("{} m inside the area", (cm + 50) / 100))
            }
            ("foul" | "handball", cm @ -300..0) => Some(format!("{} cm outside the area", -cm)),
            ("offside" | "offence", cm) => Some(format!("margin {cm} cm")),
            _ => None,
        }
    }

    /// The cards and the restart, in words. Empty if play went on.
    pub(crate) fn outcome(&self, sheets: &TeamSheets) -> String {
        let cards = self.cards.iter().map(|(shirt, card)| match card {
            Card::Yellow => format!("yellow card for {shirt}"),
            Card::Red => format!("red card for {shirt}"),
        });
        let restart =
            self.restart.map(|(kind, side, _)| format!("{kind} to {}", sheets[side].name));
        let due = if self.is_only_due { "due, whatever was given: " } else { "" };
        due.to_owned() + &cards.chain(restart).collect::<Vec<_>>().join(", ")
    }
}
