//! The pages in headless Chromium, driven over its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::Project;
use crate::traced;
use crate::traces::WIZARD;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --remote-debugging-pipe --window-size=1280,800";
const SHOWN: &str =
    "[...document.querySelectorAll('section')].filter(s => s.checkVisibility()).map(s => s.textContent).join()";

struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Value,
    calls: u64,
    events: Vec<Value>,
}

impl Browser {
    fn start(project: &Project) -> Self {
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
        browser
    }

    fn next(&mut self) -> Value {
        let mut message = Vec::new();
        self.replies.read_until(0, &mut message).unwrap();
        serde_json::from_slice(message.strip_suffix(b"\0").expect("chromium is on PATH, and runs")).unwrap()
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": parameters});
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        write!(self.process.stdin.as_ref().unwrap(), "{request}\0").unwrap();
        loop {
            let mut message = self.next();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    /// Runs `script`, and waits for the page that it leads to.
    fn go(&mut self, script: &str) {
        self.events.retain(|event| event["method"] != "Page.loadEventFired");
        self.ask(script);
        while !self.events.iter().any(|event| event["method"] == "Page.loadEventFired") {
            let event = self.next();
            self.events.push(event);
        }
    }

    fn open(&mut self, project: &Project, file: &str) {
        self.call("Page.navigate", json!({"url": format!("file://{}/{file}", project.path().display())}));
        self.ask(
            "new Promise(done => document.readyState == 'complete' ? done() : addEventListener('load', () => done()))",
        );
    }

    fn ask(&mut self, script: &str) -> Value {
        let mut result =
            self.call("Runtime.evaluate", json!({"expression": script, "returnByValue": true, "awaitPromise": true}));
        assert!(result["exceptionDetails"].is_null(), "{result}");
        result["result"]["value"].take()
    }

    fn press(&mut self, key: &str) {
        self.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": key}));
    }

    #[track_caller]
    fn shows(&mut self, text: &str) {
        let shown = self.ask(SHOWN);
        assert!(shown.as_str().unwrap().contains(text), "{text} in {shown}");
    }

    /// Script errors, and whatever the page's policy had to block.
    fn complaints(&self) -> Vec<&Value> {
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

#[test]
#[ignore = "needs chromium"]
fn a_person_goes_from_the_index_to_the_failure_and_back_through_the_steps() {
    let project = Project::with_tests(WIZARD);
    project.newb(&["test", "--trace"], &traced(&[])).failed("traces/index.html");
    let mut browser = Browser::start(&project);
    browser.open(&project, "traces/index.html");
    browser.ask("document.querySelector('input').focus()");
    browser.call("Input.insertText", json!({"text": "PASSES"}));
    assert_eq!(browser.ask("[...document.querySelectorAll('a')].map(a => a.checkVisibility())"), json!([false, true]));

    browser.go("document.querySelector('a.failed').click()");
    browser.shows("see Enter licence");
    browser.press("ArrowUp");
    browser.press("ArrowUp");
    browser.shows("press Down");
    let pictures = "[...document.querySelectorAll('figure svg')].filter(s => s.checkVisibility() && s.getBBox().width > 600).map(s => s.classList[0])";
    assert_eq!(browser.ask(pictures), json!(["after"]));
    browser.press("ArrowLeft");
    assert_eq!(browser.ask(pictures), json!(["before"]));
    browser.ask("document.querySelector('.timeline a').click()");
    browser.shows("spawn wizard");
    browser.go("location.reload()");
    browser.shows("spawn wizard");

    let cast = browser.ask("atob(document.querySelector('a[download]').href.split(',')[1])");
    assert_eq!(cast, project.read("traces/tests_newb.yaml/breaks.cast"));
    browser.ask("HTMLAnchorElement.prototype.click = function () { window.saved = decodeURIComponent(this.href.split(',')[1]) }");
    browser.ask("document.querySelector('#step-4 [data-save]').click()");
    let saved =
        browser.ask("new DOMParser().parseFromString(saved, 'image/svg+xml').querySelector('svg > g').textContent");
    assert!(saved.as_str().unwrap().contains("Enter author name:"));
    assert_eq!(browser.complaints(), [] as [&Value; 0]);
}

#[test]
#[ignore = "needs chromium"]
fn markup_on_a_screen_or_in_a_name_stays_text() {
    let markup =
        "</text></svg></pre></title><script>window.ran=1</script><img src=x onerror='window.ran=1'>\"&amp;<!--";
    let tests =
        json!([{"name": markup, "spawn": ["cat", "shown", markup], "steps": [{"see": markup}, {"see_not": markup}]}]);
    let project = Project::with_tests(&tests.to_string());
    project
        .write("shown", format!("\x1b]0;{markup}\x07{markup}\n"))
        .newb(&["test", "--trace"], &traced(&[]))
        .failed("step 2");
    let mut browser = Browser::start(&project);
    browser.open(&project, "traces/index.html");
    let harmless = "[window.ran, document.images.length, document.scripts.length]";
    assert_eq!(browser.ask(harmless), json!([null, 0, 1]));
    browser.go("document.querySelector('a').click()");
    assert_eq!(browser.ask(harmless), json!([null, 0, 1]));
    for place in ["h1", "#step-2 svg text"] {
        assert_eq!(browser.ask(&format!("document.querySelector('{place}').textContent")), markup);
    }
    assert_eq!(browser.complaints(), [] as [&Value; 0]);
}
