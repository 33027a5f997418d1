//! The form helpers and builder's methods that no earlier pass folds stay as written, and land in specialised definitions.
//! The receiver is known only at run time, so a method that other objects have as well is told by its arguments.

use super::{Pass, is_helper};
use crate::site::{Outcome, Reason};
use crate::syntax::{Argument, Call, Receiver};

pub(super) const FORMS: Pass = Pass::new("forms", |call, _| {
    specialised(is_helper(call, FORM_HELPERS) || is_submit(call))
});

pub(super) const FIELDS: Pass = Pass::new("fields", |call, _| {
    specialised(is_field(call, FIELD_HELPERS))
});

pub(super) const LABELS: Pass = Pass::new("labels", |call, _| {
    specialised(call.name == "label" && names_an_attribute(call))
});

pub(super) const SELECTS: Pass = Pass::new("selects", |call, _| judge_select(call));

pub(super) const SELECT_OPTIONS: Pass = Pass::new("select_options", |call, _| {
    specialised(is_helper(call, OPTION_HELPERS))
});

/// These do little but call `tag` or `content_tag`, so that path serves them.
pub(super) const FORM_TAGS: Pass =
    Pass::new("tags", |call, _| specialised(is_helper(call, TAG_HELPERS)));

const FORM_HELPERS: &[&str] = &["form_for", "form_tag", "form_with", "submit_tag"];

const FIELD_HELPERS: &[&str] = &[
    "check_box",
    "checkbox",
    "collection_check_boxes",
    "collection_checkboxes",
    "collection_radio_buttons",
    "color_field",
    "date_field",
    "datetime_field",
    "datetime_local_field",
    "email_field",
    "file_field",
    "hidden_field",
    "month_field",
    "number_field",
    "password_field",
    "phone_field",
    "radio_button",
    "range_field",
    "search_field",
    "telephone_field",
    "text_area",
    "text_field",
    "textarea",
    "time_field",
    "url_field",
    "week_field",
];

const OPTION_HELPERS: &[&str] = &[
    "grouped_options_for_select",
    "option_groups_from_collection_for_select",
    "options_for_select",
    "options_from_collection_for_select",
    "time_zone_options_for_select",
    "weekday_options_for_select",
];

const TAG_HELPERS: &[&str] = &[
    "button_tag",
    "check_box_tag",
    "checkbox_tag",
    "color_field_tag",
    "csp_meta_tag",
    "date_field_tag",
    "datetime_field_tag",
    "datetime_local_field_tag",
    "email_field_tag",
    "file_field_tag",
    "hidden_field_tag",
    "label_tag",
    "month_field_tag",
    "number_field_tag",
    "password_field_tag",
    "phone_field_tag",
    "radio_button_tag",
    "range_field_tag",
    "search_field_tag",
    "select_tag",
    "telephone_field_tag",
    "text_area_tag",
    "text_field_tag",
    "textarea_tag",
    "time_field_tag",
    "url_field_tag",
    "week_field_tag",
];

fn specialised(matches: bool) -> Option<Outcome> {
    matches.then_some(Outcome::Specialised(None))
}

fn is_field(call: &Call, names: &[&str]) -> bool {
    !call.arguments.is_empty() && names.contains(&call.name.as_str())
}

fn is_submit(call: &Call) -> bool {
    call.name == "submit" && call.receiver != Receiver::Implicit
}

fn names_an_attribute(call: &Call) -> bool {
    call.arguments.first().and_then(Argument::name).is_some()
}

fn judge_select(call: &Call) -> Option<Outcome> {
    // A relation's `select(:id, :title)` names nothing but columns.
    let has_choices = call.arguments.iter().any(|given| given.name().is_none());
    if call.name != "select" || !names_an_attribute(call) || !has_choices {
        return specialised(is_field(call, &["collection_select"]));
    }
    Some(match call.has_block {
        true => Outcome::Kept(Reason::new("block", "the options come from a block")),
        false => Outcome::Specialised(None),
    })
}
