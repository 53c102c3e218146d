project = "Model selection"
html_static_path = ["_static"]
html_js_files = ["overtune.js"]
