//! Digests of files, and of the definitions in them.

use ruby_prism::{Node, StatementsNode};

use crate::syntax::{Span, span};

pub fn digest(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..32].to_owned()
}

/// The first line, last line and digest of each statement in a class or module body, comments and layout aside.
///
/// A `def` or a constant is such a statement, and so is the `delegate` or `attr_reader` that makes a method.
pub fn definition_digests(ruby: &[u8]) -> Vec<(usize, usize, String)> {
    let result = ruby_prism::parse(ruby);
    let mut code = ruby.to_vec();
    for comment in result.comments() {
        let bytes = code[span(&comment.location())].iter_mut();
        bytes.filter(|byte| **byte != b'\n').for_each(|b| *b = b' ');
    }

    let mut spans = Vec::new();
    if let Some(program) = result.node().as_program_node() {
        collect(&program.statements(), &mut spans);
    }
    let starts = result.line_offsets();
    let line = |offset: usize| starts.partition_point(|&start| start as usize <= offset);
    let definition = |span: Span| {
        let lines = code[span.clone()].split(|&byte| byte == b'\n');
        let lines = lines.map(<[u8]>::trim_ascii).filter(|l| !l.is_empty());
        let text = lines.collect::<Vec<_>>().join(&b'\n');
        let digest = digest(&text)[..16].to_owned();
        (line(span.start), line(span.end), digest)
    };
    spans.into_iter().map(definition).collect()
}

fn collect(statements: &StatementsNode<'_>, spans: &mut Vec<Span>) {
    for statement in &statements.body() {
        match body_of(&statement).and_then(|body| body.as_statements_node()) {
            Some(members) => collect(&members, spans),
            None => spans.push(span(&statement.location())),
        }
    }
}

fn body_of<'pr>(node: &Node<'pr>) -> Option<Node<'pr>> {
    match node {
        Node::ClassNode { .. } => node.as_class_node()?.body(),
        Node::ModuleNode { .. } => node.as_module_node()?.body(),
        Node::SingletonClassNode { .. } => node.as_singleton_class_node()?.body(),
        _ => None,
    }
}
