extensions = ["tileprint.integrations.sphinx"]
