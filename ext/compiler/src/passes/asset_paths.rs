//! Asset paths stay as written: digests and hosts belong to the deployment. They land in a specialised `asset_path`.

use super::{Pass, is_helper};
use crate::facts::Facts;
use crate::site::Outcome;
use crate::syntax::Call;

pub(super) const PASS: Pass = Pass::new("asset_paths", judge);

const HELPERS: &[&str] = &[
    "asset_path",
    "asset_url",
    "image_path",
    "image_url",
    "stylesheet_path",
    "javascript_path",
    "font_path",
    "image_tag",
    "favicon_link_tag",
];

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    is_helper(call, HELPERS).then_some(Outcome::Specialised(None))
}
