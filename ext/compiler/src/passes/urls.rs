//! Route helpers stay as written, and land in definitions specialised for each route at link.
//! No URL text is emitted: hosts, script names and even routes may differ between build and deployment.

use super::{Pass, is_helper};
use crate::facts::Facts;
use crate::site::Outcome;
use crate::syntax::Call;

pub(super) const PASS: Pass = Pass::new("urls", judge);

fn judge(call: &Call, facts: &Facts) -> Option<Outcome> {
    // Any receiver will do for a named helper: engines are reached through proxies such as `main_app`.
    let is_url = facts.route_helpers.contains(&call.name)
        || is_helper(call, &["url_for", "polymorphic_path", "polymorphic_url"]);
    is_url.then_some(Outcome::Specialised(None))
}
