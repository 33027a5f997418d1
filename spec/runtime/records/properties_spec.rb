# frozen_string_literal: true

require_relative "record_lanes"

RSpec.describe "random use of loaded records" do
  names = %w[id type title heading pages state lent price code notes remark postage opens_at created_at two other]
  values = [nil, "", "abc", "7", 0, 1, true, "2024-03-10 07:00:00", 1.5]
  # Each takes a record, a name and a value.
  steps = [
    ->(record, name, _) { record.public_send(name) },
    ->(record, name, _) { record.public_send(:"#{name}?") },
    ->(record, name, _) { record[name.to_sym] },
    ->(record, name, _) { record.read_attribute_before_type_cast(name) },
    ->(record, name, _) { record.respond_to?(name) },
    ->(record, name, _) { record.has_attribute?(name) },
    ->(record, name, _) { record.attribute_present?(name) },
    ->(record, name, _) { Time.use_zone("America/New_York") { record.read_attribute(name) } },
    ->(record, name, _) { record.read_attribute(name).then { |value| value << "!" if value.is_a?(String) } },
    ->(record, name, value) { record[name] = value },
    ->(record, *) { record.attribute_names },
    ->(record, *) { record.accessed_fields },
    ->(record, *) { record.changes },
    ->(record, *) { record.changes_applied },
    ->(record, *) { record.restore_attributes },
    ->(record, *) { record.as_json },
    ->(record, *) { record.inspect },
    ->(record, *) { record.dup },
    ->(record, *) { record.clone.freeze },
    ->(record, *) { record.becomes(Archive::Postcard) }
  ]

  Databases::NAMES.each do |database|
    context "on #{database}" do
      include_context "with the archive", database

      it "gives the same values, errors and state" do
        columns = Archive::Item.column_names + ["1+1 AS two", "updated_at AS other", "pages AS postage"]
        logs = in_both_lanes(skipping: %i[loading descendants]) do
          random = Random.new(11)
          Array.new(60) do
            selected = (random.rand < 0.4) ? ["*"] : columns.sample(random.rand(1..9), random:)
            record = items.select(selected.join(", ")).offset(random.rand(4)).limit(random.rand(1..3)).to_a.last
            log = Array.new(8) do
              exactly(steps.sample(random:).call(record, names.sample(random:), values.sample(random:)))
            rescue => error
              [error.class, error.message.gsub(/0x\h+/, "0x")]
            end
            log << record.attributes_before_type_cast
          end
        end
        expect(logs.flatten).to include(ActiveModel::MissingAttributeError, Archive::Postcard, "America/New_York")
      end
    end
  end
end
