//! `content_tag :p, body, class: "lead"`, `tag(:br)` and `tag.p(body)` become `<p class="lead">`, a hole, and `</p>`.
//! Left to the specialised definition: blocks, computed names or option hashes, `class_names`.

use super::folding::{fold, unusual_arguments};
use super::{Pass, is_helper};
use crate::facts::Facts;
use crate::site::{HoleKind, Outcome};
use crate::syntax::{Argument, Call, Expression, Receiver};

pub(super) const PASS: Pass = Pass::new("tags", judge);

fn judge(call: &Call, facts: &Facts) -> Option<Outcome> {
    if is_helper(call, &["content_tag"]) {
        Some(content_tag(call))
    } else if is_helper(call, &["tag"]) && !call.arguments.is_empty() {
        Some(tag(call))
    } else if is_helper(call, &["class_names", "token_list", "safe_join"]) {
        Some(Outcome::Specialised(None))
    } else if matches!(&call.receiver, Receiver::Method(name) if name == "tag") {
        facts.elements.contains(&call.name).then(|| element(call))
    } else {
        None
    }
}

fn content_tag(call: &Call) -> Outcome {
    fold(call, "content_tag", |folding| {
        let (name, content, options) = match call.arguments.as_slice() {
            [name] => (name, None, None),
            [name, content] => (name, Some(content), None),
            [name, content, options] => (name, Some(content), Some(options)),
            _ => return Err(unusual_arguments()),
        };
        folding.literal(name, "the tag's name")?;
        if let Some(content) = content {
            folding.text(content, HoleKind::Content)?;
        }
        folding.options(options, &[])
    })
}

fn tag(call: &Call) -> Outcome {
    fold(call, "tag", |folding| {
        let (name, options) = match call.arguments.as_slice() {
            [name] if name.name().is_some() => (name, None),
            [name, options] if name.name().is_some() => (name, Some(options)),
            _ => return Err(unusual_arguments()),
        };
        folding.literal(name, "the tag's name")?;
        folding.options(options, &[])
    })
}

fn element(call: &Call) -> Outcome {
    fold(call, "tag", |folding| {
        let (content, options) = match call.arguments.as_slice() {
            [] => (None, None),
            [options] if is_keywords(options) => (None, Some(options)),
            [content] => (Some(content), None),
            [content, options] if is_keywords(options) => (Some(content), Some(options)),
            _ => return Err(unusual_arguments()),
        };
        // Holes always escape.
        if options.is_some_and(|options| options.get("escape").is_some()) {
            return Err(unusual_arguments());
        }
        // A label, because nil content turns `tag.circle(content)` into a self-closing tag.
        if let Some(content) = content {
            folding.text(content, HoleKind::Label)?;
        }
        folding.options(options, &[])
    })
}

fn is_keywords(argument: &Argument) -> bool {
    matches!(argument.expression, Expression::Hash { braces: false, .. })
}
