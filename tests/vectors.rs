//! Every file under `vectors/` is a test of its own.

fn main() -> std::process::ExitCode {
    pinsetter::run_vectors("vectors")
}
