//! Which browser is used, and with what flags and limits.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::base::run_outcome::Limits;
use crate::exec::find_program;

/// Names the browser, as a program on the `PATH` or as a path.
pub const BROWSER_VARIABLE: &str = "PLAYMARK_BROWSER";
/// Ubuntu's `chromium-browser` starts a snap, which cannot run in the sandbox, so it comes late.
const NAMES: &[&str] = &["chromium", "google-chrome-stable", "google-chrome", "chromium-browser", "chrome"];

/// What the browser may hold, beside the page's own memory.
pub const BROWSERS_MEMORY: u64 = 1 << 30;
/// For a whole session. Each turn of the page's own code has the case's limit.
const SESSION_CPU: Duration = Duration::from_secs(300);

const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-pipe",
    "--user-data-dir=profile",
    "--no-startup-window",
    "--no-first-run",
    "--log-level=2",
    // With no sandbox of ours, these are what keeps a page from the network. Numeric addresses are covered too.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--block-new-web-contents",
    "--deny-permission-prompts",
    // The browser's own errands.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-extensions",
    "--disable-component-extensions-with-background-pages",
    "--disable-breakpad",
    "--disable-field-trial-config",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,MediaRouter,\
     SpareRendererForSitePerProcess,BackForwardCache,HttpsUpgrades,Translate,OptimizationHints,RenderDocument,\
     IsolateSandboxedIframes",
    "--password-store=basic",
    "--use-mock-keychain",
    "--mute-audio",
    // Drawing in software gives the same pixels on every machine.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-gpu-compositing",
    "--disable-gpu-rasterization",
    "--disable-accelerated-2d-canvas",
    "--disable-gpu-watchdog",
    "--disable-dev-shm-usage",
    "--force-color-profile=srgb",
    "--hide-scrollbars",
    "--lang=en-US",
    // The window is minimised, and must run at full speed all the same.
    "--disable-background-timer-throttling",
    "--disable-renderer-backgrounding",
    "--disable-hang-monitor",
];

/// The user's own browser, if there is one.
pub fn find_browser() -> Option<PathBuf> {
    match std::env::var(BROWSER_VARIABLE).ok().filter(|name| !name.is_empty()) {
        Some(path) if path.contains('/') => find_program(std::path::absolute(path).ok()?.to_str()?),
        Some(name) => find_program(&name),
        None => NAMES.iter().find_map(|name| find_program(name)),
    }
}

/// What the browser needs to read outside the system folders, such as Chrome's own folder under `/opt`.
pub fn readable_for_browser() -> Vec<PathBuf> {
    let Some(program) = find_browser() else { return Vec::new() };
    let real = program.canonicalize().unwrap_or_else(|_| program.clone());
    let installation = real.parent().filter(|folder| folder.join("icudtl.dat").is_file()).map(PathBuf::from);
    [program, "/var/cache/fontconfig".into()].into_iter().chain(installation).collect()
}

/// `page` are the limits of a case.
pub(super) fn command(program: &Path, is_confined: bool, page: Limits) -> Vec<String> {
    // The browser wants the protocol on descriptors 3 and 4.
    let shell = ["/bin/sh", "-c", r#"exec "$@" 3<&0 4>&1 </dev/null >&2"#, "sh"];
    let mut command: Vec<String> = shell.map(String::from).into();
    command.push(program.to_string_lossy().into());
    command.extend(FLAGS.iter().map(|&flag| flag.into()));
    command.push(format!("--js-flags=--max-old-space-size={}", (page.memory >> 20).max(64)));
    // Its own sandbox refuses to serve root, and needs namespaces, which ours forbids.
    if is_confined || rustix::process::geteuid().is_root() {
        command.extend(["--no-sandbox", "--no-zygote"].map(String::from));
    }
    command
}

pub(super) fn session_limits(page: Limits) -> Limits {
    let cpu = SESSION_CPU.max(page.cpu * 10);
    Limits {
        cpu,
        wall: cpu * 2,
        memory: BROWSERS_MEMORY.saturating_add(page.memory),
        output: 256 << 20,
        disk: 256 << 20,
        processes: 64,
        stack: 8 << 20,
    }
}
