//! One browser with one tab, in which a site's pages are opened.

use std::path::Path;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use bstr::ByteSlice;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::command::{command, session_limits};
use super::devtools::{BrowserError, DevTools, Message, parse_json};
use super::script::script;
use super::site::{ORIGIN, Site};
use super::stuck::{CpuMeter, Scripts, find_endless_function};
use crate::base::run_outcome::Limits;
use crate::base::text::clip;
use crate::engine::referee::page::Rect;
use crate::exec::{Clock, ExecError, Executor, Launch, StdioMode, Usage};

const WINDOW: Rect = Rect { x: 0, y: 0, width: 1280, height: 1024 };
/// Without `allow-popups` and `allow-downloads`, a page can open no window and save no file.
const CONTENT_POLICY: &str =
    "sandbox allow-scripts allow-same-origin allow-forms allow-modals allow-pointer-lock";
/// An answer that takes this long, with the page's own code not to blame, is not coming.
const LONGEST_WAIT: Duration = Duration::from_secs(120);
/// Once a page has been stuck, it is given no longer than this.
const LATER_PATIENCE: Duration = Duration::from_secs(1);

/// What pins the chance and the calendar of a page.
#[derive(Clone, Copy, Default)]
pub struct Visit {
    pub seed: u64,
    /// How many pages have been opened since storage was emptied. With 0, it is emptied.
    pub reloads: u32,
    /// The virtual time since then.
    pub elapsed: Duration,
}

pub struct Tab<'a> {
    devtools: DevTools<'a>,
    pub site: Site<'a>,
    /// The processor time that the page's code may take without a pause.
    patience: Duration,
    /// `None` until a page is opened, and again once it is stuck or has crashed.
    open: Option<OpenTab>,
}

struct OpenTab {
    context: Value,
    session: String,
    window: Value,
    /// What names the injected script.
    injected: Option<Value>,
    scripts: Scripts,
}

impl<'a> Tab<'a> {
    /// Starts the browser. `limits` are a case's.
    pub fn start(
        executor: &'a mut Executor,
        program: &Path,
        site: Site<'a>,
        limits: Limits,
    ) -> Result<Self, ExecError> {
        let launch = Launch {
            command: &command(program, executor.is_confined(), limits),
            // The browser makes a socket there, whose whole path must be short.
            env: &[("TMPDIR", ".")],
            files: &[],
            limits: session_limits(limits),
            stdio: StdioMode::Pipes,
            clock: Clock::REAL,
            keep_files: false,
        };
        let devtools = DevTools::new(executor.start_browser(&launch)?);
        Ok(Self { devtools, site, patience: limits.cpu, open: None })
    }

    /// Shows that the browser works, before any student's code has run. Returns its name and version.
    pub fn try_out(&mut self) -> Result<String, BrowserError> {
        // This holds for every tab, frame and worker.
        self.call_browser("Fetch.enable", json!({}))?;
        self.open_tab()?;
        let has_webgl = "JSON.stringify(Boolean(new OffscreenCanvas(1, 1).getContext('webgl')))";
        if !self.evaluate::<bool>(has_webgl)? {
            return Err(BrowserError::Refused("it has no WebGL".into()));
        }
        Ok(self.call_browser("Browser.getVersion", json!({}))?["product"].as_str().unwrap_or_default().into())
    }

    /// Begins to load a page. It has been loaded once it has obeyed the action `load`.
    pub fn navigate(&mut self, address: &str, visit: Visit) -> Result<(), BrowserError> {
        if self.open.is_none() {
            self.open_tab()?;
        }
        if let Some(identifier) = self.open.as_mut().and_then(|open| open.injected.take()) {
            self.call("Page.removeScriptToEvaluateOnNewDocument", identifier)?;
        }
        let source = script(visit.seed, visit.reloads, visit.elapsed.as_millis() as u64);
        let identifier = self.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": source}))?;
        self.open.iter_mut().for_each(|open| open.injected = Some(identifier.clone()));
        if visit.reloads == 0 {
            self.call(
                "Storage.clearDataForOrigin",
                json!({"origin": ORIGIN, "storageTypes": "cookies,indexeddb"}),
            )?;
        }
        // An address that differs only after a `#` would load nothing.
        let address = address.split('#').next().unwrap_or(address);
        match &self.call("Page.navigate", json!({"url": address}))?["errorText"] {
            Value::String(error) => Err(BrowserError::Refused(clip(error, 200))),
            _ => Ok(()),
        }
    }

    /// The value of an expression that gives JSON, or a promise of it.
    pub fn evaluate<T: DeserializeOwned>(&mut self, expression: &str) -> Result<T, BrowserError> {
        let answer =
            self.call("Runtime.evaluate", json!({"expression": expression, "awaitPromise": true}))?;
        let result = &answer["result"];
        if answer.get("exceptionDetails").is_some() {
            let words = result["description"].as_str().and_then(|words| words.lines().next());
            return Err(BrowserError::Refused(clip(words.unwrap_or_default(), 200)));
        }
        parse_json(result["value"].as_str().unwrap_or_default())
            .map_err(|error| BrowserError::Refused(clip(error.to_string(), 200)))
    }

    /// A PNG of part of the page, at `scale` pixels to each of the page's.
    pub fn capture(&mut self, area: Rect, scale: f64) -> Result<Vec<u8>, BrowserError> {
        let Rect { x, y, width, height } = area;
        let fits = x.saturating_add_unsigned(width) as u32 <= WINDOW.width
            && y.saturating_add_unsigned(height) as u32 <= WINDOW.height;
        let clip = json!({"x": x, "y": y, "width": width, "height": height, "scale": scale});
        self.set_window("normal")?;
        let taken =
            self.call("Page.captureScreenshot", json!({"clip": clip, "captureBeyondViewport": !fits}))?;
        self.set_window("minimized")?;
        let png = BASE64_STANDARD.decode(taken["data"].as_str().unwrap_or_default());
        png.map_err(|error| BrowserError::Refused(error.to_string()))
    }

    pub fn log(&self) -> &[u8] {
        self.devtools.log()
    }

    pub fn has_ended(&self) -> bool {
        self.devtools.has_ended()
    }

    /// Ends the browser.
    pub fn finish(self) -> Result<(Site<'a>, Usage), ExecError> {
        Ok((self.site, self.devtools.finish()?))
    }

    fn open_tab(&mut self) -> Result<(), BrowserError> {
        let context = self.call_browser("Target.createBrowserContext", json!({}))?;
        let in_context = |mut params: Value| {
            params["browserContextId"] = context["browserContextId"].clone();
            params
        };
        self.call_browser("Browser.setDownloadBehavior", in_context(json!({"behavior": "deny"})))?;
        let target = self.call_browser("Target.createTarget", in_context(json!({"url": "about:blank"})))?;
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        let session = self.call_browser("Target.attachToTarget", attach)?["sessionId"].take();
        let window = self.call_browser("Browser.getWindowForTarget", target)?["windowId"].take();
        let session = session.as_str().unwrap_or_default().into();
        self.open = Some(OpenTab { context, session, window, injected: None, scripts: Scripts::default() });
        let size =
            json!({"width": WINDOW.width, "height": WINDOW.height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", size)?;
        for domain in ["Page", "Inspector", "Debugger"] {
            self.call(&format!("{domain}.enable"), json!({}))?;
        }
        // A `debugger` statement is then passed over.
        self.call("Debugger.setBreakpointsActive", json!({"active": false}))?;
        self.set_window("minimized")
    }

    /// A minimised window is never painted, which halves the work, and keeps real time out of the page.
    fn set_window(&mut self, state: &str) -> Result<(), BrowserError> {
        let window = self.open.as_ref().map(|open| &open.window);
        let bounds = json!({"windowId": window, "bounds": {"windowState": state}});
        self.call_browser("Browser.setWindowBounds", bounds).map(drop)
    }

    fn call_browser(&mut self, method: &str, params: Value) -> Result<Value, BrowserError> {
        let id = self.devtools.send(None, method, params);
        self.await_answer(id)
    }

    fn call(&mut self, method: &str, params: Value) -> Result<Value, BrowserError> {
        let session = self.open.as_ref().map(|open| &*open.session);
        let id = self.devtools.send(session, method, params);
        self.await_answer(id)
    }

    /// Meanwhile it answers the page's requests, and holds the page to its limit.
    fn await_answer(&mut self, id: u64) -> Result<Value, BrowserError> {
        let (started, mut meter) = (Instant::now(), CpuMeter::new());
        while started.elapsed() < LONGEST_WAIT {
            match meter.receive(&mut self.devtools)? {
                Some(Message { id: Some(own), result, error, .. }) if own == id => {
                    let refusal = |error: Value| clip(error["message"].as_str().unwrap_or_default(), 200);
                    return error.map_or(Ok(result), |error| Err(BrowserError::Refused(refusal(error))));
                }
                Some(event) => self.handle(event)?,
                None => {}
            }
            if meter.used > self.patience
                && let Some(open) = self.open.as_mut().filter(|open| open.injected.is_some())
            {
                let site = find_endless_function(&mut self.devtools, &open.session, &mut open.scripts)?;
                self.patience = self.patience.min(LATER_PATIENCE);
                return Err(self.close(BrowserError::Stuck(site)));
            }
        }
        Err(BrowserError::Silent)
    }

    /// Gives up the tab, and returns the reason.
    fn close(&mut self, reason: BrowserError) -> BrowserError {
        if let Some(open) = self.open.take() {
            self.devtools.send(None, "Target.disposeBrowserContext", open.context);
        }
        reason
    }

    fn handle(
        &mut self,
        Message { method, session_id, result: event, .. }: Message,
    ) -> Result<(), BrowserError> {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        if method == "Fetch.requestPaused" {
            self.serve(&event["requestId"], &text(&event["request"]["url"]), &text(&event["resourceType"]));
        }
        let Some(open) = self.open.as_mut().filter(|open| session_id.as_ref() == Some(&open.session)) else {
            return Ok(());
        };
        match &*method {
            "Debugger.scriptParsed" => open.scripts.add(&event),
            // The debugger stops a page just before its heap is full.
            "Debugger.paused" if event["reason"] == "OOM" => {
                return Err(self.close(BrowserError::OutOfMemory));
            }
            "Debugger.paused" => _ = self.devtools.send(Some(&open.session), "Debugger.resume", json!({})),
            "Page.javascriptDialogOpening" => {
                self.devtools.send(
                    Some(&open.session),
                    "Page.handleJavaScriptDialog",
                    json!({"accept": true}),
                );
            }
            "Inspector.targetCrashed" => {
                let is_memory = ["OOM", "ut of memory", "invalid size error"]
                    .iter()
                    .any(|sign| self.log().contains_str(sign));
                return Err(self.close(if is_memory {
                    BrowserError::OutOfMemory
                } else {
                    BrowserError::Crashed
                }));
            }
            _ => {}
        }
        Ok(())
    }

    /// No request is ever let through.
    fn serve(&mut self, request: &Value, address: &str, kind: &str) {
        let Some(response) = self.site.answer(address, kind) else {
            self.devtools.send(
                None,
                "Fetch.failRequest",
                json!({"requestId": request, "errorReason": "Failed"}),
            );
            return;
        };
        let headers = [
            ("Content-Type", &*response.content_type),
            ("Content-Security-Policy", CONTENT_POLICY),
            ("Access-Control-Allow-Origin", "*"),
            ("Cache-Control", "no-store"),
        ];
        let answer = json!({
            "requestId": request,
            "responseCode": 200,
            "responseHeaders": headers.map(|(name, value)| json!({"name": name, "value": value})),
            "body": BASE64_STANDARD.encode(response.body),
        });
        self.devtools.send(None, "Fetch.fulfillRequest", answer);
    }
}
