//! PDF files, each written here with just the glyphs that show one thing.

use std::fmt::Write;

use bicorp::{ReadOptions, read_corpus};

/// Fonts: `/U` has UTF-16 for codes and glyphs half an em wide, and `/M` the same with no width, for marks.
/// `/H` is Helvetica, `/G` and `/V` have predefined CMaps, and `/X` does not say what its glyphs are.
const RESOURCES: &str = "<< /Font << \
    /U << /Subtype /Type0 /Encoding /Identity-H /ToUnicode /Identity-H /DescendantFonts [<< /DW 500 >>] >> \
    /M << /Subtype /Type0 /Encoding /Identity-H /ToUnicode /Identity-H /DescendantFonts [<< /DW 0 >>] >> \
    /H << /Subtype /Type1 /BaseFont /Helvetica /Encoding << /Differences [1 /f_i /dieresis] >> >> \
    /G << /Subtype /Type0 /Encoding /GBK-EUC-H /DescendantFonts [<< >>] >> \
    /V << /Subtype /Type0 /Encoding /UniJIS-UCS2-V /DescendantFonts [<< >>] >> \
    /X << /Subtype /Type0 /Encoding /Identity-H /DescendantFonts [<< >>] >> >> \
    /XObject << /Picture 3 0 R /Loop 4 0 R >> >>";

fn file(pages: &[String]) -> String {
    let stream = |entries: &str, data: &str| {
        format!("<< {entries} /Length {} >>\nstream\n{data}\nendstream", data.len())
    };
    let kids: Vec<_> = (0..pages.len()).map(|page| format!("{} 0 R", 5 + 2 * page)).collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".into(),
        format!(
            "<< /Type /Pages /Kids [{}] /MediaBox [0 0 600 800] /Resources {RESOURCES} >>",
            kids.join(" ")
        ),
        stream("/Subtype /Image", "0"),
        stream("/Subtype /Form", "/Loop Do"),
    ];
    for page in pages {
        objects.push(format!("<< /Type /Page /Parent 2 0 R /Contents {} 0 R >>", objects.len() + 2));
        objects.push(stream("", page));
    }
    let (mut file, mut table) = ("%PDF-1.7\n".to_owned(), String::new());
    for (number, object) in (1..).zip(&objects) {
        writeln!(table, "{:010} 00000 n ", file.len()).unwrap();
        writeln!(file, "{number} 0 obj\n{object}\nendobj").unwrap();
    }
    let (count, start) = (objects.len() + 1, file.len());
    format!(
        "{file}xref\n0 {count}\n0000000000 65535 f \n{table}trailer\n<< /Size {count} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n"
    )
}

fn hex(text: &str) -> String {
    text.encode_utf16().map(|unit| format!("{unit:04X}")).collect()
}

/// Lines of 10 points, 12 apart, drawn from left to right. `top` is measured from the top of the page.
fn lines(left: i32, top: i32, text: &str) -> String {
    let lines: String = text.split('|').map(|line| format!("<{}> Tj T* ", hex(line))).collect();
    format!("BT /U 10 Tf 12 TL {left} {} Td {lines} ET\n", 800 - top)
}

/// The text with `¶` between paragraphs and the warnings, or the error.
fn outcome(file: &str) -> Result<(String, String), String> {
    let (folder, options) = (tempfile::tempdir().unwrap(), ReadOptions::default());
    let path = folder.path().join("report.pdf");
    std::fs::write(&path, file).unwrap();
    let corpus = read_corpus(path, &options).map_err(|error| error.to_string())?;
    Ok((corpus.documents()[0].text.replace("\n\n", "¶"), options.take_warnings().join("\n")))
}

fn read(pages: &[String]) -> String {
    let (text, warnings) = outcome(&file(pages)).unwrap();
    assert_eq!(warnings, "");
    text
}

/// What is read from a line whose parts stand in this order from left to right. Those with `<` run leftwards.
fn read_visual(parts: &[&str]) -> String {
    let turn =
        |part: &&str| part.strip_prefix('<').map_or(part.to_string(), |part| part.chars().rev().collect());
    read(&[lines(50, 300, &parts.iter().map(turn).collect::<String>())])
}

#[test]
fn right_to_left_text_is_in_logical_order() {
    assert_eq!(
        read_visual(&["< החדשה.", "Wind Power", "< הוקמה תחנת ", "2020", "<בשנת "]),
        "בשנת 2020 הוקמה תחנת Wind Power החדשה."
    );
    assert_eq!(read_visual(&["<% فقط", "12.5", "<ﺳﻼﻡ بنسبة "]), "سلام بنسبة 12.5% فقط");
    assert_eq!(read_visual(&["The word ", "<שלום עולם", " is Hebrew."]), "The word שלום עולם is Hebrew.");
    for brackets in ["<תחנה (חדשה) בצפון", "<תחנה )חדשה( בצפון"] {
        assert_eq!(read_visual(&[brackets]), "תחנה (חדשה) בצפון");
    }
    let leftwards: String =
        (0..).zip("רוח חזקה".chars()).map(|(at, c)| lines(300 - 5 * at, 300, &c.to_string())).collect();
    assert_eq!(read(&[leftwards]), "רוח חזקה");
}

#[test]
fn indic_syllables_are_in_the_order_of_typing() {
    assert_eq!(read_visual(&["िकसान की िस्थित"]), "किसान की स्थिति");
    assert_eq!(read_visual(&["किसान की स्थिति"]), "किसान की स्थिति");
    assert_eq!(read_visual(&["\u{bc7}காது\u{bc8}ம"]), "கோதுமை");
    let actual = format!("/Span << /ActualText <FEFF{}> >> BDC /X 10 Tf <00070008> Tj EMC", hex("क्ति"));
    assert_eq!(read(&[format!("BT /U 10 Tf 50 500 Td <{}> Tj {actual} ET", hex("श"))]), "शक्ति");
    let reph = format!("/Span << /ActualText <FEFF{}> >> BDC /M 10 Tf <0930> Tj EMC", hex("र्"));
    assert_eq!(read(&[format!("BT /U 10 Tf 50 500 Td <{}> Tj {reph} ET", hex("ऊजा"))]), "ऊर्जा");
}

#[test]
fn chinese_and_japanese_have_ideographs_and_no_spaces() {
    assert_eq!(read(&[lines(50, 300, "新建的⻛⼒发|电站。")]), "新建的风力发电站。");
    assert_eq!(read(&["BT /G 10 Tf 50 500 Td <B7E7C1A6> Tj ET".into()]), "风力");
    let columns =
        format!("BT /V 10 Tf 500 500 Td <{}> Tj -15 0 Td <{}> Tj ET", hex("新しい風力発"), hex("電所です"));
    assert_eq!(read(&[columns]), "新しい風力発電所です");
    let ruby = format!("BT /U 5 Tf 50 510 Td <{}> Tj ET ", hex("ふうりょく"));
    assert_eq!(read(&[ruby + &lines(50, 300, "風力発電所です")]), "風力発電所です");
}

#[test]
fn words_are_made_of_what_tex_draws() {
    let page = r"BT /H 10 Tf 50 500 Td [(\001nd) -280 (T) 60 (\002) 444 (ur) -280 (10)] TJ 4 Ts /H 7 Tf (3) Tj
        0 Ts /H 10 Tf ( here.) Tj 4 Ts /H 7 Tf (12) Tj ET";
    assert_eq!(read(&[page.into()]), "find Tür 10³ here.");
    assert_eq!(
        read(&[lines(50, 300, "Drawn twice") + "1 0 0 1 0.3 0 cm " + &lines(50, 300, "Drawn twice")]),
        "Drawn twice"
    );
}

#[test]
fn heads_and_page_numbers_leave_a_sentence_whole() {
    let page = |number: i32, section: &str, text: &str| {
        lines(50, 40, section)
            + &lines(400, 40, "Annual report")
            + &lines(50, 100, text)
            + &lines(300, 770, &format!("- {number} -"))
    };
    let pages = [
        page(1, "Wind", "A cable under the sea carries all|the power from the twelve new tur-"),
        page(2, "Cables", "bines to the grid near the harbour|of the town."),
        page(3, "Storms", "A storm stops them."),
    ];
    let text = "A cable under the sea carries all the power from the twelve new turbines to the grid near the harbour \
        of the town.¶A storm stops them.";
    assert_eq!(read(&pages), text);
    let marked = format!("/Artifact << /Type /Pagination >> BDC {} EMC ", lines(50, 40, "Draft"));
    assert_eq!(read(&[marked + &lines(50, 100, "Wind blows.")]), "Wind blows.");
    assert_eq!(read(&vec![lines(50, 100, "Wind blows."); 2]), "Wind blows.¶Wind blows.");
}

#[test]
fn columns_are_read_downwards_however_they_are_drawn() {
    let left = ["The new wind farm supplies", "three villages in the far", "north, and a long cable is"];
    let right = ["laid under the sea to take", "the rest of its power over", "to the mainland."];
    let text = format!("{} {}", left.join(" "), right.join(" "));
    assert_eq!(read(&[lines(50, 300, &left.join("|")) + &lines(200, 300, &right.join("|"))]), text);
    let row = |row: usize| {
        lines(50, 300 + 12 * row as i32, left[row]) + &lines(200, 300 + 12 * row as i32, right[row])
    };
    assert_eq!(read(&[(0..3).map(row).collect()]), text);
}

#[test]
fn a_table_is_read_by_cell() {
    let cells = |left| {
        lines(50, 300, "Rotor blade")
            + &lines(left, 300, "Catches the|wind")
            + &lines(50, 324, "Gearbox")
            + &lines(left, 324, "Adds speed")
    };
    let text = "Rotor blade¶Catches the wind¶Gearbox¶Adds speed";
    assert_eq!(read(&[cells(150)]), text);
    assert_eq!(
        read(&[cells(109) + "48 485 59 25 re 107 485 70 25 re 48 470 59 15 re 107 470 70 15 re S"]),
        text
    );
}

#[test]
fn bullets_and_leaders_are_left_out() {
    assert_eq!(
        read(&[lines(50, 300, "It has:|• three long blades|• a tower|\u{f0b7} a cable")]),
        "It has:¶three long blades¶a tower¶a cable"
    );
    let contents =
        "Wind . . . . . . . . 3|Sun................ 12|Index ............. iv|Price ........... 3.50";
    assert_eq!(read(&[lines(50, 300, contents)]), "Wind¶Sun¶Index¶Price¶3.50");
    assert_eq!(read(&[lines(50, 300, "Wait . . . and see... 3")]), "Wait . . . and see... 3");
}

#[test]
fn text_that_cannot_be_trusted_is_named_with_its_cause() {
    let (sound, scan) = (lines(50, 300, "The wind turns all three long blades."), "/Picture Do".to_owned());
    let unmapped = "BT /X 10 Tf 50 400 Td <000700080009> Tj ET".to_owned();
    let whole = file(&[sound.clone(), lines(50, 300, "It stops.")]);
    for (file, cause) in [
        (file(std::slice::from_ref(&scan)), "run OCR"),
        (file(&["/Loop Do".into()]), "no text"),
        (file(std::slice::from_ref(&unmapped)), "which characters"),
        ("Not a PDF".into(), "damaged"),
    ] {
        let error = outcome(&file).unwrap_err();
        assert!(error.contains("report.pdf") && error.contains(cause), "{error}");
    }
    for (file, cause) in [
        (file(&[sound.clone(), scan]), "1 of its 2 pages, first page 2"),
        (file(&[sound + &unmapped]), "which characters"),
        (file(&[lines(50, 300, "Íîâàÿ ýëåêòðîñòàíöèÿ äàåò ñâåò")]), "garbled"),
        (whole[..whole.rfind("stream\nBT").unwrap()].into(), "cut short"),
    ] {
        let (_, warning) = outcome(&file).unwrap();
        assert!(warning.contains("report.pdf") && warning.contains(cause), "{warning}");
    }
}
