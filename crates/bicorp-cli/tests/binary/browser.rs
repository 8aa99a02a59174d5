//! Headless Chromium, driven through its debugging pipe, so that keys and downloads are real.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::TestDir;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --remote-debugging-pipe";

/// Only so that a hung browser fails the test.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Browser<'a> {
    dir: &'a TestDir,
    process: Child,
    messages: Receiver<Value>,
    /// What has come and has not been waited for.
    unread: Vec<Value>,
    session: Option<Value>,
}

impl<'a> Browser<'a> {
    /// Starts `$CHROMIUM`, or else `chromium`, which downloads to the dir.
    pub fn new(dir: &'a TestDir) -> Browser<'a> {
        // As root, Chromium does not start with its sandbox.
        let is_root = dir.path("").metadata().unwrap().uid() == 0;
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 </dev/null >/dev/null"#, "sh"])
            .args(FLAGS.split(' ').chain(is_root.then_some("--no-sandbox")))
            .arg(format!("--user-data-dir={}", dir.path("profile").display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (sender, messages) = channel();
        let mut replies = BufReader::new(process.stdout.take().unwrap()).split(0).map_while(Result::ok);
        std::thread::spawn(move || {
            replies.try_for_each(|reply| sender.send(serde_json::from_slice(&reply).ok()?).ok())
        });
        let mut browser = Browser { dir, process, messages, unread: Vec::new(), session: None };
        let downloads = json!({"behavior": "allow", "downloadPath": dir.path(""), "eventsEnabled": true});
        browser.call("Browser.setDownloadBehavior", downloads);
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached =
            browser.call("Target.attachToTarget", json!({"targetId": tab["targetId"], "flatten": true}));
        browser.session = Some(attached["sessionId"].clone());
        for domain in ["Page", "Runtime", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        let mut request = json!({"id": 1, "method": method, "params": parameters});
        self.session.iter().for_each(|session| request["sessionId"] = session.clone());
        write!(self.process.stdin.as_ref().unwrap(), "{request}\0").expect("is Chromium installed?");
        let reply = self.wait_for(|message| message["id"] == 1);
        assert!(reply["error"].is_null(), "{method}: {reply}");
        reply["result"].clone()
    }

    /// Fails if meanwhile the page throws, opens a dialogue or asks for anything but a file.
    fn wait_for(&mut self, is_awaited: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(at) = self.unread.iter().position(&is_awaited) {
                return self.unread.remove(at);
            }
            let message = self.messages.recv_timeout(PATIENCE).expect("is Chromium installed?");
            let faults = ["Runtime.exceptionThrown", "Page.javascriptDialogOpening"];
            assert!(faults.iter().all(|&fault| message["method"] != fault), "{message}");
            let address = message["params"]["request"]["url"].as_str();
            assert!(address.is_none_or(|address| address.starts_with("file:")), "{message}");
            self.unread.push(message);
        }
    }

    /// Loads the report in a folder of the dir.
    pub fn open(&mut self, folder: &str) {
        let address = format!("file://{}", self.dir.path(folder).join("report.html").display());
        self.unread.clear();
        self.call("Page.navigate", json!({"url": address}));
        self.wait_for(|message| message["method"] == "Page.loadEventFired");
    }

    /// The value of some JavaScript, in which `all(selector)` gives a list of elements.
    pub fn evaluate(&mut self, script: &str) -> Value {
        let expression =
            format!("var all = (selector) => [...document.querySelectorAll(selector)]; {script}");
        let request = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let reply = self.call("Runtime.evaluate", request);
        assert!(reply["exceptionDetails"].is_null(), "{script}: {reply}");
        reply["result"]["value"].clone()
    }

    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        serde_json::from_value(self.evaluate(&format!("all(`{selector}`).map((one) => one.textContent)")))
            .unwrap()
    }

    pub fn show(&mut self, view: &str) {
        self.evaluate(&format!(
            "new Promise((shown) => (onhashchange = () => shown(), location.hash = '{view}'))"
        ));
    }

    /// Gives a menu or a slider a value.
    pub fn set(&mut self, selector: &str, value: &str) {
        self.evaluate(&format!(
            "var [control] = all(`{selector}`); control.value = `{value}`;
             ['input', 'change'].forEach((name) => control.dispatchEvent(new Event(name)))"
        ));
    }

    pub fn press(&mut self, keys: &str) {
        for key in keys.chars() {
            for kind in ["keyDown", "keyUp"] {
                self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key, "text": key}));
            }
        }
    }

    /// Moves the mouse to the first match and clicks.
    pub fn click(&mut self, selector: &str) {
        let place = self.evaluate(&format!(
            "var [one] = all(`{selector}`); one.scrollIntoView({{block: 'center'}});
             var [box] = one.getClientRects(); [box.x + box.width / 2, box.y + box.height / 2]"
        ));
        for kind in ["mouseMoved", "mousePressed", "mouseReleased"] {
            let event =
                json!({"type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Clicks the button of a format, and waits for its file.
    pub fn download(&mut self, format: &str) {
        self.click(&format!("[data-format={format}] button"));
        self.wait_for(|message| {
            message["method"] == "Browser.downloadProgress" && message["params"]["state"] == "completed"
        });
    }
}

impl Drop for Browser<'_> {
    /// Chromium ends when its pipe does.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        _ = self.process.wait();
    }
}
