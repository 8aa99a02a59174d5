use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread;

use anyhow::anyhow;
use bicorp::Project;
use bicorp::internal::Listener;
use bicorp_server::Server;
use serde_json::json;

use crate::console::{Console, print_diagnostic};

/// The system's program for opening an address in the user's browser.
const OPENER: &[&str] = match (cfg!(windows), cfg!(target_os = "macos")) {
    (true, _) => &["cmd", "/c", "start"],
    (_, true) => &["open"],
    _ => &["xdg-open"],
};

#[derive(clap::Args)]
pub struct Args {
    /// The results of `run` or `bitext`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The port to listen at, on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        console.warn_of(&Project::open(&self.folder)?.warnings()?);
        let port = self.port.unwrap_or_default();
        let server = Server::bind(&self.folder, port)
            .map_err(|cause| anyhow!("cannot listen at port {port}: {cause}; choose another with --port"))?;
        let url = server.url();
        let lines = [
            format!(
                "Serving {} to this computer only, until Ctrl+C. Decisions are saved as you make them.",
                self.folder.display()
            ),
            url.clone(),
        ];
        console.summary(&json!({ "url": url }), lines)?;
        if !self.no_open {
            // Some openers return only when the browser is closed.
            thread::spawn(move || open_browser(&url));
        }
        Ok(server.run()?)
    }
}

fn open_browser(url: &str) {
    let mut opener = Command::new(OPENER[0]);
    opener.args(&OPENER[1..]).arg(url).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    if !opener.status().is_ok_and(|status| status.success()) {
        print_diagnostic("warning", &format!("no browser could be started; open {url} in one"));
    }
}
