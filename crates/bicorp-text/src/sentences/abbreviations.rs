//! Listed abbreviations: our own, which are model-written, and those of the `sentencex` crate.
//!
//! To add a language, add a row. Words are in lower case and have no last stop.

use sentencex::languages::Language as Lists;

use crate::language::{Language, TITLES};

/// The languages that write an ordinal as a number and a stop.
const WITH_ORDINALS: &str =
    "bs cs da de dsb et eu fi fo gsw hr hsb hu is ko lb lv nb nds nn no pl se sk sl sr tr";

/// Those whose dates begin with the year and a stop: `2021. 3. 14.`
const WITH_YEAR_FIRST: &str = "hu ko";

/// A language, the abbreviations that something always follows, and those that may also end a sentence.
#[rustfmt::skip]
const ROWS: &[(&str, &str, &str)] = &[
    ("ar", "د أ.د", "ص ج"),
    ("be", "вул праф гл", "ім г гг стст тыс млн млрд руб в"),
    ("bg", "проф доц ул бул св напр вж т.нар акад инж", "г гр стр чл ал лв млн млрд хил"),
    ("bn", "ড ডা মো মোসা মি", ""),
    ("ca", "sra dra av p.ex", "art núm pàg aprox etc tel"),
    ("cs", "např tzv tj mj resp ing mgr doc mudr judr phdr rndr bc sv ul nám popř vč gen", "č čl odst str písm tis mil mld atd apod stol hod kap obr tab"),
    ("da", "f.eks bl.a dvs hr jf pga ifm vedr skt", "ca kl nr kr mio mia osv stk"),
    ("de", "z.b d.h bzw vgl ggf evtl inkl exkl zzgl sog bzgl gem geb hr fr ca dipl ing insb bspw lt hl", "u.a abs abb art bd nr kap tab tel str mio mrd usw etc jh aufl hrsg ziff anm chr"),
    ("el", "π.χ δηλ βλ κα καθ αγ", "κ σελ αρ αριθ εκατ δισ κλπ τηλ"),
    ("en", "e.g i.e cf vs viz ms messrs lt sgt capt", "approx vol fig figs eq ch pp etc inc ltd jr a.m p.m"),
    ("es", "sra srta sres dra lic ing avda dña p.ej", "ud uds art núm pág págs aprox etc ee uu tel cap"),
    ("et", "nt hr pr vt nn", "lk nr jne jt mln"),
    ("fi", "esim ks mm ns vrt", "n klo jne ym milj mrd"),
    ("fr", "cf p.ex mmes mlles", "art av apr bd chap env etc vol p pp fig tél éd réf janv févr oct nov déc"),
    ("gu", "ડૉ ડો પ્રો રૂ", ""),
    ("hi", "डॉ डा प्रो पं स्व कु", "रु सं ई पृ"),
    ("hr", "npr tzv tj sv mr doc ing dipl gosp ul", "br čl st str god itd sl mil"),
    ("hu", "pl ill ún kb ifj id özv vö ld", "stb sz u kft zrt krt ford"),
    ("id", "bpk ir drs hj jl yth sdr", "dll dsb dst hlm tgl rp kab kec"),
    ("it", "sig sig.ra dott dott.ssa avv ing arch on cfr", "art pag ecc tel n"),
    ("kn", "ಡಾ ಪ್ರೊ ರೂ", ""),
    ("lt", "pvz doc šv žr", "m d g a proc tūkst mln mlrd nr str kt"),
    ("lv", "piem sk t.i", "g gs nr lpp utt milj"),
    ("ml", "ഡോ പ്രൊഫ ശ്രീ അഡ്വ", ""),
    ("mr", "डॉ प्रा श्री सौ कु उदा", "रु ता जि"),
    ("nb", "f.eks bl.a dvs jf pga iht", "ca kl nr kr mill mrd osv"),
    ("ne", "डा प्रा", "रु नं"),
    ("nl", "dhr mevr mw drs ir ing bijv bv o.a d.w.z ca", "art blz nr enz"),
    ("pa", "ਡਾ ਪ੍ਰੋ ਸ", ""),
    ("pl", "np tzw tj m.in ul al św ks gen inż mgr hab płk woj ds zob por", "im ok godz art ust nr str tys r w poz pkt itd itp"),
    ("pt", "sra dra profa eng av exmo exma p.ex", "art pág págs aprox etc tel cap ltda"),
    ("ro", "dl dna str bd ing sf conf", "nr art alin lit pag etc aprox mil"),
    ("ru", "ул проф акад св напр т.е т.к т.н тов пос просп англ франц", "им обл пер лат ср г гг в вв см рис табл ст стр тыс млн млрд руб коп др пр ок п д"),
    ("sk", "napr tzv tj resp ing mgr doc mudr judr sv ul", "č čl ods str tis mil mld atď"),
    ("sl", "npr tj oz t.i mag doc sv ul ga", "g št str čl itd ipd"),
    ("sr", "нпр тзв тј проф св ул npr tzv tj sv ul", "бр чл стр год итд br čl str god itd"),
    ("sv", "t.ex bl.a dvs s.k jfr p.g.a resp", "ca kl nr kap osv m.m"),
    ("ta", "திரு திருமதி ரூ", ""),
    ("te", "డా ప్రొ రూ", ""),
    ("tr", "doç yrd av sn örn bkz op uzm hz", "vb vs cad sok mah no yy"),
    ("uk", "ім вул проф акад св напр т.зв див обл просп англ", "м р рр ст рис табл тис млн млрд грн ін"),
    ("vi", "tp ts gs pgs ths bs", "tr"),
];

/// The lists of one language.
pub(super) struct Abbreviations {
    leading: &'static str,
    others: &'static str,
    /// Longer, but with many ordinary words. A language with none has a neighbour's, or English.
    borrowed: Box<dyn Lists>,
    pub has_ordinals: bool,
    pub has_year_first: bool,
}

impl Abbreviations {
    pub fn of(language: &Language) -> Abbreviations {
        let code = match language.code() {
            "no" | "nn" => "nb",
            "bs" => "hr",
            code => code,
        };
        let (_, leading, others) = ROWS.iter().find(|row| row.0 == code).copied().unwrap_or_default();
        Abbreviations {
            leading,
            others,
            borrowed: sentencex::language_factory(code),
            has_ordinals: has(WITH_ORDINALS, code),
            has_year_first: has(WITH_YEAR_FIRST, code),
        }
    }

    pub fn is_leading(&self, lower: &str, word: &str) -> bool {
        has(self.leading, lower) || (word.starts_with(['M', 'D', 'P', 'S']) && TITLES.contains(word))
    }

    pub fn is_own(&self, lower: &str) -> bool {
        has(self.others, lower) || has(self.leading, lower)
    }

    pub fn is_borrowed(&self, lower: &str) -> bool {
        self.borrowed.get_abbreviations().contains(lower)
    }

    /// Whether a word is listed as a common first word of sentences.
    pub fn is_opening(&self, word: &str) -> bool {
        self.borrowed.get_sentence_starters().contains(word)
    }
}

fn has(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word.as_bytes())
}
