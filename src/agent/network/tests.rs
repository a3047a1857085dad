use super::*;
use crate::files::DataFolder;

/// The error for a network with these percepts on line 2, actions on line 3 and states on line 4.
fn error(percepts: &str, actions: &str, states: &str) -> String {
    let text = format!(
        "(version: 1,\npercepts: [{percepts}],\nactions: [{actions}],\nstates: [{states}])"
    );
    Network::read(&Source { path: "net.ron".into(), text }).unwrap_err().to_string()
}

#[test]
fn a_broken_network_is_reported_with_file_line_and_cause() {
    let (late, rest) = (r#"(name: "late", from: Sense(Minute))"#, r#"(name: "rest")"#);
    let doubling: String = (1..9)
        .map(|level| format!(r#"(name: "{level}", acts: [Run("{0}"), Run("{0}")]),"#, level - 1))
        .collect();
    for (found, line, cause) in [
        (
            error(late, "", r#"(name: "rest", exits: [(when: "lat", go: "rest")])"#),
            4,
            "did you mean `late`?",
        ),
        (error("", "", r#"(name: "rest", exits: [(go: "work")])"#), 4, "no state `work`"),
        (error(r#"(name: "a", from: Not("a"))"#, "", rest), 2, "no earlier percept `a`"),
        (
            error(r#"(name: "a", from: Sense(Lead), curve: [(1, 0), (0, 1)])"#, "", rest),
            2,
            "rising inputs",
        ),
        (error(r#"(name: "a", from: Sense(Lead), curve: [(0, NaN)])"#, "", rest), 2, "from 0 to 1"),
        (error(r#"(name: "a", from: Holds(["hasBal(me)"]))"#, "", rest), 2, "unknown predicate"),
        (error(&format!("{late}, {late}"), "", rest), 2, "two percepts"),
        (
            error("", &format!(r#"(name: "0", acts: [Do("shoot")]), {doubling}"#), rest),
            3,
            "16 things at most",
        ),
        (error("", "", r#"(name: "rest", acts: [Do("pass to A")])"#), 4, "after a `Select`"),
        (error("", "", ""), 4, "needs a state"),
    ] {
        assert!(found.starts_with(&format!("net.ron:{line}:")) && found.contains(cause), "{found}");
    }
}

#[test]
fn a_curve_joins_its_points_and_is_level_beyond_them() {
    let percept = written::Percept {
        name: "late".into(),
        from: written::Input::Sense(written::Sense::Minute),
        curve: vec![(60.0, 0.0), (80.0, 1.0), (90.0, 0.5)],
    };
    assert_eq!(
        [0.0, 60.0, 65.0, 80.0, 85.0, 200.0].map(|minute| percept.shaped(minute)),
        [0.0, 0.0, 0.25, 1.0, 0.75, 0.5]
    );
}

#[test]
fn the_shipped_networks_read_back_as_they_are_saved() {
    for name in ["strategy", "instincts", "rules"] {
        let design =
            Network::read(&DataFolder::shipped().config(&format!("networks/{name}.ron")).unwrap())
                .unwrap()
                .design;
        assert_eq!(design.fault(), None);
        let saved = Source { path: "saved.ron".into(), text: design.text() };
        assert_eq!(Network::read(&saved).unwrap().design, design);
    }
}
