//! Formatted documents give what a reader sees.

use std::io::{Cursor, Write};

use bicorp::{ReadOptions, read_corpus};
use tempfile::TempDir;

use crate::reading::corpus;
use crate::support::save;

pub fn zipped(parts: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn text(name: &str, content: impl AsRef<[u8]>) -> String {
    corpus(name, content).unwrap().documents()[0].text.clone()
}

const STYLES: &str = r#"<styles>
    <style styleId="Secret"><rPr><vanish/></rPr></style>
    <style styleId="Aside"><basedOn val="Secret"/></style>
    <style styleId="Power"><basedOn val="Power"/><rPr><vertAlign val="superscript"/></rPr></style>
</styles>"#;

fn docx(body: &str) -> Vec<u8> {
    let notes = "<footnotes><footnote id='7'><p><r><t>Note.</t></r></p></footnote></footnotes>";
    let notes = if body.contains("footnoteReference") { notes } else { "<footnotes/>" };
    let document = format!("<document xmlns='urn:w'><body>{body}</body></document>");
    zipped(&[("word/document.xml", &*document), ("word/styles.xml", STYLES), ("word/footnotes.xml", notes)])
}

fn run(properties: &str, text: &str) -> String {
    format!("<r><rPr>{properties}</rPr><t>{text}</t></r>")
}

#[test]
fn word_hides_text_by_runs_and_styles() {
    let paragraph =
        |style: &str, runs: &[String]| format!("<p><pPr><pStyle val='{style}'/></pPr>{}</p>", runs.concat());
    let body = [
        paragraph(
            "",
            &[run("<vanish/>", "no"), run("<vanish val='0'/>", "a"), run("<rStyle val='Aside'/>", "no")],
        ),
        paragraph(
            "Aside",
            &[run("", "no"), run("<vanish val='false'/>", "b"), run("<rStyle val='Secret'/>", "c")],
        ),
    ];
    assert_eq!(text("a.docx", docx(&body.concat())), "a\n\nbc");
}

#[test]
fn word_gives_what_is_shown_in_a_paragraph() {
    let plain = |text| run("", text);
    let mark = |kind| format!("<r><fldChar fldCharType='{kind}'/></r>");
    let field = |instruction: &str, inner: &str, result: &str| {
        let (begin, separate, end) = (mark("begin"), mark("separate"), mark("end"));
        format!("{begin}<r><instrText>{instruction}</instrText></r>{inner}{separate}{}{end}", run("", result))
    };
    let note = "<r><footnoteReference id='7'/></r>";
    for (runs, expected) in [
        (plain("10") + &run("<rStyle val='Power'/>", "-6"), "10⁻⁶"),
        (plain("C") + &run("<vertAlign val='subscript'/>", "12") + &plain("H"), "C12H"),
        (plain("Done.") + &run("<vertAlign val='superscript'/>", "3,4") + &plain(" Next"), "Done. Next"),
        (plain("5 ") + "<r><sym font='Symbol' char='F06D'/></r>" + &plain("g"), "5 μg"),
        (run("<rFonts ascii='Symbol'/>", "a\u{f0a3}") + &field(r#"SYMBOL 98 \f "Symbol""#, "", ""), "α≤β"),
        (field("IF", &field("REF x", "", "no"), "yes"), "yes"),
        (field(r"EQ \o\ad(\s\up 9(かぜ),風)", "", ""), "風"),
        (format!("<r><ruby><rt>{}</rt><rubyBase>{}</rubyBase></ruby></r>", plain("かぜ"), plain("風")), "風"),
        (plain("2019") + note + &plain("40"), "2019 40\n\nNote."),
        (
            plain("a") + &format!("<del><r><delText>no</delText></r>{note}</del><ins>{}</ins>", plain("b")),
            "ab",
        ),
        (format!("<pPr><rPr><del/></rPr></pPr>{}</p><p>{}", plain("wind"), plain("mill")), "windmill"),
        (
            plain("a ") + &format!("<r><txbxContent><p>{}</p></txbxContent></r>", plain("Box")) + &plain("b"),
            "a b\n\nBox",
        ),
    ] {
        assert_eq!(text("a.docx", docx(&format!("<p>{runs}</p>"))), expected, "{runs}");
    }
}

#[test]
fn an_unknown_symbol_and_a_document_with_no_text_are_named() {
    let (folder, options) = (TempDir::new().unwrap(), ReadOptions::default());
    save(&folder, "odd.docx", docx("<p><r><sym font='Maths' char='F041'/></r></p>"));
    save(&folder, "scan.docx", docx("<p/>"));
    read_corpus(folder.path(), &options).unwrap();
    let warnings = options.take_warnings();
    assert!(
        warnings[0].contains("scan.docx: no text") && warnings[1].contains("odd.docx: some of its symbols")
    );
}

#[test]
fn open_document_gives_what_is_shown() {
    let styles =
        "<styles><styles><style name='Secret' family='text'><p display='none'/></style></styles></styles>";
    let content = "<content><fonts><font-face name='F1' font-family='Symbol'/></fonts><automatic>
        <style name='T1' family='text' parent-style-name='Secret'/>
        <style name='T2' family='text'><p text-position='33% 58%'/></style>
        <style name='T3' family='text'><p font-name='F1'/></style></automatic>
        <body><tracked-changes><p>no</p></tracked-changes><h>Dose</h>
        <p>10<span style-name='T2'>6</span><s/><span style-name='T3'>m</span>g<span style-name='T1'>no</span
        ><note><note-citation>1</note-citation><note-body><p>Note.</p></note-body></note>
        <annotation><p>no</p></annotation><ruby><ruby-base>風</ruby-base><ruby-text>かぜ</ruby-text></ruby></p>
        <section display='none'><p>no</p></section></body></content>";
    let file = zipped(&[("content.xml", content), ("styles.xml", styles)]);
    assert_eq!(text("a.odt", file), "Dose\n\n10⁶ μg 風\n\nNote.");
}

#[test]
fn slides_come_in_the_order_of_the_show() {
    let link = |id: u8| format!("<Relationship Id='r{id}' Type='x/slide' Target='slides/{id}.xml'/>");
    let links = format!("<Relationships>{}</Relationships>", [1, 2, 3].map(link).concat());
    let file = zipped(&[
        (
            "ppt/presentation.xml",
            "<p xmlns:r='urn:r'><sldId id='9' r:id='r3'/><sldId r:id='r2'/><sldId r:id='r1'/></p>",
        ),
        ("ppt/_rels/presentation.xml.rels", &links),
        (
            "ppt/slides/1.xml",
            "<sld><p><r><t>Last</t></r></p><sp><nv><ph type='sldNum'/></nv><p><t>3</t></p></sp></sld>",
        ),
        ("ppt/slides/2.xml", "<sld show='0'><p><r><t>no</t></r></p></sld>"),
        ("ppt/slides/3.xml", "<sld><p><r><t>10</t></r><r><rPr baseline='30000'/><t>6</t></r></p></sld>"),
    ]);
    assert_eq!(text("a.pptx", file), "10⁶\n\nLast");
}

#[test]
fn rtf_gives_what_is_shown_in_its_own_code_pages() {
    let fonts = r"{\fonttbl{\f0 Arial;}{\f1\fcharset2{\*\panose 0}Symbol;}{\f2\fcharset128 Mincho;}}";
    for (body, expected) in [
        (r"\'e2\'e5\'f2\'e5\'f0 {\f2\'95\'97\'95\\}", "ветер 風表"),
        (r"caf\u233\'65 {\uc2\u-10179??\u-8704??}\~\{x\}", "café 😀\u{a0}{x}"),
        (r"5 {\f1 m}g, 10{\super 6}{\v no}{\deleted no}\v no\v0 .", "5 μg, 10⁶."),
        (r"{\info{\title no}}{\header no}{\*\odd no}{\pict\bin2 }}}a\par b", "a\n\nb"),
        (
            r#"{\field{\*\fldinst HYPERLINK "no"}{\fldrslt link}}{\super\chftn}{\*\footnote\chftn Note.} on"#,
            "link on\n\nNote.",
        ),
        (r"{\upr{?}{\*\ud{\u955?}}}", "λ"),
    ] {
        assert_eq!(text("really-rtf.doc", format!(r"{{\rtf1\ansi\ansicpg1251{fonts}{body}}}")), expected);
    }
    assert!(corpus("a.rtf", r"{\rtf1 Half a").unwrap_err().to_string().contains("cut short"));
}

/// An old Word file with one piece of UTF-16 text, of which each run has a list of properties.
fn doc(runs: &[(&str, &[u8])]) -> Vec<u8> {
    const PAGE: usize = 1024;
    const TEXT: usize = 1536;
    let put = |bytes: &mut [u8], at: usize, number: usize| {
        bytes[at..at + 4].copy_from_slice(&(number as u32).to_le_bytes())
    };
    let (mut main, mut free) = (vec![0; TEXT], 256);
    main[..4].copy_from_slice(&[0xec, 0xa5, 0xc1, 0]);
    put(&mut main, PAGE, TEXT);
    for (number, (text, properties)) in runs.iter().enumerate() {
        main.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        let end = main.len();
        put(&mut main, PAGE + 4 * number + 4, end);
        main[PAGE + 4 * (runs.len() + 1) + number] = (free / 2) as u8;
        main[PAGE + free] = properties.len() as u8;
        main[PAGE + free + 1..][..properties.len()].copy_from_slice(properties);
        free += 16;
    }
    main[PAGE + 511] = runs.len() as u8;
    let length = (main.len() - TEXT) / 2;
    // The list of pages, the pieces, and the one font.
    let mut tables = vec![0; 12 + 21 + 44];
    for (at, number) in [(8, PAGE / 512), (12, 2), (13, 16), (21, length), (27, TEXT)] {
        put(&mut tables, at, number);
    }
    tables[37] = 39 + 14;
    tables.extend("Symbol\0".encode_utf16().flat_map(u16::to_le_bytes));
    for (at, number) in [(0x4c, length), (0xfe, 12), (0x1a2, 12), (0x1a6, 21), (0x112, 33), (0x116, 58)] {
        put(&mut main, at, number);
    }
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    for (name, content) in [("WordDocument", main), ("0Table", tables)] {
        file.create_stream(name).unwrap().write_all(&content).unwrap();
    }
    file.into_inner().into_inner()
}

#[test]
fn old_word_gives_what_is_shown() {
    let file = doc(&[
        ("Été: 10", &[]),
        ("6", &[0x48, 0x2a, 1]),
        ("hidden", &[0x3c, 0x08, 0x81]),
        ("deleted", &[0x00, 0x08, 1]),
        (" ", &[]),
        ("(", &[0x09, 0x6a, 0, 0, 0x6d, 0xf0]),
        ("g\r\u{13}HYPERLINK x\u{14}link\u{15}\r", &[]),
    ]);
    assert_eq!(text("a.doc", file), "Été: 10⁶ μg\n\nlink");
}

#[test]
fn a_page_gives_what_is_shown() {
    let sheet = "<style>/* .a {display:none} */ .off, #x b {display: none} p.off {display: block}
        @media print { .a {display:none} } .up {vertical-align: super} body {display:none}</style>";
    for (body, expected) in [
        ("<i class=a>a</i><i class=off>no</i><i id=x><b>no</b></i><p class=off>b", "a\n\nb"),
        ("a<i style='color:red; DISPLAY : none !important'>no</i><del>no</del><dialog>no</dialog>", "a"),
        ("<i style=visibility:hidden>no<b style=visibility:visible>a</b></i>", "a"),
        ("<ruby>風<rp>(</rp><rt>かぜ</rt><rp>)</rp></ruby>", "風"),
        (
            "10<sup>6</sup> m<i class=up>2</i>, 1<sup>st</sup>, 5 <font face=Symbol>m</font>g",
            "10⁶ m², 1st, 5 μg",
        ),
        (
            "2019<sup><a href=#n>[4]</a></sup> and 7<a href=#m><sup>5</sup></a>, <a href=#s>see 3</a>",
            "2019 and 7, see 3",
        ),
        ("5 in.<sup>2</sup> in all.<sup>2</sup>", "5 in.² in all."),
        (
            "<p class=navlinks>no<p class=navy>a<p id=naval-war>b<p>The longer rest.",
            "a\n\nb\n\nThe longer rest.",
        ),
        ("风大。<sup>2</sup>雨小，<sup>3</sup>好", "风大。雨小，好"),
        ("风力发\n  电站 很大\nand\nnew", "风力发电站 很大 and new"),
        ("<math><msup><mn>10</mn><mn>6</mn></msup></math>", "10⁶"),
    ] {
        assert_eq!(text("a.html", format!("{sheet}{body}")), expected);
    }
}

#[test]
fn a_book_follows_its_spine_and_its_style_sheets() {
    let contents = "<package><title>Winds</title><item id='a' href='first%20page.xhtml'/><item id='b' href='../b.xhtml'/>
        <item id='n' href='nav.xhtml' properties='nav'/><itemref idref='n'/><itemref idref='b'/><itemref idref='a'/></package>";
    let file = zipped(&[
        ("META-INF/container.xml", "<container><rootfile full-path='book/all.opf'/></container>"),
        ("book/all.opf", contents),
        ("book/first page.xhtml", "<html><head><title/></head><body><p>Two<br/>lines</p></body></html>"),
        (
            "b.xhtml",
            "<html><link rel='stylesheet' href='s.css'/><p>One<i class='x'/>.<i class='x'>no</i></p></html>",
        ),
        ("s.css", ".x { display: none }"),
    ]);
    let book = corpus("a.epub", file).unwrap();
    assert_eq!((&*book.documents()[0].title, &*book.documents()[0].text), ("Winds", "One.\n\nTwo\nlines"));
}

#[test]
fn subtitles_give_whole_sentences() {
    let srt = "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>If a < b,\nwe count</i>\n\n2\n00:00:02,000 --> 00:00:03,000\n\
               1984\n\n3\n00:00:03,000 --> 00:00:04,000\nagain.\n4\n00:00:05,000 --> 00:00:06,000\n- Yes.\n- No.\n";
    assert_eq!(text("a.srt", srt), "If a < b, we count 1984 again.\n\nYes.\n\nNo.");
    let vtt = "WEBVTT\n\nNOTE no\n\nname\n00:01.000 --> 00:02.000 line:0\n<v Ann><ruby>風<rt>かぜ</rt></ruby>が\n吹く。\n\n\
               other\n00:02.000 --> 00:03.000\nR&amp;D\n";
    assert_eq!(text("captions", vtt), "風が吹く。\n\nR&D");
    assert_eq!(text("a.srt", "1\n0:01 --> 0:02\nB&B; l&apos;&#233;t&#xE9; &amp;lt;"), "B&B; l'été &lt;");
}

#[test]
fn tei_gives_the_edited_text() {
    let one = "<TEI xml:id='a'><teiHeader><fileDesc><titleStmt><title>Mills</title></titleStmt></fileDesc></teiHeader>
        <text><p>The <choice><sic>olde</sic><corr>old</corr></choice> wind
        <lb break='no'/>mill<note>Note.</note><fw>no</fw> <del>no</del>turns.</p></text></TEI>";
    assert_eq!(text("a.xml", one), "The old windmill turns.\n\nNote.");
    let many = corpus("a.xml", format!("<teiCorpus>{one}<TEI><text>Two</text></TEI></teiCorpus>")).unwrap();
    let found: Vec<_> = many.documents().iter().map(|document| (&*document.id, &*document.title)).collect();
    assert_eq!(found, [("a", "Mills"), ("2", "")]);
}

#[test]
fn markup_is_known_with_no_extension() {
    assert_eq!(
        text("page", "<!-- saved from url=(0014)about:internet -->\n<html><p>Wind</p></html>"),
        "Wind"
    );
    assert_eq!(text("book", "<!DOCTYPE TEI><TEI><text>Wind</text></TEI>"), "Wind");
    assert!(corpus("memory", "<tmx><body/></tmx>").unwrap_err().to_string().contains("<tmx> is not read"));
}
