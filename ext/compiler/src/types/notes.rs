//! What inference notices on its way, as plain data.

use serde::Serialize;

use crate::site::{Partial, Reason};
use crate::syntax::Span;

#[derive(Default)]
pub(crate) struct Notes {
    /// Each call into Rails, with the fast path that serves it, if any does.
    pub calls: Vec<(Span, Option<&'static str>)>,
    /// Each call that its pass does not serve, and why.
    pub kept: Vec<(Span, &'static str, Reason)>,
    pub findings: Vec<(Span, Finding)>,
    pub queries: Vec<(Span, Query)>,
    /// Partials that are named only by a record's type.
    pub partials: Vec<Partial>,
    /// In RBS. Only for the source that is being explained.
    pub types: Vec<(Span, String)>,
}

impl Notes {
    pub fn append(&mut self, other: Self) {
        self.calls.extend(other.calls);
        self.kept.extend(other.kept);
        self.findings.extend(other.findings);
        self.queries.extend(other.queries);
        self.partials.extend(other.partials);
        self.types.extend(other.types);
    }
}

#[derive(Serialize)]
pub(crate) struct Finding {
    pub code: &'static str,
    /// The name that it is about, by which an ignore file can single it out.
    pub subject: String,
    pub message: String,
}

/// A chain of calls on a model, whose SQL does not depend on any value.
#[derive(Serialize)]
pub(crate) struct Query {
    pub model: String,
    pub steps: Vec<Step>,
    /// Whether the chain itself runs the query, outside any scope that might add to it.
    pub is_whole: bool,
}

#[derive(Serialize)]
pub(crate) struct Step {
    pub name: String,
    pub arguments: Vec<crate::site::Value>,
}
