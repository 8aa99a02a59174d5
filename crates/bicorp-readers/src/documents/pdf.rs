//! The text of a PDF, with its lines joined back into paragraphs.

use foldhash::HashSet;

use crate::panics::catch_panic;

const HYPHENS: [char; 3] = ['-', '‐', '\u{ad}'];

pub(super) fn read(bytes: &[u8]) -> Result<String, String> {
    let pages = catch_panic(|| Ok(pdf_extract::extract_text_from_mem(bytes)?)).map_err(|cause| {
        format!("cannot be read as PDF: {cause}; print it to a new PDF, or save it as text")
    })?;
    if !pages.contains(char::is_alphabetic) {
        return Err("a PDF with no text, such as a scan; run OCR on it first".into());
    }
    Ok(join_lines(&pages.replace('\0', "")))
}

/// Joins the lines of each paragraph. A hyphen at the end of a line goes, unless the text writes that
/// word with one elsewhere or the next line begins with a capital or a digit.
fn join_lines(text: &str) -> String {
    let is_outside_word = |c: char| !c.is_alphanumeric() && !HYPHENS.contains(&c);
    let compounds: HashSet<String> =
        text.split(is_outside_word).filter(|word| word.contains(HYPHENS)).map(str::to_lowercase).collect();
    let (mut joined, mut previous, mut follows_gap) = (String::new(), "", false);
    for line in text.lines().map(str::trim) {
        if line.is_empty() {
            follows_gap = true;
            continue;
        }
        let before = previous.rsplit(is_outside_word).next().unwrap_or_default();
        let is_hyphenated =
            before.strip_suffix(HYPHENS).is_some_and(|start| start.ends_with(char::is_alphabetic));
        let continues = line.starts_with(char::is_lowercase);
        if is_hyphenated && continues {
            let after = line.split(is_outside_word).next().unwrap_or_default();
            if !compounds.contains(&format!("{before}{after}").to_lowercase()) {
                joined.pop();
            }
        } else if follows_gap && !continues && !joined.is_empty() {
            joined.push_str("\n\n");
        } else if !is_hyphenated && !joined.is_empty() {
            joined.push(' ');
        }
        joined.push_str(line);
        (previous, follows_gap) = (line, false);
    }
    joined
}

#[cfg(test)]
mod tests {
    #[test]
    fn lines_and_cut_words_are_joined() {
        let page = "\nAn off-shore tur-\n\nbine stands off-\nshore, by the Franco-\nGerman\nborder.\n\nNext -\nwhat?";
        let expected = "An off-shore turbine stands off-shore, by the Franco-German border.\n\nNext - what?";
        assert_eq!(super::join_lines(page), expected);
    }
}
