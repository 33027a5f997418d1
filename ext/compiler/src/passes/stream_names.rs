//! `turbo_stream_from` stays as written. A signed name derives from the app's secret, so none is ever emitted.

use super::{Pass, is_helper};
use crate::facts::Facts;
use crate::site::Outcome;
use crate::syntax::Call;

pub(super) const PASS: Pass = Pass::new("stream_names", judge);

const HELPERS: &[&str] = &["turbo_stream_from"];

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    is_helper(call, HELPERS).then_some(Outcome::Specialised(None))
}
