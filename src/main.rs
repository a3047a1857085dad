//! The `touchline` command.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    touchline::cli::main()
}

/// A page calls what the library exports.
#[cfg(target_arch = "wasm32")]
fn main() {
    use touchline as _;
}
