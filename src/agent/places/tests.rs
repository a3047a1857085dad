use proptest::prelude::*;

use super::*;
use crate::{
    agent::cases::{self, Chapter},
    files::{DataFolder, Source},
};

fn shipped() -> Vec<PlaceCase> {
    cases::read(&DataFolder::shipped().find("cases/places.ron").unwrap()).unwrap().heading.places
}

fn places(cases: &[PlaceCase]) -> Places {
    Places::by_rule(|_| Vec2::ZERO).with(cases)
}

#[test]
fn each_situation_has_a_shipped_case_that_gives_its_place_and_is_named_for_it() {
    let (cases, places) = (shipped(), places(&shipped()));
    assert_eq!(Vec::from_iter(cases.iter().map(|case| case.when)), Occasion::all());
    for case in cases {
        let (at, scatter) = places.blend(case.when.typical());
        assert!(at.distance(case.at) + scatter.distance(case.scatter) < 0.01, "{case}");
        assert_eq!(Occasion::nearest(case.when.typical()), case.when);
    }
}

#[test]
fn places_read_back_as_they_are_written() {
    let mut style = Chapter::style(Vec::new());
    style.heading.places = shipped();
    assert_eq!(cases::read(&Source { path: "a.ron".into(), text: style.text("") }).unwrap(), style);
}

#[test]
fn a_place_that_cannot_be_is_reported_with_its_line() {
    for (case, cause) in [
        ("(Attack, Halfway, Centre, Back, FarWing), at: (0, 0)", "with the ball in the Centre"),
        ("(Attack, Halfway, Wing, Keeper, NearWing), at: (0, 0)", "Keeper's side is Middle"),
        ("(Attack, Halfway, Wing, Back, Middle), at: (90, 0)", "90 is out of range"),
    ] {
        let text = format!("(version: 2, places: [\n(when: {case}, scatter: (1, 1))])");
        let error = cases::read(&Source { path: "a.ron".into(), text }).unwrap_err().to_string();
        assert!(error.starts_with("a.ron:2:") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_diamond_of_four_and_one_twice_its_size_have_the_same_parts() {
    let diamond = [Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y, Vec2::X];
    for own in diamond {
        let larger = diamond.map(|place| 2.0 * place + 7.0);
        let part = LineAndSide::among(own, diamond.into_iter());
        assert_eq!(part, LineAndSide::among(2.0 * own + 7.0, larger.into_iter()));
        assert!(part.0.unwrap().normalize().abs_diff_eq(own, 1e-5));
    }
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn the_blend_has_no_jump_and_is_the_same_on_both_wings(
        ball in (-56.0..56.0_f32, -38.0..38.0_f32),
        part in proptest::option::of((-2.5..2.5_f32, -2.5..2.5_f32)),
    ) {
        static PLACES: std::sync::LazyLock<Places> = std::sync::LazyLock::new(|| places(&shipped()));
        let (ball, part) = (Vec2::from(ball), LineAndSide(part.map(Vec2::from)));
        let at = |ball, part| PLACES.blend((Phase::Defence, ball, part)).0;
        let mirror = Vec2::new(1.0, -1.0);
        prop_assert!(at(ball, part).distance(at(ball * mirror, part.mirrored()) * mirror) < 0.01);
        prop_assert!(at(ball, part).distance(at(ball + 0.1, part)) < 0.6);
    }
}
