//! A sample of a corpus's text, of a fixed size.

/// Up to `count` stretches of `bytes` each, evenly spaced over all the texts, or else all of them. A stretch that
/// runs from one text into the next comes in parts.
pub(crate) fn evenly_spaced<'a>(texts: &[&'a str], count: usize, bytes: usize) -> Vec<&'a str> {
    let total: usize = texts.iter().map(|text| text.len()).sum();
    if total <= count * bytes {
        return texts.to_vec();
    }
    let (step, mut stretches, mut passed) = (total.div_ceil(count), Vec::new(), 0);
    for text in texts {
        let inside = |at: usize| text.floor_char_boundary(at.saturating_sub(passed));
        let starts = (passed / step * step..passed + text.len()).step_by(step);
        stretches.extend(
            starts.map(|start| &text[inside(start)..inside(start + bytes)]).filter(|part| !part.is_empty()),
        );
        passed += text.len();
    }
    stretches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stretches_come_from_all_over_one_text_or_many() {
        assert_eq!(evenly_spaced(&["abcdefghijkl"], 3, 2), ["ab", "ef", "ij"]);
        assert_eq!(evenly_spaced(&["abcde", "", "fghijkl"], 3, 2), ["ab", "e", "f", "ij"]);
        assert_eq!(evenly_spaced(&["ab", "c"], 3, 2), ["ab", "c"]);
    }
}
