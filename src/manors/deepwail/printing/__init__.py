"""A deck as a PDF to print and cut. `options` loads no PDF library; `document` does the work."""
