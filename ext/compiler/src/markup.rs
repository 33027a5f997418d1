//! Cuts the text that a helper returned for marker values into pieces.

use serde::Serialize;

use crate::site::{Answer, Fold, HoleKind};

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

/// What a marker stands for.
#[derive(Clone, Copy)]
enum Slot {
    Hole(HoleKind),
    Token,
    Answer(Answer),
}

impl Slot {
    fn may_be_content(self) -> bool {
        matches!(
            self,
            Self::Hole(HoleKind::Content | HoleKind::Label | HoleKind::Text)
                | Self::Answer(Answer::Value | Answer::Caption)
        )
    }
}

/// `None` unless each marker appears as often as its hole allows, and where it allows.
pub(crate) fn cut(recorded: &str, fold: &Fold) -> Option<Vec<Piece>> {
    // Text that looks like a marker could stand in for one that the helper dropped.
    if fold.sample.arguments.iter().any(|v| v.mentions(CLOSE)) {
        return None;
    }

    let holes = fold.holes.iter().map(|hole| Slot::Hole(hole.kind));
    let answers = fold.answers.iter().copied().map(Slot::Answer);
    let slots: Vec<_> = holes
        .chain(fold.token.iter().map(|_| Slot::Token))
        .chain(answers)
        .collect();
    let mut markers = Vec::new();
    for (index, slot) in slots.iter().enumerate() {
        let marker = format!("{OPEN}{index}{CLOSE}");
        let found: Vec<_> = recorded.match_indices(&marker).collect();
        let repeats = matches!(
            slot,
            Slot::Hole(HoleKind::Text) | Slot::Answer(Answer::Caption)
        );
        if found.is_empty() || (found.len() > 1 && !repeats) {
            return None;
        }
        markers.extend(
            found
                .iter()
                .map(|&(start, _)| (start, start + marker.len(), index)),
        );
    }
    markers.sort_unstable();

    let mut pieces = Vec::new();
    let mut position = 0;
    for (start, end, index) in markers {
        let before = recorded.get(position..start)?;
        let attribute = open_attribute(before).filter(|_| recorded[end..].starts_with('"'));
        let between_tags = recorded[..start].trim_end_matches('\n').ends_with('>');

        let (text, piece, skipped) = match (slots[index], attribute) {
            (Slot::Token, None) => (before, Piece::Token, 0),
            (slot, None) if between_tags && slot.may_be_content() => {
                (before, Piece::Content(index), 0)
            }
            (Slot::Token | Slot::Hole(HoleKind::Content), _) => return None,
            (_, Some((text, name))) => (text, Piece::Attribute(name.to_owned(), index), 1),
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
