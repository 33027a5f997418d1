//! `button_to "Delete", post, method: :delete` becomes the form's markup, with holes for its action and token.
//! Left to the specialised definition: blocks, hash targets, computed methods, tokens given by hand.

use super::folding::{fold, unusual_arguments};
use super::{Pass, is_helper};
use crate::facts::Facts;
use crate::site::{HoleKind, Outcome};
use crate::syntax::Call;

pub(super) const PASS: Pass = Pass::new("buttons", judge);

const METHODS: &[&str] = &["get", "post", "patch", "put", "delete"];
const STRUCTURAL: &[&str] = &["method", "remote", "params", "form", "form_class"];

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    is_helper(call, &["button_to"]).then(|| {
        fold(call, "button_to", |folding| {
            let (label, target, options) = match call.arguments.as_slice() {
                [label, target] => (label, target, None),
                [label, target, options] => (label, target, Some(options)),
                _ => return Err(unusual_arguments()),
            };
            let option = |name| options.and_then(|options| options.get(name));
            if option("authenticity_token").is_some() {
                return Err(unusual_arguments());
            }

            // With no method given, a saved record would be sent a PATCH.
            let (method, kind) = match option("method").map(|method| method.name()) {
                None => ("post", HoleKind::Url),
                Some(Some(method)) if METHODS.contains(&method) => (method, HoleKind::Target),
                Some(_) => return Err(unusual_arguments()),
            };
            if method != "get" {
                folding.token(method);
            }
            folding.text(label, HoleKind::Label)?;
            folding.target(target, kind)?;
            folding.options(options, STRUCTURAL)
        })
    })
}
