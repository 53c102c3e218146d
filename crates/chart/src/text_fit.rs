//! Fits text without measuring it. The widths are those of a broad sans-serif, so text in a
//! narrower font has room to spare.

/// The distance between lines, as a multiple of the font size.
pub const LEADING: f64 = 1.2;
/// How much wider bold text is.
pub const BOLD: f64 = 1.1;
const SOFT_HYPHEN: char = '\u{ad}';

pub fn width(text: &str, size: f64) -> f64 {
    let ems = |letter| match letter {
        'i' | 'j' | 'l' | 'I' | '\'' | '|' => 0.28,
        ' ' | '.' | ',' | ':' | ';' => 0.32,
        'f' | 'r' | 't' | '-' | '(' | ')' | '/' | '²' | '³' | '¹' | '⁰'..='⁻' => 0.4,
        'c' | 's' | 'z' | '_' => 0.53,
        'm' | 'M' | 'W' | '%' | '…' | '\u{2e80}'.. => 1.0,
        'w' | '+' | '−' | '=' | '×' | '±' | '<' | '>' => 0.82,
        'A'..='Z' => 0.72,
        _ => 0.63,
    };
    size * text.chars().map(ems).sum::<f64>()
}

pub fn widest(lines: &[String], size: f64) -> f64 {
    lines.iter().map(|line| width(line, size)).fold(0.0, f64::max)
}

/// The text, or as much of it as fits before an ellipsis.
pub fn shortened(text: &str, size: f64, room: f64) -> String {
    if width(text, size) <= room {
        return text.into();
    }
    let mut used = width("…", size);
    let fits = |letter: &char| {
        used += width(letter.encode_utf8(&mut [0; 4]), size);
        used <= room
    };
    let start: String = text.chars().take_while(fits).collect();
    format!("{}…", start.trim_end())
}

/// The text broken at spaces and line breaks into at most this many lines, shortened if need be.
/// A word that is too wide also breaks at a soft hyphen.
pub fn wrapped(text: &str, size: f64, room: f64, max: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.lines() {
        let hyphenated = |word: &str| match word.split_once(SOFT_HYPHEN) {
            Some((start, end)) if width(start, size) + width(end, size) > room => {
                vec![format!("{start}-"), end.into()]
            }
            _ => vec![word.replace(SOFT_HYPHEN, "")],
        };
        for (position, word) in paragraph.split_whitespace().flat_map(hyphenated).enumerate() {
            let word = word.as_str();
            let is_last = lines.len() >= max;
            let fits =
                |line: &str| width(line, size) + width(" ", size) + width(word, size) <= room;
            match lines.last_mut() {
                Some(line) if is_last || (position > 0 && fits(line)) => line.extend([" ", word]),
                _ => lines.push(word.into()),
            }
        }
    }
    lines.iter().map(|line| shortened(line, size, room)).collect()
}
