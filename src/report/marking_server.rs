//! Serving the marking page to one person's browser.
//!
//! It listens on the loopback address only. Every address starts with a secret, and no request names a file.

use std::io::{self, Cursor};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tiny_http::{Header, Method, Request, Response, Server};

use super::html::marking::{ASSETS, Wanted, identity, overview, shell, view};
use crate::base::file_set::read_up_to;
use crate::base::notices::Logged;
use crate::base::text::pluralize;
use crate::marks::results::Results;
use crate::records::marking::{SaveError, Session};
use crate::records::run::{Reports, pictures, publish};

const MOST_BODY_BYTES: u64 = 256 << 10;
/// Below those that the system hands out by itself.
const PORTS: std::ops::Range<u16> = 20_000..30_000;

type Answer = Response<Cursor<Vec<u8>>>;

pub struct MarkingServer {
    server: Server,
    site: Arc<Site>,
}

struct Site {
    port: u16,
    secret: String,
    session: Mutex<Session>,
    hides_names: AtomicBool,
    reports: &'static Reports,
}

impl MarkingServer {
    /// Without a `port`, it tries the one that this marker had for this run before. A browser keeps drafts and
    /// unsent changes by port, so they are then found again.
    pub fn bind(
        mut session: Session,
        port: Option<u16>,
        hides_names: bool,
        reports: &'static Reports,
    ) -> io::Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let usual = PORTS.start + (identity(&session).number() % PORTS.len() as u64) as u16;
        let listener = port.map_or_else(|| bind(usual).or_else(|_| bind(0)), bind)?;
        // Connections inherit it. Otherwise the body of an answer waits for its headers to be acknowledged.
        let _ = rustix::net::sockopt::set_tcp_nodelay(&listener, true);
        let port = listener.local_addr()?.port();
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(io::Error::other)?;
        let secret = format!("{:032x}", u128::from_le_bytes(secret));
        // The first use of a language's colours is slow, and the page need not wait for it.
        view(&mut session, &Wanted::default(), hides_names);
        let server = Server::from_listener(listener, None).map_err(io::Error::other)?;
        let site =
            Site { port, secret, session: Mutex::new(session), hides_names: hides_names.into(), reports };
        Ok(Self { server, site: Arc::new(site) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.site.port, self.site.secret)
    }

    /// Answers until `stop` is set. Nothing more is saved while the session that it returns is held.
    pub fn serve(&self, stop: &AtomicBool) -> io::Result<MutexGuard<'_, Session>> {
        while !stop.load(Ordering::Relaxed) {
            let Some(mut request) = self.server.recv_timeout(Duration::from_millis(100))? else { continue };
            let site = Arc::clone(&self.site);
            // Publishing may have to wait for a regrade, and saving must not wait with it.
            std::thread::Builder::new().spawn(move || {
                let answer = site.answer(&mut request);
                _ = request.respond(answer);
            })?;
        }
        Ok(self.site.session())
    }
}

impl Site {
    /// It has taken in whatever has changed in the folder.
    fn session(&self) -> MutexGuard<'_, Session> {
        let mut session = self.session.lock().unwrap_or_else(PoisonError::into_inner);
        session.refresh();
        session
    }

    fn answer(&self, request: &mut Request) -> Answer {
        let answer = self.route(request).unwrap_or_else(|refusal| refusal);
        let policy = format!("{}; frame-ancestors 'none'", ASSETS.policy());
        let headers = [
            ("Content-Security-Policy", &*policy),
            ("Referrer-Policy", "no-referrer"),
            ("Cache-Control", "no-store"),
            ("X-Content-Type-Options", "nosniff"),
            ("Cross-Origin-Resource-Policy", "same-origin"),
            ("Cross-Origin-Opener-Policy", "same-origin"),
        ];
        headers.into_iter().fold(answer.with_chunked_threshold(usize::MAX), with_header)
    }

    fn route(&self, request: &mut Request) -> Result<Answer, Answer> {
        if !self.is_from_the_page(request) {
            log::debug!("refusing a request that names another host or origin");
            return Err(empty(403));
        }
        let path = request.url().split('?').next().unwrap_or_default().to_owned();
        let (secret, page) =
            path.strip_prefix('/').and_then(|path| path.split_once('/')).ok_or_else(|| empty(404))?;
        // Hashes are compared in constant time.
        if blake3::hash(secret.as_bytes()) != blake3::hash(self.secret.as_bytes()) {
            return Err(empty(404));
        }
        let hides_names = self.hides_names.load(Ordering::Relaxed);
        match (request.method().clone(), page) {
            (Method::Get, "") => Ok(content("text/html; charset=utf-8", shell(&self.session()).0.into())),
            (Method::Get, _) => self.picture(page).ok_or_else(|| empty(404)),
            (Method::Post, "view") => {
                let wanted = body(request)?;
                Ok(json(200, &view(&mut self.session(), &wanted, hides_names)))
            }
            (Method::Post, "overview") => Ok(json(200, &overview(&self.session(), hides_names).0)),
            (Method::Post, "names") => {
                self.hides_names.store(body(request)?, Ordering::Relaxed);
                Ok(json(200, &()))
            }
            (Method::Post, "change") => {
                let change = body(request)?;
                match self.session().change(&change) {
                    Ok(()) => Ok(json(200, &())),
                    Err(error @ SaveError::Refused(_)) => Err(failure(422, &error)),
                    Err(error @ SaveError::CannotWrite(_)) => Err(failure(500, &error)),
                }
            }
            (Method::Post, "publish") => self.publish(),
            _ => Err(empty(404)),
        }
    }

    /// Another site's page can make a browser send a request, but cannot choose these headers.
    fn is_from_the_page(&self, request: &Request) -> bool {
        let values = |name| {
            request
                .headers()
                .iter()
                .filter(move |header| header.field.equiv(name))
                .map(|header| header.value.as_str())
        };
        let is_own = |host: &str| {
            ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", self.port))
        };
        values("Host").next().is_some()
            && values("Host").all(is_own)
            && values("Origin").all(|origin| origin.strip_prefix("http://").is_some_and(is_own))
    }

    /// One of the pictures that the results hold in memory.
    fn picture(&self, page: &str) -> Option<Answer> {
        let name = page.strip_prefix(pictures::FOLDER)?.strip_prefix('/')?;
        let session = self.session();
        let mut all = session.class().flat_map(|(_, result)| pictures::of(result));
        all.find(|png| png.file_name() == name).map(|png| content("image/png", png.0.to_vec()))
    }

    fn publish(&self) -> Result<Answer, Answer> {
        let folder = self.session().folder.clone();
        let (results, _) =
            publish(&folder, self.reports, &mut Logged).map_err(|error| failure(500, &error))?;
        Ok(json(200, &published(&results)))
    }
}

pub fn published(results: &Results) -> String {
    let counted = || results.submissions.iter().filter(|result| result.is_counted());
    let (marked, all) = (counted().filter(|result| result.mark.is_some()).count(), counted().count());
    format!("Published. There is a mark for {marked} of {}.", pluralize(all, "submission"))
}

fn body<T: DeserializeOwned>(request: &mut Request) -> Result<T, Answer> {
    let too_large =
        || failure(413, &format!("this is larger than the limit of {} KiB", MOST_BODY_BYTES >> 10));
    if request.body_length().is_some_and(|length| length as u64 > MOST_BODY_BYTES) {
        return Err(too_large());
    }
    let bytes = read_up_to(request.as_reader(), 0, MOST_BODY_BYTES).map_err(|_| too_large())?;
    serde_json::from_slice(&bytes)
        .map_err(|error| failure(400, &format!("the request cannot be read: {error}")))
}

fn with_header(answer: Answer, (name, value): (&str, &str)) -> Answer {
    Header::from_bytes(name, value).into_iter().fold(answer, Response::with_header)
}

fn content(kind: &str, bytes: Vec<u8>) -> Answer {
    with_header(Response::from_data(bytes), ("Content-Type", kind))
}

fn json(status: u16, value: &impl Serialize) -> Answer {
    content("application/json", serde_json::to_vec(value).unwrap_or_default()).with_status_code(status)
}

fn failure(status: u16, cause: &impl ToString) -> Answer {
    json(status, &json!({"error": cause.to_string()}))
}

fn empty(status: u16) -> Answer {
    Response::from_data(Vec::new()).with_status_code(status)
}
