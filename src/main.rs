//! The `sand-bingo` program.

fn main() -> std::process::ExitCode {
    // Mesa asks libwayland for a display whenever adapters are listed. Without this variable, as on
    // servers and in containers, libwayland prints an "error" that means nothing here.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none_or(|folder| folder.is_empty())
    {
        // SAFETY: no other thread exists yet.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", "/nonexistent") };
    }
    sand_bingo::run_program()
}
