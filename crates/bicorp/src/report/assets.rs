//! The front end, in `front/`: one page for `bicorp serve` and for `report.html`.
//!
//! | Folder | Holds |
//! |---|---|
//! | `base` | Elements, wording, folded text, file formats, waiting and failing, and the address |
//! | `project` | The one interface that views read and write through: `served`, or the `snapshot` in the page |
//! | `parts` | What views share: lists, choices, forms, keys, saving and undoing |
//! | `map` | The dots, the labels and the camera |
//! | `views` | A file for each view. `main.js` lists them, and starts the page |

use std::io::{self, Write};

/// Some files of `front/`, one after the other.
macro_rules! front {
    ($($path:literal),* $(,)?) => { concat!($(include_str!(concat!("front/", $path))),*) };
}

const STYLE: &str = front!("style/page.css", "style/parts.css", "style/views.css");

/// The files share one scope, so `base` comes first and `main.js` last.
const SCRIPT: &str = front!(
    "base/elements.js",
    "base/wording.js",
    "base/text.js",
    "base/formats.js",
    "base/work.js",
    "base/address.js",
    "project/subjects.js",
    "project/selection.js",
    "project/served.js",
    "project/journal.js",
    "project/snapshot-lists.js",
    "project/snapshot-search.js",
    "project/snapshot-exports.js",
    "project/snapshot.js",
    "parts/changes.js",
    "parts/choice.js",
    "parts/controls.js",
    "parts/dialogue.js",
    "parts/documents.js",
    "parts/exporting.js",
    "parts/keyboard.js",
    "parts/list.js",
    "parts/marks.js",
    "map/dots.js",
    "map/labels.js",
    "map/figure.js",
    "map/camera.js",
    "views/overview.js",
    "views/search.js",
    "views/map.js",
    "views/topics.js",
    "views/heat-map.js",
    "views/document.js",
    "views/pairs.js",
    "views/pair.js",
    "views/terms.js",
    "views/scores.js",
    "views/bitext.js",
    "views/decisions.js",
    "views/exports.js",
    "main.js",
);

/// Writes the whole page around its data: a snapshot, or `{"served":true}`. The JSON may come in any pieces.
pub(crate) fn write_page<'a>(file: &mut dyn Write, json: impl Iterator<Item = &'a str>) -> io::Result<()> {
    let frame = front!("page.html").replacen("</head>", &format!("<style>{STYLE}</style>\n</head>"), 1);
    write!(file, r#"{frame}<script type="application/json" id="data">"#)?;
    for piece in json {
        // Inside a script element only `<` can end the data or hide its end.
        for (at, run) in piece.split('<').enumerate() {
            file.write_all(if at == 0 { b"" } else { br"\u003c" })?;
            file.write_all(run.as_bytes())?;
        }
    }
    write!(file, "</script>\n<script type=\"module\">{SCRIPT}</script>\n</body>\n</html>\n")
}
