//! A source's expressions, with only the distinctions that inference and the audit need.

use super::Span;

pub(crate) struct Node {
    pub span: Span,
    pub expr: Expr,
}

pub(crate) enum Expr {
    Nil,
    Boolean(bool),
    /// None if it is beyond 32 bits.
    Integer(Option<i32>),
    Float,
    String(String),
    Interpolated(Vec<Node>),
    Symbol(String),
    Array(Vec<Node>),
    /// A `**` is a pair whose key is `Other`.
    Hash(Vec<(Node, Node)>),
    /// `*list`, or `...`.
    Splat(Vec<Node>),
    SelfRef,
    Local(String),
    Variable(String),
    /// As written: `Shop::Order`, `::Order`.
    Constant(String),
    SetLocal(String, Box<Node>),
    SetVariable {
        name: String,
        value: Box<Node>,
        lazy: bool,
    },
    Call(Box<Call>),
    Lambda(Box<Block>),
    Sequence(Vec<Node>),
    /// The test, then each branch.
    If(Box<[Node; 3]>),
    Or(Box<[Node; 2]>),
    And(Box<[Node; 2]>),
    /// A `case`, or a `begin` with `rescue`: what always runs, and the branches of which one gives the value.
    Choice(Vec<Node>, Vec<Node>),
    Return(Box<Node>),
    Def(Box<Def>),
    /// A class or module body. `class << self` has no name.
    Namespace(Option<String>, Box<Node>),
    /// Anything else, with the expressions inside it.
    Other(Vec<Node>),
}

pub(crate) struct Call {
    pub receiver: Option<Node>,
    pub name: String,
    /// Where the name is, which in a chain may be on a later line than the receiver.
    pub name_span: Span,
    pub arguments: Vec<Node>,
    pub block: Option<Block>,
    /// `&:name` and its kin.
    pub block_argument: Option<Node>,
    pub safe: bool,
    /// A bare name, which in a template may be a local.
    pub bare: bool,
}

pub(crate) struct Block {
    pub parameters: Vec<Parameter>,
    pub body: Node,
}

pub(crate) struct Def {
    pub name: String,
    pub singleton: bool,
    pub parameters: Vec<Parameter>,
    pub body: Node,
}

pub(crate) struct Parameter {
    pub name: String,
    pub kind: ParameterKind,
    pub default: Option<Node>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ParameterKind {
    Positional,
    Keyword,
    /// `*`, `**` or `...`, or a positional one after an optional.
    Rest,
}

impl Node {
    /// The text of a literal string or symbol.
    pub fn word(&self) -> Option<&str> {
        match &self.expr {
            Expr::String(text) | Expr::Symbol(text) => Some(text),
            _ => None,
        }
    }

    pub fn call(&self) -> Option<&Call> {
        match &self.expr {
            Expr::Call(call) => Some(call),
            _ => None,
        }
    }

    pub fn pairs(&self) -> Option<&[(Node, Node)]> {
        match &self.expr {
            Expr::Hash(pairs) => Some(pairs),
            _ => None,
        }
    }

    /// The value of a literal key, in a hash.
    pub fn option(&self, key: &str) -> Option<&Node> {
        let pair = self.pairs()?.iter().find(|(k, _)| k.word() == Some(key));
        pair.map(|(_, value)| value)
    }

    pub fn statements(&self) -> &[Node] {
        match &self.expr {
            Expr::Sequence(nodes) => nodes,
            _ => std::slice::from_ref(self),
        }
    }

    /// Visits this node and all below it, outer ones first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Node)) {
        visit(self);
        let mut all = |nodes: &mut dyn Iterator<Item = &'a Node>| nodes.for_each(|n| n.walk(visit));
        match &self.expr {
            Expr::Interpolated(nodes)
            | Expr::Array(nodes)
            | Expr::Splat(nodes)
            | Expr::Sequence(nodes)
            | Expr::Other(nodes) => all(&mut nodes.iter()),
            Expr::Hash(pairs) => all(&mut pairs.iter().flat_map(|(key, value)| [key, value])),
            Expr::SetLocal(_, node)
            | Expr::SetVariable { value: node, .. }
            | Expr::Return(node)
            | Expr::Namespace(_, node) => node.walk(visit),
            Expr::Call(call) => {
                let given = call.receiver.iter().chain(&call.arguments);
                let body = call.block.iter().map(|block| &block.body);
                all(&mut given.chain(&call.block_argument).chain(body));
            }
            Expr::Lambda(block) => block.body.walk(visit),
            Expr::Def(def) => def.body.walk(visit),
            Expr::If(nodes) => all(&mut nodes.iter()),
            Expr::Or(nodes) | Expr::And(nodes) => all(&mut nodes.iter()),
            Expr::Choice(always, branches) => all(&mut always.iter().chain(branches)),
            _ => {}
        }
    }
}
