use super::*;
use crate::analyzer::Analysis;

fn analyzer(tag: &str) -> Analyzer {
    Analyzer::new(tag.parse().unwrap(), Analysis::Standard)
}

/// `¦` marks each end of a sentence but the last.
fn check_by(tag: &str, usage: &StopUsage, marked: &str) -> Option<String> {
    let text = marked.replace('¦', "");
    let found: Vec<&str> =
        analyzer(tag).sentences_by(&text, usage).into_iter().map(|span| &text[span]).collect();
    (found != marked.split('¦').map(str::trim).collect::<Vec<_>>()).then(|| format!("{tag}: {found:?}"))
}

fn check(cases: &[(&str, &str)]) {
    let wrong: Vec<String> =
        cases.iter().filter_map(|(tag, marked)| check_by(tag, &StopUsage::default(), marked)).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn titles_initials_and_abbreviations_end_no_sentence() {
    check(&[
        ("fr", "M. Roux voit le Dr. Blanc et J.-P. Noir.¦ Il fait 20 °C.¦ É. Zola écrit."),
        ("fr", "Selon l'art. 4, il faut env. 30 jours, cf. La Poste."),
        ("en", "J. A. Smith joined the U.S. Navy, e.g. The Fleet.¦ He left the U.S.¦ They wept."),
        ("de", "Das gilt z. B. für Äpfel, vgl. Abs. 2 und ca. 30 Birnen usw.¦ Die Ernte war gut."),
        ("ru", "Театр им. Чехова стоит на ул. Мира в г. Омске.¦ Он открыт в 1990 г.¦ Там было тесно."),
        ("cs", "Kostel sv. Víta stojí např. v Praze.¦ Je starý."),
        ("es", "La Sra. Ruiz dijo que no.¦ Madrid queda lejos."),
        ("mr", "डॉ. पाटील आले.¦ ते थांबले."),
        ("hi", "एस. के. वर्मा और ले. जनरल राव आए।¦ वे रुके।"),
        ("und", "Imeandikwa na Mt. Yohana, uk. 12 wa kitabu.¦ Soma sasa."),
    ]);
}

#[test]
fn a_single_letter_may_end_a_sentence() {
    check(&[
        ("en", "Oranges hold vitamin C.¦ They are sweet.¦ We need plan B.¦ It is John's.¦ Mary agrees."),
        ("en", "The wall is 5 m.¦ Builders made it."),
        ("fr", "Il manque de vitamine D.¦ L'hiver est long."),
        ("ru", "Это был я.¦ Маша знает."),
        ("it", "Sai chi è.¦ Maria no."),
        ("de", "Wir nehmen Plan B.¦ Das ist besser."),
        ("ko", "그는 집에 가.¦ 나는 남는다."),
    ]);
}

#[test]
fn ordinals_end_no_sentence_and_other_numbers_do() {
    check(&[
        ("de", "Am 9. Mai feiert sie ihren 80. Geburtstag.¦ Er wurde 25.¦ Das war 1990.¦ Peter kam."),
        ("de", "Das Spiel endete 2:1.¦ Bayern siegte unter Ludwig II. König war er nicht."),
        ("cs", "Přijel 3. 10. 2020 na 5. Mezinárodní festival."),
        ("ko", "법은 2021. 3. 14. 공포되었다.¦ 회의는 2022.1.5. 열렸다."),
        ("hu", "A híd 2021. 03. 14. óta áll.¦ Szép."),
        ("fi", "Hän tuli 6. joulukuuta.¦ Satoi lunta."),
        ("en", "The final score was 3.¦ Rovers won."),
        ("zh", "长度是１．５米．¦我们走吧．"),
    ]);
}

#[test]
fn names_of_files_and_numbers_of_items_end_no_sentence() {
    check(&[
        (
            "en",
            "Example 12.2. Reading README.Debian first.¦ See changelog.Debian.gz in en_US.UTF-8.¦ It is 4.2.",
        ),
        ("en", "Updated 12.03.2020.¦ The war goes on."),
        ("en", "Open www.example.org/a?Name=b or call Sheet.Close() in .NET now."),
        ("en", "(2) Dogs may enter.¦ Cats may not (see above).¦ 3. Birds sing.¦ IV. Fish swim."),
        ("el", "β. Το λιμάνι μένει ανοιχτό.¦ Τα πλοία πληρώνουν."),
        ("fr", "b) Le port reste ouvert.¦ Chaque navire paie (voir plus bas)."),
    ]);
}

#[test]
fn stops_count_as_people_type_them() {
    check(&[
        ("de", "Sie gehört zur UNESCO.¦Die Stadt ist alt.¦Touristen kommen!¦Warum?¦Darum."),
        ("en", "It rose by 3.5.¦The end came.[4]¦ Nobody knew... but why?¦ Well…¦ So it goes."),
        ("en", "we left early.¦ nobody noticed."),
        ("zh", "天气很好。¦他说：“走吧！”¦我们走了.¦你呢?¦好……不好。"),
        ("ja", "「雨だ。帰ろう。」と彼は言った。¦外は暗い。"),
        ("hi", "वह घर गया|¦ बारिश हुई ।¦ सब सो गए."),
        ("bn", "সে বাড়ি গেল৷¦ বৃষ্টি হল।"),
        ("ur", "وہ گھر میں ہے-¦ بارش ہوئی۔¦ کیوں؟¦ پتا نہیں"),
        ("hy", "Նա տուն գնաց:¦ Անձրև եկավ։¦ Վերջ"),
        ("am", "ወደ ቤት ሄደ፡፡¦ ዝናብ ዘነበ::¦ መሸ።"),
        ("el", "Πού είσαι;¦ Είμαι εδώ."),
        ("ka", "ის სახლში წავიდა.¦ წვიმა მოვიდა."),
        ("ar", "ذهب إلى البيت.¦ثم نام طويلا.¦ قال د. أحمد ذلك."),
        ("my", "မိုးရွာသည်၊ လေတိုက်သည်။¦ အေးသည်။"),
    ]);
}

#[test]
fn only_a_closed_aside_holds_its_stops() {
    check(&[
        ("en", "Dr. Roux said “it is too long. Cut it.” to them.¦ He left (it was late. Very late) at once."),
        ("en", "Use a 3\" nail.¦ Hit it hard.¦ Add a 1\" screw."),
        ("en", "It was the '90s.¦ Nobody cared.¦ The boys' team won."),
        ("en", "He said \"never.¦ We stayed.¦ She said \"now\" twice."),
        ("fr", "Il dit : « Il pleut.¦ Je reste. »¦ Elle part."),
        ("de", "Es liegt im »Pool« bereit.¦ Der Rest (»main«) fehlt."),
        ("de", "„Es regnet.“¦ Sie blieb.¦ „Warum?“, fragte er."),
        ("ru", "— Привет! — сказал он.¦ — Как дела?"),
        ("ru", "Все кричали «Ура!».¦ Потом стихло."),
    ]);
}

#[test]
fn thai_is_cut_at_spaces_but_not_around_numbers_or_before_connectives() {
    check(&[
        ("th", "เมื่อวานฝนตกหนักตลอดทั้งวัน¦ นักเรียนจำนวน 30 คนกลับบ้านเร็ว และครูก็ปิดโรงเรียนก่อนเวลา"),
        ("th", "สวัสดีครับ¦ ผมเกิดปี พ.ศ. 2530 ที่เชียงใหม่"),
    ]);
}

#[test]
fn wrapped_lines_are_joined() {
    check(&[
        ("en", "Wind power¦\r\nIt blows over\r\nthe sea to\r\nNorway.¦ Good.¦\r\n\r\nlast words "),
        (
            "de",
            "Bericht¦\nIm Herbst begann der Bau einer neuen\nBrücke, und schon am folgenden 3.\nOktober fuhren dort die ersten schweren\nZüge.¦ Alle staunten.¦\nEnde",
        ),
        (
            "ko",
            "지난 여름 시의회는 항구 근처에 새로운 태양광 발전소를\n건설했고 맑은 날에는 그 패널이 팔만 가구에\n전기를 공급한다.",
        ),
        ("ja", "昨日の午後に駅の近くで開かれた小さな音楽会には近所に住む多くの\n人々が集まった。"),
    ]);
}

#[test]
fn headings_lists_and_lines_of_one_sentence_stay_apart() {
    check(&[
        ("en", "A short history of the harbour and of its fishing fleet¦\nThe harbour is old."),
        ("en", "Bring these:¦\na) a warm coat¦\nb) boots¦\n- bread¦\n- cheese"),
        ("en", "apples¦\npears¦\nplums"),
        (
            "de",
            "Zwei Hunde spielen im Schnee vor einem großen Haus¦\nMänner arbeiten auf einer Baustelle in der Stadt¦\nKinder laufen über eine grüne Wiese am alten Fluss",
        ),
        ("en", "Prices rose in the U.S.¦\nFarmers were glad.¦\ndpkg failed."),
    ]);
}

#[test]
fn abbreviations_and_ordinals_are_learnt_and_last_verbs_are_not() {
    let lines: Vec<String> = (1..30)
        .map(|day| {
            format!("Kesa mori bwa. Tanaka lo {day}. Marto mori dedi. Kesa tu mori bwa. Oru kesa dedi.")
        })
        .collect();
    let usage = StopUsage::learn(&[&lines.join("\n")], &analyzer("und"));
    let marked = "Lo tu bwa. Sato lo 7. Juno dedi.¦ Sato mori.";
    assert_eq!(check_by("und", &usage, marked), None);
    assert!(check_by("und", &StopUsage::default(), marked).is_some());
}

#[test]
fn no_letter_is_lost_from_any_text() {
    use rand::seq::IndexedRandom;
    let pieces = [
        "Ab",
        "c",
        "3",
        ".",
        ". ",
        "?",
        " ",
        "\n",
        "\r",
        "\"",
        "(",
        ")",
        "“",
        " »",
        "。",
        "中",
        "กขคงจฉชซฌญฎฏฐฑฒน",
        "।",
        ":",
        "[1]",
        "é",
        "፡",
        "ሀ",
    ];
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    let analyzer = analyzer("de");
    for case in 0..2000 {
        let mut random = bicorp_math::random::seeded(1, case);
        let text: String = (0..30).map(|_| *pieces.choose(&mut random).unwrap()).collect();
        let spans = analyzer.sentences_by(&text, &StopUsage::learn(&[&text], &analyzer));
        assert_eq!(spans.into_iter().map(|span| letters(&text[span])).collect::<String>(), letters(&text));
    }
}

#[test]
fn segmented_text_is_cut_at_lines_only() {
    assert_eq!(analyzer("en").sentences("One. Two.\n\n three \r\n* *", Segmentation::Lines), [0..9, 12..17]);
    assert!(analyzer("en").sentences("", Segmentation::Lines).is_empty());
}
