Rails.application.config.active_record.yaml_column_permitted_classes = [Time, ActiveSupport::TimeWithZone, ActiveSupport::TimeZone]
Rails.application.config.i18n.available_locales = %i[en fr]
