//! `text_field_tag :q, params[:q]` becomes `<input type="text" name="q" id="q"`, a hole, and ` />`.
//! Left to Rails, which builds on the specialised tags: computed names, and computed option hashes.

use super::folding::{fold, unusual_arguments};
use super::{Pass, is_helper};
use crate::facts::Facts;
use crate::site::{HoleKind, Outcome};
use crate::syntax::Call;

/// It only folds, so while it is blocked a later pass still specialises its calls.
pub(super) const PASS: Pass =
    Pass::new("field_tags", judge).standing_aside(|_, is_blocked| is_blocked);

const HELPERS: &[&str] = &[
    "color_field_tag",
    "date_field_tag",
    "datetime_field_tag",
    "datetime_local_field_tag",
    "email_field_tag",
    "hidden_field_tag",
    "month_field_tag",
    "number_field_tag",
    "password_field_tag",
    "phone_field_tag",
    "range_field_tag",
    "search_field_tag",
    "telephone_field_tag",
    "text_field_tag",
    "time_field_tag",
    "url_field_tag",
    "week_field_tag",
];

const STRUCTURAL: &[&str] = &["type", "in", "within"];

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    is_helper(call, HELPERS).then(|| {
        fold(call, &call.name, |folding| {
            let [name, rest @ ..] = call.arguments.as_slice() else {
                return Err(unusual_arguments());
            };
            folding.literal(name, "the name")?;
            match rest {
                [] => Ok(()),
                [value] => folding.text(value, HoleKind::Attribute),
                [value, options] => {
                    folding.text(value, HoleKind::Attribute)?;
                    folding.options(Some(options), STRUCTURAL)
                }
                _ => Err(unusual_arguments()),
            }
        })
    })
}
