# frozen_string_literal: true

require "roundhouse/reflection/schema"
require "support/app_copy"

RSpec.describe "reading a schema with no connection" do
  let(:reflection) { Roundhouse::Reflection }

  def summary(tables) = tables.transform_values { |table| [table.columns.transform_values(&:to_h).transform_values(&:values), table.indexed.to_a.sort] }

  it "takes schema.rb, whatever the adapter" do
    tables = reflection::SchemaScript.tables(<<~RUBY, "schema.rb")
      ActiveRecord::Schema[8.1].define(version: 1) do
        enable_extension "citext"
        create_enum "mood", %w[a b]
        create_table "users", id: :uuid, default: -> { "gen_random_uuid()" }, force: :cascade do |t|
          t.citext "email", null: false
          t.string "tags", array: true
          t.enum "mood", enum_type: "mood"
          t.index "lower(email)", unique: true
          t.index %w[mood tags]
          t.check_constraint "1 = 1"
        end
        create_table("pairs", primary_key: %w[a b]) { |t| t.integer "a", "b" }
        add_foreign_key "users", "pairs"
      end
    RUBY
    expect(summary(tables)).to eq(
      "users" => [{"id" => [:uuid, false], "email" => [:citext, false], "tags" => [nil, true], "mood" => [:enum, true]}, %w[email id lower mood]],
      "pairs" => [{"a" => [:integer, true], "b" => [:integer, true]}, %w[a]]
    )
  end

  it "takes the structure.sql of PostgreSQL, MySQL and SQLite" do
    tables = reflection::SchemaSql.tables(<<~SQL)
      CREATE TABLE public.posts (
          id bigint NOT NULL,
          title character varying DEFAULT 'a, (b'::character varying,
          "order" numeric(8,2) NOT NULL,
          tags text[],
          CONSTRAINT positive CHECK ((id > 0))
      );
      ALTER TABLE ONLY public.posts
          ADD CONSTRAINT posts_pkey PRIMARY KEY (id);
      CREATE INDEX by_title ON public.posts USING btree (title, id);
      CREATE TABLE public.child (extra text) INHERITS (public.posts);
      CREATE TABLE `users` (\r
        `id` bigint NOT NULL AUTO_INCREMENT,\r
        `admin` tinyint(1) DEFAULT NULL,\r
        `key` datetime(6) NOT NULL,\r
        PRIMARY KEY (`id`),\r
        KEY `by_key` (`key`,`admin`)\r
      ) ENGINE=InnoDB;
      CREATE TABLE IF NOT EXISTS "notes" ("id" integer PRIMARY KEY AUTOINCREMENT NOT NULL, "due" date /* a, b */, CONSTRAINT "fk" FOREIGN KEY ("id") REFERENCES "users" ("id"));
      CREATE UNIQUE INDEX "by_due" ON "notes" ("due");
    SQL
    expect(summary(tables)).to eq(
      "posts" => [{"id" => [:integer, false], "title" => [:string, true], "order" => [:decimal, false], "tags" => [nil, true]}, %w[id title]],
      "users" => [{"id" => [:integer, false], "admin" => [:boolean, true], "key" => [:datetime, false]}, %w[id key]],
      "notes" => [{"id" => [:integer, false], "due" => [:date, true]}, %w[due id]]
    )
  end

  context "in a build" do
    def signatures(app, **) = app.tap { app.build(**) }.then { File.read(app.path(".roundhouse/production/sig/app.rbs")) }

    let(:article) { /^class Article < ::ApplicationRecord\n.*?def comments: \(\) -> ::Roundhouse::Relation\[::Comment\].*?def title: \(\) -> ::String\?/m }

    it "gives RBS that is valid" do
      app = AppCopy.built
      expect(File.read(app.path(".roundhouse/production/sig/app.rbs"))).to match(article).and include("@articles: ::Roundhouse::Relation[::Article]")
      skip "this bundle has no rbs" unless Gem.loaded_specs.key?("rbs")
      expect(app.ruby(Gem.bin_path("rbs", "rbs"), "-I", ".roundhouse/production/sig", "validate")).to have_attributes(code: 0, err: "")
    end

    it "takes a schema cache or structure.sql in place of schema.rb" do
      app = AppCopy.fresh
      env = {"RAILS_ENV" => "production", "SECRET_KEY_BASE" => AppCopy::SECRET}
      app.ruby("bin/rails", "db:schema:load", "db:schema:cache:dump", env:)
      FileUtils.rm([app.path("db/schema.rb"), *Dir[app.path("**/*.sqlite3*")]])
      expect(signatures(app)).to match(article)

      FileUtils.rm(app.path("db/schema_cache.yml"))
      app.write("db/structure.sql" => %(CREATE TABLE "articles" ("id" integer PRIMARY KEY, "title" varchar);\nCREATE TABLE sqlite_sequence(name,seq);\n))
      expect(signatures(app)).to match(article)
      expect(app.roundhouse("explain", "app/controllers/articles_controller.rb").out).to include('SQL: SELECT "articles".*')
    end

    it "names a schema that cannot be read" do
      expect(AppCopy.fresh("db/schema.rb" => "<<<<<<< HEAD\n").roundhouse("build")).to have_attributes(code: 2, err: include("db/schema.rb could not be read"))
    end
  end
end
