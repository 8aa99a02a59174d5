//! The only way to the network, for the dictionaries and models that a user asks for by name.

mod freedict;

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use bicorp_base::{Error, Result};
use ureq::tls::{RootCerts, TlsConfig};

pub use freedict::locate_freedict;

const ANSWER_TIME: Duration = Duration::from_secs(300);
const CONNECT_TIME: Duration = Duration::from_secs(30);
/// Two gigabytes at two megabits a second.
const DOWNLOAD_TIME: Duration = Duration::from_secs(8000);

/// Where downloads of one kind are kept.
pub fn cache(kind: &str) -> Result<PathBuf> {
    let usual = || Some(dirs::cache_dir()?.join("bicorp"));
    let folder = env::var_os("BICORP_CACHE").map(PathBuf::from).or_else(usual);
    Ok(folder
        .ok_or_else(|| Error::option("the cache folder", "unknown", "named in BICORP_CACHE"))?
        .join(kind))
}

/// The body at an address. Reading it fails if it is cut short.
// The provider that is not deprecated takes minutes to compile, and the files are public.
#[allow(deprecated)]
pub fn get(url: &str) -> std::result::Result<ureq::Body, ureq::Error> {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into());
    let config = ureq::Agent::config_builder()
        .tls_config(tls.build())
        .timeout_connect(Some(CONNECT_TIME))
        .timeout_recv_response(Some(ANSWER_TIME))
        .timeout_global(Some(DOWNLOAD_TIME));
    Ok(config.build().new_agent().get(url).call()?.into_body())
}
