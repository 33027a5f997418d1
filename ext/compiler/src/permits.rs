//! What the passes for parameters and assignment decide, as plain data.

use crate::site::Value;
use crate::syntax::Span;

/// One folded call in the app's code.
pub(crate) enum Typed {
    /// `params[:id]`, or `params.expect(:id)`, which requires it.
    Single {
        params: Span,
        key: Key,
        is_required: bool,
    },
    /// A literal list whose value goes where the compiler cannot see.
    Permitted { params: Span, permit: Permit },
    /// A use of a list's value, or of literal keys.
    Use(Box<Use>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Key {
    pub name: String,
    pub is_symbol: bool,
}

/// One literal call of `permit` or `expect`.
#[derive(Clone, Debug)]
pub(crate) struct Permit {
    pub entry: Entry,
    pub fields: Vec<Field>,
    pub arguments: Vec<Value>,
}

/// How the fields are reached from `params`.
#[derive(Clone, Debug)]
pub(crate) enum Entry {
    /// `params.permit(...)`.
    Permit,
    /// `params.require(key).permit(...)`.
    Require(Key),
    /// `params.expect(key: [...])`.
    Expect(Key),
    /// Any other `expect`. It gives the values of its fields, and not parameters that hold them.
    ExpectEach,
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub key: Key,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// `:title`
    Scalar,
    /// `tags: []`
    Scalars,
    /// `settings: {}`
    Any,
    /// `author: [:name]`
    Nested(Vec<Field>),
    /// `lines: [[:sku]]`
    Many(Vec<Field>),
}

pub(crate) struct Use {
    /// None where the only attributes are the literal pairs.
    pub origin: Option<Origin>,
    /// Those of a `merge`, or of the call itself. In source order, which is the order of evaluation.
    pub pairs: Vec<Pair>,
    pub action: Action,
}

#[derive(Debug)]
pub(crate) struct Origin {
    pub permit: Permit,
    /// The controller's method whose whole body is that call.
    pub method: Option<Method>,
    pub excepted: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Method {
    pub name: String,
    /// Of the source that defines it.
    pub digest: String,
    pub line: usize,
}

pub(crate) struct Pair {
    pub key: Key,
    /// For the shorthand `title:`, the empty span after the colon.
    pub value: Span,
}

pub(crate) enum Action {
    Read(String),
    ToHash,
    Write {
        verb: Verb,
        /// None for `self`.
        receiver: Option<Span>,
        /// The model's name as written. Each model has site methods of its own, and so its own inline caches.
        model: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verb {
    New,
    Build,
    Create,
    CreateOrRaise,
    /// `build` or `new` on a `has_many`, under that name.
    BuildInCollection(&'static str),
    Update,
    UpdateOrRaise,
    Assign,
}

impl Verb {
    pub const ON_MODELS: [Self; 4] = [Self::New, Self::Build, Self::Create, Self::CreateOrRaise];
    pub const ON_RECORDS: [Self; 3] = [Self::Update, Self::UpdateOrRaise, Self::Assign];
    pub const ON_COLLECTIONS: [Self; 2] = [
        Self::BuildInCollection("build"),
        Self::BuildInCollection("new"),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Build => "build",
            Self::Create => "create",
            Self::CreateOrRaise => "create!",
            Self::BuildInCollection(name) => name,
            Self::Update => "update",
            Self::UpdateOrRaise => "update!",
            Self::Assign => "assign_attributes",
        }
    }
}

impl Key {
    /// `BillingAddress` for `billing_address`.
    pub fn title(&self) -> String {
        let words = self.name.split('_').filter(|word| !word.is_empty());
        words
            .map(|word| word[..1].to_uppercase() + &word[1..])
            .collect()
    }
}

impl Shape {
    pub fn fields(&self) -> Option<&[Field]> {
        match self {
            Self::Nested(fields) | Self::Many(fields) => Some(fields),
            _ => None,
        }
    }
}
