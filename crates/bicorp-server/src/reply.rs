//! Responses, all with the headers that keep the project from other pages.

use std::io::Cursor;

use bicorp::internal::{Download, Refusal};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use tiny_http::{Header, Response};

/// Whatever is not named here is forbidden.
const POLICY: &str = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const PROTECTION: [(&str, &str); 5] = [
    ("Cache-Control", "no-store"),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    // Under `no-referrer` a browser may send `Origin: null` even from our own page.
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
];

/// What RFC 8187 does not allow in a file's name.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');

pub(crate) struct Reply {
    status: u16,
    body: Vec<u8>,
    headers: Vec<(&'static str, String)>,
}

impl Reply {
    fn new(media_type: &str, policy: String, body: Vec<u8>) -> Reply {
        let headers = vec![("Content-Type", media_type.to_owned()), ("Content-Security-Policy", policy)];
        Reply { status: 200, body, headers }
    }

    pub fn json(body: String) -> Reply {
        Reply::new("application/json", POLICY.to_owned(), body.into())
    }

    pub fn error(status: u16, message: &str) -> Reply {
        Reply { status, ..Reply::json(serde_json::json!({ "error": message }).to_string()) }
    }

    /// A page in which only the script and the style that bear `nonce` take effect.
    pub fn page(html: &str, nonce: &str) -> Reply {
        let policy = format!(
            "{POLICY}; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; connect-src 'self'; img-src data: blob:"
        );
        let html = ["<style", "<script type=\"module\""]
            .iter()
            .fold(html.to_owned(), |html, tag| html.replacen(tag, &format!("{tag} nonce=\"{nonce}\""), 1));
        Reply::new("text/html; charset=utf-8", policy, html.into())
    }

    pub fn download(Download { name, content }: Download) -> Reply {
        let disposition = format!("attachment; filename*=UTF-8''{}", utf8_percent_encode(&name, ESCAPED));
        Reply::new("application/octet-stream", POLICY.to_owned(), content)
            .with("Content-Disposition", disposition)
    }

    pub fn redirect(location: String) -> Reply {
        Reply { status: 307, ..Reply::json("{}".to_owned()) }.with("Location", location)
    }

    pub fn with(mut self, name: &'static str, value: String) -> Reply {
        self.headers.push((name, value));
        self
    }

    pub fn into_response(self) -> Response<Cursor<Vec<u8>>> {
        let headers = self.headers.iter().map(|(name, value)| (*name, value.as_str())).chain(PROTECTION);
        let headers = headers.filter_map(|(name, value)| Header::from_bytes(name, value).ok()).collect();
        let length = self.body.len();
        // With its length known, a browser can tell a download that was cut short.
        Response::new(self.status.into(), headers, Cursor::new(self.body), Some(length), None)
            .with_chunked_threshold(usize::MAX)
    }
}

impl From<Refusal> for Reply {
    fn from(refusal: Refusal) -> Reply {
        match refusal {
            Refusal::Invalid(message) => Reply::error(400, &message),
            Refusal::Missing(message) => Reply::error(404, &message),
            Refusal::Stale(message) => Reply::error(409, &message),
            Refusal::Failed(error @ bicorp::Error::Busy { .. }) => Reply::error(503, &error.to_string()),
            Refusal::Failed(error) => Reply::error(500, &error.to_string()),
        }
    }
}
