//! From an address to the page, a view, an export or a change.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bicorp::Project;
use bicorp::internal::{Query, Refusal, change, export, served_page, view};
use percent_encoding::percent_decode_str;
use tiny_http::{Method, Request};

use crate::guard::{header_values, secret};
use crate::reply::Reply;

/// Room for a thousand decisions on long sentences.
const MAX_BODY_MEGABYTES: usize = 4;

pub(crate) struct Routes {
    folder: PathBuf,
    nonce: String,
}

impl Routes {
    pub fn new(folder: &Path) -> io::Result<Routes> {
        Ok(Routes { folder: folder.to_owned(), nonce: secret()? })
    }

    /// `address` is what follows the token.
    pub fn answer(&self, address: &str, request: &mut Request) -> Reply {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let reply = match (request.method(), path, path.strip_prefix("/api/")) {
            // The page's own addresses are relative, and need the slash.
            (Method::Get | Method::Head, "", _) => Ok(Reply::redirect(format!("{}/", request.url()))),
            (Method::Get | Method::Head, "/", _) => Ok(Reply::page(&served_page(), &self.nonce)),
            (Method::Get | Method::Head, _, Some(route)) => self.get(route, query),
            (Method::Post, _, Some(route)) => match read_body(request) {
                Ok(body) => self.open().and_then(|project| change(&project, route, &body)).map(Reply::json),
                Err(reply) => Ok(reply),
            },
            (_, _, Some(_)) => {
                Ok(Reply::error(405, "use GET or POST").with("Allow", "GET, HEAD, POST".into()))
            }
            (_, _, None) => Ok(Reply::error(404, "there is nothing at this address")),
        };
        reply.unwrap_or_else(Reply::from)
    }

    fn get(&self, route: &str, query: &str) -> Result<Reply, Refusal> {
        let (query, project) = (parse_query(query)?, self.open()?);
        if route == "export" && !query.has("count") {
            export(&project, &query).map(Reply::download)
        } else {
            view(&project, route, &query).map(Reply::json)
        }
    }

    /// Each request opens the project anew. That costs little, and it then sees whatever `run` or `add` last wrote.
    fn open(&self) -> Result<Project, Refusal> {
        Ok(Project::open(&self.folder)?)
    }
}

fn parse_query(query: &str) -> Result<Query, Refusal> {
    let decode = |text: &str| match percent_decode_str(&text.replace('+', " ")).decode_utf8() {
        Ok(decoded) => Ok(decoded.into_owned()),
        Err(_) => Err(Refusal::Invalid("the address is not in UTF-8".to_owned())),
    };
    let parameter = |part: &str| {
        let (name, value) = part.split_once('=').unwrap_or((part, ""));
        Ok((decode(name)?, decode(value)?))
    };
    query.split('&').map(parameter).collect()
}

/// It must be called JSON, which a form cannot do, and another origin's script only after asking leave.
fn read_body(request: &mut Request) -> Result<Vec<u8>, Reply> {
    let is_json = |value: &str| {
        value.split(';').next().is_some_and(|kind| kind.trim().eq_ignore_ascii_case("application/json"))
    };
    if !header_values(request, "Content-Type").any(is_json) {
        return Err(Reply::error(415, "send the change as application/json"));
    }
    let (max_bytes, mut body) = (MAX_BODY_MEGABYTES << 20, Vec::new());
    let stated = request.body_length().unwrap_or_default();
    if stated <= max_bytes {
        let read = request.as_reader().take(max_bytes as u64 + 1).read_to_end(&mut body);
        read.map_err(|error| Reply::error(400, &format!("the change was cut short: {error}")))?;
    }
    if stated.max(body.len()) > max_bytes {
        return Err(Reply::error(
            413,
            &format!("a change takes at most {MAX_BODY_MEGABYTES} MB; send it in parts"),
        ));
    }
    Ok(body)
}
