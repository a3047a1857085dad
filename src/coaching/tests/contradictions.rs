//! What no debrief may say. It reads the pages as the trainee does, beside the repetition.

use super::*;
use crate::{
    coaching::{choice::Choice, decision::Decision, movement::Movement, outcome::Outcome},
    pitch::{Happening, Shirt, TouchKind},
};

/// Notes each rule that does not hold.
#[derive(Default)]
struct Found(Vec<&'static str>);

impl Found {
    fn never(&mut self, is_so: bool, contradiction: &'static str) {
        self.0.extend(is_so.then_some(contradiction));
    }

    fn on_the_ball(&mut self, repetition: &Repetition, decision: &Decision, page: &Page) {
        let (words, score) = (page.remarks.join(" "), decision.score());
        let says = |part: &str| words.contains(part);
        let is_praised = says("good choice") || says("worth the risk");
        self.never(is_praised != (score >= Some(80)), "praise and the score disagree");
        self.never(
            says("better to") != score.is_some_and(|it| it < 80),
            "advice and score disagree",
        );
        self.never(is_praised && decision.choice.is_standing(), "standing still is praised");
        self.never(is_praised && decision.own().comes_off < 0.1, "what never works is praised");
        let [best, worst] = [decision.options.first(), decision.options.last()].map(Option::unwrap);
        self.never(score.is_some() && best.worth - worst.worth < 0.1, "a score among equals");

        let own: Vec<_> = page.bars.iter().filter(|bar| bar.is_own).collect();
        self.never(own.len() != 1 || own[0].score != score, "his bar is not his score");
        self.never(score.is_some() && page.bars[0].score != Some(100), "the top bar is not best");
        self.never(!page.bars.is_sorted_by(|a, b| a.score >= b.score), "the bars are out of order");
        let phrases: Vec<_> =
            page.bars.iter().map(|it| it.label.split(':').next().unwrap()).collect();
        let is_twice = |phrase| phrases.iter().filter(|it| *it == phrase).count() > 1;
        self.never(phrases.iter().any(is_twice), "two options have one name");
        let advice = format!("better to {},", phrases[0]);
        self.never(
            says("better to") && (page.bars[0].is_own || !says(&advice)),
            "the wrong advice",
        );

        let open =
            page.remarks.iter().find(|it| it.starts_with("Open:")).cloned().unwrap_or_default();
        let is_named = |mate: PlayerId, after: &[&str]| {
            after.iter().any(|after| open.contains(&(repetition.name(mate) + after)))
        };
        for mate in team_mates(repetition.frame(decision.tick), repetition.trainee) {
            let is_open = is_named(mate, &[",", ".", " "]);
            let passes = || decision.options.iter().filter(|it| it.choice.receiver() == Some(mate));
            let has_arrow = page.signs.contains(&Sign::OpenPass(mate));
            self.never(is_open != has_arrow, "the arrows and the words name other open men");
            self.never(
                is_open != passes().any(|it| it.comes_off > 0.64),
                "open, and odds, disagree",
            );
            if decision.choice.receiver() == Some(mate) {
                let is_plainly_open = is_named(mate, &[",", ".", " and"]);
                self.never(
                    is_plainly_open && score.is_some_and(|it| it < 50),
                    "an open pass is poor",
                );
                self.never(!is_open && says("good choice"), "a pass that was shut is called good");
                self.never(is_plainly_open && says("risk"), "an open pass is called a risk");
            }
        }

        let went_wrong = ["they got the ball", "taken off", "went out", "offside", "too many"];
        let went_wrong = went_wrong.into_iter().any(says);
        let went_right =
            ["it got there", "kept the ball.", "went in", "was won"].into_iter().any(says);
        self.never(went_right && says("did not come off"), "it came off and did not");
        self.never(went_wrong && says("That was a good choice"), "a failure is passed over");
        let touches = repetition.happenings().filter_map(|(tick, what)| match what {
            Happening::Touch { touch, .. } if tick > decision.tick => Some(touch),
            _ => None,
        });
        let touches: Vec<_> = touches.filter(|it| it.kind.gives_possession()).collect();
        let next =
            touches.iter().find(|touch| touch.by != repetition.trainee).map(|touch| touch.by);
        let is_as_taped = match decision.outcome {
            Outcome::Reached(mate) | Outcome::LostBy(mate) => next == Some(mate),
            Outcome::Lost => next.is_some_and(|by| by.side() != repetition.trainee.side()),
            Outcome::Success => repetition.verdict().is_some_and(|it| it.is_success),
            _ => true,
        };
        self.never(!is_as_taped, "the outcome is not what happened");
        let mut his = touches.iter().take_while(|touch| touch.by == repetition.trainee);
        let struck = his.any(|touch| matches!(touch.kind, TouchKind::Strike(_)));
        self.never(decision.choice == Choice::Nothing && struck, "he did play the ball");
    }

    fn off_the_ball(&mut self, movement: &Movement, page: &Page) {
        let words = page.remarks.join(" ");
        let is_an_arrow = |sign: &Sign| !matches!(sign, Sign::Track(_) | Sign::Place(_));
        self.never(page.signs.iter().any(is_an_arrow), "a passing arrow off the ball");
        self.never(words.contains("Open"), "open men off the ball");
        let score = movement.score();
        self.never(words.contains("did it") != (score > Some(0)), "the tally is not the score");
        let is_faulted = words.contains("stood still") || words.contains("went elsewhere");
        self.never(is_faulted != score.is_some_and(|it| it < 100), "the faults are not the score");
    }
}

/// The debrief of a repetition. It panics if that contradicts itself or the repetition.
pub(super) fn checked(repetition: &Repetition) -> Debrief {
    let debrief = Debrief::of(repetition);
    assert!(!debrief.moments.is_empty(), "a debrief says something");
    let has_turned = repetition.beats.windows(2).any(|pair| {
        pair[0].intent.zip(pair[1].intent).is_some_and(|(before, now)| before.aim != now.aim)
    });
    for moment in &debrief.moments {
        let (page, mut found) = (repetition.page(moment), Found::default());
        match moment {
            Moment::OnTheBall(decision) => {
                found.never(repetition.is_a_defender(), "a defender is judged as a passer");
                found.never(decision.looks > Some(0) && !has_turned, "a look that he never took");
                found.never(decision.tick >= repetition.end(), "judged when it was all over");
                found.on_the_ball(repetition, decision, &page);
            }
            Moment::OffTheBall(movement) => found.off_the_ball(movement, &page),
        }
        let labels = page.bars.iter().map(|bar| &bar.label);
        let words = Vec::from_iter(page.remarks.iter().chain(labels).cloned()).join(" ");
        found.never(moment.score().is_none() != words.contains("No score"), "no score, unsaid");
        let is_a_shirt = |word: &str| word.parse::<Shirt>().is_ok();
        found.never(
            words.contains('_') || words.contains("case") || words.split(' ').any(is_a_shirt),
            "jargon",
        );
        let drill = &repetition.practice.drill.name;
        assert!(found.0.is_empty(), "{drill}, seed {}: {:?} in {words}", repetition.seed, found.0);
    }
    debrief
}
