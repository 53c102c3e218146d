//! Turns text in a named encoding into UTF-8. Browsers and `encoding_rs` follow the same standard.

use std::borrow::Cow;

/// Before and after decoding. A worker holds both, and the browser's copies until it collects them.
pub const MAX_DECODED_BYTES: usize = 150_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecodeError {
    UnknownEncoding,
    /// The bytes are not text in this encoding.
    Malformed,
    TooLarge,
}

/// `encoding` is a label of the WHATWG Encoding Standard, such as `windows-1252` or `utf-16le`.
/// Without one the bytes are left as they are. A byte-order mark becomes UTF-8's.
pub fn decode<'a>(bytes: &'a [u8], encoding: Option<&str>) -> Result<Cow<'a, [u8]>, DecodeError> {
    match encoding {
        // As in the standard, UTF-8's mark overrules the label. Pasted cells have one.
        Some(label) if !bytes.starts_with("\u{FEFF}".as_bytes()) => {
            if bytes.len() > MAX_DECODED_BYTES {
                return Err(DecodeError::TooLarge);
            }
            Ok(to_utf8(bytes, label)?.into_bytes().into())
        }
        _ => Ok(bytes.into()),
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn to_utf8(bytes: &[u8], label: &str) -> Result<String, DecodeError> {
    let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or(DecodeError::UnknownEncoding)?;
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
    let text = text.ok_or(DecodeError::Malformed)?.into_owned();
    if text.len() > MAX_DECODED_BYTES { Err(DecodeError::TooLarge) } else { Ok(text) }
}

#[cfg(target_arch = "wasm32")]
fn to_utf8(bytes: &[u8], label: &str) -> Result<String, DecodeError> {
    use js_sys::{JSON, Uint8Array};
    use wasm_bindgen::prelude::*;

    // web-sys's binding lacks `ignoreBOM`.
    #[wasm_bindgen]
    extern "C" {
        type TextDecoder;

        #[wasm_bindgen(constructor, catch)]
        fn new(label: &str, options: JsValue) -> Result<TextDecoder, JsValue>;

        #[wasm_bindgen(method, catch)]
        fn decode(
            this: &TextDecoder,
            bytes: Uint8Array,
            options: &JsValue,
        ) -> Result<String, JsValue>;
    }

    let decoder = JSON::parse(r#"{"fatal":true,"ignoreBOM":true}"#)
        .and_then(|options| TextDecoder::new(label, options))
        .map_err(|_| DecodeError::UnknownEncoding)?;
    let goes_on = JSON::parse(r#"{"stream":true}"#).unwrap_or_default();
    // A piece at a time, since the whole text would be held five times over.
    let (mut text, mut pieces) = (String::new(), bytes.chunks(1 << 20).peekable());
    while let Some(piece) = pieces.next() {
        let options = if pieces.peek().is_some() { &goes_on } else { &JsValue::UNDEFINED };
        // A copy, since the decoder refuses the threaded build's shared memory.
        let decoded = decoder.decode(piece.into(), options).map_err(|_| DecodeError::Malformed)?;
        if text.len() + decoded.len() > MAX_DECODED_BYTES {
            return Err(DecodeError::TooLarge);
        }
        if text.is_empty() {
            text.reserve(
                (decoded.len() + decoded.len() / 16)
                    .saturating_mul(pieces.len() + 1)
                    .min(MAX_DECODED_BYTES),
            );
        } else if text.capacity() - text.len() < decoded.len() {
            text.reserve_exact(MAX_DECODED_BYTES.min(3 * bytes.len() + 3) - text.len());
        }
        text.push_str(&decoded);
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_the_named_encoding_or_says_why_not() {
        let text = |bytes, label| decode(bytes, Some(label)).map(Cow::into_owned);
        assert_eq!(text(b"Gr\xF6\xDFe \x80", "windows-1252"), Ok("Größe €".into()));
        assert_eq!(text(b"\xFF\xFEa\0\xE9\0", "utf-16le"), Ok("\u{FEFF}aé".into()));
        assert_eq!(text(b"a\0b", "utf-16le"), Err(DecodeError::Malformed));
        assert_eq!(text("\u{FEFF}é".as_bytes(), "windows-1252"), Ok("\u{FEFF}é".into()));
        assert_eq!(text(b"a", "morse"), Err(DecodeError::UnknownEncoding));
    }
}
