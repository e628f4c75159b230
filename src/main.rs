//! The `sand-bingo` program.

fn main() -> std::process::ExitCode {
    sand_bingo::run_program()
}
