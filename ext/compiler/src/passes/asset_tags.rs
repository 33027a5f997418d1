//! Stylesheet and script tags stay as written. Their markup is recorded on first use, under the deployment's settings.

use super::{Pass, is_helper};
use crate::facts::Facts;
use crate::site::Outcome;
use crate::syntax::Call;

pub(super) const PASS: Pass = Pass::new("asset_tags", judge);

const HELPERS: &[&str] = &["stylesheet_link_tag", "javascript_include_tag"];

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    is_helper(call, HELPERS).then_some(Outcome::Specialised(None))
}
