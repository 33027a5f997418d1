//! Splits a query into its shape and its leaves.
//!
//! The shape is a string that holds all that decides the query's fixed text: node classes, identifiers and
//! which comparisons are with nil. The leaves are the objects that hold values, in the order SQL writes them.
//! Ruby says how each Arel class is laid out; an object of any other class refuses the whole query.

use magnus::rb_sys::{AsRawId, AsRawValue, FromRawValue};
use magnus::{Error, Object, RArray, RClass, RHash, RModule, Ruby, Value, function};
use once_cell::sync::OnceCell;
use rb_sys::{ID, VALUE, ruby_coderange_type as Coderange};
use rustc_hash::FxHashMap;

use crate::scalar::{class_of, each_pair, is_utf8, plain_array, plain_hash};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("use_arel", function!(use_arel, 2))?;
    native.define_singleton_method("tree_shape", function!(tree_shape, 2))?;
    native.define_singleton_method("relation_shape", function!(relation_shape, 4))
}

const MAX_DEPTH: usize = 48;
const MAX_SHAPE_BYTES: usize = 16 * 1024;
/// Literals that Rails writes itself. Any other may hold somebody's data, so it is a leaf.
const FIXED_LITERALS: [&[u8]; 2] = [b"*", b"1 AS one"];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Branch,
    /// A branch whose visitor adds a limit where there is only an offset.
    Statement,
    /// A branch, unless its right side is an array: then Rails writes all of it.
    Membership,
    /// A branch that is a leaf as well.
    List,
    /// A leaf whose only field holds its value.
    Value,
    Opaque,
    Literal,
    Table,
    TableAlias,
    Attribute,
    WhereClause,
}

#[derive(Clone, Copy)]
enum Role {
    Node,
    /// The right side of a comparison that turns into `IS NULL`.
    Operand,
    Required,
    Absent,
    Name,
}

struct Layout {
    tag: u8,
    kind: Kind,
    fields: Vec<(ID, Role)>,
}

/// What a key of a relation's values does to its SQL. Those that write it are in SQL's order.
#[derive(Clone, Copy, PartialEq)]
enum Clause {
    Select,
    Joins,
    Where,
    Group,
    Having,
    Order,
    Limit,
    Offset,
    Distinct,
    Absent,
    Ignored,
}

const WRITING_CLAUSES: usize = Clause::Distinct as usize + 1;

struct Arel {
    layouts: FxHashMap<VALUE, Layout>,
    clauses: FxHashMap<VALUE, Clause>,
    right: ID,
    limit: ID,
    offset: ID,
}

static AREL: OnceCell<Arel> = OnceCell::new();

type Description = (RClass, String, Vec<(String, String)>);

fn use_arel(ruby: &Ruby, layouts: RArray, clauses: Vec<(String, String)>) -> Result<(), Error> {
    let id = |name: &str| ruby.intern(name).as_raw();
    let unknown = |word: &str| Error::new(ruby.exception_arg_error(), format!("unknown: {word}"));
    let mut arel = Arel {
        layouts: FxHashMap::default(),
        clauses: FxHashMap::default(),
        right: id("@right"),
        limit: id("@limit"),
        offset: id("@offset"),
    };
    for index in 0..layouts.len() {
        let (class, kind, fields): Description = layouts.entry(index as isize)?;
        ruby.gc_register_mark_object(class);
        let field = |(name, role): &(String, String)| {
            Ok((id(name), role_named(role).ok_or_else(|| unknown(role))?))
        };
        let layout = Layout {
            tag: Tag::FirstClass as u8 + index as u8,
            kind: kind_named(&kind).ok_or_else(|| unknown(&kind))?,
            fields: fields.iter().map(field).collect::<Result<_, Error>>()?,
        };
        arel.layouts.insert(class.as_raw(), layout);
    }
    for (key, clause) in &clauses {
        // SAFETY: an interned ID has a symbol that never moves or dies.
        let symbol = unsafe { rb_sys::rb_id2sym(id(key)) };
        // SAFETY: as above.
        unsafe { rb_sys::rb_gc_register_mark_object(symbol) };
        let clause = clause_named(clause).ok_or_else(|| unknown(clause))?;
        arel.clauses.insert(symbol, clause);
    }
    AREL.get_or_init(|| arel);
    Ok(())
}

fn kind_named(name: &str) -> Option<Kind> {
    Some(match name {
        "branch" => Kind::Branch,
        "statement" => Kind::Statement,
        "membership" => Kind::Membership,
        "list" => Kind::List,
        "value" => Kind::Value,
        "opaque" => Kind::Opaque,
        "literal" => Kind::Literal,
        "table" => Kind::Table,
        "table_alias" => Kind::TableAlias,
        "attribute" => Kind::Attribute,
        "where_clause" => Kind::WhereClause,
        _ => return None,
    })
}

fn role_named(name: &str) -> Option<Role> {
    Some(match name {
        "node" => Role::Node,
        "operand" => Role::Operand,
        "required" => Role::Required,
        "absent" => Role::Absent,
        "name" => Role::Name,
        _ => return None,
    })
}

fn clause_named(name: &str) -> Option<Clause> {
    Some(match name {
        "select" => Clause::Select,
        "joins" => Clause::Joins,
        "where" => Clause::Where,
        "group" => Clause::Group,
        "having" => Clause::Having,
        "order" => Clause::Order,
        "limit" => Clause::Limit,
        "offset" => Clause::Offset,
        "distinct" => Clause::Distinct,
        "absent" => Clause::Absent,
        "ignored" => Clause::Ignored,
        _ => return None,
    })
}

/// The shape of an Arel tree. Its leaves are appended to `leaves`.
fn tree_shape(node: Value, leaves: RArray) -> Option<Value> {
    let mut walk = Walk::new(leaves)?;
    walk.node(node.as_raw(), false)?;
    walk.finish()
}

/// The shape of the query that `build_arel` makes from a relation's table and values.
/// `schema` stands for whatever else the SQL depends on.
fn relation_shape(schema: u64, table: Value, values: Value, leaves: RArray) -> Option<Value> {
    let mut walk = Walk::new(leaves)?;
    let clauses = walk.clauses(plain_hash(values)?)?;
    let clause = |clause: Clause| clauses[clause as usize];
    walk.tag(Tag::Relation);
    walk.shape.extend(schema.to_le_bytes());
    walk.node(table.as_raw(), false)?;

    walk.each(clause(Clause::Select), Walk::column)?;
    walk.each(clause(Clause::Joins), Walk::join)?;
    walk.predicates(clause(Clause::Where))?;
    let before = leaves.len();
    let groups = walk.each(clause(Clause::Group), Walk::column)?;
    // Some versions drop a repeated group, which only its leaves could tell.
    (groups < 2 || leaves.len() == before).then_some(())?;
    walk.predicates(clause(Clause::Having))?;
    walk.each(clause(Clause::Order), Walk::fragment)?;
    for count in [clause(Clause::Limit), clause(Clause::Offset)] {
        (rb_sys::NIL_P(count) || rb_sys::FIXNUM_P(count)).then_some(())?;
        walk.flag(rb_sys::TEST(count));
    }
    walk.flag(rb_sys::TEST(clause(Clause::Distinct)));
    walk.finish()
}

enum Tag {
    Nil,
    True,
    False,
    Integer,
    Symbol,
    String,
    Array,
    End,
    Leaf,
    Text,
    Relation,
    FirstClass,
}

struct Walk {
    arel: &'static Arel,
    shape: Vec<u8>,
    leaves: RArray,
    depth: usize,
}

impl Walk {
    fn new(leaves: RArray) -> Option<Self> {
        Some(Self {
            arel: AREL.get()?,
            shape: Vec::with_capacity(256),
            leaves,
            depth: 0,
        })
    }

    fn finish(self) -> Option<Value> {
        // SAFETY: Ruby copies the bytes.
        (self.shape.len() <= MAX_SHAPE_BYTES).then(|| unsafe {
            let (bytes, length) = (self.shape.as_ptr(), self.shape.len());
            Value::from_raw(rb_sys::rb_str_new(bytes.cast(), length as _))
        })
    }

    fn clauses(&self, values: RHash) -> Option<[VALUE; WRITING_CLAUSES]> {
        let mut clauses = [rb_sys::Qnil as VALUE; WRITING_CLAUSES];
        each_pair(values, |key, value| {
            match *self.arel.clauses.get(&key.as_raw())? {
                Clause::Ignored => {}
                Clause::Absent => is_absent(value.as_raw()).then_some(())?,
                clause => clauses[clause as usize] = value.as_raw(),
            }
            Some(())
        })?;
        Some(clauses)
    }

    fn predicates(&mut self, clause: VALUE) -> Option<usize> {
        if rb_sys::NIL_P(clause) {
            return self.each(clause, Self::fragment);
        }
        let layout = self.layout(clause)?;
        (layout.kind == Kind::WhereClause).then_some(())?;
        self.each(field(clause, layout.fields.first()?.0), Self::fragment)
    }

    /// Returns how many there were. Nil is an empty list.
    fn each(&mut self, list: VALUE, visit: fn(&mut Self, VALUE) -> Option<()>) -> Option<usize> {
        let length = match rb_sys::NIL_P(list) {
            true => 0,
            false => plain_array(value(list))?.len(),
        };
        for index in 0..length {
            // SAFETY: `list` is an Array.
            visit(self, unsafe { rb_sys::rb_ary_entry(list, index as _) })?;
        }
        self.tag(Tag::End);
        Some(length)
    }

    /// Rails looks a bare word up among the columns, and a dotted one among the joined tables.
    fn column(&mut self, column: VALUE) -> Option<()> {
        if is_symbol(column) {
            is_identifier(symbol_text(column)?).then_some(())?;
            return self.name(column);
        }
        if !self.is_string(column) {
            return self.fragment(column);
        }
        let text = text(column)?;
        if is_identifier(text) {
            self.string_class(column)?;
            return self.text(text);
        }
        let is_dotted = text.contains(&b'.') && text.iter().all(|&b| is_word(b) || b == b'.');
        (!is_dotted).then(|| self.fragment(column))?
    }

    /// Rails strips a join that is a string.
    fn join(&mut self, join: VALUE) -> Option<()> {
        if self.is_string(join) {
            let text = text(join)?;
            (text.first()?.is_ascii_graphic() && text.last()?.is_ascii_graphic()).then_some(())?;
        }
        self.fragment(join)
    }

    /// A node, or SQL in a string. Rails drops blank strings.
    fn fragment(&mut self, fragment: VALUE) -> Option<()> {
        if !self.is_string(fragment) {
            self.layout(fragment)?;
            return self.node(fragment, false);
        }
        let is_blank = !text(fragment)?.iter().any(u8::is_ascii_graphic);
        (!is_blank).then(|| self.literal(fragment))?
    }

    fn node(&mut self, node: VALUE, is_operand: bool) -> Option<()> {
        if rb_sys::FIXNUM_P(node) {
            self.tag(Tag::Integer);
            return self.leaf(node);
        }
        if rb_sys::SPECIAL_CONST_P(node) {
            return self.special(node);
        }
        self.depth += 1;
        (self.depth <= MAX_DEPTH && self.shape.len() <= MAX_SHAPE_BYTES).then_some(())?;
        match self.layout(node) {
            Some(layout) => self.laid_out(node, layout, is_operand)?,
            None => {
                self.tag(Tag::Array);
                self.each(node, |walk, element| walk.node(element, false))?;
            }
        }
        self.depth -= 1;
        Some(())
    }

    fn laid_out(&mut self, node: VALUE, layout: &Layout, is_operand: bool) -> Option<()> {
        self.shape.push(layout.tag);
        match layout.kind {
            Kind::Branch | Kind::Table | Kind::TableAlias => self.fields(node, layout),
            Kind::Statement => {
                let has = |id| rb_sys::TEST(field(node, id));
                (has(self.arel.limit) || !has(self.arel.offset))
                    .then(|| self.fields(node, layout))?
            }
            Kind::Membership => {
                let right = value(field(node, self.arel.right));
                match RArray::from_value(right) {
                    Some(list) => (!list.is_empty()).then(|| self.leaf(node))?,
                    None => self.fields(node, layout),
                }
            }
            Kind::List => self.leaf(node).and_then(|()| self.fields(node, layout)),
            Kind::Value => {
                let is_nil = rb_sys::NIL_P(field(node, layout.fields.first()?.0));
                (is_operand || !is_nil).then_some(())?;
                self.flag(is_nil);
                self.leaf(node)
            }
            Kind::Opaque => self.leaf(node),
            Kind::Literal => self.literal(node),
            Kind::Attribute => self.attribute(node),
            Kind::WhereClause => None,
        }
    }

    fn fields(&mut self, node: VALUE, layout: &Layout) -> Option<()> {
        layout.fields.iter().try_for_each(|&(id, role)| {
            let child = field(node, id);
            match role {
                Role::Node => self.node(child, false),
                Role::Operand => self.node(child, true),
                Role::Required => rb_sys::TEST(child).then(|| self.node(child, false))?,
                Role::Absent => is_absent(child).then_some(()),
                Role::Name => self.name(child),
            }
        })
    }

    /// Only its table's name is written, even where that table is a subquery.
    fn attribute(&mut self, attribute: VALUE) -> Option<()> {
        // SAFETY: an Arel attribute is a Struct of a relation and a name.
        let member = |index| unsafe { rb_sys::rb_struct_aref(attribute, rb_sys::LONG2FIX(index)) };
        let table = member(0);
        let layout = self.layout(table)?;
        self.shape.push(layout.tag);
        match layout.kind {
            Kind::Table => self.fields(table, layout)?,
            Kind::TableAlias => self.name(field(table, self.arel.right))?,
            _ => return None,
        }
        self.name(member(1))
    }

    fn literal(&mut self, string: VALUE) -> Option<()> {
        self.string_class(string)?;
        match text(string).filter(|text| FIXED_LITERALS.contains(text)) {
            Some(text) => self.text(text),
            None => self.leaf(string),
        }
    }

    fn name(&mut self, name: VALUE) -> Option<()> {
        if is_symbol(name) {
            self.tag(Tag::Symbol);
            return self.text(symbol_text(name)?);
        }
        if rb_sys::SPECIAL_CONST_P(name) {
            return self.special(name);
        }
        self.string_class(name)?;
        let text = text(name)?;
        // A literal is written unquoted, so it could be any SQL at all.
        let is_name = |&byte: &u8| is_word(byte) || b"*\"`".contains(&byte);
        (is_plain_string(name) || text.iter().all(is_name)).then(|| self.text(text))?
    }

    fn string_class(&mut self, string: VALUE) -> Option<()> {
        if is_plain_string(string) {
            self.tag(Tag::String);
            return Some(());
        }
        let layout = self.layout(string).filter(|l| l.kind == Kind::Literal)?;
        self.shape.push(layout.tag);
        self.special(field(string, layout.fields.first()?.0))
    }

    fn special(&mut self, special: VALUE) -> Option<()> {
        self.tag(match special {
            _ if rb_sys::NIL_P(special) => Tag::Nil,
            _ if special == rb_sys::Qtrue as VALUE => Tag::True,
            _ if special == rb_sys::Qfalse as VALUE => Tag::False,
            _ => return None,
        });
        Some(())
    }

    fn text(&mut self, text: &[u8]) -> Option<()> {
        self.tag(Tag::Text);
        self.shape.push(u8::try_from(text.len()).ok()?);
        self.shape.extend_from_slice(text);
        Some(())
    }

    fn leaf(&mut self, leaf: VALUE) -> Option<()> {
        self.tag(Tag::Leaf);
        self.leaves.push(value(leaf)).ok()
    }

    fn flag(&mut self, flag: bool) {
        self.tag(if flag { Tag::True } else { Tag::False });
    }

    fn tag(&mut self, tag: Tag) {
        self.shape.push(tag as u8);
    }

    fn layout(&self, node: VALUE) -> Option<&'static Layout> {
        self.arel.layouts.get(&class_of(value(node)))
    }

    fn is_string(&self, object: VALUE) -> bool {
        is_plain_string(object) || self.layout(object).is_some_and(|l| l.kind == Kind::Literal)
    }
}

fn value(raw: VALUE) -> Value {
    // SAFETY: everything walked is reachable from an argument.
    unsafe { Value::from_raw(raw) }
}

fn field(object: VALUE, name: ID) -> VALUE {
    // SAFETY: this neither raises nor calls Ruby code.
    unsafe { rb_sys::rb_attr_get(object, name) }
}

fn is_absent(object: VALUE) -> bool {
    rb_sys::NIL_P(object) || plain_array(value(object)).is_some_and(|array| array.is_empty())
}

fn is_plain_string(object: VALUE) -> bool {
    // SAFETY: Ruby sets its class globals before it loads any extension.
    class_of(value(object)) == unsafe { rb_sys::rb_cString }
}

fn is_symbol(object: VALUE) -> bool {
    // SAFETY: any live object may be asked.
    unsafe { rb_sys::RB_SYMBOL_P(object) }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn is_identifier(text: &[u8]) -> bool {
    text.first().is_some_and(|first| !first.is_ascii_digit()) && text.iter().copied().all(is_word)
}

fn symbol_text<'a>(symbol: VALUE) -> Option<&'a [u8]> {
    // SAFETY: the caller passes a Symbol.
    text(unsafe { rb_sys::rb_sym2str(symbol) })
}

/// The bytes of a String that is ASCII or valid UTF-8. They are good until the next Ruby allocation.
fn text<'a>(string: VALUE) -> Option<&'a [u8]> {
    // SAFETY: the caller passes a String.
    unsafe {
        let range = rb_sys::rb_enc_str_coderange(string);
        let is_ascii = range == Coderange::RUBY_ENC_CODERANGE_7BIT as i32;
        let is_valid = range == Coderange::RUBY_ENC_CODERANGE_VALID as i32;
        (is_ascii || (is_valid && is_utf8(string))).then(|| {
            let length = rb_sys::RSTRING_LEN(string) as usize;
            std::slice::from_raw_parts(rb_sys::RSTRING_PTR(string).cast(), length)
        })
    }
}
