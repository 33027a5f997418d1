//! Parameters and assignment. `spec/runtime/parameters` checks what this Ruby does.

use insta::assert_snapshot;
use serde_json::json;

use super::{emit, open_scope, report};
use crate::emit::Output;
use crate::from_json;

fn compile(body: &str) -> Output<'static> {
    let ruby = format!("class PostsController\n{body}\nend");
    let overridden = json!({"code": "overridden", "message": "`initialize` is overridden"});
    let facts = json!({
        "sources": [{"name": "app/controllers/posts_controller.rb", "scope": "", "ruby": ruby, "first_line": 1, "kind": "code"}],
        "scopes": {"": open_scope()},
        "route_helpers": [],
        "elements": [],
        "settings": {},
        "app": {"framework": {"controller": ["head", "redirect_to", "respond_to"]}, "classes": {
            "PostsController": {"role": "controller", "ancestors": ["PostsController"]},
            "Post": {"role": "model", "ancestors": ["Post"], "model": {}},
            "Order": {"role": "model", "ancestors": ["Order"], "model": {"new_override": overridden}},
        }},
    });
    let facts = from_json(facts.to_string().as_bytes()).expect("the facts are well formed");
    emit(facts, |_| String::new())
}

/// The ids change with every byte of the source.
fn without_ids(ruby: &str) -> String {
    let is_id = |word: &str| word.len() >= 12 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let words = ruby.split_inclusive(|c: char| !c.is_ascii_alphanumeric());
    let masked = words.map(|word| {
        let bare = word.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        if is_id(bare) {
            word.replace(bare, "ID")
        } else {
            word.to_owned()
        }
    });
    masked.collect()
}

fn lower(body: &str) -> String {
    without_ids(
        compile(body).files[0]
            .lowered
            .as_ref()
            .expect("something is folded"),
    )
}

#[test]
fn keeps_each_call_on_its_line_as_the_fallback() {
    assert_snapshot!(lower(
        "def create = Post.create!(title: params[:title], body:,
           draft: true)
         def update = @post.update(post_params.except(:title))
         def comment = @post.comments.build post_params.merge(author: current_user)
         def title = post_params[:title] || params.expect(:id)
         def post_params = params.require(:post).permit(:title)"
    ));
}

#[test]
fn writes_a_class_for_a_list_and_a_method_for_each_use() {
    let body = "def create = Post.new(post_params)
        def update = @post.update!(post_params.except(:title).merge(author: current_user))
        def rename = Post.find(1).update(title: post_params[:title])
        def post_params = params.expect(post: [:title, tags: [], settings: {}, lines: [[:sku]]])";
    assert_snapshot!(without_ids(&compile(body).sites));
}

#[test]
fn says_why_a_call_is_not_folded() {
    let body = "def a = params.require(:post).permit(*NAMES)
        def b = params.fetch(:post, {}).permit(:title)
        def c = params.permit(:a, a: [])
        def d = Order.new(total: 1)
        def e = Post.new(title: 1,
          body: body)
        def f = @post
          .update(params.permit(:title))
        def g = options.update(a: 1) + Widget.new(a: 1) + @post&.update(a: 1)";
    assert_snapshot!(report(&compile(body).files[0]));
}

#[test]
fn leaves_what_would_mean_something_else_once_it_is_folded() {
    for body in [
        "def a(self:) = Post.new(self:)",
        "def a(end:) = Post.new(end:)",
        "def a = each { Post.new(it:) }",
        "def a\nnot # b\nparams[:id].nil?\nend",
    ] {
        let output = compile(body);
        assert_eq!(output.files[0].lowered, None, "{body}");
    }
    assert!(lower("def a(end:) = Post.new(end:, id: params[:id])").contains("Sites.read_id"));
    assert!(lower("def a = p@post.update(params.permit(:a)).inspect").contains("p (case"));
    let assigning = "def a = Post.new(params.permit(:a).merge(b: x, c: (x &&= 1)))";
    assert!(!lower(assigning).contains("new_from"));
}

#[test]
fn counts_each_call_of_a_controller_once_under_its_own_pass() {
    let output = compile("def a\nrespond_to {}\nhead params[:a]\nredirect_to params[:b]\nend");
    let sites = output.files[0].sites.iter();
    let mut passes: Vec<_> = sites.map(|site| site.what.pass).collect();
    passes.sort_unstable();
    assert_eq!(
        passes,
        [
            "heads",
            "other",
            "respond_to",
            "typed_parameters",
            "typed_parameters"
        ]
    );
}

#[test]
fn reads_through_a_method_only_if_the_list_is_all_of_it() {
    for methods in [
        "def list = params.permit(:a)\ndef list = {}",
        "def list = @list ||= params.permit(:a)",
        "def list(params = {}) = params.permit(:a)",
        "def list\nparams.permit(:a)\nrescue\nend",
        "def list\nlog\nparams.permit(:a)\nend",
    ] {
        let sites = compile(&format!("def a = Post.new(list)\n{methods}")).sites;
        assert!(!sites.contains("new_from"), "{methods}");
    }
}
