- id: tentiles-validate
  name: Validate STL and 3MF meshes
  entry: tentiles validate
  language: python
  # pre-commit adds these to "pip install .", which makes it the light install.
  additional_dependencies: [--no-deps, -r, requirements-validator.txt]
  files: (?i)\.(stl|3mf)$
  require_serial: true  # one report; the validator uses every core by itself
