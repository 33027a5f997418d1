//! Rewrites folded calls in place, keeping every other byte and every line.
//!
//! ```ruby
//! link_to post.title, post, class: "btn"
//! (::Roundhouse::Sites.link_to_1f(self, _rh1 = (post.title), _rh2 = (post)) or link_to _rh1, _rh2, class: "btn")
//! ```
//!
//! Each argument is evaluated once. The original call stays as the fallback, on its own line.

use std::fmt::Write;

use super::sites::AS_WRITTEN;
use crate::permits::Typed;
use crate::site::{Fold, Target};
use crate::syntax::Span;

pub(super) struct Edit<'plan> {
    pub span: Span,
    pub change: Change<'plan>,
}

pub(super) enum Change<'plan> {
    Fold(&'plan Fold),
    Typed(&'plan Typed),
}

pub(super) fn apply(ruby: &str, edits: &[Edit<'_>]) -> String {
    let mut edits: Vec<_> = edits.iter().collect();
    // Prism visits `a if b` condition first, and heredocs out of turn.
    edits.sort_by_key(|edit| (edit.span.start, std::cmp::Reverse(edit.span.end)));
    let mut editor = Editor {
        ruby,
        edits: &edits,
        temporaries: 0,
        out: String::new(),
    };
    editor.copy(0..ruby.len());
    editor.out
}

/// For spans that do not overlap.
pub(super) fn replace(ruby: &str, mut texts: Vec<(Span, String)>) -> String {
    texts.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    let mut out = ruby.to_owned();
    for (span, text) in texts {
        // `::` straight after a name or a colon would be read as part of it.
        let is_joined = ruby[..span.start].ends_with(['?', '!', ':']);
        out.replace_range(span, &format!("{}{text}", if is_joined { " " } else { "" }));
    }
    out
}

pub(super) struct Editor<'a> {
    pub ruby: &'a str,
    /// Those still to apply, in source order.
    edits: &'a [&'a Edit<'a>],
    temporaries: usize,
    pub out: String,
}

impl Editor<'_> {
    pub fn copy(&mut self, span: Span) {
        let mut position = span.start;
        while let [edit, rest @ ..] = self.edits
            && edit.span.end <= span.end
        {
            self.edits = rest;
            // In the body of a heredoc that interrupts a call already written out.
            if edit.span.start < position {
                continue;
            }
            self.out.push_str(&self.ruby[position..edit.span.start]);
            if ends_with_method_name(&self.out) {
                self.out.push(' ');
            }
            match edit.change {
                Change::Fold(fold) => self.fold(&edit.span, fold),
                Change::Typed(typed) => self.typed(&edit.span, typed),
            }
            position = edit.span.end;
        }
        self.out.push_str(&self.ruby[position..span.end]);
    }

    fn fold(&mut self, span: &Span, fold: &Fold) {
        let sample = &fold.sample;
        // A field with errors is whatever `field_error_proc` returns, even nil, so nil cannot stand for a refusal.
        let result = (sample.target == Target::Form).then(|| self.temporary());
        self.out.push('(');
        if let Some(result) = &result {
            let _ = write!(self.out, "case {result} = ");
        }
        let _ = write!(self.out, "::Roundhouse::Sites.{}(", fold.id());
        let mut fallback = String::new();
        let mut position = span.start;
        if sample.target != Target::View {
            let builder = self.ruby[position..].split('.').next().unwrap_or_default();
            fallback = self.temporary();
            let _ = write!(self.out, "{fallback} = {builder}");
            position += builder.len();
        } else if sample.element.is_some() && !fold.holes.is_empty() {
            // The `tag` of `tag.p(text)` may be the app's own method, which runs before the arguments do.
            fallback = self.temporary();
            let _ = write!(self.out, "({fallback} = {}; self)", sample.helper);
            position += sample.helper.len();
        } else {
            self.out.push_str("self");
        }
        for hole in &fold.holes {
            let name = self.temporary();
            let _ = write!(self.out, ", {name} = (");
            self.copy(hole.span.clone());
            self.out.push(')');

            fallback.push_str(&self.ruby[position..hole.span.start]);
            // `link_to"a#{b}"` needs the space that its quote made unnecessary.
            if fallback.ends_with(|c: char| c.is_alphanumeric() || c == '_') {
                fallback.push(' ');
            }
            fallback.push_str(&name);
            position = hole.span.end;
        }
        fallback.push_str(&self.ruby[position..span.end]);
        let _ = match result {
            Some(result) => write!(
                self.out,
                ") when {AS_WRITTEN} then {fallback} else {result} end)"
            ),
            None => write!(self.out, ") or {fallback})"),
        };
    }

    /// Unique in the file, so that a block never shares one with the code around it.
    pub fn temporary(&mut self) -> String {
        loop {
            self.temporaries += 1;
            let name = format!("_rh{}", self.temporaries);
            if !self.ruby.contains(&name) {
                return name;
            }
        }
    }
}

/// In `valid?tag.br, 2` or `p@post.update(a: 1).inspect`, a parenthesis straight after the name would open its argument list.
fn ends_with_method_name(text: &str) -> bool {
    let name = text.strip_suffix(['?', '!']).unwrap_or(text);
    name.ends_with(|c: char| c.is_alphanumeric() || c == '_')
}
