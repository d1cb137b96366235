"""The names of the files of OrcaSlicer and Bambu Studio."""

# Inside a 3MF.
MODEL_SETTINGS = "Metadata/model_settings.config"
PROJECT_SETTINGS = "Metadata/project_settings.config"
EVENTS = "Metadata/custom_gcode_per_layer.xml"
THUMBNAIL = "Metadata/plate_1.png"

# What the names of each program's files in profiles/ begin with.
PROFILE_PREFIXES = {"orca": "orcaslicer", "bambu": "bambustudio"}
