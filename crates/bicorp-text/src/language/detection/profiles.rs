//! What text in each of the detector's languages looks like. The lists are model-written.
//!
//! A language that has a script to itself, as Greek and Thai do, needs no row.

use whatlang::Lang::{self, *};

/// What a text must show to be in one language.
pub(super) struct Profile {
    pub language: Lang,
    /// Roughly what percentage of running words are among the `common` ones.
    pub coverage: u8,
    /// Its letters in lower case, besides `a` to `z`. Empty if any will do.
    pub letters: &'static str,
    /// Words that text on any subject has, the commonest first.
    pub common: &'static str,
}

const fn row(language: Lang, coverage: u8, letters: &'static str, common: &'static str) -> Profile {
    Profile { language, coverage, letters, common }
}

#[rustfmt::skip]
pub(super) const PROFILES: &[Profile] = &[
    row(Afr, 35, "áèéêëíîïóôöúûŉ", "die van en in is nie n te om het vir op wat met word dat sal as aan na of kan hierdie deur"),
    row(Aka, 25, "ɔɛ", "no a na sɛ wɔ mu ne so ho yɛ ma wo de nso bi ɛ anaa yi"),
    row(Aze, 10, "çöüğışə\u{307}", "və bu bir üçün ilə də da olan ki isə sonra kimi edir daha olaraq çox hər ya deyil görə"),
    row(Cat, 35, "·ŀàçèéíïòóúü", "de la i el a que l en d per un del les els una es amb no al és s com més dels"),
    row(Ces, 20, "áéíóúýčďěňřšťůž", "a v se na je že s z o do pro k to ve za by jako nebo který které jsou při není od"),
    row(Cym, 35, "àáâäèéêëìíîïòóôöùúûüýÿŵŷẁẃẅỳ", "yn y r i a o n ar yr mae ei ac am gan wedi eu bod yw fel ond neu hwn â gyfer"),
    row(Dan, 32, "åæøé", "i og at er en til af det for på der den med ikke de som et har kan fra om vil eller blev"),
    row(Deu, 26, "ßäöü", "der die und in den von zu das mit ist nicht für auf des im ein eine sie sich dem es werden wird auch"),
    row(Eng, 30, "é", "the of to and a in is that for it on with as be by this are not from or at an have will"),
    row(Epo, 32, "ĉĝĥĵŝŭ", "la de kaj en estas al ne por ke kun el per pri aŭ ĉi tiu kiu kiel sur da se ĝi povas sed"),
    row(Est, 14, "äõöüšž", "ja on ei et kui see ka või oli mis ning ole kas selle aga siis oma seda ta kuid"),
    row(Fin, 13, "äöåšž", "ja on ei että tai se oli kun jos ole myös ovat mutta kuin joka sen tämä voi kanssa jotka"),
    row(Fra, 36, "àâæçèéêëîïôùûüÿœ", "de la le l et les à des d en un du une est pour que dans qui pas par sur il au ce"),
    row(Hrv, 24, "ćčđšž", "i u je se na za da su s od a koji ne o će iz ili što to kao nije do koje biti"),
    row(Hun, 24, "áéíóöúüőű", "a az és hogy nem is egy meg van vagy ha ez de csak el már ki még volt kell"),
    row(Ind, 20, "é", "yang dan di untuk dengan dari ini tidak dalam pada akan ke itu atau adalah dapat juga oleh ada sebagai"),
    row(Ita, 28, "àèéìíòóùú", "di e il la in che a per un è del non l della una i le con si da al nel dei sono"),
    row(Jav, 20, "èéêå", "ing lan kang sing iku saka karo ora kanggo iki ana utawa uga bisa wis déning ingkang kanthi yaiku menyang"),
    row(Lat, 14, "āēīōūæœë", "et in est non ad ut cum quod qui sed ex de a quae ab per sunt esse aut etiam"),
    row(Lav, 14, "āčēģīķļņōŗšūž", "un ir ar no par ka uz kas vai lai to arī nav kā bet tiek pēc tā ja var"),
    row(Lit, 12, "ąčėęįšūųž", "ir kad į yra su iš o ar kaip bet tai buvo ne apie jei arba nuo tik dėl bus"),
    row(Nld, 34, "àáèéëíïóöüĳ", "de van het een en in is te op dat voor met niet zijn die om aan er als of wordt worden naar bij"),
    row(Nob, 32, "åæøéòô", "i og er å en til på som det for av med ikke at har den de et kan om fra vil eller ble"),
    row(Pol, 20, "óąćęłńśźż", "w i z na się nie do że jest o to a od przez po dla jak lub za czy są tym oraz być"),
    row(Por, 34, "àáâãçéêíóôõúüºª", "de a o e que do da em para um os com uma não no é na se por as dos ao ou mais"),
    row(Ron, 28, "âîășțşţã", "de în și a la cu din o pe să nu este un pentru care se că mai sau fi au ce sunt fost"),
    row(Slk, 20, "áäéíóôúýčďĺľňŕšťž", "a v sa na je že s z o do pre to ako k za aj alebo nie sú pri by ktoré ktorý od"),
    row(Slv, 25, "čšžć", "je in v na za se da z so ki s ne pa bo tudi ali iz po o ni kot lahko pri če"),
    row(Sna, 10, "ç", "kuti uye kana asi iri iyi zvino apo pamusoro nekuti ari vanhu here izvi kubva vari sei uyu"),
    row(Spa, 38, "áéíñóúüºª", "de la el en que y a los del se un las por con para una no es al su lo como o más"),
    row(Swe, 30, "äåöé", "och i att en som är det på för av till med den inte har ett om de kan från eller ska var vid"),
    row(Tgl, 36, "áéíñóú", "ang ng sa na mga at ay ito para hindi isang kung may si o ni mula din rin lang"),
    row(Tuk, 11, "äçöüýňşž", "we bilen bu üçin bir hem ol bolan boýunça diýip bolup has ýa däl ýaly bar soň barada"),
    row(Tur, 12, "çöüğışâîû\u{307}", "bir ve bu için ile da de olarak daha çok olan veya en gibi sonra ya değil her kadar ama"),
    row(Uzb, 10, "ʻʼ", "va bu bilan uchun bir ham yoki deb emas kerak mumkin esa ushbu edi bor haqida shu keyin"),
    row(Vie, 14, "", "của và các là có không trong được cho một với này để những đã khi từ sẽ người đến"),
    row(Zul, 7, "é", "ukuthi futhi uma noma kodwa ukuze kanye ngoba lokhu kakhulu kusho nje kuphela ngemuva lapho kufanele"),
    row(Bel, 18, "абвгдеёжзійклмнопрстуўфхцчшыьэюяʼ", "і у ў на з не што да для а па як ад гэта за або але пра калі пры"),
    row(Bul, 30, "абвгдежзийклмнопрстуфхцчшщъьюяѝ", "на и в да се за от е с не че по са ще като или това към при може"),
    row(Mkd, 32, "абвгдѓежзѕијклљмнњопрстќуфхцчџшѐѝ", "на и во да се за од е со не го ќе ја што дека како ги или кои може"),
    row(Rus, 18, "абвгдеёжзийклмнопрстуфхцчшщъыьэюя\u{301}", "в и на не с что по для к из о как а это от или за но при его если у"),
    row(Srp, 26, "абвгдђежзијклљмнњопрстћуфхцчџш", "и у је да се на за су са од не а који ће о из или што као није"),
    row(Ukr, 18, "абвгґдеєжзиіїйклмнопрстуфхцчшщьюяʼ\u{301}", "у в на і з не що та до для за як про це від а або є й але"),
    row(Ara, 14, "ءآأؤإئابةتثجحخدذرزسشصضطظعغـفقكلمنهوىي", "في من على إلى أن عن لا التي مع هذا ما الذي أو هذه بعد إن كان تم غير بين"),
    row(Pes, 25, "ءآأؤإئابةتثجحخدذرزسشصضطظعغـفقكلمنهوىيپچژکگیۀ", "و در به از که را این با است برای می یک آن شده بر یا تا شود های"),
    row(Urd, 30, "ءآأؤئابةتثجحخدذرزسشصضطظعغـفقكلمنهوىيپچژکگیٹڈڑںھہۂۃےۓ", "کے میں کی ہے اور سے کا کو نے پر اس کہ ہیں یہ ایک نہیں کر لیے کیا بھی"),
    row(Heb, 10, "אבגדהוזחטיכךלמםנןסעפףצץקרשת", "של את על לא עם או כי זה הוא אם כל גם בין יש יותר אין כדי אל"),
    row(Yid, 26, "", "די און פון אין צו דער איז ניט מיט אויף דעם דאס זיך ווי נישט אז"),
    row(Hin, 30, "", "के में है की और से को का पर नहीं कि हैं एक लिए ने यह भी इस किया या"),
    row(Mar, 10, "", "आहे आणि या नाही व हे आहेत तर किंवा हा ते एक करा होते केले पण साठी असे"),
    row(Nep, 10, "", "र छ पनि यो गर्न लागि भएको हो एक छन् तथा गरेको वा भने छैन तर गर्ने थियो"),
    row(Ben, 10, "", "এবং না এই করা করে ও থেকে জন্য হবে একটি যে হয় করতে এর বা তার কোনো সঙ্গে"),
    row(Amh, 5, "", "ነው ላይ እና ውስጥ ወደ ጋር ግን ይህ ወይም ነበር ናቸው ብቻ"),
];

/// Common words of a close relative, which the language itself next to never has. They tell apart
/// those that share nearly all of a profile's words.
pub(super) fn words_of_relatives(language: Lang) -> &'static str {
    match language {
        // Assamese.
        Ben => "আৰু কৰা কৰি কৰক বাবে পৰা",
        // Occitan and Aragonese.
        Cat => "las èsser tanben aquò ye",
        // Nigerian Pidgin and Scots.
        Eng => "dey wey dem wetin di pipo tae wis",
        // Serbian and Bosnian.
        Hrv => {
            "takođe posle gde uvek vreme pre ovde šta tokom hiljada deo mesto mesta umesto dve vrednost sledeći"
        }
        // Malay.
        Ind => "kerana sahaja ialah mahu iaitu semasa selepas sebarang samada ralat tetingkap tiada",
        // Nynorsk.
        Dan | Nob => "ikkje ein eit frå dei eg vert kva berre noko",
        // Galician.
        Por => "unha non dun dunha polo pola coa tamén",
        // Asturian, Aragonese, Galician and Ladino.
        Spa => "nun pa les ye sía unha non dun ke",
        // Xhosa.
        Zul => "kwaye okanye kunye xa ukuba",
        _ => "",
    }
}
