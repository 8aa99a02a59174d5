//! The small word lists of each language, from its elisions to its months. How its words vary is in `rules`.
//! To add a language, add a row. A field that a row leaves out is empty, and its users do without.
//!
//! Lists are words separated by single spaces, in lower case.

/// What is known of one language.
#[derive(Debug)]
pub struct Resources {
    /// The first part of the language's tag.
    code: &'static str,
    /// The code under which its stemmer and stop list are filed, if that is another.
    pub(super) resource_code: Option<&'static str>,
    /// Whether capital `I` is the capital of dotless `ı`.
    pub(crate) has_dotless_i: bool,
    /// Clitics that are elided before a vowel, as in `l'eau`.
    pub elisions: Words,
    /// Words that negate a sentence.
    pub negations: Words,
    /// Words that open a noun phrase: `the`, `its`.
    pub determiners: Words,
    /// Words that join the nouns of one term: `of`.
    pub linkers: Words,
    /// Words that come before a verb: `is`, `not`, `which`.
    pub preverbals: Words,
    /// The twelve months as dates write them, without the accents of Latin letters.
    pub months: Words,
    /// Whether one and a half is written `1,5`. It matters only before a magnitude.
    pub(crate) has_decimal_comma: bool,
    /// Words that multiply the number before them, each with its power of ten: `million`, `万`.
    pub(crate) magnitudes: &'static [(u8, Words)],
}

/// A list of words.
#[derive(Clone, Copy, Debug)]
pub struct Words(&'static str);

impl Words {
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = &'static str> {
        self.0.split_terminator(' ')
    }

    #[inline]
    pub fn contains(self, word: &str) -> bool {
        self.iter().any(|listed| listed == word)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }
}

impl Resources {
    pub(super) fn of(code: &str) -> &'static Resources {
        LANGUAGES.iter().find(|row| row.code == code).unwrap_or(&NONE)
    }

    /// Every row of the table.
    pub fn all() -> &'static [Resources] {
        LANGUAGES
    }
}

/// Titles that stand before a name in many languages, and that the sentence splitter knows in English only.
pub(crate) const TITLES: Words = Words("MM Mr Mrs Mme Mlle Mgr Dr Pr Prof St Ste Sr");

/// What follows the digits of an ordinal, in any language.
pub(crate) const ORDINAL_SUFFIXES: Words =
    Words("st nd rd th er re ère e ème eme è º ª o do ro to ste de й я е го му м х ю ой ый ая ое");

/// What follows the hour of a time of day, in any language.
pub(crate) const CLOCK_MARKS: Words = Words("a.m p.m am pm h uhr uur 時 时 点 點 시");

/// Words for hours that may be a time of day or a duration.
pub(crate) const HOUR_WORDS: Words = Words("heures horas ore hours hrs час часа часов ч");

const NONE: Resources = Resources {
    code: "und",
    resource_code: None,
    has_dotless_i: false,
    elisions: Words(""),
    negations: Words(""),
    determiners: Words(""),
    linkers: Words(""),
    preverbals: Words(""),
    months: Words(""),
    has_decimal_comma: false,
    magnitudes: &[],
};

const LANGUAGES: &[Resources] = &[
    Resources {
        code: "ar",
        magnitudes: &[
            (3, Words("ألف ألفا آلاف الف")),
            (6, Words("مليون مليونا ملايين")),
            (9, Words("مليار مليارا مليارات بليون")),
            (12, Words("تريليون")),
        ],
        ..NONE
    },
    Resources { code: "az", has_dotless_i: true, ..NONE },
    Resources { code: "ca", elisions: Words("l d m n s t"), ..NONE },
    Resources {
        code: "cs",
        has_decimal_comma: true,
        magnitudes: &[
            (3, Words("tisíc tisíce tis")),
            (6, Words("milion milionu miliony milionů mil")),
            (9, Words("miliarda miliardy miliard mld")),
        ],
        ..NONE
    },
    Resources {
        code: "de",
        negations: Words("nicht kein keine keinen keinem keiner nie"),
        determiners: Words("die das den dem ein eine einen einem einer eines im am zum zur"),
        linkers: Words("der des von"),
        preverbals: Words("zu nicht sich es er wir man"),
        months: Words("januar februar marz april mai juni juli august september oktober november dezember"),
        has_decimal_comma: true,
        magnitudes: &[
            (3, Words("tausend tsd")),
            (6, Words("million millionen mio")),
            (9, Words("milliarde milliarden mrd")),
            (12, Words("billion billionen")),
        ],
        ..NONE
    },
    Resources {
        code: "en",
        negations: Words("not no never cannot nor"),
        determiners: Words("the a an its their each"),
        linkers: Words("of"),
        preverbals: Words(
            "is are was were be been being not to it we they you he she who which can could may might \
             must shall should will would also",
        ),
        months: Words(
            "january february march april may june july august september october november december",
        ),
        magnitudes: &[
            (3, Words("thousand")),
            (5, Words("lakh")),
            (6, Words("million millions mn mln")),
            (7, Words("crore")),
            (9, Words("billion billions bn")),
            (12, Words("trillion tn")),
        ],
        ..NONE
    },
    Resources {
        code: "es",
        negations: Words("no nunca ni"),
        determiners: Words("el la los las un una su sus este esta cada"),
        linkers: Words("de del a al en por"),
        preverbals: Words("es son ser sido fue ha han no se que puede pueden debe deben"),
        months: Words(
            "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        ),
        has_decimal_comma: true,
        magnitudes: &[
            (3, Words("mil")),
            (6, Words("millón millones")),
            (9, Words("millardo millardos")),
            (12, Words("billón billones")),
        ],
        ..NONE
    },
    Resources {
        code: "fr",
        elisions: Words("l d qu n s c j m t jusqu lorsqu puisqu quoiqu"),
        negations: Words("ne n' pas non jamais aucun"),
        determiners: Words("le la les l' un une ce cet cette ces son sa ses leur leurs chaque"),
        linkers: Words("de d' du des à au aux en"),
        preverbals: Words(
            "est sont être été était ont a ne n' pas se s' qui il elle ils elles on nous vous peut \
             peuvent doit doivent",
        ),
        months: Words("janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre"),
        has_decimal_comma: true,
        magnitudes: &[
            (3, Words("mille")),
            (6, Words("million millions")),
            (9, Words("milliard milliards md mds mrd")),
            (12, Words("billion billions")),
        ],
        ..NONE
    },
    Resources { code: "ga", elisions: Words("d m b"), ..NONE },
    Resources {
        code: "hi",
        magnitudes: &[
            (3, Words("हजार")),
            (5, Words("लाख")),
            (6, Words("मिलियन")),
            (7, Words("करोड")),
            (9, Words("अरब बिलियन")),
        ],
        ..NONE
    },
    Resources {
        code: "it",
        elisions: Words(
            "l d c m t s v un all dall dell nell sull coll quell quest nessun ciascun senz anch com dov",
        ),
        negations: Words("non mai"),
        determiners: Words("il lo la i gli le l' un uno una un' questo questa ogni"),
        linkers: Words("di d' del dello della dei degli delle dell' a ad da in per"),
        preverbals: Words("è sono essere stato ha hanno non si che può possono deve devono"),
        months: Words(
            "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre \
             dicembre",
        ),
        has_decimal_comma: true,
        magnitudes: &[
            (3, Words("mila")),
            (6, Words("milione milioni mln")),
            (9, Words("miliardo miliardi mld")),
        ],
        ..NONE
    },
    Resources {
        code: "ja",
        magnitudes: &[
            (2, Words("百")),
            (3, Words("千")),
            (4, Words("万")),
            (8, Words("億")),
            (12, Words("兆")),
        ],
        ..NONE
    },
    Resources {
        code: "ko",
        magnitudes: &[
            (2, Words("백")),
            (3, Words("천")),
            (4, Words("만")),
            (8, Words("억")),
            (12, Words("조")),
        ],
        ..NONE
    },
    Resources { code: "nb", resource_code: Some("no"), ..NONE },
    Resources {
        code: "nl",
        negations: Words("niet geen nooit"),
        determiners: Words("de het een deze dit elke"),
        linkers: Words("van"),
        preverbals: Words("te niet zich hij we ze men"),
        months: Words(
            "januari februari maart april mei juni juli augustus september oktober november december",
        ),
        has_decimal_comma: true,
        magnitudes: &[
            (3, Words("duizend")),
            (6, Words("miljoen mln")),
            (9, Words("miljard mld")),
            (12, Words("biljoen")),
        ],
        ..NONE
    },
    Resources { code: "nn", resource_code: Some("no"), ..NONE },
    Resources { code: "oc", elisions: Words("l d m n s t qu"), ..NONE },
    Resources {
        code: "pl",
        negations: Words("nie"),
        has_decimal_comma: true,
        magnitudes: &[
            (3, Words("tysiąc tysiące tysięcy tys")),
            (6, Words("milion miliona miliony milionów mln")),
            (9, Words("miliard miliarda miliardy miliardów mld")),
        ],
        ..NONE
    },
    Resources {
        code: "pt",
        negations: Words("não nunca nem"),
        determiners: Words("o a os as um uma seu sua este esta cada"),
        linkers: Words("de do da dos das em por"),
        preverbals: Words("é são ser sido foi não se que pode podem deve devem"),
        months: Words(
            "janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro",
        ),
        has_decimal_comma: true,
        magnitudes: &[
            (3, Words("mil")),
            (6, Words("milhão milhões")),
            (9, Words("bilhão bilhões")),
            (12, Words("trilhão trilhões")),
        ],
        ..NONE
    },
    Resources {
        code: "ru",
        negations: Words("не нет ни"),
        months: Words("января февраля марта апреля мая июня июля августа сентября октября ноября декабря"),
        has_decimal_comma: true,
        magnitudes: &[
            (3, Words("тыс тысяча тысячи тысяч тысячу тысячам тысячами тысячах")),
            (6, Words("млн миллион миллиона миллионов миллионам миллионами миллионах")),
            (9, Words("млрд миллиард миллиарда миллиардов миллиардам миллиардами миллиардах")),
            (12, Words("трлн триллион триллиона триллионов")),
        ],
        ..NONE
    },
    Resources {
        code: "tr",
        has_dotless_i: true,
        has_decimal_comma: true,
        magnitudes: &[(3, Words("bin")), (6, Words("milyon")), (9, Words("milyar")), (12, Words("trilyon"))],
        ..NONE
    },
    Resources {
        code: "zh",
        magnitudes: &[(2, Words("百")), (3, Words("千")), (4, Words("万 萬")), (8, Words("亿 億"))],
        ..NONE
    },
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_in_order_and_have_all_months_or_none() {
        assert!(LANGUAGES.is_sorted_by(|one, next| one.code < next.code));
        assert!(LANGUAGES.iter().all(|row| [0, 12].contains(&row.months.iter().count())));
    }
}
