- id: tentiles-validate
  name: Validate STL, 3MF, OBJ and PLY meshes
  entry: tentiles validate
  language: python
  # pre-commit adds these to "pip install .", which makes it the light install.
  additional_dependencies: [--no-deps, -r, requirements-validator.txt]
  files: (?i)\.(stl|3mf|obj|ply)$
  require_serial: true  # one report; the validator uses every core by itself
