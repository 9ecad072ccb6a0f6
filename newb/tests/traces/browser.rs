//! Headless Chromium, driven over its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::Project;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --remote-debugging-pipe \
    --disable-smooth-scrolling --disable-back-forward-cache";
const SHOWN: &str =
    "[...document.querySelectorAll('section')].filter(s => s.checkVisibility()).map(s => s.innerText).join()";

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Value,
    calls: u64,
    events: Vec<Value>,
}

impl Browser {
    pub fn start(project: &Project) -> Self {
        // Chromium does not start as root with its sandbox on.
        let sandbox = if rustix::process::geteuid().is_root() { "--no-sandbox" } else { "" };
        let line =
            format!("exec chromium {FLAGS} {sandbox} --user-data-dir=\"$TMPDIR/profile\" 3<&0 4>&1 >/dev/null 2>&1");
        let mut shell = project.command("sh");
        let mut process = shell.args(["-c", &line]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, replies, session: Value::Null, calls: 0, events: Vec::new() };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        browser.session =
            browser.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}))["sessionId"].take();
        for domain in ["Page", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.resize(1280, 800);
        browser
    }

    /// A narrow window is a phone's.
    pub fn resize(&mut self, width: u32, height: u32) {
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    fn next(&mut self) -> Value {
        let mut message = Vec::new();
        self.replies.read_until(0, &mut message).unwrap();
        serde_json::from_slice(message.strip_suffix(b"\0").expect("chromium is on PATH, and runs")).unwrap()
    }

    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        let mut reply = self.reply_to(method, parameters);
        assert!(reply["error"].is_null(), "{reply}");
        reply["result"].take()
    }

    fn reply_to(&mut self, method: &str, parameters: Value) -> Value {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": parameters});
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        write!(self.process.stdin.as_ref().unwrap(), "{request}\0").unwrap();
        loop {
            let message = self.next();
            if message["id"] == self.calls {
                return message;
            }
            self.events.push(message);
        }
    }

    /// Runs `script`, and waits for the page that it leads to.
    pub fn go(&mut self, script: &str) {
        self.events.retain(|event| event["method"] != "Page.loadEventFired");
        // The page may be gone before it can reply, so only the script's own error counts.
        let reply = self.reply_to("Runtime.evaluate", json!({"expression": script}));
        assert!(reply["result"]["exceptionDetails"].is_null(), "{reply}");
        self.await_load();
    }

    fn await_load(&mut self) {
        while !self.events.iter().any(|event| event["method"] == "Page.loadEventFired") {
            let event = self.next();
            self.events.push(event);
        }
    }

    pub fn open(&mut self, project: &Project, file: &str) {
        self.events.retain(|event| event["method"] != "Page.loadEventFired");
        self.call("Page.navigate", json!({"url": format!("file://{}/{file}", project.path().display())}));
        self.await_load();
        // The first event may have been the empty page's.
        self.until("location.protocol == 'file:' && document.readyState == 'complete'");
    }

    pub fn ask(&mut self, script: &str) -> Value {
        let mut result =
            self.call("Runtime.evaluate", json!({"expression": script, "returnByValue": true, "awaitPromise": true}));
        assert!(result["exceptionDetails"].is_null(), "{result}");
        result["result"]["value"].take()
    }

    pub fn press(&mut self, key: &str) {
        let code = if key == "PageDown" { 34 } else { 0 };
        self.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": key, "windowsVirtualKeyCode": code}));
    }

    /// Waits until `condition` is true in the page.
    #[track_caller]
    pub fn until(&mut self, condition: &str) {
        let deadline = Instant::now() + Duration::from_secs(30);
        while self.ask(condition) != true {
            assert!(Instant::now() < deadline, "never true: {condition}");
            self.ask("new Promise(done => setTimeout(done, 20))");
        }
    }

    /// Goes to a step as its link does, counting the spawn as 0.
    pub fn step(&mut self, index: usize) {
        self.ask(&format!("document.querySelector('nav [href=\"#step-{index}\"]').click()"));
    }

    /// The text of each element that `selector` finds and that is shown.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let found = format!("[...document.querySelectorAll('{selector}')].filter(e => e.checkVisibility())");
        serde_json::from_value(self.ask(&format!("{found}.map(e => e.textContent)"))).unwrap()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) {
        let shown = self.ask(SHOWN);
        assert!(shown.as_str().unwrap().contains(text), "{text} in {shown}");
    }

    /// Script errors, and whatever the page's policy had to block.
    pub fn complaints(&self) -> Vec<&Value> {
        let methods = ["Runtime.exceptionThrown", "Log.entryAdded"];
        self.events.iter().filter(|event| methods.iter().any(|method| event["method"] == *method)).collect()
    }
}

impl Drop for Browser {
    /// It ends when its pipe closes.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}
