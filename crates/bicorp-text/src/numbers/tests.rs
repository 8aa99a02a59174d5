use bicorp_math::random::seeded;
use rand::seq::IndexedRandom;

use super::digits::is_digit;
use super::*;

fn read(tag: &str, text: &str) -> Vec<Number> {
    NumberReader::new(&tag.parse().unwrap()).read(text)
}

/// Asserts that each `tag text` gives these keys, in any order.
fn assert_keys(expected: &str, texts: &[&str]) {
    let mut expected: Vec<&str> = expected.split_terminator(' ').collect();
    expected.sort();
    for tagged in texts {
        let (tag, text) = tagged.split_once(' ').unwrap();
        let mut keys: Vec<String> = read(tag, text).iter().map(|number| number.key.to_string()).collect();
        keys.sort();
        assert_eq!(keys, expected, "{tagged}");
    }
}

#[test]
fn separators_and_scripts_do_not_change_a_value() {
    assert_keys(
        "2150",
        &["en 2,150", "de 2.150", "fr 2 150", "fr 2\u{a0}150", "fr 2\u{202f}150", "de 2'150"],
    );
    assert_keys("2150", &["ar ٢١٥٠", "ar ٢٬١٥٠", "fa ۲۱۵۰", "hi २,१५०", "ja ２，１５０人", "en 002150"]);
    assert_keys("1234567.5", &["en 1,234,567.50", "de 1.234.567,5", "fr 1 234 567,5", "hi 12,34,567.5"]);
    assert_keys("0.05", &["en 0.05", "fr 0,050", "en p < .05", "ar ٠٫٠٥"]);
    assert_keys("", &["en no digit", "hi कोई अंक नहीं"]);
}

#[test]
fn neighbours_stay_apart() {
    assert_keys("2019 2150", &["fr en 2019 2 150 cas", "en in 2019, 2,150 cases"]);
    assert_keys("1 2 3", &["en 1,2,3", "en 1.2.3", "en 1 2 3", "en 1-2/3"]);
    assert_keys("192 168 1 20", &["en 192.168.1.20"]);
    assert_eq!(read("en", "on day 5 150 came")[0].parts, [5.into(), 150.into()]);
}

#[test]
fn times_are_the_same_on_either_clock() {
    assert_keys("3 30", &["en 3:30 p.m.", "en 3.30pm", "en 15:30", "fr 15 h 30", "fr 15h30", "de 15.30 Uhr"]);
    assert_keys("3 30", &["zh 下午3点30分", "ja 15時30分"]);
    assert_keys("7", &["en 7 p.m.", "ru 19:00", "fr 19 h", "fr 19h00", "de 19 Uhr", "en 07:00"]);
    assert_keys("24", &["fr 24 h", "en 24 hours"]);
    assert!(read("en", "3 in the afternoon")[0].agrees_with(&read("fr", "15 heures")[0]));
}

#[test]
fn dates_are_the_same_in_any_order() {
    assert_keys("4 3 2021", &["en 03/04/2021", "de 4.3.2021", "sv 2021-03-04", "zh 2021年3月4日"]);
    assert_keys(
        "4 3 2021",
        &["en 4 March 2021", "en Mar. 4th, 2021", "de 4. März 2021", "ru 4 марта 2021 г."],
    );
    assert_keys("4 3 2021", &["es 4 de marzo de 2021", "en the 4th of March 2021"]);
}

#[test]
fn magnitudes_multiply() {
    assert_keys("2500000", &["en 2.5 million", "fr 2,5 millions", "de 2,5 Mio.", "zh 250万", "ru 2,5 млн"]);
    assert_keys("125000000", &["zh 1.25 亿", "ja 1億2500万", "ja 1億2千500万", "en £125 million"]);
    assert_keys("25000", &["ja 2万5000人", "ja 2 万 5 千人", "ko 2만5천", "ar 25 ألف", "es 25 mil"]);
    assert_keys("1234000000", &["en 1.234 billion", "en 1,234 million", "es 1,234 mil millones"]);
    assert_keys("300", &["zh 300千米", "en 300 millionaires"]);
    let [english, swahili] = ["en", "sw"].map(|tag| tag.parse().unwrap());
    assert_eq!(NumberReader::paired_with(&english, &swahili).read("2.5 million")[0].key.to_string(), "2.5");
}

#[test]
fn ambiguous_numbers_agree_under_either_reading() {
    let agree = |one: &str, other: &str| read("en", one)[0].agrees_with(&read("fr", other)[0]);
    assert!(agree("1.500", "1,5") && agree("1,500", "1500") && agree("the 1980s", "les années 80"));
    assert!(!agree("1941", "2041") && !agree("20", "200") && !agree("2 million", "2 milliards"));
}

#[test]
fn spans_cover_suffixes_and_names_are_marked() {
    let text = "le 1er mai, 2 150 cas de H1N1";
    let numbers = read("fr", text);
    let spans: Vec<&str> = numbers.iter().map(|number| &text[number.span.clone()]).collect();
    assert_eq!(spans, ["1er", "mai", "2 150", "1", "1"]);
    assert_eq!([numbers[1].kind, numbers[3].kind], [NumberKind::Month, NumberKind::InName]);
}

#[test]
fn spans_are_in_order_and_cover_every_digit() {
    let pieces: Vec<&str> =
        "0|1|12|30|150|99999999999|٣| | |.|,|:|'|h|pm|万|千|億|時|may|million|th|é".split('|').collect();
    for case in 0..5000 {
        let mut random = seeded(1, case);
        let text: String = (0..12).map(|_| *pieces.choose(&mut random).unwrap()).collect();
        for tag in ["en", "ja"] {
            let numbers = read(tag, &text);
            assert!(numbers.is_sorted_by(|one, next| one.span.end <= next.span.start), "{text}");
            let is_covered = |at: usize| numbers.iter().any(|number| number.span.contains(&at));
            assert!(text.char_indices().all(|(at, c)| !is_digit(c) || is_covered(at)), "{text}");
        }
    }
}
