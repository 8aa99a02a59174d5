//! The files of one repository, fetched with retries. A large file goes on from where it was cut off.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom};
use std::path::Path;
use std::time::Duration;

use bicorp_base::{Error, Result};
use bicorp_readers::download;
use ureq::http::{Response, StatusCode};

use super::environment::Environment;

/// The seconds before each further try, and the statuses that are worth one, as in `huggingface_hub`.
const WAITS: [u64; 5] = [1, 2, 4, 8, 8];
const PASSING_STATUSES: [u16; 6] = [408, 429, 500, 502, 503, 504];
/// The time for a body, after which the rest is asked for anew. The HTTP client cannot tell stalled from slow.
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct Client {
    address: String,
    authorization: Option<String>,
    commit: Option<String>,
}

impl Client {
    pub fn new(environment: &Environment, name: &str) -> Client {
        Client {
            address: format!("{}/{name}", environment.endpoint),
            authorization: environment.token.as_ref().map(|token| format!("Bearer {token}")),
            commit: None,
        }
    }

    pub fn commit(&self) -> Option<&str> {
        self.commit.as_deref()
    }

    /// Gives a small file. Later ones come from its commit, if the server names that, so that all belong together.
    pub fn pin_commit_of(&mut self, file: &str) -> Result<Vec<u8>> {
        let read = |patience| {
            let mut response = self.get(file, 0, patience)?;
            let commit = response.headers().get("x-repo-commit").and_then(|commit| commit.to_str().ok());
            let commit =
                commit.filter(|commit| commit.len() == 40 && commit.bytes().all(|c| c.is_ascii_hexdigit()));
            Ok((commit.map(str::to_owned), response.body_mut().read_to_vec()?))
        };
        let (commit, bytes) = retry(read, || 0).map_err(|cause| self.explain(&cause))?;
        self.commit = commit;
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
        // On Windows a file that is opened to append can be neither locked nor cut.
        let target = File::options().create(true).write(true).truncate(false).open(&partial);
        let target = target.map_err(unwritable)?;
        // Another run may be fetching the same file, and may have finished it by the time that the lock is free.
        target.lock().map_err(unwritable)?;
        if path.is_file() {
            return Ok(true);
        }
        if self.commit.is_none() {
            // What an earlier run left may be of another version.
            target.set_len(0).map_err(unwritable)?;
        }
        let length = || target.metadata().map_or(0, |metadata| metadata.len());
        match retry(|patience| self.append_rest(file, &target, patience), length) {
            Ok(()) => fs::rename(&partial, &path).map(|()| true).map_err(unwritable),
            Err(ureq::Error::StatusCode(404)) => {
                // Another run may have removed it.
                _ = fs::remove_file(&partial);
                Ok(false)
            }
            Err(cause) => Err(self.explain(&cause)),
        }
    }

    pub fn error(&self, cause: &str, remedy: &'static str) -> Error {
        Error::download(self.address.clone(), cause.into(), remedy)
    }

    fn append_rest(
        &self,
        file: &str,
        mut target: &File,
        patience: Duration,
    ) -> std::result::Result<(), ureq::Error> {
        // The last byte is fetched again, since a server refuses a range that is empty.
        let start = target.metadata()?.len().saturating_sub(1);
        let response = self.get(file, start, patience)?;
        target.set_len(if response.status() == StatusCode::PARTIAL_CONTENT { start } else { 0 })?;
        target.seek(SeekFrom::End(0))?;
        io::copy(&mut response.into_body().into_reader(), &mut target)?;
        Ok(())
    }

    fn get(
        &self,
        file: &str,
        start: u64,
        patience: Duration,
    ) -> std::result::Result<Response<ureq::Body>, ureq::Error> {
        let address = format!("{}/resolve/{}/{file}", self.address, self.commit().unwrap_or("main"));
        let mut request = download::agent().get(address).config().timeout_recv_body(Some(patience)).build();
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

/// Tries until it has failed too often without more `progress` than before. Each failure doubles the time for a body,
/// so a slow server that cannot resume is given enough in the end.
fn retry<T>(
    attempt: impl Fn(Duration) -> std::result::Result<T, ureq::Error>,
    progress: impl Fn() -> u64,
) -> std::result::Result<T, ureq::Error> {
    let (mut failures, mut furthest) = (0, progress());
    loop {
        match attempt(PATIENCE * (1 << failures)) {
            Err(cause) if may_pass(&cause) && progress() > furthest => (failures, furthest) = (0, progress()),
            Err(cause) if may_pass(&cause) && failures < WAITS.len() => {
                std::thread::sleep(Duration::from_secs(WAITS[failures]));
                failures += 1;
            }
            result => return result,
        }
    }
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
