//! A model by its Hugging Face name: from the cache of Python's libraries, from our own, or else downloaded.

use std::io;
use std::path::{Path, PathBuf};

use bicorp_base::{Error, Progress, Result};
use bicorp_output::Output;
use bicorp_readers::download;

use crate::model::{MODULES, ModelConfig, Module, WEIGHTS};

const ENDPOINT: &str = "https://huggingface.co";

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
    let listing = hf_hub::Cache::from_env().model(name.into()).get(MODULES);
    if let Some(folder) =
        listing.as_deref().and_then(Path::parent).filter(|folder| ModelConfig::is_complete(folder))
    {
        return Ok(folder.into());
    }
    let folder = download::cache("encoders")?.join(name);
    if !ModelConfig::is_complete(&folder) {
        progress.begin(&format!("Downloading {name}"), 0);
        fetch(name, &folder)?;
    }
    Ok(folder)
}

/// Whether a name stays inside the address or folder that it is joined to.
fn is_safe_path(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    name.split('/').all(|part| !part.trim_matches('.').is_empty() && part.chars().all(is_allowed))
}

fn fetch(name: &str, folder: &Path) -> Result<()> {
    let endpoint = std::env::var("HF_ENDPOINT").unwrap_or_else(|_| ENDPOINT.into());
    let address = format!("{}/{name}/resolve/main", endpoint.trim_end_matches('/'));
    let failed = |cause: &dyn std::fmt::Display| {
        Error::download(
            address.clone(),
            cause.to_string(),
            "check the model's name and try again, or give its folder",
        )
    };
    let listing = download::get(&format!("{address}/{MODULES}")).and_then(|mut body| body.read_to_vec());
    let listing = listing.map_err(|cause| failed(&cause))?;
    let modules: Vec<Module> = serde_json::from_slice(&listing).map_err(|cause| failed(&cause))?;
    for module in modules.iter().filter(|module| module.path.is_empty() || is_safe_path(&module.path)) {
        let (path, (settings, has_weights)) = (&module.path, module.files());
        let output = Output::unlocked(folder.join(path))?;
        // Each kind of module lacks some of the files, and `ModelConfig` reports any that is needed.
        let copy = |file: &str| {
            let place = format!("{path}/{file}");
            match download::get(&format!("{address}/{}", place.trim_start_matches('/'))) {
                Err(ureq::Error::StatusCode(404)) => Ok(false),
                Err(cause) => Err(failed(&cause)),
                Ok(body) => match output.file(file, |to| io::copy(&mut body.into_reader(), to).map(drop)) {
                    Err(Error::Write { cause, .. }) => Err(failed(&cause)),
                    written => written.map(|()| true),
                },
            }
        };
        settings.iter().try_for_each(|file| copy(file).map(drop))?;
        module.check(output.folder()).map_err(|cause| super::unusable(Path::new(name), &cause))?;
        if has_weights && !copy(WEIGHTS[0])? {
            copy(WEIGHTS[1])?;
        }
    }
    // The listing is what marks a model as present, so it comes last.
    Output::unlocked(folder)?.file(MODULES, |file| file.write_all(&listing))
}
