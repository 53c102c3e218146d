//! Refuses a file that is not delimited UTF-8 text, and names what it is.

use crate::diagnostic::Diagnostic;
use crate::records::LineCounter;
use crate::words::is_among;

const SIGNATURES: [(&[u8], &str); 14] = [
    (b"PK\x03\x04", "a zip archive, or a document that is stored as one"),
    (b"\xd0\xcf\x11\xe0", "an old Excel workbook (.xls), or one with a password"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "an RTF document"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"PAR1\x15", "a Parquet file"),
    (b"ARROW1\0", "a Feather file"),
    (b"$FL2@", "an SPSS file (.sav)"),
    (b"<stata_dta>", "a Stata file (.dta)"),
    (b"SQLite format", "an SQLite database"),
    (b"\x89HDF", "an HDF5 file"),
    (b"\x93NUMPY", "a NumPy array (.npy)"),
    (b"\x89PNG", "a PNG picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
];
const HTML_TAGS: &[&str] =
    &["!doctype", "!--", "html", "head", "meta", "body", "div", "table", "style"];

pub fn as_text(file: &[u8]) -> Result<&str, Diagnostic> {
    if let Some(format) = other_format(file) {
        return Err(Diagnostic::NotDelimitedText { format: format.into() });
    }
    // UTF-16 without its mark is valid UTF-8, in which every other byte is zero.
    if file.chunks_exact(2).take(12).filter(|pair| (pair[0] == 0) != (pair[1] == 0)).count() > 8 {
        return Err(Diagnostic::NotUtf8 { line: 1 });
    }
    str::from_utf8(file).map_err(|error| Diagnostic::NotUtf8 {
        line: LineCounter::new(file).at(error.valid_up_to()),
    })
}

fn other_format(file: &[u8]) -> Option<&'static str> {
    if let Some((_, name)) = SIGNATURES.iter().find(|(start, _)| file.starts_with(start)) {
        return Some(name);
    }
    let start = String::from_utf8_lossy(&file[..file.len().min(100_000)]);
    let start = start.trim_start_matches('\u{feff}').trim_start();
    let first_word =
        |text: &'_ str| text.split([' ', '\t', '>', '\r', '\n']).next().map(String::from);
    let mut lines = start.lines().map(str::trim).filter(|line| !line.is_empty());
    let declaration = lines.find(|line| !line.starts_with('%')).and_then(first_word);
    let tag = start.strip_prefix('<').and_then(first_word).unwrap_or_default();
    let opens = |one, next: &[char]| {
        start.strip_prefix(one).is_some_and(|rest: &str| rest.trim_start().starts_with(next))
    };
    if declaration.is_some_and(|word| is_among(&word, &["@relation"])) {
        Some("an ARFF file, from Weka or OpenML")
    } else if opens('{', &['"']) || opens('[', &['{', '[', '"']) {
        Some("JSON")
    } else if is_among(&tag, HTML_TAGS) {
        Some("an HTML page")
    } else {
        (tag == "?xml").then_some("XML")
    }
}
