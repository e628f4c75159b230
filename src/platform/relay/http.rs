//! The little HTTP that a relay speaks: the opening of a WebSocket, and the files of the browser build.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tungstenite::handshake::derive_accept_key;

use crate::base::error::{Error, Result};
use crate::platform::rooms::is_code;

const MAX_REQUEST_BYTES: usize = 16 << 10;
const INDEX: &str = "index.html";
const ABOUT: &str = "This is a relay for Sand Bingo, and it does not serve the game itself.\n\n\
    To join a room, start the game, choose Play, Versus, With a friend, Join a room, and paste the room's link.\n";

pub(super) enum Answer {
    Upgrade { code: String, response: String, request_bytes: usize },
    Respond(Response),
}

/// A response on its way out. The connection closes after it.
pub(super) struct Response {
    buffer: Vec<u8>,
    sent: usize,
    body: Option<io::Take<File>>,
}

impl Response {
    /// Each of `headers` ends in CR LF.
    fn new(status: &str, headers: &str, body: &str) -> Self {
        let text = format!(
            "HTTP/1.1 {status}\r\nConnection: close\r\nX-Content-Type-Options: nosniff\r\n{headers}\r\n{body}"
        );
        Self { buffer: text.into_bytes(), sent: 0, body: None }
    }

    pub fn text(status: &str, text: &str) -> Self {
        let headers =
            format!("Content-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\n", text.len());
        Self::new(status, &headers, text)
    }

    fn without_body(mut self) -> Self {
        let head = self.buffer.windows(4).position(|bytes| bytes == b"\r\n\r\n").map_or(0, |end| end + 4);
        self.buffer.truncate(head);
        Self { body: None, ..self }
    }

    /// The next bytes to send, for which it reads up to `most` of the file. `None` at the end.
    pub fn unsent(&mut self, most: usize) -> io::Result<Option<&[u8]>> {
        if let Some(body) = self.body.as_mut().filter(|_| self.sent == self.buffer.len()) {
            self.buffer.clear();
            self.sent = 0;
            body.take(most as u64).read_to_end(&mut self.buffer)?;
        }
        Ok(Some(&self.buffer[self.sent..]).filter(|rest| !rest.is_empty()))
    }

    pub fn mark_sent(&mut self, count: usize) {
        self.sent += count;
    }
}

/// The folder that holds the browser build. Nothing outside it is served, and no hidden file.
pub(crate) struct WebFolder(PathBuf);

impl WebFolder {
    pub fn open(path: &Path) -> Result<Self> {
        let root = path.canonicalize().ok().filter(|root| root.join(INDEX).is_file());
        root.map(Self).ok_or_else(|| {
            let path = path.display();
            Error::new(format!(
                "{path} has no {INDEX}; name the browser build, which `scripts/web --build` makes"
            ))
        })
    }

    fn file(&self, path: &str, known_tag: &str) -> Option<Response> {
        let is_plain = |part: &str| {
            !part.is_empty()
                && !part.starts_with('.')
                && part.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"-._+@".contains(&letter))
        };
        let name = path.strip_prefix('/').map(|name| if name.is_empty() { INDEX } else { name });
        let name = name.filter(|name| name.split('/').all(is_plain))?;
        let found = self.0.join(name).canonicalize().ok();
        let file = File::open(found.filter(|found| found.starts_with(&self.0) && found.is_file())?).ok()?;
        let facts = file.metadata().ok()?;
        let changed = facts.modified().ok()?.duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
        let tag = format!("\"{:x}-{:x}\"", facts.len(), changed.as_millis());
        let caching = format!("Cache-Control: no-cache\r\nETag: {tag}\r\n");
        // A proxy that compresses puts `W/` before the tag.
        if known_tag.ends_with(&tag) {
            return Some(Response::new("304 Not Modified", &caching, ""));
        }
        let headers =
            format!("{caching}Content-Type: {}\r\nContent-Length: {}\r\n", media_type(name), facts.len());
        Some(Response { body: Some(file.take(facts.len())), ..Response::new("200 OK", &headers, "") })
    }
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "js" | "mjs" => "text/javascript",
        "wasm" => "application/wasm",
        "css" => "text/css",
        "json" | "webmanifest" => "application/json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "txt" | "md" => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    }
}

/// What to do about the request in `head`. `None` until all of it has come.
pub(super) fn answer(head: &[u8], web: Option<&WebFolder>) -> Option<Answer> {
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    let refuse = |status, text| Some(Answer::Respond(Response::text(status, text)));
    let request_bytes = match request.parse(head) {
        Ok(httparse::Status::Complete(count)) => count,
        Ok(httparse::Status::Partial) if head.len() <= MAX_REQUEST_BYTES => return None,
        Ok(_) => return refuse("431 Request Header Fields Too Large", "The request is too long.\n"),
        Err(_) => return refuse("400 Bad Request", "That is not an HTTP request.\n"),
    };
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.and_then(|header| str::from_utf8(header.value).ok()).unwrap_or_default().trim()
    };
    let path = request.path.and_then(|path| path.split('?').next()).unwrap_or_default();
    let code = path.rsplit('/').next().filter(|code| is_code(code));
    if !matches!(request.method, Some("GET" | "HEAD")) {
        return refuse("405 Method Not Allowed", "A relay takes only GET and HEAD.\n");
    }
    let key = header("Sec-WebSocket-Key");
    if !key.is_empty() {
        if !header("Upgrade").eq_ignore_ascii_case("websocket") || header("Sec-WebSocket-Version") != "13" {
            return refuse("426 Upgrade Required", "A proxy must pass on the Upgrade header.\n");
        }
        let Some(code) = code else {
            return refuse("404 Not Found", "The address must end in a room's code.\n");
        };
        let response = format!(
            "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
             Sec-WebSocket-Accept: {}\r\n\r\n",
            derive_accept_key(key.as_bytes())
        );
        return Some(Answer::Upgrade { code: code.to_owned(), response, request_bytes });
    }
    let response = match (web.map(|web| web.file(path, header("If-None-Match"))), code) {
        (Some(Some(file)), _) => file,
        (Some(None), Some(code)) => {
            Response::new("302 Found", &format!("Location: ./#room={code}\r\nContent-Length: 0\r\n"), "")
        }
        (Some(None), None) => Response::text("404 Not Found", "There is no such file.\n"),
        (None, _) => Response::text("200 OK", ABOUT),
    };
    Some(Answer::Respond(if request.method == Some("HEAD") { response.without_body() } else { response }))
}
