//! The `.aff` and `.dic` files, as far as they say which words come from which.
//!
//! They are split as bytes, since flags may be bytes that are no text in the encoding that `SET` declares.

use bicorp_base::fingerprint;
use bicorp_text::{AffixRule, Flag, Hunspell, LetterClass, Root};
use encoding_rs::Encoding;
use foldhash::HashMap;

/// Rules that add the same text, and roots with the same spelling. Real dictionaries have far fewer, and finding a
/// lemma takes time with the square of the first.
const MAX_ALIKE: usize = 5000;

type Parsed<T> = Result<T, String>;

#[derive(Clone, Copy)]
enum FlagForm {
    Byte,
    TwoBytes,
    Number,
    Letter,
}

/// What the `.aff` file says of how both files are written.
struct Notation<'a> {
    encoding: &'static Encoding,
    flag_form: FlagForm,
    /// `AF` and `AM`: flags and fields that the other lines give by number. Each opens with their count.
    flag_sets: Vec<&'a [u8]>,
    field_sets: Vec<Vec<&'a [u8]>>,
    needs_affix: Option<Flag>,
    /// The flags of roots that are misspellings, or only parts of compounds.
    no_word: Vec<Flag>,
    ignored: String,
}

pub(super) fn parse(affixes: &[u8], words: &[u8]) -> Parsed<Hunspell> {
    let mut hunspell = Hunspell { fingerprint: fingerprint(&(affixes, words)), ..Hunspell::default() };
    let notation = Notation::of(affixes)?;
    let mut is_crossing = HashMap::default();
    for (number, line) in (1..).zip(lines(affixes)) {
        let added = notation.add_rule(&fields(line), &mut is_crossing, &mut hunspell);
        added.map_err(|problem| format!("line {number} of the .aff file {problem}"))?;
    }
    hunspell.conversions.extend(notation.ignored.chars().map(|letter| (letter, String::new())));

    let mut lines = (1..).zip(lines(words));
    if lines.next().and_then(|(_, line)| number(fields(line).first()?)).is_none() {
        return Err("not a Hunspell dictionary: the .dic file must open with its number of words".into());
    }
    // An indented line is a comment.
    for (number, line) in lines.filter(|(_, line)| line.first().is_some_and(|byte| !b" \t#/".contains(byte)))
    {
        let added = notation.add_root(line, &mut hunspell);
        added.map_err(|problem| format!("line {number} of the .dic file {problem}"))?;
    }
    if hunspell.roots.is_empty() {
        return Err("this Hunspell dictionary holds no words".into());
    }
    Ok(hunspell)
}

impl<'a> Notation<'a> {
    fn of(affixes: &'a [u8]) -> Parsed<Notation<'a>> {
        let mut notation = Notation {
            // Hunspell's default, ISO 8859-1.
            encoding: encoding_rs::WINDOWS_1252,
            flag_form: FlagForm::Byte,
            flag_sets: Vec::new(),
            field_sets: Vec::new(),
            needs_affix: None,
            no_word: Vec::new(),
            ignored: String::new(),
        };
        for line in lines(affixes) {
            match fields(line)[..] {
                [b"SET", label, ..] => notation.encoding = encoding(label)?,
                [b"FLAG", b"long", ..] => notation.flag_form = FlagForm::TwoBytes,
                [b"FLAG", b"num", ..] => notation.flag_form = FlagForm::Number,
                [b"FLAG", b"UTF-8", ..] => notation.flag_form = FlagForm::Letter,
                [b"AF", flags, ..] => notation.flag_sets.push(flags),
                [b"AM", ref fields @ ..] => notation.field_sets.push(fields.to_vec()),
                [b"NEEDAFFIX" | b"PSEUDOROOT", flag, ..] => notation.needs_affix = notation.flag(flag),
                [b"FORBIDDENWORD" | b"ONLYINCOMPOUND", flag, ..] => {
                    notation.no_word.extend(notation.flag(flag))
                }
                [b"IGNORE", letters, ..] => notation.ignored = notation.text(letters)?,
                _ => {}
            }
        }
        Ok(notation)
    }

    /// The first line of a class of affixes says whether it `is_crossing`, and the others are its rules.
    fn add_rule(
        &self,
        fields: &[&[u8]],
        is_crossing: &mut HashMap<(bool, Flag), bool>,
        hunspell: &mut Hunspell,
    ) -> Parsed<()> {
        match *fields {
            [b"ICONV", from, to, ..] => {
                let (from, to) = (self.text(from)?, self.text(to)?);
                hunspell.conversions.extend(from.parse().ok().map(|letter: char| (letter, to)));
            }
            [kind @ (b"PFX" | b"SFX"), flag, stripped, added, ref rest @ ..] => {
                let (is_prefix, flag) = (kind == b"PFX", self.flag(flag).ok_or("has no valid flag")?);
                if matches!(stripped, b"Y" | b"N") && number(added).is_some() {
                    is_crossing.insert((is_prefix, flag), stripped == b"Y");
                    return Ok(());
                }
                let (added, continuation) = self.split_flags(added);
                let affix = |text: &[u8]| if text == b"0" { Ok(String::new()) } else { self.text(text) };
                let rule = AffixRule {
                    flag,
                    stripped: affix(stripped)?,
                    condition: condition(&self.text(rest.first().unwrap_or(&&b"."[..]))?),
                    is_crossing: is_crossing.get(&(is_prefix, flag)).is_some_and(|&is_crossing| is_crossing),
                    continuation,
                };
                if !rule.continuation.iter().any(|flag| self.no_word.contains(flag)) {
                    let rules = if is_prefix { &mut hunspell.prefixes } else { &mut hunspell.suffixes };
                    push_within_limit(rules.entry(affix(added)?).or_default(), rule)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_root(&self, line: &[u8], hunspell: &mut Hunspell) -> Parsed<()> {
        let fields = fields(line);
        let Some((first, mut rest)) = fields.split_first() else { return Ok(()) };
        if let Some(set) = rest.first().and_then(|field| self.field_sets.get(number(field)?)) {
            rest = set;
        }
        let (word, flags) = self.split_flags(first);
        if flags.iter().any(|flag| self.no_word.contains(flag)) {
            return Ok(());
        }
        let lemma =
            rest.iter().find_map(|field| field.strip_prefix(b"st:")).filter(|lemma| !lemma.is_empty());
        let root = Root {
            lemma: lemma.map(|lemma| self.text(lemma)).transpose()?,
            stands_alone: self.needs_affix.is_none_or(|flag| !flags.contains(&flag)),
            flags,
        };
        push_within_limit(hunspell.roots.entry(self.text(word)?).or_default(), root)
    }

    /// The two parts of `walk/DGS`.
    fn split_flags<'b>(&self, field: &'b [u8]) -> (&'b [u8], Vec<Flag>) {
        let mut parts = field.splitn(2, |&byte| byte == b'/');
        let (text, flags) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let set = number(flags).and_then(|number| self.flag_sets.get(number));
        (text, self.flags(set.unwrap_or(&flags)))
    }

    fn flags(&self, field: &[u8]) -> Vec<Flag> {
        let packed = |bytes: &[u8]| bytes.iter().fold(0, |flag, &byte| flag << 8 | Flag::from(byte));
        match self.flag_form {
            FlagForm::Byte => field.chunks(1).map(packed).collect(),
            FlagForm::TwoBytes => field.chunks(2).map(packed).collect(),
            FlagForm::Number => {
                field.split(|&byte| byte == b',').filter_map(|flag| number(flag)?.try_into().ok()).collect()
            }
            FlagForm::Letter => String::from_utf8_lossy(field).chars().map(Flag::from).collect(),
        }
    }

    fn flag(&self, field: &[u8]) -> Option<Flag> {
        self.flags(field).first().copied()
    }

    /// In lower case, and without the letters of `IGNORE`.
    fn text(&self, field: &[u8]) -> Parsed<String> {
        let text = self.encoding.decode_without_bom_handling_and_without_replacement(field);
        let text =
            text.ok_or_else(|| format!("is not valid {}, which SET declares", self.encoding.name()))?;
        let mut text = text.to_lowercase();
        text.retain(|letter| !self.ignored.contains(letter));
        Ok(text)
    }
}

fn push_within_limit<T>(alike: &mut Vec<T>, one: T) -> Parsed<()> {
    alike.push(one);
    if alike.len() > MAX_ALIKE {
        Err(format!("is past the limit of {MAX_ALIKE} with one spelling"))
    } else {
        Ok(())
    }
}

fn encoding(label: &[u8]) -> Parsed<&'static Encoding> {
    // Hunspell has its own names for these two.
    let usual: &[u8] = match label {
        b"microsoft-cp1251" => b"windows-1251",
        b"TIS620-2533" => b"tis-620",
        other => other,
    };
    Encoding::for_label(usual).ok_or_else(|| {
        format!("the .aff file declares an unknown encoding, {}", String::from_utf8_lossy(label))
    })
}

fn condition(pattern: &str) -> Vec<LetterClass> {
    let (mut classes, mut letters) = (Vec::new(), pattern.chars());
    while let Some(letter) = letters.next() {
        let listed: String = match letter {
            '[' => letters.by_ref().take_while(|&letter| letter != ']').collect(),
            '.' => "^".into(),
            _ => letter.into(),
        };
        let is_excluding = listed.starts_with('^');
        classes.push(LetterClass { letters: listed[usize::from(is_excluding)..].into(), is_excluding });
    }
    classes
}

fn lines(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    let end = if file.contains(&b'\n') { b'\n' } else { b'\r' };
    file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).split(move |&byte| byte == end)
}

fn fields(line: &[u8]) -> Vec<&[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty()).collect()
}

fn number(field: &[u8]) -> Option<usize> {
    str::from_utf8(field).ok()?.parse().ok()
}
