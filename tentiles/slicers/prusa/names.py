"""The names of PrusaSlicer's files."""

# Inside a 3MF.
MODEL_CONFIG = "Metadata/Slic3r_PE_model.config"
PRINT_CONFIG = "Metadata/Slic3r_PE.config"  # read, and never written
EVENTS = "Metadata/Prusa_Slicer_custom_gcode_per_print_z.xml"
TOWER = "Metadata/Prusa_Slicer_wipe_tower_information.xml"

# In profiles/.
PROFILE = "prusaslicer.ini"
BUNDLE = "prusaslicer-bundle.ini"
