//! A call's keywords, each taken as the type that its option has. A number may be given as text, and the reverse.

use std::ffi::{OsStr, OsString};
use std::fmt::{self, Display};
use std::path::PathBuf;
use std::str::FromStr;

use bicorp::{Error, Result};
use pyo3::prelude::*;

use crate::call::Call;

#[derive(Clone, FromPyObject)]
pub enum Keyword {
    Switch(bool),
    Whole(u64),
    Number(f64),
    Words(Vec<OsString>),
}

impl Display for Keyword {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Keyword::Switch(_) => formatter.write_str("True"),
            Keyword::Whole(number) => number.fmt(formatter),
            Keyword::Number(number) => number.fmt(formatter),
            Keyword::Words(words) => write!(formatter, "`{}`", words.join(OsStr::new(", ")).display()),
        }
    }
}

impl Call {
    pub fn has(&self, name: &str) -> bool {
        self.keywords.contains_key(name)
    }

    /// Refuses two keywords of which one would be ignored.
    pub fn exclude(&self, name: &'static str, others: &[&str]) -> Result<()> {
        match others.iter().find(|other| self.has(name) && self.has(other)) {
            Some(other) => Err(Error::option(name, "given", format!("left out with {other}="))),
            None => Ok(()),
        }
    }

    fn get<T>(
        &self,
        name: &'static str,
        expected: &str,
        take: impl Fn(&Keyword) -> Option<T>,
    ) -> Result<Option<T>> {
        self.keywords
            .get(name)
            .map(|given| take(given).ok_or_else(|| Error::option(name, given, expected)))
            .transpose()
    }

    pub fn switch(&self, name: &'static str) -> Result<bool> {
        let is_on = |given: &Keyword| if let Keyword::Switch(is_on) = given { Some(*is_on) } else { None };
        Ok(self.get(name, "True or False", is_on)?.unwrap_or(false))
    }

    pub fn whole<T: TryFrom<u64>>(&self, name: &'static str) -> Result<Option<T>> {
        self.get(name, "a whole number, 0 or more", |given| match given {
            Keyword::Whole(number) => T::try_from(*number).ok(),
            Keyword::Words(words) => T::try_from(parsed(words)?).ok(),
            _ => None,
        })
    }

    pub fn number(&self, name: &'static str) -> Result<Option<f32>> {
        self.get(name, "a number", |given| match given {
            Keyword::Whole(number) => Some(*number as f32),
            Keyword::Number(number) => Some(*number as f32),
            Keyword::Words(words) => parsed(words),
            Keyword::Switch(_) => None,
        })
    }

    pub fn paths(&self, name: &'static str) -> Result<Vec<PathBuf>> {
        let paths = |given: &Keyword| match given {
            Keyword::Words(words) => Some(words.iter().map(PathBuf::from).collect()),
            Keyword::Switch(_) => None,
            number => Some(vec![number.to_string().into()]),
        };
        Ok(self.get(name, "text", paths)?.unwrap_or_default())
    }

    pub fn path(&self, name: &'static str) -> Result<Option<PathBuf>> {
        match self.paths(name)? {
            paths if paths.len() > 1 => Err(Error::option(name, format!("{} values", paths.len()), "one")),
            mut paths => Ok(paths.pop()),
        }
    }

    pub fn required_path(&self, name: &'static str) -> Result<PathBuf> {
        self.path(name)?.ok_or_else(|| Error::option(name, "None", "given"))
    }

    pub fn texts(&self, name: &'static str) -> Result<Vec<String>> {
        Ok(self.paths(name)?.iter().map(|word| word.to_string_lossy().into_owned()).collect())
    }

    pub fn text(&self, name: &'static str) -> Result<Option<String>> {
        Ok(self.path(name)?.map(|word| word.to_string_lossy().into_owned()))
    }

    /// One of an enum's names.
    pub fn choice<T: FromStr + strum::VariantNames>(&self, name: &'static str) -> Result<Option<T>> {
        let refuse = |text: &str| {
            Error::option(name, format!("`{text}`"), format!("one of {}", T::VARIANTS.join(", ")))
        };
        self.text(name)?.map(|text| text.parse().map_err(|_| refuse(&text))).transpose()
    }
}

fn parsed<T: FromStr>(words: &[OsString]) -> Option<T> {
    let [word] = words else { return None };
    word.to_str()?.parse().ok()
}
