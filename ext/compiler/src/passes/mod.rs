//! One pass a file. A pass judges one call, and has a fast path of the same name in `lib/roundhouse/runtime`.

mod appends;
mod asset_paths;
mod asset_tags;
mod branches;
mod builder_calls;
mod buttons;
pub(crate) mod code;
mod csrf_tags;
mod field_tags;
mod folding;
mod forms;
mod identifiers;
mod importmap_tags;
mod jbuilder_keys;
mod jbuilder_partials;
mod json;
mod links;
mod numbers;
mod partials;
mod stream_names;
mod tags;
mod text_helpers;
pub(crate) mod typed_parameters;
mod typed_writes;
mod urls;
mod view_translations;

use crate::facts::{Facts, Source, SourceKind};
use crate::site::Outcome;
use crate::syntax::{Call, Receiver};

pub(crate) struct Pass {
    pub name: &'static str,
    /// `None` when the call is no business of this pass.
    pub judge: fn(&Call, &Facts) -> Option<Outcome>,
    /// Whether it leaves all of a source's calls to the passes after it. It is told whether it is blocked there.
    pub stands_aside: fn(&Source, bool) -> bool,
}

impl Pass {
    const fn new(name: &'static str, judge: fn(&Call, &Facts) -> Option<Outcome>) -> Self {
        Self {
            name,
            judge,
            stands_aside: |_, _| false,
        }
    }

    const fn standing_aside(self, stands_aside: fn(&Source, bool) -> bool) -> Self {
        Self {
            stands_aside,
            ..self
        }
    }
}

/// The passes that have anything to say of a source.
pub(crate) fn for_source(source: &Source, facts: &Facts) -> &'static [Pass] {
    match source.kind {
        SourceKind::Routes => &[branches::PASS],
        SourceKind::Template | SourceKind::Helper if facts.app.router.is_none() => VIEWS,
        _ => &[],
    }
}

const VIEWS: &[Pass] = &[
    appends::PASS,
    partials::PASS,
    tags::PASS,
    links::PASS,
    buttons::PASS,
    identifiers::PASS,
    urls::PASS,
    asset_paths::PASS,
    asset_tags::PASS,
    csrf_tags::PASS,
    importmap_tags::PASS,
    stream_names::PASS,
    view_translations::PASS,
    numbers::PASS,
    text_helpers::PASS,
    json::PASS,
    jbuilder_partials::PASS,
    jbuilder_keys::PASS,
    builder_calls::PASS,
    field_tags::PASS,
    forms::FORMS,
    forms::FIELDS,
    forms::LABELS,
    forms::SELECTS,
    forms::SELECT_OPTIONS,
    forms::FORM_TAGS,
];

fn is_helper(call: &Call, names: &[&str]) -> bool {
    call.receiver == Receiver::Implicit && names.contains(&call.name.as_str())
}
