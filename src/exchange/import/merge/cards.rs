//! Cards, each once, however the log and the sheet write a second caution.

use super::{apart_s, by_shirt, pair_off};
use crate::{
    exchange::{
        entry::{Booking, EventKind},
        import::{course::Course, fit::Fitted},
        tracking::Tracking,
    },
    pitch::{Card, Clock, Happening, MatchEvent, PlayerId, Shirt, Tick},
};

/// Rows this close together are about one card.
const ONE_CARD_S: f32 = 5.0;
/// A card comes this soon after its foul, and a sheet has its time to within this.
const AFTER_FOUL_S: f32 = 90.0;
const SHEET_S: f32 = 120.0;
/// A player who is sent off has left by then.
const LEAVING: Tick = Tick(180 * 50);

#[derive(Clone, Copy)]
struct Shown {
    tick: Tick,
    to: Shirt,
    booking: Booking,
    is_on_sheet: bool,
    /// Cautions from the match are wiped for a shoot-out.
    is_in_shoot_out: bool,
}

/// One source's account of one player.
#[derive(Default)]
struct Record {
    cautions: Vec<Tick>,
    sent_off: Option<Tick>,
}

impl Record {
    fn of(cards: &[Shown], is_on_sheet: bool) -> Self {
        let mut record = Self::default();
        for card in cards.iter().filter(|card| card.is_on_sheet == is_on_sheet) {
            let is_repeat = |last: &Tick| !is_on_sheet && apart_s(*last, card.tick) <= ONE_CARD_S;
            if card.booking != Booking::Red && !record.cautions.last().is_some_and(is_repeat) {
                record.cautions.push(card.tick);
            }
            if card.booking != Booking::Yellow {
                record.sent_off = record.sent_off.or(Some(card.tick));
            }
        }
        record
    }

    /// The log has the finer times, and the sheet may have cards that it lacks.
    fn with(mut self, sheet: &Self) -> Self {
        let (ours, theirs) = (&self.cautions, &sheet.cautions);
        let gap = |one: usize, other: usize| Some(apart_s(theirs[one], ours[other]));
        let partners = pair_off([theirs.len(), ours.len()], gap);
        let lacking = theirs.iter().zip(partners).filter(|(_, partner)| partner.is_none());
        self.cautions.extend(lacking.map(|(&tick, _)| tick));
        self.cautions.sort();
        Self { sent_off: self.sent_off.or(sheet.sent_off), ..self }
    }

    /// As the Laws allow. `plays_on` says whether he is still playing well after a tick.
    fn cards(mut self, plays_on: impl Fn(Tick) -> bool) -> Vec<(Tick, Card)> {
        self.cautions.truncate(2);
        match (&mut self.cautions[..], self.sent_off) {
            (&mut [_, second], None) if plays_on(second) => _ = self.cautions.pop(),
            (&mut [_, second], None) => self.sent_off = Some(second),
            ([_, last], Some(red)) => *last = red,
            ([last], Some(red)) if *last > red || apart_s(*last, red) <= ONE_CARD_S => *last = red,
            _ => {}
        }
        let cautions = self.cautions.into_iter().map(|tick| (tick, Card::Yellow));
        cautions.chain(self.sent_off.map(|tick| (tick, Card::Red))).collect()
    }
}

/// Whom a card that names nobody was for: the last offender, or else the nearest to its place.
fn likely_recipient(course: &Course, it: &Fitted, play: &[MatchEvent]) -> Option<Shirt> {
    let row = course.at(it.tick);
    let may_be = |player: PlayerId| it.entry.side.is_none_or(|side| side == player.side());
    let before = play[..play.partition_point(|event| event.tick <= it.tick)].iter().rev();
    let mut recent = before.take_while(|event| it.tick.since(event.tick) <= AFTER_FOUL_S);
    let offender = recent.find_map(|event| match event.what {
        Happening::Foul(foul) => Some(foul.by).filter(|&by| may_be(by)),
        _ => None,
    });
    let nearest = || Some(row.nearest(it.entry.at.unwrap_or(row.ball.truncate()), may_be)?.0);
    let player = offender.or_else(nearest)?;
    Some(Shirt { side: player.side(), number: row.people[player.index()].number })
}

/// `play` is the match so far, in order.
pub(super) fn reconcile(
    course: &Course,
    fitted: &[Fitted],
    play: &[MatchEvent],
    tracking: &mut Tracking,
) -> Vec<MatchEvent> {
    let all = fitted.iter().filter_map(|it| match it.entry.deed {
        EventKind::Card(booking) => Some((it, booking, it.entry.shirt(it.entry.number))),
        _ => None,
    });
    let (mut shown, mut guessed, mut lost) = (Vec::new(), 0, Vec::new());
    for (it, booking, named) in all.clone() {
        let is_named_elsewhere = || {
            all.clone().any(|(other, _, named)| {
                let reach = if other.entry.is_on_sheet() { SHEET_S } else { ONE_CARD_S };
                named.is_some() && apart_s(other.tick, it.tick) <= reach
            })
        };
        if named.is_none() && is_named_elsewhere() {
            continue;
        }
        let Some(to) = named.or_else(|| likely_recipient(course, it, play)) else {
            lost.push(format!("one at {} s of period {}", it.entry.time_s, it.entry.period));
            continue;
        };
        guessed += usize::from(named.is_none());
        let (is_on_sheet, is_in_shoot_out) =
            (it.entry.is_on_sheet(), it.entry.period == Clock::SHOOT_OUT);
        shown.push(Shown { tick: it.tick, to, booking, is_on_sheet, is_in_shoot_out });
    }
    let whose = |card: &Shown| (card.to.side as u8, card.to.number, card.is_in_shoot_out);
    shown.sort_by_key(whose);
    let mut events = Vec::new();
    for cards in shown.chunk_by(|a, b| whose(a) == whose(b)) {
        let to = cards[0].to;
        let plays_on = |tick: Tick| {
            let later = course.at(tick + LEAVING);
            let is_there = later.wearer(to).is_some_and(|it| later.people[it.index()].is_there);
            is_there && later.tick.since(tick) >= AFTER_FOUL_S
        };
        for (tick, card) in Record::of(cards, false).with(&Record::of(cards, true)).cards(plays_on)
        {
            match by_shirt(course, (tick, to), |to| Happening::Card { to, card }) {
                Some(these) => events.extend(these),
                None => lost.push(to.to_string()),
            }
        }
    }
    tracking.tally(guessed, "Cards that name no player, given to the likeliest");
    tracking.name_unused("Cards for people off the pitch", lost);
    events
}
