//! What a match has for the person who plays in it: no waiting, his set pieces, a word on what he
//! does, and his record afterwards.

use bevy::prelude::*;

use crate::{
    analysis::rating::Rating,
    app::{
        seat::Avatar,
        settings::{Coaching, Settings},
        state::{KickOff, Launch},
        widgets::caption::Caption,
    },
    career::Career,
    coaching::highlights::{Highlight, judge},
    files::{DataFolder, FileError},
    pitch::{Field, Happening, PlayerId, Restart, RestartKind, Snapshot, Tick},
    platform::{background::Job, clock},
    playing::{Calls, Stoppages, Turn, advice},
    results::store::stamp,
    scenario::Activity,
    sim::{Intervention, Match},
    timeline::Timeline,
};

/// The picture comes back from a cut in this time.
pub(super) const VEIL_S: f32 = 0.4;
const REMARK_S: f32 = 2.5;
/// The target of a free kick starts in the goal from within this range.
const SHOOTING_M: f32 = 30.0;

/// Why play waits for him.
#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Halt {
    Ready,
    #[strum(to_string = "half-time")]
    Interval,
    #[strum(to_string = "sent off")]
    SentOff,
}

pub(super) struct OwnMatch {
    pub kind: KickOff,
    /// The last whom he has played as.
    pub player: Option<PlayerId>,
    pub turn: Turn,
    pub halt: Option<Halt>,
    /// Whether the rest of the match is played behind a cut.
    pub is_skipping: bool,
    pub veil_s: f32,
    /// The ball and the first target of a set piece that he is taking.
    pub set_piece: Option<[Vec2; 2]>,
    pub coaching: Coaching,
    /// With whether it is praise.
    pub remark: (Caption, bool),
    pub highlights: Vec<Highlight>,
    pub judging: Vec<Job<Vec<Highlight>>>,
    /// His record, if this match is for it.
    pub career: Option<Result<Career, FileError>>,
    stoppages: Stoppages,
    calls: Calls,
    /// Those of his own that are yet to be judged.
    touches: Vec<Tick>,
}

fn first_target(restart: Restart, field: &Field) -> Option<Vec2> {
    let (goal, spot) = (field.goal(), restart.side.turn(restart.spot));
    let target = match restart.kind {
        RestartKind::Penalty => goal,
        RestartKind::FreeKick if spot.distance(goal) < SHOOTING_M * field.scale => goal,
        RestartKind::Corner | RestartKind::FreeKick | RestartKind::IndirectFreeKick => {
            spot.move_towards(goal - Vec2::X * 9.0 * field.scale, 38.0 * field.scale)
        }
        _ => return None,
    };
    Some(restart.side.turn(target))
}

impl OwnMatch {
    pub(super) fn of(kind: KickOff, launch: &Launch, settings: &Settings) -> Self {
        let is_his = matches!(kind, KickOff::Friendly | KickOff::CupTie);
        let is_played =
            launch.control.is_some() && matches!(launch.setup.activity, Activity::Match);
        let (is_skipping, veil_s, set_piece, remark, highlights, judging, calls, touches) =
            default();
        Self {
            kind,
            player: launch.control,
            turn: Turn::His,
            halt: is_his.then_some(Halt::Ready),
            coaching: settings.coaching,
            career: is_his.then(|| Career::open(&launch.folder)),
            stoppages: Stoppages::new(is_played && settings.quick_restarts),
            is_skipping,
            veil_s,
            set_piece,
            remark,
            highlights,
            judging,
            calls,
            touches,
        }
    }

    pub(super) fn trust_to_restore(&self, game: &Match) -> Vec<Intervention> {
        let both = self.career.iter().flatten().zip(self.player);
        both.flat_map(|(career, player)| career.trust_to_restore(player, game)).collect()
    }

    /// Settles who drives in the coming tick, and returns whether the person does.
    pub(super) fn take_turn(
        &mut self,
        avatar: &mut Avatar,
        game: &Match,
        frame: &Snapshot,
    ) -> bool {
        self.player = avatar.player().or(self.player);
        self.turn = match avatar.player() {
            _ if self.is_skipping => Turn::Cut,
            Some(player) if frame.is_playing(player) => self.stoppages.turn(player, game, frame),
            Some(_) => {
                self.halt = Some(Halt::SentOff);
                Turn::Cases
            }
            None => Turn::Cases,
        };
        self.veil_s = if self.turn == Turn::Cut { VEIL_S } else { self.veil_s };
        let restart = frame.restart.filter(|_| self.turn == Turn::ToTake);
        self.set_piece =
            restart.and_then(|it| Some([it.spot, first_target(it, &game.setup().layout.field)?]));
        avatar.target = self.set_piece.map(|[_, first]| avatar.target.unwrap_or(first));
        matches!(self.turn, Turn::His | Turn::ToTake)
    }

    /// Takes in a tick, with the player whom the person drove in it.
    pub(super) fn watch(&mut self, driven: Option<PlayerId>, game: &Match, frame: &Snapshot) {
        let Some(player) = driven else { return };
        let is_his =
            |what| matches!(what, Happening::Touch { touch, restart: None } if touch.by == player);
        self.touches.extend(game.events().iter().filter(|it| is_his(it.what)).map(|it| it.tick));
        let reply = self.calls.watch(player, game, frame).and_then(|it| it.in_words());
        let praise = advice::praise(player, game).filter(|_| self.coaching.praise);
        if let Some(words) = praise.or(reply.filter(|_| self.coaching.calls)) {
            self.remark = (Caption::lasting(words, REMARK_S), praise.is_some());
        }
    }

    pub(super) fn fade(&mut self, seconds: f32) {
        self.veil_s = (self.veil_s - seconds).max(0.0);
        self.remark.0.fade(seconds);
        self.judging.retain_mut(|job| job.take().map(|it| self.highlights.extend(it)).is_none());
    }

    /// A match that has been wound back is no longer one for his record.
    pub(super) fn go_back(&mut self, to: Tick) {
        self.touches.retain(|&it| it <= to);
        self.highlights.retain(|it| it.tick <= to);
        (self.stoppages, self.calls) = (Stoppages::new(self.stoppages.are_cut), default());
        (self.judging, self.career, self.is_skipping, self.turn) =
            (Vec::new(), None, false, Turn::His);
    }

    /// At the end of a period.
    pub(super) fn take_stock(&mut self, timeline: &Timeline, rating: Rating, data: &DataFolder) {
        let (Some(player), game) = (self.player, timeline.game()) else { return };
        let (copy, touches) = (timeline.clone(), std::mem::take(&mut self.touches));
        self.judging.push(Job::start(move || judge(&copy, player, &touches)));
        if !game.is_over() {
            self.halt = (!self.is_skipping).then_some(Halt::Interval);
        } else if self.career.is_some() {
            let mut drawn = Ok(());
            let saved = Career::change(data, |career| {
                career.note(player, game, (stamp(clock::now()), rating.mark()));
                if let Some(cup) = career.cup.as_mut().filter(|_| self.kind == KickOff::CupTie) {
                    drawn = cup.go_on(&game.snapshot(), data);
                    career.cups_won =
                        career.cups_won.saturating_add((cup.winner() == Some(&cup.team)).into());
                }
            });
            self.career = Some(drawn.and(saved));
        }
    }
}
