//! Runs every pass over every source, and then infers types across them all.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::Serialize;

use crate::audit::{self, UnstableClass};
use crate::digest::digest;
use crate::facts::{Facts, Scope, Source, SourceKind};
use crate::permits::Typed;
use crate::site::{Answer, Fold, Outcome, Reason, Sample, Target};
use crate::syntax::tree::Node;
use crate::syntax::{self, Call, Receiver, Span, Unreadable};
use crate::timings::Timings;
use crate::types::{self, Notes, Program};
use crate::{Cancellation, passes};

/// For each sample's id, the text that its helper returned. Absent or null where the helper raised.
pub type Recordings = BTreeMap<String, Option<String>>;

pub struct Plan {
    pub(crate) facts: Facts,
    /// One for each source.
    pub(crate) files: Vec<File>,
    pub(crate) inference: Inference,
    pub(crate) timings: Timings,
}

#[derive(Serialize)]
pub(crate) struct Inference {
    pub rbs: String,
    pub iterations: usize,
    pub converged: bool,
    pub unstable_classes: Vec<UnstableClass>,
}

#[derive(Default)]
pub(crate) struct File {
    pub sites: Vec<Site>,
    /// Names that give the source another meaning when a template receives them as locals.
    pub shadowing: BTreeSet<String>,
    pub unreadable: Option<Unreadable>,
    /// Why no call in it may be folded.
    pub obstacle: Option<Reason>,
    pub notes: Notes,
    pub constructs: Vec<(Span, &'static str)>,
}

pub(crate) struct Site {
    pub pass: &'static str,
    pub span: Span,
    pub outcome: Outcome,
}

impl Plan {
    /// What a cancelled run returns is incomplete.
    pub fn new(facts: Facts, cancellation: &Cancellation) -> Self {
        let timings = Timings::default();
        let (mut files, trees): (Vec<_>, Vec<_>) = timings.measure("parse and judge", || {
            let sources = facts.sources.par_iter();
            sources
                .map(|source| {
                    if cancellation.is_requested() {
                        Default::default()
                    } else {
                        file(source, &facts, &timings)
                    }
                })
                .unzip()
        });
        let inference = timings.measure("infer", || {
            let program = Program::new(&facts, trees.iter().map(Option::as_ref).collect());
            let solution = types::solve(&program, cancellation);
            for (file, notes) in files.iter_mut().zip(solution.notes) {
                file.notes = notes;
            }
            Inference {
                rbs: solution.rbs,
                iterations: solution.iterations,
                converged: solution.converged,
                unstable_classes: audit::unstable_classes(&program),
            }
        });
        timings.measure("judge code", || {
            let all = files.par_iter_mut().zip(&trees).zip(&facts.sources);
            all.for_each(|((file, tree), source)| {
                let is_code = source.kind == SourceKind::Code && facts.app.router.is_none();
                if let Some(tree) = tree.as_ref().filter(|_| is_code) {
                    judge_code(file, tree, source, &facts);
                }
            });
        });
        Self {
            facts,
            files,
            inference,
            timings,
        }
    }

    /// The calls to record, by id. Equal calls share one.
    pub fn samples(&self) -> impl Serialize {
        let sites = self.files.iter().flat_map(|file| &file.sites);
        let samples = sites.filter_map(|site| match &site.outcome {
            Outcome::Folded(fold) if fold.sample.target != Target::Json => {
                Some((fold.id(), Request::from(fold)))
            }
            _ => None,
        });
        samples.collect::<BTreeMap<_, _>>()
    }
}

#[derive(Serialize)]
struct Request<'fold> {
    #[serde(flatten)]
    sample: &'fold Sample,
    /// The marker that stands for the forgery-protection field.
    token: Option<usize>,
    /// The marker for each thing that a builder is asked.
    answers: BTreeMap<&'static str, usize>,
}

impl<'fold> From<&'fold Fold> for Request<'fold> {
    fn from(fold: &'fold Fold) -> Self {
        Self {
            sample: &fold.sample,
            token: fold.token.as_ref().map(|_| fold.holes.len()),
            answers: fold
                .answers
                .iter()
                .copied()
                .map(Answer::name)
                .zip(fold.holes.len()..)
                .collect(),
        }
    }
}

impl Fold {
    /// Names the site method too. The sample and the answers settle everything else about a fold.
    pub(crate) fn id(&self) -> String {
        // A caption that is asked for is recorded just as one that is given.
        let digest = digest(format!("{:?}{:?}", self.sample, self.answers).as_bytes());
        format!("{}_{}", self.sample.helper, &digest[..12])
    }
}

fn file(source: &Source, facts: &Facts, timings: &Timings) -> (File, Option<Node>) {
    let mut file = File::default();
    let passes = passes::for_source(source, facts);
    let (parsed, tree) = match syntax::parse(&source.ruby, !passes.is_empty()) {
        Ok(both) => both,
        Err(unreadable) => {
            file.unreadable = Some(unreadable);
            return (file, None);
        }
    };
    file.constructs = audit::constructs(&tree);
    file.obstacle = obstacle_to_editing(&source.ruby, parsed.other_encoding, &tree);

    let unknown = Scope::default();
    let scope = facts.scopes.get(&source.scope).unwrap_or(&unknown);
    let stands_aside = |pass: &passes::Pass| {
        (pass.stands_aside)(source, scope.blocked_passes.contains_key(pass.name))
    };

    // The first pass that knows a call has it.
    let mut verdicts: Vec<_> = parsed.calls.iter().map(|_| None).collect();
    for pass in passes
        .iter()
        .filter(|pass| !parsed.calls.is_empty() && !stands_aside(pass))
    {
        timings.measure_pass(pass.name, || {
            for (call, verdict) in parsed
                .calls
                .iter()
                .zip(&mut verdicts)
                .filter(|(_, verdict)| verdict.is_none())
            {
                *verdict = (pass.judge)(call, facts).map(|outcome| (pass.name, outcome));
            }
        });
    }

    let obstacle = file.obstacle.clone();
    for (call, verdict) in parsed.calls.iter().zip(verdicts) {
        let Some((pass, outcome)) = verdict else {
            continue;
        };
        let outcome = match (scope.blocked_passes.get(pass), outcome) {
            (Some(reason), _) => Outcome::Kept(reason.clone()),
            (None, Outcome::Folded(fold)) => {
                let overridden = scope.overrides.get(&fold.sample.helper);
                let reason = overridden.or(obstacle.as_ref()).cloned();
                match reason.or_else(|| obstacle_to_moving(call, &fold, &source.ruby)) {
                    Some(reason) => Outcome::Specialised(Some(reason)),
                    None => Outcome::Folded(fold),
                }
            }
            (None, Outcome::Routed(branch)) => {
                let is_broken = source.ruby[branch.head.clone()].contains('\n');
                let message = "its first matcher lies beyond the call's first line";
                let broken = is_broken.then(|| Reason::new("several-lines", message));
                let reason = obstacle.clone().or(broken);
                reason.map_or(Outcome::Routed(branch), Outcome::Kept)
            }
            (None, outcome) => outcome,
        };
        if let (Outcome::Folded(fold), Receiver::Method(name)) = (&outcome, &call.receiver)
            && fold.sample.target == Target::View
        {
            file.shadowing.insert(name.clone());
        }
        file.sites.push(Site {
            pass,
            span: call.span.clone(),
            outcome,
        });
    }
    file.shadowing.extend(parsed.commands);
    (file, Some(tree))
}

fn judge_code(file: &mut File, tree: &Node, source: &Source, facts: &Facts) {
    let scope = facts.scopes.get(&source.scope);
    let blocked = |pass: &str| scope?.blocked_passes.get(pass).cloned();
    let mut judged = BTreeSet::new();
    for (mut site, name_start) in passes::code::sites(source, tree, &file.notes, facts) {
        judged.insert(name_start);
        if let Some(reason) = blocked(site.pass) {
            site.outcome = Outcome::Kept(reason);
        } else if let Outcome::Typed(typed) = &site.outcome {
            let reads_list = matches!(typed, Typed::Use(used) if used.origin.is_some());
            let unread = blocked(passes::typed_parameters::NAME).filter(|_| reads_list);
            if let Some(reason) = unread.or_else(|| file.obstacle.clone()) {
                site.outcome = Outcome::Specialised(Some(reason));
            }
        }
        file.sites.push(site);
    }
    // Inference has counted these calls too.
    file.notes
        .calls
        .retain(|(span, _)| !judged.contains(&span.start));
}

fn obstacle_to_editing(ruby: &str, other_encoding: bool, tree: &Node) -> Option<Reason> {
    let (mut refines, mut lists_locals, mut ends_line_in_not) = (false, false, false);
    tree.walk(&mut |node| {
        let name = node.call().map(|call| call.name.as_str());
        refines |= matches!(name, Some("using" | "refine"));
        lists_locals |= name == Some("local_variables");
        ends_line_in_not |= node.call().is_some_and(|call| {
            let after = ruby[call.name_span.end..].trim_start_matches([' ', '\t']);
            &ruby[call.name_span.clone()] == "not"
                && call.name == "!"
                && after.starts_with(['\r', '\n', '#'])
        });
    });
    if other_encoding {
        Some(Reason::new("encoding", "the file is not UTF-8"))
    } else if refines {
        Some(Reason::new("refinements", "the file uses refinements"))
    } else if lists_locals {
        let message = "the file lists its local variables, and a fold adds some";
        Some(Reason::new("local-variables", message))
    } else if ends_line_in_not {
        let message = "a line ends in `not`, which would take a fold's parentheses for its own";
        Some(Reason::new("unusual-syntax", message))
    } else {
        None
    }
}

/// A fold evaluates its holes on the call's first line, and backtraces must not change.
fn obstacle_to_moving(call: &Call, fold: &Fold, ruby: &str) -> Option<Reason> {
    if fold.sample.target != Target::View {
        let after_builder = call.span.start + call.receiver.name().map_or(0, str::len);
        let name = ruby[after_builder..].strip_prefix('.');
        if !name.is_some_and(|name| name.starts_with(&call.name) || name.starts_with('(')) {
            let message = "its name does not follow the builder and a dot";
            return Some(Reason::new("unusual-syntax", message));
        }
    }
    let moves = fold.holes.iter().any(|hole| {
        let text = &ruby[hole.span.clone()];
        let on_later_line = ruby[call.span.start..hole.span.start].contains('\n');
        text.contains('\n') || text.contains("<<") || (on_later_line && !hole.inert)
    });
    let message = "a computed argument lies beyond the call's first line";
    moves.then(|| Reason::new("several-lines", message))
}
