//! The rows of a Parquet file as objects, a page of each column at a time.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use bicorp_base::{Both, Error, Result};
use bicorp_text::Language;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::reader::RowIter;
use parquet::record::{Field, Row};
use serde_json::Value;

use super::input::Input;
use super::objects::ObjectReader;
use super::units::{RecordStream, in_steps};
use crate::binary_tables::parquet::check_stated_size;
use crate::json::Object;
use crate::limits::{copy_within, decompression_allowance, decompression_limit_error};
use crate::panics::catch_panic;

type Outcome<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub(super) fn units(input: Input, wanted: Option<Both<Language>>) -> Result<RecordStream> {
    let Input { path, bytes, .. } = input;
    let failure = |path: &Path, cause| Error::malformed(path, format!("cannot be read as .parquet: {cause}"));
    let (file, mut allowance) = catch_panic(|| open(&path, bytes)).map_err(|cause| failure(&path, cause))?;
    let (mut rows, mut reader, mut number) = (RowIter::from_file_into(file), ObjectReader::new(wanted), 0);
    Ok(in_steps(move || {
        let next = || {
            let Some(row) = rows.next().transpose()? else { return Ok(None) };
            // A file can repeat a long text at no cost.
            allowance = allowance.checked_sub(1 + text_bytes(&row)).ok_or_else(decompression_limit_error)?;
            Ok(Some(object(row)))
        };
        let object = catch_panic(next).map_err(|cause| failure(&path, cause))?;
        number += 1;
        Ok(object.map(|object| vec![reader.record(Ok(object), || format!("row {number}"))]))
    }))
}

/// The file, and how many bytes of text it may give. Its index is at its end, so a stream is read whole.
fn open(path: &Path, stream: Box<dyn Read>) -> Outcome<(Box<dyn FileReader>, u64)> {
    let length = path.metadata().map_or(0, |metadata| metadata.len());
    let allowance = decompression_allowance(length as usize);
    let file: Box<dyn FileReader> = if path.is_file() && path.extension().is_some_and(|it| it == "parquet") {
        Box::new(SerializedFileReader::new(File::open(path)?)?)
    } else {
        let mut bytes = Vec::new();
        copy_within(stream, &mut bytes, &mut allowance.clone())?;
        Box::new(SerializedFileReader::new(bytes::Bytes::from(bytes))?)
    };
    check_stated_size(&*file, allowance)?;
    Ok((file, allowance))
}

fn text_bytes(row: &Row) -> u64 {
    fn of(field: &Field) -> u64 {
        match field {
            Field::Str(text) => text.len() as u64,
            Field::Bytes(bytes) => bytes.len() as u64,
            Field::Group(row) => text_bytes(row),
            Field::ListInternal(list) => list.elements().iter().map(of).sum(),
            Field::MapInternal(map) => map.entries().iter().map(|(_, value)| of(value)).sum(),
            _ => 1,
        }
    }
    row.get_column_iter().map(|(_, field)| of(field)).sum()
}

fn object(row: Row) -> Object {
    row.into_columns().into_iter().map(|(name, field)| (name, value(field))).collect()
}

fn value(field: Field) -> Value {
    match field {
        Field::Null => Value::Null,
        Field::Str(text) => text.into(),
        Field::Bytes(bytes) => str::from_utf8(bytes.data()).map_or(Value::Null, Value::from),
        Field::Group(row) => object(row).into(),
        Field::ListInternal(list) => list.elements().iter().cloned().map(value).collect(),
        Field::MapInternal(map) => {
            let entry =
                |(key, field): &(Field, Field)| (key.to_string().replace('"', ""), value(field.clone()));
            map.entries().iter().map(entry).collect::<Object>().into()
        }
        other => other.to_string().into(),
    }
}
