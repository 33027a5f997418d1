//! `pluralize` and `truncate` work on computed text, so they stay as written and land in specialised definitions.

use super::{Pass, is_helper};
use crate::facts::Facts;
use crate::site::Outcome;
use crate::syntax::Call;

pub(super) const PASS: Pass = Pass::new("text_helpers", judge);

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    is_helper(call, &["pluralize", "truncate"]).then_some(Outcome::Specialised(None))
}
