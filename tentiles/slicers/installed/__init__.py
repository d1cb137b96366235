"""The printers in the settings of the user's slicers, which are read and never written."""
