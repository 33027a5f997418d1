//! Finds the chains whose SQL is settled by the source. Ruby runs them against the schema.

use super::calls::Message;
use super::eval::Evaluator;
use super::lattice::Kind;
use super::notes::{Query, Step};
use super::records::BUILDERS;
use crate::site::Value;
use crate::syntax::Span;
use crate::syntax::tree::{Call, Expr, Node};

/// Each reads, and runs the query.
const TERMINALS: &[&str] = &[
    "any?",
    "average",
    "count",
    "each",
    "empty?",
    "exists?",
    "find",
    "find_by",
    "find_by!",
    "find_each",
    "first",
    "first!",
    "ids",
    "last",
    "last!",
    "map",
    "maximum",
    "minimum",
    "none?",
    "pick",
    "pluck",
    "size",
    "sole",
    "sum",
    "take",
    "take!",
    "to_a",
];
/// Those whose arguments are values, which become binds.
const BINDING: &[&str] = &[
    "exists?", "find", "find_by", "find_by!", "limit", "not", "offset", "where",
];

impl<'a> Evaluator<'a, '_> {
    /// A chain's longer form is evaluated after its shorter one, and takes its place.
    pub fn note_query(&mut self, message: &Message<'a>, span: &Span) {
        if !matches!(message.receiver.kind, Kind::Class(_) | Kind::Relation(..)) {
            return;
        }
        let Some(query) = self.query(message.call) else {
            return;
        };
        self.notes
            .queries
            .retain(|(shorter, _)| shorter.start != span.start);
        self.notes.queries.push((span.clone(), query));
    }

    fn query(&self, last: &Call) -> Option<Query> {
        let mut calls: Vec<_> =
            std::iter::successors(Some(last), |call| call.receiver.as_ref()?.call()).collect();
        calls.reverse();
        let (class, may_be_scoped) = match (&calls.first()?.receiver, &self.this.kind) {
            (
                Some(Node {
                    expr: Expr::Constant(path),
                    ..
                }),
                this,
            ) => (
                self.program.constant(path, &self.body.nesting)?,
                matches!(this, Kind::Class(_)),
            ),
            (None, Kind::Class(class)) => (*class, true),
            _ => return None,
        };
        let scopes = &self
            .program
            .model(class)
            .filter(|model| !model.is_sequel)?
            .scopes;
        let is_terminal = TERMINALS.contains(&&*last.name);
        let builders = &calls[..calls.len() - usize::from(is_terminal)];
        let builds = |call: &&Call| {
            call.block.is_none() && (scopes.contains(&call.name) || BUILDERS.contains(&&*call.name))
        };
        let is_rails_own = |call: &&Call| {
            scopes.contains(&call.name) || !self.program.defines_on(class, &call.name)
        };
        (builders.iter().all(builds) && calls.iter().all(is_rails_own)).then_some(())?;
        Some(Query {
            model: self.program.name(class).to_owned(),
            steps: calls.into_iter().map(step).collect::<Option<_>>()?,
            is_whole: is_terminal && !may_be_scoped,
        })
    }
}

fn step(call: &Call) -> Option<Step> {
    let binds = BINDING.contains(&&*call.name);
    let is_condition = ["where", "not", "find_by", "find_by!", "exists?"].contains(&&*call.name);
    // A condition's first argument is its text or its keys.
    let argument = |(index, node)| value(node, binds, binds && (index > 0 || !is_condition));
    Some(Step {
        name: call.name.clone(),
        arguments: call
            .arguments
            .iter()
            .enumerate()
            .map(argument)
            .collect::<Option<_>>()?,
    })
}

fn value(node: &Node, binds: bool, may_be_hole: bool) -> Option<Value> {
    let literal = match &node.expr {
        Expr::Nil => Some(Value::Nil),
        Expr::Boolean(truth) => Some(Value::Boolean(*truth)),
        Expr::Integer(number) => number.map(Value::Integer),
        Expr::String(text) => Some(Value::String(text.clone())),
        Expr::Symbol(name) => Some(Value::Symbol(name.clone())),
        Expr::Array(items) => items
            .iter()
            .map(|item| value(item, binds, may_be_hole))
            .collect::<Option<_>>()
            .map(Value::Array),
        Expr::Hash(pairs) => {
            let pair = |(key, item): &(Node, Node)| {
                Some((value(key, false, false)?, value(item, binds, binds)?))
            };
            return pairs
                .iter()
                .map(pair)
                .collect::<Option<_>>()
                .map(Value::Hash);
        }
        Expr::Splat(_) => return None,
        _ => None,
    };
    literal.or(may_be_hole.then_some(Value::Hole(0)))
}
