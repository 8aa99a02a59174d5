//! A list as a file, with the page's filters and the user's wordings. `lists` says what can be exported, `contents`
//! and `terms` gather the rows, and `description` says what the file holds.

mod contents;
mod description;
mod lists;
mod terms;

use bicorp_base::Result;
use bicorp_index::{Bitext, Decision, write_decisions};
use bicorp_output::{InMemory, Output, Sheet, TbxVersion};
use bicorp_terms::Glossary;

use self::description::Description;
use self::lists::LISTS;
use super::query::Query;
use super::refusal::{Answer, Refusal};
use crate::Project;

/// A file for the browser to save.
pub struct Download {
    /// It says what the file holds.
    pub name: String,
    pub content: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Tmx,
    Tbx(TbxVersion),
    Xlsx,
    Csv,
    /// What `--decisions` reads.
    Tsv,
}

/// What a file is written from.
enum Contents {
    Table(Sheet<'static>),
    Memory(Bitext),
    Termbase(Box<Glossary>, TbxVersion),
    Decisions(Vec<Decision>),
}

impl Contents {
    fn count(&self) -> usize {
        match self {
            Contents::Table(sheet) => sheet.rows.len(),
            Contents::Memory(bitext) => bitext.pairs().len(),
            Contents::Termbase(glossary, _) => {
                glossary.entries.iter().filter(|entry| !entry.usable().is_empty()).count()
            }
            Contents::Decisions(decisions) => decisions.len(),
        }
    }

    fn save(self, project: &Project, format: Format, output: &Output, name: &str) -> Result<()> {
        match self {
            Contents::Table(sheet) if format == Format::Xlsx => sheet.save_xlsx(output, name),
            Contents::Table(sheet) => sheet.save_csv(output, name),
            Contents::Memory(bitext) => bitext.save_tmx(output, name),
            Contents::Termbase(glossary, version) => {
                output.file(name, |file| glossary.write_tbx(file, version))
            }
            Contents::Decisions(decisions) => {
                let languages = project.languages()?;
                output.file(name, |file| write_decisions(file, &decisions, &languages))
            }
        }
    }
}

/// Writes the `list` that the query names, in its `format`.
///
/// # Errors
/// If there is no such list or format, a filter makes no sense, or the store cannot be read.
pub fn export(project: &Project, query: &Query) -> std::result::Result<Download, Refusal> {
    // The store is let go before the file is written, so that no decision waits for that.
    let (contents, format, Description { name, .. }) = project.snapshot(|| Ok(gather(project, query)))??;
    let memory = InMemory::default();
    contents.save(project, format, &Output::in_memory(memory.clone()), &name)?;
    Ok(Download { content: memory.results.take().remove(&name).unwrap_or_default(), name })
}

/// What [`export`] would give.
pub(super) fn describe(project: &Project, query: &Query) -> Answer<impl serde::Serialize> {
    Ok(gather(project, query)?.2)
}

fn gather(project: &Project, query: &Query) -> Answer<(Contents, Format, Description)> {
    query.required("list")?;
    let (_, list) = query.choice("list", LISTS)?;
    let (_, format) = query.choice("format", list.formats)?;
    let contents = (list.gather)(project, query, format)?;
    let description = Description::new(&project.languages()?, list, format, query, contents.count());
    Ok((contents, format, description))
}
