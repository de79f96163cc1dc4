//! Drives the solver's own trials by coverage: `cargo +nightly fuzz run solver_calls`.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| jointly::sat::Solver::fuzz(bytes));
