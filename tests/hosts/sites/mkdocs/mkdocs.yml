site_name: Model selection
site_url: https://example.org/
extra_javascript:
  - overtune.js
theme:
  name: material
  features:
    - navigation.instant
  palette:
    - scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light mode }
