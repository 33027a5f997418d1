//! Generated programs: whatever is folded, every line stays where it was and the file still parses.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::compile;
use crate::emit::Tier;
use crate::syntax;

const ATOMS: &[&str] = &[
    "a", "@a", "a.b", "'é☃'", "\"#{a}\"", ":a", "nil", "1", "[a, :b]", "{a: 1}", "(a; b)",
    "-> { a }", "'a\nb'", "tag.br",
];

/// `A` and `B` stand for smaller expressions.
const EXPRESSIONS: &[&str] = &[
    "link_to(A, B)",
    "link_to(A,\n  '/b', # é\n  id: @a)",
    "button_to(A, '/b', method: :put, form: {id: B})",
    "content_tag(:p, A, data: {a: B})",
    "tag.p(A, id: B)",
    "tag\n  .p(id: @a)",
    "tag(:br, id: A)",
    "f.text_field(:a, id: A)",
    "f.submit",
    "wrap(A) { B }",
    "(A ? B : c)",
    "\"#{A}\"",
];

const STATEMENTS: &[&str] = &[
    "A",
    "link_to A, B",
    "c = content_tag :p, A rescue B",
    "wrap link_to A, B do c end",
    "wrap f.label :a, A, id: B do c end",
    "wrap A, B",
    "wrap?(A) if B",
    "def c = link_to A, B",
    "def c(d = A) = defined?(B)",
    "c, d = A, B",
    "wrap(<<~TEXT, tag.p(a,\n  #{A}\nTEXT\n  id: 1))",
    "content_tag :p, <<~TEXT\n  #{A}\nTEXT",
];

fn fill(shape: &str, a: &str, b: &str) -> String {
    let characters = shape.chars().map(|character| match character {
        'A' => a.to_owned(),
        'B' => b.to_owned(),
        other => other.to_string(),
    });
    characters.collect()
}

fn expression() -> impl Strategy<Value = String> {
    let atom = select(ATOMS).prop_map(str::to_owned);
    atom.prop_recursive(3, 12, 2, |inner| {
        (select(EXPRESSIONS), inner.clone(), inner).prop_map(|(shape, a, b)| fill(shape, &a, &b))
    })
}

/// Each statement is followed by a line that can be found again.
fn program() -> impl Strategy<Value = String> {
    let statement = (select(STATEMENTS), expression(), expression());
    let statement = statement.prop_map(|(shape, a, b)| fill(shape, &a, &b) + "\nlandmark\n");
    let statements = prop::collection::vec(statement, 1..4);
    (
        select(&["", "\u{feff}"]),
        statements,
        select(&["\n", "\r\n"]),
    )
        .prop_map(|(mark, body, end)| format!("{mark}tag.br\n{}", body.concat()).replace('\n', end))
}

fn landmarks(ruby: &str) -> Vec<bool> {
    ruby.lines().map(|line| line == "landmark").collect()
}

proptest! {
    #![proptest_config(Config {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn edits_keep_every_line_and_still_parse(ruby in program()) {
        prop_assume!(syntax::is_valid(&ruby));
        let file = compile(&ruby);

        // A file whose edits do not parse is not lowered at all, and this one starts with a fold.
        prop_assert_eq!(&file.sites[0].what.tier, &Tier::Folded);
        let lowered = file.lowered.expect("the first line is folded");
        prop_assert!(syntax::is_valid(&lowered));
        prop_assert_eq!(landmarks(&lowered), landmarks(&ruby));
        prop_assert_eq!(compile(&ruby).lowered, Some(lowered));
    }

    #[test]
    fn a_file_cut_short_never_panics(ruby in program(), length in 0..200_usize) {
        let cut: String = ruby.chars().take(length).collect();
        let file = compile(&cut);
        prop_assert_eq!(file.error.is_some(), !syntax::is_valid(&cut));
    }
}
