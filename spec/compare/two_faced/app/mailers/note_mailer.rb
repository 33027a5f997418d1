class NoteMailer < ActionMailer::Base
  def note(text)
    mail(from: "app@example.com", to: "reader@example.com", subject: "Note") do |format|
      format.text { render plain: text }
      format.html { render html: text }
    end
  end
end
