//! The types, and how two of them join. Every chain of joins is short, which is why the fixpoint ends.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::program::{ClassId, Program};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Type {
    pub kind: Kind,
    pub nilable: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    /// Nothing has flowed here yet. With `nilable`, only nil has.
    Never,
    Unknown,
    /// One of Ruby's own, by its name in RBS.
    Core(&'static str),
    /// Its items are never arrays themselves.
    Array(Box<Type>),
    /// A record has preloads if it is one of a list.
    Instance(ClassId, Preloads),
    Class(ClassId),
    Relation(ClassId, Preloads),
    View,
}

/// The associations that a relation loads along with its records. None where that is not known.
pub(crate) type Preloads = Option<Arc<BTreeSet<String>>>;

pub(crate) const CORE: &[&str] = &[
    "bool",
    "::Integer",
    "::Float",
    "::BigDecimal",
    "::String",
    "::Symbol",
    "::Date",
    "::Time",
    "::ActiveSupport::TimeWithZone",
    HASH,
];
const HASH: &str = "::Hash[untyped, untyped]";

impl Type {
    pub const NEVER: Self = Self::of(Kind::Never);
    pub const UNKNOWN: Self = Self::of(Kind::Unknown);
    pub const BOOLEAN: Self = Self::of(Kind::Core("bool"));
    pub const INTEGER: Self = Self::of(Kind::Core("::Integer"));
    pub const FLOAT: Self = Self::of(Kind::Core("::Float"));
    pub const STRING: Self = Self::of(Kind::Core("::String"));
    pub const SYMBOL: Self = Self::of(Kind::Core("::Symbol"));
    pub const HASH: Self = Self::of(Kind::Core(HASH));
    pub const NIL: Self = Self {
        kind: Kind::Never,
        nilable: true,
    };

    pub const fn of(kind: Kind) -> Self {
        let nilable = false;
        Self { kind, nilable }
    }

    pub fn instance(class: ClassId) -> Self {
        Self::of(Kind::Instance(class, None))
    }

    pub fn array(item: Self) -> Self {
        let is_nested = matches!(item.kind, Kind::Array(_));
        let item = if is_nested { Self::UNKNOWN } else { item };
        Self::of(Kind::Array(Box::new(item)))
    }

    pub fn nilable_if(mut self, nilable: bool) -> Self {
        self.nilable = (self.nilable || nilable) && self.kind != Kind::Unknown;
        self
    }

    pub fn not_nil(self) -> Self {
        Self::of(self.kind)
    }

    /// What `each` yields.
    pub fn item(&self) -> Self {
        match &self.kind {
            Kind::Array(item) => (**item).clone(),
            Kind::Relation(model, preloads) => Self::of(Kind::Instance(*model, preloads.clone())),
            Kind::Never => Self::NEVER,
            _ => Self::UNKNOWN,
        }
    }

    /// One item, taken by itself.
    pub fn alone(self) -> Self {
        match self.kind {
            Kind::Instance(class, _) => Self::instance(class).nilable_if(self.nilable),
            _ => self,
        }
    }

    pub fn join(&self, other: &Self, program: &Program<'_>) -> Self {
        let common = |a: &ClassId, b: &ClassId| program.common_class(*a, *b);
        let kind = match (&self.kind, &other.kind) {
            (Kind::Never, kind) | (kind, Kind::Never) => Some(kind.clone()),
            (a, b) if a == b => Some(a.clone()),
            (Kind::Array(a), Kind::Array(b)) => Some(Kind::Array(Box::new(a.join(b, program)))),
            (Kind::Instance(a, p), Kind::Instance(b, q)) => {
                common(a, b).map(|class| Kind::Instance(class, both(p, q)))
            }
            (Kind::Relation(a, p), Kind::Relation(b, q)) => {
                common(a, b).map(|class| Kind::Relation(class, both(p, q)))
            }
            _ => None,
        };
        Self::of(kind.unwrap_or(Kind::Unknown)).nilable_if(self.nilable || other.nilable)
    }

    pub fn rbs(&self, program: &Program<'_>) -> String {
        let name = |class: &ClassId| program.name(*class);
        let text = match &self.kind {
            Kind::Never if self.nilable => return "nil".to_owned(),
            Kind::Never | Kind::Unknown | Kind::View => return "untyped".to_owned(),
            Kind::Core(name) => (*name).to_owned(),
            Kind::Array(item) => format!("::Array[{}]", item.rbs(program)),
            Kind::Instance(class, _) => format!("::{}", name(class)),
            Kind::Class(class) => format!("singleton(::{})", name(class)),
            Kind::Relation(class, _) => format!("::Roundhouse::Relation[::{}]", name(class)),
        };
        if self.nilable { text + "?" } else { text }
    }
}

/// An association counts as preloaded if it is on any way here, so that no alarm is false.
pub(crate) fn both(a: &Preloads, b: &Preloads) -> Preloads {
    let (a, b) = (a.as_ref()?, b.as_ref()?);
    Some(if b.is_subset(a) {
        a.clone()
    } else {
        Arc::new(a.union(b).cloned().collect())
    })
}
