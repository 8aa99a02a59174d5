//! The parts of a document that is a zip archive: Office Open XML, OpenDocument or EPUB.

use std::io::Cursor;

use zip::ZipArchive;

use crate::decode::xml_encoding;
use crate::limits::{MAX_DOCUMENT_BYTES, copy_within, decompression_allowance, document_limit_error};
use crate::xml;

pub(super) struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// The bytes that its parts may still unpack to.
    allowance: u64,
}

/// A link from one part of an Office file to another.
pub(super) struct Relationship {
    pub id: String,
    /// The last word of its type, such as `styles`.
    pub kind: String,
    pub part: String,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Package<'a>, String> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| error.to_string())?;
        Ok(Package { archive, allowance: decompression_allowance(bytes.len()) })
    }

    pub fn has(&self, name: &str) -> bool {
        self.archive.index_for_name(name).is_some()
    }

    pub fn bytes(&mut self, name: &str) -> Result<Vec<u8>, String> {
        let part = self.archive.by_name(name).map_err(|error| format!("{name}: {error}"))?;
        if part.size() > MAX_DOCUMENT_BYTES as u64 {
            return Err(document_limit_error());
        }
        let mut bytes = Vec::new();
        copy_within(part, &mut bytes, &mut self.allowance).map_err(|error| format!("{name}: {error}"))?;
        Ok(bytes)
    }

    /// The text of a part that is XML.
    pub fn text(&mut self, name: &str) -> Result<String, String> {
        let bytes = self.bytes(name)?;
        match xml_encoding(&bytes).unwrap_or(encoding_rs::UTF_8).decode(&bytes) {
            (text, _, false) => Ok(text.into_owned()),
            (_, encoding, true) => Err(format!("{name} is not valid {}", encoding.name())),
        }
    }

    /// The same for a part that may be missing, and is then an empty element.
    pub fn optional_text(&mut self, name: &str) -> Result<String, String> {
        if self.has(name) { self.text(name) } else { Ok("<none/>".into()) }
    }

    /// The links from a part, or from the package itself if `part` is empty.
    pub fn relationships(&mut self, part: &str) -> Result<Vec<Relationship>, String> {
        let (folder, name) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
        let text = self.optional_text(&format!("{folder}_rels/{name}.rels"))?;
        let relationship = |node: xml::Node| {
            Some(Relationship {
                id: node.attribute("Id")?.into(),
                kind: node.attribute("Type")?.rsplit('/').next()?.into(),
                part: resolve(part, node.attribute("Target")?),
            })
        };
        Ok(xml::tree(&text)?.descendants().filter_map(relationship).collect())
    }

    /// The part of some kind that another links to, or else the one with the `usual` name.
    pub fn related(&mut self, part: &str, kind: &str, usual: &str) -> Result<String, String> {
        let link = self.relationships(part)?.into_iter().find(|link| link.kind == kind);
        Ok(link.map_or_else(|| usual.into(), |link| link.part))
    }
}

/// The name of the part that an address in the part `base` points to.
pub(super) fn resolve(base: &str, address: &str) -> String {
    let mut names: Vec<&str> = if address.starts_with('/') { Vec::new() } else { base.split('/').collect() };
    names.pop();
    let address = address.split('#').next().unwrap_or_default();
    let address = percent_encoding::percent_decode_str(address).decode_utf8_lossy();
    for name in address.split('/') {
        match name {
            "" | "." => {}
            ".." => _ = names.pop(),
            name => names.push(name),
        }
    }
    names.join("/")
}
