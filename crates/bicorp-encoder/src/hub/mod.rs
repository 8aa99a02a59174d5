//! A model by its Hugging Face name: from a cache, or else downloaded to one.
//!
//! `environment` reads the settings of Hugging Face's libraries, and `client` fetches files. The cache has those
//! libraries' layout, `models--OWNER--NAME/snapshots/COMMIT/FILE` with the commit in `refs/main`, so they share it.

mod client;
mod environment;

use std::path::{Path, PathBuf};

use bicorp_base::{Error, Progress, Result};
use bicorp_output::Output;
use bicorp_readers::download;

use self::client::Client;
use self::environment::Environment;
use crate::model::{MODULES, ModelConfig, Module, WEIGHTS};

/// The model's folder.
pub(super) fn locate(model: &Path, progress: &dyn Progress) -> Result<PathBuf> {
    let name = model.to_str().filter(|name| is_safe_path(name) && name.matches('/').count() == 1);
    let name = name.ok_or_else(|| {
        Error::option(
            "the encoder",
            model.display(),
            "a folder, or a name such as sentence-transformers/LaBSE",
        )
    })?;
    let environment = Environment::read()?;
    let repository = |cache: &PathBuf| cache.join(format!("models--{}", name.replace('/', "--")));
    let snapshots = environment.caches.iter().filter_map(|cache| snapshot(&repository(cache)));
    // Version 0.1 kept its downloads under their plain names.
    let plain = download::cache("encoders").ok().map(|cache| cache.join(name));
    if let Some(folder) = snapshots.chain(plain).find(|folder| ModelConfig::is_complete(folder)) {
        return Ok(folder);
    }
    let client = Client::new(&environment, name);
    if environment.is_offline {
        let cause = format!("HF_HUB_OFFLINE is set, and {} lacks it", environment.caches[0].display());
        return Err(client.error(&cause, "unset that once, or give the model's folder"));
    }
    progress.begin(&format!("Downloading {name}"), 0);
    fetch(client, name, &repository(&environment.caches[0]))
}

/// The folder of a cached repository's main branch.
fn snapshot(repository: &Path) -> Option<PathBuf> {
    let commit = std::fs::read_to_string(repository.join("refs/main")).ok()?;
    Some(repository.join("snapshots").join(commit.trim()))
}

/// Whether a name stays inside the address or folder that it is joined to.
fn is_safe_path(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    name.split('/').all(|part| !part.trim_matches('.').is_empty() && part.chars().all(is_allowed))
}

/// Downloads what the repository's snapshot lacks: all settings first, and weights only if those can be run.
fn fetch(mut client: Client, name: &str, repository: &Path) -> Result<PathBuf> {
    let unusable = |cause: crate::Cause| super::unusable(Path::new(name), &cause);
    let listing = client.pin_commit_of(MODULES)?;
    let modules: Vec<Module> = serde_json::from_slice(&listing).map_err(|cause| unusable(cause.into()))?;
    let folder = repository.join("snapshots").join(client.revision());
    Output::unlocked(&folder)?.file(MODULES, |file| file.write_all(&listing))?;

    let modules = || modules.iter().filter(|module| module.path.is_empty() || is_safe_path(&module.path));
    let copy = |module: &Module, file: &str| {
        client.copy(format!("{}/{file}", module.path).trim_start_matches('/'), &folder)
    };
    for module in modules() {
        // Each kind of module lacks some of the files, and `ModelConfig` reports any that is needed.
        module.files().0.iter().try_for_each(|file| copy(module, file).map(drop))?;
    }
    ModelConfig::check_settings(&folder).map_err(unusable)?;
    for module in modules().filter(|module| module.files().1) {
        if !copy(module, WEIGHTS[0])? {
            copy(module, WEIGHTS[1])?;
        }
    }
    Output::unlocked(repository.join("refs"))?
        .file("main", |file| file.write_all(client.revision().as_bytes()))?;
    Ok(folder)
}
