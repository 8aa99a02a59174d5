//! How a call's inputs are read and analysed, from its keywords.

use std::path::Path;
use std::sync::Arc;

use bicorp::internal::{Listener, Memory, read_decisions, read_lemmas, read_stop_words};
use bicorp::{
    Both, Corpus, Decision, Encoder, Error, Language, MiningModel, PairOptions, ReadOptions, Result, Skipped,
    read_corpus, read_hunspell,
};
use bytesize::ByteSize;

use crate::call::Call;

impl Call {
    pub fn languages(&self) -> Result<Option<Both<Language>>> {
        self.two("languages")?.map(|tags| tags.map(|tag| tag.parse()).transpose()).transpose()
    }

    /// The one language of a task that has one.
    pub fn language(&self) -> Result<Option<Language>> {
        self.text("language")?.map(|tag| tag.parse()).transpose()
    }

    fn two(&self, name: &'static str) -> Result<Option<Both<String>>> {
        let Some(text) = self.text(name)? else { return Ok(None) };
        let (source, target) = text
            .split_once(',')
            .ok_or_else(|| Error::option(name, format!("`{text}`"), "two, one for each side"))?;
        Ok(Some(Both::new(source, target).map(|half| half.trim().to_owned())))
    }

    pub fn reading(&self) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        (options.held, options.warnings) = (self.held.clone(), self.reader_warnings.clone());
        for encoding in self.texts("encoding")? {
            match encoding.rsplit_once('=') {
                Some((pattern, label)) => options.file_encodings.push((pattern.into(), label.parse()?)),
                None => options.encoding = encoding.parse()?,
            }
        }
        (options.strict, options.sheet) = (self.switch("strict")?, self.text("sheet")?);
        (options.languages, options.dictionary_columns) = (self.languages()?, self.two("dict_columns")?);
        let columns = &mut options.columns;
        (columns.text, columns.id) = (self.text("text_column")?, self.text("id_column")?);
        (columns.title, columns.label) = (self.text("title_column")?, self.text("label_column")?);
        Ok(options)
    }

    /// Reads the one input that a keyword names, if it is given.
    pub fn read<T>(
        &self,
        name: &'static str,
        read: impl FnOnce(&Path, &ReadOptions) -> Result<T>,
    ) -> Result<Option<T>> {
        self.path(name)?.map(|path| read(&path, &self.reading()?)).transpose()
    }

    pub fn analysis(&self) -> Result<PairOptions> {
        let mut options = PairOptions::of(self.languages()?, self.choice("analyzer")?.unwrap_or_default());
        let lemmas =
            |name| Ok(self.read(name, |path, reading| read_lemmas(path, reading))?.unwrap_or_default());
        options.lemmas = Both::new("source_lemmas", "target_lemmas").map(lemmas).transpose()?;
        let stop_words = |name| self.read(name, |path, reading| read_stop_words(path, reading));
        options.stop_words =
            Both::new("source_stop_words", "target_stop_words").map(stop_words).transpose()?;
        let hunspell = |side| {
            let language = options.languages.as_ref().map(|languages| &languages[side]);
            self.read(Both::new("source_hunspell", "target_hunspell")[side], |path, _| {
                read_hunspell(path, language).map(Arc::new)
            })
        };
        options.hunspell = Both::from_fn(hunspell).transpose()?;
        Ok(options)
    }

    /// Reads a corpus that is no side of a pair, and warns of what was skipped.
    pub fn corpus(&self, path: &Path) -> Result<Corpus> {
        read_corpus(path, &self.reading()?).inspect(|corpus| self.warn_of_skipped(path, corpus.skipped()))
    }

    pub fn warn_of_skipped(&self, input: &Path, skipped: &[Skipped]) {
        skipped.iter().for_each(|record| self.warn(&format!("{}: skipped {record}", input.display())));
    }

    pub fn decisions(&self) -> Result<Vec<Decision>> {
        let (paths, reading) = (self.paths("decisions")?, self.reading()?);
        Ok(paths.iter().map(|path| read_decisions(path, &reading)).collect::<Result<Vec<_>>>()?.concat())
    }

    /// The mining model that is given, turned round if the languages say so.
    pub fn mining_model(&self) -> Result<Option<MiningModel>> {
        let Some(path) = self.path("model")? else { return Ok(None) };
        let model = self.mining_model.clone().map_or_else(|| MiningModel::load(path), Ok)?;
        model.for_languages(self.languages()?.as_ref().unwrap_or(model.languages()).as_ref()).map(Some)
    }

    pub fn memory(&self) -> Result<Memory> {
        let bytes = |text: String| {
            let size = text.parse::<ByteSize>().ok().filter(|_| text.ends_with(char::is_alphabetic));
            size.map(|size| size.as_u64())
                .ok_or_else(|| Error::option("memory", text, "a number and a unit, such as 4GB"))
        };
        Ok(Memory::new(self.text("memory")?.map(bytes).transpose()?))
    }

    pub fn encoder(&self) -> Result<Option<Arc<dyn Encoder>>> {
        self.path("encoder")?.map(|model| self.open_encoder(&model)).transpose()
    }

    #[cfg(feature = "encoder")]
    fn open_encoder(&self, model: &Path) -> Result<Arc<dyn Encoder>> {
        Ok(Arc::new(bicorp::SentenceTransformer::open(model, self)?))
    }

    #[cfg(not(feature = "encoder"))]
    fn open_encoder(&self, model: &Path) -> Result<Arc<dyn Encoder>> {
        Err(Error::missing_feature(model.display(), "encoder"))
    }
}
