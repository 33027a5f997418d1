//! Turns a plan and its recordings into Ruby text, and a report on every site.

mod edits;
mod ruby;
mod sites;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::markup;
use crate::plan::{File, Plan, Recordings};
use crate::site::{Outcome, Partial, Reason};
use crate::syntax::{self, line_of};
use edits::Edit;
use sites::SiteMethod;

#[derive(Serialize)]
pub struct Output {
    pub(crate) files: Vec<FileOutput>,
    /// The Ruby that defines every site method.
    pub(crate) sites: String,
}

#[derive(Serialize)]
pub(crate) struct FileOutput {
    pub name: String,
    /// Absent when nothing in the file is folded.
    pub lowered: Option<String>,
    pub shadowing: BTreeSet<String>,
    pub partials: BTreeSet<Partial>,
    pub sites: Vec<SiteReport>,
    pub error: Option<ErrorReport>,
}

#[derive(Serialize)]
pub(crate) struct SiteReport {
    pub pass: &'static str,
    pub line: i64,
    pub call: String,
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

#[derive(Serialize)]
pub(crate) struct ErrorReport {
    pub line: i64,
    pub message: String,
}

impl Plan<'_> {
    pub fn emit(&self, recordings: &Recordings) -> Output {
        let mut methods = BTreeMap::new();
        let files = self.files.iter();
        let files = files.map(|file| emit_file(file, recordings, &mut methods));
        Output {
            files: files.collect(),
            sites: sites::file(&methods, self.facts),
        }
    }
}

fn emit_file<'plan>(
    file: &'plan File<'_>,
    recordings: &Recordings,
    methods: &mut BTreeMap<String, SiteMethod<'plan>>,
) -> FileOutput {
    let ruby = &file.source.ruby;
    let line = |offset| line_of(ruby, offset) as i64 + i64::from(file.source.first_line);
    let mut edits = Vec::new();
    let mut partials = BTreeSet::new();
    let mut reports = Vec::new();

    for site in &file.sites {
        let (tier, reason, method) = match &site.outcome {
            Outcome::Kept(reason) => (Tier::Kept, Some(reason.clone()), None),
            Outcome::Specialised(reason) => (Tier::Specialised, reason.clone(), None),
            Outcome::Renders(partial) => {
                partials.insert(partial.clone());
                (Tier::Specialised, None, None)
            }
            Outcome::Folded(fold) => {
                let id = fold.id();
                let recorded = recordings.get(&id).and_then(Option::as_deref);
                match recorded.and_then(|text| markup::cut(text, fold)) {
                    Some(pieces) => {
                        let (pass, span) = (site.pass, site.span.clone());
                        edits.push(Edit { span, fold });
                        methods.insert(id.clone(), SiteMethod { pass, fold, pieces });
                        (Tier::Folded, None, Some(id))
                    }
                    None => (Tier::Specialised, Some(unrecordable()), None),
                }
            }
        };
        let call = ruby[site.span.clone()].lines().next().unwrap_or_default();
        reports.push(SiteReport {
            pass: site.pass,
            line: line(site.span.start),
            call: call.to_owned(),
            tier,
            reason,
            method,
        });
    }

    let mut lowered = (!edits.is_empty()).then(|| edits::apply(ruby, &edits));
    if lowered
        .take_if(|text| syntax::parse(text).is_err())
        .is_some()
    {
        unfold(&mut reports);
    }
    FileOutput {
        name: file.source.name.clone(),
        lowered,
        shadowing: file.shadowing.clone(),
        partials,
        sites: reports,
        error: file.error.as_ref().map(|error| ErrorReport {
            line: line(error.offset),
            message: error.message.clone(),
        }),
    }
}

fn unrecordable() -> Reason {
    let message = "its markup depends on the values, or the helper raises for these arguments";
    Reason::new("varying-markup", message)
}

/// Ruby has places where a call may stand and a parenthesised expression may not.
fn unfold(reports: &mut [SiteReport]) {
    let message = "a call in this file stands where no folded form can";
    for report in reports.iter_mut().filter(|r| r.tier == Tier::Folded) {
        report.tier = Tier::Specialised;
        report.reason = Some(Reason::new("unusual-syntax", message));
        report.method = None;
    }
}
