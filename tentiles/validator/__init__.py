"""The rules for any mesh file. It knows meshes and beds, and no tiles, fonts or designs."""
