//! `javascript_importmap_tags` stays as written. Its markup is recorded on first use, from the deployment's import map.

use super::{Pass, is_helper};
use crate::facts::Facts;
use crate::site::Outcome;
use crate::syntax::Call;

pub(super) const PASS: Pass = Pass::new("importmap_tags", judge);

const HELPERS: &[&str] = &["javascript_importmap_tags"];

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    is_helper(call, HELPERS).then_some(Outcome::Specialised(None))
}
