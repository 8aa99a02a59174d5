//! Who may ask: only a page of this server, or a program that was given its address.
//!
//! The token is the first part of every path. A cookie would also be sent to other servers on this machine, since
//! cookies ignore ports.

use std::hint::black_box;
use std::io;

use tiny_http::Request;

const HOST_NAMES: [&str; 2] = ["127.0.0.1", "localhost"];
/// The port that browsers leave out of `Host` and `Origin`.
const DEFAULT_PORT: u16 = 80;

pub(crate) struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    pub fn new(port: u16) -> io::Result<Guard> {
        Ok(Guard { port, token: secret()? })
    }

    pub fn url(&self) -> String {
        format!("http://{}:{}/{}/", HOST_NAMES[0], self.port, self.token)
    }

    /// The request's address after the token, or why it is refused.
    pub fn admit(&self, request: &Request) -> Result<String, &'static str> {
        // Another site can make its own name resolve to the loopback (DNS rebinding), but must then send that name.
        let hosts: Vec<&str> = header_values(request, "Host").collect();
        let host = match hosts[..] {
            [host] if self.is_own(host) => host,
            _ => return Err("this server answers only to 127.0.0.1 and localhost, at its own port"),
        };
        let is_same =
            |origin: &str| origin.strip_prefix("http://").is_some_and(|of| of.eq_ignore_ascii_case(host));
        if !header_values(request, "Origin").all(is_same) {
            return Err("this server answers only its own page");
        }
        let path = request.url().strip_prefix('/').unwrap_or_default();
        let (token, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
        if !are_equal(token.as_bytes(), self.token.as_bytes()) {
            return Err("open the whole address that `bicorp serve` printed; it is new at each start");
        }
        Ok(rest.to_owned())
    }

    fn is_own(&self, host: &str) -> bool {
        let (name, port) =
            host.split_once(':').map_or((host, Some(DEFAULT_PORT)), |(name, port)| (name, port.parse().ok()));
        port == Some(self.port) && HOST_NAMES.iter().any(|own| own.eq_ignore_ascii_case(name))
    }
}

pub(crate) fn header_values<'a>(request: &'a Request, name: &'static str) -> impl Iterator<Item = &'a str> {
    request
        .headers()
        .iter()
        .filter(move |header| header.field.equiv(name))
        .map(|header| header.value.as_str())
}

/// 128 bits from the operating system, in hexadecimal.
pub(crate) fn secret() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// Takes as long wherever the two differ, so that its time tells nothing of the token.
fn are_equal(one: &[u8], other: &[u8]) -> bool {
    let difference =
        one.iter().zip(other).fold(0, |difference, (one, other)| black_box(difference | (one ^ other)));
    one.len() == other.len() && difference == 0
}
