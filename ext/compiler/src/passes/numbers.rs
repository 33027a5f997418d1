//! Number helpers take their format from the locale, so they stay as written and land in specialised definitions.

use super::{Pass, is_helper};
use crate::facts::Facts;
use crate::site::Outcome;
use crate::syntax::Call;

pub(super) const PASS: Pass = Pass::new("numbers", judge);

const HELPERS: &[&str] = &[
    "number_to_currency",
    "number_to_percentage",
    "number_with_delimiter",
    "number_with_precision",
];

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    is_helper(call, HELPERS).then_some(Outcome::Specialised(None))
}
