//! What can be measured in one frame, and how it is said.

use super::phase::Step;
use crate::{
    laws::offside::{Line, Measure},
    pitch::{Field, PlayerId, TeamSheets, Vec3, geometry::BALL_RADIUS},
};

/// Further from the goal's mouth than this, the ball is no matter for the goal-line camera.
const NEAR_THE_GOAL_M: f32 = 1.0;

/// An attacker against the offside line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OffsideCheck {
    pub attacker: PlayerId,
    pub measure: Measure,
    /// A team-mate's touch in this very frame. Without one the position decides nothing.
    pub(crate) played: Option<Step>,
    /// How far the margin may be out.
    pub(crate) doubt_m: f32,
}

fn length(metres: f32) -> String {
    match metres.abs() {
        metres @ ..2.0 => format!("{:.0} cm", metres * 100.0),
        metres => format!("{metres:.2} m"),
    }
}

impl OffsideCheck {
    /// A position alone, with no word on who plays the ball.
    pub(crate) fn of(attacker: PlayerId, measure: Measure) -> Self {
        Self { attacker, measure, played: None, doubt_m: 0.0 }
    }

    /// Whether he would be penalised for becoming involved.
    pub(crate) fn is_offside(&self) -> bool {
        self.measure.margin_m > 0.0 && !self.is_exempt()
    }

    fn is_exempt(&self) -> bool {
        self.played.and_then(|step| step.restart).is_some_and(|kind| kind.is_exempt_from_offside())
    }

    /// A few words, such as "offside position by 23 cm".
    pub(crate) fn verdict(&self) -> String {
        match self.measure.margin_m {
            _ if self.is_exempt() => "exempt from offside".to_owned(),
            margin if margin.abs() < self.doubt_m => {
                format!(
                    "too close to call from tracking ({:+.0} ± {})",
                    100.0 * margin,
                    length(self.doubt_m)
                )
            }
            margin if self.doubt_m > 0.0 => {
                let side = if margin > 0.0 { "offside position" } else { "onside" };
                format!("{side} by {} ± {}", length(margin), length(self.doubt_m))
            }
            0.0 => "level, so onside".to_owned(),
            margin @ ..0.0 => format!("onside by {}", length(margin)),
            margin => format!("offside position by {}", length(margin)),
        }
    }

    pub(crate) fn attackers_part(&self, sheets: &TeamSheets) -> String {
        format!("{}, {}", sheets.name(self.attacker), self.measure.attacker.part)
    }

    pub(crate) fn line(&self, sheets: &TeamSheets) -> String {
        match self.measure.line {
            Line::Defender(player, extreme) => {
                format!("{}, {}", sheets.name(player), extreme.part)
            }
            Line::Ball => "the ball".to_owned(),
            Line::Halfway => "the halfway line".to_owned(),
        }
    }

    pub(crate) fn moment(&self, sheets: &TeamSheets) -> String {
        match self.played {
            Some(step) => format!("as {} {}", sheets.name(step.touch.by), step.deed()),
            None => "but no team-mate touches the ball in this frame".to_owned(),
        }
    }
}

/// The ball against the goal line, if it is near a goal's mouth.
pub(crate) fn at_the_goal_line(ball: Vec3, field: &Field) -> Option<String> {
    let over_m = ball.x.abs() - BALL_RADIUS - field.half_length;
    let is_near =
        over_m.abs() < NEAR_THE_GOAL_M && ball.y.abs() < field.goal_half_width + NEAR_THE_GOAL_M;
    // The referee sees finer than the centimetre that is recorded.
    is_near.then(|| match over_m {
        0.005.. => format!("The whole ball is over the goal line by {}", length(over_m)),
        ..-0.005 => format!("The ball is {} short of wholly over the goal line", length(over_m)),
        _ => "The ball is within a centimetre of wholly over the goal line".to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ball_whose_centre_is_over_the_line_has_not_wholly_crossed_it() {
        let said = |x: f32| at_the_goal_line(Vec3::new(x, 1.0, 0.5), &Field::FULL);
        assert!(said(52.55).unwrap().contains("6 cm short"));
        assert!(said(-52.65).unwrap().contains("over the goal line by 4 cm"));
        assert_eq!(said(40.0), None);
    }
}
