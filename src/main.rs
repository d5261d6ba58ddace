//! The `pinsetter` command.

fn main() -> std::process::ExitCode {
    pinsetter::cli::main()
}
