//! Ruby literals for plain data.

use std::fmt::Write;

use crate::site::{Sample, Value};
use crate::syntax::is_word;

pub(super) fn string(text: &str) -> String {
    if !text.contains(['\'', '\\']) && !text.contains(char::is_control) {
        return format!("'{text}'");
    }
    let mut literal = String::from('"');
    for character in text.chars() {
        let _ = match character {
            '"' | '\\' | '#' => write!(literal, "\\{character}"),
            '\n' => write!(literal, "\\n"),
            c if c.is_control() => write!(literal, "\\u{{{:x}}}", u32::from(c)),
            c => write!(literal, "{c}"),
        };
    }
    literal + "\""
}

/// The call that a sample stands for, on `receiver`, with `holes` naming the values of its holes.
pub(super) fn call(receiver: &str, sample: &Sample, holes: &[String]) -> String {
    let element = sample.element.as_ref();
    let element = element.map_or_else(String::new, |name| format!(".{name}"));
    let arguments = list(&sample.arguments, holes);
    format!("{receiver}.{}{element}({arguments})", sample.helper)
}

pub(super) fn list(values: &[Value], holes: &[String]) -> String {
    let values: Vec<_> = values.iter().map(|item| value(item, holes)).collect();
    values.join(", ")
}

pub(super) fn value(item: &Value, holes: &[String]) -> String {
    match item {
        Value::Nil => "nil".to_owned(),
        Value::Boolean(boolean) => boolean.to_string(),
        Value::Integer(integer) => integer.to_string(),
        // The app's code may be handed it, and may change it as it could the template's own literal.
        Value::String(text) => format!("+{}", string(text)),
        Value::Symbol(name) if is_word(name) => format!(":{name}"),
        Value::Symbol(name) => format!(":{}", string(name)),
        Value::Array(items) => format!("[{}]", list(items, holes)),
        Value::Hash(entries) => format!("{{{}}}", pairs(entries, holes)),
        Value::Keywords(entries) => pairs(entries, holes),
        Value::Hole(index) => holes[*index].clone(),
    }
}

fn pairs(entries: &[(Value, Value)], holes: &[String]) -> String {
    let entries = entries.iter().map(|(key, item)| match key {
        Value::Symbol(name) if is_word(name) => format!("{name}: {}", value(item, holes)),
        _ => format!("{} => {}", value(key, holes), value(item, holes)),
    });
    entries.collect::<Vec<_>>().join(", ")
}

/// `%w[title body]`, for words.
pub(super) fn names<'a>(words: impl Iterator<Item = &'a str>) -> String {
    format!("%w[{}]", words.collect::<Vec<_>>().join(" "))
}

pub(super) fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    let indent = |line: String| {
        if line.is_empty() {
            line
        } else {
            format!("  {line}")
        }
    };
    lines.into_iter().map(indent)
}

/// `head`, the body, and `end`.
pub(super) fn block(head: impl Into<String>, body: Vec<String>) -> Vec<String> {
    let head = std::iter::once(head.into());
    head.chain(indented(body))
        .chain(["end".to_owned()])
        .collect()
}
