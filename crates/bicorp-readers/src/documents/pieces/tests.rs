use super::*;

const PIECE_BYTES: usize = 2000;

/// Compares with the file read whole, at several sizes so that cuts fall on different rows, and gives the least
/// number of pieces.
fn assert_same_as_whole(name: &str, text: String, options: &ReadOptions) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    let compare = |path: &Path, bytes: usize| {
        let whole = read_corpus(path, options).unwrap();
        let pieces = read_corpus_in_pieces(path, options, bytes).unwrap().map(|piece| piece.unwrap().corpus);
        let (documents, skipped): (Vec<_>, Vec<_>) =
            pieces.map(|piece| (piece.documents, piece.skipped)).unzip();
        assert_eq!(
            (documents.concat(), skipped.concat()),
            (whole.documents, whole.skipped),
            "{name}, {bytes}"
        );
        documents.len()
    };
    compare(folder.path(), PIECE_BYTES);
    (0..30).map(|step| compare(&path, PIECE_BYTES + 7 * step)).min().unwrap()
}

fn assert_cut_well(name: &str, text: String) {
    assert!(assert_same_as_whole(name, text, &ReadOptions::default()) > 3, "{name}");
}

fn rows(row: impl Fn(usize) -> String) -> String {
    (0..600).map(row).collect()
}

#[test]
fn records_keep_their_ids_their_fields_and_their_lines() {
    let is_bad = |at: usize| at % 9 == 4;
    assert_cut_well(
        "a.tsv",
        rows(|at| if is_bad(at) { "no tab\n".into() } else { format!("s{at}\tIt rains {at} times\r\n\n") }),
    );
    assert_cut_well(
        "a.jsonl",
        rows(|at| if is_bad(at) { "{\n".into() } else { format!("{{\"text\": \"Rain {at}\"}}\n") }),
    );
    let quoted = rows(|at| format!("\"It rains,\nand \"\"pours\"\"\n{at} times\";{at}\n"));
    assert_cut_well("a.csv", format!("\u{feff}Our texts\n\nText;Year\n{quoted}"));
}

#[test]
fn no_later_row_is_taken_for_a_header_and_a_footer_is_one_bad_record() {
    let row = |at| {
        if at > 20 && at % 5 == 0 { format!("s{at}\tText\n") } else { format!("s{at}\tIt rains often\n") }
    };
    assert_cut_well("a.tsv", rows(row) + "600 rows in all\n");
}

#[test]
fn quotes_that_are_text_do_not_move_a_cut_into_a_field() {
    assert_cut_well(
        "a.csv",
        format!("id;text\nq;A 5\" screen\n{}", rows(|at| format!("s{at};\"It rains\nand pours\"\n"))),
    );
    let row = |at| {
        if at % 3 == 0 { format!("s{at}\t\"It rains\n") } else { format!("s{at}\t\"It rains\nand pours\"\n") }
    };
    assert_cut_well("a.tsv", rows(row));
}

#[test]
fn a_field_of_fully_quoted_tsv_may_hold_tabs_and_line_breaks() {
    assert_cut_well(
        "a.tsv",
        format!("\"id\"\t\"text\"\n{}", rows(|at| format!("\"{at}\"\t\"It rains\tand\npours\"\n"))),
    );
}

#[test]
fn a_head_of_short_lines_ends_by_their_number() {
    let (folder, options) = (tempfile::tempdir().unwrap(), ReadOptions::default());
    let path = folder.path().join("a.csv");
    std::fs::write(&path, format!("text\n{}", rows(|at| format!("It rains {at} times\n")).repeat(30)))
        .unwrap();
    let pieces = read_corpus_in_pieces(&path, &options, 100_000).unwrap();
    let documents: Vec<_> = pieces.map(|piece| piece.unwrap().corpus.documents).collect();
    assert!(documents.len() == 4 && documents.concat() == read_corpus(&path, &options).unwrap().documents);
}

#[test]
fn rows_that_end_in_a_carriage_return_are_not_cut_at_line_feeds() {
    let row = |at| format!("s{at};\"It rains{}and pours\"\r", if at % 10 == 0 { '\n' } else { ' ' });
    assert_cut_well("a.csv", format!("id;text\r{}", rows(row)));
}

#[test]
fn a_byte_order_mark_holds_for_every_piece() {
    let options = ReadOptions { encoding: "windows-1252".parse().unwrap(), ..ReadOptions::default() };
    let text = format!("\u{feff}{}", rows(|at| format!("s{at}\tIl a gelé\n")));
    assert!(assert_same_as_whole("a.tsv", text, &options) > 3);
}

#[test]
fn pieces_of_plain_text_know_their_offsets() {
    let (folder, options) = (tempfile::tempdir().unwrap(), ReadOptions::default());
    let (path, mut joined) = (folder.path().join("corpus.fr"), String::new());
    std::fs::write(&path, format!("\u{feff}{}", rows(|at| format!("Il a gelé {at} fois.\r\n")))).unwrap();
    for piece in read_corpus_in_pieces(&path, &options, PIECE_BYTES).unwrap().map(Result::unwrap) {
        assert_eq!((piece.offset, &*piece.corpus.documents[0].id), (joined.chars().count(), "corpus.fr"));
        joined += &piece.corpus.documents[0].text;
    }
    assert_eq!(joined, read_corpus(&path, &options).unwrap().documents[0].text);
}
