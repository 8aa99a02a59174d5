use xml::reader::{EventReader, XmlEvent};

use crate::support::{EXAMPLE, TestDir};

const CHOCOLATE: [&str; 2] = [
    "Melt 200 grams of dark chocolate with the butter.",
    "Faites fondre 200 grammes de chocolat noir avec le beurre.",
];

/// The texts of some elements, as a reader that is not ours finds them.
fn elements(dir: &TestDir, file: &str, wanted: &str) -> Vec<String> {
    let (mut texts, mut is_inside) = (Vec::new(), false);
    for event in EventReader::from_str(&dir.read(file)) {
        match event.unwrap() {
            XmlEvent::StartElement { name, .. } => is_inside = name.local_name == wanted,
            XmlEvent::Characters(text) if is_inside => texts.push(text),
            _ => {}
        }
    }
    texts
}

/// The source and target text of each row.
fn texts(dir: &TestDir, folder: &str) -> Vec<[String; 2]> {
    let rows = dir.table(&format!("{folder}/sentences.tsv"));
    rows.iter().map(|row| ["source_text", "target_text"].map(|name| row[name].clone())).collect()
}

#[test]
fn every_file_holds_the_same_pairs_and_offsets_lead_back_to_the_documents() {
    let dir = TestDir::new();
    assert!(dir.run(&format!("mine {EXAMPLE}")).contains("round 2: "));
    let pairs = texts(&dir, "results");
    assert!(pairs.len() >= 20 && pairs.contains(&CHOCOLATE.map(String::from)), "{pairs:?}");
    assert_eq!(elements(&dir, "results/sentences.tmx", "seg"), pairs.concat());
    let parse = |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap();
    let found: Vec<_> = dir.read("results/sentences.jsonl").lines().map(parse).collect();
    for (column, (side, language)) in [("source", "en"), ("target", "fr")].into_iter().enumerate() {
        let expected: Vec<&str> = pairs.iter().map(|pair| &*pair[column]).collect();
        assert_eq!(dir.read(&format!("results/sentences.{language}")).lines().collect::<Vec<_>>(), expected);
        let documents: Vec<_> = dir.read(&format!("{language}.jsonl")).lines().map(parse).collect();
        let quote = |pair: &serde_json::Value| {
            let document = documents.iter().find(|document| document["id"] == pair[side]["id"]).unwrap();
            let part =
                document[if pair[side]["in_title"] == true { "title" } else { "text" }].as_str().unwrap();
            let [start, end] = ["start", "end"].map(|end| pair[side]["span"][end].as_u64().unwrap() as usize);
            part.chars().take(end).skip(start).collect::<String>()
        };
        assert_eq!(found.iter().map(quote).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_translation_memory_has_what_tmx_requires_and_markup_stays_text() {
    let dir = TestDir::new();
    for (language, text) in ["en", "fr"].into_iter().zip(CHOCOLATE) {
        dir.write(&format!("{language}.txt"), text.replace("200", "<b>200</b> &\u{1}"));
    }
    dir.run("mine en.txt fr.txt --dict en-fr.tsv --lang en,fr");
    let mut outline = Vec::new();
    for event in EventReader::from_str(&dir.read("results/sentences.tmx")) {
        if let XmlEvent::StartElement { name, attributes, .. } = event.unwrap() {
            let mut names: Vec<_> =
                attributes.into_iter().map(|attribute| attribute.name.local_name).collect();
            names.sort();
            outline.push(format!("{name}({})", names.join(" ")));
        }
    }
    let expected = "tmx(version) header(adminlang creationtool creationtoolversion datatype o-tmf segtype srclang) \
                    body() tu() prop(type) prop(type) prop(type) tuv(lang) seg() tuv(lang) seg()";
    assert_eq!(outline.join(" "), expected);
    let segments = CHOCOLATE.map(|text| text.replace("200", "<b>200</b> &"));
    assert_eq!(elements(&dir, "results/sentences.tmx", "seg"), segments);
}

#[test]
fn a_split_sentence_is_joined_and_what_is_dropped_is_counted() {
    let dir = TestDir::new();
    let english = [
        "In 1999 Marie sold 12 boats in Dieppe.",
        "Paul melts 200 grams of chocolate in Lyon, and Anna observes 3 stars with the telescope in Nice.",
        "The orchestra gave 45 concerts in Berlin.",
        "Victor visited Rome in 1850.",
        "Oscar visited Madrid in 1920.",
        "Copyright Acme",
        "Copyright Acme",
        "The orchestra gave 45 concerts in Berlin!",
    ];
    let french = [
        "En 1999, Marie a vendu 12 bateaux à Dieppe.",
        "Paul fait fondre 200 grammes de chocolat à Lyon.",
        "Anna observe 3 étoiles avec le télescope à Nice.",
        "L'orchestre a donné 45 concerts à Berlin.",
        "Victor a visité Rome en 1850, et Oscar a visité Madrid en 1920.",
        "Copyright Acme",
    ];
    dir.write("one.jsonl", serde_json::json!({"text": english.join("\n")}).to_string());
    dir.write("other.jsonl", serde_json::json!({"text": french.join("\n")}).to_string());
    let summary = dir.run("mine one.jsonl other.jsonl --dict en-fr.tsv --lang en,fr --segmented");
    assert!(summary.contains("sentences: 8; dropped: 1 duplicate, 2 untranslated"), "{summary}");
    let pairs = texts(&dir, "results");
    assert!(pairs.contains(&[english[1].into(), french[1..3].join(" ")]), "{pairs:?}");
    assert!(pairs.contains(&[english[3..5].join(" "), french[4].into()]), "{pairs:?}");
    assert_eq!(pairs.len(), 4, "{pairs:?}");
}

#[test]
fn one_thread_and_two_write_the_same_files() {
    let dir = TestDir::new();
    for (command, inputs) in [("mine", "en.jsonl fr.jsonl"), ("score", "--pairs mine1/sentences.tmx")] {
        let [one, two] = [1, 2].map(|threads| {
            dir.run(&format!("{command} {inputs} --threads {threads} -o {command}{threads}"));
            dir.files(&format!("{command}{threads}"))
        });
        assert!(one == two && !texts(&dir, &format!("{command}1")).is_empty(), "{command}");
    }
}

#[test]
fn a_new_cut_gives_what_a_new_run_would() {
    let dir = TestDir::new();
    dir.run(&format!("mine {EXAMPLE} -o default"));
    dir.run(&format!("mine {EXAMPLE} --precision 0.99 -o strict"));
    dir.run("recut default --precision 0.99 -o recut");
    assert!(texts(&dir, "recut").len() < texts(&dir, "default").len());
    assert_eq!(dir.read("recut/sentences.tmx"), dir.read("strict/sentences.tmx"));
    dir.run("recut recut");
    assert_eq!(dir.read("recut/sentences.tsv"), dir.read("default/sentences.tsv"));
    dir.fails("recut default --precision 95", 2, "between 0 and 1");
    dir.fails("recut en.jsonl", 1, "make one with `bicorp mine`");
}

#[test]
fn every_method_finds_a_plain_translation_unless_it_is_excluded() {
    let dir = TestDir::new();
    dir.write("test-set.txt", CHOCOLATE[1].to_uppercase());
    for method in ["bootstrap", "munteanu", "fung-cheung"] {
        for (option, is_found) in [("", true), ("--exclude test-set.txt", false)] {
            let summary = dir.json(&format!("mine {EXAMPLE} --method {method} {option}"));
            assert_eq!(summary["mining"]["sentences"]["target"]["excluded"], usize::from(!is_found));
            assert_eq!(texts(&dir, "results").contains(&CHOCOLATE.map(String::from)), is_found, "{method}");
        }
    }
}

#[test]
fn a_translation_memory_is_cleaned_and_keeps_its_order_and_properties() {
    let dir = TestDir::new();
    dir.run(&format!("mine {EXAMPLE} -o mined"));
    let sound = texts(&dir, "mined")[..15].to_vec();
    let unit = |[source, target]: [&str; 2]| {
        format!(
            "<tu><prop type=\"x-client\">A &amp; B</prop><tuv xml:lang=\"en\"><seg>{source}</seg></tuv>\
             <tuv xml:lang=\"fr\"><seg>{target}</seg></tuv></tu>"
        )
    };
    let mut units: Vec<String> = sound.iter().map(|[source, target]| unit([source, target])).collect();
    units.insert(
        1,
        unit([
            "The team won the match 2-0.",
            "Le télescope observe une planète et trois étoiles depuis 2019.",
        ]),
    );
    units.extend([units[0].clone(), unit(["OK", "OK"])]);
    dir.write(
        "memory.tmx",
        format!("<tmx version=\"1.4\"><header srclang=\"en\"/><body>{}</body></tmx>", units.concat()),
    );

    let summary = dir.run("score --pairs memory.tmx --dict en-fr.tsv");
    assert!(summary.contains("dropped: 1 untranslated, 1 duplicate, 1 number-mismatch"), "{summary}");
    assert_eq!(texts(&dir, "results"), sound);
    assert_eq!(elements(&dir, "results/sentences.tmx", "seg"), sound.concat());
    assert_eq!(elements(&dir, "results/sentences.tmx", "prop")[0], "A & B");
    let rejected = dir.table("results/rejected.tsv");
    let reasons: Vec<_> = rejected.iter().map(|row| (&*row["row"], &*row["reason"])).collect();
    assert_eq!(reasons, [("2", "number-mismatch"), ("17", "duplicate"), ("18", "untranslated")]);
    dir.fails("score --pairs en.jsonl", 1, "not parallel text");
}

#[test]
fn every_file_of_mined_pairs_can_be_scored() {
    let dir = TestDir::new();
    dir.run(&format!("mine {EXAMPLE} -o mined"));
    let kept = ["tsv", "csv", "xlsx", "tmx", "jsonl"].map(|form| {
        dir.run(&format!("score --pairs mined/sentences.{form} --lang en,fr --dict en-fr.tsv -o {form}"));
        texts(&dir, form)
    });
    assert!(kept[0].len() > 20 && kept.iter().all(|texts| *texts == kept[0]), "{kept:?}");
}

#[test]
fn a_test_set_may_be_parallel_text_and_a_line_may_hold_more() {
    let dir = TestDir::new();
    let [english, _] = CHOCOLATE;
    dir.run(&format!("mine {EXAMPLE} -o all"));
    dir.write("bare.tsv", format!("{english}\tAutre chose\n"));
    for list in ["all/sentences.tmx", "all/sentences.tsv", "bare.tsv", "bare.tsv --segmented"] {
        let summary = dir.json(&format!("mine {EXAMPLE} --exclude {list}"));
        assert_ne!(summary["mining"]["sentences"]["source"]["excluded"], 0, "{list}");
        assert!(texts(&dir, "results").iter().all(|pair| !pair[0].contains(english)), "{list}");
    }
}

#[test]
fn training_text_in_other_languages_is_refused() {
    let dir = TestDir::new();
    dir.write("other.tsv", "en\tde\nThe wind blows.\tDer Wind weht.\n");
    dir.fails(&format!("mine {EXAMPLE} --train other.tsv"), 1, "English and German");
}

#[test]
fn decomposed_accents_change_no_score() {
    let dir = TestDir::new();
    dir.write("decomposed.jsonl", dir.read("fr.jsonl").replace('é', "e\u{301}"));
    let scores = |french: &str| -> Vec<String> {
        dir.run(&format!("mine en.jsonl {french} --dict en-fr.tsv"));
        dir.table("results/sentences.tsv").into_iter().map(|row| row["score"].clone()).collect()
    };
    assert_eq!(scores("decomposed.jsonl"), scores("fr.jsonl"));
}
