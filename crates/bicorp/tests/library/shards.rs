//! Mining in shards: the sweep, the parts of its shortlist, and resuming.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use bicorp::internal::{Memory, OnDisk, ShardJob, ShardTask, Unit};
use bicorp::{AlignOptions, Both, MineOptions, Output, ReadOptions, Segmentation, Side, Silent};
use serde_json::json;

use crate::random_languages::{Generator, dictionary, options};

const SHARDS: usize = 4;

/// Documents of so many lines. Those of one number translate each other if it is low, and lie in different shards.
fn documents(translated: usize, total: usize, lines: usize) -> Both<Vec<String>> {
    let sentences = Generator::new(1).sentences(translated * lines, total * lines);
    sentences.map(|sentences| sentences.chunks(lines).map(|lines| lines.join("\n")).collect())
}

fn write(folder: &Path, texts: &Both<Vec<String>>) -> Both<Vec<PathBuf>> {
    dictionary().save(&Output::create(folder).unwrap(), "dictionary.tsv").unwrap();
    let shard = |side: Side, shard: usize| {
        let own = texts[side].iter().enumerate().filter(|(id, _)| (id + side as usize) % SHARDS == shard);
        let lines: Vec<String> = own.map(|(id, text)| json!({"id": id, "text": text}).to_string()).collect();
        let path = folder.join(format!("{side}-{shard}.jsonl"));
        std::fs::write(&path, lines.join("\n")).unwrap();
        path
    };
    Both::from_fn(|side| (0..SHARDS).map(|number| shard(side, number)).collect())
}

/// A job whose parts are no larger than a shard.
fn open(folder: &Path, inputs: &Both<Vec<PathBuf>>, unit: Unit) -> OnDisk {
    let (mut mine, mut align) = (MineOptions::default(), AlignOptions::default());
    (mine.segmentation, align.segmentation) = (Segmentation::Lines, Segmentation::Lines);
    let job = ShardJob {
        task: ShardTask { inputs: inputs.clone(), unit, sample_inputs: 1 },
        dictionaries: vec![folder.join("dictionary.tsv")],
        reading: ReadOptions::default(),
        analysis: options(),
        mine,
        align,
    };
    OnDisk::open(job, &Output::create(folder.join("results")).unwrap(), false).unwrap()
}

fn done(work: OnDisk) -> OnDisk {
    work.run(Memory::new(None), &Silent).unwrap();
    work
}

#[test]
fn parts_give_each_pair_once_at_its_real_place() {
    let (folder, texts) = (tempfile::tempdir().unwrap(), documents(240, 320, 5));
    let work = done(open(folder.path(), &write(folder.path(), &texts), Unit::Sentences));
    let result = work.steps().sentences().unwrap();
    // A part has 400 matches, so the shortlist has grown.
    assert!(result.shortlisted.unwrap() > 1100);
    let (pairs, mut places) = (result.found.pairs(), HashSet::new());
    for (pair, side) in pairs.iter().flat_map(|pair| Side::BOTH.map(|side| (pair, side))) {
        let excerpt = &pair.sides[side];
        assert_eq!(texts[side][excerpt.id.parse::<usize>().unwrap()][excerpt.span.clone()], excerpt.text);
        assert!(places.insert((side, &excerpt.id, excerpt.span.start)));
    }
    let right = pairs.iter().filter(|pair| pair.sides.source.id == pair.sides.target.id).count();
    assert!(right > 1140 && pairs.len() < 1240, "{right} of {}", pairs.len());
}

#[test]
fn a_job_that_stops_and_takes_its_steps_in_another_order_ends_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let inputs = write(folder.path(), &documents(150, 1000, 1));
    let unbroken = done(open(folder.path(), &inputs, Unit::Sentences));
    let expected = unbroken.steps().sentences().unwrap().found;
    unbroken.finish().unwrap();
    assert!(expected.pairs().len() > 135);
    for run in 0.. {
        let work = open(folder.path(), &inputs, Unit::Sentences);
        assert_eq!(work.is_resumed, run > 0);
        let Some(step) = work.steps().pending().unwrap().pop() else {
            assert_eq!(work.steps().sentences().unwrap().found.pairs(), expected.pairs());
            break;
        };
        work.steps().run(step).unwrap();
    }
    let changed = write(folder.path(), &documents(150, 999, 1));
    assert!(!open(folder.path(), &changed, Unit::Sentences).is_resumed);
}

#[test]
fn documents_are_paired_through_a_sweep_too() {
    let folder = tempfile::tempdir().unwrap();
    let work = done(open(folder.path(), &write(folder.path(), &documents(400, 800, 3)), Unit::Documents));
    let result = work.steps().documents().unwrap();
    let pairs = result.found.pairs();
    let right = pairs.iter().filter(|pair| pair.ids.source == pair.ids.target).count();
    assert!(result.shortlisted.is_some() && right > 380 && pairs.len() < 420, "{right} of {}", pairs.len());
    assert_eq!(result.found.unpaired.source, 800 - pairs.len());
}
