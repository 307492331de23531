"""House-rule files: reading, checking and writing them."""
