//! Rows of fields, for every table that bicorp reads.

use memchr::memchr;

use crate::decode::Decoded;

/// A row that is not blank, with its fields trimmed.
pub(crate) struct TableRow {
    pub line: usize,
    pub fields: Vec<String>,
}

impl TableRow {
    /// A field, or nothing past the row's end.
    pub fn get(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> usize {
        self.fields.iter().filter(|field| !field.is_empty()).count()
    }

    /// The first column headed by one of `names`, in any letter case.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        names
            .iter()
            .find_map(|name| self.fields.iter().position(|field| field.to_lowercase() == name.to_lowercase()))
    }

    pub fn check(&self, file: &Decoded) -> Result<(), String> {
        self.fields.iter().try_for_each(|field| file.check(field))
    }

    /// Refuses a row that is filled beyond its header's last column.
    pub fn check_width(&self, header: &TableRow) -> Result<(), String> {
        if self.fields.iter().skip(header.fields.len()).any(|field| !field.is_empty()) {
            return Err("more fields than the header has; quote text that holds the separator".into());
        }
        Ok(())
    }
}

/// The rows of a table. Commas and semicolons come with CSV's quoting. With any other separator a quote
/// is text, unless a spreadsheet has plainly wrapped the whole field in them: a bare `"` at the start
/// of a sentence would otherwise swallow the rows below it.
pub(crate) fn rows<'a>(file: &'a Decoded, separator: &'a str) -> Box<dyn Iterator<Item = TableRow> + 'a> {
    let is_filled = |row: &TableRow| row.filled() > 0;
    if file.is_converted && separator != "," {
        return Box::new(std::iter::empty());
    }
    if let (&[delimiter], true) = (separator.as_bytes(), has_csv_quoting(file, separator)) {
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(file.text.as_bytes());
        // Flexible rows of valid text from memory cannot fail to parse.
        let rows = reader.into_records().flatten().map(|record| TableRow {
            line: record.position().map_or(0, |position| line_at(&file.text, position)),
            fields: record.iter().map(|field| field.trim().to_owned()).collect(),
        });
        return Box::new(rows.filter(is_filled));
    }
    let split = move |(line, text): (usize, &str)| {
        let fields = match separator {
            " " => text.split_whitespace().map(unquote).collect(),
            "\t" => text.split('\t').map(unquote).collect(),
            _ => text.split(separator).map(unquote).collect(),
        };
        TableRow { line, fields }
    };
    if separator == "\t" {
        return Box::new(tabbed_lines(&file.text).map(split).filter(is_filled));
    }
    Box::new(file.lines().map(split).filter(is_filled))
}

/// Whether a quoted field may hold the separator. R and some databases quote every field of TSV, the first row's included.
pub(crate) fn has_csv_quoting(file: &Decoded, separator: &str) -> bool {
    let is_quoted = |(_, line): (usize, &str)| line.starts_with('"') && line.contains("\"\t\"");
    matches!(separator, "," | ";") || (separator == "\t" && file.lines().take(1).any(is_quoted))
}

/// The line on which a record begins. Its position lies before any blank lines, and inside the `\r\n` above it.
fn line_at(text: &str, position: &csv::Position) -> usize {
    let breaks = text.as_bytes()[position.byte() as usize..].iter().take_while(|byte| b"\r\n".contains(byte));
    position.line() as usize + breaks.filter(|&&byte| byte == b'\n').count()
}

/// The lines of TSV with their numbers, but as one where a spreadsheet has quoted a field's line breaks.
fn tabbed_lines(mut rest: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut number = 1;
    std::iter::from_fn(move || {
        let line_end =
            |from: usize| memchr(b'\n', &rest.as_bytes()[from..]).map_or(rest.len(), |at| from + at);
        let (mut end, first) = (line_end(0), number);
        // Few lines have a quote, and looking for one is quicker than looking for the last field.
        while memchr(b'"', &rest.as_bytes()[..end]).is_some() {
            let field = rest[..end].rfind('\t').map_or(0, |tab| tab + 1);
            match quoted_length(&rest[field..]).filter(|length| field + length > end) {
                Some(length) if rest[..line_end(field + length)].contains('\t') => {
                    number += rest[end..field + length].matches('\n').count();
                    end = line_end(field + length)
                }
                _ => break,
            }
        }
        let line = (!rest.is_empty()).then(|| &rest[..end])?;
        number += 1;
        rest = rest.get(end + 1..).unwrap_or_default();
        Some((first, line))
    })
}

/// The length of the quoted field that `text` begins with, if it ends where a field does and holds no tab.
fn quoted_length(text: &str) -> Option<usize> {
    let mut rest = text.strip_prefix('"')?;
    loop {
        rest = rest[rest.find(['"', '\t'])?..].strip_prefix('"')?;
        match rest.chars().next() {
            Some('"') => rest = &rest[1..],
            Some('\t' | '\n') | None => return Some(text.len() - rest.len()),
            Some(_) => return None,
        }
    }
}

/// A spreadsheet quotes a field that holds a quote or a line break, and doubles the inner ones.
pub(crate) fn unquote(field: &str) -> String {
    let field = field.trim();
    let inner = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    match inner.filter(|inner| inner.contains(['"', '\n']) && !inner.replace("\"\"", "").contains('"')) {
        Some(inner) => inner.replace("\"\"", "\""),
        None => field.to_owned(),
    }
}
