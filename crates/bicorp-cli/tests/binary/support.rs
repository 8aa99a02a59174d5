use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// A scratch folder that holds the example's `en.jsonl`, `fr.jsonl` and `en-fr.tsv`.
pub struct TestDir(tempfile::TempDir);

/// The example's corpora and dictionary, as arguments.
pub const EXAMPLE: &str = "en.jsonl fr.jsonl --dict en-fr.tsv";

impl TestDir {
    pub fn new() -> TestDir {
        let dir = TestDir(tempfile::tempdir().unwrap());
        for name in ["en.jsonl", "fr.jsonl", "en-fr.tsv"] {
            std::fs::copy(
                Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name),
                dir.path(name),
            )
            .unwrap();
        }
        dir
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The content of each file in a folder, but for the hidden ones and the store, which counts its revisions.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = std::fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let names = entries.map(|entry| (entry.file_name().into_string().unwrap(), entry.path()));
        names
            .filter(|(name, _)| !name.starts_with('.') && !name.starts_with("project.sqlite"))
            .map(|(name, path)| (name, std::fs::read(path).unwrap()))
            .collect()
    }

    /// The standard error of a run.
    pub fn warnings(&self, arguments: &str) -> String {
        String::from_utf8(self.attempt(arguments).stderr).unwrap()
    }

    /// The rows of a TSV file, by the names in its header.
    pub fn table(&self, name: &str) -> Vec<HashMap<String, String>> {
        let text = self.read(name);
        let mut rows = text.lines().map(|line| line.split('\t').map(String::from).collect::<Vec<_>>());
        let header = rows.next().unwrap();
        rows.inspect(|row| assert_eq!(row.len(), header.len()))
            .map(|row| header.iter().cloned().zip(row).collect())
            .collect()
    }

    /// The data that `results/report.html` holds.
    pub fn report_data(&self) -> serde_json::Value {
        let page = self.read("results/report.html");
        let (_, rest) = page.split_once(r#"<script type="application/json" id="data">"#).unwrap();
        serde_json::from_str(rest.split_once('<').unwrap().0).unwrap()
    }

    /// The binary, in this folder, with arguments parted by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bicorp"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    pub fn attempt(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// The standard output of a run that must succeed.
    pub fn run(&self, arguments: &str) -> String {
        let output = self.attempt(arguments);
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    /// Checks that a run fails with this status and a message that holds `cause`.
    pub fn fails(&self, arguments: &str, status: i32, cause: &str) {
        let output = self.attempt(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{arguments}: {message}");
        assert!(message.contains(cause), "{arguments}: {message}");
    }

    /// Copies JSON Lines with every document changed.
    pub fn rewrite(&self, from: &str, to: &str, mut change: impl FnMut(usize, &mut serde_json::Value)) {
        let line = |(number, line): (usize, &str)| {
            let mut document = serde_json::from_str(line).unwrap();
            change(number, &mut document);
            format!("{document}\n")
        };
        self.write(to, self.read(from).lines().enumerate().map(line).collect::<String>());
    }
}
