//! Headless Chromium, driven through its DevTools pipe. It opens only files and loopback servers that the test made.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

/// Chromium takes commands on descriptor 3, and answers on 4.
const START: &str = r#"exec "$(command -v chromium || command -v chromium-browser || command -v google-chrome)" \
    "$@" 3<&0 4>&1 </dev/null >"$HOME/log" 2>&1"#;
const FLAGS: [&str; 10] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-extensions",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    home: TempDir,
    session: Option<String>,
    sent: u64,
    events: Vec<Value>,
}

impl Browser {
    pub fn start() -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut process = Command::new("sh")
            .args(["-c", START, "sh"])
            .args(FLAGS)
            .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}/profile", home.path().display()))
            .env("HOME", home.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (pipe, (sender, messages)) = (BufReader::new(process.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            let mut messages = pipe.split(0).map_while(|message| serde_json::from_slice(&message.ok()?).ok());
            messages.try_for_each(|message: Value| sender.send(message))
        });
        let mut browser = Self { process, messages, home, session: None, sent: 0, events: Vec::new() };
        browser.new_tab();
        browser
    }

    /// Opens an empty tab, and drives that from now on. Returns what [`Self::switch_to`] takes to go back.
    pub fn new_tab(&mut self) -> Option<String> {
        let before = self.session.take();
        let target = self.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].clone();
        let attached = self.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}));
        self.session = attached["sessionId"].as_str().map(String::from);
        for domain in ["Page", "Runtime", "Log", "Network"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
        self.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        self.resize(1280);
        before
    }

    /// Returns the tab that it leaves.
    pub fn switch_to(&mut self, tab: Option<String>) -> Option<String> {
        std::mem::replace(&mut self.session, tab)
    }

    fn receive(&mut self) -> Value {
        self.messages.recv_timeout(Duration::from_secs(120)).unwrap_or_else(|error| {
            let log = std::fs::read_to_string(self.home.path().join("log")).unwrap_or_default();
            panic!("no answer from Chromium, which scripts/test installs: {error}\n{log}")
        })
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.sent += 1;
        let mut request = json!({"id": self.sent, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = json!(session);
        }
        // If Chromium has gone, `receive` says why.
        let _ = self.process.stdin.as_ref().unwrap().write_all(format!("{request}\0").as_bytes());
        loop {
            let message = self.receive();
            if message["id"] == self.sent {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].clone();
            }
            self.events.push(message);
        }
    }

    pub fn resize(&mut self, width: u32) -> &mut Self {
        let metrics = json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
        self
    }

    /// Loads a file, having checked the page before it. `place` is the part of the address from `#` on.
    pub fn open(&mut self, file: &Path, place: &str) -> &mut Self {
        self.assert_quiet();
        self.visit(&format!("file://{}{place}", file.display()))
    }

    pub fn visit(&mut self, url: &str) -> &mut Self {
        self.events.clear();
        self.call("Page.navigate", json!({"url": url}));
        let has_loaded = |events: &[Value]| {
            let mut since = events.iter().skip_while(|event| event["method"] != "Network.requestWillBeSent");
            since.any(|event| event["method"] == "Page.loadEventFired")
        };
        while !has_loaded(&self.events) {
            let event = self.receive();
            self.events.push(event);
        }
        self
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        let answer = self.call(
            "Runtime.evaluate",
            json!({"expression": expression, "returnByValue": true, "awaitPromise": true}),
        );
        assert!(answer["exceptionDetails"].is_null(), "{expression}: {answer}");
        answer["result"]["value"].clone()
    }

    /// The text of each element that matches and can be seen, with its spacing made even.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let seen =
            format!("[...document.querySelectorAll({})].filter(e => e.checkVisibility())", json!(selector));
        let texts = self
            .eval(&format!("{seen}.map(e => (e.innerText ?? e.textContent).replace(/\\s+/g, ' ').trim())"));
        serde_json::from_value(texts).unwrap()
    }

    #[track_caller]
    pub fn shows(&mut self, selector: &str, words: &str) -> &mut Self {
        // A change of address reaches the page a moment after the key that made it.
        let pause = || std::thread::sleep(Duration::from_millis(20));
        let is_shown = (0..500).any(|_| self.texts(selector).join(" ").contains(words) || (pause(), false).1);
        assert!(is_shown, "expected `{words}` in `{selector}`, found {:?}", self.texts(selector));
        self
    }

    /// Presses each key, which is a character or a name such as `Enter`.
    pub fn press(&mut self, keys: &[&str]) -> &mut Self {
        for &key in keys {
            let (code, text) = match key {
                "Enter" => (13, "\r"),
                "Tab" => (9, ""),
                _ => (0, if key.chars().count() == 1 { key } else { "" }),
            };
            for kind in ["keyDown", "keyUp"] {
                let event = json!({"type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code});
                self.call("Input.dispatchKeyEvent", event);
            }
        }
        self
    }

    pub fn type_in(&mut self, text: &str) -> &mut Self {
        self.call("Input.insertText", json!({"text": text}));
        self
    }

    /// Presses Tab until the keyboard is on an element that matches.
    #[track_caller]
    pub fn tab_to(&mut self, selector: &str) -> &mut Self {
        let is_there = format!("document.activeElement.matches({})", json!(selector));
        assert!(
            (0..60).any(|_| self.press(&["Tab"]).eval(&is_there) == true),
            "Tab never reaches {selector}"
        );
        self
    }

    /// The errors and warnings of the console since the last call.
    pub fn complaints(&mut self) -> Vec<Value> {
        self.eval("0");
        let kinds = ["Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"];
        self.events.extract_if(.., |event| kinds.iter().any(|kind| event["method"] == *kind)).collect()
    }

    /// Asserts that the console is empty, and that the page has asked for nothing but itself.
    #[track_caller]
    pub fn assert_quiet(&mut self) {
        assert_eq!(self.complaints(), Vec::<Value>::new());
        let requests = self.events.iter().filter(|event| event["method"] == "Network.requestWillBeSent");
        let urls: Vec<_> = requests.map(|event| &event["params"]["request"]["url"]).collect();
        assert!(urls.len() <= 1, "{urls:?}");
    }
}

/// Chromium ends, with all its processes, when its pipe is closed.
impl Drop for Browser {
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        while self.messages.recv_timeout(Duration::from_secs(10)).is_ok() {}
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
