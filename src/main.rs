fn main() -> std::process::ExitCode {
    playmark::run()
}
