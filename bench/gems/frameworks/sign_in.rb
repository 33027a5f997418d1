submit_form "/letters", "letter[content]" => "<b>New</b> & <i>shiny</i>"
