//! `link_to "Edit", post, class: "btn"` becomes `<a class="btn" href="`, a hole, and `">Edit</a>`.
//! Left to the specialised definition: blocks, hash targets, computed option hashes, `link_to_if`.

use super::folding::{fold, unusual_arguments};
use super::{Pass, is_helper};
use crate::facts::Facts;
use crate::site::{HoleKind, Outcome};
use crate::syntax::Call;

pub(super) const PASS: Pass = Pass::new("links", judge);

const STRUCTURAL: &[&str] = &["method", "remote", "rel", "href"];

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    if is_helper(call, &["link_to_if", "link_to_unless"]) {
        return Some(Outcome::Specialised(None));
    }
    is_helper(call, &["link_to"]).then(|| {
        fold(call, "link_to", |folding| {
            let (label, target, options) = match call.arguments.as_slice() {
                [label, target] => (label, target, None),
                [label, target, options] => (label, target, Some(options)),
                _ => return Err(unusual_arguments()),
            };
            folding.text(label, HoleKind::Label)?;
            folding.target(target, HoleKind::Target)?;
            folding.options(options, STRUCTURAL)
        })
    })
}
