# frozen_string_literal: true

require_relative "url_lanes"

RSpec.describe "recognising a request, on a page that links back to itself" do
  include UrlLanes

  it "squeezes slashes in PATH_INFO" do
    expect_page({get: "/echoes//1/"}, "script_name= path_info=/echoes/1 id=1 back=/echoes/1")
  end

  it "upcases percent escapes in PATH_INFO" do
    expect_page({get: "/echoes/caf%c3%a9"}, "script_name= path_info=/echoes/caf%C3%A9 id=café back=/echoes/caf%C3%A9")
  end

  it "takes what follows a dot as the format" do
    expect_page({get: "/echoes/1.5"}, "script_name= path_info=/echoes/1.5 id=1 format=5 back=/echoes/1.5")
  end

  it "keeps a plus, and unescapes a slash" do
    expect_page({get: "/echoes/a+b%2Fc"}, "script_name= path_info=/echoes/a+b%2Fc id=a+b/c back=/echoes/a+b%2Fc")
  end

  it "refuses invalid bytes" do
    status = -> { Roundhouse::Compare::Browser.new.get("/echoes/%ff").status }
    expect([Roundhouse.stock(&status), status.call]).to eq([400, 400])
  end

  it "prefers the path to the query, and the query to the body" do
    expect_page({post: "/echoes/1?id=2&rest=query", params: {id: 3, rest: "body"}}, "script_name= path_info=/echoes/1 id=1 rest=query back=/echoes/1")
  end

  it "tries a HEAD route before an earlier GET route" do
    expect_page({head: "/peeks/1"}, "", status: 303)
  end

  it "answers HEAD with a GET route" do
    expect_page({head: "/echoes/1"}, "")
  end

  it "goes on to the next route when a response passes" do
    expect_page({get: "/declined/1"}, "script_name= path_info=/declined/1 id=1 back=/echoes/1")
  end

  it "moves a mount's prefix to SCRIPT_NAME" do
    expect_page([{get: "/echoes/1"}, {get: "/rack/a/b"}], "/rack /a/b")
  end

  it "puts the prefix back when the mounted app passes" do
    expect_page({get: "/rack/pass"}, "script_name= path_info=/rack/pass id=pass back=/echoes/pass")
  end
end
