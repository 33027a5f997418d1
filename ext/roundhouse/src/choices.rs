//! The `<option>` elements of a select.

use magnus::value::ReprValue;
use magnus::{Error, Object, RModule, Symbol, Value, function};

use crate::attributes::{write_chosen, write_one};
use crate::elements::finish;
use crate::html::{self, USUAL_LENGTH};
use crate::scalar::{Scalar, each_pair, plain_array, plain_hash};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("options_for_select", function!(options_for_select, 2))
}

/// The values to select and to disable, as the text that Rails compares.
#[derive(Default)]
struct Marks {
    selected: Vec<Vec<u8>>,
    disabled: Vec<Vec<u8>>,
}

fn options_for_select(choices: Value, marks: Value) -> Option<Value> {
    let marks = Marks::read(marks)?;
    let mut out = Vec::with_capacity(USUAL_LENGTH);
    if let Some(hash) = plain_hash(choices) {
        each_pair(hash, |text, value| {
            write_option(&mut out, &[text, value], &marks)
        })?;
    } else {
        let list = plain_array(choices)?;
        // SAFETY: no Ruby code runs while the elements are borrowed.
        for &choice in unsafe { list.as_slice() } {
            match plain_array(choice) {
                // SAFETY: as above.
                Some(parts) => write_option(&mut out, unsafe { parts.as_slice() }, &marks)?,
                None => write_option(&mut out, &[choice], &marks)?,
            }
        }
    }
    // With no options there is no newline to drop, and Rails' string has another encoding.
    out.pop()?;
    finish(&out)
}

/// `parts` is a text, or a text and a value. A hash of attributes may follow either.
fn write_option(out: &mut Vec<u8>, parts: &[Value], marks: &Marks) -> Option<()> {
    let (text, value, attributes) = match *parts {
        [both] => (both, both, None),
        [both, last] if plain_hash(last).is_some() => (both, both, Some(last)),
        [text, value] => (text, value, None),
        [text, value, last] if plain_hash(last).is_some() => (text, value, Some(last)),
        _ => return None,
    };
    let value = match Scalar::of(value)? {
        Scalar::Nil => Scalar::String(b""),
        value => value,
    };

    out.extend_from_slice(b"<option");
    if let Some(attributes) = attributes {
        write_attributes(out, attributes)?;
    }
    let mut digits = itoa::Buffer::new();
    let compared = value.text(&mut digits);
    if marks.selected.iter().any(|mark| mark == compared) {
        out.extend_from_slice(b" selected=\"selected\"");
    }
    if marks.disabled.iter().any(|mark| mark == compared) {
        out.extend_from_slice(b" disabled=\"disabled\"");
    }
    write_one(out, &[b"value"], value);
    out.push(b'>');
    html::write_content(out, Scalar::of(text)?);
    out.extend_from_slice(b"</option>\n");
    Some(())
}

/// Refuses the names that Rails would rewrite where they stand, take as a keyword, or merge.
fn write_attributes(out: &mut Vec<u8>, attributes: Value) -> Option<()> {
    let mut seen: Vec<Vec<u8>> = Vec::new();
    write_chosen(out, attributes, |name, _| {
        let is_special = matches!(name, b"selected" | b"disabled" | b"value" | b"escape");
        let is_new = seen.iter().all(|other| other != name);
        seen.push(name.to_vec());
        (is_new && !is_special).then_some(true)
    })
}

impl Marks {
    fn read(given: Value) -> Option<Self> {
        let mut marks = Self::default();
        let Some(hash) = plain_hash(given) else {
            marks.selected = texts(given)?;
            return Some(marks);
        };
        each_pair(hash, |key, values| {
            Symbol::from_value(key)?;
            match Scalar::name(key)? {
                b"selected" => marks.selected = texts(values)?,
                b"disabled" => marks.disabled = texts(values)?,
                _ => {}
            }
            Some(())
        })?;
        Some(marks)
    }
}

/// `Array(values).map(&:to_s)`
fn texts(values: Value) -> Option<Vec<Vec<u8>>> {
    let text = |&value: &Value| Some(Scalar::of(value)?.text(&mut itoa::Buffer::new()).to_vec());
    match plain_array(values) {
        // SAFETY: no Ruby code runs while the elements are borrowed.
        Some(list) => unsafe { list.as_slice() }.iter().map(text).collect(),
        None if values.is_nil() => Some(Vec::new()),
        None => Some(vec![text(&values)?]),
    }
}
