//! A worker for programs that cannot be their own, such as tests.

fn main() -> std::process::ExitCode {
    spirv_fuzz_vulkan::serve_if_worker();
    eprintln!("This program is started by the spirv-fuzz-vulkan library.");
    std::process::ExitCode::FAILURE
}
