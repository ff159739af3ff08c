"""Files: model files and their migrations, the bundle, and outputs that are never half written."""
