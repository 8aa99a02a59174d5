//! Patterns that stand for files, as in `--encoding PATTERN=LABEL`.

use std::path::{Component, Path};

/// Whether a pattern stands for a run of whole names in a path, in any letter case. So a folder's name covers
/// all below it. `*` is any characters, and `?` is one.
pub(crate) fn matches(pattern: &str, path: &Path) -> bool {
    let pattern = Path::new(pattern);
    let absolute = pattern.is_absolute().then(|| std::path::absolute(path).ok()).flatten();
    let pattern: Vec<char> = format!("*{}*", between_slashes(pattern)).chars().collect();
    let path: Vec<char> = between_slashes(absolute.as_deref().unwrap_or(path)).chars().collect();
    // After a mismatch, the last star takes one more character.
    let (mut in_pattern, mut in_path, mut last_star) = (0, 0, (0, 0));
    while let Some(&character) = path.get(in_path) {
        match pattern[in_pattern] {
            '*' if in_pattern + 1 == pattern.len() => return true,
            '*' => (last_star, in_pattern) = ((in_pattern + 1, in_path), in_pattern + 1),
            wanted if wanted == character || wanted == '?' => {
                (in_pattern, in_path) = (in_pattern + 1, in_path + 1);
            }
            _ => {
                last_star.1 += 1;
                (in_pattern, in_path) = last_star;
            }
        }
    }
    in_pattern + 1 == pattern.len()
}

fn between_slashes(path: &Path) -> String {
    let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
    names.fold("/".into(), |joined, name| joined + &name.as_os_str().to_string_lossy().to_lowercase() + "/")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_pattern_covers_whole_names() {
        let matches = |pattern| super::matches(pattern, "./fr/1998/Old.TXT".as_ref());
        for pattern in ["old.txt", "*.txt", "fr", "./fr/", "fr/*.txt", "19??", "fr/1998/old.txt", "*"] {
            assert!(matches(pattern), "{pattern}");
        }
        for pattern in ["ld.txt", "old", "*.tsv", "f", "fr/old.txt", "199"] {
            assert!(!matches(pattern), "{pattern}");
        }
    }
}
