//! The texts are model-written.

use super::*;

const GERMAN: &str = "Die Fischer sind vor der Nacht in den Hafen zurückgekehrt, und sie haben das Boot mit einem Seil \
                      an der Mauer festgemacht. Es ist nicht leicht, sich auf dem Meer zu halten, wenn ein Sturm kommt. ";
const ENGLISH: &str = "The package is built from the sources that are listed in this file, and it will not be \
                       installed on a system with an older version of the library or of the compiler. ";

fn detect(text: &str) -> String {
    Language::detect(&[text]).to_string()
}

#[test]
fn one_sentence_is_enough_for_a_known_language() {
    for (tag, text) in [
        ("fr", "Les éoliennes produisent de l'électricité quand le vent souffle sur la côte."),
        ("en", "The council will close the old bridge for a week."),
        ("ru", "Рыбаки вернулись в порт, когда солнце уже село за горы."),
        ("pl", "Rybacy wrócili do portu, zanim zrobiło się ciemno."),
        ("zh", "风力发电机在海边发电。"),
        ("ja", "Debianのパッケージはaptで管理します。"),
        ("el", "Οι ψαράδες γύρισαν στο λιμάνι."),
    ] {
        assert_eq!(detect(text), tag);
        assert_eq!(detect(&format!("{text}\n").repeat(50)), tag);
    }
    assert_eq!(detect("123"), "und");
    assert!(!Language::detect(&[]).is_known());
}

#[test]
fn a_language_that_the_detector_lacks_is_undetermined() {
    for text in [
        // Kazakh and Icelandic have letters of their own, and Lao a script.
        "Балықшылар күн батқанға дейін айлаққа қайтып оралды және қайықтарын байлады.",
        "Sjómennirnir komu aftur í höfnina áður en það varð dimmt og þeir bundu bátinn við bryggjuna.",
        "ຊາວປະມົງກັບຄືນມາທ່າເຮືອ (port)",
        // Basque and Galician have other common words.
        "Arrantzaleak portura itzuli ziren gaua iritsi baino lehen, eta ontzia soka batekin lotu zuten. Ez da \
         erraza itsasoan egotea ekaitza datorrenean, baina haiek badakite zer egin behar duten. Biharamunean \
         goiz jaiki ziren, eta arraina azokan saldu zuten. Herriko jendea pozik zegoen, aspaldi ez baitzuten \
         hainbeste arrain ikusi.",
        "Os mariñeiros volveron ao porto antes da noite e amarraron o barco cunha corda. Non é doado estar no mar \
         cando chega unha tormenta, pero eles tamén saben que non hai outra maneira de vivir dun oficio tan duro.",
    ] {
        assert_eq!(detect(text), "und", "{text}");
        assert_eq!(Language::detect_reliably(&[text]), None);
    }
}

#[test]
fn a_manual_is_judged_whole_and_by_its_prose() {
    let commands = "$ apt-get install --yes /usr/share/doc/build_tools.deb\n".repeat(20);
    let manual = [ENGLISH.repeat(20), [GERMAN, &commands, GERMAN, ENGLISH].concat().repeat(60)].concat();
    assert_eq!(detect(&manual), "de");
    assert_eq!(detect(&[GERMAN.repeat(3), ENGLISH.repeat(30)].concat()), "en");
}

#[test]
fn common_words_are_spelt_with_their_own_letters() {
    for profile in PROFILES.iter().filter(|profile| !profile.letters.is_empty()) {
        let is_own = |c: char| c.is_ascii() || profile.letters.contains(c);
        assert!(profile.common.chars().all(is_own), "{}", profile.language);
    }
}
