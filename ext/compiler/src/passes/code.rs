//! Runs the passes for controllers, models and the rest of the app's code. They read the tree, and what inference found in it.

use std::collections::BTreeMap;

use super::{typed_parameters, typed_writes};
use crate::digest::digest;
use crate::facts::{Facts, Source};
use crate::permits::{Key, Method, Pair, Permit};
use crate::plan::Site;
use crate::site::Reason;
use crate::syntax;
use crate::syntax::tree::{Call, Expr, Node};
use crate::types::Notes;

pub(super) struct Code<'a> {
    pub ruby: &'a str,
    pub facts: &'a Facts,
    pub notes: &'a Notes,
    /// Whether a bare `params` is likely to be a controller's.
    pub is_controller: bool,
    /// The methods whose whole body is one literal list.
    pub lists: BTreeMap<&'a str, (Method, Permit)>,
}

/// Each with the start of its call's name.
pub(crate) fn sites(
    source: &Source,
    tree: &Node,
    notes: &Notes,
    facts: &Facts,
) -> Vec<(Site, usize)> {
    let code = Code {
        ruby: &source.ruby,
        facts,
        notes,
        is_controller: source.name.contains("controllers/"),
        lists: lists(&source.ruby, tree),
    };
    let mut sites = Vec::new();
    tree.walk(&mut |node| {
        let Some(call) = node.call() else { return };
        let verdict =
            typed_writes::judge(node, &code).or_else(|| typed_parameters::judge(node, &code));
        sites.extend(verdict.map(|(pass, outcome)| {
            let span = node.span.clone();
            (
                Site {
                    pass,
                    span,
                    outcome,
                },
                call.name_span.start,
            )
        }));
    });
    sites
}

/// A name that the file defines twice is left out.
fn lists<'a>(ruby: &str, tree: &'a Node) -> BTreeMap<&'a str, (Method, Permit)> {
    let mut found = BTreeMap::new();
    tree.walk(&mut |node| {
        let Expr::Def(def) = &node.expr else { return };
        let permit = match def.body.statements() {
            [only] if def.parameters.is_empty() && !def.singleton => typed_parameters::permit(only),
            _ => None,
        };
        let list = permit.map(|permit| {
            let method = Method {
                name: def.name.clone(),
                digest: digest(ruby.as_bytes()),
                line: ruby[..node.span.start].matches('\n').count() + 1,
            };
            (method, permit)
        });
        found
            .entry(def.name.as_str())
            .and_modify(|earlier| *earlier = None)
            .or_insert(list);
    });
    let lists = found.into_iter();
    lists
        .filter_map(|(name, list)| Some((name, list?)))
        .collect()
}

/// A call with no block, and no `&.`.
pub(super) fn plain_call(node: &Node) -> Option<&Call> {
    let call = node.call()?;
    (call.block.is_none() && call.block_argument.is_none() && !call.safe).then_some(call)
}

/// A literal that can name a variable, a writer and a class.
pub(super) fn key(node: &Node) -> Option<Key> {
    let name = node.word()?;
    let starts_well = name
        .trim_start_matches('_')
        .starts_with(|c: char| c.is_ascii_alphabetic());
    let is_name = starts_well && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_name.then(|| Key {
        name: name.to_owned(),
        is_symbol: matches!(node.expr, Expr::Symbol(_)),
    })
}

impl Code<'_> {
    /// The pairs of a hash whose keys are distinct literal names. Their values are evaluated on the first line of `call`.
    pub fn pairs(&self, hash: &Node, call: &Node) -> Option<Result<Vec<Pair>, Reason>> {
        let mut pairs: Vec<Pair> = Vec::new();
        let mut moves = false;
        for (name, value) in hash.pairs()? {
            let key = key(name).filter(|key| pairs.iter().all(|pair| pair.key.name != key.name))?;
            let text = &self.ruby[value.span.clone()];
            let on_later_line = self.ruby[call.span.start..value.span.start].contains('\n');
            moves |=
                text.contains('\n') || text.contains("<<") || (on_later_line && !is_inert(value));
            let value = match value.span.start < name.span.end {
                true if !reads_alike(&key.name) => return None,
                true => name.span.end..name.span.end,
                false => value.span.clone(),
            };
            pairs.push(Pair { key, value });
        }
        let message = "a computed argument lies beyond the call's first line";
        let reason = moves.then(|| Reason::new("several-lines", message));
        (!pairs.is_empty()).then(|| reason.map_or(Ok(pairs), Err))
    }
}

/// Whether the bare name means what the shorthand `name:` does. A keyword does not, and nor does `it` in a block.
fn reads_alike(name: &str) -> bool {
    name != "it" && syntax::is_valid(&format!("{name} = 0"))
}

/// Reading it cannot raise, so no backtrace can show which line it is on.
fn is_inert(node: &Node) -> bool {
    use Expr::{Boolean, Float, Integer, Local, Nil, SelfRef, String, Symbol, Variable};
    matches!(
        node.expr,
        Nil | Boolean(_)
            | Integer(_)
            | Float
            | String(_)
            | Symbol(_)
            | SelfRef
            | Local(_)
            | Variable(_)
    )
}
