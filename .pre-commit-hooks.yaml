- id: tentiles-validate
  name: Validate STL and 3MF meshes
  entry: tentiles validate
  language: python
  files: (?i)\.(stl|3mf)$
