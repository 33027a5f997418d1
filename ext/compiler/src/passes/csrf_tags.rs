//! `csrf_meta_tags` takes no arguments to fold, so it stays as written and lands in a specialised definition.

use super::{Pass, is_helper};
use crate::facts::Facts;
use crate::site::Outcome;
use crate::syntax::Call;

pub(super) const PASS: Pass = Pass::new("csrf_tags", judge);

const HELPERS: &[&str] = &["csrf_meta_tags", "csrf_meta_tag"];

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    is_helper(call, HELPERS).then_some(Outcome::Specialised(None))
}
