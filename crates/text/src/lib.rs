//! Numbers and lists as they read in a sentence, a label or a table.

/// Shown where a number is undefined or not yet known.
pub const UNKNOWN: &str = "–";

/// A fixed number of decimals, with a true minus sign and no negative zero.
pub fn fixed(value: f64, decimals: usize) -> String {
    if !value.is_finite() {
        return UNKNOWN.into();
    }
    let digits = format!("{:.decimals$}", value.abs());
    let negative = value < 0.0 && digits.bytes().any(|digit| digit > b'0');
    if negative { format!("−{digits}") } else { digits }
}

/// Like [`fixed`], with a plus sign on what is not negative.
pub fn signed(value: f64, decimals: usize) -> String {
    let text = fixed(value, decimals);
    if text.starts_with(|first: char| first.is_ascii_digit()) { format!("+{text}") } else { text }
}

pub fn percent(share: f64, decimals: usize) -> String {
    if share.is_finite() { format!("{}%", fixed(100.0 * share, decimals)) } else { UNKNOWN.into() }
}

/// A whole number with thousands separators.
pub fn count(value: usize) -> String {
    whole(value as f64)
}

/// Like [`count`], for totals that can outgrow 32 bits.
pub fn whole(value: f64) -> String {
    let digits = fixed(value.abs(), 0);
    let mut text = String::from(if value <= -0.5 { "−" } else { "" });
    for (position, digit) in digits.char_indices() {
        if position > 0 && (digits.len() - position).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Three significant digits and no trailing zeros: 0.02, 54.9, 1,200, 1e-5.
pub fn short(value: f64) -> String {
    let size = value.abs();
    if !value.is_finite() || size == 0.0 {
        return fixed(value, 0);
    }
    if !(0.9995e-3..1e7).contains(&size) {
        let scientific = format!("{value:.2e}");
        let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
        return format!("{}e{exponent}", without_trailing_zeros(mantissa).replace('-', "−"));
    }
    if size >= 99.95 {
        return whole(value);
    }
    let decimals = (2.0 - libm::log10(size).floor()) as usize;
    without_trailing_zeros(&fixed(value, decimals)).into()
}

fn without_trailing_zeros(decimal: &str) -> &str {
    decimal.trim_end_matches('0').trim_end_matches('.')
}

/// "1 fit", "2,500 fits".
pub fn plural(amount: usize, noun: &str) -> String {
    let ending = match amount {
        1 => "",
        _ if noun.ends_with('s') || noun.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", count(amount))
}

/// "a, b or c", with the given last word.
pub fn list(items: &[impl AsRef<str>], last_word: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Seconds in the largest unit that keeps the number readable.
pub fn duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3_600.0, "h"), (60.0, "min")];
    let (size, unit) =
        UNITS.into_iter().find(|(size, _)| seconds >= 2.0 * size).unwrap_or((1.0, "s"));
    format!("{}\u{a0}{unit}", short(seconds / size))
}
