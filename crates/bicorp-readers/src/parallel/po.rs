//! gettext's PO files: a pair for each message that has a current translation, and for each of its plural forms.

use std::path::Path;

use bicorp_base::{Both, Result};
use bicorp_index::Skipped;
use bicorp_text::Language;
use encoding_rs::Encoding;

use super::plural;
use super::text::{MAX_RECORD_BYTES, Text, record_limit_error};
use super::units::{Record, RecordStream, Unit, in_steps};
use crate::options::ReadOptions;

/// The encoding that the header declares, in the `start` of a file.
pub(super) fn charset(start: &str, path: &Path, options: &ReadOptions) -> Option<&'static Encoding> {
    let header = start.split_once("msgid \"\"")?.1.split("\nmsgid ").next()?;
    let label = header.split_once("charset=")?.1.split(['\\', '"', ';']).next()?.trim().to_lowercase();
    let label = match &*label {
        // A template's placeholder, and what any encoding can read.
        "charset" | "ascii" | "us-ascii" => return None,
        // gettext has names of its own for Windows' code pages.
        "cp874" => "windows-874",
        "cp932" => "shift_jis",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        label => label,
    };
    let encoding = Encoding::for_label_no_replacement(label.as_bytes());
    if encoding.is_none() {
        options.warn(path, format!("its charset `{label}` is unknown; convert it to UTF-8 with msgconv"));
    }
    encoding.map(Encoding::output_encoding)
}

pub(super) fn units(text: Text, wanted: Option<Both<Language>>) -> RecordStream {
    let mut catalogue = Catalogue { text, wanted, pending: None, languages: Both::default(), singular: 0 };
    in_steps(move || Ok(catalogue.next_entry()?.map(|entry| catalogue.records(entry))))
}

struct Catalogue {
    text: Text,
    wanted: Option<Both<Language>>,
    /// The first line of the next entry.
    pending: Option<String>,
    languages: Both<Option<Language>>,
    /// Which plural form is for the number one. It is not the first in Arabic, for one.
    singular: usize,
}

#[derive(Default)]
struct Entry {
    line: usize,
    /// Each keyword, with its strings joined and still escaped.
    fields: Vec<(String, String)>,
    is_fuzzy: bool,
    is_obsolete: bool,
    fault: Option<String>,
    bytes: usize,
}

impl Entry {
    /// Whether a line belongs to the next entry.
    fn ends_at(&self, line: &str) -> bool {
        let Some((last, _)) = self.fields.last() else { return false };
        let starts_message =
            line.starts_with("msgctxt") || (line.starts_with("msgid") && !line.starts_with("msgid_"));
        (line.starts_with('#') && last.starts_with("msgstr")) || (starts_message && last != "msgctxt")
    }

    fn add(&mut self, line: &str) -> std::result::Result<(), String> {
        self.bytes += line.len();
        if self.bytes > MAX_RECORD_BYTES {
            return Err(record_limit_error());
        }
        let (keyword, string) = line.split_at(line.find('"').unwrap_or(line.len()));
        if keyword.starts_with("msg") {
            self.fields.push((keyword.split_whitespace().collect(), String::new()));
        }
        let inside = string.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let field = self.fields.last_mut().filter(|_| keyword.is_empty() || keyword.starts_with("msg"));
        // A damaged string is kept, so that its message does not look like the header's, which is empty.
        let added = field.map(|field| field.1 += inside.unwrap_or(line));
        added
            .and(inside)
            .map(drop)
            .ok_or("expected a keyword and a string in quotes; check it with msgfmt".into())
    }
}

impl Catalogue {
    fn next_entry(&mut self) -> Result<Option<Entry>> {
        let mut entry = Entry::default();
        while let Some(whole) =
            self.pending.take().map_or_else(|| self.text.next_line(), |line| Ok(Some(line)))?
        {
            let obsolete = whole.trim().strip_prefix("#~").filter(|rest| !rest.starts_with('|'));
            let line = obsolete.unwrap_or(&whole).trim();
            if entry.ends_at(line) {
                self.pending = Some(whole);
                break;
            }
            if let Some(flags) = line.strip_prefix("#,") {
                entry.is_fuzzy |= flags.split(',').any(|flag| flag.trim() == "fuzzy");
            } else if !line.is_empty() && !line.starts_with('#') {
                entry.line = if entry.line == 0 { self.text.lines } else { entry.line };
                entry.is_obsolete |= obsolete.is_some();
                let fault = entry.add(line).err();
                entry.fault = entry.fault.or(fault);
            }
        }
        Ok((entry.line > 0).then_some(entry))
    }

    fn records(&mut self, entry: Entry) -> Vec<Record> {
        let unreadable =
            |cause| vec![Record::Unreadable(Skipped::new(format!("line {}", entry.line), cause))];
        if entry.is_obsolete {
            vec![Record::LeftOut("obsolete")]
        } else {
            self.read(&entry).unwrap_or_else(unreadable)
        }
    }

    fn read(&mut self, entry: &Entry) -> std::result::Result<Vec<Record>, String> {
        let raw = |keyword: &str| entry.fields.iter().find(|field| field.0 == keyword).map(|field| &*field.1);
        if raw("msgid") == Some("") && raw("msgctxt").is_none() {
            self.read_header(raw("msgstr").unwrap_or_default());
            return Ok(Vec::new());
        }
        entry.fault.clone().map_or(Ok(()), Err)?;
        let text =
            |string: &str| self.text.check(string).and_then(|()| unescape(string, self.text.encoding()));
        let [context, message, plural] =
            ["msgctxt", "msgid", "msgid_plural"].map(|name| raw(name).map(text).transpose());
        let (context, message, plural) =
            (context?, message?.ok_or("has no msgid; check it with msgfmt")?, plural?);
        let (mut pairs, mut seen) = (Vec::new(), foldhash::HashSet::default());
        for (keyword, string) in entry.fields.iter().filter(|field| field.0.starts_with("msgstr")) {
            let is_singular = *keyword == format!("msgstr[{}]", self.singular);
            let source = plural.as_ref().filter(|_| !is_singular).unwrap_or(&message);
            let pair = Both::new(source.clone(), text(string)?);
            if seen.insert(pair.clone()) && !pair.target.is_empty() {
                pairs.push(pair);
            }
        }
        let unit = |texts| Unit::of_sides(self.languages.clone(), texts, self.wanted.as_ref());
        Ok(match () {
            () if seen.is_empty() => return Err("has no msgstr; check it with msgfmt".into()),
            () if pairs.is_empty() => vec![Record::LeftOut("untranslated")],
            () if entry.is_fuzzy => vec![Record::LeftOut("fuzzy")],
            () => pairs
                .into_iter()
                .map(|texts| unit(texts).with([("x-context", context.as_deref())]).into())
                .collect(),
        })
    }

    fn read_header(&mut self, header: &str) {
        let field =
            |name: &str| header.split("\\n").find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
        let target = field("Language").and_then(language);
        // Messages are in English unless the file or the user says otherwise.
        let is_foreign = target.as_ref().is_some_and(|target| target.code() != "en");
        let english = || "en".parse().ok().filter(|_| is_foreign && self.wanted.is_none());
        self.languages = Both::new(field("X-Source-Language").and_then(language).or_else(english), target);
        let expression =
            field("Plural-Forms").and_then(|forms| forms.split_once("plural=")?.1.split(';').next());
        self.singular = expression.and_then(|expression| plural::form(expression, 1)).unwrap_or(0);
    }
}

/// The language of a locale, such as `pt_BR.UTF-8` or `sr@latin`.
fn language(locale: &str) -> Option<Language> {
    let (locale, modifier) = locale.trim().split_once('@').unwrap_or((locale.trim(), ""));
    let locale = locale.split('.').next()?;
    let (code, region) = locale.split_at(locale.find(['_', '-']).unwrap_or(locale.len()));
    let script = match modifier {
        "latin" => "-Latn",
        "cyrillic" => "-Cyrl",
        _ => "",
    };
    format!("{code}{script}{region}").parse().ok()
}

/// A string without C's escapes. Those by number are bytes in the file's encoding.
fn unescape(string: &str, encoding: &'static Encoding) -> std::result::Result<String, String> {
    let (mut text, mut rest) = (String::new(), string);
    while let Some(at) = rest.find('\\') {
        text += &rest[..at];
        rest = &rest[at..];
        let bytes: Vec<u8> = std::iter::from_fn(|| numbered_byte(&mut rest)).collect();
        if !bytes.is_empty() {
            let decoded =
                encoding.output_encoding().decode_without_bom_handling_and_without_replacement(&bytes);
            text += &decoded.ok_or_else(|| format!("its escapes are not valid {}", encoding.name()))?;
            continue;
        }
        let mut characters = rest[1..].chars();
        text.push(match characters.next() {
            Some('n') => '\n',
            Some('t') => '\t',
            Some('r' | 'a' | 'b' | 'f' | 'v') => ' ',
            Some(mark @ ('"' | '\\' | '\'' | '?')) => mark,
            _ => return Err("has an unknown escape; check it with msgfmt".into()),
        });
        rest = characters.as_str();
    }
    Ok((text + rest).trim().to_owned())
}

/// Takes an octal or hexadecimal escape from the start of `rest`.
fn numbered_byte(rest: &mut &str) -> Option<u8> {
    let escape = rest.strip_prefix('\\')?;
    let (digits, radix, most) = escape.strip_prefix('x').map_or((escape, 8, 3), |digits| (digits, 16, 2));
    let (number, after) =
        digits.split_at(digits.chars().take(most).take_while(|c| c.is_digit(radix)).count());
    let byte = u8::from_str_radix(number, radix).ok()?;
    *rest = after;
    Some(byte)
}
