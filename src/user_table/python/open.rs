//! The lines that split a file into cells: one pandas call, unless the file is irregular.

use table::{Description, Separator};

use crate::python::string;
use crate::python_script::{Script, strings};

/// WHATWG labels that mean another codec to Python, or none.
const CODECS: [(&str, &str); 8] = [
    ("latin1 l1 iso-8859-1 iso8859-1 iso_8859-1 ascii us-ascii", "cp1252"),
    ("latin5 iso-8859-9", "cp1254"),
    ("windows-874 tis-620 iso-8859-11", "cp874"),
    ("shift_jis shift-jis sjis windows-31j", "cp932"),
    ("gbk gb2312 chinese", "gb18030"),
    ("euc-kr korean windows-949 ks_c_5601-1987", "cp949"),
    ("big5", "big5hkscs"),
    ("utf-16 unicode ucs-2", "utf-16le"),
];

const MAX_TEXT_CELLS: f64 = 5e6;

pub struct File<'a> {
    pub table: &'a Description,
    /// The sheet's name, if the file is a workbook.
    pub sheet: Option<&'a str>,
    pub encoding: Option<&'a str>,
}

impl File<'_> {
    pub fn path(&self, name: &str) -> String {
        format!("\"{name}.{}\"", if self.sheet.is_some() { "xlsx" } else { "csv" })
    }

    /// Whether pandas can split it unaided.
    pub fn is_regular(&self) -> bool {
        let layout = &self.table.layout;
        let is_plain_sheet = || {
            layout.header_line == Some(1)
                && layout.renamed.is_empty()
                && layout.skipped.is_empty()
                && !layout.leading_spaces
        };
        let is_indented = layout.leading_spaces && layout.separator == Separator::Byte(b' ');
        !layout.irregular
            && !is_indented
            && (layout.header_line.is_some() || layout.records_above == 0)
            && layout.separator != Separator::WideSpaces
            && (self.sheet.is_none() || is_plain_sheet())
    }

    /// The value for `skip`: the lines of a regular file that are not data, or else the records.
    pub fn skipped(&self) -> Vec<String> {
        let layout = &self.table.layout;
        let titles = layout.records_above - usize::from(layout.header_line.is_some());
        let below = layout.skipped.iter();
        let rows: Vec<usize> = match layout.header_line {
            _ if !self.is_regular() => {
                (0..titles).chain(below.map(|row| layout.records_above + row.record)).collect()
            }
            header => (0..header.map_or(0, |line| line - 1))
                .chain(below.map(|row| row.line - 1))
                .collect(),
        };
        rows.iter().map(usize::to_string).collect()
    }

    /// Defines `table` inside a function of `path`, and of `skip` if `skips`. At least the `text`
    /// columns are kept as text.
    pub fn open(&self, script: &mut Script, text: &[String], skips: bool) {
        if self.is_regular() {
            self.regular(script, text, skips)
        } else {
            self.irregular(script, skips)
        }
    }

    fn names(&self) -> Vec<String> {
        strings(self.table.columns.iter().map(|column| &column.name))
    }

    fn codec(&self) -> String {
        let label = self.encoding.unwrap_or("utf-8").trim().to_ascii_lowercase();
        let label = label.trim_start_matches("x-");
        let known = CODECS.iter().find(|(labels, _)| labels.split(' ').any(|own| own == label));
        string(match known.map_or(label, |(_, codec)| codec) {
            "utf-16le" | "utf-16be" if self.table.layout.has_bom => "utf-16",
            _ if self.table.layout.has_bom => "utf-8-sig",
            codec => codec,
        })
    }

    fn regular(&self, script: &mut Script, text: &[String], skips: bool) {
        let (layout, columns) = (&self.table.layout, &self.table.columns);
        let mut arguments = vec!["path".to_string()];
        arguments.extend(match (self.sheet, layout.separator) {
            (Some(sheet), _) => Some(format!("sheet_name={}", string(sheet))),
            (_, Separator::Byte(b',')) => None,
            (_, Separator::Byte(byte)) => Some(format!("sep={}", character(byte))),
            _ => Some(r#"sep=r"\s+""#.into()),
        });
        arguments.extend(self.encoding.map(|_| format!("encoding={}", self.codec())));
        arguments.extend(layout.leading_spaces.then(|| "skipinitialspace=True".into()));
        arguments.extend(skips.then(|| "skiprows=skip".into()));
        let is_numbered = |at: usize| columns[at].name == format!("column {}", at + 1);
        if layout.header_line.is_none() && (0..columns.len()).all(is_numbered) {
            arguments
                .push(format!("names=[f\"column {{n + 1}}\" for n in range({})]", columns.len()));
        } else if layout.header_line.is_none() {
            script.wrapped("    names = [", &self.names(), "]");
            arguments.push("names=names".into());
        } else if !layout.renamed.is_empty() {
            script.line(&format!(
                "    names = list(pd.read_csv({}, nrows=0).columns)",
                arguments.join(", ")
            ));
            for &position in &layout.renamed {
                script
                    .line(&format!("    names[{position}] = {}", string(&columns[position].name)));
            }
            arguments.extend(["header=0", "names=names"].map(String::from));
        }
        // Only `astype` rounds every number correctly in each version of pandas, but a very large
        // table would not fit in memory as text.
        if layout.rows as f64 * columns.len() as f64 <= MAX_TEXT_CELLS {
            arguments.push("dtype=str".into());
        } else {
            script.wrapped("    as_text = [", text, "]");
            arguments.push("dtype=dict.fromkeys(as_text, str)".into());
            arguments.extend(self.sheet.is_none().then(|| "low_memory=False".into()));
        }
        arguments.extend(["na_values=missing", "keep_default_na=False"].map(String::from));
        if self.sheet.is_some() {
            return script.wrapped(
                "    table = pd.read_excel(",
                &arguments,
                ").dropna(how=\"all\")",
            );
        }
        script.wrapped("    table = pd.read_csv(", &arguments, ")");
    }

    fn irregular(&self, script: &mut Script, skips: bool) {
        let layout = &self.table.layout;
        if let Some(sheet) = self.sheet {
            script.line(&format!(
                "    cells = pd.read_excel(path, {}, header=None, dtype=str, na_filter=False).fillna(\"#N/A\")\n    \
                 rows = cells.loc[:, cells.ne(\"\").any()].values.tolist()",
                string(sheet)
            ));
        } else {
            let is_wide = layout.separator == Separator::WideSpaces;
            script.import_standard(if is_wide { "import re" } else { "import csv" });
            if layout.long_cells && !is_wide {
                script.line(&format!("    csv.field_size_limit({})", layout.bytes));
            }
            let rows = match layout.separator {
                Separator::WideSpaces => r#"[re.split(r"\s{2,}|\t", line.strip()) for line in file]"#.into(),
                Separator::Spaces => "list(csv.reader((line.expandtabs().strip() for line in file), delimiter=\" \", skipinitialspace=True))".into(),
                Separator::Byte(b' ') => "list(csv.reader(file, delimiter=\" \"))".into(),
                Separator::Byte(byte) => format!("list(csv.reader(file, delimiter={}, skipinitialspace=True))", character(byte)),
            };
            script.line(&format!(
                "    with open(path, encoding={}, newline=\"\") as file:\n        rows = {rows}",
                self.codec()
            ));
        }
        script.line(
            "    rows = [[cell.strip() for cell in row] for row in rows if \"\".join(row).strip()]",
        );
        if skips {
            script
                .line("    rows = [row for number, row in enumerate(rows) if number not in skip]");
        }
        match layout.header_line.filter(|_| layout.renamed.is_empty()) {
            Some(_) => script.line("    names = rows[0]"),
            None => script.wrapped("    names = [", &self.names(), "]"),
        }
        script.line(&format!(
            "    rows = [(row + [\"\"] * len(names))[: len(names)] for row in {}]\n    \
             table = pd.DataFrame(rows, columns=names, dtype=object)\n    \
             table = table.mask(table.isin(missing))",
            if layout.header_line.is_some() { "rows[1:]" } else { "rows" }
        ));
    }
}

fn character(byte: u8) -> String {
    string(&char::from(byte).to_string())
}
