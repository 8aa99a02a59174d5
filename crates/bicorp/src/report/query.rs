//! The parameters of a request.

use std::collections::BTreeMap;
use std::str::FromStr;

use bicorp_base::Side;

use super::parameters::LISTS;
use super::refusal::{Answer, Refusal};

/// Values by name. An empty one counts as absent.
#[derive(Clone, Debug, Default)]
pub struct Query(BTreeMap<String, String>);

/// The part of a list that is asked for.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub offset: usize,
    pub limit: usize,
}

impl<S: Into<String>> FromIterator<(S, S)> for Query {
    fn from_iter<I: IntoIterator<Item = (S, S)>>(parameters: I) -> Query {
        let owned = parameters.into_iter().map(|(name, value)| (name.into(), value.into()));
        Query(owned.filter(|(_, value): &(String, String)| !value.is_empty()).collect())
    }
}

impl Query {
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub(super) fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub(super) fn required(&self, name: &str) -> Answer<&str> {
        self.text(name).ok_or_else(|| Refusal::Invalid(format!("`{name}` is missing")))
    }

    pub(super) fn number(&self, name: &str) -> Answer<Option<u32>> {
        self.parsed(name, "a whole number")
    }

    pub(super) fn side(&self) -> Answer<Option<Side>> {
        self.parsed("side", "source or target")
    }

    /// The side and the id of a document, if it names one.
    pub(super) fn document(&self) -> Answer<Option<(Side, &str)>> {
        let Some(id) = self.text("id") else { return Ok(None) };
        let side = self.side()?.ok_or_else(|| Refusal::Invalid("`id` needs a `side`".to_owned()))?;
        Ok(Some((side, id)))
    }

    /// The one of `choices` that it names, or else the first.
    pub(super) fn choice<T: Copy>(
        &self,
        name: &str,
        choices: &[(&'static str, T)],
    ) -> Answer<(&'static str, T)> {
        let chosen = choices.iter().find(|choice| self.text(name).is_none_or(|value| value == choice.0));
        let names = || choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ");
        chosen.copied().ok_or_else(|| self.invalid(name, &format!("one of {}", names())))
    }

    /// `offset` is the name of that parameter, since a search has two lists.
    pub(super) fn window(&self, offset: &str) -> Answer<Window> {
        let limit = self.number("limit")?.map_or(LISTS.page_rows, |limit| limit as usize);
        if limit > LISTS.max_page_rows {
            return Err(self.invalid("limit", &format!("at most {}", LISTS.max_page_rows)));
        }
        Ok(Window { offset: self.number(offset)?.unwrap_or_default() as usize, limit })
    }

    pub(super) fn invalid(&self, name: &str, expected: &str) -> Refusal {
        Refusal::Invalid(format!(
            "`{name}` is `{}`; it must be {expected}",
            self.text(name).unwrap_or_default()
        ))
    }

    fn parsed<T: FromStr>(&self, name: &str, expected: &str) -> Answer<Option<T>> {
        self.text(name).map(|value| value.parse().map_err(|_| self.invalid(name, expected))).transpose()
    }
}
