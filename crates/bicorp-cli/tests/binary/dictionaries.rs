//! `dict info`, `convert`, `merge` and `lookup`, and FreeDict from a server of the test's own.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::sync::{Arc, Mutex};

use serde_json::json;
use sha2::{Digest, Sha512};

use crate::support::TestDir;

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../bicorp/tests/fixtures/formats")
}

#[test]
fn dictionaries_are_merged_the_same_way_round_converted_and_looked_up() {
    let dir = TestDir::new();
    dir.write("a.csv", "English;French\nwind;vent\nrain;pluie\n");
    dir.write("b.tsv", "vent\twind\néolienne\twind turbine\n");
    dir.run("dict merge a.csv b.tsv -o all.xlsx");
    dir.run("dict convert all.xlsx all.tbx --lang fr,en");
    let info = &dir.json("dict info all.tbx")[0];
    assert_eq!(
        (&info["entries"], &info["phrases"], &info["languages"]["source"]),
        (&json!(3), &json!(1), &json!("fr"))
    );
    assert_eq!(dir.run("dict lookup all.tbx Éoliennes"), "éolienne\twind turbine\n");
    assert!(dir.run("dict lookup all.tbx snow").contains("No entry"));
    dir.fails("dict convert b.tsv b.tbx", 2, "--lang");
    dir.fails("dict convert b.tsv b.doc", 2, ".xlsx");
    dir.fails("dict merge a.csv -o c.tsv --lang de,fr", 1, "not de and fr");
}

/// A catalogue and one release on 127.0.0.1. Gives the catalogue's address, and the paths asked for.
fn serve_freedict(is_checksum_right: bool) -> (String, Arc<Mutex<Vec<String>>>) {
    let mut archive = tar::Builder::new(Vec::new());
    for ending in ["index", "dict"] {
        let file = fixtures().join(format!("freedict-eng-fra.{ending}"));
        archive.append_path_with_name(file, format!("eng-fra/eng-fra.{ending}")).unwrap();
    }
    let release = liblzma::encode_all(&archive.into_inner().unwrap()[..], 1).unwrap();
    let digest = Sha512::digest(if is_checksum_right { &release[..] } else { b"another" });
    let checksum: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let site = format!("http://{}", listener.local_addr().unwrap());
    let catalogue = json!([{"software": {}}, {"name": "eng-fra", "releases": [
        {"platform": "dictd", "date": "2020-01-01", "URL": format!("{site}/old.tar.xz"), "checksum": ""},
        {"platform": "dictd", "date": "2024-01-01", "URL": format!("{site}/new.tar.xz"), "checksum": checksum},
    ]}]);
    let asked = Arc::new(Mutex::new(Vec::new()));
    let log = asked.clone();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head: Vec<String> = BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let path = head[0].split(' ').nth(1).unwrap().to_owned();
            let body =
                if path == "/catalogue" { catalogue.to_string().into_bytes() } else { release.clone() };
            log.lock().unwrap().push(path);
            write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len())
                .unwrap();
            stream.write_all(&body).unwrap();
        }
    });
    (format!("{site}/catalogue"), asked)
}

fn with_freedict(dir: &TestDir, arguments: &str, catalogue: &str, system: &Path) -> Output {
    let mut command = dir.command(arguments);
    command.env("BICORP_FREEDICT_CATALOGUE", catalogue).env("BICORP_DICTD_PATH", system);
    command.env("BICORP_CACHE", dir.path("cache")).env("NO_PROXY", "*").env("no_proxy", "*").output().unwrap()
}

const COMPARE: &str = "compare en.jsonl fr.jsonl --dict freedict";

#[test]
fn freedict_is_downloaded_once_and_only_when_asked_for_and_not_installed() {
    let (dir, (catalogue, asked)) = (TestDir::new(), serve_freedict(true));
    assert!(with_freedict(&dir, COMPARE, &catalogue, &fixtures()).status.success());
    assert!(
        with_freedict(&dir, "run en.jsonl fr.jsonl --dict en-fr.tsv", &catalogue, &dir.path("none"))
            .status
            .success()
    );
    assert!(asked.lock().unwrap().is_empty());
    for _ in 0..2 {
        let output = with_freedict(&dir, COMPARE, &catalogue, &dir.path("none"));
        assert!(String::from_utf8_lossy(&output.stdout).contains("eng-fra.index: 2 entries"), "{output:?}");
    }
    assert_eq!(*asked.lock().unwrap(), ["/catalogue", "/new.tar.xz"]);
}

#[test]
fn a_wrong_checksum_or_a_missing_language_leaves_nothing_in_the_cache() {
    let (dir, (catalogue, _)) = (TestDir::new(), serve_freedict(false));
    for (options, cause) in [("", "checksum"), ("--lang en,de", "neither eng-deu nor deu-eng")] {
        let output = with_freedict(&dir, &format!("{COMPARE} {options}"), &catalogue, &dir.path("none"));
        assert!(
            output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
        assert_eq!(std::fs::read_dir(dir.path("cache/freedict")).unwrap().count(), 0);
    }
}

#[test]
fn a_thesaurus_is_converted_only_for_two_of_its_languages() {
    let dir = TestDir::new();
    std::fs::copy(fixtures().join("thesaurus.ttl"), dir.path("a.ttl")).unwrap();
    for languages in ["", "--lang en,sw"] {
        dir.fails(&format!("dict convert a.ttl a.tsv {languages}"), 1, "two of its languages");
    }
    dir.run("dict convert a.ttl a.tsv --lang fr,en");
    assert!(dir.read("a.tsv").contains("vent\twind"));
}
