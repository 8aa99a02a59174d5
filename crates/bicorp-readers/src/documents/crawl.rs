//! A web crawl as a corpus. Addresses are ids.

use bicorp_base::Error;
use bicorp_index::Document;
use rayon::prelude::*;

use super::input::{Failure, Input, Outcome, Source};
use super::warc::{Page, next_page};
use super::{Contents, cause_of, read_file};
use crate::limits::decompression_limit_error;
use crate::options::ReadOptions;
use crate::records::Records;

/// About so many bytes of pages are held at a time.
const BATCH_BYTES: usize = 32 << 20;

pub(super) fn read(input: &Input, options: &ReadOptions) -> Outcome<Records<Document>> {
    let (mut read, mut allowance) = (Vec::new(), input.allowance());
    input.stream(|stream| {
        loop {
            let (mut pages, mut bytes) = (Vec::new(), 0);
            while bytes < BATCH_BYTES
                && let Some(page) = next_page(stream)?
            {
                bytes += page.address.len() + page.content.as_ref().map_or(0, Vec::len);
                pages.push(page);
            }
            if pages.is_empty() {
                return Ok(());
            }
            allowance = allowance.checked_sub(bytes as u64).ok_or_else(decompression_limit_error)?;
            read.par_extend(
                pages.into_par_iter().map(|page| (document(input, &page, options), page.address)),
            );
        }
    })?;
    let mut records = Records::new();
    for (document, address) in read {
        match document {
            Err(Failure::Run(error @ Error::MissingFeature { .. })) => return Err(Failure::Run(error)),
            Err(Failure::Run(error) | Failure::Record(error)) => {
                records.push(Err(cause_of(error)), || address)
            }
            Ok(document) => records.read.push(document.with_id(address)),
        }
    }
    Ok(records)
}

fn document(crawl: &Input, page: &Page, options: &ReadOptions) -> Outcome<Document> {
    let content = page.content.as_ref().map_err(|cause| crawl.refuse(cause))?;
    let input = Input {
        extension: page.extension.into(),
        compression: None,
        encoding: page.encoding,
        ..Input::new(format!("{}/{}", crawl.path.display(), page.address).into(), Source::Memory(content))
    };
    let Contents::One(mut document) = read_file(&input, options)? else {
        return Err(crawl.refuse("not one document, as its media type says"));
    };
    document.metadata.extend((!page.date.is_empty()).then(|| ("date".into(), page.date.clone())));
    Ok(document)
}
