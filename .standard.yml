ruby_version: 3.3
ignore:
  - "target/**/*"
  - "**/.roundhouse/**/*"
  - "fixtures/*/tmp/**/*"
