//! A table of any length, written row by row as `STEM.tsv`, and for spreadsheets as `STEM.csv` and `STEM.xlsx`.

use bicorp_base::Result;

use crate::folder::{OpenFile, Output};
use crate::spreadsheet::{Cell, Sheet, write_csv_header, write_csv_row};

/// A workbook is built in memory, and costs far more than the other two files. Nobody reads more rows than this.
const MAX_WORKBOOK_ROWS: usize = 20_000;

pub struct TableFiles<'a> {
    output: &'a Output,
    stem: &'a str,
    tsv: OpenFile<'a>,
    csv: OpenFile<'a>,
    /// The rows so far, until they are too many.
    sheet: Sheet<'a>,
    rows: usize,
}

impl<'a> TableFiles<'a> {
    pub fn open(output: &'a Output, stem: &'a str, header: &'a [&'a str]) -> Result<Self> {
        let (mut tsv, mut csv) = (output.open(&format!("{stem}.tsv"))?, output.open(&format!("{stem}.csv"))?);
        tsv.append(|file| writeln!(file, "{}", header.join("\t")))?;
        csv.append(|file| write_csv_header(file, header))?;
        Ok(TableFiles { output, stem, tsv, csv, sheet: Sheet { header, rows: Vec::new() }, rows: 0 })
    }

    pub fn append(&mut self, row: Vec<Cell>) -> Result<()> {
        if self.output.takes_only_tables() {
            self.sheet.rows.push(row);
            return Ok(());
        }
        let fields: Vec<String> = row.iter().map(Cell::to_string).collect();
        self.tsv.append(|file| writeln!(file, "{}", fields.join("\t")))?;
        self.csv.append(|file| write_csv_row(file, &row, &fields))?;
        self.rows += 1;
        if self.rows <= MAX_WORKBOOK_ROWS {
            self.sheet.rows.push(row);
        } else {
            self.sheet.rows = Vec::new();
        }
        Ok(())
    }

    /// Past its limit the workbook only says where the rows are. A part of them could be taken for all, and with
    /// no workbook an earlier run's would stay.
    pub fn finish(self) -> Result<()> {
        let TableFiles { output, stem, tsv, csv, sheet, rows } = self;
        if output.takes_only_tables() {
            return sheet.save_tsv(output, &format!("{stem}.tsv"));
        }
        let name = format!("{stem}.xlsx");
        if rows > MAX_WORKBOOK_ROWS {
            let note = format!("The table has {rows} rows, and a workbook gets at most {MAX_WORKBOOK_ROWS}.");
            let lines = [note, format!("Open {stem}.csv, which has them all.")];
            Sheet { header: &["note"], rows: lines.map(|line| vec![Cell::Text(line)]).into() }
                .save_xlsx(output, &name)?;
        } else {
            sheet.save_xlsx(output, &name)?;
        }
        tsv.finish()?;
        csv.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_table_is_whole_in_text_and_only_named_in_the_workbook() {
        let folder = tempfile::tempdir().unwrap();
        let output = Output::unlocked(folder.path()).unwrap();
        let mut table = TableFiles::open(&output, "a", &["row", "text"]).unwrap();
        (0..=MAX_WORKBOOK_ROWS)
            .for_each(|row| table.append(vec![Cell::Count(row), "-a;\tb".into()]).unwrap());
        table.finish().unwrap();
        let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
        assert!(read("a.tsv").ends_with(b"\n20000\t-a; b\n"));
        assert!(read("a.csv").ends_with(b"\r\n20000,\"'-a; b\"\r\n"));
        assert!(read("a.xlsx").len() < MAX_WORKBOOK_ROWS / 2);
    }
}
