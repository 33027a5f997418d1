//! `Native::Markup`: a folded call's recorded text, with holes.

use magnus::{Error, Module, Object, RArray, RModule, RString, Ruby, Symbol, TryConvert, Value};
use magnus::{function, method};

use crate::html;
use crate::receiver::Receiver;
use crate::scalar::Scalar;
use crate::{attributes, elements};

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = native.define_class("Markup", ruby.class_object())?;
    class.define_singleton_method("new", function!(Markup::new, -1))?;
    class.define_method("fill", method!(Markup::fill, -1))
}

const ROOM_AROUND_HOLE: usize = 32;

#[magnus::wrap(class = "Roundhouse::Native::Markup", free_immediately)]
struct Markup(Vec<Piece>);

/// A number is the position of the value among those given to `fill`.
enum Piece {
    Text(String),
    Content(usize),
    Attribute(usize, String),
    /// Markup that Rails itself made, appended as it is.
    Html(usize),
}

impl Markup {
    fn new(ruby: &Ruby, pieces: &[Value]) -> Result<Self, Error> {
        let pieces = pieces.iter().map(|&piece| Piece::new(ruby, piece));
        pieces.collect::<Result<_, _>>().map(Self)
    }

    fn fill(this: Receiver<Self>, values: &[Value]) -> Option<Value> {
        let value = |index: &usize| Scalar::of(*values.get(*index)?);
        let mut out = Vec::with_capacity(this.usual_length(values));
        for piece in &this.0 {
            match piece {
                Piece::Text(text) => out.extend_from_slice(text.as_bytes()),
                Piece::Content(index) => html::write_content(&mut out, value(index)?),
                Piece::Attribute(index, name) => {
                    attributes::write_one(&mut out, &[name.as_bytes()], value(index)?);
                }
                Piece::Html(index) => out.extend_from_slice(Scalar::markup(*values.get(*index)?)?),
            }
        }
        elements::finish(&out)
    }

    /// Enough unless much has to be escaped.
    fn usual_length(&self, values: &[Value]) -> usize {
        let text = self.0.iter().map(|piece| match piece {
            Piece::Text(text) => text.len(),
            _ => ROOM_AROUND_HOLE,
        });
        let strings = values
            .iter()
            .filter_map(|&value| RString::from_value(value));
        text.chain(strings.map(RString::len)).sum()
    }
}

impl Piece {
    fn new(ruby: &Ruby, piece: Value) -> Result<Self, Error> {
        let Some(hole) = RArray::from_value(piece) else {
            return String::try_convert(piece).map(Self::Text);
        };
        let index = hole.entry(1)?;
        match &*hole.entry::<Symbol>(0)?.name()? {
            "content" => Ok(Self::Content(index)),
            "attribute" => Ok(Self::Attribute(index, hole.entry(2)?)),
            "html" => Ok(Self::Html(index)),
            kind => Err(Error::new(
                ruby.exception_arg_error(),
                format!("unknown kind of hole: {kind}"),
            )),
        }
    }
}
