//! Taking a test, and what is saved of it.

use std::{fs, path::Path, time::UNIX_EPOCH};

use super::{STUDIO, paper};
use crate::{
    refereeing::{Answer, Exam, Kind, Phase, Sitting, TestPlan},
    results::{Name, ResultsFile},
};

fn exam(name: &str, kinds: &[Kind], folder: &Path) -> Exam {
    let sitting = Sitting::begin(name.parse().unwrap(), paper(5, 4, kinds), UNIX_EPOCH);
    Exam::begin(STUDIO.clone(), sitting, folder.to_owned()).unwrap()
}

/// Returns the real seconds that the showing took.
fn watch(exam: &mut Exam, frames_a_second: f32) -> f32 {
    exam.show();
    let mut seconds = 0.0;
    while exam.phase() == Phase::Showing {
        exam.advance(1.0 / frames_a_second);
        seconds += 1.0 / frames_a_second;
    }
    seconds
}

fn watch_and_answer(exam: &mut Exam) {
    watch(exam, 60.0);
    exam.answer(exam.question().ruling).unwrap();
    exam.go_on().unwrap();
}

#[test]
fn a_clip_runs_at_real_speed_and_a_jerky_showing_is_noted() {
    let folder = tempfile::tempdir().unwrap();
    for frames_a_second in [4, 30, 144] {
        let mut exam = exam("Trainee", &[Kind::Offside], folder.path());
        let length_s = (exam.question().views.len() - 1) as f32 / 50.0;
        let late_s = watch(&mut exam, f32::from(frames_a_second)) - length_s;
        assert!((-0.001..1.001 / f32::from(frames_a_second)).contains(&late_s), "{late_s}");
        exam.answer(Answer::Onside).unwrap();
        let marked = exam.marked().unwrap();
        assert_eq!(marked.frames_a_second, Some(frames_a_second));
        assert_eq!(marked.was_jerky(), frames_a_second == 4);
    }
}

#[test]
fn there_is_one_showing_and_one_answer() {
    let folder = tempfile::tempdir().unwrap();
    let mut exam = exam("Trainee", &[Kind::Offside], folder.path());
    exam.answer(Answer::Onside).unwrap();
    assert_eq!(exam.marked(), None, "he has not seen the pass");
    watch(&mut exam, 60.0);
    exam.show();
    exam.replay();
    exam.step(-1);
    exam.go_on().unwrap();
    exam.answer(Answer::Penalty).unwrap();
    assert_eq!((exam.phase(), exam.progress()), (Phase::Asking, (1, 4)));
    assert_eq!(exam.evidence(), None);

    exam.answer(Answer::Offside).unwrap();
    exam.answer(Answer::Onside).unwrap();
    assert_eq!(exam.sitting.answers.iter().map(|m| m.given).collect::<Vec<_>>(), [Answer::Offside]);
    assert!(exam.evidence().is_some());
    exam.replay();
    exam.advance(0.1);
    assert_eq!(exam.evidence(), None);
    exam.advance(60.0);
    assert!(exam.evidence().is_some());
}

#[test]
fn answers_that_could_not_be_saved_are_saved_with_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let results = folder.path().join("results");
    fs::write(&results, "a file where the folder should be").unwrap();
    let mut exam = exam("Trainee", &[Kind::Offside], &results);
    watch_and_answer(&mut exam);
    assert!(exam.unsaved.as_ref().unwrap().to_string().contains("results"));
    fs::remove_file(&results).unwrap();
    watch_and_answer(&mut exam);
    assert!(exam.unsaved.is_none());
    assert_eq!(Sitting::gather(&[results]).0[0].answers.len(), 2);
}

#[test]
fn a_broken_file_a_newer_one_and_another_trainees_are_named_and_left_as_they_are() {
    let folder = tempfile::tempdir().unwrap();
    let mut exam = exam("Trainee", &[Kind::Offside], folder.path());
    watch_and_answer(&mut exam);
    let path = exam.sitting.path(folder.path());
    let saved = fs::read_to_string(&path).unwrap();
    for (from, to) in [("version: 2", "version: 3"), ("answers", "ans"), ("Trainee", "TRAINEE")] {
        let other = saved.replace(from, to);
        fs::write(&path, &other).unwrap();
        watch_and_answer(&mut exam);
        let refusal = exam.unsaved.as_ref().unwrap().to_string();
        assert!(refusal.starts_with(path.to_str().unwrap()), "{refusal}");
        assert_eq!(fs::read_to_string(&path).unwrap(), other);
    }
}

#[test]
fn saved_answers_come_back_and_a_name_cannot_choose_the_folder() {
    for name in ["../../up", "/etc/x", "C:\\x", "..", "L'élève \"B\"", &"𐐀".repeat(60)] {
        let folder = tempfile::tempdir().unwrap();
        let mut exam = exam(name, &[Kind::Offside, Kind::Handball], folder.path());
        (0..4).for_each(|_| watch_and_answer(&mut exam));
        assert!(exam.is_finished());
        assert_eq!(Sitting::gather(&[folder.path().to_owned()]).0, [exam.sitting]);
    }
    for name in ["", "  ", "two\nlines", &"x".repeat(61)] {
        assert!(name.parse::<Name>().is_err());
    }
}

#[test]
fn feedback_that_waits_comes_for_every_clip_after_the_last_answer() {
    let folder = tempfile::tempdir().unwrap();
    let plan = TestPlan { feedback_waits: true, ..paper(5, 3, &[Kind::Dive]) };
    let sitting = Sitting::begin("Trainee".parse().unwrap(), plan, UNIX_EPOCH);
    let mut exam = Exam::begin(STUDIO.clone(), sitting, folder.path().to_owned()).unwrap();
    for number in 1..=3 {
        assert_eq!((exam.progress().0, exam.marked(), exam.evidence()), (number, None, None));
        exam.compare();
        assert!(!exam.is_comparing());
        watch(&mut exam, 60.0);
        exam.answer(Answer::Whole(Default::default())).unwrap();
    }
    for number in 1..=3 {
        assert!(exam.progress().0 == number && exam.evidence().is_some());
        assert_eq!(exam.marked().unwrap().ruling, exam.question().ruling);
        exam.compare();
        assert_ne!(exam.marked().unwrap().ruling, exam.question().ruling);
        exam.go_on().unwrap();
    }
    assert!(exam.is_finished());
}
