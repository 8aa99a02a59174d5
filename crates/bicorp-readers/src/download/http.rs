//! The HTTP client.

use std::time::Duration;

use ureq::tls::{RootCerts, TlsConfig};

const RESPONSE_TIMEOUT: Duration = Duration::from_secs(300);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);
/// Two gigabytes at two megabits a second.
const DOWNLOAD_TIMEOUT: Duration = Duration::from_secs(8000);

/// The body at an address. Reading it fails if it is cut short.
// The provider that is not deprecated takes minutes to compile, and the files are public.
#[allow(deprecated)]
pub fn get(url: &str) -> Result<ureq::Body, ureq::Error> {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into());
    let config = ureq::Agent::config_builder()
        .tls_config(tls.build())
        .timeout_connect(Some(CONNECT_TIMEOUT))
        .timeout_recv_response(Some(RESPONSE_TIMEOUT))
        .timeout_global(Some(DOWNLOAD_TIMEOUT));
    Ok(config.build().new_agent().get(url).call()?.into_body())
}
