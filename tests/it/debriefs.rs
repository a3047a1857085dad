//! What scripted trainees are told after each shipped drill.
