//! The header and footer of a termbase in TBX 2.

use std::io::{self, Write};

/// Writes TBX 2's header and footer around the concepts. `origin` says what bicorp did to make them.
pub fn write_termbase(
    file: &mut dyn Write,
    origin: &str,
    concepts: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    writeln!(file, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<martif type=\"TBX\" xml:lang=\"en\">")?;
    writeln!(
        file,
        "  <martifHeader><fileDesc><sourceDesc><p>{origin} by bicorp {}</p></sourceDesc></fileDesc></martifHeader>",
        env!("CARGO_PKG_VERSION")
    )?;
    writeln!(file, "  <text>\n    <body>")?;
    concepts(file)?;
    writeln!(file, "    </body>\n  </text>\n</martif>")
}
