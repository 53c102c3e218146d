//! Sentences in which words carry the colour of what they name.

use chart::Role;
use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct CaptionSpan {
    pub text: String,
    pub role: Option<Role>,
}

/// Splits a caption at each `[words](role)`. Anything else, brackets included, is plain text.
pub fn spans(mut caption: &str) -> Vec<CaptionSpan> {
    let (mut spans, mut plain) = (Vec::new(), String::new());
    while let Some((before, after)) = caption.split_once('[') {
        plain += before;
        if let Some((span, rest)) = coloured(after) {
            spans.extend([CaptionSpan { text: std::mem::take(&mut plain), role: None }, span]);
            caption = rest;
        } else {
            plain.push('[');
            caption = after;
        }
    }
    spans.push(CaptionSpan { text: plain + caption, role: None });
    spans.retain(|span| !span.text.is_empty());
    spans
}

fn coloured(text: &str) -> Option<(CaptionSpan, &str)> {
    let (words, rest) = text.split_once("](").filter(|(words, _)| !words.contains('['))?;
    let (role, rest) = rest.split_once(')')?;
    let role = serde_json::from_value(role.into()).ok()?;
    Some((CaptionSpan { text: words.into(), role: Some(role) }, rest))
}

/// The reader's own text, which gets no colour whatever it holds.
pub fn literal(text: &str) -> String {
    text.replace("](", "]\u{2060}(")
}

pub fn plain(caption: &str) -> String {
    spans(caption).into_iter().map(|span| span.text).collect()
}
