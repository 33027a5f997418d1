//! `t` stays as written, and lands in a specialised definition. No text is emitted: translations belong to the
//! deployment, and a key with a leading dot depends on which template is rendering when the call runs.

use super::{Pass, is_helper};
use crate::facts::Facts;
use crate::site::Outcome;
use crate::syntax::Call;

pub(super) const PASS: Pass = Pass::new("view_translations", judge);

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    is_helper(call, &["t", "translate"]).then_some(Outcome::Specialised(None))
}
