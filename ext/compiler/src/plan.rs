//! Runs every pass over every source.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::digest::digest;
use crate::facts::{Facts, Scope, Source};
use crate::passes;
use crate::site::{Fold, Outcome, Reason, Sample};
use crate::syntax::{self, Call, Parsed, Receiver, Span, SyntaxError};

/// For each sample's id, the text that its helper returned. Absent or null where the helper raised.
pub type Recordings = BTreeMap<String, Option<String>>;

pub struct Plan<'facts> {
    pub(crate) facts: &'facts Facts,
    pub(crate) files: Vec<File<'facts>>,
}

pub(crate) struct File<'facts> {
    pub source: &'facts Source,
    pub sites: Vec<Site>,
    /// Names that give the source another meaning when a template receives them as locals.
    pub shadowing: BTreeSet<String>,
    pub error: Option<SyntaxError>,
}

pub(crate) struct Site {
    pub pass: &'static str,
    pub span: Span,
    pub outcome: Outcome,
}

impl<'facts> Plan<'facts> {
    pub fn new(facts: &'facts Facts) -> Self {
        let files = facts.sources.iter().map(|source| file(source, facts));
        Self {
            facts,
            files: files.collect(),
        }
    }

    /// The calls to record, by id. Equal calls share one.
    pub fn samples(&self) -> impl Serialize {
        let sites = self.files.iter().flat_map(|file| &file.sites);
        let samples = sites.filter_map(|site| match &site.outcome {
            Outcome::Folded(fold) => Some((fold.id(), Request::from(fold))),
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
}

impl<'fold> From<&'fold Fold> for Request<'fold> {
    fn from(fold: &'fold Fold) -> Self {
        Self {
            sample: &fold.sample,
            token: fold.token.as_ref().map(|_| fold.holes.len()),
        }
    }
}

impl Fold {
    /// Names the site method too. The sample settles everything else about a fold.
    pub(crate) fn id(&self) -> String {
        let digest = digest(format!("{:?}", self.sample).as_bytes());
        format!("{}_{}", self.sample.helper, &digest[..12])
    }
}

fn file<'facts>(source: &'facts Source, facts: &Facts) -> File<'facts> {
    let mut file = File {
        source,
        sites: Vec::new(),
        shadowing: BTreeSet::new(),
        error: None,
    };
    let parsed = match syntax::parse(&source.ruby) {
        Ok(parsed) => parsed,
        Err(error) => {
            file.error = Some(error);
            return file;
        }
    };

    let unknown = Scope::default();
    let scope = facts.scopes.get(&source.scope).unwrap_or(&unknown);
    let obstacle = obstacle_to_editing(&parsed);
    for call in &parsed.calls {
        let mut verdicts = passes::ALL.iter().map(|p| (p.name, (p.judge)(call, facts)));
        let Some((pass, Some(outcome))) = verdicts.find(|(_, outcome)| outcome.is_some()) else {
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
            (None, outcome) => outcome,
        };
        if let (Outcome::Folded(_), Receiver::Method(name)) = (&outcome, &call.receiver) {
            file.shadowing.insert(name.clone());
        }
        file.sites.push(Site {
            pass,
            span: call.span.clone(),
            outcome,
        });
    }
    file.shadowing.extend(parsed.commands);
    file
}

fn obstacle_to_editing(parsed: &Parsed) -> Option<Reason> {
    let calls = |name: &str| parsed.calls.iter().any(|call| call.name == name);
    if parsed.other_encoding {
        Some(Reason::new("encoding", "the file is not UTF-8"))
    } else if calls("using") {
        Some(Reason::new("refinements", "the file uses refinements"))
    } else if calls("local_variables") {
        let message = "the file lists its local variables, and a fold adds some";
        Some(Reason::new("local-variables", message))
    } else {
        None
    }
}

/// A fold evaluates its holes on the call's first line, and backtraces must not change.
fn obstacle_to_moving(call: &Call, fold: &Fold, ruby: &str) -> Option<Reason> {
    let moves = fold.holes.iter().any(|hole| {
        let text = &ruby[hole.span.clone()];
        let on_later_line = ruby[call.span.start..hole.span.start].contains('\n');
        text.contains('\n') || text.contains("<<") || (on_later_line && !hole.inert)
    });
    let message = "a computed argument lies beyond the call's first line";
    moves.then(|| Reason::new("several-lines", message))
}
