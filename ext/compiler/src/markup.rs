//! Cuts the text that a helper returned for marker values into pieces.

use serde::Serialize;

use crate::site::{Fold, HoleKind};

/// Ruby passes `roundhouse0hole0`, `roundhouse1hole0` and so on: text that no helper escapes or splits.
const OPEN: &str = "roundhouse";
const CLOSE: &str = "hole0";

#[derive(Debug, Serialize)]
pub(crate) enum Piece {
    Text(String),
    /// A value between tags.
    Content(usize),
    /// A whole attribute: its name, and the value.
    Attribute(String, usize),
    /// The forgery-protection field.
    Token,
}

/// `None` unless each marker appears exactly once, and where its hole allows.
pub(crate) fn cut(recorded: &str, fold: &Fold) -> Option<Vec<Piece>> {
    // Text that looks like a marker could stand in for one that the helper dropped.
    if fold.sample.arguments.iter().any(|v| v.mentions(CLOSE)) {
        return None;
    }

    let count = fold.holes.len() + usize::from(fold.token.is_some());
    let mut markers = Vec::new();
    for index in 0..count {
        let marker = format!("{OPEN}{index}{CLOSE}");
        let mut found = recorded.match_indices(&marker);
        let (Some((start, _)), None) = (found.next(), found.next()) else {
            return None;
        };
        markers.push((start, start + marker.len(), index));
    }
    markers.sort_unstable();

    let mut pieces = Vec::new();
    let mut position = 0;
    for (start, end, index) in markers {
        let before = recorded.get(position..start)?;
        let kind = fold.holes.get(index).map(|hole| hole.kind);
        let attribute = open_attribute(before).filter(|_| recorded[end..].starts_with('"'));
        let between_tags = recorded[..start].trim_end_matches('\n').ends_with('>');

        let (text, piece, skipped) = match (kind, attribute) {
            (None, None) => (before, Piece::Token, 0),
            (Some(HoleKind::Content | HoleKind::Label), None) if between_tags => {
                (before, Piece::Content(index), 0)
            }
            (Some(kind), Some((text, name))) if kind != HoleKind::Content => {
                (text, Piece::Attribute(name.to_owned(), index), 1)
            }
            _ => return None,
        };
        pieces.extend([Piece::Text(text.to_owned()), piece]);
        position = end + skipped;
    }
    pieces.push(Piece::Text(recorded[position..].to_owned()));
    pieces.retain(|piece| !matches!(piece, Piece::Text(text) if text.is_empty()));
    Some(pieces)
}

/// Splits `<a href="` into `<a` and `href`.
fn open_attribute(text: &str) -> Option<(&str, &str)> {
    text.strip_suffix("=\"")?.rsplit_once(' ')
}
