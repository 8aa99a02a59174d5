//! Which exception of `bicorp.errors` each error becomes.

use std::io::ErrorKind;

use bicorp::Error;
use pyo3::{PyErr, import_exception};

import_exception!(bicorp.errors, BicorpError);
import_exception!(bicorp.errors, DownloadError);
import_exception!(bicorp.errors, FileError);
import_exception!(bicorp.errors, InputError);
import_exception!(bicorp.errors, KeywordError);
import_exception!(bicorp.errors, MissingFileError);
import_exception!(bicorp.errors, OptionError);
import_exception!(bicorp.errors, TooLargeError);

pub fn exception(error: anyhow::Error) -> PyErr {
    let message = error.to_string();
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        // What follows the first paragraph is about the terminal's usage.
        let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
        return match usage.kind() {
            clap::error::ErrorKind::UnknownArgument => KeywordError::new_err(cause),
            _ => OptionError::new_err(cause),
        };
    }
    match error.downcast_ref() {
        Some(Error::Read { cause, .. }) if cause.kind() == ErrorKind::NotFound => {
            MissingFileError::new_err(message)
        }
        Some(Error::Read { .. } | Error::Write { .. } | Error::Busy { .. }) => FileError::new_err(message),
        Some(Error::Download { .. }) => DownloadError::new_err(message),
        Some(Error::InvalidOption { .. } | Error::TooManyClusters { .. } | Error::OutOfReach { .. }) => {
            OptionError::new_err(message)
        }
        Some(Error::OutOfMemory { .. } | Error::TooLarge { .. }) => TooLargeError::new_err(message),
        Some(_) => InputError::new_err(message),
        None => BicorpError::new_err(message),
    }
}
