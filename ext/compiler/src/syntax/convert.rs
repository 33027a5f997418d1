//! Prism's tree to ours. A node that is not named here leaves only the expressions inside it.

use ruby_prism as prism;
use ruby_prism::Visit;

use super::tree::{Block, Call, Def, Expr, Node, Parameter, ParameterKind};
use super::{Span, span, text};

/// Every later stage recurses over the tree, so its depth is bounded here.
pub(crate) const DEEPEST: usize = 1000;

/// None if it nests too deeply.
pub(super) fn convert(root: &prism::Node<'_>) -> Option<Node> {
    let mut converter = Converter::default();
    let node = converter.node(root);
    (!converter.too_deep).then_some(node)
}

#[derive(Default)]
struct Converter {
    made: Vec<Node>,
    depth: usize,
    too_deep: bool,
}

impl Converter {
    fn node(&mut self, node: &prism::Node<'_>) -> Node {
        let (span, start) = (span(&node.location()), self.made.len());
        if !self.too_deep {
            self.visit(node);
        }
        let is_transparent = node.as_parentheses_node().is_some()
            || node.as_program_node().is_some()
            || node.as_implicit_node().is_some()
            || node.as_else_node().is_some();
        let mut made = self.made.split_off(start);
        if made.len() == 1 && (made[0].span == span || is_transparent) {
            return made.remove(0);
        }
        let expr = Expr::Other(made);
        Node { span, expr }
    }

    fn or_nil(&mut self, node: Option<prism::Node<'_>>) -> Node {
        let (span, expr) = (Span::default(), Expr::Nil);
        node.map_or(Node { span, expr }, |node| self.node(&node))
    }

    fn statements(&mut self, node: Option<prism::StatementsNode<'_>>) -> Node {
        self.or_nil(node.map(|statements| statements.as_node()))
    }

    fn list(&mut self, nodes: &prism::NodeList<'_>) -> Vec<Node> {
        nodes.iter().map(|node| self.node(&node)).collect()
    }

    fn arguments(&mut self, node: Option<prism::ArgumentsNode<'_>>) -> Vec<Node> {
        node.map_or_else(Vec::new, |list| self.list(&list.arguments()))
    }

    fn hash(&mut self, elements: &prism::NodeList<'_>) -> Expr {
        let pair = |element: prism::Node<'_>| match element.as_assoc_node() {
            Some(pair) => (self.node(&pair.key()), self.node(&pair.value())),
            None => (other(self.node(&element)), self.or_nil(None)),
        };
        Expr::Hash(elements.iter().map(pair).collect())
    }

    fn parameters(&mut self, node: Option<prism::ParametersNode<'_>>) -> Vec<Parameter> {
        let Some(node) = node else { return Vec::new() };
        let (required, optional) = (node.requireds(), node.optionals());
        let positional = required.iter().chain(optional.iter()).chain(node.rest());
        let mut all: Vec<_> = positional.map(|node| self.parameter(&node)).collect();
        all.extend(node.posts().iter().map(|_| unnamed(ParameterKind::Rest)));
        let keywords = node.keywords();
        let keywords = keywords.iter().chain(node.keyword_rest());
        all.extend(keywords.map(|node| self.parameter(&node)));
        all
    }

    fn parameter(&mut self, node: &prism::Node<'_>) -> Parameter {
        use ParameterKind::{Keyword, Positional, Rest};
        let (name, kind, default) = if let Some(node) = node.as_required_parameter_node() {
            (node.name(), Positional, None)
        } else if let Some(node) = node.as_optional_parameter_node() {
            (node.name(), Positional, Some(node.value()))
        } else if let Some(node) = node.as_required_keyword_parameter_node() {
            (node.name(), Keyword, None)
        } else if let Some(node) = node.as_optional_keyword_parameter_node() {
            (node.name(), Keyword, Some(node.value()))
        } else if node.as_multi_target_node().is_some() {
            return unnamed(Positional);
        } else {
            return unnamed(Rest);
        };
        Parameter {
            name: text(name.as_slice()),
            kind,
            default: default.map(|node| self.node(&node)),
        }
    }

    fn block(&mut self, list: Option<prism::Node<'_>>, body: Option<prism::Node<'_>>) -> Block {
        let parameters = match list.as_ref().map(prism::Node::as_block_parameters_node) {
            Some(Some(list)) => self.parameters(list.parameters()),
            // `it` and `_1`.
            Some(None) => vec![Parameter {
                name: "_1".to_owned(),
                ..unnamed(ParameterKind::Positional)
            }],
            None => Vec::new(),
        };
        let body = self.or_nil(body);
        Block { parameters, body }
    }

    fn set_variable(&mut self, name: &[u8], value: &prism::Node<'_>, lazy: bool) -> Expr {
        let (name, value) = (text(name), Box::new(self.node(value)));
        Expr::SetVariable { name, value, lazy }
    }

    fn namespace(&mut self, path: Option<prism::Node<'_>>, body: Option<prism::Node<'_>>) -> Expr {
        let name = path.map(|path| text(path.location().as_slice()));
        Expr::Namespace(name, Box::new(self.or_nil(body)))
    }
}

fn unnamed(kind: ParameterKind) -> Parameter {
    Parameter {
        name: String::new(),
        kind,
        default: None,
    }
}

fn other(node: Node) -> Node {
    Node {
        span: node.span.clone(),
        expr: Expr::Other(vec![node]),
    }
}

fn unknown() -> Box<Node> {
    Box::new(Node {
        span: Span::default(),
        expr: Expr::Other(Vec::new()),
    })
}

/// Each rule is a visitor's method, its kind of node, and the expression to make of it.
macro_rules! rules {
    ($($visit:ident($kind:ident) |$this:pat_param, $node:ident| $expr:expr;)*) => {$(
        fn $visit(&mut self, $node: &prism::$kind<'pr>) {
            let $this = &mut *self;
            let expr = $expr;
            self.made.push(Node { span: span(&$node.location()), expr });
        }
    )*};
}

impl<'pr> Visit<'pr> for Converter {
    fn visit_branch_node_enter(&mut self, _node: prism::Node<'pr>) {
        self.depth += 1;
        self.too_deep |= self.depth > DEEPEST;
    }

    fn visit_branch_node_leave(&mut self) {
        self.depth -= 1;
    }

    rules! {
        visit_nil_node(NilNode) |_, node| Expr::Nil;
        visit_true_node(TrueNode) |_, node| Expr::Boolean(true);
        visit_false_node(FalseNode) |_, node| Expr::Boolean(false);
        visit_integer_node(IntegerNode) |_, node| Expr::Integer(node.value().try_into().ok());
        visit_float_node(FloatNode) |_, node| Expr::Float;
        visit_string_node(StringNode) |_, node| Expr::String(text(node.unescaped()));
        visit_symbol_node(SymbolNode) |_, node| Expr::Symbol(text(node.unescaped()));
        visit_interpolated_string_node(InterpolatedStringNode) |this, node| Expr::Interpolated(this.list(&node.parts()));
        visit_array_node(ArrayNode) |this, node| Expr::Array(this.list(&node.elements()));
        visit_hash_node(HashNode) |this, node| this.hash(&node.elements());
        visit_keyword_hash_node(KeywordHashNode) |this, node| this.hash(&node.elements());
        visit_splat_node(SplatNode) |this, node| Expr::Splat(vec![this.or_nil(node.expression())]);
        visit_forwarding_arguments_node(ForwardingArgumentsNode) |_, node| Expr::Splat(Vec::new());
        visit_self_node(SelfNode) |_, node| Expr::SelfRef;
        visit_constant_read_node(ConstantReadNode) |_, node| Expr::Constant(text(node.name().as_slice()));
        visit_constant_path_node(ConstantPathNode) |_, node| Expr::Constant(text(node.location().as_slice()));
        // `defined?(link_to)` asks about the call; it does not make it.
        visit_defined_node(DefinedNode) |_, node| Expr::Other(Vec::new());

        visit_local_variable_read_node(LocalVariableReadNode) |_, node| Expr::Local(text(node.name().as_slice()));
        visit_it_local_variable_read_node(ItLocalVariableReadNode) |_, node| Expr::Local("_1".to_owned());
        visit_local_variable_write_node(LocalVariableWriteNode) |this, node| Expr::SetLocal(text(node.name().as_slice()), Box::new(this.node(&node.value())));
        visit_local_variable_target_node(LocalVariableTargetNode) |_, node| Expr::SetLocal(text(node.name().as_slice()), unknown());
        visit_local_variable_or_write_node(LocalVariableOrWriteNode) |this, node| Expr::SetLocal(text(node.name().as_slice()), Box::new(other(this.node(&node.value()))));
        visit_local_variable_and_write_node(LocalVariableAndWriteNode) |this, node| Expr::SetLocal(text(node.name().as_slice()), Box::new(other(this.node(&node.value()))));
        visit_local_variable_operator_write_node(LocalVariableOperatorWriteNode) |this, node| Expr::SetLocal(text(node.name().as_slice()), Box::new(other(this.node(&node.value()))));
        visit_instance_variable_read_node(InstanceVariableReadNode) |_, node| Expr::Variable(text(node.name().as_slice()));
        visit_instance_variable_write_node(InstanceVariableWriteNode) |this, node| this.set_variable(node.name().as_slice(), &node.value(), false);
        visit_instance_variable_or_write_node(InstanceVariableOrWriteNode) |this, node| this.set_variable(node.name().as_slice(), &node.value(), true);
        visit_instance_variable_target_node(InstanceVariableTargetNode) |_, node| Expr::SetVariable { name: text(node.name().as_slice()), value: unknown(), lazy: false };

        visit_statements_node(StatementsNode) |this, node| Expr::Sequence(this.list(&node.body()));
        visit_if_node(IfNode) |this, node| Expr::If(Box::new([this.node(&node.predicate()), this.statements(node.statements()), this.or_nil(node.subsequent())]));
        visit_unless_node(UnlessNode) |this, node| Expr::If(Box::new([this.node(&node.predicate()), this.statements(node.else_clause().and_then(|clause| clause.statements())), this.statements(node.statements())]));
        visit_or_node(OrNode) |this, node| Expr::Or(Box::new([this.node(&node.left()), this.node(&node.right())]));
        visit_and_node(AndNode) |this, node| Expr::And(Box::new([this.node(&node.left()), this.node(&node.right())]));
        visit_case_node(CaseNode) |this, node| {
            let (mut always, mut branches) = (vec![this.or_nil(node.predicate())], Vec::new());
            for when in node.conditions().iter().filter_map(|clause| clause.as_when_node()) {
                always.extend(this.list(&when.conditions()));
                branches.push(this.statements(when.statements()));
            }
            branches.push(this.statements(node.else_clause().and_then(|clause| clause.statements())));
            Expr::Choice(always, branches)
        };
        visit_begin_node(BeginNode) |this, node| {
            let mut branches = vec![this.statements(node.statements())];
            for clause in std::iter::successors(node.rescue_clause(), prism::RescueNode::subsequent) {
                branches.push(this.statements(clause.statements()));
            }
            branches.extend(node.else_clause().map(|clause| this.statements(clause.statements())));
            Expr::Choice(vec![this.statements(node.ensure_clause().and_then(|clause| clause.statements()))], branches)
        };
        visit_return_node(ReturnNode) |this, node| {
            let mut values = this.arguments(node.arguments());
            Expr::Return(Box::new(match values.len() {
                0 => this.or_nil(None),
                1 => values.remove(0),
                _ => Node { span: span(&node.location()), expr: Expr::Array(values) },
            }))
        };

        visit_call_node(CallNode) |this, node| {
            let literal = node.block().and_then(|block| block.as_block_node());
            let passed = node.block().and_then(|block| block.as_block_argument_node());
            Expr::Call(Box::new(Call {
                receiver: node.receiver().map(|receiver| this.node(&receiver)),
                name: text(node.name().as_slice()),
                name_span: span(&node.message_loc().unwrap_or_else(|| node.location())),
                arguments: this.arguments(node.arguments()),
                block: literal.map(|block| this.block(block.parameters(), block.body())),
                block_argument: passed.map(|argument| this.or_nil(argument.expression())),
                safe: node.is_safe_navigation(),
                bare: node.is_variable_call(),
            }))
        };
        visit_lambda_node(LambdaNode) |this, node| Expr::Lambda(Box::new(this.block(node.parameters(), node.body())));
        visit_def_node(DefNode) |this, node| Expr::Def(Box::new(Def {
            name: text(node.name().as_slice()),
            singleton: node.receiver().is_some(),
            parameters: this.parameters(node.parameters()),
            body: this.or_nil(node.body()),
        }));
        visit_class_node(ClassNode) |this, node| this.namespace(Some(node.constant_path()), node.body());
        visit_module_node(ModuleNode) |this, node| this.namespace(Some(node.constant_path()), node.body());
        visit_singleton_class_node(SingletonClassNode) |this, node| this.namespace(None, node.body());
    }
}
