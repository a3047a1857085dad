//! The test as the window runs it, without a window.

use super::{Command, Page, Quiz, picture::moment};
use crate::{
    app::viewer::scene::body::MeshCorners,
    body::pose::Pose,
    files::DataFolder,
    pitch::{Figure, Side, Snapshot, geometry::BALL_RADIUS},
    refereeing::{Answer, Exam, Sitting, TestPlan},
    results::ResultsFile,
};

fn begun(questions: usize, folder: &tempfile::TempDir) -> Quiz {
    let paper = TestPlan { seed: 11, questions, ..TestPlan::fresh() };
    Quiz::open(Some(&"Trainee".parse().unwrap()), paper, DataFolder::at(folder.path()))
}

fn exam(quiz: &mut Quiz) -> &mut Exam {
    let Page::Clip { exam, .. } = &mut quiz.page else { panic!("{:?}", quiz.trouble) };
    exam
}

fn watch_and_flag(quiz: &mut Quiz) {
    quiz.obey(Command::Show);
    exam(quiz).advance(60.0);
    quiz.obey(Command::Answer(Answer::Offside));
}

/// How far the leading attacker is beyond the line, by the corners of the meshes that are drawn.
/// It uses nothing of the referee's way of measuring, and is not told who the runner is.
fn drawn_margin_cm(picture: &Snapshot, attackers: Side, meshes: &MeshCorners) -> f32 {
    let forward = attackers.forward();
    let reach_m = |figure: &Figure| {
        meshes.reach(&Pose::playing(figure, picture.ball.position), figure.gaze, forward)
    };
    let [attack, defence] = [attackers, attackers.opponents()].map(|side| {
        let figures = side.players().map(|player| &picture.players[player.index()]);
        let mut reaches: Vec<_> = figures.filter(|figure| figure.playing).map(reach_m).collect();
        reaches.sort_by(|a, b| b.total_cmp(a));
        reaches
    });
    100.0 * (attack[0] - defence[1].max(picture.ball.position.x * forward + BALL_RADIUS))
}

#[test]
fn in_200_offside_clips_the_answer_agrees_with_the_meshes_that_are_drawn() {
    let meshes = MeshCorners::of(9);
    let folder = tempfile::tempdir().unwrap();
    let mut quiz = begun(200, &folder);
    let mut worst_cm = 0.0_f32;
    for number in 1..=200 {
        watch_and_flag(&mut quiz);
        let exam = exam(&mut quiz);
        let drawn_cm = drawn_margin_cm(&moment(exam).0, exam.question().attackers, &meshes);
        let marked = exam.marked().unwrap();
        assert_eq!(marked.is_right(), drawn_cm > 0.0, "clip {number} is drawn at {drawn_cm} cm");
        worst_cm = worst_cm.max((drawn_cm - marked.clip.margin_cm.unwrap() as f32).abs());
        quiz.obey(Command::GoOn);
    }
    println!("The drawn margin is at most {worst_cm:.2} cm from the stated one.");
    assert!(worst_cm < 2.0);
    assert_eq!(quiz.whereabouts(), "100 of 200 right");
}

#[test]
fn a_test_that_is_ended_early_keeps_its_answers_and_one_with_none_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut quiz = begun(5, &folder);
    quiz.obey(Command::End);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    quiz.obey(Command::Begin);
    watch_and_flag(&mut quiz);
    quiz.obey(Command::End);
    quiz.obey(Command::Export);
    assert_eq!(quiz.trouble, None);
    let results = folder.path().join("results");
    let [sitting] = &Sitting::gather(std::slice::from_ref(&results)).0[..] else { panic!() };
    let table = std::fs::read_to_string(sitting.path(&results).with_extension("csv"));
    assert_eq!((sitting.answers.len(), table.unwrap().lines().count()), (1, 2));
}
