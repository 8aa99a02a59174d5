//! A binary's commands and flags, read from its `--help`.

use std::path::Path;
use std::process::Command;

use super::Table;

pub fn flags(binary: &Path) -> Table {
    let mut table = Table::new();
    let mut commands = vec!["bicorp".to_owned()];
    while let Some(command) = commands.pop() {
        let output =
            Command::new(binary).args(command.split(' ').skip(1)).arg("-h").env("COLUMNS", "100").output();
        let help = String::from_utf8(output.unwrap().stdout).unwrap();
        let mut position = 0;
        for (heading, entry) in entries(&help) {
            let (head, description) = entry.split_once("  ").unwrap_or((&entry, ""));
            let (name, mut items) = match heading {
                "Commands:" if head != "help" => {
                    commands.push(format!("{command} {head}"));
                    continue;
                }
                "Arguments:" => {
                    position += 1;
                    (format!("argument {position}"), argument_items(head))
                }
                _ if head.starts_with('-') => flag_items(head),
                _ => continue,
            };
            items.extend(value_items(description));
            table.insert((command.clone(), name), items);
        }
    }
    table
}

/// Each entry with its section's heading. Wrapped lines, which are indented further, are joined.
fn entries(help: &str) -> Vec<(&str, String)> {
    let (mut heading, mut entries) = ("", Vec::<(&str, String)>::new());
    for line in help.lines().filter(|line| !line.is_empty()) {
        let text = line.trim_start();
        match (line.len() - text.len(), entries.last_mut()) {
            (0, _) => heading = line,
            (7.., Some((_, entry))) => *entry += &format!("  {text}"),
            _ => entries.push((heading, text.to_owned())),
        }
    }
    entries
}

/// Of a head such as `[FILE]...`. A required argument may become optional, so only the reverse is recorded.
fn argument_items(head: &str) -> Vec<String> {
    let marks = [("optional", head.starts_with('[')), ("repeated", head.ends_with("..."))];
    marks.into_iter().filter(|&(_, holds)| holds).map(|(mark, _)| mark.to_owned()).collect()
}

/// The name and the items of a head such as `-o, --output <DIR>`.
fn flag_items(head: &str) -> (String, Vec<String>) {
    let (mut names, values): (Vec<&str>, Vec<&str>) =
        head.split(' ').map(|word| word.trim_end_matches(',')).partition(|word| word.starts_with('-'));
    let name = names.pop().unwrap().to_owned();
    let mut items: Vec<String> = names.iter().map(|short| format!("short={short}")).collect();
    items.push(format!("values={}", values.len()));
    items.extend(head.ends_with("...").then(|| "repeated".to_owned()));
    (name, items)
}

/// The default, unless it is a phrase that could be reworded, and the choices.
fn value_items(description: &str) -> Vec<String> {
    let text = description.split_whitespace().collect::<Vec<_>>().join(" ");
    let bracketed = |label: &str| Some(text.split_once(label)?.1.split_once(']')?.0);
    let default = bracketed("[default: ").filter(|value| !value.contains(' '));
    let choices = bracketed("[possible values: ").into_iter().flat_map(|list| list.split(", "));
    let default = default.map(|value| format!("default={value}"));
    default.into_iter().chain(choices.map(|choice| format!("choice={choice}"))).collect()
}
