//! Writes a method for each branch of a Roda routing tree. The block and the matchers stay where they were written.
//!
//! ```ruby
//! r.on "articles", Integer do |id|
//! ::Roundhouse::Sites.on_1f r, "articles", Integer do |id|
//! ```
//!
//! Nothing is changed until the whole branch is known to match, so at any doubt Roda can be asked instead.

use super::ruby;
use crate::digest::digest;
use crate::site::{Branch, Matcher};

impl Branch {
    pub(crate) fn id(&self) -> String {
        let digest = digest(format!("{:?}", self.matchers).as_bytes());
        format!("{}_{}", self.method, &digest[..12])
    }

    /// What takes the place of the call's text up to its first argument.
    pub(super) fn new_head(&self) -> String {
        let (id, request) = (self.id(), &self.receiver);
        let start = match (self.has_parentheses, self.matchers.is_empty()) {
            (true, true) => format!("({request}"),
            (true, false) => format!("({request}, "),
            (false, true) => format!("({request})"),
            (false, false) => format!(" {request}, "),
        };
        format!("::Roundhouse::Sites.{id}{start}")
    }

    pub(super) fn definition(&self) -> Vec<String> {
        let names = (0..self.matchers.len()).map(|index| format!("matcher{index}, "));
        let names: String = names.collect();
        let roda = format!("return r.{}({names}&)", self.method);
        let mut body = vec![format!("path = Runtime::Branches.path(r) or {roda}")];
        body.extend(match &*self.method {
            "get" => Some("return unless r.is_get?".to_owned()),
            "post" => Some("return unless r.post?".to_owned()),
            "root" => Some("return unless path == '/' && r.is_get?".to_owned()),
            "is" if self.matchers.is_empty() => Some("return unless path.empty?".to_owned()),
            _ => None,
        });
        if Branch::PLUGIN_VERBS.contains(&&*self.method) {
            body.push(format!("{roda} unless Runtime::Branches::VERBS.covers?(r)"));
            body.push(format!("return unless r.{}?", self.method));
        }

        let mut captures = Vec::new();
        for (index, matcher) in self.matchers.iter().enumerate() {
            let miss = if index == 0 { self.miss() } else { &roda };
            body.extend(step(matcher, index, miss, &roda));
            captures.extend(match matcher {
                Matcher::Word(_) => None,
                Matcher::Integer => Some(format!("capture{index}.to_i")),
                Matcher::Regexp => Some(format!("*capture{index}.captures")),
                Matcher::Segment | Matcher::OneOf => Some(format!("capture{index}")),
            });
        }
        if self.method != "on" && !self.matchers.is_empty() {
            body.push(format!("{roda} unless path.empty?"));
        }
        let mut given = captures.join(", ");
        if self.records_captures() {
            body.push(format!("captures = r.captures.clear.push({given})"));
            given = "*captures".to_owned();
        }
        if !self.matchers.is_empty() {
            body.push("Runtime::Branches.advance(r, path)".to_owned());
        }
        body.push(format!("r.block_result(yield({given}))"));
        body.push("throw :halt, r.response.finish".to_owned());

        let mut lines = vec![format!("def self.{}(r, {names}&)", self.id())];
        lines.extend(body.iter().map(|line| format!("  {line}")));
        lines.push("end".to_owned());
        lines
    }

    /// Roda has shortcuts for a lone matcher, which leave `r.captures` alone.
    fn records_captures(&self) -> bool {
        self.matchers.len() > 1 || matches!(self.matchers.first(), Some(Matcher::OneOf))
    }

    fn miss(&self) -> &'static str {
        if self.records_captures() {
            "return Runtime::Branches.miss(r)"
        } else {
            "return"
        }
    }
}

/// Takes one matcher's part off the front of `path`.
fn step(matcher: &Matcher, index: usize, miss: &str, roda: &str) -> Vec<String> {
    let (capture, given) = (format!("capture{index}"), format!("matcher{index}"));
    let beyond = format!("path = Runtime::Branches.beyond(path, {capture})");
    match matcher {
        Matcher::Word(word) => {
            let word = ruby::string(word);
            vec![
                format!("{miss} unless Runtime::Branches.leads?(path, {word})"),
                format!("path = Runtime::Branches.beyond(path, {word})"),
            ]
        }
        Matcher::OneOf => vec![
            format!(
                "{capture} = {given}.find {{ |word| Runtime::Branches.leads?(path, word) }} or {miss}"
            ),
            beyond,
        ],
        Matcher::Segment => vec![
            format!(
                "{capture} = ::String.equal?({given}) && Runtime::Branches.segment(path) or {roda}"
            ),
            beyond,
        ],
        Matcher::Integer => vec![
            format!(
                "{capture} = ::Integer.equal?({given}) && Runtime::Branches.digits(r, path) or {roda}"
            ),
            beyond,
        ],
        Matcher::Regexp => vec![
            format!(
                "{capture} = r.class.cached_matcher({given}) {{ {given} }}.match(path) or {miss}"
            ),
            format!("path = {capture}.post_match"),
        ],
    }
}
