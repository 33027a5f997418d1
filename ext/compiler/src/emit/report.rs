//! What became of each source, for Ruby to publish and to show.

use std::collections::{BTreeMap, BTreeSet};

use line_index::{LineIndex, TextSize};
use serde::Serialize;

use crate::facts::{Scope, Source};
use crate::plan::File;
use crate::site::{Partial, Reason};
use crate::syntax::{Span, Unreadable};
use crate::types::{Finding, Query};

#[derive(Serialize)]
pub(crate) struct FileOutput<'plan> {
    pub name: &'plan str,
    /// Absent when nothing in the file is folded.
    pub lowered: Option<String>,
    pub shadowing: &'plan BTreeSet<String>,
    pub partials: BTreeSet<&'plan Partial>,
    pub sites: Vec<Placed<'plan, SiteReport<'plan>>>,
    pub findings: Vec<Placed<'plan, &'plan Finding>>,
    pub queries: Vec<Placed<'plan, &'plan Query>>,
    pub constructs: Vec<Placed<'plan, Named<'plan>>>,
    pub types: Vec<Placed<'plan, Named<'plan>>>,
    pub error: Option<Placed<'plan, Named<'plan>>>,
    /// Why it was not read, though it may be valid.
    pub beyond: Option<&'plan Reason>,
}

/// A template's column is one of its handler's Ruby, so Ruby looks for `call` in the line as written.
#[derive(Serialize)]
pub(crate) struct Placed<'plan, T> {
    pub line: i64,
    pub column: u32,
    /// The first line of the code.
    pub call: &'plan str,
    #[serde(flatten)]
    pub what: T,
}

#[derive(Serialize)]
pub(crate) struct Named<'plan> {
    pub name: &'plan str,
}

#[derive(Serialize)]
pub(crate) struct SiteReport<'plan> {
    pub pass: &'plan str,
    pub tier: Tier,
    pub reason: Option<Reason>,
    pub method: Option<String>,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tier {
    Folded,
    Specialised,
    Kept,
}

pub(super) struct Locator<'plan> {
    source: &'plan Source,
    lines: LineIndex,
}

/// Of a call's text, in a report.
const LONGEST: usize = 200;

impl<'plan> Locator<'plan> {
    pub fn new(source: &'plan Source) -> Self {
        let lines = LineIndex::new(&source.ruby);
        Self { source, lines }
    }

    pub fn place<T>(&self, span: &Span, what: T) -> Placed<'plan, T> {
        let ruby = &self.source.ruby;
        let start = ruby.floor_char_boundary(span.start);
        let end = ruby
            .floor_char_boundary(span.end.min(start + LONGEST))
            .max(start);
        let position = self.lines.line_col(TextSize::new(start as u32));
        Placed {
            line: i64::from(position.line) + i64::from(self.source.first_line),
            column: position.col,
            call: ruby[start..end].lines().next().unwrap_or_default(),
            what,
        }
    }
}

impl<'plan> FileOutput<'plan> {
    /// With all that inference and the audit found, and no site of a pass's yet.
    pub(super) fn new(file: &'plan File, at: &Locator<'plan>, scope: Option<&Scope>) -> Self {
        let notes = &file.notes;
        // A pass's span is the whole call, and inference's starts at the name. Of calls that end together, the outermost counts.
        let spans = file.sites.iter().map(|site| &site.span);
        let starts: BTreeMap<_, _> = spans.map(|span| (span.end, span.start)).rev().collect();
        let is_judged = |span: &Span| {
            starts
                .get(&span.end)
                .is_some_and(|&start| start <= span.start)
        };
        let calls = notes
            .calls
            .iter()
            .filter(|(span, pass)| pass.is_some() || !is_judged(span));
        let (error, beyond) = match &file.unreadable {
            Some(Unreadable::Syntax { offset, message }) => (
                Some(at.place(&(*offset..*offset), Named { name: message })),
                None,
            ),
            Some(Unreadable::Beyond(reason)) => (None, Some(reason)),
            None => (None, None),
        };
        Self {
            name: &at.source.name,
            lowered: None,
            shadowing: &file.shadowing,
            partials: notes.partials.iter().collect(),
            sites: calls
                .map(|(span, pass)| at.place(span, typed_site(*pass, scope)))
                .chain(
                    notes
                        .kept
                        .iter()
                        .map(|(span, pass, reason)| at.place(span, kept_site(pass, reason))),
                )
                .collect(),
            findings: notes
                .findings
                .iter()
                .map(|(span, finding)| at.place(span, finding))
                .collect(),
            queries: notes
                .queries
                .iter()
                .map(|(span, query)| at.place(span, query))
                .collect(),
            constructs: file
                .constructs
                .iter()
                .map(|(span, name)| at.place(span, Named { name }))
                .collect(),
            types: notes
                .types
                .iter()
                .map(|(span, name)| at.place(span, Named { name }))
                .collect(),
            error,
            beyond,
        }
    }
}

fn kept_site<'plan>(pass: &'plan str, reason: &Reason) -> SiteReport<'plan> {
    SiteReport {
        pass,
        tier: Tier::Kept,
        reason: Some(reason.clone()),
        method: None,
    }
}

/// A call that is known for Rails' by its receiver's type.
fn typed_site<'plan>(pass: Option<&'plan str>, scope: Option<&Scope>) -> SiteReport<'plan> {
    let reason = match pass {
        Some(pass) => scope
            .and_then(|scope| scope.blocked_passes.get(pass))
            .cloned(),
        None => Some(Reason::new("no-pass", "no pass lowers this method")),
    };
    SiteReport {
        pass: pass.unwrap_or("other"),
        tier: if reason.is_some() {
            Tier::Kept
        } else {
            Tier::Specialised
        },
        reason,
        method: None,
    }
}
