//! Unpacks streams within a limit, which the parser lacks.

use std::borrow::Cow;
use std::io;

use flate2::read::ZlibDecoder;
use hayro_syntax::Filter;
use hayro_syntax::object::Stream;

use crate::limits::{copy_within, decompression_allowance};

/// Deflate packs at best 1,032 to 1, so a shorter stream cannot pass the limit.
const HARMLESS_BYTES: usize = 200_000;

/// `None` if the stream is damaged or past the limit.
pub(super) fn unpack<'a>(stream: &Stream<'a>) -> Option<Cow<'a, [u8]>> {
    let (packed, filters) = (stream.raw_data(), stream.filters());
    let layers = filters.iter().take_while(|filter| matches!(filter, Filter::FlateDecode)).count();
    if layers > 1 || layers == 1 && packed.len() > HARMLESS_BYTES {
        let mut reader: Box<dyn io::Read> = Box::new(&*packed);
        for _ in 0..layers {
            reader = Box::new(ZlibDecoder::new(reader));
        }
        let outcome = copy_within(reader, &mut io::sink(), &mut decompression_allowance(packed.len()));
        // The parser mends some damage that this decoder stops at.
        if outcome.is_err_and(|error| error.kind() == io::ErrorKind::Other) {
            return None;
        }
    }
    stream.decoded_data().ok()
}
