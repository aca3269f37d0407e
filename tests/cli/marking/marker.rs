//! A running `playmark mark`, and the requests that its page would make.

use std::cell::Cell;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{Run, TestDir};

/// Dropping it kills the server.
pub struct Marker {
    process: Child,
    output: BufReader<ChildStdout>,
    pub address: String,
    pub port: u16,
    /// Such as `/SECRET/`.
    pub root: String,
    tab: Cell<u32>,
}

/// No two changes of a test run share an id.
fn fresh_number() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Marker {
    /// `line` is what follows `playmark mark`.
    pub fn start(dir: &TestDir, line: &str) -> Self {
        let words = shell_words::split(&format!("mark {line}")).unwrap();
        let mut command = dir.command(&words.iter().map(String::as_str).collect::<Vec<_>>());
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        let Some(address) =
            output.by_ref().lines().map(Result::unwrap).find(|line| line.starts_with("http://"))
        else {
            panic!("no address was printed\n{}", Run::from(process.wait_with_output().unwrap()));
        };
        let (port, secret) = address.strip_prefix("http://127.0.0.1:").unwrap().split_once('/').unwrap();
        let (port, root) = (port.parse().unwrap(), format!("/{secret}"));
        Self { process, output, address, port, root, tab: fresh_number().into() }
    }

    /// Presses Ctrl-C.
    pub fn stop(mut self) -> Run {
        kill_process(Pid::from_child(&self.process), Signal::INT).unwrap();
        let (mut stdout, mut stderr) = (String::new(), String::new());
        self.output.read_to_string(&mut stdout).unwrap();
        self.process.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
        Run { code: self.process.wait().unwrap().code().unwrap(), stdout, stderr }
    }

    /// `start` is such as `GET /`. Returns the status, the headers and the body.
    pub fn http(&self, start: &str, headers: &str, body: &str) -> (u16, String, String) {
        let host = if headers.contains("Host:") {
            String::new()
        } else {
            format!("Host: 127.0.0.1:{}\r\n", self.port)
        };
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let head = format!(
            "{start} HTTP/1.1\r\n{host}{headers}Connection: close\r\nContent-Length: {}\r\n",
            body.len()
        );
        stream.write_all(format!("{head}\r\n{body}").as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), head.into(), body.into())
    }

    pub fn post(&self, page: &str, body: &Value) -> (u16, Value) {
        let (status, _, body) = self.http(&format!("POST {}{page}", self.root), "", &body.to_string());
        (status, serde_json::from_str(&body).unwrap())
    }

    pub fn rows(&self) -> Vec<Value> {
        self.post("view", &json!({})).1["rows"].as_array().unwrap().clone()
    }

    pub fn row(&self, id: &str) -> Value {
        self.rows().into_iter().find(|row| row["id"] == id).unwrap()
    }

    /// The ids of those who are this marker's.
    pub fn students(&self) -> Vec<String> {
        let own = self.rows().into_iter().filter(|row| row["isMine"] == true);
        own.map(|row| row["id"].as_str().unwrap().into()).collect()
    }

    pub fn student(&self, id: &str) -> Value {
        self.post("view", &json!({"student": self.row(id)["handle"]})).1["student"].clone()
    }

    /// The changes that the page's buttons and forms stand for, in the order of the page.
    pub fn offered(&self, id: &str, attribute: &str) -> Vec<Value> {
        let student = self.student(id);
        let sections = student["sections"].as_array().unwrap().iter().chain([&student["total"]]);
        let markup: String = sections.map(|section| section.as_str().unwrap()).collect();
        let values = markup.split(&format!(" {attribute}=\"")).skip(1).map(String::from).collect::<Vec<_>>();
        let read = |rest: &String| {
            serde_json::from_str(&rest.split('"').next().unwrap().replace("&quot;", "\"")).unwrap()
        };
        values.iter().map(read).collect()
    }

    /// Later changes come as if from a tab that has made none.
    pub fn new_tab(&self) {
        self.tab.set(fresh_number());
    }

    /// A number in `at` is a line of the first file.
    pub fn try_change(&self, id: &str, mut change: Value) -> (u16, Value) {
        let student = self.student(id);
        if change["at"].is_number() {
            change["at"] = json!([student["file"], change["at"]]);
        }
        let fresh = json!(format!("t{}-{}", self.tab.get(), fresh_number()));
        for (key, value) in [("id", &fresh), ("student", &student["handle"]), ("files", &student["files"])] {
            change.as_object_mut().unwrap().entry(key).or_insert(value.clone());
        }
        self.post("change", &change)
    }

    #[track_caller]
    pub fn change(&self, id: &str, change: Value) -> &Self {
        assert_eq!(self.try_change(id, change), (200, Value::Null));
        self
    }

    #[track_caller]
    pub fn refuses(&self, id: &str, change: Value, words: &str) -> &Self {
        let (status, answer) = self.try_change(id, change);
        assert!(status == 422 && answer["error"].as_str().unwrap().contains(words), "{status} {answer}");
        self
    }

    #[track_caller]
    pub fn deduct(&self, id: &str, item: &str) -> &Self {
        self.change(id, json!({"do": "comment", "line": "style", "item": item}))
    }

    #[track_caller]
    pub fn finish(&self, id: &str) -> &Self {
        self.change(id, self.offered(id, "data-done").remove(0))
    }

    #[track_caller]
    pub fn publish(&self) -> &Self {
        let (status, answer) = self.post("publish", &Value::Null);
        assert_eq!(status, 200, "{answer}");
        self
    }
}

impl Drop for Marker {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
