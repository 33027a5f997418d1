//! The app's code, indexed: its classes, and every body that can run.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::facts::{App, Class, Facts, Model, Role, Source, SourceKind};
use crate::syntax::tree::{Call, Def, Expr, Node, Parameter};

pub(crate) type ClassId = usize;
pub(crate) type BodyId = usize;

/// The class or module that a method belongs to, or its singleton class.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) struct Owner {
    pub class: ClassId,
    pub singleton: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BodyKind {
    Method,
    Scope,
    /// A block that a callback or a route to one runs on an instance.
    Callback,
    Template,
}

pub(crate) struct Body<'a> {
    pub kind: BodyKind,
    pub file: usize,
    pub owner: Option<Owner>,
    /// The classes whose bodies enclose it, outermost first.
    pub nesting: Rc<[ClassId]>,
    pub name: &'a str,
    pub parameters: &'a [Parameter],
    pub node: &'a Node,
    /// The block of the Sorbet `sig` before it.
    pub sig: Option<&'a Node>,
}

pub(crate) struct Program<'a> {
    pub facts: &'a Facts,
    pub app: &'a App,
    pub bodies: Vec<Body<'a>>,
    /// For each source, its tree.
    pub trees: Vec<Option<&'a Node>>,
    classes: Vec<(&'a str, &'a Class)>,
    ids: FxHashMap<&'a str, ClassId>,
    ancestors: Vec<Vec<ClassId>>,
    descendants: Vec<Vec<ClassId>>,
    methods: FxHashMap<(Owner, &'a str), BodyId>,
    /// Each `attr_reader` and its kin.
    pub readers: FxHashSet<(Owner, &'a str)>,
    /// None where several helpers have the name.
    helpers: FxHashMap<&'a str, Option<BodyId>>,
    templates: FxHashMap<&'a str, Vec<BodyId>>,
    defined: FxHashSet<&'a str>,
    /// For each partial's name, the number of folders that have one.
    partials: FxHashMap<&'a str, usize>,
}

#[derive(Clone)]
struct Place {
    file: usize,
    owner: Option<Owner>,
    nesting: Rc<[ClassId]>,
}

impl<'a> Program<'a> {
    pub fn new(facts: &'a Facts, trees: Vec<Option<&'a Node>>) -> Self {
        let classes: Vec<_> = facts.app.classes.iter().map(|(n, c)| (&**n, c)).collect();
        let ids: FxHashMap<_, _> = classes.iter().zip(0..).map(|(c, id)| (c.0, id)).collect();
        let known = |class: &Class| -> Vec<_> {
            let names = class.ancestors.iter();
            names.filter_map(|name| ids.get(&**name).copied()).collect()
        };
        let ancestors: Vec<_> = classes.iter().map(|(_, class)| known(class)).collect();
        let mut descendants = vec![Vec::new(); classes.len()];
        for (class, ancestors) in ancestors.iter().enumerate() {
            ancestors.iter().for_each(|&a| descendants[a].push(class));
        }
        let mut program = Self {
            facts,
            app: &facts.app,
            bodies: Vec::new(),
            trees: trees.clone(),
            classes,
            ids,
            ancestors,
            descendants,
            methods: FxHashMap::default(),
            readers: FxHashSet::default(),
            helpers: FxHashMap::default(),
            templates: FxHashMap::default(),
            defined: FxHashSet::default(),
            partials: FxHashMap::default(),
        };
        let files = facts
            .app
            .templates
            .iter()
            .flatten()
            .filter_map(|path| path.rsplit('/').next());
        for name in files.filter_map(|file| file.strip_prefix('_')) {
            *program.partials.entry(name).or_default() += 1;
        }
        for (file, tree) in trees.into_iter().enumerate() {
            let (owner, nesting) = (None, Rc::default());
            let place = Place {
                file,
                owner,
                nesting,
            };
            tree.inspect(|tree| program.index(tree, &place));
        }
        program
    }

    pub fn source(&self, body: &Body<'_>) -> &'a Source {
        &self.facts.sources[body.file]
    }

    pub fn name(&self, class: ClassId) -> &'a str {
        self.classes[class].0
    }

    pub fn class(&self, class: ClassId) -> &'a Class {
        self.classes[class].1
    }

    pub fn class_count(&self) -> usize {
        self.classes.len()
    }

    pub fn model(&self, class: ClassId) -> Option<&'a Model> {
        self.class(class).model.as_ref()
    }

    pub fn id(&self, name: &str) -> Option<ClassId> {
        self.ids.get(name).copied()
    }

    pub fn ancestors(&self, class: ClassId) -> &[ClassId] {
        &self.ancestors[class]
    }

    /// Itself included.
    pub fn descendants(&self, class: ClassId) -> &[ClassId] {
        &self.descendants[class]
    }

    /// The nearest superclass of both, if that is the app's own and could have instances.
    pub fn common_class(&self, a: ClassId, b: ClassId) -> Option<ClassId> {
        let is_concrete = |class: &Class| class.role != Role::Model || class.model.is_some();
        let fits = |class: &Class| !class.is_module && !class.is_foreign && is_concrete(class);
        let mut shared = self.ancestors[a].iter().copied();
        shared.find(|&class| fits(self.class(class)) && self.ancestors[b].contains(&class))
    }

    /// What `self` is in a module's methods: the one class that includes it, if there is just one.
    pub fn host(&self, module: ClassId) -> ClassId {
        if !self.class(module).is_module {
            return module;
        }
        let all = self.descendants[module].iter().copied();
        let mut includers = all.filter(|&class| !self.class(class).is_module);
        let first = includers.next();
        let host =
            first.and_then(|first| includers.try_fold(first, |a, b| self.common_class(a, b)));
        host.filter(|&host| self.ancestors[host].contains(&module))
            .unwrap_or(module)
    }

    pub fn constant(&self, path: &str, nesting: &[ClassId]) -> Option<ClassId> {
        if let Some(absolute) = path.strip_prefix("::") {
            return self.id(absolute);
        }
        let within = |&class: &ClassId| self.id(&format!("{}::{path}", self.name(class)));
        nesting
            .iter()
            .rev()
            .find_map(within)
            .or_else(|| self.id(path))
    }

    /// The owner of each definition that a call might reach, nearest first.
    pub fn lookup(&self, class: ClassId, singleton: bool) -> impl Iterator<Item = Owner> {
        self.ancestors[class]
            .iter()
            .map(move |&class| Owner { class, singleton })
    }

    pub fn method(&self, class: ClassId, singleton: bool, name: &'a str) -> Option<BodyId> {
        let mut owners = self.lookup(class, singleton);
        owners.find_map(|owner| self.methods.get(&(owner, name)).copied())
    }

    pub fn defines_on(&self, class: ClassId, name: &str) -> bool {
        let mut owners = self.lookup(class, true);
        owners.any(|owner| self.methods.contains_key(&(owner, name)))
    }

    pub fn helper(&self, name: &str) -> Option<Option<BodyId>> {
        self.helpers.get(name).copied()
    }

    /// One for each format and variant.
    pub fn templates(&self, virtual_path: &str) -> &[BodyId] {
        self.templates.get(virtual_path).map_or(&[], Vec::as_slice)
    }

    pub fn partials_named(&self, name: &str) -> usize {
        self.partials.get(name).copied().unwrap_or_default()
    }

    /// Whether the app defines a method of this name anywhere.
    pub fn defines(&self, name: &str) -> bool {
        self.defined.contains(name)
    }

    fn index(&mut self, node: &'a Node, place: &Place) {
        let mut sig = None;
        for statement in node.statements() {
            match &statement.expr {
                Expr::Namespace(name, body) => {
                    self.index(body, &self.enter(name.as_deref(), place))
                }
                Expr::Def(def) => self.add_method(def, place, sig.take()),
                Expr::Call(call) if call.name == "sig" => {
                    sig = call.block.as_ref().map(|b| &b.body)
                }
                Expr::Call(call) if call.receiver.is_none() => self.index_macro(call, place),
                Expr::If(nodes) => nodes[1..]
                    .iter()
                    .for_each(|branch| self.index(branch, place)),
                _ => {}
            }
        }
    }

    fn enter(&self, name: Option<&str>, place: &Place) -> Place {
        // A concern's `ClassMethods` extends whatever includes the concern.
        let Some(name) = name.filter(|name| *name != "ClassMethods") else {
            let singleton = true;
            let owner = place.owner.map(|owner| Owner { singleton, ..owner });
            return Place {
                owner,
                ..place.clone()
            };
        };
        let class = self.constant(name, &place.nesting);
        let singleton = false;
        Place {
            file: place.file,
            owner: class.map(|class| Owner { class, singleton }),
            nesting: place.nesting.iter().copied().chain(class).collect(),
        }
    }

    fn add_method(&mut self, def: &'a Def, place: &Place, sig: Option<&'a Node>) {
        let source = &self.facts.sources[place.file];
        let mut place = place.clone();
        place
            .owner
            .iter_mut()
            .for_each(|owner| owner.singleton |= def.singleton);
        let is_template = source.kind == SourceKind::Template;
        let kind = if is_template {
            BodyKind::Template
        } else {
            BodyKind::Method
        };
        let body = self.add(kind, &def.name, &def.parameters, &def.body, &place);
        self.bodies[body].sig = sig;
        self.defined.insert(&def.name);

        if let Some(path) = source.virtual_path.as_deref() {
            self.templates.entry(path).or_default().push(body);
        }
        if self.is_helper(&self.bodies[body]) {
            let entry = self.helpers.entry(&def.name);
            entry
                .and_modify(|other| *other = None)
                .or_insert(Some(body));
        }
    }

    pub fn is_helper(&self, body: &Body<'_>) -> bool {
        let in_module = |owner: Owner| !owner.singleton && self.class(owner.class).is_module;
        self.source(body).kind == SourceKind::Helper && body.owner.is_some_and(in_module)
    }

    fn index_macro(&mut self, call: &'a Call, place: &Place) {
        let lambdas = call
            .arguments
            .iter()
            .filter_map(|argument| match &argument.expr {
                Expr::Lambda(block) => Some(&**block),
                _ => argument.call().and_then(|call| call.block.as_ref()),
            });
        let mut blocks = lambdas.chain(&call.block);
        let words = call.arguments.iter().filter_map(Node::word);
        match call.name.as_str() {
            "class_methods" => blocks.for_each(|b| self.index(&b.body, &self.enter(None, place))),
            "included" | "prepended" | "with_options" => {
                blocks.for_each(|b| self.index(&b.body, place))
            }
            "attr_reader" | "attr_accessor" => {
                for name in words {
                    self.readers.extend(place.owner.map(|owner| (owner, name)));
                    self.defined.insert(name);
                }
            }
            "scope" => {
                if let (Some(name), Some(block)) = (words.into_iter().next(), blocks.next()) {
                    let place = self.enter(None, place);
                    self.add(
                        BodyKind::Scope,
                        name,
                        &block.parameters,
                        &block.body,
                        &place,
                    );
                }
            }
            name if [
                "before_",
                "after_",
                "around_",
                "validate",
                "rescue_from",
                "route",
                "hash_branch",
            ]
            .iter()
            .any(|p| name.starts_with(p)) =>
            {
                for block in blocks {
                    self.add(
                        BodyKind::Callback,
                        "",
                        &block.parameters,
                        &block.body,
                        place,
                    );
                }
            }
            // `private def`.
            _ => call
                .arguments
                .iter()
                .filter(|a| matches!(a.expr, Expr::Def(_)))
                .for_each(|def| self.index(def, place)),
        }
    }

    fn add(
        &mut self,
        kind: BodyKind,
        name: &'a str,
        parameters: &'a [Parameter],
        node: &'a Node,
        place: &Place,
    ) -> BodyId {
        let id = self.bodies.len();
        if let Some(owner) = place.owner.filter(|_| kind != BodyKind::Callback) {
            self.methods.insert((owner, name), id);
        }
        let Place {
            file,
            owner,
            nesting,
        } = place.clone();
        let sig = None;
        self.bodies.push(Body {
            kind,
            file,
            owner,
            nesting,
            name,
            parameters,
            node,
            sig,
        });
        id
    }
}
