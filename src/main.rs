// It is quicker than the C library's, and asks for huge pages, which a great battle gains from.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    scodit::main()
}
