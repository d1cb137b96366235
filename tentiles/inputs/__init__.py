"""Values as people write them: lengths, counts, choices, colours and TOML."""
