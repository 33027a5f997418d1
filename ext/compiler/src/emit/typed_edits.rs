//! Rewrites the calls that `typed_parameters` and `typed_writes` fold. The original call stays, as the fallback.
//!
//! ```ruby
//! @article.update(article_params)
//! (case _rh1 = ::Roundhouse::Sites.update_from_article_params_1f(_rh2 = (@article), self) when :as_written then _rh2.update(article_params) else _rh1 end)
//! ```

use std::fmt::Write;

use super::edits::Editor;
use super::sites::AS_WRITTEN;
use crate::permits::{Action, Pair, Typed, Use};
use crate::syntax::Span;

impl Editor<'_> {
    pub(super) fn typed(&mut self, span: &Span, typed: &Typed) {
        let id = typed.id();
        let site = format!("::Roundhouse::Sites.{id}");
        match typed {
            Typed::Use(used) if used.merges() => self.merging(span, used, &id, &site),
            Typed::Use(used) => self.refusable(|editor| editor.using(span, used, &site)),
            Typed::Single {
                params,
                is_required: false,
                ..
            } => self.refusable(|editor| {
                let fallback = editor.on_params(span, params, &site);
                let _ = write!(editor.out, " when {AS_WRITTEN} then {fallback}");
            }),
            Typed::Single { params, .. } | Typed::Permitted { params, .. } => {
                self.out.push('(');
                let fallback = self.on_params(span, params, &site);
                let _ = write!(self.out, " or {fallback})");
            }
        }
    }

    /// For a site whose result may be nil.
    fn refusable(&mut self, call_and_fallback: impl FnOnce(&mut Self)) {
        let result = self.temporary();
        let _ = write!(self.out, "(case {result} = ");
        call_and_fallback(self);
        let _ = write!(self.out, " else {result} end)");
    }

    /// Returns the fallback.
    fn on_params(&mut self, span: &Span, params: &Span, site: &str) -> String {
        let name = self.temporary();
        let _ = write!(self.out, "{site}({name} = params)");
        name + &self.ruby[params.end..span.end]
    }

    fn using(&mut self, span: &Span, used: &Use, site: &str) {
        let _ = write!(self.out, "{site}(");
        let (mut fallback, mut position) = self.receiver(span, used);
        if used.origin.is_some() {
            self.out.push_str("self");
        }
        for (index, pair) in used.pairs.iter().enumerate() {
            let name = self.temporary();
            let _ = write!(self.out, "{}{name} = (", if index > 0 { ", " } else { "" });
            match pair.value.is_empty() {
                true => self.out.push_str(&pair.key.name),
                false => self.copy(pair.value.clone()),
            }
            self.out.push(')');
            fallback.push_str(&self.ruby[position..pair.value.start]);
            fallback.push_str(if fallback.ends_with(':') { " " } else { "" });
            fallback.push_str(&name);
            position = pair.value.end;
        }
        let _ = write!(self.out, ") when {AS_WRITTEN} then {fallback}");
        self.copy(position..span.end);
    }

    /// The merged values are written in both branches, of which one runs.
    fn merging(&mut self, span: &Span, used: &Use, id: &str, site: &str) {
        let _ = write!(self.out, "(({site}(");
        let (receiver, position) = self.receiver(span, used);
        let target = match used.action {
            Action::Write { receiver: None, .. } => Some("self".to_owned()),
            Action::Write { .. } => Some(receiver.clone()),
            _ => None,
        };
        let values = used
            .pairs
            .iter()
            .map(|pair| format!("({})", self.value(pair)));
        let arguments = target
            .into_iter()
            .chain(values)
            .collect::<Vec<_>>()
            .join(", ");
        let _ = write!(self.out, "self)&.{id}({arguments}) or [({receiver}");
        self.copy(position..span.end);
        self.out.push_str(")])[0])");
    }

    fn value<'p>(&'p self, pair: &'p Pair) -> &'p str {
        match pair.value.is_empty() {
            true => &pair.key.name,
            false => &self.ruby[pair.value.clone()],
        }
    }

    /// Passes a write's receiver to the site. Returns what stands for it in the fallback, and where the rest of that starts.
    fn receiver(&mut self, span: &Span, used: &Use) -> (String, usize) {
        match &used.action {
            Action::Write {
                receiver: Some(receiver),
                ..
            } => {
                let name = self.temporary();
                let _ = write!(self.out, "{name} = (");
                self.copy(receiver.clone());
                self.out.push_str("), ");
                return (name, receiver.end);
            }
            Action::Write { .. } => self.out.push_str("self, "),
            Action::Read(_) | Action::ToHash => {}
        }
        (String::new(), span.start)
    }
}
