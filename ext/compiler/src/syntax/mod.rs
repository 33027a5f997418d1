//! Parses Ruby into the plain list of calls that passes read, and the tree that inference reads.
//! Only this module and `digest` see Prism.

mod argument;
mod convert;
pub(crate) mod tree;

use std::collections::BTreeSet;
use std::ops::Range;

use ruby_prism::{CallNode, DefinedNode, Location, Node, ParametersNode, Visit};

use crate::site::Reason;
pub(crate) use argument::{Argument, Expression};

/// A range of bytes in a source.
pub(crate) type Span = Range<usize>;

pub(crate) struct Call {
    pub span: Span,
    pub name: String,
    pub receiver: Receiver,
    pub arguments: Vec<Argument>,
    pub has_block: bool,
    /// Written out, not passed with `&`.
    pub has_literal_block: bool,
    /// From its start to its first argument, or else to the end of its name or opening parenthesis.
    pub head: Span,
    pub has_parentheses: bool,
}

#[derive(PartialEq)]
pub(crate) enum Receiver {
    Implicit,
    /// A bare name that is not a local variable.
    Method(String),
    Local(String),
    InstanceVariable(String),
    Other,
}

impl Receiver {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Method(name) | Self::Local(name) => Some(name),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(crate) struct Parsed {
    /// Outer calls come before the calls in their arguments.
    pub calls: Vec<Call>,
    /// Names called with arguments but no parentheses. `size -1` parses differently once `size` is a local.
    pub commands: BTreeSet<String>,
    /// A magic comment names an encoding other than UTF-8.
    pub other_encoding: bool,
}

pub(crate) enum Unreadable {
    Syntax {
        offset: usize,
        message: String,
    },
    /// It is valid for all that is known, and runs as written.
    Beyond(Reason),
}

/// In bytes. It also bounds how deep Prism's own tree can be.
pub(crate) const LARGEST: usize = 1 << 20;

/// Whether it can be written bare, as a symbol, a keyword or a method's name.
pub(crate) fn is_word(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

pub(crate) fn is_valid(ruby: &str) -> bool {
    ruby_prism::parse(ruby.as_bytes()).errors().next().is_none()
}

/// The list of calls is left empty unless it is asked for.
pub(crate) fn parse(ruby: &str, with_calls: bool) -> Result<(Parsed, tree::Node), Unreadable> {
    let beyond = |code, message| Unreadable::Beyond(Reason::new(code, message));
    let too_deep = || {
        beyond(
            "too-deep",
            format!("it nests more than {} deep", convert::DEEPEST),
        )
    };
    if ruby.len() > LARGEST {
        return Err(beyond("too-large", "its Ruby is over 1 MiB".to_owned()));
    }
    let result = ruby_prism::parse(ruby.as_bytes());
    if let Some(error) = result.errors().next() {
        let (offset, message) = (span(&error.location()).start, text(error.message()));
        let is_limit = message.contains("nesting too deep");
        return Err(if is_limit {
            too_deep()
        } else {
            Unreadable::Syntax { offset, message }
        });
    }
    let tree = convert::convert(&result.node()).ok_or_else(too_deep)?;

    let mut parsed = Parsed {
        other_encoding: ruby.lines().take(2).any(names_other_encoding),
        ..Parsed::default()
    };
    if with_calls {
        parsed.visit(&result.node());
    }
    Ok((parsed, tree))
}

/// Ruby finds `coding:` or `coding=` anywhere in the comment, which is more than Prism's magic comments list.
fn names_other_encoding(line: &str) -> bool {
    let line = line.trim_start_matches('\u{feff}').trim_start();
    let comment = line.strip_prefix('#').unwrap_or_default().to_lowercase();
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    comment.split("coding").skip(1).any(|rest| {
        let value = rest.trim_start().strip_prefix([':', '=']);
        value.is_some_and(|v| v.trim_start().split(|c| !is_name(c)).next() != Some("utf-8"))
    })
}

impl<'pr> Visit<'pr> for Parsed {
    fn visit_call_node(&mut self, node: &CallNode<'pr>) {
        let call = Call {
            span: span(&node.location()),
            name: text(node.name().as_slice()),
            receiver: receiver(node),
            arguments: node.arguments().map_or_else(Vec::new, |list| {
                list.arguments().iter().map(|a| Argument::new(&a)).collect()
            }),
            has_block: node.block().is_some(),
            has_literal_block: node
                .block()
                .is_some_and(|block| block.as_block_node().is_some()),
            head: head(node),
            has_parentheses: node.opening_loc().is_some(),
        };
        let is_command = node.opening_loc().is_none() && !node.is_variable_call();
        if call.receiver == Receiver::Implicit && is_command {
            self.commands.insert(call.name.clone());
        }
        self.calls.push(call);
        ruby_prism::visit_call_node(self, node);
    }

    // `defined?(link_to)` asks about the call; it does not make it.
    fn visit_defined_node(&mut self, _node: &DefinedNode<'pr>) {}

    // A fold declares temporaries, which have no place in a parameter list.
    fn visit_parameters_node(&mut self, _node: &ParametersNode<'pr>) {}
}

fn head(call: &CallNode<'_>) -> Span {
    let whole = span(&call.location());
    let first = call.arguments().map(|list| span(&list.location()).start);
    let name = call.opening_loc().or_else(|| call.message_loc());
    whole.start
        ..first
            .or(name.map(|name| span(&name).end))
            .unwrap_or(whole.end)
}

fn receiver(call: &CallNode<'_>) -> Receiver {
    let Some(node) = call.receiver() else {
        return Receiver::Implicit;
    };
    if let Some(variable) = node.as_instance_variable_read_node() {
        return Receiver::InstanceVariable(text(variable.name().as_slice()));
    }
    if let Some(local) = node.as_local_variable_read_node()
        && !call.is_safe_navigation()
    {
        return Receiver::Local(text(local.name().as_slice()));
    }
    match node.as_call_node() {
        Some(name) if name.is_variable_call() && !call.is_safe_navigation() => {
            Receiver::Method(text(name.name().as_slice()))
        }
        _ => Receiver::Other,
    }
}

pub(crate) fn span(location: &Location<'_>) -> Span {
    location.start() as usize..location.end() as usize
}

fn span_of(node: &Node<'_>) -> Span {
    span(&node.location())
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
