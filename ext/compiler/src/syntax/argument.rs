//! An argument, sorted into what is known at build and what is not.

use ruby_prism::{Node, NodeList};

use super::{Span, span_of, text};
use crate::site::Value;

pub(crate) struct Argument {
    pub span: Span,
    pub expression: Expression,
    /// Its name, if it is a bare constant.
    pub constant: Option<String>,
    /// A literal with no interpolation.
    pub is_regexp: bool,
}

pub(crate) enum Expression {
    /// Nil, a boolean, a small integer, a string or a symbol.
    Scalar(Value),
    Array(Vec<Argument>),
    /// Every key is a literal string or symbol.
    Hash {
        pairs: Vec<(Value, Argument)>,
        braces: bool,
    },
    /// A local or instance variable.
    Variable,
    Computed,
    /// Not an expression that could stand alone: `*list`, `...`, `**options`, the missing value of `id:`.
    Spread,
}

impl Argument {
    pub(super) fn new(node: &Node<'_>) -> Self {
        Self {
            span: span_of(node),
            expression: expression(node),
            constant: node
                .as_constant_read_node()
                .map(|read| text(read.name().as_slice())),
            is_regexp: node.as_regular_expression_node().is_some(),
        }
    }

    pub fn is_inert(&self) -> bool {
        matches!(
            self.expression,
            Expression::Scalar(_) | Expression::Variable
        )
    }

    /// The text of a literal string or symbol.
    pub fn name(&self) -> Option<&str> {
        match &self.expression {
            Expression::Scalar(value) => value.name(),
            _ => None,
        }
    }

    pub fn pairs(&self) -> Option<&[(Value, Argument)]> {
        match &self.expression {
            Expression::Hash { pairs, .. } => Some(pairs),
            _ => None,
        }
    }

    /// The value under a key of a literal hash.
    pub fn get(&self, name: &str) -> Option<&Argument> {
        let pair = self.pairs()?.iter().rfind(|(k, _)| k.name() == Some(name));
        pair.map(|(_, value)| value)
    }

    /// The whole value, if nothing in it is computed.
    pub fn literal(&self) -> Option<Value> {
        match &self.expression {
            Expression::Scalar(value) => Some(value.clone()),
            Expression::Array(items) => {
                let items = items.iter().map(Argument::literal).collect::<Option<_>>();
                items.map(Value::Array)
            }
            Expression::Hash { pairs, braces } => {
                let pairs = pairs.iter().map(|(k, v)| Some((k.clone(), v.literal()?)));
                Some(Value::hash(pairs.collect::<Option<_>>()?, *braces))
            }
            _ => None,
        }
    }
}

impl Value {
    pub fn name(&self) -> Option<&str> {
        match self {
            Value::String(text) | Value::Symbol(text) => Some(text),
            _ => None,
        }
    }

    /// Whether any string or symbol in it holds this text.
    pub fn mentions(&self, text: &str) -> bool {
        match self {
            Value::Array(items) => items.iter().any(|item| item.mentions(text)),
            Value::Hash(pairs) | Value::Keywords(pairs) => pairs
                .iter()
                .any(|(key, value)| key.mentions(text) || value.mentions(text)),
            _ => self.name().is_some_and(|name| name.contains(text)),
        }
    }

    pub fn hash(pairs: Vec<(Value, Value)>, braces: bool) -> Self {
        if braces {
            Value::Hash(pairs)
        } else {
            Value::Keywords(pairs)
        }
    }
}

fn expression(node: &Node<'_>) -> Expression {
    if let Some(value) = scalar(node) {
        return Expression::Scalar(value);
    }
    if let Some(array) = node.as_array_node() {
        return Expression::Array(array.elements().iter().map(|e| Argument::new(&e)).collect());
    }
    if let Some(hash) = node.as_hash_node() {
        return literal_keys(&hash.elements(), true).unwrap_or(Expression::Computed);
    }
    if let Some(keywords) = node.as_keyword_hash_node() {
        return literal_keys(&keywords.elements(), false).unwrap_or(Expression::Spread);
    }
    match node {
        Node::LocalVariableReadNode { .. } | Node::InstanceVariableReadNode { .. } => {
            Expression::Variable
        }
        Node::SplatNode { .. }
        | Node::ForwardingArgumentsNode { .. }
        | Node::ImplicitNode { .. } => Expression::Spread,
        _ => Expression::Computed,
    }
}

fn scalar(node: &Node<'_>) -> Option<Value> {
    let utf8 = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).ok();
    match node {
        Node::NilNode { .. } => Some(Value::Nil),
        Node::TrueNode { .. } => Some(Value::Boolean(true)),
        Node::FalseNode { .. } => Some(Value::Boolean(false)),
        Node::IntegerNode { .. } => {
            let integer = node.as_integer_node()?.value().try_into().ok();
            integer.map(Value::Integer)
        }
        Node::SymbolNode { .. } => utf8(node.as_symbol_node()?.unescaped()).map(Value::Symbol),
        // A heredoc's text lies outside its span.
        Node::StringNode { .. } if !node.location().as_slice().starts_with(b"<<") => {
            utf8(node.as_string_node()?.unescaped()).map(Value::String)
        }
        _ => None,
    }
}

fn literal_keys(elements: &NodeList<'_>, braces: bool) -> Option<Expression> {
    let pairs = elements.iter().map(|element| {
        let pair = element.as_assoc_node()?;
        let key = scalar(&pair.key()).filter(|key| key.name().is_some())?;
        Some((key, Argument::new(&pair.value())))
    });
    let pairs = pairs.collect::<Option<_>>()?;
    Some(Expression::Hash { pairs, braces })
}
