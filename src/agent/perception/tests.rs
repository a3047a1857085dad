use super::*;
use crate::{body::Body, files::DataFolder, scenario::Setup};

/// Home's number 9 on the centre spot looking along +x, and one other player to notice.
struct Watching {
    beliefs: Beliefs,
    figures: [Figure; PLAYERS],
    ball: Ball,
    briefing: Briefing,
    now: Tick,
}

impl Watching {
    fn new() -> Self {
        let [briefing, _] =
            Setup::load(&DataFolder::shipped(), &Default::default()).unwrap().briefings;
        let figures = [Body::standing(Vec2::ZERO, Vec2::X).figure; PLAYERS];
        let ball = Ball::placed(Vec2::X, Side::Home, Tick(0));
        let me = PlayerId::new(Side::Home, 9);
        let beliefs = Beliefs::lined_up(me, &world(Tick(0), &figures.each_ref(), &ball), &briefing);
        Self { beliefs, figures, ball, briefing, now: Tick(0) }
    }

    /// Where he believes `other` to be, `seconds` after that player has gone to `place`.
    fn belief(&mut self, other: PlayerId, place: Vec2, seconds: f32) -> Option<Vec2> {
        self.figures[other.index()].position = place;
        for _ in 0..Tick::from_seconds(seconds).0 {
            self.now.0 += 1;
            self.beliefs
                .perceive(&world(self.now, &self.figures.each_ref(), &self.ball), &self.briefing);
        }
        self.beliefs.people[other.index()]
            .known
            .then(|| self.beliefs.place_of(other, &self.briefing.mind.senses))
    }
}

static FULL_PITCH: std::sync::LazyLock<Layout> = std::sync::LazyLock::new(Layout::default);

fn world<'a>(now: Tick, figures: &'a [&'a Figure; PLAYERS], ball: &'a Ball) -> Surroundings<'a> {
    Surroundings {
        now,
        figures,
        ball,
        restart: None,
        stoppages: 0,
        abilities: &[Ability::AVERAGE; PLAYERS],
        barred: None,
        barred_from_hands: None,
        cautioned: [false; PLAYERS],
        score: [0; 2],
        layout: &FULL_PITCH,
        offside: true,
        braking_mps2: 7.0,
    }
}

const AHEAD: Vec2 = Vec2::new(10.0, 5.0);
const BEHIND: Vec2 = Vec2::new(-10.0, 5.0);

#[test]
fn a_man_who_steals_behind_him_is_remembered_where_he_was_and_then_forgotten() {
    let (mut watching, opponent) = (Watching::new(), PlayerId::new(Side::Away, 4));
    assert_eq!(watching.belief(opponent, AHEAD, 0.5), Some(AHEAD));
    assert_eq!(watching.belief(opponent, BEHIND, 2.0), Some(AHEAD));
    assert_eq!(watching.belief(opponent, BEHIND, 10.0), None);
}

#[test]
fn turning_his_head_shows_him_who_is_behind() {
    let (mut watching, opponent) = (Watching::new(), PlayerId::new(Side::Away, 4));
    watching.figures[9].gaze = Vec2::Y;
    assert_eq!(watching.belief(opponent, BEHIND, 0.5), Some(BEHIND));
}

#[test]
fn he_hears_a_team_mate_call_from_behind_unless_it_is_too_far() {
    let (mut watching, mate) = (Watching::new(), PlayerId::new(Side::Home, 4));
    watching.figures[mate.index()].call = Some(Call::ForBall);
    assert_eq!(watching.belief(mate, BEHIND, 0.5), Some(BEHIND));
    assert_eq!(watching.belief(mate, BEHIND * 4.0, 0.5), Some(BEHIND));
}
