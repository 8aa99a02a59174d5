//! The files of one repository, fetched with retries. A large file goes on from where it was cut off.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

use bicorp_base::{Error, Result};
use bicorp_readers::download;
use ureq::http::{Response, StatusCode};

use super::environment::Environment;

/// The seconds before each further try, and the statuses that are worth one, as in `huggingface_hub`.
const WAITS: [u64; 5] = [1, 2, 4, 8, 8];
const PASSING_STATUSES: [u16; 6] = [408, 429, 500, 502, 503, 504];

pub(super) struct Client {
    address: String,
    authorization: Option<String>,
    revision: String,
}

impl Client {
    pub fn new(environment: &Environment, name: &str) -> Client {
        Client {
            address: format!("{}/{name}", environment.endpoint),
            authorization: environment.token.as_ref().map(|token| format!("Bearer {token}")),
            revision: "main".into(),
        }
    }

    pub fn revision(&self) -> &str {
        &self.revision
    }

    /// Gives a small file. Later ones come from its commit, if the server names that, so that all belong together.
    pub fn pin_commit_of(&mut self, file: &str) -> Result<Vec<u8>> {
        let read = || {
            let mut response = self.get(file, 0)?;
            let commit = response.headers().get("x-repo-commit").and_then(|commit| commit.to_str().ok());
            let commit =
                commit.filter(|commit| commit.len() == 40 && commit.bytes().all(|c| c.is_ascii_hexdigit()));
            Ok((commit.map(str::to_owned), response.body_mut().read_to_vec()?))
        };
        let (commit, bytes) = retry(read).map_err(|cause| self.explain(&cause))?;
        commit.into_iter().for_each(|commit| self.revision = commit);
        Ok(bytes)
    }

    /// Copies a file to the same path in a folder, unless it is there. `false` if the repository has no such file.
    pub fn copy(&self, file: &str, folder: &Path) -> Result<bool> {
        let (path, partial) = (folder.join(file), folder.join(format!("{file}.incomplete")));
        if path.is_file() {
            return Ok(true);
        }
        let unwritable = |cause| Error::write(&path, cause);
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(unwritable)?;
        let mut target = File::options().create(true).append(true).open(&partial).map_err(unwritable)?;
        // Another run may be fetching the same file, and may have finished it by the time that the lock is free.
        target.lock().map_err(unwritable)?;
        if path.is_file() {
            return Ok(true);
        }
        match retry(|| self.append_rest(file, &mut target)) {
            Ok(()) => fs::rename(&partial, &path).map(|()| true).map_err(unwritable),
            Err(ureq::Error::StatusCode(404)) => {
                fs::remove_file(&partial).map(|()| false).map_err(unwritable)
            }
            Err(cause) => Err(self.explain(&cause)),
        }
    }

    pub fn error(&self, cause: &str, remedy: &'static str) -> Error {
        Error::download(self.address.clone(), cause.into(), remedy)
    }

    fn append_rest(&self, file: &str, target: &mut File) -> std::result::Result<(), ureq::Error> {
        // The last byte is fetched again, since a server refuses a range that is empty.
        let start = target.metadata()?.len().saturating_sub(1);
        let response = self.get(file, start)?;
        target.set_len(if response.status() == StatusCode::PARTIAL_CONTENT { start } else { 0 })?;
        io::copy(&mut response.into_body().into_reader(), target)?;
        Ok(())
    }

    fn get(&self, file: &str, start: u64) -> std::result::Result<Response<ureq::Body>, ureq::Error> {
        let mut request = download::agent().get(format!("{}/resolve/{}/{file}", self.address, self.revision));
        if let Some(authorization) = &self.authorization {
            request = request.header("Authorization", authorization);
        }
        if start > 0 {
            request = request.header("Range", format!("bytes={start}-"));
        }
        request.call()
    }

    fn explain(&self, cause: &ureq::Error) -> Error {
        let remedy = match cause {
            ureq::Error::StatusCode(401 | 403) => {
                "check the model's name; a private or gated model needs a token in HF_TOKEN"
            }
            ureq::Error::StatusCode(404) => "check the model's name, or give its folder",
            _ => "try again, which keeps what has arrived, or give the model's folder",
        };
        self.error(&cause.to_string(), remedy)
    }
}

fn retry<T>(
    mut attempt: impl FnMut() -> std::result::Result<T, ureq::Error>,
) -> std::result::Result<T, ureq::Error> {
    for seconds in WAITS {
        match attempt() {
            Err(cause) if may_pass(&cause) => std::thread::sleep(Duration::from_secs(seconds)),
            result => return result,
        }
    }
    attempt()
}

/// A machine with no network, or a full disk, is reported at once.
fn may_pass(cause: &ureq::Error) -> bool {
    use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, TimedOut, UnexpectedEof};
    match cause {
        ureq::Error::StatusCode(status) => PASSING_STATUSES.contains(status),
        ureq::Error::Io(cause) => {
            matches!(
                cause.kind(),
                BrokenPipe | ConnectionAborted | ConnectionReset | TimedOut | UnexpectedEof
            )
        }
        cause => matches!(cause, ureq::Error::Timeout(_)),
    }
}
