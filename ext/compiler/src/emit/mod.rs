//! Turns a plan and its recordings into Ruby text, and a report on every site.

mod branches;
mod edits;
mod jbuilder;
mod report;
mod ruby;
mod sites;
mod typed_classes;
mod typed_edits;
mod typed_sites;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;

use crate::facts::Source;
use crate::markup;
use crate::plan::{File, Inference, Plan, Recordings};
use crate::site::{Outcome, Reason, Target};
use crate::syntax;
use crate::timings::Timings;
use edits::{Change, Edit};
pub(crate) use report::{FileOutput, Tier};
use report::{Locator, SiteReport};
use sites::{Markup, SiteMethod};

#[derive(Serialize)]
pub struct Output<'plan> {
    pub(crate) files: Vec<FileOutput<'plan>>,
    /// The Ruby that defines every site method.
    pub(crate) sites: String,
    pub(crate) inference: &'plan Inference,
    timings: &'plan Timings,
}

type Methods<'plan> = BTreeMap<String, SiteMethod<'plan>>;

impl Plan {
    pub fn emit(&self, recordings: &Recordings) -> Output<'_> {
        self.timings.measure("emit", || {
            let files = self.files.par_iter().zip(&self.facts.sources);
            let (files, methods): (Vec<_>, Vec<_>) = files
                .map(|(file, source)| self.emit_file(file, source, recordings))
                .unzip();
            Output {
                files,
                sites: sites::file(&methods.into_iter().flatten().collect(), &self.facts),
                inference: &self.inference,
                timings: &self.timings,
            }
        })
    }

    fn emit_file<'plan>(
        &self,
        file: &'plan File,
        source: &'plan Source,
        recordings: &Recordings,
    ) -> (FileOutput<'plan>, Methods<'plan>) {
        let at = Locator::new(source);
        let mut output = FileOutput::new(file, &at, self.facts.scopes.get(&source.scope));
        let (mut edits, mut methods, mut reports) = (Vec::new(), Methods::new(), Vec::new());
        let mut heads = Vec::new();

        for site in &file.sites {
            let (tier, reason, method) = match &site.outcome {
                Outcome::Kept(reason) => (Tier::Kept, Some(reason.clone()), None),
                Outcome::Specialised(reason) => (Tier::Specialised, reason.clone(), None),
                Outcome::Renders(partial) => {
                    output.partials.insert(partial);
                    (Tier::Specialised, None, None)
                }
                Outcome::Routed(branch) => {
                    heads.push((branch.head.clone(), branch.new_head()));
                    methods.insert(branch.id(), SiteMethod::Branch(branch));
                    (Tier::Folded, None, Some(branch.id()))
                }
                Outcome::Typed(typed) => {
                    let (span, change) = (site.span.clone(), Change::Typed(typed));
                    edits.push(Edit { span, change });
                    methods.insert(typed.id(), SiteMethod::Typed(typed));
                    (Tier::Folded, None, Some(typed.id()))
                }
                Outcome::Folded(fold) if fold.sample.target == Target::Json => {
                    let span = site.span.clone();
                    edits.push(Edit {
                        span,
                        change: Change::Fold(fold),
                    });
                    methods.insert(fold.id(), SiteMethod::Keys(fold));
                    (Tier::Folded, None, Some(fold.id()))
                }
                Outcome::Folded(fold) => {
                    let id = fold.id();
                    let recorded = recordings.get(&id).and_then(Option::as_deref);
                    match recorded.and_then(|text| markup::cut(text, fold)) {
                        Some(pieces) => {
                            let (pass, span) = (site.pass, site.span.clone());
                            edits.push(Edit {
                                span,
                                change: Change::Fold(fold),
                            });
                            methods.insert(
                                id.clone(),
                                SiteMethod::Markup(Markup { pass, fold, pieces }),
                            );
                            (Tier::Folded, None, Some(id))
                        }
                        None => (Tier::Specialised, Some(unrecordable()), None),
                    }
                }
            };
            let pass = site.pass;
            reports.push(at.place(
                &site.span,
                SiteReport {
                    pass,
                    tier,
                    reason,
                    method,
                },
            ));
        }

        // No source has sites of both kinds.
        output.lowered = (!edits.is_empty())
            .then(|| edits::apply(&source.ruby, &edits))
            .or_else(|| (!heads.is_empty()).then(|| edits::replace(&source.ruby, heads)));
        if output
            .lowered
            .take_if(|text| !syntax::is_valid(text))
            .is_some()
        {
            reports
                .iter_mut()
                .for_each(|report| unfold(&mut report.what));
        }
        output.sites.splice(..0, reports);
        (output, methods)
    }
}

fn unrecordable() -> Reason {
    let message = "its markup depends on the values, or the helper raises for these arguments";
    Reason::new("varying-markup", message)
}

/// Ruby has places where a call may stand and a parenthesised expression may not.
fn unfold(report: &mut SiteReport<'_>) {
    if report.tier == Tier::Folded {
        let message = "a call in this file stands where no folded form can";
        report.tier = Tier::Specialised;
        report.reason = Some(Reason::new("unusual-syntax", message));
        report.method = None;
    }
}
