2.times do |number|
  blob = ActiveStorage::Blob.create_and_upload!(io: StringIO.new("Enclosure #{number}"), filename: "résumé #{number}.txt")
  content = ActionText::Content.new("<h1>Letter #{number}</h1><script>alert(1)</script>").append_attachables(blob)
  Letter.create!(content:, files: [blob])
end
