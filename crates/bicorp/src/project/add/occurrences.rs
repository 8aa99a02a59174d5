//! Where a glossary's terms stand in some documents, by the spellings that it lists for them.

use std::ops::Range;

use bicorp_index::{CorpusIndex, Sentences};
use bicorp_terms::{Citation, Usage};
use bicorp_text::Segmentation;
use foldhash::HashMap;

use super::parameters::EXAMPLES;

pub(super) struct Occurrences<'a> {
    index: &'a CorpusIndex,
    sentences: &'a Sentences,
    /// A number for each folded spelling, and the number of each form.
    numbers: HashMap<String, usize>,
    of_forms: Vec<usize>,
    /// The positions of each number.
    positions: Vec<Vec<usize>>,
}

impl<'a> Occurrences<'a> {
    pub fn new(index: &'a CorpusIndex, segmentation: Segmentation) -> Occurrences<'a> {
        let (mut numbers, mut of_forms) = (HashMap::default(), Vec::new());
        for form in &index.vocabulary().forms {
            let next = numbers.len();
            of_forms.push(*numbers.entry(index.analyzer.fold(&form.text)).or_insert(next));
        }
        let mut positions = vec![Vec::new(); numbers.len()];
        for (position, token) in index.tokens.all().iter().enumerate() {
            positions[of_forms[token.id()]].push(position);
        }
        Occurrences { index, sentences: index.sentences(segmentation), numbers, of_forms, positions }
    }

    /// The positions of a term and its variants, in order. None begins where another does.
    pub fn of(&self, usage: &Usage) -> Vec<Range<usize>> {
        let spellings = usage.variants.iter().chain([&usage.text]);
        let mut found: Vec<_> = spellings.flat_map(|spelling| self.of_spelling(spelling)).collect();
        found.sort_unstable_by_key(|words| (words.start, words.end));
        found.dedup_by_key(|words| words.start);
        found
    }

    fn of_spelling(&self, spelling: &str) -> Vec<Range<usize>> {
        let (analyzer, tokens) = (&self.index.analyzer, self.index.tokens.all());
        // Each word, and whether punctuation may come before it.
        let (mut words, mut end) = (Vec::new(), 0);
        analyzer.find_words(spelling, |word| {
            let may_break = end == 0 || !spelling.get(end..word.start).unwrap_or_default().trim().is_empty();
            end = word.end;
            words.push(self.numbers.get(&analyzer.fold(&spelling[word])).map(|&number| (number, may_break)));
        });
        let words: Vec<(usize, bool)> = words.into_iter().collect::<Option<_>>().unwrap_or_default();
        let stands_at = |positions: &Range<usize>| {
            tokens.get(positions.clone()).is_some_and(|tokens| {
                tokens.iter().zip(&words).all(|(token, &(number, may_break))| {
                    self.of_forms[token.id()] == number && (may_break || !token.follows_break())
                })
            })
        };
        let starts = words.first().into_iter().flat_map(|first| &self.positions[first.0]);
        starts.map(|&start| start..start + words.len()).filter(stands_at).collect()
    }

    /// The occurrence of a term whose sentence is nearest to a middling length.
    pub fn example(&self, usage: &Usage) -> Option<Citation> {
        let (found, sentences) = (self.of(usage), self.sentences);
        let within =
            found.iter().filter_map(|words| Some((words, sentences.get(sentences.at(words.start))?)));
        let (words, sentence) = within
            .filter(|(words, sentence)| {
                sentence.tokens.start <= words.start && words.end <= sentence.tokens.end
            })
            .min_by_key(|(_, sentence)| sentence.tokens.len().abs_diff(EXAMPLES.words))?;

        let (text, mut spans) = (self.index.sentence_text(sentence), Vec::new());
        self.index.analyzer.find_words(text, |span| spans.push(span));
        let (first, last) = (words.start - sentence.tokens.start, words.end - 1 - sentence.tokens.start);
        let term = spans.get(first)?.start..spans.get(last)?.end;
        let cut_at = first.checked_sub(EXAMPLES.words + 1).map(|word| spans[word + 1].start);
        let (lead, start) = cut_at.map_or(("", 0), |start| ("… ", start));
        let cut_at = spans.get(last + EXAMPLES.words + 1).map(|_| spans[last + EXAMPLES.words].end);
        let (trail, end) = cut_at.map_or(("", text.len()), |end| (" …", end));
        let on_one_line = |bytes: Range<usize>| text[bytes].replace(char::is_whitespace, " ");
        let before = format!("{lead}{}", on_one_line(start..term.start));
        let after = format!("{}{trail}", on_one_line(term.end..end));
        Some(Citation::new(
            self.index.documents()[sentence.document].id.clone(),
            before,
            on_one_line(term),
            after,
        ))
    }
}
