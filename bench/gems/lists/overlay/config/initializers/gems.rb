Rails.application.config.to_prepare do
  [Article, Comment].each do |model|
    model.define_singleton_method(:ransackable_attributes) { |_ = nil| column_names }
    model.define_singleton_method(:ransackable_associations) { |_ = nil| reflections.keys }
  end
end
