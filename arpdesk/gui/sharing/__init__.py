"""Into and out of the window: files, paper and the clipboard."""
