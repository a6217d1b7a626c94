- id: anthe
  name: anthe
  description: Report English article errors (a / an / the / none).
  entry: anthe check
  language: python
  files: &documents (?i)\.(md|markdown|mdx|qmd|rmd|rst|tex|html?)$
  require_serial: true  # one process loads the model once, and uses every core
- id: anthe-fix
  name: anthe fix
  description: Mend the certain article errors.
  entry: anthe fix
  language: python
  files: *documents
  require_serial: true
