//! `to_json`, and the `target!` that ends a Jbuilder template, stay as written and land in the native encoder.

use super::Pass;
use crate::facts::Facts;
use crate::site::Outcome;
use crate::syntax::Call;

pub(super) const PASS: Pass = Pass::new("json", judge);

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    let encodes = matches!(call.name.as_str(), "to_json" | "target!");
    encodes.then_some(Outcome::Specialised(None))
}
