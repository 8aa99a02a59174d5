//! How many tags `--lang` was given, which its parsed value does not tell.

use clap::{ArgMatches, Command, Error};

/// It must be flattened before the arguments that hold `--lang`, since those take its value away.
pub struct TagCount(Option<usize>);

impl TagCount {
    /// Fails unless there is a tag for each language of the input, or none at all.
    pub fn check(&self, languages: usize) -> bicorp::Result<()> {
        let expected = if languages == 1 { "1 for one corpus, such as en" } else { "2, such as en,fr" };
        match self.0.filter(|&tags| tags != languages) {
            Some(tags) => Err(bicorp::Error::option("the number of tags in --lang", tags, expected)),
            None => Ok(()),
        }
    }
}

impl clap::FromArgMatches for TagCount {
    fn from_arg_matches(matches: &ArgMatches) -> Result<TagCount, Error> {
        let given = matches.get_raw("languages").and_then(|mut values| values.next());
        Ok(TagCount(given.map(|tags| tags.to_string_lossy().split(',').count())))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        TagCount::from_arg_matches(matches).map(|count| *self = count)
    }
}

impl clap::Args for TagCount {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
