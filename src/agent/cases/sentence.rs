//! Claims, plans and whole cases as a coach would say them.

use super::{Claim, FootballCase, Step, letter};
use crate::{
    agent::{
        Explanation,
        context::{
            Predicate,
            vocabulary::{BALL, GOAL, ME, OWN_GOAL},
        },
    },
    cbr::{Agent, Label, Perception, Term},
    files::in_a_row,
    pitch::TeamSheets,
};

/// The most reasons that are given for one decision.
const MOST_REASONS: usize = 4;

/// A sentence in which `X` and `Y` are its arguments and `_` a label, and the words for each label.
/// Those of a yes or a no are for yes.
fn wording(predicate: Predicate) -> (&'static str, &'static str) {
    use Predicate::*;
    match predicate {
        Restart => (
            "play is _",
            "going on;waiting for a kick-off;waiting for a throw-in;waiting for a goal kick;waiting for a corner;waiting for a free kick;waiting for a penalty;waiting for a dropped ball",
        ),
        Indirect => ("the free kick is _", "indirect"),
        RestartStage => ("the restart is _", "being set up;ready;overdue"),
        Phase => ("his team is _", "attacking;just on the ball;just off the ball;defending"),
        Strategy => (
            "his team is _",
            "playing its usual game;pressing high;sitting deep;building up;playing on the break;chasing the game",
        ),
        Priority => (
            "his mind is _",
            "on keeping the ball;on going forward;on scoring;on winning the ball;on guarding the goal",
        ),
        Instinct => ("he is _", "calm;out to be the hero;rattled;throwing everything at it"),
        Scoreline => ("his team is _", "behind;level;ahead"),
        BallState => (
            "the ball is _",
            "at somebody's feet;in somebody's hands;being passed;being shot;loose;dead",
        ),
        BallHeight => ("the ball is _", "low;chest high;head high"),
        ThreatensGoal => ("the ball is _", "going into his goal"),
        RunsOut => {
            ("the ball is _", "staying in;running out for his team;running out for the others")
        }
        TimeOnBall => ("the man on the ball is _", "taking his first touch;settled;dwelling on it"),
        LastAction => (
            "he is _",
            "coming to it fresh;fresh from receiving;fresh from a carry;fresh from a pass;fresh from a shot;fresh from a clearance;fresh from a tackle",
        ),
        RaceToBall => {
            ("he is _", "second to the ball;level in the race to the ball;first to the ball")
        }
        SpaceBehind => ("the room behind their line is _", "small;fair;large"),
        Partner => ("X is _", "a team-mate"),
        Role => (
            "X is _",
            "a keeper;a centre back;a full back;a holding midfielder;a midfielder;a winger;a striker",
        ),
        IsInAttack => ("X is _", "attacking"),
        IsBooked => ("X is _", "booked"),
        HasBall => ("X is _", "on the ball"),
        PassFor => ("X is _", "the one that the pass is for"),
        CameFrom => ("X is _", "the one who played it last"),
        FirstToBall => (
            "X is _",
            "his team's first to the ball;his team's second to the ball;well away from the ball",
        ),
        CallForBall => ("X is _", "calling for the ball"),
        CallForSupport => ("X is _", "calling for support"),
        CalledOn => {
            ("_ calling to him for the ball", "nobody is;one team-mate is;several team-mates are")
        }
        Trusted => ("he trusts X _", "little;as usual;well"),
        Calls => {
            ("X is _", "calling no move;calling a one-two;calling an overlap;calling as third man")
        }
        IsTarget => ("X is _", "the man whom the team looks for"),
        Zone => (
            "X is _",
            "in his own box;in his own third;just inside his own half;just inside their half;in the final third;in their box",
        ),
        Channel => ("X is _", "in the middle;in an inside channel;on the wing"),
        Flank => ("X is _", "on the ball's side;on the far side"),
        Orientation => ("X is _", "facing his own goal;side on;facing forward"),
        IsMarked => ("X is _", "marked"),
        Pressure => ("X is _", "closely pressed;under some pressure;under light pressure;free"),
        Pace => ("X is _", "going slowly;running;running fast"),
        SpaceAhead => ("the space in front of X is _", "shut;small;large"),
        Lane => ("the pass to X is _", "blocked;tight;open"),
        LaneAhead => ("the pass ahead of X is _", "blocked;tight;open"),
        RaceAhead => {
            ("X is _", "second to a through ball;level for a through ball;first to a through ball")
        }
        Offside => ("X is _", "offside"),
        GapToLine => (
            "X is _",
            "on their last line;just short of their last line;well short of their last line",
        ),
        ShootingChance => {
            ("the shot for X is _", "out of the question;a poor one;a fair one;a good one")
        }
        Ratio => ("around X his team is _", "outnumbered;level in numbers;a man up"),
        Leeway => (
            "the room around X is _",
            "gone;very tight;tight;a little tight;fair;good;ample;all his own",
        ),
        Shadow => (
            "the line to X is _",
            "shut;nearly shut;well covered;half covered;lightly covered;barely covered;nearly clear;clear",
        ),
        Queue => (
            "a pass to X is _",
            "past no team-mate;hardly past a team-mate;a little past a team-mate;half past a team-mate;mostly past a team-mate;past one team-mate;past more than one team-mate;past several team-mates",
        ),
        Line => (
            "X is _",
            "furthest forward;second from the front;third from the front;high in the team;in the middle of the team;low in the team;deep in the team;the last man",
        ),
        Heading => (
            "a pass to X is _",
            "straight back;backward;a little backward;square;a little forward;diagonal;straight ahead",
        ),
        Distance => (
            "X is _ Y",
            "right beside;a few steps from;a short pass from;a medium pass from;a long pass from;far from",
        ),
        RelativePosition => ("X is _ Y", "well behind;behind;level with;ahead of;well ahead of"),
        MarkedBy => ("X is _ Y", "marked by"),
        ClosestTo => ("X is _ Y", "his team's nearest to"),
        Tempo => ("he is _", "in a great hurry;playing quickly;playing steadily;taking his time"),
        Daring => ("he is _", "playing safe;playing simply;feeling bold;ready to try anything"),
        MeetsBall => ("the ball is his to meet _", "by his own goal;behind his back line;upfield"),
        Routine => ("the routine is _", "unplanned;a short one;a long one;a cross;a shot"),
        TeamSet => ("the team is _", "set"),
        Part => ("X is _", "out of the routine;the taker;in the wall;a runner;the target"),
        Sequel => {
            ("X is _", "free to play it his own way;the one to flick it on;the one to finish")
        }
    }
}

/// What an agent is called.
type Names<'a> = &'a dyn Fn(Agent) -> String;

fn lettered(agent: Agent) -> String {
    format!("player {}", letter(agent))
}

impl Claim {
    /// Such as "player A is not marked".
    pub(crate) fn plainly(self) -> String {
        self.said(&lettered)
    }

    fn said(self, name: Names) -> String {
        let Perception { predicate, terms, labels } = self.0;
        let (predicate, holds) =
            (Predicate::from(predicate), |label: u8| labels.contains(Label(label)));
        let (sentence, words) = wording(predicate);
        let those = |held: bool| {
            Vec::from_iter(
                words.split(';').zip(0..).filter(|it| holds(it.1) == held).map(|it| it.0),
            )
        };
        let label = match (&those(true)[..], &those(false)[..]) {
            _ if predicate.is_yes_or_no() => {
                format!("{}{words}", if holds(1) { "" } else { "not " })
            }
            ([_, _, _, ..], [exception]) => format!("not {exception}"),
            ([first, _, .., last], _) if predicate.is_ordered() && labels == labels.spread(0) => {
                format!("anything from {first} to {last}")
            }
            (held, _) => held.join(" or "),
        };
        let term = |term: Term, is_the_subject: bool| match term {
            Term::Agent(agent) => name(agent),
            Term::Fixed(ME) => if is_the_subject { "he" } else { "him" }.to_owned(),
            Term::Fixed(BALL) => "the ball".to_owned(),
            Term::Fixed(GOAL) => "their goal".to_owned(),
            Term::Fixed(OWN_GOAL) => "his own goal".to_owned(),
            Term::Fixed(_) => "his place".to_owned(),
        };
        let words = sentence.split(' ').enumerate().map(|(place, word)| match word {
            "X" => term(terms[0], place == 0),
            "Y" => term(terms[1], false),
            "_" => label.clone(),
            word => word.to_owned(),
        });
        Vec::from_iter(words).join(" ")
    }

    /// Whether it goes without saying, or is only a whim.
    fn is_dull(self) -> bool {
        use Predicate::*;
        match Predicate::from(self.0.predicate) {
            Restart => self.0.labels.contains(Label(0)),
            predicate => matches!(predicate, Partner | Tempo | Daring | Priority),
        }
    }
}

/// Such as "pass to Ana, then run in behind".
fn plan(steps: impl Iterator<Item = Step>, name: Names) -> String {
    let said = steps.map(|step| {
        let phrase = step.skill.phrase().replace("my ", "his ");
        let call = step.call.map_or(String::new(), |call| format!(", calling \"{call}\""));
        phrase.replace('_', &step.agent.map(name).unwrap_or_default()) + &call
    });
    Vec::from_iter(said).join(", then ")
}

impl FootballCase {
    /// The whole of it.
    pub(crate) fn sentence(&self) -> String {
        let said = |claims: Vec<Perception>| {
            let claims = claims.into_iter().map(Claim).filter(|it| !it.is_dull());
            in_a_row(claims.map(Claim::plainly).collect())
        };
        let mut weighed = self.perceptions.to_vec();
        weighed.sort_by(|a, b| b.1.total_cmp(&a.1));
        let when =
            said(self.guards.to_vec()).map_or("At any time".to_owned(), |it| format!("When {it}"));
        let best = said(weighed.into_iter().map(|it| it.0).collect());
        let best = best.map_or(String::new(), |it| format!(" It fits best when {it}."));
        format!("{when}, he may {}.{best}", plan(self.solution.plan.iter().copied(), &lettered))
    }
}

impl Explanation {
    /// His plan and his chief reasons. `None` if it was not a case's, or is in words that have since gone.
    pub(crate) fn sentence(&self, sheets: &TeamSheets) -> Option<String> {
        let winner = self.ranking.first()?;
        let name = |agent| {
            let bound = winner.bound.iter().find(|it| it.0 == letter(agent));
            bound.map_or(lettered(agent), |it| sheets.name(it.1))
        };
        let steps = winner.plan.split(", then ").map(|step| Step::try_from(step.to_owned()).ok());
        let plan = plan(steps.collect::<Option<Vec<_>>>()?.into_iter(), &name);
        let mut held = Vec::from_iter(self.perceptions.iter().filter(|it| it.degree >= 1.0));
        held.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let claims = self.guards.iter().chain(held.into_iter().map(|it| &it.claim));
        let mut claims = Vec::from_iter(
            claims.filter_map(|it| Claim::try_from(it.clone()).ok()).filter(|it| !it.is_dull()),
        );
        // What is narrowly so, and is about the man whom he chose, says most.
        claims.sort_by_key(|it| {
            let is_a_denial =
                Predicate::from(it.0.predicate).is_yes_or_no() && !it.0.labels.contains(Label(1));
            it.0.labels.0.count_ones()
                + 2 * u32::from(is_a_denial)
                + u32::from(it.0.agents().next().is_none())
        });
        let mut reasons = Vec::from_iter(claims.into_iter().map(|it| it.said(&name)));
        reasons.dedup();
        reasons.truncate(MOST_REASONS);
        let because = in_a_row(reasons).map_or(String::new(), |it| format!(", because {it}"));
        Some(format!("He chooses to {plan}{because}."))
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_label_has_its_words() {
        for &predicate in Predicate::VARIANTS {
            let wanted = if predicate.is_yes_or_no() { 1 } else { predicate.labels().len() };
            assert_eq!(wording(predicate).1.split(';').count(), wanted, "{predicate:?}");
        }
    }

    #[test]
    fn a_claim_reads_as_a_sentence() {
        for (claim, words) in [
            ("hasBall(me)", "he is on the ball"),
            ("not isMarked(A)", "player A is not marked"),
            ("zone(ball) is not ownBox", "the ball is not in his own box"),
            ("relativePosition(A, me) is level or ahead", "player A is level with or ahead of him"),
        ] {
            assert_eq!(Claim(Claim::known(claim)).plainly(), words);
        }
    }
}
