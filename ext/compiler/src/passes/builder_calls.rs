//! `form.text_field :title, class: "wide"` becomes `<input class="wide" type="text"`, holes for the value, name and id, and ` />`.
//! Likewise a builder's other typed fields, `label` and `submit`. The site checks that its receiver is a builder.
//! Left to the specialised definitions: blocks, computed attribute names, and options that change how a field is named or read.

use super::Pass;
use super::folding::{Folding, Step, fold, unusual_arguments};
use crate::facts::Facts;
use crate::site::{Answer, HoleKind, Outcome, Reason, Target, Value};
use crate::syntax::{Argument, Call, Expression};

/// It only folds, so while it is blocked a later pass still specialises its calls.
pub(super) const PASS: Pass =
    Pass::new("builder_calls", judge).standing_aside(|_, is_blocked| is_blocked);

const INPUTS: &[&str] = &[
    "email_field",
    "hidden_field",
    "number_field",
    "password_field",
    "phone_field",
    "range_field",
    "search_field",
    "telephone_field",
    "text_area",
    "text_field",
    "textarea",
    "url_field",
];

/// With one of these, the markup depends on more than the builder's answers.
const UNFOLDABLE: &[&str] = &[
    "allow_method_names_outside_object",
    "autosave",
    "in",
    "index",
    "multiple",
    "namespace",
    "object",
    "onsearch",
    "skip_default_ids",
    "type",
    "within",
];

fn judge(call: &Call, _: &Facts) -> Option<Outcome> {
    call.receiver.name()?;
    let (helper, arguments) = (call.name.as_str(), call.arguments.as_slice());
    if helper == "submit" {
        return Some(fold(call, helper, |folding| {
            folding.on(Target::Form);
            submit(folding, arguments)
        }));
    }

    let (attribute, rest) = arguments.split_first()?;
    attribute.name()?;
    (helper == "label" || INPUTS.contains(&helper)).then(|| {
        fold(call, helper, |folding| {
            folding.on(Target::Form);
            folding.literal(attribute, "the attribute")?;
            match helper {
                "label" => label(folding, rest),
                _ => input(folding, helper, rest),
            }
        })
    })
}

fn input(folding: &mut Folding, helper: &str, arguments: &[Argument]) -> Step {
    let options = match arguments {
        [] => None,
        [options] => Some(options),
        _ => return Err(unusual_arguments()),
    };
    refuse(options, UNFOLDABLE)?;
    // Anything but text would be looked up in the translations.
    let placeholder = options.and_then(|options| options.get("placeholder"));
    if placeholder
        .and_then(Argument::literal)
        .is_some_and(|given| !is_string(&given))
    {
        return Err(unusual_arguments());
    }
    folding.options(options, &["size"])?;
    folding.narrow(placeholder, HoleKind::Text);

    let value = (helper != "password_field").then_some(Answer::Value);
    let answers = [Answer::Name, Answer::Id].into_iter().chain(value);
    folding.ask(answers.filter(|answer| !has(options, answer.name())));
    Ok(())
}

fn label(folding: &mut Folding, arguments: &[Argument]) -> Step {
    let (text, options) = text_and_options(arguments)?;
    refuse(options, UNFOLDABLE)?;
    refuse(options, &["for", "name", "value"])?;
    captioned(folding, text, |folding| folding.options(options, &[]))?;
    folding.ask([Answer::Id]);
    Ok(())
}

fn submit(folding: &mut Folding, arguments: &[Argument]) -> Step {
    let (text, options) = text_and_options(arguments)?;
    // Rails looks at these to choose the text that is shown while the form is sent.
    let data = options.and_then(|options| options.get("data"));
    if data.is_some_and(|data| data.literal().is_none()) {
        return Err(unusual_arguments());
    }
    captioned(folding, text, |folding| {
        folding.options(options, &["data-disable-with"])
    })
}

/// Where no text is given, the builder is asked for it.
fn captioned(
    folding: &mut Folding,
    text: Option<&Argument>,
    options: impl FnOnce(&mut Folding) -> Step,
) -> Step {
    let position = folding.argument_count();
    if let Some(text) = text {
        // Rails translates in place of blank text.
        if text.literal().is_some_and(|given| !is_visible(&given)) {
            return Err(unusual_arguments());
        }
        folding.text(text, HoleKind::Text)?;
    }
    options(folding)?;
    if text.is_none() {
        folding.ask_for_caption(position);
    }
    Ok(())
}

type TextAndOptions<'call> = (Option<&'call Argument>, Option<&'call Argument>);

fn text_and_options(arguments: &[Argument]) -> Result<TextAndOptions<'_>, Reason> {
    let (text, options) = match arguments {
        [] => (None, None),
        [options] if options.pairs().is_some() => (None, Some(options)),
        [text] => (Some(text), None),
        [text, options] => (Some(text), Some(options)),
        _ => return Err(unusual_arguments()),
    };
    let is_nil = |text: &&Argument| matches!(text.expression, Expression::Scalar(Value::Nil));
    Ok((text.filter(|text| !is_nil(text)), options))
}

fn refuse(options: Option<&Argument>, names: &[&str]) -> Step {
    match names.iter().any(|name| has(options, name)) {
        true => Err(unusual_arguments()),
        false => Ok(()),
    }
}

fn has(options: Option<&Argument>, name: &str) -> bool {
    options.is_some_and(|options| options.get(name).is_some())
}

fn is_string(value: &Value) -> bool {
    matches!(value, Value::String(_))
}

fn is_visible(value: &Value) -> bool {
    let is_mark = |c: char| c.is_alphanumeric() || c.is_ascii_graphic();
    is_string(value) && value.name().is_some_and(|text| text.contains(is_mark))
}
