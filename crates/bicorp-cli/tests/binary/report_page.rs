//! The report in Chromium: `cargo test --test binary report_page -- --ignored`.

use bicorp::{ReadOptions, read_dictionary, read_parallel};
use serde_json::json;

use crate::browser::Browser;
use crate::support::{EXAMPLE, TestDir};

const VIEWS: [&str; 8] =
    ["map", "topics", "documents", "sentences", "terms", "scores", "decisions", "overview"];

/// Markup, a formula, quotes, a control character and a character of two UTF-16 units.
const AWKWARD: &str = "=\"😀</script><!--<img src=x onerror=alert(1)>&amp;\u{1}\t'";

fn example(options: &str) -> TestDir {
    let dir = TestDir::new();
    dir.run(&format!("run {EXAMPLE} -k 5 {options}"));
    dir
}

fn opened<'a>(dir: &'a TestDir, view: &str) -> Browser<'a> {
    let mut browser = Browser::new(dir);
    browser.open("results");
    browser.show(view);
    browser
}

fn column(dir: &TestDir, file: &str, name: &str) -> Vec<String> {
    dir.table(file).into_iter().map(|row| row[name].clone()).collect()
}

fn downloaded_sources(dir: &TestDir) -> Vec<String> {
    let memory = read_parallel(&[dir.path("chosen-sentences.tmx")], &ReadOptions::default()).unwrap();
    memory.pairs().iter().map(|pair| pair.texts.source.clone()).collect()
}

#[test]
#[ignore = "needs Chromium"]
fn every_view_fits_a_narrow_screen_and_follows_the_colour_scheme() {
    let dir = example("--by label");
    let mut browser = opened(&dir, "terms");
    let phone = json!({"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": false});
    browser.call("Emulation.setDeviceMetricsOverride", phone);
    for view in VIEWS {
        browser.show(view);
        assert_eq!(
            browser.evaluate("all('main > :not([hidden])[id]').map((view) => view.id)"),
            json!([view])
        );
        assert!(browser.evaluate("document.documentElement.scrollWidth").as_u64() <= Some(360), "{view}");
        let text = browser.evaluate("document.body.innerText").to_string();
        assert!(["undefined", "NaN", "null", "[object"].iter().all(|slip| !text.contains(slip)), "{text}");
    }
    let papers = ["light", "dark"].map(|scheme| {
        let features = json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]});
        browser.call("Emulation.setEmulatedMedia", features);
        browser.evaluate("getComputedStyle(document.body).backgroundColor")
    });
    assert_ne!(papers[0], papers[1]);
}

#[test]
#[ignore = "needs Chromium"]
fn topics_alone_give_a_page_to_search_and_sort() {
    let dir = example("--topics-only --by label");
    let mut browser = opened(&dir, "sentences");
    assert_eq!(browser.texts("nav a"), ["Overview", "Map", "Topics", "Scores"]);
    assert!(browser.texts("#overview:not([hidden]) .steps")[0].contains("--topics-only"));

    browser.show("topics");
    assert_eq!(browser.texts(".topic .badge"), ["English only"]);
    browser.press("/EQUIPE");
    let found = browser.texts(".topic h3");
    assert_eq!(found.len(), 1);
    let topic = found[0].split_once('.').unwrap().0;
    browser.show(&format!("map/{topic}"));
    let members = column(&dir, "results/clusters.tsv", "topic").iter().filter(|&one| one == topic).count();
    assert_eq!(browser.texts("#map path").len(), 37 + 32);
    assert_eq!(browser.texts("#map path:not(.dim)").len(), members);
    browser.click("#map path:not(.dim)");
    assert!(browser.texts("#map .point").contains(&browser.texts(".tip")[0]));

    browser.show("scores");
    browser.click("#scores th button");
    assert_eq!(
        browser.texts("#scores td:first-child"),
        ["gardening", "football", "energy", "cooking", "astronomy"]
    );
    browser.press("/cook");
    assert_eq!(browser.texts("#scores tr:not([hidden]) td:first-child"), ["cooking"]);
}

#[test]
#[ignore = "needs Chromium"]
fn the_slider_keeps_what_a_run_at_that_precision_does() {
    let dir = example("");
    let mut browser = opened(&dir, "sentences");
    let shown = "#sentences .source > [lang]";
    assert_eq!(browser.texts(shown), column(&dir, "results/sentences.tsv", "source_text"));
    let kept = ["50", "99"].map(|percent| {
        dir.run(&format!("recut results --precision 0.{percent} -o cut"));
        browser.set("#sentences [type=range]", percent);
        assert_eq!(browser.texts(shown), column(&dir, "cut/sentences.tsv", "source_text"));
        browser.texts(shown)
    });
    assert!(kept[0].len() > kept[1].len());
    browser.set("#sentences label + label select", "Least likely");
    assert_eq!(browser.texts(shown).first(), kept[1].last());
    browser.show("decisions");
    browser.download("tmx");
    assert_eq!(downloaded_sources(&dir), kept[1]);
}

#[test]
#[ignore = "needs Chromium"]
fn decisions_by_keyboard_outlast_the_page_and_reach_the_next_run() {
    let dir = example("");
    let mut browser = opened(&dir, "sentences");
    browser.press("jraaku");
    browser.show("documents");
    browser.press("jor");
    assert!(browser.texts("details[open] mark").len() >= 2);
    browser.show("terms");
    browser.press("jra");
    browser.open("results");
    assert_eq!(browser.texts(".tally"), ["5"]);
    browser.show("decisions");
    browser.click("[data-format=tmx] input");
    ["decisions", "tmx", "tbx"].into_iter().for_each(|format| browser.download(format));

    let sentences = column(&dir, "results/sentences.tsv", "source_text");
    assert_eq!(downloaded_sources(&dir), sentences[1..2]);
    let terms = dir.table("results/terms.tsv");
    let termbase = read_dictionary(dir.path("chosen-terms.tbx"), &ReadOptions::default()).unwrap();
    let words: Vec<_> =
        termbase.entries().iter().map(|entry| [&entry.words.source, &entry.words.target]).collect();
    assert_eq!(words, [[&terms[1]["source"], &terms[1]["target"]]]);

    dir.run(&format!("run {EXAMPLE} --decisions decisions.tsv -o next"));
    let next = column(&dir, "next/sentences.tsv", "source_text");
    assert!(next[0] == sentences[1] && next.contains(&sentences[2]) && !next.contains(&sentences[0]));
    let rejected = &column(&dir, "results/documents.tsv", "source_id")[0];
    assert!(!column(&dir, "next/documents.tsv", "source_id").contains(rejected));
    let mut next = dir.table("next/terms.tsv");
    next.retain(|row| row["source"] == terms[0]["source"]);
    assert_eq!((&next[0]["target"], &*next[0]["standing"]), (&terms[1]["target"], "accepted"));
    assert!(next.iter().all(|row| row["target"] != terms[0]["target"]));

    browser.open("next");
    assert_eq!(browser.texts(".tally"), ["5"]);
}

#[test]
#[ignore = "needs Chromium"]
fn awkward_text_stays_text_in_the_page_and_its_downloads() {
    let dir = TestDir::new();
    dir.rewrite("en.jsonl", "en.jsonl", |number, document| {
        (document["id"], document["title"]) = (format!("{AWKWARD}{number}").into(), AWKWARD.into());
        let text = document["text"].as_str().unwrap().replace(". ", ".\n");
        document["text"] = text.replace("The new wind", "=\"😀<b>&amp;\u{1}\tThe new wind").into();
    });
    dir.run(&format!("run {EXAMPLE} --segmented --precision 0 --lang en,fr"));
    let mut browser = opened(&dir, "sentences");
    browser.press("/😀<b>");
    let sentence = browser.texts("#sentences .source > [lang]").remove(0);
    assert!(sentence.starts_with("=\"😀<b>&amp;\u{1}\tThe new wind farm"), "{sentence}");
    browser.evaluate("all('#sentences mark').find((mark) => mark.textContent == 'electricity').id = 'word'");
    browser.click("#word");
    assert_eq!(browser.texts("mark.lit"), ["electricity", "électricité"]);
    browser.press("a");
    VIEWS.into_iter().for_each(|view| browser.show(view));
    assert!(browser.texts("#documents h3").contains(&AWKWARD.into()));
    assert_eq!(browser.texts("img, .choice b").len(), 0);

    browser.show("decisions");
    browser.click("[data-format=tbx] input");
    ["decisions", "tmx", "tbx"].into_iter().for_each(|format| browser.download(format));
    assert!(downloaded_sources(&dir).contains(&sentence.replace('\u{1}', "")));
    assert!(
        read_dictionary(dir.path("chosen-terms.tbx"), &ReadOptions::default()).unwrap().entries().len() > 1
    );
    let decisions = dir.read("decisions.tsv");
    assert!(decisions.contains("\t\"'=\"\"😀<b>&amp; The"), "{decisions}");
    dir.write("decisions.tsv", decisions.replace("\taccept", "\treject"));
    dir.run(&format!("run {EXAMPLE} --segmented --precision 0 --lang en,fr --decisions decisions.tsv"));
    assert!(column(&dir, "results/sentences.tsv", "source_text").iter().all(|text| !text.contains("<b>")));
}

#[test]
#[ignore = "needs Chromium"]
fn arabic_runs_right_to_left_and_chinese_words_are_linked() {
    let dir = TestDir::new();
    dir.write("ar.tsv", "1\tNASA تدرس الشمس والقمر كل يوم\n2\tيشرب الطفل الحليب في المدرسة\n");
    dir.write("zh.tsv", "1\tNASA每天研究太阳和月亮\n2\t孩子在学校喝牛奶\n");
    dir.write(
        "words.tsv",
        "ar\tzh\nتدرس\t研究\nالشمس\t太阳\nوالقمر\t月亮\nالطفل\t孩子\nالحليب\t牛奶\nالمدرسة\t学校\n",
    );
    dir.run("run ar.tsv zh.tsv --dict words.tsv --lang ar,zh --precision 0");
    let mut browser = opened(&dir, "sentences");
    browser.press("/太阳");
    let styles = "all('#sentences p[lang]').map((text) => [text.lang, getComputedStyle(text).direction])";
    assert_eq!(browser.evaluate(styles), json!([["ar", "rtl"], ["zh", "ltr"]]));
    browser.evaluate("all('#sentences mark').find((mark) => mark.textContent == '太阳').id = 'word'");
    browser.click("#word");
    assert_eq!(browser.texts("mark.lit"), ["الشمس", "太阳"]);
    // The key that is A on a Latin keyboard.
    browser.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": "ش", "code": "KeyA"}));
    assert_eq!(browser.texts(".tally"), ["1"]);
}

#[test]
#[ignore = "needs Chromium"]
fn downloads_tell_two_unknown_languages_apart() {
    let dir = example("--lang und,und");
    opened(&dir, "decisions").download("tmx");
    let written = dir.read("chosen-sentences.tmx");
    assert!(written.contains("xml:lang=\"und-x-source\"") && written.contains("xml:lang=\"und-x-target\""));
}
