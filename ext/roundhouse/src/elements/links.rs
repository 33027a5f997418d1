//! Links and buttons that were not folded, once their URL is known.

use magnus::value::ReprValue;
use magnus::{Error, Object, RModule, Symbol, Value, function};

use super::{end_element, finish, start_tag};
use crate::attributes::{write_chosen, write_one};
use crate::html::USUAL_LENGTH;
use crate::scalar::{Scalar, each_pair, plain_hash};

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("plain_link_options?", function!(plain_options, 1))?;
    native.define_singleton_method("link", function!(link, 3))?;
    native.define_singleton_method("button", function!(button, 6))
}

/// Whether Rails would read these options without running the app's code, and without merging two of them.
fn plain_options(options: Value) -> bool {
    options.is_nil() || check_options(options).is_some()
}

fn check_options(options: Value) -> Option<()> {
    let hash = plain_hash(options)?;
    let (mut has_strings, mut form_options) = (false, 0);
    each_pair(hash, |key, value| {
        let is_symbol = Symbol::from_value(key).is_some();
        has_strings |= !is_symbol;
        let name = Scalar::name(key)?;
        // Beside a form that has a class, Rails writes `form_class` as an attribute.
        form_options += usize::from(matches!(name, b"form" | b"form_class"));
        let is_plain = match name {
            b"authenticity_token" => false,
            b"form" => is_symbol && plain_hash(value).is_some(),
            b"method" | b"form_class" => is_symbol && Scalar::of(value).is_some(),
            b"rel" => Scalar::of(value).is_some(),
            _ => true,
        };
        (is_plain && form_options < 2).then_some(())
    })?;
    if !has_strings {
        return Some(());
    }

    // Rails merges `:id` with `"id"`.
    let mut names = Vec::with_capacity(hash.len());
    each_pair(hash, |key, _| {
        let name = Scalar::name(key).filter(|name| !names.contains(name))?;
        names.push(name);
        Some(())
    })
}

fn link(content: Value, url: Value, options: Value) -> Option<Value> {
    let mut out = Vec::with_capacity(USUAL_LENGTH);
    out.extend_from_slice(b"<a");
    let (mut method, mut is_remote, mut has_generated_name) = (None, false, false);
    write_chosen(&mut out, options, |name, value| {
        match name {
            b"href" => return None,
            b"method" => method = value.to_bool().then_some(value),
            b"remote" => is_remote = value.to_bool(),
            b"rel" | b"data-method" | b"data-remote" => has_generated_name = true,
            _ => {}
        }
        Some(!matches!(name, b"method" | b"remote"))
    })?;
    // Rails would rewrite that attribute where it stands.
    if has_generated_name && (is_remote || method.is_some()) {
        return None;
    }

    if is_remote {
        out.extend_from_slice(b" data-remote=\"true\"");
    }
    if let Some(method) = method {
        if !Scalar::name(method)?.eq_ignore_ascii_case(b"get") {
            out.extend_from_slice(b" rel=\"nofollow\"");
        }
        write_one(&mut out, &[b"data-method"], Scalar::of(method)?);
    }
    write_one(&mut out, &[b"href"], Scalar::of(url)?);
    out.push(b'>');
    end_element(&mut out, b"a", content)?;
    finish(&out)
}

/// The method's field and the token's are markup that Rails made. Without `as_element`, the button is an `<input>`.
fn button(
    form: Value,
    method_field: Value,
    content: Value,
    options: Value,
    token_field: Value,
    as_element: bool,
) -> Option<Value> {
    let mut out = start_tag(b"form", form)?;
    out.push(b'>');
    out.extend_from_slice(Scalar::markup(method_field)?);

    out.extend_from_slice(if as_element { b"<button" } else { b"<input" });
    write_chosen(&mut out, options, |name, _| match name {
        b"remote" | b"params" | b"type" => None,
        b"value" if !as_element => None,
        b"method" | b"form" | b"form_class" => Some(false),
        _ => Some(true),
    })?;
    out.extend_from_slice(b" type=\"submit\"");
    if as_element {
        out.push(b'>');
        end_element(&mut out, b"button", content)?;
    } else {
        write_one(&mut out, &[b"value"], Scalar::of(content)?);
        out.extend_from_slice(b" />");
    }

    out.extend_from_slice(Scalar::markup(token_field)?);
    out.extend_from_slice(b"</form>");
    finish(&out)
}
