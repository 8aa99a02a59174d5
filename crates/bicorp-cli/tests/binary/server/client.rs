use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::{EXAMPLE, TestDir};

/// A server of `results`, which is killed when this is dropped.
pub struct Served {
    process: Child,
    pub client: Client,
}

#[derive(Clone)]
pub struct Client {
    /// Such as `127.0.0.1:8000`.
    pub host: String,
    pub token: String,
}

pub struct Response {
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

/// The example's results, and a server of them.
pub fn example() -> (TestDir, Served) {
    let dir = TestDir::new();
    dir.run(&format!("run {EXAMPLE}"));
    let served = Served::start(&dir);
    (dir, served)
}

/// A decision on the sentence pair of a row.
pub fn on_sentences(row: &Value, verdict: impl Into<Value>) -> Value {
    let [source, target] = ["source", "target"].map(|side| &row["texts"][side]["text"]);
    json!({"kind": "sentence", "source": source, "target": target, "verdict": verdict.into()})
}

pub fn on_terms(source: &str, target: &str, verdict: &str) -> Value {
    json!({"kind": "term", "source": source, "target": target, "verdict": verdict})
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("no list: {value}"))
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("no text: {value}"))
}

/// The stretches of a marked text with their links, cut as JavaScript would.
pub fn marked(value: &Value) -> Vec<(String, u64)> {
    let units: Vec<u16> = text(&value["text"]).encode_utf16().collect();
    let stretch = |mark: &Value| {
        let [start, end, link] = [0, 1, 2].map(|at| mark[at].as_u64().unwrap());
        (String::from_utf16(&units[start as usize..end as usize]).unwrap(), link)
    };
    list(&value["marks"]).iter().map(stretch).collect()
}

impl Served {
    pub fn start(dir: &TestDir) -> Served {
        let mut process = dir.command("serve results --no-open").stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let address =
            lines.find_map(|line| Some(line.strip_prefix("http://")?.to_owned())).expect("an address");
        let (host, token) = address.trim_end_matches('/').split_once('/').unwrap();
        Served { process, client: Client { host: host.to_owned(), token: token.to_owned() } }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

impl std::ops::Deref for Served {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Client {
    /// Sends a request line without its version, these headers and no others, and a body.
    pub fn send(&self, line: &str, headers: &[String], body: &[u8]) -> io::Result<Response> {
        let mut stream = TcpStream::connect(&self.host)?;
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        stream.write_all(
            &[format!("{line} HTTP/1.1\r\nConnection: close\r\n{headers}\r\n").as_bytes(), body].concat(),
        )?;
        let mut received = Vec::new();
        stream.read_to_end(&mut received)?;
        let end =
            received.windows(4).position(|four| four == b"\r\n\r\n").ok_or(io::ErrorKind::UnexpectedEof)?;
        let head = String::from_utf8_lossy(&received[..end]).into_owned();
        Ok(Response { status: head[9..12].parse().unwrap(), head, body: received[end + 4..].to_vec() })
    }

    /// Whatever is at an address below the token.
    pub fn fetch(&self, address: &str) -> Response {
        self.send(&format!("GET /{}/{address}", self.token), &[format!("Host: {}", self.host)], b"").unwrap()
    }

    /// The headers of a change that the page sends.
    pub fn page_headers(&self, length: usize) -> [String; 4] {
        [
            format!("Host: {}", self.host),
            format!("Origin: http://{}", self.host),
            "Content-Type: application/json".to_owned(),
            format!("Content-Length: {length}"),
        ]
    }

    pub fn try_post(&self, route: &str, body: impl ToString) -> io::Result<Response> {
        let body = body.to_string();
        self.send(
            &format!("POST /{}/api/{route}", self.token),
            &self.page_headers(body.len()),
            body.as_bytes(),
        )
    }

    pub fn get(&self, route: &str) -> Value {
        self.fetch(&format!("api/{route}")).json(200)
    }

    pub fn rows(&self, route: &str) -> Vec<Value> {
        list(&self.get(route)["rows"]).to_vec()
    }

    pub fn total(&self, route: &str) -> usize {
        self.get(route)["total"].as_u64().unwrap() as usize
    }

    pub fn post(&self, route: &str, body: Value) -> Value {
        self.try_post(route, body).unwrap().json(200)
    }

    pub fn decide(&self, decisions: &[Value]) -> Value {
        self.post("decide", json!({ "decisions": decisions }))
    }
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    #[track_caller]
    pub fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text());
        serde_json::from_slice(&self.body).unwrap()
    }

    /// Checks that it is an error with this status, whose message holds `cause`.
    #[track_caller]
    pub fn fails(&self, status: u16, cause: &str) {
        let error = self.json(status);
        assert!(text(&error["error"]).contains(cause), "{error}");
    }
}
