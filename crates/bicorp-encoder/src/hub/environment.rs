//! The settings of Hugging Face's libraries, by the names and in the order of `huggingface_hub`.

use std::env;
use std::path::PathBuf;

const ENDPOINT: &str = "https://huggingface.co";

pub(super) struct Environment {
    pub endpoint: String,
    pub token: Option<String>,
    pub is_offline: bool,
    pub cache: Option<PathBuf>,
    /// Whether downloads go there: not for whoever has named a cache for bicorp, and none for these libraries.
    pub is_cache_wanted: bool,
}

impl Environment {
    pub fn read() -> Environment {
        let usual_home = || path(&["XDG_CACHE_HOME"]).or_else(|| Some(env::home_dir()?.join(".cache")));
        let home = path(&["HF_HOME"]).or_else(|| Some(usual_home()?.join("huggingface")));
        let in_home = |name: &str| home.as_ref().map(|home| home.join(name));
        let cache = path(&["HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"]);

        let stored_token = || std::fs::read_to_string(path(&["HF_TOKEN_PATH"]).or(in_home("token"))?).ok();
        let token = variable(&["HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"]).or_else(stored_token);
        let token = token.map(|token| token.trim().to_owned()).filter(|token| !token.is_empty());
        Environment {
            endpoint: variable(&["HF_ENDPOINT"]).as_deref().unwrap_or(ENDPOINT).trim_end_matches('/').into(),
            token: token.filter(|_| !is_true(&["HF_HUB_DISABLE_IMPLICIT_TOKEN"])),
            is_offline: is_true(&["HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"]),
            is_cache_wanted: cache.is_some() || variable(&["BICORP_CACHE"]).is_none(),
            cache: cache.or_else(|| in_home("hub")),
        }
    }
}

/// The first of these variables that is set and not empty.
fn variable(names: &[&str]) -> Option<String> {
    names.iter().filter_map(|name| env::var(name).ok()).find(|value| !value.is_empty())
}

fn is_true(names: &[&str]) -> bool {
    variable(names).is_some_and(|value| ["1", "ON", "YES", "TRUE"].contains(&&*value.to_uppercase()))
}

fn path(names: &[&str]) -> Option<PathBuf> {
    let path = PathBuf::from(variable(names)?);
    let in_home = path.strip_prefix("~").ok().and_then(|rest| Some(env::home_dir()?.join(rest)));
    Some(in_home.unwrap_or(path))
}
