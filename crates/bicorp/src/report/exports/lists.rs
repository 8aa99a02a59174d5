//! The lists that can be exported.

use bicorp_output::TbxVersion;

use super::{Contents, Format, contents, terms};
use crate::Project;
use crate::report::query::Query;
use crate::report::refusal::Answer;

#[derive(Clone, Copy)]
pub(super) struct Exportable {
    /// What one of its rows is called.
    pub noun: &'static str,
    pub formats: &'static [(&'static str, Format)],
    /// The parameters that leave some of its rows out.
    pub filters: &'static [&'static str],
    /// What `show` is if it is not given.
    pub shown: &'static str,
    pub gather: fn(&Project, &Query, Format) -> Answer<Contents>,
}

const XLSX: (&str, Format) = ("xlsx", Format::Xlsx);
const CSV: (&str, Format) = ("csv", Format::Csv);
const TMX: (&str, Format) = ("tmx", Format::Tmx);
const TBX: (&str, Format) = ("tbx", Format::Tbx(TbxVersion::Two));
const TBX_3: (&str, Format) = ("tbx3", Format::Tbx(TbxVersion::Three));

pub(super) const LISTS: &[(&str, Exportable)] = &[
    ("sentences", SENTENCES),
    ("document-pairs", DOCUMENT_PAIRS),
    ("terms", TERMS),
    ("bitext", BITEXT),
    ("documents", DOCUMENTS),
    ("topics", TOPICS),
    ("decisions", DECISIONS),
];

const SENTENCES: Exportable = Exportable {
    noun: "sentence pair",
    formats: &[TMX, XLSX, CSV],
    filters: &["show", "precision", "id", "q"],
    shown: "kept",
    gather: contents::sentences,
};

const DOCUMENT_PAIRS: Exportable = Exportable {
    noun: "document pair",
    formats: &[XLSX, CSV],
    filters: &["show", "precision", "q"],
    shown: "kept",
    gather: contents::document_pairs,
};

const TERMS: Exportable = Exportable {
    noun: "term pair",
    formats: &[TBX, TBX_3, XLSX, CSV],
    filters: &["show", "q"],
    shown: "all",
    gather: terms::gather,
};

const BITEXT: Exportable = Exportable {
    noun: "row",
    formats: &[TMX, XLSX, CSV],
    filters: &["show", "q"],
    shown: "all",
    gather: contents::bitext,
};

const DOCUMENTS: Exportable = Exportable {
    noun: "document",
    formats: &[XLSX, CSV],
    filters: &["show", "side", "topic", "q"],
    shown: "all",
    gather: contents::documents,
};

const TOPICS: Exportable =
    Exportable { noun: "topic", formats: &[XLSX, CSV], filters: &[], shown: "all", gather: contents::topics };

const DECISIONS: Exportable = Exportable {
    noun: "decision",
    formats: &[("tsv", Format::Tsv), XLSX, CSV],
    filters: &["show", "kind", "q"],
    shown: "all",
    gather: contents::decisions,
};
