//! Teaching, predicting and imitating.
