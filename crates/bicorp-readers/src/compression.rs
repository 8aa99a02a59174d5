//! The bytes of a file, decompressed if its extension or its first bytes show a compression format.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use bicorp_base::{Error, Result};

use crate::limits::{copy_within, decompression_allowance};

/// `.dz` is dictd's gzip.
const SUFFIXES: [&str; 5] = ["gz", "dz", "zst", "xz", "bz2"];

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = read_raw(path)?;
    let suffix = suffix_for(path, &bytes);
    decompress(bytes, suffix).map_err(|cause| Error::malformed(path, unpacking_error(cause)))
}

/// The compression of a file that begins with `start`, or nothing.
fn suffix_for(path: &Path, start: &[u8]) -> &'static str {
    named_by(path).or_else(|| recognised_in(start)).unwrap_or_default()
}

/// A file's bytes as they are, or standard input's for `-`.
pub(crate) fn read_raw(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = if path == Path::new("-") {
        io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        std::fs::read(path)
    };
    read.map_err(|cause| Error::read(path, cause))
}

pub(crate) fn unpacking_error(cause: impl std::fmt::Display) -> String {
    format!("cannot be unpacked: {cause}; fetch it again whole, or unpack it first")
}

pub fn is_compressed(path: &Path) -> bool {
    named_by(path).is_some()
}

/// The compression that a path's extension names.
pub(crate) fn named_by(path: &Path) -> Option<&'static str> {
    let own = last_suffix(path);
    SUFFIXES.into_iter().find(|&suffix| suffix == own)
}

/// The compression of bytes that have no name.
pub(crate) fn recognised_in(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x1f, 0x8b, ..] => Some("gz"),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => Some("zst"),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Some("xz"),
        [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => Some("bz2"),
        _ => None,
    }
}

/// Each decoder reads on past the end of a stream, since `cat` and parallel compressors join several.
pub(crate) fn decompress(bytes: Vec<u8>, suffix: &str) -> io::Result<Vec<u8>> {
    if !SUFFIXES.contains(&suffix) {
        return Ok(bytes);
    }
    let decoder = decoder(&bytes[..], suffix)?;
    let mut decompressed = Vec::new();
    copy_within(decoder, &mut decompressed, &mut decompression_allowance(bytes.len()))?;
    Ok(decompressed)
}

/// A zip archive, such as a workbook, whose members are intact and together within the limit.
#[cfg(feature = "workbooks")]
pub(crate) fn checked_zip(bytes: &[u8]) -> io::Result<zip::ZipArchive<Cursor<&[u8]>>> {
    let (mut archive, mut allowance) =
        (zip::ZipArchive::new(Cursor::new(bytes))?, decompression_allowance(bytes.len()));
    for member in 0..archive.len() {
        copy_within(archive.by_index(member)?, &mut io::sink(), &mut allowance)?;
    }
    Ok(archive)
}

/// A file's bytes as they come, or standard input's for `-`. Nothing is held, so there is no limit.
pub(crate) fn stream(path: &Path) -> io::Result<Box<dyn Read>> {
    const SIGNATURE_BYTES: u64 = 16;
    let mut raw: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut start = Vec::new();
    (&mut raw).take(SIGNATURE_BYTES).read_to_end(&mut start)?;
    let suffix = suffix_for(path, &start);
    decoder(BufReader::new(Cursor::new(start).chain(raw)), suffix)
}

pub(crate) fn decoder<'a>(input: impl BufRead + 'a, suffix: &str) -> io::Result<Box<dyn Read + 'a>> {
    Ok(match suffix {
        "gz" | "dz" => Box::new(flate2::bufread::MultiGzDecoder::new(input)),
        "zst" => Box::new(zstd::Decoder::with_buffer(input)?),
        "xz" => Box::new(liblzma::bufread::XzDecoder::new_multi_decoder(input)),
        "bz2" => Box::new(bzip2::bufread::MultiBzDecoder::new(input)),
        _ => Box::new(input),
    })
}

fn last_suffix(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A file's name without the suffix of its compression.
pub(crate) fn uncompressed_name(path: &Path) -> &Path {
    let is_compressed = named_by(path).is_some();
    Path::new(if is_compressed { path.file_stem() } else { path.file_name() }.unwrap_or_default())
}

/// A path's extension in lower case: `tsv` of `a.TSV.gz`.
pub(crate) fn extension(path: &Path) -> String {
    last_suffix(uncompressed_name(path))
}
