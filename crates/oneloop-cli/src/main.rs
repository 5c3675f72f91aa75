//! The `oneloop` command as a program.

#[cfg(unix)]
#[global_allocator]
static ALLOCATOR: oneloop_host::Capped = oneloop_host::Capped(exit_at_the_cap);

/// Ends the command as any limit does.
#[cfg(unix)]
extern "C" fn exit_at_the_cap() {
    use std::io::Write;

    // The lock is kept, so that no other thread says it again.
    let mut error = std::io::stderr().lock();
    let _ = error.write_all(b"warning: stopped at the memory limit (ulimit)\n");
    std::process::exit(3);
}

fn main() -> std::process::ExitCode {
    #[cfg(unix)]
    oneloop_host::Capped::share_one_heap();
    oneloop_cli::run(std::env::args_os().collect())
}
