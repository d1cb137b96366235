"""The names of the files inside a 3MF of OrcaSlicer or Bambu Studio."""

MODEL_SETTINGS = "Metadata/model_settings.config"
PROJECT_SETTINGS = "Metadata/project_settings.config"
EVENTS = "Metadata/custom_gcode_per_layer.xml"
THUMBNAIL = "Metadata/plate_1.png"
