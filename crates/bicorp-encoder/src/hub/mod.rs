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
    let environment = Environment::read();
    let repository =
        environment.cache.as_ref().map(|cache| cache.join(format!("models--{}", name.replace('/', "--"))));
    let own = download::cache("encoders").map(|cache| cache.join(name));
    let mut cached = repository.as_deref().and_then(snapshot).into_iter().chain(own.as_ref().ok().cloned());
    if let Some(folder) = cached.find(|folder| ModelConfig::is_complete(folder)) {
        return Ok(folder);
    }
    let mut client = Client::new(&environment, name);
    if environment.is_offline {
        let cause = "HF_HUB_OFFLINE is set, and no cache has the whole model";
        return Err(client.error(cause, "unset that once, or give the model's folder"));
    }
    progress.begin(&format!("Downloading {name}"), 0);
    let listing = client.pin_commit_of(MODULES)?;
    // The shared cache is laid out by commits, which a mirror may not name, and it may be read-only.
    if let (Some(repository), Some(commit)) =
        (repository.filter(|_| environment.is_cache_wanted), client.commit())
        && let Ok(snapshot) = Output::unlocked(repository.join("snapshots").join(commit))
    {
        fetch(&client, name, &listing, &snapshot)?;
        Output::unlocked(repository.join("refs"))?.file("main", |file| file.write_all(commit.as_bytes()))?;
        return Ok(snapshot.folder().into());
    }
    let own = own?;
    fetch(&client, name, &listing, &Output::unlocked(&own)?)?;
    Ok(own)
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

/// Downloads what a folder lacks: all settings first, and weights only if those can be run.
fn fetch(client: &Client, name: &str, listing: &[u8], output: &Output) -> Result<()> {
    let (folder, unusable) =
        (output.folder(), |cause: crate::Cause| super::unusable(Path::new(name), &cause));
    let modules: Vec<Module> = serde_json::from_slice(listing).map_err(|cause| unusable(cause.into()))?;
    output.file(MODULES, |file| file.write_all(listing))?;

    let modules = || modules.iter().filter(|module| module.path.is_empty() || is_safe_path(&module.path));
    let copy = |module: &Module, file: &str| {
        client.copy(format!("{}/{file}", module.path).trim_start_matches('/'), folder)
    };
    for module in modules() {
        // Each kind of module lacks some of the files, and `ModelConfig` reports any that is needed.
        module.settings_files().iter().try_for_each(|file| copy(module, file).map(drop))?;
    }
    ModelConfig::check_settings(folder).map_err(unusable)?;
    for module in modules().filter(|module| module.has_weights()) {
        if !copy(module, WEIGHTS[0])? {
            copy(module, WEIGHTS[1])?;
        }
    }
    Ok(())
}
