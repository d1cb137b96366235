"""Hold a build's folder against its design, with the help of the validator."""
