class NoteJob < ActiveJob::Base
  self.log_arguments = false
end
