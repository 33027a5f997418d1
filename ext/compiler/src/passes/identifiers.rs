//! `dom_id` and `dom_class` hold no static text, so they stay as written and land in specialised definitions.

use super::{Pass, is_helper};
use crate::facts::Facts;
use crate::site::Outcome;
use crate::syntax::Call;

pub(super) const PASS: Pass = Pass::new("identifiers", judge);

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    is_helper(call, &["dom_id", "dom_class"]).then_some(Outcome::Specialised(None))
}
