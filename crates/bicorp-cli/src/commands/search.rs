use std::path::PathBuf;

use bicorp::{
    Both, Error, Language, Project, Search, SearchOptions, SearchPair, SearchUse, Side, Translation,
};

use crate::console::Console;

/// The characters shown on each side of a use, which keeps most to one line.
const CONTEXT: usize = 60;

#[derive(clap::Args)]
pub struct Args {
    /// The folder that `run` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A word or phrase of either language, in any inflection; '"styles"' asks for that spelling, and 'vaccin*' for any ending
    #[arg(required = true)]
    query: Vec<String>,
    /// The query's language, or `source` or `target` [default: where it occurs more often]
    #[arg(long, value_name = "TAG", visible_alias = "side")]
    lang: Option<String>,
    /// The most sentence pairs, and the most unaligned uses
    #[arg(long, value_name = "N", default_value_t = SearchOptions::default().limit)]
    lines: usize,
    /// Which page to show, where a page has --lines pairs and as many uses
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    page: u32,
    /// The most translations
    #[arg(long, value_name = "N", default_value_t = SearchOptions::default().translations)]
    candidates: usize,
    /// Show only the pairs that have this translation
    #[arg(long, value_name = "TEXT")]
    translation: Option<String>,
}

impl Args {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let project = Project::open(&self.folder)?;
        let (languages, mut options) = (project.languages()?, SearchOptions::default());
        options.side = self.lang.as_deref().map(|name| side_named(name, &languages)).transpose()?;
        (options.limit, options.translations, options.translation) =
            (self.lines, self.candidates, self.translation);
        let offset = self.lines.saturating_mul(self.page as usize - 1);
        (options.pair_offset, options.use_offset) = (offset, offset);
        let search = project.search(&self.query.join(" "), &options)?;
        project.lacking()?.into_iter().for_each(|warning| console.warn(warning));
        // A corpus's control characters must not reach the terminal.
        let lines = lines(&search, &languages, offset, self.page)
            .into_iter()
            .map(|line| line.replace(char::is_control, " "));
        console.summary(&search, lines)
    }
}

fn side_named(name: &str, languages: &Both<Language>) -> bicorp::Result<Side> {
    let named = Language::from_heading(name).or_else(|| name.parse().ok());
    let find = |is_same: fn(&Language, &Language) -> bool| {
        Side::BOTH
            .into_iter()
            .find(|&side| named.as_ref().is_some_and(|named| is_same(named, &languages[side])))
    };
    let side = name.parse().ok().or(find(Language::eq)).or(find(|one, other| one.code() == other.code()));
    let Both { source, target } = languages;
    side.ok_or_else(|| {
        Error::option("the language", name, format!("`{source}`, `{target}`, `source` or `target`"))
    })
}

fn lines(search: &Search, languages: &Both<Language>, offset: usize, page: u32) -> Vec<String> {
    let Search { query, side, frequency, total_pairs, total_uses, .. } = search;
    let (own, other) = (&languages[*side], &languages[side.other()]);
    let mut lines = match &search.reason {
        Some(reason) => vec![format!("Not found: {reason}")],
        None => vec![format!("{query}: frequency {} in {}", frequency[*side], own.name())],
    };
    if search.reason.is_none() && frequency[side.other()] > 0 {
        lines[0] += &format!(", and {} in {} (--lang {other})", frequency[side.other()], other.name());
    }
    if search.is_loose {
        lines.push("The phrase itself does not occur; these have its words, with others between them".into());
    }
    if !search.suggestions.is_empty() {
        lines.push(format!("Perhaps: {}", search.suggestions.join(", ")));
    }
    if !search.translations.is_empty() {
        lines.extend([String::new(), format!("In {}", other.name())]);
        let width = search.translations.iter().map(|it| it.target.chars().count()).max().unwrap_or(0);
        lines.extend(search.translations.iter().map(
            |Translation { target, standing, pairs, frequency, .. }| {
                format!("  {target:width$}  {standing:8}  in {pairs} of the pairs; frequency {frequency}")
            },
        ));
    }
    if search.reason.is_some() {
        return lines;
    }
    let heading = |what: &str, shown: usize, total: usize| match (shown, total) {
        (_, 0) => format!("{what}: none"),
        (0, _) => format!("{what}: {total}, none on this page"),
        _ if shown == total => format!("{what}: {total}"),
        _ => format!("{what}: {} to {} of {total}", offset + 1, offset + shown),
    };
    lines.extend([String::new(), heading("Sentence pairs", search.pairs.len(), *total_pairs)]);
    lines.extend(search.pairs.iter().flat_map(|pair| pair_lines(pair, *side)));
    lines.extend([String::new(), heading("Unaligned uses", search.uses.len(), *total_uses)]);
    lines.extend(search.uses.iter().map(use_line));
    let shown = search.pairs.len().max(search.uses.len());
    if shown > 0 && offset + shown < *total_pairs.max(total_uses) {
        lines.extend([String::new(), format!("More with --page {}", u64::from(page) + 1)]);
    }
    lines
}

/// The query's language comes first.
fn pair_lines(pair: &SearchPair, side: Side) -> [String; 2] {
    let lines = Both::new(
        bracketed(&pair.source_text, &pair.source_marks) + &cited(&pair.source_id),
        bracketed(&pair.target_text, &pair.target_marks) + &cited(&pair.target_id),
    );
    [format!("  {}", lines[side]), format!("    {}", lines[side.other()])]
}

fn use_line(SearchUse { id, text, marks, .. }: &SearchUse) -> String {
    let [start, end] = marks.first().copied().unwrap_or_default();
    let (skipped, letters): (usize, Vec<char>) =
        (start.saturating_sub(CONTEXT), bracketed(text, marks).chars().collect());
    let stop = letters.len().min(end + 2 + CONTEXT);
    let (lead, trail) = (if skipped > 0 { "…" } else { "" }, if stop < letters.len() { "…" } else { "" });
    format!("  {lead}{}{trail}{}", String::from_iter(&letters[skipped..stop]), cited(id))
}

/// A sentence that was typed, or comes from a table, may have no document.
fn cited(id: &str) -> String {
    if id.is_empty() { String::new() } else { format!("  ({id})") }
}

fn bracketed(text: &str, marks: &[[usize; 2]]) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    for &[start, end] in marks.iter().rev() {
        letters.insert(end, ']');
        letters.insert(start, '[');
    }
    letters.into_iter().collect()
}
