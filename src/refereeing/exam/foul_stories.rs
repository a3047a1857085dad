//! How each kind of clip about contact can end, and what the Laws say of that.

use crate::{
    pitch::{Cause, Foul, FoulKind, Lunge, RestartKind, Severity, Threat, Vec2},
    refereeing::{
        ArmPosition, Kind,
        staging::{Deed, Finish, Take},
    },
};

const PLACE: &str = "Laws 12 and 14: a direct free kick offence in the offender's own penalty area \
    is a penalty. The place of the contact counts, not where the player lands.";
const ADVANTAGE: &str =
    "Law 5: the referee lets play go on when the fouled team will gain from it.";
const FAIR: &str = "Law 12: a challenge that is neither careless, reckless nor excessive is no offence, \
    even if the players then touch.";
const CARELESS: &str = "Law 12: a careless foul needs no card, unless it stops a promising attack \
    or denies an obvious chance.";
const RECKLESS: &str =
    "Law 12: a challenge that disregards the danger to an opponent is reckless, and a caution.";
const SERIOUS: &str =
    "Law 12: a tackle that endangers an opponent's safety is serious foul play, and a sending-off.";
const ATTEMPT: &str = "Law 12: denying an obvious goal-scoring opportunity is only a caution when it is \
    an attempt to play the ball and a penalty is given.";
const HOLDING: &str = "Law 12: holding that impedes an opponent's movement is a direct free kick offence, \
    wherever the ball is. Denying an obvious chance by it is a sending-off.";
const ARM: &str = "Law 12: it is handball if he means to touch the ball with his arm, or if the arm \
    makes his body unnaturally bigger. Not every touch is an offence. With a \
    penalty, only a deliberate handball is cautioned for stopping a promising attack.";

pub(crate) struct Story {
    pub finish: Finish,
    /// Whether the simulation played it as it is meant.
    pub is_told: fn(&Take) -> bool,
    /// What was so. `{cm}` is the distance from the area's line.
    pub finding: &'static str,
    pub law: &'static str,
}

impl Story {
    /// A sentence on what the offence took away, if anything.
    pub(super) fn stopping(&self, take: &Take) -> &'static str {
        match foul(take).map(|it| it.stops) {
            Some(Threat::PromisingAttack) => " It stopped a promising attack.",
            Some(Threat::ObviousChance) => " It denied an obvious chance of a goal.",
            _ => "",
        }
    }
}

fn foul(take: &Take) -> Option<Foul> {
    if let Cause::Foul(foul) = take.due?.cause { Some(foul) } else { None }
}

fn is_fair(take: &Take) -> bool {
    take.due.is_none()
}

fn is_graded(take: &Take, severity: Severity) -> bool {
    foul(take).is_some_and(|it| it.severity == severity)
}

fn is_careless(take: &Take) -> bool {
    is_graded(take, Severity::Careless)
}

fn is_a(take: &Take, kind: FoulKind) -> bool {
    foul(take).is_some_and(|it| it.kind == kind)
}

fn gives(take: &Take, restart: RestartKind) -> bool {
    take.due.is_some_and(|it| it.restart == restart)
}

fn story(
    finish: impl Into<Finish>,
    is_told: fn(&Take) -> bool,
    [finding, law]: [&'static str; 2],
) -> Story {
    Story { finish: finish.into(), is_told, finding, law }
}

/// With the least and the most that the defender, and then the attacker, speed up by.
fn paced(deed: Deed, defender: [f32; 2], attacker: [f32; 2]) -> Finish {
    Finish { changes_mps: [defender, attacker], ..deed.into() }
}

/// After a last touch, which is forward and toward the referee's side.
fn knocked(deed: Deed, knock: [f32; 2]) -> Finish {
    Finish { knock: Some(Vec2::from(knock)), ..deed.into() }
}

fn tackles() -> Vec<Story> {
    let sliding = |height, studs| Deed::Lunge(Lunge { height, studs, slides: true, short_m: 0.0 });
    vec![
        story(
            paced(sliding(0.8, 1.0), [0.0, 2.0], [-1.0, 1.0]),
            |it| is_graded(it, Severity::ExcessiveForce),
            [
                "He flew in at full speed, with his studs first and high or his leg straight.",
                SERIOUS,
            ],
        ),
        story(
            paced(Deed::Lunge(Lunge::TRIP), [-4.0, -2.2], [-2.0, 0.0]),
            is_careless,
            ["He slowed, stayed on his feet, and was late with a foot.", CARELESS],
        ),
        story(
            paced(sliding(0.1, 0.0), [-0.5, 1.0], [-1.0, 1.0]),
            |it| is_graded(it, Severity::Reckless),
            ["He slid through the man at a sprint, low and with no studs showing.", RECKLESS],
        ),
    ]
}

/// The hardest to stage come first, so that a lead-in that will not do is soon given up.
pub(crate) fn stories(kind: Kind) -> Vec<Story> {
    let (trip, wins) = (Deed::Lunge(Lunge::TRIP), |slides| Deed::WinsTheBall { slides });
    let takes_the_ball = |slides| {
        story(
            paced(wins(slides), [-1.5, 2.0], [-3.0, 0.0]),
            is_fair,
            ["He got to the ball first.", FAIR],
        )
    };
    match kind {
        Kind::Place => vec![
            story(
                paced(trip, [-4.0, -1.5], [-3.5, -2.0]),
                |it| is_careless(it) && gives(it, RestartKind::FreeKick),
                ["He was tripped {cm} cm outside the area.", PLACE],
            ),
            story(
                paced(trip, [0.5, 3.0], [1.0, 3.0]),
                |it| is_careless(it) && gives(it, RestartKind::Penalty),
                ["He was tripped {cm} cm inside the area.", PLACE],
            ),
        ],
        Kind::Card => tackles(),
        Kind::Tackle => [takes_the_ball(true)].into_iter().chain(tackles()).collect(),
        Kind::Advantage => vec![
            story(
                knocked(trip, [5.5, 3.4]),
                |it| is_careless(it) && it.due.is_some_and(|it| it.is_advantage),
                ["His last touch sent the ball to a team-mate, with no opponent near.", ADVANTAGE],
            ),
            story(
                knocked(trip, [5.5, -3.4]),
                |it| is_careless(it) && it.due.is_some_and(|it| !it.is_advantage),
                ["His last touch sent the ball to an opponent, with no team-mate near.", ADVANTAGE],
            ),
        ],
        Kind::Dive => vec![
            takes_the_ball(false),
            story(
                paced(Deed::Dive, [-4.0, -1.5], [0.0, 1.0]),
                |it| it.due.is_some() && it.contact.is_none(),
                [
                    "The leg missed him, and he went down untouched.",
                    "Law 12: pretending to have been fouled is a caution, and an indirect free kick.",
                ],
            ),
            story(
                trip,
                is_careless,
                ["The leg missed the ball and caught him, in the area.", PLACE],
            ),
        ],
        Kind::Handball => vec![
            story(
                Deed::Arm(ArmPosition::AtHisSide),
                is_fair,
                ["The ball hit an arm that was by his side.", ARM],
            ),
            story(
                Deed::Arm(ArmPosition::ToTheBall),
                |it| is_a(it, FoulKind::DeliberateHandball),
                ["He moved his hands to the ball.", ARM],
            ),
            story(
                Deed::Arm(ArmPosition::Spread),
                |it| is_a(it, FoulKind::SpreadArm),
                ["The ball hit an arm that he held well away from his body.", ARM],
            ),
        ],
        Kind::Holding => vec![
            story(
                Deed::Hold,
                |it| gives(it, RestartKind::Penalty),
                ["The defender had hold of his shirt.", HOLDING],
            ),
            story(
                Deed::IsHeld,
                |it| gives(it, RestartKind::FreeKick),
                ["It was the attacker who had hold of the defender's shirt.", HOLDING],
            ),
            story(
                Deed::Lean,
                is_fair,
                ["They ran shoulder to shoulder, and neither had hold.", HOLDING],
            ),
        ],
        Kind::Keeper => vec![
            story(
                Deed::Upend,
                |it| gives(it, RestartKind::Penalty),
                ["The attacker touched the ball past the keeper, who took his legs.", ATTEMPT],
            ),
            story(Deed::Smother, is_fair, ["The keeper got his hands to the ball first.", FAIR]),
        ],
        Kind::Chance => vec![
            takes_the_ball(false),
            story(
                paced(Deed::Hold, [-3.0, -0.5], [0.0, 1.5]),
                |it| foul(it).is_some_and(|it| it.stops == Threat::ObviousChance),
                ["He was pulled back, with no try for the ball.", HOLDING],
            ),
            story(
                paced(trip, [-2.0, 0.0], [0.0; 2]),
                |it| {
                    foul(it).is_some_and(|foul| foul.stops == Threat::ObviousChance)
                        && is_careless(it)
                },
                ["He was tripped in a try for the ball.", ATTEMPT],
            ),
        ],
        _ => Vec::new(),
    }
}
