# frozen_string_literal: true

require_relative "json_lanes"

RSpec.describe "Jbuilder" do
  include JsonLanes

  let(:item) { {"scenes/_item" => "json.n item"} }

  def write(body, *skipped) = match_stock.with_body(body).skipping(JsonLanes::JSON_GEM, *skipped)

  describe "keys" do
    it "writes a scaffold's record" do
      source = "json.extract! @article, :id, :title, :created_at\njson.url article_url(@article, format: :json)"
      article = Article.new(id: 7, title: "<a>", created_at: Time.utc(2020, 1, 2).in_time_zone)
      expect(jbuilder(source, assigns: {article:})).to write(
        '{"id":7,"title":"\u003ca\u003e","created_at":"2020-01-02T00:00:00.000Z","url":"http://example.org/articles/7.json"}',
        /Jbuilder#(_set_value|extract!)/
      ).folded
    end

    it "sets keys and extracts computed names without Jbuilder's steps, where they cannot be folded" do
      expect(jbuilder("names = [:size]; json.extract! 'ab', *names; json.a nil; json.b c: 1")).to write('{"size":2,"a":null,"b":{"c":1}}', /Jbuilder#_set_value/)
    end

    it "encodes a value as it is when the template ends" do
      expect(jbuilder("text = +'a'; json.a text; json.b 'b'; json.attributes!['b'] << '!'; text << 'z'")).to write('{"a":"az","b":"b!"}').folded
    end

    it "calls a builder's own method, and an object's own `public_send`, in place of a fold" do
      expect(jbuilder("json.a 1; json.instance_eval { def self.b(n) = set!(:own, n) }; json.b 2")).to write('{"a":1,"own":2}').folded

      sender = Class.new { def public_send(name) = "sent #{name}" }.new
      expect(jbuilder("json.extract! @sender, :a", assigns: {sender:})).to write('{"a":"sent a"}')
    end

    it "lets a key format change a literal name in place" do
      page = jbuilder("json.key_format! :upcase!; json.set! 'a', 1")
      silence_warnings { expect(page).to write('{"A":1}').folded }
    end

    it "sees a method that all builders gain after the build" do
      page = jbuilder("json.shout 'a'")
      in_own_process do
        JbuilderTemplate.define_method(:shout) { |text| set!(:loud, text.upcase) }
        expect(page).to write('{"loud":"A"}')
      end
    end

    {
      "keeps a repeated key's first place and last value" => ["json.a 1; json.b 2; json.set! 'a', 3", '{"a":3,"b":2}'],
      "merges repeated blocks deeply" => ["json.a { json.b { json.c 1 } }; json.a { json.b { json.d 2 } }", '{"a":{"b":{"c":1,"d":2}}}'],
      "omits a key whose block sets nothing" => ["json.a {}; json.b; json.c 1", '{"c":1}'],
      "omits an element whose block sets nothing" => ["json.array!([1, 2]) { |n| json.n n if n > 1 }", '[{"n":2}]'],
      "writes a nil collection as an empty array" => ["json.a(nil) { |n| json.n n }; json.b nil, partial: 'x', as: :x", '{"a":[],"b":[]}'],
      "extracts from a hash by fetch" => ["json.extract!({size: 9}, :size); json.(Struct.new(:b).new(2), 'b')", '{"size":9,"b":2}'],
      "extracts from each of a collection" => ["json.a ['x', 'yz'], :size; json.b 'x', :size", '{"a":[{"size":1},{"size":2}],"b":{"size":1}}'],
      "merges hashes and other builders" => ["json.a 1; json.merge!('a' => 2); json.b Jbuilder.new { |b| b.c 3 }", '{"a":2,"b":{"c":3}}'],
      "formats keys until the block ends" => ["json.a { json.key_format! :upcase; json.b 1; json.('', :size) }; json.c 2", '{"a":{"B":1,"SIZE":0},"c":2}'],
      "formats deep keys when asked" => ["json.key_format! :upcase; json.deep_format_keys!; json.a({b: 1}); json.([{c: 2}], :first)", '{"A":{"B":1},"FIRST":{"C":2}}'],
      "ignores nil when asked" => ["json.a nil; json.ignore_nil!; json.b { json.c nil; json.([], :first) }; json.d false", '{"a":null,"d":false}'],
      "returns the value that it set" => ["json.a json.b(1)", '{"b":1,"a":1}']
    }.each { |name, (source, body)| it(name) { expect(jbuilder(source)).to write(body) } }

    {
      "json.extract!({}, :a)" => KeyError, "json.extract! 1, :puts" => NoMethodError, "json.nil!; json.a 1" => Jbuilder::NullError,
      "json.array! [1]; json.extract! 1, :succ" => Jbuilder::ArrayError, "json.a \"\\xFF\"" => JSON::GeneratorError
    }.each do |source, error|
      it("raises for #{source}") { expect(jbuilder(source)).to match_stock.raising(error).on_stock_rails }
    end

    it "writes a BigDecimal as a string" do
      expect(lowered(skipping: JsonLanes::RAILS_ENCODE) { Jbuilder.encode { |json| json.a BigDecimal("1.5") } }).to eq '{"a":"1.5"}'
    end

    it "obeys a subclass's set!, _key and target!" do
      builders = [
        Class.new(Jbuilder) { private def _key(key) = key.to_s * 2 },
        Class.new(Jbuilder) { def target! = "(#{super})" },
        Class.new(Jbuilder) { def set!(key, value) = super(key, value + 1) }
      ]
      expect(builders.map { |builder| lowered { builder.encode { |json| json.a 1 } } })
        .to eq ['{"aa":1}', '({"a":1})', (Gem.loaded_specs.fetch("jbuilder").version < "2.14") ? '{"a":2}' : '{"a":1}']
    end

    describe "any run of calls" do
      def programs(count)
        random = Random.new(4)
        steps = [
          "json.a 1", "json.b_c nil", "json.a({d_e: [1]})", "json.set! 'b_c', 2", "json.extract! [nil], :first, 'size'", "json.a", "json.ignore_nil!",
          "json.key_format! camelize: :lower", "json.deep_format_keys!", "json.merge!({'a' => {'f' => 1}})", "json.nil!", "json.array! [1]",
          "json.([nil], :first, :empty?)", "json.a json.extract!({b_c: 1}, :b_c)", "json.set! :a, json.extract!(1, :succ)", "json.a Jbuilder.new { _1.g 1 }"
        ]
        blocks = ["json.a { %s }", "json.b_c([1, 2]) { %s }", "json.child! { %s }"]
        program = lambda do |depth|
          Array.new(random.rand(4)) { (depth > 0 && random.rand(3).zero?) ? blocks.sample(random:) % program[depth - 1] : steps.sample(random:) }.join("; ")
        end
        Array.new(count) { program[2] }
      end

      it "builds the same structure" do
        cases = programs(600).map { |calls| eval("proc { |json| #{calls} }") } # standard:disable Security/Eval, Style/EvalWithLocation
        share = expect_same_outcomes(cases, slow: json_gem(JsonLanes::SETTINGS.json_encoder)) do |calls|
          json = Jbuilder.new(&calls)
          [json.attributes!, json.target!]
        end
        expect(share).to be > 0.8
      end

      it "builds the same structure, down to its marshalled bytes, when folded" do
        runs = programs(300).map { |calls| "json.child! { json.run attempt { |json| #{calls} } }" }
        attempt = proc do
          def attempt
            yield json = JbuilderTemplate.new(self)
            Marshal.dump(json.attributes!).inspect
          rescue => error
            error.message
          end
        end

        expect(jbuilder(runs.join("\n"), helpers: attempt)).to match_stock.folded
      end
    end
  end

  describe "partials" do
    it "renders one without Rails' renderer, whatever its locals are called" do
      expect(jbuilder("json.partial! 'x', v: 2, cached: 1, spacer_template: 'none'", files: {"scenes/_x" => "json.a v"})).to write('{"a":2}', /PartialRenderer#render\z/)
    end

    let(:delegator) { /ScopedIterator#each_with_info/ }

    def hashings(page, lane)
      page.public_send(lane)
      count = 0
      rails_own = ActionView::LookupContext::DetailsKey.method(:_roundhouse_stock_details_cache_key)
      TracePoint.new(:call) { count += 1 }.enable(target: rails_own) { page.public_send(lane) }
      count
    end

    it "writes into the caller's builder, with its key format and its view of nil" do
      page = jbuilder("json.key_format! :upcase; json.ignore_nil!; json.a 1; 3.times { json.partial! 'x', v: 2 }", files: {"scenes/_x" => "json.a v; json.b nil"})
      expect(page).to write('{"A":2}')
      expect([hashings(page, :stock), hashings(page, :lowered)]).to match [be >= 3, 0]
    end

    it "renders a collection, with counters, and locals that one item leaves for the next" do
      files = {"scenes/_x" => "json.x [x, x_counter, x_iteration.last?, local_assigns[:seen]]; local_assigns[:seen] = x; json.key_format! :upcase"}
      expect(jbuilder("json.array! %w[a b], partial: 'x', as: :x", files:)).to write('[{"x":["a",0,false,null]},{"x":["b",1,true,"a"]}]', delegator)
    end

    it "renders a collection under a key, and one that has no size" do
      bag = Class.new { include Enumerable }.tap { |klass| klass.define_method(:each) { |&block| [1, 2].each(&block) } }.new
      expect(jbuilder("json.a @bag, partial: 'item', as: :item; json.b [], partial: 'item', as: :item", files: item, assigns: {bag:}))
        .to write('{"a":[{"n":1},{"n":2}],"b":[]}', delegator)
    end

    it "runs a relation's queries as Rails does" do
      files = {"scenes/_x" => "json.n x.comments.size"}
      expect(jbuilder("json.array! Article.includes(:comments).order(:id).limit(2), partial: 'x', as: :x", files:)).to write('[{"n":2},{"n":1}]', delegator)
    end

    it "keeps the place of an item that sets nothing, as Jbuilder does" do
      expect(jbuilder("json.array! [1, 2], partial: 'x', as: :x", files: {"scenes/_x" => "json.n x if x > 1"}))
        .to match_stock.with_body('[{},{"n":2}]').skipping(delegator)
    end

    it "reports an item's error from the item's own line" do
      expect(jbuilder("json.array! [0], partial: 'x', as: :x", files: {"scenes/_x" => "\njson.n 1 / x"})).to match_stock.raising(ZeroDivisionError).skipping(delegator)
    end

    it "finds each locale's and variant's own partial, and none of another handler" do
      files = %w[x.json x.de.json x.json+de].to_h { |name| ["scenes/_#{name}.jbuilder", "json.child! { json.n '#{name}' }"] }
      source = "json.partial! 'x'; I18n.with_locale(:de) { lookup_context.locale = :de; json.partial! 'x' }; lookup_context.locale = :en; " \
        "lookup_context.variants = [:de]; json.partial! 'x'"
      page = scene(files: files.merge("scenes/_x.json.erb" => "erb", "scenes/show.json.jbuilder" => source), path: "/articles.json")
      with_locales(:en, :de) { expect(page).to write('[{"n":"x.json"},{"n":"x.de.json"},{"n":"x.json+de"}]') }
    end

    it "raises for a partial that is missing" do
      expect(jbuilder("json.partial! 'absent'")).to match_stock.raising(ActionView::MissingTemplate, /:jbuilder/).on_stock_rails
    end

    it "obeys a module that joins in rendering a collection" do
      page = jbuilder("json.array! [1, 2], partial: 'item', as: :item", files: item)
      in_own_process do
        Jbuilder::CollectionRenderer.include(Module.new { private def collection_with_template(*) = super.reverse })
        expect(page.lowered.body).to eq '[{"n":2},{"n":1}]'
      end
    end

    it "predicts the locals of literal partials" do
      source = "json.partial! 'a', b: 1; json.array! [], partial: 'c', as: :d, e: 1; json.partial! partial: 'f', locals: {g: 1}; json.partial! 'h', options"
      units = jbuilder(source, files: %w[a c f h].to_h { |name| ["scenes/_#{name}", ""] }).compilation.units
      preloads = Roundhouse::Preloads.new(units)
      expect(units.to_h { |unit| [unit.source.virtual_path, preloads.for(unit.source)] }).to include(
        "scenes/_a" => [%w[b json]], "scenes/_c" => [%w[d d_counter d_iteration e json]], "scenes/_f" => [%w[g json]], "scenes/_h" => []
      )
    end
  end

  describe "cache!" do
    let(:store) { ActiveSupport::Cache::MemoryStore.new }
    let(:runs) { [] }
    let(:page) do
      source = "json.a 0; json.cache!('k') { json.a @runs.push(1).size; json.b [1], partial: 'item', as: :item; json.extract! 1, :succ }"
      jbuilder(source, files: item, assigns: {runs:}, controller: proc { self.perform_caching = true })
    end

    def entries = store.instance_variable_get(:@data).keys.to_h { |key| [key, Marshal.dump(store.read(key))] }

    around { |example| with_setting(Rails, :cache, store, &example) }

    it "stores the same structure under the same key, so that either lane reads the other's" do
      stock, lowered = %i[stock lowered].map do |lane|
        store.clear
        runs.clear
        page.public_send(lane)
        entries
      end
      expect(lowered).to eq stock
      expect(store.read(stock.keys.first)).to eq("a" => 1, "b" => [{"n" => 1}], "succ" => 2)
      expect(page).to write('{"a":1,"b":[{"n":1}],"succ":2}')
    end
  end
end
