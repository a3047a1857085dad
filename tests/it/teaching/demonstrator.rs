//! A scripted person, who sees snapshots and acts through `Controls`.

use touchline::{
    pitch::{
        Act, Controls, Flight, Happening, PlayerId, Purpose, Side, Snapshot, Strike, TouchKind,
        Vec2,
    },
    sim::Match,
};

pub fn place(frame: &Snapshot, player: PlayerId) -> Vec2 {
    frame.players[player.index()].position
}

pub fn mates(frame: &Snapshot, of: PlayerId) -> impl Iterator<Item = PlayerId> {
    PlayerId::all()
        .filter(move |&it| it != of && it.side() == of.side() && frame.players[it.index()].playing)
}

pub fn to_feet(frame: &Snapshot, mate: PlayerId, flight: Flight) -> Strike {
    Strike {
        purpose: Purpose::Pass,
        aim: place(frame, mate).extend(0.11),
        flight,
        meant_for: Some(mate),
    }
}

/// Takes over whichever home player has the ball, for one strike.
#[derive(Default)]
pub struct Hand {
    playing: Option<(PlayerId, Strike)>,
    pub strikes: u32,
}

impl Hand {
    /// One tick. `choose` is asked until it gives a strike for the man on the ball.
    pub fn step(&mut self, game: &mut Match, choose: impl Fn(&Snapshot) -> Option<Strike>) {
        let frame = game.snapshot();
        let holder = frame
            .holder
            .filter(|it| it.side() == Side::Home && !it.is_keeper() && frame.restart.is_none());
        let still_his = self.playing.filter(|&(player, _)| Some(player) == holder);
        self.playing = still_his.or_else(|| Some((holder?, choose(&frame)?)));
        game.control(self.playing.map(|(player, strike)| {
            let (here, ball) = (place(&frame, player), frame.ball);
            let run = 3.0 * (ball.position.truncate() - here) + ball.velocity.truncate();
            (
                player,
                Controls {
                    run,
                    face: strike.aim.truncate() - here,
                    act: Act::Strike(strike),
                    ..Controls::default()
                },
            )
        }));
        game.step();
        let struck = game.events().iter().filter(|event| {
            matches!(event.what, Happening::Touch { touch, .. }
                if Some(touch.by) == self.playing.map(|it| it.0) && matches!(touch.kind, TouchKind::Strike(_)))
        });
        self.strikes += struck.count() as u32;
    }
}

/// He goes by true distances on the grass, and knows nothing of predicates, bands or beliefs.
/// He shoots from near goal. With an opponent within four metres he plays it back or across to
/// whoever has most room, and otherwise forward, through the air if that is far.
pub fn by_eye(frame: &Snapshot) -> Option<Strike> {
    let (me, goal) = (frame.holder?, Vec2::new(52.5, 0.0));
    let here = place(frame, me);
    let room = |player: &PlayerId| {
        let opponents = PlayerId::all()
            .filter(|it| it.side() == Side::Away && frame.players[it.index()].playing);
        opponents
            .map(|it| place(frame, it).distance(place(frame, *player)))
            .fold(f32::MAX, f32::min)
    };
    if here.distance(goal) < 20.0 {
        let (aim, flight) = (goal.with_y(2.5).extend(0.5), Flight::Driven { speed: 25.0 });
        return Some(Strike { purpose: Purpose::Shot, aim, flight, meant_for: None });
    }
    let freest = |forward: bool| {
        let fits = |&mate: &PlayerId| {
            let (way, length) = (place(frame, mate) - here).normalize_and_length();
            (6.0..38.0).contains(&length) && if forward { way.x > 0.4 } else { way.x < 0.1 }
        };
        mates(frame, me).filter(fits).max_by(|a, b| room(a).total_cmp(&room(b)))
    };
    let mate = freest(room(&me) > 4.0).or_else(|| freest(false)).or_else(|| freest(true))?;
    let is_far = place(frame, mate).distance(here) > 28.0;
    Some(to_feet(
        frame,
        mate,
        if is_far { Flight::Lofted { angle: 0.5 } } else { Flight::Ground { arrival_speed: 8.0 } },
    ))
}
