//! What inference finds in small apps. `spec/audit` checks it on a booted one.

use insta::assert_snapshot;
use serde_json::json;

use crate::emit::Output;
use crate::{Cancellation, Plan, from_json, on_workers};

/// Each file is a name and its Ruby. One that is named as a template is one.
fn infer(files: &[(&str, &str)], signatures: &[&str]) -> Output<'static> {
    let source = |&(name, ruby): &(&str, &str)| match name.strip_suffix(".erb") {
        Some(path) => {
            json!({"name": name, "scope": "", "ruby": format!("def template(local_assigns)\n{ruby}\nend"), "first_line": 0, "kind": "template", "virtual_path": path})
        }
        None => json!({"name": name, "scope": "", "ruby": ruby, "first_line": 1, "kind": "code"}),
    };
    let facts = json!({
        "sources": files.iter().map(source).collect::<Vec<_>>(),
        "scopes": {}, "route_helpers": [], "elements": [], "settings": {}, "explain": files[0].0,
        "app": {
            "classes": {
                "Post": {"role": "model", "ancestors": ["Post", "Named"], "model": {
                    "attributes": {"title": "::String", "views": "::Integer?"}, "has_schema": true, "scopes": ["recent"], "partial": "posts/post",
                    "associations": {"author": {"class": "User", "is_optional": true}, "readers": {"class": "User", "is_collection": true}},
                }},
                "User": {"role": "model", "ancestors": ["User"], "model": {"attributes": {"name": "::String"}, "has_schema": true}},
                "Named": {"is_module": true, "ancestors": ["Named"]},
                "Tool": {"ancestors": ["Tool"]},
                "PostsController": {"role": "controller", "ancestors": ["PostsController"], "view_folder": "posts"},
            },
            "framework": {"view": ["render"]},
            "signatures": signatures,
        },
    });
    let facts = from_json(facts.to_string().as_bytes()).expect("the facts are well formed");
    let plan = on_workers(|| Plan::new(facts, &Cancellation::default())).expect("threads start");
    let output = Box::leak(Box::new(plan)).emit(&Default::default());
    assert!(output.inference.converged);
    output
}

fn members(output: &Output<'_>, class: &str) -> String {
    let body = output
        .inference
        .rbs
        .split(&format!(" {class}\n"))
        .nth(1)
        .unwrap_or_default();
    let lines = body.lines().take_while(|line| *line != "end");
    lines
        .map(|line| line.trim().replace(" ?{ (?) -> untyped }", ""))
        .collect::<Vec<_>>()
        .join("\n")
}

fn findings(output: &Output<'_>) -> String {
    let all = output.files.iter().flat_map(|file| {
        file.findings.iter().map(move |f| {
            format!(
                "{}:{} {} {}",
                file.name, f.line, f.what.code, f.what.subject
            )
        })
    });
    all.collect::<Vec<_>>().join("\n")
}

#[test]
fn follows_types_through_variables_blocks_and_branches() {
    let tool = "class Tool
      def initialize(post) = @post = post
      def author = @post.author
      def name = author&.name
      def label = name || 'nobody'
      def titles = Post.recent.map { |post| post.title }
      def early(flag)
        user = author
        return 0 unless user
        user.name.size
      end
      def mixed = label.empty? ? 1 : 'a'
      def self.build = new(Post.find(1))
    end";
    assert_snapshot!(members(&infer(&[("tool.rb", tool)], &[]), "Tool"), @r"
    @post: ::Post
    def author: () -> ::User?
    def early: (untyped flag) -> ::Integer
    def initialize: (::Post post) -> void
    def label: () -> ::String
    def mixed: () -> untyped
    def name: () -> ::String?
    def titles: () -> ::Array[::String]
    def self.build: () -> ::Tool
    ");
}

#[test]
fn takes_a_concern_for_the_one_class_that_includes_it() {
    let output = infer(
        &[(
            "named.rb",
            "module Named\n def heading = title.upcase\n class_methods { def top = recent.first }\nend",
        )],
        &[],
    );
    assert_snapshot!(members(&output, "Named"), @r"
    def heading: () -> ::String
    def self.top: () -> ::Post?
    ");
}

#[test]
fn carries_a_controllers_variables_into_partials() {
    let files = [
        ("posts/_post.erb", "post.views"),
        ("posts/index.erb", "render @posts"),
        (
            "c.rb",
            "class PostsController; def index = @posts = Post.recent; end",
        ),
    ];
    let output = infer(&files, &[]);
    let types: Vec<_> = output.files[0]
        .types
        .iter()
        .map(|found| (found.call, found.what.name))
        .collect();
    assert_eq!(types, [("post", "::Post"), ("post.views", "::Integer?")]);
    let partial = output.files[1]
        .partials
        .first()
        .expect("the partial is predicted");
    assert_eq!(partial.locals, ["post", "post_counter", "post_iteration"]);
}

#[test]
fn reads_rbs_and_sorbet_as_hints() {
    let tool = "class Tool
      def owner = lookup
      def owner_name = owner.name
      sig { params(post: T.nilable(Post)).returns(T::Array[User]) }
      def people(post) = lookup(post)
    end";
    let output = infer(
        &[("tool.rb", tool)],
        &["\u{feff}# A note\r\nclass Tool\r\n  def owner: () -> User\r\nend\r\n"],
    );
    assert_snapshot!(members(&output, "Tool"), @r"
    def owner_name: () -> ::String
    def people: (::Post? post) -> ::Array[::User]
    ");
}

#[test]
fn converges_on_recursion_and_growing_values() {
    let tool = "class Tool; def a(n) = n.zero? ? [] : [b([n])]; def b(list) = [a(list), list]; def c = c; def d = @x = [@x]; end";
    assert!(infer(&[("tool.rb", tool)], &[]).inference.iterations < 10);
}

#[test]
fn finds_only_the_loops_that_lack_a_preload() {
    let tool = "class Tool
      def a = Post.all.each { |post| post.author }
      def b = Post.includes(:author).each { |post| post.author }
      def c = Post.recent.each { |post| post.author }
      def d = Post.all.map { |post| post.readers.where(name: 'a').count }
      def e = Post.all.map { |post| post.readers.map(&:name) }
      def f = Post.first.author
    end
    class Post
      scope :recent, -> { preload(author: :x) }
      def self.names = all.map { |post| post.author }
    end";
    assert_snapshot!(findings(&infer(&[("tool.rb", tool)], &[])), @r"
    tool.rb:2 missing-preload author
    tool.rb:6 missing-preload readers
    ");
}

#[test]
fn keeps_a_source_that_is_too_deep_or_large() {
    let sources = [
        "[".repeat(20_000) + &"]".repeat(20_000),
        "a".to_owned() + &".a".repeat(400_000),
        "a".to_owned() + &" while a".repeat(120_000),
        "a\n".repeat(600_000),
    ];
    let code = |ruby: &String| {
        infer(&[("a.rb", ruby)], &[]).files[0]
            .beyond
            .map(|reason| reason.code.clone())
    };
    let codes: Vec<_> = sources.iter().filter_map(code).collect();
    assert_eq!(codes, ["too-deep", "too-deep", "too-deep", "too-large"]);
}
